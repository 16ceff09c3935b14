//! The first look at a value, which only asks whether everything in it passes.
//!
//! Mostly it does. So this walk keeps no path and no findings, and goes straight to the constrained parts. If it
//! fails, the [`Checker`](super::Checker) says why.

use super::constraints::Constraints;
use super::eval::{Evaluation, Notes};
use super::gates::{Gate, Passage, RecordGates};
use super::scope::{Binding, Holder, Memo, Scope};
use super::value::Value;
use crate::graph::{Graph, Kind, NodeId, RuleId};
use crate::json::Limits;
use crate::view::{Category, Content, Items, Record, View, go_on_if};

#[derive(Clone, Copy)]
pub(crate) struct Screen<'a> {
    pub graph: &'a Graph,
    pub constraints: &'a Constraints,
    pub bindings: &'a [Binding],
    pub limits: Limits,
}

impl Screen<'_> {
    /// Whether a whole value passes all the constraints in `node`. `None` if only the checker can say.
    #[inline]
    pub fn passes(&self, node: NodeId, view: &View<'_>) -> Option<bool> {
        self.passes_within(node, view, None, 0)
    }

    /// The same for one that is `depth` levels down, in `holder`.
    #[inline]
    pub(super) fn passes_within(
        &self,
        node: NodeId,
        view: &View<'_>,
        holder: Option<&Holder<'_>>,
        depth: usize,
    ) -> Option<bool> {
        let is_blocked = matches!(self.constraints.passage(node), Passage::Blocked);
        (!is_blocked).then(|| self.node(node, view, holder, depth))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn gate(&self, gate: &Gate, view: &View<'_>, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        match &gate.bounds {
            Some(bounds) if bounds.admit(view) => true,
            _ if gate.passes_null && matches!(view, View::Null | View::Absent) => true,
            _ => {
                gate.rules.iter().all(|&rule| self.rule(rule, view, holder))
                    && gate.below.is_none_or(|node| self.node(node, view, holder, depth))
            }
        }
    }

    /// Each node counts as a level, which is never fewer than the checker counts.
    fn node(&self, id: NodeId, view: &View<'_>, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        match (self.constraints.passage(id), view) {
            _ if depth >= self.limits.depth => false,
            (Passage::Record(gates), View::Record(record)) => self.record(id, gates, record, view, depth + 1),
            (Passage::Items(gate), View::List(items)) => {
                items.len() == 0 || self.items(gate, *items, holder, depth + 1)
            }
            (Passage::Variants(nodes), View::Record(record)) => match nodes.get(record.variant) {
                Some(Some(node)) => self.node(*node, view, None, depth + 2),
                _ => true,
            },
            (passage, _) => self.other_node(id, passage, view, holder, depth + 1),
        }
    }

    #[inline(never)]
    fn record(&self, id: NodeId, gates: &RecordGates, record: &Record<'_>, view: &View<'_>, depth: usize) -> bool {
        let holder = Holder { record, memo: Memo::default() };
        for (index, gate) in &gates.parts {
            if !self.gate(gate, &record.fields.field(*index), Some(&holder), depth) {
                return false;
            }
        }
        gates.has_only_parts() || self.whole(id, gates, view, &holder, depth)
    }

    /// What each item needs is mostly one of two things, and is looked up once.
    #[inline(never)]
    fn items(&self, gate: &Gate, items: &dyn Items, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        let rest = |item: &View<'_>| self.rare_gate(gate, item, holder, depth);
        let below = gate.below.filter(|_| gate.rules.is_empty() && depth < self.limits.depth);
        let walk = match (&gate.bounds, below.map(|id| (id, self.constraints.passage(id)))) {
            (Some(bounds), _) => items.visit(&mut |item| go_on_if(bounds.admit(&item) || rest(&item))),
            (_, Some((id, Passage::Record(gates)))) => items.visit(&mut |item| {
                go_on_if(if let View::Record(record) = &item {
                    self.record(id, gates, record, &item, depth + 1)
                } else {
                    rest(&item)
                })
            }),
            _ => items.visit(&mut |item| go_on_if(rest(&item))),
        };
        walk.is_continue()
    }

    #[inline(never)]
    fn other_node(
        &self,
        id: NodeId,
        passage: &Passage,
        view: &View<'_>,
        holder: Option<&Holder<'_>>,
        depth: usize,
    ) -> bool {
        match (passage, view) {
            (Passage::Entries(keys, values), View::Map(entries)) => entries
                .visit(&mut |key, value| {
                    go_on_if(
                        keys.as_ref().is_none_or(|keys| self.rare_gate(keys, &key, holder, depth))
                            && self.gate(values, &value, holder, depth),
                    )
                })
                .is_continue(),
            (_, View::Temporary(value)) => self.node(id, &value.view(), holder, depth),
            (Passage::Through(gate), _) => self.rare_gate(gate, view, holder, depth),
            (Passage::Record(gates), View::List(items)) if gates.has_only_parts() => gates
                .parts
                .iter()
                .all(|(index, gate)| items.get(*index).is_some_and(|part| self.rare_gate(gate, &part, holder, depth))),
            _ => false,
        }
    }

    /// The same as `gate`, but not inlined.
    #[inline(never)]
    fn rare_gate(&self, gate: &Gate, view: &View<'_>, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        self.gate(gate, view, holder, depth)
    }

    /// All that concerns a record and not one field of it.
    #[inline(never)]
    fn whole(&self, id: NodeId, gates: &RecordGates, view: &View<'_>, holder: &Holder<'_>, depth: usize) -> bool {
        if holder.record.category == Category::Struct && !gates.goes_on {
            return gates.rules.iter().all(|&rule| self.rule(rule, view, Some(holder)));
        }
        let (kind, record) = (&self.graph[id].kind, holder.record);
        let member = if let Kind::Union(union) = kind { union.member_of(record.variant) } else { None };
        let member = member.map(|member| member.node).filter(|&member| self.graph[member].facts.constrained);
        let is_itself = matches!(kind, Kind::Union(_) | Kind::Enum(_))
            || record.category != Category::Wrapper
                && matches!(record.fields.declaration().content(record.variant), Content::NamedFields);
        let passes = |&rule: &RuleId| match is_itself {
            true => self.rule(rule, view, Some(holder)),
            false => {
                Value::content(*record, self.limits.layers()).is_ok_and(|this| self.evaluate(rule, &this, Some(holder)))
            }
        };
        gates.wholes.iter().all(|gate| self.rare_gate(gate, view, Some(holder), depth))
            && member.is_none_or(|member| self.node(member, view, Some(holder), depth))
            && gates.rules.iter().all(passes)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rule(&self, rule: RuleId, this: &View<'_>, holder: Option<&Holder<'_>>) -> bool {
        let verdict = self.constraints.program(rule).typed_verdict(this, holder);
        verdict.unwrap_or_else(|| self.untyped_rule(rule, this, holder))
    }

    #[inline(never)]
    fn untyped_rule(&self, rule: RuleId, this: &View<'_>, holder: Option<&Holder<'_>>) -> bool {
        match this {
            // As a value, it would be copied.
            View::Temporary(value) => self.rule(rule, &value.view(), holder),
            _ => Value::of(this, self.limits.layers()).is_ok_and(|this| self.evaluate(rule, &this, holder)),
        }
    }

    fn evaluate(&self, rule: RuleId, this: &Value<'_>, holder: Option<&Holder<'_>>) -> bool {
        let scope = &Scope { holder, caller: None, bindings: self.bindings, max_depth: self.limits.layers() };
        let (program, notes) = (self.constraints.program(rule), &Notes::default());
        Evaluation { program, scope, this, notes, frame: None }.test(self.graph[rule].root).unwrap_or(false)
    }
}
