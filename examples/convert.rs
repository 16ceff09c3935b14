//! Prints any JSON Schema file for a dialect, and lists what had to be moved into descriptions.
//!
//! usage: cargo run --example convert [FILE] [DIALECT]

use baml_schema::dynamic::DynType;
use baml_schema::{Codec, Dialect};
use serde_json::Value;
use std::process::ExitCode;

/// Each line of a description in `schema`, with the place of its subschema.
fn description_lines<'s>(schema: &'s Value, path: &str, lines: &mut Vec<(String, &'s str)>) {
    let own = schema.get("description").and_then(Value::as_str).into_iter().flat_map(str::lines);
    lines.extend(own.map(|line| (path.to_owned(), line.trim())));
    for (key, inner) in schema.as_object().into_iter().flatten() {
        description_lines(inner, &format!("{path}/{key}"), lines);
    }
    for (index, inner) in schema.as_array().into_iter().flatten().enumerate() {
        description_lines(inner, &format!("{path}/{index}"), lines);
    }
}

fn convert(path: Option<String>, dialect: Option<String>) -> Result<(), Box<dyn std::error::Error>> {
    let text = match path {
        Some(path) => std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?,
        None => include_str!("tool.json").to_owned(),
    };
    let (original, dialect) =
        (Codec::<Value>::new().decode(&text)?, dialect.map_or(Ok(Dialect::OpenAi), |name| name.parse())?);
    let schema = Codec::for_type(&DynType::from_json_schema(&original)?).dialect(dialect).json_schema()?;
    println!("{schema:#}");

    let (mut before, mut after) = (Vec::new(), Vec::new());
    description_lines(&original, "", &mut before);
    description_lines(&schema, "#", &mut after);
    after.retain(|(_, line)| !line.is_empty() && before.iter().all(|(_, known)| known != line));
    eprintln!("\nMoved into descriptions: {}", if after.is_empty() { "nothing" } else { "" });
    after.iter().for_each(|(path, line)| eprintln!("  {path}: {line}"));
    Ok(())
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let outcome = convert(arguments.next(), arguments.next()).inspect_err(|error| eprintln!("{error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
