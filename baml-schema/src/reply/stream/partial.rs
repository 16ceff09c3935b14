//! The preview of an answer, which grows in place as the pieces of its tree are read.

use super::checks::{Checks, Link};
use super::guide::Expected;
use crate::graph::{Edge, Graph, Key, Kind, NodeId, Null, Spelling};
use crate::json::{JsonKinds, parse_payload};
use crate::reflect::scalar::Meaning;
use crate::reply::fit::{Fitter, Target};
use crate::reply::spelling::is_alike;
use crate::reply::syntax::{Loose, Piece, Token, Word, is_blank, push_unescaped};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::ops::Range;

/// A longer map key is not copied into the check of each value below it. Those wait for the map's end.
const MAX_CHECKED_KEY_BYTES: usize = 256;

pub(super) struct Partial {
    pub value: Value,
    pub checks: Checks,
    target: Target,
    fitter: Fitter<'static>,
    /// The next piece to show, or `None` once the answer has ended.
    cursor: Option<usize>,
    open: Vec<Frame>,
    /// What each open container may be. Each has a range of these.
    nodes: Vec<NodeId>,
    /// The next value's key or position has been looked at, and `expected` says what it may be.
    is_placed: bool,
    expected: Expected,
    /// The part of the text that the string at the cursor shows so far.
    shown_text: Option<Range<usize>>,
}

/// An open object or list.
struct Frame {
    /// `None` for the list that one item stands for.
    index: Option<usize>,
    role: Role,
    nodes: Range<usize>,
    /// Its own declared type, if that is certain.
    edge: Option<&'static Edge>,
    is_tried: bool,
    /// Some value in it could not be checked on its own.
    has_unchecked: bool,
    /// How many values it has had, the current one included.
    count: usize,
    /// The current value's key on the wire.
    key: Cow<'static, str>,
    place: Place,
}

#[derive(Clone, PartialEq, Eq)]
enum Role {
    Object,
    List,
    /// An object that stands for a tuple.
    Tuple,
    /// A list that stands for a map.
    Entries,
    /// An item of that list, with its key.
    Entry(String),
}

/// Where a container's current value goes in the preview.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Key,
    Index(usize),
    /// It is an entry, which fills the container's own map.
    Same,
    Nowhere,
}

impl Frame {
    fn is_keyed(&self) -> bool {
        !matches!(self.role, Role::List | Role::Entries)
    }

    fn name(&self) -> &str {
        if let Role::Entry(name) = &self.role { name } else { &self.key }
    }

    fn is_certain(&self) -> bool {
        self.edge.is_some() && !self.is_tried && self.nodes.len() == 1 && self.key.len() <= MAX_CHECKED_KEY_BYTES
    }
}

/// The place in `value` that the innermost of `frames` is filling.
#[inline]
fn current<'v>(mut value: &'v mut Value, frames: &[Frame]) -> Option<&'v mut Value> {
    for frame in frames {
        value = match (frame.place, value) {
            (Place::Same, value) => value,
            (Place::Index(index), Value::Array(items)) => items.get_mut(index)?,
            (Place::Key, Value::Object(members)) => {
                // Where keys keep their order it is the last, which spares a look-up.
                if members.keys().next_back().is_some_and(|last| last == frame.name()) {
                    members.values_mut().next_back()?
                } else {
                    members.get_mut(frame.name())?
                }
            }
            _ => return None,
        };
    }
    Some(value)
}

impl Partial {
    pub fn new(target: Target, checks: Checks, max_depth: usize) -> Partial {
        Partial {
            value: Value::Null,
            checks,
            target,
            fitter: Fitter::new(target.graph, max_depth),
            cursor: None,
            open: Vec::new(),
            nodes: Vec::new(),
            is_placed: false,
            expected: Expected::default(),
            shown_text: None,
        }
    }

    pub fn clear(&mut self) {
        (self.value, self.cursor, self.is_placed, self.shown_text) = (Value::Null, None, false, None);
        self.open.clear();
        self.nodes.clear();
        self.checks.issues.clear();
    }

