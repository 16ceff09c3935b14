//! Decoding by the graph alone. It does for any node what the impls and the derive do for a Rust type.

use super::collection::EntrySlots;
use super::neutral::neutral;
use super::reader::{Purpose, Reader};
use super::slot::Slot;
use super::union::Variants;
use crate::error::IssueKind;
use crate::graph::{Boundary, Graph, Kind, Name, NodeId, Source, StandIn};
use crate::json::{Stop, WideIntegers, parse_number, parse_payload};
use crate::scalar::{Meaning, Precision, Text};
use crate::view::{Reflect, Untyped, UntypedEntries, UntypedItems, UntypedRecord, UntypedText};
use crate::wording::quoted;
use serde_json::Number;
use std::collections::HashSet;
use std::mem::take;
use std::sync::LazyLock;

impl Slot for Untyped {
    fn read(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Result<(), Stop> {
        reader.untyped(node, self)
    }

    fn stays_absent(&mut self) -> bool {
        *self = Untyped::Absent;
        true
    }

    fn value(&self) -> Option<&dyn Reflect> {
        Some(self)
    }
}

impl Reader<'_> {
    /// Each level of a document has several calls of this on the stack, so it makes no value itself.
    pub(super) fn untyped(&mut self, mut id: NodeId, into: &mut Untyped) -> Result<(), Stop> {
        if self.is_absent() {
            return put(into, Ok(Untyped::Absent));
        }
        loop {
            let node = &self.graph[id];
            return match (&node.kind, &node.name) {
                (Kind::Never | Kind::Opaque(_), _) => Err(self.mismatch(id)),
                (Kind::Alias(field), _) if field.source == Source::Inner => {
                    id = field.edge.to;
                    continue;
                }
                (Kind::Enum(_) | Kind::Union(_), name) => {
                    self.any_member(id, &mut Chosen { name: name.as_ref(), into })
                }
                (_, Some(name)) => self.record(name, 0, id, into),
                (Kind::Optional(_), _) => match self.optional(id)? {
                    Some(inner) => {
                        id = inner;
                        continue;
                    }
                    None => put(into, Ok(Untyped::Null)),
                },
                (Kind::Validated(inner), _) => self.untyped(inner.to, into),
                (Kind::Converted(_), _) => self.wire_value(id, into).map(drop),
                (Kind::Dynamic(inner, Boundary::Rust(reader)), _) => self.rust_value(inner, *reader, into),
                (Kind::List(_), _) => self.untyped_list(id, into),
                (Kind::Map(map), _) => self.untyped_map(id, map.key.to, into),
                (kind, _) if kind.wraps_value() => self.fill(id, &mut [into]),
                (Kind::Class(_) | Kind::Tuple(_) | Kind::Alias(_), _) => self.unnamed_parts(id, into),
                _ if self.trials.depth > 0 && !node.keyword_tests.is_empty() => self.tested_scalar(id, into),
                _ => put(into, self.untyped_scalar(id)),
            };
        }
    }

    /// Whether the value stands in for a missing field that a `Value` leaves out.
    pub(crate) fn is_absent(&self) -> bool {
        matches!(self.absent_from, Some((_, StandIn::Null | StandIn::QuotedNull | StandIn::Nothing)))
    }

    /// A keyword that it fails counts against the member on trial. To refuse it is left to the judge.
    fn tested_scalar(&mut self, id: NodeId, into: &mut Untyped) -> Result<(), Stop> {
        *into = self.untyped_scalar(id)?;
        let value = neutral(self.graph, id, &mut into.clone());
        self.trials.slips += self.graph[id].keyword_tests.iter().filter(|passes| !passes(&value)).count();
        Ok(())
    }

