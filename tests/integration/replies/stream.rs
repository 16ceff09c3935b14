//! What a stream shows along the way.

use super::types::*;
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, Stream};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Pushes each chunk one character at a time, and checks the partial value after it.
#[track_caller]
fn shows<T: BamlSchema>(codec: Codec<T>, steps: &[(&str, Value)]) -> Stream<T> {
    let mut stream = codec.stream();
    for (chunk, expected) in steps {
        chunk.split_inclusive(|_| true).for_each(|c| stream.push(c).unwrap());
        assert_eq!(stream.partial(), expected, "after {chunk:?}");
    }
    stream
}

#[test]
fn a_record_fills_in() {
    #[derive(BamlSchema)]
    struct Review {
        #[baml(alias = "text")]
        body: String,
        mood: Sentiment,
        stars: Vec<u32>,
    }
    let steps = [
        ("<think>Say {\"text\": \"no\"}", Value::Null),
        ("</think>As {asked} [1]:\n```json\n", Value::Null),
        ("{\"te", json!({})),
        ("xt\": \"Caf", json!({"text": "Caf"})),
        ("\\u00", json!({"text": "Caf"})),
        ("e9 \\ud83d", json!({"text": "Café "})),
        ("\\ude00\", \"extra\": {\"a\": 1}, \"Mood\": \"very neg", json!({"text": "Café 😀"})),
        ("ative\", stars: [1", json!({"text": "Café 😀", "mood": "very negative", "stars": []})),
        ("0, '2", json!({"text": "Café 😀", "mood": "very negative", "stars": [10]})),
        ("0']}\n```\nOr {\"text\": \"b\"}", json!({"text": "Café 😀", "mood": "very negative", "stars": [10, 20]})),
    ];
    shows(Codec::<Review>::new(), &steps);
}

#[test]
fn a_draft_gives_way_to_the_answer() {
    let steps =
        [("Maybe [1, 2]?", json!([1, 2])), ("</think>", Value::Null), ("As in [3], it is [4, 5,", json!([4, 5]))];
    shows(Codec::<Vec<i64>>::new(), &steps);
    shows(Codec::<Vec<i64>>::new(), &[("Given [2, 1]:\n```\n[1", json!([])), (", 2]", json!([1, 2]))]);
}