    /// Starts afresh with the answer whose first piece is at `index`.
    pub fn begin(&mut self, index: usize) {
        self.clear();
        self.expected.clear();
        self.expected.edges.push(self.target.edge);
        (self.cursor, self.is_placed) = (Some(index), true);
    }

    /// The same for the first of a run of items.
    pub fn begin_list(&mut self, index: usize) {
        self.begin(index);
        self.open_container(None, Token::List);
    }

    pub fn next_item(&mut self, index: usize) {
        self.open.truncate(1);
        (self.cursor, self.is_placed, self.shown_text) = (Some(index), false, None);
    }

    /// Shows plain text, which has grown to `span`.
    pub fn show_text(&mut self, text: &str, span: Range<usize>) {
        match (
            &mut self.value,
            self.shown_text.as_ref().filter(|shown| shown.start == span.start && self.cursor.is_none()),
        ) {
            (Value::String(value), Some(shown)) => value.push_str(&text[shown.end.min(span.end)..span.end]),
            _ => {
                self.clear();
                self.value = text[span.clone()].trim_start_matches(is_blank).into();
            }
        }
        self.shown_text = Some(span);
    }

    /// Shows the pieces that are new, and then what there is of an unfinished string.
    pub fn advance(&mut self, text: &str, pieces: &[Piece], unfinished: Option<Range<usize>>) {
        while let Some(index) = self.cursor {
            let ends_here = |frame: &Frame| match frame.index {
                Some(own) => pieces[own].next() == Some(index),
                None => frame.count > 0 && !self.is_placed && self.open.len() > 1,
            };
            if self.open.last().is_some_and(ends_here) {
                self.close_container(text, pieces);
            } else if index < pieces.len() {
                if !self.piece(Loose::new(text, pieces, index)) {
                    return;
                }
            } else {
                return unfinished.into_iter().for_each(|span| self.unfinished_string(text, span));
            }
        }
    }

    /// Deals with the piece at the cursor, unless it has to wait for more.
    fn piece(&mut self, piece: Loose<'_>) -> bool {
        if !self.is_placed && self.open.last().is_some_and(Frame::is_keyed) {
            self.key(piece);
            self.cursor = Some(piece.index + 1);
            return true;
        }
        self.place_item();
        let place = self.open.last().map(|frame| frame.place);
        let next = match piece.token() {
            Token::Object | Token::List if place == Some(Place::Nowhere) => piece.piece().next(),
            _ if place == Some(Place::Same) => return self.open_entry(piece),
            Token::Object | Token::List => {
                self.open_container(Some(piece.index), piece.token());
                self.cursor = Some(piece.index + 1);
                return true;
            }
            _ => {
                self.scalar(piece);
                piece.piece().next()
            }
        };
        next.map(|next| self.end_value(next)).is_some()
    }

    fn end_value(&mut self, next: usize) {
        let is_last = self.open.iter().all(|frame| frame.index.is_none()) && self.open.len() <= 1;
        (self.cursor, self.is_placed, self.shown_text) = ((!is_last).then_some(next), false, None);
    }

    /// Works out where the next item of a list goes, and what it may be.
    fn place_item(&mut self) {
        let Some(frame) = self.open.last_mut().filter(|_| !self.is_placed) else { return };
        self.expected.clear();
        for &id in &self.nodes[frame.nodes.clone()] {
            self.expected.add_item(self.target.graph, id, frame.count);
        }
        frame.place = if frame.role == Role::Entries { Place::Same } else { Place::Index(frame.count) };
        (frame.count, self.is_placed) = (frame.count + 1, true);
    }

