//! Parses each of a declaration's expressions in the scope that its place gives it.

use crate::attr::values::Constraint;
use crate::errors::Errors;
use crate::rule::{Descent, Rule, This};
use baml_schema_syntax::Op;
use baml_schema_syntax::parse::{self, Scope, Subject};
use syn::ext::IdentExt;
use syn::{LitStr, Member};

pub struct RuleParser {
    scope: Scope,
    count: usize,
}

impl RuleParser {
    pub fn new(refs: Vec<String>) -> RuleParser {
        RuleParser { scope: Scope { refs, ..Scope::default() }, count: 0 }
    }

    /// The rules that follow are in the struct or variant with these fields.
    pub fn enter(&mut self, fields: &syn::Fields, is_newtype: bool) {
        self.scope.fields = fields.iter().filter_map(|field| Some(field.ident.as_ref()?.unraw().to_string())).collect();
        self.scope.is_newtype = is_newtype;
    }

    pub fn constraints(
        &mut self,
        constraints: Vec<Constraint>,
        this: This,
        path: &[Descent],
        errors: &mut Errors,
    ) -> Vec<Rule> {
        self.scope.subject = match &this {
            This::Whole => Subject::Holder,
            This::Inner(Member::Named(name)) => Subject::Inner(parse::Member::Named(name.unraw().to_string())),
            This::Inner(Member::Unnamed(position)) => Subject::Inner(parse::Member::Position(position.index)),
            This::Field(_) => Subject::Field,
        };
        let parse = |Constraint { source, message, code, warning, rust_regex }| {
            self.count += 1;
            let mut rule = Rule::parse(source, message, &self.scope, self.count, errors)?;
            for op in &mut rule.ops {
                if let (Some(regex), Op::Matches(_, pattern)) = (&rust_regex, op) {
                    pattern.rust = regex.as_str().into();
                }
            }
            Some(Rule { this: this.clone(), path: path.to_vec(), warning, code, ..rule })
        };
        constraints.into_iter().filter_map(parse).collect()
    }

    /// The expression of a `bind` or a `compute`.
    pub fn on_holder(&mut self, source: LitStr, errors: &mut Errors) -> Option<Rule> {
        self.scope.subject = Subject::Bind;
        self.count += 1;
        Rule::parse(source, None, &self.scope, self.count, errors)
    }
}
