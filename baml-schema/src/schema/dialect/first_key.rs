//! Which property each object in a union begins with.
//!
//! A model writes properties in order, so one that all members begin with is written before the member is chosen.

use super::profile::FirstKeys;
use crate::schema::neutral::literal_value;
use crate::schema::{Object, Property, Schema, Shape};
use std::borrow::Cow;
use std::collections::HashMap;

/// A property's name, and its value if that is fixed.
type Mark<'a> = (&'a str, Option<String>);

/// Where members begin alike, each begins instead with its property that the fewest members share.
pub(super) fn told_apart(members: &[Schema], rule: FirstKeys) -> Vec<Cow<'_, Schema>> {
    let marks: Vec<Vec<Mark<'_>>> =
        members.iter().map(|member| properties(member).iter().map(mark).collect()).collect();
    let (beginners, sharers) = (tally(marks.iter().filter_map(|own| own.first())), tally(marks.iter().flatten()));
    let lead = |member: &Schema, own: &[Mark<'_>]| {
        let may_lead = |&at: &usize| {
            at == 0 || rule == FirstKeys::AnyProperty || own[at].1.is_some() || properties(member)[at].is_of_variant
        };
        own.first().filter(|first| beginners[first] > 1)?;
        (0..own.len()).filter(may_lead).min_by_key(|&at| (sharers[&own[at]], own[at].1.is_none()))
    };
    let reordered = members.iter().zip(&marks).map(|(member, own)| {
        let mut member = Cow::Borrowed(member);
        if let Some(at @ 1..) = lead(&member, own)
            && let Shape::Object(Object { properties: Some(properties), .. }) = &mut member.to_mut().shape
        {
            properties[..=at].rotate_right(1);
        }
        member
    });
    reordered.collect()
}

fn properties(schema: &Schema) -> &[Property] {
    match &schema.shape {
        Shape::Object(Object { properties: Some(properties), .. }) => properties,
        _ => &[],
    }
}

fn mark(property: &Property) -> Mark<'_> {
    let constant = match (&property.schema.shape, property.schema.keywords.allowed.as_deref()) {
        (Shape::Literal(literal), _) => Some(literal_value(literal)),
        (Shape::Enum(choices), _) if choices.values.len() == 1 => Some(choices.values[0].0.as_str().into()),
        (_, Some([only])) => Some(only.clone()),
        _ => None,
    };
    (&property.name, constant.map(|value| value.to_string()))
}

fn tally<'m, 'a>(marks: impl Iterator<Item = &'m Mark<'a>>) -> HashMap<&'m Mark<'a>, usize> {
    let mut counts = HashMap::new();
    marks.for_each(|mark| *counts.entry(mark).or_default() += 1);
    counts
}
