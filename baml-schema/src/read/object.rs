//! Classes. Flattened parts share their holder's object: each reads it from the start and takes its own keys.

use super::{Reader, Slots};
use crate::graph::{Absent, Class, Field, NodeId, Null, Source};
use crate::json::{JsonKinds, Stop};
use crate::wording::{nearest, quoted};
use std::borrow::Cow;

/// What a pass over an object does with keys that are not its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Leftovers {
    Ignore,
    Refuse,
    /// Another part comes after this one.
    Leave,
}

/// One pass over an object's members.
struct Pass<'a> {
    start: usize,
    leftovers: Leftovers,
    is_shared: bool,
    given: FieldSet,
    has_failed: bool,
    /// Kept only for a report, where one may be the misspelling of a missing field.
    unknown: Vec<Cow<'a, str>>,
}

#[derive(Default)]
struct FieldSet {
    first_64: u64,
    rest: Vec<bool>,
    count: usize,
}

impl FieldSet {
    /// Whether it was new.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> bool {
        if self.contains(index) {
            return false;
        }
        if index < 64 {
            self.first_64 |= 1 << index;
        } else {
            self.rest.resize(self.rest.len().max(index - 63), false);
            self.rest[index - 64] = true;
        }
        self.count += 1;
        true
    }

    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        if index < 64 { self.first_64 >> index & 1 != 0 } else { self.rest.get(index - 64) == Some(&true) }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn object(&mut self, node: NodeId, class: &'a Class, slots: Slots<'_, '_>) -> Result<(), Stop> {
        let sharing = self.sharing.take();
        if self.scan.peek() != b'{' {
            return Err(self.mismatch(node));
        }
        let leftovers = sharing.unwrap_or(if class.closed { Leftovers::Refuse } else { Leftovers::Ignore });
        if class.flattened.is_empty() {
            self.own_members(class, slots, leftovers, sharing.is_some())
        } else {
            self.shared_object(class, slots, leftovers, sharing.is_some())
        }
    }

    fn shared_object(
        &mut self,
        class: &'a Class,
        slots: Slots<'_, '_>,
        leftovers: Leftovers,
        is_part: bool,
    ) -> Result<(), Stop> {
        let (start, depth, claims, mark) = (self.scan.at, self.scan.depth, self.claims.len(), self.report_mark());
        let first = &class.fields[class.flattened[0]];
        if self.graph[first.edge.to].facts.accepts == JsonKinds::NULL {
            // A unit beside a tag adds nothing to the object.
            self.part_from("null", start, first, slots)?;
            return self.own_members(class, slots, leftovers, is_part);
        }
        let mut has_failed = self.own_members(class, slots, Leftovers::Leave, is_part).is_err();
        for (position, &index) in class.flattened.iter().enumerate() {
            if has_failed && self.report.is_none() {
                break;
            }
            (self.scan.at, self.scan.depth) = (start, depth);
            self.sharing = Some(match leftovers {
                _ if position + 1 < class.flattened.len() => Leftovers::Leave,
                // A part that failed may not have claimed its keys.
                Leftovers::Refuse if has_failed && position > 0 => Leftovers::Ignore,
                leftovers => leftovers,
            });
            let field = &class.fields[index];
            match self.part(field, slots) {
                Ok(()) => self.check_orphan_part(field, slots, start),
                Err(Stop) => has_failed = true,
            }
            self.sharing = None;
        }
        if leftovers != Leftovers::Leave {
            self.claims.truncate(claims);
        }
        self.conclude(has_failed, mark)
    }

    fn own_members(
        &mut self,
        class: &'a Class,
        slots: Slots<'_, '_>,
        leftovers: Leftovers,
        is_shared: bool,
    ) -> Result<(), Stop> {
        let (keys, mark) = (self.scan.key_mark(), self.report_mark());
        let given = FieldSet::default();
        let mut pass =
            Pass { start: self.scan.at, leftovers, is_shared, given, has_failed: false, unknown: Vec::new() };
        let mut more = self.scan.open(b'}')?;
        let mut next = 0;
        while more {
            let key_at = self.scan.start();
            // Keys mostly come as declared, so the next one is tried before any is parsed.
            let expected = class.fields.get(next).and_then(|field| field.key.as_ref()?.prefix_of(self.scan.rest()));
            let index = match expected {
                Some(length) => {
                    self.scan.at += length;
                    Some(next)
                }
                None => self.unexpected_key(class, &mut pass, key_at)?,
            };
            if let Some(index) = index {
                self.member(&class.fields[index], index, slots, &mut pass, key_at)?;
                next = index + 1;
                if leftovers == Leftovers::Leave {
                    self.claims.push(key_at);
                    if pass.given.count == class.names.iter().len() {
                        break;
                    }
                }
            }
            more = self.scan.more(b'}')?;
        }
        if self.scan.key_mark() > keys {
            self.scan.compare_keys(keys)?;
        }
        if pass.given.count < class.fields.len() {
            self.missing_members(class, slots, &mut pass)?;
        }
        self.conclude(pass.has_failed, mark.filter(|_| class.flattened.is_empty()))
    }

    #[inline(always)]
    fn member(
        &mut self,
        field: &'a Field,
        index: usize,
        slots: Slots<'_, '_>,
        pass: &mut Pass<'a>,
        key_at: usize,
    ) -> Result<(), Stop> {
        let at = self.scan.at;
        let result = if !pass.given.insert(index) {
            Err(self.repeated_key(key_at))
        } else if field.null == Null::MeansDefault && self.scan.eat_word("null") {
            self.absent(field, slots, pass.start)
        } else {
            self.part(field, slots).map(|()| self.check_orphan_part(field, slots, at))
        };
        if result.is_err() {
            self.recover(at)?;
            pass.has_failed = true;
        }
        Ok(())
    }

    /// Reads a key. If it is none of the class's, deals with its value too.
    #[inline(never)]
    fn unexpected_key(&mut self, class: &'a Class, pass: &mut Pass<'a>, key_at: usize) -> Result<Option<usize>, Stop> {
        let key = self.scan.key()?;
        if let Some(index) = class.names.find(&key) {
            return Ok(Some(index));
        }
        if pass.is_shared && self.claims.contains(&key_at) {
            return self.skip_taken_member(key, key_at).map(|()| None);
        }
        if self.report.is_some() {
            pass.unknown.push(key.clone());
        }
        match pass.leftovers {
            Leftovers::Leave => return self.skip_taken_member(key, key_at).map(|()| None),
            Leftovers::Ignore => {}
            Leftovers::Refuse => {
                let stop = self.problem(key_at, || match nearest(&key, class.names.iter().map(|(name, _)| name)) {
                    Some(meant) => format!("unknown key {}. Did you mean {}?", quoted(&key), quoted(meant)),
                    None => format!("unknown key {}", quoted(&key)),
                });
                self.report.as_ref().ok_or(stop)?;
                pass.has_failed = true;
            }
        }
        self.scan.skip_member(key, key_at).map(|()| None)
    }

    /// Passes over a member that belongs to another part, and so does not count as unread.
    pub(super) fn skip_taken_member(&mut self, key: Cow<'a, str>, key_at: usize) -> Result<(), Stop> {
        let unread = self.scan.skipped_keys;
        self.scan.skip_member(key, key_at)?;
        self.scan.skipped_keys = unread;
        Ok(())
    }

    fn missing_members(&mut self, class: &'a Class, slots: Slots<'_, '_>, pass: &mut Pass<'a>) -> Result<(), Stop> {
        for (_, field) in
            class.fields.iter().enumerate().filter(|(index, field)| field.key.is_some() && !pass.given.contains(*index))
        {
            let result = match field.absent {
                Absent::Refused => Err(self.missing_field(pass.start, field, &pass.unknown)),
                _ => self.absent(field, slots, pass.start),
            };
            if let Err(stop) = result {
                self.report.as_ref().ok_or(stop)?;
                pass.has_failed = true;
            }
        }
        Ok(())
    }

    /// Gives a value to a field that may be missing. For a default, the slot is left empty.
    pub(super) fn absent(&mut self, field: &Field, slots: Slots<'_, '_>, holder_at: usize) -> Result<(), Stop> {
        let Absent::Reads(text) = field.absent else { return Ok(()) };
        let report = self.report.take();
        let result = self.part_from(text, holder_at, field, slots);
        self.report = report;
        // A constraint or a conversion may refuse the stand-in.
        result.map_err(|_| self.missing_field(holder_at, field, &[]))
    }

    #[inline(always)]
    pub(super) fn check_orphan_part(&mut self, field: &Field, slots: Slots<'_, '_>, at: usize) {
        if let (Some(_), Source::Part(index)) = (&self.report, field.source) {
            self.check_orphan(&field.edge, &*slots[index], at);
        }
    }
}
