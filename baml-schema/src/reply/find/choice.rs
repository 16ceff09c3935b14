//! Which of a reply's candidates is its answer.

use super::candidate::{Candidate, Standing};
use super::contender::{Contender, Reading};
use super::context::Surroundings;
use super::errors::{error, no_answer, two_answers};
use super::finder::Finder;
use super::sentence;
use crate::error::{Error, ErrorKind};
use crate::graph::Kind;
use crate::json::Limits;
use crate::json::lexer::is_blank;
use crate::reply::cues::{self, Prose};
use crate::reply::fit::{Draft, Fitter};
use crate::reply::growth::SlowGrowth;
use crate::reply::repair::Fix;
use crate::reply::same::same_json;
use crate::reply::syntax::{Halt, Token};
use crate::reply::target::Target;
use std::ops::Range;

const OUTSIDE_BRACKETS: Halt = Halt::Expected("all of the answer inside one pair of brackets");

/// The candidates that make up one contender. A reply may have millions, so the rest is worked out when it is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    first: u32,
    length: u32,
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
    limits: Limits,
) -> Result<Draft, Error> {
    if finder.is_in_reasoning() {
        return Err(error(ErrorKind::Incomplete, "the reply is cut off in its reasoning"));
    }
    let fitter = Fitter::new(target.graph, limits.depth, text.len());
    let mut draft = Chooser { text, finder, target, fitter, latest: None, limits }.answer()?;
    if finder.body > 0 {
        draft.note_first(Fix::Reasoning);
    }
    Ok(draft)
}

impl<'t> Chooser<'t> {
    fn answer(&mut self) -> Result<Draft, Error> {
        // Values that have nothing to do with the type count only for the error.
        let (mut runs, mut unrelated, mut next) = (Vec::new(), None, 0);
        while next < self.finder.candidates.len() {
            let mut run = self.run_from(next);
            next = run.range().end;
            match self.read(&mut run) {
                Some(Reading::Whole(value)) if !run.fits && !self.target.is_attempt(value) => unrelated = Some(run),
                Some(_) => runs.push_growing_slowly(run),
                None => {}
            }
        }
        let winner = match unrelated {
            _ if !runs.is_empty() => self.settle(runs)?,
            Some(unrelated) if self.contender(unrelated).is_set_apart() => unrelated,
            Some(_) => return Err(no_answer(self.target)),
            None => return sentence::answer(self.text, self.finder, self.target, &mut self.fitter),
        };
        let Contender { context, reading } = self.contender(winner);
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

    /// The candidate at `first`, and the next ones if all are items of one list, with only layout between them.
    fn run_from(&self, first: usize) -> Run {
        let candidates = &self.finder.candidates[first..];
        let is_item = |candidate: &Candidate| {
            candidate.fault().is_none() && self.target.is_item(self.finder.value_of(self.text, candidate))
        };
        let follows_on = |candidate: &&Candidate| candidate.follows_on(self.text) && is_item(candidate);
        let more = if is_item(&candidates[0]) { candidates[1..].iter().take_while(follows_on).count() } else { 0 };
        Run { first: first as u32, length: 1 + more as u32, is_fragment: false, fits: false }
    }

    fn contender(&self, run: Run) -> Contender<'t> {
        let (text, finder, range) = (self.text, self.finder, run.range());
        let (first, end) = (&finder.candidates[range.start], finder.candidates[range.end - 1].end());
        let next = finder.candidates.get(range.end).map_or(text.len(), Candidate::start);
        let reading = match first.fault() {
            Some((halt, at)) => Reading::Broken(halt, at),
            None if run.is_fragment => Reading::Broken(OUTSIDE_BRACKETS, end),
            None => Reading::Whole(finder.value_of(text, first)),
        };
        Contender { context: Surroundings::new(text, first, &text[end..next.min(finder.end_of_prose(end))]), reading }
    }

    /// Reads a run as one answer, unless it is only part of the prose, and notes in it how that went.
    fn read(&mut self, run: &mut Run) -> Option<Reading<'t>> {
        let (Contender { context, reading }, is_free_text) = (self.contender(*run), self.target.is_free_text());
        let value = match reading {
            Reading::Broken(halt, _) => return (!is_free_text || halt == Halt::End).then_some(reading),
            Reading::Whole(value) if context.is_aside(value, self.target) => return None,
            Reading::Whole(value) => value,
        };
        run.is_fragment = context.is_fragment(value, self.target);
        if !run.is_fragment {
            let draft = self.draft(*run);
            run.fits = draft.fits();
            self.latest = Some((*run, draft));
        }
        let is_text = is_free_text && (!run.fits || context.has_prose() || value.token() == Token::List);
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
    fn settle(&mut self, mut runs: Vec<Run>) -> Result<Run, Error> {
        if let Some(cut_off) = runs.pop_if(|last| !last.fits && self.contender(*last).is_cut_off()) {
            return Ok(cut_off);
        }
        if runs.len() > 1 {
            if !runs.iter().all(|&run| self.contender(run).is_example()) {
                runs.retain(|&run| !self.contender(run).is_example());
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
        if cues::opens_with_retraction(self.contender(last).context.after) {
            return Err(error(ErrorKind::Ambiguous, "the reply takes its answer back"));
        }
        if self.contender(winner).stands_for_nothing() { Err(no_answer(self.target)) } else { Ok(winner) }
    }

    /// Whether the last run is a correction, or the only one that is announced as the answer.
    fn is_settled_by_last(&self, runs: &[Run]) -> bool {
        let Some((&last, earlier)) = runs.split_last() else { return false };
        let lead_in = self.contender(last).context.lead_in();
        let is_announced = |&run: &Run| self.contender(run).context.lead_in().gives_answer();
        lead_in.corrects()
            || lead_in.gives_answer() && !lead_in.offers_alternative() && !earlier.iter().any(is_announced)
    }

    /// Leaves out what a fence or a tag sets the answer apart from, unless the prose puts it on a par.
    fn drop_outranked(&self, runs: &mut Vec<Run>) {
        let standing = |run: Run| self.contender(run).context.standing;
        let highest = runs.iter().map(|&run| (standing(run), run)).rev().max_by_key(|&(standing, _)| standing);
        let Some((top, first)) = highest.filter(|&(top, _)| top >= Standing::Fenced) else { return };
        let is_alternative = self.contender(first).context.lead_in().offers_alternative();
        runs.retain(|&run| {
            let contender = self.contender(run);
            let standing = contender.context.standing;
            let is_peer = standing == top || top == Standing::Fenced && standing == Standing::OnOwnLine;
            is_peer || if run.first > first.first { contender.challenges() } else { is_alternative }
        });
    }

    /// Whether another run says something else than `winner`, which is the first that fits.
    fn is_contested(&mut self, runs: &[Run], winner: Run) -> bool {
        let (Contender { context, reading }, answer) = (self.contender(winner), self.draft(winner));
        // The others may be items of the same list, which must not be dropped.
        let is_item = matches!(reading, Reading::Whole(value) if self.target.is_item(value));
        let (replaces_earlier, is_alternative) =
            (Prose::new(context.before).retracts(), context.lead_in().offers_alternative());
        let is_contested = runs.iter().filter(|&&run| run != winner).any(|&run| match self.contender(run) {
            _ if run.fits => !same_json(&self.draft(run).json, &answer.json),
            _ if is_item => true,
            other if run.first < winner.first => !replaces_earlier && (other.is_set_apart() || is_alternative),
            other => other.is_set_apart() || other.challenges(),
        });
        self.latest = Some((winner, answer));
        is_contested
    }
}
