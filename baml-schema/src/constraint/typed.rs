//! A constraint on numbers, strings and lengths, as steps that know the types of their operands.
//!
//! Such steps make no [`Value`] and allocate nothing. Where one meets anything else, such as an overflow, a date or a
//! missing value, it has no answer, and the program's own steps give that with its reason.

use super::number::{Number, on_floats, on_integers};
use super::pattern::Matcher;
use super::text::char_count;
use super::value::Value;
use crate::graph::Names;
use crate::view::{Category, Content, Fields, Items, Record, View, go_on_if};
use baml_schema_syntax::{Arithmetic, Comparison, Logic};
use std::cmp::Ordering;
use std::sync::Arc;

pub(super) enum Test {
    Numbers(Comparison, NumberStep, NumberStep),
    Texts(Comparison, TextStep, TextStep),
    AmongIntegers(NumberStep, Vec<i64>),
    /// An enum value is among them by its variant's name.
    AmongNames(TextStep, Names),
    /// Whether the first text has the second.
    Has(Position, TextStep, TextStep),
    Matches(TextStep, Arc<Matcher>),
    IsNone(Place),
    IsTrue(Place),
    Not(Box<Test>),
    Logic(Logic, Box<[Test; 2]>),
    If(Box<[Test; 3]>),
    /// Whether the test gives this verdict on some item of a list.
    Finds(Place, Box<Test>, bool),
}

#[derive(Clone, Copy)]
pub(super) enum Position {
    Start,
    End,
    Anywhere,
}

pub(super) enum NumberStep {
    Constant(Small),
    At(Place),
    Computed(Box<Computation>),
}

pub(super) enum Computation {
    Arithmetic(Arithmetic, NumberStep, NumberStep),
    Abs(NumberStep),
    Length(Place),
    TextLength(TextStep),
    /// How many distinct items a list has, or distinct values in the field of theirs at this index.
    Distinct(Place, Option<usize>),
    /// The sum of a number for each item.
    Sum(Place, NumberStep),
    /// The item that is furthest in this direction.
    Extreme(Place, Ordering),
}

pub(super) enum TextStep {
    Constant(Box<str>),
    At(Place),
    Trim(Box<TextStep>),
    /// The text in another letter case, if it is ASCII and has no letter that this says would change.
    Recased(Box<TextStep>, fn(&u8) -> bool),
}

/// A field is given by its index among the Rust fields.
pub(super) enum Place {
    This,
    /// The one that the innermost filter is looking at.
    Item,
    OwnField(usize),
    HoldersField(usize),
    FieldOf(Box<Place>, usize),
}

/// A number that the processor holds.
#[derive(Clone, Copy)]
pub(super) enum Small {
    Int(i64),
    Float(f64),
}

/// What `this`, `super` and a filter's item are.
pub(super) struct Operands<'a> {
    pub this: &'a View<'a>,
    pub holder: Option<&'a Record<'a>>,
    pub item: Option<&'a View<'a>>,
}

