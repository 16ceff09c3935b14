use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Ring {
    label: String,
    next: Box<Ring>,
}

#[derive(BamlSchema)]
struct Hen {
    egg: Box<Egg>,
}

#[derive(BamlSchema)]
struct Egg {
    hen: Hen,
}

#[derive(BamlSchema)]
enum Expr {
    Negate(Box<Expr>),
    Add { left: Box<Expr>, right: Box<Expr> },
}

#[derive(BamlSchema)]
struct Statement {
    body: Body,
}

#[derive(BamlSchema)]
enum Body {
    Nested(Box<Statement>),
}

#[derive(BamlSchema)]
struct Stream<T> {
    head: T,
    tail: Box<Stream<T>>,
}

fn main() {}
