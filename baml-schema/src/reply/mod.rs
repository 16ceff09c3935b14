//! Lenient decoding of a model's reply: the spelling is repaired, and never the meaning.
//!
//! A reply goes through `find`, `syntax` and `fit`, which turn it into clean JSON, and then through
//! the exact decoder, so that constraints, dialects and limits apply as they do to any document.

mod cues;
mod find;
mod fit;
mod number;
mod repair;
mod same;
mod sparing;
mod spelling;
mod stream;
mod syntax;

use crate::json::{Limits, is_well_formed};
use crate::read::Decoder;
use crate::{BamlSchema, Error};
use find::Finder;
use fit::{Draft, Outermost, Target};
use repair::Fix;
use same::same_json;
use syntax::Halt;

pub use repair::Repair;
pub use stream::Stream;

/// A value read from a model's reply, and what had to be repaired to read it.
///
/// ```
/// use baml_schema::{BamlSchema, Codec};
///
/// #[derive(BamlSchema)]
/// struct Order {
///     quantity: u32,
/// }
///
/// let reply = Codec::<Order>::new().decode_reply(r#"Sure! {"quantity": "1,200"}"#)?;
/// assert_eq!(reply.value.quantity, 1200);
/// assert_eq!(reply.repairs[1].to_string(), "/quantity: respelt the number");
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<T> {
    /// The answer, which has passed its hard constraints.
    pub value: T,
    /// What was repaired. It is empty if the reply was valid as it stood.
    pub repairs: Vec<Repair>,
}

pub(crate) fn decode<T: BamlSchema>(decoder: &Decoder<'static>, text: &str) -> Result<Reply<T>, Error> {
    let decoder = &within_offsets(decoder.clone());
    decoder.require_size(text.len())?;
    let fenced = find::unfenced(text).filter(|inside| inside.trim_start().starts_with(['{', '[']));
    let Some((exact, has_unread_keys)) = decoder.attempt(fenced.unwrap_or(text)) else {
        return repaired(decoder, text);
    };
    if has_unread_keys {
        // An unread key may be an optional field in another spelling, whose value would be lost.
        match repaired(decoder, text) {
            Ok(reply) if !reply.repairs.iter().any(Repair::respells_key) => {}
            Err(_) if fenced.is_none() => {}
            outcome => return outcome,
        }
    }
    match fenced {
        None => exact.map(|value| Reply { value, repairs: Vec::new() }),
        Some(json) => {
            let value = exact.map_err(|error| error.with_raw(text).with_payload(json))?;
            Ok(Reply { value, repairs: Repair::list(String::new(), vec![(0, Fix::Surroundings)]) })
        }
    }
}

fn within_offsets(mut decoder: Decoder) -> Decoder {
    decoder.limits.bytes = decoder.limits.bytes.min(syntax::MAX_BYTES);
    decoder
}

fn repaired<T: BamlSchema>(decoder: &Decoder<'static>, text: &str) -> Result<Reply<T>, Error> {
    let requoted = requoted(find::unfenced(text).unwrap_or(text).trim());
    let draft = clean_json(decoder, requoted.as_deref().unwrap_or(text));
    let Draft { json, fixes, .. } = draft.map_err(|error| error.with_raw(text))?;
    // The limit is on the reply, which quotes and escapes may have lengthened.
    let unlimited = Decoder { limits: Limits { bytes: usize::MAX, ..decoder.limits }, ..decoder.clone() };
    match unlimited.decode(&json) {
        Ok(value) => Ok(Reply { value, repairs: Repair::list(json, fixes) }),
        Err(error) => Err(error.with_raw(text).with_payload(&json)),
    }
}

/// The string that `text` was cut from, if it is JSON with every quote escaped, as in `{\"a\": 1}`.
fn requoted(text: &str) -> Option<String> {
    let mut opening = text.strip_prefix(['{', '['])?.split("\\n").map(|part| part.trim_start_matches(['{', '[', ' ']));
    let string = opening.find(|part| !part.is_empty())?.starts_with("\\\"").then(|| format!("\"{text}\""))?;
    is_well_formed(&string, 0).then_some(string)
}

fn clean_json(decoder: &Decoder<'static>, text: &str) -> Result<Draft, Error> {
    let (target, limits) = (Target::new(decoder.graph), decoder.limits);
    let mut finder = Finder::new(target, limits.depth);
    finder.read_all(text).map_err(|at| Halt::TooDeep.error(text, at, limits))?;
    let mut draft = find::choose(text, &finder, &Outermost::new(target), limits)?;
    // The later stages pass over blanks of every kind, and JSON allows only four.
    let as_json = text.strip_prefix('\u{feff}').unwrap_or(text).trim_matches([' ', '\n', '\r', '\t']);
    if as_json.len() > text.trim_matches(syntax::is_blank).len() && !draft.has(Fix::Surroundings) {
        draft.note_first(Fix::Surroundings);
    }
    draft.refusal().map_or(Ok(draft), Err)
}
