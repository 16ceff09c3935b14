//! Names that differ only in letter case, separators or decoration.

use crate::json::lexer::is_blank;

/// The characters of `name` in lower case, without the separators between its words.
///
/// Separators that carry meaning stay: those at either end (`A-`, `_id`) and between digits (`1.5`).
fn folded(name: &str) -> impl Iterator<Item = char> {
    let is_separator = |c: char| matches!(c, '_' | '-' | '.' | '‐' | '–') || is_blank(c);
    let (mut rest, mut previous) = (name.trim_matches(is_blank), None::<char>);
    let kept = std::iter::from_fn(move || {
        let mut c = rest.chars().next()?;
        if let Some(before) = previous.filter(|&before| is_separator(c) && !is_separator(before)) {
            let word = rest.trim_start_matches(is_separator);
            if let Some(first) = word.chars().next().filter(|first| !(first.is_numeric() && before.is_numeric())) {
                (rest, c) = (word, first);
            }
        }
        (rest, previous) = (&rest[c.len_utf8()..], Some(c));
        Some(c)
    });
    kept.map(|c| if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) })
}

#[inline]
pub(crate) fn is_alike(a: &str, b: &str) -> bool {
    match (a.bytes().next(), b.bytes().next()) {
        (Some(x), Some(y)) if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() && x | 0x20 != y | 0x20 => false,
        _ => a.eq_ignore_ascii_case(b) || folded(a).eq(folded(b)),
    }
}

pub(crate) fn is_among(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| is_alike(name, known))
}

/// What a search by likeness found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    None,
    One(usize),
    Several,
}

impl Found {
    /// Searches names, each with the index that it stands for.
    pub fn among<'a>(name: &str, known: impl IntoIterator<Item = (&'a str, usize)>) -> Found {
        let mut found = known.into_iter().filter(|(known, _)| is_alike(name, known)).map(|(_, index)| index);
        match found.next() {
            None => Found::None,
            Some(first) if found.all(|index| index == first) => Found::One(first),
            Some(_) => Found::Several,
        }
    }

    pub fn or_else(self, search: impl FnOnce() -> Found) -> Found {
        if self == Found::None { search() } else { self }
    }

    pub fn one(self) -> Option<usize> {
        if let Found::One(index) = self { Some(index) } else { None }
    }
}

/// `text` without the emphasis, quotes and final stop around it.
pub(crate) fn undecorated(mut text: &str) -> &str {
    const PAIRS: [(char, char); 8] =
        [('*', '*'), ('_', '_'), ('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»')];
    loop {
        text = text.trim_matches(is_blank);
        let unstopped = text.strip_suffix(['.', '!', '。']).filter(|text| !text.ends_with('.'));
        let unpaired = || PAIRS.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        match unstopped.or_else(unpaired) {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}
