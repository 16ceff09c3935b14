//! An agent with tools of its own and those of an MCP server, on any server with OpenAI's chat completions.
//!
//! Its arguments are the task, and then the command that starts the MCP server.
//!
//! ```sh
//! export OPENAI_BASE_URL=https://api.openai.com/v1 OPENAI_API_KEY=... OPENAI_MODEL=...
//! cargo build --manifest-path tests/ecosystem/Cargo.toml
//! cd tests/ecosystem/target/debug
//! ./agent "What does each of us pay if two share a suite for 3 nights from 1 March 2028?" ./mcp-server
//! ```

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{
    ChatCompletionMessageToolCalls as ToolCall, ChatCompletionRequestAssistantMessage as Assistant,
    ChatCompletionRequestToolMessage as ToolResult, ChatCompletionRequestUserMessage as User,
    CreateChatCompletionRequest, FinishReason,
};
use baml_schema::BamlSchema;
use baml_schema::dynamic::DynType;
use baml_schema::tools::{Api, Call, Tools};
use chrono::{Days, NaiveDate};
use rmcp::model::CallToolRequestParams;
use rmcp::{Peer, RoleClient, ServiceExt};
use rust_decimal::Decimal;
use std::process::{ExitCode, Stdio};
use tokio::process::Command;

const TURNS: usize = 10;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(BamlSchema)]
#[baml(rename_all = "snake_case")]
enum Tool {
    /// The date some days after another.
    AddDays { date: NaiveDate, days: u16 },
    /// Each person's equal share of a bill.
    SplitBill {
        total: Decimal,
        #[baml(constraint("this >= 1", message = "somebody has to pay"))]
        people: u8,
    },
}

async fn perform(call: Call<Tool>, server: &Peer<RoleClient>) -> Result<String> {
    Ok(match call {
        Call::Own(Tool::AddDays { date, days }) => (date + Days::new(days.into())).to_string(),
        Call::Own(Tool::SplitBill { total, people }) => (total / Decimal::from(people)).round_dp(2).to_string(),
        Call::External { name, arguments, .. } => {
            let request = CallToolRequestParams::new(name).with_arguments(serde_json::from_value(arguments)?);
            let content = server.call_tool(request).await?.content;
            content.iter().filter_map(|part| Some(&*part.as_text()?.text)).collect::<Vec<_>>().join("\n")
        }
    })
}

async fn solve(client: &Client<OpenAIConfig>, model: String, server: &Peer<RoleClient>, task: &str) -> Result<String> {
    let mut tools = Tools::<Tool>::new(Api::OpenAiChat);
    for tool in server.list_all_tools().await? {
        let parameters = DynType::from_json_schema(&tool.schema_as_json_value())?;
        tools = tools.external(tool.name, tool.description.unwrap_or_default(), &parameters);
    }
    let mut request = CreateChatCompletionRequest {
        model,
        messages: vec![User::from(task).into()],
        tools: serde_json::from_value(tools.definitions()?)?,
        ..Default::default()
    };
    for _ in 0..TURNS {
        let response = client.chat().create(request.clone()).await?;
        let choice = response.choices.into_iter().next().ok_or("the response has no choices")?;
        if let Some(FinishReason::Length | FinishReason::ContentFilter) = choice.finish_reason {
            return Err("the server cut the answer off".into());
        }
        let (text, calls) = (choice.message.content, choice.message.tool_calls.unwrap_or_default());
        if calls.is_empty() {
            return Ok(text.or(choice.message.refusal).unwrap_or_default());
        }
        let said = Assistant { content: text.map(Into::into), tool_calls: Some(calls.clone()), ..Default::default() };
        request.messages.push(said.into());
        for call in calls {
            let ToolCall::Function(call) = call else { return Err("the model called no function".into()) };
            let result = match tools.decode(&call.function.name, &call.function.arguments) {
                Ok(checked) => perform(checked, server).await?,
                Err(error) => error.feedback(),
            };
            request.messages.push(ToolResult { tool_call_id: call.id, content: result.into() }.into());
        }
    }
    Err(format!("no answer in {TURNS} turns").into())
}

async fn run() -> Result<()> {
    let setting = |name| std::env::var(name).map_err(|_| format!("set {name}"));
    let client = Client::with_config(OpenAIConfig::new().with_api_base(setting("OPENAI_BASE_URL")?));
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [task, program, options @ ..] = &arguments[..] else { return Err("usage: agent TASK MCP_SERVER...".into()) };
    let mut child =
        Command::new(program).args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let server = ().serve(child.stdout.take().zip(child.stdin.take()).ok_or("the server has no pipes")?).await?;
    println!("{}", solve(&client, setting("OPENAI_MODEL")?, &server, task).await?);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    run().await.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
