//! How refs bubble up to the holders that bind them, or to the codec.

use super::compile_time::{Ty, assignable, structure};
use super::types::Ref;
use crate::graph::soundness::COMPUTE_REF_RULE;
use crate::graph::{Computed, Field, Graph, Kind, NodeId, NodeMap, RuleId};
use crate::sort;

/// What a codec must know of a type's refs.
#[derive(Default)]
pub(crate) struct Refs {
    /// Those that no holder binds.
    pub free: Vec<&'static Ref>,
    /// Why nothing can be decoded, whatever the codec binds: a holder's binding lacks its ref's structure, or a
    /// dynamic field has no type.
    pub misbound: Vec<String>,
}

struct Tracer<'a> {
    graph: &'a Graph,
    declared: &'a NodeMap<&'static [Ref]>,
    bound_types: &'a [(RuleId, Ty)],
}

/// The error is what the compiler would have refused, had it seen the type.
pub(super) fn trace(
    graph: &Graph,
    declared: &NodeMap<&'static [Ref]>,
    bound_types: &[(RuleId, Ty)],
) -> Result<Refs, String> {
    let mut names = Vec::new();
    for own in graph.ids().filter_map(|id| declared.get(id)) {
        names.extend(own.iter().map(|declared| declared.name));
    }
    sort::by(&mut names, Ord::cmp);
    names.dedup();
    if names.is_empty() {
        return Ok(Refs::default());
    }
    let (tracer, parents, mut refs) = (Tracer { graph, declared, bound_types }, graph.parents(), Refs::default());
    for name in names {
        let needs = graph.settle(&parents, false, |id, needs| {
            tracer.own(name, id).is_some() || tracer.passing(name, id).iter().any(|child| needs[child.index()])
        });
        for id in graph.ids() {
            tracer.check_holder(id, name, &needs, &mut refs.misbound)?;
        }
        refs.free.append(&mut tracer.declarations(name, graph.root.to));
        for id in graph.ids() {
            // What lies behind a boundary is checked on its own, so only the codec can bind its refs.
            if let Kind::Dynamic(inner, _) = &graph[id].kind {
                refs.free.append(&mut tracer.declarations(name, inner.to));
            }
        }
    }
    Ok(refs)
}

impl Tracer<'_> {
    fn check_holder(&self, id: NodeId, name: &str, needs: &[bool], misbound: &mut Vec<String>) -> Result<(), String> {
        let node = &self.graph[id];
        let fields = node.kind.fields();
        let holder = node.name.as_ref().map_or("a variant".to_owned(), |name| format!("`{}`", name.text));
        let is_shadowed = matches!(node.kind, Kind::Class(_)) && fields.iter().any(|field| *field.rust_name == *name);
        for field in fields.iter().filter(|field| needs[field.edge.to.index()]) {
            let through = &field.rust_name;
            match field.binds.iter().find(|(bound, _)| **bound == *name) {
                None if is_shadowed => {
                    return Err(format!(
                        "the ref `{name}` reaches {holder} through `{through}`, and {holder} has a field of that name. \
                         Write `#[baml(bind({name} = \"..\"))]` on `{through}`"
                    ));
                }
                Some(_) if self.is_computed_with(name, field.edge.to) => {
                    return Err(format!("{holder} binds the ref `{name}`, and {COMPUTE_REF_RULE}"));
                }
                Some((_, rule)) => {
                    let source = &self.graph[*rule].source;
                    let (_, given) = self.bound_types[self.bound_types.partition_point(|(known, _)| known.0 < rule.0)];
                    for Ref { ty, .. } in self.declarations(name, field.edge.to) {
                        let problem = || format!("{holder} binds the ref `{name}` to `{source}`, which is not `{ty}`");
                        if !assignable(given, ty) {
                            return Err(problem());
                        }
                        if let Err(misfit) = structure::check_expression(given, ty) {
                            misbound.push(format!("{}{misfit}", problem()));
                        }
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Whether a computed field would read the ref `name` from a binding just above `start`.
    fn is_computed_with(&self, name: &str, start: NodeId) -> bool {
        let reached = self.graph.search(start, |id| self.passing(name, id));
        let reads_it = |computed: &Computed| self.graph[computed.rule].refs().any(|read| read == name);
        reached.iter().any(|&(id, _)| self.graph[id].kind.computed().iter().any(reads_it))
    }

    /// The declaration of the ref `name` that the node itself has.
    fn own(&self, name: &str, id: NodeId) -> Option<&'static Ref> {
        self.declared.get(id)?.iter().find(|declared| declared.name == name)
    }

    /// The declarations of the ref `name` that a binding just above `start` would serve.
    fn declarations(&self, name: &str, start: NodeId) -> Vec<&'static Ref> {
        let reached = self.graph.search(start, |id| self.passing(name, id));
        reached.iter().filter_map(|&(id, _)| self.own(name, id)).collect()
    }

    /// The children through which the ref `name` bubbles into `id`.
    fn passing(&self, name: &str, id: NodeId) -> Vec<NodeId> {
        let passes = |field: &&Field| field.binds.iter().all(|(bound, _)| **bound != *name);
        let kind = &self.graph[id].kind;
        let fields = kind.fields().iter().chain(kind.computed().iter().map(|computed| &computed.field));
        match kind {
            Kind::Dynamic(..) => Vec::new(),
            Kind::Class(_) | Kind::Tuple(_) | Kind::Alias(_) => {
                fields.filter(passes).map(|field| field.edge.to).collect()
            }
            _ => kind.children(),
        }
    }
}
