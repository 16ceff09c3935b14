//! Failed constraints. Their paths are noted on the way back up, so that success pays nothing.

use crate::error::{Error, ErrorKind, Issue, MAX_ISSUES};
use crate::graph::NodeId;
use crate::json::{Limits, Outline, Step, pointer, pointer_steps};
use std::ops::Range;

/// What a warning counts for besides its words and its path: about the memory that holds them.
const WARNING_OVERHEAD_BYTES: usize = 128;

#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Failed>,
    /// Each step is noted once for all the findings below it, from the innermost.
    groups: Vec<Group>,
    /// How many hard constraints failed. Only the first hundred are in `list`.
    pub failures: usize,
    pub too_deep: bool,
    /// What the warnings would take as issues, and the most that they may.
    warning_bytes: usize,
    max_warning_bytes: usize,
}

struct Failed {
    severity: Severity,
    issue: Issue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    Hard,
    Warning,
}

/// The findings at `range` in the list, and what they all lie under.
struct Group {
    range: Range<usize>,
    under: Level,
}

enum Level {
    Step(Step),
    Validated(NodeId),
}

/// A failed constraint, with the way to it.
pub(crate) struct Finding {
    /// From the checked value down to the failed one.
    pub steps: Vec<Step>,
    /// The nearest `Validated` around it, and how many of the steps lead to that.
    pub validated: Option<(NodeId, usize)>,
    /// It has no path yet.
    pub issue: Issue,
}

impl Findings {
    /// For a decoded document of `length` bytes, the only thing that raises warnings.
    pub(super) fn allow_warnings(&mut self, length: usize) {
        self.max_warning_bytes = Limits::warning_bytes(length);
    }

    /// Where the next finding goes.
    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.list.len()
    }

    #[cold]
    pub(super) fn add(&mut self, severity: Severity, words: impl FnOnce() -> Issue) {
        self.failures += usize::from(severity == Severity::Hard);
        if severity == Severity::Hard && self.failures <= MAX_ISSUES || self.wants_warnings() {
            let issue = words();
            self.warning_bytes +=
                WARNING_OVERHEAD_BYTES + issue.message.len() + issue.for_model.as_ref().map_or(0, String::len);
            self.list.push(Failed { severity, issue });
        }
    }

    /// Adds an issue that another reading found, whose path starts at the value at hand.
    pub(super) fn add_issue(&mut self, issue: &Issue) {
        let mark = self.mark();
        self.add(Severity::Hard, || Issue { path: String::new(), ..issue.clone() });
        for key in pointer_steps(&issue.path).collect::<Vec<_>>().into_iter().rev() {
            self.lift(mark, || Some(Step::Key(key.into())));
        }
    }

    /// Warnings reach nobody once the decoding is sure to fail.
    pub(super) fn wants_warnings(&self) -> bool {
        self.failures == 0 && self.warning_bytes <= self.max_warning_bytes
    }

    /// Records that the findings since `mark` lie one step below.
    #[inline]
    pub(super) fn lift(&mut self, mark: usize, step: impl FnOnce() -> Option<Step>) {
        if let Some(step) = (self.list.len() > mark).then(step).flatten() {
            let range = mark..self.list.len();
            self.warning_bytes = self.warning_bytes.saturating_add(range.len().saturating_mul(step.least_length()));
            self.groups.push(Group { range, under: Level::Step(step) });
        }
    }

    /// Adds a sentence to the feedback of the hard findings since `mark`.
    pub(super) fn hint(&mut self, mark: usize, sentence: impl Fn() -> String) {
        let hard = self.list[mark..].iter_mut().filter(|failed| failed.severity == Severity::Hard);
        hard.for_each(|failed| failed.issue.hint(&sentence()));
    }

    /// Records that the findings since `mark` lie inside a `Validated`.
    pub(super) fn enclose(&mut self, mark: usize, validated: NodeId) {
        if self.list.len() > mark {
            self.groups.push(Group { range: mark..self.list.len(), under: Level::Validated(validated) });
        }
    }

    pub fn is_clean(&self) -> bool {
        self.list.is_empty() && !self.too_deep
    }

    /// The error, if a hard constraint failed or a limit was passed. Otherwise there are only warnings.
    pub fn require_none_hard(self, limits: Limits, locate: impl FnMut(Finding) -> Issue) -> Result<Findings, Error> {
        match self.failures {
            _ if self.too_deep => Err(Error::new(ErrorKind::Limit, Issue::new("", limits.too_deep()))),
            0 if self.wants_warnings() => Ok(self),
            0 => Err(too_many_warnings(self.max_warning_bytes)),
            count => Err(Error::listing(ErrorKind::Constraint, self.into_hard().map(locate), count)),
        }
    }

    pub fn into_hard(self) -> impl Iterator<Item = Finding> {
        self.located(Severity::Hard)
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Finding> {
        self.located(Severity::Warning)
    }

    fn located(self, wanted: Severity) -> impl Iterator<Item = Finding> {
        let (mut groups, mut open) = (self.groups, Vec::<Group>::new());
        // The next group to open is then the last. Of those that start together, the outermost was noted last.
        groups.sort_by_key(|group| std::cmp::Reverse(group.range.start));
        let failed = self.list.into_iter().enumerate().filter(move |(_, failed)| failed.severity == wanted);
        failed.map(move |(index, Failed { issue, .. })| {
            while let Some(group) = groups.pop_if(|group| group.range.start <= index) {
                open.push(group);
            }
            open.retain(|group| group.range.contains(&index));
            let mut finding = Finding { steps: Vec::new(), validated: None, issue };
            for group in &open {
                match &group.under {
                    Level::Step(step) => finding.steps.push(step.clone()),
                    Level::Validated(node) => finding.validated = Some((*node, finding.steps.len())),
                }
            }
            finding
        })
    }
}

pub(crate) fn too_many_warnings(max_bytes: usize) -> Error {
    let message = format!("the warnings, with their paths, would take more than the limit of {max_bytes} bytes");
    Error::new(ErrorKind::Limit, Issue::new("", message))
}

impl Finding {
    /// The issue, in a value that would be encoded as it stands.
    pub fn into_issue(self) -> Issue {
        Issue { path: pointer(&self.steps), ..self.issue }
    }

    /// The issue, below the value at `offset` in a document.
    pub fn into_issue_in(self, outline: &Outline<'_>, offset: usize) -> Issue {
        let (offset, lacking) = outline.follow(offset, &self.steps);
        Issue { path: outline.pointer_to(offset) + &pointer(lacking), ..self.issue }
    }
}
