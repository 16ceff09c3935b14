//! Telling whether a text starts with a short name, by comparing two words.

/// The most bytes that are compared so.
const WIDTH: usize = 16;

/// The next bytes of a text, with zeros past its end.
#[derive(Clone, Copy)]
pub(crate) struct Window([u64; 2]);

/// A short piece of JSON, which never has a zero byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prefix {
    words: [u64; 2],
    masks: [u64; 2],
    pub length: usize,
}

impl Window {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(input: &[u8]) -> Window {
        let both = input.first_chunk().map_or_else(|| Window::last(input), |chunk| u128::from_le_bytes(*chunk));
        Window([both as u64, (both >> 64) as u64])
    }

    #[inline(never)]
    fn last(input: &[u8]) -> u128 {
        let word = |chunk: &[u8; 8]| u128::from(u64::from_le_bytes(*chunk));
        match (input.first_chunk(), input.last_chunk()) {
            (Some(first), Some(last)) => word(first) | word(last) << (8 * (input.len() - 8)),
            _ => input.iter().rfold(0, |word, &byte| word << 8 | u128::from(byte)),
        }
    }
}

impl Prefix {
    /// It is in no window.
    pub const NONE: Prefix = Prefix { words: [1, 1], masks: [0, 0], length: 0 };

    /// `NONE` if these pieces together are too long.
    pub fn of(pieces: &[&str]) -> Prefix {
        let (mut bytes, mut length) = ([0; WIDTH], 0);
        for piece in pieces {
            let Some(room) = bytes.get_mut(length..length + piece.len()) else { return Prefix::NONE };
            room.copy_from_slice(piece.as_bytes());
            length += piece.len();
        }
        Prefix { words: Window::of(&bytes).0, masks: Window::of(&[0xFF; WIDTH][..length]).0, length }
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        self.length == 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_in(&self, Window([first, second]): Window) -> bool {
        first & self.masks[0] == self.words[0] && second & self.masks[1] == self.words[1]
    }
}
