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
    value.map_or_else(|| quote!(__baml::None), |value| quote!(__baml::Some(#value)))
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
    match op {
        Op::This => quote!(__baml::Op::This),
        Op::Super => quote!(__baml::Op::Super),
        Op::Ref(name) => quote!(__baml::Op::Ref(#name)),
        Op::Const { number, name } => quote!(__baml::Op::Const { number: #number, name: #name }),
        Op::Item(input) => quote!(__baml::Op::Item(#input)),
        Op::None => quote!(__baml::Op::None),
        Op::Bool(value) => quote!(__baml::Op::Bool(#value)),
        Op::Int(value) => quote!(__baml::Op::Int(#value)),
        Op::BigInt(digits) => quote!(__baml::Op::BigInt(#digits)),
        Op::Float(value) => quote!(__baml::Op::Float(#value)),
        Op::Str(text) => quote!(__baml::Op::Str(#text)),
        Op::List(items) => quote!(__baml::Op::List(&[#(#items),*])),
        Op::Field(of, name) => quote!(__baml::Op::Field(#of, #name)),
        Op::Index(of, index) => quote!(__baml::Op::Index(#of, #index)),
        Op::Slice { of, start, end, step } => {
            let [start, end, step] = [*start, *end, *step].map(optional);
            quote!(__baml::Op::Slice { of: #of, start: #start, end: #end, step: #step })
        }
        Op::Not(operand) => quote!(__baml::Op::Not(#operand)),
        Op::Negate(operand) => quote!(__baml::Op::Negate(#operand)),
        Op::IsNone(operand) => quote!(__baml::Op::IsNone(#operand)),
        Op::Logic(logic, a, b) => {
            let logic = path_of!(logic, Logic: And Or Xor);
            quote!(__baml::Op::Logic(#logic, #a, #b))
        }
        Op::Compare(comparison, a, b) => {
            let comparison = path_of!(comparison, Comparison: Equal NotEqual Less LessOrEqual Greater GreaterOrEqual);
            quote!(__baml::Op::Compare(#comparison, #a, #b))
        }
        Op::In { item, within } => quote!(__baml::Op::In { item: #item, within: #within }),
        Op::Arithmetic(operator, a, b) => {
            let operator = path_of!(operator, Arithmetic: Add Subtract Multiply Divide FloorDivide Remainder Power);
            quote!(__baml::Op::Arithmetic(#operator, #a, #b))
        }
        Op::Concat(a, b) => quote!(__baml::Op::Concat(#a, #b)),
        Op::If { condition, then, otherwise } => {
            quote!(__baml::Op::If { condition: #condition, then: #then, otherwise: #otherwise })
        }
        Op::Filter { filter, input, key, argument } => {
            let (filter, key, argument) = (filter_path(*filter), optional(*key), optional(*argument));
            quote!(__baml::Op::Filter { filter: #filter, input: #input, key: #key, argument: #argument })
        }
        Op::Matches(input, Pattern { rust, ecma }) => {
            let ecma = optional(ecma.as_ref());
            quote!(__baml::Op::Matches(#input, __baml::Pattern { rust: #rust, ecma: #ecma }))
        }
        Op::Call { number, arguments } => quote!(__baml::Op::Call { number: #number, arguments: &[#(#arguments),*] }),
        Op::Template(pieces) => quote!(__baml::Op::Template(&[#(#pieces),*])),
    }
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
