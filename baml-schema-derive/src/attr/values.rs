//! The kinds of value that attributes take.

use super::item::{Content, Item};
use super::setting::{Flag, FromItem, Mistake, Result, list, set_all, settings};
use crate::case::Case;
use crate::inspect::{string, ungrouped};
use proc_macro2::Span;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprPath, Lit, LitStr, Token, Type, UnOp};

fn value(item: &Item) -> Result<&Expr> {
    item.value().ok_or_else(|| Mistake::form(item))
}

impl FromItem for LitStr {
    fn from_item(item: &Item) -> Result<Self> {
        string(value(item)?).cloned().ok_or_else(|| Mistake::form(item))
    }
}

impl FromItem for String {
    fn from_item(item: &Item) -> Result<Self> {
        Ok(LitStr::from_item(item)?.value())
    }
}

impl FromItem for Case {
    fn from_item(item: &Item) -> Result<Self> {
        let name = LitStr::from_item(item)?;
        Case::named(&name.value()).map_err(|problem| Mistake::value(name.span(), problem))
    }
}

/// A value, and where it is written.
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

impl<T: FromItem> FromItem for Located<T> {
    fn from_item(item: &Item) -> Result<Self> {
        let span = if let Content::List(tokens) = &item.content { tokens.span() } else { item.value_span() };
        Ok(Located { value: T::from_item(item)?, span })
    }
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

settings! {
    /// What follows the expression in `constraint(..)`.
    pub struct ConstraintSettings {
        pub message: Option<LitStr>,
        pub code: Option<LitStr>,
        pub warning: Flag,
    }
}

impl FromItem for Constraint {
    fn from_item(item: &Item) -> Result<Self> {
        if let Some(value) = item.value() {
            let source = string(value).ok_or_else(|| Mistake::value(value.span(), "put the expression in a string"))?;
            return Ok(Constraint::new(source.clone()));
        }
        let items = if let Content::List(_) = item.content { list(item)? } else { Vec::new() };
        let [Item { content: Content::Literal(Lit::Str(source)), .. }, rest @ ..] = &items[..] else {
            let fix = "write `constraint = \"this > 0\"`, or `constraint(\"this > 0\", message = \"..\", warning)`";
            return Err(Mistake::value(item.span, fix));
        };
        if let [Item { content: Content::Literal(stray), .. }, ..] = rest {
            return Err(Mistake::value(stray.span(), "write the message as `message = \"..\"`"));
        }
        let mut settings = ConstraintSettings::default();
        set_all(&mut settings, rest)?;
        let ConstraintSettings { message, code, warning } = settings;
        Ok(Constraint { message, code, warning: warning.is_present(), ..Constraint::new(source.clone()) })
    }
}

settings! {
    /// The inside of `each(..)` or `keys(..)`.
    pub struct Nested {
        pub via_str: Flag,
        pub constraint: Vec<Constraint>,
        pub each: Vec<Nested>,
        pub keys: Vec<Nested>,
    }
}

impl FromItem for Nested {
    fn from_item(item: &Item) -> Result<Self> {
        let mut nested = Nested::default();
        set_all(&mut nested, &list(item)?)?;
        Ok(nested)
    }
}

/// `refs(name = "Type", ..)` or `bind(name = "expression", ..)`, with the span of each name.
pub struct Assignments<T>(pub Vec<(String, Span, T)>);

impl<T: FromItem> FromItem for Assignments<T> {
    fn from_item(item: &Item) -> Result<Self> {
        let mut assignments = Vec::new();
        for item in &list(item)? {
            if item.value().is_none() {
                return Err(Mistake::value(item.span, "expected `name = \"..\"`"));
            }
            assignments.push((item.key.clone(), item.span, T::from_item(item)?));
        }
        Ok(Assignments(assignments))
    }
}

/// A type, bare or in a string.
pub struct TypeName(pub Type);

impl FromItem for TypeName {
    fn from_item(item: &Item) -> Result<Self> {
        let expr = value(item)?;
        let parsed = string(expr).map_or_else(|| syn::parse2(expr.to_token_stream()), LitStr::parse);
        parsed.map(TypeName).map_err(|_| Mistake::value(expr.span(), "expected a type. One with `<` in it is quoted"))
    }
}

/// A path, bare or in a string.
pub struct PathName(pub Expr);

impl FromItem for PathName {
    fn from_item(item: &Item) -> Result<Self> {
        let expr = value(item)?;
        match string(expr).map_or_else(|| Ok(ungrouped(expr).clone()), LitStr::parse) {
            Ok(path @ Expr::Path(_)) => Ok(PathName(path)),
            _ => Err(Mistake::value(expr.span(), "expected a path")),
        }
    }
}

/// A key that may stand alone, such as `default`, or have a value.
pub struct OptionalValue<T> {
    pub value: Option<T>,
    pub span: Span,
}

impl<T: FromItem> FromItem for OptionalValue<T> {
    fn from_item(item: &Item) -> Result<Self> {
        let value = if let Content::Nothing = item.content { None } else { Some(T::from_item(item)?) };
        Ok(OptionalValue { value, span: item.span })
    }
}

/// A constant `&str`: a literal, or any expression that is one.
pub struct ConstantText(pub Expr);

impl FromItem for ConstantText {
    fn from_item(item: &Item) -> Result<Self> {
        let expr = value(item)?;
        match ungrouped(expr) {
            Expr::Lit(_) if string(expr).is_none() => Err(Mistake::form(item)),
            _ => Ok(ConstantText(expr.clone())),
        }
    }
}

/// `keyword("name" = literal, ..)`
pub struct Keywords(pub Vec<(LitStr, Literal)>);

impl FromItem for Keywords {
    fn from_item(item: &Item) -> Result<Self> {
        let misspelt = || Mistake::value(item.span, "write `keyword(\"x-name\" = literal)`");
        let Content::List(tokens) = &item.content else { return Err(misspelt()) };
        let pair = |input: ParseStream<'_>| Ok((input.parse()?, input.parse::<Token![=]>()?, input.parse()?));
        let pairs = (|input: ParseStream<'_>| input.parse_terminated(pair, Token![,])).parse2(tokens.clone());
        let mut keywords = Vec::new();
        for (name, _, value) in pairs.ok().filter(|pairs| !pairs.is_empty()).ok_or_else(misspelt)? {
            keywords.push((name, Literal::of(&value)?));
        }
        Ok(Keywords(keywords))
    }
}

settings! {
    /// `normalize(trim, lower)`
    pub struct Normalize {
        pub trim: Flag,
        pub lower: Flag,
        pub upper: Flag,
    }
}

impl FromItem for Normalize {
    fn from_item(item: &Item) -> Result<Self> {
        let mut normalize = Normalize::default();
        set_all(&mut normalize, &list(item)?)?;
        match (normalize.trim.span(), normalize.lower.span(), normalize.upper.span()) {
            (_, Some(_), Some(upper)) => Err(Mistake::value(upper, "keep one of `lower` and `upper`")),
            (None, None, None) => Err(Mistake::value(item.span, "name `trim`, `lower` or `upper`")),
            _ => Ok(normalize),
        }
    }
}

/// A Rust expression. A string is a value, and is not parsed.
pub enum RustValue {
    Text(LitStr),
    Expr(Expr),
}

impl FromItem for RustValue {
    fn from_item(item: &Item) -> Result<Self> {
        let expr = value(item)?;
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

impl FromItem for Literal {
    fn from_item(item: &Item) -> Result<Self> {
        Literal::of(value(item)?)
    }
}

impl Literal {
    fn of(expr: &Expr) -> Result<Literal> {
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
        literal.ok_or_else(|| Mistake::value(expr.span(), expected))
    }
}

/// serde's `key = ".."` or `key(serialize = "..", deserialize = "..")`, whose two sides must agree.
pub struct BothWays<T>(pub T);

impl<T: FromItem + PartialEq> FromItem for BothWays<T> {
    fn from_item(item: &Item) -> Result<Self> {
        let Content::List(_) = item.content else { return T::from_item(item).map(BothWays) };
        let mut sides = Assignments::<T>::from_item(item)?.0.into_iter();
        match (sides.next(), sides.next()) {
            (Some((.., one)), Some((.., other))) if one == other => Ok(BothWays(one)),
            _ => Err(Mistake::value(
                item.span,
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

impl FromItem for CustomCode {
    fn from_item(item: &Item) -> Result<Self> {
        Ok(CustomCode { span: item.span, path: item.value().and_then(string).and_then(|text| text.parse().ok()) })
    }
}
