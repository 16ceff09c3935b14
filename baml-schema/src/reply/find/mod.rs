//! Finds the answer in a reply: the `finder` collects the candidates in one pass, and `choice` picks one of them.

mod affirmation;
mod candidate;
mod choice;
mod contender;
mod context;
mod errors;
mod finder;
mod markup;
mod opening;
mod restatement;
mod run;
mod sentence;
mod tags;

pub(super) use candidate::{Candidate, Standing};
pub(super) use choice::choose;
pub(super) use context::Surroundings;
pub(super) use finder::Finder;
pub(super) use markup::unfenced;
pub(super) use run::continues_list;
