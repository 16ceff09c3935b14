//! Classes, with their flattened parts and the fields that may be left out.

use super::error::{WriteResult, fail};
use super::writer::{Writer, skipped_variant};
use crate::error::ErrorKind;
use crate::graph::{Absent, Boundary, Class, Field, Key, Kind, NodeId, Null, Omission, Source, StandIn};
use crate::json::Step;
use crate::view::{Record, Reflect, ShowView, Unavailable, View};
use crate::wording::quoted;

/// Calls its argument with a field's default.
type ShowDefault<'a> = &'a dyn Fn(ShowView<'_>);

impl<'g> Writer<'g> {
    #[inline(never)]
    pub(super) fn object(&mut self, class: &'g Class, holder: &View<'_>) -> WriteResult {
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
}

/// Whether a field that is null for its default has no value to write.
fn means_absent(view: &View<'_>, field: &Field) -> bool {
    view.is_absent() || matches!(view, View::Null) && field.absent != Absent::Reads(StandIn::Nothing)
}