    /// The same for the value of a key.
    fn key(&mut self, key: Loose<'_>) {
        let (Some(frame), graph, name) = (self.open.last_mut(), self.target.graph, key.text()) else { return };
        self.expected.clear();
        let expected = &mut self.expected;
        let is_closed = |id: NodeId| matches!(&graph[id].kind, Kind::Class(class) if class.closed);
        narrow(&mut self.nodes, &mut frame.nodes, |id| expected.add_member(graph, id, &name) || !is_closed(id));
        let field = expected.field;
        let known = field.and_then(|field| field.key.as_ref());
        frame.key = known.map_or_else(|| name.into_owned().into(), |known| Cow::Borrowed(&*known.name));
        let position =
            || graph[self.nodes[frame.nodes.start]].kind.fields().iter().position(|own| own.key.as_ref() == known);
        frame.place = match frame.role {
            _ if expected.edges.is_empty() && !frame.nodes.is_empty() => Place::Nowhere,
            Role::Tuple => position().map_or(Place::Nowhere, Place::Index),
            Role::Entry(_) if position() != Some(1) => Place::Nowhere,
            _ => Place::Key,
        };
        if let (Kind::Map(map), true) =
            (frame.nodes.clone().next().map_or(&Kind::Never, |at| &graph[self.nodes[at]].kind), field.is_none())
        {
            frame.key = key_name(&mut self.fitter, graph, key, map.key.to)
                .unwrap_or(std::mem::take(&mut frame.key).into_owned())
                .into();
        }
        (frame.count, self.is_placed) = (frame.count + 1, true);
    }

    #[inline]
    fn put(&mut self, value: Value) {
        let Some((frame, holders)) = self.open.split_last() else { return self.value = value };
        match (frame.place, current(&mut self.value, holders)) {
            (Place::Key, Some(Value::Object(members))) => drop(members.insert(frame.name().to_owned(), value)),
            (Place::Index(index), Some(Value::Array(items))) => {
                items.resize(items.len().max(index + 1), Value::Null);
                items[index] = value;
            }
            _ => {}
        }
    }

