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
/// | `description = ".."` | Text for the schema, before the doc comment. |
/// | `constraint = ".."` | An expression that `this` must satisfy. Repeatable, and not for a unit variant. |
/// | `constraint("..", message = "..", warning)` | The same with its own message. A `warning` lets decoding succeed. |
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
/// | `via = Wire` | It travels as `Wire`, through `TryFrom<Wire>` and `Wire: From<&Self>`. |
/// | `via_str` | It travels as a string, through `FromStr` and `Display`. |
/// | `format = ".."` | The schema's `format`, as an annotation only. |
/// | `refs(name = "Type")` | Values that its constraints read from outside. |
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
/// | `flatten` | A struct, map or enum shares its holder's object. |
/// | `via = Wire`, `via_str`, `format = ".."` | As on a type. They reach through `Option`, lists and map values. |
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
/// `via`, and one that applies in only one direction is refused.
#[proc_macro_derive(BamlSchema, attributes(baml, serde))]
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
