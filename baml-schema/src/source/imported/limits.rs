//! The limits on a schema, which comes from a stranger.

use super::document::{OverLimit, Refusal};
use crate::graph::order;
use serde_json::Value;

pub(super) const MAX_BYTES: usize = 4 << 20;
pub(super) const MAX_LEVELS: usize = 128;
/// How many characters and classes all regexes may have, once their counted repeats are written out.
pub(super) const MAX_REGEX_SIZE: usize = 250_000;
/// A Unicode class takes about as long to compile as this many characters.
const UNICODE_CLASS_SIZE: usize = 200;
/// How many more times the validator may go through subschemas for `unevaluatedProperties` and `unevaluatedItems`.
pub(super) const MAX_REVISITS: usize = 1_000_000;
/// With more subschemas than this once its `$ref`s are written out, a schema is judged under a guard.
const MAX_UNGUARDED_SIZE: usize = 1_000;

pub(super) fn require_size(schema: &Value) -> Result<(), Refusal<'_>> {
    if measure(schema).0 > MAX_BYTES { Err(too_large("the schema is").at(schema)) } else { Ok(()) }
}

pub(super) fn too_large(subject: &str) -> OverLimit {
    OverLimit(format!("{subject} longer than the limit of {MAX_BYTES} bytes"))
}

pub(super) fn too_deep() -> OverLimit {
    OverLimit(format!(
        "the schema is nested more than {MAX_LEVELS} levels deep. A `$ref` that enters no value counts as a level"
    ))
}

pub(super) fn too_many_revisits() -> OverLimit {
    OverLimit(format!(
        "for its nested `unevaluatedProperties` or `unevaluatedItems`, subschemas would be checked again more than {MAX_REVISITS} times"
    ))
}

/// About how long it is as compact JSON, and how deep. It stops counting past [`MAX_BYTES`].
pub(super) fn measure(value: &Value) -> (usize, usize) {
    let (mut bytes, mut depth, mut pending, mut next) = (0, 0, Vec::new(), Some((0, value)));
    while let Some((level, value)) = next.filter(|_| bytes <= MAX_BYTES) {
        depth = depth.max(level);
        bytes += 2 + match value {
            Value::String(text) => text.len() + 1,
            Value::Array(items) => {
                pending.extend(items.iter().map(|item| (level + 1, item)));
                0
            }
            Value::Object(members) => {
                pending.extend(members.values().map(|member| (level + 1, member)));
                members.keys().map(|key| key.len() + 3).sum()
            }
            _ => 0,
        };
        next = pending.pop();
    }
    (bytes, depth)
}

/// The number of characters and classes in a regex, with each counted repeat written out.
pub(super) fn regex_size(pattern: &str) -> usize {
    // The size of each open group so far, and that of the last term.
    let (mut groups, mut size, mut last) = (Vec::new(), 0usize, 0usize);
    let (mut chars, mut in_class) = (pattern.chars(), false);
    while let Some(c) = chars.next() {
        let term = match c {
            '\\' if matches!(chars.next(), Some('p' | 'P')) => UNICODE_CLASS_SIZE,
            '[' | ']' => {
                let opens = !in_class && c == '[';
                in_class = c == '[';
                last = if opens { 0 } else { last };
                usize::from(opens)
            }
            _ if in_class => 0,
            '(' => {
                groups.push(std::mem::take(&mut size));
                continue;
            }
            ')' => std::mem::replace(&mut size, groups.pop().unwrap_or(0)),
            '{' => {
                let counts = chars.by_ref().take_while(|&c| c != '}').collect::<String>();
                let count = |digits: &str| {
                    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(usize::MAX))
                };
                let most = counts.split(',').filter(|digits| !digits.is_empty()).filter_map(count).max().unwrap_or(1);
                size = size.saturating_add(last.saturating_mul(most.saturating_sub(1)));
                last = last.saturating_mul(most);
                continue;
            }
            _ => 1,
        };
        size = size.saturating_add(term);
        last = if in_class || c == ']' { last.saturating_add(term) } else { term };
    }
    groups.into_iter().fold(size, usize::saturating_add)
}

/// The root or one definition, as far as its `$ref`s go.
#[derive(Default)]
pub(super) struct Extent<'s> {
    pub subschemas: usize,
    /// How many levels it has before it enters a value.
    pub levels: usize,
    pub hops: Vec<Hop<'s>>,
}

/// One `$ref`.
pub(super) struct Hop<'s> {
    pub reference: &'s Value,
    /// The index of the extent that it leads to.
    pub target: usize,
    /// How many levels lie between it and the value that it is about.
    pub levels: usize,
    /// At most how often the validator follows it, for each time through its extent.
    pub visits: usize,
    /// That is the value of its whole extent.
    pub is_in_place: bool,
}

/// Fails if `$ref`s that enter no value go too deep or round in a circle.
pub(super) fn require_short_hops<'s>(extents: &[Extent<'s>]) -> Result<(), Refusal<'s>> {
    let in_place = |at: usize| extents[at].hops.iter().filter(|hop| hop.is_in_place);
    // One that is not known yet lies on a cycle.
    let mut levels = vec![usize::MAX; extents.len()];
    let through = |hop: &Hop<'_>, levels: &[usize]| levels[hop.target].saturating_add(hop.levels.max(1));
    for at in
        order::post_order(extents.len(), &mut (0..extents.len()), &|at| in_place(at).map(|hop| hop.target).collect())
    {
        levels[at] = in_place(at).map(|hop| through(hop, &levels)).fold(extents[at].levels, usize::max);
    }
    let mut hops = extents.iter().flat_map(|extent| &extent.hops);
    hops.find(|hop| through(hop, &levels) > MAX_LEVELS).map_or(Ok(()), |hop| Err(too_deep().at(hop.reference)))
}

/// Whether the root is large or endless, once its `$ref`s are written out.
pub(super) fn may_run_long(extents: &[Extent<'_>]) -> bool {
    let mut sizes = vec![usize::MAX; extents.len()];
    for at in
        order::post_order(extents.len(), &mut (0..1), &|at| extents[at].hops.iter().map(|hop| hop.target).collect())
    {
        sizes[at] = extents[at]
            .hops
            .iter()
            .map(|hop| sizes[hop.target].saturating_mul(hop.visits))
            .fold(extents[at].subschemas, usize::saturating_add);
    }
    sizes[0] > MAX_UNGUARDED_SIZE
}
