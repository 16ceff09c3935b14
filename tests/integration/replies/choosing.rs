//! What counts as evidence that a value is the answer, and the kind of error where there is none.

use super::fault_types::*;
use super::{fails, gives};
use baml_schema::BamlSchema;
use baml_schema::ErrorKind::{self, Ambiguous, Constraint, Incomplete, NoAnswer, Shape, Syntax};

const EVA: &str = r#"{"name": "Eva", "age": 31}"#;
const MAX: &str = r#"{"name": "Max", "age": 7}"#;
const OSLO: &str = r#"{"name": "time", "arguments": {"city": "Oslo"}}"#;
const LIMA: &str = r#"{"name": "time", "arguments": {"city": "Lima"}}"#;

fn fill(pattern: &str) -> String {
    pattern.replace("EVA", EVA).replace("MAX", MAX).replace("OSLO", OSLO).replace("LIMA", LIMA)
}

#[track_caller]
fn give<T: BamlSchema>(json: &str, patterns: &[&str]) {
    patterns.iter().for_each(|pattern| gives::<T>(&fill(json), &[&fill(pattern)]));
}

#[track_caller]
fn fail<T: BamlSchema>(kind: ErrorKind, patterns: &[&str]) {
    patterns.iter().for_each(|pattern| fails::<T>(kind, &[&fill(pattern)]));
}

#[test]
fn a_place_or_a_fence_is_no_evidence_against_a_later_value() {
    let patterns = [
        "```json\nMAX\n```\nPardon, c'est plutôt EVA",
        "Voici :\n```json\nMAX\n```\nErratum EVA",
        "<answer>MAX</answer> 不对，应该是 EVA",
        "Es ist EVA.\n```json\nMAX\n```",
        "MAX\nEr ist {\"age\": 8} geworden.",
        "MAX\nThe field should read \"age\": 8.",
        "MAX\nSo the correct age is 8.",
        "Here:\n```json\nMAX\n```\nThere:\n```json\nEVA\n```",
    ];
    fail::<Row>(Ambiguous, &patterns);
}

#[test]
fn a_template_an_example_or_an_announcement_is() {
    let patterns = [
        "EVA\nNext one:\n```json\n{\"name\": \"____\", \"age\": 0}\n```",
        "EVA\nWrite it as in the field, e.g., \"age\": 42.",
        "EVA\nSo the correct age is 31.",
        "MAX\nThat was hasty. The correct record is:\nEVA",
        "Nicht MAX, sondern:\n```json\nEVA\n```",
        "```python\nages = {1: 2, 3 4}\n```\nWith \\[ x \\in [0, 1) \\] we get\n``` json\nEVA\n```",
        "```json\n{\"name\": \"Let me think.\n\n```json\nEVA\n```\nDone: \"Eva\"",
        "'Tis EVA",
    ];
    give::<Row>("EVA", &patterns);
    fail::<Answer>(NoAnswer, &["```json\n{\"answer\": \"___\"}\n```"]);
    fail::<Row>(Ambiguous, &["{\"name\": \"As in\n```json\nEVA\n```\n\", \"age\": 2\n}"]);
}

