//! A whole answer, which may come in a wrapper object, or without the dialect's envelope.

use super::{Draft, Fitter};
use crate::ErrorKind;
use crate::graph::{Edge, Field, Graph, Key, Kind, NodeId, Tag};
use crate::json::JsonKinds;
use crate::reply::cues;
use crate::reply::repair::Fix;
use crate::reply::spelling::is_alike;
use crate::reply::syntax::{Loose, Token, Word, only};
use crate::scalar::Constant;
use crate::wording::quoted;

/// How many wrappers an answer may lie under.
const MAX_WRAPPERS: usize = 3;

/// The type that a reply should have.
#[derive(Clone, Copy)]
pub(in crate::reply) struct Target {
    pub graph: &'static Graph,
    /// The user's type, inside any envelope.
    pub edge: &'static Edge,
    pub envelope: Option<&'static Key>,
}

/// What `id` is, past its wrappers and one optional.
#[inline]
pub(in crate::reply) fn only_node(graph: &Graph, id: NodeId) -> NodeId {
    let id = graph.resolve(id);
    if let Kind::Optional(inner) = &graph[id].kind { graph.resolve(inner.to) } else { id }
}

#[inline]
pub(in crate::reply) fn only_kind(graph: &Graph, id: NodeId) -> &Kind {
    &graph[only_node(graph, id)].kind
}

impl Target {
    pub fn new(graph: &'static Graph) -> Target {
        let content = graph[graph.root.to].kind.fields().first().filter(|_| graph.enveloped);
        let edge = content.map_or(&graph.root, |field| &field.edge);
        Target { graph, edge, envelope: content.and_then(|field| field.key.as_ref()) }
    }

    pub fn kind(self) -> &'static Kind {
        only_kind(self.graph, self.edge.to)
    }

    pub fn accepts(self, kinds: JsonKinds) -> bool {
        self.graph[self.edge.to].facts.accepts.overlaps(kinds)
    }

    /// Any text is a value of it, so the reply need not be JSON at all.
    pub fn is_free_text(self) -> bool {
        self.envelope.is_none()
            && matches!(self.kind(), Kind::Text(text) if text.format.is_none() && text.pattern.is_none() && text.length.is_none() && text.encoding.is_none())
    }

    /// The type, its alternatives, and those of its items if it is a list.
    fn nodes(self) -> impl Iterator<Item = NodeId> {
        let inside = move |id: NodeId| match &self.graph[id].kind {
            Kind::List(list) => vec![list.item.to],
            kind => kind.same_value_children(),
        };
        self.graph.search(self.edge.to, inside).into_iter().map(|(id, _)| id)
    }
}

/// The names by which an answer, or its items, can be told.
pub(in crate::reply) struct Outermost {
    pub target: Target,
    fields: Vec<&'static Field>,
    type_names: Vec<&'static str>,
    /// The words that stand for its values.
    pub value_names: Vec<&'static str>,
}

