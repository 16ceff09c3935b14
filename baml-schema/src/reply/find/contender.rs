//! A candidate that is more than prose, and what it and the prose around it say.

use super::candidate::Standing;
use super::context::Surroundings;
use crate::reply::cues;
use crate::reply::prose::Prose;
use crate::reply::syntax::{Halt, Loose};

/// How many of a value's strings are looked at, to tell whether it is a pattern.
const PATTERN_SAMPLE: usize = 16;

pub(super) struct Contender<'t> {
    pub context: Surroundings<'t>,
    pub reading: Reading<'t>,
}

pub(super) enum Reading<'t> {
    /// Of a run of items, the first.
    Whole(Loose<'t>),
    Broken(Halt, usize),
}

impl Contender<'_> {
    pub fn is_cut_off(&self) -> bool {
        matches!(self.reading, Reading::Broken(Halt::End, _))
    }

    pub fn is_set_apart(&self) -> bool {
        self.context.standing > Standing::InSentence
    }

    fn is_pattern(&self, counts: &dyn Fn(Loose<'_>) -> bool) -> bool {
        matches!(self.reading, Reading::Whole(value) if is_pattern(value, counts))
    }

    pub fn is_example(&self) -> bool {
        let lead_in = self.context.lead_in();
        lead_in.shows_example() && !lead_in.corrects() || self.is_pattern(&|_| true)
    }

    /// Whether the prose puts it forward against an earlier answer.
    pub fn challenges(&self) -> bool {
        self.context.lead_in().offers_alternative() || Prose(self.context.before).retracts()
    }

    /// Whether it is the format repeated back, or the empty value or the example that comes with a refusal.
    pub fn stands_for_nothing(&self) -> bool {
        let (Reading::Whole(value), context) = (&self.reading, self.context) else { return false };
        let refuses = || Prose(context.before).refuses() || Prose(context.after).refuses();
        let is_empty = value.is_container() && value.children().next().is_none();
        self.is_pattern(&|text| !text.is_quoted() || context.has_prose() || cues::is_blank_line(text.raw()))
            || (is_empty || context.lead_in().shows_example()) && refuses()
    }
}

/// Whether most of a value's text is `...`, `<name>` or the name of a type.
pub(super) fn is_pattern(value: Loose<'_>, counts: &dyn Fn(Loose<'_>) -> bool) -> bool {
    let (mut placeholders, mut others) = (0, 0);
    for text in value.texts().take(PATTERN_SAMPLE) {
        if cues::is_placeholder(text.raw()) && counts(text) {
            placeholders += 1;
        } else {
            others += 1;
        }
        if others == PATTERN_SAMPLE / 2 {
            break;
        }
    }
    placeholders > others
}
