//! The attributes of schemars, validator and garde, as rules of ours with their own crate's meaning.

use super::item::{Content, Item};
use super::values::{Constraint, Nested};
use crate::errors::Errors;
use crate::inspect::{argument_of, string, ungrouped, without_spaces};
use proc_macro2::Span;
use quote::ToTokens;
use syn::{Attribute, BinOp, Expr, ExprLit, Lit, LitStr, Meta, Type, UnOp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crate {
    Schemars,
    Validator,
    Garde,
}

/// What those attributes say of one type, variant or field.
#[derive(Default)]
pub struct Other {
    pub description: Option<Expr>,
    pub title: Option<LitStr>,
    pub rules: Nested,
    /// Only schemars' `skip` leaves it out. That of the others says that it has no rules.
    pub skip: Option<Span>,
    /// An `Option` must be `Some`.
    pub required: Option<(Crate, Span)>,
}

impl Other {
    /// Unless `is_asked`, this is only schemars' description, and nothing is an error.
    pub fn read(attributes: &[Attribute], ty: Option<&Type>, is_asked: bool, errors: &mut Errors) -> Other {
        let mut other = Other::default();
        for attribute in attributes {
            let Some(source) = Crate::of(attribute).filter(|source| is_asked || *source == Crate::Schemars) else {
                continue;
            };
            // A bare `#[validate]` asks for the rules of the field's type, which always run.
            let items = match (&attribute.meta, Item::all_in(attribute)) {
                (Meta::Path(_), _) => Vec::new(),
                (_, items) if is_asked => errors.keep(items).unwrap_or_default(),
                (_, items) => items.unwrap_or_default(),
            };
            for item in &items {
                match (source, item.key.as_str(), item.value()) {
                    (Crate::Schemars, "description", Some(text)) if is_asked || string(text).is_some() => {
                        other.description = Some(text.clone());
                    }
                    _ if is_asked => drop(errors.keep(other.add(source, item, ty))),
                    _ => {}
                }
            }
        }
        other
    }

    fn add(&mut self, source: Crate, item: &Item, ty: Option<&Type>) -> syn::Result<()> {
        match (source, item.key.as_str(), item.value().and_then(string)) {
            (Crate::Schemars, "title", Some(title)) => self.title = Some(title.clone()),
            (Crate::Schemars, "skip", _) => self.skip = Some(item.span),
            (_, "required", _) => self.required = Some((source, item.span)),
            // These have no bearing on which values pass.
            (Crate::Schemars, "crate" | "bound" | "inline" | "example", _)
            | (Crate::Validator, "context" | "crate" | "nest_all_fields", _)
            | (Crate::Garde, "context" | "allow_unvalidated" | "transparent" | "rename", _) => {}
            _ => add_rule(&mut self.rules, source, item, ty)?,
        }
        Ok(())
    }
}

impl Crate {
    fn of(attribute: &Attribute) -> Option<Crate> {
        [Crate::Schemars, Crate::Validator, Crate::Garde]
            .into_iter()
            .find(|source| attribute.path().is_ident(source.namespace()))
    }

    fn namespace(self) -> &'static str {
        match self {
            Crate::Schemars => "schemars",
            Crate::Validator => "validate",
            Crate::Garde => "garde",
        }
    }
}

/// `ty` is the type that the rule is on, where that is known.
fn add_rule(rules: &mut Nested, source: Crate, item: &Item, ty: Option<&Type>) -> syn::Result<()> {
    let key = item.key.as_str();
    let refuse = |advice: &str| {
        let namespace = source.namespace();
        syn::Error::new(
            item.span,
            format!("`read_other_attributes` cannot take this `#[{namespace}({key})]`. {advice}"),
        )
    };
    let mut arguments = match &item.content {
        Content::List(tokens) => Item::all(tokens).map_err(|_| refuse(advice(key)))?,
        _ => Vec::new(),
    };
    let [message, code] = ["message", "code"].map(|name| {
        let item = arguments.extract_if(.., |item| source == Crate::Validator && item.key == name).next()?;
        item.value().and_then(string).cloned()
    });
    let (mut rust_regex, optional) = (None, ty.and_then(|ty| argument_of(ty, "Option")));
    let expression = match (source, key, &arguments[..]) {
        (Crate::Validator, "skip" | "nested", []) | (Crate::Garde, "skip" | "dive", []) => return Ok(()),
        // To garde an `Option` is one more container, while our rules reach through it.
        (Crate::Garde, "inner", _) if optional.is_some() => {
            return arguments.iter().try_for_each(|item| add_rule(rules, source, item, optional));
        }
        (Crate::Schemars | Crate::Garde, "inner", _) => {
            let (mut inner, item_type) = (Nested::default(), ty.and_then(|ty| argument_of(ty, "Vec")));
            arguments.iter().try_for_each(|item| add_rule(&mut inner, source, item, item_type))?;
            // A constraint on the items also sees those that are none.
            for rule in
                inner.constraint.iter_mut().filter(|_| item_type.and_then(|ty| argument_of(ty, "Option")).is_some())
            {
                rule.source = LitStr::new(&format!("this is none or {}", rule.source.value()), rule.source.span());
            }
            rules.each.push(inner);
            return Ok(());
        }
        (_, "email", []) => Some("this|has_format('email')".to_owned()),
        (_, "url", []) => Some("this|has_format('uri')".to_owned()),
        (_, "range", bounds) => comparisons("this", bounds),
        (Crate::Garde, "length", [mode, bounds @ ..]) if mode.value().is_none() => match mode.key.as_str() {
            "simple" | "bytes" => comparisons("this|bytelength", bounds),
            "chars" => comparisons("this|length", bounds),
            _ => None,
        },
        (Crate::Garde, "length", bounds) => comparisons("this|bytelength", bounds),
        (_, "length", bounds) => comparisons("this|length", bounds),
        (Crate::Schemars | Crate::Garde, "pattern", [Item { content: Content::Literal(Lit::Str(pattern)), .. }]) => {
            rust_regex = (source == Crate::Garde).then(|| pattern.value());
            Some(matches(pattern))
        }
        (Crate::Schemars, "regex", [pattern]) if pattern.key == "pattern" => pattern.value().and_then(|pattern| {
            string(pattern).map(matches).or_else(|| Some(format!("this|matches({})", operand(pattern)?)))
        }),
        _ => None,
    };
    let expression = expression.ok_or_else(|| refuse(advice(key)))?;
    // Those crates' messages have no placeholders.
    let message = message.map(|text| LitStr::new(&text.value().replace('{', "{{").replace('}', "}}"), text.span()));
    let source = LitStr::new(&expression, item.span);
    rules.constraint.push(Constraint { message, code, rust_regex, ..Constraint::new(source) });
    Ok(())
}

