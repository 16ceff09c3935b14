//! A wide set of types: every row of the type table, and every attribute that shapes the wire form.
//!
//! None has a constraint, a serde alias or a conversion that can fail, so each decodes what its schema admits.

use baml_schema::{Audio, BamlSchema, Base64, ByteList, Image, Pdf, Validated, Video};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::Infallible;
use std::marker::PhantomData;
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

/// A check that runs on each of a set of types.
pub trait Visitor {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str);
}

macro_rules! zoo {
    ($($ty:ty),* $(,)?) => {
        /// A type's id is its spelling.
        pub fn for_each_type(visitor: &mut impl Visitor) {
            $(visitor.visit::<$ty>(stringify!($ty));)*
        }
    };
}

zoo! {
    bool, u8, f64, String, (), i128, Value, Option<i32>, Vec<String>, (u8, String), BTreeMap<String, f64>,
    Scalars, Integers, Lists, Tuples, Maps, Pointers, Json, Media, Bytes, Formless,
    User, Closed, Empty, Nothing, Meters, Pair, Wrapper, InlinePoint, TaggedStruct, Renamed, Skipping,
    Defaults, AllDefault, Literals, Converted, Celsius,
    Color, Fallback, External, Internal, Adjacent, Untagged, FirstFit, Mixed, OpenEnded, ClosedVariants, Unions,
    Flat, FlatClosed, FlatMap, FlatEnum, FlatExternal, FlatAdjacent, FlatMany,
    Page<User>, Page<Page<Color>>, Either<u8, Vec<User>>, Grid<2>, Borrowing<'static>,
    Tree, Linked, Expr, Folder, Nested, Rose<i32>, Vec<Option<Internal>>, Option<User>, Namesakes,
}

#[derive(BamlSchema)]
pub struct Scalars {
    flag: bool,
    single: f32,
    double: f64,
    text: String,
    boxed: Box<str>,
    cow: Cow<'static, str>,
    path: PathBuf,
    letter: char,
    unit: (),
    marker: PhantomData<u8>,
    maybe: Option<String>,
    twice: Option<Option<bool>>,
}

#[derive(BamlSchema)]
pub struct Integers {
    signed: (i8, i16, i32, i64, isize),
    unsigned: (u8, u16, u32, u64, usize),
    positive: NonZero<u8>,
    nonzero: NonZero<i16>,
    big: i128,
    huge: Option<u128>,
}

#[derive(BamlSchema)]
pub struct Lists {
    list: Vec<i32>,
    queue: VecDeque<Option<bool>>,
    slice: Box<[String]>,
    sorted: BTreeSet<u8>,
    hashed: HashSet<Color>,
    array: [f64; 3],
    none: [bool; 0],
    rows: Vec<Vec<User>>,
}

#[derive(BamlSchema)]
pub struct Tuples {
    one: (bool,),
    same: (f64, f64),
    mixed: (String, User, Color),
    trailing: (u8, Option<String>, Option<bool>),
    leading: (Option<u8>, String),
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(String);

#[derive(BamlSchema)]
pub struct Maps {
    hashed: HashMap<String, u8>,
    by_newtype: BTreeMap<Key, Option<User>>,
    by_enum: BTreeMap<Color, Vec<bool>>,
    by_literal: BTreeMap<Cat, f64>,
    nested: Option<BTreeMap<String, BTreeMap<String, i64>>>,
}

#[derive(BamlSchema)]
pub struct Pointers {
    boxed: Box<User>,
    counted: Rc<str>,
    shared: Arc<[i16]>,
    cell: Cell<u8>,
    ref_cell: RefCell<Option<String>>,
    mutex: Mutex<bool>,
    lock: RwLock<Color>,
    validated: Validated<Option<u8>>,
}

#[derive(BamlSchema)]
pub struct Json {
    /// Anything at all.
    any: Value,
    object: Map<String, Value>,
    list: Vec<Value>,
    maybe: Option<Value>,
}

#[derive(BamlSchema)]
pub struct Media {
    /// The cover.
    image: Image,
    audio: Option<Audio>,
    videos: Vec<Video>,
    pdf: Pdf,
}

#[derive(BamlSchema)]
pub struct Bytes {
    text: Base64,
    list: ByteList,
    #[baml(via = Base64)]
    raw: Option<Vec<u8>>,
}

#[derive(BamlSchema)]
#[baml(untagged, inline)]
pub enum BytesOrCount {
    Bytes(Vec<u8>),
    Count(u8),
}

/// Types with no form or no values, where they drop out.
#[derive(BamlSchema)]
pub struct Formless {
    only_null: Option<Vec<u8>>,
    only_empty: Vec<Infallible>,
    no_entries: BTreeMap<String, Infallible>,
    count: BytesOrCount,
}

/// Someone with an account.
#[derive(BamlSchema)]
pub struct User {
    /// As on their passport.
    name: String,
    #[baml(alias = "years", description = "Rounded down.")]
    age: Option<u8>,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields)]
