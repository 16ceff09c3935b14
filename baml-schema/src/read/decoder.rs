//! The passes that make up one decoding.
//!
//! The first reads the value and checks it, and is the only one for a good document. If it does not
//! read, a second says why. If it raises warnings, a second delivers them, since a value inside a
//! set or an `Rc` cannot be changed afterwards.

use super::as_read::Document;
use super::report::Report;
use super::{Reader, Slot, Warning};
use crate::BamlSchema;
use crate::constraint::{Binding, Checker, Constraints, Finding, Findings, Occasion, too_many_warnings};
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::Graph;
use crate::json::{Limits, Outline, Repeats, Scanner, Stop};
use crate::view::{Enveloped, Reflect, View};

/// A codec's settings, with its refs known to be bound.
#[derive(Clone)]
pub(crate) struct Decoder<'p> {
    pub graph: &'p Graph,
    pub constraints: &'p Constraints,
    pub limits: Limits,
    pub bindings: Vec<Binding>,
}

impl<'p> Decoder<'p> {
    #[inline]
    pub fn decode<T: BamlSchema>(&self, json: &str) -> Result<T, Error> {
        let mut slot = None;
        self.decode_into(json, &mut slot)?;
        slot.ok_or_else(|| self.explain(json, &mut None::<T>))
    }

    /// The first pass alone, and whether it left a key unread. `None` if the text does not read as the type.
    pub fn attempt<T: BamlSchema>(&self, json: &str) -> Option<(Result<T, Error>, bool)> {
        let mut slot = None;
        let (outcome, has_unread_keys) = self.attempt_into(json, &mut slot)?;
        Some((outcome.map(|()| slot).transpose()?, has_unread_keys))
    }

    fn decode_into(&self, json: &str, slot: &mut dyn Slot) -> Result<(), Error> {
        self.require_size(json.len())?;
        self.attempt_into(json, slot).map_or_else(|| Err(self.explain(json, slot)), |(outcome, _)| outcome)
    }

    pub fn require_size(&self, length: usize) -> Result<(), Error> {
        if length > self.limits.bytes {
            return Err(Error::new(
                ErrorKind::Limit,
                Issue::new("", format!("the input is {}", self.limits.too_large())),
            ));
        }
        Ok(())
    }

    fn attempt_into(&self, json: &str, slot: &mut dyn Slot) -> Option<(Result<(), Error>, bool)> {
        let mut reader = Reader::new(json, self.graph, self.constraints, self.limits, Repeats::Refuse);
        reader.document(slot).ok()?;
        let has_unread_keys = reader.scan.skipped_keys > 0;
        if !self.graph[self.graph.root.to].facts.constrained {
            return Some((Ok(()), has_unread_keys));
        }
        let findings = self.check(slot.value()?, Occasion::Decoded(json.len()), Some(&reader.document));
        if findings.is_clean() {
            return Some((Ok(()), has_unread_keys));
        }
        let outcome = self.act_on(findings, json, reader.document, slot);
        Some((outcome.map_err(|error| error.with_raw(json).with_payload(json)), has_unread_keys))
    }

    /// Runs the hard constraints on a value that was built in Rust.
    pub fn check_built(&self, value: &dyn Reflect) -> Result<(), Error> {
        self.check(value, Occasion::Built, None).require_none_hard(self.limits, Finding::into_issue).map(drop)
    }

    fn check(&self, value: &dyn Reflect, occasion: Occasion, document: Option<&Document<'_>>) -> Findings {
        let (root, wrapped) = (&self.graph.root, Enveloped(value));
        let view = if self.graph.enveloped { View::List(&wrapped) } else { value.view() };
        let view = match document {
            Some(document) if self.constraints.wire(root.to).traced => {
                document.as_read(view, root.to, document.outline.root())
            }
            _ => view,
        };
        Checker::new(self.graph, self.constraints, occasion, self.limits, self.bindings.clone()).check(root, &view)
    }

