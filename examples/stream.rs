//! Shows a record filling in as a reply arrives, and a failed constraint before the reply has ended.

use baml_schema::{BamlSchema, Codec, Error};

#[derive(BamlSchema, Debug)]
struct Recipe {
    title: String,
    #[baml(constraint("this <= 120", message = "it must take two hours at most"))]
    minutes: u32,
    difficulty: Difficulty,
    steps: Vec<String>,
}

#[derive(BamlSchema, Debug)]
enum Difficulty {
    Easy,
    Hard,
}

const REPLY: &str = r#"<think>Something quick.</think>
Here you go:
```json
{"title": "Tomato soup", "minutes": 25, "difficulty": "easy", "steps": ["Soften an onion.", "Add tomatoes and simmer."],}
```"#;

/// The reply as a provider would send it.
fn chunks(reply: &str) -> impl Iterator<Item = &str> {
    reply.split_inclusive([' ', 'e'])
}

fn main() -> Result<(), Error> {
    let codec = Codec::<Recipe>::new();

    let (mut stream, mut shown) = (codec.stream(), serde_json::Value::Null);
    for chunk in chunks(REPLY) {
        stream.push(chunk)?;
        if *stream.partial() != shown {
            shown = stream.partial().clone();
            println!("{shown}");
        }
    }
    println!("\n{:?}", stream.finish()?.value);

    let mut stream = codec.stream();
    for chunk in chunks(&REPLY.replace("25", "250")) {
        stream.push(chunk)?;
        if let Some(issue) = stream.issues().first() {
            println!("\nCancelled at {}\n{issue}", stream.partial());
            break;
        }
    }
    Ok(())
}
