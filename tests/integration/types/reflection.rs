//! `TYPE` as a constant, walked and printed.

use baml_schema::reflect::{Kind, Literal};
use baml_schema::{BamlSchema, Image, Type, Validated};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::convert::Infallible;

/// A folder.
#[derive(BamlSchema)]
#[baml(description = "Holds files.")]
struct Folder {
    /// Without slashes.
    #[baml(alias = "title", description = "Its name.")]
    r#type: String,
    entries: Vec<Entry>,
    access: Option<Access>,
    #[baml(skip)]
    size: u64,
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Entry {
    File(String),
    Folder(Folder),
}

#[derive(BamlSchema)]
enum Access {
    /// Anyone.
    #[baml(alias = "open")]
    Public,
    Private,
}

#[derive(BamlSchema)]
struct Rose<T> {
    value: T,
    kids: Vec<Rose<T>>,
}

#[derive(BamlSchema)]
#[baml(literal = "cat")]
struct Cat;

#[test]
fn a_type_can_be_walked_in_const_code() {
    const FOLDER: Type = Folder::TYPE;
    static TABLE: [Type; 2] = [FOLDER, Rose::<Folder>::TYPE];
    const FIRST_KEY: &str = FOLDER.declaration().unwrap().field(0).unwrap().wire_name();
    const VALUE_TYPE: &str = TABLE[1].declaration().unwrap().field(0).unwrap().ty().declaration().unwrap().name();
    const LAST_VARIANT: &str = Access::TYPE.declaration().unwrap().variant(1).unwrap().name();
    assert_eq!([FIRST_KEY, VALUE_TYPE, LAST_VARIANT], ["title", "Folder", "Private"]);
}

#[test]
fn classes_show_their_fields_aliases_and_docs() {
    let Kind::Class(folder) = Folder::TYPE.kind() else { panic!("{:?}", Folder::TYPE.kind()) };
    assert_eq!(folder.description().unwrap(), "Holds files.\nA folder.");
    let fields: Vec<_> = folder.fields().map(|field| (field.name(), field.wire_name(), field.is_skipped())).collect();
    let expected =
        [("type", "title", false), ("entries", "entries", false), ("access", "access", false), ("size", "size", true)];
    assert_eq!(fields, expected);
    assert_eq!(folder.field(0).unwrap().description().unwrap(), "Its name.\nWithout slashes.");

    let Kind::List(entry) = folder.field(1).unwrap().ty().kind() else { panic!("not a list") };
    let Kind::Union(entry) = entry.kind() else { panic!("not a union") };
    assert_eq!(entry.variant(1).unwrap().fields().next().unwrap().ty(), Folder::TYPE);

    let Kind::Enum(access) = Access::TYPE.kind() else { panic!("not an enum") };
    let variants: Vec<_> = access.variants().map(|variant| (variant.wire_name(), variant.description())).collect();
    assert_eq!(variants, [("open", Some("Anyone.".to_owned())), ("Private", None)]);
}

#[test]
fn a_recursive_generic_can_be_followed_to_any_depth() {
    let mut ty = Rose::<u8>::TYPE;
    for _ in 0..10 {
        let Kind::Class(rose) = ty.kind() else { panic!("not a class") };
        let Kind::List(kid) = rose.field(1).unwrap().ty().kind() else { panic!("not a list") };
        ty = kid;
    }
    assert_eq!(ty, Rose::<u8>::TYPE);
}

#[test]
fn kinds_follow_the_type_table() {
    #[derive(BamlSchema)]
    struct Meters(f64);
    assert!(matches!(i8::TYPE.kind(), Kind::Int { min: -128, max: 127, .. }));
    assert!(matches!(u128::TYPE.kind(), Kind::BigInt));
    assert!(matches!(Validated::<Box<f32>>::TYPE.kind(), Kind::Float));
    assert!(matches!(Cat::TYPE.kind(), Kind::Literal(Literal::String("cat"))));
    assert!(matches!(Meters::TYPE.kind(), Kind::Alias(alias) if alias.field(0).unwrap().ty() == f64::TYPE));
    assert!(matches!(BTreeSet::<u8>::TYPE.kind(), Kind::Set(_)));
    assert!(matches!(<[u8; 2]>::TYPE.kind(), Kind::Array(_, 2)));
    assert!(matches!(<(u8, bool)>::TYPE.kind(), Kind::Tuple([_, _])));
    assert!(matches!(Image::TYPE.kind(), Kind::Media("image")));
    assert!(matches!(Infallible::TYPE.kind(), Kind::Never));
    assert!(matches!(Vec::<u8>::TYPE.kind(), Kind::Opaque));
}

#[test]
fn equality_goes_by_identity() {
    let same = [Folder::TYPE, Box::<Folder>::TYPE, Validated::<Folder>::TYPE];
    let different = [Folder::TYPE, Rose::<u8>::TYPE, Rose::<i8>::TYPE, Vec::<Folder>::TYPE, u8::TYPE, i8::TYPE];
    assert_eq!(HashSet::from(same).len(), 1);
    assert_eq!(HashSet::from(different).len(), different.len());
}

#[test]
fn display_is_bamls_syntax() {
    #[derive(BamlSchema)]
    #[baml(untagged, inline)]
    enum Scalar {
        Int(i64),
        Text(String),
        Cat(Cat),
    }
    let cases = [
        (<()>::TYPE, "null"),
        (Option::<Vec<f32>>::TYPE, "float[]?"),
        (Option::<Option<bool>>::TYPE, "bool?"),
        (BTreeMap::<String, Vec<Option<i128>>>::TYPE, "map<string, bigint?[]>"),
        (Scalar::TYPE, r#"int | string | "cat""#),
        (Vec::<Scalar>::TYPE, r#"(int | string | "cat")[]"#),
        (Rose::<Folder>::TYPE, "Rose_Folder"),
        (Vec::<Image>::TYPE, "image[]"),
        (Vec::<u8>::TYPE, "uint8array"),
        (Vec::<Infallible>::TYPE, "never[]"),
        (serde_json::Value::TYPE, "json"),
    ];
    for (ty, spelling) in cases {
        assert_eq!(ty.to_string(), spelling);
    }
}

#[test]
fn the_alternate_form_declares_all_that_it_reaches() {
    let expected = r#"/// A folder.
class Folder {
  /// Without slashes.
  type string @alias("title") @description("Its name.")
  entries Entry[]
  access Access?
  size int @skip
  @@description("Holds files.")
}

type Entry = string | Folder

enum Access {
  /// Anyone.
  Public @alias("open")
  Private
}"#;
    assert_eq!(format!("{:#}", Folder::TYPE), expected);
}
