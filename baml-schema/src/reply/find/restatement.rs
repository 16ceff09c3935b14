//! Text after the answer that gives one of its fields another value.

use crate::reply::cues;
use crate::reply::prose::{Prose, words};
use crate::reply::syntax::{Loose, Token};

/// How many of the answer's members are looked for.
const MAX_MEMBERS: usize = 32;
/// How much prose is searched for them, and how much of it may be a member's value.
const MAX_PROSE_BYTES: usize = 8 << 10;

/// Whether `prose` says `"key": value` or "the correct key is value" of a member of `answer`, with another value.
pub(super) fn contradicts(prose: &str, answer: Loose<'_>) -> bool {
    let end = (0..=prose.len().min(MAX_PROSE_BYTES)).rfind(|&end| prose.is_char_boundary(end)).unwrap_or(0);
    let prose = &prose[..end];
    let mut members =
        answer.members().take(MAX_MEMBERS).filter(|(key, value)| !value.is_container() && !key.raw().is_empty());
    let differs = |(key, value): (Loose<'_>, Loose<'_>)| {
        let mut statements =
            prose.match_indices(key.raw()).filter_map(|(at, key)| stated(&prose[..at], &prose[at + key.len()..]));
        statements.any(|stated| !Prose(stated).has_words_of(&value.text()))
    };
    // Either statement has a mark of its own, which spares most prose the search for each key.
    let may_state = prose.contains("\":") || prose.contains("correct ");
    answer.token() == Token::Object && may_state && prose.contains(char::is_alphabetic) && members.any(differs)
}

/// The rest of the line on which a key is given a value, going by the text on each side of the key.
fn stated<'t>(before: &str, after: &'t str) -> Option<&'t str> {
    let value = match before.ends_with('"') {
        true => after.strip_prefix("\":")?,
        false if before.ends_with("correct ") && !before.ends_with("incorrect ") => {
            [" is", " should be", " would be", ":"].iter().find_map(|verb| after.strip_prefix(verb))?
        }
        false => return None,
    };
    let line =
        value.trim_start_matches([':', ' ', '\r', '\n']).lines().next().filter(|line| !line.starts_with("```"))?;
    let is_example = Prose(cues::lead_in(before)).shows_example();
    let first = line.split([',', '}']).next().unwrap_or(line).trim_matches(['"', '`', ' ']);
    // `"age": her age in years` explains the field.
    let is_value = !before.ends_with('"') || !line.starts_with(char::is_alphabetic) || words(first).nth(1).is_none();
    (is_value && !is_example && !cues::is_placeholder(first) && words(line).next().is_some()).then_some(line)
}
