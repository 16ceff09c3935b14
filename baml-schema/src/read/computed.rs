//! Computed fields. Each value is written as JSON and read back, so it meets all that the field's type asks.

use super::reader::{Purpose, Reader};
use super::slot::Slot;
use crate::error::{Error, IssueKind};
use crate::graph::{Computed, Graph, NodeId, Source, Violation};
use crate::json::{Limits, Repeats, Step, Stop};
use crate::view::{CallFunctions, Record, Reflect, View};

/// Encodes a value of a node.
pub(crate) type Encode = fn(&Graph, NodeId, &View<'_>, Limits) -> Result<String, Error>;

impl<'a> Reader<'a> {
    /// The offset of the next value.
    pub(crate) fn position(&mut self) -> usize {
        let at = self.scan.start();
        self.offset_for(at)
    }

    /// Fills `slot` with the Rust field at `index`, of the `holder` that was read as `node` at the offset `at`.
    pub(crate) fn compute(
        &mut self,
        (node, at): (NodeId, usize),
        index: usize,
        holder: (Record<'_>, &CallFunctions<'_>),
        encode: Encode,
        slot: &mut dyn Slot,
    ) -> Result<(), Stop> {
        let (graph, limits, mut steps) = (self.graph, self.scan.limits, Vec::new());
        let computed = find(graph, node, index, &mut steps).ok_or(Stop)?;
        let node = computed.field.edge.to;
        let value = self.constraints.compute(graph, computed, holder, &self.decoder.bindings, limits);
        let json =
            value.and_then(|value| encode(graph, node, &value.__view(), limits).map_err(|error| error.to_string()));
        let Err(reason) = json.and_then(|json| self.read_back(&json, node, (at, &steps), slot)) else { return Ok(()) };
        steps.push(Step::Computed(computed.field.rust_name.clone()));
        let message = format!("cannot be computed as `{}`: {reason}", graph[computed.rule].for_model());
        if let Some(report) = &mut self.report {
            report.add_violation(at, Violation { steps, kind: IssueKind::Constraint, message });
        }
        Err(Stop)
    }

    /// `holder` is the way to the object that the value's warnings go by.
    fn read_back(&self, json: &str, node: NodeId, holder: (usize, &[Step]), slot: &mut dyn Slot) -> Result<(), String> {
        let mut reader = Reader::new(json, self.decoder, Repeats::Ignore);
        if !self.warnings.is_empty() {
            let at = self.notes.outline.follow(holder.0, holder.1).0;
            let own = self.warnings[self.warnings.partition_point(|warning| warning.taker.0 < at)..].iter();
            (reader.computed_in, reader.warnings) =
                (Some(at), own.take_while(|warning| warning.taker.0 == at).cloned().collect());
        }
        slot.read(&mut reader, node).or_else(|Stop| {
            let outcome = self.decoder.read_part(json, Purpose::Decoding, &mut |reader| slot.read(reader, node));
            outcome.map_err(|error| error.to_string())
        })
    }
}

/// The computed field of `node`, or of the content of a variant, to which it adds the `steps`.
fn find<'g>(graph: &'g Graph, node: NodeId, index: usize, steps: &mut Vec<Step>) -> Option<&'g Computed> {
    let kind = &graph[node].kind;
    kind.computed().iter().find(|computed| computed.field.source == Source::Part(index)).or_else(|| {
        let content = kind.fields().iter().rfind(|field| field.source == Source::Whole)?;
        steps.extend(content.step(None));
        find(graph, content.edge.to, index, steps)
    })
}
