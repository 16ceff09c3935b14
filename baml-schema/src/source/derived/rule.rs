//! A constraint as the derive parsed it.

use super::types::Type;

pub use baml_schema_syntax::{Arithmetic, Comparison, Filter, Logic, OpId, Pattern};

pub type Op = baml_schema_syntax::Op<&'static str, &'static [OpId]>;

pub struct Rule {
    pub source: &'static str,
    pub ops: &'static [Op],
    /// The byte offset of each operation in `source`, or in the message's text.
    pub offsets: &'static [u16],
    /// Its operations follow the expression's.
    pub message: Option<Message>,
    /// The way from the field to the constrained value.
    pub path: &'static [Descent],
    pub warning: bool,
    /// Present when it calls Rust functions: its number in `Fields::callers`.
    pub callers: Option<usize>,
    /// The types of those functions, by the numbers of their calls.
    pub signatures: &'static [Signature],
}

pub struct Message {
    pub source: &'static str,
    pub first_op: OpId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descent {
    Each,
    Keys,
}

/// The types of a Rust function: its result, then one entry for each computed argument.
pub struct Signature {
    pub ty: Type,
    pub next: Option<&'static Signature>,
}

impl Rule {
    pub const BLANK: Rule = Rule {
        source: "",
        ops: &[],
        offsets: &[],
        message: None,
        path: &[],
        warning: false,
        callers: None,
        signatures: &[],
    };

    /// The expression's outermost operation.
    pub(crate) const fn root(&self) -> OpId {
        match &self.message {
            Some(message) => message.first_op - 1,
            None => self.last(),
        }
    }

    pub(crate) const fn last(&self) -> OpId {
        (self.ops.len() - 1) as OpId
    }

    pub(crate) const fn op(&self, id: OpId) -> &'static Op {
        &self.ops[id as usize]
    }
}
