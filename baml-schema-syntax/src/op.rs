//! The operations that an expression is made of.

/// An index into an expression's operations. An operand always comes before the operation that uses it.
pub type OpId = u16;

/// The formats that `has_format` takes.
pub const FORMATS: [&str; 10] =
    ["email", "uri", "hostname", "uuid", "date", "time", "date-time", "duration", "ipv4", "ipv6"];

/// One operation. The derive writes it as constant data, which borrows its texts and lists.
#[derive(Clone, Copy)]
pub enum Op<Text = Box<str>, Ids = Box<[OpId]>> {
    This,
    Super,
    Ref(Text),
    /// A Rust constant, by its number among the expression's and by its path.
    Const {
        number: usize,
        name: Text,
    },
    /// The item that a filter is looking at, in the given input.
    Item(OpId),
    None,
    Bool(bool),
    Int(i128),
    /// The digits of an integer that `i128` cannot hold.
    BigInt(Text),
    Float(f64),
    Str(Text),
    List(Ids),
    Field(OpId, Text),
    Index(OpId, OpId),
    Slice {
        of: OpId,
        start: Option<OpId>,
        end: Option<OpId>,
        step: Option<OpId>,
    },
    Not(OpId),
    Negate(OpId),
    IsNone(OpId),
    Logic(Logic, OpId, OpId),
    Compare(Comparison, OpId, OpId),
    In {
        item: OpId,
        within: OpId,
    },
    Arithmetic(Arithmetic, OpId, OpId),
    Concat(OpId, OpId),
    If {
        condition: OpId,
        then: OpId,
        otherwise: OpId,
    },
    /// `key` is the body of `item => ..`, which `attribute=` is short for.
    Filter {
        filter: Filter,
        input: OpId,
        key: Option<OpId>,
        argument: Option<OpId>,
    },
    Matches(OpId, Pattern<Text>),
    /// `arguments` are the computed ones. Those that are Rust places are compiled into the call.
    Call {
        number: usize,
        arguments: Ids,
    },
    /// The pieces of a message.
    Template(Ids),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Length,
    /// As `Length`, but a string is measured in bytes of UTF-8.
    ByteLength,
    /// `matches` with a Rust constant. It becomes an [`Op::Matches`] once the constant's value is known.
    Matches,
    HasFormat,
    ClosestSubstringMatch,
    StartsWith,
    EndsWith,
    Lower,
    Upper,
    Trim,
    Abs,
    Round,
    Min,
    Max,
    Sum,
    Unique,
    Sort {
        reverse: bool,
        case_sensitive: bool,
    },
    First,
    Last,
    Join,
    Keys,
    Values,
    Default,
    Map,
    FlatMap,
    Select,
    All,
    Any,
}

#[derive(Clone, Copy)]
pub struct Pattern<Text = Box<str>> {
    /// For the `regex` crate, with classes such as `\d` spelt out as JSON Schema means them.
    pub rust: Text,
    /// The same in ECMA-262, where that can say it.
    pub ecma: Option<Text>,
}

