//! The typed places that the reader fills, without knowing their types.

use super::Reader;
use crate::BamlSchema;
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

    /// The value that was read last.
    fn value(&self) -> Option<&dyn Reflect>;
}

/// The slots of a struct or variant, one for each Rust field.
pub type Slots<'s, 'v> = &'s mut [&'v mut dyn Slot];

impl<T: BamlSchema> Slot for Option<T> {
    fn read(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Result<(), Stop> {
        // Here and in the other typed readers, `?` would put several more copies of `T` in an unoptimized frame.
        T::__read(reader, node).map(|value| *self = Some(value))
    }

    fn read_plain(&mut self, text: &str, at: usize) -> Option<usize> {
        if T::__IS_PLAIN && self.is_none() {
            let (value, end) = T::__read_plain(text, at)?;
            // The slot is known to be empty, and forgetting that spares the code that would drop it.
            std::mem::forget(self.replace(value));
            return Some(end);
        }
        None
    }

    fn value(&self) -> Option<&dyn Reflect> {
        match self {
            Some(value) => Some(value),
            None => None,
        }
    }
}
