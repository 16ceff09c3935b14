//! `BamlSchema` for types that do not derive it.

#[macro_use]
pub(super) mod prelude;
#[macro_use]
mod text;

pub(crate) mod bytes;
mod cells;
mod duration;
mod json;
#[macro_use]
mod lists;
#[macro_use]
mod maps;
pub(crate) mod media;
mod net;
mod opaque;
pub(crate) mod patch;
mod pointers;
mod scalars;
mod tuples;
pub(crate) mod validated;

// Last, since it uses the macros of the others.
mod foreign;
