//! Which of a reply's candidates is its answer.

use super::{Candidate, Context, Finder, Standing, error, no_answer, sentence, two_answers};
use crate::graph::Kind;
use crate::json::Limits;
use crate::reply::cues::{self, Prose};
use crate::reply::fit::{Draft, Fitter, Outermost};
use crate::reply::repair::Fix;
use crate::reply::same_json;
use crate::reply::syntax::{Halt, Loose, Token, is_blank};
use crate::{Error, ErrorKind};

const OUTSIDE_BRACKETS: Halt = Halt::Expected("all of the answer inside one pair of brackets");

/// How many of a value's strings are looked at, to tell whether it is a pattern.
const PATTERN_SAMPLE: usize = 16;

/// A candidate that is more than prose.
struct Entry<'t> {
    context: Context<'t>,
    reading: Reading<'t>,
}

enum Reading<'t> {
    Fitted(Loose<'t>, Draft),
    Broken(Halt, usize),
}

impl Entry<'_> {
    fn fit(&self) -> Option<&Draft> {
        match &self.reading {
            Reading::Fitted(_, draft) => Some(draft).filter(|draft| draft.fits()),
            Reading::Broken(..) => None,
        }
    }

    fn is_cut_off(&self) -> bool {
        matches!(self.reading, Reading::Broken(Halt::End, _))
    }

    fn is_set_apart(&self) -> bool {
        self.context.standing > Standing::InSentence
    }

    /// Whether most of its text is `...`, `<name>` or the name of a type.
    fn is_pattern(&self, counts: impl Fn(Loose<'_>) -> bool) -> bool {
        let Reading::Fitted(value, _) = self.reading else { return false };
        let texts = value.scalars().filter(|scalar| scalar.token() != Token::Number && scalar.word().is_none());
        let vote = |text: Loose<'_>| if cues::is_placeholder(text.raw()) && counts(text) { 1 } else { -1 };
        texts.take(PATTERN_SAMPLE).map(vote).sum::<i32>() > 0
    }

    fn is_example(&self) -> bool {
        self.context.lead_in().shows_example() || self.is_pattern(|_| true)
    }

    /// Whether the prose puts it forward against an earlier answer.
    fn challenges(&self) -> bool {
        self.context.lead_in().offers_alternative() || Prose::new(self.context.before).retracts()
    }

    /// Whether it is the format repeated back, or the empty value or the example that comes with a refusal.
    fn stands_for_nothing(&self) -> bool {
        let (Reading::Fitted(value, _), context) = (&self.reading, self.context) else { return false };
        let refuses = || Prose::new(context.before).refuses() || Prose::new(context.after).refuses();
        let is_empty = value.is_container() && value.children().next().is_none();
        self.is_pattern(|text| !text.is_quoted() || context.has_prose())
            || (is_empty || context.lead_in().shows_example()) && refuses()
    }
}

struct Chooser<'t> {
    text: &'t str,
    finder: &'t Finder,
    outermost: &'t Outermost,
    fitter: Fitter<'static>,
    limits: Limits,
}

/// The answer as clean JSON. If it does not fit, the decoder is left to say why.
pub(in crate::reply) fn choose(
    text: &str,
    finder: &Finder,
    outermost: &Outermost,
    limits: Limits,
) -> Result<Draft, Error> {
    if finder.is_in_reasoning() {
        return Err(error(ErrorKind::Incomplete, "the reply is cut off in its reasoning"));
    }
    let fitter = Fitter::new(outermost.target.graph, limits.depth);
    let mut draft = Chooser { text, finder, outermost, fitter, limits }.answer()?;
    if finder.body > 0 {
        draft.fixes.insert(0, (0, Fix::Reasoning));
    }
    Ok(draft)
}

impl<'t> Chooser<'t> {
    fn answer(&mut self) -> Result<Draft, Error> {
        // Values that have nothing to do with the type count only for the error.
        let (mut entries, mut stranger) = (Vec::new(), None);
        let mut rest = &self.finder.candidates[..];
        while !rest.is_empty() {
            let (run, later) = rest.split_at(self.run_length(rest));
            rest = later;
            let Some(entry) = self.entry(run, later.first()) else { continue };
            match entry.reading {
                Reading::Fitted(value, _) if entry.fit().is_none() && !self.outermost.is_attempt(value) => {
                    stranger = Some(entry);
                }
                _ => entries.push(entry),
            }
        }
        let Entry { context, reading } = match stranger {
            _ if !entries.is_empty() => self.settle(entries)?,
            Some(stranger) if stranger.is_set_apart() => stranger,
            Some(_) => return Err(no_answer(self.outermost.target)),
            None => return sentence::answer(self.text, self.finder, self.outermost, &mut self.fitter),
        };
        match reading {
            Reading::Broken(halt, at) => Err(halt.error(self.text, at, self.limits)),
            Reading::Fitted(_, mut draft) => {
                let is_surrounded = [context.before, context.after].iter().any(|text| !text.chars().all(is_blank));
                if is_surrounded || self.finder.candidates.len() > 1 && !draft.has(Fix::Joined) {
                    draft.fixes.insert(0, (0, Fix::Surroundings));
                }
                Ok(draft)
            }
        }
    }

