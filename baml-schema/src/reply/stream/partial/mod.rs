//! The preview of an answer, which grows in place as the pieces of its tree are read.

mod scalar;

use super::checks::Checks;
use super::guide::Expected;
use super::spine::{Frame, Place, Role, Spine};
use crate::graph::{Edge, Graph, Kind, NodeId};
use crate::json::JsonKinds;
use crate::reply::fit::{Fitter, Target, is_unit_variant, only_kind};
use crate::reply::spelling::is_alike;
use crate::reply::syntax::{Loose, Piece, Token, only};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;

/// The way to the current value is walked for each chunk, so what lies under a longer key is not shown.
const MAX_SHOWN_KEY_BYTES: usize = 4096;
/// How far into a `{"key", "value"}` item its key is looked for.
const MAX_ENTRY_MEMBERS: usize = 4;

pub(super) struct Partial {
    pub spine: Spine,
    pub checks: Checks,
    graph: &'static Graph,
    root: &'static Edge,
    fitter: Fitter<'static>,
    /// The next piece to show, or `None` once the answer has ended.
    cursor: Option<usize>,
    /// The next value's key or position has been looked at, and `expected` says what it may be.
    is_placed: bool,
    expected: Expected,
    /// The part of the text that the current string shows so far.
    shown_text: Option<Range<usize>>,
    /// The one type that the innermost container may have, while it holds no other container.
    last_opened: Option<&'static Edge>,
    /// How many members the last object had, until the next is given room for as many.
    last_members: usize,
    /// The length of all the scalars that were respelt, which is held to the fitter's room.
    respelt_bytes: usize,
}

/// The piece at the cursor cannot be shown until more has come.
struct Wait;

impl Partial {
    pub fn new(target: Target, checks: Checks, max_depth: usize) -> Partial {
        Partial {
            spine: Spine::new(target.graph),
            checks,
            graph: target.graph,
            root: target.edge,
            fitter: Fitter::new(target.graph, max_depth),
            cursor: None,
            is_placed: false,
            expected: Expected::default(),
            shown_text: None,
            last_opened: None,
            last_members: 0,
            respelt_bytes: 0,
        }
    }

    pub fn clear(&mut self) {
        (self.spine, self.cursor, self.is_placed, self.shown_text) = (Spine::new(self.graph), None, false, None);
        self.checks.issues.clear();
        self.respelt_bytes = 0;
    }

    /// Starts afresh with the answer whose first piece is at `index`.
    pub fn begin(&mut self, index: usize) {
        self.clear();
        self.expected.clear();
        self.expected.edges.push(self.root);
        (self.cursor, self.is_placed) = (Some(index), true);
    }

    /// The same for the first of a run of items.
    pub fn begin_list(&mut self, index: usize) {
        self.begin(index);
        self.open_implied_list();
    }

    pub fn next_item(&mut self, index: usize) {
        while self.spine.frames.len() > 1 {
            self.spine.close();
        }
        (self.cursor, self.is_placed, self.shown_text) = (Some(index), false, None);
    }

    /// Shows the pieces that are new, and then what there is of an unfinished string.
    pub fn advance(&mut self, text: &str, pieces: &[Piece], unfinished: Option<Range<usize>>) {
        self.fitter.make_room_for(text.len());
        while let Some(index) = self.cursor {
            let ends_here = |frame: &Frame| match frame.index {
                Some(own) => pieces[own].next() == Some(index),
                None => frame.count > 0 && !self.is_placed && self.spine.frames.len() > 1,
            };
            if self.spine.frames.last().is_some_and(ends_here) {
                self.close(text, pieces, index);
            } else if index >= pieces.len() {
                return unfinished.into_iter().for_each(|span| self.unfinished_string(text, span));
            } else if self.piece(Loose::new(text, pieces, index)).is_err() {
                return;
            }
        }
    }

    #[inline]
    fn piece(&mut self, piece: Loose<'_>) -> Result<(), Wait> {
        if !self.is_placed && self.spine.frames.last().is_some_and(Frame::is_keyed) {
            self.place_member(piece);
            return Ok(());
        }
        self.place_item();
        match (self.spine.frames.last().map(|frame| (&frame.role, frame.place)), piece.is_container()) {
            (Some((Role::Entries, _)), _) => self.open_entry(piece),
            (Some((_, Place::Nowhere)), true) => self.skip(piece),
            (_, true) => self.open(piece),
            (_, false) => {
                self.scalar(piece);
                self.skip(piece)
            }
        }
    }

    #[inline]
    fn skip(&mut self, piece: Loose<'_>) -> Result<(), Wait> {
        piece.piece().next().map(|next| self.end_value(next)).ok_or(Wait)
    }

    #[inline]
    fn end_value(&mut self, next: usize) {
        let is_last = matches!(self.spine.frames[..], [] | [Frame { index: None, .. }]);
        (self.cursor, self.is_placed, self.shown_text) = ((!is_last).then_some(next), false, None);
    }

