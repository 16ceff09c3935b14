//! What a failure says, and to whom.

use super::{failure, issues, paths};
use baml_schema::{BamlSchema, Codec, Error, ErrorKind, Naming};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(BamlSchema)]
struct Order {
    #[baml(alias = "order_id")]
    id: u32,
    status: Status,
    lines: Vec<Line>,
    note: Option<String>,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields)]
struct Line {
    product: String,
    quantity: u8,
}

#[derive(BamlSchema)]
#[baml(rename_all = "snake_case")]
enum Status {
    Pending,
    InTransit,
}

const BAD_ORDER: &str = r#"{
    "order_id": "7",
    "status": "in_transti",
    "lines": [{"product": "pen", "quantity": 300}, null, {"prodcut": "ink", "quantity": 1}],
    "note": false
}"#;

#[test]
fn every_issue_comes_at_once_with_its_path_in_wire_names() {
    assert_eq!(
        issues::<Order>(BAD_ORDER),
        [
            r#"/order_id: expected an integer, found the string "7""#,
            r#"/status: expected "pending" or "in_transit", found the string "in_transti". Did you mean "in_transit"?"#,
            "/lines/0/quantity: expected an integer from 0 to 255, found 300",
            "/lines/1: expected an object, found null",
            r#"/lines/2/prodcut: unknown key "prodcut". Did you mean "product"?"#,
            r#"/lines/2/product: the field "product" is missing: expected a string. The key "prodcut" is unknown. Did you mean "product"?"#,
            "/note: expected a string, found false",
        ]
    );
    assert_eq!(failure::<Order>(BAD_ORDER).kind(), ErrorKind::Shape);
}

