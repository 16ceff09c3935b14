//! Exact decoding, straight into the Rust type or into a `Value`.
//!
//! Typed code only makes slots and takes them apart. The rest is here, follows the graph, and is not generic.
//! `decoder` runs the passes, and each of them is a `Reader`.

mod as_read;
mod collection;
mod computed;
mod decoder;
mod describe;
mod dynamic;
mod known_keys;
mod neutral;
mod object;
mod parts;
mod problems;
mod reader;
mod report;
mod route;
mod scalar;
mod slot;
mod trials;
mod union;
mod untyped;
mod wire_path;
mod wrappers;

pub use collection::{EntrySlots, ItemSlots};
pub(crate) use describe::expectation;
pub use reader::Reader;
pub(crate) use reader::{Decoder, ReadRust};
pub use slot::Slot;
