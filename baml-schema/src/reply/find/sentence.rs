//! An answer without brackets: free text, or a name, boolean or number that prose gives.

use super::affirmation::affirms;
use super::errors::{error, no_answer, two_answers};
use super::finder::Finder;
use super::markup::{self, unfenced};
use crate::error::{Error, ErrorKind};
use crate::graph::Kind;
use crate::graph::likeness::{is_alike, is_among, undecorated};
use crate::json::JsonKinds;
use crate::json::lexer::{is_blank, is_json_number};
use crate::reply::cues;
use crate::reply::fit::{Draft, Fitter};
use crate::reply::prose::{self, Prose};
use crate::reply::repair::{Fix, Fixes};
use crate::reply::syntax::{Loose, Piece, Token, Word};
use crate::reply::target::Target;
use std::borrow::Cow;
use std::ops::Range;

/// Longer prose that is not the answer itself says too much for one word in it to be the answer.
const MAX_PROSE_BYTES: usize = 20_000;
const MAX_NAME_WORDS: usize = 6;

pub(super) fn answer(text: &str, finder: &Finder, target: Target<'_>, fitter: &mut Fitter<'_>) -> Result<Draft, Error> {
    let prose = match &finder.tagged {
        Some(tagged) => Cow::Borrowed(&text[tagged.clone()]),
        None if finder.earlier_prose.is_empty() => Cow::Borrowed(&text[finder.body..]),
        None => finder.earlier_prose.iter().map(|span| &text[span.clone()]).chain([&text[finder.body..]]).collect(),
    };
    let prose = markup::without_end_tokens(&prose);
    let has_end_token = finder.tagged.is_none() && markup::without_end_tokens(text).len() < text.len();
    let mut draft = in_text(prose.trim_matches(is_blank), text, target, fitter)?;
    if has_end_token {
        draft.note_surroundings();
    }
    Ok(draft)
}

/// The answer in `prose`, which is what is left of the reply `text` without its markup.
fn in_text(prose: &str, text: &str, target: Target<'_>, fitter: &mut Fitter<'_>) -> Result<Draft, Error> {
    if prose.is_empty() {
        return Err(no_answer(target));
    }
    let mut reader = Sentences { target, fitter, is_one_sentence: sentences(prose).nth(1).is_none() };
    if target.is_free_text() && !(target.accepts(JsonKinds::NULL) && Word::of(prose) == Some(Word::Null)) {
        let opening = prose.char_indices().nth(200).map_or(prose, |(end, _)| &prose[..end]);
        let is_refusal = Prose(opening).opens_with_refusal();
        return if is_refusal { Err(no_answer(target)) } else { Ok(reader.fit(prose, Token::Plain, Fix::BareText)) };
    }
    if markup::ends_on_open_fence(prose) {
        return Err(error(ErrorKind::Incomplete, "the reply is cut off before its answer"));
    }
    let content = unfenced(prose).unwrap_or(prose).trim_matches(is_blank);
    let refusal = match reader.alone(content, Fix::Surroundings) {
        Some(mut draft) if draft.fits() => {
            draft.fixes.retain(|&(_, fix)| fix != Fix::Surroundings || undecorated(content) != text.trim());
            return Ok(draft);
        }
        // A number that does not fit is still the answer, and the decoder says what is wrong with it.
        Some(draft) if is_json_number(content) || content == "null" => return Ok(draft),
        draft => draft.filter(|_| !content.contains(char::is_alphabetic)).and_then(|draft| draft.refusal()),
    };
    let found = if target.accepts_scalars() && prose.len() <= MAX_PROSE_BYTES { reader.in_prose(prose)? } else { None };
    found.ok_or_else(|| refusal.unwrap_or_else(|| no_answer(target)))
}

struct Sentences<'a, 'g> {
    target: Target<'a>,
    fitter: &'a mut Fitter<'g>,
    is_one_sentence: bool,
}

/// A value that a sentence names. It keeps no draft, which could be far longer than its text.
struct Mention<'t> {
    text: &'t str,
    /// The text from its sentence on.
    onwards: &'t str,
    weight: Weight,
    is_negated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// The sentence says nothing else.
    Alone,
    Affirmed,
    /// It can contradict an answer, but not be one.
    Named,
}

