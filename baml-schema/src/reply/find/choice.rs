//! Which of a reply's candidates is its answer.

use super::entry::{Entry, Reading};
use super::{Candidate, Context, Finder, Standing, error, no_answer, sentence, two_answers};
use crate::graph::Kind;
use crate::json::Limits;
use crate::reply::cues::{self, Prose};
use crate::reply::fit::{Draft, Fitter, Outermost};
use crate::reply::repair::Fix;
use crate::reply::same_json;
use crate::reply::sparing::Sparing;
use crate::reply::syntax::{Halt, Token, is_blank};
use crate::{Error, ErrorKind};
use std::ops::Range;

const OUTSIDE_BRACKETS: Halt = Halt::Expected("all of the answer inside one pair of brackets");

/// The candidates that make up one entry. A reply may have millions, so the rest is worked out when it is needed.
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
    outermost: &'t Outermost,
    fitter: Fitter<'static>,
    /// The one draft that is kept, which is mostly the answer's.
    latest: Option<(Run, Draft)>,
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
    let mut fitter = Fitter::new(outermost.target.graph, limits.depth);
    fitter.make_room_for(text.len());
    let mut draft = Chooser { text, finder, outermost, fitter, latest: None, limits }.answer()?;
    if finder.body > 0 {
        draft.note_first(Fix::Reasoning);
    }
    Ok(draft)
}

