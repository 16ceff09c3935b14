use baml_schema::BamlSchema;

#[derive(BamlSchema)]
enum Band {
    Low,
    High,
}

#[derive(BamlSchema)]
struct Order {
    a: u8,
    #[baml(compute = "this.late + 1")]
    early: u8,
    #[baml(compute = "this.a / 2")]
    late: u8,
    #[baml(compute = "this.a > 1")]
    text: String,
    #[baml(compute = "'Hihg' if this.a > 1 else 'Low'")]
    band: Band,
    #[baml(compute = "1", default = 2)]
    both: u8,
}

#[derive(BamlSchema)]
struct Pair(u8, #[baml(compute = "this.0")] u8);

#[derive(BamlSchema)]
#[baml(refs(rate = "u8"))]
struct Line {
    #[baml(compute = "rate")]
    price: u8,
}

#[derive(BamlSchema)]
struct Bill {
    tax: u8,
    #[baml(bind(rate = "this.tax"))]
    lines: Vec<Line>,
}

fn main() {}
