//! Encoding: walks a Rust value beside its graph.

mod object;

use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{Class, Graph, Kind, Map, NodeId, Quoting};
use crate::json::{Limits, Step, pointer, push_quoted};
use crate::scalar::{Constant, Text};
use crate::view::{Entries, Enveloped, Items, Record, Reflect, Unavailable, View};
use std::ops::ControlFlow;

pub(crate) fn encode(graph: &Graph, value: &dyn Reflect, limits: Limits) -> Result<String, Error> {
    let mut writer = Writer {
        graph,
        limits,
        out: String::with_capacity(256),
        depth: 0,
        loops: 0,
        sharers: Vec::new(),
        is_comparing: false,
    };
    let wrapped = Enveloped(value);
    let view = if graph.enveloped { View::List(&wrapped) } else { value.view() };
    match writer.value(graph.root.to, &view).and_then(|()| writer.require_size()) {
        Ok(()) => Ok(writer.out),
        // The way into a cycle or a very deep value is as long as the limit, and says nothing.
        Err(failure) if failure.kind == ErrorKind::Limit => {
            Err(Error::new(failure.kind, Issue::new("", failure.message)))
        }
        Err(failure) => {
            Err(Error::new(failure.kind, Issue::new(pointer(failure.steps_up.iter().rev()), failure.message)))
        }
    }
}

struct Writer<'g> {
    graph: &'g Graph,
    limits: Limits,
    out: String,
    depth: usize,
    /// The open nodes that can repeat without the depth growing.
    loops: usize,
    /// The classes with flattened parts, and those parts, in the open objects.
    sharers: Vec<&'g Class>,
    /// What is being written is only to be compared with a default.
    is_comparing: bool,
}

struct Failure {
    kind: ErrorKind,
    message: String,
    steps_up: Vec<Step>,
}

type Written = Result<(), Box<Failure>>;

#[cold]
fn fail(kind: ErrorKind, message: impl Into<String>) -> Written {
    Err(Box::new(Failure { kind, message: message.into(), steps_up: Vec::new() }))
}

#[cold]
fn below(mut failure: Box<Failure>, step: Option<Step>) -> Box<Failure> {
    failure.steps_up.extend(step);
    failure
}

