//! A classifier whose categories come from a file, with one `name: description` on each line.
//!
//! usage: cargo run --example classify [FILE]

use baml_schema::dynamic::DynType;
use baml_schema::{BamlSchema, Codec};
use std::error::Error;

#[derive(BamlSchema, Debug)]
struct Triage {
    /// One sentence.
    summary: String,
    #[baml(dynamic = "category")]
    category: String,
}

fn categories(text: &str) -> Result<DynType, baml_schema::Error> {
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
    let pairs = lines.map(|line| line.split_once(':').unwrap_or((line, "")));
    pairs.fold(DynType::enumeration("Category"), |all, (name, description)| all.value(name.trim(), description)).build()
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = match std::env::args().nth(1) {
        Some(path) => std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?,
        None => include_str!("categories.txt").to_owned(),
    };
    let codec = Codec::<Triage>::new().define("category", &categories(&text)?);
    println!("{}\n", codec.output_format()?);

    // These stand in for a model's replies.
    for reply in [
        "{summary: 'Wants dark mode', category: 'Feature Request'}",
        r#"{"summary": "Charged twice", "category": "biling"}"#,
    ] {
        match codec.decode_reply(reply) {
            Ok(reply) => println!("{}: {}", reply.value.category, reply.value.summary),
            Err(error) => println!("{}", error.feedback()),
        }
    }
    Ok(())
}
