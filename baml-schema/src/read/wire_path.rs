//! From a place in a value's neutral form to the same place in the document that the value was read from.

use crate::error::IssueKind;
use crate::graph::{Class, Field, Graph, Kind, Map, NodeId, Quoting, Source, StandsFor, Violation};
use crate::json::{Step, pointer};
use crate::view::{Reflect, Untyped};
use crate::wording::excerpt;

/// The violation with its steps through the dialect's reshaping of `value`, which was read as `node`.
pub(super) fn wire_path(graph: &Graph, node: NodeId, value: &Untyped, violation: &Violation) -> Violation {
    let mut walk = PathWalk {
        graph,
        neutral: &violation.steps,
        wire: Vec::new(),
        is_of_key: violation.kind == IssueKind::UnknownKey,
    };
    let mut place = (node, value);
    while let Some(next) = walk.descend(place) {
        place = next;
    }
    let PathWalk { neutral, mut wire, .. } = walk;
    let mut message = violation.message.clone();
    // No pointer leads into a string.
    if matches!(graph[place.0].kind, Kind::Json(Quoting::Quoted)) && !neutral.is_empty() {
        message = format!("at {} in its JSON: {message}", excerpt(&pointer(neutral)));
    } else {
        wire.extend_from_slice(neutral);
    }
    Violation { steps: wire, kind: violation.kind, message }
}

struct PathWalk<'a> {
    graph: &'a Graph,
    /// The steps that are left.
    neutral: &'a [Step],
    wire: Vec<Step>,
    /// The last step leads to a key, and not to its value.
    is_of_key: bool,
}

type Located<'a> = (NodeId, &'a Untyped);

impl<'a> PathWalk<'a> {
    /// Goes one node down, if the way leads on.
    fn descend(&mut self, (id, value): Located<'a>) -> Option<Located<'a>> {
        let parts = match value {
            Untyped::Record(record) => &record.fields.0[..],
            Untyped::List(items) => &items.0,
            _ => &[],
        };
        match (&self.graph[id].kind, value, self.neutral.first()) {
            (_, Untyped::Absent, _) => None,
            (kind, ..) if kind.wraps_value() => {
                self.wire.extend(kind.fields()[0].step(None));
                Some((kind.fields()[0].edge.to, value))
            }
            (.., None) => None,
            (Kind::Optional(inner), ..) => Some((inner.to, value)),
            (Kind::Union(union), Untyped::Record(record), _) => Some((union.member_of(record.variant)?.node, value)),
            (Kind::Alias(field), ..) => part(field, parts),
            (Kind::List(list), _, Some(&Step::Index(index))) => {
                self.take(Step::Index(index), (list.item.to, parts.get(index)?))
            }
            (
                kind @ (Kind::Tuple(_) | Kind::Class(Class { stands_for: StandsFor::Tuple, .. })),
                _,
                Some(&Step::Index(index)),
            ) => {
                let field = kind.fields().get(index)?;
                self.take(field.step(Some(index))?, part(field, parts)?)
            }
            (Kind::Class(class), _, Some(Step::Key(key))) => {
                match class.names.find(key).map(|index| &class.fields[index]) {
                    Some(field) if !field.was_flattened => self.take(field.step(None)?, part(field, parts)?),
                    _ => {
                        let rest = class.fields.iter().find(|field| field.key.is_none() || field.was_flattened)?;
                        self.wire.extend(rest.step(None));
                        part(rest, parts)
                    }
                }
            }
            (Kind::Map(map), Untyped::Map(entries), Some(Step::Key(key))) => self.entry(map, &entries.0, key),
            _ => None,
        }
    }

    fn entry(&mut self, map: &Map, entries: &'a [(Untyped, Untyped)], key: &str) -> Option<Located<'a>> {
        let is_it =
            |(known, _): &(Untyped, Untyped)| self.graph.key_text(map.key.to, &known.__view()).as_deref() == Some(key);
        let index = entries.iter().position(is_it)?;
        let step = match map.entry {
            Some(entry) => {
                self.wire.push(Step::Index(index));
                self.graph[entry].kind.fields()[usize::from(!self.is_of_key || self.neutral.len() > 1)].step(None)?
            }
            None => Step::Key(key.into()),
        };
        self.take(step, (map.value.to, &entries[index].1))
    }

    /// Takes the next neutral step, which is `step` in the document.
    fn take(&mut self, step: Step, to: Located<'a>) -> Option<Located<'a>> {
        self.neutral = self.neutral.get(1..)?;
        self.wire.push(step);
        Some(to)
    }
}

fn part<'a>(field: &Field, parts: &'a [Untyped]) -> Option<Located<'a>> {
    let Source::Part(index) = field.source else { return None };
    Some((field.edge.to, parts.get(index)?))
}