    /// How many of the next candidates are items of one list: objects with nothing but layout between them.
    fn run_length(&self, candidates: &[Candidate]) -> usize {
        let is_item = |candidate: &Candidate| {
            candidate.fault.is_none() && self.outermost.is_item(self.finder.value_of(self.text, candidate))
        };
        let follows_on = |candidate: &&Candidate| candidate.follows_on(self.text) && is_item(candidate);
        1 + if is_item(&candidates[0]) { candidates[1..].iter().take_while(follows_on).count() } else { 0 }
    }

    /// Reads a run of candidates as one answer, unless it is only part of the prose.
    fn entry(&mut self, run: &[Candidate], next: Option<&Candidate>) -> Option<Entry<'t>> {
        let (text, finder, target) = (self.text, self.finder, self.outermost.target);
        let (first, end) = (run.first()?, run.last()?.span.end);
        let after = &text[end..next.map_or(text.len(), |next| next.span.start).min(finder.end_of_prose(end))];
        let context = Context::new(text, first, after);
        if let Some((halt, at)) = first.fault {
            let is_text = target.is_free_text() && halt != Halt::End;
            return (!is_text).then_some(Entry { context, reading: Reading::Broken(halt, at) });
        }
        let value = finder.value_of(text, first);
        let reading = match target.kind() {
            _ if context.is_aside(value, self.outermost) => return None,
            _ if context.is_fragment(value, self.outermost) => Reading::Broken(OUTSIDE_BRACKETS, end),
            Kind::List(list) if run.len() > 1 => {
                let items = run.iter().map(|item| finder.value_of(text, item));
                Reading::Fitted(value, self.fitter.joined(items, list.item.to, target))
            }
            _ => Reading::Fitted(value, self.fitter.answer(value, self.outermost)),
        };
        let entry = Entry { context, reading };
        let is_text =
            target.is_free_text() && (entry.fit().is_none() || context.has_prose() || value.token() == Token::List);
        (!is_text).then_some(entry)
    }

    /// Chooses among the candidates that are meant as the answer.
    fn settle(&self, mut entries: Vec<Entry<'t>>) -> Result<Entry<'t>, Error> {
        if let Some(cut_off) = entries.pop_if(|last| last.is_cut_off()) {
            return Ok(cut_off);
        }
        if entries.len() > 1 {
            if !entries.iter().all(Entry::is_example) {
                entries.retain(|entry| !entry.is_example());
            }
            if is_settled_by_last(&entries) {
                entries.drain(..entries.len() - 1);
            }
            drop_outranked(&mut entries);
        }
        let winner = entries.iter().position(|entry| entry.fit().is_some()).unwrap_or(entries.len() - 1);
        if is_contested(&entries, winner, self.outermost) {
            return Err(two_answers());
        }
        if entries.last().is_some_and(|last| cues::opens_with_retraction(last.context.after)) {
            return Err(error(ErrorKind::Ambiguous, "the reply takes its answer back"));
        }
        Some(entries.swap_remove(winner))
            .filter(|winner| !winner.stands_for_nothing())
            .ok_or_else(|| no_answer(self.outermost.target))
    }
}

/// Whether the last entry is a correction, or the only one that is announced as the answer.
fn is_settled_by_last(entries: &[Entry<'_>]) -> bool {
    let Some((last, earlier)) = entries.split_last() else { return false };
    let lead_in = last.context.lead_in();
    let is_announced = |entry: &Entry<'_>| entry.context.lead_in().gives_answer();
    lead_in.corrects() || lead_in.gives_answer() && !lead_in.offers_alternative() && !earlier.iter().any(is_announced)
}

/// Leaves out what a fence or a tag sets the answer apart from, unless the prose puts it on a par.
fn drop_outranked(entries: &mut Vec<Entry<'_>>) {
    let top = entries.iter().map(|entry| entry.context.standing).max().filter(|&top| top >= Standing::Fenced);
    let Some(first) = entries.iter().position(|entry| Some(entry.context.standing) == top) else { return };
    let (is_alternative, mut positions) = (entries[first].context.lead_in().offers_alternative(), 0..);
    entries.retain(|entry| {
        let (is_later, standing) = (positions.next() > Some(first), entry.context.standing);
        let is_peer = Some(standing) == top || top == Some(Standing::Fenced) && standing == Standing::OnOwnLine;
        is_peer || if is_later { entry.challenges() } else { is_alternative }
    });
}

/// Whether another entry says something else than the one at `winner`, which is the first that fits.
fn is_contested(entries: &[Entry<'_>], winner: usize, outermost: &Outermost) -> bool {
    let Some(answer) = entries[winner].fit().filter(|_| entries.len() > 1) else { return false };
    // The others may be items of the same list, which must not be dropped.
    let is_item = matches!(entries[winner].reading, Reading::Fitted(value, _) if outermost.is_item(value));
    let context = entries[winner].context;
    let (replaces_earlier, is_alternative) =
        (Prose::new(context.before).retracts(), context.lead_in().offers_alternative());
    entries.iter().enumerate().any(|(index, other)| match other.fit() {
        Some(draft) => !same_json(&draft.json, &answer.json),
        None if is_item => true,
        None if index < winner => !replaces_earlier && (other.is_set_apart() || is_alternative),
        None => other.is_set_apart() || other.challenges(),
    })
}