#[test]
fn wrappers_and_runs_are_seen_through() {
    shows(Codec::<Search>::new(), &[(r#"{"note": "hm", "search": {"query": "ca"#, json!({"query": "ca"}))]);
    shows(Codec::<Vec<i64>>::new(), &[(r#"{"numbers": [1, 2"#, json!([1]))]);
    shows(Codec::<Vec<Search>>::new(), &[("{query: 'a'}\n{query: 'b", json!([{"query": "a"}, {"query": "b"}]))]);
    let nested = json!({"children": [{"value": 2, "children": []}], "value": 1});
    shows(Codec::<Tree>::new(), &[("{children: {value: 2, children: []}, value: 1}", nested)]);
}

#[test]
fn text_shows_as_it_comes() {
    let steps =
        [("<think>Hm.</think>\n", Value::Null), ("Once [upon", json!("Once [upon")), (" a", json!("Once [upon a"))];
    shows(Codec::<String>::new(), &steps);
    shows(
        Codec::<String>::new(),
        &[("\"Hi\\n", json!("Hi\n")), ("\"", json!("Hi\n")), (", I said", json!("\"Hi\\n\", I said"))],
    );
    shows(Codec::<Sentiment>::new(), &[("\"Posi", Value::Null), ("tive\"", json!("Positive"))]);
}

#[test]
fn the_reshaping_of_a_dialect_is_undone() {
    type Rows = BTreeMap<String, (String, Value)>;
    let codec = Codec::<Rows>::new().dialect(Dialect::OpenAi);
    let json = codec.encode(&[("a".to_owned(), ("hello".to_owned(), json!({"b": 1})))].into()).unwrap();
    let (start, rest) = json.split_at(json.find("lo").unwrap());
    let (middle, end) = rest.split_at(rest.find(":1").unwrap());
    shows(
        codec,
        &[(start, json!({"a": ["hel"]})), (middle, json!({"a": ["hello"]})), (end, json!({"a": ["hello", {"b": 1}]}))],
    );
}

#[derive(BamlSchema)]
#[baml(refs(cap = "u32"))]
struct Order {
    #[baml(constraint = "this|length >= 3")]
    lines: Vec<Line>,
    #[baml(constraint = "this <= cap")]
    total: u32,
    #[baml(keys(constraint = "this|length == 2"))]
    taxes: BTreeMap<String, (bool, Percent)>,
}

#[derive(BamlSchema)]
struct Percent(#[baml(constraint = "this <= 100")] u8);

#[derive(BamlSchema)]
#[baml(tag = "kind")]
enum Line {
    #[baml(constraint = "this.low <= this.high")]
    Range { low: u8, high: u8 },
    Named {
        #[baml(constraint = "this|length >= 3")]
        name: String,
    },
}

#[track_caller]
fn raises(mut stream: Stream<Order>, steps: &[(&str, Option<&str>)]) {
    let mut expected = Vec::new();
    for (chunk, path) in steps {
        chunk.split_inclusive(|_| true).for_each(|c| stream.push(c).unwrap());
        expected.extend(*path);
        assert_eq!(stream.issues().iter().map(|issue| issue.path()).collect::<Vec<_>>(), expected, "after {chunk:?}");
    }
    let issues = stream.issues().to_vec();
    let error = stream.finish().err().unwrap();
    assert!(issues.iter().all(|issue| error.issues().contains(issue)), "{issues:?} are not all in {error}");
}

#[test]
fn a_failed_constraint_shows_when_its_value_ends() {
    let steps = [
        (r#"{"total": 50"#, None),
        (r#", "lines": [{"kind": "Range", "low": 9, "high": 2"#, Some("/total")),
        (r#"}, {"kind": "Named", "name": "a"#, Some("/lines/0")),
        (r#"b","#, Some("/lines/1/name")),
        (r#"}"#, None),
        (r#"], "taxes": {"GB": [true, 20"#, Some("/lines")),
        (r#"0], "FRA": [true, 1"#, Some("/taxes/GB/1")),
        (r#"]}}"#, Some("/taxes/FRA")),
    ];
    raises(Codec::new().bind("cap", 10).stream(), &steps);
}

#[test]
fn a_value_before_its_tag_is_checked_with_its_variant() {
    let steps = [
        (r#"{"lines": [{"name": "a", "low": 1, "high": 1, "kind": "Range"}, {"name": "b", "kind": "Named""#, None),
        (r#"}, {"kind": "Named", "name": "abc"}], "total": 1, "taxes": {}}"#, Some("/lines/1/name")),
    ];
    raises(Codec::new().bind("cap", 10).stream(), &steps);
}

#[test]
fn issues_have_the_paths_of_the_dialect() {
    let mut stream = Codec::<BTreeMap<String, Percent>>::new().dialect(Dialect::OpenAi).stream();
    stream.push(r#"{"value": [{"key": "a", "value": 1}, {"key": "b", "value": 101}, "#).unwrap();
    assert_eq!(stream.issues().iter().map(|issue| issue.path()).collect::<Vec<_>>(), ["/value/1/value"]);
}

#[test]
fn push_fails_only_for_a_limit_or_an_unbound_ref() {
    fn outcomes<T: BamlSchema>(codec: Codec<T>, text: &str) -> (Option<ErrorKind>, Option<ErrorKind>) {
        let mut stream = codec.stream();
        (stream.push(text).err().map(|error| error.kind()), stream.finish().err().map(|error| error.kind()))
    }
    let both = |kind| (Some(kind), Some(kind));
    assert_eq!(outcomes(Codec::<Order>::new(), "{"), both(ErrorKind::Unbound));
    assert_eq!(outcomes(Codec::<Value>::new().max_bytes(3), "[10]"), both(ErrorKind::Limit));
    assert_eq!(outcomes(Codec::<Value>::new().max_depth(2), "[[[1"), both(ErrorKind::Limit));
    assert_eq!(outcomes(Codec::<Value>::new(), "[1,, 2]"), (None, Some(ErrorKind::Syntax)));
    assert_eq!(outcomes(Codec::<Vec<u8>>::new(), "[1]"), (None, Some(ErrorKind::Unsupported)));
}

#[test]
fn a_stream_outlives_its_codec_and_crosses_threads() {
    let mut stream = Codec::<Vec<std::rc::Rc<str>>>::new().stream();
    stream.push("['a'").unwrap();
    let stream = std::thread::spawn(move || stream.push("]").map(|()| stream)).join().unwrap().unwrap();
    assert_eq!(stream.finish().unwrap().value, ["a".into()]);
}

#[test]
fn a_float_is_previewed_to_its_last_digit() {
    let mut rng = SmallRng::seed_from_u64(1);
    let floats: Vec<f64> = (0..1000).map(|_| rng.random()).chain([0.9557234406746735]).collect();
    shows(Codec::<Vec<f64>>::new(), &[(&format!("{floats:?}"), json!(floats))]);
}

/// Checks that, however it is split, a reply raises no issue and ends with `answer` both previewed and read.
#[track_caller]
fn agrees<T: BamlSchema>(codec: Codec<T>, reply: &str, answer: Value) {
    for chunks in [reply.split_inclusive(|_| true).collect(), vec![reply]] {
        let mut stream = codec.stream();
        for chunk in chunks {
            stream.push(chunk).unwrap();
            assert_eq!(stream.issues(), [], "{reply}");
        }
        assert_eq!(stream.partial(), &answer, "{reply}");
        let neutral = |value: T| Codec::new().encode(&value).unwrap();
        assert_eq!(neutral(stream.finish().unwrap().value), neutral(T::from_json(&answer.to_string()).unwrap()));
    }
}

#[derive(BamlSchema)]
struct Rating {
    #[baml(constraint = "this <= 5")]
    stars: u8,
    #[baml(constraint = "this <= 5")]
    price: Option<u8>,
}

#[test]
fn a_respelt_key_gives_way_to_the_exact_one() {
    let three = json!({"stars": 3, "price": 1});
    for reply in [r#"{"price":1,"stars":3,"Stars":9}"#, r#"{"Stars":9,"price":1,"stars":3}"#] {
        agrees(Codec::<Rating>::new(), reply, three.clone());
        agrees(Codec::<Vec<Rating>>::new(), &format!("[{reply}]"), json!([three]));
        agrees(Codec::<Vec<Rating>>::new().dialect(Dialect::Mcp), &format!("{reply}\n{reply}"), json!([three, three]));
    }
    agrees(Codec::<Rating>::new(), r#"{"stars":3,"Price":1}"#, three);

    for (start, path) in [(r#"[{"Stars":9}, "#, "/0/stars"), (r#"[{"stars":3,"Price":9}, "#, "/0/price")] {
        let mut stream = Codec::<Vec<Rating>>::new().stream();
        stream.push(start).unwrap();
        assert_eq!(stream.issues()[0].path(), path);
    }
}

#[test]
fn the_preview_ends_where_the_answer_starts() {
    let map = Codec::<BTreeMap<String, Percent>>::new;
    agrees(map(), r#"{"result":{"a":1}}"#, json!({"a": 1}));
    agrees(map(), r#"{"count":200,"data":{"a":1}}"#, json!({"a": 1}));
    agrees(map().dialect(Dialect::OpenAi), r#"{"a":1}"#, json!({"a": 1}));
    agrees(Codec::<BTreeMap<String, Value>>::new(), r#"{"result":{"a":1}}"#, json!({"result": {"a": 1}}));
    agrees(Codec::<Rating>::new(), r#"{"old":{"stars":9},"stars":3,"price":1}"#, json!({"stars": 3, "price": 1}));
    agrees(Codec::<Option<u8>>::new().dialect(Dialect::Mcp), "{}", Value::Null);
    shows(map(), &[(r#"{"result":{"a":1,"#, json!({"a": 1}))]);

    let steps = [(r#"{"rejected":[1]"#, json!([1])), (r#","accepted":[2]}"#, Value::Null)];
    assert!(shows(Codec::<Vec<u32>>::new(), &steps).finish().is_err());
}

#[test]
fn the_preview_ends_with_the_value_that_is_chosen() {
    let list = Codec::<Vec<u32>>::new;
    agrees(list(), "```\n[4, 5]\n```\nFor example:\n```\n[1, 2]\n```", json!([4, 5]));
    agrees(list(), "[4]\n[1] Smith and others", json!([4]));
    agrees(list(), "[1 2 3]", json!([1, 2, 3]));
    agrees(Codec::<u32>::new(), "```json\n42\n```", json!(42));
    agrees(Codec::<Sentiment>::new(), "<answer>very_negative</answer>", json!("very negative"));
    agrees(Codec::<String>::new(), " Call `f` \n\n or `g`", json!("Call `f` \n\n or `g`"));
    agrees(Codec::<String>::new(), "Done.\n", json!("Done."));
    agrees(Codec::<Rating>::new(), r#"{\"stars\": 3, \"price\": 1}"#, json!({"stars": 3, "price": 1}));
}

#[test]
fn a_list_that_a_dialect_lets_be_absent_is_previewed() {
    let gemini = Codec::<Tree>::new().dialect(Dialect::Gemini);
    let stream = shows(gemini, &[(r#"{"value":1,"children":[{"value":2"#, json!({"value": 1, "children": [{}]}))]);
    assert_eq!(stream.issues(), []);
    let whole = json!({"value": 1, "children": [{"value": 2, "children": []}]});
    agrees(Codec::<Tree>::new().dialect(Dialect::Gemini), r#"{"value":1,"children":[{"value":2}]}"#, whole);
}

#[test]
fn a_value_is_finished_once_it_has_ended() {
    type Shelves = BTreeMap<String, Vec<Search>>;
    let pointers = ["", "/a~1b", "/a~1b/0", "/a~1b/0/query", "/a~1b/0/limit", "/a~1b/1"];
    for (dialect, opening, ending) in
        [(Dialect::Neutral, r#"{"a/b": ["#, "}"), (Dialect::OpenAi, r#"{"value": [{"key": "a/b", "value": ["#, "}]}")]
    {
        let mut stream = Codec::<Shelves>::new().dialect(dialect).stream();
        let steps = [
            ("Here:\n", "000000"),
            (opening, "000000"),
            (r#"{"query": "ca"#, "000000"),
            (r#"ts", "limit": 1"#, "000100"),
            ("0,", "000110"),
            ("}, {", "001110"),
            (r#""query": "dogs"}"#, "001111"),
            ("]", "011111"),
            (ending, "111111"),
        ];
        for (chunk, expected) in steps {
            stream.push(chunk).unwrap();
            let finished: String =
                pointers.iter().map(|pointer| if stream.is_finished(pointer) { '1' } else { '0' }).collect();
            assert_eq!(finished, expected, "{dialect:?} after {chunk}");
        }
        assert!(!stream.is_finished("/other") && !stream.is_finished("a~1b"));
    }
}

#[test]
fn plain_text_and_a_run_of_items_are_never_finished() {
    let text = shows(Codec::<String>::new(), &[("Oslo<|im_end|>", json!("Oslo"))]);
    assert!(!text.is_finished(""));
    let run = shows(Codec::<Vec<Search>>::new(), &[("{query: 'a'}\n", json!([{"query": "a"}]))]);
    assert!(run.is_finished("/0") && !run.is_finished(""));
    assert!(shows(Codec::<u8>::new(), &[("7\n", json!(7))]).is_finished(""));
}
