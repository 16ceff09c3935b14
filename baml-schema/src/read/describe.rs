//! What was expected and what was found, in words.

use crate::error::{Issue, IssueKind};
use crate::graph::{Graph, Kind, Names, NodeId, Quoting, Selector, Tag, Union};
use crate::json::{JsonKinds, Limits, Repeats, Scanner};
use crate::scalar::Constant;
use crate::wording::{alternatives, count, excerpt, nearest_first, quoted, suggestion};

/// What `node` takes, such as "an integer or null".
pub(crate) fn expectation(graph: &Graph, node: NodeId) -> String {
    expectation_near(graph, node, None)
}

/// The same, with the names that are most like `found` first, where there are too many to list.
fn expectation_near(graph: &Graph, node: NodeId, found: Option<&str>) -> String {
    let mut choices: Vec<_> = ways_to_fit(graph, node).flat_map(|id| nouns(graph, id)).collect();
    choices.sort_by_key(|choice| choice == "null");
    let mut seen = std::collections::HashSet::new();
    choices.retain(|choice| seen.insert(choice.clone()));
    found.into_iter().for_each(|found| nearest_first(&mut choices, found));
    alternatives(choices)
}

/// `node`, and the members and inner types that may take its value.
fn ways_to_fit(graph: &Graph, node: NodeId) -> impl Iterator<Item = NodeId> {
    let inside = |id: NodeId| match &graph[id].kind {
        Kind::Class(_) => Vec::new(),
        kind => kind.same_value_children(),
    };
    graph.search(node, inside).into_iter().map(|(id, _)| id).filter(|id| graph[*id].has_form())
}

fn nouns(graph: &Graph, id: NodeId) -> Vec<String> {
    vec![match &graph[id].kind {
        Kind::Null | Kind::Optional(_) => "null".into(),
        Kind::Bool => "true or false".into(),
        Kind::Int(_) | Kind::BigInt(Quoting::Bare, _) => "an integer".into(),
        Kind::BigInt(Quoting::Quoted, _) => "an integer in a string, such as \"12\"".into(),
        Kind::Float(_) => "a number".into(),
        Kind::Text(text) => text.expected.to_string(),
        Kind::Literal(Constant::String(text) | Constant::BigInt(text)) => quoted(text),
        Kind::Literal(literal) => literal.to_string(),
        Kind::Tag(tag) => quoted(&tag.name),
        Kind::Enum(values) if values.is_numbered => {
            return values.values.iter().map(|value| format!("{} ({})", value.name, value.rust_name)).collect();
        }
        Kind::Enum(values) => return values.values.iter().map(|value| quoted(&value.name)).collect(),
        Kind::Json(Quoting::Bare) => "any JSON value".into(),
        Kind::Json(Quoting::Quoted) => "a string that holds JSON".into(),
        Kind::List(list) if !graph[list.item.to].has_form() => "an empty array".into(),
        Kind::List(list) => {
            list.length.map_or("an array".into(), |length| format!("an array of {}", count(length, "item")))
        }
        Kind::Tuple(fields) => format!("an array of {}", count(fields.len(), "item")),
        Kind::Map(map) if map.entry.is_some() => "an array of objects with \"key\" and \"value\"".into(),
        Kind::Class(class) => match &class.fields[..] {
            [only] if class.closed => only
                .key
                .as_ref()
                .map_or("an object".into(), |key| format!("an object with the key {}", quoted(&key.name))),
            _ => "an object".into(),
        },
        Kind::Map(_) => "an object".into(),
        _ => return Vec::new(),
    }]
}

/// `json` starts with the value that `node` does not take.
pub(super) fn mismatch(graph: &Graph, node: NodeId, json: &str) -> Issue {
    let names_key = matches!(&graph[node].kind, Kind::Union(Union { selector: Selector::Outside, .. }));
    let (found, name) = found(json, names_key);
    let names = ways_to_fit(graph, node).flat_map(|id| match &graph[id].kind {
        Kind::Enum(values) if !values.is_numbered => spellings(&values.names),
        Kind::Union(Union { selector: Selector::Outside, names, .. }) => spellings(names),
        Kind::Literal(Constant::String(name)) | Kind::Tag(Tag { name, .. }) => vec![&**name],
        _ => Vec::new(),
    });
    let names: Vec<_> = names.collect();
    let given = JsonKinds::starting_with(json.bytes().next().unwrap_or_default());
    let lists_such_values = |id: NodeId| {
        matches!(graph[id].kind, Kind::Enum(_) | Kind::Literal(_)) && graph[id].facts.accepts.overlaps(given)
    };
    let is_unknown = name.as_deref().map_or_else(
        || ways_to_fit(graph, node).any(lists_such_values),
        |name| !names.is_empty() && !names.contains(&name),
    );
    let meant = name.as_deref().map(|name| suggestion(name, names)).unwrap_or_default();
    let message = format!("expected {}, found {found}{meant}", expectation_near(graph, node, name.as_deref()));
    Issue::of(if is_unknown { IssueKind::UnknownName } else { IssueKind::WrongType }, message)
}

fn spellings(names: &Names) -> Vec<&str> {
    names.iter().map(|(name, _)| name).collect()
}

/// `json` starts with the value of the tag, if there is one.
pub(super) fn wrong_tag(graph: &Graph, union: &Union, json: Option<&str>, key: &str) -> Issue {
    let members = union.members.iter().enumerate();
    let tagged = members.filter(|(index, member)| !union.untagged.contains(index) && graph[member.node].has_form());
    let mut names: Vec<_> = tagged.map(|(_, member)| quoted(&member.name)).collect();
    let (kind, message) = match json.map(|json| found(json, false)) {
        Some((found, Some(name))) => {
            nearest_first(&mut names, &name);
            let meant = suggestion(&name, spellings(&union.names));
            (IssueKind::UnknownName, format!("expected {}, found {found}{meant}", alternatives(names)))
        }
        Some((found, None)) => (IssueKind::WrongType, format!("expected {}, found {found}", alternatives(names))),
        None => (IssueKind::Missing, format!("the field {} is missing: expected {}", quoted(key), alternatives(names))),
    };
    Issue::of(kind, message)
}

/// An object lacks the key that names a variant of its flattened enum.
pub(super) fn no_variant_key(graph: &Graph, union: &Union) -> String {
    let members = union.members.iter().filter(|member| graph[member.node].has_form());
    format!("a key is missing: expected {}", alternatives(members.map(|member| quoted(&member.name))))
}

/// The value that `json` starts with, and the name that it may have been meant as.
fn found(json: &str, names_key: bool) -> (String, Option<String>) {
    let mut scan = Scanner::new(json, Limits::DEFAULT, Repeats::Ignore);
    let words = match scan.peek() {
        b'"' => {
            let text = scan.string().unwrap_or_default();
            return (format!("the string {}", quoted(&text)), Some(text.into_owned()));
        }
        b'{' => match scan.open(b'}').and_then(|_| scan.key()) {
            Ok(key) if names_key => {
                return (format!("an object with the key {}", quoted(&key)), Some(key.into_owned()));
            }
            _ => "an object".to_owned(),
        },
        b'[' => "an array".to_owned(),
        b't' => "true".to_owned(),
        b'f' => "false".to_owned(),
        b'n' => "null".to_owned(),
        _ => format!("the number {}", excerpt(scan.number().unwrap_or_default())),
    };
    (words, None)
}
