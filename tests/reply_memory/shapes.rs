//! Replies that take the most memory for their length. The `reply_growth` benchmark reads them too.

#![allow(dead_code, reason = "the values are only built")]

use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind, Repair};
use std::collections::BTreeMap;
use std::hint::black_box;

/// The bound that docs/replies.md states: bytes for each byte of a reply, and bytes more for any reply.
const BYTES_PER_BYTE: usize = 50;
pub const SPARE_BYTES: usize = 4 << 20;
const BYTES_PER_TRIAL: usize = 200;

pub struct Shape {
    pub name: &'static str,
    /// A reply of about this many bytes.
    pub reply: fn(usize) -> String,
    pub reader: Reader,
    /// How reading it ends, if it has 50 KB or more.
    pub outcome: Result<(), ErrorKind>,
    /// The decoder tries an untagged enum on each of its lists.
    has_trials: bool,
}

impl Shape {
    /// The stated bound for `reply`, without the spare.
    pub fn bound(&self, reply: &str) -> usize {
        BYTES_PER_BYTE * reply.len() + if self.has_trials { BYTES_PER_TRIAL * reply.matches('[').count() } else { 0 }
    }
}

/// The ways to read a reply into one type.
pub struct Reader {
    pub whole: fn(&str) -> Result<(), Error>,
    pub streamed: fn(&str, Look<'_>) -> Result<(), Error>,
}

/// Is given the preview at the end of the text.
type Look<'a> = &'a mut dyn FnMut(&serde_json::Value);

/// Asks for a path, which has the repaired JSON indexed.
fn look_at(repairs: &[Repair]) {
    black_box(repairs.last().map(Repair::to_string));
}

macro_rules! reader {
    ($ty:ty) => {
        reader!($ty, Neutral)
    };
    ($ty:ty, $dialect:ident) => {
        Reader {
            whole: |reply| whole(Codec::<$ty>::new().dialect(Dialect::$dialect), reply),
            streamed: |reply, look| streamed(Codec::<$ty>::new().dialect(Dialect::$dialect), reply, look),
        }
    };
}

fn whole<T: BamlSchema>(codec: Codec<T>, reply: &str) -> Result<(), Error> {
    codec.decode_reply(reply).map(|reply| look_at(&reply.repairs))
}

fn streamed<T: BamlSchema>(codec: Codec<T>, reply: &str, look: Look<'_>) -> Result<(), Error> {
    let mut stream = codec.stream();
    for chunk in reply.as_bytes().chunks(64) {
        stream.push(str::from_utf8(chunk).expect("the replies are ASCII"))?;
    }
    look(stream.partial());
    stream.finish().map(|reply| look_at(&reply.repairs))
}

// These types are small, so that the memory is the reader's and not the value's.

#[derive(BamlSchema)]
enum Letter {
    A,
    #[baml(alias = "a name that is a great deal longer than the one letter by which a reply may call it")]
    B,
    /// Just short enough for the limit on repaired JSON.
    #[baml(alias = "eleven long")]
    C,
}

#[derive(BamlSchema)]
struct Item {
    #[baml(alias = "letters")]
    k: [Letter; 1],
}

#[derive(BamlSchema)]
struct Wide {
    a: Option<()>,
    b: Option<()>,
    c: Option<()>,
    d: Option<()>,
    e: Option<()>,
    f: Option<()>,
    g: Option<()>,
    h: Option<()>,
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Nest {
    Flag(bool),
    Text(Box<str>),
    List(Box<[Nest]>),
}

/// The exact reader has to try its members too.
#[derive(BamlSchema)]
#[baml(untagged)]
enum Lists {
    Flags(Box<[bool]>),
    Lists(Box<[Lists]>),
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Cell {
    Flag(bool),
    Number(u8),
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Row {
    Flag(bool),
    Cells(Vec<Cell>),
}

fn run(open: &str, unit: &str, close: &str, bytes: usize) -> String {
    [open, &unit.repeat(bytes / unit.len()), close].concat()
}

/// An object with keys that are all different and short, and spell no word.
fn keyed(bytes: usize) -> String {
    let letter = |index: usize, place| char::from(b"bcdfghjlmnpqrstvwxyz"[index / 20usize.pow(place) % 20]);
    let key = |index: usize| (0..=index.max(1).ilog(20)).map(|place| letter(index, place)).collect::<String>();
    let members: String = (0..bytes / 7).map(|index| key(index) + ":1,").collect();
    format!("{{{members}}}")
}

pub fn shapes() -> Vec<Shape> {
    use ErrorKind::{Ambiguous, Incomplete, Limit, NoAnswer, Syntax};
    let read = |name, reply, reader| Shape { name, reply, reader, outcome: Ok(()), has_trials: false };
    let refused = |kind, name, reply, reader| Shape { name, reply, reader, outcome: Err(kind), has_trials: false };
    vec![
        refused(Limit, "`1e4999,` for `i128`", |n| run("[", "1e4999,", "]", n), reader!(Vec<i128>)),
        read("`1e30,` for `i128`", |n| run("[", "1e30,", "]", n), reader!(Vec<i128>)),
        refused(ErrorKind::Shape, "lines of `[1e4999]`", |n| run("", "[1e4999]\n", "", n), reader!(Vec<i128>)),
        refused(NoAnswer, "lines of `1e4999`", |n| run("", "1e4999\n", "", n), reader!(i128)),
        read("lines of `[]`", |n| run("", "[]\n", "", n), reader!(Vec<u32>)),
        read("`[]` side by side in a tag", |n| run("<answer>", "[]", "</answer>", n), reader!(Vec<u32>)),
        refused(Syntax, "lines of `[1;;]`", |n| run("", "[1;;]\n", "", n), reader!(Vec<u32>)),
        refused(
            Incomplete,
            "brackets cut off by fences",
            |n| run("", &("[".repeat(100) + "``` "), "", n),
            reader!(Vec<u32>),
        ),
        refused(NoAnswer, "footnotes", |n| run("See ", "[1]", "", n), reader!(Vec<u32>)),
        read("`1,`", |n| run("[", "1,", "]", n), reader!(Box<[u16]>)),
        read("`1 `", |n| run("[", "1 ", "]", n), reader!(Box<[u16]>)),
        read("`1,` in a string", |n| run("'[", "1,", "]'", n), reader!(Box<[u16]>)),
        refused(Ambiguous, "`1,` with one that is ambiguous", |n| run("[", "1,", "'1,5']", n), reader!(Box<[u16]>)),
        refused(ErrorKind::Shape, "items that do not fit", |n| run("[", "x,", "]", n), reader!(Vec<u32>)),
        refused(ErrorKind::Shape, "lists that do not fit", |n| run("[", "[],", "]", n), reader!(Vec<u32>)),
        read("bare names", |n| run("[", "a,", "]", n), reader!(Vec<Letter>)),
        read("bare names, each for a list", |n| run("[", "a,", "]", n), reader!(Vec<[Letter; 1]>)),
        read("the same, with longer names", |n| run("[", "c,", "]", n), reader!(Vec<[Letter; 1]>)),
        refused(
            ErrorKind::Shape,
            "the same, with one that does not fit",
            |n| run("[", "c,", "x]", n),
            reader!(Vec<[Letter; 1]>),
        ),
        refused(Limit, "short names for long ones", |n| run("[", "b,", "]", n), reader!(Vec<Letter>)),
        read("objects with four repairs", |n| run("[", "{k:a}", "]", n), reader!(Vec<Item>)),
        read("a run of objects", |n| run("", "{letters:a}", "", n), reader!(Vec<Item>)),
        read("empty objects of a wide type", |n| run("[", "{},", "]", n), reader!(Vec<Wide>)),
        read("unknown keys", |n| keyed(n).replacen('{', "{k:a,", 1), reader!(Item)),
        read("a repeated key", |n| run("{", "k:a,", "}", n), reader!(Item)),
        read("a map for a list of entries", keyed, reader!(BTreeMap<Box<str>, u8>, OpenAi)),
        read(
            "one long key",
            |n| run(&format!("{{'{}':[", "k".repeat(n / 2)), "a,", "]}", n / 2),
            reader!(BTreeMap<String, Vec<Letter>>),
        ),
        read("control characters", |n| run("['", "\u{1}", "']", n), reader!(Vec<String>)),
        read(
            "the same, for JSON in a string",
            |n| run("[['", "\u{1}", "']]", n),
            reader!(Vec<serde_json::Value>, OpenAi),
        ),
        read(
            "two answers with their keys reordered",
            |n| format!("{{k:a,x:{0}}}\n{{x:{0},k:a}}", run("[", "1,", "]", n / 2)),
            reader!(Item),
        ),
        read("a union in a union", |n| run("[", "1,", "]", n), reader!(Row)),
        read(
            "a string under 100 unions",
            |n| run(&("[".repeat(100) + "'"), "a", &("'".to_owned() + &"]".repeat(100)), n),
            reader!(Nest),
        ),
        read("unions ten deep", |n| run("[", "[[[[[[[[[[]]]]]]]]]],", "]", n), reader!(Nest)),
        Shape {
            has_trials: true,
            ..read("unions of lists, ten deep", |n| run("[", "[[[[[[[[[[]]]]]]]]]],", "]", n), reader!(Lists))
        },
    ]
}
