//! Walks a Rust value beside its graph, and runs the constraints on the way.

use super::finding::{Findings, Severity};
use super::glance::{Glance, Glances};
use crate::constraint::snapshot::Snapshot;
use crate::constraint::{Binding, Context, Failure, Holder, Program, Value, Verdict};
use crate::graph::{Edge, Field, Graph, Kind, List, Map, NodeId};
use crate::json::{Limits, Step};
use crate::view::{Entries, Items, Reflect, Unavailable, View};
use std::ops::ControlFlow;

/// When a value is checked, which decides the constraints that run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// During decoding, to choose a union's member or before a conversion: the hard ones that use no ref.
    Early,
    /// It decoded, but something beside it did not: the hard ones whose refs are known.
    Orphaned,
    /// The whole document, of this length, decoded: all but those that ran before a conversion.
    Decoded(usize),
    /// It was built in Rust, and so may be cyclic: the hard ones.
    Built,
}

pub(crate) struct Checker<'g> {
    graph: &'g Graph,
    occasion: Occasion,
    limits: Limits,
    bindings: Vec<Binding>,
    findings: Findings,
    depth: usize,
    /// The open nodes that can repeat without the depth growing.
    loops: usize,
}

/// What lies around the value being checked.
#[derive(Clone, Copy, Default)]
struct Around<'a, 'h> {
    holder: Option<&'a Holder<'h>>,
    /// How many bindings the holder sees. Its fields' own come after them, and are for the types below.
    scope: usize,
    /// A `Validated` is there to take warnings.
    validated: bool,
    /// It went through a conversion, before which its early constraints ran on the wire's own value.
    converted: bool,
    holder_converted: bool,
    /// It is a default, which no conversion has checked.
    defaulted: bool,
    /// It is the copy of a locked value, made for the constraints that need the holder.
    unlocked_copy: bool,
}

/// The walk breaks off only when the value is too deep.
type Walk = ControlFlow<()>;

const GO_ON: Walk = ControlFlow::Continue(());

impl<'g> Checker<'g> {
    pub fn new(graph: &'g Graph, occasion: Occasion, limits: Limits, bindings: Vec<Binding>) -> Self {
        let mut findings = Findings::default();
        if let Occasion::Decoded(length) = occasion {
            findings.allow_warnings(length);
        }
        Checker { graph, occasion, limits, bindings, findings, depth: 0, loops: 0 }
    }

    pub fn check(mut self, edge: &Edge, view: &View<'_>) -> Findings {
        let around = Around { scope: self.bindings.len(), ..Around::default() };
        self.findings.too_deep = self.edge(edge, view, around).is_break();
        self.findings
    }

    #[inline]
    fn enters(&self, id: NodeId) -> bool {
        self.graph[id].facts.constrained || self.may_be_too_deep(id)
    }

    /// The reader has bounded the depth of what it decoded, and a scalar has none.
    #[inline]
    fn may_be_too_deep(&self, id: NodeId) -> bool {
        let is_scalar = || matches!(self.graph[id].kind, Kind::Bool | Kind::Int(_) | Kind::Float | Kind::Text(_));
        self.occasion == Occasion::Built && !is_scalar()
    }

    #[inline]
    fn concerns(&self, edge: &Edge) -> bool {
        !edge.rules.is_empty() || self.enters(edge.to)
    }

    #[inline]
    fn edge(&mut self, edge: &Edge, view: &View<'_>, around: Around<'_, '_>) -> Walk {
        for program in &edge.rules {
            if !program.shortcut.admits(view) {
                self.run(program, &|depth| Value::of(view.again(), depth), around)?;
            }
        }
        if self.enters(edge.to) { self.node(edge.to, view, around) } else { GO_ON }
    }

