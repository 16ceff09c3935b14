//! Quick tests on bytes, for the loops that all of a reply goes through.

pub(super) struct ByteSet([bool; 256]);

impl ByteSet {
    /// ASCII's letters and digits.
    pub const ALPHANUMERIC: ByteSet =
        ByteSet([false; 256]).and(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");

    pub const fn and(self, bytes: &[u8]) -> ByteSet {
        self.marking(bytes, true)
    }

    pub const fn all_but(bytes: &[u8]) -> ByteSet {
        ByteSet([true; 256]).marking(bytes, false)
    }

    const fn marking(mut self, mut bytes: &[u8], is_in: bool) -> ByteSet {
        while let [byte, rest @ ..] = bytes {
            (self.0[*byte as usize], bytes) = (is_in, rest);
        }
        self
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// How many of its bytes `bytes` start with.
    #[inline]
    pub fn leading(&self, bytes: &[u8]) -> usize {
        bytes.iter().position(|&byte| !self.has(byte)).unwrap_or(bytes.len())
    }

    /// How many of its bytes `bytes` end with.
    #[inline]
    pub fn trailing(&self, bytes: &[u8]) -> usize {
        bytes.iter().rev().position(|&byte| !self.has(byte)).unwrap_or(bytes.len())
    }
}

/// `a == b`, without a call if they are as short as most keys.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_same(a: &[u8], b: &[u8]) -> bool {
    let length = a.len();
    length == b.len()
        && match length {
            4..8 => a[..4] == b[..4] && a[length - 4..] == b[length - 4..],
            8..=16 => a[..8] == b[..8] && a[length - 8..] == b[length - 8..],
            _ => a == b,
        }
}