    /// Works out where the next item of a list goes, and what it may be.
    #[inline]
    fn place_item(&mut self) {
        let Some(frame) = self.spine.frames.last_mut().filter(|_| !self.is_placed) else { return };
        self.expected.clear();
        for &id in &self.spine.nodes[frame.nodes.clone()] {
            self.expected.add_item(self.graph, id, frame.count);
        }
        frame.place = if frame.role == Role::Entries { Place::Same } else { Place::Index(frame.count) };
        (frame.count, self.is_placed) = (frame.count + 1, true);
    }

    /// The same for the value of a key.
    #[inline]
    fn place_member(&mut self, key: Loose<'_>) {
        let (graph, name, expected) = (self.graph, key.text(), &mut self.expected);
        expected.clear();
        let is_closed = |id: NodeId| matches!(&graph[id].kind, Kind::Class(class) if class.closed);
        let count = self.spine.frames.last().map_or(0, |frame| frame.count);
        self.spine.narrow(|id| expected.add_member(graph, id, &name, count) || !is_closed(id));
        let (known, is_known) = (expected.field.and_then(|field| field.key.as_ref()), !expected.edges.is_empty());
        // Only a flattened map that a dialect has given a key is read from `[]` when it is missing.
        let is_flattened = expected.field.is_some_and(|field| field.was_flattened);
        let kind = self.spine.node().map(|id| &graph[id].kind);
        let name = match (known, kind) {
            (Some(known), _) => Cow::Borrowed(&*known.name),
            (None, Some(Kind::Map(map))) => self.key_name(key, map.key.to).into(),
            (None, _) => name.into_owned().into(),
        };
        let position = || kind?.fields().iter().position(|field| field.key.as_ref() == known);
        let Some(frame) = self.spine.frames.last_mut() else { return };
        frame.place = match frame.role {
            _ if !is_known && kind.is_some() || name.len() > MAX_SHOWN_KEY_BYTES => Place::Nowhere,
            _ if is_flattened => Place::Same,
            Role::Tuple => position().map_or(Place::Nowhere, Place::Index),
            Role::Entry(_) if position() != Some(1) => Place::Nowhere,
            _ => Place::Key,
        };
        (frame.key, frame.count, self.is_placed, self.cursor) = (name, frame.count + 1, true, Some(key.index + 1));
    }

    /// The wire name of a map's key, which may be an enum value or a literal.
    fn key_name(&mut self, key: Loose<'_>, node: NodeId) -> String {
        let is_name = !matches!(only_kind(self.graph, node), Kind::Text(_));
        let name = is_name.then(|| crate::json::parse_payload(&self.fitter.part(key, node).json));
        if let Some(Some(Value::String(name))) = name { name } else { key.text().into_owned() }
    }