pub struct Closed {
    id: u32,
    /// Who owns it.
    owner: Option<User>,
}

#[derive(BamlSchema)]
pub struct Empty {}

#[derive(BamlSchema)]
pub struct Nothing;

/// A length.
#[derive(BamlSchema)]
pub struct Meters(f64);

#[derive(BamlSchema)]
pub struct Pair(u8, Meters, #[baml(skip)] bool, Option<String>);

#[derive(BamlSchema)]
#[serde(transparent)]
pub struct Wrapper {
    inner: Vec<Color>,
}

#[derive(BamlSchema)]
#[baml(inline)]
pub struct InlinePoint {
    x: i16,
    y: i16,
}

#[derive(BamlSchema)]
#[baml(tag = "type")]
pub struct TaggedStruct {
    at: InlinePoint,
}

#[derive(BamlSchema)]
#[serde(rename_all = "camelCase")]
pub struct Renamed {
    first_name: String,
    #[serde(rename = "a/b~c \"é\"")]
    awkward: bool,
    #[baml(alias = "")]
    blank: Option<u8>,
    r#type: Color,
}

#[derive(Default)]
pub struct Handle;

#[derive(BamlSchema)]
pub struct Skipping {
    kept: u8,
    #[baml(skip)]
    score: f64,
    #[baml(skip)]
    handle: Handle,
    #[serde(skip)]
    secret: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
}

#[derive(BamlSchema)]
pub struct Defaults {
    #[baml(default)]
    count: u8,
    #[baml(default = 10)]
    limit: u32,
    #[baml(default = "en")]
    language: String,
    #[baml(default = Some(3))]
    retries: Option<u8>,
    #[baml(default = Color::Green)]
    color: Color,
}

#[derive(BamlSchema, Default)]
#[baml(default)]
pub struct AllDefault {
    name: String,
    sizes: Vec<u16>,
    parent: Option<bool>,
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(literal = "cat")]
pub struct Cat;

#[derive(BamlSchema)]
#[baml(literal = 7)]
pub struct Seven;

#[derive(BamlSchema)]
#[baml(literal = 0.5)]
pub struct Half;

#[derive(BamlSchema)]
#[baml(literal = true)]
pub struct Yes;

#[derive(BamlSchema)]
#[baml(literal = -7i128)]
pub struct BigSeven;

#[derive(BamlSchema)]
pub struct Literals {
    cat: Cat,
    seven: Seven,
    half: Half,
    yes: Option<Yes>,
    big: BigSeven,
}

#[derive(BamlSchema)]
#[baml(via = i16)]
pub struct Celsius(i16);

impl From<i16> for Celsius {
    fn from(degrees: i16) -> Self {
        Celsius(degrees)
    }
}

impl From<&Celsius> for i16 {
    fn from(temperature: &Celsius) -> Self {
        temperature.0
    }
}

#[derive(BamlSchema)]
pub struct Converted {
    own: Option<Celsius>,
    #[baml(via = i16)]
    readings: BTreeMap<String, Vec<Option<Celsius>>>,
    #[baml(via_str)]
    text: Option<String>,
}

/// A colour of light.
#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Like a ruby.
    Red,
    #[baml(alias = "verde")]
    Green,
    Blue,
    #[baml(skip)]
    Infrared,
}

#[derive(BamlSchema)]
#[baml(rename_all = "snake_case")]
pub enum Fallback {
    WellKnown,
    #[baml(other)]
    Unknown,
}

macro_rules! tagged {
    ($(#[$tagging:meta] $name:ident { $($extra:tt)* })*) => {$(
        /// An event.
        #[derive(BamlSchema)]
        #[$tagging]
        pub enum $name {
            /// Nothing happened.
            Idle,
            #[baml(alias = "stop")]
            Halt,
            /// Someone came.
            Joined(User),
            Counts(BTreeMap<String, u8>),
            /// Something moved.
            Moved { x: i8, y: Option<i8> },
            Blank {},
            #[baml(skip)]
            Hidden { why: String },
            $($extra)*
        }
    )*};
}

tagged! {
    #[baml()] External { Text(String), Maybe(Option<u8>), Point(u8, bool) }
    #[baml(tag = "kind")] Internal { Unit(Nothing), Inner(TaggedStruct), Strict(Closed) }
    #[baml(tag = "t", content = "c")] Adjacent { Text(String), Maybe(Option<u8>), Point(u8, bool) }
}

