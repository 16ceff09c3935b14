//! The passes that make up one decoding.
//!
//! The first reads the value and checks it, and is the only one for a good document. If it does not
//! read, a second says why. If it raises warnings, a second delivers them, since a value inside a
//! set or an `Rc` cannot be changed afterwards.

use super::as_read::ReadNotes;
use super::neutral::neutral;
use super::reader::{Decoder, Purpose, Reader, Warning};
use super::report::Report;
use super::slot::Slot;
use crate::constraint::{Binding, Checker, Finding, Findings, Occasion, ReadDynamic, Screen, too_many_warnings};
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{Edge, EdgeId, NodeId};
use crate::json::{Limits, Outline, Repeats, Scanner, Stop};
use crate::view::{Enveloped, Reflect, Untyped, View};
use serde_json::Value;
use std::collections::HashSet;

impl<'p> Decoder<'p> {
    pub fn decode_into(&self, json: &str, slot: &mut dyn Slot) -> Result<(), Error> {
        Error::require_size(self.limits, json.len())?;
        self.attempt_into(json, slot).map_or_else(|| Err(self.explain(json, slot)), |(outcome, _)| outcome)
    }

    #[inline]
    fn root(&self) -> &'p Edge {
        self.part.unwrap_or(&self.graph.root)
    }

    #[inline]
    fn is_enveloped(&self) -> bool {
        self.graph.enveloped && self.part.is_none()
    }

    /// The refs that have their value whatever holder is around them.
    pub fn certain_bindings(&self) -> Vec<Binding> {
        self.bindings.iter().filter(|binding| !self.graph.is_bound_by_holder(&binding.name)).cloned().collect()
    }

    /// The first pass alone, and whether it left a key unread. `None` if the text does not read as the type.
    pub fn attempt_into(&self, json: &str, slot: &mut dyn Slot) -> Option<(Result<(), Error>, bool)> {
        let mut reader = Reader::new(json, self, Repeats::Refuse);
        reader.document(slot).ok()?;
        let has_unread_keys = reader.scan.skipped_keys > 0;
        if !self.graph.is_constrained(self.root()) {
            return Some((Ok(()), has_unread_keys));
        }
        let Some(findings) = self.findings_in(slot.value()?, &reader.notes, json.len()) else {
            return Some((Ok(()), has_unread_keys));
        };
        let outcome = self.act_on(findings, json, reader.notes, slot);
        Some((outcome.map_err(|error| error.with_raw(json).with_payload(json)), has_unread_keys))
    }

    /// Whether the `outcome` of a first pass may be a failure only for a listed option in another spelling.
    pub fn may_miss_option(&self, outcome: &Result<(), Error>) -> bool {
        outcome.is_err() && self.constraints.has_options()
    }

    /// Runs the hard constraints on a value that was built in Rust.
    pub fn check_built(&self, value: &dyn Reflect, read_dynamic: ReadDynamic<'_>) -> Result<(), Error> {
        let mut checker = self.checker(Occasion::Built);
        checker.read_dynamic = Some(read_dynamic);
        let wrapped = Enveloped(value);
        checker
            .check(self.root(), &self.root_view(&wrapped))
            .require_none_hard(self.limits, Finding::into_issue)
            .map(drop)
    }

    #[inline]
    pub(super) fn checker(&self, occasion: Occasion) -> Checker<'p> {
        Checker::new(self.graph, self.constraints, occasion, self.limits, self.bindings.clone())
    }

    #[inline]
    fn root_view<'v>(&self, value: &'v Enveloped<'v>) -> View<'v> {
        if self.is_enveloped() { View::List(value) } else { value.0.view() }
    }

    /// What the constraints find in the value of a document of `length` bytes, if anything.
    #[inline]
    fn findings_in(&self, value: &dyn Reflect, document: &ReadNotes<'_>, length: usize) -> Option<Findings> {
        let (root, wrapped) = (self.root(), Enveloped(value));
        let mut view = self.root_view(&wrapped);
        if document.may_differ {
            view = document.as_read(view, root.to, document.outline.root());
        }
        // This spares a short document the making of a checker.
        let Decoder { graph, constraints, ref bindings, limits, .. } = *self;
        let verdict = Screen { graph, constraints, bindings, limits }.passes(root.to, &view);
        if verdict == Some(true) && root.rules.is_empty() {
            return None;
        }
        let mut checker = self.checker(Occasion::Decoded(length));
        checker.has_failed_screen = verdict == Some(false);
        Some(checker.check(root, &view)).filter(|findings| !findings.is_clean())
    }

    #[cold]
    fn act_on(
        &self,
        findings: Findings,
        json: &str,
        document: ReadNotes<'_>,
        slot: &mut dyn Slot,
    ) -> Result<(), Error> {
        let warnings = self.warnings(findings, json, document.outline)?;
        let mut reader = Reader::new(json, self, Repeats::Ignore);
        reader.warnings = warnings;
        reader.document(slot).map_err(|Stop| self.explain(json, slot))
    }

    /// The warnings, sorted by the `Validated` that takes each, or else the error that the findings amount to.
    fn warnings(&self, findings: Findings, json: &str, outline: Outline<'_>) -> Result<Vec<Warning>, Error> {
        let root = outline.root();
        let findings = findings.require_none_hard(self.limits, |finding| finding.into_issue_in(&outline, root))?;
        let (mut warnings, mut path_bytes, max_bytes) = (Vec::new(), 0, Limits::warning_bytes(json.len()));
        for finding in findings.into_warnings() {
            let Some((validated, depth)) = finding.validated else { continue };
            let (at, _) = outline.follow(root, &finding.steps[..depth]);
            let issue = finding.into_issue_in(&outline, root);
            // The document may spell a key at more length than the value does.
            path_bytes += issue.path.len();
            if path_bytes > max_bytes {
                return Err(too_many_warnings(max_bytes));
            }
            warnings.push(Warning { taker: (at, validated), issue });
        }
        warnings.sort_by_key(|warning| warning.taker);
        Ok(warnings)
    }

    /// The neutral form of `json`, if the graph alone takes it as a value of `node`. It runs no constraint but to
    /// choose among a union's members.
    pub fn value_at(&self, node: NodeId, json: &str) -> Option<Value> {
        let mut reader = Reader::new(json, self, Repeats::Refuse);
        reader.purpose = Purpose::Showing;
        let mut value = Untyped::Absent;
        reader
            .untyped(node, &mut value)
            .and_then(|()| reader.scan.end())
            .ok()
            .map(|()| neutral(self.graph, node, &mut value))
    }

    /// Decodes `json` as a value of the dynamic `node`, and drops it. The paths start at that value.
    pub fn check_dynamic(&self, node: NodeId, json: &str) -> Result<(), Error> {
        self.read_part(json, Purpose::Decoding, &mut |reader| reader.untyped(node, &mut Untyped::Absent))
    }

    /// Decodes `json` by the graph alone, with its constraints, and gives its neutral form.
    pub fn decode_neutral(&self, json: &str) -> Result<Value, Error> {
        let mut value = Untyped::Absent;
        self.read_part(json, Purpose::Decoding, &mut |reader| reader.read_checked(self.root(), &mut value))?;
        Ok(neutral(self.graph, self.root().to, &mut value))
    }

    /// `json` as a value of `node` that the encoder can walk. The graph must be the neutral one.
    pub fn to_rewrite(&self, node: NodeId, json: &str) -> Result<Untyped, Error> {
        let mut value = Untyped::Absent;
        self.read_part(json, Purpose::Rewriting, &mut |reader| reader.untyped(node, &mut value)).map(|()| value)
    }

    pub(super) fn read_part(
        &self,
        json: &str,
        purpose: Purpose,
        read: &mut dyn FnMut(&mut Reader<'_>) -> Result<(), Stop>,
    ) -> Result<(), Error> {
        let mut reader = Reader { purpose, ..Reader::new(json, self, Repeats::Ignore) };
        read(&mut reader).map_err(|Stop| {
            let report = Some(Box::new(self.report(HashSet::new())));
            let mut reader = Reader { purpose, report, ..Reader::new(json, self, Repeats::Ignore) };
            let _ = read(&mut reader);
            reader.into_error(Vec::new())
        })
    }

    /// What is wrong with the well-formed `json` as the part of the type that `route` leads to, whatever the other
    /// parts are. `slot` is one for the whole type. The paths start at that part.
    pub fn issues_at(&self, route: &[EdgeId], json: &str, slot: &mut dyn Slot) -> Vec<Issue> {
        let mut reader = Reader::new(json, self, Repeats::Ignore);
        reader.report = Some(Box::new(self.report(HashSet::new())));
        reader.follow_route(route, slot);
        reader.report.into_iter().flat_map(|report| report.into_issues(&reader.notes.outline)).collect()
    }

    /// The parts of the containers at the offsets in `failed` are checked on their own.
    fn report(&self, failed: HashSet<usize>) -> Report {
        // A holder that would rebind a ref may never be built.
        Report::new(self.certain_bindings(), failed)
    }

    /// Reads `json` in the pass that goes on after each problem.
    fn reported<'a>(&'a self, json: &'a str, slot: &mut dyn Slot) -> Reader<'a>
    where
        'p: 'a,
    {
        let root = Scanner::new(json, self.limits, Repeats::Ignore).start();
        let mut read = |report: Report| {
            let mut reader = Reader::new(json, self, Repeats::Ignore);
            reader.report = Some(Box::new(report));
            let mark = reader.report_mark();
            if reader.document(slot).is_ok() && !self.is_enveloped() && reader.conclude(false, mark).is_ok() {
                reader.check_orphan(self.root(), slot, root, root);
            }
            reader
        };
        // Were every value checked in case its container fails, a deep one would be checked at each level.
        // So a first reading finds the containers that do.
        let survey = self.graph.is_constrained(self.root()).then(|| read(Report::default()).report);
        let failed = survey.flatten().into_iter().flat_map(|survey| survey.failed);
        read(self.report(failed.chain([root]).collect()))
    }

    #[cold]
    fn explain(&self, json: &str, slot: &mut dyn Slot) -> Error {
        let mut syntax = Scanner::new(json, self.limits, Repeats::Collect(Vec::new()));
        if syntax.skip().and_then(|()| syntax.end()).is_err() {
            return Error::from_scanner(&syntax).with_raw(json);
        }
        let repeats = if let Repeats::Collect(offsets) = syntax.repeats { offsets } else { Vec::new() };
        let error = self.reported(json, slot).into_error(repeats).with_raw(json);
        if matches!(error.kind(), ErrorKind::Shape | ErrorKind::Constraint) { error.with_payload(json) } else { error }
    }
}

impl Reader<'_> {
    /// What a pass with a report has found. `repeats` are the offsets of the keys that are given twice.
    fn into_error(self, repeats: Vec<usize>) -> Error {
        let outline = &self.notes.outline;
        if let Some(at) = self.borrowed_at {
            let problem = "a reference cannot be decoded into. Use an owned type, such as `String` or `Cow<str>`";
            return Error::new(ErrorKind::Unsupported, Issue::new(outline.pointer_to(at), problem));
        }
        if let Some(at) = self.too_costly_at {
            let problem = "checking this value takes its schema through too many `$ref`s";
            return Error::new(ErrorKind::Limit, Issue::new(outline.pointer_to(at), problem));
        }
        let mut report = self.report.unwrap_or_default();
        report.add_repeats(repeats);
        report.into_error(outline)
    }

    #[inline]
    fn document(&mut self, slot: &mut dyn Slot) -> Result<(), Stop> {
        let root = self.decoder.root().to;
        if self.decoder.is_enveloped() {
            self.fill(root, &mut [slot])?
        } else {
            slot.read(self, root)?
        }
        self.scan.end()
    }
}
