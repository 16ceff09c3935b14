//! Where a constraint can go, and what `this` and `super` are there.

use super::{NONE, failed, failing_paths, failures, failures_with, shown};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, Naming};
use serde_json::json;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Duration;

#[derive(BamlSchema, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[baml(constraint("this|length >= 2", message = "short"))]
struct Name(String);

#[test]
fn a_newtype_carries_its_constraint_everywhere() {
    #[derive(BamlSchema)]
    #[baml(constraint("this|length <= 3", message = "long"))]
    struct Nick(Name);

    #[derive(BamlSchema)]
    struct Uses {
        #[baml(constraint("this != 'x'", message = "taken"))]
        plain: Name,
        optional: Option<Box<Name>>,
        list: Vec<Nick>,
        set: BTreeSet<Name>,
        map: BTreeMap<Name, (u8, Name)>,
    }

    let document = json!({"plain": "x", "optional": "x", "list": ["x", "ok", "xxxx"], "set": ["ok", "a"], "map": {"a/": [1, "x"], "~": [1, "ok"]}});
    assert_eq!(
        failures::<Uses>(document),
        [
            "/plain: taken",
            "/plain: short",
            "/optional: short",
            "/list/0: short",
            "/list/2: long",
            "/set/1: short",
            "/map/a~1/1: short",
            "/map/~0: short",
        ]
    );
}

#[test]
fn an_option_field_is_checked_only_when_it_has_a_value() {
    type Maybe = Option<i32>;

    #[derive(BamlSchema)]
    #[baml(constraint("this.low is none or this.high is not none", message = "half a range"))]
    struct Range {
        #[baml(constraint = "this > 0")]
        low: Maybe,
        #[baml(constraint = "this > super.low|default(0)")]
        high: Box<Option<Option<i32>>>,
    }

    assert_eq!(failures::<Range>(json!({})), NONE);
    assert_eq!(failures::<Range>(json!({"low": null, "high": 1})), NONE);
    assert_eq!(failures::<Range>(json!({"low": 1})), ["half a range"]);
    assert_eq!(failing_paths::<Range>(json!({"low": 0, "high": 0})), ["/low", "/high"]);
}

#[test]
fn each_and_keys_nest_and_see_their_holder() {
    #[derive(BamlSchema)]
    struct Grid {
        width: usize,
        #[baml(each(constraint = "this|length == super.width", each(constraint = "this < 10")))]
        rows: Option<Vec<Vec<u16>>>,
        #[baml(keys(constraint = "this|length == 1"), each(keys(constraint = "this in super.links")))]
        links: BTreeMap<String, BTreeMap<String, bool>>,
        #[baml(each(constraint = "this > 0"), each(constraint = "this is none or this < 5"), default)]
        holes: Vec<Option<i8>>,
    }

    assert_eq!(
        failures::<Grid>(json!({"width": 1, "rows": [[1], [2]], "links": {"a": {"a": true}}, "holes": [1]})),
        NONE
    );
    assert_eq!(
        failing_paths::<Grid>(
            json!({"width": 1, "rows": [[10], [1, 2]], "links": {"ab": {"z": true}}, "holes": [null, 5]})
        ),
        ["/rows/0/0", "/rows/1", "/links/ab", "/links/ab/z", "/holes/0", "/holes/1"]
    );
}

#[test]
fn a_variant_is_checked_under_every_tagging() {
    macro_rules! paths {
        ([$($tagging:tt)*] $($document:tt),*) => {{
            #[derive(BamlSchema)]
            #[serde($($tagging)*)]
            enum Figure {
                #[baml(constraint = "this.inner < this.outer")]
                Ring {
                    #[baml(constraint = "this > 0")]
                    inner: i32,
                    #[baml(constraint = "this != super.inner")]
                    outer: i32,
                },
                #[baml(constraint = "this.side > 0")]
                Square(Side),
            }

            [$(failing_paths::<Figure>(json!($document))),*].concat()
        }};
    }

    #[derive(BamlSchema)]
    struct Side {
        side: i32,
    }

    assert_eq!(
        paths!([] {"Ring": {"inner": 1, "outer": 2}}, {"Ring": {"inner": 0, "outer": 0}}, {"Square": {"side": 0}}),
        ["/Ring/inner", "/Ring/outer", "/Ring", "/Square"]
    );
    assert_eq!(
        paths!([tag = "t"] {"t": "Ring", "inner": 0, "outer": 0}, {"t": "Square", "side": 1}, {"t": "Square", "side": 0}),
        ["/inner", "/outer", "", ""]
    );
    assert_eq!(
        paths!([tag = "t", content = "c"] {"t": "Ring", "c": {"inner": 0, "outer": 0}}, {"t": "Square", "c": {"side": 0}}),
        ["/c/inner", "/c/outer", "/c", "/c"]
    );
    assert_eq!(paths!([untagged] {"inner": 0, "outer": 0}, {"side": 1}, {"side": 0}), ["/inner", "/outer", "", ""]);
}

