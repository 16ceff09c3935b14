//! The fitter's state, and the step that sends each value to the code for its kind of node.

use super::draft::{Draft, Written};
use super::trial::{Decisions, Trial};
use crate::error::ErrorKind;
use crate::graph::{Edge, Enum, Graph, Kind, Node, NodeId, Quoting, RuleId, StandsFor};
use crate::json::JsonKinds;
use crate::read::Decoder;
use crate::reply::repair::Fix;
use crate::reply::syntax::{Escapes, Loose, MAX_BYTES, Parser, Token, Word};
use crate::scalar::Constant;

/// How many times over JSON may be put inside a string.
const MAX_STRING_LAYERS: usize = 2;

/// Repairs can lengthen a text without end, as when `1e4000` is written out. The JSON may be this many times as long as
/// the reply, which leaves room for escaping every byte.
const MAX_GROWTH: usize = 8;
/// A short reply may grow by this much more.
const SPARE_BYTES: usize = 1 << 20;

pub(in crate::reply) struct Fitter<'g> {
    pub(super) decoder: &'g Decoder<'g>,
    pub(super) graph: &'g Graph,
    pub(super) max_depth: usize,
    /// The lists of options that a value has missed so far.
    pub(super) options: Vec<(RuleId, Enum)>,
    /// How long the JSON may get.
    pub max_bytes: usize,
    /// It fits a tool call's arguments, whose clients have ways of their own to send no value.
    pub(super) is_for_call: bool,
    /// It is inside a map that was written as an object and not as entries, where a string is no text of JSON.
    pub(super) is_in_neutral_form: bool,
    pub(super) draft: Draft,
    /// For each field of the open objects, where it was written.
    pub(super) fields: Vec<Option<Written>>,
    pub(super) tree: TreeState,
    /// How many strings the tree being fitted lies inside.
    string_layers: usize,
    /// How many containers are open.
    pub(super) depth: usize,
    pub(super) trials: Vec<Trial<'g>>,
}

/// What is known about the pieces of one tree, by their indexes. JSON inside a string is a tree of its own.
#[derive(Default)]
pub(super) struct TreeState {
    pub decisions: Decisions,
    /// The nodes that can loop in place and are being fitted.
    pub loops: Vec<(usize, NodeId)>,
    /// The value that is being put into a list, which is done only once.
    pub put_in_list: Option<usize>,
}

impl TreeState {
    /// Notes a node that can loop in place, and says whether it is new at this piece.
    fn enter(&mut self, place: (usize, NodeId)) -> bool {
        let is_new = !self.loops.iter().rev().take_while(|open| open.0 == place.0).any(|&open| open == place);
        self.loops.push(place);
        is_new
    }
}

impl<'g> Fitter<'g> {
    /// A fitter for parts of a reply that is `reply_bytes` long.
    pub fn new(decoder: &'g Decoder<'g>, reply_bytes: usize) -> Self {
        Fitter {
            decoder,
            graph: decoder.graph,
            max_depth: decoder.limits.depth,
            options: Vec::new(),
            max_bytes: reply_bytes.saturating_mul(MAX_GROWTH).saturating_add(SPARE_BYTES).min(MAX_BYTES),
            is_for_call: false,
            is_in_neutral_form: false,
            draft: Draft::default(),
            fields: Vec::new(),
            tree: TreeState::default(),
            string_layers: 0,
            depth: 0,
            trials: Vec::new(),
        }
    }

    /// Fits one value to one use of a type, without looking for wrappers or an envelope.
    pub fn part(&mut self, value: Loose<'_>, edge: &Edge) -> Draft {
        self.fresh(|fitter| fitter.held(value, edge))
    }

    /// What `write` writes, as a draft of its own.
    pub(super) fn fresh(&mut self, write: impl FnOnce(&mut Self)) -> Draft {
        write(self);
        self.tree.decisions.clear();
        self.check_length();
        std::mem::take(&mut self.draft)
    }

    #[inline]
    fn check_length(&mut self) {
        self.draft.is_too_long |= self.draft.json.len() > self.max_bytes;
    }

    /// Fits a value to one use of a type.
    #[inline]
    pub(super) fn held(&mut self, value: Loose<'_>, edge: &Edge) {
        let node = self.as_option(value, edge);
        self.draft.note_syntax(value);
        if let Some(node) = node {
            self.fit(value, node);
        }
    }

    pub(super) fn value(&mut self, value: Loose<'_>, node: NodeId) {
        self.draft.note_syntax(value);
        self.fit(value, node);
    }

    /// As [`value`](Self::value), once the repairs to its syntax are noted.
    pub(super) fn fit(&mut self, value: Loose<'_>, id: NodeId) {
        self.check_length();
        // Wrappers and unions are gone through in this loop, so that only the text's own levels take stack.
        let (outer_loops, outer_trials, mut next) = (self.tree.loops.len(), self.trials.len(), Some(id));
        loop {
            next = match next.filter(|_| !self.draft.is_too_long) {
                Some(id) if self.graph[id].facts.loops_in_place && !self.tree.enter((value.index, id)) => {
                    self.misfit(value);
                    None
                }
                Some(id) => self.by_kind(value, id),
                None if self.trials.len() > outer_trials => self.end_trial(value),
                None => return self.tree.loops.truncate(outer_loops),
            };
        }
    }

