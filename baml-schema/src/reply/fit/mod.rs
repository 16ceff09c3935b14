//! Fits a loose tree to the type's graph, and writes it as clean JSON for the exact decoder.
//!
//! What cannot be made to fit is written as it stands and counted, so that the decoder words the error.

mod collection;
mod draft;
mod object;
mod root;
mod scalar;
mod union;
mod verbatim;

use super::repair::Fix;
use super::syntax::{Loose, Parser, Token, Word};
use crate::ErrorKind;
use crate::graph::{Graph, Kind, NodeId, Spelling};
use crate::json::JsonKinds;
use crate::reflect::scalar::{Meaning, Text};
use std::collections::HashMap;

pub(super) use draft::Draft;
pub(super) use object::find_field;
pub(super) use root::{Outermost, Target, only_kind};

/// How many times over JSON may be put inside a string.
const MAX_STRING_LAYERS: usize = 2;

pub(super) struct Fitter<'g> {
    graph: &'g Graph,
    max_depth: usize,
    draft: Draft,
    /// The fields of the open objects.
    fields: Vec<object::Slot<'g>>,
    memory: Memory,
    /// How many strings the tree being fitted lies inside.
    string_layers: usize,
    /// How many containers are open.
    depth: usize,
    /// How many unions are trying their members.
    trials: usize,
}

/// What is known about the pieces of one tree, by their indexes.
#[derive(Default)]
struct Memory {
    decisions: HashMap<union::Place, union::Decision>,
    /// The nodes that can loop in place and are being fitted.
    loops: Vec<(usize, NodeId)>,
    /// The value that is being put into a list, which is done only once.
    wrapped: Option<usize>,
}

impl<'g> Fitter<'g> {
    pub fn new(graph: &'g Graph, max_depth: usize) -> Self {
        let (draft, memory) = (Draft::default(), Memory::default());
        Fitter { graph, max_depth, draft, fields: Vec::new(), memory, string_layers: 0, depth: 0, trials: 0 }
    }

    /// Fits one value to one node, with none of the liberties that are taken with a whole answer.
    pub fn part(&mut self, value: Loose<'_>, node: NodeId) -> Draft {
        self.fresh(|fitter| fitter.value(value, node))
    }

    fn fresh(&mut self, write: impl FnOnce(&mut Self)) -> Draft {
        self.memory.decisions.clear();
        write(self);
        std::mem::take(&mut self.draft)
    }

    #[inline(always)]
    fn value(&mut self, value: Loose<'_>, node: NodeId) {
        self.draft.note_syntax(value);
        // Most values are right as they stand.
        match (&self.graph[node].kind, value.token()) {
            (Kind::Text(Text { meaning: Meaning::Verbatim, .. }), Token::Plain) => self.draft.string(value),
            (Kind::Float, Token::Number) => self.draft.json.push_str(value.raw()),
            (Kind::Int(_) | Kind::Bool, Token::Number | Token::Bare) => self.scalar(value, &self.graph[node]),
            _ => self.fit(value, node),
        }
    }

    /// As [`value`](Self::value), once the repairs to its syntax are noted.
    #[inline]
    fn fit(&mut self, value: Loose<'_>, id: NodeId) {
        if !self.graph[id].facts.loops_in_place {
            return self.by_kind(value, id);
        }
        if self.memory.loops.contains(&(value.index, id)) {
            return self.misfit(value);
        }
        self.memory.loops.push((value.index, id));
        self.by_kind(value, id);
        self.memory.loops.pop();
    }

    fn by_kind(&mut self, value: Loose<'_>, id: NodeId) {
        let node = &self.graph[id];
        match (&node.kind, value.token()) {
            _ if !node.has_form() => self.misfit(value),
            (Kind::Alias(field), _) => self.fit(value, field.edge.to),
            (Kind::Validated(inner) | Kind::Converted(inner), _) => self.fit(value, inner.to),
            (Kind::Optional(inner), _) => self.optional(value, inner.to),
            (Kind::Union(union), _) => self.union(value, id, union),
            (Kind::Json(Spelling::Bare), _) => self.copy(value),
            (Kind::Json(Spelling::Quoted), _) => self.json_text(value),
            (Kind::Class(class), Token::Object) => self.object(value, class),
            (Kind::Class(class), Token::List) if class.was_tuple => self.tuple_as_object(value, class),
            (Kind::Map(map), Token::Object) => self.map(value, map),
            (Kind::Map(map), Token::List) if map.entry.is_some() => self.items(value, |_| map.entry),
            (Kind::List(list), Token::List) => self.list(value, list),
            (Kind::Tuple(fields), Token::List) => self.tuple(value, fields),
            (Kind::Class(_) | Kind::Map(_) | Kind::Tuple(_), _) => self.reshaped(value, id),
            (Kind::List(list), _) => self.single_item(value, id, list),
            (_, Token::Object | Token::List) => self.reshaped(value, id),
            (_, _) => self.scalar(value, node),
        }
    }

    fn optional(&mut self, value: Loose<'_>, inner: NodeId) {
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
            _ => self.fit(value, inner),
        }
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
        self.copy(value);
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