    #[cold]
    fn act_on(&self, findings: Findings, json: &str, document: Document<'_>, slot: &mut dyn Slot) -> Result<(), Error> {
        let warnings = self.warnings(findings, json, document.outline)?;
        let mut reader = Reader::new(json, self.graph, self.constraints, self.limits, Repeats::Ignore);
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

    /// What is wrong with the values that are whole in the first `length` bytes of the well-formed `json`.
    /// `open` has the offsets of the arrays and objects that are not.
    pub fn orphaned_issues<T: BamlSchema>(&self, json: &str, length: usize, open: &[usize]) -> Vec<Issue> {
        let reader = self.reported(&json[..length], &mut None::<T>, open);
        match (reader.report_mark(), reader.report) {
            (Some((1.., _)), Some(report)) => report.into_error(&reader.document.outline).issues().to_vec(),
            _ => Vec::new(),
        }
    }

    /// Reads `json` in the pass that goes on after each problem. The containers at `known` are sure to fail.
    fn reported<'a>(&self, json: &'a str, slot: &mut dyn Slot, known: &[usize]) -> Reader<'a>
    where
        'p: 'a,
    {
        let root = Scanner::new(json, self.limits, Repeats::Ignore).start();
        let read = |report: Report, slot: &mut dyn Slot| {
            let mut reader = Reader::new(json, self.graph, self.constraints, self.limits, Repeats::Ignore);
            reader.report = Some(Box::new(report));
            if reader.document(slot).is_ok() && !self.graph.enveloped {
                reader.check_orphan(&self.graph.root, slot, root, root);
            }
            reader
        };
        let report = |failed| {
            // A holder that would rebind a ref may never be built.
            let certain = self.bindings.iter().filter(|binding| !self.graph.is_bound_by_holder(&binding.name));
            Report::new(certain.cloned().collect(), failed)
        };
        // Were every value checked in case its container fails, a deep one would be checked at each level.
        // So a first reading finds those that do, and is the only one if it finds no others than were known.
        let is_unknown = known.is_empty() && self.graph[self.graph.root.to].facts.constrained;
        let expected = || known.iter().copied().chain([root]);
        let mut first = read(if is_unknown { Report::default() } else { report(expected().collect()) }, slot);
        let has_others = |survey: &mut Box<Report>| !known.is_empty() && survey.failed.len() > known.len();
        match first.report.take_if(|survey| is_unknown || has_others(survey)) {
            Some(survey) => read(report(survey.failed.into_iter().chain(expected()).collect()), slot),
            None => first,
        }
    }

    #[cold]
    fn explain(&self, json: &str, slot: &mut dyn Slot) -> Error {
        let mut syntax = Scanner::new(json, self.limits, Repeats::Collect(Vec::new()));
        if syntax.skip().and_then(|()| syntax.end()).is_err() {
            return Error::from_scanner(&syntax).with_raw(json);
        }
        let reader = self.reported(json, slot, &[]);
        if let Some(at) = reader.borrowed_at {
            let problem = "a reference cannot be decoded into. Use an owned type, such as `String` or `Cow<str>`";
            let path = reader.document.outline.pointer_to(at);
            return Error::new(ErrorKind::Unsupported, Issue::new(path, problem)).with_raw(json);
        }
        let mut report = reader.report.unwrap_or_default();
        if let Repeats::Collect(offsets) = syntax.repeats {
            report.add_repeats(offsets);
        }
        report.into_error(&reader.document.outline).with_raw(json).with_payload(json)
    }
}

impl Reader<'_> {
    #[inline]
    fn document(&mut self, slot: &mut dyn Slot) -> Result<(), Stop> {
        let root = self.graph.root.to;
        if self.graph.enveloped {
            self.fill(root, &mut [slot])?
        } else {
            slot.read(self, root)?
        }
        self.scan.end()
    }
}
