//! Anthropic's limits of 24 optional and 16 union-typed parameters.

use super::{keys, refusal, schema, subschemas, travels_as};
use baml_schema::BamlSchema;
use baml_schema::Dialect::Anthropic;
use serde_json::json;

/// The optional parameters and the unions.
fn spent<T: BamlSchema>() -> (usize, usize) {
    let schema = schema::<T>(Anthropic);
    subschemas(&schema).into_iter().fold((0, 0), |(optionals, unions), (_, node)| {
        let required = node["required"].as_array().map_or(0, Vec::len);
        (optionals + keys(&node["properties"]).len() - required, unions + usize::from(node.get("anyOf").is_some()))
    })
}

macro_rules! optionals {
    ($($name:ident { $($field:ident)* })*) => {$(
        #[derive(BamlSchema)]
        struct $name {
            $($field: Option<bool>,)*
        }
    )*};
}

optionals! {
    One { a }
    Three { a b c }
    Five { a b c d e }
    Thirteen { a b c d e f g h i j k l m }
    Thirty { a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 }
    Forty {
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9
        c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9
    }
}

#[derive(BamlSchema)]
struct Two<A, B> {
    first: A,
    second: B,
}

type Times4<T> = Two<Two<T, T>, Two<T, T>>;
type Times8<T> = Two<Times4<T>, Times4<T>>;

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(untagged)]
enum Scalar {
    Flag(bool),
    Text(String),
}

#[test]
fn fields_keep_their_order_while_the_budgets_allow() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Verdict {
        reasoning: Option<String>,
        #[baml(default = 2)]
        tries: u8,
        label: bool,
        note: Option<String>,
    }
    assert_eq!(schema::<Verdict>(Anthropic)["required"], json!(["reasoning", "tries", "label"]));
    assert_eq!(spent::<Verdict>(), (1, 2));
    let verdict = Verdict { reasoning: None, tries: 2, label: true, note: None };
    travels_as(Anthropic, &verdict, json!({"reasoning": null, "tries": 2, "label": true}));
}

#[test]
fn forty_optional_fields_fit_and_no_more() {
    assert_eq!(spent::<Forty>(), (24, 16));
    assert_eq!(schema::<Forty>(Anthropic)["required"][15], "b5");
    let (path, message) = refusal::<Two<One, Forty>>(Anthropic);
    assert_eq!(path, "/second");
    assert!(message.contains("at most 24 optional and 16 union-typed") && message.contains("41 more"), "{message}");
}

#[test]
fn fields_past_the_tenth_are_nullable_while_unions_last() {
    type Ten = Two<Five, Five>;
    assert_eq!(spent::<Five>(), (5, 0));
    assert_eq!(spent::<Ten>(), (10, 0));
    assert_eq!(spent::<Thirteen>(), (10, 3));
    // The first ones are required, so that all keep their order.
    assert_eq!(schema::<Thirteen>(Anthropic)["required"], json!(["a", "b", "c"]));
    assert_eq!(spent::<Two<Thirteen, Thirteen>>(), (10, 16));
    assert_eq!(spent::<Thirty>(), (14, 16));
}

#[test]
fn a_type_counts_once_for_each_use() {
    assert_eq!(spent::<Times8<Five>>(), (24, 16));
    refusal::<Two<Times8<Five>, One>>(Anthropic);
    // Items, and positions of one type, are written once.
    assert_eq!(spent::<Vec<(Five, Five)>>(), (5, 0));
}

#[test]
fn the_only_split_that_fits_is_found() {
    // Three fields are used 12 times each, and one is used 4 times: 12 + 4 unions, and 12 + 12 optionals.
    assert_eq!(spent::<Two<Times4<One>, Two<Times8<Three>, Times4<Three>>>>(), (24, 16));
}

#[test]
fn a_union_takes_null_at_no_cost() {
    #[derive(BamlSchema)]
    struct Choice {
        value: Option<Scalar>,
    }
    assert_eq!(spent::<Times8<Two<Choice, Choice>>>(), (0, 16));
    let (_, message) = refusal::<Two<Times8<Two<Choice, Choice>>, Vec<Scalar>>>(Anthropic);
    assert!(message.contains("17 that must be unions"), "{message}");
}

#[test]
fn a_flattened_enum_multiplies_its_holders_fields() {
    #[derive(BamlSchema)]
    #[baml(tag = "kind")]
    enum Kind {
        A { only: Option<u8> },
        B,
        C,
        D,
        E,
        F,
    }
    #[derive(BamlSchema)]
    struct Event {
        #[baml(flatten)]
        common: Five,
        #[baml(flatten)]
        kind: Kind,
    }
    let (optionals, unions) = spent::<Event>();
    assert_eq!(optionals + unions, 6 * 5 + 1 + 1);
}
