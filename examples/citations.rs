//! Checks a model's quotes against the text that it was given, and puts the source's own words in their place.

use baml_schema::{BamlSchema, Codec, Error};

const SOURCE: &str = "The first Falcon 1 to reach orbit flew in September 2008. That December, spacex won a contract to \
    resupply the space station. The company recieved its first payments the next year. Its Dragon capsule reached the \
    station in 2012,[30] and has carried crews since 2020.";

/// A passage that supports the answer.
#[derive(BamlSchema)]
#[baml(refs(text = "String"))]
struct Citation {
    id: u32,
    /// Copied exactly from the source.
    quote: String,
    /// The source's own words, and how many edits they are from the quote. The model never sees this field.
    #[baml(compute = "this.quote|closest_substring_match(text)")]
    #[baml(constraint("this.1 <= super.quote|length / 10", message = "the quote is not in the source"))]
    found: (String, usize),
}

#[derive(BamlSchema)]
#[baml(refs(known_ids = "Vec<u32>"))]
struct Sentence {
    text: String,
    #[baml(alias = "cites", constraint = "this|length >= 1")]
    #[baml(each(constraint("this in known_ids", message = "there is no citation {this}: choose from {known_ids}")))]
    citation_ids: Vec<u32>,
}

#[derive(BamlSchema)]
struct Answer {
    // `text` is not bound here, so it bubbles up to the codec.
    citations: Vec<Citation>,
    #[baml(bind(known_ids = "this.citations|map(attribute='id')"))]
    sentences: Vec<Sentence>,
}

/// What a model might say. It changes a capital and mends a spelling, and `last` is its third quote.
fn reply(last: &str) -> String {
    format!(
        r#"{{
            "citations": [
                {{"id": 1, "quote": "SpaceX won a contract to resupply the space station"}},
                {{"id": 2, "quote": "The company received its first payments the next year."}},
                {{"id": 3, "quote": "{last}"}}
            ],
            "sentences": [{{"text": "Cargo came first, and crews later.", "cites": [1, 2, 3]}}]
        }}"#
    )
}

fn main() -> Result<(), Error> {
    let codec = Codec::<Answer>::new().bind("text", SOURCE);

    if let Err(error) = codec.decode(&reply("Dragon first landed on the Moon in 2015.")) {
        println!("The first reply invents a quote. The model is told:\n\n{}\n", error.feedback());
    }

    let answer = codec.decode(&reply("reached the station in 2012, and has carried crews since 2020"))?;
    println!("The second only drops a footnote mark, and each quote is matched to the source:\n");
    for Sentence { text, citation_ids } in &answer.sentences {
        println!("{text} {citation_ids:?}");
    }
    for Citation { id, quote, found: (words, edits) } in &answer.citations {
        println!("[{id}] quoted: {quote}\n    source: {words} ({edits} edits)");
    }
    Ok(())
}
