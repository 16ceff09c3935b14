//! A tool call's arguments, read into a slot. The text is the arguments, so nothing is looked for in it.

use super::decode::{repaired, require_size};
use super::fit::{Draft, Fitter};
use super::repair::{Fix, Repair};
use super::syntax::{Escapes, Halt, Loose, Parser, Piece, Word, starts_with_quote};
use super::target::{OutermostNodes, Target};
use crate::error::{Error, ErrorKind};
use crate::json::lexer::is_blank;
use crate::read::{Decoder, Slot};

/// Fills `slot` with the arguments in `text`, and gives the repairs that this took.
pub(crate) fn decode_arguments(decoder: &Decoder<'_>, text: &str, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
    require_size(decoder.limits, text.len())?;
    let draft = match decoder.attempt_into(text, slot) {
        Some((outcome, false)) if !decoder.may_miss_option(&outcome) => return outcome.map(|()| Vec::new()),
        // An unread key may be an optional field in another spelling, whose value would be lost.
        Some((outcome, _)) => match clean_json(decoder, text) {
            Ok(draft) if draft.has(Fix::Key) || outcome.is_err() && draft.has(Fix::Name) => draft,
            _ => return outcome.map(|()| Vec::new()),
        },
        None => clean_json(decoder, text).map_err(|error| error.with_raw(text))?,
    };
    let decoder =
        Decoder { null_means_absent: draft.has(Fix::NullForAbsent) || draft.has(Fix::EmptyForNone), ..decoder.clone() };
    repaired(&decoder, text, draft, slot).into_repairs()
}

fn clean_json(decoder: &Decoder<'_>, text: &str) -> Result<Draft, Error> {
    let trimmed = text.trim_matches(is_blank);
    if matches!(trimmed, "" | "\"\"") || Word::of(trimmed) == Some(Word::Null) {
        let mut draft = clean_json(decoder, "{}")?;
        draft.note_first(Fix::NoArguments);
        return Ok(draft);
    }
    let (pieces, nodes) = (parse(decoder, text)?, OutermostNodes::default());
    let mut fitter = Fitter::new(decoder, text.len());
    let draft = fitter.arguments(Loose::new(text, &pieces, 0), Target::new(decoder.graph, &nodes));
    draft.refusal().map_or(Ok(draft), Err)
}

/// The pieces of the one value that `text` must be.
fn parse(decoder: &Decoder<'_>, text: &str) -> Result<Vec<Piece>, Error> {
    let past_blanks = |at: usize| text.len() - text[at..].trim_start_matches(is_blank).len();
    let (start, mut pieces) = (past_blanks(0), Vec::new());
    if !text[start..].starts_with(['{', '[']) && !starts_with_quote(&text[start..]) || text[start..].starts_with('`') {
        return Err(Error::at_offset(ErrorKind::Syntax, "expected the arguments as a JSON object", text, start));
    }
    let mut parser = Parser::new(start, decoder.limits.depth, Escapes::AsSpelt);
    parser.read(text, &mut pieces).map_err(|halt| match halt {
        Halt::End | Halt::LeftOut => {
            Error::at_offset(ErrorKind::Incomplete, "the arguments break off", text, parser.position())
        }
        _ => halt.error(text, parser.position(), decoder.limits),
    })?;
    match past_blanks(parser.position()) {
        end if end == text.len() => Ok(pieces),
        end => Err(Error::at_offset(ErrorKind::Syntax, "expected nothing after the arguments", text, end)),
    }
}
