//! Checks a model's quotes against the text that it was given.

use baml_schema::{BamlSchema, Codec, Error, Validated};

const SOURCE: &str = "Tides are caused by the Moon and the Sun. Spring tides, the highest, come at new and full moon.";

/// A passage that supports the answer.
#[derive(BamlSchema)]
#[baml(refs(text = "String"))]
struct Citation {
    id: u32,
    /// Copied exactly from the source.
    #[baml(constraint("this in text", message = "this is not in the source", warning))]
    quote: Validated<String>,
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

/// What a model might say: the second quote is reworded, and the first try cites a passage that it never gave.
fn reply(cited: u32) -> String {
    format!(
        r#"{{
            "citations": [
                {{"id": 1, "quote": "Tides are caused by the Moon and the Sun."}},
                {{"id": 2, "quote": "The highest tides come at full moon."}}
            ],
            "sentences": [{{"text": "Tides peak when the Sun and Moon line up.", "cites": [1, {cited}]}}]
        }}"#
    )
}

fn main() -> Result<(), Error> {
    let codec = Codec::<Answer>::new().bind("text", SOURCE);

    if let Err(error) = codec.decode(&reply(3)) {
        println!("The first reply breaks a hard constraint. The model is told:\n\n{}\n", error.feedback());
    }

    let answer = codec.decode(&reply(2))?;
    println!("The second reply decodes, with a warning:\n");
    for Sentence { text, citation_ids } in &answer.sentences {
        println!("{text} {citation_ids:?}");
    }
    for Citation { id, quote } in &answer.citations {
        let verdict = quote.failed_constraints.first().map_or("found in the source", |issue| issue.message());
        println!("[{id}] \"{quote}\" ({verdict})");
    }
    Ok(())
}
