//! Which of a reply's candidates is its answer.

use super::candidate::{Candidate, Standing};
use super::contender::{Contender, Reading, is_pattern};
use super::context::Surroundings;
use super::errors::{error, no_answer, two_answers};
use super::finder::Finder;
use super::run::{continues_list, ending};
use super::{restatement, sentence};
use crate::error::{Error, ErrorKind};
use crate::graph::Kind;
use crate::graph::likeness::is_alike;
use crate::json::Limits;
use crate::json::lexer::is_blank;
use crate::read::Decoder;
use crate::reply::cues;
use crate::reply::fit::{Draft, Fitter};
use crate::reply::growth::SlowGrowth;
use crate::reply::prose::Prose;
use crate::reply::repair::Fix;
use crate::reply::same::same_json;
use crate::reply::syntax::{Halt, Loose, Token};
use crate::reply::target::Target;
use std::ops::Range;

const OUTSIDE_BRACKETS: Halt = Halt::Expected("all of the answer inside one pair of brackets");

/// A longer object in a sentence is no remark on the answer.
const MAX_REPEATED_MEMBERS: usize = 8;

/// The candidates that make up one contender. A reply may have millions, so the rest is worked out when it is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    first: u32,
    length: u32,
    /// They are items of the answer, which is a list.
    has_items: bool,
    is_fragment: bool,
    fits: bool,
}

impl Run {
    fn range(self) -> Range<usize> {
        self.first as usize..(self.first + self.length) as usize
    }
}

struct Chooser<'t> {
    text: &'t str,
    finder: &'t Finder,
    target: Target<'t>,
    fitter: Fitter<'t>,
    /// The one draft that is kept, which is mostly the answer's.
    latest: Option<(Run, Draft)>,
    limits: Limits,
}

/// The answer as clean JSON. If it does not fit, the decoder is left to say why.
pub(in crate::reply) fn choose(
    text: &str,
    finder: &Finder,
    target: Target<'_>,
    decoder: &Decoder<'_>,
) -> Result<Draft, Error> {
    if finder.is_in_reasoning() {
        return Err(error(ErrorKind::Incomplete, "the reply is cut off in its reasoning"));
    }
    let (fitter, limits) = (Fitter::new(decoder, text.len()), decoder.limits);
    let mut draft = Chooser { text, finder, target, fitter, latest: None, limits }.answer()?;
    if finder.has_reasoning {
        draft.note_first(Fix::Reasoning);
    } else if finder.body > 0 {
        draft.note_surroundings();
    }
    Ok(draft)
}

impl<'t> Chooser<'t> {
    fn answer(&mut self) -> Result<Draft, Error> {
        // Values that have nothing to do with the type count only where there is no other.
        let (mut runs, mut unrelated, mut next) = (Vec::new(), Vec::new(), 0);
        while next < self.finder.candidates.len() {
            let chain = self.chain_from(next);
            next = chain.range().end;
            let singles = chain.range().map(|first| Run { first: first as u32, length: 1, ..chain });
            for mut run in chain.has_items.then_some(chain).into_iter().chain(singles.filter(|_| !chain.has_items)) {
                match self.read(&mut run) {
                    Some(reading) if self.is_related(run, &reading) => runs.push_growing_slowly(run),
                    Some(_) if run.fits || self.contender(run).is_set_apart() => {
                        unrelated.pop_if(|last: &mut Run| !last.fits);
                        unrelated.push_growing_slowly(run);
                    }
                    _ => {}
                }
            }
        }
        let (winner, Contender { context, reading }) = match unrelated.last() {
            _ if !runs.is_empty() => self.settle(runs)?,
            _ if unrelated.iter().any(|run| run.fits) => self.settle(unrelated)?,
            Some(&last) if self.is_meant_as_json(last) => (last, self.contender(last)),
            _ => return sentence::answer(self.text, self.finder, self.target, &mut self.fitter),
        };
        if let Reading::Broken(halt, at) = reading {
            return Err(halt.error(self.text, at, self.limits));
        }
        let mut draft = self.draft(winner);
        let is_surrounded = [context.before, context.after].iter().any(|text| !text.chars().all(is_blank));
        if is_surrounded || self.finder.candidates.len() > 1 && !draft.has(Fix::Joined) {
            draft.note_first(Fix::Surroundings);
        }
        Ok(draft)
    }

