//! Refs: how they bubble up, who binds them, and what happens when no one does.

use super::{NONE, failed, failing_paths, failures, failures_with};
use baml_schema::{BamlSchema, Codec, Error, ErrorKind};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

#[derive(BamlSchema, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[baml(refs(cap = "f64"), constraint("this <= cap", message = "over {cap}"))]
struct Capped(u32);

#[track_caller]
fn unbound<T>(result: Result<T, Error>) -> String {
    let error = result.err().expect("an error");
    assert_eq!(error.kind(), ErrorKind::Unbound, "{error}");
    error.to_string()
}

#[test]
fn a_ref_is_read_by_three_spellings() {
    #[derive(BamlSchema)]
    #[baml(refs(cap = "u8"), constraint = "this.amount < this.cap", constraint = "this.amount < cap")]
    struct Order {
        #[baml(constraint = "this < cap", constraint = "this < super.cap")]
        amount: u8,
    }

    let codec = Codec::<Order>::new().bind("cap", 2);
    assert_eq!(failures_with(&codec, json!({"amount": 1, "cap": 0})), NONE);
    assert_eq!(failures_with(&codec, json!({"amount": 2, "cap": 9})).len(), 4);
}

#[test]
fn a_ref_bubbles_through_every_container() {
    #[derive(BamlSchema)]
    enum Choice {
        One { capped: Capped },
    }

    #[derive(BamlSchema)]
    struct Page<T> {
        items: Vec<T>,
    }

    #[derive(BamlSchema)]
    struct Middle {
        optional: Option<Box<Capped>>,
        map: BTreeMap<String, (u8, BTreeSet<Capped>)>,
        #[baml(flatten)]
        page: Page<Page<Page<Choice>>>,
    }

    #[derive(BamlSchema)]
    struct Top {
        limit: u8,
        #[baml(bind(cap = "this.limit"))]
        middle: Middle,
    }

    let middle =
        json!({"optional": 3, "map": {"k": [0, [3]]}, "items": [{"items": [{"items": [{"One": {"capped": 3}}]}]}]});
    assert_eq!(failures::<Top>(json!({"middle": middle, "limit": 3})), NONE);
    assert_eq!(
        failures::<Top>(json!({"middle": middle, "limit": 2})),
        ["/middle/optional: over 2", "/middle/map/k/1/0: over 2", "/middle/items/0/items/0/items/0/One/capped: over 2"]
    );
    assert_eq!(failures_with(&Codec::<Middle>::new().bind("cap", 2.5), middle).len(), 3);
}

#[test]
fn a_binding_serves_only_the_types_below_its_field() {
    #[derive(BamlSchema)]
    #[baml(refs(cap = "f64"))]
    struct Split {
        #[baml(bind(cap = "cap // 2"), each(constraint("this + 4 <= cap", message = "own {cap}")))]
        halved: Vec<Capped>,
        whole: Capped,
    }

    let codec = Codec::<Split>::new().bind("cap", 10);
    assert_eq!(failures_with(&codec, json!({"halved": [5], "whole": 10})), NONE);
    assert_eq!(
        failures_with(&codec, json!({"halved": [7], "whole": 11})),
        ["/halved/0: own 10", "/halved/0: over 5", "/whole: over 10"]
    );
}

