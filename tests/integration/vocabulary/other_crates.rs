//! The attributes of schemars, validator and garde.

use super::{paths, refusal};
use baml_schema::{BamlSchema, IssueKind};
use serde_json::json;

const MAX: u8 = 9;

#[derive(BamlSchema, Debug)]
#[baml(read_other_attributes)]
pub struct Signup {
    #[schemars(range(min = 1, max = MAX - 1), title = "Seats")]
    seats: u8,
    #[schemars(length(max = 2), inner(regex(pattern = r"^\d$")))]
    digits: Vec<String>,
    #[validate(length(min = 1, max = 2, message = "{short}, please", code = "initials"), required)]
    initials: Option<String>,
    #[validate(email)]
    email: Option<String>,
    #[garde(length(max = 2))]
    bytes: String,
    #[garde(inner(length(chars, max = 1), pattern(r"^\d$")))]
    numeral: Option<String>,
    #[garde(skip)]
    #[validate(skip)]
    unchecked: bool,
    #[schemars(skip)]
    hidden: u8,
}

#[test]
fn rules_keep_their_own_crates_meaning() {
    let good = json!({"seats": 8, "digits": ["1"], "initials": "éé", "bytes": "é", "numeral": "٣", "unchecked": true});
    let mut signup = Signup::from_json(&good.to_string()).unwrap();
    let bad = json!({"seats": 9, "digits": ["٣"], "initials": "", "email": "a", "bytes": "éé", "numeral": "a"});
    let error = refusal::<Signup>(&bad.to_string());
    assert_eq!(paths(&error), ["/seats", "/digits/0", "/initials", "/email", "/bytes", "/numeral", "/unchecked"]);
    assert_eq!((error.issues()[2].message(), error.issues()[2].code()), ("{short}, please", Some("initials")));

    let schema = Signup::json_schema();
    assert_eq!(schema["properties"]["seats"], json!({"type": "integer", "minimum": 1, "maximum": 8, "title": "Seats"}));
    assert_eq!(schema["properties"]["initials"], json!({"type": "string", "minLength": 1, "maxLength": 2}));
    assert_eq!(schema["properties"]["bytes"]["maxLength"], 2);
    assert_eq!(schema["required"], json!(["seats", "digits", "initials", "bytes", "unchecked"]));
    assert!(schema["properties"].get("hidden").is_none());

    signup.initials = None;
    assert_eq!(signup.check_constraints().unwrap_err().issues()[0].kind(), IssueKind::Missing);
}

#[test]
fn only_a_description_is_read_unasked() {
    #[derive(BamlSchema)]
    #[schemars(description = "A query.", transform = anything(goes))]
    struct Query {
        #[schemars(description = "Theirs.", range(max = 5))]
        #[garde(custom(|_, _| Ok(())))]
        a: f64,
        #[schemars(description = "Theirs.")]
        #[baml(description = "Ours.")]
        b: f64,
    }
    let properties =
        json!({"a": {"type": "number", "description": "Theirs."}, "b": {"type": "number", "description": "Ours."}});
    let schema = Query::json_schema();
    assert_eq!((&schema["description"], &schema["properties"]), (&json!("A query."), &properties));
}
