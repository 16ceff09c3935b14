//! Which types have values, and which have a JSON form.

use super::field::{Absent, StandIn};
use super::kind::{Kind, List};
use super::node_id::NodeId;
use super::nodes::{Form, Graph};
use crate::error::{Error, ErrorKind, Issue};

impl Graph {
    pub(super) fn forms(&self, parents: &[Vec<NodeId>]) -> Vec<Form> {
        // A cyclic value is still a value, so this is a greatest fixed point.
        let has_values = self.settle(parents, true, |id, has_values| match &self[id].kind {
            Kind::Never => false,
            Kind::Map(_) => true,
            Kind::List(list) if list.length.is_none() => true,
            _ => self.follows_from_parts(id, has_values),
        });
        // A JSON value is finite, so a form is proved upward from nothing. A list ends a value too,
        // by being empty, and so needs only the assumption that its item has a form.
        let mut assumed = vec![true; has_values.len()];
        loop {
            let may_hold = |item: NodeId| !has_values[item.index()] || assumed[item.index()];
            let proved = self.settle(parents, false, |id, proved| match &self[id].kind {
                Kind::Never | Kind::Opaque(_) => false,
                Kind::Map(map) => may_hold(map.value.to),
                Kind::List(list) if list.length.is_none() => may_hold(list.item.to),
                _ => self.follows_from_parts(id, proved),
            });
            if proved == assumed {
                break;
            }
            assumed = proved;
        }
        let form = |(has_form, has_values)| match (has_form, has_values) {
            (true, _) => Form::Json,
            (false, true) => Form::Formless,
            (false, false) => Form::NoValues,
        };
        assumed.into_iter().zip(has_values).map(form).collect()
    }

    /// A union needs one member, an optional or an empty array nothing, and all else all its parts.
    fn follows_from_parts(&self, id: NodeId, holds: &[bool]) -> bool {
        let kind = &self[id].kind;
        let mut parts = kind.children().into_iter().map(|part| holds[part.index()]);
        match kind {
            Kind::Optional(_) => true,
            Kind::List(list) if list.length == Some(0) => true,
            Kind::Union(_) => parts.any(|holds| holds),
            Kind::Class(_) | Kind::Tuple(_) => kind
                .fields()
                .iter()
                .zip(parts)
                .all(|(field, holds)| holds || field.absent == Absent::Reads(StandIn::Nothing)),
            _ => parts.all(|holds| holds),
        }
    }

    /// Fails, with the way to the cause, unless the root has a JSON form.
    pub fn require_form(&self, root_name: &dyn std::fmt::Display) -> Result<(), Error> {
        let lacking = self[self.root.to].facts.form;
        if lacking == Form::Json {
            return Ok(());
        }
        let order = self.search(self.root.to, |id| self.children_where(id, &|child| self[child].facts.form == lacking));
        let leaf = order.iter().position(|(id, _)| matches!(self[*id].kind, Kind::Never | Kind::Opaque(_)));
        let requires_itself = self.on_cycle(|id| match &self[id].kind {
            Kind::Map(_) | Kind::List(List { length: None, .. }) => Vec::new(),
            _ => self.children_where(id, &|child| !self[child].has_form()),
        });
        let cause = leaf.or_else(|| order.iter().position(|(id, _)| requires_itself[id.index()])).unwrap_or(0);
        let node = &self[order[cause].0];
        let name = node.name.as_ref().map_or("never", |name| &name.text);
        let message = match node.kind {
            Kind::Never => {
                format!("`{root_name}` has no values: it needs `{name}`, which has none. Make that optional")
            }
            Kind::Opaque(opaque) => {
                format!("`{root_name}` has no JSON form: it needs {}. {}", opaque.noun(), opaque.fix())
            }
            _ => format!(
                "`{root_name}` has no JSON form: every value of `{name}` is cyclic. End the cycle with an `Option` or a `Vec`"
            ),
        };
        Err(Error::new(ErrorKind::Unsupported, Issue::new(self.way_to(&order, cause), message)))
    }
}
