//! How refs bubble up to the holders that bind them, or to the codec.

use crate::graph::{Field, Graph, Kind, NodeId};
use crate::source::derived::compile_time::{assignable, structure};

impl Graph {
    pub(super) fn trace_refs(&mut self) -> Result<(), String> {
        let fields = || self.ids().map(|id| &self[id]).flat_map(|node| node.kind.fields());
        let held: Vec<_> = fields().flat_map(|field| &field.binds).map(|(name, _)| *name).collect();
        let mut names: Vec<_> =
            self.ids().map(|id| &self[id]).flat_map(|node| node.refs).map(|declared| declared.name).collect();
        names.sort_unstable();
        names.dedup();
        let parents = self.parents();
        let (mut free, mut misbound) = (Vec::new(), Vec::new());
        for name in names {
            let needs = self.settle(&parents, false, |id, needs| {
                self[id].refs.iter().any(|declared| declared.name == name)
                    || self.passing(name, id).iter().any(|child| needs[child.index()])
            });
            for id in self.ids() {
                self.check_holder(id, name, &needs, &mut misbound)?;
            }
            free.extend(self.declarations(name, self.root.to));
        }
        (self.free_refs, self.held_refs, self.misbound_refs) = (free, held, misbound);
        Ok(())
    }

    /// The error is what the compiler would have refused, had it seen the type. `misbound` gets what it never looks at.
    fn check_holder(&self, id: NodeId, name: &str, needs: &[bool], misbound: &mut Vec<String>) -> Result<(), String> {
        let fields = self[id].kind.fields();
        let holder = self[id].name.as_ref().map_or("a variant".to_owned(), |name| format!("`{}`", name.text));
        let is_shadowed = matches!(self[id].kind, Kind::Class(_)) && fields.iter().any(|field| field.rust_name == name);
        for field in fields.iter().filter(|field| needs[field.edge.to.index()]) {
            let through = field.rust_name;
            match field.binds.iter().find(|(bound, _)| *bound == name) {
                None if is_shadowed => {
                    return Err(format!(
                        "the ref `{name}` reaches {holder} through `{through}`, and {holder} has a field of that name. \
                         Write `#[baml(bind({name} = \"..\"))]` on `{through}`"
                    ));
                }
                Some((_, value)) => {
                    for super::definition::Ref { ty, .. } in self.declarations(name, field.edge.to) {
                        let source = value.rule.source;
                        let problem = || format!("{holder} binds the ref `{name}` to `{source}`, which is not `{ty}`");
                        if !assignable(value.ty, ty) {
                            return Err(problem());
                        }
                        if let Err(misfit) = structure::check_expression(value.ty, ty) {
                            misbound.push(format!("{}{misfit}", problem()));
                        }
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    /// The declarations of the ref `name` that a binding just above `start` would serve.
    fn declarations(&self, name: &str, start: NodeId) -> impl Iterator<Item = &'static super::definition::Ref> {
        let reached = self.search(start, |id| self.passing(name, id));
        reached.into_iter().flat_map(|(id, _)| self[id].refs).filter(move |declared| declared.name == name)
    }

    /// The children through which the ref `name` bubbles into `id`.
    fn passing(&self, name: &str, id: NodeId) -> Vec<NodeId> {
        let passes = |field: &&Field| field.binds.iter().all(|(bound, _)| *bound != name);
        match self[id].kind.fields() {
            [] => self[id].kind.children(),
            fields => fields.iter().filter(passes).map(|field| field.edge.to).collect(),
        }
    }
}
