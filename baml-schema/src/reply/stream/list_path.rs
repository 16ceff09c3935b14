//! The way from the root of a document to one of its lists, as the dialect has it.

use crate::graph::{Boundary, Edge, Graph, Judge, KeyMatch, Kind, Matching, NodeId, ObjectFields, StandsFor};
use crate::json::{Step, pointer_steps};
use crate::reply::syntax::{Loose, Piece, Token};
use crate::wording::quoted;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct ListPath {
    legs: Vec<Leg>,
    pub list: NodeId,
    /// The list lies in a type that is known only at run time.
    pub is_run_time: bool,
    /// The imported schema that it lies in, and the way from there to the list.
    pub(super) judge: Option<(Arc<dyn Judge>, Keys)>,
    /// A value may be another member of some union, and so have no such list.
    pub(super) has_union: bool,
}

/// `None` stands for a list's item.
type Keys = Vec<Option<String>>;

#[derive(Clone)]
enum Leg {
    /// The field of this class that has this index.
    Field(NodeId, usize),
    Key(String),
    Index(usize),
    /// The `{"key", "value"}` item that has this key.
    Entry(String),
}

/// One way to go on from a node.
struct Way {
    legs: Vec<Leg>,
    to: NodeId,
    /// It only undoes a dialect's reshaping, and so is no step of the pointer.
    is_implied: bool,
}

impl ListPath {
    /// The list at `pointer`, which is in the neutral form. The error says why there is none.
    pub fn new(graph: &Graph, pointer: &str) -> Result<ListPath, String> {
        if !pointer.is_empty() && !pointer.starts_with('/') {
            return Err("a JSON Pointer is empty or starts with `/`".to_owned());
        }
        let mut path =
            ListPath { legs: Vec::new(), list: graph.root.to, is_run_time: false, judge: None, has_union: false };
        let mut steps = pointer_steps(pointer).peekable();
        loop {
            let (nodes, step) = (graph.same_value_nodes(path.list), steps.peek().map(String::as_str));
            nodes.iter().for_each(|&id| path.pass(&graph[id].kind));
            let is_list = |id: &&NodeId| step.is_none() && matches!(graph[**id].kind, Kind::List(_));
            let lists: Vec<_> = nodes.iter().filter(is_list).collect();
            let mut ways: Vec<_> = nodes.iter().filter_map(|&id| declared_way(graph, id, step)).collect();
            if let (Some(key), true) = (step, ways.is_empty()) {
                ways.extend(nodes.iter().filter_map(|&id| way_through_map(graph, id, key)));
            }
            let way = match (&lists[..], ways.pop(), step) {
                ([list], ..) => return Ok(ListPath { list: **list, ..path }),
                ([], Some(way), _) if ways.is_empty() => way,
                ([], None, None) => return Err("the value there is no list".to_owned()),
                ([], None, Some(step)) => return Err(format!("the type has nothing at {}", quoted(step))),
                _ => return Err("several members of an enum have one, so its type is not known in advance".to_owned()),
            };
            if let (Some(step), Some((_, keys))) = (steps.next_if(|_| !way.is_implied), &mut path.judge) {
                keys.push((!matches!(way.legs[..], [Leg::Index(_)])).then_some(step));
            }
            path.legs.extend(way.legs);
            path.list = way.to;
        }
    }

    fn pass(&mut self, kind: &Kind) {
        self.has_union |= matches!(kind, Kind::Union(_));
        self.is_run_time |= matches!(kind, Kind::Dynamic(..));
        if let Kind::Dynamic(_, Boundary::Imported(judge)) = kind {
            self.judge = Some((judge.clone(), Vec::new()));
        }
    }

    pub fn item<'g>(&self, graph: &'g Graph) -> &'g Edge {
        let Kind::List(list) = &graph[self.list].kind else { unreachable!("a path ends at a list") };
        &list.item
    }

    /// Whether the list is the answer itself.
    pub(super) fn is_answer(&self, graph: &Graph) -> bool {
        self.legs.len() == usize::from(graph.enveloped)
    }
}

fn declared_way(graph: &Graph, id: NodeId, step: Option<&str>) -> Option<Way> {
    let (kind, index) = (&graph[id].kind, step.and_then(|step| step.parse::<usize>().ok()));
    let to_field = |leg, index: usize, is_implied| {
        Some(Way { legs: vec![leg], to: kind.fields().get(index)?.edge.to, is_implied })
    };
    match kind {
        Kind::Class(class) => {
            let (index, is_implied) = match class.stands_for {
                StandsFor::Root | StandsFor::Content => (0, true),
                StandsFor::Tuple => (index?, false),
                _ => (class.names.find(step?).filter(|&index| !class.fields[index].was_flattened)?, false),
            };
            to_field(Leg::Field(id, index), index, is_implied)
        }
        Kind::Tuple(_) => to_field(Leg::Index(index?), index?, false),
        Kind::List(list) => Some(Way { legs: vec![Leg::Index(index?)], to: list.item.to, is_implied: false }),
        _ => None,
    }
}

