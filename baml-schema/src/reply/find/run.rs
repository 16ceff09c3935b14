//! Objects that stand one after another for the items of a list.

use super::candidate::Candidate;
use super::markup;
use crate::json::lexer::is_blank;
use crate::reply::cues;
use crate::reply::prose::{Prose, words};
use crate::reply::syntax::{Halt, Loose};
use crate::reply::target::Target;

const MAX_LAYOUT_BYTES: usize = 400;

/// Whether `next` is the item after `previous`, if both are objects and the answer is a list.
///
/// Sentences may lie between tool calls. Between other objects, a sentence may correct the first in any language.
pub(in crate::reply) fn continues_list(
    text: &str,
    (previous, value): (&Candidate, Loose<'_>),
    next: &Candidate,
    target: Target<'_>,
) -> bool {
    let between = next.before(text);
    let is_layout = |c: char| is_blank(c) || c.is_ascii_digit() || ",;-*.)".contains(c);
    if ending(between) == Some(Halt::LeftOut) {
        return false;
    }
    between.len() <= MAX_LAYOUT_BYTES && markup::plain_chars(between).all(is_layout)
        || (previous.is_in_call && next.is_in_call || target.is_call(value)) && {
            let lead_in = Prose(cues::lead_in(between));
            !(Prose(between).takes_back() || lead_in.shows_example() || lead_in.starts_with_alternative())
        }
}

/// Why a run of items is not whole, going by the text that follows it: dots, a remark such as "and so on", or only
/// the comma or the number of a next item.
pub(super) fn ending(after: &str) -> Option<Halt> {
    let mut marks =
        markup::plain_chars(after).filter(|&c| !is_blank(c) && c != '/' && c != '#').skip_while(|&c| c == ',');
    let rest = after.trim_matches(is_blank);
    let first_line = rest.lines().next().unwrap_or_default();
    match [marks.next(), marks.next()] {
        [Some('…'), _] | [Some('.'), Some('.')] => Some(Halt::LeftOut),
        _ if first_line.len() <= MAX_LAYOUT_BYTES
            && words(first_line).nth(5).is_none()
            && Prose(first_line).says_left_out() =>
        {
            Some(Halt::LeftOut)
        }
        _ => (rest == "," || rest.strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok()))
            .then_some(Halt::End),
    }
}
