//! Bounds the time and the stack that `jsonschema` takes on one value.
//!
//! Through `$ref`s, a small schema can apply itself to a small value more often than anyone can wait for. The
//! validator has no limit of its own, so each definition is put behind a keyword that counts its uses.

use crate::graph::TooCostly;
use crate::json::{entry, object};
use jsonschema::{Keyword, ValidationError};
use serde_json::Value;
use std::cell::Cell;

pub(super) const KEYWORD: &str = "x-baml-schema-guard";
const MAX_STACK_BYTES: usize = 768 << 10;

thread_local! {
    /// How many more definitions may be entered, and where the stack stood at the start.
    static ALLOWANCE: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

pub(super) struct Guard;

impl<'i> Keyword<'i> for Guard {
    fn is_valid(&self, _: &'i Value) -> bool {
        let (steps, stack) = ALLOWANCE.get();
        let steps = if stack.abs_diff(stack_position()) > MAX_STACK_BYTES { 0 } else { steps.saturating_sub(1) };
        ALLOWANCE.set((steps, stack));
        steps > 0
    }

    fn validate(&self, value: &'i Value) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) { Ok(()) } else { Err(ValidationError::custom("too costly")) }
    }
}

/// A definition that fails at once when the allowance is spent.
pub(super) fn guarded(definition: Value) -> Value {
    object(vec![("if", entry(KEYWORD, true.into())), ("then", definition), ("else", false.into())])
}

/// What `run` gives, unless it enters more than `steps` definitions or goes too deep.
pub(super) fn within<T>(steps: usize, run: impl FnOnce() -> T) -> Result<T, TooCostly> {
    ALLOWANCE.set((steps, stack_position()));
    let result = run();
    if ALLOWANCE.get().0 > 0 { Ok(result) } else { Err(TooCostly) }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
