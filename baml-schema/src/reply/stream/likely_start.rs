//! Which of the places where the answer may start to show, in a value that may have only begun.

use crate::graph::Kind;
use crate::json::JsonKinds;
use crate::reply::find::Standing;
use crate::reply::start::{Start, is_remark};
use crate::reply::syntax::{Loose, Token};
use crate::reply::target::Target;

#[derive(Clone, Copy)]
pub(super) struct LikelyStart {
    /// The answer's first piece.
    pub index: usize,
    /// It is an item of a list whose brackets the reply leaves out.
    pub is_item: bool,
    pub is_wrapped: bool,
    /// No other start is in sight.
    pub is_certain: bool,
}

impl LikelyStart {
    /// `None` if nothing so far says that `value` holds the answer.
    pub fn of(value: Loose<'_>, standing: Standing, target: Target<'_>) -> Option<LikelyStart> {
        let has_only_begun = value.piece().next().is_none() && value.children().next().is_none();
        let may_be_envelope = has_only_begun && value.token() == Token::Object && target.envelope.is_some();
        if may_be_envelope || standing == Standing::InSentence && may_be_prose(value) {
            return None;
        }
        let mut starts = target.starts(value).peekable();
        loop {
            let (start, is_last) = (starts.next()?, starts.peek().is_none());
            let answer = match start {
                Start::Envelope(key) => {
                    let (key, envelope) = key.zip(target.envelope)?;
                    let content = value.children().find(|child| child.index == key.index + 1)?;
                    if !is_last && !target.accepts(kind_of(content)) {
                        continue;
                    }
                    let is_certain = key.text() == *envelope.name;
                    return Some(LikelyStart { index: content.index, is_item: false, is_wrapped: false, is_certain });
                }
                Start::Whole(value) if !value.is_container() => target.accepts(JsonKinds::STRING).then_some(value),
                Start::Whole(value) | Start::Wrapped(value) => may_fit(value, is_last, target),
            };
            if let Some(answer) = answer {
                let is_whole = answer.index == value.index;
                let is_certain = is_whole && is_last && !may_become_wrapper(value, target)
                    || is_whole && matches!(target.kind(), Kind::Json(_));
                return Some(LikelyStart {
                    index: answer.index,
                    is_item: target.is_item(answer),
                    is_wrapped: !is_whole,
                    is_certain,
                });
            }
        }
    }
}

pub(super) fn kind_of(value: Loose<'_>) -> JsonKinds {
    match value.token() {
        Token::Object => JsonKinds::OBJECT,
        Token::List => JsonKinds::ARRAY,
        Token::Number => JsonKinds::NUMBER,
        Token::Plain | Token::Escaped => JsonKinds::STRING,
        Token::Bare => JsonKinds::ALL,
    }
}

/// In a sentence, a string may be a quotation and `[1` a footnote.
fn may_be_prose(value: Loose<'_>) -> bool {
    let is_lone_word =
        |(position, item): (usize, Loose<'_>)| position == 0 && !item.is_container() && !item.is_quoted();
    !value.is_container() || value.piece().next().is_none() && value.children().enumerate().all(is_lone_word)
}

/// `value`, or else its first item, if what there is of it looks like the type. `is_last` says that it wraps nothing.
fn may_fit<'t>(value: Loose<'t>, is_last: bool, target: Target<'_>) -> Option<Loose<'t>> {
    let fits = match (value.token(), target.kind()) {
        (Token::List, _) if !target.accepts(JsonKinds::ARRAY) => {
            return may_fit(value.children().next().filter(|item| item.token() == Token::Object)?, true, target);
        }
        (Token::Object, Kind::Map(map)) => {
            let takes = |(_, member)| target.graph[map.value.to].facts.accepts.overlaps(kind_of(member));
            is_last || value.members().all(takes)
        }
        (Token::Object, Kind::Json(_)) => true,
        (Token::Object, _) => {
            value.keys().any(|key| target.has_field(&key.text())) || is_last && target.takes_any_key()
        }
        _ => true,
    };
    fits.then_some(value)
}

/// Whether an open object could still turn out to be the envelope, or to hold the answer under a later key.
fn may_become_wrapper(value: Loose<'_>, target: Target<'_>) -> bool {
    let is_own = |key: Loose<'_>| target.is_own_key(key);
    let is_data = |(key, member): (Loose<'_>, Loose<'_>)| {
        !is_remark(key, member) && (!member.is_container() || matches!(target.kind(), Kind::Map(_)))
    };
    let is_open_object = value.token() == Token::Object && value.piece().next().is_none();
    is_open_object && (target.envelope.is_some() || !value.keys().any(is_own) && !value.members().any(is_data))
}
