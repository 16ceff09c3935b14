//! Finding the answer among prose, fences, reasoning and other candidates.

use super::types::*;
use super::{fails, gives};
use baml_schema::ErrorKind::{Ambiguous, Incomplete, NoAnswer, Shape, Syntax};
use baml_schema::{BamlSchema, Codec};
use serde_json::Value;
use std::collections::BTreeMap;

type Scores = BTreeMap<String, i64>;

const ADA: &str = r#"{"name": "Ada", "age": 36, "tags": []}"#;
const BEN: &str = r#"{"name": "Ben", "age": 41, "tags": ["golf"]}"#;

/// Puts two people in place of `ADA` and `BEN`.
fn filled<const N: usize>(patterns: [&str; N], check: impl FnOnce(&[&str])) {
    let replies = patterns.map(|pattern| pattern.replace("ADA", ADA).replace("BEN", BEN));
    check(&replies.each_ref().map(String::as_str));
}

#[test]
fn fences_and_prose_are_skipped() {
    let patterns = [
        "```JSON\r\nADA\r\n```\r\n",
        "~~~json\nADA\n~~~",
        "````\nADA\n````",
        "\u{feff}Here's the data in JSON format:\n\n```json\nADA\n```\n\nAnything else?",
        "```python\nperson = ADA\nprint(person[\"name\"], people[0])\n```",
        "```sh\ncurl example.com\n```\nIt returns:\n```json\nADA\n```",
        "Use {curly} braces :-{ and [square ones. ADA",
        "See [the page](https://example.com): ADA, as you asked.",
        "I couldn't find an email address, but here is the rest: ADA",
        "<tool_call>ADA</tool_call>",
        "**Answer:** `ADA`",
        "ADA;",
        "ADA\nNote that {\"age\": 36} is an estimate.",
        "It's \"Ada\", isn't it? (She's 36.) ADA",
        "\"Ada\" is the name. ADA",
        "(from the bio) ADA",
        "'ADA'",
        "[Answer: ADA]",
        "Objects open with { like this one: ADA",
        "Her age is in [0, 100) as asked: ADA",
    ];
    filled(patterns, |replies| gives::<Person>(ADA, replies));
}

