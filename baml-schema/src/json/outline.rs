//! Places in a document: from offsets to JSON Pointers, and from paths to offsets.
//!
//! The decoder tracks no paths. It notes an offset when something is wrong, and asks here later.

use super::{Limits, Repeats, Scanner, Stop};
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::sync::Arc;

/// Up to this many keys, a search is quicker than hashing.
const FEW_KEYS: usize = 8;

/// One step down from a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// A field, and the further names that the document may have used for it.
    Field(Cow<'static, str>, &'static [&'static str]),
    /// A map's key.
    Key(Arc<str>),
    Index(usize),
    /// An item of a set, counted in the order that the Rust set yields it.
    Member(usize),
    /// The `{"key", "value"}` item for this key, and its place in the Rust map.
    Entry(Arc<str>, usize),
}

impl Step {
    /// The fewest bytes that it adds to a pointer.
    pub fn least_length(&self) -> usize {
        match self {
            Step::Field(name, _) => 1 + name.len(),
            Step::Key(key) => 1 + key.len(),
            Step::Index(_) | Step::Member(_) | Step::Entry(..) => 2,
        }
    }
}

/// The JSON Pointer for a value that is encoded in its own order.
pub(crate) fn pointer<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let mut pointer = String::new();
    for step in steps {
        match step {
            Step::Field(key, _) => push_key(&mut pointer, key),
            Step::Key(key) => push_key(&mut pointer, key),
            Step::Index(index) | Step::Member(index) | Step::Entry(_, index) => drop(write!(pointer, "/{index}")),
        }
    }
    pointer
}

fn push_key(pointer: &mut String, key: &str) {
    pointer.push('/');
    pointer.push_str(&key.replace('~', "~0").replace('/', "~1"));
}

pub(crate) struct Outline<'a> {
    text: &'a str,
    limits: Limits,
    root: OnceCell<usize>,
    /// The containers looked into so far, by offset.
    containers: RefCell<BTreeMap<usize, Container<'a>>>,
    pub places: Places,
}

/// Where items went that a Rust collection does not hold as the document has them. Keyed by the collection's offset.
#[derive(Default)]
pub(crate) struct Places {
    /// The offsets of a set's items, in the order that the Rust set yields them.
    pub members: BTreeMap<usize, Vec<usize>>,
    /// The offset of a map's value or entry, by its key as the encoder would write it.
    pub keys: BTreeMap<(usize, Arc<str>), usize>,
}

struct Container<'a> {
    children: Children<'a>,
    by_key: OnceCell<Box<ByKey<'a>>>,
}

enum Children<'a> {
    /// The offset of each.
    Items(Box<[usize]>),
    Members(Box<[Member<'a>]>),
}

type ByKey<'a> = HashMap<Cow<'a, str>, usize>;

struct Member<'a> {
    key: Cow<'a, str>,
    key_at: usize,
    value_at: usize,
}

impl<'a> Outline<'a> {
    /// It sees as much of the text as is well formed within `limits`.
    #[inline]
    pub fn new(text: &'a str, limits: Limits) -> Self {
        Outline { text, limits, root: OnceCell::new(), containers: RefCell::default(), places: Places::default() }
    }

    pub fn root(&self) -> usize {
        *self.root.get_or_init(|| Scanner::new(self.text, self.limits, Repeats::Ignore).start())
    }

    pub fn is_null(&self, at: usize) -> bool {
        self.scanner_at(at).eat_word("null")
    }

    /// The pointer to the key or value that starts at `offset`.
    pub fn pointer_to(&self, offset: usize) -> String {
        let (mut pointer, mut at) = (String::new(), self.root());
        while at < offset {
            let inner = self.inside(at, |container| match &container.children {
                Children::Items(items) => {
                    let index = items.partition_point(|&item| item <= offset).checked_sub(1)?;
                    let _ = write!(pointer, "/{index}");
                    Some(items[index])
                }
                Children::Members(members) => {
                    let member = members[..members.partition_point(|member| member.key_at <= offset)].last()?;
                    push_key(&mut pointer, &member.key);
                    Some(member.value_at)
                }
            });
            at = inner.unwrap_or(offset);
        }
        pointer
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
            Step::Member(index) if self.places.members.contains_key(&at) => {
                self.places.members[&at].get(*index).copied()
            }
            Step::Index(index) | Step::Member(index) => self.inside(at, |container| match &container.children {
                Children::Items(items) => items.get(*index).copied(),
                Children::Members(_) => None,
            }),
            Step::Field(name, also) => self.find(at, name).or_else(|| also.iter().find_map(|name| self.find(at, name))),
            Step::Key(key) | Step::Entry(key, _) => {
                self.places.keys.get(&(at, key.clone())).copied().or_else(|| self.find(at, key))
            }
        }
    }

    /// The offset of the key whose value is at `value_at`, in the object at `at`.
    pub fn key_before(&self, at: usize, value_at: usize) -> Option<usize> {
        self.inside(at, |container| {
            let Children::Members(members) = &container.children else { return None };
            Some(members[members.binary_search_by_key(&value_at, |member| member.value_at).ok()?].key_at)
        })
    }

    /// The value of an object's `key`, or the `{"key", "value"}` item for it in an array.
    fn find(&self, at: usize, key: &str) -> Option<usize> {
        self.inside(at, |container| match &container.children {
            Children::Members(members) if members.len() <= FEW_KEYS => {
                members.iter().rfind(|member| member.key == key).map(|member| member.value_at)
            }
            children => container.by_key.get_or_init(|| Box::new(self.by_key(children))).get(key).copied(),
        })
    }

    fn by_key(&self, children: &Children<'a>) -> ByKey<'a> {
        let key_of_entry = |&entry_at: &usize| {
            let Children::Members(members) = self.children(entry_at) else { return None };
            let mut scanner = self.scanner_at(members.iter().find(|member| member.key == "key")?.value_at);
            Some(((scanner.peek() == b'"').then(|| scanner.string().ok())??, entry_at))
        };
        match children {
            Children::Items(items) => items.iter().filter_map(key_of_entry).collect(),
            Children::Members(members) => members.iter().map(|member| (member.key.clone(), member.value_at)).collect(),
        }
    }

    fn inside<R>(&self, at: usize, look: impl FnOnce(&Container<'a>) -> R) -> R {
        let scan = || Container { children: self.children(at), by_key: OnceCell::new() };
        look(self.containers.borrow_mut().entry(at).or_insert_with(scan))
    }

    fn children(&self, at: usize) -> Children<'a> {
        let (mut scanner, mut items, mut members) = (self.scanner_at(at), Vec::new(), Vec::new());
        let close = match scanner.peek() {
            b'{' => b'}',
            b'[' => b']',
            _ => return Children::Items(Box::default()),
        };
        let mut scan = || {
            let mut more = scanner.open(close)?;
            while more {
                match scanner.start() {
                    key_at if close == b'}' => {
                        members.push(Member { key: scanner.key()?, key_at, value_at: scanner.start() })
                    }
                    item_at => items.push(item_at),
                }
                scanner.skip()?;
                more = scanner.more(close)?;
            }
            Ok::<(), Stop>(())
        };
        let _ = scan();
        if close == b'}' { Children::Members(members.into()) } else { Children::Items(items.into()) }
    }

    fn scanner_at(&self, at: usize) -> Scanner<'a> {
        let mut scanner = Scanner::new(self.text, self.limits, Repeats::Ignore);
        scanner.at = at;
        scanner
    }
}
