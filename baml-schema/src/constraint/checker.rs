//! Walks a Rust value beside its graph, and runs the constraints on the way.

use super::constraints::Constraints;
use super::eval::{Evaluation, Notes};
use super::failure::{Failure, Outcome};
use super::finding::{Findings, Severity};
use super::message::{add_hints, explain};
use super::program::Program;
use super::scope::{Binding, Holder, Memo, Scope};
use super::screen::Screen;
use super::value::Value;
use crate::error::{Error, ErrorKind, Issue, IssueKind};
use crate::graph::{Computed, Edge, Field, Graph, Kind, List, Map, NodeId, Rule, RuleId, Source, StandsFor};
use crate::json::{Limits, Step};
use crate::view::{CallFunctions, Caller, Entries, Items, Record, Reflect, Unavailable, Untyped, View};
use crate::wording::NULL_WOULD_DO;
use std::cell::RefCell;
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
    constraints: &'g Constraints,
    occasion: Occasion,
    limits: Limits,
    bindings: Vec<Binding>,
    findings: Findings,
    depth: usize,
    /// The open nodes that can repeat without the depth growing.
    loops: usize,
    pub read_dynamic: Option<ReadDynamic<'g>>,
    /// Only its verdict is wanted, so no time is spent on words.
    pub is_quiet: bool,
    /// The value at hand has failed the screen, so screening its parts would go over the same ground at each level.
    pub has_failed_screen: bool,
}

/// Decodes the JSON that a view shows, as a value of a dynamic node.
pub(crate) type ReadDynamic<'a> = &'a dyn Fn(NodeId, &View<'_>) -> Result<(), Error>;

/// What lies around the value being checked.
#[derive(Clone, Copy, Default)]
struct Enclosure<'a, 'h> {
    holder: Option<&'a OpenHolder<'h>>,
    /// A `Validated` is there to take warnings.
    validated: bool,
    /// It went through a conversion, before which its early constraints ran on the wire's own value.
    converted: bool,
    /// It is a default, which no conversion has checked.
    defaulted: bool,
    /// It is viewed under its lock. A constraint that needs the holder could take that lock again, and so waits.
    locked: bool,
    /// It is the copy of a locked value, made for just those constraints.
    unlocked_copy: bool,
    /// It is the value of an optional.
    optional: bool,
}

/// A struct or variant that the walk is in.
struct OpenHolder<'h> {
    holder: Holder<'h>,
    /// How many bindings it sees. Its fields' own come after them, and are for the types below.
    bindings: usize,
    converted: bool,
    /// The callers still to be used, for each constraint that has asked for its own.
    callers: RefCell<Option<Box<Callers<'h>>>>,
}

#[derive(Default)]
struct Callers<'h>(Vec<(usize, std::vec::IntoIter<Caller<'h>>)>);

/// The walk breaks off only when the value is too deep.
type Walk = ControlFlow<()>;

const GO_ON: Walk = ControlFlow::Continue(());

impl<'g> Checker<'g> {
    pub fn new(
        graph: &'g Graph,
        constraints: &'g Constraints,
        occasion: Occasion,
        limits: Limits,
        bindings: Vec<Binding>,
    ) -> Self {
        let mut findings = Findings::default();
        if let Occasion::Decoded(length) = occasion {
            findings.allow_warnings(length);
        }
        Checker {
            graph,
            constraints,
            occasion,
            limits,
            bindings,
            findings,
            depth: 0,
            loops: 0,
            read_dynamic: None,
            is_quiet: false,
            has_failed_screen: false,
        }
    }

    pub fn check(mut self, edge: &Edge, view: &View<'_>) -> Findings {
        self.findings.too_deep = self.edge(edge, view, Enclosure::default()).is_break();
        self.findings
    }