    /// Writes the value, or else gives the node that it is left to.
    #[inline]
    fn by_kind(&mut self, value: Loose<'_>, id: NodeId) -> Option<NodeId> {
        let node = &self.graph[id];
        match (&node.kind, value.token()) {
            _ if !node.has_form() => self.misfit(value),
            (Kind::Alias(field), _) => return self.as_option(value, &field.edge),
            (Kind::Validated(inner) | Kind::Converted(inner) | Kind::Dynamic(inner, _), _) => {
                return self.as_option(value, inner);
            }
            (Kind::Optional(inner), _) => {
                return self.optional(value, inner.to).and_then(|_| self.as_option(value, inner));
            }
            (Kind::Union(union), _) => return self.union(value, id, union),
            (Kind::Json(Quoting::Bare), _) => self.copy(value),
            (Kind::Json(Quoting::Quoted), _) => self.json_text(value),
            (Kind::Class(class), _) if class.stands_for == StandsFor::Content => self.nullable(value, class),
            (Kind::Class(class), Token::Object) => self.object(value, class),
            (Kind::Class(class), Token::List) if class.stands_for == StandsFor::Tuple => {
                self.tuple_as_object(value, class)
            }
            (Kind::Map(map), Token::Object) => self.map(value, map),
            (Kind::Map(map), Token::List) if map.entry.is_some() => {
                self.items(value, &[], map.entry.map(Edge::to).as_ref())
            }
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

    #[inline(never)]
    fn optional(&mut self, value: Loose<'_>, inner: NodeId) -> Option<NodeId> {
        let inner_node = &self.graph[self.graph.resolve(inner)];
        let names_variant = || match &inner_node.kind {
            Kind::Enum(values) => values.value_like(&value.text(), inner_node).is_some(),
            _ => false,
        };
        match value.word() {
            Some(Word::Null) if value.raw() != "null" && names_variant() => {
                self.doubt(value, "it could be null or the name of a value");
            }
            Some(Word::Null) => self.draft.literal(value, "null"),
            _ if self.is_quoted_null(value, inner_node) => {
                self.draft.coerce(Fix::Null);
                self.draft.json.push_str("null");
            }
            _ if self.is_empty_for_none(value, inner) => {
                self.draft.coerce(Fix::EmptyForNone);
                self.draft.json.push_str("null");
            }
            _ => return Some(inner),
        }
        None
    }

    /// Whether `value` is a word for null in quotes, where `node` takes no string.
    pub(super) fn is_quoted_null(&self, value: Loose<'_>, node: &Node) -> bool {
        value.is_quoted()
            && !node.facts.accepts.overlaps(JsonKinds::STRING)
            && Word::of(value.raw()) == Some(Word::Null)
    }

    /// Whether `value` is the empty string that a form sends for no value, and is no value of `id`.
    pub(super) fn is_empty_for_none(&self, value: Loose<'_>, id: NodeId) -> bool {
        let takes_it = |id: NodeId| match &self.graph[id].kind {
            Kind::Text(text) => (text.refusal)("").is_none(),
            Kind::Enum(values) => values.other.is_some() || values.names.find("").is_some(),
            Kind::Tag(tag) => tag.takes(""),
            Kind::Literal(Constant::String(text)) => text.is_empty(),
            kind => matches!(kind, Kind::Json(Quoting::Bare)),
        };
        self.is_for_call
            && value.is_quoted()
            && value.raw().is_empty()
            && !self.graph.same_value_nodes(id).into_iter().any(takes_it)
    }

    /// Fits a value that is of the wrong kind, but may hold the right one.
    #[cold]
    pub(super) fn reshaped(&mut self, value: Loose<'_>, id: NodeId) {
        let inside = match (value.only_item(), value.only_member()) {
            // Taking an item out and putting it back would flatten a list of lists.
            (Some(item), _) if self.tree.put_in_list != Some(value.index) => Some((Fix::OutOfList, item)),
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
    pub(super) fn attempt(&mut self, write: impl FnOnce(&mut Self)) -> bool {
        let mark = self.draft.mark();
        write(self);
        let fits = self.draft.cost_since(&mark).misfits == 0;
        if !fits {
            self.draft.rewind(&mark);
        }
        fits
    }

    /// Calls `write` with the object or list that the string `value` holds, if it holds one.
    pub(super) fn inside_string(&mut self, value: Loose<'_>, write: impl FnOnce(&mut Self, Loose<'_>)) -> bool {
        if !value.is_quoted() || self.string_layers == MAX_STRING_LAYERS {
            return false;
        }
        let text = value.text();
        let is_json = text.trim_start().trim_start_matches('"').starts_with(['{', '[']);
        let escapes = if self.is_for_call { Escapes::AsSpelt } else { Escapes::AsMeant };
        let parse = || Parser::whole(&text, self.max_depth.saturating_sub(self.depth), escapes);
        let Some(pieces) = is_json.then(parse).flatten() else { return false };
        // `"[citation needed]"` is text.
        let inner = Loose::new(&text, &pieces, 0);
        if inner.token() == Token::List && inner.children().any(Loose::is_bare_text) {
            return false;
        }
        self.draft.coerce(Fix::JsonInString);
        let outer = std::mem::take(&mut self.tree);
        self.string_layers += 1;
        write(self, inner);
        self.string_layers -= 1;
        self.tree = outer;
        true
    }

    #[cold]
    pub(super) fn misfit(&mut self, value: Loose<'_>) {
        self.draft.cost.misfits += 1;
        // A trial that has a misfit is thrown away, and copying at each level would cost depth times size.
        if self.trials.is_empty() { self.copy(value) } else { self.draft.json.push_str("null") }
    }

    /// Refuses a scalar that could mean more than one thing.
    #[cold]
    pub(super) fn doubt(&mut self, value: Loose<'_>, cause: &str) {
        self.draft.refuse(ErrorKind::Ambiguous, || {
            format!("{} is ambiguous: {cause}", crate::wording::quoted(&value.text()))
        });
        self.draft.json.push_str("null");
    }
}
