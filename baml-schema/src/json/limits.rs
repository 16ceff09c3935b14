//! How large and deep a document may be.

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