    fn untyped_scalar(&mut self, id: NodeId) -> Result<Untyped, Stop> {
        let spelt = |text: &str, meaning| Untyped::Text(Box::new(UntypedText(text.to_owned(), meaning)));
        match self.graph[id].kind {
            Kind::Bool => self.boolean(id).map(Untyped::Bool),
            Kind::Int(range) => self.integer(id, |value| {
                let integer = value.try_into().map(Untyped::Int).or_else(|_| value.try_into().map(Untyped::UInt));
                integer.ok().filter(|_| range.contains(value))
            }),
            Kind::BigInt(_, holds) => {
                self.big_integer(id, |digits| holds(digits).then(|| spelt(digits, Meaning::Integer)))
            }
            Kind::Float(precision) => self.untyped_float(id, precision),
            Kind::Text(Text { meaning, refusal, .. }) => self.parsed(id, |text| match (refusal(text), meaning) {
                (Some(reason), _) => Err(reason),
                (None, Meaning::Verbatim) => Ok(Untyped::Str(text.into())),
                (None, _) => Ok(spelt(text, meaning)),
            }),
            Kind::Json(_) | Kind::Dynamic(..) => self.json(id).map(|value| Untyped::Json(Box::new(value))),
            _ => self.constant(id).map(|()| Untyped::Null),
        }
    }

    fn untyped_float(&mut self, id: NodeId, precision: Precision) -> Result<Untyped, Stop> {
        let at = self.scan.start();
        let float = self.float::<f64>(id)?;
        let written = &self.scan.text[at..self.scan.at];
        if precision == Precision::Single && !written.parse().is_ok_and(f32::is_finite) {
            return Err(self.out_of_range(id, at));
        }
        let number = parse_number(written, WideIntegers::Round).or_else(|| Number::from_f64(float));
        match number.ok_or(Stop)? {
            // An integer is written again as one.
            number if self.purpose == Purpose::Rewriting => Ok(Untyped::Json(Box::new(number.into()))),
            number => Ok(Untyped::Number(number, precision)),
        }
    }

    fn untyped_list(&mut self, id: NodeId, into: &mut Untyped) -> Result<(), Stop> {
        let mut items = UntypedItems(Vec::new());
        let offsets = self.located_items(id, &mut items)?;
        *into = Untyped::List(items);
        let Untyped::List(UntypedItems(items)) = into else { return Ok(()) };
        let (mut seen, mut outcome) = (HashSet::new(), Ok(()));
        // Only a set has offsets. Its strings may have been normalized since.
        for (item, at) in items.iter().zip(offsets) {
            let value = if let Untyped::Str(text) = item {
                Some((**text).into())
            } else {
                parse_payload(&self.scan.text[at..])
            };
            if !seen.insert(value) {
                outcome = Err(self.repeated_item(at));
            }
        }
        outcome
    }

    fn untyped_map(&mut self, id: NodeId, key: NodeId, into: &mut Untyped) -> Result<(), Stop> {
        let mut filling = UntypedFilling::new(self.graph, key);
        self.map(id, &mut filling).map(|()| *into = Untyped::Map(UntypedEntries(filling.entries)))
    }

    fn unnamed_parts(&mut self, id: NodeId, into: &mut Untyped) -> Result<(), Stop> {
        let mut parts = absent_parts(part_count(self.graph, id));
        self.fill_parts(id, &mut parts).map(|()| *into = Untyped::List(parts))
    }

    /// Reads the struct `name`, or one of its variants, from `id`.
    fn record(&mut self, name: &Name, variant: usize, id: NodeId, into: &mut Untyped) -> Result<(), Stop> {
        let (mut record, at, others) = (blank_record(name, variant), self.scan.start(), self.others.len());
        let result = self.fill_parts(id, &mut record.fields);
        record.others = self.others.split_off(others);
        result.and_then(|()| self.complete(id, at, &mut record.fields.0)).map(|()| *into = Untyped::Record(record))
    }

