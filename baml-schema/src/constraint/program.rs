//! A rule as it is run: one step for each of its operations.

use super::bounds::Bounds;
use super::pattern::Matcher;
use super::scope::{Holder, Shared};
use super::typed::{Operands, Test};
use crate::view::View;
use baml_schema_syntax::{Op, OpId};
use std::sync::Arc;

pub(super) struct Program {
    pub steps: Vec<EvalStep>,
    /// The same as typed steps, if it has such a form.
    pub typed: Option<Test>,
    /// The values of `this` that are sure to pass, which its comparisons with constants fold into.
    pub bounds: Bounds,
    /// The list in a `this in list` that the schema states.
    pub options: Option<OpId>,
    /// It reads `super` or calls a Rust function, and so waits until its holder is whole.
    pub needs_holder: bool,
    /// The refs that it reads, each once.
    pub refs: Vec<Box<str>>,
}

impl Program {
    /// Whether `this` passes, if typed steps can say.
    #[inline]
    pub fn typed_verdict(&self, this: &View<'_>, holder: Option<&Holder<'_>>) -> Option<bool> {
        Operands { this, holder: holder.map(|holder| holder.record), item: None }.test(self.typed.as_ref()?)
    }
}

/// How to get an operation's value.
pub(super) enum EvalStep {
    Constant(Arc<Shared>),
    This,
    /// The field at this index in `this`, in the holder or in another operation's value.
    Field {
        of: FieldOwner,
        index: usize,
        name: Box<str>,
    },
    /// The value of another operation. A newtype's field is one, since operators see a newtype as that already.
    Same(OpId),
    Matches(OpId, Arc<Matcher>),
    /// It would be evaluated many times with one result, which is kept for this long.
    Kept(Lifetime, Box<EvalStep>),
    /// There is nothing to work out beforehand.
    Plain(Op),
}

#[derive(Clone, Copy)]
pub(super) enum FieldOwner {
    This,
    Holder,
    /// The item that the filter with this input is looking at.
    Item(OpId),
    Result(OpId),
}

/// How long a value stays the same, from the longest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lifetime {
    Program,
    Bindings,
    Holder,
    Evaluation,
    /// While the filter with this input stays at one item. An inner filter's input has the greater index.
    Item(OpId),
}
