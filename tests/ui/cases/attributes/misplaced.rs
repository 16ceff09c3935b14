use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(untagged, rename_all_fields = "camelCase", literal = "a", format = "date")]
struct Named {
    id: u8,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields, tag = "type")]
struct Newtype(u8);

#[derive(BamlSchema)]
struct Positions(#[baml(alias = "first")] u8, #[baml(flatten)] Named);

#[derive(BamlSchema)]
struct OnlySkipped(#[baml(skip)] u8);

#[derive(BamlSchema)]
struct Flattened {
    #[baml(flatten, alias = "named", default)]
    named: Named,
}

#[derive(BamlSchema)]
#[baml(default, content = "data")]
enum NoTag {
    A,
}

#[derive(BamlSchema)]
#[baml(tag = "type", untagged)]
enum Both {
    A,
}

#[derive(BamlSchema)]
#[baml(tag = "type", content = "type")]
enum SameKey {
    A,
}

#[derive(BamlSchema)]
enum Variants {
    #[baml(rename_all = "camelCase")]
    Plain,
    #[baml(other)]
    Data(u8),
    #[baml(other)]
    Unknown,
    #[baml(flatten)]
    Flat,
}

fn main() {}
