//! Long and deep replies. Memory has a test of its own, in `reply_memory`.

use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, Stream};
use serde_json::Value;
use std::cell::Cell;
use std::collections::BTreeMap;

fn push_each_char<T: BamlSchema>(stream: &mut Stream<T>, text: &str) {
    text.split_inclusive(|_| true).for_each(|c| stream.push(c).unwrap());
}

fn paths<T: BamlSchema>(stream: &Stream<T>) -> Vec<&str> {
    stream.issues().iter().map(|issue| issue.path()).collect()
}

#[test]
fn repaired_json_may_not_dwarf_the_reply() {
    let numbers = |number: &str, count| format!("[{}]", format!("{number},").repeat(count));
    assert_eq!(Vec::<i128>::from_reply(&numbers("1e30", 20_000)).unwrap(), vec![10i128.pow(30); 20_000]);
    assert_eq!(Vec::<i128>::from_reply(&numbers("1e4999", 2)).unwrap_err().kind(), ErrorKind::Shape);
    let error = Vec::<i128>::from_reply(&numbers("1e4999", 1000)).unwrap_err();
    assert_eq!(error.to_string(), "the answer is too long once it is written out as JSON");

    let mut stream = Codec::<Vec<i128>>::new().stream();
    stream.push(&numbers("1e4999", 1000)).unwrap();
    assert!(stream.partial().to_string().len() < 2 << 20);
}

