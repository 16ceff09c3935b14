//! A value in a reply, or an attempt at one.

use crate::reply::syntax::Halt;
use std::ops::Range;

/// How plainly a reply sets a value off from its prose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::reply) enum Standing {
    InSentence,
    OnOwnLine,
    Fenced,
    /// Inside `<answer>` or the like.
    Tagged,
}

/// A reply may have one for every two bytes, so it is kept small.
#[derive(Clone)]
pub(in crate::reply) struct Candidate {
    pieces: Range<u32>,
    span: Range<u32>,
    lead: u32,
    pub standing: Standing,
    pub opens_line: bool,
    /// It stands in the tags of a tool call.
    pub is_in_call: bool,
    /// The model left one of its strings open, and began a new fence in it.
    pub is_abandoned: bool,
    fault: Option<Box<(Halt, usize)>>,
}

impl Candidate {
    /// One that starts at the offset `at`, with the piece at `index`. The text that leads up to it starts at `lead`.
    pub fn new(at: usize, index: usize, lead: usize, standing: Standing, opens_line: bool) -> Candidate {
        let (span, pieces) = (at as u32..at as u32, index as u32..index as u32);
        Candidate {
            pieces,
            span,
            lead: lead as u32,
            standing,
            opens_line,
            is_in_call: false,
            is_abandoned: false,
            fault: None,
        }
    }

    /// The same, read as far as the offset `at` and the piece at `index`.
    pub fn ended(&self, at: usize, index: usize, halt: Option<Halt>) -> Candidate {
        let (span, pieces) = (self.span.start..at as u32, self.pieces.start..index as u32);
        Candidate { pieces, span, fault: halt.map(|halt| Box::new((halt, at))), ..*self }
    }

    pub fn extend_to(&mut self, at: usize) {
        self.span.end = at as u32;
    }

    #[inline]
    pub fn pieces(&self) -> Range<usize> {
        self.pieces.start as usize..self.pieces.end as usize
    }

    #[inline]
    pub fn start(&self) -> usize {
        self.span.start as usize
    }

    pub fn end(&self) -> usize {
        self.span.end as usize
    }

    /// Why it could not be read, and where.
    pub fn fault(&self) -> Option<(Halt, usize)> {
        self.fault.as_deref().copied()
    }

    /// The text that leads up to it.
    pub fn before<'t>(&self, text: &'t str) -> &'t str {
        &text[self.lead as usize..self.start()]
    }
}
