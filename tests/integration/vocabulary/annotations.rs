//! Titles, examples, defaults and stated rules.

use baml_schema::dynamic::{DynType, Field};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const ABOUT: &str = "A job to run.";
const SECRET: u32 = 1234;

#[derive(BamlSchema, Debug, Default, Clone, Copy, PartialEq)]
#[baml(rename_all = "lowercase")]
#[allow(clippy::upper_case_acronyms)]
pub enum Mode {
    #[default]
    Fast,
    GPU,
}

impl Mode {
    const USUAL: Mode = Mode::Fast;
}

#[derive(BamlSchema)]
#[baml(description = ABOUT, title = "Job", keyword("x-version" = 2))]
pub struct Job {
    #[baml(example = "nightly", example = "weekly", title = "Name", keyword("x-header" = "Job-Name", "x-on" = true))]
    name: String,
    #[baml(default = 3, example = 5)]
    tries: u8,
    #[serde(default)]
    dry_run: bool,
    #[baml(default = Mode::GPU)]
    mode: Mode,
    #[baml(default = Mode::USUAL)]
    by_constant: Mode,
    #[baml(default = SECRET)]
    pin: u32,
    #[baml(default = "hunter2")]
    password: String,
    #[baml(default = "utf-8", show_default)]
    encoding: String,
    #[baml(example = BTreeMap::from([("a".to_owned(), 1)]))]
    limits: BTreeMap<String, u8>,
    #[deprecated]
    #[baml(example = 7)]
    old: Option<u8>,
}

fn schema_in<T: BamlSchema>(dialect: Dialect) -> Value {
    Codec::<T>::new().dialect(dialect).json_schema().unwrap()
}

#[test]
fn annotations_are_keywords() {
    let schema = Job::json_schema();
    let field = &schema["properties"];
    assert_eq!(
        (&schema["title"], &schema["x-version"], &schema["description"]),
        (&json!("Job"), &json!(2), &json!(ABOUT))
    );
    let name = json!({"type": "string", "title": "Name", "x-header": "Job-Name", "x-on": true, "examples": ["nightly", "weekly"]});
    assert_eq!(field["name"], name);
    assert_eq!((&field["old"]["deprecated"], &field["old"]["examples"]), (&json!(true), &json!([7])));
    assert_eq!(schema_in::<Job>(Dialect::Mcp)["properties"]["name"], name);
}

#[test]
fn only_harmless_defaults_are_shown_unasked() {
    let schema = Job::json_schema();
    let shown = schema["properties"]
        .as_object()
        .unwrap()
        .iter()
        .filter_map(|(name, field)| Some((name, field.get("default")?.clone())));
    assert_eq!(Value::from_iter(shown), json!({"tries": 3, "dry_run": false, "mode": "gpu", "encoding": "utf-8"}));

    #[derive(BamlSchema)]
    #[baml(default, show_default)]
    struct Page {
        size: u32,
        cursor: Option<String>,
    }
    impl Default for Page {
        fn default() -> Page {
            Page { size: 20, cursor: None }
        }
    }
    assert_eq!(Page::json_schema()["properties"]["size"]["default"], 20);
}

