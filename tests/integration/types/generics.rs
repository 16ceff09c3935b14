//! Parameters, bounds and lifetimes.

use super::{assert_round_trip, byte, keys, schema};
use baml_schema::{BamlSchema, ErrorKind};
use serde_json::json;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;

struct Foreign;

trait Store {
    type Id;
}

impl Store for Foreign {
    type Id = u8;
}

#[test]
fn only_what_is_on_the_wire_is_bounded() {
    #[derive(BamlSchema)]
    struct Row<S: Store, M, C = bool>
    where
        S::Id: Debug,
    {
        id: S::Id,
        parents: Option<<S as Store>::Id>,
        marker: PhantomData<M>,
        #[serde(skip)]
        cache: Option<S>,
        cell: C,
    }
    assert_eq!(schema::<Row<Foreign, Foreign>>()["properties"]["id"], byte());
    assert_round_trip::<Row<Foreign, Foreign>>(r#"{"id":1,"parents":2,"marker":null,"cell":true}"#);
}

#[test]
fn a_stated_bound_replaces_the_inferred_ones() {
    type IdOf<S> = <S as Store>::Id;
    #[derive(BamlSchema)]
    #[baml(bound = "S::Id: BamlSchema")]
    struct Key<S: Store>(IdOf<S>);
    assert_round_trip::<Key<Foreign>>("7");
}

#[test]
fn collections_and_defaults_bring_their_own_bounds() {
    #[derive(BamlSchema)]
    struct Index<K, V, D> {
        hashed: HashMap<K, V>,
        sorted: BTreeSet<V>,
        #[baml(default)]
        fallback: D,
        #[baml(skip)]
        seen: HashMap<K, D>,
    }
    assert_round_trip::<Index<String, u8, bool>>(r#"{"hashed":{"a":1},"sorted":[2],"fallback":true}"#);
}

#[test]
fn conversions_apply_to_parameters() {
    #[derive(BamlSchema)]
    struct Quoted<T> {
        #[baml(via_str)]
        one: T,
    }
    #[derive(BamlSchema)]
    struct Listed<T: FromStr<Err: Display> + Display> {
        #[baml(via_str)]
        many: Vec<T>,
    }
    assert_round_trip::<Quoted<u8>>(r#"{"one":"1"}"#);
    assert_round_trip::<Listed<u8>>(r#"{"many":["1"]}"#);
}

#[test]
fn const_parameters_are_part_of_identity() {
    #[derive(BamlSchema)]
    struct Fixed<const N: usize = 2, const ON: bool = true, const C: char = 'x', const D: i8 = -1>([bool; N]);
    let schema = schema::<(Fixed<1>, Fixed, Fixed<2, false>)>();
    let lengths: Vec<_> = schema["$defs"].as_object().unwrap().values().map(|fixed| &fixed["maxItems"]).collect();
    assert_eq!(lengths, [1, 2, 2]);
}

#[test]
fn lifetimes_do_not_clash_with_the_derives_own() {
    #[derive(BamlSchema)]
    struct View<'a, 'b: 'a, 'de, T: ?Sized + 'a> {
        name: &'a str,
        items: &'b [u16],
        cow: Cow<'de, str>,
        tail: &'a T,
    }
    let name = String::from("n");
    let view = View { name: &name, items: &[1], cow: Cow::Borrowed(&name), tail: "t" };
    let json = view.to_json().unwrap();
    assert_eq!(json, r#"{"name":"n","items":[1],"cow":"n","tail":"t"}"#);
    let error = View::<str>::from_json(&json).err().unwrap();
    assert_eq!((error.kind(), error.issues()[0].path()), (ErrorKind::Unsupported, "/name"));
    assert!(error.to_string().contains("Use an owned type"), "{error}");
}

#[test]
fn generics_recurse_through_each_other() {
    #[derive(BamlSchema)]
    struct Node<T> {
        value: T,
        edges: BTreeMap<String, Edge<T>>,
    }
    #[derive(BamlSchema)]
    enum Edge<T> {
        To(Box<Node<T>>),
        Again(Box<Self>),
        Flags(Vec<Node<bool>>),
    }
    #[derive(BamlSchema)]
    struct Graph {
        root: Option<Box<Node<Graph>>>,
    }
    assert_eq!(keys(&schema::<Graph>()["$defs"]), ["Graph", "Node_Graph", "Edge_Graph", "Node_bool", "Edge_bool"]);
    let leaf = json!({"value": true, "edges": {}});
    let json = json!({"root": {"value": {"root": null}, "edges": {"a": {"Again": {"Flags": [leaf]}}}}});
    assert_round_trip::<Graph>(&json.to_string());
}

#[test]
fn a_parameter_can_be_flattened_tagged_or_defaulted() {
    #[derive(BamlSchema, Default)]
    struct Meta {
        id: u8,
    }
    #[derive(BamlSchema, Default)]
    #[serde(default)]
    struct Envelope<T> {
        #[serde(flatten)]
        body: T,
        version: u8,
    }
    #[derive(BamlSchema)]
    #[serde(tag = "status")]
    enum Outcome<T, E> {
        Done(T),
        Failed { error: E },
    }
    #[derive(BamlSchema)]
    #[serde(transparent)]
    struct Tagged<T, M> {
        value: T,
        marker: PhantomData<M>,
    }
    assert_round_trip::<Outcome<Envelope<Meta>, String>>(r#"{"status":"Done","id":1,"version":2}"#);
    assert_round_trip::<Tagged<u8, Foreign>>("1");
    let error = baml_schema::Codec::<Envelope<u8>>::new().json_schema().unwrap_err();
    assert!(error.to_string().contains("only a struct, a map or a tagged enum"), "{error}");
}

#[test]
fn a_generic_or_recursive_type_may_have_a_wire_type() {
    #[derive(BamlSchema)]
    #[baml(via = "Vec<T>")]
    struct NonEmpty<T>(T, Vec<T>);
    impl<T> TryFrom<Vec<T>> for NonEmpty<T> {
        type Error = &'static str;

        fn try_from(mut items: Vec<T>) -> Result<Self, &'static str> {
            Ok(NonEmpty(items.pop().ok_or("it is empty")?, items))
        }
    }
    impl<T: Clone> From<&NonEmpty<T>> for Vec<T> {
        fn from(list: &NonEmpty<T>) -> Vec<T> {
            list.1.iter().chain([&list.0]).cloned().collect()
        }
    }
    #[derive(BamlSchema, Clone)]
    #[serde(from = "WireTree", into = "WireTree")]
    struct Tree(Vec<Tree>);
    #[derive(BamlSchema)]
    struct WireTree {
        kids: Vec<Tree>,
    }
    impl From<WireTree> for Tree {
        fn from(wire: WireTree) -> Tree {
            Tree(wire.kids)
        }
    }
    impl From<Tree> for WireTree {
        fn from(tree: Tree) -> WireTree {
            WireTree { kids: tree.0 }
        }
    }
    assert_round_trip::<NonEmpty<Tree>>(r#"[{"kids":[{"kids":[]}]}]"#);
    assert_eq!(keys(&schema::<NonEmpty<Tree>>()["$defs"]), ["WireTree"]);
    assert_eq!(NonEmpty::<bool>::from_json("[]").err().unwrap().to_string(), "it is empty");
}

#[test]
fn bounds_of_any_kind_are_kept() {
    #[derive(BamlSchema)]
    struct Bounded<'a, T: serde::Serialize + for<'de> serde::Deserialize<'de>, I: Iterator<Item = T>, F>
    where
        for<'b> F: Fn(&'b T) -> bool,
        Vec<T>: Debug,
    {
        #[baml(constraint = "this|length < 3")]
        items: Vec<T>,
        label: Option<Cow<'a, str>>,
        more: Option<Box<Self>>,
        #[baml(skip)]
        source: Option<(I, F)>,
    }
    type Instance = Bounded<'static, u16, std::vec::IntoIter<u16>, fn(&u16) -> bool>;
    assert_round_trip::<Instance>(r#"{"items":[1],"label":"a","more":null}"#);
}

#[test]
fn a_parameter_may_appear_only_where_nothing_is_written() {
    #[derive(BamlSchema)]
    enum Marked<'a, T, R> {
        On,
        Call(Box<dyn Fn(u8) -> R + 'a>),
        #[serde(skip)]
        Marker(PhantomData<&'a T>),
        #[baml(skip)]
        Held(T),
    }
    #[derive(BamlSchema)]
    struct Id<T: ?Sized>(u8, #[serde(skip)] PhantomData<fn() -> T>);
    assert_round_trip::<(Marked<'_, Foreign, Foreign>, Id<Foreign>)>(r#"["On",[1]]"#);
}

#[test]
fn a_parameter_may_appear_only_in_a_type_macro() {
    macro_rules! ty {
        (list $item:ty) => { Vec<$item> };
        (map $key:ty, $value:ty) => { HashMap<$key, $value> };
        (id $store:ident) => { $store::Id };
        (marker $of:ty) => { PhantomData<$of> };
        (children $item:ty) => { Vec<Tree<$item>> };
    }
    #[derive(BamlSchema)]
    struct Row<T, K, V, S: Store, M> {
        #[baml(constraint = "this|length < 3")]
        items: Option<ty!(list T)>,
        by_key: ty!(map K, V),
        id: ty!(id S),
        marker: ty!(marker M),
    }
    assert_round_trip::<Row<bool, String, u16, Foreign, Foreign>>(
        r#"{"items":[true],"by_key":{"a":1},"id":2,"marker":null}"#,
    );

    #[derive(BamlSchema)]
    struct Chain<T> {
        items: ty!(list T),
        rest: ty!(list Chain<T>),
    }
    assert_round_trip::<Chain<bool>>(r#"{"items":[true],"rest":[{"items":[],"rest":[]}]}"#);
    assert_eq!(keys(&schema::<(Chain<bool>, Chain<f64>)>()["$defs"]), ["Chain_bool", "Chain_float"]);

    #[derive(BamlSchema)]
    struct Tree<T> {
        children: ty!(children T),
        value: T,
    }
    assert_round_trip::<Tree<bool>>(r#"{"children":[{"children":[],"value":false}],"value":true}"#);

    #[derive(BamlSchema)]
    struct Stated<T: BamlSchema>(ty!(list T));
    assert_eq!(keys(&schema::<(Stated<bool>, Stated<f64>)>()["$defs"]), ["Stated_bool", "Stated_float"]);
}

#[test]
fn an_unwritten_generic_field_takes_any_argument_that_admits_null() {
    #[derive(BamlSchema)]
    struct Login<T> {
        #[serde(skip_serializing)]
        secret: T,
    }
    #[derive(BamlSchema)]
    struct Unit;
    #[derive(BamlSchema)]
    struct Wrapped<T>(T);
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Token {
        Number(u8),
        Missing(Unit),
    }
    #[derive(BamlSchema)]
    enum Logins {
        All(Login<Option<u8>>, Login<Unit>, Login<Token>, Login<Wrapped<Wrapped<Option<u8>>>>),
        #[serde(skip)]
        Legacy(Login<u8>),
    }
    assert_round_trip::<Logins>(r#"{"All":[{},{},{},{}]}"#);
    assert_round_trip::<Login<Token>>("{}");
    assert!(Logins::Legacy(Login { secret: 1 }).to_json().is_err());
}

#[test]
fn a_constraint_means_the_same_however_deep_its_instance_lies() {
    #[derive(BamlSchema)]
    struct Id<T>(T);
    #[derive(BamlSchema)]
    struct Size<T> {
        width: T,
    }
    #[derive(BamlSchema)]
    #[baml(constraint = "this.width < 5")]
    enum Figure<T> {
        Square(Size<T>),
    }
    #[derive(BamlSchema)]
    struct Row<T> {
        #[baml(constraint = "this.0.0 < 5")]
        id: Id<Id<T>>,
        figure: Option<Figure<T>>,
    }
    #[derive(BamlSchema)]
    struct Page<T>(T);

    fn verdicts<T: BamlSchema>() -> [Result<(), ErrorKind>; 4] {
        let figure = |width| json!({"id": 1, "figure": {"Square": {"width": width}}});
        [json!({"id": 1}), json!({"id": 9}), figure(1), figure(9)]
            .map(|row| T::from_json(&row.to_string()).map(drop).map_err(|error| error.kind()))
    }
    let expected = [Ok(()), Err(ErrorKind::Constraint), Ok(()), Err(ErrorKind::Constraint)];
    assert_eq!(verdicts::<Row<u8>>(), expected);
    assert_eq!(verdicts::<Page<Row<u8>>>(), expected);
    assert_eq!(verdicts::<Page<Page<Row<u8>>>>(), expected);
}

#[test]
fn what_can_be_flattened_through_a_generic_can_be_flattened_directly() {
    use baml_schema::Dialect::*;

    #[derive(BamlSchema)]
    struct Meta {
        id: u8,
    }
    #[derive(BamlSchema)]
    struct Generic<T> {
        version: u8,
        #[baml(flatten)]
        body: T,
    }
    #[derive(BamlSchema)]
    struct Nothing;
    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Contact {
        Email { email: String },
        Known(Meta),
    }
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Anything {
        Contact(Contact),
        Raw(Vec<u8>),
        Anonymous,
    }
    macro_rules! assert_alike {
        ($body:ty: $($json:literal),*) => {{
            #[derive(BamlSchema)]
            struct Direct {
                version: u8,
                #[baml(flatten)]
                body: $body,
            }
            assert_eq!(super::schema::<Direct>(), super::schema::<Generic<$body>>());
            $(
                assert_round_trip::<Direct>($json);
                assert_round_trip::<Generic<$body>>($json);
                assert_eq!(Direct::from_reply(&$json.replace('"', "'")).unwrap().to_json().unwrap(), $json);
                let value = Direct::from_json($json).unwrap();
                for dialect in [Neutral, OpenAi, Anthropic, Gemini, Mcp, Canonical] {
                    let codec = baml_schema::Codec::<Direct>::new().dialect(dialect);
                    let encoded = codec.encode(&value).unwrap();
                    let is_valid = crate::support::validator(&codec.json_schema().unwrap()).is_valid(&serde_json::from_str(&encoded).unwrap());
                    assert!(is_valid, "{dialect:?}: {encoded}");
                    assert_eq!(codec.decode(&encoded).unwrap().to_json().unwrap(), $json, "{dialect:?}");
                }
            )*
        }};
    }
    assert_alike!(Contact: r#"{"version":1,"email":"a@b"}"#, r#"{"version":1,"id":2}"#);
    assert_alike!(Anything: r#"{"version":1,"id":2}"#, r#"{"version":1}"#);
    assert_alike!(Nothing: r#"{"version":1}"#);
    assert_alike!((): r#"{"version":1}"#);
    let stored = r#"{"value":{"version":1}}"#;
    assert_eq!(baml_schema::Codec::<Generic<()>>::new().dialect(OpenAi).decode(stored).unwrap().version, 1);

    #[derive(BamlSchema)]
    #[baml(tag = "kind")]
    enum Message {
        To(Contact),
    }
    #[derive(BamlSchema)]
    #[baml(deny_unknown_fields)]
    struct Around {
        #[baml(flatten)]
        before: (),
        #[baml(flatten)]
        meta: Meta,
        #[baml(flatten)]
        after: Nothing,
    }
    assert_round_trip::<Around>(r#"{"id":2}"#);
    assert!(Around::from_json(r#"{"id":2,"other":3}"#).is_err());
    assert_round_trip::<Message>(r#"{"kind":"To","email":"a@b"}"#);
}
