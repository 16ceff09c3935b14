//! A property that is a different constant in each object of a union is its tag.

use crate::graph::{Absent, Class, Graph, Key, Kind, Names, NodeId, Selector, Union};
use crate::scalar::Constant;
use std::collections::HashSet;
use std::sync::Arc;

pub(super) fn find_tags(graph: &mut Graph) {
    for id in graph.ids() {
        let Kind::Union(union) = &graph[id].kind else { continue };
        let (Some((key, tags)), Kind::Union(union)) = (shared_constant(graph, union), &mut graph[id].kind) else {
            continue;
        };
        union.selector = Selector::Field(key);
        union.names = tags.iter().enumerate().filter_map(|(index, tag)| Some((tag.clone()?, index))).collect::<Names>();
        union.untagged.retain(|&index| tags[index].is_none());
        for (member, tag) in union.members.iter_mut().zip(tags) {
            if let Some(tag) = tag {
                (member.name, member.rust_name) = (tag.clone(), tag);
            }
        }
    }
}

/// The key, and its value in each member that is a class.
fn shared_constant(graph: &Graph, union: &Union) -> Option<(Key, Vec<Option<Arc<str>>>)> {
    let class_of =
        |id: NodeId| if let Kind::Class(class) = &graph[graph.resolve(id)].kind { Some(class) } else { None };
    let classes: Vec<_> = union.members.iter().map(|member| class_of(member.node)).collect();
    let first = classes.iter().flatten().next().filter(|_| classes.iter().flatten().nth(1).is_some())?;
    constants(graph, first).take(8).find_map(|(key, _)| {
        let mut seen = HashSet::new();
        let mut tag_of =
            |class| constants(graph, class).find(|(own, _)| own.name == key.name).filter(|(_, tag)| seen.insert(*tag));
        let tags = classes.iter().map(|class| class.map_or(Some(None), |class| Some(Some(tag_of(class)?.1.clone()))));
        Some((key.clone(), tags.collect::<Option<_>>()?))
    })
}

/// The required fields that can be only one string.
fn constants<'g>(graph: &'g Graph, class: &'g Class) -> impl Iterator<Item = (&'g Key, &'g Arc<str>)> {
    class.fields.iter().filter(|field| field.absent == Absent::Refused).filter_map(|field| {
        match &graph[graph.resolve(field.edge.to)].kind {
            Kind::Literal(Constant::String(tag)) => Some((field.key.as_ref()?, tag)),
            _ => None,
        }
    })
}
