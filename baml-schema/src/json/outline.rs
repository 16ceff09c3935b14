//! Places in a well-formed document: from offsets to JSON Pointers, and from paths to offsets.
//!
//! The decoder tracks no paths. It notes an offset when something is wrong, and asks here later.

use super::{Limits, Repeats, Scanner, Stop};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

/// One step down from a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// A field, and the further names that the document may have used for it.
    Field(Cow<'static, str>, &'static [&'static str]),
    /// A map's key.
    Key(String),
    Index(usize),
    /// An item of a set, counted in the order that the Rust set yields it.
    Member(usize),
    /// The `{"key", "value"}` item for this key, and its place in the Rust map.
    Entry(String, usize),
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
    /// The containers looked into so far, by offset.
    containers: HashMap<usize, Container<'a>>,
    places: Places,
}

/// Where items went that a Rust collection does not hold as the document has them. Keyed by the collection's offset.
#[derive(Default)]
pub(crate) struct Places {
    /// The offsets of a set's items, in the order that the Rust set yields them.
    pub members: BTreeMap<usize, Vec<usize>>,
    /// The offset of a map's value or entry, by its key as the encoder would write it.
    pub keys: BTreeMap<(usize, String), usize>,
}

#[derive(Default)]
struct Container<'a> {
    children: Vec<Child<'a>>,
    by_key: Option<HashMap<Cow<'a, str>, usize>>,
}

struct Child<'a> {
    key: Option<Cow<'a, str>>,
    /// Where its key starts, or else its value.
    start: usize,
    value_at: usize,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str, places: Places) -> Self {
        Outline { text, containers: HashMap::new(), places }
    }

    pub fn root(&self) -> usize {
        self.scanner().start()
    }

    /// The pointer to the key or value that starts at `offset`.
    pub fn pointer_to(&mut self, offset: usize) -> String {
        let (mut pointer, mut at) = (String::new(), self.root());
        while at < offset {
            let children = &self.container(at).children;
            let Some(index) = children.partition_point(|child| child.start <= offset).checked_sub(1) else { break };
            match &children[index].key {
                Some(key) => push_key(&mut pointer, key),
                None => drop(write!(pointer, "/{index}")),
            }
            at = children[index].value_at;
        }
        pointer
    }

    /// Follows `steps` down from the value at `at`, and returns the steps that the document lacks.
    pub fn follow<'s>(&mut self, mut at: usize, mut steps: &'s [Step]) -> (usize, &'s [Step]) {
        while let Some((next, rest)) = steps.split_first().and_then(|(step, rest)| Some((self.step(at, step)?, rest))) {
            (at, steps) = (next, rest);
        }
        (at, steps)
    }

    fn step(&mut self, at: usize, step: &Step) -> Option<usize> {
        match step {
            Step::Member(index) if self.places.members.contains_key(&at) => {
                self.places.members[&at].get(*index).copied()
            }
            Step::Index(index) | Step::Member(index) => Some(self.container(at).children.get(*index)?.value_at),
            Step::Field(name, also) => self.find(at, name).or_else(|| also.iter().find_map(|name| self.find(at, name))),
            Step::Key(key) | Step::Entry(key, _) => {
                self.places.keys.get(&(at, key.clone())).copied().or_else(|| self.find(at, key))
            }
        }
    }

    fn find(&mut self, at: usize, key: &str) -> Option<usize> {
        let Container { children, by_key } = self.container(at);
        let keyed = || children.iter().filter_map(|child| Some((child.key.clone()?, child.value_at))).collect();
        by_key.get_or_insert_with(keyed).get(key).copied()
    }

    fn container(&mut self, at: usize) -> &mut Container<'a> {
        let children = (!self.containers.contains_key(&at)).then(|| self.children(at).unwrap_or_default());
        self.containers.entry(at).or_insert_with(|| Container { children: children.unwrap_or_default(), by_key: None })
    }

    fn children(&self, at: usize) -> Result<Vec<Child<'a>>, Stop> {
        let mut scanner = self.scanner();
        scanner.at = at;
        let close = match scanner.peek() {
            b'{' => b'}',
            b'[' => b']',
            _ => return Err(Stop),
        };
        let (mut children, mut more) = (Vec::new(), scanner.open(close)?);
        while more {
            let start = scanner.start();
            let key = (close == b'}').then(|| scanner.key()).transpose()?;
            children.push(Child { key, start, value_at: scanner.start() });
            scanner.skip()?;
            more = scanner.more(close)?;
        }
        Ok(children)
    }

    fn scanner(&self) -> Scanner<'a> {
        Scanner::new(self.text, Limits { depth: usize::MAX, bytes: usize::MAX }, Repeats::Ignore)
    }
}
