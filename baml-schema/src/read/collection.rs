//! Lists, sets, tuples and maps.

use super::reader::Reader;
use super::slot::{Slot, Slots};
use crate::error::IssueKind;
use crate::graph::{Field, Kind, Map, NodeId};
use crate::json::Stop;
use crate::scalar::{Meaning, Text};
use crate::wording::count;

/// A list being filled: a slot that keeps every value that it reads.
pub trait ItemSlots: Slot {
    /// Reads scalars as [`Slot::read_plain`] does, with commas between them, for as long as it can. It gives how many
    /// there were, and the offset after the last.
    fn read_run(&mut self, text: &str, at: usize) -> (usize, usize);
}

/// A map being filled.
pub trait EntrySlots {
    fn key_and_value(&mut self) -> [&mut dyn Slot; 2];

    /// Takes the slots' values, and says `false` if it knows by then that the key is not new.
    fn insert(&mut self) -> bool;
}

impl<'a> Reader<'a> {
    /// Reads each item into `items`.
    pub(crate) fn list(&mut self, node: NodeId, items: &mut dyn ItemSlots) -> Result<(), Stop> {
        let (Kind::List(list), b'[', None) = (&self.graph[node].kind, self.scan.peek(), &self.report) else {
            return self.located_items(node, items).map(drop);
        };
        let (mut length, mut more) = (0, self.scan.open(b']')?);
        let item = &self.graph[list.item.to];
        if more && !item.has_form() {
            return Err(Stop);
        }
        while more {
            let mut count = 0;
            if item.facts.is_plain_scalar {
                (count, self.scan.at) = items.read_run(self.scan.text, self.scan.start());
            }
            if count == 0 {
                items.read(self, list.item.to)?;
            }
            length += count.max(1);
            more = self.scan.more(b']')?;
        }
        if list.length.is_none_or(|wanted| wanted == length) { Ok(()) } else { Err(Stop) }
    }

    /// The same for a report, or for a set, where it gives the offsets of the items.
    #[inline(never)]
    pub(crate) fn located_items(&mut self, node: NodeId, items: &mut dyn Slot) -> Result<Vec<usize>, Stop> {
        let (Kind::List(list), b'[') = (&self.graph[node].kind, self.scan.peek()) else {
            return Err(self.route_through_content(node, &mut [items]));
        };
        let (start, mark) = (self.scan.at, self.report_mark());
        if !self.graph[list.item.to].has_form() {
            return self.empty(node, b']').map(|()| Vec::new());
        }
        let (mut offsets, mut length, mut has_failed) = (Vec::new(), 0, false);
        let mut more = self.scan.open(b']')?;
        while more {
            let at = if list.unique { self.scan.start() } else { self.scan.at };
            if items.read(self, list.item.to).is_err() {
                self.recover(at)?;
                has_failed = true;
            } else if self.report.is_some() {
                self.check_orphan(&list.item, items, at, start);
            }
            if list.unique {
                offsets.push(at);
            }
            length += 1;
            more = self.scan.more(b']')?;
        }
        if let Some(wanted) = list.length.filter(|&wanted| wanted != length) {
            return Err(self.problem(start, IssueKind::OutOfRange, || {
                format!("expected {}, found {length}", count(wanted, "item"))
            }));
        }
        self.conclude(has_failed, mark).map(|()| offsets)
    }

