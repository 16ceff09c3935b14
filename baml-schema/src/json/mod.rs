//! JSON text, with no knowledge of Rust types.

mod number;
mod outline;
pub(crate) mod plain;
mod scanner;
mod string;
mod tree;

pub(crate) use number::{Decimal, NotInteger};
pub(crate) use outline::{Outline, Step, pointer};
pub(crate) use scanner::{Repeats, Scanner, leading_spaces, past_space};
pub(crate) use string::push_quoted;
pub(crate) use tree::{WideIntegers, parse_payload};

/// Reading failed. The reason is kept elsewhere, or found by a second pass, so that success stays cheap.
#[derive(Debug)]
pub struct Stop;

/// How much a codec reads or writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub depth: usize,
    pub bytes: usize,
}

impl Limits {
    pub const DEFAULT: Limits = Limits { depth: 128, bytes: 64 << 20 };
    pub const NONE: Limits = Limits { depth: usize::MAX, bytes: usize::MAX };

    /// How many Rust values may nest. Several, such as a newtype and its field, can share a level.
    pub fn layers(&self) -> usize {
        self.depth.saturating_mul(4).max(16)
    }

    /// The most that the warnings on a document of `length` bytes may take. Each holds its whole path.
    pub fn warning_bytes(length: usize) -> usize {
        length.saturating_mul(8).saturating_add(32 << 20)
    }

    pub fn too_deep(&self) -> String {
        format!("nested more than {} levels deep", self.depth)
    }

    pub fn too_large(&self) -> String {
        format!("longer than the limit of {} bytes", self.bytes)
    }
}

/// A set of the six kinds of JSON value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JsonKinds(u8);

impl JsonKinds {
    pub const NONE: JsonKinds = JsonKinds(0);
    pub const NULL: JsonKinds = JsonKinds(1);
    pub const BOOL: JsonKinds = JsonKinds(2);
    pub const NUMBER: JsonKinds = JsonKinds(4);
    pub const STRING: JsonKinds = JsonKinds(8);
    pub const ARRAY: JsonKinds = JsonKinds(16);
    pub const OBJECT: JsonKinds = JsonKinds(32);
    pub const ALL: JsonKinds = JsonKinds(63);

    /// The kind of a value that starts with this byte.
    #[inline]
    pub fn starting_with(byte: u8) -> JsonKinds {
        match byte {
            b'{' => Self::OBJECT,
            b'[' => Self::ARRAY,
            b'"' => Self::STRING,
            b'-' | b'0'..=b'9' => Self::NUMBER,
            b't' | b'f' => Self::BOOL,
            b'n' => Self::NULL,
            _ => Self::NONE,
        }
    }

    #[inline]
    pub fn overlaps(self, other: JsonKinds) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: JsonKinds) -> JsonKinds {
        JsonKinds(self.0 | other.0)
    }
}