    /// The declared type of the current value, if it is certain.
    #[inline]
    fn certain_edge(&self) -> Option<&'static Edge> {
        let is_certain = self.spine.frames.last().is_none_or(Frame::is_certain) && !self.expected.is_tried;
        if let [edge] = self.expected.edges[..] { is_certain.then_some(edge) } else { None }
    }

    fn open(&mut self, container: Loose<'_>) -> Result<(), Wait> {
        let (graph, first, edge) = (self.graph, self.spine.nodes.len(), self.certain_edge());
        let kind = if container.token() == Token::Object { JsonKinds::OBJECT } else { JsonKinds::ARRAY };
        let is_tried = self.expected.expand(graph, kind, &mut self.spine.nodes);
        let nodes = &self.spine.nodes[first..];
        let is_list = |edge: &&Edge| matches!(only_kind(graph, edge.to), Kind::List(_));
        let is_in_implied_list = self.spine.frames.last().is_some_and(|frame| frame.index.is_none());
        if nodes.is_empty() && !is_in_implied_list && self.expected.edges.iter().any(is_list) {
            self.open_implied_list();
            return Ok(());
        }
        let fields = nodes.first().map_or(0, |&id| graph[id].kind.fields().len());
        let reshaped = reshaped_node(graph, nodes, container);
        if reshaped.is_err() || nodes.iter().any(|&id| matches!(graph[id].kind, Kind::Json(_))) {
            self.spine.nodes.truncate(first);
        }
        let (role, value) = match (reshaped?, container.token()) {
            (None, Token::List) => (Role::List, Value::Array(Vec::new())),
            (None, _) => (Role::Object, Value::Object(Map::with_capacity(fields.min(take(&mut self.last_members))))),
            (Some(id), token) => {
                self.spine.nodes.splice(first.., [id]);
                if token == Token::List {
                    (Role::Entries, Map::new().into())
                } else {
                    (Role::Tuple, Value::Array(Vec::new()))
                }
            }
        };
        self.spine.put(value);
        self.spine.open(Some(container.index), role, first, edge, is_tried);
        self.last_opened = only(self.expected.edges.iter().copied());
        (self.cursor, self.is_placed) = (Some(container.index + 1), false);
        Ok(())
    }

    /// Opens the list that the object at the cursor stands for.
    fn open_implied_list(&mut self) {
        let (first, edge) = (self.spine.nodes.len(), self.certain_edge());
        let is_tried = self.expected.expand(self.graph, JsonKinds::ARRAY, &mut self.spine.nodes);
        self.spine.put(Value::Array(Vec::new()));
        self.spine.open(None, Role::List, first, edge, is_tried);
        self.is_placed = false;
    }

    /// Opens a `{"key", "value"}` item, once its key has come.
    fn open_entry(&mut self, entry: Loose<'_>) -> Result<(), Wait> {
        let graph = self.graph;
        let Some(Kind::Map(map)) = self.spine.node().map(|id| &graph[id].kind) else { return self.skip(entry) };
        let Some((class, key)) = map.entry.and_then(|class| Some((class, entry_key(graph, class, entry)?))) else {
            return self.skip(entry);
        };
        let (name, first) = (self.key_name(key, map.key.to), self.spine.nodes.len());
        let edge = self.spine.frames.last().is_some_and(Frame::is_certain).then_some(&map.value);
        self.spine.nodes.push(class);
        self.spine.open(Some(entry.index), Role::Entry(name), first, edge, false);
        (self.cursor, self.is_placed) = (Some(entry.index + 1), false);
        Ok(())
    }

    fn close(&mut self, text: &str, pieces: &[Piece], next: usize) {
        let Some(frame) = self.spine.close() else { return };
        self.spine.add_reread(frame.reread);
        if frame.is_keyed() {
            self.last_members = frame.count;
        }
        match frame.index.filter(|_| !matches!(frame.role, Role::Entry(_))) {
            Some(index) => self.end_container(Loose::new(text, pieces, index), &frame),
            None if frame.has_unchecked => self.spine.defer_check(),
            None => {}
        }
        self.end_value(next);
    }

    #[inline]
    fn end_container(&mut self, value: Loose<'_>, frame: &Frame) {
        if let Some(edge) = self.last_opened.take().filter(|edge| is_unit_variant(self.graph, value, edge.to)) {
            self.unit_variant(value, edge);
        }
        let Some(edge) = self.due_edge(frame.edge, frame.has_unchecked) else { return };
        if self.spine.is_inside_its_like(frame) && !self.checks.can_afford(value.bytes().len(), frame.reread) {
            return self.spine.defer_check();
        }
        self.check(value, edge);
    }

    /// The type of a value that has just ended, if it needs a check and can have one of its own.
    /// `has_unchecked` says that the values inside it have not all had theirs.
    #[inline]
    fn due_edge(&mut self, edge: Option<&'static Edge>, has_unchecked: bool) -> Option<&'static Edge> {
        if !self.checks.are_wanted() {
            return None;
        }
        if edge.is_none() {
            self.spine.defer_check();
        }
        let holder = self.spine.node().map(|id| &self.graph[id].kind);
        edge.filter(|edge| {
            matches!(holder, Some(Kind::Map(map)) if self.checks.is_due(&map.key, true))
                || self.checks.is_due(edge, has_unchecked)
        })
    }

    fn check(&mut self, value: Loose<'_>, edge: &Edge) {
        self.spine.add_reread(value.bytes().len());
        let draft = self.fitter.part(value, edge.to);
        if draft.fits() {
            self.checks.run(&self.spine, &draft.json);
        }
    }
}

/// The key in `entry`, if it is an item of the class that a map's entries have.
fn entry_key<'t>(graph: &Graph, class: NodeId, entry: Loose<'t>) -> Option<Loose<'t>> {
    let own = graph[class].kind.fields().first()?.key.as_ref()?;
    let (_, key) = entry.members().take(MAX_ENTRY_MEMBERS).find(|(name, _)| is_alike(name.raw(), &own.name))?;
    (entry.token() == Token::Object && !key.is_container() && key.raw().len() <= MAX_SHOWN_KEY_BYTES).then_some(key)
}

/// The tuple or map among `nodes` that a dialect has reshaped into `container`. Beside other
/// alternatives, the first key decides.
#[inline]
fn reshaped_node(graph: &Graph, nodes: &[NodeId], container: Loose<'_>) -> Result<Option<NodeId>, Wait> {
    for &id in nodes {
        let (class, object) = match &graph[id].kind {
            Kind::Class(class) if class.was_tuple => (id, Some(container)),
            Kind::Map(crate::graph::Map { entry: Some(class), .. }) => (*class, container.children().next()),
            _ => continue,
        };
        let first_key = object.filter(|object| object.token() == Token::Object).map(|object| object.children().next());
        let is_own = |key: Loose<'_>| {
            graph[class].kind.fields().iter().flat_map(|field| &field.key).any(|own| *own.name == *key.raw())
        };
        match (object, first_key) {
            _ if nodes.len() == 1 => return Ok(Some(id)),
            (_, Some(Some(key))) if is_own(key) => return Ok(Some(id)),
            (None, _) | (_, Some(None)) if container.piece().next().is_none() => return Err(Wait),
            (None, _) if id == nodes[0] => return Ok(Some(id)),
            _ => {}
        }
    }
    Ok(None)
}
