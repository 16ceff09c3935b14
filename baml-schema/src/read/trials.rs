//! What the trials of unions' members have shown so far.

use crate::graph::NodeId;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Trials {
    /// How many are open.
    pub depth: usize,
    /// How many names were taken in another letter case, and how many keywords of an imported schema were failed.
    pub slips: usize,
    /// An outer union reads its value once for each member. Without this, so would each level below.
    pub decisions: Option<HashMap<Occurrence, Verdict>>,
}

impl Trials {
    pub fn recall(&self, occurrence: &Option<Occurrence>) -> Option<Verdict> {
        self.decisions.as_ref()?.get(occurrence.as_ref()?).copied()
    }

    pub fn remember(&mut self, occurrence: &Option<Occurrence>, decision: Verdict) {
        if let Some(occurrence) = *occurrence {
            self.decisions.get_or_insert_default().insert(occurrence, decision);
        }
    }
}

/// A union at an offset. Which keys are free there depends on what the object's other parts took.
pub(super) type Occurrence = (usize, NodeId, Option<(Leftovers, usize)>);

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Fits(usize),
    /// With the closest member, once a report has asked for it.
    NoneFits(Option<usize>),
}

/// What a pass over an object does with keys that are not its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Leftovers {
    #[default]
    Ignore,
    Refuse,
    /// Another part comes after this one.
    Leave,
}
