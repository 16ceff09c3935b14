//! The walk of a Rust value beside its graph.

use super::buffer::JsonBuffer;
use super::error::{WriteError, WriteResult, fail};
use super::scalar::{drop_last_comma, push_scalar, value_text};
use crate::error::{Error, ErrorKind};
use crate::graph::{Boundary, Class, Enum, Field, Graph, Kind, Map, Node, NodeId, Quoting, Source};
use crate::json::{Limits, Step};
use crate::naming::Naming;
use crate::read::Decoder;
use crate::scalar::{Constant, Text};
use crate::view::{Entries, Enveloped, Items, Record, Reflect, Unavailable, Untyped, View};
use crate::wording::quoted;
use std::ops::ControlFlow;

/// `neutral` is the decoder of the same type in the neutral dialect, which a graph with dynamic nodes needs.
pub(crate) fn encode(
    graph: &Graph,
    value: &dyn Reflect,
    limits: Limits,
    neutral: Option<&Decoder<'_>>,
) -> Result<String, Error> {
    let wrapped = Enveloped(value);
    let view = if graph.enveloped { View::List(&wrapped) } else { value.view() };
    encode_at(graph, graph.root.to, &view, limits, neutral)
}

/// Encodes a value of the node `id`.
pub(crate) fn encode_at(
    graph: &Graph,
    id: NodeId,
    view: &View<'_>,
    limits: Limits,
    neutral: Option<&Decoder<'_>>,
) -> Result<String, Error> {
    let mut writer = Writer::new(graph, limits, neutral);
    writer.value(id, view).and_then(|()| writer.out.finish()).map_err(|error| error.into_error())
}

/// Encodes a view of JSON, which needs no node.
pub(crate) fn json_text(view: &View<'_>, limits: Limits) -> Result<String, Error> {
    let graph = Graph::new(Naming::Aliased);
    let mut writer = Writer::new(&graph, limits, None);
    writer.any(view).and_then(|()| writer.out.finish()).map_err(|error| error.into_error())
}

/// The same for a `Value`. The walk over views is taken only to say what is wrong with it.
pub(crate) fn text_of_value(value: &serde_json::Value, limits: Limits) -> Result<String, Error> {
    value_text(value, limits).map_or_else(|| json_text(&value.__view(), limits), Ok)
}

pub(super) struct Writer<'g> {
    pub graph: &'g Graph,
    neutral: Option<&'g Decoder<'g>>,
    pub out: JsonBuffer,
    /// How many open nodes can repeat without the depth growing. Only this count ends a cycle of them.
    pub loops: usize,
    /// The classes whose keys share one of the open objects. A flattened map may use none of those keys.
    pub sharers: Vec<&'g Class>,
    /// What is being written is only to be compared with a default.
    pub is_comparing: bool,
}

impl<'g> Writer<'g> {
    #[inline]
    fn new(graph: &'g Graph, limits: Limits, neutral: Option<&'g Decoder<'g>>) -> Self {
        Writer { graph, neutral, out: JsonBuffer::new(limits), loops: 0, sharers: Vec::new(), is_comparing: false }
    }

    #[inline(never)]
    pub fn value(&mut self, id: NodeId, view: &View<'_>) -> WriteResult {
        if self.leaf(id, view) { Ok(()) } else { self.branch(id, view) }
    }

