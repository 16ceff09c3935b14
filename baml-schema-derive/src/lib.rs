//! The derive macro of [baml-schema](https://docs.rs/baml-schema). Depend on that crate instead.
//!
//! Attributes are read (`attr`) and merged (`merge`) into a model (`model`), which is searched for
//! `conflicts` and then written out as constant data and a little code (`emit`).

// Each module depends only on those above it.
mod errors;

mod inspect;

mod case;

mod attr;

mod rule;

mod model;

mod generics;

mod merge;

mod conflicts;

mod emit;

use proc_macro::TokenStream;

/// Implements `BamlSchema` for a struct or an enum.
///
/// Doc comments become descriptions. A type with no JSON form, a misused attribute and a constraint
/// that does not type-check are compile errors.
///
/// # On any item
///
/// | `#[baml(..)]` | Effect |
/// |---|---|
/// | `description = ".."` | Text for the schema, before the doc comment. Any constant `&str` will do. |
/// | `constraint = ".."` | An expression that `this` must satisfy. Repeatable, and not for a unit variant. |
/// | `constraint("..", message = "..", code = "..", warning)` | The same with its own message, or a code for the program. A `warning` lets decoding succeed. |
///
/// # On a type or a field
///
/// | `#[baml(..)]` | Effect |
/// |---|---|
/// | `title = ".."` | The schema's `title`. |
/// | `example = expr` | A value for the schema's `examples` and for the prompt. Repeatable. |
/// | `keyword("x-name" = literal)` | An annotation of your own, in the `Neutral` and `Mcp` dialects. |
/// | `show_default` | Puts its defaults in the schema, also those that are no literal number, boolean or variant. |
///
/// # On a type
///
/// | `#[baml(..)]` | Effect |
/// |---|---|
/// | `name = ".."` | Its name in the schema. |
/// | `rename_all = ".."`, `rename_all_fields = ".."` | The case of its members, or of its variants' fields. |
/// | `deny_unknown_fields` | Closes its objects. |
/// | `default`, `default = expr` | The value that missing fields are taken from. |
/// | `inline` | The schema writes it in place, not under `$defs`. |
/// | `tag = ".."`, `content = ".."`, `untagged` | The representation of an enum, as in serde. |
/// | `literal = "a"` | The one value of a unit struct. Also `7`, `0.5`, `true` or `7i128`. |
/// | `as_int` | An enum of unit variants travels as its discriminants. |
/// | `via = Wire` | It travels as `Wire`, through `TryFrom<Wire>` and `Wire: From<&Self>`. |
/// | `via_str` | It travels as a string, through `FromStr` and `Display`. |
/// | `format = ".."` | The schema's `format`, as an annotation only. |
/// | `refs(name = "Type")` | Values that its constraints read from outside. |
/// | `read_other_attributes` | Takes over the rules in `#[schemars]`, `#[validate]` and `#[garde]`. |
/// | `no_json_form` | It compiles without a JSON form, for use in a union, an optional or an empty list. |
/// | `bound = ".."` | Replaces the inferred bounds. |
/// | `crate = path` | Where `baml_schema` is. |
///
/// # On a field
///
/// | `#[baml(..)]` | Effect |
/// |---|---|
/// | `alias = ".."` | Renames it. |
/// | `skip` | Leaves it out, and fills it with its default. |
/// | `default`, `default = expr` | It may be missing. A string is the value itself, through `Into`. |
/// | `required` | Its key must be there, though its type admits null. |
/// | `normalize(trim, lower)` | Tidies a string as it is decoded, before the constraints. Also `upper`. |
/// | `compute = "expr"` | It is not read or written, but filled from the other fields. |
/// | `dynamic = "name"` | Its type is the one that `Codec::define` gives. |
/// | `flatten` | A struct, map or enum shares its holder's object. |
/// | `via = Wire`, `via_str`, `format = ".."` | As on a type. They reach through `Option`, lists and map values. |
/// | `keys(via_str)` | A map's keys travel through `FromStr` and `Display`. |
/// | `via_serde`, `via_serde = Wire` | It is checked in its own form, or as `Wire`, and then serde reads it. |
/// | `each(constraint ..)`, `keys(constraint ..)` | Constraints on its items, map values or map keys. |
/// | `bind(name = "expr")` | Supplies a ref to the types inside it. |
///
/// # On a variant
///
/// | `#[baml(..)]` | Effect |
/// |---|---|
/// | `alias = ".."` | Renames it. |
/// | `skip` | Leaves it out. Encoding it is an error. |
/// | `rename_all = ".."` | The case of its fields. |
/// | `untagged` | Only its data is written. |
/// | `other` | This unit variant takes every unknown name or tag. |
///
/// A type with `<` in it is quoted, as in `via = "Vec<String>"`.
///
/// # Serde's attributes
///
/// `#[serde(..)]` is read too, with or without serde's derives, and `#[baml]` wins. Each one that
/// changes the wire form is honoured, or is a compile error that names the fix: `with` asks for
/// `via` or `via_serde`, and one that applies in only one direction is refused.
#[proc_macro_derive(BamlSchema, attributes(baml, serde, schemars, validate, garde))]
pub fn derive(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    let mut errors = errors::Errors::default();
    let declaration = merge::declaration(&input, &mut errors);
    conflicts::report(&declaration, &mut errors);
    // An impl follows even a mistake, so that every use of the type does not fail as well.
    let mut output = errors.into_compile_errors();
    output.extend(emit::declaration(&declaration));
    output.into()
}
