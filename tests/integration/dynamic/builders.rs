//! Enumerations and classes that are built at run time.

use super::{failure, streamed, travels_as};
use crate::documents::Documents;
use crate::support::DIALECTS;
use baml_schema::dynamic::{DynType, Field};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, Naming};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(BamlSchema)]
#[baml(description = "What it is about")]
enum Topic {
    #[baml(description = "Invoices and refunds")]
    Billing,
    Bug,
    Idea,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields, constraint = "this.low <= this.high")]
struct Span {
    low: i8,
    high: i8,
}

#[derive(BamlSchema)]
#[baml(untagged, inline)]
enum Either {
    Number(u8),
    Span(Span),
}

#[derive(BamlSchema)]
#[baml(description = "A ticket")]
struct Ticket {
    #[baml(description = "Paid seats", constraint = "this <= 100")]
    seats: u8,
    #[baml(constraint = "this != 'Idea'")]
    topic: Topic,
    #[baml(constraint = "this|length >= 2", constraint = "this|length <= super.seats")]
    note: Option<String>,
    spans: Vec<Span>,
    first: Option<Span>,
    #[baml(constraint = "this|length <= 2")]
    counts: BTreeMap<String, u8>,
    either: Either,
    extra: Value,
    #[baml(default = 3)]
    retries: u8,
}

fn twin() -> DynType {
    let topic = DynType::enumeration("Topic").description("What it is about");
    let topic = topic.value("Billing", "Invoices and refunds").value("Bug", "").value("Idea", "").build().unwrap();
    let span = DynType::class("Span")
        .field(Field::new("low", DynType::of::<i8>()))
        .field(Field::new("high", DynType::of::<i8>()));
    let span = span.closed().constraint("this.low <= this.high").build().unwrap();
    DynType::class("Ticket")
        .description("A ticket")
        .field(Field::new("seats", DynType::of::<u8>()).description("Paid seats").constraint("this <= 100"))
        .field(Field::new("topic", topic).constraint("this != 'Idea'"))
        .field(
            Field::new("note", DynType::of::<String>().optional())
                .constraint("this|length >= 2")
                .constraint("this|length <= super.seats"),
        )
        .field(Field::new("spans", span.clone().list()))
        .field(Field::new("first", span.clone().optional()))
        .field(Field::new("counts", DynType::of::<u8>().map()).constraint("this|length <= 2"))
        .field(Field::new("either", DynType::union([DynType::of::<u8>(), span])))
        .field(Field::new("extra", DynType::of::<Value>()))
        .field(Field::new("retries", DynType::of::<u8>()).default(json!(3)))
        .build()
        .unwrap()
}

#[test]
fn a_built_type_has_the_schema_prompt_and_verdicts_of_its_derived_twin() {
    let mut verdicts = [0, 0];
    for dialect in DIALECTS {
        let (derived, built) = (Codec::<Ticket>::new().dialect(dialect), Codec::for_type(&twin()).dialect(dialect));
        let whole = Codec::for_type(&DynType::of::<Ticket>()).dialect(dialect);
        let schema = derived.json_schema().unwrap();
        for codec in [&built, &whole] {
            assert_eq!(codec.json_schema().unwrap().to_string(), schema.to_string(), "{dialect:?}");
            assert_eq!((codec.output_format(), codec.name()), (derived.output_format(), derived.name()), "{dialect:?}");
        }
        let schema = crate::documents::described::with_json_texts(&schema);
        let mut documents = Documents::new(&schema, 5);
        for _ in 0..60 {
            let valid = documents.valid();
            for text in [documents.changed(&valid), valid].map(|document| document.to_string()) {
                let expected = derived.decode(&text).map(drop);
                assert_eq!(built.decode(&text).map(drop), expected, "{dialect:?}: {text}");
                assert_eq!(whole.decode(&text).map(drop), expected, "{dialect:?}: {text}");
                if let Ok(value) = built.decode(&text) {
                    assert_eq!(streamed(&built, &text), value, "{dialect:?}: {text}");
                    assert_eq!(built.check_constraints(&value), Ok(()));
                    assert!(
                        built.encode(&value).is_ok_and(|json| derived.decode(&json).is_ok()),
                        "{dialect:?}: {value}"
                    );
                }
                verdicts[usize::from(expected.is_ok())] += 1;
            }
        }
    }
    assert!(verdicts[0] > 100 && verdicts[1] > 30, "{verdicts:?}");
}

#[test]
fn it_displays_as_its_derived_twin_does() {
    assert_eq!(format!("{:#}", twin()), format!("{:#}", Ticket::TYPE));
    assert_eq!(twin().list().optional().to_string(), Option::<Vec<Ticket>>::TYPE.to_string());
    assert_eq!(DynType::of::<Either>().list().map().to_string(), "map<string, (int | Span)[]>");
    assert_eq!(Codec::for_type(&twin().list()).name(), "Ticket_list");
}

fn account() -> Codec<Value> {
    let account = DynType::class("Account")
        .field(Field::new("seats", DynType::of::<u32>()).constraint("this <= 500").default(json!(1)))
        .field(Field::new("renews", DynType::of::<bool>().optional()))
        .field(Field::new("limits", DynType::of::<u8>().map()).default(json!({"disk": 2})));
    Codec::for_type(&account.build().unwrap())
}

