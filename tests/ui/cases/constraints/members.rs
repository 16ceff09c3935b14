use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Address {
    city: String,
    #[baml(alias = "zip")]
    postal_code: String,
    #[baml(skip)]
    file: Option<std::fs::File>,
}

#[derive(BamlSchema)]
#[baml(rename_all = "snake_case")]
enum Status {
    Active,
    OnLeave,
}

#[derive(BamlSchema)]
#[baml(constraint = "this.address.cty != ''")]
#[baml(constraint = "this.address.zip != ''")]
#[baml(constraint = "this.address.file is none")]
#[baml(constraint = "this.former|map(attribute='town')|length > 0")]
#[baml(constraint = "this.former.city == 'Oslo'")]
#[baml(constraint = "this.former.length > 0")]
#[baml(constraint = "this.status == 'Activ'")]
#[baml(constraint = "this.status in ['Active', 'on_leave']")]
#[baml(constraint = "this.position.2 > 0")]
#[baml(constraint("true", message = "in {this.address.citty}"))]
struct Person {
    address: Address,
    former: Vec<Address>,
    status: Status,
    position: (f64, f64),
    #[baml(constraint = "this.typo < 5")]
    age: u8,
    #[baml(constraint = "this <= super.aeg")]
    years_here: u8,
    #[baml(constraint = "this.age > 0")]
    meant_super: u8,
}

fn main() {}
