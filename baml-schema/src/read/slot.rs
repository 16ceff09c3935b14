//! The typed places that the reader fills, without knowing their types.

use super::reader::Reader;
use crate::graph::NodeId;
use crate::json::Stop;
use crate::view::Reflect;

/// A place that one value is decoded into.
pub trait Slot {
    fn read(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Result<(), Stop>;

    /// Reads a scalar that starts exactly at `at` in its usual spelling, and gives the offset after it.
    fn read_plain(&mut self, _text: &str, _at: usize) -> Option<usize> {
        None
    }

    /// Takes an absent value without reading anything, if it can.
    fn stays_absent(&mut self) -> bool {
        false
    }

    /// The value that was read last.
    fn value(&self) -> Option<&dyn Reflect>;
}

/// The slots of a struct or variant, one for each Rust field.
pub type Slots<'s, 'v> = &'s mut [&'v mut dyn Slot];
