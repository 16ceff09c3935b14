//! Names that differ only in letter case, separators or decoration.

use crate::json::lexer::is_blank;

/// The characters of `name` in lower case, without the separators between its words.
///
/// A backslash is one, since Markdown writes `a\_b`. Those that carry meaning stay: those at either end (`A-`, `_id`) and between digits (`1.5`).
fn folded(name: &str) -> impl Iterator<Item = char> {
    let is_separator = |c: char| matches!(c, '_' | '-' | '.' | '‐' | '–' | '\\') || is_blank(c);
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
pub(crate) enum Found {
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

/// `text` with its Latin letters bare, as in `creme` for `crème`.
pub(super) fn without_accents(text: &str) -> String {
    // Each starts with the bare letter.
    const LETTERS: &str = "aàáâãäåāăą cçćĉċč dďđ eèéêëēĕėęě gĝğġģ hĥħ iìíîïĩīĭįı jĵ kķ lĺļľŀł nñńņň oòóôõöøōŏő rŕŗř \
                           sśŝşšș tţťŧț uùúûüũūŭůűų wŵ yýÿŷ zźżž";
    let bare = |c: char| LETTERS.split(' ').find(|forms| forms.contains(c)).and_then(|forms| forms.chars().next());
    let is_combining = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.chars().flat_map(char::to_lowercase).filter(|c| !is_combining(c)).map(|c| bare(c).unwrap_or(c)).collect()
}

/// The label of an option such as `(B) the liver` or `B. the liver`, and its text.
pub(super) fn labelled_option(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = match text.strip_prefix('(') {
        Some(rest) => rest.split_once(')')?,
        None => text.split_once([')', '.', ':'])?,
    };
    let is_letter = label.len() == 1 && label.starts_with(|c: char| c.is_ascii_alphabetic());
    (is_letter && rest.chars().next().is_none_or(|c| is_blank(c) || ".:".contains(c))).then_some((label, rest))
}

/// `text` without the emphasis, quotes, LaTeX and final stop around it.
pub(crate) fn undecorated(mut text: &str) -> &str {
    const PAIRS: [(char, char); 8] =
        [('*', '*'), ('_', '_'), ('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»')];
    const LATEX: [(&str, &str); 5] = [("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"), ("\\boxed{", "}"), ("\\text{", "}")];
    loop {
        text = text.trim_matches(is_blank);
        let unstopped = text.strip_suffix(['.', '!', '。']).filter(|text| !text.ends_with('.'));
        let unpaired = || PAIRS.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let unboxed = || {
            let inside = LATEX.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
            inside.filter(|inside| inside.contains(char::is_alphanumeric))
        };
        match unstopped.or_else(unpaired).or_else(unboxed) {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}