#[test]
fn a_repair_shows_a_long_key_in_short() {
    for (written, key) in [("k", "k"), ("\\ud83d\\ude00", "😀"), ("é", "é")] {
        let reply = format!(r#"{{"{}": ["1"]}}"#, written.repeat(5000));
        let repairs = Codec::<BTreeMap<String, Vec<u16>>>::new().decode_reply(&reply).unwrap().repairs;
        let shown = format!("/{}…/0", key.repeat(60));
        assert_eq!(repairs[0].path(), format!("/{}/0", key.repeat(5000)));
        assert_eq!(repairs[0].to_string(), format!("{shown}: respelt the number"));
        assert_eq!(
            format!("{:?}", repairs[0]),
            format!(r#"Repair {{ path: "{shown}", message: "respelt the number" }}"#)
        );
    }
}

#[test]
fn answers_agree_whatever_the_order_of_their_keys() {
    let agree = |a: &str, b: &str| Value::from_reply(&format!("{a}\n{b}")).is_ok();
    assert!(agree("{a: [{b: 1, c: 'x'}], d: 1.50}", "{d: 1.50, a: [{c: 'x', b: 1}]}"));
    assert!(agree("{a: 123456789012345678901234, b: 1}", "{b: 1, a: 123456789012345678901234}"));
    assert!(!agree("{a: 123456789012345678901234, b: 1}", "{b: 1, a: 123456789012345678901235}"));
    assert!(!agree("{a: [1, 23], b: 4}", "{a: [12, 3], b: 4}"));
    assert!(!agree("{a: {b: 1}, c: 2}", "{a: {b: 1, c: 2}}"));
}

thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

fn counted(name: &str) -> bool {
    CALLS.set(CALLS.get() + 1);
    name.is_ascii()
}

#[derive(BamlSchema)]
#[baml(constraint = "this.name != 'bad'")]
struct Node {
    #[baml(constraint = "counted(this)", constraint = "this|length > 0")]
    name: String,
    #[baml(constraint = "this|length < 1000")]
    children: Vec<Node>,
}

/// A tree of 480 nodes, up to where its deepest branch starts to close. `name` gives that of the branch on a level.
fn open_tree(levels: usize, name: impl Fn(usize) -> &'static str) -> String {
    let leaves = r#"{"name":"leaf","children":[]},"#.repeat(480 / levels - 1);
    let branches: String =
        (0..levels).map(|level| format!(r#"{{"name":"{}","children":[{leaves}"#, name(level))).collect();
    branches + r#"{"name":"leaf","children":[]}"#
}

#[test]
fn a_deep_stream_checks_each_value_about_as_often_as_a_shallow_one() {
    let calls = |levels| {
        let mut stream = Codec::<Node>::new().stream();
        CALLS.set(0);
        push_each_char(&mut stream, &(open_tree(levels, |_| "branch") + &"]}".repeat(levels)));
        assert_eq!(paths(&stream), [""; 0]);
        CALLS.get()
    };
    let (shallow, deep) = (calls(6), calls(60));
    assert!(shallow > 480 && deep < 2 * shallow, "{shallow} calls for 6 levels, and {deep} for 60");
}

#[test]
fn a_check_that_waits_is_made_by_the_end_of_the_outermost_value_of_its_type() {
    for bad in [0, 1, 30, 45, 59] {
        let mut stream = Codec::<Vec<Node>>::new().stream();
        let tree = open_tree(60, |level| if level == bad { "bad" } else { "branch" });
        push_each_char(&mut stream, &format!("[{tree}{}", "]}".repeat(60)));
        assert_eq!(paths(&stream), [format!("/0{}", "/children/7".repeat(bad))]);
    }
}

#[test]
fn nothing_waits_in_a_short_deep_stream() {
    let mut stream = Codec::<Node>::new().stream();
    push_each_char(&mut stream, &r#"{"name":"bad","children":["#.repeat(30));
    for level in (0..30).rev() {
        push_each_char(&mut stream, "]}");
        assert_eq!(
            (paths(&stream).len(), *paths(&stream).last().unwrap()),
            (30 - level, &*"/children/0".repeat(level))
        );
    }
}

#[test]
fn a_deep_scalar_is_checked_as_it_ends() {
    let mut stream = Codec::<Node>::new().dialect(Dialect::OpenAi).stream();
    push_each_char(&mut stream, &(open_tree(60, |_| "branch") + r#",{"name":"","#));
    assert_eq!(paths(&stream), ["/children/7".repeat(59) + "/children/8/name"]);
}

/// It would take some 10^9 steps otherwise.
#[test]
fn what_follows_from_a_ref_is_worked_out_once_for_a_stream() {
    #[derive(BamlSchema)]
    #[baml(refs(ids = "Vec<String>"), constraint = "this|lower in ids|map('lower')")]
    struct Id(String);

    let ids: Vec<_> = (0..30_000).map(|number| format!("ID{number}")).collect();
    let mut stream = Codec::<Vec<Id>>::new().bind("ids", &ids).stream();
    stream.push("[").unwrap();
    ids.iter().for_each(|id| stream.push(&format!("{id:?},")).unwrap());
    stream.push("\"other\",").unwrap();
    assert_eq!(paths(&stream), ["/30000"]);
}

macro_rules! alternatives {
    ($($name:ident holds $inner:ty;)*) => {$(
        #[derive(BamlSchema)]
        #[baml(untagged)]
        enum $name {
            Number(u8),
            Pair { left: u8, right: u8 },
            Inner(Option<Box<$inner>>),
        }
    )*};
}

alternatives! {
    One holds Link<One>;
    Four holds Four2; Four2 holds Four3; Four3 holds Four4; Four4 holds Link<Four>;
    Ten holds Ten2; Ten2 holds Ten3; Ten3 holds Ten4; Ten4 holds Ten5; Ten5 holds Ten6; Ten6 holds Ten7;
    Ten7 holds Ten8; Ten8 holds Ten9; Ten9 holds Ten10; Ten10 holds Link<Ten>;
}

#[derive(BamlSchema)]
struct Link<T> {
    next: T,
}

#[derive(BamlSchema)]
struct Flattening {
    #[baml(flatten)]
    step: Step,
    #[baml(flatten)]
    rest: BTreeMap<String, Flattening>,
}

#[derive(BamlSchema)]
#[baml(tag = "kind")]
enum Step {
    Go {
        #[baml(constraint = "this|length < 2")]
        next: Vec<Flattening>,
    },
    Stop,
}

#[derive(BamlSchema)]
struct Listing {
    next: Vec<Listing>,
}

#[derive(BamlSchema)]
struct Mapping(BTreeMap<String, Mapping>);

/// How `levels` of `open` around `leaf` end, whole and streamed, on a thread with 2 MB of stack.
fn deep<T: BamlSchema + 'static>(
    dialect: Dialect,
    [open, leaf, close]: [&str; 3],
    levels: usize,
) -> Result<(), ErrorKind> {
    let (codec, reply) =
        (Codec::<T>::new().dialect(dialect), [&open.repeat(levels), leaf, &close.repeat(levels)].concat());
    let read = move || {
        let mut stream = codec.stream();
        reply.split_inclusive(['}', ']']).for_each(|chunk| drop(stream.push(chunk)));
        let outcome = stream.finish().map(|reply| format!("{:?}", reply.repairs.last()));
        outcome.map(drop).map_err(|error| (error.payload().map(Value::to_string), error.kind()).1)
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(read).unwrap().join().unwrap()
}

#[test]
fn the_deepest_replies_fit_a_small_stack() {
    use Dialect::{Neutral, OpenAi};
    use ErrorKind::Shape;
    let chain = |leaf| ["{next: ", leaf, "}"];
    assert_eq!(deep::<One>(Neutral, chain("'1'"), 128), Ok(()));
    assert_eq!(deep::<One>(Neutral, chain("x"), 128), Err(Shape));
    assert_eq!(deep::<Four>(Neutral, chain("'1'"), 128), Ok(()));
    assert_eq!(deep::<Four>(Neutral, chain("x"), 128), Err(Shape));
    assert_eq!(deep::<Ten>(Neutral, ["{next: ", "NaN", "}"], 128), Err(Shape));
    assert_eq!(deep::<Value>(Neutral, chain("x"), 128), Ok(()));
    assert_eq!(deep::<Value>(OpenAi, chain("x"), 127), Ok(()));
    assert_eq!(deep::<Flattening>(Neutral, ["{kind: stop, other: ", "{kind: stop}", "}"], 127), Ok(()));
    assert_eq!(deep::<Flattening>(Neutral, ["{kind: stop, other: ", "{kind: x}", "}"], 127), Err(Shape));
    assert_eq!(deep::<Flattening>(Neutral, ["{kind: go, next: [", "{kind: stop}", "]}"], 63), Ok(()));
}

#[test]
fn repairs_that_add_levels_fit_a_small_stack() {
    use Dialect::{Neutral, OpenAi};
    use ErrorKind::Limit;
    assert_eq!(deep::<Listing>(Neutral, ["{next: ", "[]", "}"], 127), Err(Limit));
    assert_eq!(deep::<Flattening>(Neutral, ["{kind: go, next: ", "{kind: stop}", "}"], 127), Err(Limit));
    assert_eq!(deep::<Mapping>(OpenAi, ["{a: ", "{}", "}"], 127), Err(Limit));
    // Each layer of strings has levels of its own, and lists that are taken apart count for none.
    let nest = |levels, leaf: &str| format!("{}{leaf}{}", "{next: [".repeat(levels), "]}".repeat(levels));
    let layers = nest(64, &format!("'{}'", nest(32, &format!("\"{}\"", nest(16, "1")))));
    assert_eq!(deep::<One>(Neutral, ["", &layers, ""], 0), Ok(()));
}
