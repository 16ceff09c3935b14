//! When a stream reads all of its text as a whole reply, to learn what its preview could not tell.

use crate::reply::find::Finder;

/// Reading again may take this many times the reply's length in all, which keeps a stream linear.
const MAX_REREADS: usize = 3;
/// It may take this much more, so that a short reply is always read.
const SPARE_BYTES: usize = 64 << 10;
/// Longer prose waits for `finish`.
const MAX_PROSE_BYTES: usize = 4 << 10;
/// So does a reply with more values than this, since a reading keeps each of them a second time.
const MAX_CANDIDATES: usize = 256;

/// How far past a value a word is looked for.
const MAX_GAP_CHARS: usize = 16;

#[derive(Default)]
pub(super) struct Rereading {
    /// Some value besides the one shown may be the answer.
    pub has_rivals: bool,
    /// A value has ended since the last reading.
    pub is_due: bool,
    /// Words followed the last value at the last reading.
    had_words_after: bool,
    /// How much of the prose has been looked at.
    prose_seen: usize,
    value_bytes: usize,
    prose_bytes: usize,
}

impl Rereading {
    /// How much of `text` to read now that a value has ended, if any. A value that is still open is left out.
    pub fn after_value(&mut self, text: &str, finder: &Finder) -> Option<usize> {
        let end = finder.open_value().map_or(text.len(), |(_, open)| open.start());
        // Words on its line make a value part of a sentence, which counts against it.
        let after =
            finder.candidates.last().filter(|_| self.has_rivals).map_or("", |last| &text[last.end().min(end)..end]);
        let has_words_after = after.chars().take(MAX_GAP_CHARS).take_while(|&c| c != '\n').any(char::is_alphanumeric);
        let has_changed = std::mem::replace(&mut self.had_words_after, has_words_after) != has_words_after;
        (std::mem::take(&mut self.is_due) || has_changed)
            .then_some(end)
            .filter(|&end| finder.candidates.len() <= MAX_CANDIDATES && spend(&mut self.value_bytes, end))
    }

    /// The same for a reply that has only prose so far: up to the last new character in `endings`.
    pub fn after_prose(&mut self, text: &str, finder: &Finder, endings: &[char]) -> Option<usize> {
        let is_long = finder.last_prose(text).len() > MAX_PROSE_BYTES || finder.candidates.len() > MAX_CANDIDATES;
        if finder.open_value().is_some() || finder.is_in_reasoning() || is_long {
            return None;
        }
        let from = std::mem::replace(&mut self.prose_seen, text.len()).max(finder.body);
        let end = from + text[from..].rfind(endings)? + 1;
        spend(&mut self.prose_bytes, end).then_some(end)
    }
}

/// Counts one more reading of `length` bytes, unless the earlier ones have used up what that length allows.
fn spend(spent: &mut usize, length: usize) -> bool {
    let is_allowed = *spent <= length.saturating_mul(MAX_REREADS).saturating_add(SPARE_BYTES);
    *spent = spent.saturating_add(if is_allowed { length } else { 0 });
    is_allowed
}
