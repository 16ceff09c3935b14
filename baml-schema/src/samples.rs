//! Examples and defaults, in the form that the dialect gives their values.

use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{Annotated, Graph, Kind, NodeId, Null};
use crate::json::{Limits, parse_payload};
use crate::read::Decoder;
use crate::view::{Category, Reflect, Sample, View};
use crate::write::encode_at;
use serde_json::Value;

/// Whether some example or default can be written only by way of the graph in the neutral dialect.
pub(crate) fn need_neutral_graph(graph: &Graph, is_dynamic: bool) -> bool {
    let needs_it = |place: Annotated| {
        let (annotations, node) = (place.get(graph), place.node(graph));
        let examples = annotations.get("examples").and_then(Value::as_array).into_iter().flatten();
        is_dynamic && annotations.samples.is_some()
            || examples.chain(annotations.get("default")).any(|value| !is_same_in_every_dialect(graph, node, value))
    };
    graph.annotated().into_iter().any(needs_it)
}

/// Whether it is plain to see, which spares most types a neutral plan.
fn is_same_in_every_dialect(graph: &Graph, node: NodeId, value: &Value) -> bool {
    match (&graph[graph.seen_as(node)].kind, value) {
        (Kind::List(list), Value::Array(items)) => {
            items.iter().all(|item| is_same_in_every_dialect(graph, list.item.to, item))
        }
        (Kind::Json(_) | Kind::Class(_) | Kind::Dynamic(..) | Kind::BigInt(..), _)
        | (_, Value::Array(_) | Value::Object(_)) => false,
        _ => true,
    }
}

/// Rewrites those that are given as neutral JSON. One that does not fit its type stays as it is.
pub(crate) fn rewrite(graph: &mut Graph, neutral: &Decoder<'_>) {
    for place in graph.annotated() {
        let rewritten = |value: &Value| {
            let parts = neutral.to_rewrite(place.node(neutral.graph), &value.to_string()).ok();
            parts
                .and_then(|parts| encoded(graph, place, &parts.__view(), Some(neutral)).ok())
                .unwrap_or_else(|| value.clone())
        };
        let mut keywords = place.get(graph).keywords.clone();
        for (keyword, value) in &mut keywords {
            match (&**keyword, value) {
                ("default", default) => *default = rewritten(default),
                ("examples", Value::Array(all)) => all.iter_mut().for_each(|example| *example = rewritten(example)),
                _ => {}
            }
        }
        place.get_mut(graph).keywords = keywords;
    }
}

/// The graph with those that are Rust values among its annotations, or `None` if it has none.
pub(crate) fn with_rust_values(graph: &Graph, neutral: Option<&Decoder<'_>>) -> Result<Option<Graph>, Error> {
    let mut shown = None;
    for place in graph.annotated() {
        let (Some(samples), mut values) = (place.get(graph).samples, Vec::new()) else { continue };
        samples(&mut |sample, view| {
            if is_shown(sample, &view) {
                values.push((sample, encoded(graph, place, &view, neutral)));
            }
        });
        let annotations = place.get_mut(shown.get_or_insert_with(|| graph.clone()));
        let omits_null = place.field(graph).is_some_and(|field| field.null == Null::Omitted);
        for (sample, value) in values {
            match (sample, value) {
                (_, Ok(Value::Null)) if omits_null => {}
                (Sample::Example, Ok(value)) => annotations.add_example(value),
                (_, Ok(value)) => annotations.set("default", value),
                (Sample::Example | Sample::Default, Err(cause)) => {
                    let noun = if let Sample::Example = sample { "an example" } else { "the default" };
                    let problem = format!("{noun} of {} cannot be written: {cause}", place.name(graph));
                    return Err(Error::new(ErrorKind::Unsupported, Issue::new("", problem)));
                }
                // Nobody asked for this one, such as a variant that is skipped.
                (_, Err(_)) => {}
            }
        }
    }
    Ok(shown)
}

fn is_shown(sample: Sample, view: &View<'_>) -> bool {
    match (sample, view.again()) {
        (_, View::Absent) => false,
        (Sample::DefaultNamed(name), View::Record(record)) => {
            record.category == Category::Enum && record.fields.declaration().variant_name(record.variant, None) == name
        }
        _ => !matches!(sample, Sample::DefaultNamed(_)),
    }
}

fn encoded(graph: &Graph, place: Annotated, view: &View<'_>, neutral: Option<&Decoder<'_>>) -> Result<Value, Error> {
    let json = encode_at(graph, place.node(graph), view, Limits::DEFAULT, neutral)?;
    parse_payload(&json).ok_or_else(|| Error::new(ErrorKind::Unsupported, Issue::new("", "a schema cannot hold it")))
}
