//! Gives another wire form to the types that a consumer refuses.

use crate::graph::{
    Absent, Class, Edge, Field, Graph, Key, Kind, NodeId, Null, Omission, Quoting, RuleId, Selector, Source, StandIn,
    StandsFor,
};
use crate::json::JsonKinds;
use crate::schema::profile::{Maps, Objects, Presence, Root, Tuples, WireRules};
use std::cell::LazyCell;
use std::collections::HashSet;

const NULLABLE_NOTE: &str = "Null in place of this object leaves the field out. Null under \"set\" sets it to null.";

pub(super) fn reshape(graph: &mut Graph, rules: &WireRules) {
    let size = graph.ids().len();
    let has_tuples = graph.ids().any(|id| matches!(graph[id].kind, Kind::Tuple(_)));
    graph.folds_case = rules.drifts_in_case;
    graph.asserts_formats = true;
    graph.lists_only_known_names = true;
    if rules.maps == Maps::Entries {
        wrap_maps_beside_lists(graph);
        name_flattened_maps(graph);
        list_map_entries(graph);
    }
    if let Tuples::Objects(prefix) = rules.mixed_tuples {
        key_mixed_tuples(graph, prefix);
    }
    if rules.objects == Objects::Closed {
        close_classes(graph);
    }
    if rules.json == Quoting::Quoted {
        quote_json(graph, rules);
    }
    if matches!(rules.presence, Presence::Null | Presence::Budgeted(_)) {
        wrap_nullables(graph);
    }
    if rules.root == Root::Object {
        require_object_root(graph, rules);
    }
    // The other steps that change a fact add a node, or have analysed the graph themselves.
    if has_tuples || graph.ids().len() > size {
        graph.analyse();
    }
}

pub(in crate::schema) fn close_classes(graph: &mut Graph) {
    for id in graph.ids() {
        if let Kind::Class(class) = &mut graph[id].kind {
            class.closed = true;
        }
    }
}

fn keyed(name: &'static str, part: usize, edge: Edge) -> Field {
    Field::new(Some(Key::new(name, &[])), Source::Part(part), edge)
}

fn list_map_entries(graph: &mut Graph) {
    for id in graph.ids() {
        let Kind::Map(map) = &graph[id].kind else { continue };
        let fields = vec![keyed("key", 0, map.key.clone()), keyed("value", 1, map.value.clone())];
        let entry = graph.add(Kind::Class(Class::new(fields, true)));
        if let Kind::Map(map) = &mut graph[id].kind {
            map.entry = Some(entry);
        }
    }
}

/// As entries, an empty map would be taken for an empty list. A Rust enum's stored form has them bare, so this is for
/// imported unions alone.
fn wrap_maps_beside_lists(graph: &mut Graph) {
    let (is_imported, mut maps) = (LazyCell::new(|| graph.imported_nodes()), Vec::new());
    for id in graph.ids() {
        if let Kind::Union(union) = &graph[id].kind
            && graph[id].facts.accepts.overlaps(JsonKinds::ARRAY)
            && is_imported[id.index()]
        {
            let members = union.members.iter().map(|member| member.node);
            maps.extend(members.filter(|&member| matches!(graph[graph.resolve(member)].kind, Kind::Map(_))));
        }
    }
    for member in maps {
        let wrapper = wrap(graph, "entries", graph[member].kind.fields()[0].edge.clone());
        graph[member].kind.fields_mut()[0].edge = Edge::to(wrapper);
    }
}

/// An object that has the value under `key`, and stands for it.
fn wrap(graph: &mut Graph, key: &'static str, edge: Edge) -> NodeId {
    let value = Field { source: Source::Inner, ..keyed(key, 0, edge) };
    graph.add(Kind::Class(Class { stands_for: StandsFor::Content, ..Class::new(vec![value], true) }))
}

