use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(no_json_form)]
struct Attachment {
    content: Vec<u8>,
}

#[derive(BamlSchema)]
struct Mail {
    first: Attachment,
    rest: Vec<Attachment>,
    optional: Option<Attachment>,
}

type Digest = Vec<u8>;

#[derive(BamlSchema)]
struct Commit {
    id: Digest,
}

#[derive(BamlSchema)]
struct Page<T> {
    items: Vec<T>,
}

#[derive(BamlSchema)]
struct Listing {
    numbers: Page<u16>,
    bytes: Page<u8>,
}

#[derive(BamlSchema)]
struct Signed<T> {
    value: T,
    signature: Vec<u8>,
}

fn main() {}
