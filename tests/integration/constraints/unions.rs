//! Constraints in the choice of a union's member.

use super::{NONE, failures, failures_with};
use baml_schema::{BamlSchema, Codec, Validated};
use serde_json::json;

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(constraint = "'@' in this")]
struct Email(String);

#[test]
fn a_hard_constraint_rules_a_member_out() {
    fn is_odd(number: &i64) -> bool {
        number % 2 != 0
    }

    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(untagged)]
    enum Contact {
        Email(Email),
        #[baml(constraint = r"this|matches('^\d+$')")]
        Phone(String),
        Odd(#[baml(constraint = "is_odd(this)")] i64),
        Span {
            from: u8,
            #[baml(constraint = "this > super.from")]
            to: u8,
        },
        Other(serde_json::Value),
    }

    let contacts =
        Vec::<Contact>::from_json(r#"["a@b", "123", "x", 3, 4, {"from": 1, "to": 2}, {"from": 2, "to": 1}]"#);
    assert_eq!(
        contacts.unwrap(),
        [
            Contact::Email(Email("a@b".into())),
            Contact::Phone("123".into()),
            Contact::Other(json!("x")),
            Contact::Odd(3),
            Contact::Other(json!(4)),
            Contact::Span { from: 1, to: 2 },
            Contact::Other(json!({"from": 2, "to": 1})),
        ]
    );
}

#[test]
fn serde_s_untagged_takes_the_first_member_that_passes() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[serde(untagged)]
    enum Recipients {
        Emails(Vec<Email>),
        Names(Vec<String>),
    }

    assert_eq!(Recipients::from_json(r#"["a@b"]"#), Ok(Recipients::Emails(vec![Email("a@b".into())])));
    assert_eq!(Recipients::from_json(r#"["a@b", "c"]"#), Ok(Recipients::Names(vec!["a@b".into(), "c".into()])));
}

#[test]
fn a_constraint_on_the_enum_helps_to_choose() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(untagged, constraint = "this != 'Small' or this.0 < 10")]
    enum Size {
        Small(u8),
        Large(u32),
    }

    assert_eq!(Vec::<Size>::from_json("[9, 10]"), Ok(vec![Size::Small(9), Size::Large(10)]));
}

#[test]
fn a_warning_or_a_ref_does_not_choose() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(untagged, refs(cap = "u8"))]
    enum Amount {
        #[baml(constraint("this < cap", message = "over the cap"), constraint("this > 0", warning))]
        Capped(u8),
        Free(f64),
    }

    let codec = Codec::<Validated<Amount>>::new().bind("cap", 5);
    let warned = codec.decode("0").unwrap();
    assert_eq!((warned.value, warned.failed_constraints.len()), (Amount::Capped(0), 1));
    assert_eq!(failures_with(&codec, json!(5)), ["over the cap"]);
    assert_eq!(failures_with(&codec, json!(5.5)), NONE);
}

#[test]
fn when_no_member_passes_the_closest_one_says_why() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Target {
        Place {
            city: String,
        },
        Person {
            #[baml(constraint("this >= 18", message = "a minor"))]
            age: u8,
        },
    }

    let [only] = &failures::<Vec<Target>>(json!([{"age": 18}, {"age": 17}]))[..] else { panic!() };
    assert!(only.starts_with("/1/age: a minor"), "{only}");
}