impl<'g> Writer<'g> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, id: NodeId, view: &View<'_>) -> Written {
        if self.leaf(id, view) { Ok(()) } else { self.compound(id, view) }
    }

    /// Writes the value if it is one of the commonest leaves, which are worth sparing a call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leaf(&mut self, id: NodeId, view: &View<'_>) -> bool {
        match (view, &self.graph[id].kind) {
            (View::Str(text), Kind::Text(_)) => push_quoted(&mut self.out, text),
            (View::Int(value), Kind::Int(_)) => self.out.push_str(itoa::Buffer::new().format(*value)),
            (View::UInt(value), Kind::Int(_)) => self.out.push_str(itoa::Buffer::new().format(*value)),
            (View::Float(value), Kind::Float(_)) if value.is_finite() => {
                self.out.push_str(zmij::Buffer::new().format_finite(*value))
            }
            (View::Bool(true), Kind::Bool) => self.out.push_str("true"),
            (View::Bool(false), Kind::Bool) => self.out.push_str("false"),
            (View::Null, Kind::Optional(_)) => self.out.push_str("null"),
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn compound(&mut self, id: NodeId, view: &View<'_>) -> Written {
        let node = &self.graph[id];
        match (&node.kind, view) {
            (_, View::Temporary(value)) => self.compound(id, &value.view()),
            (_, View::Unavailable(why)) => self.unavailable(*why),
            _ if !node.has_form() => self.unavailable(Unavailable::NoJsonForm),
            (Kind::Class(class), _) => self.object(class, view),
            (Kind::Optional(_), View::Null) | (Kind::Null, _) => self.text("null"),
            (Kind::Optional(inner) | Kind::Validated(inner) | Kind::Converted(inner), _) => {
                self.inner(id, inner.to, view)
            }
            (Kind::Alias(field), _) => self.inner(id, field.edge.to, &field.view_in(view)),
            (Kind::List(list), View::List(items)) => self.list(*items, |writer, item| writer.value(list.item.to, item)),
            (Kind::Map(map), View::Map(entries)) => self.map(map, *entries),
            (Kind::Tuple(fields), _) => {
                self.open('[')?;
                for (position, field) in fields.iter().enumerate() {
                    self.separate();
                    self.value(field.edge.to, &field.view_in(view))
                        .map_err(|failure| below(failure, field.step(Some(position))))?;
                }
                self.close(']')
            }
            (Kind::Enum(values), View::Record(record)) => match values.value_of(record.variant) {
                Some(value) => self.string(&value.name),
                None => skipped(record),
            },
            (Kind::Union(union), View::Record(record)) => match union.member_of(record.variant) {
                Some(member) => self.inner(id, member.node, view),
                None => skipped(record),
            },
            (Kind::Tag(tag), _) => self.string(&tag.name),
            (Kind::Literal(Constant::String(text) | Constant::BigInt(text)), _) => self.string(text),
            (Kind::Literal(literal), _) => self.text(&literal.to_string()),
            (Kind::BigInt(Quoting::Bare, _), View::Text(digits)) => self.text(&digits.spelling()),
            (Kind::Text(kind), View::Text(text)) => self.formatted(kind, &text.spelling()),
            (Kind::Json(Quoting::Quoted), _) => {
                let start = self.out.len();
                self.any(view)?;
                let json = self.out.split_off(start);
                self.string(&json)
            }
            _ => self.any(view),
        }
    }

    /// Writes a node that stands at the same place as `outer`.
    fn inner(&mut self, outer: NodeId, id: NodeId, view: &View<'_>) -> Written {
        let loops = usize::from(self.graph[outer].facts.loops_in_place);
        if self.loops > self.limits.layers() {
            return fail(ErrorKind::Limit, self.limits.too_deep());
        }
        self.loops += loops;
        self.value(id, view)?;
        self.loops -= loops;
        Ok(())
    }

    /// Writes a scalar or a JSON value, which need no guidance.
    fn any(&mut self, view: &View<'_>) -> Written {
        match view {
            View::Null => self.text("null"),
            View::Bool(value) => self.text(if *value { "true" } else { "false" }),
            View::Int(value) => self.text(itoa::Buffer::new().format(*value)),
            View::UInt(value) => self.text(itoa::Buffer::new().format(*value)),
            View::Float(value) if value.is_finite() => self.text(zmij::Buffer::new().format_finite(*value)),
            View::Float32(value) if value.is_finite() => self.text(zmij::Buffer::new().format_finite(*value)),
            View::Float(value) => fail(ErrorKind::Unsupported, format!("JSON has no number {value}")),
            View::Float32(value) => self.any(&View::Float((*value).into())),
            View::Str(text) => self.string(text),
            View::Text(text) => self.string(&text.spelling()),
            View::List(items) => self.list(*items, Self::any),
            View::Map(entries) => {
                self.open('{')?;
                self.members(
                    *entries,
                    |_, key| if let View::Str(key) = key { Some((*key).to_owned()) } else { None },
                    |writer, key, value| {
                        writer.any(key)?;
                        writer.out.push(':');
                        writer.any(value)
                    },
                )?;
                self.close('}')
            }
            View::Temporary(value) => self.any(&value.view()),
            View::Unavailable(why) => self.unavailable(*why),
            View::Record(_) => self.unavailable(Unavailable::NoJsonForm),
        }
    }

    fn list(&mut self, items: &dyn Items, mut write: impl FnMut(&mut Self, &View<'_>) -> Written) -> Written {
        let (mut index, mut result) = (0, Ok(()));
        self.open('[')?;
        let _ = items.visit(&mut |item| {
            if index > 0 {
                self.out.push(',');
            }
            if let Err(failure) = write(self, &item) {
                result = Err(below(failure, Some(Step::Index(index))));
                return ControlFlow::Break(());
            }
            index += 1;
            ControlFlow::Continue(())
        });
        result?;
        self.close(']')
    }

    fn map(&mut self, map: &Map, entries: &dyn Entries) -> Written {
        let Some(entry) = map.entry else {
            self.open('{')?;
            self.map_members(map, entries, 0)?;
            return self.close('}');
        };
        let (fields, mut index) = (self.graph[entry].kind.fields(), 0);
        self.open('[')?;
        let mut write_entry = |writer: &mut Self, key: &View<'_>, value: &View<'_>| {
            writer.open('{')?;
            for (position, (field, view)) in fields.iter().zip([key, value]).enumerate() {
                field.key.iter().for_each(|key| key.push_to(&mut writer.out, position == 0));
                writer
                    .value(field.edge.to, view)
                    .map_err(|failure| below(below(failure, field.step(None)), Some(Step::Index(index))))?;
            }
            index += 1;
            writer.close('}')
        };
        self.members(entries, |_, _| None, &mut write_entry)?;
        self.close(']')
    }

    /// Writes each entry after a comma. `name` gives the key for a failure's path.
    fn members(
        &mut self,
        entries: &dyn Entries,
        name: impl Fn(&Graph, &View<'_>) -> Option<String>,
        mut write: impl FnMut(&mut Self, &View<'_>, &View<'_>) -> Written,
    ) -> Written {
        let mut result = Ok(());
        let _ = entries.visit(&mut |key, value| {
            self.separate();
            let Err(failure) = write(self, &key, &value) else { return ControlFlow::Continue(()) };
            result = Err(below(failure, name(self.graph, &key).map(|key| Step::Key(key.into()))));
            ControlFlow::Break(())
        });
        result
    }

    #[inline]
    fn open(&mut self, bracket: char) -> Written {
        if self.depth >= self.limits.depth {
            return fail(ErrorKind::Limit, self.limits.too_deep());
        }
        self.depth += 1;
        self.out.push(bracket);
        Ok(())
    }

    #[inline]
    fn close(&mut self, bracket: char) -> Written {
        self.depth -= 1;
        self.out.push(bracket);
        self.require_size()
    }

    /// Shared pointers can make a small value encode to any size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn require_size(&self) -> Written {
        if self.out.len() > self.limits.bytes { self.too_large() } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self) -> Written {
        fail(ErrorKind::Limit, format!("the JSON is {}", self.limits.too_large()))
    }

    /// No value ends in an opening bracket, so one at the end means that the container is still empty.
    #[inline]
    fn is_at_start(&self) -> bool {
        matches!(self.out.as_bytes().last(), Some(b'{' | b'['))
    }

    fn separate(&mut self) {
        if !self.is_at_start() {
            self.out.push(',');
        }
    }

    fn text(&mut self, json: &str) -> Written {
        self.out.push_str(json);
        Ok(())
    }

    fn string(&mut self, text: &str) -> Written {
        push_quoted(&mut self.out, text);
        Ok(())
    }

    fn formatted(&mut self, kind: &Text, text: &str) -> Written {
        if self.graph.asserts_formats && !kind.format_admits(text) {
            let problem = format!(
                "the schema promises RFC 3339, which has no {text}. Give it another form with `#[baml(via = ..)]`"
            );
            return fail(ErrorKind::Unsupported, problem);
        }
        self.string(text)
    }

    fn unavailable(&self, why: Unavailable) -> Written {
        fail(if why == Unavailable::Cycle { ErrorKind::Limit } else { ErrorKind::Unsupported }, why.reason())
    }
}

fn skipped(record: &Record<'_>) -> Written {
    let variant = record.fields.declaration().variant_name(record.variant, None);
    fail(ErrorKind::Unsupported, format!("the variant `{variant}` is skipped, and so has no JSON form"))
}