fn advice(key: &str) -> &'static str {
    match key {
        "range" | "length" => {
            "Its bounds must be numbers or constants, and count characters, bytes or items. Write `#[baml(constraint = \"this|length <= 5\")]` or the like"
        }
        "regex" | "pattern" => "Write `#[baml(constraint = \"this|matches('..')\")]`",
        "contains" | "does_not_contain" => "Write `#[baml(constraint = \"'text' in this\")]`, or `not in`",
        "prefix" | "suffix" => "Write `#[baml(constraint = \"this|startswith('text')\")]`, or `endswith`",
        "ip" | "ipv4" | "ipv6" => "Write `#[baml(constraint = \"this|has_format('ipv4')\")]`, or `ipv6`",
        "ascii" | "alphanumeric" | "non_control_character" => {
            "Write `#[baml(constraint = \"this|matches('^[a-z]*$')\")]` or the like"
        }
        "must_match" | "matches" => "Write `#[baml(constraint = \"this == super.other\")]`",
        "with" | "schema_with" => "Write `#[baml(via = WireType)]` or `#[baml(via_serde = WireType)]`",
        "extend" | "transform" => "Write `#[baml(keyword(\"x-name\" = literal))]`, or a constraint",
        "title" => "Write `#[baml(title = \"..\")]`",
        "rename"
        | "rename_all"
        | "rename_all_fields"
        | "default"
        | "tag"
        | "content"
        | "untagged"
        | "flatten"
        | "transparent"
        | "deny_unknown_fields" => "Write it in `#[serde(..)]`, which the schema and the decoder both follow",
        _ => "Write `#[baml(constraint = \"..\")]`, which may call a Rust function, as in `check(this)`",
    }
}

fn matches(pattern: &LitStr) -> String {
    format!("this|matches('{}')", pattern.value().replace('\\', "\\\\").replace('\'', "\\'"))
}

fn comparisons(subject: &str, bounds: &[Item]) -> Option<String> {
    let comparison = |bound: &Item| {
        let operator = match bound.key.as_str() {
            "min" => ">=",
            "max" => "<=",
            "exclusive_min" => ">",
            "exclusive_max" => "<",
            "equal" => "==",
            _ => return None,
        };
        Some(format!("{subject} {operator} {}", operand(bound.value()?)?))
    };
    let all = bounds.iter().map(comparison).collect::<Option<Vec<_>>>()?;
    (!all.is_empty()).then(|| all.join(" and "))
}

/// A Rust expression of numbers and constants, in our language. Division is left out, since the two round differently.
fn operand(expr: &Expr) -> Option<String> {
    Some(match ungrouped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_digits().to_owned(),
        Expr::Lit(ExprLit { lit: Lit::Float(number), .. }) => format!("{:?}", number.base10_parse::<f64>().ok()?),
        // validator also takes an expression in quotes.
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => operand(&text.parse().ok()?)?,
        Expr::Path(path) if path.qself.is_none() => without_spaces(path),
        Expr::Paren(inner) => format!("({})", operand(&inner.expr)?),
        Expr::Unary(negation) if matches!(negation.op, UnOp::Neg(_)) => format!("-{}", operand(&negation.expr)?),
        Expr::Binary(binary) if matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_)) => {
            format!("{} {} {}", operand(&binary.left)?, binary.op.to_token_stream(), operand(&binary.right)?)
        }
        _ => return None,
    })
}
