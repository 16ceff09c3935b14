//! Fits a loose tree to the type's graph, and writes it as clean JSON for the exact decoder.
//!
//! What cannot be made to fit is written as it stands and counted, so that the decoder words the error.

mod collection;
mod draft;
mod object;
mod root;
mod scalar;
mod union;
mod unit;
mod verbatim;

use super::repair::Fix;
use super::syntax::{Loose, MAX_BYTES, Parser, Token, Word};
use crate::ErrorKind;
use crate::graph::{Graph, Kind, NodeId, Quoting};
use crate::json::JsonKinds;
use crate::scalar::{Meaning, Text};

pub(super) use draft::Draft;
pub(super) use object::find_field;
pub(super) use root::{Outermost, Target, only_kind, only_node};
pub(super) use unit::is_unit_variant;

/// How many times over JSON may be put inside a string.
const MAX_STRING_LAYERS: usize = 2;

/// Repairs can lengthen a text without end, as when `1e4000` is written out. The JSON may be this many times as long as
/// the reply, which leaves room for escaping every byte.
const MAX_GROWTH: usize = 8;
/// A short reply may grow by this much more.
const SPARE_BYTES: usize = 1 << 20;

pub(super) struct Fitter<'g> {
    graph: &'g Graph,
    max_depth: usize,
    /// How long the JSON may get.
    room: usize,
    draft: Draft,
    /// The fields of the open objects.
    fields: Vec<object::Slot<'g>>,
    memory: Memory,
    /// How many strings the tree being fitted lies inside.
    string_layers: usize,
    /// How many containers are open.
    depth: usize,
    trials: Vec<union::Trial<'g>>,
}

/// What is known about the pieces of one tree, by their indexes.
#[derive(Default)]
struct Memory {
    decisions: union::Decisions,
    /// The nodes that can loop in place and are being fitted.
    loops: Vec<(usize, NodeId)>,
    /// The value that is being put into a list, which is done only once.
    wrapped: Option<usize>,
}

impl Memory {
    /// Notes a node that can loop in place, and says whether it is new at this piece.
    fn enter(&mut self, place: (usize, NodeId)) -> bool {
        let is_new = !self.loops.iter().rev().take_while(|open| open.0 == place.0).any(|&open| open == place);
        self.loops.push(place);
        is_new
    }
}

impl<'g> Fitter<'g> {
    pub fn new(graph: &'g Graph, max_depth: usize) -> Self {
        Fitter {
            graph,
            max_depth,
            room: SPARE_BYTES,
            draft: Draft::default(),
            fields: Vec::new(),
            memory: Memory::default(),
            string_layers: 0,
            depth: 0,
            trials: Vec::new(),
        }
    }

    /// Gives it the room that a reply of this length may take.
    pub fn make_room_for(&mut self, reply_bytes: usize) {
        self.room = reply_bytes.saturating_mul(MAX_GROWTH).saturating_add(SPARE_BYTES).min(MAX_BYTES);
    }

    pub fn room(&self) -> usize {
        self.room
    }

    /// Fits one value to one node, with none of the liberties that are taken with a whole answer.
    pub fn part(&mut self, value: Loose<'_>, node: NodeId) -> Draft {
        self.fresh(|fitter| fitter.value(value, node))
    }

    fn fresh(&mut self, write: impl FnOnce(&mut Self)) -> Draft {
        write(self);
        self.memory.decisions.clear();
        self.require_room();
        std::mem::take(&mut self.draft)
    }

    #[inline]
    fn require_room(&mut self) {
        self.draft.is_too_long |= self.draft.json.len() > self.room;
    }

    #[inline(always)]
    fn value(&mut self, value: Loose<'_>, node: NodeId) {
        self.draft.note_syntax(value);
        // Most values are right as they stand.
        match (&self.graph[node].kind, value.token()) {
            (Kind::Text(Text { meaning: Meaning::Verbatim, .. }), Token::Plain) => self.draft.string(value),
            (Kind::Float(_), Token::Number) => self.draft.json.push_str(value.raw()),
            (Kind::Int(_) | Kind::Bool, Token::Number | Token::Bare) => self.scalar(value, &self.graph[node]),
            _ => self.fit(value, node),
        }
    }

    /// As [`value`](Self::value), once the repairs to its syntax are noted.
    fn fit(&mut self, value: Loose<'_>, id: NodeId) {
        self.require_room();
        // Wrappers and unions are gone through in this loop, so that only the text's own levels take stack.
        let (outer_loops, outer_trials, mut next) = (self.memory.loops.len(), self.trials.len(), Some(id));
        loop {
            next = match next.filter(|_| !self.draft.is_too_long) {
                Some(id) if self.graph[id].facts.loops_in_place && !self.memory.enter((value.index, id)) => {
                    self.misfit(value);
                    None
                }
                Some(id) => self.by_kind(value, id),
                None if self.trials.len() > outer_trials => self.end_trial(value),
                None => return self.memory.loops.truncate(outer_loops),
            };
        }
    }

