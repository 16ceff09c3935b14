//! The stored values of derived types.

use super::fixture::Fixture;
use super::standard::map;
use baml_schema::{BamlSchema, Base64, ByteList, Validated};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(BamlSchema, Clone, Copy, Debug, Default, PartialEq)]
struct Point {
    x: i8,
    y: Option<i8>,
}

const POINT: Point = Point { x: 1, y: None };

#[derive(BamlSchema, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[baml(rename_all = "kebab-case")]
enum Colour {
    DarkRed,
    #[serde(rename = "verde", alias = "vert")]
    Green,
    #[baml(alias = "say \"blue\"\n")]
    Blue,
    #[baml(alias = "")]
    Blank,
    #[baml(skip)]
    Hidden,
}

pub fn check(fixture: &mut Fixture) {
    structs(fixture);
    names(fixture);
    enums(fixture);
    flattened(fixture);
    conversions(fixture);
    defaults(fixture);
    generic_and_recursive(fixture);
    constrained(fixture);
}

fn structs(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug)]
    struct Unit;
    #[derive(BamlSchema, Debug)]
    struct Empty {}
    #[derive(BamlSchema, Debug)]
    struct Newtype(Point);
    #[derive(BamlSchema, Debug)]
    struct Pair(u8, #[serde(skip)] bool, Option<String>);
    #[derive(BamlSchema, Debug)]
    #[serde(transparent)]
    struct Transparent {
        items: Vec<i8>,
    }
    #[derive(BamlSchema, Debug)]
    #[baml(tag = "type", name = "note", deny_unknown_fields, inline)]
    struct Tagged {
        value: Option<u8>,
    }
    #[derive(BamlSchema, Debug)]
    struct Loose {
        value: Value,
        unit: (),
        boxed: Box<Option<u8>>,
    }
    fixture.check("struct", POINT);
    fixture.check("root None of a struct", None::<Point>);
    fixture.check("root Some struct", Some(POINT));
    fixture.check("unit struct", Unit);
    fixture.check("empty struct", Empty {});
    fixture.check("root Some empty struct", Some(Empty {}));
    fixture.check("newtype", Newtype(Point { x: -1, y: Some(2) }));
    fixture.check("tuple struct", [Pair(1, false, None), Pair(2, false, Some("b".into()))]);
    fixture.check("transparent", Transparent { items: vec![1] });
    fixture.check("tagged struct", Tagged { value: Some(1) });
    fixture.check("fields that admit null", Loose { value: Value::Null, unit: (), boxed: Box::new(None) });

    macro_rules! literals {
        ($($name:ident = $value:literal),*) => {
            $(#[derive(BamlSchema, Debug)] #[baml(literal = $value)] struct $name;)*
            fixture.check("literals", ($($name),*));
        };
    }
    literals!(Cat = "cat", Quoted = "a \"b\"", Seven = 7, Half = 0.5, Yes = true, Big = 9007199254740993i128);
    fixture.check("root literal", Cat);
}

fn names(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug, Default)]
    #[baml(rename_all = "camelCase")]
    #[serde(rename_all = "SCREAMING-KEBAB-CASE")]
    struct Renamed {
        page_size: u8,
        #[baml(alias = "q")]
        search_text: u8,
        #[serde(rename = "from", alias = "start")]
        first_row: u8,
        r#type: u8,
    }
    #[derive(BamlSchema, Debug)]
    struct OddKey {
        #[baml(alias = "a b/é")]
        odd: u8,
    }
    #[derive(BamlSchema, Debug)]
    #[baml(rename_all = "snake_case", rename_all_fields = "PascalCase")]
    enum Event {
        KeyDown {
            key_code: u8,
        },
        #[serde(rename_all = "UPPERCASE")]
        KeyUp {
            key_code: u8,
        },
    }
    fixture.check("renamed fields", Renamed { page_size: 1, search_text: 2, first_row: 3, r#type: 4 });
    fixture.check("root with an odd key", OddKey { odd: 1 });
    fixture.check("renamed variants", [Event::KeyDown { key_code: 1 }, Event::KeyUp { key_code: 2 }]);
    fixture.check("unit enum", [Colour::DarkRed, Colour::Green, Colour::Blue, Colour::Blank]);
    fixture.check("skipped variant", Colour::Hidden);
    fixture.check("enum keys", BTreeMap::from([(Colour::DarkRed, Some(1u8)), (Colour::Blue, None)]));
}

fn enums(fixture: &mut Fixture) {
    macro_rules! representation {
        ($name:literal, $(#[$attribute:meta])?) => {{
            #[derive(BamlSchema, Debug)]
            $(#[$attribute])?
            enum Shape {
                Unit,
                Number(u8),
                Pair(u8, bool),
                Struct(Point),
                Named { side: u8, label: Option<String> },
            }
            let named = || Shape::Named { side: 3, label: None };
            fixture.check($name, [Shape::Unit, Shape::Number(1), Shape::Pair(2, true), Shape::Struct(POINT), named()]);
            fixture.check(concat!($name, ", root unit"), Shape::Unit);
            fixture.check(concat!($name, ", root object"), named());
        }};
    }
    representation!("external",);
    representation!("adjacent", #[serde(tag = "t", content = "c")]);
    representation!("untagged", #[baml(untagged)]);
    representation!("serde's untagged", #[serde(untagged)]);

    #[derive(BamlSchema, Debug)]
    #[baml(tag = "t", deny_unknown_fields)]
    enum Internal {
        Unit,
        Struct(Point),
        Map(BTreeMap<String, u8>),
        Named {
            label: Option<String>,
        },
        #[baml(other)]
        Other,
        #[baml(untagged)]
        Text(String),
    }
    #[derive(BamlSchema, Debug)]
    enum Level {
        Low,
        #[serde(other)]
        Unknown,
    }
    #[derive(BamlSchema, Debug)]
    #[baml(tag = "t", content = "c")]
    enum Adjacent {
        Maybe(Option<u8>),
        Empty {},
        #[baml(other)]
        Other,
    }
    #[derive(BamlSchema, Debug)]
    enum External {
        Maybe(Option<u8>),
        Empty {},
    }
    let text = Internal::Text("Unit".into());
    fixture.check("internal", [Internal::Unit, Internal::Struct(POINT), Internal::Map(map([("a", 1)])), text]);
    fixture.check("internal, root object", Internal::Named { label: None });
    fixture.check("other", (Internal::Other, [Level::Low, Level::Unknown], Adjacent::Other));
    fixture.check("adjacent, no data", [Adjacent::Maybe(None), Adjacent::Empty {}]);
    fixture.check("external, no data", [External::Maybe(None), External::Empty {}]);
}

fn flattened(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug)]
    struct Holder<T> {
        id: u8,
        #[serde(flatten)]
        rest: T,
        note: Option<String>,
    }
    #[derive(BamlSchema, Debug)]
    struct Both<A, B> {
        #[baml(flatten)]
        first: A,
        #[baml(flatten)]
        second: B,
    }
    #[derive(BamlSchema, Debug)]
    enum External {
        Unit,
        At { x: u8 },
    }
    #[derive(BamlSchema, Debug)]
    #[baml(tag = "kind")]
    enum Internal {
        Unit,
        At { y: u8 },
    }
    #[derive(BamlSchema, Debug)]
    #[baml(tag = "t", content = "c")]
    enum Adjacent {
        Unit,
        Count(u8),
    }
    fn holding<T>(rest: T) -> Holder<T> {
        Holder { id: 1, rest, note: None }
    }
    fixture.check("flattened struct", holding(POINT));
    fixture.check("flattened map", [holding(map([("a", 1u8), ("rest", 2)])), holding(map([]))]);
    fixture.check("flattened Map of Value", holding(serde_json::Map::from_iter([("a".to_owned(), json!([null]))])));
    fixture.check("flattened external enum", [External::Unit, External::At { x: 2 }].map(holding));
    fixture.check("flattened internal enum", [Internal::Unit, Internal::At { y: 2 }].map(holding));
    fixture.check("flattened adjacent enum", [Adjacent::Unit, Adjacent::Count(2)].map(holding));
    fixture.check("two flattened enums", holding(Both { first: Internal::At { y: 2 }, second: Adjacent::Count(3) }));
    let beside_map = |first| Both { first, second: map([("a", 1u8)]) };
    fixture.check("flattened enum and map", [External::Unit, External::At { x: 2 }].map(beside_map));
}

fn conversions(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Id(#[baml(via_str)] u64);
    #[derive(BamlSchema, Debug)]
    struct Fields {
        #[baml(via_str)]
        optional: Option<i8>,
        #[baml(via_str)]
        by_id: BTreeMap<Id, Vec<f64>>,
        #[baml(via = Base64)]
        text: Vec<u8>,
        #[baml(via = ByteList)]
        list: Vec<u8>,
    }
    #[derive(BamlSchema, Debug)]
    #[baml(via = Point)]
    struct Column(i8);
    impl From<Point> for Column {
        fn from(point: Point) -> Column {
            Column(point.x)
        }
    }
    impl From<&Column> for Point {
        fn from(column: &Column) -> Point {
            Point { x: column.0, y: None }
        }
    }
    #[derive(BamlSchema, Clone, Debug)]
    #[serde(from = "u8", into = "u8")]
    struct Flag(bool);
    impl From<u8> for Flag {
        fn from(bit: u8) -> Flag {
            Flag(bit != 0)
        }
    }
    impl From<Flag> for u8 {
        fn from(flag: Flag) -> u8 {
            flag.0.into()
        }
    }
    let by_id = BTreeMap::from([(Id(u64::MAX), vec![0.5, f64::INFINITY])]);
    fixture.check("via on fields", Fields { optional: Some(-1), by_id, text: vec![104, 105], list: vec![0, 255] });
    fixture.check("via on empty fields", Fields { optional: None, by_id: [].into(), text: vec![], list: vec![] });
    fixture.check("via_str at the root", Id(7));
    fixture.check("via on a type", Column(3));
    fixture.check("serde's from and into", Flag(true));
}

fn defaults(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug, Default)]
    struct Fields {
        #[baml(default = 20)]
        size: u8,
        #[baml(default = "en")]
        language: Option<String>,
        #[baml(default)]
        point: Point,
        #[baml(via_str, default = 5)]
        count: u8,
        #[baml(skip)]
        attempts: u8,
        #[serde(skip)]
        cache: u8,
    }
    #[derive(BamlSchema, Debug, Default)]
    #[serde(default)]
    struct Container {
        size: u8,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
    }
    #[derive(BamlSchema, Debug, Default)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        optional: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[baml(default = Some(3))]
        defaulted: Option<u8>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        required: Vec<bool>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        on: bool,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        labels: BTreeMap<String, u8>,
        #[serde(default, skip_serializing)]
        password: String,
        #[serde(skip_serializing)]
        token: Option<String>,
    }
    #[derive(BamlSchema, Debug)]
    struct OmittedAtDefault {
        #[serde(skip_serializing_if = "is_twenty")]
        #[baml(default = 20)]
        size: u8,
    }
    fn is_twenty(size: &u8) -> bool {
        *size == 20
    }
    fixture.check("defaults, overridden", Fields::default());
    fixture.check("defaults, kept", Fields { size: 20, language: Some("en".into()), count: 5, ..Fields::default() });
    fixture.check("container default", [Container::default(), Container { size: 1, tags: vec!["a".into()] }]);
    fixture.check("omitted", Sparse::default());
    let labels = map([("a", 1)]);
    let written = Sparse { optional: Some(1), defaulted: Some(3), on: true, labels, ..Sparse::default() };
    fixture.check("not omitted", written);
    fixture.check("omitted at its default", [20, 0].map(|size| OmittedAtDefault { size }));
}

fn generic_and_recursive(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug)]
    struct Page<T, const N: usize> {
        items: [T; N],
        next: Option<T>,
    }
    #[derive(BamlSchema, Debug)]
    struct Tree {
        children: Vec<Tree>,
        named: BTreeMap<String, Tree>,
    }
    #[derive(BamlSchema, Debug)]
    struct List<T> {
        head: T,
        tail: Option<Box<List<T>>>,
    }
    #[derive(BamlSchema, Debug)]
    enum Expr {
        Number(f64),
        Add(Box<Expr>, Box<Expr>),
    }
    #[derive(BamlSchema, Debug)]
    #[baml(untagged)]
    enum Nested {
        Leaf(u8),
        List(Vec<Nested>),
    }
    let leaf = || Tree { children: vec![], named: map([]) };
    let number = |value| Box::new(Expr::Number(value));
    fixture.check("generic", Page { items: [Page { items: [1i128, 2], next: None }], next: None });
    fixture.check("tree", Tree { children: vec![leaf()], named: map([("a", leaf())]) });
    fixture.check("linked list", List { head: 'a', tail: Some(Box::new(List { head: 'b', tail: None })) });
    fixture.check("recursive enum", Expr::Add(number(1.0), Box::new(Expr::Add(number(2.0), number(-0.5)))));
    fixture.check("recursive untagged enum", Nested::List(vec![Nested::Leaf(1), Nested::List(vec![])]));
}

