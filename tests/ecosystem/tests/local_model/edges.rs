//! Types at the edges of what llama.cpp turns into a grammar. A message with "pattern" in it excuses its rule.

use crate::types::zoo::Visitor;
use baml_schema::BamlSchema;

macro_rules! edges {
    ($($name:ident: $ty:ty, $rule:literal, $message:literal;)*) => {
        $(
            // The second field shows whether the grammar still holds after the first.
            #[derive(BamlSchema)]
            struct $name {
                #[baml(constraint($rule, message = $message))]
                value: $ty,
                done: bool,
            }
        )*

        pub fn for_each_type(visitor: &mut impl Visitor) {
            $(visitor.visit::<$name>(stringify!($name));)*
        }
    };
}

edges! {
    Shorthands: String, r"this|matches('^\\w{2}-\\d{1,3}?$')", "carried";
    Punctuation: String, r"this|matches('^[\\]\\[^-]{2}[+-/]\\(\\$\\)$')", "carried";
    RepeatedEscape: String, r"this|matches('^ab\\.{3}$')", "carried";
    RepeatedAccent: String, "this|matches('^aé{2}[α-γ]$')", "carried";
    Alternatives: String, "this|matches('^(?:red|green)$|^#[0-9a-f]{6}$')", "carried";
    NestedCounts: String, "this|matches('^([a-c]{1,50}-){1,50}$')", "carried";
    LongestString: String, "this|length <= 1990", "carried";
    LongestList: Vec<bool>, "1 <= this|length <= 1990", "carried";
    ShortString: String, "3 <= this|length <= 5", "carried";
    Range: i32, "-120 <= this <= -17", "carried";
    TooLongList: Vec<bool>, "this|length <= 1999", "out of reach";
    CountsInOneGroup: String, "this|matches('^([a-c]{1,1000}-[0-9]{1,1000})?$')", "pattern";
    Prefix: String, "this|startswith('a')", "pattern";
    Infix: String, "'e' in this", "pattern";
    Dot: String, "this|matches('^.+$')", "pattern";
    Negated: String, "this|matches('^[^@]+$')", "pattern";
    Printable: String, "this|matches('^[ -~]+$')", "pattern";
    Blanks: String, r"this|matches('^[a-z\\s]+$')", "pattern";
}