impl Outermost {
    pub fn new(target: Target) -> Outermost {
        let nodes: Vec<_> = target.nodes().map(|id| &target.graph[id]).collect();
        let fields = nodes.iter().flat_map(|node| node.kind.fields()).filter(|field| field.key.is_some()).collect();
        let type_names = nodes.iter().filter_map(|node| Some(&*node.name.as_ref()?.text)).collect();
        let mut value_names = Vec::new();
        for node in nodes {
            match &node.kind {
                Kind::Bool => value_names.extend(["true", "false"]),
                Kind::Enum(values) => value_names.extend(values.values.iter().map(|value| &*value.name)),
                Kind::Tag(Tag { name, .. }) | Kind::Literal(Constant::String(name)) => value_names.push(name),
                _ => {}
            }
        }
        Outermost { target, fields, type_names, value_names }
    }

    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().copied().find(|field| field.key.as_ref().is_some_and(|key| is_alike(name, &key.name)))
    }

    /// Whether a key or a label says that the answer is under it.
    pub fn is_label(&self, name: &str) -> bool {
        cues::names_answer(name) || self.type_names.iter().any(|known| is_alike(name, known))
    }

    /// Whether the answer is a map or a JSON value, so that no key tells anything about it.
    pub fn takes_any_key(&self) -> bool {
        let node = &self.target.graph[self.target.edge.to];
        node.facts.takes_rest || matches!(self.target.kind(), Kind::Json(_))
    }

    /// Whether the answer is a list, and `value` is an object that looks like one of its items.
    pub fn is_item(&self, value: Loose<'_>) -> bool {
        let is_object = matches!(self.target.kind(), Kind::List(_)) && value.token() == Token::Object;
        is_object && value.members().any(|(key, _)| self.field(key.raw()).is_some())
    }

    /// Whether `value` is an attempt at the answer, however badly it fits.
    pub fn is_attempt(&self, value: Loose<'_>) -> bool {
        match (value.token(), self.target.kind()) {
            (Token::List, _) => {
                self.target.accepts(JsonKinds::ARRAY)
                    || value.children().next().is_some_and(|item| self.is_attempt(item))
            }
            (Token::Object, Kind::Map(_)) => true,
            (Token::Object, _) => {
                let is_own = |(key, _): (Loose<'_>, _)| self.field(&key.text()).is_some() && key.raw() != "type";
                value.members().any(is_own) || self.wrapped(value).is_some_and(|inner| self.is_attempt(inner))
            }
            _ => true,
        }
    }

    /// What `value` holds, if it is a wrapper: an object that has nothing else which could be part of the answer.
    fn wrapped<'t>(&self, value: Loose<'t>) -> Option<Loose<'t>> {
        if value.token() != Token::Object || failure_in(value).is_some() {
            return None;
        }
        if let Some((_, arguments)) = value
            .members()
            .find(|(key, inner)| cues::names_arguments(key.raw()) && (inner.is_container() || inner.is_quoted()))
        {
            return Some(arguments);
        }
        let is_remark = |key: Loose<'_>, inner: Loose<'_>| {
            cues::names_failure(key.raw()) || cues::names_remark(key.raw()) && !inner.is_container()
        };
        let is_own = |key: Loose<'_>| self.field(key.raw()).is_some();
        let (key, inner) =
            value.only_member().or_else(|| only(value.members().filter(|&(key, inner)| !is_remark(key, inner))))?;
        let is_label = self.is_label(key.raw());
        let could_be_answer = match self.target.kind() {
            // In `{"ana": {"wins": 7}}`, the outer key is data.
            Kind::Map(_) => inner.is_container() && (is_label || key.raw().ends_with('s')),
            // `{"count": 3}` is no list of one number.
            Kind::List(_) => inner.is_container(),
            // The name of a flag may turn its meaning round, as in `{"is_invalid": true}`.
            Kind::Bool | Kind::Text(_) => is_label,
            _ if inner.is_container() || inner.raw().starts_with(['{', '[']) => true,
            Kind::Class(_) | Kind::Tuple(_) => false,
            _ => is_label || !cues::names_remark(key.raw()) && key.raw() != "code" && key.raw() != "message",
        };
        (could_be_answer && !value.members().any(|(key, _)| is_own(key) && key.raw() != "type")).then_some(inner)
    }
}

