//! The kinds of JSON value.

/// A set of the six kinds of JSON value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    pub fn contains(self, other: JsonKinds) -> bool {
        self.with(other) == self
    }

    #[cfg(feature = "import")]
    pub fn within(self, other: JsonKinds) -> JsonKinds {
        JsonKinds(self.0 & other.0)
    }

    pub const fn with(self, other: JsonKinds) -> JsonKinds {
        JsonKinds(self.0 | other.0)
    }
}
