//! Loose syntax.

use super::types::*;
use super::{fails, gives};
use baml_schema::ErrorKind::{Ambiguous, Incomplete, Limit, Shape, Syntax};
use baml_schema::{BamlSchema, Codec};
use serde_json::{Value, json};

/// Checks that a query which is spelt in each of these ways, between two other members, is `text`.
#[track_caller]
fn spells(text: &str, spellings: &[&str]) {
    let layouts =
        |query| [format!("{{\"query\": {query}, \"limit\": 1}}"), format!("{{\n limit: 1\n query: {query}\n}}")];
    let replies: Vec<String> = spellings.iter().flat_map(layouts).collect();
    gives::<Search>(
        &json!({"query": text, "limit": 1}).to_string(),
        &replies.iter().map(String::as_str).collect::<Vec<_>>(),
    );
}

#[test]
fn punctuation_is_repaired() {
    let replies = [
        r#"{"name": "Ada" "age": 36 "tags": ["a" "b"]}"#,
        r#"{, "name": "Ada"; "age": 36;; "tags": ["a"; "b";]}"#,
        r#"{name = "Ada", age => 36, tags: ("a", "b")}"#,
        "{\"name\"：\"Ada\"，\u{a0}\"age\":\u{200b}36，\"tags\": [\"a\"，\"b\"]}",
        r#"{"name": "Ada", "age": 36, "tags": ["a", "b"}"#,
        r#"{"name": "Ada", "age": 36, "tags": ["a", "b"}]"#,
        "{ # a person\r\n name: Ada // given name\r\n age: 36 # years\r\n tags: [a, /* and */ b]\r\n}",
    ];
    gives::<Person>(r#"{"name": "Ada", "age": 36, "tags": ["a", "b"]}"#, &replies);
    gives::<Vec<i64>>("[1, 2, 30]", &["[1 2 30]", "(1, 2, 30)", "[1,2,30,]", "[1, 2, 30}", "[0x1, 2., +30]"]);
}

#[test]
fn punctuation_that_hides_a_value_is_refused() {
    fails::<Vec<i64>>(Syntax, &["[1,, 2]", "[1, (2)]", "[1, 2}, 3]"]);
    fails::<Vec<i64>>(Shape, &["[1, 2-3]", "[1, [2], 3]"]);
    fails::<Vec<i64>>(Ambiguous, &["[1,000, 2,000]", "[$1,250]", "[1 200]"]);
    fails::<Vec<i64>>(
        Incomplete,
        &["[1, 2, …, 9]", "[1, 2, etc.]", "[1, 2 /* ... */]", "[1, // and so on\n]", "```\n[1, 2\n```"],
    );
    fails::<Search>(Incomplete, &[r#"{"query": "a", ...}"#]);
    fails::<Search>(Ambiguous, &[r#"{"query": "a", "limit": 1,5}"#]);
    fails::<Search>(
        Syntax,
        &[
            "{query: b'a'}",
            "{query: a limit: 5}",
            "{query: a, limit 5}",
            "{\"query\": , \"limit\": 5}",
            "{query:\n limit:5}",
        ],
    );
}

#[test]
fn strings_take_any_quotes() {
    spells("it is", &["'it is'", "`it is`", "“it is”", "“it is\"", "‘it is’", "«it is»", "'''it is'''", "it is"]);
    spells("it's", &["'it's'", r"'it\'s'", "‘it's’", "it's"]);
    spells("say \"hi\" twice", &[r#""say "hi" twice""#, r#"'say "hi" twice'"#, r#""""say "hi" twice""""#]);
    spells("\"a\", \"b\" and c", &[r#"""a", "b" and c""#]);
    spells("d[\"k\"] = f(\"x\", 1)", &[r#""d["k"] = f("x", 1)""#]);
    spells("a 27\" screen", &[r#""a 27" screen""#]);
    spells("the dogs' bowls", &["'the dogs' bowls'"]);
    spells("at 10:30 (or 11, say) #soon", &["at 10:30 (or 11, say) #soon"]);
}

#[test]
fn a_lost_quote_does_not_swallow_what_follows() {
    let objects = [r#"{"query": "a, "limit": 5}"#, r#"{"query": "see {"a": "b"} here"}"#, r#"{"query": "a "b"}"#];
    fails::<Search>(Ambiguous, &objects);
    fails::<Search>(Syntax, &[r#"{"query": a", "limit": 5}"#, r#"{"query": "a" + "b"}"#, r#"{"query": "a" (or b)}"#]);
    for reply in
        [r#"["a, "b", "c"]"#, r#"["a", b", "c"]"#, r#"["a" or "b"]"#, r#"["v1" or "v2"]"#, "['cats' or 'dogs']"]
    {
        assert!(Vec::<String>::from_reply(reply).is_err(), "{reply}");
    }
}

#[test]
fn backslashes_keep_their_meaning() {
    spells(r"C:\Users\ada\notes\tmp", &[r#""C:\Users\ada\notes\tmp""#]);
    spells(r"open D:\new\data", &[r#""open D:\new\data""#]);
    spells("é😀", &[r"'\xe9\U0001F600'", r"'\u{e9}\u{1F600}'", r"'\u00e9\ud83d\ude00'"]);
    spells("costs \\$5\nEach", &[r#""costs \$5\nEach""#]);
    spells(r"\alpha \times \beta", &[r#""\alpha \times \beta""#]);
    fails::<Search>(Syntax, &[r#"{"query": "\ud83d alone"}"#]);
}

#[test]
fn a_json_value_is_repaired_without_a_type() {
    let expected = r#"{"a": [true, null, 0.5, "007", "b c"]}"#;
    gives::<Value>(expected, &["Here: {a: [True, None, .5, 007, b c],}"]);
    fails::<Value>(Shape, &["[NaN]"]);
    fails::<Value>(baml_schema::ErrorKind::NoAnswer, &["I can't do that."]);
}

#[test]
fn limits_apply_to_the_reply() {
    let codec = Codec::<Value>::new().max_depth(2).max_bytes(12);
    assert_eq!(codec.decode_reply("{a:[b,c,d]}").unwrap().value, json!({"a": ["b", "c", "d"]}));
    assert_eq!(codec.decode_reply("{a:[[b]]}").unwrap_err().kind(), Limit);
    assert_eq!(codec.decode_reply("Here it is: 1").unwrap_err().kind(), Limit);
    let deepest = "{value: 1, children: [".repeat(64) + &"]}".repeat(64);
    assert!(Tree::from_reply(&deepest).is_ok());
}

/// Quadratic time would make this run for hours.
#[test]
fn long_runs_of_unclosed_things_are_refused() {
    for unit in ["[", "{", "\"", "'", "(", "```json\n", "{\"a\": \"", "{a} ", "{a: /*", "<think>", "\\", " "] {
        let text = unit.repeat(200_000 / unit.len());
        let mut stream = Codec::<Person>::new().stream();
        let _ = text.split_inclusive(|_| true).try_for_each(|chunk| stream.push(chunk));
        assert!(stream.finish().is_err(), "{unit}");
    }
}
