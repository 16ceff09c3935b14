//! The little that the reader needs of a class's fields to find their keys and read their values.

use super::field::{Field, Null, Source};
use super::node_id::NodeId;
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

impl KeyTable {
    pub fn new(fields: &[Field], is_plain: &dyn Fn(NodeId) -> bool) -> KeyTable {
        let mut table = KeyTable::default();
        for (index, field) in (0..u64::BITS).zip(fields) {
            let slot = match field.source {
                Source::Part(slot) if field.null != Null::MeansDefault => slot,
                _ => usize::MAX,
            };
            let (key, node) = (field.key.as_ref().map_or(Prefix::NONE, |key| key.prefix), field.edge.to);
            table.rows.push(KeyRow { key, bit: 1 << index, slot, node, is_plain: is_plain(node) });
            table.keyed |= u64::from(field.key.is_some()) << index;
        }
        table
    }
}
