//! From offsets in repaired JSON to paths. Unlike an outline, this borrows nothing and can be shared by threads.

use super::syntax::push_unescaped;
use crate::json::{Limits, Repeats, Scanner, Step, Stop, pointer};

/// Enough of a key for more characters than a message shows, even if each is a pair of escapes.
const SHOWN_KEY_BYTES: usize = 1024;

/// Every member and item of a document, in the order of the text.
pub(super) struct Places(Vec<Place>);

struct Place {
    start: u32,
    /// Its own index, if the root holds it.
    holder: u32,
    name: Name,
}

#[derive(Clone, Copy)]
enum Name {
    /// With the offset of its closing quote.
    Key(u32),
    Index(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Keys {
    Whole,
    /// Cut short where a message would shorten them anyway.
    Shown,
}

impl Places {
    /// `json` is well formed.
    pub fn of(json: &str) -> Places {
        let scanner = || Scanner::new(json, Limits::NONE, Repeats::Ignore);
        // Counting first spares the room that a growing list takes.
        let mut count = 0;
        let _ = walk(&mut scanner(), None, &mut count, &mut drop);
        let mut places = Vec::with_capacity(count as usize);
        let _ = walk(&mut scanner(), None, &mut 0, &mut |place| places.push(place));
        Places(places)
    }

    /// The JSON Pointer to the key or value at the offset `at`.
    pub fn path(&self, json: &str, at: usize, keys: Keys) -> String {
        let last = self.0.partition_point(|place| place.start as usize <= at).checked_sub(1);
        let holder = |&index: &usize| Some(self.0[index].holder as usize).filter(|&holder| holder != index);
        let upward: Vec<Step> =
            std::iter::successors(last, holder).map(|index| self.0[index].step(json, keys)).collect();
        pointer(upward.iter().rev())
    }
}

/// Visits the places in the next value, whose own is `holder`, and counts them.
fn walk(
    scanner: &mut Scanner<'_>,
    holder: Option<u32>,
    count: &mut u32,
    visit: &mut dyn FnMut(Place),
) -> Result<(), Stop> {
    let close = match scanner.peek() {
        b'{' => b'}',
        b'[' => b']',
        _ => return scanner.skip(),
    };
    let (mut more, mut index) = (scanner.open(close)?, 0);
    while more {
        let (start, own, mut name) = (scanner.start() as u32, *count, Name::Index(index));
        if close == b'}' {
            scanner.skip()?;
            name = Name::Key(scanner.at as u32 - 1);
            scanner.colon()?;
        }
        visit(Place { start, holder: holder.unwrap_or(own), name });
        *count += 1;
        walk(scanner, Some(own), count, visit)?;
        (more, index) = (scanner.more(close)?, index + 1);
    }
    Ok(())
}

impl Place {
    fn step(&self, json: &str, keys: Keys) -> Step {
        let written = match self.name {
            Name::Index(index) => return Step::Index(index as usize),
            Name::Key(end) => &json[self.start as usize + 1..end as usize],
        };
        let start = match keys {
            Keys::Whole => None,
            Keys::Shown => (SHOWN_KEY_BYTES..written.len()).find_map(|end| written.get(..end)),
        };
        let mut key = String::new();
        push_unescaped(&mut key, start.unwrap_or(written));
        Step::Key(key.into())
    }
}
