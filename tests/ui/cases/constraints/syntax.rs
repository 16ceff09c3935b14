use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Syntax {
    #[baml(constraint = "")]
    empty: u8,
    #[baml(constraint = "this >")]
    unfinished: u8,
    #[baml(constraint = "(this > 1")]
    unclosed: u8,
    #[baml(constraint = "this == 'a")]
    unclosed_string: String,
    #[baml(constraint = "this > 1 this < 5")]
    no_operator: u8,
    #[baml(constraint = "this = 1")]
    assignment: u8,
    #[baml(constraint = "this > 1 && this < 5")]
    rust_and: u8,
    #[baml(constraint = "this < 1 || this > 5")]
    rust_or: u8,
    #[baml(constraint = "str::is_ascii(&this)")]
    rust_borrow: String,
    #[baml(constraint = "!this")]
    rust_not: bool,
    #[baml(constraint = "this.len() > 0")]
    method: String,
    #[baml(constraint = "{{ this > 0 }}")]
    template: u8,
    #[baml(constraint = "this is odd")]
    other_test: u8,
    #[baml(constraint = "this < u8::MAX")]
    constant: u8,
    #[baml(constraint = "this > 1 if true")]
    no_else: u8,
    #[baml(constraint = "this > 0 and
                         this < < 5")]
    second_line: u8,
    #[baml(constraint = "((((((((((((((((((((((((((((((((this))))))))))))))))))))))))))))))))")]
    too_deep: bool,
    #[baml(constraint("this > 0", message = "found {this"))]
    unclosed_message: u8,
    #[baml(constraint("this > 0", "must be positive"))]
    bare_message: u8,
}

fn main() {}