impl<Text: AsRef<str>, Ids: AsRef<[OpId]>> Op<Text, Ids> {
    pub fn operands(&self) -> Vec<OpId> {
        match *self {
            Op::List(ref ids) | Op::Template(ref ids) | Op::Call { arguments: ref ids, .. } => ids.as_ref().to_vec(),
            Op::Field(a, _) | Op::Not(a) | Op::Negate(a) | Op::IsNone(a) | Op::Matches(a, _) => vec![a],
            Op::Index(a, b)
            | Op::Logic(_, a, b)
            | Op::Compare(_, a, b)
            | Op::In { item: a, within: b }
            | Op::Arithmetic(_, a, b)
            | Op::Concat(a, b) => vec![a, b],
            Op::If { condition, then, otherwise } => vec![condition, then, otherwise],
            Op::Slice { of, start, end, step } => [Some(of), start, end, step].into_iter().flatten().collect(),
            Op::Filter { input, key, argument, .. } => [Some(input), key, argument].into_iter().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// The same operation, owning its texts and lists.
    pub fn owned(&self) -> Op {
        let (text, ids) = (|text: &Text| Box::from(text.as_ref()), |ids: &Ids| Box::from(ids.as_ref()));
        match *self {
            Op::This => Op::This,
            Op::Super => Op::Super,
            Op::Ref(ref name) => Op::Ref(text(name)),
            Op::Const { number, ref name } => Op::Const { number, name: text(name) },
            Op::Item(input) => Op::Item(input),
            Op::None => Op::None,
            Op::Bool(value) => Op::Bool(value),
            Op::Int(value) => Op::Int(value),
            Op::BigInt(ref digits) => Op::BigInt(text(digits)),
            Op::Float(value) => Op::Float(value),
            Op::Str(ref value) => Op::Str(text(value)),
            Op::List(ref items) => Op::List(ids(items)),
            Op::Field(of, ref name) => Op::Field(of, text(name)),
            Op::Index(of, index) => Op::Index(of, index),
            Op::Slice { of, start, end, step } => Op::Slice { of, start, end, step },
            Op::Not(operand) => Op::Not(operand),
            Op::Negate(operand) => Op::Negate(operand),
            Op::IsNone(operand) => Op::IsNone(operand),
            Op::Logic(logic, a, b) => Op::Logic(logic, a, b),
            Op::Compare(comparison, a, b) => Op::Compare(comparison, a, b),
            Op::In { item, within } => Op::In { item, within },
            Op::Arithmetic(operator, a, b) => Op::Arithmetic(operator, a, b),
            Op::Concat(a, b) => Op::Concat(a, b),
            Op::If { condition, then, otherwise } => Op::If { condition, then, otherwise },
            Op::Filter { filter, input, key, argument } => Op::Filter { filter, input, key, argument },
            Op::Matches(input, Pattern { ref rust, ref ecma }) => {
                Op::Matches(input, Pattern { rust: text(rust), ecma: ecma.as_ref().map(text) })
            }
            Op::Call { number, ref arguments } => Op::Call { number, arguments: ids(arguments) },
            Op::Template(ref pieces) => Op::Template(ids(pieces)),
        }
    }
}

impl Filter {
    pub const fn name(self) -> &'static str {
        match self {
            Filter::Length => "length",
            Filter::ByteLength => "bytelength",
            Filter::Matches => "matches",
            Filter::HasFormat => "has_format",
            Filter::ClosestSubstringMatch => "closest_substring_match",
            Filter::StartsWith => "startswith",
            Filter::EndsWith => "endswith",
            Filter::Lower => "lower",
            Filter::Upper => "upper",
            Filter::Trim => "trim",
            Filter::Abs => "abs",
            Filter::Round => "round",
            Filter::Min => "min",
            Filter::Max => "max",
            Filter::Sum => "sum",
            Filter::Unique => "unique",
            Filter::Sort { .. } => "sort",
            Filter::First => "first",
            Filter::Last => "last",
            Filter::Join => "join",
            Filter::Keys => "keys",
            Filter::Values => "values",
            Filter::Default => "default",
            Filter::Map => "map",
            Filter::FlatMap => "flatmap",
            Filter::Select => "select",
            Filter::All => "all",
            Filter::Any => "any",
        }
    }
}

impl Comparison {
    pub const fn is_ordering(self) -> bool {
        !matches!(self, Comparison::Equal | Comparison::NotEqual)
    }

    /// The comparison that says the same with its sides swapped.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::LessOrEqual => Comparison::GreaterOrEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterOrEqual => Comparison::LessOrEqual,
            same => same,
        }
    }

    #[inline]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        // A bit each for greater, equal and less, which takes no jump.
        let orders = match self {
            Comparison::Equal => 0b010,
            Comparison::NotEqual => 0b101,
            Comparison::Less => 0b001,
            Comparison::LessOrEqual => 0b011,
            Comparison::Greater => 0b100,
            Comparison::GreaterOrEqual => 0b110,
        };
        orders >> (order as i8 + 1) & 1u8 != 0
    }
}