    /// Reads a list or a map whose items have no values.
    fn empty(&mut self, node: NodeId, close: u8) -> Result<(), Stop> {
        let (start, depth) = (self.scan.at, self.scan.depth);
        if self.scan.open(close)? {
            self.scan.depth = depth;
            return Err(self.mismatch_at(node, start));
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn repeated_item(&mut self, at: usize) -> Stop {
        self.problem(at, IssueKind::Repeated, || {
            "this item repeats an earlier one, and each must be different".to_owned()
        })
    }

    /// Whether a constraint may need to know where the parts of a value of `node` are in the document.
    #[inline]
    fn is_sought(&self, node: NodeId) -> bool {
        self.graph[node].facts.constrained || self.constraints.wire(node).traced
    }

    /// The offset of the next value, if a constraint may need to find its way into that collection.
    pub(crate) fn constrained_at(&mut self, node: NodeId) -> Option<usize> {
        self.is_sought(node).then(|| self.scan.start())
    }

    /// Notes where a set's items stood, in the order that the Rust set yields them.
    pub(crate) fn note_members(&mut self, set_at: usize, offsets: Vec<usize>) {
        self.notes.outline.places.members.insert(set_at, offsets);
    }

    pub(super) fn tuple(&mut self, node: NodeId, fields: &'a [Field], slots: Slots<'_, '_>) -> Result<(), Stop> {
        if self.scan.peek() != b'[' {
            return Err(self.route_through_fields(node, slots));
        }
        let (start, mark) = (self.scan.at, self.report_mark());
        let (mut length, mut has_failed) = (0, false);
        let mut more = self.scan.open(b']')?;
        while more {
            let at = self.scan.start();
            match fields.get(length) {
                Some(field) if self.read_plain_part(field, slots) => {}
                Some(field) if self.part(field, slots).is_ok() => self.check_orphan_part(field, slots, at, start),
                _ => {
                    self.recover(at)?;
                    has_failed = true;
                }
            }
            length += 1;
            more = self.scan.more(b']')?;
        }
        if length == fields.len() {
            return self.conclude(has_failed, mark);
        }
        let least = fields.iter().filter(|field| field.required).count();
        if !(least..=fields.len()).contains(&length) {
            let range = if least < fields.len() { format!("{least} to ") } else { String::new() };
            return Err(self.problem(start, IssueKind::OutOfRange, || {
                format!("expected {range}{}, found {length}", count(fields.len(), "item"))
            }));
        }
        fields[length..].iter().try_for_each(|field| self.absent(field, slots, start))?;
        self.conclude(has_failed, mark)
    }

    /// Whether this is the pass that says what is wrong, and where.
    #[inline]
    pub(crate) fn is_explaining(&self) -> bool {
        self.report.is_some()
    }

    pub(crate) fn map(&mut self, node: NodeId, entries: &mut dyn EntrySlots) -> Result<(), Stop> {
        let (graph, is_alone) = (self.graph, self.report.is_none() && self.sharing.is_none());
        let (Kind::Map(Map { key, value, entry: None }), b'{', true) = (&graph[node].kind, self.scan.peek(), is_alone)
        else {
            return self.any_map(node, entries);
        };
        if !self.has_verbatim_keys(key.to) || !graph[value.to].has_form() {
            return self.any_map(node, entries);
        }
        let mut more = self.scan.open(b'}')?;
        while more {
            let [key_slot, value_slot] = entries.key_and_value();
            self.scan.peek();
            if !self.read_plain(key, key_slot) {
                key_slot.read(self, key.to)?;
            }
            self.scan.colon()?;
            self.scan.peek();
            if !self.read_plain(value, value_slot) {
                value_slot.read(self, value.to)?;
            }
            if !entries.insert() {
                return Err(Stop);
            }
            more = self.scan.more(b'}')?;
        }
        Ok(())
    }

    fn has_verbatim_keys(&self, key: NodeId) -> bool {
        matches!(self.graph[key].kind, Kind::Text(Text { meaning: Meaning::Verbatim, .. }))
    }

    /// The same for a map that is flattened, is a list of entries or has keys of another type, and for a report.
    #[inline(never)]
    fn any_map(&mut self, node: NodeId, entries: &mut dyn EntrySlots) -> Result<(), Stop> {
        let is_shared = self.sharing.take().is_some();
        let Kind::Map(map) = &self.graph[node].kind else { return Err(self.mismatch(node)) };
        let (open, close) = if map.entry.is_some() { (b'[', b']') } else { (b'{', b'}') };
        if self.scan.peek() != open {
            return Err(self.route_through_content(node, &mut entries.key_and_value()));
        }
        let (start, keys, mark) = (self.scan.at, self.scan.key_mark(), self.report_mark());
        let notes_keys = self.is_sought(node) && (map.entry.is_some() || !self.has_verbatim_keys(map.key.to));
        let mut has_failed = false;
        let mut more = self.scan.open(close)?;
        while more {
            let at = self.scan.start();
            let is_taken = is_shared && self.is_claimed(at);
            if is_shared && !is_taken {
                // It may repeat a key that another part took.
                let key = self.scan.key()?;
                self.scan.keep_key(key, at);
                self.scan.at = at;
            }
            if is_taken {
                let key = self.scan.key()?;
                self.skip_taken_member(key, at)?;
            } else if let Some(value_at) = self.entry(map, entries, start)? {
                let [key, _] = entries.key_and_value();
                if let Some(key) =
                    key.value().filter(|_| notes_keys).and_then(|key| self.graph.key_text(map.key.to, &key.view()))
                {
                    self.notes.outline.places.keys.insert((start, key.into()), value_at);
                }
                has_failed |= !entries.insert() && self.repeated_key_in_report(at)?;
            } else {
                has_failed = true;
            }
            more = self.scan.more(close)?;
        }
        if self.scan.key_mark() > keys {
            self.scan.compare_keys(keys)?;
        }
        self.conclude(has_failed, mark)
    }

    fn repeated_key_in_report(&mut self, at: usize) -> Result<bool, Stop> {
        let stop = self.repeated_key(at);
        self.report.as_ref().map(|_| true).ok_or(stop)
    }

    /// Reads a key and its value, and gives the offset that the key leads to. `None` if a report has their problems.
    fn entry(&mut self, map: &'a Map, entries: &mut dyn EntrySlots, map_at: usize) -> Result<Option<usize>, Stop> {
        let (at, mut slots) = (self.scan.at, entries.key_and_value());
        if let Some(entry) = map.entry {
            let result =
                if self.graph[entry].has_form() { self.fill(entry, &mut slots) } else { Err(self.mismatch(entry)) };
            return if result.is_ok() { Ok(Some(at)) } else { self.recover(at).map(|()| None) };
        }
        if self.scan.peek() != b'"' {
            return Err(Stop);
        }
        let (mut is_read, mut part_at) = (true, at);
        for (index, (edge, slot)) in [&map.key, &map.value].into_iter().zip(slots).enumerate() {
            if index == 1 {
                self.scan.colon()?;
                part_at = self.scan.start();
            }
            let result =
                if self.graph[edge.to].has_form() { slot.read(self, edge.to) } else { Err(self.mismatch(edge.to)) };
            if result.is_err() {
                self.recover(part_at)?;
                is_read = false;
            } else if self.report.is_some() {
                self.check_orphan(edge, slot, part_at, map_at);
            }
        }
        Ok(is_read.then_some(part_at))
    }
}
