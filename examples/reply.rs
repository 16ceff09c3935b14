//! Reads a model's reply from a file, and prints the invoice in it as JSON.
//!
//! `cargo run --example reply -- examples/reply.txt`. Without a file, it prints the format to put in the prompt.

use baml_schema::{BamlSchema, Codec};
use std::process::ExitCode;

#[derive(BamlSchema)]
struct Invoice {
    /// As printed on the invoice.
    number: String,
    status: Status,
    #[baml(constraint = "this|length >= 1")]
    items: Vec<Item>,
    total: f64,
    note: Option<String>,
}

#[derive(BamlSchema)]
enum Status {
    Paid,
    PastDue,
}

#[derive(BamlSchema)]
struct Item {
    description: String,
    quantity: u32,
    unit_price: f64,
}

fn read(path: &std::ffi::OsStr) -> Result<String, Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(path)?;
    let reply = Codec::<Invoice>::new().decode_reply(&text).map_err(|error| error.feedback())?;
    reply.repairs.iter().for_each(|repair| eprintln!("repair: {repair}"));
    Ok(reply.value.to_json()?)
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        println!("{}", Invoice::output_format());
        return ExitCode::SUCCESS;
    };
    match read(&path) {
        Ok(json) => println!("{json}"),
        Err(error) => {
            eprintln!("{}: {error}", path.display());
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
