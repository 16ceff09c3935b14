//! Warnings, and the `Validated` that takes each.

use super::{failures, shown};
use baml_schema::{BamlSchema, Error, ErrorKind, Issue, Validated};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

#[derive(BamlSchema, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[baml(constraint("this|length <= 3", message = "long", warning))]
struct Tag(String);

fn warnings<T>(validated: &Validated<T>) -> Vec<String> {
    shown(&validated.failed_constraints)
}

#[test]
fn the_nearest_validated_takes_a_warning() {
    #[derive(BamlSchema)]
    #[baml(constraint("this.loose != this.held", message = "same", warning))]
    struct Post {
        loose: Tag,
        held: Validated<Tag>,
        #[baml(alias = "many", constraint("this|length < 2", message = "many", warning))]
        list: Validated<Vec<Tag>>,
        items: Vec<Validated<Tag>>,
    }

    let json = r#"{"loose": "long", "held": "long", "many": ["ok", "long"], "items": ["long", "ok"]}"#;
    let post = Validated::<Post>::from_json(json).unwrap();
    assert_eq!(warnings(&post), ["/loose: long", "same"]);
    assert_eq!(warnings(&post.held), ["/held: long"]);
    assert_eq!(warnings(&post.list), ["/many: many", "/many/1: long"]);
    assert_eq!(post.items.iter().map(warnings).collect::<Vec<_>>(), [vec!["/items/0: long"], vec![]]);
    assert_eq!(warnings(&Post::from_json(json).unwrap().held), ["/held: long"]);
}

#[test]
fn a_field_s_validated_may_lie_inside_or_outside_its_wrappers() {
    #[derive(BamlSchema)]
    struct Numbers {
        #[baml(constraint("this > 0", message = "low", warning))]
        inside: Option<Box<Validated<i8>>>,
        #[baml(constraint("this > 0", message = "low", warning))]
        outside: Validated<Option<i8>>,
        #[baml(each(constraint("this > 0", message = "low", warning)))]
        each_inside: Vec<Validated<i8>>,
        #[baml(each(constraint("this > 0", message = "low", warning)))]
        each_outside: Validated<BTreeMap<String, i8>>,
        #[baml(via_str, constraint("this|length == 1", message = "wide", warning))]
        converted: Validated<u8>,
    }

    let json = r#"{"inside": 0, "outside": 0, "each_inside": [1, 0], "each_outside": {"a": 0}, "converted": "10"}"#;
    let numbers = Numbers::from_json(json).unwrap();
    assert_eq!(warnings(&numbers.inside.unwrap()), ["/inside: low"]);
    assert_eq!(warnings(&numbers.outside), ["/outside: low"]);
    assert_eq!(warnings(&numbers.each_inside[1]), ["/each_inside/1: low"]);
    assert_eq!(warnings(&numbers.each_outside), ["/each_outside/a: low"]);
    assert_eq!(warnings(&numbers.converted), ["/converted: wide"]);
    let absent = Numbers::from_json(r#"{"each_inside": [], "each_outside": {}, "converted": "1"}"#).unwrap();
    assert_eq!((absent.outside.value, absent.outside.failed_constraints), (None, vec![]));
}

#[test]
fn warnings_reach_values_that_cannot_be_changed_afterwards() {
    type Shared = (BTreeSet<Validated<Tag>>, Rc<Validated<Tag>>, HashMap<String, Validated<Tag>>);
    let (set, shared, map) = Shared::from_json(r#"[["zzzz", "a"], "long", {"x": "ok", "y": "long"}]"#).unwrap();
    assert_eq!(set.iter().map(warnings).collect::<Vec<_>>(), [vec![], vec!["/0/0: long"]]);
    assert_eq!(warnings(&shared), ["/1: long"]);
    assert_eq!([warnings(&map["x"]), warnings(&map["y"])], [vec![], vec!["/2/y: long"]]);
}

#[test]
fn warnings_reach_union_members_and_flattened_parts() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Either {
        Count { count: Validated<Tag>, unit: u8 },
        Tagged { count: Validated<Tag> },
    }

    #[derive(BamlSchema)]
    struct Part {
        tag: Tag,
    }

    #[derive(BamlSchema)]
    struct Whole {
        either: Either,
        #[baml(flatten)]
        part: Validated<Part>,
    }

    let whole = Validated::<Whole>::from_json(r#" {"tag": "long", "either": {"count": "long"}}"#).unwrap();
    let Either::Tagged { count } = &whole.either else { panic!() };
    assert_eq!(
        [warnings(count), warnings(&whole.part), warnings(&whole)],
        [vec!["/either/count: long"], vec!["/tag: long"], vec![]]
    );
}

#[test]
fn a_warning_never_fails_and_is_not_in_an_error() {
    #[derive(BamlSchema)]
    struct Ratio {
        #[baml(constraint("1 / this < 1", warning), constraint("this >= 0", message = "negative"))]
        #[baml(constraint("this > 5", warning))]
        of: Validated<i8>,
    }

    assert_eq!(
        warnings(&Ratio::from_json(r#"{"of": 0}"#).unwrap().of),
        ["/of: must satisfy `1 / this < 1`: division by zero", "/of: must satisfy `this > 5`, found 0"]
    );
    assert_eq!(failures::<Ratio>(json!({"of": -1})), ["/of: negative"]);
    assert_eq!(Ratio { of: 0.into() }.check_constraints(), Ok(()));
}

#[test]
fn every_warning_is_kept() {
    let tags = Validated::<Vec<Tag>>::from_json(&json!(vec!["long"; 250]).to_string()).unwrap();
    assert_eq!(tags.failed_constraints.len(), 250);
    assert_eq!(tags.failed_constraints[249].path(), "/249");
}

#[test]
fn validated_is_its_value_on_the_wire_and_to_serde() {
    let tag = Validated::<Tag>::from_json(r#""long""#).unwrap();
    assert_eq!(tag.to_json().unwrap(), r#""long""#);
    assert_eq!(tag, Validated::from(Tag("long".into())));
    assert_eq!(Validated::<Vec<u16>>::json_schema(), Vec::<u16>::json_schema());
    assert_eq!(serde_json::to_string(&Validated::from(1)).unwrap(), "1");
    assert_eq!(*serde_json::from_str::<Validated<u8>>("1").unwrap(), 1);
}

#[derive(BamlSchema, Debug)]
#[baml(constraint("this > 0", warning), constraint = "this < 9")]
struct Score(u8);

fn scores_under(key: &str, score: u8, count: usize) -> Result<Vec<Issue>, Error> {
    let scores = Validated::<std::collections::BTreeMap<String, Vec<Score>>>::from_json(
        &json!({key: vec![score; count]}).to_string(),
    );
    scores.map(|scores| scores.failed_constraints)
}

#[test]
fn warnings_that_would_dwarf_the_document_are_a_limit() {
    let key = "k".repeat(100_000);
    assert_eq!(scores_under(&key, 0, 10_000).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(scores_under(&key, 0, 50).unwrap()[49].path(), format!("/{key}/49"));
    assert_eq!(scores_under("k", 0, 100_000).unwrap().len(), 100_000);
}

#[test]
fn an_error_counts_the_issues_whose_paths_it_has_no_room_for() {
    let error = scores_under(&"k".repeat(2 << 20), 9, 10_000).unwrap_err();
    assert_eq!((error.kind(), error.issues().len()), (ErrorKind::Constraint, 1));
    assert!(error.to_string().ends_with("- and 9999 more"), "{error}");
}
