//! Which property each object in a union begins with.
//!
//! A model writes properties in order, so one that all members begin with is written before the member is chosen.

use crate::schema::profile::FirstKeys;
use crate::schema::tree::{JsonShape, ObjectSchema, Property, Schema};
use std::borrow::Cow;
use std::collections::HashMap;

/// A property's name, and its value if that is fixed.
type KeyAndConstant<'a> = (&'a str, Option<String>);

/// Where members begin alike, each begins instead with its property that the fewest members share.
pub(super) fn told_apart(members: &[Schema], rule: FirstKeys) -> Vec<Cow<'_, Schema>> {
    if rule == FirstKeys::AsDeclared {
        return members.iter().map(Cow::Borrowed).collect();
    }
    let keys: Vec<Vec<KeyAndConstant<'_>>> =
        members.iter().map(|member| properties(member).iter().map(key_and_constant).collect()).collect();
    let (beginners, sharers) = (tally(keys.iter().filter_map(|own| own.first())), tally(keys.iter().flatten()));
    let lead = |member: &Schema, own: &[KeyAndConstant<'_>]| {
        let may_lead = |&at: &usize| {
            at == 0 || rule == FirstKeys::AnyProperty || own[at].1.is_some() || properties(member)[at].is_of_variant
        };
        own.first().filter(|first| beginners[first] > 1)?;
        (0..own.len()).filter(may_lead).min_by_key(|&at| (sharers[&own[at]], own[at].1.is_none()))
    };
    let reordered = members.iter().zip(&keys).map(|(member, own)| {
        let mut member = Cow::Borrowed(member);
        if let Some(at @ 1..) = lead(&member, own)
            && let JsonShape::Object(ObjectSchema { properties: Some(properties), .. }) = &mut member.to_mut().shape
        {
            properties[..=at].rotate_right(1);
        }
        member
    });
    reordered.collect()
}

fn properties(schema: &Schema) -> &[Property] {
    match &schema.shape {
        JsonShape::Object(ObjectSchema { properties: Some(properties), .. }) => properties,
        _ => &[],
    }
}

fn key_and_constant(property: &Property) -> KeyAndConstant<'_> {
    let constant = match (&property.schema.shape, property.schema.keywords.allowed.as_deref()) {
        (JsonShape::Literal(literal), _) => Some(literal.to_json()),
        (JsonShape::Enum(choices), _) if choices.values.len() == 1 => Some(choices.values[0].0.as_str().into()),
        (_, Some([only])) => Some(only.clone()),
        _ => None,
    };
    (&property.name, constant.map(|value| value.to_string()))
}

fn tally<'m, 'a>(keys: impl Iterator<Item = &'m KeyAndConstant<'a>>) -> HashMap<&'m KeyAndConstant<'a>, usize> {
    let mut counts = HashMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}