impl<'t> Chooser<'t> {
    fn answer(&mut self) -> Result<Draft, Error> {
        // Values that have nothing to do with the type count only for the error.
        let (mut runs, mut stranger, mut next) = (Vec::new(), None, 0);
        while next < self.finder.candidates.len() {
            let mut run = self.run_from(next);
            next = run.range().end;
            match self.read(&mut run) {
                Some(Reading::Whole(value)) if !run.fits && !self.outermost.is_attempt(value) => stranger = Some(run),
                Some(_) => runs.push_sparingly(run),
                None => {}
            }
        }
        let winner = match stranger {
            _ if !runs.is_empty() => self.settle(runs)?,
            Some(stranger) if self.entry(stranger).is_set_apart() => stranger,
            Some(_) => return Err(no_answer(self.outermost.target)),
            None => return sentence::answer(self.text, self.finder, self.outermost, &mut self.fitter),
        };
        let Entry { context, reading } = self.entry(winner);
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
            candidate.fault().is_none() && self.outermost.is_item(self.finder.value_of(self.text, candidate))
        };
        let follows_on = |candidate: &&Candidate| candidate.follows_on(self.text) && is_item(candidate);
        let more = if is_item(&candidates[0]) { candidates[1..].iter().take_while(follows_on).count() } else { 0 };
        Run { first: first as u32, length: 1 + more as u32, is_fragment: false, fits: false }
    }

    fn entry(&self, run: Run) -> Entry<'t> {
        let (text, finder, range) = (self.text, self.finder, run.range());
        let (first, end) = (&finder.candidates[range.start], finder.candidates[range.end - 1].end());
        let next = finder.candidates.get(range.end).map_or(text.len(), Candidate::start);
        let reading = match first.fault() {
            Some((halt, at)) => Reading::Broken(halt, at),
            None if run.is_fragment => Reading::Broken(OUTSIDE_BRACKETS, end),
            None => Reading::Whole(finder.value_of(text, first)),
        };
        Entry { context: Context::new(text, first, &text[end..next.min(finder.end_of_prose(end))]), reading }
    }

    /// Reads a run as one answer, unless it is only part of the prose, and notes in it how that went.
    fn read(&mut self, run: &mut Run) -> Option<Reading<'t>> {
        let (Entry { context, reading }, is_free_text) = (self.entry(*run), self.outermost.target.is_free_text());
        let value = match reading {
            Reading::Broken(halt, _) => return (!is_free_text || halt == Halt::End).then_some(reading),
            Reading::Whole(value) if context.is_aside(value, self.outermost) => return None,
            Reading::Whole(value) => value,
        };
        run.is_fragment = context.is_fragment(value, self.outermost);
        if !run.is_fragment {
            let draft = self.draft(*run);
            run.fits = draft.fits();
            self.latest = Some((*run, draft));
        }
        let is_text = is_free_text && (!run.fits || context.has_prose() || value.token() == Token::List);
        (!is_text).then(|| if run.is_fragment { self.entry(*run).reading } else { reading })
    }

    /// Fits a run that is not broken.
    fn draft(&mut self, run: Run) -> Draft {
        if let Some((_, draft)) = self.latest.take().filter(|(latest, _)| *latest == run) {
            return draft;
        }
        let (text, finder, target) = (self.text, self.finder, self.outermost.target);
        let candidates = &finder.candidates[run.range()];
        match target.kind() {
            Kind::List(list) if candidates.len() > 1 => {
                self.fitter.joined(candidates.iter().map(|item| finder.value_of(text, item)), list.item.to, target)
            }
            _ => self.fitter.answer(finder.value_of(text, &candidates[0]), self.outermost),
        }
    }

    /// Chooses among the runs that are meant as the answer.
    fn settle(&mut self, mut runs: Vec<Run>) -> Result<Run, Error> {
        if let Some(cut_off) = runs.pop_if(|last| !last.fits && self.entry(*last).is_cut_off()) {
            return Ok(cut_off);
        }
        if runs.len() > 1 {
            if !runs.iter().all(|&run| self.entry(run).is_example()) {
                runs.retain(|&run| !self.entry(run).is_example());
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
        if cues::opens_with_retraction(self.entry(last).context.after) {
            return Err(error(ErrorKind::Ambiguous, "the reply takes its answer back"));
        }
        if self.entry(winner).stands_for_nothing() { Err(no_answer(self.outermost.target)) } else { Ok(winner) }
    }

    /// Whether the last run is a correction, or the only one that is announced as the answer.
    fn is_settled_by_last(&self, runs: &[Run]) -> bool {
        let Some((&last, earlier)) = runs.split_last() else { return false };
        let lead_in = self.entry(last).context.lead_in();
        let is_announced = |&run: &Run| self.entry(run).context.lead_in().gives_answer();
        lead_in.corrects()
            || lead_in.gives_answer() && !lead_in.offers_alternative() && !earlier.iter().any(is_announced)
    }

    /// Leaves out what a fence or a tag sets the answer apart from, unless the prose puts it on a par.
    fn drop_outranked(&self, runs: &mut Vec<Run>) {
        let standing = |run: Run| self.entry(run).context.standing;
        let highest = runs.iter().map(|&run| (standing(run), run)).rev().max_by_key(|&(standing, _)| standing);
        let Some((top, first)) = highest.filter(|&(top, _)| top >= Standing::Fenced) else { return };
        let is_alternative = self.entry(first).context.lead_in().offers_alternative();
        runs.retain(|&run| {
            let entry = self.entry(run);
            let standing = entry.context.standing;
            let is_peer = standing == top || top == Standing::Fenced && standing == Standing::OnOwnLine;
            is_peer || if run.first > first.first { entry.challenges() } else { is_alternative }
        });
    }

    /// Whether another run says something else than `winner`, which is the first that fits.
    fn is_contested(&mut self, runs: &[Run], winner: Run) -> bool {
        let (Entry { context, reading }, answer) = (self.entry(winner), self.draft(winner));
        // The others may be items of the same list, which must not be dropped.
        let is_item = matches!(reading, Reading::Whole(value) if self.outermost.is_item(value));
        let (replaces_earlier, is_alternative) =
            (Prose::new(context.before).retracts(), context.lead_in().offers_alternative());
        let is_contested = runs.iter().filter(|&&run| run != winner).any(|&run| match self.entry(run) {
            _ if run.fits => !same_json(&self.draft(run).json, &answer.json),
            _ if is_item => true,
            other if run.first < winner.first => !replaces_earlier && (other.is_set_apart() || is_alternative),
            other => other.is_set_apart() || other.challenges(),
        });
        self.latest = Some((winner, answer));
        is_contested
    }
}