#[test]
fn enums_and_tuples_take_constraints() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this != 'Legacy'", constraint = "this != 'Retry' or this.times <= 3")]
    enum Policy {
        Legacy,
        Retry {
            times: u8,
        },
        #[baml(constraint = "this.0 <= this.1")]
        Between(u8, #[baml(constraint = "this - super.0 < 10")] u8),
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "this.0 < this.1")]
    struct Span(#[baml(constraint = "this >= 0")] i32, i32);

    let policies =
        json!(["Legacy", {"Retry": {"times": 3}}, {"Retry": {"times": 4}}, {"Between": [2, 1]}, {"Between": [1, 11]}]);
    assert_eq!(failing_paths::<Vec<Policy>>(policies), ["/0", "/2", "/3/Between", "/4/Between/1"]);
    assert_eq!(failing_paths::<Vec<Span>>(json!([[0, 1], [-1, -1]])), ["/1/0", "/1"]);
}

#[test]
fn flattened_parts_keep_their_constraints() {
    #[derive(BamlSchema)]
    #[baml(constraint("this.from <= this.to", message = "backwards"))]
    struct Range {
        #[baml(constraint = "this > 0")]
        from: u8,
        to: u8,
    }

    #[derive(BamlSchema)]
    #[baml(constraint("this.range.to <= this.limit", message = "past the limit"))]
    struct Query {
        limit: u8,
        #[baml(flatten)]
        range: Range,
        #[baml(
            flatten,
            constraint("this|length <= 1", message = "too many"),
            keys(constraint = "this|startswith('x-')")
        )]
        rest: BTreeMap<String, u8>,
    }

    assert_eq!(failures::<Query>(json!({"limit": 2, "from": 1, "to": 2, "x-a": 1})), NONE);
    assert_eq!(failures::<Query>(json!({"limit": 0, "from": 2, "to": 1})), ["backwards", "past the limit"]);
    assert_eq!(failing_paths::<Query>(json!({"limit": 2, "from": 0, "to": 2, "x-a": 1, "b": 1})), ["/from", "", "/b"]);
}

#[test]
fn a_private_field_of_another_type_can_be_read() {
    mod bank {
        #[derive(baml_schema::BamlSchema)]
        pub struct Account {
            balance: i64,
        }
    }

    #[derive(BamlSchema)]
    struct Withdrawal {
        account: bank::Account,
        #[baml(constraint = "this <= super.account.balance")]
        amount: i64,
    }

    assert_eq!(failures::<Withdrawal>(json!({"account": {"balance": 5}, "amount": 5})), NONE);
    assert_eq!(failing_paths::<Withdrawal>(json!({"account": {"balance": 5}, "amount": 6})), ["/amount"]);
}

#[test]
fn generic_and_recursive_types_take_constraints() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.low <= this.high")]
    struct Interval<T> {
        low: T,
        high: T,
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "this.children|all(child => child.weight.high < this.weight.low)")]
    struct Tree<T> {
        weight: Interval<T>,
        children: Vec<Tree<T>>,
    }

    let tree = |low, high, children| json!({"weight": {"low": low, "high": high}, "children": children});
    assert_eq!(failures::<Tree<u8>>(tree(5, 6, vec![tree(3, 4, vec![])])), NONE);
    assert_eq!(failing_paths::<Tree<f32>>(tree(4, 6, vec![tree(5, 4, vec![])])), ["/children/0/weight", ""]);
    assert_eq!(failing_paths::<Interval<String>>(json!({"low": "b", "high": "a"})), [""]);

    // Only an instance shows this mistake.
    let error = Codec::<Interval<bool>>::new().json_schema().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains("cannot order a boolean against a boolean"), "{error}");
}

