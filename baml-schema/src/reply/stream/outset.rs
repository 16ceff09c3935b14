//! Whether a value that has only begun is the answer, and where in it the answer starts.

use crate::graph::Kind;
use crate::json::JsonKinds;
use crate::reply::cues;
use crate::reply::find::Standing;
use crate::reply::fit::{Outermost, is_unit_variant};
use crate::reply::spelling::is_alike;
use crate::reply::syntax::{Loose, Token};

/// How far into an object the answer is looked for, since that is done again for each chunk.
const MAX_MEMBERS: usize = 8;
const MAX_WRAPPERS: usize = 3;
const MAX_KEY_BYTES: usize = 200;

/// Each has the index of a piece.
#[derive(Clone, Copy)]
pub(super) enum Outset {
    /// Nothing so far says that it is the answer.
    Unknown,
    Answer(usize),
    /// An item of a list whose brackets are left out.
    Item(usize),
}

impl Outset {
    /// `value` is `None` while it is an unfinished string, which will be the piece at `index`.
    pub fn of(value: Option<Loose<'_>>, index: usize, standing: Standing, outermost: &Outermost) -> Outset {
        let is_set_apart = standing > Standing::InSentence;
        match value {
            Some(value) if value.is_container() => {
                // In a sentence, `[1` may be a footnote.
                let is_slight = |(position, first): (usize, Loose<'_>)| {
                    position == 0 && !first.is_container() && !first.is_quoted()
                };
                let is_doubtful =
                    !is_set_apart && value.piece().next().is_none() && value.children().enumerate().all(is_slight);
                if is_doubtful { Outset::Unknown } else { Outset::within(value, outermost, MAX_WRAPPERS) }
            }
            _ if is_set_apart && outermost.target.accepts(JsonKinds::STRING) => Outset::Answer(index),
            _ => Outset::Unknown,
        }
    }

    fn within(value: Loose<'_>, outermost: &Outermost, wrappers: usize) -> Outset {
        let target = outermost.target;
        if value.token() == Token::List {
            return match value.children().next() {
                _ if target.accepts(JsonKinds::ARRAY) => Outset::Answer(value.index),
                Some(item) if item.token() == Token::Object => Outset::within(item, outermost, wrappers),
                _ => Outset::Unknown,
            };
        }
        if value.piece().next().is_some() && is_unit_variant(target.graph, value, target.edge.to) {
            return Outset::Answer(value.index);
        }
        let envelope = target.envelope.filter(|_| wrappers == MAX_WRAPPERS);
        let takes_any_key = outermost.takes_any_key();
        let mut children = value.children().take(2 * MAX_MEMBERS);
        while let Some(key) = children.next().filter(|key| key.raw().len() <= MAX_KEY_BYTES) {
            let (name, inner) = (key.text(), children.next());
            if envelope.is_some_and(|envelope| is_alike(&name, &envelope.name)) {
                return Outset::Answer(key.index + 1);
            }
            if outermost.field(&name).is_some() || takes_any_key {
                let is_item = matches!(target.kind(), Kind::List(_));
                return if is_item { Outset::Item(value.index) } else { Outset::Answer(value.index) };
            }
            match inner.filter(|_| wrappers > 0 && !cues::names_failure(&name)) {
                Some(inner) if inner.is_container() => match Outset::within(inner, outermost, wrappers - 1) {
                    Outset::Unknown => {}
                    outset => return outset,
                },
                _ if outermost.is_label(&name) && !target.accepts(JsonKinds::OBJECT.with(JsonKinds::ARRAY)) => {
                    return Outset::Answer(key.index + 1);
                }
                _ => {}
            }
        }
        let is_empty_or_long =
            value.children().nth(2 * MAX_MEMBERS).is_some() || value.piece().next() == Some(value.index + 1);
        let is_answer = target.accepts(JsonKinds::OBJECT) && (is_empty_or_long || takes_any_key && envelope.is_none());
        if is_answer { Outset::Answer(value.index) } else { Outset::Unknown }
    }
}
