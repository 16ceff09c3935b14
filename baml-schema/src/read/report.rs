//! What the second, slow pass finds wrong.

use crate::constraint::{Binding, Finding, Findings};
use crate::error::{Error, ErrorKind, Issue, IssueKind, MAX_ISSUES};
use crate::graph::Violation;
use crate::json::{Outline, Step};
use crate::wording::NULL_WOULD_DO;
use std::collections::HashSet;

/// The default keeps no problems, and only weighs them.
#[derive(Default)]
pub(super) struct Report {
    pub problems: Vec<Problem>,
    pub capacity: usize,
    pub count: usize,
    /// How far the value is from fitting.
    pub weight: usize,
    /// Where the latest value was that its type had no way to take.
    pub mismatch_at: Option<usize>,
    /// Where the latest value began that could have been null.
    pub nullable_at: Option<usize>,
    is_misshapen: bool,
    pub bindings: Vec<Binding>,
    /// The offsets of the arrays and objects that fail. Their well-formed parts are checked on their own.
    pub failed: HashSet<usize>,
}

pub(super) struct Problem {
    pub at: usize,
    finding: Finding,
    /// The closest member of the innermost union that it made fail.
    pub member: Option<String>,
}

/// How many problems were kept, and how many counted.
pub(super) type ReportMark = Option<(usize, usize)>;

impl Report {
    pub fn new(bindings: Vec<Binding>, failed: HashSet<usize>) -> Report {
        Report { capacity: MAX_ISSUES, bindings, failed, ..Report::default() }
    }

    pub fn add_findings(&mut self, at: usize, findings: Findings) {
        self.count += findings.failures;
        let room = self.capacity - self.problems.len();
        self.problems.extend(findings.into_hard().take(room).map(|finding| Problem::new(at, finding)));
    }

    pub fn add_misfit(&mut self, at: usize, step: Option<Step>, issue: impl FnOnce() -> Issue) {
        (self.is_misshapen, self.weight, self.count) = (true, self.weight + 1, self.count + 1);
        if self.problems.len() < self.capacity {
            let mut issue = issue();
            let is_of_value = step.is_none() && !matches!(issue.kind, IssueKind::Repeated | IssueKind::UnknownKey);
            if is_of_value && self.nullable_at == Some(at) {
                issue.hint(NULL_WOULD_DO);
            }
            self.problems.push(Problem::new(at, Finding { steps: Vec::from_iter(step), validated: None, issue }));
        }
    }

    /// Adds what an imported schema, serde or a computed field found in the value at `at`, whose `steps` lead through
    /// the document.
    pub fn add_violation(&mut self, at: usize, Violation { steps, kind, message }: Violation) {
        let is_misfit = kind != IssueKind::Constraint;
        (self.weight, self.count) = (self.weight + usize::from(is_misfit), self.count + 1);
        self.is_misshapen |= is_misfit;
        if self.problems.len() < self.capacity {
            self.problems.push(Problem::new(at, Finding { steps, validated: None, issue: Issue::of(kind, message) }));
        }
    }

    pub fn add_repeated_key(&mut self, at: usize) {
        self.add_misfit(at, None, || Issue::of(IssueKind::Repeated, "this key is given more than once"));
    }

    /// Adds the repeated keys that reading did not come across, such as those in an ignored value.
    pub fn add_repeats(&mut self, offsets: Vec<usize>) {
        for at in offsets {
            if !self
                .problems
                .iter()
                .any(|problem| problem.at == at && problem.finding.issue.kind == IssueKind::Repeated)
            {
                self.add_repeated_key(at);
            }
        }
    }

    pub fn into_issues(self, outline: &Outline<'_>) -> impl Iterator<Item = Issue> {
        self.problems.into_iter().map(|problem| problem.into_issue(outline))
    }

    pub fn into_error(mut self, outline: &Outline<'_>) -> Error {
        if self.problems.is_empty() {
            // Only a conversion or a function that changes its mind between the passes gets here.
            self.add_misfit(0, None, || Issue::new("", "the value does not fit its type"));
        }
        let (kind, count) = (if self.is_misshapen { ErrorKind::Shape } else { ErrorKind::Constraint }, self.count);
        Error::listing(kind, self.into_issues(outline), count)
    }
}

impl Problem {
    fn new(at: usize, finding: Finding) -> Problem {
        Problem { at, finding, member: None }
    }

    fn into_issue(mut self, outline: &Outline<'_>) -> Issue {
        let issue = &mut self.finding.issue;
        if let Some(member) = self.member {
            for message in [Some(&mut issue.message), issue.for_model.as_mut()].into_iter().flatten() {
                *message += &format!(" (closest alternative: {member})");
            }
        }
        self.finding.into_issue_in(outline, self.at)
    }
}
