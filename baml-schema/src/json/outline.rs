//! Paths into a value, and the offsets that they lead to in a document.

use super::lexer::string_chars;
use super::limits::Limits;
use super::offsets::{Children, OffsetMap, push_key};
use super::scanner::{Repeats, Scanner};
use super::sparse::Sparse;
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

/// Up to this many keys, a search is quicker than hashing.
const FEW_KEYS: usize = 8;

/// One step down from a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// A field, and the further names that the document may have used for it.
    Field(Arc<str>, Arc<[Arc<str>]>),
    /// A map's key.
    Key(Arc<str>),
    Index(usize),
    /// An item of a set, counted in the order that the Rust set yields it.
    Member(usize),
    /// The `{"key", "value"}` item for this key, and its place in the Rust map.
    Entry(Arc<str>, usize),
    /// A computed field, which is in no document.
    Computed(Arc<str>),
}

impl Step {
    /// The fewest bytes that it adds to a pointer.
    pub fn least_length(&self) -> usize {
        match self {
            Step::Field(name, _) => 1 + name.len(),
            Step::Key(key) | Step::Computed(key) => 1 + key.len(),
            Step::Index(_) | Step::Member(_) | Step::Entry(..) => 2,
        }
    }
}

/// The JSON Pointer for a value that is encoded in its own order.
pub(crate) fn pointer<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let mut pointer = String::new();
    for step in steps {
        match step {
            Step::Field(key, _) => push_key(&mut pointer, key.chars()),
            Step::Key(key) | Step::Computed(key) => push_key(&mut pointer, key.chars()),
            Step::Index(index) | Step::Member(index) | Step::Entry(_, index) => drop(write!(pointer, "/{index}")),
        }
    }
    pointer
}

/// The keys and indexes that a JSON Pointer is made of.
pub(crate) fn pointer_steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}

/// A document, and what has been found out about where its parts are.
pub(crate) struct Outline<'a> {
    text: &'a str,
    limits: Limits,
    root: OnceCell<usize>,
    offsets: RefCell<OffsetMap>,
    /// For the large objects and lists of entries that were searched, by offset: where each key leads.
    by_key: RefCell<Sparse<usize, HashMap<Cow<'a, str>, usize>>>,
    pub places: ItemOffsets,
}

/// Where items went that a Rust collection does not hold as the document has them. Keyed by the collection's offset.
#[derive(Default)]
pub(crate) struct ItemOffsets {
    /// The offsets of a set's items, in the order that the Rust set yields them.
    pub members: Sparse<usize, Vec<usize>>,
    /// The offset of a map's value or entry, by its key as the encoder would write it.
    pub keys: Sparse<(usize, Arc<str>), usize>,
}

impl<'a> Outline<'a> {
    /// It sees as much of the text as is well formed within `limits`.
    #[inline]
    pub fn new(text: &'a str, limits: Limits) -> Self {
        let (root, offsets) = (OnceCell::new(), RefCell::new(OffsetMap::new(limits)));
        Outline { text, limits, root, offsets, by_key: RefCell::default(), places: ItemOffsets::default() }
    }

    pub fn root(&self) -> usize {
        *self.root.get_or_init(|| Scanner::new(self.text, self.limits, Repeats::Ignore).start())
    }

    pub fn is_null(&self, at: usize) -> bool {
        self.scanner_at(at).eat_word("null")
    }

    pub fn number(&self, at: usize) -> Option<&'a str> {
        self.scanner_at(at).number().ok()
    }

    /// The pointer to the key or value that starts at `offset`.
    pub fn pointer_to(&self, offset: usize) -> String {
        self.offsets.borrow_mut().pointer(self.text, self.root(), offset, usize::MAX)
    }

    /// Follows `steps` down from the value at `at`, and returns the steps that the document lacks.
    pub fn follow<'s>(&self, mut at: usize, mut steps: &'s [Step]) -> (usize, &'s [Step]) {
        while let Some((next, rest)) = steps.split_first().and_then(|(step, rest)| Some((self.step(at, step)?, rest))) {
            (at, steps) = (next, rest);
        }
        (at, steps)
    }

    /// The offset of the value one step below the one at `at`, if the document has it.
    pub fn step(&self, at: usize, step: &Step) -> Option<usize> {
        match step {
            Step::Member(index) if self.places.members.get(&at).is_some() => {
                self.places.members.get(&at)?.get(*index).copied()
            }
            Step::Index(index) | Step::Member(index) => self.inside(at, |children| match children {
                Children::Items(items) => items.get(*index).copied(),
                Children::Members(_) => None,
            }),
            Step::Field(name, also) => self.find(at, name).or_else(|| also.iter().find_map(|name| self.find(at, name))),
            Step::Computed(_) => None,
            Step::Key(key) | Step::Entry(key, _) => {
                self.places.keys.get(&(at, key.clone())).copied().or_else(|| self.find(at, key))
            }
        }
    }

    /// The offset of the key whose value is at `value_at`, in the object at `at`.
    pub fn key_before(&self, at: usize, value_at: usize) -> Option<usize> {
        self.inside(at, |children| {
            let Children::Members(members) = children else { return None };
            Some(members[members.binary_search_by_key(&value_at, |&[_, value]| value).ok()?][0])
        })
    }

    /// The value of an object's `key`, or the `{"key", "value"}` item for it in an array.
    fn find(&self, at: usize, key: &str) -> Option<usize> {
        self.inside(at, |children| match children {
            Children::Members(members) if members.len() <= FEW_KEYS => self.search(members, key),
            _ => self.by_key.borrow_mut().get_or_insert_with(at, || self.index(children)).get(key).copied(),
        })
    }

    fn search(&self, members: &[[usize; 2]], key: &str) -> Option<usize> {
        members.iter().rfind(|&&[key_at, _]| string_chars(self.text, key_at).eq(key.chars())).map(|&[_, value]| value)
    }

    fn index(&self, children: Children<'_>) -> HashMap<Cow<'a, str>, usize> {
        let string_at = |at: usize| self.text[at..].starts_with('"').then(|| self.scanner_at(at).string().ok())?;
        let key_of = |entry: usize| {
            OffsetMap::new(self.limits).look_inside(self.text, entry, |entry| match entry {
                Children::Members(members) => string_at(self.search(members, "key")?),
                Children::Items(_) => None,
            })
        };
        match children {
            Children::Items(items) => items.iter().filter_map(|&entry| Some((key_of(entry)?, entry))).collect(),
            Children::Members(members) => members.iter().filter_map(|&[key, at]| Some((string_at(key)?, at))).collect(),
        }
    }

    fn inside<R>(&self, at: usize, look: impl FnOnce(Children<'_>) -> R) -> R {
        self.offsets.borrow_mut().look_inside(self.text, at, look)
    }

    fn scanner_at(&self, at: usize) -> Scanner<'a> {
        let mut scanner = Scanner::new(self.text, self.limits, Repeats::Ignore);
        scanner.at = at;
        scanner
    }
}
