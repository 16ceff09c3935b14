//! The kinds of value that attributes take.

use darling::ast::NestedMeta;
use darling::util::Flag;
use darling::{Error, FromMeta, Result};
use proc_macro2::Span;
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprPath, Ident, Lit, LitStr, Meta, Token, Type, UnOp};

/// An expression from a `macro_rules!` fragment comes in an invisible group.
pub fn ungrouped(expr: &Expr) -> &Expr {
    if let Expr::Group(group) = expr { ungrouped(&group.expr) } else { expr }
}

pub fn string(expr: &Expr) -> Option<&LitStr> {
    if let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = ungrouped(expr) { Some(text) } else { None }
}

/// `constraint = ".."` or `constraint("..", message = "..", code = "..", warning)`
pub struct Constraint {
    pub source: LitStr,
    pub message: Option<LitStr>,
    pub code: Option<LitStr>,
    pub warning: bool,
    /// Its pattern, if that is to be matched as the `regex` crate reads it, with Unicode's `\d` and `\w`.
    pub rust_regex: Option<String>,
}

impl Constraint {
    pub fn new(source: LitStr) -> Constraint {
        Constraint { source, message: None, code: None, warning: false, rust_regex: None }
    }
}

impl FromMeta for Constraint {
    fn from_expr(expr: &Expr) -> Result<Self> {
        let source = string(expr).ok_or_else(|| Error::custom("put the expression in a string").with_span(expr))?;
        Ok(Constraint::new(source.clone()))
    }

    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        #[derive(FromMeta)]
        struct Rest {
            message: Option<LitStr>,
            code: Option<LitStr>,
            warning: Flag,
        }
        let [NestedMeta::Lit(Lit::Str(source)), rest @ ..] = items else { return Self::from_word() };
        if let [NestedMeta::Lit(stray), ..] = rest {
            return Err(Error::custom("write the message as `message = \"..\"`").with_span(stray));
        }
        let Rest { message, code, warning } = Rest::from_list(rest)?;
        Ok(Constraint { message, code, warning: warning.is_present(), ..Constraint::new(source.clone()) })
    }

    fn from_word() -> Result<Self> {
        Err(Error::custom(
            "write `constraint = \"this > 0\"`, or `constraint(\"this > 0\", message = \"..\", warning)`",
        ))
    }
}

/// The inside of `each(..)` or `keys(..)`.
#[derive(FromMeta, Default)]
pub struct Nested {
    pub via_str: Flag,
    #[darling(multiple)]
    pub constraint: Vec<Constraint>,
    #[darling(multiple)]
    pub each: Vec<Nested>,
    #[darling(multiple)]
    pub keys: Vec<Nested>,
}

/// `refs(name = "Type", ..)` or `bind(name = "expression", ..)`
pub struct Assignments<T>(pub Vec<(Ident, T)>);

impl<T: FromMeta> FromMeta for Assignments<T> {
    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        let assignment = |item: &NestedMeta| match item {
            NestedMeta::Meta(meta @ Meta::NameValue(_)) => {
                Ok((meta.path().require_ident()?.clone(), T::from_meta(meta)?))
            }
            _ => Err(Error::custom("expected `name = \"..\"`").with_span(item)),
        };
        items.iter().map(assignment).collect::<Result<_>>().map(Assignments)
    }
}

/// A type, bare or in a string.
pub struct TypeName(pub Type);

impl FromMeta for TypeName {
    fn from_expr(expr: &Expr) -> Result<Self> {
        let parsed = string(expr).map_or_else(|| syn::parse2(expr.to_token_stream()), LitStr::parse);
        parsed.map(TypeName).map_err(|_| Error::custom("expected a type. One with `<` in it is quoted").with_span(expr))
    }
}

/// A path, bare or in a string.
pub struct PathName(pub Expr);

impl FromMeta for PathName {
    fn from_expr(expr: &Expr) -> Result<Self> {
        match string(expr).map_or_else(|| Ok(ungrouped(expr).clone()), LitStr::parse) {
            Ok(path @ Expr::Path(_)) => Ok(PathName(path)),
            _ => Err(Error::custom("expected a path").with_span(expr)),
        }
    }
}

/// A key that may stand alone, such as `default`, or have a value.
pub struct OptionalValue<T> {
    pub value: Option<T>,
    pub span: Span,
}

impl<T: FromMeta> FromMeta for OptionalValue<T> {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let value = if let Meta::Path(_) = meta { None } else { Some(T::from_meta(meta)?) };
        Ok(OptionalValue { value, span: meta.path().span() })
    }
}

/// A constant `&str`: a literal, or any expression that is one.
pub struct ConstantText(pub Expr);

impl FromMeta for ConstantText {
    fn from_expr(expr: &Expr) -> Result<Self> {
        match ungrouped(expr) {
            Expr::Lit(_) if string(expr).is_none() => Err(Error::custom("expected a string").with_span(expr)),
            _ => Ok(ConstantText(expr.clone())),
        }
    }
}

