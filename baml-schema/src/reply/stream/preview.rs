//! The preview of an answer, which grows in place as the pieces of its tree are read.

use super::checks::Checks;
use super::containers::{Destination, Frame, FrameType, OpenContainers, Role, Waits};
use super::expected::Expected;
use super::follower::{Follower, Tools};
use super::likely_start::kind_of;
use crate::error::ErrorKind;
use crate::graph::{
    self, Absent, EdgeId, Field, Graph, KeyMatch, Kind, Matching, NodeId, ObjectFields, StandIn, StandsFor,
};
use crate::json::JsonKinds;
use crate::json::lexer::is_blank;
use crate::reply::decode::Answer;
use crate::reply::fit::Draft;
use crate::reply::syntax::{Loose, Piece, Token, only};
use crate::reply::target::{declared_field, only_kind};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;

/// The way to the current value is walked for each chunk, so what lies under a longer key is not shown.
const MAX_SHOWN_KEY_BYTES: usize = 4096;
/// A longer container that fits, and that the decoder then refuses, is shown as empty.
const MAX_KEPT_GUESS_BYTES: usize = 32 << 10;
/// How far into a `{"key", "value"}` item its key is looked for.
const MAX_ENTRY_MEMBERS: usize = 4;

#[derive(Default)]
pub(super) struct Preview {
    pub open: OpenContainers,
    pub checks: Checks,
    /// The next piece to show, or `None` once the answer has ended.
    cursor: Option<usize>,
    /// The next value's key or position has been looked at, and `expected` says what it may be.
    pub is_placed: bool,
    pub expected: Expected,
    /// The part of the text that the current string shows so far.
    pub shown_text: Option<Range<usize>>,
    /// How much of a plain text has been looked at. Blanks at its end are held back.
    text_seen: usize,
    /// How many members the last object had, until the next is given room for as many.
    last_members: usize,
    /// By how much repairs have lengthened the values shown, which is held to the fitter's limit.
    grown_bytes: usize,
    /// The answer's last piece has been shown.
    has_ended: bool,
}

/// The piece at the cursor cannot be shown until more has come.
struct TooEarly;

impl Follower for Preview {
    fn clear(&mut self) {
        self.checks.clear();
        *self = Preview { checks: take(&mut self.checks), ..Preview::default() };
    }

    fn begin(&mut self, index: usize, is_item: bool, graph: &Graph) {
        self.clear();
        self.expected.edges.push(EdgeId::of_answer(graph));
        (self.cursor, self.is_placed) = (Some(index), true);
        if is_item {
            self.open_implied_list(graph);
        }
    }

    fn next_item(&mut self, index: usize) {
        while self.open.frames.len() > 1 {
            self.open.close();
        }
        (self.cursor, self.is_placed, self.shown_text) = (Some(index), false, None);
    }

    fn is_growing(&self) -> bool {
        self.cursor.is_some()
    }

    fn awaits_whole_reply(&self) -> bool {
        let of_items = self.open.frames.first().map(|list| list.waits);
        self.is_growing() || of_items.unwrap_or(self.open.waits) != Waits::Nothing
    }

    fn advance(&mut self, text: &str, pieces: &[Piece], unfinished: Option<Range<usize>>, tools: &mut Tools<'_>) {
        while let Some(index) = self.cursor {
            let ends_here = |frame: &Frame| match frame.index {
                Some(own) => pieces[own].next() == Some(index),
                None => frame.count > 0 && !self.is_placed && self.open.frames.len() > 1,
            };
            if self.open.frames.last().is_some_and(ends_here) {
                self.close(text, pieces, tools);
                self.end_value(index);
            } else if index >= pieces.len() {
                if let Some(span) = unfinished {
                    self.unfinished_string(text, span, tools.graph);
                }
                return;
            } else if self.piece(Loose::new(text, pieces, index), tools).is_err() {
                return;
            }
        }
    }

    fn set_doubt(&mut self, is_in_doubt: bool) {
        self.checks.are_withheld = is_in_doubt;
    }

