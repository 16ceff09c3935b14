//! The ranges that comparisons of a number, or of a length, with constants fold into.

use super::data::Data;
use super::number::Number;
use crate::view::View;
use baml_schema_syntax::Comparison;
use std::ops::RangeInclusive;

/// Values that are sure to pass. A program's steps judge all others.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    ints: Interval<i64>,
    floats: Interval<f64>,
    lengths: Interval<usize>,
}

/// The least and the greatest.
#[derive(Clone, Copy)]
struct Interval<T>(T, T);

impl Bounds {
    pub const NONE: Bounds = Bounds { ints: Interval(1, 0), floats: Interval(1.0, 0.0), lengths: Interval(1, 0) };

    pub const ALL: Bounds = Bounds {
        ints: Interval(i64::MIN, i64::MAX),
        floats: Interval(f64::MIN, f64::MAX),
        lengths: Interval(0, usize::MAX),
    };

    /// For `this` compared with `bound`.
    pub fn of_number(comparison: Comparison, bound: &Data) -> Bounds {
        range(comparison, bound).map_or(Bounds::NONE, |range| {
            let (least, most) = range.into_inner();
            Bounds {
                ints: Interval(least.ceil() as i64, most.floor() as i64),
                floats: Interval(least, most),
                ..Bounds::NONE
            }
        })
    }

    /// For `this|length` compared with `bound`.
    pub fn of_length(comparison: Comparison, bound: &Data) -> Bounds {
        range(comparison, bound).filter(|range| *range.end() >= 0.0).map_or(Bounds::NONE, |range| Bounds {
            lengths: Interval(range.start().ceil() as usize, range.end().floor() as usize),
            ..Bounds::NONE
        })
    }

    pub fn and(self, other: Bounds) -> Bounds {
        Bounds {
            ints: self.ints.and(other.ints),
            floats: self.floats.and(other.floats),
            lengths: self.lengths.and(other.lengths),
        }
    }

    pub fn admit_any(&self) -> bool {
        self.floats.0 <= self.floats.1 || self.lengths.0 <= self.lengths.1
    }

    #[inline]
    pub fn admit(&self, view: &View<'_>) -> bool {
        match *view {
            View::Int(value) => self.ints.holds(value),
            View::UInt(value) => i64::try_from(value).is_ok_and(|value| self.ints.holds(value)),
            View::Float(value) => self.floats.holds(value),
            // A code point takes one to four bytes, which mostly settles a length without counting.
            View::Str(text) => self.lengths.holds(text.len()) && self.lengths.holds(text.len().div_ceil(4)),
            View::List(items) if self.lengths.0 <= self.lengths.1 => self.lengths.holds(items.len()),
            // Its shortest decimal form, which is what is compared, lies between its neighbours.
            View::Float32(value) => self.admit_neighbours(value),
            _ => false,
        }
    }

    #[inline(never)]
    fn admit_neighbours(&self, value: f32) -> bool {
        self.floats.holds(value.next_down().into()) && self.floats.holds(value.next_up().into())
    }
}

impl<T: PartialOrd + Copy> Interval<T> {
    #[inline]
    fn holds(self, value: T) -> bool {
        self.0 <= value && value <= self.1
    }

    fn and(self, other: Interval<T>) -> Interval<T> {
        Interval(if other.0 > self.0 { other.0 } else { self.0 }, if other.1 < self.1 { other.1 } else { self.1 })
    }
}

/// The numbers that compare with `bound` in this way, if floats can say it exactly.
fn range(comparison: Comparison, bound: &Data) -> Option<RangeInclusive<f64>> {
    // Below this, every integer is a float too.
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let Data::Number(bound @ (Number::Int(_) | Number::Float(_))) = bound else { return None };
    let bound = Some(bound.to_f64()).filter(|bound| bound.abs() < EXACT)?;
    match comparison {
        Comparison::Equal => Some(bound..=bound),
        Comparison::Greater => Some(bound.next_up()..=f64::MAX),
        Comparison::GreaterOrEqual => Some(bound..=f64::MAX),
        Comparison::Less => Some(f64::MIN..=bound.next_down()),
        Comparison::LessOrEqual => Some(f64::MIN..=bound),
        Comparison::NotEqual => None,
    }
}