#[test]
fn a_default_is_checked_like_any_value() {
    #[derive(BamlSchema)]
    struct Paging {
        #[baml(default = 10, constraint = "this <= super.total")]
        size: u32,
        total: u32,
    }

    assert_eq!(failures::<Paging>(json!({"total": 10})), NONE);
    assert_eq!(failures::<Paging>(json!({"total": 9})), ["/size: must satisfy `this <= super.total`, found 10"]);
}

#[test]
fn a_skipped_field_is_checked_only_where_it_is_read() {
    #[derive(BamlSchema)]
    struct Scored {
        #[baml(skip, constraint = "this > 0")]
        score: u8,
    }

    assert_eq!(failures::<Scored>(json!({"score": 0})), NONE);
    assert_eq!(failures_with(&Codec::<Scored>::new().naming(Naming::Declared), json!({"score": 0})).len(), 1);
}

#[test]
fn values_on_a_scale_compare_by_their_place_on_it() {
    #[derive(BamlSchema)]
    struct Probe {
        #[baml(constraint = "'10.0.0.9' <= this <= '10.0.0.10'")]
        host: IpAddr,
        #[baml(constraint("this <= 'PT1M'", message = "{this} is long"))]
        timeout: Duration,
    }

    let probe = |last, seconds| Probe { host: [10, 0, 0, last].into(), timeout: Duration::from_secs(seconds) };
    assert_eq!(probe(10, 60).check_constraints(), Ok(()));
    assert_eq!(failed(probe(11, 60).check_constraints()).len(), 1);
    assert_eq!(shown(&failed(probe(9, 61).check_constraints())), ["/timeout: 61s is long"]);
}

#[test]
fn a_value_built_in_rust_is_checked_on_request_and_encodes_regardless() {
    #[derive(BamlSchema)]
    struct Team {
        #[baml(alias = "people", constraint("this|length >= 3", message = "small"))]
        members: Vec<Name>,
    }

    let team = Team { members: vec![Name("Al".into()), Name("B".into())] };
    assert_eq!(team.to_json().unwrap(), r#"{"people":["Al","B"]}"#);
    assert_eq!(shown(&failed(team.check_constraints())), ["/people: small", "/people/1: short"]);
    let declared = Codec::<Team>::new().naming(Naming::Declared).check_constraints(&team).unwrap_err();
    assert_eq!((declared.issues()[1].path(), declared.raw(), declared.payload()), ("/members/1", None, None));
    assert_eq!(shown(&failed(team.members[..].check_constraints())), ["/1: short"]);
}

#[test]
fn a_value_that_holds_itself_is_an_error() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.next != this")]
    struct Link {
        next: Option<Rc<RefCell<Link>>>,
    }

    let link = Rc::new(RefCell::new(Link { next: None }));
    assert_eq!(link.check_constraints(), Ok(()));
    link.borrow_mut().next = Some(link.clone());
    assert_eq!(link.check_constraints().unwrap_err().kind(), ErrorKind::Limit);
    link.borrow_mut().next = None;
}

#[test]
fn every_dialect_enforces_every_constraint() {
    #[derive(BamlSchema)]
    struct Stock {
        #[baml(keys(constraint = "this|length == 1"), each(constraint = "this <= super.limit"))]
        counts: BTreeMap<String, u8>,
        #[baml(constraint = "this % 2 == 0")]
        limit: u8,
    }

    let stock = |key: &str, count, limit| vec![Stock { counts: [(key.to_owned(), count)].into(), limit }];
    for dialect in [Dialect::Canonical, Dialect::Mcp, Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini] {
        let codec = Codec::<Vec<Stock>>::new().dialect(dialect);
        assert_eq!(failures_with(&codec, codec.encode_value(&stock("a", 2, 2)).unwrap()), NONE);
        let (wrong, document) = (stock("ab", 4, 3), codec.encode_value(&stock("ab", 4, 3)).unwrap());
        let issues = failed(codec.decode_value(&document).map(drop));
        assert_eq!(issues.len(), 3, "{dialect:?}");
        assert!(issues.iter().all(|issue| document.pointer(issue.path()).is_some()), "{dialect:?}: {issues:?}");
        assert_eq!(failed(codec.check_constraints(&wrong)), issues, "{dialect:?}");
    }
}