/// A list cannot share an object, so a flattened map becomes a field under its Rust name.
fn name_flattened_maps(graph: &mut Graph) {
    let is_map =
        |field: &Field| field.key.is_none() && matches!(graph[graph.resolve(field.edge.to)].kind, Kind::Map(_));
    let mut found: Vec<(NodeId, usize, HashSet<String>)> = Vec::new();
    for holder in graph.ids().filter(|&id| matches!(&graph[id].kind, Kind::Class(class) if !class.flattened.is_empty()))
    {
        let parts = graph.same_value_nodes(holder);
        // A newtype that is not a variant leaves this to the field that holds it.
        let is_owner = |&&part: &&NodeId| graph[part].name.is_none() || matches!(graph[part].kind, Kind::Class(_));
        for &part in parts.iter().filter(is_owner) {
            let Some(index) = graph[part].kind.fields().iter().position(is_map) else { continue };
            let at = found.iter().position(|(known, ..)| *known == part).unwrap_or_else(|| {
                found.push((part, index, HashSet::new()));
                found.len() - 1
            });
            for &sharer in &parts {
                for key in graph[sharer].kind.fields().iter().filter_map(|field| field.key.as_ref()) {
                    key.spellings().for_each(|name| _ = found[at].2.insert(name.to_string()));
                }
            }
        }
    }
    for (id, index, taken) in found {
        let kind = &mut graph[id].kind;
        if let Kind::Alias(field) = kind {
            *kind = Kind::Class(Class::new(vec![(**field).clone()], true));
        }
        let field = &mut kind.fields_mut()[index];
        let mut name = String::from(if field.is_named() { &*field.rust_name } else { "entries" });
        while taken.contains(&name) {
            name.push('_');
        }
        (field.key, field.was_flattened) = (Some(Key::new(name, &[])), true);
        (field.absent, field.required) = (Absent::Reads(StandIn::EmptyList), field.omission != Omission::Always);
    }
}

/// A tuple whose positions differ becomes an object with the keys `"0"`, `"1"` and so on.
fn key_mixed_tuples(graph: &mut Graph, prefix: &str) {
    let is_mixed = |id: &NodeId| match &graph[*id].kind {
        Kind::Tuple(fields) => !fields.windows(2).all(|pair| same_field(graph, &pair[0], &pair[1])),
        _ => false,
    };
    for id in graph.ids().filter(is_mixed).collect::<Vec<_>>() {
        let mut fields = graph[id].kind.fields().to_vec();
        for (at, field) in fields.iter_mut().enumerate() {
            field.key = Some(Key::new(format!("{prefix}{at}"), &[]));
        }
        graph[id].kind = Kind::Class(Class { stands_for: StandsFor::Tuple, ..Class::new(fields, true) });
    }
}

/// Whether two positions of a tuple are sure to have one schema.
fn same_field(graph: &Graph, a: &Field, b: &Field) -> bool {
    a.description == b.description && same_edge(graph, &a.edge, &b.edge)
}

fn same_edge(graph: &Graph, a: &Edge, b: &Edge) -> bool {
    let wording = |&rule: &RuleId| (&graph[rule].source, graph[rule].is_warning);
    a.format == b.format && a.rules.iter().map(wording).eq(b.rules.iter().map(wording)) && same_node(graph, a.to, b.to)
}

