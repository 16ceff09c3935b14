//! Misuses that the compile-time checks miss: in a generic instance, or under declared naming.

use super::field::{Absent, Field, Omission};
use super::kind::Kind;
use super::node_id::NodeId;
use super::nodes::Graph;
use super::variants::Enum;
use crate::scalar::Constant;

// The compile-time checks give the same reasons.
pub(crate) const MAP_KEY_RULE: &str = "a map key must be a string, a newtype of one, a string literal or a unit-only \
    enum, because JSON keys are strings. For a key with `FromStr` and `Display`, such as an integer, write \
    `#[baml(keys(via_str))]` on the field. Otherwise use a newtype with `#[baml(via_str)]` as the key, or a list of pairs";

pub(crate) const PATCH_RULE: &str = "a `Patch` must be the whole type of a named field, with no `required` and \
    no default of its own, since a missing key is its `Keep`. Otherwise use an `Option`";

pub(crate) const COMPUTE_REF_RULE: &str = "a computed field below reads it. That field is filled before its holders \
    are whole, so it can use only a ref that the codec binds. Use `Codec::bind`, or make the rule a constraint";

pub(crate) const NORMALIZE_RULE: &str = "`normalize` needs a string, which may be inside `Option` and lists";

pub(crate) const UNWRITTEN_FIELD_RULE: &str = "has `#[serde(skip_serializing)]` and is required, so what is encoded \
    would not decode. Add `#[serde(default)]`, or use `#[serde(skip)]`";

pub(crate) const FLATTEN_RULE: &str = "only a struct, a map or a tagged enum can share its holder's object";

pub(crate) const ONE_MAP_RULE: &str =
    "an object can hold only one flattened map, since that takes every remaining key. Merge the maps";

/// What a flattened type puts into its holder's object, over all of its variants.
#[derive(Default)]
struct Contribution {
    keys: Vec<String>,
    takes_rest: bool,
}

impl Graph {
    pub fn unsoundness(&self) -> Option<String> {
        let order = self.search(self.root.to, |id| self[id].kind.children());
        order.iter().enumerate().find_map(|(mut position, (id, _))| {
            let problem = self.problem_of(*id).err()?;
            while position != 0 && self[order[position].0].name.is_none() {
                position = order[position].1;
            }
            let name = self[order[position].0].name.as_ref();
            Some(name.map_or_else(|| problem.clone(), |name| format!("`{}`: {problem}", name.text)))
        })
    }

    fn problem_of(&self, id: NodeId) -> Result<(), String> {
        let names = match &self[id].kind {
            Kind::Map(map) => {
                let key = &self[self.resolve(map.key.to)].kind;
                let is_string = matches!(
                    key,
                    Kind::Text(_) | Kind::Enum(Enum { is_numbered: false, .. }) | Kind::Literal(Constant::String(_))
                );
                return if is_string { Ok(()) } else { Err(MAP_KEY_RULE.to_owned()) };
            }
            Kind::Class(class) => {
                let is_lost = |field: &&Field| field.omission == Omission::Always && field.absent == Absent::Refused;
                if let Some(field) = class.fields.iter().find(is_lost) {
                    return Err(format!("field `{}` {}", field.rust_name, UNWRITTEN_FIELD_RULE));
                }
                if !class.flattened.is_empty() && self[id].has_form() {
                    self.contribution(id)?;
                }
                &class.names
            }
            Kind::Enum(values) => &values.names,
            Kind::Union(union) => &union.names,
            _ => return Ok(()),
        };
        names.clash().map_or(Ok(()), |name| Err(clash(name)))
    }

    fn contribution(&self, id: NodeId) -> Result<Contribution, String> {
        let mut all = Contribution::default();
        match &self[id].kind {
            _ if self[id].facts.loops_in_place => return Err("a type cannot be flattened into itself".to_owned()),
            _ if !self[id].has_form() => {}
            Kind::Null => {}
            Kind::Map(_) => all.takes_rest = true,
            Kind::Class(class) => {
                all.keys = class.names.iter().map(|(name, _)| name.to_owned()).collect();
                for &index in &class.flattened {
                    let part = self.contribution(class.fields[index].edge.to)?;
                    if let Some(name) = part.keys.iter().find(|name| all.keys.contains(name)) {
                        return Err(clash(name));
                    }
                    if all.takes_rest && part.takes_rest {
                        return Err(ONE_MAP_RULE.to_owned());
                    }
                    all.add(part);
                }
            }
            kind @ (Kind::Union(_) | Kind::Alias(_) | Kind::Validated(_) | Kind::Converted(_) | Kind::Dynamic(..)) => {
                for child in kind.children() {
                    all.add(self.contribution(child)?);
                }
            }
            _ => return Err(FLATTEN_RULE.to_owned()),
        }
        Ok(all)
    }
}

impl Contribution {
    fn add(&mut self, other: Contribution) {
        self.keys.extend(other.keys);
        self.takes_rest |= other.takes_rest;
    }
}

fn clash(name: &str) -> String {
    format!("two members have the wire name `{name}`. Rename one")
}
