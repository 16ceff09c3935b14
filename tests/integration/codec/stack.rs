//! The deepest documents fit the 2 MB stack of a spawned thread, without optimization too.

use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, Validated};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

/// An overflow aborts the tests.
fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

/// Nests `open` and `close` as deep as the limit lets them, around a good middle and then around each bad one.
fn assert_fits<T: BamlSchema>(open: &'static str, close: &'static str, good: &'static str, bad: &'static [&str]) {
    let nested = move |middle: &str| {
        let levels = |text: &str| text.matches(['{', '[']).count();
        let times = (128 - levels(middle)) / (levels(open) - open.matches(['}', ']']).count());
        open.repeat(times) + middle + &close.repeat(times)
    };
    on_small_stack(move || {
        let value = T::from_json(&nested(good)).unwrap();
        value.check_constraints().unwrap();
        T::from_json(&value.to_json().unwrap()).unwrap();
        let _ = Codec::new().dialect(Dialect::OpenAi).encode(&value);
        for middle in bad {
            let error = T::from_json(&nested(middle)).err().unwrap();
            assert!(matches!(error.kind(), ErrorKind::Shape | ErrorKind::Constraint), "{error}");
            let _ = error.payload();
        }
    });
}

macro_rules! wide_enum {
    ($name:ident #[$tagging:meta] $($variant:ident)*) => {
        #[derive(BamlSchema)]
        #[$tagging]
        enum $name {
            Leaf { #[baml(constraint = "this < 9")] n: u8 },
            $($variant { a: Option<String>, b: Option<String>, c: Option<Vec<String>>, next: Box<$name> },)*
        }
    };
}

macro_rules! wide_enums {
    ($($name:ident #[$tagging:meta];)*) => {$(
        wide_enum!($name #[$tagging]
            A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 C0 C1 C2 C3 C4 C5 C6 C7 C8 C9
            D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 E0 E1 E2 E3 E4 E5 E6 E7 E8 E9 F0 F1 F2 F3 F4 F5 F6 F7 F8 F9);
    )*};
}

#[test]
fn an_enum_of_many_variants() {
    wide_enums! {
        Internal #[serde(tag = "t")];
        External #[serde(deny_unknown_fields)];
    }
    let bad = &[r#"{"t":"Leaf","n":-1}"#, r#"{"t":"Leaf","n":9}"#];
    assert_fits::<Internal>(r#"{"t":"F9","next":"#, "}", r#"{"t":"Leaf","n":1}"#, bad);
    assert_fits::<Internal>(r#"{"next":"#, r#","t":"F9"}"#, r#"{"t":"Leaf","n":1}"#, bad);
    assert_fits::<External>(r#"{"F9":{"next":"#, "}}", r#"{"Leaf":{"n":1}}"#, &[r#"{"Leaf":{"n":-1}}"#]);
}

#[test]
fn untagged_enums_inside_each_other() {
    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Outer {
        Map(BTreeMap<String, bool>),
        Middle(Middle),
    }

    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Middle {
        Pair { left: u8, right: u8 },
        Inner(Inner),
    }

    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Inner {
        Leaf {
            #[baml(constraint = "this < 9")]
            n: u8,
        },
        Node {
            next: Box<Outer>,
        },
    }

    assert_fits::<Outer>(r#"{"next":"#, "}", r#"{"n":1}"#, &[r#"{"n":-1}"#, r#"{"n":9}"#]);
}

#[test]
fn flattened_parts_inside_each_other() {
    #[derive(BamlSchema)]
    struct Outer {
        id: Option<u8>,
        #[serde(flatten)]
        middle: Middle,
    }

    #[derive(BamlSchema)]
    struct Middle {
        #[serde(flatten)]
        inner: Inner,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }

    #[derive(BamlSchema)]
    enum Inner {
        Leaf(#[baml(constraint = "this < 9")] u8),
        Node(Option<Box<Outer>>),
    }

    assert_fits::<Outer>(r#"{"Node":"#, "}", r#"{"Leaf":1}"#, &[r#"{"Leaf":-1}"#, r#"{"Leaf":9}"#]);
}

#[test]
fn many_wrappers_at_each_level() {
    #[derive(BamlSchema)]
    struct Link(Option<Arc<Mutex<Validated<Node>>>>);

    #[derive(BamlSchema)]
    #[baml(constraint("this.n != '1'", warning), constraint = "this.next == this.next")]
    struct Node {
        #[baml(via_str, constraint = "this != super.n ~ '0' and this != '9'")]
        n: u8,
        next: Link,
    }

    assert_fits::<Link>(r#"{"n":"01","next":"#, "}", r#"{"n":"1"}"#, &[r#"{"n":1}"#, r#"{"n":"9"}"#]);
}

#[test]
fn lists_sets_and_free_form_json() {
    #[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
    #[baml(constraint = "this|unique|length < 2")]
    struct Set(BTreeSet<Set>);

    #[derive(BamlSchema)]
    #[baml(constraint = "[this]|unique == [this]")]
    struct Json(Value);

    assert_fits::<Set>("[", "]", "[]", &["[1]", "[[],[[]]]"]);
    assert_fits::<Json>(r#"{"a":"#, "}", "[]", &[r#"{"a":1,"a":2}"#]);
}

#[test]
fn four_types_on_each_level() {
    type Ballast = Option<[String; 6]>;

    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Choice<T> {
        Other { ballast: Ballast, other: u8 },
        Inner(T),
    }

    #[derive(BamlSchema)]
    struct Node {
        ballast: Ballast,
        #[baml(constraint = "this < 9")]
        n: Option<u8>,
        next: Option<Box<Choice<Choice<Choice<Node>>>>>,
    }

    assert_fits::<Node>(r#"{"next":"#, "}", r#"{"n":1}"#, &[r#"{"n":-1}"#, r#"{"n":9}"#]);
}