#[test]
fn a_recursive_type_binds_its_children_s_refs() {
    #[derive(BamlSchema)]
    #[baml(refs(depth = "u8", above = "Vec<String>"), constraint("depth <= 2", message = "deep"))]
    struct Folder {
        #[baml(constraint("this not in above", message = "repeats one of {above}"))]
        name: String,
        #[baml(bind(depth = "depth + 1", above = "above + [this.name]"))]
        folders: Vec<Folder>,
    }

    let codec = Codec::<Folder>::new().bind("depth", 0).bind("above", Vec::<String>::new());
    let nested = |names: &[&str]| {
        names.iter().rfold(json!([]), |inner, name| json!([{"name": name, "folders": inner}]))[0].take()
    };
    assert_eq!(failures_with(&codec, nested(&["a", "b", "c"])), NONE);
    assert_eq!(
        failures_with(&codec, nested(&["a", "b", "a", "d"])),
        [r#"/folders/0/folders/0/name: repeats one of ["a", "b"]"#, "/folders/0/folders/0/folders/0: deep"]
    );
}

#[test]
fn a_variant_a_newtype_and_a_function_can_bind() {
    fn doubled(limit: &u8) -> u32 {
        u32::from(*limit) * 2
    }

    #[derive(BamlSchema)]
    struct AtMostItsLength(#[baml(bind(cap = "this|length"))] Vec<Capped>);

    #[derive(BamlSchema)]
    enum Plan {
        Named {
            cap: u8,
            #[baml(bind(cap = "doubled(this.cap)"))]
            amount: Capped,
        },
        Numbered(u8, #[baml(bind(cap = "super.0"))] Capped),
    }

    assert_eq!(failures::<AtMostItsLength>(json!([2, 3])), ["/1: over 2"]);
    assert_eq!(
        failures::<Vec<Plan>>(
            json!([{"Named": {"cap": 2, "amount": 4}}, {"Named": {"cap": 1, "amount": 4}}, {"Numbered": [1, 2]}])
        ),
        ["/1/Named/amount: over 2", "/2/Numbered/1: over 1"]
    );
}

#[test]
fn what_is_worked_out_from_a_ref_follows_each_binding() {
    #[derive(BamlSchema)]
    #[baml(refs(names = "Vec<String>", extra = "String"), constraint = "this in (names + [extra])|map('lower')")]
    struct Member(String);

    #[derive(BamlSchema)]
    struct Team {
        names: Vec<String>,
        #[baml(bind(names = "this.names"))]
        members: Vec<Member>,
    }

    let team = |name| json!({"names": [name], "members": ["a", "b", "z"]});
    let codec = Codec::<Vec<Team>>::new().bind("extra", "Z");
    let issues = failed(codec.decode_value(&json!([team("A"), team("B")])).map(drop));
    assert_eq!(issues.iter().map(|issue| issue.path()).collect::<Vec<_>>(), ["/0/members/1", "/1/members/0"]);
}

#[test]
fn an_unbound_ref_is_an_error_whatever_the_input() {
    let codec = Codec::<Vec<Capped>>::new();
    for input in ["[]", "[1]", "null", "not JSON"] {
        assert_eq!(
            unbound(codec.decode(input)),
            r#"the ref `cap` (`float`) is not bound. Call `Codec::bind("cap", ..)`"#
        );
    }
    unbound(codec.decode_value(&json!([])));
    unbound(codec.check_constraints(&Vec::new()));
    unbound(Capped(1).check_constraints());
    assert!(unbound(codec.bind("cpa", 1).decode("[]")).contains("`cpa`"));
}

#[test]
fn schemas_and_encoding_need_no_bindings() {
    assert_eq!(Capped::json_schema(), u32::json_schema());
    assert_eq!(Codec::<Capped>::new().bind("cap", "wrong").json_schema(), Ok(u32::json_schema()));
    assert_eq!(Capped(1).to_json().unwrap(), "1");
    assert!(!Capped::output_format().contains("cap"));
}

#[test]
fn a_binding_must_have_the_ref_s_reflection_type() {
    #[derive(BamlSchema)]
    struct Limits {
        most: u8,
    }

    #[derive(BamlSchema)]
    enum Mode {
        Strict,
    }

    #[derive(BamlSchema)]
    #[baml(refs(text = "String", count = "u8", words = "Vec<String>", limits = "Limits", mode = "Mode"))]
    #[baml(refs(maybe = "Option<f32>", prices = "BTreeMap<String, f64>", any = "serde_json::Value"))]
    #[baml(constraint = "text in words and count <= limits.most and mode == 'Strict' and maybe|default(1) > 0")]
    #[baml(constraint = "prices[text] > 0 and any is not none")]
    struct Needy {}

    let (text, limits) = (String::from("a"), Limits { most: 2 });
    let codec = Codec::<Needy>::new()
        .bind("text", &text)
        .bind("count", 2i128)
        .bind("words", &["a", "b"][..])
        .bind("limits", &limits)
        .bind("mode", Mode::Strict)
        .bind("maybe", None::<f64>)
        .bind("prices", std::collections::HashMap::from([("a", 1)]))
        .bind("any", [1])
        .bind("unused", true);
    drop(text);
    let rebound = |rebind: fn(Codec<Needy>) -> Codec<Needy>| rebind(codec.clone()).decode("{}").map(drop);
    assert_eq!(rebound(|codec| codec), Ok(()));
    assert_eq!(rebound(|codec| codec.bind("maybe", 1).bind("words", BTreeSet::from(['a']))), Ok(()));
    assert_eq!(unbound(rebound(|codec| codec.bind("count", 1.0))), "the ref `count` is `int`, but is bound to `float`");
    unbound(rebound(|codec| codec.bind("text", 1)));
    unbound(rebound(|codec| codec.bind("text", Some("a"))));
    unbound(rebound(|codec| codec.bind("text", json!(1))));
    unbound(rebound(|codec| codec.bind("words", "a")));
    unbound(rebound(|codec| codec.bind("words", [1])));
    unbound(rebound(|codec| codec.bind("limits", Mode::Strict)));
    unbound(rebound(|codec| codec.bind("mode", "Strict")));
    unbound(rebound(|codec| codec.bind("prices", BTreeMap::from([("a", "b")]))));
}

#[test]
fn a_ref_is_unbound_if_any_way_to_it_is() {
    #[derive(BamlSchema)]
    struct Half {
        #[baml(bind(cap = "1"))]
        bound: Capped,
        free: Option<Capped>,
    }

    unbound(Half::from_json(r#"{"bound": 1}"#));
    assert_eq!(failures_with(&Codec::<Half>::new().bind("cap", 2), json!({"bound": 2, "free": 2})), ["/bound: over 1"]);
}

#[test]
fn what_only_an_instance_shows_is_reported_by_its_codec() {
    #[derive(BamlSchema)]
    struct Clashing<T> {
        cap: u8,
        inner: T,
    }

    #[derive(BamlSchema)]
    struct Mistyped<T> {
        #[baml(bind(cap = "'text'"))]
        inner: T,
    }

    let clash = Codec::<Clashing<Capped>>::new().bind("cap", 1).decode("{}").map(drop).unwrap_err();
    assert_eq!(clash.kind(), ErrorKind::Unsupported);
    assert!(clash.to_string().contains("#[baml(bind(cap = "), "{clash}");
    let mistyped = Codec::<Mistyped<Capped>>::new().json_schema().unwrap_err();
    assert!(mistyped.to_string().ends_with("binds the ref `cap` to `'text'`, which is not `float`"), "{mistyped}");
    assert_eq!(failing_paths::<Mistyped<u8>>(json!({"inner": 1})), NONE);
}

/// A type with a ref `given` of type `T`.
#[derive(BamlSchema)]
#[baml(refs(given = "T"))]
struct Wants<T> {
    #[baml(skip)]
    wanted: PhantomData<T>,
}

fn bound<T: BamlSchema>(value: impl BamlSchema) -> Result<(), Error> {
    Codec::<Wants<T>>::new().bind("given", value).decode("{}").map(drop)
}

#[derive(BamlSchema, Default)]
struct Held<T> {
    value: T,
}

/// Declares each type in a module of its own, so that they can share a name.
macro_rules! namesakes {
    ($($module:ident: $declaration:item)*) => {$(
        mod $module {
            #[derive(baml_schema::BamlSchema, Default)]
            $declaration
        }
    )*};
}

namesakes! {
    wanted: pub struct Config { pub most: u32, pub unit: String }
    reordered: pub struct Config { pub unit: &'static str, pub most: u8 }
    renamed: pub struct Config { limit: u32, unit: String }
    retyped: pub struct Config { most: String, unit: String }
    numbered: pub struct Config(u32, String);
    modes: pub enum Mode { #[default] Off, On { level: u8 } }
    reordered_modes: pub enum Mode { On { level: u64 }, #[default] Off }
    renamed_modes: pub enum Mode { #[default] Off, Auto { level: u8 } }
    retyped_modes: pub enum Mode { #[default] Off, On { level: bool } }
    tree: pub struct Tree { kids: Vec<Tree>, size: f64 }
    whole_tree: pub struct Tree { kids: Vec<Tree>, size: u8 }
    named_tree: pub struct Tree { kids: Vec<Tree>, size: String }
}

#[test]
fn a_namesake_serves_only_if_its_structure_fits() {
    assert_eq!(bound::<wanted::Config>(reordered::Config::default()), Ok(()));
    assert_eq!(
        unbound(bound::<wanted::Config>(renamed::Config::default())),
        "the ref `given` is `Config`, but is bound to `Config`: `Config` has no field `most`"
    );
    assert_eq!(
        unbound(bound::<Vec<wanted::Config>>([retyped::Config::default()])),
        "the ref `given` is `Config[]`, but is bound to `Config[]`: `Config.most` is `string` and not `int`"
    );
    unbound(bound::<wanted::Config>(numbered::Config::default()));

    assert_eq!(bound::<modes::Mode>(reordered_modes::Mode::Off), Ok(()));
    assert!(unbound(bound::<modes::Mode>(renamed_modes::Mode::Off)).ends_with(": `Mode` has no variant `On`"));
    assert!(
        unbound(bound::<modes::Mode>(retyped_modes::Mode::Off)).ends_with("`Mode.On.level` is `bool` and not `int`")
    );

    assert_eq!(bound::<tree::Tree>(whole_tree::Tree::default()), Ok(()));
    unbound(bound::<tree::Tree>(named_tree::Tree::default()));
}

#[test]
fn a_generic_instance_serves_only_if_its_arguments_do() {
    #[derive(BamlSchema, Default)]
    struct Wrapped<T>(T);

    #[derive(BamlSchema)]
    #[baml(refs(cap = "Held<u32>"), constraint = "this <= cap.value")]
    struct Amount(u32);

    let decode = |codec: Codec<Amount>| codec.decode("3").map(drop).map_err(|error| error.kind());
    assert_eq!(decode(Codec::new().bind("cap", Held { value: "9" })), Err(ErrorKind::Unbound));
    assert_eq!(decode(Codec::new().bind("cap", Held { value: 9u8 })), Ok(()));
    assert_eq!(decode(Codec::new().bind("cap", Held { value: 2u8 })), Err(ErrorKind::Constraint));

    type Deep<T> = Held<Wrapped<Held<Wrapped<Held<T>>>>>;
    assert_eq!(bound::<Deep<f64>>(Deep::<u8>::default()), Ok(()));
    unbound(bound::<Deep<u32>>(Deep::<String>::default()));
    unbound(bound::<Deep<u32>>(1));
    type Lists<T> = [[[[[[[[[[T; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1];
    unbound(bound::<Lists<u32>>(Lists::<String>::default()));
}

#[test]
fn a_binding_may_hold_none_or_any_json_only_where_the_ref_does() {
    assert_eq!(bound::<Vec<Option<u32>>>([1]), Ok(()));
    assert_eq!(bound::<Held<serde_json::Value>>(Held { value: Some("a") }), Ok(()));
    assert_eq!(bound::<Held<Option<u32>>>(Held { value: () }), Ok(()));
    assert_eq!(bound::<Vec<String>>(vec![json!("a"), json!("b")]), Ok(()));
    assert_eq!(bound::<Held<u32>>(Held { value: Some(1) }), Ok(()));
    unbound(bound::<Vec<String>>(vec![json!("a"), json!(1)]));
    unbound(bound::<Vec<u32>>([None::<u32>]));
    unbound(bound::<Held<u32>>(Held { value: None::<u32> }));
    unbound(bound::<(u32, bool)>((json!("a"), true)));
    unbound(bound::<Option<u32>>(Some(json!("a"))));
    unbound(bound::<u32>(Some(1)));
}

#[test]
fn a_holder_s_binding_must_have_the_ref_s_structure() {
    #[derive(BamlSchema)]
    #[baml(refs(caps = "Vec<Held<u32>>"), constraint = "this <= caps[0].value")]
    struct Amount(u32);

    #[derive(BamlSchema)]
    struct Order<T> {
        cap: Held<T>,
        #[baml(bind(caps = "[this.cap]"))]
        amount: Amount,
    }

    assert_eq!(failing_paths::<Order<u8>>(json!({"cap": {"value": 2}, "amount": 3})), ["/amount"]);
    // What the document leaves out is the model's doing.
    assert_eq!(failing_paths::<Order<Option<u8>>>(json!({"cap": {"value": 3}, "amount": 3})), NONE);
    let order = r#"{"cap":{"value":"9"},"amount":3}"#;
    assert_eq!(
        unbound(Order::<String>::from_json(order)),
        "`Order_string` binds the ref `caps` to `[this.cap]`, which is not `Held_int[]`: \
         `Held.value` is `string` and not `int`"
    );
    unbound(Held::<Order<String>>::from_json("{}"));
    assert_eq!(Order { cap: Held { value: "9" }, amount: Amount(3) }.to_json().unwrap(), order);
}

#[test]
fn a_namesake_is_compared_by_its_fields_names() {
    #[derive(BamlSchema)]
    #[baml(refs(allowed = "Vec<wanted::Config>"), constraint = "this in allowed")]
    struct Chosen(wanted::Config);

    // A long list is searched by hash.
    for length in [2, 50] {
        let allowed = Vec::from_iter((0..length).map(|most| reordered::Config { unit: "kg", most }));
        let codec = Codec::<Chosen>::new().bind("allowed", allowed);
        assert_eq!(failures_with(&codec, json!({"most": 1, "unit": "kg"})), NONE);
        assert_eq!(failures_with(&codec, json!({"most": 1, "unit": "g"})).len(), 1);
    }
}
