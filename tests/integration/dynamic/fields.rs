//! `#[baml(dynamic)]` and `Codec::define`.

use super::failure;
use crate::support::{DIALECTS, validator};
use baml_schema::dynamic::{DynType, Field};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind};
use serde_json::{Map, Value, json};

#[derive(BamlSchema, Debug, PartialEq)]
struct Ticket {
    title: String,
    #[baml(dynamic = "category", constraint = "this != super.title")]
    category: String,
    #[baml(dynamic = "category")]
    also: Option<Vec<String>>,
    #[baml(dynamic = "payload")]
    payload: Value,
    #[baml(flatten, dynamic = "custom")]
    custom: Map<String, Value>,
}

fn category() -> DynType {
    DynType::enumeration("Category").value("billing", "Invoices and refunds").value("bug", "").build().unwrap()
}

fn built() -> DynType {
    let seats = Field::new("seats", DynType::of::<u32>()).description("Paid seats").constraint("this <= 500");
    DynType::class("Custom").field(seats).field(Field::new("quotas", DynType::of::<u8>().map())).build().unwrap()
}

fn imported() -> DynType {
    let quotas = json!({"type": "object", "additionalProperties": {"type": "integer"}});
    let seats = json!({"type": "integer", "description": "Paid seats", "maximum": 500});
    DynType::from_json_schema(
        &json!({"properties": {"seats": seats, "quotas": quotas}, "required": ["seats", "quotas"]}),
    )
    .unwrap()
}

fn codec(custom: &DynType) -> Codec<Ticket> {
    Codec::new().define("category", &category()).define("custom", custom).define("payload", &custom.clone().list())
}

fn ticket(seats: u32) -> Ticket {
    let custom = json!({"seats": seats, "quotas": {"disk": 2}});
    let (title, category, also) = ("Hi".into(), "bug".into(), Some(vec!["billing".into()]));
    Ticket { title, category, also, payload: json!([custom]), custom: custom.as_object().unwrap().clone() }
}

#[test]
fn a_defined_type_holds_in_every_dialect() {
    for (custom, dialect) in [built(), imported()].iter().flat_map(|custom| DIALECTS.map(|dialect| (custom, dialect))) {
        let codec = codec(custom).dialect(dialect);
        let (schema, document) = (codec.json_schema().unwrap(), codec.encode_value(&ticket(3)).unwrap());
        assert_eq!(crate::dialects::rules::breaches(&schema, dialect), [""; 0]);
        assert!(validator(&schema).is_valid(&document), "{dialect:?}: {document}");
        assert_eq!(codec.decode_value(&document), Ok(ticket(3)), "{dialect:?}");
        assert!(
            ["Paid seats", "- billing: Invoices and refunds"]
                .iter()
                .all(|text| codec.output_format().unwrap().contains(text))
        );

        let too_many = codec.encode(&ticket(501)).unwrap();
        for error in [codec.decode(&too_many).unwrap_err(), codec.check_constraints(&ticket(501)).unwrap_err()] {
            let paths: Vec<_> = error.issues().iter().map(|issue| issue.path()).collect();
            assert_eq!(
                (error.kind(), paths),
                (ErrorKind::Constraint, vec!["/payload/0/seats", "/seats"]),
                "{dialect:?}"
            );
        }
    }
}

#[test]
fn a_dialect_reshapes_it_with_the_rest() {
    let document = codec(&built()).dialect(Dialect::OpenAi).encode_value(&ticket(3)).unwrap();
    assert_eq!(document["quotas"], json!([{"key": "disk", "value": 2}]));
    assert_eq!(document["payload"][0]["quotas"], document["quotas"]);
}

#[test]
fn a_reply_is_fitted_to_it() {
    let reply = "{title: Hi, category: 'Bug', also: BILLING, payload: [], Seats: '3', quotas: {}, other: 1}";
    let value = codec(&built()).decode_reply(reply).unwrap().value;
    assert_eq!((&*value.category, value.also), ("bug", Some(vec!["billing".to_owned()])));
    assert_eq!(Value::from(value.custom), json!({"seats": 3, "quotas": {}}));
    let wrong = r#"{"title": "bug", "category": "bug", "also": ["biling"], "payload": [], "seats": 1, "quotas": {}}"#;
    let expected = r#"/also/0: expected "billing" or "bug", found the string "biling". Did you mean "billing"?"#;
    assert_eq!(failure(codec(&built()).decode(wrong)).1, [expected]);
    assert_eq!(
        failure(codec(&built()).decode(&wrong.replace("biling", "bug"))).1,
        [r#"/category: must satisfy `this != super.title`, found "bug""#]
    );
}

#[test]
fn until_it_is_defined_it_has_its_rust_type_and_does_not_decode() {
    assert_eq!(Ticket::json_schema()["properties"]["category"], json!({"type": "string"}));
    assert!(ticket(1).to_json().is_ok());
    let (kind, issues) =
        failure(Codec::<Ticket>::new().define("category", &category()).define("custom", &built()).decode("{}"));
    assert_eq!(
        (kind, issues),
        (
            ErrorKind::Unbound,
            vec![r#"the dynamic field "payload" has no type. Call `Codec::define("payload", ..)`"#.into()]
        )
    );
}

#[test]
fn a_wrong_definition_is_unbound_from_every_method() {
    for (codec, words) in [
        (
            codec(&built()).define("categroy", &category()),
            r#"no field has `#[baml(dynamic = "categroy")]`. Did you mean "category"?"#,
        ),
        (codec(&built()).define("category", &category().optional()), "its field is a `String`"),
        (codec(&built()).define("custom", &category()), "its field is a `Map`"),
    ] {
        let errors = [
            codec.json_schema().err(),
            codec.output_format().err(),
            codec.decode("{}").err(),
            codec.encode(&ticket(1)).err(),
            codec.stream().push("{").err(),
        ];
        for error in errors.map(Option::unwrap) {
            assert!(error.kind() == ErrorKind::Unbound && error.to_string().contains(words), "{error}");
        }
    }
    let clash = DynType::class("Custom").field(Field::new("title", DynType::of::<u8>())).build().unwrap();
    assert!(failure(codec(&clash).json_schema()).1[0].contains("two members have the wire name `title`"));
}
