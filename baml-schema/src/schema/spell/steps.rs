//! The steps from a graph to its JSON Schema: choosing what goes under `$defs`, lowering, spelling and measuring.

use super::size;
use super::speller::spell;
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{Graph, Kind};
use crate::schema::layout::{DefsLayout, MAX_COPIED};
use crate::schema::lower::{SchemaOptions, lower, lower_inlining};
use crate::schema::profile::{Definitions, Profile};
use crate::schema::tree::SchemaTree;
use serde_json::Value;

/// Where copying a type is the only way to use it twice, there may be more copies.
const MAX_COPIED_WITHOUT_REFS: usize = 5 * MAX_COPIED;

/// Fails if the schema is larger than the consumer takes.
pub(in crate::schema) fn schema(graph: &Graph, options: SchemaOptions<'_>, profile: &Profile) -> Result<Value, Error> {
    match profile.style.definitions {
        Definitions::AsDeclared => spell_within_limits(&lower(graph, options), profile),
        _ => with_fewest_definitions(graph, options, profile),
    }
}

/// Writes declarations in place, unless only sharing them keeps the schema small enough.
fn with_fewest_definitions(graph: &Graph, options: SchemaOptions<'_>, profile: &Profile) -> Result<Value, Error> {
    if has_nothing_to_share(graph) {
        return spell_within_limits(&lower_inlining(graph, options, &|_| true), profile);
    }
    let all_defined = lower_inlining(graph, options, &|_| false);
    let write = |layout: &DefsLayout| {
        spell_within_limits(&lower_inlining(graph, options, &|id| !layout.defines(&all_defined, id)), profile)
    };
    let mut layout = DefsLayout::of(&all_defined);
    let max_copied =
        if profile.style.definitions == Definitions::Refused { MAX_COPIED_WITHOUT_REFS } else { MAX_COPIED };
    if !layout.copies_more_than(max_copied)
        && let Ok(schema) = write(&layout)
    {
        return Ok(schema);
    }
    layout.define_repeated();
    write(&layout)
}

/// Whether every node is written once, which is so for most types.
fn has_nothing_to_share(graph: &Graph) -> bool {
    let mut is_used = vec![false; graph.ids().len()];
    graph.ids().all(|id| {
        let is_multiplied =
            graph[id].facts.recursive || matches!(&graph[id].kind, Kind::Class(class) if !class.flattened.is_empty());
        !is_multiplied
            && graph[id].kind.children().into_iter().all(|child| !std::mem::replace(&mut is_used[child.index()], true))
    })
}

fn spell_within_limits(tree: &SchemaTree, profile: &Profile) -> Result<Value, Error> {
    if let (Definitions::Refused, [defined, ..]) = (profile.style.definitions, &tree.definitions[..]) {
        let problem = format!(
            "{} takes no `$ref`, and `{}` lies too deep, or is used too often, to be written out in each place. Split the type",
            profile.name, defined.name
        );
        return Err(Error::new(ErrorKind::Unsupported, Issue::new("", problem)));
    }
    let schema = spell(tree, profile);
    size::check(&schema, profile).map(|()| schema)
}
