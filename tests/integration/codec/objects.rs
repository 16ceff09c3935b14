//! Keys: in any order, unknown, repeated, or shared between flattened parts.

use super::{failure, issues, paths};
use baml_schema::{BamlSchema, ErrorKind};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

#[derive(BamlSchema, Debug, PartialEq)]
struct Point {
    x: u8,
    xy: Option<u8>,
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(tag = "type")]
enum Shape {
    Dot(Point),
    Circle { radius: u8 },
}

#[derive(BamlSchema, Debug, PartialEq)]
struct Labelled {
    id: u8,
    #[baml(flatten)]
    labels: BTreeMap<String, String>,
    #[baml(flatten)]
    shape: Shape,
}

#[test]
fn keys_come_in_any_order_and_spelling() {
    for json in [r#"{"x":1,"xy":2}"#, r#" { "xy" : 2 , "x" : 1 } "#, r#"{"\u0078":1,"z":[{}],"x\u0079":2}"#] {
        assert_eq!(Point::from_json(json), Ok(Point { x: 1, xy: Some(2) }), "{json}");
    }
}

#[test]
fn a_tag_may_come_anywhere() {
    for json in [
        r#"{"type":"Circle","radius":1}"#,
        r#"{"radius":1,"type":"Circle"}"#,
        r#"{"other":{"type":"Dot"},"t\u0079pe":"Circl\u0065","radius":1}"#,
    ] {
        assert_eq!(Shape::from_json(json), Ok(Shape::Circle { radius: 1 }), "{json}");
    }
}

#[test]
fn a_repeated_key_is_refused_wherever_it_is() {
    assert_eq!(issues::<Point>(r#"{"x":1,"x":1}"#), ["/x: this key is given more than once"]);
    assert_eq!(paths::<Point>(r#"{"x":1,"\u0078":2}"#), ["/x"]);
    assert_eq!(paths::<Point>(r#"{"x":1,"z":1,"z":2}"#), ["/z"]);
    assert_eq!(paths::<Point>(r#"{"x":1,"z":[{"a":1,"a":1}]}"#), ["/z/0/a"]);
    assert_eq!(paths::<HashMap<String, u8>>(r#"{"a":1,"b":2,"a":3}"#), ["/a"]);
    assert_eq!(paths::<Value>(r#"[{"a":1,"a":1}]"#), ["/0/a"]);
    assert_eq!(paths::<Shape>(r#"{"type":"Dot","x":1,"type":"Dot"}"#), ["/type"]);
    assert_eq!(paths::<Shape>(r#"{"type":"Dot","x":1,"x":1}"#), ["/x"]);
    for key in ["id", "type", "radius", "label"] {
        let json = r#"{"id":1,"type":"Circle","radius":1,"label":"a"}"#;
        let value = &serde_json::from_str::<Value>(json).unwrap()[key];
        let error = failure::<Labelled>(&json.replace('}', &format!(r#","{key}":{value}}}"#)));
        let expected = format!("/{key}: this key is given more than once");
        assert!(error.kind() == ErrorKind::Shape && error.to_string().contains(&expected), "{error}");
    }
}

#[test]
fn a_repeated_set_item_is_refused() {
    assert_eq!(paths::<BTreeSet<u8>>("[1, 2, 1.0, 2]"), ["/2", "/3"]);
    assert_eq!(paths::<HashSet<String>>(r#"["a", "\u0061"]"#), ["/1"]);
}

#[test]
fn a_flattened_map_takes_only_what_no_other_part_does() {
    let labelled = Labelled::from_json(r#"{"a":"1","x":2,"radius":"3","id":4,"type":"Dot"}"#).unwrap();
    let labels = BTreeMap::from([("a".into(), "1".into()), ("radius".into(), "3".into())]);
    assert_eq!(labelled, Labelled { id: 4, labels, shape: Shape::Dot(Point { x: 2, xy: None }) });
}

#[test]
fn each_flattened_part_reports_its_own_issues() {
    assert_eq!(paths::<Labelled>(r#"{"id":null,"type":"Circle","radius":"big","a":1}"#), ["/id", "/radius", "/a"]);
    assert_eq!(paths::<Labelled>(r#"{"id":1,"type":"Circel","radius":1}"#), ["/type"]);
}

#[test]
fn only_the_holders_deny_unknown_fields_counts() {
    #[derive(BamlSchema)]
    #[baml(deny_unknown_fields)]
    struct Closed<T> {
        closed: bool,
        #[baml(flatten)]
        inner: T,
    }
    #[derive(BamlSchema)]
    struct Open<T> {
        open: bool,
        #[baml(flatten)]
        inner: T,
    }
    let json = r#"{"closed":true,"open":true,"x":1,"stray":1}"#;
    assert!(Open::<Closed<Point>>::from_json(json).is_ok());
    assert_eq!(paths::<Closed<Open<Point>>>(json), ["/stray"]);
    let misspelt = issues::<Closed<Open<Point>>>(r#"{"closde":true,"open":true,"x":1}"#);
    assert!(misspelt[0].ends_with(r#"Did you mean "closed"?"#), "{misspelt:?}");
}

#[test]
fn a_class_may_have_more_than_64_fields() {
    macro_rules! wide {
        ($($field:ident)*) => {
            #[derive(BamlSchema, Default)]
            struct Wide {
                $($field: u8,)*
            }
        };
    }
    wide!(
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4
        d5 d6 d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 g0 g1 g2 g3 g4 g5 g6 g7 g8 g9
    );
    let json = Wide { g9: 1, ..Wide::default() }.to_json().unwrap();
    assert_eq!(Wide::from_json(&json).unwrap().g9, 1);
    assert_eq!(paths::<Wide>(&json.replace("g7", "g8")), ["/g8", "/g7"]);
}

#[test]
fn a_type_with_drop_takes_a_default_and_is_dropped_once() {
    thread_local!(static DROPS: std::cell::Cell<u8> = const { std::cell::Cell::new(0) });

    #[derive(BamlSchema)]
    #[baml(default)]
    struct Session {
        user: String,
        host: String,
        #[baml(default = 3)]
        retries: u8,
        #[baml(skip)]
        log: Vec<String>,
        mode: Option<Mode>,
    }

    #[derive(BamlSchema)]
    enum Mode {
        Read,
        Write,
    }

    impl Default for Session {
        fn default() -> Self {
            Session { user: "guest".into(), host: "local".into(), retries: 0, log: vec!["new".into()], mode: None }
        }
    }

    impl Drop for Session {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + 1);
        }
    }

    impl Drop for Mode {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + 1);
        }
    }

    let session = Session::from_json(r#"{"user": "ann", "mode": "Write"}"#).unwrap();
    assert_eq!((&*session.user, &*session.host, session.retries, &*session.log[0]), ("ann", "local", 3, "new"));
    assert_eq!(DROPS.get(), 0);
}
