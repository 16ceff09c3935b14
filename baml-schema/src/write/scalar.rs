//! The values that are written alike whatever their node: scalars, and a `serde_json::Value`.

use crate::json::{Limits, push_quoted};
use crate::view::{Reflect, View};
use serde_json::Value;

/// Writes `view` if it is null, a boolean, a finite number or a string, and says whether it was.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn push_scalar(out: &mut String, view: &View<'_>) -> bool {
    match *view {
        View::Str(text) => push_quoted(out, text),
        View::Int(value) => out.push_str(itoa::Buffer::new().format(value)),
        View::UInt(value) => out.push_str(itoa::Buffer::new().format(value)),
        View::Float(value) if value.is_finite() => out.push_str(zmij::Buffer::new().format_finite(value)),
        View::Float32(value) if value.is_finite() => out.push_str(zmij::Buffer::new().format_finite(value)),
        View::Bool(true) => out.push_str("true"),
        View::Bool(false) => out.push_str("false"),
        View::Null => out.push_str("null"),
        _ => return false,
    }
    true
}

/// For the end of a list or an object each of whose parts was written with a comma after it.
#[inline]
pub(crate) fn drop_last_comma(out: &mut String) {
    out.truncate(out.strip_suffix(',').unwrap_or(out).len());
}

/// The text of `value`, if it is within `limits` and has no number that JSON lacks.
pub(super) fn value_text(value: &Value, limits: Limits) -> Option<String> {
    let mut out = String::with_capacity(256);
    (push_value(&mut out, value, limits) && out.len() <= limits.bytes).then_some(out)
}

fn push_value(out: &mut String, value: &Value, limits: Limits) -> bool {
    let inner = Limits { depth: limits.depth.wrapping_sub(1), ..limits };
    let part = |out: &mut String, value: &Value| {
        let is_written = push_scalar(out, &value.__view()) || push_value(out, value, inner);
        out.push(',');
        is_written && out.len() <= limits.bytes
    };
    let (is_written, bracket) = match value {
        Value::Array(items) if limits.depth > 0 => {
            out.push('[');
            (items.iter().all(|item| part(out, item)), ']')
        }
        Value::Object(members) if limits.depth > 0 => {
            out.push('{');
            let member = |(key, value): (&String, &Value)| {
                push_quoted(out, key);
                out.push(':');
                part(out, value)
            };
            (members.iter().all(member), '}')
        }
        _ => return push_scalar(out, &value.__view()),
    };
    drop_last_comma(out);
    out.push(bracket);
    is_written
}
