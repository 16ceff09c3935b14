//! What an expression can read besides `this`, and the results that it keeps there for its next run.

use super::data::Data;
use super::failure::Outcome;
use crate::json::Limits;
use crate::view::{CallFunctions, Record};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub holder: Option<&'a Holder<'a>>,
    /// Calls the expression's Rust functions on the value at hand.
    pub caller: Option<&'a CallFunctions<'a>>,
    /// The innermost binding of a name comes last.
    pub bindings: &'a [Binding],
    pub max_depth: usize,
}

/// The struct or variant whose constraints are running.
pub(super) struct Holder<'a> {
    pub record: &'a Record<'a>,
    pub memo: Memo,
}

/// A ref's name and value.
#[derive(Clone)]
pub(crate) struct Binding {
    pub name: Arc<str>,
    pub(super) value: Arc<Shared>,
}

/// A value that many evaluations read, with what they have worked out from it.
pub(super) struct Shared {
    pub data: Data,
    /// It tells this one from all others, and a later one has a greater serial number.
    pub serial: u64,
    pub memo: Memo,
}

/// The results of operations that would otherwise be evaluated again. It only grows, and so can lend them.
#[derive(Default)]
pub(super) struct Memo(OnceLock<Box<Memorized>>);

struct Memorized {
    /// The address of the operation, and then the serial numbers of the refs' values that it read.
    key: Box<[u64]>,
    result: Outcome<Arc<Shared>>,
    next: Memo,
}

impl<'a> Scope<'a> {
    pub fn without_holder(bindings: &'a [Binding]) -> Self {
        Scope { holder: None, caller: None, bindings, max_depth: Limits::DEFAULT.layers() }
    }

    pub fn bound(&self, name: &str) -> Option<&'a Arc<Shared>> {
        self.bindings.iter().rev().find(|binding| *binding.name == *name).map(|binding| &binding.value)
    }
}

impl Binding {
    pub fn new(name: &str, value: Data) -> Binding {
        Binding { name: name.into(), value: Shared::new(value) }
    }
}

impl Shared {
    pub fn new(data: Data) -> Arc<Shared> {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        Arc::new(Shared { data, serial: SERIALS.fetch_add(1, Ordering::Relaxed), memo: Memo::default() })
    }
}

impl Memo {
    pub fn recall(
        &self,
        key: impl Iterator<Item = u64> + Clone,
        evaluate: impl Fn() -> Outcome<Data>,
    ) -> Outcome<&Arc<Shared>> {
        let mut link = self;
        loop {
            match link.0.get() {
                Some(known) if known.key.iter().copied().eq(key.clone()) => {
                    return known.result.as_ref().map_err(Box::clone);
                }
                Some(other) => link = &other.next,
                None => {
                    // Evaluating may keep other results here, so this one goes to whatever is then the end.
                    let (key, result) = (key.clone().collect(), evaluate().map(Shared::new));
                    link.append(Box::new(Memorized { key, result, next: Memo::default() }));
                }
            }
        }
    }

    fn append(&self, entry: Box<Memorized>) {
        if let (Err(entry), Some(taken)) = (self.0.set(entry), self.0.get()) {
            taken.next.append(entry);
        }
    }
}
