//! The pieces that messages are made of.

use crate::json::push_quoted;
use crate::sort;

/// The hint for a wrong value of an optional.
pub(crate) const NULL_WOULD_DO: &str = "It may also be null";

const MAX_EXCERPT_CHARS: usize = 60;
const MAX_REASON_CHARS: usize = 300;
const MAX_LISTED_NAMES: usize = 12;
/// Longer names get no suggestion, which keeps the search quick on any input.
const MAX_SUGGESTED_BYTES: usize = 64;

/// Text from the input: quoted, escaped and shortened.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", shorten(text, MAX_EXCERPT_CHARS, &['"', '\\']))
}

/// The same without quotes.
pub(crate) fn excerpt(text: &str) -> String {
    shorten(text, MAX_EXCERPT_CHARS, &[])
}

/// Any JSON value, shortened.
pub(crate) fn shown(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| excerpt(&value.to_string()), quoted)
}

/// What a user's function said, which may quote the input.
pub(crate) fn reason(text: &str) -> String {
    shorten(text, MAX_REASON_CHARS, &[])
}

fn shorten(text: &str, max_chars: usize, also_escaped: &[char]) -> String {
    let (mut out, mut chars) = (String::new(), text.chars());
    for c in chars.by_ref().take(max_chars) {
        if is_invisible(c) || also_escaped.contains(&c) {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    if chars.next().is_some() {
        out.push('…');
    }
    out
}

/// Whether a character breaks a line, or changes how one is shown without being seen itself.
pub(crate) fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200b}' | '\u{feff}')
}

/// A declared name as it is, or as a JSON string if it has an invisible character.
pub(crate) fn name_on_one_line(name: &str) -> String {
    if name.contains(is_invisible) { visible_json(name) } else { name.to_owned() }
}

/// A JSON string with an escape for every invisible character, and not only for those that JSON demands one for.
pub(crate) fn visible_json(text: &str) -> String {
    let mut json = String::new();
    push_quoted(&mut json, text);
    escape_where(&json, is_invisible)
}

/// With JSON's `\u` escape for the characters that `is_escaped` picks, all of which are below U+10000.
pub(crate) fn escape_where(text: &str, is_escaped: fn(char) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_escaped(c) {
            out += &format!("\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

/// `a, b or c`
pub(crate) fn alternatives(choices: impl IntoIterator<Item = String>) -> String {
    let mut choices: Vec<String> = choices.into_iter().collect();
    if choices.len() > MAX_LISTED_NAMES + 1 {
        let more = choices.len() - MAX_LISTED_NAMES;
        choices.truncate(MAX_LISTED_NAMES);
        choices.push(format!("one of {more} more"));
    }
    match choices.pop() {
        None => "nothing".to_owned(),
        Some(last) if choices.is_empty() => last,
        Some(last) => format!("{} or {last}", choices.join(", ")),
    }
}

/// Puts first the names that are most like `found`, if there are too many to list them all.
pub(crate) fn nearest_first(names: &mut [String], found: &str) {
    if names.len() > MAX_LISTED_NAMES + 1 {
        let short = |text: &str| text.chars().take(MAX_SUGGESTED_BYTES).collect::<String>().to_lowercase();
        let found = short(found);
        let likeness = |name: &String| strsim::sorensen_dice(&short(name.trim_matches('"')), &found);
        let scores: Vec<u32> = names.iter().map(|name| (likeness(name) * 1000.0) as u32).collect();
        sort::by_position(names, &|a, b| scores[b].cmp(&scores[a]));
    }
}

/// `. Did you mean "a"?`, if `name` is a misspelling of one that is `known`.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let meant = nearest(name, known).filter(|meant| *meant != name);
    meant.map_or_else(String::new, |meant| format!(". Did you mean {}?", quoted(meant)))
}

/// `1 item`, `2 items`
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().filter_map(|known| Some((misspelling(name, known)?, known)));
    scored.min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}

/// The edits between two names, if they are few enough for one to be a slip for the other.
/// Letter case is free, and swapping two neighbours is one edit. The compile-time checks share this.
pub(crate) const fn misspelling(name: &str, known: &str) -> Option<usize> {
    let (a, b) = (name.as_bytes(), known.as_bytes());
    if a.len() >= MAX_SUGGESTED_BYTES || b.len() >= MAX_SUGGESTED_BYTES {
        return None;
    }
    const fn least(x: usize, y: usize) -> usize {
        if x < y { x } else { y }
    }
    let mut rows = [[0; MAX_SUGGESTED_BYTES]; 3];
    let mut i = 0;
    while i <= a.len() {
        let (row, above, two_above) = (i % 3, (i + 2) % 3, (i + 1) % 3);
        let mut j = 0;
        while j <= b.len() {
            let mut edits = i + j;
            if i > 0 && j > 0 {
                let differs = !a[i - 1].eq_ignore_ascii_case(&b[j - 1]) as usize;
                edits = least(rows[above][j - 1] + differs, least(rows[above][j], rows[row][j - 1]) + 1);
                if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                    edits = least(edits, rows[two_above][j - 2] + 1);
                }
            }
            rows[row][j] = edits;
            j += 1;
        }
        i += 1;
    }
    let edits = rows[a.len() % 3][b.len()];
    if edits * 3 <= a.len() + b.len() - least(a.len(), b.len()) { Some(edits) } else { None }
}

/// An expression on one line, since an error lists one issue to a line.
pub(crate) fn on_one_line(source: &str) -> String {
    source.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// A description on one line, with one space for each gap between its lines.
pub(crate) fn without_line_breaks(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
