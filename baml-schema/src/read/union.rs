//! Choosing a union's member: by its tag where it has one, and else by trying each.

use super::describe;
use super::reader::Reader;
use super::trials::{Leftovers, Occurrence, Verdict};
use crate::error::IssueKind;
use crate::graph::{
    Absent, Choice, Class, Edge, Graph, Key, Kind, Matching, Member, NamedBy, Names, NodeId, Selector, Source, Union,
};
use crate::json::{JsonKinds, Stop, past_separator, past_space, plain};
use crate::view::Reflect;

/// Gives the function that builds the variant at an index, reading its fields from the member's node.
pub type ReadVariant<T> = fn(usize) -> fn(&mut Reader<'_>, NodeId) -> Result<T, Stop>;

/// Builds the variants of one enum, and holds the latest.
pub(super) trait Variants {
    fn build(&mut self, reader: &mut Reader<'_>, variant: usize, node: NodeId) -> Result<(), Stop>;

    fn value(&self) -> Option<&dyn Reflect>;
}

struct Built<'v, T>(&'v mut Option<T>, ReadVariant<T>);

impl<T: Reflect> Variants for Built<'_, T> {
    fn build(&mut self, reader: &mut Reader<'_>, variant: usize, node: NodeId) -> Result<(), Stop> {
        (self.1)(variant)(reader, node).map(|value| *self.0 = Some(value))
    }

    fn value(&self) -> Option<&dyn Reflect> {
        Some(self.0.as_ref()?)
    }
}

/// For an enum without fields, the index is all there is to build.
impl Variants for usize {
    fn build(&mut self, _: &mut Reader<'_>, variant: usize, _: NodeId) -> Result<(), Stop> {
        *self = variant;
        Ok(())
    }

    fn value(&self) -> Option<&dyn Reflect> {
        None
    }
}

/// A union at the value that it is about to read. It is lent and not copied, since unions nest deep on the stack.
struct Choosing<'a> {
    graph: &'a Graph,
    node: NodeId,
    union: &'a Union,
    kind: JsonKinds,
    /// The member that the value names.
    tagged: Option<usize>,
    start: Checkpoint,
}

impl Choosing<'_> {
    /// The members that may take this kind of value.
    fn candidates(&self) -> impl Iterator<Item = usize> {
        let may_fit = |index: &usize| self.graph[self.union.members[*index].node].facts.accepts.overlaps(self.kind);
        let (mut tagged, mut untagged) = (self.tagged, self.union.untagged.iter());
        std::iter::from_fn(move || tagged.take().filter(may_fit).or_else(|| untagged.find(|at| may_fit(at)).copied()))
    }

    fn first_two(&self) -> (Option<usize>, Option<usize>) {
        let mut candidates = self.candidates();
        (candidates.next(), candidates.next())
    }

    /// The cost that counts against a member. Unread keys do not where the first fit or a tag decides.
    fn weighed(&self, index: usize, cost: Leniency) -> Leniency {
        let is_tagged = !matches!(self.union.selector, Selector::Nowhere) && !self.union.untagged.contains(&index);
        if self.union.choice == Choice::First || is_tagged { (cost.0, 0) } else { cost }
    }
}

/// Everything that a trial changes.
pub(super) struct Checkpoint {
    at: usize,
    depth: usize,
    keys: usize,
    claims: usize,
    sharing: Option<Leftovers>,
    cost: Leniency,
}

/// Slips, then keys left unread.
type Leniency = (usize, usize);

impl<'a> Reader<'a> {
    /// Reads an enum some of whose variants have fields.
    #[inline]
    pub fn choose<T: Reflect>(&mut self, node: NodeId, read: ReadVariant<T>) -> Result<T, Stop> {
        let mut value = None;
        self.any_member(node, &mut Built(&mut value, read)).and_then(|()| value.take().ok_or(Stop))
    }

    pub(super) fn fieldless_member(&mut self, node: NodeId) -> Result<usize, Stop> {
        let mut variant = 0;
        self.any_member(node, &mut variant).map(|()| variant)
    }

    pub(super) fn any_member(&mut self, node: NodeId, variants: &mut dyn Variants) -> Result<(), Stop> {
        match &self.graph[node].kind {
            Kind::Union(union) => match self.member_named_first(node, union) {
                Some(member) => self.read_member(member, variants),
                None => self.without_looping(node, |reader| reader.union(node, union, variants)),
            },
            Kind::Enum(_) => self.variant(node).and_then(|variant| variants.build(self, variant, node)),
            _ => Err(self.mismatch(node)),
        }
    }