    fn take_answer(&mut self, answer: &Answer<'_>, may_go_on: bool, tools: &Tools<'_>) {
        let issues = match &answer.outcome {
            Ok(()) => &[],
            Err(error) if error.kind() == ErrorKind::Constraint => error.issues(),
            Err(_) => return,
        };
        // A run of items that may go on cannot yet fail a rule on the whole list.
        self.checks.agree_with(issues, !may_go_on);
        if let Some(value) = tools.decoder.value_at(tools.graph.root.to, &answer.json) {
            (self.open.value, self.has_ended) = (value, !may_go_on);
        }
    }

    fn open_object(&mut self) {
        (self.open.value, self.has_ended) = (Value::Object(Map::new()), false);
    }

    /// The blanks around it are left out.
    fn show_text(&mut self, text: &str, span: Range<usize>) {
        let goes_on = self.shown_text.as_ref().is_some_and(|shown| shown.start == span.start) && !self.is_growing();
        if !goes_on {
            self.clear();
            (self.open.value, self.shown_text, self.text_seen) = ("".into(), Some(span.start..span.start), span.start);
        }
        let (Value::String(value), Some(shown)) = (&mut self.open.value, &mut self.shown_text) else { return };
        let new = text[self.text_seen.min(span.end)..span.end].trim_end_matches(is_blank);
        if !new.is_empty() {
            let added = &text[shown.end..self.text_seen + new.len()];
            value.push_str(if value.is_empty() { added.trim_start_matches(is_blank) } else { added });
            shown.end += added.len();
        }
        self.text_seen = self.text_seen.max(span.end);
    }
}

impl Preview {
    /// Whether the preview has a value at `pointer`, and no more of that is to come.
    pub fn is_finished(&self, pointer: &str) -> bool {
        let is_open = || self.open.is_on_way(pointer, self.shown_text.is_some()) && !self.has_ended;
        self.open.value.pointer(pointer).is_some() && !is_open()
    }

    #[inline]
    fn piece(&mut self, piece: Loose<'_>, tools: &mut Tools<'_>) -> Result<(), TooEarly> {
        if !self.is_placed && self.open.frames.last().is_some_and(Frame::is_keyed) {
            if !self.place_declared_field(piece, tools.graph) {
                self.place_member(piece, tools);
            }
            (self.is_placed, self.cursor) = (true, Some(piece.index + 1));
            return Ok(());
        }
        if !self.is_placed {
            self.place_item(tools.graph);
        }
        match (self.open.frames.last().map(|frame| (&frame.role, frame.destination)), piece.is_container()) {
            (Some((Role::Entries, _)), _) => self.open_entry(piece, tools),
            (Some((_, Destination::Nowhere)), true) => self.skip(piece),
            (_, true) => self.open_container(piece, tools.graph),
            (_, false) => {
                self.scalar(piece, tools);
                self.skip(piece)
            }
        }
    }

    #[inline]
    fn skip(&mut self, piece: Loose<'_>) -> Result<(), TooEarly> {
        piece.piece().next().map(|next| self.end_value(next)).ok_or(TooEarly)
    }

    #[inline]
    fn end_value(&mut self, next: usize) {
        let is_last = matches!(self.open.frames[..], [] | [Frame { index: None, .. }]);
        self.has_ended = self.open.frames.is_empty();
        (self.cursor, self.is_placed, self.shown_text) = ((!is_last).then_some(next), false, None);
    }