/// `keyword("name" = literal, ..)`
pub struct Keywords(pub Vec<(LitStr, Literal)>);

impl FromMeta for Keywords {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let pair = |input: ParseStream<'_>| Ok((input.parse()?, input.parse::<Token![=]>()?, input.parse()?));
        let pairs = meta
            .require_list()
            .and_then(|list| list.parse_args_with(|input: ParseStream<'_>| input.parse_terminated(pair, Token![,])));
        let pairs = pairs.ok().filter(|pairs| !pairs.is_empty());
        let pairs = pairs.ok_or_else(|| Error::custom("write `keyword(\"x-name\" = literal)`").with_span(meta))?;
        let keyword = |(name, _, value): (LitStr, _, Expr)| Ok((name, Literal::from_expr(&value)?));
        pairs.into_iter().map(keyword).collect::<Result<_>>().map(Keywords)
    }
}

/// `normalize(trim, lower)`
#[derive(FromMeta)]
#[darling(and_then = Self::checked)]
pub struct Normalize {
    pub trim: Flag,
    pub lower: Flag,
    pub upper: Flag,
}

impl Normalize {
    fn checked(self) -> Result<Self> {
        match (self.trim.is_present(), self.lower.is_present(), self.upper.is_present()) {
            (_, true, true) => Err(Error::custom("keep one of `lower` and `upper`").with_span(&self.upper.span())),
            (false, false, false) => Err(Error::custom("name `trim`, `lower` or `upper`")),
            _ => Ok(self),
        }
    }
}

/// A Rust expression. A string is a value, and is not parsed.
pub enum RustValue {
    Text(LitStr),
    Expr(Expr),
}

impl FromMeta for RustValue {
    fn from_expr(expr: &Expr) -> Result<Self> {
        Ok(string(expr).map_or_else(|| RustValue::Expr(expr.clone()), |text| RustValue::Text(text.clone())))
    }
}

#[derive(Clone)]
pub enum Literal {
    Bool(bool),
    Int(i128),
    BigInt(String),
    Float(f64),
    String(String),
}

impl FromMeta for Literal {
    fn from_expr(expr: &Expr) -> Result<Self> {
        let (sign, unsigned) = match ungrouped(expr) {
            Expr::Unary(negation) if matches!(negation.op, UnOp::Neg(_)) => ("-", ungrouped(&negation.expr)),
            other => ("", other),
        };
        let signed = |digits: &str| if digits == "0" { digits.to_owned() } else { format!("{sign}{digits}") };
        let float = |digits| signed(digits).parse().ok().filter(|value: &f64| value.is_finite()).map(Literal::Float);
        let literal = match unsigned {
            Expr::Lit(ExprLit { lit, .. }) => match (lit, lit.suffix()) {
                (Lit::Str(text), _) if sign.is_empty() => Some(Literal::String(text.value())),
                (Lit::Bool(flag), _) if sign.is_empty() => Some(Literal::Bool(flag.value)),
                (Lit::Int(int), "i128" | "u128") => Some(Literal::BigInt(signed(int.base10_digits()))),
                (Lit::Int(int), "f32" | "f64") => float(int.base10_digits()),
                (Lit::Int(int), _) => {
                    let fits = |value: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(value);
                    signed(int.base10_digits()).parse().ok().filter(fits).map(Literal::Int)
                }
                (Lit::Float(number), _) => float(number.base10_digits()),
                _ => None,
            },
            _ => None,
        };
        let expected = "expected a string, a boolean or a number. An integer past 64 bits needs the suffix `i128`";
        literal.ok_or_else(|| Error::custom(expected).with_span(expr))
    }
}

/// serde's `key = ".."` or `key(serialize = "..", deserialize = "..")`, whose two sides must agree.
pub struct BothWays<T>(pub T);

impl<T: FromMeta + PartialEq> FromMeta for BothWays<T> {
    fn from_value(value: &Lit) -> Result<Self> {
        T::from_value(value).map(BothWays)
    }

    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        let mut sides = Assignments::<T>::from_list(items)?.0.into_iter().map(|(_, value)| value);
        match (sides.next(), sides.next()) {
            (Some(one), Some(other)) if one == other => Ok(BothWays(one)),
            _ => Err(Error::custom(
                "one schema describes both directions, so they need the same name. Write it as `= \"..\"`",
            )),
        }
    }
}

/// Names code of serde's, which only `via_serde` runs.
pub struct CustomCode {
    pub span: Span,
    pub path: Option<ExprPath>,
}

impl FromMeta for CustomCode {
    fn from_meta(meta: &Meta) -> Result<Self> {
        let text = meta.require_name_value().ok().and_then(|pair| string(&pair.value));
        Ok(CustomCode { span: meta.path().span(), path: text.and_then(|text| text.parse().ok()) })
    }
}
