//! Failed constraints. Their paths are built on the way back up, so that success pays nothing.

use crate::error::{Error, ErrorKind, Issue, MAX_ISSUES};
use crate::graph::NodeId;
use crate::json::{Limits, Outline, Step, pointer};

#[derive(Default)]
pub(crate) struct Findings {
    pub list: Vec<Finding>,
    /// How many hard constraints failed. Only the first hundred are in `list`.
    pub failures: usize,
    pub too_deep: bool,
}

pub(crate) struct Finding {
    pub severity: Severity,
    /// From the failed value up to the checked one.
    pub steps_up: Vec<Step>,
    pub message: String,
    pub for_model: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Hard,
    /// With the `Validated` that takes it, and the number of steps up to that.
    Warning(Option<(NodeId, usize)>),
}

impl Findings {
    #[cold]
    pub(super) fn add(&mut self, severity: Severity, words: impl FnOnce() -> (String, Option<String>)) {
        self.failures += usize::from(severity == Severity::Hard);
        if self.failures <= MAX_ISSUES {
            let (message, for_model) = words();
            self.list.push(Finding { severity, steps_up: Vec::new(), message, for_model });
        }
    }

    /// Records that the findings since `mark` lie one step below.
    #[inline]
    pub(super) fn lift(&mut self, mark: usize, step: impl FnOnce() -> Option<Step>) {
        if let Some(step) = (self.list.len() > mark).then(step).flatten() {
            self.list[mark..].iter_mut().for_each(|finding| finding.steps_up.push(step.clone()));
        }
    }

    pub(super) fn adopt_warnings(&mut self, mark: usize, validated: NodeId) {
        for finding in self.list[mark..].iter_mut().filter(|finding| finding.severity == Severity::Warning(None)) {
            finding.severity = Severity::Warning(Some((validated, finding.steps_up.len())));
        }
    }

    pub fn is_clean(&self) -> bool {
        self.list.is_empty() && !self.too_deep
    }

    /// Fails if a hard constraint did. `locate` turns each such finding into an issue.
    pub fn require_none_hard(&self, limits: Limits, locate: impl FnMut(&Finding) -> Issue) -> Result<(), Error> {
        if self.too_deep {
            return Err(Error::new(ErrorKind::Limit, Issue::new("", limits.too_deep())));
        }
        let issues: Vec<_> =
            self.list.iter().filter(|finding| finding.severity == Severity::Hard).map(locate).collect();
        let unlisted = self.failures - issues.len();
        if issues.is_empty() { Ok(()) } else { Err(Error::from_issues(ErrorKind::Constraint, issues, unlisted)) }
    }
}

impl Finding {
    /// The issue, in a value that would be encoded as it stands.
    pub fn issue(&self) -> Issue {
        self.issue_at(pointer(self.steps_up.iter().rev()))
    }

    /// The issue, below the value at `offset` in a document.
    pub fn issue_in(&self, outline: &mut Outline<'_>, offset: usize) -> Issue {
        let steps = self.steps_down(0);
        let (offset, lacking) = outline.follow(offset, &steps);
        self.issue_at(outline.pointer_to(offset) + &pointer(lacking))
    }

    /// The way down to the value that lies `above` steps over the failed one.
    pub fn steps_down(&self, above: usize) -> Vec<Step> {
        self.steps_up[above..].iter().rev().cloned().collect()
    }

    fn issue_at(&self, path: String) -> Issue {
        Issue { path, message: self.message.clone(), for_model: self.for_model.clone() }
    }
}