    /// Works out where the next item of a list goes, and what it may be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place_item(&mut self, graph: &Graph) {
        let Some(frame) = self.open.frames.last_mut() else { return };
        self.expected.clear();
        for &id in &self.open.nodes[frame.nodes.clone()] {
            self.expected.add_item(graph, id, frame.count);
        }
        frame.destination =
            if matches!(frame.role, Role::Entries) { Destination::Same } else { Destination::Index(frame.count) };
        (frame.count, self.is_placed) = (frame.count + 1, true);
    }

    /// The same for the value of a key, if that is a plain field of the one class that its object can be, as most are.
    #[inline]
    fn place_declared_field(&mut self, key: Loose<'_>, graph: &Graph) -> bool {
        if let Some((Frame { role: Role::Object, count, .. }, id)) = self.open.sole_node()
            && let Kind::Class(class) = &graph[id].kind
            && let Some(index) = declared_field(class, key, *count)
            && let Field { key: Some(key), was_flattened: false, .. } = &class.fields[index]
            && key.name.len() <= MAX_SHOWN_KEY_BYTES
        {
            self.expected.clear();
            self.expected.edges.push(EdgeId::Field(id, index));
            self.open.next_member(&key.name, Destination::Key);
            return true;
        }
        false
    }

    /// The same for any key.
    #[inline(never)]
    fn place_member(&mut self, key: Loose<'_>, tools: &Tools<'_>) {
        let (graph, name, expected) = (tools.graph, key.text(), &mut self.expected);
        let (position, mut first) = (self.open.frames.last().map_or(0, |frame| frame.count), None);
        expected.clear();
        self.open.narrow(|open, id| {
            let found = expected.add_member(graph, id, key, position, |field| open.has_key(&field.key.name));
            if matches!(found, KeyMatch::Unknown) {
                return !is_closed(graph, id);
            }
            first.get_or_insert(found);
            true
        });
        let Some(Frame { role, .. }) = self.open.frames.last() else { return };
        let (name, destination) = match (first, role) {
            (Some(KeyMatch::Exact(found) | KeyMatch::Respelt(found)), _) => {
                let destination = match role {
                    _ if found.field.was_flattened => Destination::Same,
                    Role::Nullable => Destination::Same,
                    Role::Tuple => Destination::Index(found.index),
                    Role::Entry(_) if found.index != 1 => Destination::Nowhere,
                    _ => Destination::Key,
                };
                (Cow::Borrowed(&*found.key.name), destination)
            }
            (Some(KeyMatch::Rest(map)), _) => (key_name(key, map, tools), Destination::Key),
            _ => {
                let keeps = |id: NodeId| matches!(&graph[id].kind, Kind::Class(class) if class.keeps_others);
                (name, if self.open.node().is_none_or(keeps) { Destination::Key } else { Destination::Nowhere })
            }
        };
        // A key that the object may not have can still be repaired, as in `{"Idle": null}` for `"Idle"`.
        let is_refused = first.is_none() && self.open.node().is_some_and(|id| is_closed(graph, id));
        let is_shown = name.len() <= MAX_SHOWN_KEY_BYTES;
        self.open.next_member(&name, if is_shown { destination } else { Destination::Nowhere });
        if self.expected.is_guess || is_refused || !is_shown {
            self.open.wait_for(Waits::Container);
        }
    }

    /// The type of the current value, before any union in it is looked into.
    #[inline]
    pub fn current_type(&self) -> FrameType {
        let edge = only(self.expected.edges.iter().copied());
        let is_certain =
            edge.is_some() && !self.expected.is_guess && self.open.frames.last().is_none_or(Frame::is_certain);
        FrameType { edge, is_certain, is_tried: false }
    }

    #[inline(never)]
    fn open_container(&mut self, container: Loose<'_>, graph: &Graph) -> Result<(), TooEarly> {
        let first = self.open.nodes.len();
        let is_tried = self.expected.expand(graph, kind_of(container), &mut self.open.nodes);
        let nodes = &self.open.nodes[first..];
        let is_misfit = nodes.is_empty() && !self.expected.edges.is_empty();
        let is_list = |edge: &EdgeId| matches!(only_kind(graph, edge.get(graph).to), Kind::List(_));
        let is_in_implied_list = self.open.frames.last().is_some_and(|frame| frame.index.is_none());
        if is_misfit && !is_in_implied_list && self.expected.edges.iter().any(is_list) {
            self.open.wait_for(Waits::Container);
            self.open_implied_list(graph);
            return Ok(());
        }
        let fields = nodes.first().map_or(0, |&id| graph[id].kind.fields().len());
        let reshaped = reshaped_node(graph, nodes, container);
        if reshaped.is_err() || nodes.iter().any(|&id| matches!(graph[id].kind, Kind::Json(_))) {
            self.open.nodes.truncate(first);
        }
        let (role, value) = match (reshaped?, container.token()) {
            (None, Token::List) => (Role::List, Value::Array(Vec::new())),
            (None, _) => (Role::Object, Value::Object(Map::with_capacity(fields.min(take(&mut self.last_members))))),
            (Some(id), token) => {
                self.open.nodes.splice(first.., [id]);
                match token {
                    Token::List => (Role::Entries, Map::new().into()),
                    _ if graph[id].kind.wraps_value() => (Role::Nullable, Value::Null),
                    _ => (Role::Tuple, Value::Array(Vec::new())),
                }
            }
        };
        self.open.put(value);
        self.open.open(Some(container.index), role, first, FrameType { is_tried, ..self.current_type() });
        if is_misfit || is_tried {
            self.open.wait_for(Waits::Container);
        }
        (self.cursor, self.is_placed) = (Some(container.index + 1), false);
        Ok(())
    }

    /// Opens the list that the object at the cursor stands for.
    fn open_implied_list(&mut self, graph: &Graph) {
        let first = self.open.nodes.len();
        let is_tried = self.expected.expand(graph, JsonKinds::ARRAY, &mut self.open.nodes);
        self.open.put(Value::Array(Vec::new()));
        self.open.open(None, Role::List, first, FrameType { is_tried, ..self.current_type() });
        self.is_placed = false;
    }

    /// Opens a `{"key", "value"}` item, once its key has come.
    #[inline(never)]
    fn open_entry(&mut self, entry: Loose<'_>, tools: &Tools<'_>) -> Result<(), TooEarly> {
        let class_of = |map: NodeId| if let Kind::Map(map) = &tools.graph[map].kind { map.entry } else { None };
        let keyed = |map| Some((map, class_of(map)?, entry_key(tools.graph, class_of(map)?, entry)?));
        let Some((map, class, key)) = self.open.node().and_then(keyed) else {
            return self.skip(entry).map(|()| self.open.wait_for(Waits::Container));
        };
        let (first, is_certain) = (self.open.nodes.len(), self.open.frames.last().is_some_and(Frame::is_certain));
        self.open.nodes.push(class);
        let role = Role::Entry(key_name(key, map, tools).into_owned());
        self.open.open(Some(entry.index), role, first, FrameType { edge: None, is_certain, is_tried: false });
        (self.cursor, self.is_placed) = (Some(entry.index + 1), false);
        Ok(())
    }

    /// Ends the innermost container. If anything in it was guessed, the fitter reads all of it again.
    #[inline(never)]
    fn close(&mut self, text: &str, pieces: &[Piece], tools: &mut Tools<'_>) {
        if self.lacks_implied_member(tools.graph) {
            self.open.wait_for(Waits::Container);
        }
        let Some(frame) = self.open.close() else { return };
        if frame.is_keyed() {
            self.last_members = frame.count;
        }
        let edge = frame.ty.edge.filter(|_| frame.ty.is_certain && frame.waits != Waits::Reply);
        let (Some(index), Some(edge)) = (frame.index, edge) else {
            let is_unread = frame.ty.edge.is_some() && frame.index.is_some();
            return self.open.wait_for(frame.waits.max(if is_unread { Waits::Container } else { Waits::Nothing }));
        };
        let (value, is_guessed) = (Loose::new(text, pieces, index), frame.waits == Waits::Container);
        let is_check_due = self.checks.is_due(tools.graph, edge, edge.get(tools.graph), is_guessed);
        if !is_guessed && !is_check_due {
            return;
        }
        if !self.checks.may_reread(tools.graph, &self.open, &frame, value.bytes().len()) {
            return self.open.wait_for(Waits::Container);
        }
        self.open.add_reread(value.bytes().len());
        if !is_guessed {
            return self.checks.run(&self.open, edge, value, None, tools);
        }
        let draft = tools.fitter().part(value, edge.get(tools.graph));
        // A long guess is not kept beside the value that replaces it.
        if draft.fits() && value.bytes().len() > MAX_KEPT_GUESS_BYTES {
            self.open.put(if frame.is_keyed() { Map::new().into() } else { Value::Array(Vec::new()) });
        }
        match self.value_of(&draft, value, edge, tools) {
            Some(exact) => self.open.put(exact),
            None => self.open.wait_for(Waits::Reply),
        }
        if is_check_due {
            self.checks.run_on_draft(&self.open, edge, &draft, tools);
        }
    }

    /// Whether the innermost container lacks a member that the answer has all the same: one that the dialect lets be
    /// absent, a built field's default, or the value of an entry.
    fn lacks_implied_member(&self, graph: &Graph) -> bool {
        let (Some(frame), Some(Kind::Class(class))) =
            (self.open.frames.last(), self.open.node().map(|id| &graph[id].kind))
        else {
            return false;
        };
        if !matches!(frame.role, Role::Object) {
            return frame.count != class.fields.len();
        }
        let fields = ObjectFields::all(graph, class, &|_| 0..0);
        fields.has_alternatives
            || fields.classes().flat_map(|class| &class.fields).any(|field| {
                (field.default.is_some()
                    || matches!(
                        field.absent,
                        Absent::Reads(StandIn::EmptyList | StandIn::EmptyMap | StandIn::NeededNull)
                    ))
                    && field.key.as_ref().is_some_and(|key| !field.was_flattened && !self.open.has_key(&key.name))
            })
    }

    /// The value that `draft` of `written` stands for, if it fits and the preview may grow by as much.
    pub fn value_of(&mut self, draft: &Draft, written: Loose<'_>, edge: EdgeId, tools: &Tools<'_>) -> Option<Value> {
        let grown = self.grown_bytes + draft.json.len().saturating_sub(written.bytes().len());
        self.grown_bytes = Some(grown).filter(|&grown| draft.fits() && grown <= tools.fitter().max_bytes)?;
        tools.decoder.value_at(edge.get(tools.graph).to, &draft.json)
    }
}

