//! The walk of a Rust value beside its graph.

use super::buffer::JsonBuffer;
use super::error::{WriteError, WriteResult, fail};
use super::scalar::{push_scalar, value_text};
use crate::error::{Error, ErrorKind};
use crate::graph::{
    Absent, Boundary, Class, Enum, Field, Graph, Key, Kind, Map, Node, NodeId, Null, Omission, Quoting, Source, StandIn,
};
use crate::json::{Limits, Step};
use crate::naming::Naming;
use crate::read::Decoder;
use crate::scalar::{Constant, Text};
use crate::view::{Entries, Enveloped, Items, Record, Reflect, ShowView, Unavailable, Untyped, View};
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

struct Writer<'g> {
    graph: &'g Graph,
    neutral: Option<&'g Decoder<'g>>,
    out: JsonBuffer,
    /// How many open nodes can repeat without the depth growing. Only this count ends a cycle of them.
    loops: usize,
    /// The classes whose keys share one of the open objects. A flattened map may use none of those keys.
    sharers: Vec<&'g Class>,
    /// What is being written is only to be compared with a default.
    is_comparing: bool,
}

impl<'g> Writer<'g> {
    #[inline]
    fn new(graph: &'g Graph, limits: Limits, neutral: Option<&'g Decoder<'g>>) -> Self {
        Writer { graph, neutral, out: JsonBuffer::new(limits), loops: 0, sharers: Vec::new(), is_comparing: false }
    }

    #[inline(never)]
    fn value(&mut self, id: NodeId, view: &View<'_>) -> WriteResult {
        if self.leaf(id, view) { Ok(()) } else { self.branch(id, view) }
    }

