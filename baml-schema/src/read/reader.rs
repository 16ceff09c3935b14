//! The state of one pass over a document. The other files add what it does for each kind of node.

use super::as_read::ReadNotes;
use super::report::Report;
use super::trials::{Leftovers, Trials};
use crate::constraint::Constraints;
use crate::error::Issue;
use crate::graph::{EdgeId, Graph, NodeId};
use crate::json::{Limits, Outline, Repeats, Scanner};
use std::ops::Range;

pub struct Reader<'a> {
    pub(super) scan: Scanner<'a>,
    pub(super) graph: &'a Graph,
    pub(super) constraints: &'a Constraints,
    /// Present in the pass that explains a failure, which goes on after each problem.
    pub(super) report: Option<Box<Report>>,
    /// Set just before a flattened part is read: what that part does with keys that are not its own.
    pub(super) sharing: Option<Leftovers>,
    /// Set just before a tagged member is read, if its object began with the tag: the offset after that.
    pub(super) tag_end: Option<usize>,
    /// The stretches of the open objects whose keys earlier parts have taken.
    pub(super) claims: Vec<Range<usize>>,
    /// Where the claims of the innermost such object begin.
    pub(super) first_claim: usize,
    pub(super) trials: Trials,
    /// The nodes that can loop in place and are being read, with the depth at which each began.
    pub(super) loops: Vec<(usize, NodeId)>,
    pub(super) document: ReadNotes<'a>,
    /// While a missing field is read from its stand-in text: the offset of its holder.
    pub(super) absent_from: Option<usize>,
    /// Where a value would have had to be decoded into a reference.
    pub(super) borrowed_at: Option<usize>,
    /// The warnings that a first pass found, sorted by their takers.
    pub(super) warnings: Vec<Warning>,
    /// The edges still to follow to the part of the type that the text is a value of. Mostly there are none.
    pub(super) route: &'a [EdgeId],
    /// It reads without the Rust types.
    pub(super) is_untyped: bool,
}

pub(super) struct Warning {
    /// The offset and node of the `Validated` that takes it.
    pub(super) taker: (usize, NodeId),
    pub(super) issue: Issue,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn new(
        text: &'a str,
        graph: &'a Graph,
        constraints: &'a Constraints,
        limits: Limits,
        repeats: Repeats,
    ) -> Self {
        Reader {
            scan: Scanner::new(text, limits, repeats),
            graph,
            constraints,
            report: None,
            sharing: None,
            tag_end: None,
            claims: Vec::new(),
            first_claim: 0,
            trials: Trials::default(),
            loops: Vec::new(),
            document: ReadNotes::new(graph, constraints, Outline::new(text, limits)),
            absent_from: None,
            borrowed_at: None,
            warnings: Vec::new(),
            route: &[],
            is_untyped: false,
        }
    }
}