fn is_closed(graph: &Graph, id: NodeId) -> bool {
    matches!(&graph[id].kind, Kind::Class(class) if class.closed)
}

/// The wire name of a key of `map`, which may be an enum value or a literal.
fn key_name<'t>(key: Loose<'t>, map: NodeId, tools: &Tools<'_>) -> Cow<'t, str> {
    let Kind::Map(graph::Map { key: edge, .. }) = &tools.graph[map].kind else { return key.text() };
    let is_name = !matches!(only_kind(tools.graph, edge.to), Kind::Text(_));
    match is_name.then(|| tools.decoder.value_at(edge.to, &tools.fitter().part(key, edge).json)) {
        Some(Some(Value::String(name))) => name.into(),
        _ => key.text(),
    }
}

/// The key in `entry`, if it is an item of the class that a map's entries have.
fn entry_key<'t>(graph: &Graph, class: NodeId, entry: Loose<'t>) -> Option<Loose<'t>> {
    let (Kind::Class(class), Token::Object) = (&graph[class].kind, entry.token()) else { return None };
    let is_key = |name: Loose<'_>| {
        let found = ObjectFields::own(class).field_for(&name.text(), Matching::Lenient, |_| false);
        matches!(found, KeyMatch::Exact(field) | KeyMatch::Respelt(field) if field.index == 0)
    };
    let (_, key) = entry.members().take(MAX_ENTRY_MEMBERS).find(|&(name, _)| is_key(name))?;
    (!key.is_container() && key.raw().len() <= MAX_SHOWN_KEY_BYTES).then_some(key)
}