    /// Writes the value if it is a plain scalar, and says whether it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leaf(&mut self, id: NodeId, view: &View<'_>) -> bool {
        self.graph[id].facts.is_plain_scalar && push_scalar(&mut self.out.json, view)
    }

    /// Writes any other value. It only hands on, and so takes no frame on the stack.
    #[inline(never)]
    fn branch(&mut self, id: NodeId, view: &View<'_>) -> WriteResult {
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
            self.out.json.truncate(start.max(self.out.json.len() - 1));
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
    fn parts_of_json(&self, id: NodeId, view: &View<'_>) -> WriteResult<Untyped> {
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
    fn any(&mut self, view: &View<'_>) -> WriteResult {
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
    fn unavailable(&self, why: Unavailable) -> WriteResult {
        fail(if why == Unavailable::Cycle { ErrorKind::Limit } else { ErrorKind::Unsupported }, why.reason())
    }
}

/// Calls its argument with a field's default.
type ShowDefault<'a> = &'a dyn Fn(ShowView<'_>);

/// Classes, with their flattened parts.
impl<'g> Writer<'g> {
    #[inline(never)]
    fn object(&mut self, class: &'g Class, holder: &View<'_>) -> WriteResult {
        self.out.open('{')?;
        if class.flattened.is_empty() {
            let mut is_first = true;
            for field in &class.fields {
                let Some(key) = &field.key else { continue };
                is_first &= !self.field(field, key, holder, is_first)?;
            }
        } else {
            let first_sharer = self.sharers.len();
            self.shared_fields(class, holder, first_sharer)?;
            self.sharers.truncate(first_sharer);
        }
        if class.keeps_others {
            self.others(class, holder)?;
        }
        self.out.close('}')
    }

    /// Writes the members that no field has.
    fn others(&mut self, class: &Class, holder: &View<'_>) -> WriteResult {
        let View::Record(record) = holder else { return Ok(()) };
        for (key, value) in record.fields.others() {
            if class.closed {
                let problem =
                    format!("the dialect has no place for the key {}, which the schema does not list", quoted(key));
                return fail(ErrorKind::Unsupported, problem)
                    .map_err(|error| error.below(Some(Step::Key(key.as_str().into()))));
            }
            self.out.separate();
            self.out.string(key)?;
            self.out.json.push(':');
            self.any(&value.__view())?;
        }
        Ok(())
    }

    /// Says whether the field was written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field(&mut self, field: &Field, key: &Key, holder: &View<'_>, is_first: bool) -> WriteResult<bool> {
        if field.omission != Omission::Never || field.null != Null::AsTyped {
            return self.omissible_field(field, key, holder, is_first).map_err(|error| error.below(field.step(None)));
        }
        key.push_to(&mut self.out.json, is_first);
        let view = match (field.source, holder) {
            (Source::Part(index), View::Record(record)) => record.fields.field(index),
            _ => field.view_in(holder),
        };
        if !self.leaf(field.edge.to, &view) {
            if !field.required && view.is_absent() {
                self.out.json.truncate(self.out.json.len() - key.written(is_first).len());
                return Ok(false);
            }
            self.branch(field.edge.to, &view).map_err(|error| error.below(field.step(None)))?;
        }
        Ok(true)
    }

    /// Writes a field that may be left out, and says whether it was written.
    #[inline(never)]
    fn omissible_field(&mut self, field: &Field, key: &Key, holder: &View<'_>, is_first: bool) -> WriteResult<bool> {
        let takes_null = self.graph[field.edge.to].takes_null();
        if field.omission == Omission::Always {
            if field.required && !takes_null && field.null != Null::MeansDefault {
                fail(ErrorKind::Unsupported, "the field is required, and must not be written")?;
            }
            if field.required {
                key.push_to(&mut self.out.json, is_first);
                self.out.json.push_str("null");
            }
            return Ok(field.required);
        }
        let (start, view) = (self.out.json.len(), field.view_in(holder));
        if !field.required && view.is_absent() {
            return Ok(false);
        }
        key.push_to(&mut self.out.json, is_first);
        let value_start = self.out.json.len();
        let is_skipped = match (field.omission, field.source, holder) {
            (Omission::OnRequest, Source::Part(index), View::Record(Record { fields, .. }))
                if !field.required && fields.omits(index) =>
            {
                self.write_unless_redundant(field, &view, &|show| fields.show_default(index, show))?
            }
            _ if field.null == Null::MeansDefault && means_absent(&view, field) => {
                self.out.raw("null").map(|()| false)?
            }
            _ => self.value(field.edge.to, &view).map(|()| false)?,
        };
        let is_omitted =
            is_skipped || !field.required && field.null == Null::Omitted && &self.out.json[value_start..] == "null";
        if is_omitted {
            self.out.json.truncate(start);
        }
        Ok(!is_omitted)
    }

    /// Says whether a value that `skip_serializing_if` picked can be left out, and writes it if not.
    /// It can if a missing field decodes to the same, or if it cannot be written at all.
    fn write_unless_redundant(
        &mut self,
        field: &Field,
        view: &View<'_>,
        show_default: ShowDefault<'_>,
    ) -> WriteResult<bool> {
        // Within a comparison nothing is compared, since a default may hold the same field again.
        if self.is_comparing {
            return Ok(!self.try_value(field.edge.to, view));
        }
        let start = self.out.json.len();
        self.is_comparing = true;
        let mut is_redundant = !self.try_value(field.edge.to, view);
        let end = self.out.json.len();
        match field.absent {
            _ if is_redundant => {}
            Absent::Reads(stand_in) => is_redundant = self.out.json[start..] == *stand_in.json(),
            // The default may be the other value that is written as null.
            _ if self.out.json[start..] == *"null" && self.has_two_nulls(field.edge.to) => {}
            _ => show_default(&mut |default| {
                is_redundant =
                    self.try_value(field.edge.to, &default) && self.out.json[start..end] == self.out.json[end..];
            }),
        }
        self.is_comparing = false;
        self.out.json.truncate(start);
        if is_redundant { Ok(true) } else { self.value(field.edge.to, view).map(|()| false) }
    }

    /// Whether `None` and a `Some` are both written as null.
    fn has_two_nulls(&self, id: NodeId) -> bool {
        matches!(&self.graph[self.graph.resolve(id)].kind, Kind::Optional(inner) if self.graph[inner.to].takes_null())
    }

    /// Says whether the value could be written. If not, nothing has changed.
    fn try_value(&mut self, id: NodeId, view: &View<'_>) -> bool {
        let (length, sharers, open) = (self.out.json.len(), self.sharers.len(), (self.out.depth, self.loops));
        let is_written = self.value(id, view).is_ok();
        if !is_written {
            self.out.json.truncate(length);
            self.sharers.truncate(sharers);
            (self.out.depth, self.loops) = open;
        }
        is_written
    }

    /// Writes into an object that is open already. A map goes last, when every key that it must avoid is known.
    fn shared_fields(&mut self, class: &'g Class, holder: &View<'_>, first_sharer: usize) -> WriteResult {
        self.sharers.push(class);
        let graph = self.graph;
        let goes_last = |field: &&Field| field.key.is_none() && graph[field.edge.to].facts.takes_rest;
        for field in class.fields.iter().filter(|field| !goes_last(field)).chain(class.fields.iter().filter(goes_last))
        {
            match &field.key {
                Some(key) => drop(self.field(field, key, holder, self.out.is_at_start())?),
                None => self.flattened(field.edge.to, &field.view_in(holder), first_sharer)?,
            }
        }
        Ok(())
    }

    fn flattened(&mut self, id: NodeId, view: &View<'_>, first_sharer: usize) -> WriteResult {
        let node = &self.graph[id];
        match (&node.kind, view) {
            (_, View::Temporary(value)) => self.flattened(id, &value.view(), first_sharer),
            (_, View::Unavailable(why)) => self.unavailable(*why),
            _ if !node.has_form() => self.unavailable(Unavailable::NoJsonForm),
            (Kind::Class(class), _) => {
                self.shared_fields(class, view, first_sharer).and_then(|()| self.others(class, view))
            }
            (Kind::Dynamic(inner, Boundary::Json | Boundary::Imported(_)), _) => {
                let value = self.parts_of_json(inner.to, view)?;
                self.flattened(inner.to, &value.__view(), first_sharer)
            }
            (Kind::Map(map), View::Map(entries)) => self.map_members(map, *entries, self.sharers.len() - first_sharer),
            (Kind::Alias(field), _) => self.flattened(field.edge.to, &field.view_in(view), first_sharer),
            (Kind::Validated(inner) | Kind::Converted(inner) | Kind::Dynamic(inner, _), _) => {
                self.flattened(inner.to, view, first_sharer)
            }
            (Kind::Union(union), View::Record(record)) => match union.member_of(record.variant) {
                Some(member) => self.flattened(member.node, view, first_sharer),
                None => skipped_variant(record),
            },
            _ => Ok(()),
        }
    }

    /// `sharers` is how many classes have their keys in the same object.
    fn map_members(&mut self, map: &Map, entries: &dyn Entries, sharers: usize) -> WriteResult {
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
}

#[cold]
fn skipped_variant(record: &Record<'_>) -> WriteResult {
    let variant = record.fields.declaration().variant_name(record.variant, None);
    fail(ErrorKind::Unsupported, format!("the variant `{variant}` is skipped, and so has no JSON form"))
}

/// Whether a field that is null for its default has no value to write.
fn means_absent(view: &View<'_>, field: &Field) -> bool {
    view.is_absent() || matches!(view, View::Null) && field.absent != Absent::Reads(StandIn::Nothing)
}
