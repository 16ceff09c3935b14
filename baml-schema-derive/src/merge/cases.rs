//! The wire names of fields and variants.

use crate::attr::values::{BothWays, Located};
use crate::case::Case;
use crate::model::Name;
use syn::LitStr;

/// The `rename_all` of each namespace.
#[derive(Clone, Copy)]
pub struct Cases {
    baml: Option<Case>,
    serde: Option<Case>,
}

impl Cases {
    pub fn new(baml: Option<&Located<Case>>, serde: Option<&BothWays<Case>>) -> Cases {
        Cases { baml: baml.map(|case| case.value), serde: serde.map(|case| case.0) }
    }

    pub fn or(self, outer: Cases) -> Cases {
        Cases { baml: self.baml.or(outer.baml), serde: self.serde.or(outer.serde) }
    }

    /// A name that is spelt out wins over any `rename_all`.
    pub fn rename(
        self,
        name: &mut Name,
        apply: fn(Case, &str) -> String,
        alias: Option<&LitStr>,
        rename: Option<BothWays<String>>,
    ) {
        let in_case = |case: Option<Case>| case.map_or_else(|| name.rust.clone(), |case| apply(case, &name.rust));
        let renamed = rename.map(|rename| rename.0);
        name.declared = renamed.clone().unwrap_or_else(|| in_case(self.serde));
        name.aliased = alias.map(LitStr::value).or(renamed).unwrap_or_else(|| in_case(self.baml.or(self.serde)));
        name.span = alias.map_or(name.span, LitStr::span);
    }
}