#[test]
fn a_dialect_encodes_examples_and_describes_what_it_refuses() {
    let schema = schema_in::<Job>(Dialect::OpenAi);
    assert_eq!(schema["properties"]["limits"]["description"], r#"examples: [[{"key":"a","value":1}]]"#);
    assert_eq!(schema["properties"]["tries"]["description"], "default: 3\nexamples: [5]");
    assert!(!schema.to_string().contains("x-"));
    let canonical = schema_in::<Job>(Dialect::Canonical).to_string();
    assert!(
        ["title", "examples", "default", "deprecated", "x-"].iter().all(|word| !canonical.contains(word)),
        "{canonical}"
    );
}

#[test]
fn an_example_may_be_decoded_by_its_own_type() {
    #[derive(BamlSchema)]
    #[baml(example = Point::from_json(r#"{"x": 1}"#).unwrap())]
    struct Point {
        x: u8,
    }
    assert_eq!(Point::json_schema()["examples"], json!([{"x": 1}]));
    assert_eq!(
        Point::output_format(),
        "Answer in JSON using this schema:\n{\n  /// Example: {\"x\":1}\n\n  x: int,\n}"
    );
}

#[test]
fn an_example_with_no_json_is_an_error() {
    #[derive(BamlSchema)]
    struct Reading(#[baml(example = f64::NAN)] f64);
    let error = Codec::<Reading>::new().json_schema().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(error.to_string(), "an example of `Reading.0` cannot be written: JSON has no number NaN");
}

#[test]
fn a_built_twin_has_the_same_annotations() {
    #[derive(BamlSchema)]
    #[baml(title = "A seat", example = Seat { row: 2, tags: BTreeMap::new(), note: "a".into() })]
    struct Seat {
        #[baml(title = "Row", example = 4, default = 1)]
        row: u8,
        #[baml(example = BTreeMap::from([("a".to_owned(), true)]))]
        tags: BTreeMap<String, bool>,
        #[baml(default = "none")]
        note: String,
    }
    let class = DynType::class("Seat")
        .title("A seat")
        .field(Field::new("row", DynType::of::<u8>()).title("Row").example(4).default(json!(1)))
        .field(Field::new("tags", DynType::of::<bool>().map()).example(json!({"a": true})))
        .field(Field::new("note", DynType::of::<String>()).default(json!("none")));
    let twin = class.clone().example(json!({"row": 2, "tags": {}, "note": "a"})).build().unwrap();
    for dialect in crate::support::DIALECTS {
        let (built, derived) = (Codec::for_type(&twin).dialect(dialect), Codec::<Seat>::new().dialect(dialect));
        assert_eq!(built.json_schema(), derived.json_schema(), "{dialect}");
        assert_eq!(built.state_rules(true).output_format(), derived.state_rules(true).output_format(), "{dialect}");
    }
    let error = class.example(json!({"row": 300, "tags": {}})).build().unwrap_err();
    assert!(error.to_string().starts_with("`Seat`: an example does not fit: /row: "), "{error}");
    assert!(DynType::enumeration("Size").value("s", "").example("xl").build().is_err());
}

const MAX_TAGS: usize = 3;

#[derive(BamlSchema)]
#[baml(refs(categories = "Vec<String>"), rename_all = "camelCase")]
#[baml(constraint("this.first_day <= this.last_day"))]
struct Ticket {
    /// What it is about.
    #[baml(constraint = "this in categories")]
    category: String,
    #[baml(default = 1, constraint("this <= 5", message = "five is the most urgent"))]
    level: u8,
    #[baml(
        constraint = "this|length <= MAX_TAGS",
        each(constraint("this == this|lower", message = "{this} has capitals"))
    )]
    tags: Vec<String>,
    first_day: u8,
    #[baml(constraint("this < 20", warning))]
    last_day: baml_schema::Validated<u8>,
}

#[test]
fn rules_are_stated_when_asked_for() {
    let codec = Codec::<Ticket>::new().bind("categories", ["bug", "idea"]);
    assert!(!codec.output_format().unwrap().contains("Must"));
    let codec = codec.state_rules(true);
    let prompt = r#"Answer in JSON using this schema:
{
  /// Must satisfy `this.firstDay <= this.lastDay`

  /// What it is about.
  ///
  /// Must satisfy `this in categories`
  /// One of: "bug", "idea"
  category: string,
  /// five is the most urgent
  ///
  /// Default: 1
  level?: int,
  /// Must satisfy `this|length <= 3`
  /// Each must satisfy `this == this|lower`
  tags: string[],
  firstDay: int,
  lastDay: int,
}"#;
    assert_eq!(codec.output_format().unwrap(), prompt);
    let schema = codec.json_schema().unwrap();
    assert_eq!(schema["description"], "Must satisfy `this.firstDay <= this.lastDay`");
    assert_eq!(schema["properties"]["category"]["description"], "What it is about.");
    assert_eq!(schema["properties"]["tags"]["items"]["description"], "Each must satisfy `this == this|lower`");
    assert!(schema["properties"]["tags"].get("description").is_none());

    let many: Vec<_> = (0..250).map(|number| format!("c{number}")).collect();
    assert!(codec.bind("categories", many).output_format().unwrap().contains("\"c199\", and 50 more\n"));
}

#[test]
fn the_rules_of_a_flattened_part_are_stated() {
    #[derive(BamlSchema)]
    struct Outer {
        #[baml(flatten)]
        ticket: Ticket,
    }
    let codec = Codec::<Outer>::new().state_rules(true);
    assert_eq!(codec.json_schema().unwrap()["description"], "Must satisfy `this.firstDay <= this.lastDay`");
}