    /// The reader has bounded the depth of what it decoded. What was built in Rust may be too deep anywhere.
    #[inline]
    fn enters(&self, id: NodeId) -> bool {
        self.graph[id].facts.constrained || self.occasion == Occasion::Built && self.graph[id].kind.can_nest()
    }

    #[inline]
    fn edge(&mut self, edge: &Edge, view: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        for &rule in &edge.rules {
            if !self.constraints.program(rule).bounds.admit(view) {
                self.run_on_view(rule, edge.to, view, around)?;
            }
        }
        if !self.enters(edge.to) {
            return GO_ON;
        }
        let verdict = self.screened(edge.to, view, around);
        if verdict != Some(true) {
            let had_failed = self.has_failed_screen;
            self.has_failed_screen |= verdict.is_some();
            self.node(edge.to, view, around)?;
            self.has_failed_screen = had_failed;
        }
        GO_ON
    }

    fn screen(&self) -> Screen<'_> {
        Screen { graph: self.graph, constraints: self.constraints, bindings: &self.bindings, limits: self.limits }
    }

    /// What the screen says of a value, where it may be asked. It knows nothing of locks, or of depth in unconstrained parts.
    fn screened(&self, id: NodeId, view: &View<'_>, around: Enclosure<'_, '_>) -> Option<bool> {
        let is_holder = self.graph[id].name.is_some() && matches!(view, View::Record(_));
        let sees_all_refs = is_holder || around.holder.is_none_or(|open| open.bindings == self.bindings.len());
        if self.has_failed_screen
            || self.occasion == Occasion::Built
            || around.locked
            || around.converted
            || !sees_all_refs
        {
            return None;
        }
        self.screen().passes_within(id, view, around.holder(), self.depth)
    }

    fn node(&mut self, id: NodeId, view: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        let node = &self.graph[id];
        let is_container = matches!(node.kind, Kind::List(_) | Kind::Map(_) | Kind::Class(_) | Kind::Tuple(_));
        if is_container && self.depth >= self.limits.depth
            || node.facts.loops_in_place && self.loops > self.limits.layers()
        {
            return ControlFlow::Break(());
        }
        // All the early constraints of a declaration inside a conversion ran before that conversion.
        if (around.unlocked_copy || around.converted && self.occasion == Occasion::Early) && node.name.is_some() {
            return GO_ON;
        }
        let loops = usize::from(node.facts.loops_in_place);
        self.loops += loops;
        match (&node.kind, view) {
            (Kind::Class(class), View::Record(record)) if class.stands_for != StandsFor::Content => {
                self.record(id, *record, view, around)?
            }
            _ => self.other_node(id, view, around)?,
        }
        self.loops -= loops;
        GO_ON
    }

    #[inline(never)]
    fn other_node(&mut self, id: NodeId, view: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        let node = &self.graph[id];
        match (&node.kind, view) {
            (_, View::Temporary(value)) => self.other_node(id, &value.view(), around),
            (_, View::Unavailable(Unavailable::Cycle)) => ControlFlow::Break(()),
            (Kind::Dynamic(..), _) => self.dynamic(id, view),
            // It cannot be written again. Its constraints ran as it was read, or else its wire value was kept.
            (Kind::Converted(_), View::Unavailable(_)) if self.occasion != Occasion::Built => GO_ON,
            (_, View::Unavailable(Unavailable::Because(reason))) if node.facts.constrained && !around.unlocked_copy => {
                self.findings.add(Severity::Hard, || Issue::new("", format!("cannot be checked: {reason}")));
                GO_ON
            }
            (_, View::Unavailable(why @ Unavailable::Required)) => {
                self.findings.add(Severity::Hard, || Issue::of(IssueKind::Missing, why.reason()));
                GO_ON
            }
            (Kind::Optional(_), View::Null | View::Absent) | (_, View::Unavailable(_)) => GO_ON,
            (Kind::Optional(inner), _) => self.edge(inner, view, Enclosure { optional: true, ..around }),
            (Kind::Converted(inner), _) => {
                let converted = self.occasion != Occasion::Built && !around.defaulted;
                self.edge(inner, view, Enclosure { converted, ..around })
            }
            (Kind::Validated(inner), _) => {
                let mark = self.findings.mark();
                self.edge(inner, view, Enclosure { validated: true, ..around })?;
                self.findings.enclose(mark, id);
                GO_ON
            }
            (Kind::List(list), View::List(items)) => self.list(list, *items, Enclosure { optional: false, ..around }),
            (Kind::Map(map), View::Map(entries)) => self.map(map, *entries, Enclosure { optional: false, ..around }),
            (kind, View::Record(record)) if !kind.wraps_value() => self.record(id, *record, view, around),
            _ => self.fields(id, view, around),
        }
    }

    /// The reader has checked such a value. One that was built in Rust must be read for that.
    fn dynamic(&mut self, id: NodeId, view: &View<'_>) -> Walk {
        let is_json = !matches!(view, View::Unavailable(_));
        match self.read_dynamic.filter(|_| is_json).map_or(Ok(()), |read| read(id, view)) {
            Err(error) if error.kind() == ErrorKind::Limit => return ControlFlow::Break(()),
            Err(error) => error.issues().iter().for_each(|issue| self.findings.add_issue(issue)),
            Ok(()) => {}
        }
        GO_ON
    }

    /// The fields or the variant of a struct or an enum value, and then its own constraints.
    #[inline]
    fn record(&mut self, id: NodeId, record: Record<'_>, view: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        let (node, holder) = (&self.graph[id], Holder { record: &record, memo: Memo::default() });
        let open = OpenHolder {
            holder,
            bindings: self.bindings.len(),
            converted: around.converted,
            callers: RefCell::default(),
        };
        let around = Enclosure { holder: Some(&open), locked: false, ..around };
        self.fields(id, view, around)?;
        for computed in node.kind.computed() {
            self.computed(computed, view, Enclosure { optional: false, ..around })?;
        }
        let member = if let Kind::Union(union) = &node.kind { union.member_of(record.variant) } else { None };
        if let Some(member) = member.filter(|member| self.enters(member.node)) {
            self.node(member.node, view, around)?;
        }
        for &rule in &node.rules {
            if self.is_due(rule, around) {
                let is_enum = matches!(node.kind, Kind::Union(_) | Kind::Enum(_));
                let this =
                    if is_enum { Ok(Value::Record(record)) } else { Value::content(record, self.limits.layers()) };
                self.run(rule, id, &this, around)?;
            }
        }
        GO_ON
    }

    #[inline]
    fn fields(&mut self, id: NodeId, holder: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        for check in self.constraints.fields(id) {
            let is_settled = match (&check.gate, holder) {
                _ if !check.is_constrained && self.occasion != Occasion::Built => true,
                (Some((index, gate)), View::Record(record)) if !around.locked => {
                    self.screen().gate(gate, &record.fields.field(*index), around.holder(), 0)
                }
                _ => false,
            };
            if !is_settled {
                self.field(id, check.position, holder, around)?;
            }
        }
        GO_ON
    }

    #[inline(never)]
    fn field(&mut self, id: NodeId, position: usize, holder: &View<'_>, mut around: Enclosure<'_, '_>) -> Walk {
        let kind = &self.graph[id].kind;
        let (field, position) = (&kind.fields()[position], matches!(kind, Kind::Tuple(_)).then_some(position));
        let (mark, outer_bindings) = (self.findings.mark(), self.bindings.len());
        let nests = usize::from(field.key.is_some() || position.is_some());
        self.depth += nests;
        around.optional &= nests == 0;
        if self.constraints.wire(field.edge.to).checked_early
            && let (Source::Part(index), View::Record(record)) = (field.source, holder)
        {
            around.defaulted |= record.fields.is_defaulted(index);
        }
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

    #[inline(never)]
    fn computed(&mut self, Computed { field, rule }: &Computed, holder: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        let (graph, mark) = (self.graph, self.findings.mark());
        self.edge(&field.edge, &field.view_in(holder), around)?;
        self.findings
            .hint(mark, || format!("It is not for you to send, but is computed as `{}`", graph[*rule].for_model()));
        self.findings.lift(mark, || Some(Step::Computed(field.rust_name.clone())));
        GO_ON
    }

    /// Binds the field's refs, and says whether it could.
    fn bind(&mut self, field: &Field, holder: &View<'_>, around: Enclosure<'_, '_>) -> ControlFlow<(), bool> {
        let is_needed = self.occasion != Occasion::Early && !holds_nothing(&field.view_in(holder));
        let Some(open) = around.holder.filter(|_| is_needed) else { return ControlFlow::Continue(true) };
        let outer_bindings = self.bindings.len();
        for (name, id) in &field.binds {
            let (rule, program) = (&self.graph[*id], self.constraints.program(*id));
            if !self.is_bound(program, around) {
                continue;
            }
            let value = Value::content(*open.holder.record, self.limits.layers()).and_then(|this| {
                let (caller, notes) = (open.next_caller(rule), &Notes::default());
                let scope = &scope(&self.bindings, self.limits, around, caller.as_deref());
                Evaluation { program, scope, this: &this, notes, frame: None }.shared(rule.root)
            });
            match value.map_err(|failure| *failure) {
                Ok(value) => self.bindings.push(Binding { name: name.clone(), value }),
                Err(Failure::TooDeep) => return ControlFlow::Break(()),
                Err(Failure::Missing(reason) | Failure::Invalid(reason)) => {
                    let message = || {
                        Issue::of(
                            IssueKind::Constraint,
                            format!("cannot be checked against `{}`: {reason}", rule.source),
                        )
                    };
                    self.findings.add(Severity::Hard, message);
                    self.bindings.truncate(outer_bindings);
                    return ControlFlow::Continue(false);
                }
            }
        }
        ControlFlow::Continue(true)
    }

    /// The constraints that need the holder may take the field's lock themselves, so they run once it is released.
    #[cold]
    fn locked_field(&mut self, field: &Field, holder: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        self.edge(&field.edge, &field.view_in(holder), Enclosure { locked: true, ..around })?;
        let Some(copy) = Untyped::copy_of(&field.view_in(holder), self.limits.layers()) else {
            return ControlFlow::Break(());
        };
        self.edge(&field.edge, &copy.__view(), Enclosure { unlocked_copy: true, ..around })
    }

    fn list(&mut self, list: &List, items: &dyn Items, around: Enclosure<'_, '_>) -> Walk {
        let mut index = 0;
        self.depth += 1;
        items.visit(&mut |item| {
            let mark = self.findings.mark();
            self.edge(&list.item, &item, around)?;
            self.findings.lift(mark, || Some(list.step(index)));
            index += 1;
            GO_ON
        })?;
        self.depth -= 1;
        GO_ON
    }

    fn map(&mut self, map: &Map, entries: &dyn Entries, around: Enclosure<'_, '_>) -> Walk {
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

    fn is_bound(&self, program: &Program, around: Enclosure<'_, '_>) -> bool {
        program.refs.iter().all(|name| scope(&self.bindings, self.limits, around, None).bound(name).is_some())
    }

    #[inline]
    fn is_due(&self, rule: RuleId, around: Enclosure<'_, '_>) -> bool {
        let program = self.constraints.program(rule);
        let (is_in_turn, ran_early) = match around.holder {
            _ if !program.needs_holder => (!around.unlocked_copy, around.converted),
            Some(holder) => (!around.locked, holder.converted),
            None => return false,
        };
        if !is_in_turn || !program.refs.is_empty() && !self.is_bound(program, around) {
            return false;
        }
        if self.graph[rule].is_warning {
            return matches!(self.occasion, Occasion::Decoded(_)) && around.validated && self.findings.wants_warnings();
        }
        !(ran_early && program.refs.is_empty())
    }

    fn run_on_view(&mut self, rule: RuleId, node: NodeId, this: &View<'_>, around: Enclosure<'_, '_>) -> Walk {
        match this {
            _ if !self.is_due(rule, around) => GO_ON,
            _ if self.constraints.program(rule).typed_verdict(this, around.holder()) == Some(true) => GO_ON,
            // As a value, it would be copied.
            View::Temporary(value) => self.run_on_view(rule, node, &value.view(), around),
            _ => self.run(rule, node, &Value::of(this, self.limits.layers()), around),
        }
    }

    fn run(&mut self, id: RuleId, node: NodeId, this: &Outcome<Value<'_>>, around: Enclosure<'_, '_>) -> Walk {
        let (rule, program) = (&self.graph[id], self.constraints.program(id));
        let (caller, notes) = (around.holder.and_then(|holder| holder.next_caller(rule)), &Notes::default());
        let scope = &scope(&self.bindings, self.limits, around, caller.as_deref());
        let evaluation = Evaluation { program, scope, this: this.as_ref().unwrap_or(&Value::None), notes, frame: None };
        let reason = match this.as_ref().map_err(Box::clone).and_then(|_| evaluation.test(rule.root)) {
            Ok(true) => return GO_ON,
            Ok(false) => None,
            Err(failure) => match *failure {
                Failure::Missing(reason) | Failure::Invalid(reason) => Some(reason),
                Failure::TooDeep => return ControlFlow::Break(()),
            },
        };
        let severity = if rule.is_warning { Severity::Warning } else { Severity::Hard };
        self.findings.add(severity, || {
            if self.is_quiet {
                return Issue::of(IssueKind::Constraint, "");
            }
            let mut issue = explain(rule, &evaluation, self.graph.naming, reason.as_deref());
            if severity == Severity::Hard {
                add_hints(&mut issue, self.graph, node, rule, &evaluation);
                if around.optional {
                    issue.hint(NULL_WOULD_DO);
                }
            }
            issue
        });
        GO_ON
    }
}

#[inline]
fn scope<'a>(
    bindings: &'a [Binding],
    limits: Limits,
    around: Enclosure<'a, '_>,
    caller: Option<&'a CallFunctions<'a>>,
) -> Scope<'a> {
    let visible = around.holder.map_or(bindings.len(), |open| open.bindings);
    Scope { holder: around.holder(), caller, bindings: &bindings[..visible], max_depth: limits.layers() }
}

impl<'a, 'h> Enclosure<'a, 'h> {
    fn holder(self) -> Option<&'a Holder<'h>> {
        self.holder.map(|open| &open.holder)
    }
}

impl<'h> OpenHolder<'h> {
    /// The derive lists a constraint's callers in the order in which this walk comes to their values.
    #[inline]
    fn next_caller(&self, rule: &Rule) -> Option<Caller<'h>> {
        let number = rule.callers?;
        let listed = || {
            let mut callers = Vec::new();
            self.holder.record.fields.callers(number, &mut callers);
            callers.into_iter()
        };
        if !rule.is_per_item {
            return listed().next();
        }
        let mut all = self.callers.borrow_mut();
        let Callers(all) = &mut **all.get_or_insert_default();
        if !all.iter().any(|(known, _)| *known == number) {
            all.push((number, listed()));
        }
        all.iter_mut().find(|(known, _)| *known == number)?.1.next()
    }
}

fn holds_nothing(view: &View<'_>) -> bool {
    match view {
        View::Null | View::Absent => true,
        View::List(items) => items.len() == 0,
        View::Map(entries) => entries.len() == 0,
        View::Temporary(value) => holds_nothing(&value.view()),
        _ => false,
    }
}
