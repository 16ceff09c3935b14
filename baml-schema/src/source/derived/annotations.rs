//! A declaration's annotations as the graph holds them.

use super::types::{self, Fallback, Field, Shape, Type};
use crate::graph::Annotations;
use crate::scalar::Constant;
use serde_json::Value;

impl types::Annotations {
    pub(super) fn owned(&self) -> Annotations {
        let mut owned = Annotations { samples: self.samples, ..Annotations::default() };
        if let Some(title) = self.title {
            owned.set("title", title);
        }
        if self.is_deprecated {
            owned.set("deprecated", true);
        }
        self.keywords.iter().for_each(|&(keyword, value)| owned.set(keyword, Constant::from(value).to_json()));
        owned
    }
}

impl Field {
    pub(super) fn annotations(&self) -> Annotations {
        let mut owned = self.wire.annotations.owned();
        if self.wire.fallback == Fallback::Empty
            && let Some(zero) = zero(&self.ty)
        {
            owned.set("default", zero);
        }
        owned
    }
}

/// The `Default` of a number or a boolean, in the neutral form.
fn zero(ty: &Type) -> Option<Value> {
    match ty.shape {
        Shape::Bool => Some(false.into()),
        Shape::Int(_) => Some(0.into()),
        Shape::Float(_) => Some(0.0.into()),
        Shape::BigInt(_) => Some("0".into()),
        Shape::Validated(inner) => zero(inner),
        _ => None,
    }
}