    /// Writes the value, or else gives the node that it is left to.
    #[inline]
    fn by_kind(&mut self, value: Loose<'_>, id: NodeId) -> Option<NodeId> {
        let node = &self.graph[id];
        match (&node.kind, value.token()) {
            _ if !node.has_form() => self.misfit(value),
            (Kind::Alias(field), _) => return Some(field.edge.to),
            (Kind::Validated(inner) | Kind::Converted(inner), _) => return Some(inner.to),
            (Kind::Optional(inner), _) => return self.optional(value, inner.to),
            (Kind::Union(union), _) => return self.union(value, id, union),
            (Kind::Json(Quoting::Bare), _) => self.copy(value),
            (Kind::Json(Quoting::Quoted), _) => self.json_text(value),
            (Kind::Class(class), Token::Object) => self.object(value, class),
            (Kind::Class(class), Token::List) if class.was_tuple => self.tuple_as_object(value, class),
            (Kind::Map(map), Token::Object) => self.map(value, map),
            (Kind::Map(map), Token::List) if map.entry.is_some() => self.items(value, |_| map.entry),
            (Kind::List(list), Token::List) => self.list(value, list),
            (Kind::Tuple(fields), Token::List) => self.tuple(value, fields),
            (Kind::Class(_) | Kind::Map(_) | Kind::Tuple(_), _) => self.reshaped(value, id),
            (Kind::List(list), _) => self.single_item(value, id, list),
            (Kind::Enum(_) | Kind::Tag(_), Token::Object) => self.unit_variant(value, id),
            (_, Token::Object | Token::List) => self.reshaped(value, id),
            (_, _) => self.scalar(value, node),
        }
        None
    }

    fn optional(&mut self, value: Loose<'_>, inner: NodeId) -> Option<NodeId> {
        let inner_node = &self.graph[self.graph.resolve(inner)];
        let names_variant = || match &inner_node.kind {
            Kind::Enum(values) => scalar::find_name(&value.text(), inner_node, values).is_some(),
            _ => false,
        };
        let takes_text = inner_node.facts.accepts.overlaps(JsonKinds::STRING);
        match value.word() {
            Some(Word::Null) if value.raw() != "null" && names_variant() => {
                self.doubt(value, "it could be null or the name of a value");
            }
            Some(Word::Null) => self.draft.literal(value, "null"),
            _ if value.is_quoted() && !takes_text && Word::of(value.raw()) == Some(Word::Null) => {
                self.draft.coerce(Fix::Null);
                self.draft.json.push_str("null");
            }
            _ => return Some(inner),
        }
        None
    }

    /// Fits a value that is of the wrong kind, but may hold the right one.
    #[cold]
    fn reshaped(&mut self, value: Loose<'_>, id: NodeId) {
        let inside = match (value.only_item(), value.only_member()) {
            // Taking an item out and putting it back would flatten a list of lists.
            (Some(item), _) if self.memory.wrapped != Some(value.index) => Some((Fix::OutOfList, item)),
            (_, Some((key, inner))) if key.raw() == "value" && !inner.is_container() => Some((Fix::Wrapper, inner)),
            _ => None,
        };
        let is_written = match inside {
            Some((fix, inner)) if inner.token() != Token::List => self.attempt(|fitter| {
                fitter.draft.coerce(fix);
                fitter.value(inner, id);
            }),
            _ => self.inside_string(value, |fitter, inner| fitter.value(inner, id)),
        };
        if !is_written {
            self.misfit(value);
        }
    }

    /// Keeps what `write` wrote only if it fits.
    fn attempt(&mut self, write: impl FnOnce(&mut Self)) -> bool {
        let mark = self.draft.mark();
        write(self);
        let fits = self.draft.cost_since(&mark).misfits == 0;
        if !fits {
            self.draft.rewind(&mark);
        }
        fits
    }

    /// Calls `write` with the object or list that the string `value` holds, if it holds one.
    fn inside_string(&mut self, value: Loose<'_>, write: impl FnOnce(&mut Self, Loose<'_>)) -> bool {
        if !value.is_quoted() || self.string_layers == MAX_STRING_LAYERS {
            return false;
        }
        let text = value.text();
        let is_json = text.trim_start().trim_start_matches('"').starts_with(['{', '[']);
        let Some(pieces) = is_json.then(|| Parser::whole(&text, self.max_depth.saturating_sub(self.depth))).flatten()
        else {
            return false;
        };
        // `"[citation needed]"` is text.
        let inner = Loose::new(&text, &pieces, 0);
        if inner.token() == Token::List && inner.children().any(Loose::is_bare_text) {
            return false;
        }
        self.draft.coerce(Fix::JsonInString);
        let outer = std::mem::take(&mut self.memory);
        self.string_layers += 1;
        write(self, inner);
        self.string_layers -= 1;
        self.memory = outer;
        true
    }

    #[cold]
    fn misfit(&mut self, value: Loose<'_>) {
        self.draft.cost.misfits += 1;
        // A trial that has a misfit is thrown away, and copying at each level would cost depth times size.
        if self.trials.is_empty() { self.copy(value) } else { self.draft.json.push_str("null") }
    }

    /// Refuses a scalar that could mean more than one thing.
    #[cold]
    fn doubt(&mut self, value: Loose<'_>, cause: &str) {
        self.draft.refuse(ErrorKind::Ambiguous, || {
            format!("{} is ambiguous: {cause}", crate::wording::quoted(&value.text()))
        });
        self.draft.json.push_str("null");
    }
}