fn same_node(graph: &Graph, a: NodeId, b: NodeId) -> bool {
    let (first, second) = (&graph[a], &graph[b]);
    if first.name.is_some() || second.name.is_some() {
        return a == b;
    }
    if (&first.keywords, &first.description) != (&second.keywords, &second.description) {
        return false;
    }
    match (&graph[a].kind, &graph[b].kind) {
        (Kind::Int(a), Kind::Int(b)) => a == b,
        (Kind::Text(a), Kind::Text(b)) => a == b,
        (Kind::Optional(a), Kind::Optional(b))
        | (Kind::Validated(a), Kind::Validated(b))
        | (Kind::Converted(a), Kind::Converted(b)) => same_edge(graph, a, b),
        (Kind::List(a), Kind::List(b)) => {
            (a.unique, a.length) == (b.unique, b.length) && same_edge(graph, &a.item, &b.item)
        }
        (Kind::Map(a), Kind::Map(b)) => same_edge(graph, &a.key, &b.key) && same_edge(graph, &a.value, &b.value),
        (Kind::Tuple(a), Kind::Tuple(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_field(graph, a, b)),
        (Kind::Null, Kind::Null)
        | (Kind::Bool, Kind::Bool)
        | (Kind::Float(_), Kind::Float(_))
        | (Kind::BigInt(_, _), Kind::BigInt(_, _))
        | (Kind::Json(_), Kind::Json(_)) => true,
        _ => false,
    }
}

/// Makes each `serde_json::Value` travel as a string of JSON text.
fn quote_json(graph: &mut Graph, rules: &WireRules) {
    if !graph.ids().any(|id| matches!(graph[id].kind, Kind::Json(_))) {
        return;
    }
    let took_null: Vec<bool> = graph.ids().map(|id| graph[id].takes_null()).collect();
    for id in graph.ids() {
        if let Kind::Json(spelling) = &mut graph[id].kind {
            *spelling = Quoting::Quoted;
        }
    }
    graph.analyse();
    let quotes_null: Vec<bool> = graph.ids().map(|id| took_null[id.index()] && !graph[id].takes_null()).collect();
    for id in graph.ids() {
        for field in graph[id].kind.fields_mut().iter_mut().filter(|field| quotes_null[field.edge.to.index()]) {
            if field.absent == Absent::Reads(StandIn::Nothing) {
                continue;
            }
            if field.absent == Absent::Reads(StandIn::Null) {
                field.absent = Absent::Reads(StandIn::QuotedNull);
            }
            // The string can say null itself, and a second null would only be mistaken for it.
            field.required |=
                rules.presence != Presence::AsDeclared && field.key.is_some() && field.omission != Omission::Always;
        }
    }
}

/// Where absence and null differ, and null must stand for absence, a value travels as `{"set": value}`.
fn wrap_nullables(graph: &mut Graph) {
    for id in graph.ids() {
        for index in 0..graph[id].kind.fields().len() {
            let field = &graph[id].kind.fields()[index];
            if field.key.is_none()
                || field.absent != Absent::Reads(StandIn::Nothing)
                || !graph[field.edge.to].takes_null()
            {
                continue;
            }
            let wrapper = wrap(graph, "set", field.edge.clone());
            graph[wrapper].description = Some(NULLABLE_NOTE.to_owned());
            let field = &mut graph[id].kind.fields_mut()[index];
            (field.edge, field.required, field.null) = (Edge::to(wrapper), true, Null::MeansDefault);
        }
    }
}

pub(in crate::schema) fn require_object_root(graph: &mut Graph, rules: &WireRules) {
    if !is_fit_root(graph, rules) {
        envelop(graph, rules);
    }
}

/// Whether the root is one object, with no choice of variants in it and no key that the consumer refuses.
fn is_fit_root(graph: &Graph, rules: &WireRules) -> bool {
    graph.same_value_nodes(graph.root.to).into_iter().all(|id| match &graph[id].kind {
        // It would fit, but stored documents have such a root in an envelope.
        Kind::Class(class) if class.stands_for == StandsFor::Unit => false,
        Kind::Class(class) => {
            class.fields.iter().filter_map(|field| field.key.as_ref()).all(|key| (rules.takes_root_key)(&key.name))
        }
        Kind::Map(map) => map.entry.is_none(),
        Kind::Union(union) => matches!(union.selector, Selector::Known),
        kind => kind.wrapped().is_some(),
    })
}

/// Puts the root under `"value"`, in an object of its own.
fn envelop(graph: &mut Graph, rules: &WireRules) {
    let mut field = keyed("value", 0, graph.root.clone());
    if graph[field.edge.to].takes_null() {
        field.absent = Absent::Reads(StandIn::Null);
        let is_json = matches!(graph[graph.resolve(field.edge.to)].kind, Kind::Json(_));
        field.required = rules.presence != Presence::Absence || is_json;
    }
    let envelope = Class { stands_for: StandsFor::Root, ..Class::new(vec![field], rules.objects == Objects::Closed) };
    graph.root = Edge::to(graph.add(Kind::Class(envelope)));
    graph.enveloped = true;
}