fn constrained(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug)]
    #[baml(refs(cap = "u32"), constraint = "0 < this <= cap")]
    struct Cents(u32);
    #[derive(BamlSchema, Debug)]
    #[baml(constraint = "this.total == this.lines|sum")]
    struct Invoice {
        #[baml(constraint = r"this|startswith('INV-') and this|matches('\d$')")]
        number: String,
        #[baml(constraint = r"'@' in this and this|matches('^\p{L}')")]
        contact: String,
        #[baml(constraint = r#"this in ['a "b"', '']"#)]
        terms: String,
        #[baml(constraint = "1 <= this|length <= 3", bind(cap = "this.total"))]
        lines: Vec<Cents>,
        #[baml(keys(constraint = "this|length == 2"), each(constraint = "0 <= this < 1"))]
        rates: BTreeMap<String, f32>,
        #[baml(via_str, constraint = "this|length == 5")]
        zip: u32,
        #[baml(default = 1, constraint = "this >= 1")]
        copies: u8,
        total: u32,
    }
    #[derive(BamlSchema, Debug)]
    #[baml(untagged)]
    enum Size {
        #[baml(constraint = "this < 10")]
        Small(u8),
        Large(u8),
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Post {
        #[baml(constraint("this|length <= 5", warning))]
        title: Validated<String>,
        body: Validated<Option<String>>,
    }
    let invoice = Invoice {
        number: "INV-7".into(),
        contact: "é@example.com".into(),
        terms: "a \"b\"".into(),
        lines: vec![Cents(2), Cents(3)],
        rates: map([("no", 0.25)]),
        zip: 12345,
        copies: 1,
        total: 5,
    };
    fixture.check("constrained", invoice);
    fixture.check("chosen by a constraint", [Size::Small(9), Size::Large(10)]);
    fixture.check_eq("Validated with a warning", Validated::from(Post { title: "Welcome".into(), body: None.into() }));
    fixture.check("root Validated None", Validated::from(None::<u8>));
}
