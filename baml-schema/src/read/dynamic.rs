//! The boundaries of types that are known only at run time. A value is read, checked and made whole at each.

use super::neutral::neutral;
use super::reader::{Purpose, Reader};
use super::slot::Slot;
use super::wire_path::wire_path;
use crate::constraint::Occasion;
use crate::error::IssueKind;
use crate::graph::{Boundary, Edge, Judge, Kind, NodeId, TooCostly, Violation};
use crate::json::Stop;
use crate::view::Untyped;
use serde_json::Value;

impl Reader<'_> {
    pub(crate) fn is_dynamic(&self, node: NodeId) -> bool {
        matches!(self.graph[node].kind, Kind::Dynamic(..))
    }

    /// Reads the JSON at a boundary, and gives its neutral form to `convert`, which may refuse it.
    pub(crate) fn dynamic<T>(
        &mut self,
        node: NodeId,
        convert: impl FnOnce(Value) -> Result<T, Violation>,
    ) -> Result<T, Stop> {
        let at = self.scan.start();
        let (value, as_read) = self.neutral_value(node)?;
        convert(value).map_err(|violation| self.violated(node, at, as_read.as_ref(), vec![violation]))
    }

    /// The value, and for a report also how the document has it, unless the two are alike.
    #[inline]
    fn neutral_value(&mut self, node: NodeId) -> Result<(Value, Option<Untyped>), Stop> {
        let (graph, at) = (self.graph, self.scan.start());
        let Kind::Dynamic(inner, boundary) = &graph[node].kind else { return Err(self.mismatch(node)) };
        let judge = if let Boundary::Imported(judge) = boundary { Some(&**judge) } else { None };
        // The graph of an imported schema may be narrower than the schema, so the neutral dialect does not go by it.
        let (value, as_read) =
            if judge.is_some() && !graph.is_rewritten && self.sharing.is_none() && !self.decoder.null_means_absent {
                // Whether a key is unknown is not looked into, so one may be.
                self.scan.skipped_keys += usize::from(self.trials.depth == 0);
                (self.tree()?, None)
            } else {
                let mut read = Untyped::Absent;
                self.read_checked(inner, &mut read)?;
                let as_read = self.report.is_some().then(|| read.clone());
                (neutral(graph, inner.to, &mut read), as_read)
            };
        match judge.map(|judge| self.judged(judge, &value, at)).transpose()?.flatten() {
            Some(violations) => Err(self.violated(node, at, as_read.as_ref(), violations)),
            None => Ok((value, as_read)),
        }
    }

    /// `None` if the value passes. The violations are listed only where they are needed.
    #[inline]
    fn judged(&mut self, judge: &dyn Judge, value: &Value, at: usize) -> Result<Option<Vec<Violation>>, Stop> {
        if self.purpose == Purpose::Showing {
            return Ok(None);
        }
        match judge.accepts(value) {
            Ok(true) => Ok(None),
            Ok(false) if self.purpose == Purpose::Rewriting => {
                let mut misfits = judge.violations(value);
                misfits.retain(|violation| violation.kind != IssueKind::Constraint);
                Ok(Some(misfits).filter(|misfits| !misfits.is_empty()))
            }
            Ok(false) => Ok(Some(self.report.as_ref().map_or_else(Vec::new, |_| judge.violations(value)))),
            Err(TooCostly) => {
                self.too_costly_at.get_or_insert(at);
                Err(Stop)
            }
        }
    }

    #[cold]
    fn violated(&mut self, node: NodeId, at: usize, as_read: Option<&Untyped>, violations: Vec<Violation>) -> Stop {
        let (graph, at) = (self.graph, self.offset_for(at));
        let (Some(report), Some(inner)) = (&mut self.report, graph[node].kind.wrapped()) else { return Stop };
        for violation in violations {
            let in_document = as_read.map(|value| wire_path(graph, inner.to, value, &violation));
            report.add_violation(at, in_document.unwrap_or(violation));
        }
        Stop
    }

    /// Reads a value into `slot` and runs its constraints now, since no walk from the root will enter it.
    pub(crate) fn read_checked(&mut self, edge: &Edge, slot: &mut dyn Slot) -> Result<(), Stop> {
        let at = self.scan.start();
        slot.read(self, edge.to)?;
        let is_due = self.purpose == Purpose::Decoding && self.graph.is_constrained(edge);
        let Some(value) = slot.value().filter(|_| is_due) else { return Ok(()) };
        let view = self.notes.as_read(value.view(), edge.to, self.offset_for(at));
        let findings = self.decoder.checker(Occasion::Orphaned).check(edge, &{ view });
        if findings.is_clean() { Ok(()) } else { Err(self.failed_constraints(at, findings)) }
    }

    /// Reads a Rust type as itself for its checks, and then again by the graph, which keeps what the document has.
    pub(super) fn rust_value(&mut self, inner: &Edge, reader: usize, into: &mut Untyped) -> Result<(), Stop> {
        if self.purpose != Purpose::Decoding {
            return self.untyped(inner.to, into);
        }
        // This counts as a trial, so that each union gets the same member the second time.
        self.trials.depth += 1;
        let start = self.checkpoint();
        let result = (self.decoder.rust_readers[reader])(self, inner).and_then(|()| {
            self.rewind(&start);
            self.purpose = Purpose::Showing;
            self.untyped(inner.to, into)
        });
        (self.purpose, self.trials.depth) = (Purpose::Decoding, self.trials.depth - 1);
        result
    }
}