    /// Writes the value if it is a plain scalar, and says whether it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leaf(&mut self, id: NodeId, view: &View<'_>) -> bool {
        self.graph[id].facts.is_plain_scalar && push_scalar(&mut self.out.json, view)
    }

    /// Writes any other value. It only hands on, and so takes no frame on the stack.
    #[inline(never)]
    pub fn branch(&mut self, id: NodeId, view: &View<'_>) -> WriteResult {
        let node = &self.graph[id];
        match (&node.kind, view) {
            (_, View::Temporary(_) | View::Unavailable(_) | View::Absent) => self.unusual(id, view),
            _ if !node.has_form() => self.unavailable(Unavailable::NoJsonForm),
            (Kind::Class(class), _) => self.object(class, view),
            (Kind::List(list), View::List(items)) => self.items(list.item.to, *items),
            (Kind::Map(map), View::Map(entries)) => self.map(map, *entries),
            (Kind::Tuple(fields), _) => self.tuple(fields, view),
            (Kind::Enum(values), View::Record(record)) => self.enum_value(values, record),
            (Kind::Union(union), View::Record(record)) => match union.member_of(record.variant) {
                Some(member) => self.in_place(node, member.node, view),
                None => skipped_variant(record),
            },
            (Kind::Alias(field), _) => self.newtype(node, field, view),
            (Kind::Optional(_), View::Null) | (Kind::Null, _) => self.null(),
            (Kind::Optional(inner) | Kind::Validated(inner) | Kind::Converted(inner), _) => {
                self.in_place(node, inner.to, view)
            }
            _ => self.unusual(id, view),
        }
    }

    #[inline(never)]
    fn newtype(&mut self, node: &Node, field: &Field, holder: &View<'_>) -> WriteResult {
        self.in_place(node, field.edge.to, &field.view_in(holder))
    }

    #[inline(never)]
    fn null(&mut self) -> WriteResult {
        self.out.raw("null")
    }

    #[inline(never)]
    fn enum_value(&mut self, values: &Enum, record: &Record<'_>) -> WriteResult {
        match values.value_of(record.variant) {
            Some(value) if values.is_numbered => self.out.raw(&value.name),
            Some(value) => self.out.string(&value.name),
            None => skipped_variant(record),
        }
    }

    #[inline(never)]
    fn items(&mut self, item: NodeId, items: &dyn Items) -> WriteResult {
        self.out.open('[')?;
        if !self.graph[item].facts.is_plain_scalar {
            return self.rest_of_list(items, |writer, view| writer.branch(item, view));
        }
        let start = self.out.json.len();
        if items.write_scalars(&mut self.out.json) {
            drop_last_comma(&mut self.out.json);
            return self.out.close(']');
        }
        self.out.json.truncate(start);
        self.rest_of_list(items, |writer, view| writer.value(item, view))
    }

    #[inline(never)]
    fn tuple(&mut self, fields: &[Field], view: &View<'_>) -> WriteResult {
        self.out.open('[')?;
        let is_given = |field: &Field| field.required || !matches!(field.view_in(view), View::Absent);
        let length = fields.iter().rposition(is_given).map_or(0, |last| last + 1);
        for (position, field) in fields[..length].iter().enumerate() {
            if position > 0 {
                self.out.json.push(',');
            }
            // A view is lent where it stands, since moving it costs more than writing a number does.
            let written = match (field.source, view) {
                (Source::Part(index), View::List(items)) => {
                    self.value(field.edge.to, items.get(index).as_ref().unwrap_or(&View::FORMLESS))
                }
                _ => self.value(field.edge.to, &field.view_in(view)),
            };
            written.map_err(|error| error.below(field.step(Some(position))))?;
        }
        self.out.close(']')
    }

    #[inline(never)]
    fn unusual(&mut self, id: NodeId, view: &View<'_>) -> WriteResult {
        let node = &self.graph[id];
        match (&node.kind, view) {
            (_, View::Temporary(value)) => self.value(id, &value.view()),
            (_, View::Unavailable(why)) => self.unavailable(*why),
            _ if !node.has_form() => self.unavailable(Unavailable::NoJsonForm),
            (_, View::Absent) => self.absent(id),
            (Kind::Dynamic(_, Boundary::Imported(_)), _) if !self.graph.is_rewritten => {
                self.parts_of_json(id, view).and_then(|_| self.any(view))
            }
            (Kind::Dynamic(inner, Boundary::Json | Boundary::Imported(_)), _) => {
                let value = self.parts_of_json(inner.to, view)?;
                self.in_place(node, inner.to, &value.__view())
            }
            (Kind::Dynamic(inner, _), _) => self.in_place(node, inner.to, view),
            (Kind::Tag(tag), _) => self.out.string(&tag.name),
            (Kind::Literal(Constant::String(text) | Constant::BigInt(text)), _) => self.out.string(text),
            (Kind::Literal(literal), _) => self.out.raw(&literal.to_string()),
            (Kind::BigInt(Quoting::Bare, _), View::Text(digits)) => self.out.raw(&digits.spelling()),
            (Kind::Text(kind), View::Text(text)) => self.formatted(kind, &text.spelling()),
            (Kind::Json(Quoting::Quoted), _) => {
                let start = self.out.json.len();
                self.any(view)?;
                let json = self.out.json.split_off(start);
                self.out.string(&json)
            }
            _ => self.any(view),
        }
    }

    /// Reads the neutral JSON that `view` shows into the parts that the node `id` has.
    pub fn parts_of_json(&self, id: NodeId, view: &View<'_>) -> WriteResult<Untyped> {
        let read = |neutral: &Decoder<'_>| neutral.to_rewrite(id, &json_text(view, self.out.limits)?);
        self.neutral.map_or(Ok(Untyped::Unavailable(Unavailable::NoJsonForm)), read).map_err(WriteError::of)
    }

    /// Writes the null that stands for no value, where something must be written.
    #[cold]
    fn absent(&mut self, id: NodeId) -> WriteResult {
        match self.graph[self.graph.resolve(id)].kind {
            _ if self.graph[id].takes_null() => self.out.raw("null"),
            Kind::Json(_) => self.out.string("null"),
            _ => fail(ErrorKind::Unsupported, "there is no value here, and the dialect needs one"),
        }
    }

    /// Writes a node that stands at the same place as `outer`.
    #[inline]
    fn in_place(&mut self, outer: &Node, id: NodeId, view: &View<'_>) -> WriteResult {
        if outer.facts.loops_in_place { self.in_loop(id, view) } else { self.value(id, view) }
    }

    #[cold]
    fn in_loop(&mut self, id: NodeId, view: &View<'_>) -> WriteResult {
        if self.loops > self.out.limits.layers() {
            return fail(ErrorKind::Limit, self.out.limits.too_deep());
        }
        self.loops += 1;
        self.value(id, view)?;
        self.loops -= 1;
        Ok(())
    }

    /// Writes a scalar or a JSON value, which need no guidance.
    pub fn any(&mut self, view: &View<'_>) -> WriteResult {
        match view {
            _ if push_scalar(&mut self.out.json, view) => Ok(()),
            View::Float(value) => fail(ErrorKind::Unsupported, format!("JSON has no number {value}")),
            View::Float32(value) => self.any(&View::Float((*value).into())),
            View::Text(text) => self.out.string(&text.spelling()),
            View::List(items) => self.out.open('[').and_then(|()| self.rest_of_list(*items, Self::any)),
            View::Map(entries) => {
                self.out.open('{')?;
                self.members(
                    *entries,
                    |_, key| if let View::Str(key) = key { Some((*key).to_owned()) } else { None },
                    |writer, key, value| {
                        writer.any(key)?;
                        writer.out.json.push(':');
                        writer.any(value)
                    },
                )?;
                self.out.close('}')
            }
            View::Temporary(value) => self.any(&value.view()),
            View::Unavailable(why) => self.unavailable(*why),
            View::Absent => self.out.raw("null"),
            _ => self.unavailable(Unavailable::NoJsonForm),
        }
    }

    /// Writes the items and the closing bracket.
    fn rest_of_list(
        &mut self,
        items: &dyn Items,
        mut write: impl FnMut(&mut Self, &View<'_>) -> WriteResult,
    ) -> WriteResult {
        let (mut index, mut result) = (0, Ok(()));
        let _ = items.visit(&mut |item| {
            if index > 0 {
                self.out.json.push(',');
            }
            if let Err(error) = write(self, &item) {
                result = Err(error.below(Some(Step::Index(index))));
                return ControlFlow::Break(());
            }
            index += 1;
            ControlFlow::Continue(())
        });
        result?;
        self.out.close(']')
    }

    #[inline(never)]
    fn map(&mut self, map: &Map, entries: &dyn Entries) -> WriteResult {
        let Some(entry) = map.entry else {
            self.out.open('{')?;
            self.map_members(map, entries, 0)?;
            return self.out.close('}');
        };
        let (fields, mut index) = (self.graph[entry].kind.fields(), 0);
        self.out.open('[')?;
        let mut write_entry = |writer: &mut Self, key: &View<'_>, value: &View<'_>| {
            writer.out.open('{')?;
            for (position, (field, view)) in fields.iter().zip([key, value]).enumerate() {
                field.key.iter().for_each(|key| key.push_to(&mut writer.out.json, position == 0));
                writer
                    .value(field.edge.to, view)
                    .map_err(|error| error.below(field.step(None)).below(Some(Step::Index(index))))?;
            }
            index += 1;
            writer.out.close('}')
        };
        self.members(entries, |_, _| None, &mut write_entry)?;
        self.out.close(']')
    }

    /// Writes each entry after a comma. `name` gives the key for an error's path.
    fn members(
        &mut self,
        entries: &dyn Entries,
        name: impl Fn(&Graph, &View<'_>) -> Option<String>,
        mut write: impl FnMut(&mut Self, &View<'_>, &View<'_>) -> WriteResult,
    ) -> WriteResult {
        let mut result = Ok(());
        let _ = entries.visit(&mut |key, value| {
            self.out.separate();
            let Err(error) = write(self, &key, &value) else { return ControlFlow::Continue(()) };
            result = Err(error.below(name(self.graph, &key).map(|key| Step::Key(key.into()))));
            ControlFlow::Break(())
        });
        result
    }

    /// `sharers` is how many classes have their keys in the same object.
    pub fn map_members(&mut self, map: &Map, entries: &dyn Entries, sharers: usize) -> WriteResult {
        self.members(
            entries,
            |graph, key| graph.key_text(map.key.to, key),
            |writer, key, value| {
                if let Some(text) = (sharers > 0).then(|| writer.graph.key_text(map.key.to, key)).flatten()
                    && writer.sharers.iter().rev().take(sharers).any(|class| class.names.find(&text).is_some())
                {
                    return fail(
                        ErrorKind::Unsupported,
                        format!("the flattened map's key {} is also a field's name", quoted(&text)),
                    );
                }
                writer.value(map.key.to, key)?;
                writer.out.json.push(':');
                writer.value(map.value.to, value)
            },
        )
    }

    fn formatted(&mut self, kind: &Text, text: &str) -> WriteResult {
        if self.graph.asserts_formats && !kind.format_admits(text) {
            let problem = format!(
                "the schema promises RFC 3339, which has no {text}. Give it another form with `#[baml(via = ..)]`"
            );
            return fail(ErrorKind::Unsupported, problem);
        }
        self.out.string(text)
    }

    #[cold]
    pub fn unavailable(&self, why: Unavailable) -> WriteResult {
        fail(if why == Unavailable::Cycle { ErrorKind::Limit } else { ErrorKind::Unsupported }, why.reason())
    }
}

#[cold]
pub(super) fn skipped_variant(record: &Record<'_>) -> WriteResult {
    let variant = record.fields.declaration().variant_name(record.variant, None);
    fail(ErrorKind::Unsupported, format!("the variant `{variant}` is skipped, and so has no JSON form"))
}
