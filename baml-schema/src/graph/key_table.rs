//! The little that the reader needs of a class's fields to find their keys and read their values.

use super::field::{Field, Null, Source};
use super::kind::Kind;
use super::node_id::NodeId;
use super::nodes::Graph;
use super::prefix::Prefix;

/// It has the first 64 fields, so that a set of them is one word.
#[derive(Clone, Default)]
pub(crate) struct KeyTable {
    pub rows: Vec<KeyRow>,
    /// The fields that have a key.
    pub keyed: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct KeyRow {
    /// `"name":`
    pub key: Prefix,
    /// The set of just this field.
    pub bit: u64,
    /// The index of the slot that is read as `node`. Where there is more to it than that, no slot has this index.
    pub slot: usize,
    pub node: NodeId,
    pub is_plain: bool,
}

impl Graph {
    /// Makes each class's table, once nothing more will change.
    pub fn tabulate_keys(&mut self) {
        for id in self.ids() {
            let Kind::Class(class) = &self[id].kind else { continue };
            let mut table = KeyTable::default();
            for (index, field) in (0..u64::BITS).zip(&class.fields) {
                table.rows.push(self.row(field, 1 << index));
                table.keyed |= u64::from(field.key.is_some()) << index;
            }
            if let Kind::Class(class) = &mut self[id].kind {
                class.table = table;
            }
        }
    }

    fn row(&self, field: &Field, bit: u64) -> KeyRow {
        let slot = match field.source {
            Source::Part(slot) if field.null != Null::MeansDefault => slot,
            _ => usize::MAX,
        };
        let (key, node) = (field.key.as_ref().map_or(Prefix::NONE, |key| key.prefix), field.edge.to);
        KeyRow { key, bit, slot, node, is_plain: self[node].facts.is_plain_scalar }
    }
}