/// The value by which an object reports a failure, as in `{"error": ".."}` or `{"status": "failed"}`.
fn failure_in(object: Loose<'_>) -> Option<Loose<'_>> {
    let reports = |&(key, value): &(Loose<'_>, Loose<'_>)| match (key.raw(), value.word()) {
        ("success" | "ok", word) => word == Some(Word::Bool(false)),
        ("status", _) => !value.is_container() && cues::names_failure(value.raw()),
        (_, Some(Word::Null | Word::Bool(false))) => false,
        (key, _) if value.is_container() => cues::names_failure(key) && value.children().next().is_some(),
        (key, _) => cues::names_failure(key) && !value.raw().is_empty(),
    };
    object.members().find(reports).map(|(_, value)| value)
}

impl Fitter<'static> {
    /// Fits a value that stands for the whole answer.
    pub fn answer(&mut self, value: Loose<'_>, outermost: &Outermost) -> Draft {
        let length = value.raw().len();
        self.draft.json.reserve(length + length / 4);
        self.draft.fixes.reserve(length / 32);
        let Some(key) = outermost.target.envelope else {
            return self.fresh(|fitter| fitter.unwrapped(value, outermost, MAX_WRAPPERS));
        };
        // Only an empty object may be the envelope without its key. Any other is the value without its envelope.
        let may_be_empty = self.graph[self.graph.root.to].kind.fields().iter().all(|field| !field.required);
        let has_key = || value.members().any(|(name, _)| is_alike(&name.text(), &key.name));
        if value.token() == Token::Object && (may_be_empty && value.children().next().is_none() || has_key()) {
            let draft = self.part(value, self.graph.root.to);
            if draft.fits() || outermost.field(&key.name).is_none() {
                return draft;
            }
        }
        self.enveloped(outermost.target, |fitter| fitter.unwrapped(value, outermost, MAX_WRAPPERS))
    }

    /// Fits values that stand one after another for the items of a list.
    pub fn joined<'t>(&mut self, items: impl Iterator<Item = Loose<'t>>, item: NodeId, target: Target) -> Draft {
        self.enveloped(target, |fitter| {
            fitter.draft.coerce(Fix::Joined);
            fitter.enclosed(['[', ']'], |fitter| {
                for value in items {
                    fitter.draft.separate();
                    fitter.value(value, item);
                }
            });
        })
    }

    fn enveloped(&mut self, target: Target, write: impl FnOnce(&mut Self)) -> Draft {
        self.fresh(|fitter| match target.envelope {
            None => write(fitter),
            Some(key) => {
                fitter.draft.note(Fix::Reshaped);
                fitter.enclosed(['{', '}'], |fitter| {
                    fitter.draft.json.push_str(key.written(true));
                    write(fitter);
                });
            }
        })
    }

    fn unwrapped(&mut self, value: Loose<'_>, outermost: &Outermost, wrappers: usize) {
        let (target, mark) = (outermost.target, self.draft.mark());
        self.value(value, target.edge.to);
        let cost = self.draft.cost_since(&mark);
        // A class whose fields are all optional fits any object.
        let is_foreign = cost.known_keys == 0 && cost.unread_keys > 0;
        if cost.misfits == 0 && !is_foreign {
            return;
        }
        let inner = outermost.wrapped(value).filter(|_| wrappers > 0);
        if let Some(inner) = inner.filter(|&inner| outermost.is_attempt(inner)) {
            self.draft.rewind(&mark);
            self.draft.note_syntax(value);
            self.draft.coerce(Fix::Wrapper);
            return self.unwrapped(inner, outermost, wrappers - 1);
        }
        let failure = failure_in(value).filter(|_| value.token() == Token::Object);
        if let Some(failure) = failure.filter(|_| matches!(target.kind(), Kind::Map(_)) || !outermost.is_attempt(value))
        {
            let said = if failure.is_quoted() { format!(": {}", quoted(&failure.text())) } else { String::new() };
            self.draft.refuse_at(0, ErrorKind::NoAnswer, || format!("the reply reports a failure{said}"));
        } else if cost.misfits == 0 {
            self.draft.refuse_at(0, ErrorKind::Shape, || "the object has none of the expected keys".to_owned());
        } else if value.token() == Token::List && !target.accepts(JsonKinds::ARRAY) && value.children().nth(1).is_some()
        {
            self.draft.refuse_at(0, ErrorKind::Ambiguous, || "expected one value, found a list of several".to_owned());
        }
    }
}