    /// The member that is named at the start of the value, when no other could fit.
    #[inline]
    fn member_named_first(&mut self, node: NodeId, union: &'a Union) -> Option<&'a Member> {
        match &union.selector {
            _ if !union.untagged.is_empty() => None,
            Selector::Field(key) => self.member_by_leading_tag(union, key),
            Selector::Outside if self.report.is_none() && !self.graph[node].facts.loops_in_place => {
                let (start, text) = (self.scan.start(), self.scan.text);
                let key_at = past_separator(text.as_bytes(), start, b'{');
                let member = &union.members[name_at(&union.names, text, key_at.unwrap_or(start))?.0];
                let kind = if key_at.is_some() { JsonKinds::OBJECT } else { JsonKinds::STRING };
                self.graph[member.node].facts.accepts.overlaps(kind).then_some(member)
            }
            _ => None,
        }
    }

    /// The member that an object's first key selects. Its reader skips the tag.
    #[inline]
    fn member_by_leading_tag(&mut self, union: &'a Union, key: &Key) -> Option<&'a Member> {
        let (start, bytes) = (self.scan.start(), self.scan.text.as_bytes());
        let key_at = past_separator(bytes, start, b'{')?;
        let value_at = past_space(bytes, key_at + key.prefix_of(&bytes[key_at..])?);
        let (index, tag_end) = name_at(&union.names, self.scan.text, value_at)?;
        let member = &union.members[index];
        let node = &self.graph[member.node];
        let starts_with_tag = |class: &Class| class.fields.first().is_some_and(|tag| tag.source == Source::Whole);
        let is_declared = union.other != Some(index);
        (is_declared && node.has_form() && matches!(&node.kind, Kind::Class(class) if starts_with_tag(class))).then(
            || {
                self.tag_end = Some(tag_end);
                member
            },
        )
    }

    #[inline(never)]
    fn union(&mut self, node: NodeId, union: &'a Union, variants: &mut dyn Variants) -> Result<(), Stop> {
        if !self.route.is_empty() {
            return self.member_on_route(union).map_or(Err(Stop), |member| self.read_member(member, variants));
        }
        let choosing = &self.begin_choosing(node, union)?;
        match choosing.first_two() {
            (None, _) => Err(self.no_member(node, union, choosing.tagged)),
            (Some(only), None) => self.read_member(&union.members[only], variants),
            _ => self.try_members(choosing, variants),
        }
    }

    fn begin_choosing(&mut self, node: NodeId, union: &'a Union) -> Result<Choosing<'a>, Stop> {
        let kind = JsonKinds::starting_with(self.scan.peek());
        let start = self.checkpoint();
        let tagged = self.tagged_member(union, kind)?;
        self.rewind(&start);
        Ok(Choosing { graph: self.graph, node, union, kind, tagged, start })
    }

    fn tagged_member(&mut self, union: &Union, kind: JsonKinds) -> Result<Option<usize>, Stop> {
        let (name, by) = match (&union.selector, kind) {
            (Selector::Outside, JsonKinds::STRING) => (self.scan.string()?, NamedBy::String),
            (Selector::Outside, JsonKinds::OBJECT) if self.scan.open(b'}')? => (self.scan.key()?, NamedBy::Key),
            (Selector::Field(key), JsonKinds::OBJECT) if self.seek(key)? && self.scan.peek() == b'"' => {
                (self.scan.string()?, NamedBy::String)
            }
            _ => return Ok(None),
        };
        let Some(member) = self.graph.member_for(union, &name, by, Matching::Exact) else { return Ok(None) };
        self.trials.slips += usize::from(member.is_respelt);
        Ok(Some(member.index))
    }

    /// Moves from the start of an object to the value of `key`, if it is there.
    pub(super) fn seek(&mut self, key: &Key) -> Result<bool, Stop> {
        let mut more = self.scan.open(b'}')?;
        while more {
            self.scan.peek();
            if let Some(length) = key.prefix_of(self.scan.rest()) {
                self.scan.at += length;
                return Ok(true);
            }
            if self.scan.key()? == *key.name {
                return Ok(true);
            }
            self.scan.skip()?;
            more = self.scan.more(b'}')?;
        }
        Ok(false)
    }

    #[inline]
    fn read_member(&mut self, member: &Member, variants: &mut dyn Variants) -> Result<(), Stop> {
        if !member.has_fields {
            self.fill(member.node, &mut [])?;
        }
        variants.build(self, member.variant, member.node)
    }

    fn try_member(
        &mut self,
        choosing: &Choosing<'_>,
        index: usize,
        variants: &mut dyn Variants,
    ) -> Result<Leniency, Stop> {
        let start = &choosing.start;
        self.rewind(start);
        self.read_member(&choosing.union.members[index], variants)?;
        self.check_early(&Edge::to(choosing.node), variants.value(), start.at)?;
        Ok((self.trials.slips - start.cost.0, self.scan.skipped_keys - start.cost.1))
    }

    fn try_members(&mut self, choosing: &Choosing<'_>, variants: &mut dyn Variants) -> Result<(), Stop> {
        let occurrence = self.occurrence(choosing);
        let known = self.trials.recall(&occurrence);
        let report = self.report.take();
        self.trials.depth += 1;
        let mut decision = match known {
            Some(Verdict::Fits(index)) if self.read_member(&choosing.union.members[index], variants).is_err() => {
                Verdict::NoneFits(None)
            }
            Some(decision) => decision,
            None => self.decide(choosing, variants),
        };
        self.trials.depth -= 1;
        self.report = report;
        if let (Verdict::NoneFits(None), Some(_)) = (decision, &self.report) {
            decision = Verdict::NoneFits(self.closest(choosing, variants));
        }
        // Only an outer union or a report reads the value again.
        if self.trials.depth == 0 && self.report.is_none() {
            self.trials.decisions = None;
        } else if known.is_none() || self.report.is_some() {
            self.trials.remember(&occurrence, decision);
        }
        match decision {
            Verdict::Fits(_) => Ok(()),
            Verdict::NoneFits(closest) => Err(self.blame(choosing, closest, variants)),
        }
    }

    /// `None` if the decision is not worth remembering, or depends on more than its place.
    fn occurrence(&self, choosing: &Choosing<'_>) -> Option<Occurrence> {
        let Choosing { node, ref start, .. } = *choosing;
        // A scalar is quick to try again, and may be a stand-in text whose offsets mean nothing.
        let is_container = matches!(choosing.kind, JsonKinds::OBJECT | JsonKinds::ARRAY) && self.absent_from.is_none();
        let is_in_loop = self.loops.iter().any(|&(depth, open)| depth == start.depth && open != node);
        let claims = self.claims[self.first_claim..].iter();
        let claimed = || claims.fold(0usize, |sum, claim| sum.wrapping_mul(31).wrapping_add(claim.end));
        (is_container && !is_in_loop).then(|| (start.at, node, start.sharing.map(|leftovers| (leftovers, claimed()))))
    }

    /// Reports why no member fits.
    fn blame(&mut self, choosing: &Choosing<'_>, closest: Option<usize>, variants: &mut dyn Variants) -> Stop {
        let (Choosing { graph, node, union, start, .. }, mark) = (choosing, self.report_mark());
        let Some(closest) = closest.filter(|_| self.report.is_some()) else {
            self.rewind(start);
            return self.problem(start.at, IssueKind::Missing, || describe::no_variant_key(graph, union));
        };
        let _ = self.try_member(choosing, closest, variants);
        self.no_member_fits(*node, mark, start.at, &union.members[closest])
    }

    /// Leaves the winner read.
    fn decide(&mut self, choosing: &Choosing<'_>, variants: &mut dyn Variants) -> Verdict {
        if let Some(likely) = self.only_member_for_keys(choosing)
            && let Ok((0, 0)) = self.try_member(choosing, likely, variants)
        {
            return Verdict::Fits(likely);
        }
        let (mut best, mut last): (Option<(Leniency, usize)>, _) = (None, 0);
        for index in choosing.candidates() {
            last = index;
            let Ok(cost) = self.try_member(choosing, index, variants) else { continue };
            let cost = choosing.weighed(index, cost);
            if best.is_none_or(|best| (cost, index) < best) {
                best = Some((cost, index));
            }
            if cost == (0, 0) {
                break;
            }
        }
        match best {
            Some((_, index)) if index == last || self.try_member(choosing, index, variants).is_ok() => {
                Verdict::Fits(index)
            }
            _ => Verdict::NoneFits(None),
        }
    }

    /// The member that the object starts like, if every earlier one needs a key that this one lacks.
    /// Should it read every key, those others cannot fit, and need not be tried.
    fn only_member_for_keys(&self, choosing: &Choosing<'_>) -> Option<usize> {
        let Choosing { graph, union, start, .. } = choosing;
        let class_of = |index: usize| match &graph[graph.resolve(union.members[index].node)].kind {
            Kind::Class(class) if class.flattened.is_empty() => Some(class),
            _ => None,
        };
        if start.sharing.is_some() {
            return None;
        }
        let (bytes, mut found) = (self.scan.text.as_bytes(), None);
        let first_key = bytes.get(past_space(bytes, start.at + 1)..).filter(|_| bytes[start.at] == b'{')?;
        for (earlier, index) in choosing.candidates().enumerate() {
            let class = class_of(index)?;
            if class.fields.first()?.key.as_ref()?.prefix_of(first_key).is_some() {
                found = Some((earlier, index, class));
                break;
            }
        }
        let (earlier, likely, class) = found?;
        let needs_other_key = |other: &Class| {
            let mut required = other.fields.iter().filter(|field| field.absent == Absent::Refused);
            let is_lacking = |key: &Key| key.also.is_empty() && class.names.find(&key.name).is_none();
            required.any(|field| field.key.as_ref().is_some_and(is_lacking))
        };
        (earlier > 0 && choosing.candidates().take(earlier).filter_map(class_of).all(needs_other_key)).then_some(likely)
    }

    /// Which members go by a key that the object lacks. The variants of a flattened enum do, without a tag.
    fn members_not_named(&mut self, choosing: &Choosing<'_>) -> Vec<bool> {
        let Choosing { union, start, .. } = choosing;
        let mut unnamed = vec![false; union.members.len()];
        if matches!(union.selector, Selector::Nowhere) {
            union.names.iter().for_each(|(_, index)| unnamed[index] = true);
        }
        if unnamed.contains(&true) {
            self.rewind(start);
            let mut more = self.scan.peek() == b'{' && self.scan.open(b'}').unwrap_or(false);
            while more && let Ok(key) = self.scan.key() {
                union.names.find(&key).into_iter().for_each(|index| unnamed[index] = false);
                more = self.scan.skip().and_then(|()| self.scan.more(b'}')).unwrap_or(false);
            }
        }
        unnamed
    }

    /// The member with the fewest problems and unread keys.
    fn closest(&mut self, choosing: &Choosing<'_>, variants: &mut dyn Variants) -> Option<usize> {
        let (report, unnamed) = (self.report.take(), self.members_not_named(choosing));
        let (mut closest, mut least) = (None, usize::MAX);
        for index in choosing.candidates() {
            if unnamed[index] {
                continue;
            }
            self.report = Some(Box::default());
            let _ = self.try_member(choosing, index, variants);
            let unread_keys = self.scan.skipped_keys - choosing.start.cost.1;
            let weight = self.report.as_ref().map_or(0, |tally| tally.weight) + unread_keys;
            if weight < least {
                (closest, least) = (Some(index), weight);
            }
        }
        self.report = report;
        closest
    }

    #[inline]
    pub(super) fn checkpoint(&self) -> Checkpoint {
        let cost = (self.trials.slips, self.scan.skipped_keys);
        Checkpoint {
            at: self.scan.at,
            depth: self.scan.depth,
            keys: self.scan.key_mark(),
            claims: self.claims.len(),
            sharing: self.sharing,
            cost,
        }
    }

    #[inline]
    pub(super) fn rewind(&mut self, to: &Checkpoint) {
        (self.scan.at, self.scan.depth, self.sharing) = (to.at, to.depth, to.sharing);
        (self.trials.slips, self.scan.skipped_keys) = to.cost;
        self.scan.forget_keys(to.keys);
        self.claims.truncate(to.claims);
    }
}

/// The entry that a string without escapes at the offset `at` names, and the offset after that.
#[inline]
fn name_at(names: &Names, text: &str, at: usize) -> Option<(usize, usize)> {
    match names.find_quoted(text.as_bytes().get(at..)?) {
        Some((index, length)) => Some((index, at + length)),
        None => plain::string(text, at).and_then(|(name, end)| Some((names.find(name)?, end))),
    }
}
