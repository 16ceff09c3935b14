//! Classes. Flattened parts share their holder's object: each reads it from the start and takes its own keys.

use super::known_keys::wanted_field;
use super::reader::{Purpose, Reader};
use super::slot::Slots;
use super::trials::Leftovers;
use crate::error::IssueKind;
use crate::graph::{
    Absent, Class, Field, KeyMatch, Kind, Matching, NodeId, Null, ObjectFields, Source, StandIn, StandsFor,
};
use crate::json::Stop;
use crate::wording::{quoted, suggestion};
use std::borrow::Cow;

impl Leftovers {
    fn of(class: &Class) -> Leftovers {
        if class.closed { Leftovers::Refuse } else { Leftovers::Ignore }
    }
}

/// One pass over an object's members.
#[derive(Default)]
struct Pass<'a> {
    start: usize,
    leftovers: Leftovers,
    is_shared: bool,
    given: FieldSet,
    has_failed: bool,
    has_unknown: bool,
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
    #[inline]
    fn of(first_64: u64) -> FieldSet {
        FieldSet { first_64, rest: Vec::new(), count: first_64.count_ones() as usize }
    }

    /// Whether it was new.
    #[cfg_attr(not(debug_assertions), inline(always))]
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn contains(&self, index: usize) -> bool {
        if index < 64 { self.first_64 >> index & 1 != 0 } else { self.rest.get(index - 64) == Some(&true) }
    }
}