/// The tuple or map among `nodes` that a dialect has reshaped into `container`. Beside other
/// alternatives, the first key decides.
#[inline]
fn reshaped_node(graph: &Graph, nodes: &[NodeId], container: Loose<'_>) -> Result<Option<NodeId>, TooEarly> {
    for &id in nodes {
        let (class, object) = match &graph[id].kind {
            Kind::Class(class) if matches!(class.stands_for, StandsFor::Tuple | StandsFor::Content) => {
                (id, Some(container))
            }
            Kind::Map(graph::Map { entry: Some(class), .. }) => (*class, container.children().next()),
            _ => continue,
        };
        let first_key = object.filter(|object| object.token() == Token::Object).map(|object| object.children().next());
        let is_own = |key: Loose<'_>| {
            graph[class].kind.fields().iter().flat_map(|field| &field.key).any(|own| *own.name == *key.raw())
        };
        match (object, first_key) {
            _ if nodes.len() == 1 => return Ok(Some(id)),
            (_, Some(Some(key))) if is_own(key) => return Ok(Some(id)),
            (None, _) | (_, Some(None)) if container.piece().next().is_none() => return Err(TooEarly),
            (None, _) if id == nodes[0] => return Ok(Some(id)),
            _ => {}
        }
    }
    Ok(None)
}