    /// The declared type of the current value, if it is certain.
    fn certain_edge(&self) -> Option<&'static Edge> {
        let is_certain = self.open.last().is_none_or(Frame::is_certain) && !self.expected.is_tried;
        if let [edge] = self.expected.edges[..] { is_certain.then_some(edge) } else { None }
    }

    fn open_container(&mut self, index: Option<usize>, token: Token) {
        let (graph, first, edge) = (self.target.graph, self.nodes.len(), self.certain_edge());
        let kind = if token == Token::Object { JsonKinds::OBJECT } else { JsonKinds::ARRAY };
        self.expected.expand(graph, kind, &mut self.nodes);
        let is_list = |edge: &&Edge| matches!(crate::reply::fit::only_kind(graph, edge.to), Kind::List(_));
        let is_in_list = self.open.last().is_some_and(|frame| frame.index.is_none());
        if token == Token::Object && self.nodes.len() == first && !is_in_list && self.expected.edges.iter().any(is_list)
        {
            self.open_container(None, Token::List);
            self.place_item();
            return self.open_container(index, token);
        }
        let kind = self.nodes.get(first).map(|&id| &graph[id].kind);
        let (role, value) = match (kind, token) {
            (Some(Kind::Class(class)), _) if class.was_tuple => (Role::Tuple, Value::Array(Vec::new())),
            (Some(Kind::Map(_)), Token::List) => (Role::Entries, Value::Object(Map::new())),
            (_, Token::List) => (Role::List, Value::Array(Vec::new())),
            (kind, _) => (Role::Object, Value::Object(Map::with_capacity(kind.map_or(0, |kind| kind.fields().len())))),
        };
        if self.nodes[first..].iter().any(|&id| matches!(graph[id].kind, Kind::Json(_))) {
            self.nodes.truncate(first);
        }
        self.put(value);
        self.push_frame(index, role, first, edge);
    }

    fn push_frame(&mut self, index: Option<usize>, role: Role, first: usize, edge: Option<&'static Edge>) {
        let (nodes, is_tried) = (first..self.nodes.len(), self.expected.is_tried);
        let (key, place) = (Cow::Borrowed(""), Place::Nowhere);
        self.open.push(Frame { index, role, nodes, edge, is_tried, has_unchecked: false, count: 0, key, place });
        self.is_placed = false;
    }

    /// Opens a `{"key", "value"}` item, once its key has come.
    fn open_entry(&mut self, entry: Loose<'_>) -> bool {
        let (graph, Some(list)) = (self.target.graph, self.open.last()) else { return false };
        let Kind::Map(map @ crate::graph::Map { entry: Some(class), .. }) = &graph[self.nodes[list.nodes.start]].kind
        else {
            return false;
        };
        let key_field = graph[*class].kind.fields().first().and_then(|field| field.key.as_ref());
        let is_key = |(name, _): &(Loose<'_>, _)| key_field.is_some_and(|own: &Key| is_alike(name.raw(), &own.name));
        let key = entry
            .members()
            .take(4)
            .find(is_key)
            .filter(|(_, key)| entry.token() == Token::Object && !key.is_container());
        let Some((_, key)) = key else { return entry.piece().next().map(|next| self.end_value(next)).is_some() };
        let name = key_name(&mut self.fitter, graph, key, map.key.to).unwrap_or_else(|| key.text().into_owned());
        let edge = list.is_certain().then_some(&map.value);
        self.nodes.push(*class);
        self.push_frame(Some(entry.index), Role::Entry(name), self.nodes.len() - 1, edge);
        self.cursor = Some(entry.index + 1);
        true
    }

    fn close_container(&mut self, text: &str, pieces: &[Piece]) {
        let Some(frame) = self.open.pop() else { return };
        self.nodes.truncate(frame.nodes.start);
        match (frame.index, &frame.role) {
            (Some(index), Role::Object | Role::List | Role::Tuple | Role::Entries) => {
                self.check(Loose::new(text, pieces, index), frame.edge, frame.has_unchecked);
            }
            _ if frame.has_unchecked => self.defer_check(),
            _ => {}
        }
        if let Some(next) = self.cursor {
            self.end_value(next);
        }
    }

    fn scalar(&mut self, piece: Loose<'_>) {
        let (graph, edge) = (self.target.graph, self.certain_edge());
        let means_default = self.expected.field.is_some_and(|field| field.null == Null::MeansDefault);
        if means_default && piece.word() == Some(Word::Null) {
            return;
        }
        let value = self.scalar_value(piece);
        if let (Some(frame), true) = (self.open.last_mut(), self.expected.edges.len() > 1) {
            // A tag rules out the members that have another.
            let (fitter, key) = (&mut self.fitter, &frame.key);
            narrow(&mut self.nodes, &mut frame.nodes, |id| {
                let field =
                    graph[id].kind.fields().iter().find(|field| field.key.as_ref().is_some_and(|own| own.name == *key));
                let tag = field
                    .map(|field| field.edge.to)
                    .filter(|&id| matches!(graph[id].kind, Kind::Tag(_) | Kind::Literal(_)));
                tag.is_none_or(|tag| fitter.part(piece, tag).fits())
            });
        }
        self.put(value);
        self.check(piece, edge, false);
    }

    fn scalar_value(&mut self, piece: Loose<'_>) -> Value {
        let graph = self.target.graph;
        let only = if let [edge] = self.expected.edges[..] {
            Some(crate::reply::fit::only_kind(graph, edge.to))
        } else {
            None
        };
        let as_written = || match (piece.token(), piece.word()) {
            (Token::Number, _) => piece.raw().parse().map_or(Value::Null, Value::Number),
            (_, Some(Word::Bool(value))) => Value::Bool(value),
            (_, Some(_)) => Value::Null,
            _ => Value::String(piece.text().into_owned()),
        };
        match (only, piece.token()) {
            (Some(Kind::Text(_)), Token::Plain | Token::Escaped)
            | (Some(Kind::Int(_) | Kind::Float), Token::Number) => as_written(),
            (Some(Kind::Bool), Token::Bare) if piece.word().is_some() => as_written(),
            _ => {
                let drafts = self.expected.edges.iter().map(|edge| self.fitter.part(piece, edge.to));
                let best = drafts.filter(|draft| draft.fits()).min_by_key(|draft| draft.cost.coercions);
                match best.and_then(|draft| parse_payload(&draft.json)) {
                    Some(Value::String(json)) if matches!(only, Some(Kind::Json(Spelling::Quoted))) => {
                        serde_json::from_str(&json).unwrap_or(Value::Null)
                    }
                    value => value.unwrap_or_else(as_written),
                }
            }
        }
    }

    fn unfinished_string(&mut self, text: &str, span: Range<usize>) {
        if self.shown_text.is_none() {
            self.place_item();
            if !self.takes_free_text() {
                return;
            }
            self.put(Value::String(String::new()));
        }
        let shown = self.shown_text.replace(span.clone()).map_or(span.start, |shown| shown.end);
        if let Some(Value::String(value)) = current(&mut self.value, &self.open) {
            push_unescaped(value, &text[shown..span.end]);
        }
    }

    /// Whether the current value may be text whose beginning means something, as that of a name or a number does not.
    fn takes_free_text(&mut self) -> bool {
        let (graph, first, was_tried) = (self.target.graph, self.nodes.len(), self.expected.is_tried);
        self.expected.expand(graph, JsonKinds::STRING, &mut self.nodes);
        self.expected.is_tried = was_tried;
        let is_free = |id| match graph[id].kind {
            Kind::Text(text) => !matches!(text.meaning, Meaning::Decimal),
            Kind::Json(spelling) => spelling == Spelling::Bare,
            _ => false,
        };
        self.nodes.drain(first..).any(is_free) || self.expected.edges.is_empty()
    }

    /// Leaves the current value to be checked with its container.
    fn defer_check(&mut self) {
        if let Some(holder) = self.open.last_mut() {
            holder.has_unchecked = true;
        }
    }

    /// Checks a value that has just ended. `has_unchecked` says that those inside it have not all been.
    #[inline]
    fn check(&mut self, value: Loose<'_>, edge: Option<&'static Edge>, has_unchecked: bool) {
        let graph = self.target.graph;
        if !self.checks.are_wanted() {
            return;
        }
        let holder = self.open.last().and_then(|frame| self.nodes.get(frame.nodes.start));
        let has_key_rules =
            holder.is_some_and(|&id| matches!(&graph[id].kind, Kind::Map(map) if self.checks.is_due(&map.key, true)));
        match edge {
            None => self.defer_check(),
            Some(edge) if has_key_rules || self.checks.is_due(edge, has_unchecked) => {
                let draft = self.fitter.part(value, edge.to);
                let link = |frame: &Frame| match frame.is_keyed() {
                    true => Link::Key(self.nodes[frame.nodes.start], frame.key.to_string()),
                    false => Link::Item(self.nodes[frame.nodes.start], frame.count - 1),
                };
                if draft.fits() {
                    self.checks.run(self.open.iter().map(link), &draft.json);
                }
            }
            Some(_) => {}
        }
    }
}

/// Keeps those of the innermost container's nodes that pass, unless none does.
#[inline]
fn narrow(nodes: &mut Vec<NodeId>, range: &mut Range<usize>, mut passes: impl FnMut(NodeId) -> bool) {
    let mut end = range.start;
    for at in range.clone() {
        if passes(nodes[at]) {
            nodes.swap(end, at);
            end += 1;
        }
    }
    if end > range.start {
        range.end = end;
        nodes.truncate(end);
    }
}

/// The wire name of a map's key, where that is an enum value or a literal.
fn key_name(fitter: &mut Fitter<'_>, graph: &Graph, key: Loose<'_>, node: NodeId) -> Option<String> {
    let is_name = !matches!(graph[graph.resolve(node)].kind, Kind::Text(_));
    serde_json::from_str(&is_name.then(|| fitter.part(key, node))?.json).ok()
}
