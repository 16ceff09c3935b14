//! Own and external tools in one set.

use super::requests::check_request;
use super::{APIS, Search, Tool, import};
use baml_schema::tools::{Api, Call, Tools};
use baml_schema::{BamlSchema, ErrorKind};
use serde_json::{Value, json};
use std::convert::Infallible;

fn external<T: std::fmt::Debug>(call: Call<T>) -> (String, Value) {
    let Call::External { name, arguments, .. } = call else { panic!("{call:?} is not external") };
    (name, arguments)
}

#[test]
fn each_variant_is_a_tool() {
    for api in APIS {
        let tools = Tools::<Tool>::new(api);
        assert_eq!(check_request(api, &tools), ["search", "read_file", "now"]);
        assert_eq!(tools.not_strict(), []);
        let search = Search { query: "q".into(), limit: 7, tags: Vec::new(), exact: None };
        assert_eq!(tools.decode("search", r#"{"query": "q", "limit": "7"}"#), Ok(Call::Own(Tool::Search(search))));
        assert_eq!(
            tools.decode_value("read_file", &json!({"path": "a"})),
            Ok(Call::Own(Tool::ReadFile { path: "a".into() }))
        );
        assert!(["", "{}", "null"].iter().all(|text| tools.decode("now", text) == Ok(Call::Own(Tool::Now))));
        assert_eq!(tools.decode("search", r#"{"query": "q", "limit": 99}"#).unwrap_err().issues()[0].path(), "/limit");
    }
    let definitions = Tools::<Tool>::new(Api::Mcp).definitions().unwrap();
    assert_eq!(
        [&definitions[0]["description"], &definitions[2]["description"]],
        ["Searches the notes.", "The current time."]
    );
}

#[test]
fn data_that_is_no_object_goes_in_an_envelope() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(tag = "name", content = "with")]
    enum Math {
        Sum(Vec<i32>),
        Pair(u8, String),
    }
    for api in APIS {
        let tools = Tools::<Math>::new(api);
        check_request(api, &tools);
        assert_eq!(tools.decode("Sum", r#"{"value": [1, 2]}"#), Ok(Call::Own(Math::Sum(vec![1, 2]))));
    }
}

#[test]
fn an_unknown_name_is_answered_with_the_nearest() {
    let error = Tools::<Tool>::new(Api::Mcp).decode("readfile", "{}").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Shape);
    assert!(error.feedback().contains(r#"Did you mean "read_file"?"#), "{}", error.feedback());
}

#[test]
fn external_names_are_made_fit_and_distinct() {
    let (ty, long) = (import(json!({"type": "object", "properties": {"n": {"type": "integer"}}})), "x".repeat(200));
    let names = ["read.file", "read file", "github.create-issue", "9 lives", "", "検索", "検査", &long, &long[1..]];
    for api in APIS {
        let tools = names.iter().fold(Tools::<Tool>::new(api), |tools, name| tools.external(*name, "", &ty));
        let sent = check_request(api, &tools);
        assert_eq!((sent.len(), &*sent[1]), (3 + names.len(), "read_file"));
        for (sent, name) in sent[3..].iter().zip(names) {
            assert_eq!(external(tools.decode(sent, r#"{"n": "1"}"#).unwrap()), (name.to_owned(), json!({"n": 1})));
        }
        assert_eq!(tools.external("now", "", &ty).definitions().unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_tool_that_does_not_fit_goes_out_without_strict_and_is_still_checked() {
    let properties = json!({"size": {"type": "integer", "maximum": 9}, "inner": {"$ref": "#"}});
    let tree = import(json!({"type": "object", "properties": properties}));
    let tools =
        Tools::<Tool>::new(Api::Anthropic).external("tree", "", &tree).external("no", "", &import(json!(false)));
    check_request(Api::Anthropic, &tools);
    let not_strict = tools.not_strict();
    assert!(
        matches!(&not_strict[..], [(name, why), _] if name == "tree" && why.contains("recursive")),
        "{not_strict:?}"
    );
    assert_eq!(external(tools.decode("tree", r#"{"inner": {"size": 1}}"#).unwrap()).1, json!({"inner": {"size": 1}}));
    assert_eq!(tools.decode("tree", r#"{"inner": {"size": 10}}"#).unwrap_err().issues()[0].path(), "/inner/size");
    assert!(tools.decode("no", "{}").is_err());
}

#[test]
fn a_requests_limits_are_spent_across_its_tools() {
    let with_optionals = |count| {
        let properties = Value::from_iter((0..count).map(|at| (format!("p{at}"), json!({"type": "string"}))));
        import(json!({"type": "object", "properties": properties}))
    };
    // Anthropic takes 24 optional and 16 nullable parameters, and 20 strict tools.
    for (optionals, tools, strict) in [(8, 6, 5), (1, 30, 20), (41, 2, 0)] {
        let ty = with_optionals(optionals);
        let set = (0..tools)
            .fold(Tools::<Infallible>::new(Api::Anthropic), |set, at| set.external(format!("t{at}"), "", &ty));
        for name in check_request(Api::Anthropic, &set) {
            assert_eq!(external(set.decode(&name, r#"{"p0": "x"}"#).unwrap()).1, json!({"p0": "x"}));
        }
        assert_eq!(set.not_strict().len(), tools - strict, "{optionals}");
    }
}

#[test]
fn past_the_number_of_tools_the_error_says_so() {
    let ty = import(json!({}));
    let set =
        (0..129).fold(Tools::<Infallible>::new(Api::OpenAiChat), |set, at| set.external(format!("t{at}"), "", &ty));
    assert!(set.definitions().unwrap_err().to_string().contains("at most 128 tools"));
}

#[test]
fn only_an_enum_is_a_set_of_tools() {
    fn shared<T: Clone + Send + Sync>(tools: T) -> T {
        tools
    }
    assert_eq!(shared(Tools::<Search>::new(Api::Mcp)).definitions().unwrap_err().kind(), ErrorKind::Unsupported);
}