    fn node(&mut self, id: NodeId, view: &View<'_>, around: Around<'_, '_>) -> Walk {
        let node = &self.graph[id];
        let is_container = matches!(node.kind, Kind::List(_) | Kind::Map(_) | Kind::Class(_) | Kind::Tuple(_));
        let loops = usize::from(node.facts.loops_in_place);
        if is_container && self.depth >= self.limits.depth || self.loops > self.limits.layers() {
            return ControlFlow::Break(());
        }
        self.loops += loops;
        match (&node.kind, view) {
            _ if around.unlocked_copy && node.name.is_some() => {}
            (_, View::Temporary(value)) => self.node(id, &value.view(), around)?,
            (_, View::Unavailable(Unavailable::Cycle)) => return ControlFlow::Break(()),
            (_, View::Unavailable(Unavailable::Because(reason))) if node.facts.constrained && !around.unlocked_copy => {
                self.findings.add(Severity::Hard, || (format!("cannot be checked: {reason}"), None));
            }
            (Kind::Optional(_), View::Null) | (_, View::Unavailable(_)) => {}
            (Kind::Optional(inner), _) => self.edge(inner, view, around)?,
            (Kind::Converted(inner), _) => {
                let converted = self.occasion != Occasion::Built && !around.defaulted;
                self.edge(inner, view, Around { converted, ..around })?
            }
            (Kind::Validated(inner), _) => {
                let mark = self.findings.mark();
                self.edge(inner, view, Around { validated: true, ..around })?;
                self.findings.enclose(mark, id);
            }
            (Kind::List(list), View::List(items)) => self.list(list, *items, around)?,
            (Kind::Map(map), View::Map(entries)) => self.map(map, *entries, around)?,
            (_, View::Record(record)) => {
                let holder = Holder::new(*record);
                let (scope, holder_converted) = (self.bindings.len(), around.converted);
                self.members(id, view, Around { holder: Some(&holder), scope, holder_converted, ..around })?;
            }
            _ => self.members(id, view, around)?,
        }
        self.loops -= loops;
        GO_ON
    }

    /// The fields or the variant of a value, and then its own constraints.
    fn members(&mut self, id: NodeId, view: &View<'_>, around: Around<'_, '_>) -> Walk {
        let node = &self.graph[id];
        for (position, field) in node.kind.fields().iter().enumerate() {
            if self.concerns(&field.edge) && !self.passes_at_a_glance(field, view) {
                self.field(field, matches!(node.kind, Kind::Tuple(_)).then_some(position), view, around)?;
            }
        }
        let View::Record(record) = *view else { return GO_ON };
        let member = if let Kind::Union(union) = &node.kind { union.member_of(record.variant) } else { None };
        if let Some(member) = member.filter(|member| self.enters(member.node)) {
            self.node(member.node, view, around)?;
        }
        let is_enum = matches!(node.kind, Kind::Union(_) | Kind::Enum(_));
        let this = |depth| if is_enum { Ok(Value::Record(record)) } else { Value::content(record, depth) };
        node.rules.iter().try_for_each(|program| self.run(program, &this, around))
    }

    #[inline]
    fn passes_at_a_glance(&self, field: &Field, holder: &View<'_>) -> bool {
        let (Some(glance), Some(fields)) = (Glance::at(self.graph, field), holder.fields()) else { return false };
        !self.may_be_too_deep(field.edge.to) && glance.passes(fields)
    }

    fn field(&mut self, field: &Field, position: Option<usize>, holder: &View<'_>, around: Around<'_, '_>) -> Walk {
        let (mark, outer_bindings) = (self.findings.mark(), self.bindings.len());
        let nests = usize::from(field.key.is_some() || position.is_some());
        self.depth += nests;
        let around = Around { defaulted: around.defaulted || field.is_defaulted_in(holder), ..around };
        if field.binds.is_empty() || self.bind(field, holder, around)? {
            if field.may_relock {
                self.locked_field(field, holder, around)?;
            } else {
                self.edge(&field.edge, &field.view_in(holder), around)?;
            }
            self.bindings.truncate(outer_bindings);
        }
        self.depth -= nests;
        self.findings.lift(mark, || field.step(position));
        GO_ON
    }

    /// Binds the field's refs, and says whether it could.
    fn bind(&mut self, field: &Field, holder: &View<'_>, around: Around<'_, '_>) -> ControlFlow<(), bool> {
        let is_needed = self.occasion != Occasion::Early && !holds_nothing(&field.view_in(holder));
        let mut bindings = Vec::new();
        for (name, program) in field.binds.iter().filter(|_| is_needed) {
            if !self.is_bound(program, around) {
                continue;
            }
            match program.bound_value(&self.context(around)) {
                Ok(value) => bindings.push(Binding::new(name, value)),
                Err(Failure::TooDeep) => return ControlFlow::Break(()),
                Err(Failure::Missing(reason) | Failure::Invalid(reason)) => {
                    let source = program.rule.source;
                    self.findings
                        .add(Severity::Hard, || (format!("cannot be checked against `{source}`: {reason}"), None));
                    return ControlFlow::Continue(false);
                }
            }
        }
        self.bindings.extend(bindings);
        ControlFlow::Continue(true)
    }

