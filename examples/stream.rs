//! Prints each record of a reply as soon as it is finished, and then a preview that fills in.

use baml_schema::{BamlSchema, Codec, Error, ItemEvent};

#[derive(BamlSchema, Debug)]
struct Menu {
    recipes: Vec<Recipe>,
}

#[derive(BamlSchema, Debug)]
struct Recipe {
    title: String,
    #[baml(constraint("this <= 120", message = "it must take two hours at most"))]
    minutes: u32,
}

const REPLY: &str = r#"<think>Something warm.</think>
Here you go:
```json
{"recipes": [
  {"title": "Tomato soup", "minutes": 25},
  {"title": "Beef stew", "minutes": 180},
  {"title": "Flatbread", "minutes": "15",}
]}
```"#;

/// The reply as a provider would send it.
fn chunks() -> impl Iterator<Item = &'static str> {
    REPLY.split_inclusive([' ', 'e'])
}

fn show(events: Vec<ItemEvent<Recipe>>) {
    for event in events {
        match event {
            ItemEvent::Item(recipe) => println!("{recipe:?}"),
            ItemEvent::Invalid(error) => println!("Skipped: {error}"),
            ItemEvent::Restart => println!("Those were a draft."),
        }
    }
}

fn main() -> Result<(), Error> {
    let codec = Codec::<Menu>::new();

    let mut recipes = codec.items::<Recipe>("/recipes")?;
    for chunk in chunks() {
        show(recipes.push(chunk)?);
    }
    let (last_events, menu) = recipes.finish();
    show(last_events);
    println!("The whole menu is {}.\n", if menu.is_ok() { "valid" } else { "not valid" });

    let (mut stream, mut shown) = (codec.stream(), serde_json::Value::Null);
    for chunk in chunks() {
        stream.push(chunk)?;
        if *stream.partial() != shown {
            shown = stream.partial().clone();
            println!("{shown}");
        }
        if let Some(issue) = stream.issues().first() {
            println!("Cancelled, since {issue}");
            break;
        }
    }
    Ok(())
}