#[test]
fn paths_follow_the_naming() {
    let error = Codec::<Order>::new().naming(Naming::Declared).decode(r#"{"status": "Pending", "lines": []}"#);
    assert_eq!(error.err().unwrap().issues()[0].path(), "/id");
}

#[test]
fn a_path_is_a_json_pointer_into_the_payload() {
    let error = failure::<BTreeMap<String, (u8, bool)>>(r#"{"a/b~c": [1, 2], "": ["x", true], "\u00e9": 0}"#);
    let paths: Vec<_> = error.issues().iter().map(|issue| issue.path()).collect();
    assert_eq!(paths, ["/a~1b~0c/1", "//0", "/é"]);
    let values: Vec<_> = paths.iter().map(|path| error.payload().unwrap().pointer(path).unwrap()).collect();
    assert_eq!(values, [&json!(2), &json!("x"), &json!(0)]);
}

#[test]
fn a_misspelt_key_of_an_open_class_explains_the_missing_field() {
    let issues = issues::<Order>(r#"{"orderId": 1, "status": "pending", "lines": [], "unrelated": 1}"#);
    let expected = r#"/order_id: the field "order_id" is missing: expected an integer. The key "orderId" is unknown. Did you mean "order_id"?"#;
    assert_eq!(issues, [expected]);
}

#[test]
fn a_far_name_gets_no_suggestion() {
    assert_eq!(issues::<Status>(r#""lost""#), [r#"expected "pending" or "in_transit", found the string "lost""#]);
    assert!(issues::<Status>(r#""PENDING""#)[0].ends_with(r#"Did you mean "pending"?"#));
}

#[test]
fn lengths_are_explained() {
    assert_eq!(issues::<[bool; 2]>("[true]"), ["expected 2 items, found 1"]);
    assert_eq!(issues::<(u8, Option<u8>)>("[1, 2, 3]"), ["expected 1 to 2 items, found 3"]);
    assert_eq!(paths::<(u8, u8, u8)>("[true, 2]"), ["/0", ""]);
    assert_eq!(issues::<Vec<std::convert::Infallible>>("[1]"), ["expected an empty array, found an array"]);
}

#[test]
fn a_syntax_error_has_its_line_and_column() {
    let error = failure::<Order>("{\n  \"é\": 1,\n  \"語\": tru\n}");
    assert_eq!(error.kind(), ErrorKind::Syntax);
    assert!(error.to_string().contains("line 3, column 8"), "{error}");
    assert_eq!(error.payload(), None);
    assert!(failure::<u8>("1 2").to_string().contains("line 1, column 3"));
}

#[test]
fn a_syntax_error_wins_over_an_earlier_misfit() {
    assert_eq!(failure::<Vec<u8>>("[1]").kind(), ErrorKind::Unsupported);
    assert_eq!(failure::<Vec<u16>>(r#"["a", 1,]"#).kind(), ErrorKind::Syntax);
}

#[test]
fn every_prefix_of_a_document_is_incomplete() {
    let json = r#"{"order_id": -1.5e+3, "status": "a\u00e9\ud83e\udd80\n", "lines": [true, false, null, {}]}"#;
    for end in 0..json.len() {
        assert_eq!(failure::<Order>(&json[..end]).kind(), ErrorKind::Incomplete, "{}", &json[..end]);
    }
}

#[test]
fn the_input_is_kept_and_never_displayed() {
    let json = r#"{"order_id": true, "status": "pending", "lines": [], "note": "private"}"#;
    let error = failure::<Order>(json);
    assert_eq!(error.raw(), Some(json));
    assert_eq!(error.payload().unwrap()["note"], "private");
    for text in [error.to_string(), format!("{error:?}"), error.feedback()] {
        assert!(text.contains("/order_id") && !text.contains("private"), "{text}");
    }
}

#[test]
fn a_parsed_value_fails_as_its_text_does() {
    let value = serde_json::from_str(BAD_ORDER).unwrap();
    let error = Codec::<Order>::new().decode_value(&value).err().unwrap();
    assert_eq!(error.issues(), failure::<Order>(BAD_ORDER).issues());
    assert_eq!(error.payload(), Some(&value));
}

#[test]
fn feedback_lists_each_issue_and_asks_again() {
    let (error, issues) = (failure::<Order>(BAD_ORDER), issues::<Order>(BAD_ORDER));
    let feedback = error.feedback();
    let listed: Vec<_> = feedback.lines().filter_map(|line| line.strip_prefix("- ")).collect();
    assert_eq!(listed.len(), issues.len());
    assert!(listed.iter().zip(&issues).all(|(line, issue)| line.starts_with(issue)), "{feedback}");
    assert!(feedback.ends_with("again."), "{feedback}");
}

#[test]
fn text_from_the_input_is_quoted_escaped_and_shortened() {
    let odd = format!("\"\n- /forged: \u{1b}\u{202e}{}", "x".repeat(10_000));
    for error in [
        failure::<Status>(&json!(odd).to_string()),
        failure::<Line>(&json!({"product": "", "quantity": 1, &odd: 1}).to_string()),
        failure::<BTreeMap<String, u8>>(&json!({&odd: null}).to_string()),
        failure::<BTreeMap<String, u8>>(&json!({"/".repeat(10_000): null}).to_string()),
        failure::<char>(&json!(odd).to_string()),
        failure::<u8>(&"9".repeat(10_000)),
    ] {
        let text = error.to_string();
        assert!(text.len() < 300 && text.contains('…') && !text.contains(['\n', '\u{1b}', '\u{202e}']), "{text}");
    }
}

#[test]
fn a_hundred_issues_are_listed_and_the_rest_counted() {
    let error = failure::<Vec<bool>>(&json!(vec![0; 250]).to_string());
    assert_eq!((error.issues().len(), error.issues()[99].path()), (100, "/99"));
    assert!(error.to_string().starts_with("250 issues:") && error.to_string().ends_with("and 150 more"));
}

#[test]
fn errors_and_codecs_cross_threads() {
    fn assert_traits<T: Clone + Send + Sync + 'static>() {}
    assert_traits::<(Error, Codec<std::rc::Rc<Order>>)>();
    let boxed: Box<dyn std::error::Error + Send + Sync> = failure::<u8>("null").into();
    assert_eq!(boxed.to_string(), "expected an integer, found null");
}

#[test]
fn debug_output_shortens_a_long_key() {
    let key = "k".repeat(5000);
    let error = failure::<BTreeMap<String, u8>>(&json!({&key: "x"}).to_string());
    assert_eq!(error.issues()[0].path(), format!("/{key}"));
    assert!(format!("{error:?}").contains(&format!("\"/{}…\"", &key[..60])), "{error:?}");
}