    /// The constraints that need the holder may take the field's lock themselves, so they run once it is released.
    #[cold]
    fn locked_field(&mut self, field: &Field, holder: &View<'_>, around: Around<'_, '_>) -> Walk {
        self.edge(&field.edge, &field.view_in(holder), Around { holder: None, ..around })?;
        let Some(copy) = Snapshot::of(&field.view_in(holder), self.limits.layers()) else {
            return ControlFlow::Break(());
        };
        self.edge(&field.edge, &copy.__view(), Around { unlocked_copy: true, ..around })
    }

    fn list(&mut self, list: &List, items: &dyn Items, around: Around<'_, '_>) -> Walk {
        let is_worth_it = items.len() > 1 && !self.may_be_too_deep(list.item.to);
        let glances = if is_worth_it { Glances::at(self.graph, &list.item) } else { None };
        let mut index = 0;
        self.depth += 1;
        items.visit(&mut |item| {
            index += 1;
            match (&item, &glances) {
                (View::Record(record), Some(glances)) if glances.pass(record.fields) => {
                    // A record owns nothing, and dropping it would take a call.
                    std::mem::forget(item);
                    GO_ON
                }
                _ => self.item(list, index - 1, item, around),
            }
        })?;
        self.depth -= 1;
        GO_ON
    }

    #[inline(never)]
    fn item(&mut self, list: &List, index: usize, item: View<'_>, around: Around<'_, '_>) -> Walk {
        let mark = self.findings.mark();
        self.edge(&list.item, &item, around)?;
        self.findings.lift(mark, || Some(list.step(index)));
        GO_ON
    }

    fn map(&mut self, map: &Map, entries: &dyn Entries, around: Around<'_, '_>) -> Walk {
        let (graph, mut index) = (self.graph, 0);
        self.depth += 1;
        entries.visit(&mut |key, value| {
            let mark = self.findings.mark();
            for (part, (edge, view)) in [(&map.key, &key), (&map.value, &value)].into_iter().enumerate() {
                let mark = self.findings.mark();
                self.edge(edge, view, around)?;
                self.findings.lift(mark, || graph[map.entry?].kind.fields()[part].step(None));
            }
            self.findings.lift(mark, || {
                let key = graph.key_text(map.key.to, &key)?.into();
                Some(if map.entry.is_some() { Step::Entry(key, index) } else { Step::Key(key) })
            });
            index += 1;
            GO_ON
        })?;
        self.depth -= 1;
        GO_ON
    }

    fn context<'a, 'h>(&'a self, around: Around<'a, 'h>) -> Context<'a, 'h> {
        Context { holder: around.holder, bindings: &self.bindings[..around.scope], max_depth: self.limits.layers() }
    }

    fn is_bound(&self, program: &Program, around: Around<'_, '_>) -> bool {
        program.refs().iter().all(|name| self.bindings[..around.scope].iter().any(|binding| binding.name == *name))
    }

    fn is_due(&self, program: &Program, around: Around<'_, '_>) -> bool {
        let is_in_turn = if program.needs_holder() { around.holder.is_some() } else { !around.unlocked_copy };
        if !is_in_turn || !self.is_bound(program, around) {
            return false;
        }
        if program.rule.warning {
            return matches!(self.occasion, Occasion::Decoded(_)) && around.validated && self.findings.wants_warnings();
        }
        let ran_early = if program.needs_holder() { around.holder_converted } else { around.converted };
        !(ran_early && program.refs().is_empty())
    }

    fn run<'v>(
        &mut self,
        program: &Program,
        this: &dyn Fn(usize) -> Result<Value<'v>, Failure>,
        around: Around<'_, '_>,
    ) -> Walk {
        if !self.is_due(program, around) {
            return GO_ON;
        }
        match program.judge(this(self.limits.layers()), &self.context(around)) {
            Verdict::Holds => {}
            Verdict::TooDeep => return ControlFlow::Break(()),
            Verdict::Fails { message, for_model } => {
                let severity = if program.rule.warning { Severity::Warning } else { Severity::Hard };
                self.findings.add(severity, || (message, for_model));
            }
        }
        GO_ON
    }
}

fn holds_nothing(view: &View<'_>) -> bool {
    match view {
        View::Null => true,
        View::List(items) => items.len() == 0,
        View::Map(entries) => entries.len() == 0,
        View::Temporary(value) => holds_nothing(&value.view()),
        _ => false,
    }
}
