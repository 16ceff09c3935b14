//! Encoding classes, with their flattened parts.

use super::{Writer, Written, below, fail, skipped};
use crate::error::ErrorKind;
use crate::graph::{Absent, Class, Field, Key, Kind, Map, NodeId, Null, Omission, Source};
use crate::view::{Entries, Record, ShowView, Unavailable, View};
use crate::wording::quoted;

/// Calls its argument with a field's default.
type ShowDefault<'a> = &'a dyn Fn(ShowView<'_>);

impl<'g> Writer<'g> {
    #[inline(never)]
    pub(super) fn object(&mut self, class: &'g Class, holder: &View<'_>) -> Written {
        self.open('{')?;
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
        self.close('}')
    }

    /// Says whether the field was written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field(
        &mut self,
        field: &Field,
        key: &Key,
        holder: &View<'_>,
        is_first: bool,
    ) -> Result<bool, Box<super::Failure>> {
        if field.omission != Omission::Never || field.null != Null::AsTyped {
            return self
                .omissible_field(field, key, holder, is_first)
                .map_err(|failure| below(failure, field.step(None)));
        }
        key.push_to(&mut self.out, is_first);
        let view = match (field.source, holder) {
            (Source::Part(index), View::Record(record)) => record.fields.field(index),
            _ => field.view_in(holder),
        };
        if self.leaf(field.edge.to, &view) {
            // A leaf owns nothing, and this spares the call that would find that out.
            std::mem::forget(view);
        } else {
            self.compound(field.edge.to, &view).map_err(|failure| below(failure, field.step(None)))?;
        }
        Ok(true)
    }

    #[inline(never)]
    fn omissible_field(
        &mut self,
        field: &Field,
        key: &Key,
        holder: &View<'_>,
        is_first: bool,
    ) -> Result<bool, Box<super::Failure>> {
        let takes_null = self.graph[field.edge.to].takes_null();
        if field.omission == Omission::Always {
            if field.required && !takes_null && field.null != Null::MeansDefault {
                fail(ErrorKind::Unsupported, "the field is required, and must not be written")?;
            }
            if field.required {
                key.push_to(&mut self.out, is_first);
                self.out.push_str("null");
            }
            return Ok(field.required);
        }
        let (start, view) = (self.out.len(), field.view_in(holder));
        key.push_to(&mut self.out, is_first);
        let value_start = self.out.len();
        let is_skipped = match (field.omission, field.source, holder) {
            (Omission::OnRequest, Source::Part(index), View::Record(Record { fields, .. }))
                if !field.required && fields.omits(index) =>
            {
                self.write_unless_redundant(field, &view, &|show| fields.show_default(index, show))?
            }
            _ if matches!(view, View::Null) && field.null == Null::MeansDefault => self.text("null").map(|()| false)?,
            _ => self.value(field.edge.to, &view).map(|()| false)?,
        };
        let is_omitted =
            is_skipped || !field.required && field.null == Null::Omitted && &self.out[value_start..] == "null";
        if is_omitted {
            self.out.truncate(start);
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
    ) -> Result<bool, Box<super::Failure>> {
        // Within a comparison nothing is compared, since a default may hold the same field again.
        if self.is_comparing {
            return Ok(!self.try_value(field.edge.to, view));
        }
        let start = self.out.len();
        self.is_comparing = true;
        let mut is_redundant = !self.try_value(field.edge.to, view);
        let end = self.out.len();
        match field.absent {
            _ if is_redundant => {}
            Absent::Reads(stand_in) => is_redundant = self.out[start..] == *stand_in.json(),
            // The default may be the other value that is written as null.
            _ if self.out[start..] == *"null" && self.has_two_nulls(field.edge.to) => {}
            _ => show_default(&mut |default| {
                is_redundant = self.try_value(field.edge.to, &default) && self.out[start..end] == self.out[end..];
            }),
        }
        self.is_comparing = false;
        self.out.truncate(start);
        if is_redundant { Ok(true) } else { self.value(field.edge.to, view).map(|()| false) }
    }

    /// Whether `None` and a `Some` are both written as null.
    fn has_two_nulls(&self, id: NodeId) -> bool {
        matches!(&self.graph[self.graph.resolve(id)].kind, Kind::Optional(inner) if self.graph[inner.to].takes_null())
    }

    /// Says whether the value could be written. If not, nothing has changed.
    fn try_value(&mut self, id: NodeId, view: &View<'_>) -> bool {
        let (length, sharers, open) = (self.out.len(), self.sharers.len(), (self.depth, self.loops));
        let is_written = self.value(id, view).is_ok();
        if !is_written {
            self.out.truncate(length);
            self.sharers.truncate(sharers);
            (self.depth, self.loops) = open;
        }
        is_written
    }

    /// Writes into an object that is open already. A map goes last, when every key that it must avoid is known.
    fn shared_fields(&mut self, class: &'g Class, holder: &View<'_>, first_sharer: usize) -> Written {
        self.sharers.push(class);
        let graph = self.graph;
        let goes_last = |field: &&Field| field.key.is_none() && graph[field.edge.to].facts.takes_rest;
        for field in class.fields.iter().filter(|field| !goes_last(field)).chain(class.fields.iter().filter(goes_last))
        {
            match &field.key {
                Some(key) => drop(self.field(field, key, holder, self.is_at_start())?),
                None => self.flattened(field.edge.to, &field.view_in(holder), first_sharer)?,
            }
        }
        Ok(())
    }

    fn flattened(&mut self, id: NodeId, view: &View<'_>, first_sharer: usize) -> Written {
        let node = &self.graph[id];
        match (&node.kind, view) {
            (_, View::Temporary(value)) => self.flattened(id, &value.view(), first_sharer),
            (_, View::Unavailable(why)) => self.unavailable(*why),
            _ if !node.has_form() => self.unavailable(Unavailable::NoJsonForm),
            (Kind::Class(class), _) => self.shared_fields(class, view, first_sharer),
            (Kind::Map(map), View::Map(entries)) => self.map_members(map, *entries, self.sharers.len() - first_sharer),
            (Kind::Alias(field), _) => self.flattened(field.edge.to, &field.view_in(view), first_sharer),
            (Kind::Validated(inner) | Kind::Converted(inner), _) => self.flattened(inner.to, view, first_sharer),
            (Kind::Union(union), View::Record(record)) => match union.member_of(record.variant) {
                Some(member) => self.flattened(member.node, view, first_sharer),
                None => skipped(record),
            },
            _ => Ok(()),
        }
    }

    /// `sharers` is how many classes have their keys in the same object.
    pub(super) fn map_members(&mut self, map: &Map, entries: &dyn Entries, sharers: usize) -> Written {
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
                writer.out.push(':');
                writer.value(map.value.to, value)
            },
        )
    }
}
