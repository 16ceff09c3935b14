//! Schemas, and the dialects that they are written in.
//!
//! A [`dialect`] is a [`profile`], which is data in [`consumers`], and three steps go by it:
//!
//! 1. [`rewrite`] changes the graph. That settles the wire form for the schema, the decoder and the encoder alike.
//! 2. [`lower`] turns the graph into a [`tree`] that no longer follows the Rust type.
//! 3. [`spell`] writes the tree as JSON Schema, in the words that the consumer takes.
//!
//! Two more outputs start from the tree: the [`canonical`] form, and the output format for a [`prompt`].

mod canonical;
mod constrain;
mod consumers;
pub(crate) mod dialect;
pub(crate) mod form;
mod layout;
mod lower;
mod names;
mod profile;
mod prompt;
mod rewrite;
mod spell;
mod statements;
mod tree;

pub(crate) use lower::SchemaOptions;
pub(crate) use profile::Budget;
pub(crate) use prompt::output_format;
pub(crate) use rewrite::Spent;
