use baml_schema::BamlSchema;

struct Connection;

#[derive(BamlSchema)]
struct Level(u8);

#[derive(BamlSchema)]
struct Session {
    #[baml(skip)]
    connection: Connection,
    #[serde(skip)]
    avatar: baml_schema::Image,
    #[baml(default)]
    level: Level,
    #[baml(default = "5")]
    retries: u8,
    #[baml(default = 1.5)]
    limit: u32,
}

#[derive(BamlSchema)]
#[baml(default)]
struct Settings {
    verbose: bool,
}

fn main() {}