impl<'a> Operands<'a> {
    pub fn test(&self, test: &'a Test) -> Option<bool> {
        match test {
            Test::Numbers(comparison, a, b) => Some(comparison.holds(self.number(a)?.compare(self.number(b)?)?)),
            Test::Logic(logic, tests) => match (logic, self.test(&tests[0])?) {
                (Logic::And, false) => Some(false),
                (Logic::Or, true) => Some(true),
                (Logic::Xor, true) => Some(!self.test(&tests[1])?),
                _ => self.test(&tests[1]),
            },
            Test::Texts(comparison, a, b) => Some(comparison.holds(self.text(a)?.cmp(self.text(b)?))),
            Test::AmongIntegers(item, all) => {
                let Small::Int(item) = self.number(item)? else { return None };
                Some(all.binary_search(&item).is_ok())
            }
            Test::AmongNames(TextStep::At(place), all) => Some(all.find(self.read(place, name_of)?).is_some()),
            Test::AmongNames(item, all) => Some(all.find(self.text(item)?).is_some()),
            Test::Has(position, text, part) => {
                let (text, part) = (self.text(text)?, self.text(part)?);
                Some(match position {
                    Position::Start => text.starts_with(part),
                    Position::End => text.ends_with(part),
                    Position::Anywhere => text.contains(part),
                })
            }
            Test::Matches(text, matcher) => matcher.is_match(self.text(text)?).ok(),
            Test::IsNone(place) => self.read(place, |view| match view {
                View::Null | View::Absent => Some(true),
                View::Bool(_) | View::Int(_) | View::UInt(_) | View::Float(_) | View::Float32(_) => Some(false),
                View::Str(_) | View::List(_) | View::Map(_) => Some(false),
                _ => fields_of(view).map(|_| false),
            }),
            Test::IsTrue(place) => self.read(place, |view| if let View::Bool(is) = *view { Some(is) } else { None }),
            Test::Not(test) => Some(!self.test(test)?),
            Test::If(tests) => self.test(&tests[if self.test(&tests[0])? { 1 } else { 2 }]),
            Test::Finds(list, test, wanted) => {
                let mut is_found = false;
                let walked = self.each(list, &mut |each| {
                    is_found = each.test(test)? == *wanted;
                    (!is_found).then_some(())
                });
                if is_found { Some(true) } else { walked.map(|()| false) }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&self, step: &'a NumberStep) -> Option<Small> {
        match step {
            NumberStep::Constant(number) => Some(*number),
            NumberStep::At(place) => self.read(place, Small::of),
            NumberStep::Computed(computation) => self.compute(computation),
        }
    }

    fn compute(&self, computation: &'a Computation) -> Option<Small> {
        let count = match computation {
            Computation::Arithmetic(operator, a, b) => return self.number(a)?.apply(*operator, self.number(b)?),
            Computation::Abs(number) => return self.number(number)?.abs(),
            Computation::Length(place) => self.read(place, |view| match view {
                View::List(items) => Some(items.len()),
                View::Map(entries) => Some(entries.len()),
                _ => text_of(view).map(char_count),
            }),
            Computation::TextLength(text) => self.text(text).map(char_count),
            Computation::Distinct(list, key) => self.distinct(list, *key),
            Computation::Sum(list, term) => {
                let mut sum = Small::Int(0);
                let mut add = |each: &Operands<'_>| {
                    sum = sum.apply(Arithmetic::Add, each.number(term)?)?;
                    Some(())
                };
                return self.each(list, &mut add).map(|()| sum);
            }
            Computation::Extreme(list, direction) => {
                let mut best: Option<Small> = None;
                let mut compare = |each: &Operands<'_>| {
                    let item = Small::of(each.item?)?;
                    if best.map_or(Some(*direction), |best| item.compare(best))? == *direction {
                        best = Some(item);
                    }
                    Some(())
                };
                return self.each(list, &mut compare).and(best);
            }
        };
        Some(Small::Int(count? as i64))
    }

