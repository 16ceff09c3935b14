use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Custom {
    #[serde(with = "seconds")]
    wait: u64,
    #[serde(deserialize_with = "lenient")]
    count: u32,
}

#[derive(BamlSchema)]
struct OneWay {
    #[serde(skip_deserializing)]
    computed: u32,
    #[serde(skip_serializing)]
    password: String,
    #[serde(rename(serialize = "out", deserialize = "in"))]
    sided: u32,
}

#[derive(BamlSchema)]
enum Variants {
    #[serde(skip_serializing)]
    Legacy,
    #[serde(with = "module")]
    Custom(u8),
}

#[derive(BamlSchema)]
#[serde(try_from = "String")]
struct Email(String);

#[derive(BamlSchema)]
#[serde(remote = "std::time::Duration")]
struct Remote {
    secs: u64,
}

#[derive(BamlSchema)]
#[serde(transparent)]
struct TwoFields {
    a: u8,
    b: u8,
}

#[derive(BamlSchema)]
#[serde(untagged)]
struct NotAnEnum {
    a: u8,
}

#[derive(BamlSchema)]
#[serde(default, transparent)]
enum NotAStruct {
    A { a: u8 },
}

fn main() {}