#[test]
fn reasoning_is_never_the_answer() {
    let patterns = [
        "<THINKING>BEN</THINKING>ADA",
        "<reasoning>```json\nBEN\n```</reasoning>\nADA",
        "[THINK]BEN[/THINK]ADA",
        "<think>BEN</think>Hm.<think>BEN</think>ADA",
        "ADA<reflection>It is not BEN</reflection>",
        "Start from {\"name\": \"Be and see.\n</think>\nADA",
        "Start from {\"name\": \"Ben\" and see.</think>ADA",
        "Draft: BEN\n<answer>ADA</answer>",
    ];
    filled(patterns, |replies| gives::<Person>(ADA, replies));
    filled(["<think>Perhaps ADA", "<think>ADA</thi"], |replies| fails::<Person>(Incomplete, replies));
    filled(["<think>ADA</think>", "<think>ADA</think>I can't say.", "ADA</think>"], |replies| {
        fails::<Person>(NoAnswer, replies);
    });
    gives::<Search>(r#"{"query": "<think>a</think>"}"#, &["Here: {query: \"<think>a</think>\"}"]);
}

#[test]
fn one_of_several_candidates_is_taken_only_for_a_reason() {
    let settled = [
        "For example: BEN\nYours is ADA",
        "ADA\nAnother record would look like BEN",
        "The schema is {name: string, age: int, tags: string[]}, so:\nADA",
        "```\n{name: string, age: int}\n```\nADA",
        "{\"name\": \"<name>\", \"age\": 0, \"tags\": []}\nADA",
        "Given BEN, her colleague is:\n```json\nADA\n```",
        "BEN\nCorrection:\nADA",
        "I first read it as BEN.\nAnswer: ADA",
        "{\"name\": \"Ada\"}\nOops, I forgot the rest.\nADA",
        "ADA\n{\"tags\": [], \"age\": 36, \"name\": \"Ada\"}",
        "{\"source\": \"bio\"}\nADA",
    ];
    filled(settled, |replies| gives::<Person>(ADA, replies));
    let open = [
        "ADA\nBEN",
        "ADA, BEN",
        "Answer: ADA\nAnswer: BEN",
        "```json\nADA\n```\n```json\nBEN\n```",
        "ADA\n```json\nBEN\n```",
        "```json\nADA\n```\nWait, it should be BEN",
        "```json\nADA\n```\nOr possibly BEN",
        "Either ADA or\n```json\nBEN\n```",
        "ADA\n{\"name\": \"Ben\", \"age\": \"unknown\", \"tags\": []}",
        "{\"name\": \"Ben\", \"age\": \"unknown\", \"tags\": []}\nADA",
        "ADA\nWait, she is 37.",
        "[ADA, BEN]",
    ];
    filled(open, |replies| fails::<Person>(Ambiguous, replies));
    filled(["ADA\nCorrected: {\"name\": \"Ada\", \"age\": 3", "ADA\n{"], |replies| {
        fails::<Person>(Incomplete, replies)
    });
    filled(["{\"first\": ADA, \"second\": BEN}"], |replies| fails::<Person>(Shape, replies));
}

#[test]
fn a_run_of_objects_is_a_list() {
    let both = format!("[{ADA}, {BEN}]");
    filled(["ADA\nBEN\n", "ADA,\nBEN", "ADABEN", "1. ADA\n2. BEN", "```jsonl\nADA\nBEN\n```"], |replies| {
        gives::<Vec<Person>>(&both, replies);
    });
    filled(["ADA\n{\"name\": \"Ben\"}"], |replies| fails::<Vec<Person>>(Shape, replies));
    filled(["ADA\nBEN\n{\"name\": \"C", "[ADA, BEN", "[ADA,"], |replies| fails::<Vec<Person>>(Incomplete, replies));
    filled(["First ADA and then BEN", "First ADA and then {\"name\": \"Ben\"}"], |replies| {
        fails::<Vec<Person>>(Ambiguous, replies);
    });
}

#[test]
fn a_part_of_a_broken_answer_is_not_an_answer() {
    let leaf = r#"{"value": 2, "children": []}"#;
    let replies = [
        format!(r#"{{"value" 1, "children": [{leaf}]}}"#),
        format!(r#""value": 1, "children": [{leaf}]"#),
        format!(r#"{{"value": 1, "children": []}}, "children": [{leaf}]}}"#),
    ];
    fails::<Tree>(Syntax, &replies.each_ref().map(String::as_str));
    fails::<Vec<i64>>(Syntax, &["[1, 2], 3]", "[1, 2] + [3]", "[1, 2 [3, 4]]"]);
    fails::<Vec<Person>>(Syntax, &["name: Ada\nage: 36\ntags: []", "Person(name='Ada', tags=[])"]);
    fails::<Search>(Syntax, &[r#"{"query": "a"}, "limit": 5}"#, r#"{"query": "type "}" here"}"#]);
}

#[test]
fn brackets_in_prose_are_not_lists() {
    gives::<Vec<i64>>("[42]", &["The answer is [42].", "[42]\n", "From xs[0] and [2] we get:\n[42]", "**42**"]);
    gives::<Vec<i64>>("[]", &["There are no primes here, so the result is [].", "```json\n[]\n```"]);
    let refusals =
        ["I found none, see [1].", "- [ ] find them", "I'm sorry, I can't do that.\n[]", "Sources: [1] a page"];
    fails::<Vec<i64>>(NoAnswer, &refusals);
    fails::<Vec<String>>(NoAnswer, &["I can't help with that.", "[REDACTED]", "Dear [name], no.", "None", "hello"]);
}

#[test]
fn wrappers_are_opened_where_nothing_is_lost() {
    let patterns = [
        r#"{"name": "save_person", "arguments": ADA}"#,
        r#"{"reasoning": "From the bio.", "person": ADA, "error": null}"#,
        r#"{"results": [ADA]}"#,
    ];
    filled(patterns, |replies| gives::<Person>(ADA, replies));
    filled([r#"{"people": [ADA], "count": 1}"#, r#"{"person": ADA}"#], |replies| {
        gives::<Vec<Person>>(&format!("[{ADA}]"), replies);
    });
    gives::<Vec<Person>>("[]", &[r#"{"people": []}"#]);
    filled([r#"{"name": "Ben", "age": "old", "tags": [], "friend": ADA}"#], |replies| fails::<Person>(Shape, replies));
    fails::<Vec<i64>>(
        Shape,
        &[r#"{"even": [2], "odd": [1]}"#, r#"{"count": 3}"#, r#"{"first": 1, "rest": [2]}"#, "{}"],
    );
    fails::<Scores>(Shape, &[r#"{"ana": {"wins": 7}}"#, r#"{"ana": 7, "others": {"bo": 9}}"#]);
    fails::<bool>(Shape, &[r#"{"is_invalid": true}"#, r#"{"answer": "maybe", "success": true}"#]);
    let failures = [r#"{"error": "no access", "people": []}"#, r#"{"status": "failed", "data": []}"#];
    fails::<Vec<Person>>(NoAnswer, &failures);
    fails::<bool>(NoAnswer, &[r#"{"error": true}"#]);
}

#[test]
fn the_format_repeated_back_is_no_answer() {
    let replies = ["{query: string, limit: null}", "I need the text. The format is {\"query\": \"...\"}", "", " \n"];
    fails::<Search>(NoAnswer, &replies);
    fails::<Search>(NoAnswer, &[r#"I cannot search. A request would look like {"query": "cats"}"#]);
    fails::<Search>(Shape, &[r#"{"type": "object", "properties": {"query": {"type": "string"}}}"#]);
}

#[test]
fn prose_gives_a_name_only_beyond_doubt() {
    let negative = [
        "NEGATIVE.",
        "**Sentiment:** negative",
        "Sentiment.Negative",
        "[Negative]",
        "`Negative`",
        "Negative - they would not buy it",
        "Negative sentiment",
        "<answer>Negative</answer>",
        "The sentiment is \"Negative\".",
        "Negative. The writer does not recommend it.",
        "The tone is not positive.\n\nAnswer: Negative",
        "{\"sentiment\": \"negative\", \"confidence\": 0.9}",
    ];
    gives::<Sentiment>("\"Negative\"", &negative);
    gives::<Sentiment>("\"no opinion\"", &["The writer has no opinion."]);
    let unsaid = [
        "It is not positive.",
        "This isn't exactly positive.",
        "Far from positive.",
        "A non-negative review.",
        "Positive? Hardly.",
        "It might be positive.",
        "It starts positive but turns sour.",
        "I'm sorry, I can't tell. Positive is one of the options.",
        "Positively dreadful",
        "Positive thinking helps a lot.",
        "Positive - no, not at all",
    ];
    fails::<Sentiment>(NoAnswer, &unsaid);
    let both = ["Positive\nNegative", "Positive. Or it could be negative.", "It is extremely negative."];
    fails::<Sentiment>(Ambiguous, &both);

    #[derive(BamlSchema)]
    enum Grade {
        A,
        #[baml(alias = "A+")]
        APlus,
        B,
    }
    gives::<Grade>("\"A+\"", &["a+", "The grade is A+."]);
    fails::<Grade>(NoAnswer, &["A-", "A poor essay.", "That is a poor essay."]);
}

#[test]
fn prose_gives_a_boolean_or_a_number_only_beyond_doubt() {
    gives::<bool>("true", &["TRUE", "The statement is true.", "Answer: yes", "True. Nine is odd."]);
    fails::<bool>(
        NoAnswer,
        &["That is not true.", "No idea.", "That was a false alarm.", "It is true if x is odd.", "1. Check the input"],
    );
    gives::<i64>("1200", &["1,200", "The total is 1200.", "Answer: **1200**", "```\n1200\n```"]);
    fails::<i64>(NoAnswer, &["Error: 429", "Status code: 503", "About 40 or 50", "It is not 7.", "12 + 30 = 42 or so"]);
    fails::<i64>(Shape, &["12.7"]);
    fails::<f64>(Ambiguous, &["12,5"]);
    fails::<Vec<i64>>(Ambiguous, &["1,234"]);
}

#[test]
fn free_text_is_the_answer_to_a_string() {
    gives::<String>(r#""Say \"hi\" [1] {x}""#, &["Say \"hi\" [1] {x}\n", "<think>Hm.</think>\nSay \"hi\" [1] {x}"]);
    gives::<String>(r#""\"Hi\", she said.""#, &["\"Hi\", she said."]);
    gives::<String>(r#""Hi""#, &["'Hi'", "{\"answer\": \"Hi\"}", "<answer>Hi</answer>"]);
    gives::<String>(r#""42""#, &["42"]);
    gives::<Option<String>>("null", &["None"]);
    fails::<String>(NoAnswer, &["", "I'm sorry, but I can't help with that."]);
    fails::<String>(Incomplete, &["\"Once upon a"]);
}

#[test]
fn json_that_is_escaped_as_for_a_string_is_read_without_the_quotes() {
    gives::<Person>(
        r#"{"name": "A \"B\"", "age": 3, "tags": []}"#,
        &[
            r#"{\"name\": \"A \\\"B\\\"\", \"age\": 3, \"tags\": []}"#,
            "```json\n{\\n  \\\"name\\\": \\\"A \\\\\\\"B\\\\\\\"\\\", \\\"age\\\": 3, \\\"tags\\\": []}\n```",
        ],
    );
    assert!(Person::from_reply(r#"{\"name\": \"A\", \"age\": 3, \"tags\": ["#).is_err());
}

#[test]
fn blanks_that_json_does_not_allow_are_a_repair() {
    for reply in ["7\u{c}", "\u{a0}7", "\u{feff}\u{feff}7", "[7]\u{200b}"] {
        let repairs = Codec::<Vec<u16>>::new().decode_reply(reply).unwrap().repairs;
        assert_eq!(repairs[0].message(), "skipped the text around the answer", "{reply:?}");
    }
    assert_eq!(Codec::<String>::new().decode_reply("\"a\"\u{c}").unwrap().repairs.len(), 1);
    assert_eq!(Codec::<u8>::new().decode_reply("\u{feff} 7\r\n").unwrap().repairs, []);
}

#[test]
fn escaped_json_is_not_made_into_a_string_in_silence() {
    let reply = Codec::<String>::new().decode_reply(r#"[\"a\", 1]"#).unwrap();
    assert_eq!(reply.value, r#"[\"a\", 1]"#);
    assert!(!reply.repairs.is_empty());
    for text in [r#"[\"34,NoN]"#, r#"{\"a\": 1}"#] {
        let reply = Codec::<Value>::new().decode_reply(text).ok();
        assert!(reply.as_ref().is_none_or(|reply| !reply.value.is_string() && !reply.repairs.is_empty()), "{reply:?}");
    }
}
