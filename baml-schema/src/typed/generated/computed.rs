//! `compute`: a field that is filled while its holder is being made.

use crate::read::Slot;
use crate::source::derived::records::record_of;
use crate::source::derived::types::Definition;
use crate::typed::impls::prelude::*;
use crate::view::{CallFunctions, Declaration, Fields};
use crate::write::encode_at;

/// A struct or a variant that has computed fields, from before its own are read.
pub struct Unfinished {
    node: NodeId,
    at: usize,
    definition: &'static Definition,
    variant: usize,
}

/// The fields that it has so far.
struct Made<'a> {
    definition: &'static Definition,
    fields: &'a [View<'a>],
}

impl Unfinished {
    pub fn new(reader: &mut Reader<'_>, node: NodeId, definition: &'static Definition, variant: usize) -> Unfinished {
        Unfinished { node, at: reader.position(), definition, variant }
    }

    /// The field at `index`. `caller` calls the Rust functions of its expression.
    pub fn compute<T: BamlSchema>(
        &self,
        reader: &mut Reader<'_>,
        index: usize,
        fields: &[View<'_>],
        caller: &CallFunctions<'_>,
    ) -> Result<T, Stop> {
        let mut slot = None;
        self.fill(reader, index, fields, caller, &mut slot).and_then(|()| slot.ok_or(Stop))
    }

    fn fill(
        &self,
        reader: &mut Reader<'_>,
        index: usize,
        fields: &[View<'_>],
        caller: &CallFunctions<'_>,
        slot: &mut dyn Slot,
    ) -> Result<(), Stop> {
        let made = Made { definition: self.definition, fields };
        let holder = (record_of(&made, self.definition, self.variant), caller);
        reader.compute(
            (self.node, self.at),
            index,
            holder,
            |graph, node, view, limits| encode_at(graph, node, view, limits, None),
            slot,
        )
    }
}

impl Fields for Made<'_> {
    fn declaration(&self) -> &dyn Declaration {
        &self.definition
    }

    fn field(&self, index: usize) -> View<'_> {
        self.fields[index].again()
    }
}
