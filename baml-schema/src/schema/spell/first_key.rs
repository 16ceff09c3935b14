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
        members.iter().map(|member| member.properties().iter().map(key_and_constant).collect()).collect();
    let (mut beginners, mut sharers) = (HashMap::new(), HashMap::new());
    for own in &keys {
        tally(&mut beginners, own.get(..1).unwrap_or_default());
        tally(&mut sharers, own);
    }
    let lead = |member: &Schema, own: &[KeyAndConstant<'_>]| {
        let may_lead = |&at: &usize| {
            at == 0 || rule == FirstKeys::AnyProperty || own[at].1.is_some() || member.properties()[at].is_of_variant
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

fn key_and_constant(property: &Property) -> KeyAndConstant<'_> {
    let constant = match (&property.schema.shape, property.schema.keywords.allowed.as_deref()) {
        (JsonShape::Literal(literal), _) => Some(literal.to_json()),
        (JsonShape::Enum(choices), _) if choices.values.len() == 1 => Some(choices.values[0].0.as_str().into()),
        (_, Some([only])) => Some(only.clone()),
        _ => None,
    };
    (&property.name, constant.map(|value| value.to_string()))
}

fn tally<'m, 'a>(counts: &mut HashMap<&'m KeyAndConstant<'a>, usize>, keys: &'m [KeyAndConstant<'a>]) {
    keys.iter().for_each(|key| *counts.entry(key).or_default() += 1);
}