fn way_through_map(graph: &Graph, id: NodeId, key: &str) -> Option<Way> {
    match &graph[id].kind {
        Kind::Map(map) => {
            let legs = match map.entry {
                Some(entry) => vec![Leg::Entry(key.to_owned()), Leg::Field(entry, 1)],
                None => vec![Leg::Key(key.to_owned())],
            };
            Some(Way { legs, to: map.value.to, is_implied: false })
        }
        kind => {
            let (index, field) = kind.fields().iter().enumerate().find(|(_, field)| field.was_flattened)?;
            Some(Way { legs: vec![Leg::Field(id, index)], to: field.edge.to, is_implied: true })
        }
    }
}

/// Goes along a [`ListPath`] through a tree that may still be growing, and then through the list.
pub(super) struct Walk {
    /// The piece of the container that it is in, and the next one inside that.
    container: usize,
    cursor: usize,
    /// How many values of the container it has passed.
    position: usize,
    /// The way to the container. It has one step for each leg.
    pub steps: Vec<Step>,
    matching: Matching,
    /// No key on the way was respelt.
    pub is_exact: bool,
}

/// Why a walk has no next item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    /// More must be read first.
    Waiting,
    ListEnded,
    /// The tree has no list there.
    Lost,
}

impl Walk {
    /// A walk from the piece at `index`, to which `steps` lead.
    pub fn new(index: usize, steps: Vec<Step>, matching: Matching) -> Walk {
        Walk { container: index, cursor: index + 1, position: 0, steps, matching, is_exact: true }
    }

    /// The list's next item, once it has ended.
    pub fn next<'t>(
        &mut self,
        path: &ListPath,
        graph: &Graph,
        text: &'t str,
        pieces: &'t [Piece],
    ) -> Result<Loose<'t>, Pause> {
        let at = |index: usize| (index < pieces.len()).then(|| Loose::new(text, pieces, index)).ok_or(Pause::Waiting);
        loop {
            let (container, leg) = (at(self.container)?, path.legs.get(self.steps.len()));
            let is_keyed = matches!(leg, Some(Leg::Field(..) | Leg::Key(_)));
            if container.token() != if is_keyed { Token::Object } else { Token::List } {
                return Err(Pause::Lost);
            }
            if container.piece().next() == Some(self.cursor) {
                return Err(if leg.is_none() { Pause::ListEnded } else { Pause::Lost });
            }
            let (first, value) = (at(self.cursor)?, at(self.cursor + usize::from(is_keyed))?);
            if let Some(step) = leg.and_then(|leg| self.step(leg, first, graph)) {
                self.steps.push(step);
                (self.container, self.cursor, self.position) = (value.index, value.index + 1, 0);
                continue;
            }
            (self.cursor, self.position) = (value.piece().next().ok_or(Pause::Waiting)?, self.position + 1);
            if leg.is_none() {
                return Ok(value);
            }
        }
    }

    /// The step that `leg` is, if it leads through this key or item.
    fn step(&mut self, leg: &Leg, piece: Loose<'_>, graph: &Graph) -> Option<Step> {
        match leg {
            Leg::Field(class, index) => {
                let Kind::Class(class) = &graph[*class].kind else { return None };
                let found = ObjectFields::own(class).field_for(&piece.text(), self.matching, |_| false);
                let (KeyMatch::Exact(field) | KeyMatch::Respelt(field)) = found else { return None };
                self.is_exact &= field.index != *index || matches!(found, KeyMatch::Exact(_));
                (field.index == *index).then(|| Step::Key(field.key.name.clone()))
            }
            Leg::Key(key) => (piece.text() == **key).then(|| Step::Key(key.as_str().into())),
            Leg::Index(index) => (self.position == *index).then_some(Step::Index(*index)),
            Leg::Entry(key) => {
                let has_key = |(name, value): (Loose<'_>, Loose<'_>)| name.raw() == "key" && value.text() == **key;
                (piece.token() == Token::Object && piece.members().take(2).any(has_key))
                    .then_some(Step::Index(self.position))
            }
        }
    }
}
