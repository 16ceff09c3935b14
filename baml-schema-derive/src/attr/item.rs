//! The comma-separated items inside an attribute, before any has a meaning.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr, Token, token};

pub struct Item {
    /// Without `r#`. It is empty for a literal.
    pub key: String,
    /// That of its first token.
    pub span: Span,
    pub content: Content,
}

pub enum Content {
    /// `key`
    Nothing,
    /// `key = expression`
    Value(Box<Expr>),
    /// `key = ..`, with something that is no expression.
    Unreadable,
    /// `key(..)`
    List(TokenStream),
    /// A literal, with no key.
    Literal(Lit),
}

impl Item {
    pub fn all_in(attribute: &Attribute) -> syn::Result<Vec<Item>> {
        Item::all(&attribute.meta.require_list()?.tokens)
    }

    pub fn all(tokens: &TokenStream) -> syn::Result<Vec<Item>> {
        let all = |input: ParseStream<'_>| {
            let mut items = Vec::new();
            while !input.is_empty() {
                items.push(Item::parse(input)?);
                if !input.is_empty() {
                    input.parse::<Token![,]>()?;
                }
            }
            Ok(items)
        };
        all.parse2(tokens.clone())
    }

    fn parse(input: ParseStream<'_>) -> syn::Result<Item> {
        let span = input.span();
        input.parse::<Option<Token![::]>>()?;
        if !input.peek(Ident::peek_any) {
            let literal = input.parse().map_err(|_| syn::Error::new(span, "expected identifier or literal"))?;
            return Ok(Item { key: String::new(), span, content: Content::Literal(literal) });
        }
        let ident = Ident::parse_any(input)?;
        let content = if input.parse::<Option<Token![=]>>()?.is_some() {
            value(input)?
        } else if input.peek(token::Paren) || input.peek(token::Bracket) || input.peek(token::Brace) {
            Content::List(input.parse::<Group>()?.stream())
        } else {
            Content::Nothing
        };
        Ok(Item { key: ident.unraw().to_string(), span: ident.span(), content })
    }

    pub fn value(&self) -> Option<&Expr> {
        if let Content::Value(value) = &self.content { Some(value) } else { None }
    }

    /// The span of what follows `=`, or else of the key.
    pub fn value_span(&self) -> Span {
        self.value().map_or(self.span, Spanned::span)
    }
}

fn value(input: ParseStream<'_>) -> syn::Result<Content> {
    // Most values are one string, and the parser of expressions is slow in a macro that is built without optimization.
    let ahead = input.fork();
    if let Some(text) = ahead.parse::<Option<LitStr>>()?
        && (ahead.is_empty() || ahead.peek(Token![,]))
    {
        input.advance_to(&ahead);
        return Ok(Content::Value(Box::new(Expr::Lit(ExprLit { attrs: Vec::new(), lit: Lit::Str(text) }))));
    }
    let ahead = input.fork();
    if let Ok(value) = ahead.parse() {
        input.advance_to(&ahead);
        return Ok(Content::Value(value));
    }
    while !input.is_empty() && !input.peek(Token![,]) {
        input.parse::<TokenTree>()?;
    }
    Ok(Content::Unreadable)
}
