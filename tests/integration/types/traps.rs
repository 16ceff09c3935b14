//! Declarations that derive macros are known to trip on.

use super::{assert_round_trip, keys, reencoded, schema};
use baml_schema::BamlSchema;

/// One declaration of each kind, with the attributes that make the derive emit the most code.
macro_rules! declarations {
    ($($crate_path:tt)*) => {
        /// A struct.
        #[derive(::baml_schema::BamlSchema, ::core::fmt::Debug)]
        #[baml($($crate_path)*)]
        pub struct Record<T> {
            #[baml(constraint = "this > 0")]
            count: ::core::primitive::u8,
            #[baml(default = "a")]
            text: ::std::string::String,
            #[baml(skip)]
            skipped: ::core::primitive::bool,
            #[baml(via_str)]
            converted: ::core::option::Option<::core::primitive::u8>,
            #[serde(default, skip_serializing_if = "::std::vec::Vec::is_empty")]
            choices: ::std::vec::Vec<Choice>,
            generic: T,
        }

        /// An enum with data.
        #[derive(::baml_schema::BamlSchema, ::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        #[baml($($crate_path)*)]
        pub enum Choice {
            /// A unit.
            None,
            /// A newtype.
            Some(Plain),
            /// Named fields.
            Err {
                /// A field.
                ok: Unit,
            },
        }

        /// An enum without.
        #[derive(::baml_schema::BamlSchema, ::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        #[baml($($crate_path)*)]
        pub enum Plain {
            /// Its only value.
            Ok,
        }

        /// A unit struct.
        #[derive(::baml_schema::BamlSchema, ::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy)]
        #[baml($($crate_path)*)]
        pub struct Unit;
    };
}

const RECORD: &str =
    r#"{"count":1,"text":"b","converted":"2","choices":["None",{"Some":"Ok"},{"Err":{"ok":null}}],"generic":true}"#;

#[allow(non_camel_case_types, unused_macros, reason = "these only shadow")]
mod shadowing {
    struct Option;
    struct Result;
    struct Ok;
    struct Err;
    struct Some;
    struct None;
    struct Box;
    struct Vec;
    struct String;
    struct Default;
    struct bool;
    struct usize;
    struct u64;
    struct i128;
    struct str;
    struct Type;
    mod std {}
    mod core {}
    mod baml_schema {}
    macro_rules! module_path {
        () => {};
    }

    declarations!();
}

#[no_implicit_prelude]
mod no_prelude {
    declarations!();
}

#[forbid(unsafe_code, unused_qualifications, unused_results, unused_lifetimes, unused_imports, unreachable_patterns)]
#[forbid(elided_lifetimes_in_paths, single_use_lifetimes, trivial_casts, trivial_numeric_casts, non_upper_case_globals)]
#[forbid(unused_variables, unused_mut, irrefutable_let_patterns, deprecated, non_local_definitions, non_snake_case)]
#[deny(clippy::pedantic, clippy::nursery)]
mod strict_lints {
    #[derive(baml_schema::BamlSchema)]
    pub struct Direct {
        #[baml(via_str)]
        converted: Vec<u8>,
        #[baml(skip)]
        skipped: u8,
        #[baml(default = 1, constraint = "this > 0")]
        count: u8,
        inner: Option<Box<Self>>,
    }

    #[derive(baml_schema::BamlSchema)]
    pub enum Single<const N: usize> {
        Only([u16; N]),
    }
}

mod renamed_crate {
    pub use ::baml_schema as vendored;

    declarations!(crate = self::vendored);

    pub mod quoted {
        declarations!(crate = "super::vendored");
    }
}

