//! The state of one pass over a document. The other files add what it does for each kind of node.

use super::as_read::ReadNotes;
use super::report::Report;
use super::trials::{Leftovers, Trials};
use crate::constraint::{Binding, Constraints};
use crate::error::Issue;
use crate::graph::{Edge, EdgeId, Graph, NodeId, StandIn};
use crate::json::{Limits, Outline, Repeats, Scanner, Stop};
use serde_json::Value;
use std::ops::Range;

pub struct Reader<'a> {
    pub(super) scan: Scanner<'a>,
    pub(super) decoder: &'a Decoder<'a>,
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
    pub(super) notes: ReadNotes<'a>,
    /// While a missing field is read from the text that stands in for it: the offset of its holder, and that text.
    pub(super) absent_from: Option<(usize, StandIn)>,
    /// While a computed field is read from a text of its own: the offset of its holder.
    pub(super) computed_in: Option<usize>,
    /// Where a value would have had to be decoded into a reference.
    pub(super) borrowed_at: Option<usize>,
    /// The warnings that a first pass found, sorted by their takers.
    pub(super) warnings: Vec<Warning>,
    /// The edges still to follow to the part of the type that the text is a value of. Mostly there are none.
    pub(super) route: &'a [EdgeId],
    /// That part has been read, with no key unread and no constraint failed.
    pub(super) has_passed_route: bool,
    pub(super) purpose: Purpose,
    /// The members that no field took, of the open objects that keep those.
    pub(super) others: Vec<(String, Value)>,
    /// Where an imported schema could not judge a value within its limits.
    pub(super) too_costly_at: Option<usize>,
}

/// All that a pass goes by besides its text: a plan, and a codec's settings with its refs known to be bound.
#[derive(Clone)]
pub(crate) struct Decoder<'p> {
    pub graph: &'p Graph,
    pub constraints: &'p Constraints,
    /// For each [`Boundary::Rust`](crate::graph::Boundary::Rust).
    pub rust_readers: &'p [ReadRust],
    pub limits: Limits,
    pub bindings: Vec<Binding>,
    /// Null is also taken for a field that may be left out and admits no null. Only repaired arguments are read so.
    pub null_means_absent: bool,
    /// The text is a value of this part of the type, and not of its root.
    pub part: Option<&'p Edge>,
}

/// Reads a value of one Rust type, runs its constraints, and drops it.
pub(crate) type ReadRust = fn(&mut Reader<'_>, &Edge) -> Result<(), Stop>;

/// Why a text is read, which decides what is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Decoding,
    /// To get its neutral form by the graph alone. Constraints only choose among a union's members.
    Showing,
    /// To write it in another dialect. No constraint runs, and no key may be left unread.
    Rewriting,
}

#[derive(Clone)]
pub(super) struct Warning {
    /// The offset and node of the `Validated` that takes it.
    pub(super) taker: (usize, NodeId),
    pub(super) issue: Issue,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, decoder: &'a Decoder<'a>, repeats: Repeats) -> Self {
        let Decoder { graph, constraints, limits, .. } = *decoder;
        Reader {
            scan: Scanner::new(text, limits, repeats),
            decoder,
            graph,
            constraints,
            report: None,
            sharing: None,
            tag_end: None,
            claims: Vec::new(),
            first_claim: 0,
            trials: Trials::default(),
            loops: Vec::new(),
            notes: ReadNotes::new(graph, constraints, Outline::new(text, limits)),
            absent_from: None,
            computed_in: None,
            borrowed_at: None,
            warnings: Vec::new(),
            route: &[],
            has_passed_route: false,
            purpose: Purpose::Decoding,
            others: Vec::new(),
            too_costly_at: None,
        }
    }
}
