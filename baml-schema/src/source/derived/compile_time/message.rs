//! Text built in `const` code.

use super::const_std::each;

const CAPACITY: usize = 1536;

/// A check failed, and wrote its [`Message`].
pub(crate) struct Refused;

pub(crate) struct Message {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Message {
    pub const fn new() -> Message {
        Message { bytes: [0; CAPACITY], length: 0 }
    }

    /// Appends each piece that still fits.
    pub const fn push(&mut self, pieces: &[&str]) {
        each!(piece in pieces => {
            if self.length + piece.len() <= CAPACITY {
                let free = self.bytes.split_at_mut(self.length).1;
                free.split_at_mut(piece.len()).0.copy_from_slice(piece.as_bytes());
                self.length += piece.len();
            }
        });
    }

    pub const fn refuse<T>(&mut self, pieces: &[&str]) -> Result<T, Refused> {
        self.push(pieces);
        Err(Refused)
    }

    /// Quotes the line of `source` that holds `offset`, with a mark below that place.
    pub const fn point_at(&mut self, source: &str, offset: usize) {
        const CONTEXT: usize = 200;
        let bytes = source.as_bytes();
        let (mut start, mut end) = (offset, offset);
        while start > 0 && bytes[start - 1] != b'\n' && (offset - start < CONTEXT || !source.is_char_boundary(start)) {
            start -= 1;
        }
        while end < bytes.len() && bytes[end] != b'\n' && (end - offset < CONTEXT || !source.is_char_boundary(end)) {
            end += 1;
        }
        self.push(&["\n  | ", source.split_at(end).0.split_at(start).1, "\n  | "]);
        while start < offset {
            if source.is_char_boundary(start) {
                self.push(&[" "]);
            }
            start += 1;
        }
        self.push(&["^"]);
    }

    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }

    #[track_caller]
    pub const fn abort(&self) -> ! {
        panic!("{}", self.as_str())
    }
}

/// Keeps the known name that `name` is most likely a misspelling of.
pub(super) struct Suggestion {
    name: &'static str,
    best: Option<(&'static str, usize)>,
}

impl Suggestion {
    pub const fn new(name: &'static str) -> Suggestion {
        Suggestion { name, best: None }
    }

    pub const fn consider(&mut self, known: &'static str) {
        self.best = match (crate::wording::misspelling(self.name, known), self.best) {
            (Some(edits), Some((_, best))) if edits < best => Some((known, edits)),
            (Some(edits), None) => Some((known, edits)),
            (_, best) => best,
        };
    }

    /// Suggests `meant`, whatever its spelling.
    pub const fn insist(&mut self, meant: &'static str) {
        self.best = Some((meant, 0));
    }

    pub const fn is_found(&self) -> bool {
        self.best.is_some()
    }

    pub const fn write(&self, message: &mut Message) {
        if let Some((known, _)) = self.best {
            message.push(&[". Did you mean `", known, "`?"]);
        }
    }
}