#[test]
fn generated_code_depends_on_nothing_in_scope() {
    assert_round_trip::<shadowing::Record<bool>>(RECORD);
    assert_round_trip::<no_prelude::Record<bool>>(RECORD);
    assert_round_trip::<renamed_crate::Record<bool>>(RECORD);
    assert_round_trip::<renamed_crate::quoted::Record<bool>>(RECORD);
    assert_round_trip::<strict_lints::Direct>(r#"{"converted":["1"],"count":2,"inner":null}"#);
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[derive(BamlSchema)]
    #[allow(non_camel_case_types, reason = "a keyword is lower case")]
    enum r#enum {
        r#struct { r#type: u8, größe: u8 },
    }
    assert_round_trip::<r#enum>(r#"{"struct":{"type":1,"größe":2}}"#);
    assert_eq!(keys(&schema::<Vec<r#enum>>()["$defs"]), ["enum"]);
}

#[test]
fn fragments_from_macro_rules_are_seen_through() {
    macro_rules! declare {
        ($name:ident, $field:ident: $ty:ty, $alias:literal, $default:expr, $wire:ty, $rule:literal, $($extra:meta),*) => {
            #[derive(BamlSchema)]
            $(#[$extra])*
            struct $name {
                #[baml(alias = $alias, description = $alias, default = $default, constraint = $rule)]
                $field: $ty,
                #[baml(via = $wire)]
                bytes: Vec<u8>,
            }
        };
    }
    declare!(Made, text: Option<String>, "label", "none", baml_schema::Base64, "this != ''", baml(deny_unknown_fields));
    assert_eq!(reencoded::<Made>(r#"{"bytes":""}"#), r#"{"label":"none","bytes":""}"#);
    assert!(Made::from_json(r#"{"bytes":"","label":""}"#).is_err());
    assert!(Made::from_json(r#"{"bytes":"","text":""}"#).is_err());
}

#[test]
fn a_users_names_do_not_capture_the_derives_locals() {
    fn reader() -> u8 {
        4
    }
    #[derive(BamlSchema)]
    struct Locals {
        #[baml(default = reader())]
        reader: u8,
        node: u8,
        __slots: u8,
        __field0: u8,
    }
    impl Locals {
        const TYPE: u8 = 0;
        const DEFINITION: u8 = 0;

        fn field(&self) {}
    }
    assert_eq!(
        reencoded::<Locals>(r#"{"node":1,"__slots":2,"__field0":3}"#),
        r#"{"reader":4,"node":1,"__slots":2,"__field0":3}"#
    );
}

#[test]
fn variants_and_types_may_share_the_derives_words() {
    #[derive(BamlSchema)]
    struct Reader(u8);
    #[derive(BamlSchema)]
    #[allow(clippy::upper_case_acronyms, reason = "it is spelt as the trait's constant is")]
    enum Definition {
        TYPE,
        Read(Reader),
        Error,
    }
    assert_round_trip::<Vec<Definition>>(r#"["TYPE",{"Read":1},"Error"]"#);
}

#[test]
fn cfg_is_resolved_before_the_derive() {
    #[derive(BamlSchema)]
    #[cfg_attr(test, baml(rename_all = "UPPERCASE"))]
    enum Configured {
        #[cfg(not(test))]
        Gone(Missing),
        Kept {
            #[cfg(not(test))]
            gone: Missing,
            #[cfg_attr(test, baml(alias = "on"))]
            #[cfg_attr(not(test), baml(nonsense))]
            kept: u8,
        },
    }
    assert_round_trip::<Configured>(r#"{"KEPT":{"on":1}}"#);
}

#[deny(deprecated)]
mod deprecations {
    use baml_schema::BamlSchema;

    #[derive(BamlSchema)]
    #[deprecated]
    pub struct Old(u8);

    #[derive(BamlSchema)]
    pub enum Partly {
        #[deprecated]
        Old,
        New {
            #[deprecated]
            old: u8,
        },
    }

    #[derive(BamlSchema)]
    pub struct Holder {
        #[allow(deprecated)]
        old: Old,
    }
}

#[test]
fn deprecated_items_raise_no_warning() {
    assert_round_trip::<(deprecations::Partly, deprecations::Holder)>(r#"[{"New":{"old":1}},{"old":2}]"#);
}

#[test]
fn self_stands_for_the_type() {
    #[derive(BamlSchema)]
    struct Chain<T>
    where
        Self: Sized,
    {
        value: T,
        next: Option<Box<Self>>,
    }
    #[derive(BamlSchema)]
    struct Sized3 {
        cells: [bool; Self::WIDTH],
    }
    impl Sized3 {
        const WIDTH: usize = 1;
    }
    assert_round_trip::<Chain<Sized3>>(r#"{"value":{"cells":[true]},"next":{"value":{"cells":[false]},"next":null}}"#);
}

#[test]
fn a_type_named_option_is_not_optional() {
    #[derive(BamlSchema)]
    struct Option<T>(T);
    #[derive(BamlSchema)]
    struct Holder {
        value: Option<u8>,
    }
    assert_eq!(schema::<Holder>()["required"][0], "value");
}

#[test]
fn odd_representations() {
    #[derive(BamlSchema, Clone, Copy)]
    #[repr(C, packed)]
    #[baml()]
    #[serde()]
    struct Packed {
        small: u8,
        #[baml(constraint = "this > 0")]
        wide: u64,
        #[baml(via_str)]
        text: u32,
        #[baml(skip)]
        skipped: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        maybe: Option<u32>,
    }
    #[derive(BamlSchema)]
    #[repr(u8)]
    #[non_exhaustive]
    enum Discriminants {
        Ten = 10,
        Data(u8) = 3,
        Parentheses() = 4,
        Braces {} = 5,
    }
    #[derive(BamlSchema)]
    struct Dropping {
        text: String,
    }
    impl Drop for Dropping {
        fn drop(&mut self) {}
    }
    assert_round_trip::<Packed>(r#"{"small":1,"wide":2,"text":"3"}"#);
    assert_round_trip::<Vec<Discriminants>>(r#"["Ten",{"Data":1},{"Parentheses":[]},{"Braces":{}}]"#);
    assert_round_trip::<Dropping>(r#"{"text":"a"}"#);
}

#[test]
fn serde_attributes_with_no_bearing_on_the_wire_are_passed_over() {
    #[derive(BamlSchema, serde::Deserialize)]
    #[serde(crate = "serde", expecting = "a note", bound(deserialize = "T: serde::Deserialize<'de>"))]
    struct Note<'a, T> {
        #[serde(borrow)]
        text: std::borrow::Cow<'a, str>,
        extra: T,
    }
    assert_round_trip::<Note<'_, u8>>(r#"{"text":"a","extra":1}"#);
}

#[test]
fn a_skipped_field_may_be_of_any_type() {
    type Hook<'a> = Box<dyn Fn(&str) -> &str + 'a>;
    #[derive(BamlSchema)]
    struct Service<'a> {
        #[baml(skip)]
        hook: Option<Hook<'a>>,
        #[baml(skip)]
        extensions: Vec<Box<dyn std::any::Any + Send>>,
        #[serde(skip, default = "std::time::Instant::now")]
        started: std::time::Instant,
        #[baml(skip, default = std::ptr::null())]
        pointer: *const u8,
        #[baml(skip, default = |count| count + 1)]
        step: fn(u8) -> u8,
        #[baml(skip)]
        label: &'a str,
        #[baml(skip, flatten)]
        rest: std::collections::HashMap<u8, u8>,
        #[baml(skip)]
        parent: std::rc::Weak<Self>,
    }
    assert_round_trip::<Service<'_>>("{}");
}

#[test]
#[allow(unused_parens, reason = "a type may be in parentheses")]
fn types_of_any_spelling() {
    macro_rules! maybe {
        ($ty:ty) => { Option<$ty> };
    }
    trait Has {
        type Item;
    }
    impl Has for () {
        type Item = Option<u8>;
    }
    #[derive(BamlSchema)]
    struct Spellings<T> {
        from_macro: maybe!(T),
        parenthesised: (Option<T>),
        projected: <() as Has>::Item,
        absolute: ::core::option::Option<[u8; 1 + 1]>,
    }
    assert_eq!(schema::<Spellings<u8>>()["required"], serde_json::json!([]));
}