impl<'a> Reader<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn object(&mut self, node: NodeId, class: &'a Class, slots: Slots<'_, '_>) -> Result<(), Stop> {
        let sharing = self.sharing.take();
        if self.scan.peek() != b'{' {
            return Err(self.route_through_fields(node, slots));
        }
        if sharing.is_some() || !class.flattened.is_empty() {
            return self.shared_object(class, slots, sharing);
        }
        self.own_members(class, slots, Leftovers::of(class), false)
    }

    #[inline(never)]
    fn shared_object(
        &mut self,
        class: &'a Class,
        slots: Slots<'_, '_>,
        sharing: Option<Leftovers>,
    ) -> Result<(), Stop> {
        let (start, depth, claims, mark) = (self.scan.at, self.scan.depth, self.claims.len(), self.report_mark());
        let leftovers = sharing.unwrap_or(Leftovers::of(class));
        let parts = &class.flattened;
        let own_leftovers = if parts.is_empty() { leftovers } else { Leftovers::Leave };
        let outer_claim = self.first_claim;
        self.first_claim = if sharing.is_some() { outer_claim } else { claims };
        let mut has_failed = self.own_members(class, slots, own_leftovers, sharing.is_some()).is_err();
        for (position, &index) in parts.iter().enumerate() {
            if has_failed && self.report.is_none() {
                break;
            }
            (self.scan.at, self.scan.depth) = (start, depth);
            self.sharing = Some(match leftovers {
                _ if position + 1 < parts.len() => Leftovers::Leave,
                // A part that failed may not have claimed its keys.
                Leftovers::Refuse if has_failed && position > 0 => Leftovers::Ignore,
                leftovers => leftovers,
            });
            let (field, claimed) = (&class.fields[index], self.claims.len());
            match self.part(field, slots) {
                // Without its variant, it is not known which keys are left for the map.
                Err(Stop)
                    if self.claims.len() == claimed && matches!(self.graph[field.edge.to].kind, Kind::Union(_)) =>
                {
                    (has_failed, self.sharing) = (true, None);
                    break;
                }
                Ok(()) => self.check_orphan_part(field, slots, start, start),
                Err(Stop) => has_failed = true,
            }
            self.sharing = None;
        }
        self.first_claim = outer_claim;
        if leftovers != Leftovers::Leave {
            self.claims.truncate(claims);
        }
        self.conclude(has_failed, mark.filter(|_| !class.flattened.is_empty()))
    }

    /// Reads the fields that have keys: the quick way for as long as that goes, and then the way that takes anything.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn own_members(
        &mut self,
        class: &'a Class,
        slots: Slots<'_, '_>,
        leftovers: Leftovers,
        is_shared: bool,
    ) -> Result<(), Stop> {
        let (start, tag_end) = (self.scan.at, self.tag_end.take());
        let claimed_to = if is_shared { self.claimed_to(start) } else { None };
        let mut given = 0;
        if self.report.is_none() {
            let resume = tag_end.or(claimed_to);
            self.scan.descend()?;
            self.scan.at = resume.unwrap_or(start);
            let separator = if resume.is_some() { b',' } else { b'{' };
            let missing =
                self.known_members(class, class.table.keyed & !u64::from(tag_end.is_some()), slots, start, separator)?;
            given = class.table.keyed & !missing;
            if given != 0 && (leftovers == Leftovers::Leave || is_shared) {
                self.claims.push(start..self.scan.at);
            }
            if leftovers == Leftovers::Leave && given.count_ones() as usize == class.names.iter().len() {
                self.scan.depth -= 1;
                return Ok(());
            }
            // Where keys were passed over, one of them may be a missing field's.
            let has_seen_all = class.table.rows.len() == class.fields.len() && (missing == 0 || claimed_to.is_none());
            if given != 0 && has_seen_all && self.scan.peek() == b'}' {
                (self.scan.at, self.scan.depth) = (self.scan.at + 1, self.scan.depth - 1);
                return if missing == 0 { Ok(()) } else { self.absent_members(class, missing, slots, start) };
            }
            // The keys of earlier parts must be seen again, in case a later key repeats one.
            if given == 0 || claimed_to.is_some() {
                (self.scan.at, self.scan.depth) = (start, self.scan.depth - 1);
            }
        }
        self.other_members(
            class,
            slots,
            Pass { start, leftovers, is_shared, given: FieldSet::of(given), ..Pass::default() },
        )
    }

    /// Gives a value to each field whose bit is in `missing`, where no report is being made.
    #[inline(never)]
    fn absent_members(
        &mut self,
        class: &Class,
        mut missing: u64,
        slots: Slots<'_, '_>,
        holder_at: usize,
    ) -> Result<(), Stop> {
        while missing != 0 {
            match &class.fields[missing.trailing_zeros() as usize] {
                Field { absent: Absent::Refused, .. } => return Err(Stop),
                field => self.absent(field, slots, holder_at)?,
            }
            missing &= missing - 1;
        }
        Ok(())
    }

    /// How far earlier parts have read the object at `start` with no gap.
    #[inline]
    fn claimed_to(&self, start: usize) -> Option<usize> {
        // Offsets in a stand-in text are not those of the claims.
        self.claims.last().filter(|claim| claim.start == start && self.absent_from.is_none()).map(|claim| claim.end)
    }

    pub(super) fn is_claimed(&self, key_at: usize) -> bool {
        self.claims.iter().any(|claim| claim.contains(&key_at))
    }

    #[inline(never)]
    fn other_members(&mut self, class: &'a Class, slots: Slots<'_, '_>, mut pass: Pass<'a>) -> Result<(), Stop> {
        let (keys, mark) = (self.scan.key_mark(), self.report_mark());
        let mut more = if self.scan.at == pass.start { self.scan.open(b'}')? } else { self.scan.more(b'}')? };
        let mut next = pass.given.count;
        while more {
            let key_at = self.scan.start();
            if let Some(index) = self.field_index(class, next, &mut pass, key_at)? {
                self.member(&class.fields[index], index, slots, &mut pass, key_at)?;
                next = index + 1;
                if pass.leftovers == Leftovers::Leave {
                    self.claims.push(key_at..key_at + 1);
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
        // A computed field may yet fail, and the constraints that its operands break then say why.
        self.conclude(pass.has_failed, mark.filter(|_| class.flattened.is_empty() && class.computed.is_empty()))
    }

    /// Reads a key. If it is none of the class's, deals with its value too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_index(
        &mut self,
        class: &'a Class,
        next: usize,
        pass: &mut Pass<'a>,
        key_at: usize,
    ) -> Result<Option<usize>, Stop> {
        if pass.is_shared && self.is_claimed(key_at) {
            let key = self.scan.key()?;
            return self.skip_taken_member(key, key_at).map(|()| None);
        }
        let wanted = class.table.keyed & !pass.given.first_64;
        if let Some((index, length)) = wanted_field(class, wanted, next, self.scan.text.as_bytes(), key_at) {
            self.scan.at += length;
            return Ok(Some(index.into()));
        }
        self.unexpected_key(class, pass, key_at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member(
        &mut self,
        field: &'a Field,
        index: usize,
        slots: Slots<'_, '_>,
        pass: &mut Pass<'a>,
        key_at: usize,
    ) -> Result<(), Stop> {
        let at = self.scan.at;
        let is_new = pass.given.insert(index);
        if is_new && field.null != Null::MeansDefault && self.read_plain_part(field, slots) {
            return Ok(());
        }
        let result = if is_new { self.member_value(field, slots, pass.start) } else { Err(self.repeated_key(key_at)) };
        if result.is_err() {
            self.recover(at)?;
            pass.has_failed = true;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn member_value(&mut self, field: &Field, slots: Slots<'_, '_>, holder_at: usize) -> Result<(), Stop> {
        let at = self.scan.at;
        let null_means_absent = field.null == Null::MeansDefault
            || self.decoder.null_means_absent && self.graph.only_absence_is_empty(field);
        if null_means_absent && self.scan.eat_word("null") {
            return self.absent(field, slots, holder_at);
        }
        if null_means_absent && self.report.is_some() {
            self.note_nullable();
        }
        self.part(field, slots).map(|()| self.check_orphan_part(field, slots, at, holder_at))
    }

    #[inline(never)]
    fn unexpected_key(&mut self, class: &'a Class, pass: &mut Pass<'a>, key_at: usize) -> Result<Option<usize>, Stop> {
        let key = self.scan.key()?;
        if let KeyMatch::Exact(field) = ObjectFields::own(class).field_for(&key, Matching::Exact, |_| false) {
            return Ok(Some(field.index));
        }
        pass.has_unknown = true;
        if self.report.is_some() {
            pass.unknown.push(key.clone());
        }
        match pass.leftovers {
            Leftovers::Leave => return self.skip_taken_member(key, key_at).map(|()| None),
            Leftovers::Ignore if class.keeps_others => return self.keep_member(key, key_at).map(|()| None),
            Leftovers::Ignore if self.purpose != Purpose::Rewriting => {}
            Leftovers::Ignore | Leftovers::Refuse => {
                let stop = self.problem(key_at, IssueKind::UnknownKey, || {
                    format!(
                        "unknown key {}{}",
                        quoted(&key),
                        suggestion(&key, class.names.iter().map(|(name, _)| name))
                    )
                });
                self.report.as_ref().ok_or(stop)?;
                pass.has_failed = true;
            }
        }
        self.scan.skip_member(key, key_at).map(|()| None)
    }

    /// Reads a member that is no field's, for the value that its class is read into.
    fn keep_member(&mut self, key: Cow<'a, str>, key_at: usize) -> Result<(), Stop> {
        let value = self.tree()?;
        self.others.push((key.to_string(), value));
        self.scan.skipped_keys += 1;
        self.scan.keep_key(key, key_at);
        Ok(())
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
                // The other keys may well be the value itself, sent without its envelope.
                _ if class.stands_for == StandsFor::Root && pass.has_unknown => {
                    Err(self.missing_field(pass.start, field, &pass.unknown))
                }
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn absent(&mut self, field: &Field, slots: Slots<'_, '_>, holder_at: usize) -> Result<(), Stop> {
        let Absent::Reads(stand_in) = field.absent else {
            self.notes.may_differ |= self.constraints.wire(field.edge.to).checked_early;
            return Ok(());
        };
        let is_filled = match (stand_in, field.source) {
            (StandIn::Null, Source::Part(index)) => slots[index].read_plain(stand_in.json(), 0).is_some(),
            (StandIn::Nothing, Source::Part(index)) => slots[index].stays_absent(),
            _ => false,
        };
        if is_filled { Ok(()) } else { self.read_stand_in(stand_in, field, slots, holder_at) }
    }

    #[inline(never)]
    fn read_stand_in(
        &mut self,
        stand_in: StandIn,
        field: &Field,
        slots: Slots<'_, '_>,
        holder_at: usize,
    ) -> Result<(), Stop> {
        let report = self.report.take();
        let result = self.part_from(stand_in, holder_at, field, slots);
        self.report = report;
        // A constraint or a conversion may refuse the stand-in.
        result.map_err(|_| self.missing_field(holder_at, field, &[]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_orphan_part(&mut self, field: &Field, slots: Slots<'_, '_>, at: usize, holder_at: usize) {
        if let (Some(_), Source::Part(index)) = (&self.report, field.source) {
            self.check_orphan(&field.edge, &*slots[index], at, holder_at);
        }
    }
}