#[test]
fn valid_json_may_wrap_the_answer_or_hold_none() {
    let wrapped = [
        r#"{"data": {"person": EVA}}"#,
        r#"{"type": "function", "function": {"name": "save", "arguments": EVA}}"#,
        r#"{"type": "tool_use", "id": "1", "name": "save", "input": EVA}"#,
        r#"{"title": "Sparse", "type": "object", "properties": EVA, "required": []}"#,
        "```json\n{\"result\": EVA}\n```",
    ];
    give::<Sparse>("EVA", &wrapped);
    fail::<Sparse>(NoAnswer, &[r#"{"status": "error", "message": "no"}"#, r#"{"name": null, "error": {"code": 4}}"#]);
    let misfits = [
        r#"{"a": EVA, "b": MAX}"#,
        r#"{"person": {"age": "old"}}"#,
        r#"{"name": "save", "arguments": {}}"#,
        r#"{"$schema": "x", "properties": {"name": {"type": "string"}}}"#,
        r#"{"AGE": -1}"#,
    ];
    fail::<Sparse>(Shape, &misfits);
    fail::<Vec<Sparse>>(Shape, &[r#"[MAX, {"person": EVA}]"#]);
    fail::<Offer>(Constraint, &[r#"{"name": "x", "STARS": 6}"#]);
    give::<Sparse>("EVA", &[r#"{"name": "Eva", "age": 31, "error": "late", "friend": MAX}"#]);
}

#[test]
fn a_bare_list_is_the_only_field_of_a_struct_unless_there_is_a_rival() {
    give::<Found>(r#"{"items": ["a"]}"#, &["```json\n['a']\n```", "From [\"x\", \"y\"] I keep {\"items\": [\"a\"]}"]);
    fail::<Found>(Ambiguous, &["[\"a\"]\n[\"b\"]"]);
}

#[test]
fn tool_calls_are_a_list_wherever_they_stand() {
    let patterns = [
        "First I ask OSLO and then I ask LIMA.",
        "Zuerst:\n```json\nOSLO\n```\nDanach:\n```json\nLIMA\n```",
        "<tool_calls><tool_call>OSLO</tool_call> and <tool_call>LIMA</tool_call></tool_calls><|im_end|>",
        "[TOOL_CALLS][OSLO, LIMA]</s>",
        "<|python_tag|>OSLO; LIMA<|eom_id|>",
        "<|channel|>commentary to=time <|constrain|>json<|message|>OSLO<|call|>LIMA",
    ];
    give::<Calls>("[OSLO, LIMA]", &patterns);
    give::<Calls>("[OSLO, OSLO]", &["<tool_call>OSLO</tool_call><tool_call>OSLO</tool_call>", "OSLO and again OSLO"]);
    fail::<Calls>(
        Ambiguous,
        &["OSLO Oops, I meant LIMA", "<tool_call>OSLO</tool_call><tool_call>time(Lima)</tool_call>"],
    );
    fail::<Calls>(Incomplete, &["<tool_call>OSLO</tool_call>\n<tool_call>\n", "OSLO then {\"name\": \"ti"]);
}

#[test]
fn joining_drops_and_merges_nothing() {
    give::<Rows>("[EVA, EVA]", &["EVA\nEVA", "```json\nEVA\n```\n```json\nEVA\n```", "```\nEVA,\nEVA,\n```"]);
    fail::<Rows>(Shape, &["{\"nom\": \"B\"}\nEVA", "EVA\n{}\nMAX"]);
    fail::<Vec<Sparse>>(Shape, &["EVA\n{\"nom\": \"B\"}"]);
    fail::<Rows>(Incomplete, &["EVA,", "```\nEVA\nMAX\n…\n```", "EVA\n// ... 20 more"]);
    fail::<Rows>(Ambiguous, &["EVA and EVA", "EVA\n...\nMAX", "I found EVA, and this:\n```json\nMAX\n```"]);
}

#[test]
fn chat_markup_is_never_the_answer() {
    let patterns = [
        "<|start|>assistant<|channel|>analysis<|message|>MAX<|end|><|start|>assistant<|channel|>final <|constrain|>JSON<|message|>EVA",
        "MAX<|end|><|start|>assistant<|channel|>final<|message|>EVA<|return|>",
        "MAX<channel|>EVA<turn|>",
        "<|begin_of_thought|>MAX<|end_of_thought|><|begin_of_solution|>EVA<|end_of_solution|>",
        "Here are my reasoning steps: MAX [BEGIN FINAL RESPONSE] EVA [END FINAL RESPONSE]",
        "```json\nEVA\n```<｜end▁of▁sentence｜>",
    ];
    give::<Row>("EVA", &patterns);
    fail::<Row>(Incomplete, &["<seed:think>EVA", "<|START_THINKING|>EVA"]);
    let texts = [
        "Oslo</s>",
        "Oslo<end_of_turn>\n<eos>",
        "<|im_start|>assistant\nOslo<|im_end|>\n",
        "\"Oslo\"<|eot_id|>",
        "<|START_RESPONSE|>Oslo<|END_RESPONSE|><|END_OF_TURN_TOKEN|>",
    ];
    give::<String>("\"Oslo\"", &texts);
    for text in ["It is <s>Bergen</s>", "Stop at <|im_end|> there", "'Tis Oslo"] {
        assert_eq!(String::from_reply(text).unwrap(), text);
    }
    give::<i64>("78", &["78<|end|>", r"The final answer is: $\boxed{78}$", "<|begin_of_box|>78<|end_of_box|>"]);
}

#[test]
fn a_name_in_a_sentence_counts_only_where_it_is_affirmed() {
    let affirmed = [
        "The overall sentiment of this review is clearly positive.",
        "Based on the text, it's positive.",
        "I'd say the tone is positive because they thank us.",
        "This should be classified as positive.",
        "Positive is the correct label.",
        "The customer's mood is positive overall.",
    ];
    give::<Mood>("\"positive\"", &affirmed);
    let unaffirmed = [
        "Ce n'est pas positive.",
        "Few would say it is positive.",
        "The previous label was positive.",
        "Only a fool thinks that this is positive.",
        "Calling it positive would be a stretch.",
        "It is positive in name only.",
        "It is certainly not:\npositive",
    ];
    fail::<Mood>(NoAnswer, &unaffirmed);
    give::<i64>("42", &["The total number of apples is 42."]);
    fail::<i64>(NoAnswer, &["x <= 5", "Die Summe ist nicht: 5", "Your first guess was 5."]);
}

#[test]
fn an_option_is_read_by_its_letter_and_a_name_without_its_accents() {
    give::<Letter>("\"C\"", &["C) both A and B", "\"c. the heart\"", "Answer: **(C)**"]);
    fail::<Letter>(Shape, &["\"(A) or (B)\"", "\"(A) x (B) y\"", "\"(A) is wrong\"", "\"A heart\""]);
    give::<Topping>("\"café\"", &["CAFE", "cafe\u{301}"]);
}

#[test]
fn the_kind_of_error_is_true() {
    let prose = [
        "The answer lies in [0, 1).",
        "I can't [really tell",
        "[I am unable to answer that",
        "'Tis a pity",
        "We get f([1, 2], 0) = 3, and\n\\[ \\{a, b\\} \\]",
        "The list becomes:\n```python\n[1, 2]\n```\nSo it is sorted.",
    ];
    fail::<Row>(NoAnswer, &prose);
    fail::<Row>(Syntax, &["```json\n{\"name\": \"Eva\n}\n```", "{\n\"age\": 3, \"name\": \"Eva\n}"]);
    fail::<Row>(Incomplete, &["{", "Here: {na", "```json\n{\"name\": \"Eva", "{\"name\": \"a {b}"]);
}

#[test]
fn quotes_in_code_and_curly_closers_are_read() {
    give::<Answer>(
        r#"{"answer": "`\"\"` or `{\"a\": \" \"}`, '\"'"}"#,
        &[r#"{"answer": "`""` or `{"a": " "}`, '"'"}"#],
    );
    give::<Row>("EVA", &["{\"name\": \"Eva”, \"age\": 31}", "```json\n{\"age\": 31, \"name\": \"Eva”\n}\n```"]);
    give::<Strings>(r#"["a `b", "c` d”]"]"#, &[r#"So: ["a `b", "c` d”]"]"#]);
    give::<Answer>(r#"{"answer": "a\n  b"}"#, &["{\"answer\": ```py\r\na\n  b\r\n```\n}"]);
}

#[test]
fn a_value_that_is_called_wrong_is_not_announced() {
    let (a, b) = (r#"{"name":"Eva","age":13}"#, r#"{"name":"Eva","age":31}"#);
    for lead in ["Wrong answer:", "This is not the final answer:", "The previous answer:", "Before correction:"] {
        fails::<Row>(Ambiguous, &[&format!("{b}\n{lead} {a}")]);
    }
    gives::<Row>(b, &[&format!("```json\n{b}\n```\n- \"age\": her age in years")]);
}

#[test]
fn no_item_is_dropped_for_the_words_around_it() {
    let (a, b) = (r#"{"name":"a","arguments":{}}"#, r#"{"name":"b","arguments":{}}"#);
    gives::<Calls>(&format!("[{a},{b}]"), &[&format!("{a}\nDraft the email:\n{b}")]);
    fails::<Calls>(
        Ambiguous,
        &[&format!("{a}\nNow send the template:\n{b}"), &format!("{a}\nThat is the wrong one. Use:\n{b}")],
    );
    let row = r#"{"name":"Eva","age":13}"#;
    fails::<Rows>(Incomplete, &[&format!("{row}\n{row}\n(48 more rows omitted)"), &format!("1. {row}\n2. {row}\n3.")]);
}

#[test]
fn a_subject_is_known_unless_its_sentence_is_all() {
    gives::<Mood>(r#""positive""#, &["**Sentiment:** Positive", "My answer: positive", "This is a positive review."]);
    fails::<Mood>(NoAnswer, &["The opening is positive. Then it turns sour."]);
    fails::<i64>(NoAnswer, &["The year was 1999. Nobody knows the count."]);
}

#[test]
fn a_frame_or_a_servers_message_is_no_value_of_a_type_that_needs_nothing() {
    fails::<Sparse>(NoAnswer, &[r#"{"detail":"Not found"}"#]);
    fails::<Sparse>(Shape, &[r#"{"tool_calls":[{"name":"f","arguments":{"name":"Eva"}}]}"#]);
    assert_eq!(
        Sparse::from_reply(r#"{"name":"f","arguments":{"name":"Eva"},"index":0}"#).unwrap().name.unwrap(),
        "Eva"
    );
}
