//! Inputs and values that are too deep or too large, or made to be slow. A slow one would hang, so none is timed.

use super::{failure, paths};
use baml_schema::{BamlSchema, Codec, Error, ErrorKind};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

const MANY: usize = 100_000;

#[derive(BamlSchema)]
struct List {
    #[baml(constraint = "this > 0")]
    value: u8,
    next: Option<Box<List>>,
}

impl List {
    fn of_length(length: usize) -> List {
        (1..length).fold(List { value: 1, next: None }, |next, _| List { value: 1, next: Some(Box::new(next)) })
    }
}

impl Drop for List {
    fn drop(&mut self) {
        while let Some(mut next) = self.next.take() {
            self.next = next.next.take();
        }
    }
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

fn object_of(count: usize, member: impl Fn(usize) -> String) -> String {
    format!("{{{}}}", (0..count).map(member).collect::<Vec<_>>().join(","))
}

#[track_caller]
fn assert_limit<T>(result: Result<T, Error>) {
    let error = result.err().expect("no limit was reached");
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.to_string().len() < 200, "{error}");
}

#[test]
fn the_default_depth_is_128() {
    let list = |depth| nested(r#"{"value":1,"next":"#, "null", "}", depth);
    assert_eq!(List::from_json(&list(128)).unwrap().to_json().unwrap(), list(128));
    assert_limit(List::from_json(&list(129)));
    assert_limit(List::of_length(129).to_json());
    assert!(List::of_length(128).check_constraints().is_ok());
    assert!(Value::from_json(&nested("[", "", "]", 128)).is_ok());
    assert_limit(Value::from_json(&nested("[", "", "]", 129)));
}

#[test]
fn depth_counts_in_ignored_and_misshapen_values_too() {
    let deep = nested("[", "", "]", MANY);
    assert_limit(List::from_json(&format!(r#"{{"value":1,"ignored":{deep}}}"#)));
    assert_limit(u8::from_json(&deep));
    assert_limit(Value::from_json(&"[".repeat(MANY)));
}

#[test]
fn both_limits_can_be_set() {
    let shallow = Codec::<Value>::new().max_depth(2);
    assert!(shallow.decode("[[1]]").is_ok());
    assert_limit(shallow.decode("[[[]]]"));
    assert_limit(shallow.decode_value(&json!([[[]]])));
    assert_limit(shallow.encode_value(&json!([{"a": {}}])));
    let deeper = Codec::<List>::new().max_depth(200);
    assert!(deeper.decode(&deeper.encode(&List::of_length(200)).unwrap()).is_ok());

    let short = Codec::<String>::new().max_bytes(5);
    assert!(short.decode(r#""abc""#).is_ok() && short.encode(&"abc".into()).is_ok());
    assert_limit(short.decode(r#""abcd""#));
    assert_limit(short.encode(&"abcd".into()));
}

#[test]
fn the_default_size_is_64_mib() {
    let error = failure::<Value>(&" ".repeat((64 << 20) + 1));
    assert_eq!((error.kind(), error.raw()), (ErrorKind::Limit, None));
}

#[test]
fn a_deep_value_built_in_rust_is_refused() {
    let list = List::of_length(MANY);
    assert_limit(list.to_json());
    assert_limit(list.check_constraints());
    assert_limit(Codec::new().encode_value(&list));
}

#[test]
fn a_cycle_built_in_rust_is_refused() {
    #[derive(BamlSchema)]
    struct Node {
        #[baml(constraint = "this > 0")]
        value: u8,
        next: RefCell<Vec<Rc<Node>>>,
    }
    let node = Rc::new(Node { value: 1, next: RefCell::default() });
    node.next.replace(vec![node.clone(), node.clone()]);
    assert_limit(node.to_json());
    assert_limit(node.check_constraints());
    node.next.take();

    #[derive(BamlSchema)]
    struct Locked(Option<Arc<Mutex<Locked>>>);
    let lock = Arc::new(Mutex::new(Locked(None)));
    lock.lock().unwrap().0 = Some(lock.clone());
    assert_limit(lock.to_json());

    #[derive(BamlSchema)]
    struct InPlace(RefCell<Option<Rc<InPlace>>>);
    let in_place = Rc::new(InPlace(RefCell::default()));
    in_place.0.replace(Some(in_place.clone()));
    assert_limit(in_place.to_json());
}

#[test]
fn shared_pointers_cannot_encode_to_any_size() {
    #[derive(BamlSchema)]
    struct Doubling(Vec<Rc<Doubling>>);
    let value = (0..100).fold(Rc::new(Doubling(Vec::new())), |half, _| Rc::new(Doubling(vec![half.clone(), half])));
    assert_limit(Codec::new().max_bytes(1 << 16).encode(&value));
}

#[test]
fn huge_exponents_and_long_digit_runs() {
    let (nines, zeros) = ("9".repeat(MANY), "0".repeat(MANY));
    for text in [format!("1e{nines}"), nines.clone(), format!("-{nines}.5")] {
        assert_eq!(failure::<u64>(&text).kind(), ErrorKind::Shape);
        assert_eq!(failure::<f64>(&text).kind(), ErrorKind::Shape);
    }
    assert_eq!(u8::from_json(&format!("1{zeros}e-{MANY}")), Ok(1));
    assert_eq!(u8::from_json(&format!("0.{zeros}7e{}", MANY + 1)), Ok(7));
    assert_eq!(f64::from_json(&format!("0.{nines}")), Ok(1.0));
    assert_eq!(failure::<i128>(&format!("\"{nines}\"")).kind(), ErrorKind::Shape);
}

#[test]
fn a_hundred_thousand_keys() {
    #[derive(BamlSchema)]
    struct Open {
        key0: u8,
    }
    #[derive(BamlSchema)]
    #[baml(deny_unknown_fields)]
    struct Closed {
        absent: u8,
    }
    #[derive(BamlSchema)]
    struct Flat {
        #[baml(flatten)]
        open: Open,
        #[baml(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let json = object_of(MANY, |index| format!("\"key{index}\":1"));
    assert!(Open::from_json(&json).is_ok());
    assert_eq!(Flat::from_json(&json).unwrap().rest.len(), MANY - 1);
    assert_eq!(failure::<Closed>(&json).issues().len(), 100);
    assert_eq!(failure::<Open>(&object_of(MANY, |index| format!("\"key{}\":1", index / 2))).issues().len(), 100);
}

#[test]
fn big_sets() {
    let mut items: Vec<usize> = (0..MANY).collect();
    assert_eq!(HashSet::<usize>::from_json(&items.to_json().unwrap()).unwrap().len(), MANY);
    items.push(7);
    assert_eq!(paths::<BTreeSet<usize>>(&items.to_json().unwrap()), [format!("/{MANY}")]);
}

#[test]
fn nested_untagged_unions_take_polynomial_time() {
    macro_rules! check {
        ($untagged:meta) => {{
            #[derive(BamlSchema)]
            #[$untagged]
            enum Tree {
                A { next: Box<Tree>, a: u8 },
                B { next: Box<Tree>, b: u8 },
                C { next: Box<Tree>, c: u8 },
                Leaf(u8),
            }
            let json = |leaf| nested(r#"{"next":"#, leaf, r#","c":1,"unread":1}"#, 128);
            assert!(matches!(Tree::from_json(&json("1")), Ok(Tree::C { .. })));
            assert_eq!(paths::<Tree>(&json("true")), ["/next".repeat(128)]);
        }};
    }
    check!(baml(untagged));
    check!(serde(untagged));
}

#[test]
fn nested_tags_and_flattened_parts_take_polynomial_time() {
    #[derive(BamlSchema)]
    #[baml(tag = "type")]
    enum Tagged {
        Wrap(Holder),
        #[baml(untagged)]
        Other(Holder),
    }
    #[derive(BamlSchema)]
    struct Holder {
        id: u8,
        #[baml(flatten)]
        choice: Choice,
    }
    #[derive(BamlSchema)]
    enum Choice {
        Left(Box<Tagged>),
        Right(Box<Tagged>),
        End(u8),
    }
    let json = |end| nested(r#"{"Right":"#, end, r#","id":1,"type":"Wrap"}"#, 32);
    assert!(Tagged::from_json(&json(r#"{"End":1,"id":1}"#)).is_ok());
    assert_eq!(paths::<Tagged>(&json(r#"{"End":true,"id":1}"#)), ["/Right".repeat(32) + "/End"]);
}

#[test]
fn flattened_members_that_claim_different_keys_take_polynomial_time() {
    #[derive(BamlSchema)]
    struct Holder {
        #[baml(flatten)]
        step: Step,
        #[baml(flatten)]
        rest: BTreeMap<String, Value>,
    }
    #[derive(BamlSchema)]
    #[baml(tag = "type")]
    enum Step {
        Tagged {
            next: Option<Box<Holder>>,
            missing: u8,
        },
        #[baml(untagged)]
        Bare {
            next: Option<Box<Holder>>,
        },
    }
    assert!(Holder::from_json(&nested(r#"{"type":"Tagged","next":"#, "null", "}", 40)).is_ok());
}
