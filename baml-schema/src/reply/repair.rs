//! The record of what was changed to make a reply readable.

use crate::error::Issue;
use crate::json::{Limits, OffsetMap};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// More of a key than a message shows.
const SHOWN_KEY_CHARS: usize = 100;

/// A kind of repair. Those of syntax come first, in the order of [`Fix::SYNTAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fix {
    Comment,
    ExtraComma,
    MissingComma,
    Punctuation,
    Bracket,
    Quotes,
    InnerQuote,
    RawControl,
    Escape,
    Backslash,
    Unquoted,
    BareText,
    Literal,
    Reasoning,
    Surroundings,
    Sentence,
    Joined,
    Wrapper,
    IntoObject,
    JsonInString,
    Reshaped,
    Key,
    Repeat,
    Name,
    NullContent,
    Number,
    Boolean,
    Null,
    Text,
    IntoList,
    OutOfList,
    NoArguments,
    NullForAbsent,
    EmptyForNone,
}

impl Fix {
    const SYNTAX: [Fix; 10] = [
        Fix::Comment,
        Fix::ExtraComma,
        Fix::MissingComma,
        Fix::Punctuation,
        Fix::Bracket,
        Fix::Quotes,
        Fix::InnerQuote,
        Fix::RawControl,
        Fix::Escape,
        Fix::Backslash,
    ];

    fn message(self) -> &'static str {
        match self {
            Fix::Comment => "removed a comment",
            Fix::ExtraComma => "removed an extra comma",
            Fix::MissingComma => "added a missing comma",
            Fix::Punctuation => "replaced punctuation or spacing that JSON does not have",
            Fix::Bracket => "corrected a bracket",
            Fix::Quotes => "replaced the quotes with double quotes",
            Fix::InnerQuote => "escaped a quote inside the string",
            Fix::RawControl => "escaped a line break or control character",
            Fix::Escape => "corrected a backslash escape",
            Fix::Backslash => "kept a backslash of LaTeX, a path or code, which JSON would take for an escape",
            Fix::Unquoted => "added missing quotes",
            Fix::BareText => "read the bare text as a string",
            Fix::Literal => "respelt a literal as JSON has it",
            Fix::Reasoning => "skipped the reasoning",
            Fix::Surroundings => "skipped the text around the answer",
            Fix::Sentence => "took the answer from a sentence",
            Fix::Joined => "joined a run of values into a list",
            Fix::Wrapper => "took the value out of a wrapper object",
            Fix::IntoObject => "put the list into the object whose only field it is",
            Fix::JsonInString => "read the JSON inside a string",
            Fix::Reshaped => "reshaped the value as the dialect has it",
            Fix::Key => "respelt the key",
            Fix::Repeat => "removed a repeat of the key with the same value",
            Fix::Name => "respelt the name",
            Fix::NullContent => "removed the null content of a variant that has none",
            Fix::Number => "respelt the number",
            Fix::Boolean => "read the value as a boolean",
            Fix::Null => "read the text as null",
            Fix::Text => "read the number as text",
            Fix::IntoList => "put a single value into a list",
            Fix::OutOfList => "took the only item out of a list",
            Fix::NoArguments => "read the missing arguments as an empty object",
            Fix::NullForAbsent => "read null as leaving the field out",
            Fix::EmptyForNone => "read the empty string as no value",
        }
    }
}

/// A set of repairs to syntax.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fixes(u16);

impl Fixes {
    #[inline]
    pub fn of(fix: Fix) -> Fixes {
        Fixes(1 << fix as u16)
    }

    #[inline]
    pub fn add(&mut self, fix: Fix) {
        self.0 |= Fixes::of(fix).0;
    }

    #[inline]
    pub fn has(self, fix: Fix) -> bool {
        self.0 & Fixes::of(fix).0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Fixes {
    type Item = Fix;

    #[inline]
    fn next(&mut self) -> Option<Fix> {
        let fix = *Fix::SYNTAX.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(fix)
    }
}

/// A repair, with the offset in the repaired JSON of the key or value that it concerns.
pub(super) type Noted = (u32, Fix);

/// One change that was made to a reply's spelling. It displays as its path and its message, with long keys shortened.
#[derive(Clone)]
pub struct Repair {
    document: Arc<Document>,
    at: u32,
    fix: Fix,
}

/// The repaired JSON. A reply may need a repair for every key, so paths are worked out only on request.
struct Document {
    json: String,
    offsets: Mutex<OffsetMap>,
}

impl Repair {
    pub(super) fn list(json: String, fixes: Vec<Noted>) -> Vec<Repair> {
        if fixes.is_empty() {
            return Vec::new();
        }
        let document = Arc::new(Document { json, offsets: Mutex::new(OffsetMap::new(Limits::NONE)) });
        fixes.into_iter().map(|(at, fix)| Repair { document: Arc::clone(&document), at, fix }).collect()
    }

    /// A JSON Pointer in wire names, such as `/items/0/price`. It is empty for the whole reply.
    pub fn path(&self) -> String {
        self.path_with(usize::MAX)
    }

    /// What was changed there.
    pub fn message(&self) -> &str {
        self.fix.message()
    }

    fn path_with(&self, max_key_chars: usize) -> String {
        let Document { json, offsets } = &*self.document;
        offsets.lock().unwrap_or_else(PoisonError::into_inner).pointer(json, 0, self.at as usize, max_key_chars)
    }

    fn shown(&self) -> Issue {
        Issue::new(self.path_with(SHOWN_KEY_CHARS), self.message())
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown().fmt(f)
    }
}

impl fmt::Debug for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repair").field("path", &self.shown().shown_path()).field("message", &self.message()).finish()
    }
}

impl PartialEq for Repair {
    fn eq(&self, other: &Repair) -> bool {
        self.fix == other.fix && self.path() == other.path()
    }
}

impl Eq for Repair {}
