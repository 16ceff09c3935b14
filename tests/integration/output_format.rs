//! The type as a prompt shows it.

use baml_schema::{BamlSchema, Codec, Dialect, Naming};
use std::collections::BTreeMap;

/// A docstring on the class.
#[derive(BamlSchema)]
#[baml(description = "A person")]
struct Flat {
    /// A docstring on the field.
    #[baml(description = "Full name")]
    name: String,
    #[baml(alias = "age_years", description = "Line one\nLine two")]
    age: i64,
    email: Option<String>,
    tags: Vec<String>,
    #[baml(skip)]
    secret: Option<String>,
}

#[derive(BamlSchema)]
struct Addr {
    city: String,
    zip: Option<String>,
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
enum Color {
    Red,
    Green,
}

#[derive(BamlSchema)]
enum Mood {
    #[baml(alias = "glad", description = "Feels good")]
    Happy,
    Sad,
    #[baml(skip)]
    Hid,
}

macro_rules! enums {
    ($($name:ident: $($variant:ident)*;)*) => {$(
        #[derive(BamlSchema)]
        enum $name { $($variant),* }
    )*};
}

macro_rules! literals {
    ($($name:ident = $value:literal;)*) => {$(
        #[derive(BamlSchema)]
        #[baml(literal = $value)]
        struct $name;
    )*};
}

enums! { Seven: A1 A2 A3 A4 A5 A6 A7; Six: A1 A2 A3 A4 A5 A6; }
literals! { A = "a"; B = "b"; One = 1; True = true; CatKind = "cat"; DogKind = "dog"; Yes = "yes"; No = "no"; Only = "only"; }

#[derive(BamlSchema)]
#[baml(untagged, inline)]
enum Or<L, R> {
    Left(L),
    Right(R),
}

#[derive(BamlSchema)]
struct Nested {
    #[baml(description = "Where they live")]
    home: Addr,
    past: Vec<Addr>,
    work: Option<Addr>,
    color: Color,
    colors: Vec<Color>,
    mood: Mood,
    six: Six,
    seven: Seven,
    scores: BTreeMap<String, f64>,
    id: Or<i64, String>,
    kind: Or<Or<A, B>, Or<One, True>>,
    mixed: Vec<Or<i64, String>>,
    grid: Vec<Vec<i64>>,
    opts: Vec<Option<i64>>,
    ol: Option<Vec<String>>,
    byc: BTreeMap<Color, Addr>,
}

#[derive(BamlSchema)]
struct Cat {
    kind: CatKind,
    lives: i64,
}

#[derive(BamlSchema)]
struct Dog {
    kind: DogKind,
    breed: String,
}

#[derive(BamlSchema)]
struct Tree {
    value: i64,
    children: Vec<Tree>,
}

#[derive(BamlSchema)]
struct Forest {
    name: String,
    trees: Vec<Tree>,
}

#[derive(BamlSchema)]
struct Con {
    #[baml(constraint = "this > 0")]
    n: i64,
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Js {
    Int(i64),
    Text(String),
    List(Vec<Js>),
    Map(BTreeMap<String, Js>),
}

#[test]
fn formats_equal_the_engines() {
    let ours = [
        ("Flat", Flat::output_format()),
        ("Nested", Nested::output_format()),
        ("Color", Color::output_format()),
        ("Mood", Mood::output_format()),
        ("Color[]", Vec::<Color>::output_format()),
        ("Mood[]", Vec::<Mood>::output_format()),
        ("Color?", Option::<Color>::output_format()),
        ("string", String::output_format()),
        ("int", i64::output_format()),
        ("float", f64::output_format()),
        ("bool", bool::output_format()),
        ("string?", Option::<String>::output_format()),
        ("int?", Option::<i64>::output_format()),
        ("string[]", Vec::<String>::output_format()),
        ("int[]", Vec::<i64>::output_format()),
        ("Addr[]", Vec::<Addr>::output_format()),
        ("Addr?", Option::<Addr>::output_format()),
        ("map<string, int>", BTreeMap::<String, i64>::output_format()),
        ("map<string, Addr>", BTreeMap::<String, Addr>::output_format()),
        ("int | string", Or::<i64, String>::output_format()),
        ("Cat | Dog", Or::<Cat, Dog>::output_format()),
        ("(Cat | Dog)[]", Vec::<Or<Cat, Dog>>::output_format()),
        (r#""yes" | "no""#, Or::<Yes, No>::output_format()),
        (r#""only""#, Only::output_format()),
        ("Tree", Tree::output_format()),
        ("Tree[]", Vec::<Tree>::output_format()),
        ("Forest", Forest::output_format()),
        ("Con", Con::output_format()),
        ("Js", Js::output_format()),
    ];
    let file = include_str!("cases/output-formats.txt").replace("\r\n", "\n");
    let sections: Vec<_> = file.split("\n# ").skip(1).map(|section| section.split_once('\n').unwrap()).collect();
    assert_eq!(sections.len(), ours.len());
    for ((name, format), (title, expected)) in ours.iter().zip(sections) {
        assert_eq!((*name, format.as_str()), (title, expected.trim_end()));
    }
}

#[test]
fn declared_naming_shows_rust_names_and_skipped_members() {
    let format = Codec::<(Flat, Mood)>::new().naming(Naming::Declared).output_format().unwrap();
    for line in ["  age: int,", "  secret: string or null,", "- Happy: Feels good", "- Hid"] {
        assert!(format.lines().any(|shown| shown == line), "{line:?} is not in\n{format}");
    }
}

#[test]
fn tagged_enums_tuples_and_generics() {
    #[derive(BamlSchema)]
    #[baml(tag = "op")]
    enum Command {
        /// Start again.
        Reset,
        Move {
            to: (i32, String),
        },
    }

    #[derive(BamlSchema)]
    enum Outcome<T> {
        /// Not yet known.
        Pending,
        Done(T),
    }

    #[derive(BamlSchema)]
    struct Step {
        command: Command,
        outcome: Outcome<bool>,
        #[baml(default)]
        tries: u8,
    }

    let expected = r#"Answer in JSON using this schema:
{
  command: {
    /// Start again.

    op: "Reset",
  } or {
    op: "Move",
    to: [int, string],
  },
  /// "Pending": Not yet known.
  outcome: "Pending" or {
    Done: bool,
  },
  tries?: int,
}"#;
    assert_eq!(Step::output_format(), expected);
}

#[test]
fn a_description_stays_inside_its_comment() {
    #[derive(BamlSchema)]
    struct Note {
        #[baml(alias = "a\nb", description = "one\r\ntwo\rthree\u{2028}}\n\nfive", constraint = "this == 'Red'")]
        color: Color,
    }

    let expected =
        "{\n  /// one\n  /// two\n  /// three\n  /// }\n  ///\n  /// five\n  \"a\\nb\": 'Red' or 'Green',\n}";
    assert_eq!(Note::output_format().split_once('\n').unwrap().1, expected);
}

#[test]
fn formats_and_fixed_lengths_are_shown() {
    #[derive(BamlSchema)]
    struct Host {
        /// Where it listens.
        #[baml(constraint = "this|length <= 4")]
        addresses: Vec<std::net::Ipv4Addr>,
        #[baml(format = "email")]
        owner: Option<String>,
        position: [f64; 2],
    }

    let expected = "{
  /// Where it listens.
  /// Format: ipv4
  addresses: string[],
  /// Format: email
  owner: string or null,
  /// Exactly 2 items.
  position: float[],
}";
    assert_eq!(Host::output_format().split_once('\n').unwrap().1, expected);
}

#[test]
fn the_format_follows_the_dialect() {
    #[derive(BamlSchema)]
    struct Job {
        /// By name.
        limits: BTreeMap<String, u32>,
        step: (u8, String),
        extra: serde_json::Value,
        #[baml(default)]
        tries: u8,
    }

    let expected = r#"Answer in JSON using this schema:
{
  value: [
    {
      /// By name.
      limits: [
        {
          key: string,
          value: int,
        }
      ],
      step: {
        0: int,
        1: string,
      },
      extra: "<json>",
      tries: int or null,
    }
  ],
}"#;
    assert_eq!(Codec::<Vec<Job>>::new().dialect(Dialect::OpenAi).output_format().unwrap(), expected);
}

#[test]
fn no_name_or_value_breaks_its_line() {
    #[derive(BamlSchema)]
    #[baml(name = "Mo\nod")]
    enum Mood {
        #[baml(alias = "gl\u{2028}ad", description = "Feels \u{1b}good.")]
        Happy,
    }
    #[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
    enum Side {
        #[baml(alias = "le\u{85}ft")]
        Left,
    }
    #[derive(BamlSchema)]
    #[baml(name = "No\rde", tag = "ki\u{7f}nd")]
    struct Node {
        mood: Mood,
        #[baml(alias = "si\u{2029}de")]
        side: Side,
        #[baml(format = "e\nmail")]
        owner: String,
        next: Option<Box<Node>>,
    }
    let expected = r#""Mo\nod"
----
- "gl\u2028ad": Feels \u001bgood.

"No\rde" {
  "ki\u007fnd": "No\rde",
  mood: "Mo\nod",
  "si\u2029de": "le\u0085ft",
  /// Format: "e\nmail"
  owner: string,
  next: "No\rde" or null,
}

Answer in JSON using this schema: "No\rde""#;
    assert_eq!(Node::output_format(), expected);
    assert!(Mood::output_format().starts_with("Answer with any of the categories:\n\"Mo\\nod\"\n"));
    assert_eq!(Vec::<Mood>::TYPE.to_string(), r#""Mo\nod"[]"#);
}