    #[inline(never)]
    fn text(&self, step: &'a TextStep) -> Option<&'a str> {
        match step {
            TextStep::Constant(text) => Some(text),
            TextStep::At(place) => self.read(place, text_of),
            TextStep::Trim(text) => self.text(text).map(str::trim),
            TextStep::Recased(text, changes) => {
                self.text(text).filter(|text| text.is_ascii() && !text.as_bytes().iter().any(changes))
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<T>(&self, place: &Place, take: impl FnOnce(&View<'a>) -> Option<T>) -> Option<T> {
        let (owner, index) = match *place {
            Place::This => return take(self.this),
            Place::Item => return take(self.item?),
            Place::OwnField(index) => (fields_of(self.this)?, index),
            Place::HoldersField(index) => (self.holder?.fields, index),
            Place::FieldOf(ref owner, index) => (self.fields_at(owner)?, index),
        };
        take(&owner.field(index))
    }

    #[inline(never)]
    fn fields_at(&self, place: &Place) -> Option<&'a dyn Fields> {
        self.read(place, fields_of)
    }

    fn items_at(&self, place: &Place) -> Option<&'a dyn Items> {
        self.read(place, |view| if let View::List(items) = *view { Some(items) } else { None })
    }

    /// Visits each item of a list, unless `visit` gives `None`.
    #[inline(never)]
    fn each(&self, list: &Place, visit: &mut dyn FnMut(&Operands<'_>) -> Option<()>) -> Option<()> {
        let mut visit = |item| go_on_if(visit(&Operands { item: Some(&item), ..*self }).is_some());
        self.items_at(list)?.visit(&mut visit).continue_value()
    }

    /// It counts only strings and integers.
    #[inline(never)]
    fn distinct(&self, list: &Place, field: Option<usize>) -> Option<usize> {
        let items = self.items_at(list)?;
        let mut keys = Vec::with_capacity(items.len());
        let walk = items.visit(&mut |item| {
            let key = match field {
                Some(index) => fields_of(&item).and_then(|fields| sort_key(&fields.field(index))),
                None => sort_key(&item),
            };
            go_on_if(key.map(|key| keys.push(key)).is_some())
        });
        walk.continue_value()?;
        keys.sort_unstable();
        Some(keys.len() - keys.windows(2).filter(|pair| pair[0] == pair[1]).count())
    }
}

impl Small {
    #[inline]
    fn of(view: &View<'_>) -> Option<Small> {
        match *view {
            View::Int(value) => Some(Small::Int(value)),
            View::UInt(value) => value.try_into().ok().map(Small::Int),
            View::Float(value) => Some(Small::Float(value)),
            _ => Small::of_other(view),
        }
    }

    #[inline(never)]
    fn of_other(view: &View<'_>) -> Option<Small> {
        match *view {
            View::Float32(value) => Some(Small::Float(Number::widened(value))),
            _ => Small::of(&unwrapped(view)?),
        }
    }

    pub fn of_value(value: &Value<'_>) -> Option<Small> {
        match *value {
            Value::Int(value) => Some(Small::Int(value)),
            Value::Float(value) => Some(Small::Float(value)),
            _ => None,
        }
    }

    /// The same number as a float, if there is one.
    #[inline]
    fn exactly_as_float(self) -> Option<f64> {
        match self {
            Small::Int(value) => (value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then_some(value as f64),
            Small::Float(value) => Some(value),
        }
    }

    #[inline]
    fn compare(self, other: Small) -> Option<Ordering> {
        match (self, other) {
            (Small::Int(a), Small::Int(b)) => Some(a.cmp(&b)),
            _ => self.exactly_as_float()?.partial_cmp(&other.exactly_as_float()?),
        }
    }

    #[inline]
    fn apply(self, operator: Arithmetic, other: Small) -> Option<Small> {
        match (self, other) {
            (Small::Int(a), Small::Int(b)) if operator != Arithmetic::Divide => {
                on_integers(operator, a, b).map(Small::Int)
            }
            _ => on_floats(operator, self.exactly_as_float()?, other.exactly_as_float()?).map(Small::Float),
        }
    }

    fn abs(self) -> Option<Small> {
        match self {
            Small::Int(value) => value.checked_abs().map(Small::Int),
            Small::Float(value) => value.is_finite().then_some(Small::Float(value.abs())),
        }
    }
}

/// The value inside a newtype, or inside a few of them.
fn unwrapped<'a>(view: &View<'a>) -> Option<View<'a>> {
    const LAYERS: usize = 4;
    let newtype = |view: &View<'a>| match *view {
        View::Record(record) if record.category == Category::Wrapper => Some(record),
        _ => None,
    };
    let mut record = newtype(view)?;
    for _ in 0..LAYERS {
        let Content::Field(index) = record.fields.declaration().content(record.variant) else { break };
        let inner = record.fields.field(index);
        let Some(next) = newtype(&inner) else { return Some(inner) };
        record = next;
    }
    None
}

#[inline]
fn fields_of<'a>(view: &View<'a>) -> Option<&'a dyn Fields> {
    match view {
        View::Record(record) if record.category != Category::Wrapper => Some(record.fields),
        _ => None,
    }
}

#[inline]
fn text_of<'a>(view: &View<'a>) -> Option<&'a str> {
    match *view {
        View::Str(text) => Some(text),
        _ => match unwrapped(view)? {
            View::Str(text) => Some(text),
            _ => None,
        },
    }
}

fn name_of<'a>(view: &View<'a>) -> Option<&'a str> {
    match view {
        View::Record(record) if record.category == Category::Enum => {
            Some(record.fields.declaration().variant_name(record.variant, None))
        }
        _ => text_of(view),
    }
}

/// Most strings differ in their length or their last byte, which spares a call to compare them.
fn sort_key<'a>(view: &View<'a>) -> Option<(i64, Option<&'a str>)> {
    match text_of(view) {
        Some(text) => Some(((text.len() as i64) << 8 | i64::from(text.bytes().last().unwrap_or(0)), Some(text))),
        None => {
            if let Small::Int(value) = Small::of(view)? {
                Some((value, None))
            } else {
                None
            }
        }
    }
}