impl Sentences<'_, '_> {
    fn fit(&mut self, text: &str, token: Token, fix: Fix) -> Draft {
        // Any repair to its syntax has the text escaped, and not copied.
        let pieces = [Piece::scalar(token, Fixes::of(Fix::Quotes), 0..text.len(), 0)];
        let mut draft = self.fitter.answer(Loose::new(text, &pieces, 0), self.target);
        draft.fixes.retain(|&(_, fix)| fix != Fix::Quotes);
        draft.note_first(fix);
        draft
    }

    /// Reads `text` as one bare value, if it can be one.
    fn alone(&mut self, text: &str, fix: Fix) -> Option<Draft> {
        let (kind, bare) = (self.target.kind(), undecorated(text));
        if bare.is_empty() || bare.len() > MAX_PROSE_BYTES {
            return None;
        }
        let draft = self.fit(bare, if is_json_number(bare) { Token::Number } else { Token::Bare }, fix);
        // Any words would pass for a string or a list of one, though not for a date or an address.
        let has_format = matches!(kind, Kind::Text(text) if text.format.is_some()) && !bare.contains(is_blank);
        (has_format || !draft.has(Fix::BareText)).then_some(draft)
    }

    /// The one value that prose gives, where it does so beyond doubt.
    fn in_prose(&mut self, prose: &str) -> Result<Option<Draft>, Error> {
        let names = &self.target.value_names()[..];
        let mut mentions = Vec::new();
        let mut is_denied = false;
        for (at, sentence) in sentences(prose) {
            let first = mentions.len();
            self.mentions(sentence, &prose[at..], names, &mut mentions);
            // What follows "It is not:" is no answer, though it stands alone.
            for mention in mentions[first..].iter_mut().filter(|_| is_denied) {
                (mention.weight, mention.is_negated) = (Weight::Named, true);
            }
            is_denied =
                sentence.ends_with(':') && Prose(sentence.rsplit(',').next().unwrap_or(sentence)).negates_beside(names);
        }
        let first = |weight| mentions.iter().position(|mention: &Mention<'_>| mention.weight == weight);
        let Some(chosen) = first(Weight::Alone).or_else(|| first(Weight::Affirmed)) else { return Ok(None) };
        let Some(draft) = self.alone(mentions[chosen].text, Fix::Sentence) else { return Ok(None) };
        let (whole, is_alone) = (Prose(prose), mentions[chosen].weight == Weight::Alone);
        // Beside a plain answer, another value may be denied, but not named.
        let is_at_odds = |other: &Mention<'_>| {
            let is_same = self.alone(other.text, Fix::Sentence).is_some_and(|other| other.json == draft.json);
            is_same == (other.is_negated && is_alone)
        };
        if whole.refuses() {
            return Ok(None);
        }
        if mentions.iter().any(is_at_odds) {
            return Err(two_answers());
        }
        let is_doubtful = Prose(mentions[chosen].onwards).retracts()
            || !is_alone && (whole.negates_beside(names) || whole.hedges() || prose.contains('?'));
        Ok((!is_doubtful).then_some(draft))
    }

    fn mentions<'t>(
        &mut self,
        sentence: &'t str,
        onwards: &'t str,
        names: &[&'t str],
        mentions: &mut Vec<Mention<'t>>,
    ) {
        let stated = self.stated(sentence);
        if let Some((text, reason)) = stated {
            return mentions.push(Mention {
                text,
                onwards: &onwards[sentence.len() - reason.len()..],
                weight: Weight::Alone,
                is_negated: false,
            });
        }
        let is_negated = Prose(sentence).negates_beside(names);
        let words: Vec<&str> =
            sentence.split(is_blank).map(|word| word.trim_matches(|c| "*_`\"'“”‘’()[]".contains(c))).collect();
        let number = self.target.accepts(JsonKinds::NUMBER).then(|| announced_number(sentence)).flatten();
        let number = number.map(|name| NamedValue { name, span: words.len() - 1..words.len() });
        for NamedValue { name, span } in named_in(&words, names).into_iter().chain(number) {
            let is_affirmed =
                affirms(&words[..span.start], &words[span.end..], self.is_one_sentence, &|word| self.is_label(word));
            let (weight, onwards) =
                (if is_affirmed { Weight::Affirmed } else { Weight::Named }, &onwards[sentence.len()..]);
            mentions.extend(self.is_value(name).then_some(Mention { text: name, onwards, weight, is_negated }));
        }
    }

