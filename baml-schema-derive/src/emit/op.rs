//! Literals and an expression's operations, as constant data.

use crate::attr::values::Literal;
use baml_schema_syntax::{Arithmetic, Comparison, Filter, Logic, Op, Pattern};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// The path of a unit variant. The `match` is exhaustive, so a new variant cannot be forgotten.
macro_rules! path_of {
    ($value:expr, $name:ident: $($variant:ident)* $(, $other:pat => $tokens:expr)?) => {
        match $value {
            $($name::$variant => quote!(__baml::$name::$variant),)*
            $($other => $tokens,)?
        }
    };
}

pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(__baml::None), |value| quote!(__baml::Some(#value)))
}

pub fn literal(literal: &Literal) -> TokenStream {
    match literal {
        Literal::Bool(value) => quote!(__baml::Literal::Bool(#value)),
        Literal::Int(value) => quote!(__baml::Literal::Int(#value)),
        Literal::BigInt(digits) => quote!(__baml::Literal::BigInt(#digits)),
        Literal::Float(value) => quote!(__baml::Literal::Float(#value)),
        Literal::String(text) => quote!(__baml::Literal::String(#text)),
    }
}

pub fn op(op: &Op) -> TokenStream {
    let variant = match op {
        Op::This => quote!(This),
        Op::Super => quote!(Super),
        Op::Ref(name) => quote!(Ref(#name)),
        Op::Const { number, name } => quote!(Const { number: #number, name: #name }),
        Op::Item(input) => quote!(Item(#input)),
        Op::None => quote!(None),
        Op::Bool(value) => quote!(Bool(#value)),
        Op::Int(value) => quote!(Int(#value)),
        Op::BigInt(digits) => quote!(BigInt(#digits)),
        Op::Float(value) => quote!(Float(#value)),
        Op::Str(text) => quote!(Str(#text)),
        Op::List(items) => quote!(List(&[#(#items),*])),
        Op::Field(of, name) => quote!(Field(#of, #name)),
        Op::Index(of, index) => quote!(Index(#of, #index)),
        Op::Slice { of, start, end, step } => {
            let [start, end, step] = [*start, *end, *step].map(optional);
            quote!(Slice { of: #of, start: #start, end: #end, step: #step })
        }
        Op::Not(operand) => quote!(Not(#operand)),
        Op::Negate(operand) => quote!(Negate(#operand)),
        Op::IsNone(operand) => quote!(IsNone(#operand)),
        Op::Logic(logic, a, b) => {
            let logic = path_of!(logic, Logic: And Or Xor);
            quote!(Logic(#logic, #a, #b))
        }
        Op::Compare(comparison, a, b) => {
            let comparison = path_of!(comparison, Comparison: Equal NotEqual Less LessOrEqual Greater GreaterOrEqual);
            quote!(Compare(#comparison, #a, #b))
        }
        Op::In { item, within } => quote!(In { item: #item, within: #within }),
        Op::Arithmetic(operator, a, b) => {
            let operator = path_of!(operator, Arithmetic: Add Subtract Multiply Divide FloorDivide Remainder Power);
            quote!(Arithmetic(#operator, #a, #b))
        }
        Op::Concat(a, b) => quote!(Concat(#a, #b)),
        Op::If { condition, then, otherwise } => {
            quote!(If { condition: #condition, then: #then, otherwise: #otherwise })
        }
        Op::Filter { filter, input, key, argument } => {
            let (filter, key, argument) = (filter_path(*filter), optional(*key), optional(*argument));
            quote!(Filter { filter: #filter, input: #input, key: #key, argument: #argument })
        }
        Op::Matches(input, Pattern { rust, ecma }) => {
            let ecma = optional(ecma.as_ref());
            quote!(Matches(#input, __baml::Pattern { rust: #rust, ecma: #ecma }))
        }
        Op::Call { number, arguments } => quote!(Call { number: #number, arguments: &[#(#arguments),*] }),
        Op::Template(pieces) => quote!(Template(&[#(#pieces),*])),
    };
    quote!(__baml::Op::#variant)
}

fn filter_path(filter: Filter) -> TokenStream {
    path_of!(
        filter,
        Filter: Length StartsWith EndsWith Lower Upper Trim Abs Round Min Max Sum Unique First Last Join Keys Values
            Default Map FlatMap Select All Any ByteLength Matches HasFormat ClosestSubstringMatch,
        Filter::Sort { reverse, case_sensitive } => {
            quote!(__baml::Filter::Sort { reverse: #reverse, case_sensitive: #case_sensitive })
        }
    )
}
