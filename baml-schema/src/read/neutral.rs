//! From an untyped value to its JSON in the neutral dialect, which undoes a dialect's reshaping.

use crate::graph::{self, Boundary, Class, Field, Graph, Kind, NodeId, Source, StandsFor};
use crate::view::{Content, Reflect, Untyped, UntypedRecord};
use serde_json::{Map, Value};
use std::mem::take;

/// `value` was read as `id`. Each level of it has a call of this on the stack, so the work is done elsewhere.
pub(super) fn neutral(graph: &Graph, id: NodeId, value: &mut Untyped) -> Value {
    match (&graph[id].kind, value) {
        (Kind::Optional(_), Untyped::Null) | (_, Untyped::Absent) => Value::Null,
        (
            Kind::Optional(inner)
            | Kind::Validated(inner)
            | Kind::Converted(inner)
            | Kind::Dynamic(inner, Boundary::Rust(_)),
            value,
        ) => neutral(graph, inner.to, value),
        (kind, value) if kind.wraps_value() => neutral(graph, kind.fields()[0].edge.to, value),
        (Kind::List(list), Untyped::List(items)) => of_items(graph, list.item.to, take(&mut items.0)),
        (Kind::Map(map), Untyped::Map(entries)) => of_entries(graph, map, take(&mut entries.0)),
        (_, Untyped::Record(record)) => of_record(graph, id, record),
        (_, Untyped::List(parts)) => of_parts(graph, id, &mut parts.0),
        (_, value) => scalar(take(value)).unwrap_or_else(|| of_parts(graph, id, &mut [])),
    }
}

/// `None` for a constant, whose value is in its node.
fn scalar(value: Untyped) -> Option<Value> {
    Some(match value {
        Untyped::Json(value) => *value,
        Untyped::Number(number, _) => number.into(),
        Untyped::Str(text) => String::from(text).into(),
        Untyped::Text(text) => text.0.into(),
        Untyped::Bool(value) => value.into(),
        Untyped::Int(value) => value.into(),
        Untyped::UInt(value) => value.into(),
        _ => return None,
    })
}

fn of_items(graph: &Graph, id: NodeId, items: Vec<Untyped>) -> Value {
    let mut values = Vec::with_capacity(items.len());
    for mut item in items {
        values.push(neutral(graph, id, &mut item));
    }
    Value::Array(values)
}

fn of_entries(graph: &Graph, map: &graph::Map, entries: Vec<(Untyped, Untyped)>) -> Value {
    let mut members = Map::with_capacity(entries.len());
    for (key, mut value) in entries {
        let key = graph.key_text(map.key.to, &key.__view()).unwrap_or_default();
        members.insert(key, neutral(graph, map.value.to, &mut value));
    }
    Value::Object(members)
}

fn of_record(graph: &Graph, id: NodeId, record: &mut UntypedRecord) -> Value {
    let id = match &graph[id].kind {
        Kind::Enum(values) => return values.value_of(record.variant).map(|value| values.json_of(value)).into(),
        Kind::Union(union) => union.member_of(record.variant).map_or(id, |member| member.node),
        _ => id,
    };
    // A dialect may have taken the quotes off a bigint.
    if let Kind::Literal(_) = graph[id].kind
        && let Content::Constant(constant) = record.declaration.content(record.variant)
    {
        return constant.to_json();
    }
    let mut value = of_parts(graph, id, &mut record.fields.0);
    if let (Value::Object(members), false) = (&mut value, record.others.is_empty()) {
        members.extend(take(&mut record.others));
    }
    value
}

/// A struct, a tuple or a variant, whose Rust fields are taken out of `parts`.
fn of_parts(graph: &Graph, id: NodeId, parts: &mut [Untyped]) -> Value {
    match &graph[id].kind {
        Kind::Tuple(fields) | Kind::Class(Class { fields, stands_for: StandsFor::Tuple, .. }) => {
            let length = fields.iter().rposition(|field| !is_absent(field, parts)).map_or(0, |last| last + 1);
            fields[..length].iter().map(|field| of_field(graph, field, parts)).collect()
        }
        Kind::Class(class) if class.stands_for == StandsFor::Root => of_field(graph, &class.fields[0], parts),
        Kind::Class(class) => object(graph, class, parts).into(),
        Kind::Alias(field) => of_field(graph, field, parts),
        Kind::Tag(tag) => (*tag.name).into(),
        Kind::Literal(constant) => constant.to_json(),
        _ => Value::Null,
    }
}

fn object(graph: &Graph, class: &Class, parts: &mut [Untyped]) -> Map<String, Value> {
    let mut members = Map::with_capacity(class.fields.iter().filter(|field| !is_absent(field, parts)).count());
    for field in &class.fields {
        if is_absent(field, parts) {
            continue;
        }
        match (field.key.as_ref().filter(|_| !field.was_flattened), of_field(graph, field, parts)) {
            (Some(key), value) => drop(members.insert(String::from(&*key.name), value)),
            (None, Value::Object(flattened)) => members.extend(flattened),
            (None, _) => {}
        }
    }
    members
}

fn is_absent(field: &Field, parts: &[Untyped]) -> bool {
    matches!(field.source, Source::Part(index) if matches!(parts[index], Untyped::Absent))
}

fn of_field(graph: &Graph, field: &Field, parts: &mut [Untyped]) -> Value {
    match field.source {
        Source::Part(index) => neutral(graph, field.edge.to, &mut parts[index]),
        Source::Whole | Source::Inner => of_parts(graph, field.edge.to, parts),
    }
}
