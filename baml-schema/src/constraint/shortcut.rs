//! The commonest constraints, judged straight from a value's view without the evaluator.

use super::pattern::Matcher;
use super::program::Step;
use super::{Data, Keyword, Number, Program};
use crate::source::derived::rule::{Bounds, Comparison, Span};
use crate::view::View;

/// Some of the values for which a constraint holds. The evaluator judges all others.
pub(crate) struct Shortcut {
    pub bounds: Bounds,
    chars: Span<usize>,
    items: Span<usize>,
    tests: Vec<TextTest>,
}

enum TextTest {
    Matches(&'static Matcher),
    StartsWith(String),
    EndsWith(String),
    Contains(String),
    OneOf(Vec<String>),
}

/// A longer list is better searched by the evaluator, which hashes it.
const MAX_CHOICES: usize = 16;

impl Shortcut {
    pub(super) const NEVER: Shortcut =
        Shortcut { bounds: Bounds::EMPTY, chars: Span(1, 0), items: Span(1, 0), tests: Vec::new() };

    /// `program` must say no more than its keywords do of `this`.
    pub(super) fn new(program: &Program) -> Option<Shortcut> {
        let value = |operand| program.operand(operand, &[]);
        let text = |data: &Data| if let Data::Text(text) = data { Some(text.to_string()) } else { None };
        let (mut numbers, mut lengths, mut tests) = (None, None, Vec::new());
        for (_, keyword) in &program.keywords {
            match *keyword {
                Keyword::Compare(comparison, bound) => numbers = Some(narrowed(numbers, comparison, value(bound)?)?),
                Keyword::Length(comparison, bound) => lengths = Some(narrowed(lengths, comparison, value(bound)?)?),
                Keyword::Matches(id, _) => match program.steps[id as usize] {
                    Step::Match(matcher) => tests.push(TextTest::Matches(matcher)),
                    _ => return None,
                },
                Keyword::StartsWith(start) => tests.push(TextTest::StartsWith(text(&value(start)?)?)),
                Keyword::EndsWith(end) => tests.push(TextTest::EndsWith(text(&value(end)?)?)),
                Keyword::Contains(part) => tests.push(TextTest::Contains(text(&value(part)?)?)),
                Keyword::OneOf(choices) => match value(choices)? {
                    Data::List(list) if list.items.len() <= MAX_CHOICES => {
                        tests.push(TextTest::OneOf(list.items.iter().map(text).collect::<Option<_>>()?));
                    }
                    _ => return None,
                },
                _ => return None,
            }
        }
        if let Some(floats @ Span(least, most)) = numbers {
            let bounds = Bounds { ints: Span(least.ceil() as i64, most.floor() as i64), floats, ..Bounds::EMPTY };
            return (lengths.is_none() && tests.is_empty()).then_some(Shortcut { bounds, ..Shortcut::NEVER });
        }
        let Span(least, most) = lengths.unwrap_or(Span(0.0, f64::MAX));
        let chars = (most >= 0.0).then_some(Span(least.ceil() as usize, most.floor() as usize))?;
        if !tests.is_empty() {
            return Some(Shortcut { chars, tests, ..Shortcut::NEVER });
        }
        // A code point takes one to four bytes, which mostly settles a length without counting.
        let bounds = Bounds { bytes: Span(chars.0.saturating_mul(4).saturating_sub(3), chars.1), ..Bounds::EMPTY };
        Some(Shortcut { bounds, chars, items: chars, tests })
    }

    #[inline]
    pub fn admits(&self, view: &View<'_>) -> bool {
        self.bounds.hold(view) || self.examines(view)
    }

    fn examines(&self, view: &View<'_>) -> bool {
        match *view {
            View::Str(text) => self.admits_text(text),
            View::List(items) => self.items.holds(items.len()),
            View::Map(entries) => self.items.holds(entries.len()),
            // Its shortest decimal form, which is what is compared, lies between its neighbours.
            View::Float32(value) => {
                [value.next_down(), value.next_up()].iter().all(|&x| self.bounds.floats.holds(x.into()))
            }
            _ => false,
        }
    }

    fn admits_text(&self, text: &str) -> bool {
        let Span(least, most) = self.chars;
        let count = || if text.is_ascii() { text.len() } else { text.chars().count() };
        (least == 0 && text.len() <= most || least <= most && self.chars.holds(count()))
            && self.tests.iter().all(|test| match test {
                TextTest::Matches(matcher) => matches!(matcher.is_match(text), Ok(true)),
                TextTest::StartsWith(start) => text.starts_with(start),
                TextTest::EndsWith(end) => text.ends_with(end),
                TextTest::Contains(part) => text.contains(part),
                TextTest::OneOf(choices) => choices.iter().any(|choice| choice == text),
            })
    }
}

/// Those of the numbers in `span` that compare with `bound` in this way.
fn narrowed(span: Option<Span<f64>>, comparison: Comparison, bound: Data) -> Option<Span<f64>> {
    // Below this, every integer is a float too.
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let Data::Number(bound @ (Number::Int(_) | Number::Float(_))) = bound else { return None };
    let (bound, Span(least, most)) = (bound.to_f64(), span.unwrap_or(Span(f64::MIN, f64::MAX)));
    Some(match comparison {
        _ if bound.abs() >= EXACT => return None,
        Comparison::Equal => Span(least.max(bound), most.min(bound)),
        Comparison::Greater => Span(least.max(bound.next_up()), most),
        Comparison::GreaterOrEqual => Span(least.max(bound), most),
        Comparison::Less => Span(least, most.min(bound.next_down())),
        Comparison::LessOrEqual => Span(least, most.min(bound)),
        Comparison::NotEqual => return None,
    })
}