    /// What has been read of a candidate, which may be broken.
    fn value(&self, candidate: &Candidate) -> Option<Loose<'t>> {
        (!candidate.pieces().is_empty()).then(|| self.finder.value_of(self.text, candidate))
    }

    /// The candidate at `first`, and for a list the objects that follow on from it.
    fn chain_from(&self, first: usize) -> Run {
        let candidates = &self.finder.candidates[first..];
        let object = |candidate: &Candidate| {
            let is_listed = |value: &Loose<'_>| {
                value.token() == Token::Object && !is_pattern(*value, &|text| !cues::is_type(text.raw()))
            };
            self.value(candidate).filter(|_| candidate.fault().is_none()).filter(is_listed)
        };
        let follows_on = |pair: &&[Candidate]| {
            let continues = |value| continues_list(self.text, (&pair[0], value), &pair[1], self.target);
            object(&pair[1]).and(object(&pair[0])).is_some_and(continues)
        };
        let is_list = matches!(self.target.kind(), Kind::List(_));
        let length = 1 + if is_list { candidates.windows(2).take_while(follows_on).count() } else { 0 };
        let mut whole = candidates[..length].iter().filter(|candidate| candidate.fault().is_none());
        let has_items =
            is_list && whole.any(|candidate| self.value(candidate).is_some_and(|value| self.target.is_item(value)));
        Run { first: first as u32, length: length as u32, has_items, is_fragment: false, fits: false }
    }

    /// Whether a run is an attempt at the answer, however badly it fits.
    fn is_related(&self, run: Run, reading: &Reading<'_>) -> bool {
        match (reading, self.value(&self.finder.candidates[run.first as usize])) {
            _ if run.has_items => true,
            (_, Some(value)) if run.is_fragment && self.contender(run).context.follows_own_key(value, self.target) => {
                true
            }
            (Reading::Whole(value), _) if self.target.is_bare_content(*value) => false,
            (Reading::Whole(value), _) => run.fits || self.target.is_attempt(*value),
            (Reading::Broken(Halt::End, _), _) | (_, None) => true,
            (_, Some(value)) => {
                let has_field =
                    || value.descendants().any(|part| !part.is_container() && self.target.has_field(part.raw()));
                !self.target.has_fields() || self.target.is_attempt(value) || has_field()
            }
        }
    }

    /// Whether a value that has nothing to do with the type is the model's answer all the same, and not part of its working.
    fn is_meant_as_json(&self, run: Run) -> bool {
        let (candidate, context) = (&self.finder.candidates[run.first as usize], self.contender(run).context);
        let has_quoted_key = |value: Loose<'_>| value.token() == Token::Object && value.keys().any(Loose::is_quoted);
        !context.has_prose() || candidate.is_in_call || self.value(candidate).is_some_and(has_quoted_key) || {
            context.before.trim_end().to_ascii_lowercase().ends_with("```json")
        }
    }

    fn contender(&self, run: Run) -> Contender<'t> {
        let (text, finder, range) = (self.text, self.finder, run.range());
        let (first, end) = (&finder.candidates[range.start], finder.candidates[range.end - 1].end());
        let next = finder.candidates.get(range.end).map_or(text.len(), Candidate::start);
        let after = &text[end..next.min(finder.end_of_prose(end))];
        let ending =
            run.has_items.then(|| ending(after)).flatten().filter(|&halt| halt != Halt::End || next == text.len());
        let reading = match first.fault().or(ending.map(|halt| (halt, end))) {
            Some((halt, at)) => Reading::Broken(halt, at),
            None if run.is_fragment => Reading::Broken(OUTSIDE_BRACKETS, end),
            None => Reading::Whole(finder.value_of(text, first)),
        };
        Contender { context: Surroundings::new(text, first, after), reading }
    }

    /// Reads a run as one answer, unless it is only part of the prose, and notes in it how that went.
    fn read(&mut self, run: &mut Run) -> Option<Reading<'t>> {
        let (Contender { context, reading }, is_free_text) = (self.contender(*run), self.target.is_free_text());
        let value = match reading {
            Reading::Broken(halt, _) => return (!is_free_text || halt == Halt::End).then_some(reading),
            Reading::Whole(value) if run.length == 1 && context.is_aside(value, self.target) => return None,
            Reading::Whole(value) => value,
        };
        run.is_fragment = context.is_fragment(value, self.target);
        if !run.is_fragment {
            let draft = self.draft(*run);
            run.fits = draft.fits();
            self.latest = Some((*run, draft));
        }
        let is_alone = || if value.is_container() { !context.has_prose() } else { context.has_only_markup() };
        let is_text = is_free_text && (!run.fits || !is_alone() || value.token() == Token::List);
        (!is_text).then(|| if run.is_fragment { self.contender(*run).reading } else { reading })
    }

    /// Fits a run that is not broken.
    fn draft(&mut self, run: Run) -> Draft {
        if let Some((_, draft)) = self.latest.take().filter(|(latest, _)| *latest == run) {
            return draft;
        }
        let (text, finder, target) = (self.text, self.finder, self.target);
        let candidates = &finder.candidates[run.range()];
        match target.kind() {
            Kind::List(list) if candidates.len() > 1 => {
                self.fitter.joined(candidates.iter().map(|item| finder.value_of(text, item)), list.item.to, target)
            }
            _ => self.fitter.answer(finder.value_of(text, &candidates[0]), self.target),
        }
    }

    /// Chooses among the runs that are meant as the answer.
    fn settle(&mut self, mut runs: Vec<Run>) -> Result<(Run, Contender<'t>), Error> {
        if let Some(cut_off) = runs.pop_if(|last| !last.fits && self.contender(*last).is_cut_off()) {
            return Ok((cut_off, self.contender(cut_off)));
        }
        if runs.len() > 1 {
            if !runs.iter().all(|&run| self.contender(run).is_example()) {
                // What goes on after an item may be one more, which must not be dropped for a word or a blank in it.
                let mut follows_item = false;
                runs.retain(|&run| {
                    let contender = self.contender(run);
                    let may_be_item = follows_item && run.has_items && !contender.context.lead_in().names_example();
                    let is_kept = may_be_item || !contender.is_example();
                    follows_item |= is_kept && run.has_items;
                    is_kept
                });
            }
            if self.is_settled_by_last(&runs) {
                runs.drain(..runs.len() - 1);
            }
            self.drop_outranked(&mut runs);
        }
        let last = runs[runs.len() - 1];
        let winner = runs.iter().copied().find(|run| run.fits).unwrap_or(last);
        if winner.fits && runs.len() > 1 && self.is_contested(&runs, winner) {
            return Err(two_answers());
        }
        let contender = self.contender(winner);
        let after = if winner == last { contender.context.after } else { self.contender(last).context.after };
        let is_restated = match contender.reading {
            Reading::Whole(answer) => winner.fits && winner.length == 1 && restatement::contradicts(after, answer),
            Reading::Broken(..) => false,
        };
        if is_restated || Prose(after).opens_with_retraction() {
            return Err(error(ErrorKind::Ambiguous, "the reply takes its answer back"));
        }
        if contender.stands_for_nothing() { Err(no_answer(self.target)) } else { Ok((winner, contender)) }
    }

    /// Whether the last run is a correction, the only one that is announced as the answer, or a fresh start.
    fn is_settled_by_last(&self, runs: &[Run]) -> bool {
        let Some((&last, earlier)) = runs.split_last() else { return false };
        let context = self.contender(last).context;
        let lead_in = context.lead_in();
        let is_announced = |&run: &Run| self.contender(run).context.lead_in().gives_answer();
        let is_abandoned = |run: &Run| self.finder.candidates[run.first as usize].is_abandoned;
        if earlier.iter().any(is_abandoned) {
            // If the first value closes after all, the last was only a part of its string.
            let closes = |line: &str| line.starts_with('}') || line.ends_with("\"}") || line.ends_with("\",");
            return earlier.iter().all(is_abandoned) && !context.after.lines().map(str::trim).any(closes);
        }
        // An item may correct just one of several.
        let replaces_all = !last.has_items || earlier.iter().all(|run| run.length == 1) && earlier.len() == 1;
        replaces_all
            && !lead_in.shows_example()
            && (lead_in.corrects()
                || lead_in.gives_answer() && !lead_in.offers_alternative() && !earlier.iter().any(is_announced))
    }

    /// Leaves out what comes before an `<answer>` tag, and values in the sentences before a fence that a colon introduces.
    fn drop_outranked(&self, runs: &mut Vec<Run>) {
        let outranks = |run: &Run| {
            let context = self.contender(*run).context;
            context.standing == Standing::Tagged || context.standing == Standing::Fenced && context.is_introduced()
        };
        let Some(first) = runs.iter().copied().find(outranks) else { return };
        let context = self.contender(first).context;
        let lowest_peer = if context.standing == Standing::Tagged { Standing::Tagged } else { Standing::OnOwnLine };
        if !context.lead_in().offers_alternative() {
            let is_item_too = |run: Run| run.has_items && first.has_items && context.standing != Standing::Tagged;
            runs.retain(|&run| {
                run.first >= first.first || is_item_too(run) || self.contender(run).context.standing >= lowest_peer
            });
        }
    }

    /// Whether another run says something else than `winner`, which is the first that fits.
    fn is_contested(&mut self, runs: &[Run], winner: Run) -> bool {
        let (Contender { context, reading }, answer) = (self.contender(winner), self.draft(winner));
        let (replaces_earlier, is_alternative) =
            (Prose(context.before).retracts(), context.lead_in().offers_alternative());
        let is_contested = runs.iter().filter(|&&run| run != winner).any(|&run| match self.contender(run) {
            // It may be more of the same list, which must be neither dropped nor merged.
            _ if winner.has_items && (run.has_items || !run.fits) => true,
            _ if run.fits => !same_json(&self.draft(run).json, &answer.json),
            other if run.first < winner.first => {
                let opens_line = self.finder.candidates[run.first as usize].opens_line;
                !replaces_earlier && (other.is_set_apart() || opens_line || is_alternative)
            }
            other => other.is_set_apart() || other.challenges() || !repeats_part(&other.reading, &reading),
        });
        self.latest = Some((winner, answer));
        is_contested
    }
}

/// Whether `part` only gives some members of `answer` again, as they are.
fn repeats_part(part: &Reading<'_>, answer: &Reading<'_>) -> bool {
    let (&Reading::Whole(part), &Reading::Whole(answer)) = (part, answer) else { return false };
    let is_same = |(key, value): (Loose<'_>, Loose<'_>)| {
        answer.members().any(|(own, given)| is_alike(own.raw(), key.raw()) && given.raw() == value.raw())
    };
    let is_short = part.members().nth(MAX_REPEATED_MEMBERS).is_none();
    [part, answer].iter().all(|value| value.token() == Token::Object) && is_short && part.members().all(is_same)
}
