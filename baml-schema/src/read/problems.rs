//! How a reader says what is wrong. Without a report, all of this returns at once.
//!
//! With one, the text is known to be well formed. A read that fails either leaves the position at the
//! start of its value or moves it to the end, so its container can go on to the next.

use super::describe::{self, expectation};
use super::reader::{Purpose, Reader};
use super::report::ReportMark;
use super::slot::Slot;
use crate::constraint::{Checker, Findings, Occasion};
use crate::error::{Issue, IssueKind};
use crate::graph::{Edge, Field, Member, NodeId, Selector, Union};
use crate::json::{Step, Stop, past_space};
use crate::wording::{nearest, quoted};
use std::borrow::Cow;

/// A wrong literal all but rules a member out, since it works as a tag.
const WRONG_CONSTANT_WEIGHT: usize = 1000;

impl<'a> Reader<'a> {
    #[cold]
    pub(crate) fn problem(&mut self, at: usize, kind: IssueKind, message: impl FnOnce() -> String) -> Stop {
        if let Some(report) = &mut self.report {
            report.add_misfit(at, None, || Issue::of(kind, message()));
        }
        Stop
    }

    /// Notes that the next value could have been null.
    #[cold]
    pub(super) fn note_nullable(&mut self) {
        let at = self.scan.start();
        self.report.iter_mut().for_each(|report| report.nullable_at = Some(at));
    }

    /// The next value is not what `node` takes.
    #[cold]
    pub(crate) fn mismatch(&mut self, node: NodeId) -> Stop {
        let at = self.scan.start();
        self.mismatch_at(node, at)
    }

    #[cold]
    pub(super) fn mismatch_at(&mut self, node: NodeId, at: usize) -> Stop {
        let (graph, text) = (self.graph, self.scan.text);
        self.scan.at = at;
        if let Some(report) = &mut self.report {
            report.mismatch_at = Some(at);
            report.add_misfit(at, None, || describe::mismatch(graph, node, &text[at..]));
        }
        Stop
    }

    #[cold]
    pub(super) fn wrong_constant(&mut self, node: NodeId, at: usize) -> Stop {
        if let Some(report) = &mut self.report {
            report.weight += WRONG_CONSTANT_WEIGHT;
        }
        self.mismatch_at(node, at)
    }

    #[cold]
    pub(super) fn repeated_key(&mut self, at: usize) -> Stop {
        if let Some(report) = &mut self.report {
            report.add_repeated_key(at);
        }
        Stop
    }

