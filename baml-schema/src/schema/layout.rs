//! Which parts of a schema go under `$defs`. All others are written in place.

use super::tree::{JsonShape, Schema, SchemaTree};
use crate::graph::{NodeId, order};

/// How many schemas and enum values the copies of repeated types may add.
pub(super) const MAX_COPIED: usize = 4_000;

/// This much text counts as one more schema.
pub(super) const BYTES_PER_SCHEMA: usize = 2_000;

/// A piece of a schema that can be written in place, or once under `$defs`.
pub(super) struct Part {
    /// How many schemas and enum values it holds itself.
    pub size: usize,
    /// The parts inside it, once for each use.
    pub uses: Vec<usize>,
    pub is_defined: bool,
}

/// Part 0 is the root. Every cycle has a defined part.
pub(super) struct DefsLayout(pub Vec<Part>);

impl DefsLayout {
    /// The root and the definitions of `tree`, of which only the recursive ones stay defined.
    pub fn of(tree: &SchemaTree) -> DefsLayout {
        let part = |schema: &Schema| {
            let mut part = Part { size: 0, uses: Vec::new(), is_defined: false };
            for inner in schema.descendants() {
                part.size += inner.text_length() / BYTES_PER_SCHEMA;
                match &inner.shape {
                    JsonShape::Ref(id) => part.uses.push(1 + tree.position(*id)),
                    JsonShape::Enum(choices) => part.size += 1 + choices.values.len(),
                    _ => part.size += 1 + inner.keywords.allowed.as_ref().map_or(0, Vec::len),
                }
            }
            part
        };
        let mut layout = DefsLayout(vec![part(&tree.root)]);
        tree.definitions.iter().for_each(|entry| layout.0.push(part(&entry.schema)));
        layout.define_cycles(&|_| true);
        layout
    }

    /// Whether a declaration is defined, in a layout [`of`](Self::of) this tree.
    pub fn defines(&self, tree: &SchemaTree, id: NodeId) -> bool {
        tree.has_definition(id) && self.0[1 + tree.position(id)].is_defined
    }

    /// Defines the `eligible` parts that lie on a cycle which has no defined part yet.
    pub fn define_cycles(&mut self, eligible: &dyn Fn(usize) -> bool) {
        let on_cycle = order::on_cycle(self.0.len(), &|at| self.inlined_in(at));
        for (at, part) in self.0.iter_mut().enumerate() {
            part.is_defined |= on_cycle[at] && eligible(at);
        }
    }

    /// Whether the copies of repeated parts would add more than `limit`.
    pub fn copies_more_than(&self, limit: usize) -> bool {
        let mut sizes = vec![0; self.0.len()];
        for at in self.innermost_first() {
            sizes[at] = self.written_size(at, &sizes);
        }
        let written = (0..self.0.len()).filter(|&at| at == 0 || self.0[at].is_defined).map(|at| sizes[at]);
        written.fold(0, usize::saturating_add) > self.0.iter().map(|part| part.size).sum::<usize>() + limit
    }

    /// Defines each part that is used more than once, unless it is as short as a `$ref`.
    pub fn define_repeated(&mut self) {
        let (mut sizes, mut uses) = (vec![0; self.0.len()], vec![0usize; self.0.len()]);
        self.0.iter().flat_map(|part| &part.uses).for_each(|&used| uses[used] += 1);
        for at in self.innermost_first() {
            sizes[at] = self.written_size(at, &sizes);
            self.0[at].is_defined |= uses[at] > 1 && sizes[at] > 1;
        }
    }

    /// Defines enough parts that no more than `levels` are written inside each other.
    pub fn define_deep(&mut self, levels: usize) {
        let mut depths = vec![0; self.0.len()];
        for at in self.innermost_first() {
            depths[at] = 1 + self.inlined_in(at).into_iter().map(|inner| depths[inner]).max().unwrap_or(0);
            self.0[at].is_defined |= at > 0 && depths[at] >= levels;
        }
    }

    fn inlined_in(&self, at: usize) -> Vec<usize> {
        self.0[at].uses.iter().copied().filter(|&used| !self.0[used].is_defined).collect()
    }

    fn innermost_first(&self) -> Vec<usize> {
        order::post_order(self.0.len(), &mut (0..self.0.len()), &|at| self.inlined_in(at))
    }

    fn written_size(&self, at: usize, sizes: &[usize]) -> usize {
        let inner = self.0[at].uses.iter().map(|&used| if self.0[used].is_defined { 1 } else { sizes[used] });
        inner.fold(self.0[at].size, usize::saturating_add)
    }
}