    /// Fills in the defaults that the graph has, and refuses an entry that would take a field's place.
    fn complete(&mut self, id: NodeId, at: usize, parts: &mut [Untyped]) -> Result<(), Stop> {
        let Kind::Class(class) = &self.graph[id].kind else { return Ok(()) };
        for field in class.fields.iter().filter(|field| field.default.is_some() || field.was_flattened) {
            let Source::Part(index) = field.source else { continue };
            match (&parts[index], &field.default) {
                (Untyped::Absent, Some(default)) => parts[index] = Untyped::clone(default),
                (Untyped::Map(entries), None) if self.purpose == Purpose::Decoding => {
                    let mut keys = entries
                        .0
                        .iter()
                        .filter_map(|(key, _)| if let Untyped::Str(key) = key { Some(key) } else { None });
                    let is_own =
                        |key: &str| class.names.find(key).is_some_and(|found| !class.fields[found].was_flattened);
                    if let Some(key) = keys.find(|key| is_own(key)) {
                        return Err(self.problem(at, IssueKind::Repeated, || {
                            format!("{} is a field, and cannot also be an entry's key", quoted(key))
                        }));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn fill_parts(&mut self, id: NodeId, UntypedItems(parts): &mut UntypedItems) -> Result<(), Stop> {
        self.fill(id, &mut parts.iter_mut().map(|part| part as &mut dyn Slot).collect::<Vec<_>>())
    }
}

fn put(into: &mut Untyped, value: Result<Untyped, Stop>) -> Result<(), Stop> {
    value.map(|value| *into = value)
}

fn absent_parts(count: usize) -> UntypedItems {
    UntypedItems(std::iter::repeat_with(Untyped::default).take(count).collect())
}

/// How many slots a node without a declaration needs: a tuple, an envelope, or a variant's content.
fn part_count(graph: &Graph, id: NodeId) -> usize {
    let needed = graph[id].kind.fields().iter().map(|field| match field.source {
        Source::Part(index) => index + 1,
        Source::Inner => 1,
        Source::Whole => part_count(graph, field.edge.to),
    });
    needed.max().unwrap_or(0)
}

fn blank_record(name: &Name, variant: usize) -> Box<UntypedRecord> {
    let fields = absent_parts(name.declaration.field_count(variant));
    Box::new(UntypedRecord {
        declaration: name.declaration.clone(),
        variant,
        category: name.category,
        fields,
        others: Vec::new(),
    })
}

/// A slot that keeps every value that it reads.
impl Slot for UntypedItems {
    fn read(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Result<(), Stop> {
        let mut item = Untyped::Absent;
        reader.untyped(node, &mut item).map(|()| self.0.push(item))
    }

    fn value(&self) -> Option<&dyn Reflect> {
        Some(self.0.last()?)
    }
}

/// The variant of an enum that was read last.
struct Chosen<'g> {
    /// `None` for a union that was built or imported, whose members are types and not variants.
    name: Option<&'g Name>,
    into: &'g mut Untyped,
}

impl Variants for Chosen<'_> {
    fn build(&mut self, reader: &mut Reader<'_>, variant: usize, node: NodeId) -> Result<(), Stop> {
        static UNNAMED: LazyLock<Name> = LazyLock::new(|| Name::of_alias(""));
        let mut record = match self.name {
            Some(name) if name.declaration.field_count(variant) > 0 => {
                return reader.record(name, variant, node, self.into);
            }
            name => blank_record(name.unwrap_or(&UNNAMED), variant),
        };
        // A variant without fields has been read already.
        if let ([value], Some(member)) = (&mut record.fields.0[..], reader.graph[node].kind.wrapped()) {
            reader.untyped(member.to, value)?;
        }
        put(self.into, Ok(Untyped::Record(record)))
    }

    fn value(&self) -> Option<&dyn Reflect> {
        Some(&*self.into)
    }
}

struct UntypedFilling<'g> {
    graph: &'g Graph,
    key_node: NodeId,
    next: (Untyped, Untyped),
    entries: Vec<(Untyped, Untyped)>,
    keys: HashSet<Option<String>>,
}

impl<'g> UntypedFilling<'g> {
    fn new(graph: &'g Graph, key_node: NodeId) -> Self {
        UntypedFilling { graph, key_node, next: Default::default(), entries: Vec::new(), keys: HashSet::new() }
    }
}

impl EntrySlots for UntypedFilling<'_> {
    fn key_and_value(&mut self) -> [&mut dyn Slot; 2] {
        [&mut self.next.0, &mut self.next.1]
    }

    fn insert(&mut self) -> bool {
        let is_new = self.keys.insert(self.graph.key_text(self.key_node, &self.next.0.__view()));
        self.entries.push(take(&mut self.next));
        is_new
    }
}