#[test]
fn an_absent_optional_stays_absent_and_a_default_is_filled_in() {
    assert_eq!(account().decode("{}"), Ok(json!({"seats": 1, "limits": {"disk": 2}})));
    assert_eq!(
        account().decode(r#"{"renews": null, "limits": {}}"#),
        Ok(json!({"seats": 1, "renews": null, "limits": {}}))
    );
    let strict = account().dialect(Dialect::OpenAi).decode(r#"{"seats": null, "renews": true, "limits": null}"#);
    assert_eq!(strict, Ok(json!({"seats": 1, "renews": true, "limits": {"disk": 2}})));
    travels_as(&account(), Dialect::Mcp, json!({"seats": 2, "limits": {}}), json!({"seats": 2, "limits": {}}));
}

#[test]
fn a_value_that_does_not_fit_is_not_encoded() {
    let encode = |value| failure(account().dialect(Dialect::OpenAi).encode(&value));
    assert_eq!(
        encode(json!({"seats": "2"})),
        (ErrorKind::Shape, vec![r#"/seats: expected an integer, found the string "2""#.into()])
    );
    assert_eq!(encode(json!({"seets": 2})).1, [r#"/seets: unknown key "seets". Did you mean "seats"?"#]);
    assert!(account().encode(&json!({"seats": 501})).is_ok());
    let broken = failure(account().check_constraints(&json!({"seats": 501})));
    assert_eq!(broken, (ErrorKind::Constraint, vec!["/seats: must satisfy `this <= 500`, found 501".into()]));
}

#[test]
fn replies_and_streams_work_on_it() {
    let reply = account().decode_reply("Sure: {Seats: '12', renews: True,}").unwrap();
    assert_eq!(reply.value, json!({"seats": 12, "renews": true, "limits": {"disk": 2}}));
    let mut stream = account().stream();
    stream.push(r#"{"seats": 900, "ren"#).unwrap();
    assert_eq!((stream.partial(), stream.issues()[0].path()), (&json!({"seats": 900}), "/seats"));
}

fn is_even(number: &u8) -> bool {
    number.is_multiple_of(2)
}

#[derive(BamlSchema)]
#[baml(refs(hosts = "Vec<String>"))]
struct Server {
    #[baml(via_str, alias = "address")]
    ip: std::net::Ipv4Addr,
    #[baml(constraint = "is_even(this)", default = 2)]
    cores: u8,
    #[baml(constraint = "this in hosts")]
    host: Option<String>,
}

#[test]
fn a_rust_type_inside_keeps_its_conversions_functions_and_refs() {
    let fleet = DynType::class("Fleet").field(Field::new("servers", DynType::of::<Server>().list())).build().unwrap();
    assert_eq!(failure(Codec::for_type(&fleet).decode("{}")).0, ErrorKind::Unbound);
    let codec = Codec::for_type(&fleet).bind("hosts", ["a"]);
    let good = json!({"servers": [{"address": "10.0.0.1"}]});
    assert_eq!(codec.decode_value(&good), Ok(good));
    let bad = json!({"servers": [{"address": "10.0.0"}, {"address": "10.0.0.1", "cores": 3, "host": "b"}]});
    let paths: Vec<_> =
        codec.decode_value(&bad).unwrap_err().issues().iter().map(|issue| issue.path().to_owned()).collect();
    assert_eq!(paths, ["/servers/0/address", "/servers/1/cores", "/servers/1/host"]);
    assert!(codec.naming(Naming::Declared).decode(r#"{"servers": [{"ip": "10.0.0.1"}]}"#).is_ok());
}

#[test]
fn a_mistake_is_refused_when_the_type_is_built() {
    let class = |field: Field| {
        DynType::class("Order").field(Field::new("tags", DynType::of::<Vec<Span>>())).field(field).build()
    };
    let number = || Field::new("count", DynType::of::<u8>());
    for (built, words) in [
        (DynType::enumeration("Empty").build(), "`Empty`: an enumeration with no values"),
        (DynType::enumeration("E").value("a", "").value("a", "").build(), "two members have the wire name `a`"),
        (DynType::class("").build(), "name cannot be empty"),
        (class(Field::new("tags", DynType::of::<u8>())), "two members have the wire name `tags`"),
        (
            class(number().default(json!(300))),
            "/count: `Order`: the default does not fit: expected an integer from 0 to 255",
        ),
        (class(number().constraint("this > 1").default(json!(1))), "the default does not fit: must satisfy `this > 1`"),
        (class(number().constraint("this >")), "(column 7)"),
        (class(number().constraint("this|lenght > 1")), "Did you mean `length`?"),
        (class(number().constraint("tags|length > 1")), "unknown name `tags`. Did you mean `super.tags`?"),
        (class(number().constraint("this > super.tag|length")), "`Order` has no field `tag`. Did you mean `tags`?"),
        (
            class(number().constraint("this.tags|length > 1")),
            "an integer has no field `tags`. `this` is the field's value",
        ),
        (
            class(number().constraint("super.tags|all(tag => tag.lwo < this)")),
            "`Span` has no field `lwo`. Did you mean `low`?",
        ),
        (class(number().constraint("is_even(this)")), "cannot call a Rust function"),
    ] {
        let (kind, issues) = failure(built);
        assert!(kind == ErrorKind::Unsupported && issues[0].contains(words), "{issues:?} lacks {words}");
    }
}

#[test]
fn a_long_chain_takes_no_stack() {
    let link = |inner: DynType, at: usize| {
        DynType::class(format!("C{at}")).field(Field::new("next", inner.optional())).build().unwrap()
    };
    let chain = (0..5_000).fold(DynType::of::<u8>(), link);
    assert_eq!(Codec::for_type(&chain).decode(r#"{"next": {}}"#), Ok(json!({"next": {}})));
    let lists = (0..100_000).fold(DynType::of::<u8>(), |inner, _| inner.list());
    assert_eq!(failure(Codec::for_type(&lists).json_schema()).0, ErrorKind::Limit);
}
