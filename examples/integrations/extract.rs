//! Extracts an invoice from the text on stdin, with async-openai and strict structured output.
//!
//! A strict schema holds the model to the shape. When its answer breaks a constraint, it is told why and asked again.
//!
//! ```sh
//! export OPENAI_BASE_URL=https://api.openai.com/v1 OPENAI_API_KEY=... OPENAI_MODEL=...
//! cargo run --manifest-path tests/ecosystem/Cargo.toml --bin extract < examples/integrations/invoice.txt
//! ```
//!
//! For a local server such as llama.cpp's, also set `DIALECT=grammar`.

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{
    ChatCompletionRequestAssistantMessage as Assistant, ChatCompletionRequestSystemMessage as System,
    ChatCompletionRequestUserMessage as User, CreateChatCompletionRequest, FinishReason,
};
use baml_schema::tools::Api;
use baml_schema::{BamlSchema, Codec, Dialect};
use chrono::NaiveDate;
use rust_decimal::Decimal;
use std::collections::BTreeMap;
use std::process::ExitCode;

const ATTEMPTS: usize = 3;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(BamlSchema)]
#[baml(refs(text = "String"))]
struct Invoice {
    /// The seller's name, exactly as it is written.
    #[baml(constraint("this in text", message = "must be copied from the text"))]
    vendor: String,
    issued: NaiveDate,
    #[baml(constraint("this >= super.issued", message = "cannot be before the day of issue"))]
    due: Option<NaiveDate>,
    #[baml(constraint = "this|length >= 1")]
    lines: Vec<Line>,
    #[baml(constraint(
        "this == super.lines|sum(line => line.quantity * line.unit_price)",
        message = "the lines add up to {super.lines|sum(line => line.quantity * line.unit_price)}, not {this}"
    ))]
    total: Decimal,
    /// Order numbers and the like, by their labels.
    references: BTreeMap<String, String>,
}

#[derive(BamlSchema)]
struct Line {
    item: String,
    #[baml(constraint = "this >= 1")]
    quantity: u32,
    unit_price: Decimal,
}

async fn extract<T: BamlSchema>(
    client: &Client<OpenAIConfig>,
    model: String,
    codec: &Codec<T>,
    text: &str,
) -> Result<T> {
    // A local server holds the model to the schema without showing it, so the prompt has the fields too.
    let instructions = format!("Extract the data from the user's text.\n\n{}", codec.output_format()?);
    let mut request = CreateChatCompletionRequest {
        model,
        messages: vec![System::from(instructions).into(), User::from(text).into()],
        response_format: serde_json::from_value(codec.response_format()?["response_format"].take())?,
        ..Default::default()
    };
    for attempt in 1..=ATTEMPTS {
        let response = client.chat().create(request.clone()).await?;
        let choice = response.choices.into_iter().next().ok_or("the response has no choices")?;
        // Feedback cannot mend these, and a longer conversation would meet the limit again.
        match choice.finish_reason {
            Some(FinishReason::Length) => return Err("the answer was cut off at the token limit".into()),
            Some(FinishReason::ContentFilter) => return Err("the content filter stopped the answer".into()),
            _ => {}
        }
        let message = choice.message;
        if let Some(refusal) = message.refusal {
            return Err(format!("the model refused: {refusal}").into());
        }
        let answer = message.content.unwrap_or_default();
        match codec.decode(&answer) {
            Ok(value) => return Ok(value),
            Err(error) => {
                eprintln!("attempt {attempt}: {error}");
                request.messages.extend([Assistant::from(answer).into(), User::from(error.feedback()).into()]);
            }
        }
    }
    Err(format!("no valid answer in {ATTEMPTS} attempts").into())
}

async fn run() -> Result<()> {
    let setting = |name| std::env::var(name).map_err(|_| format!("set {name}"));
    let config = OpenAIConfig::new().with_api_base(setting("OPENAI_BASE_URL")?);
    let model = setting("OPENAI_MODEL")?;
    let dialect = setting("DIALECT").map_or(Ok(Dialect::OpenAi), |name| name.parse())?;
    let text = std::io::read_to_string(std::io::stdin())?;
    let codec = Codec::<Invoice>::new().api(Api::OpenAiChat).dialect(dialect).bind("text", &text);
    let invoice = extract(&Client::with_config(config), model, &codec, &text).await?;
    println!("{}", invoice.to_json()?);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    run().await.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