#[derive(BamlSchema)]
#[baml(untagged)]
pub enum Untagged {
    Small(u8),
    Number(f64),
    Color(Color),
    Text(String),
    Point(u8, bool),
    List(Vec<u16>),
    Short { id: u8 },
    Long { id: u8, label: String },
    Missing,
}

#[derive(BamlSchema)]
#[serde(untagged)]
pub enum FirstFit {
    Long { id: u8, label: String },
    Short { id: u8 },
    Flag(bool),
}

#[derive(BamlSchema)]
pub enum Mixed {
    Auto,
    Fixed(u8),
    #[baml(untagged)]
    Custom(String),
    #[baml(untagged)]
    Detailed {
        size: u8,
    },
}

#[derive(BamlSchema)]
#[baml(tag = "type")]
pub enum OpenEnded {
    Ping {
        at: u8,
    },
    #[baml(other)]
    Other,
}

#[derive(BamlSchema)]
#[baml(tag = "op", deny_unknown_fields, rename_all = "lowercase", rename_all_fields = "UPPERCASE")]
pub enum ClosedVariants {
    Get { key: String },
    Flush,
}

#[derive(BamlSchema)]
#[baml(untagged, inline)]
pub enum Scalar {
    Int(i32),
    Text(String),
}

#[derive(BamlSchema)]
#[baml(untagged, inline)]
pub enum ScalarOrList {
    One(Option<Scalar>),
    Many(Vec<Scalar>),
}

#[derive(BamlSchema)]
pub struct Unions {
    /// One or many.
    nested: ScalarOrList,
    maybe: Option<Scalar>,
    named: Untagged,
    color: Option<Color>,
}

#[derive(BamlSchema)]
pub struct Flat {
    id: u8,
    #[baml(flatten)]
    user: User,
    last: bool,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields)]
pub struct FlatClosed {
    #[baml(flatten)]
    inner: Flat,
    extra: Option<u8>,
}

#[derive(BamlSchema)]
pub struct FlatMap {
    id: String,
    #[baml(flatten)]
    rest: BTreeMap<String, u8>,
}

#[derive(BamlSchema)]
pub struct FlatEnum {
    id: u8,
    #[baml(flatten)]
    action: ClosedVariants,
}

#[derive(BamlSchema)]
pub enum Shape {
    Circle(f64),
    Square { side: u8 },
}

#[derive(BamlSchema)]
pub struct FlatExternal {
    id: u8,
    #[baml(flatten)]
    shape: Shape,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields)]
pub struct FlatAdjacent {
    id: u8,
    #[baml(flatten)]
    event: Adjacent,
}

#[derive(BamlSchema)]
pub struct FlatMany {
    #[baml(flatten)]
    rest: BTreeMap<String, bool>,
    #[baml(flatten)]
    point: Box<InlinePoint>,
    #[baml(flatten)]
    action: ClosedVariants,
    #[baml(flatten)]
    owner: Closed,
}

/// Some of a longer list.
#[derive(BamlSchema)]
pub struct Page<T> {
    items: Vec<T>,
    next: Option<String>,
}

#[derive(BamlSchema)]
pub enum Either<L, R> {
    Left(L),
    Right(R),
}

#[derive(BamlSchema)]
pub struct Grid<const N: usize> {
    cells: [[bool; N]; N],
}

#[derive(BamlSchema)]
pub struct Borrowing<'a> {
    text: Cow<'a, str>,
}

#[derive(BamlSchema)]
pub struct Tree {
    label: String,
    kids: Vec<Tree>,
}

#[derive(BamlSchema)]
pub struct Linked {
    value: u8,
    next: Option<Box<Self>>,
}

#[derive(BamlSchema)]
#[baml(tag = "op")]
pub enum Expr {
    Number { value: f64 },
    Negate { operand: Box<Expr> },
    Add { left: Box<Expr>, right: Box<Expr> },
}

#[derive(BamlSchema)]
pub struct Folder {
    entries: BTreeMap<String, Entry>,
}

#[derive(BamlSchema)]
pub enum Entry {
    File(u32),
    Folder(Folder),
}

#[derive(BamlSchema)]
#[baml(untagged)]
pub enum Nested {
    Leaf(u8),
    List(Vec<Nested>),
    Left { left: Box<Nested> },
    Both { left: Box<Nested>, right: Box<Nested> },
}

#[derive(BamlSchema)]
pub struct Rose<T> {
    value: T,
    kids: Vec<Rose<T>>,
}

mod other {
    #[derive(baml_schema::BamlSchema)]
    pub struct User {
        id: u8,
    }
}

#[derive(BamlSchema)]
pub struct Namesakes {
    ours: User,
    theirs: other::User,
}