    #[cold]
    pub(super) fn missing_field(&mut self, holder_at: usize, field: &Field, unknown: &[Cow<'_, str>]) -> Stop {
        let (graph, name) = (self.graph, field.key.as_ref().map_or("", |key| &key.name));
        if let Some(report) = &mut self.report {
            report.add_misfit(holder_at, field.step(None), || {
                let message =
                    format!("the field {} is missing: expected {}", quoted(name), expectation(graph, field.edge.to));
                let slip = nearest(name, unknown.iter().map(|key| &**key));
                let slip =
                    slip.map(|key| format!(". The key {} is unknown. Did you mean {}?", quoted(key), quoted(name)));
                Issue::of(IssueKind::Missing, message + &slip.unwrap_or_default())
            });
        }
        Stop
    }

    /// No member of the union could take the next value. `tagged` is the one that it names.
    #[cold]
    pub(super) fn no_member(&mut self, node: NodeId, union: &'a Union, tagged: Option<usize>) -> Stop {
        let (graph, text, start, depth) = (self.graph, self.scan.text, self.scan.at, self.scan.depth);
        if self.report.is_none() {
            return Stop;
        }
        if let Some(index) = tagged {
            return self.mismatch(union.members[index].node);
        }
        let is_object = self.scan.peek() == b'{';
        let stop = match &union.selector {
            Selector::Field(key) if is_object => {
                let tag_at = self.seek(key).is_ok_and(|is_found| is_found).then(|| self.scan.start());
                let step = tag_at.is_none().then(|| Step::Field(key.name.clone(), key.also.clone()));
                if let Some(report) = &mut self.report {
                    report.add_misfit(tag_at.unwrap_or(start), step, || {
                        describe::wrong_tag(graph, union, tag_at.map(|at| &text[at..]), &key.name)
                    });
                }
                Stop
            }
            _ => self.mismatch(node),
        };
        (self.scan.at, self.scan.depth) = (start, depth);
        stop
    }

    /// Says that the problems since `mark` are those of a union's closest member.
    #[cold]
    pub(super) fn attribute_to_member(&mut self, mark: ReportMark, at: usize, member: &Member) -> Stop {
        if let (Some(report), Some((kept, _))) = (&mut self.report, mark) {
            let name =
                self.graph[self.graph.resolve(member.node)].name.as_ref().map_or(&*member.name, |name| &name.text);
            for problem in report.problems[kept..].iter_mut().filter(|problem| problem.at >= at) {
                problem.member.get_or_insert_with(|| name.to_owned());
            }
        }
        Stop
    }

    /// Reports that no member of the union `node` takes the value at `at`, now that the closest has been read.
    /// A scalar that is simply none of the members has no closest one, so all are listed.
    #[cold]
    pub(super) fn no_member_fits(&mut self, node: NodeId, mark: ReportMark, at: usize, closest: &Member) -> Stop {
        let is_scalar = !self.scan.text[at..].starts_with(['{', '[']);
        match (&mut self.report, mark) {
            (Some(report), Some((kept, count))) if is_scalar && report.mismatch_at == Some(at) => {
                report.problems.truncate(kept);
                report.count = count;
                self.mismatch_at(node, at)
            }
            _ => self.attribute_to_member(mark, at, closest),
        }
    }

    #[cold]
    pub(super) fn failed_constraints(&mut self, at: usize, findings: Findings) -> Stop {
        if let Some(report) = &mut self.report {
            // A member that breaks only constraints is closer than any of the wrong shape, so they weigh nothing.
            report.add_findings(at, findings);
        }
        Stop
    }

    /// Checks a value now, if its container at `holder_at` fails and so the whole is never built.
    #[cold]
    pub(super) fn check_orphan(&mut self, edge: &Edge, slot: &dyn Slot, at: usize, holder_at: usize) {
        if self.report.as_ref().is_some_and(|report| report.capacity > 0 && report.failed.contains(&holder_at)) {
            self.check_alone(edge, slot, at);
        }
    }

    /// Reports the constraints that the value in `slot` fails, of those that need no holder.
    pub(super) fn check_alone(&mut self, edge: &Edge, slot: &dyn Slot, at: usize) {
        let is_constrained = self.graph.is_constrained(edge) && self.purpose == Purpose::Decoding;
        let (Some(report), Some(value), true) = (&mut self.report, slot.value(), is_constrained) else { return };
        let bindings = report.bindings.clone();
        let checker = Checker::new(self.graph, self.constraints, Occasion::Orphaned, self.scan.limits, bindings);
        let at = past_space(self.scan.text.as_bytes(), at);
        report.add_findings(at, checker.check(edge, &self.notes.as_read(value.view(), edge.to, at)));
    }

    #[inline]
    pub(super) fn report_mark(&self) -> ReportMark {
        self.report.as_ref().map(|report| (report.problems.len(), report.count))
    }

    /// Ends a container. If it was read whole, its holder checks it whole, so what its orphans raised is dropped.
    #[inline]
    pub(super) fn conclude(&mut self, has_failed: bool, mark: ReportMark) -> Result<(), Stop> {
        if has_failed {
            return Err(Stop);
        }
        if let (Some((kept, count)), Some(report)) = (mark, &mut self.report) {
            report.problems.truncate(kept);
            report.count = count;
        }
        Ok(())
    }

    /// Moves past a failed value that follows `before`, if a report is being made.
    #[cold]
    pub(super) fn recover(&mut self, before: usize) -> Result<(), Stop> {
        let report = self.report.as_mut().ok_or(Stop)?;
        let reached = std::mem::replace(&mut self.scan.at, before);
        self.sharing = None;
        if matches!(self.scan.peek(), b'{' | b'[') {
            report.failed.insert(self.scan.at);
        }
        if self.scan.start() >= reached {
            return self.scan.skip();
        }
        self.scan.at = reached;
        Ok(())
    }
}