    fn is_value(&mut self, text: &str) -> bool {
        self.alone(text, Fix::Sentence).is_some_and(|draft| draft.fits())
    }

    /// The value that a sentence is, apart from a label before it, and the reason that follows it.
    fn stated<'t>(&mut self, sentence: &'t str) -> Option<(&'t str, &'t str)> {
        // `1.` marks an item of a list.
        if sentence.strip_suffix('.').is_some_and(is_json_number) {
            return None;
        }
        let unlabelled = sentence.split_once(':').filter(|(label, _)| self.is_label(label));
        let stated = unlabelled.map_or(sentence, |(_, rest)| rest.trim_start_matches(['*', '_']));
        let splits = [" - ", " – ", " — ", " (", ", because ", " because ", ": "].map(|mark| stated.split_once(mark));
        let is_reason = |rest| prose::words(rest).nth(2).is_some() && !Prose(rest).opens_with_denial();
        let unexplained =
            splits.into_iter().flatten().filter(|&(value, rest)| is_reason(rest) && !is_json_number(value));
        [(sentence, ""), (stated, "")].into_iter().chain(unexplained).find(|(text, _)| self.is_value(text))
    }

    /// `Answer`, `**Final answer`, or the type's own name.
    fn is_label(&self, label: &str) -> bool {
        let label = label.trim_matches(|c: char| !c.is_alphanumeric());
        let label = ["My ", "Overall "].iter().find_map(|lead| label.strip_prefix(lead)).unwrap_or(label);
        self.target.is_label(label) || cues::names_subject(label)
    }
}

/// The lines of `prose` that are not fences, split after each sentence, with their offsets.
fn sentences(prose: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = prose.lines().filter(|line| !line.trim_start().starts_with("```") || line.matches("```").count() > 1);
    let parts = lines.flat_map(|line| line.split_inclusive(". ")).flat_map(|part| part.split_inclusive("! "));
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(|part| (part.as_ptr().addr() - prose.as_ptr().addr(), part))
}

struct NamedValue<'n> {
    name: &'n str,
    /// Its words in the sentence.
    span: Range<usize>,
}

/// The names that a sentence holds. A longer name hides the shorter ones inside it.
fn named_in<'n>(words: &[&str], names: &[&'n str]) -> Vec<NamedValue<'n>> {
    const INTENSIFIERS: [&str; 8] = ["very", "extremely", "highly", "strongly", "deeply", "utterly", "super", "really"];
    let words: Vec<&str> = words.iter().map(|word| word.trim_matches(|c| "*_`\"'“”‘’()[],.;:!?".contains(c))).collect();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let name_of_length = |length: usize| {
            let phrase = words.get(at..at + length)?.join(" ");
            // A short name, such as `A` or `No`, is also an everyday word.
            let is_named =
                |name: &&&str| if name.len() > 3 { is_alike(&phrase, name) } else { at > 0 && phrase == **name };
            Some((*names.iter().find(is_named)?, length))
        };
        let Some((name, length)) = (1..=MAX_NAME_WORDS).rev().find_map(name_of_length) else {
            at += 1;
            continue;
        };
        found.push(NamedValue { name, span: at..at + length });
        // "Extremely negative" may as well be the value `very negative`.
        if at > 0 && is_among(words[at - 1], &INTENSIFIERS) {
            let stronger = names.iter().filter(|other| other.to_lowercase().ends_with(&name.to_lowercase()));
            found.extend(stronger.map(|name| NamedValue { name, span: at..at + length }));
        }
        at += length;
    }
    found
}

/// The number in a sentence such as "The total is 42.", if it has no other digits.
fn announced_number(sentence: &str) -> Option<&str> {
    let (before, number) = sentence.rsplit_once(is_blank)?;
    let is_only = !before.contains(|c: char| c.is_ascii_digit()) && number.contains(|c: char| c.is_ascii_digit());
    let is_code = prose::words(before).any(|word| is_among(word, &["code", "status", "http", "limit"]));
    (is_only && !is_code && cues::announces(before)).then_some(number)
}
