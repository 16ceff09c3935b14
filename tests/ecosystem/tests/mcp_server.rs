//! The MCP server example, driven over its stdio by rmcp's own client.

use rmcp::model::{CallToolRequestParams, CallToolResult};
use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};
use std::process::Stdio;
use tokio::process::{Child, Command};

struct Connection {
    client: RunningService<RoleClient, ()>,
    server: Child,
}

impl Connection {
    async fn open() -> Connection {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mcp-server"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let pipes = (server.stdout.take().unwrap(), server.stdin.take().unwrap());
        Connection { client: ().serve(pipes).await.unwrap(), server }
    }

    /// With null, the request has no `arguments` member.
    async fn call(&self, tool: &'static str, arguments: Value) -> CallToolResult {
        let mut request = CallToolRequestParams::new(tool);
        request.arguments = serde_json::from_value(arguments).unwrap();
        self.client.call_tool(request).await.unwrap()
    }

    async fn quote(&self, arguments: Value) -> CallToolResult {
        self.call("quote", arguments).await
    }

    async fn sights(&self, arguments: Value) -> Result<String, String> {
        let result = self.call("sights", arguments).await;
        let text = result.content[0].as_text().unwrap().text.clone();
        if result.is_error == Some(true) { Err(text) } else { Ok(text) }
    }

    /// The text that the model would read.
    async fn tool_error(&self, arguments: Value) -> String {
        let result = self.quote(arguments).await;
        assert_eq!(result.is_error, Some(true));
        result.content[0].as_text().unwrap().text.clone()
    }

    async fn close(mut self) {
        self.client.cancel().await.unwrap();
        assert!(self.server.wait().await.unwrap().success());
    }
}

#[tokio::test]
async fn the_tools_are_listed_with_flat_schemas() {
    let connection = Connection::open().await;
    let [tool, sights] = &connection.client.list_all_tools().await.unwrap()[..] else { panic!("expected two tools") };
    assert_eq!((&*tool.name, tool.description.as_deref()), ("quote", Some("Prices a stay at the hotel.")));

    let input = json!(tool.input_schema);
    assert_eq!((&input["type"], &input["required"]), (&json!("object"), &json!(["check_in", "check_out", "guests"])));
    let parameters = &input["properties"];
    assert_eq!(
        parameters["check_in"],
        json!({"type": "string", "format": "date", "description": "The day of arrival."})
    );
    assert_eq!(parameters["guests"], json!({"type": "integer", "minimum": 1, "maximum": 4}));
    assert_eq!(parameters["room"]["type"], "string");
    assert_eq!(parameters["room"]["enum"], json!(["standard", "suite"]));
    assert!(!input.to_string().contains("$ref"));
    assert_eq!(json!(tool.output_schema)["required"], json!(["nights", "per_night", "total"]));

    let minutes = &sights.input_schema["properties"]["minutes"];
    assert_eq!((&minutes["type"], &minutes["maximum"]), (&json!("integer"), &json!(120)), "{minutes}");
    assert_eq!(minutes["description"], "The longest walk, in minutes.");
    connection.close().await;
}

#[tokio::test]
async fn a_good_call_gives_a_result_that_fits_the_output_schema() {
    let connection = Connection::open().await;
    let result = connection
        .quote(json!({"check_in": "2028-02-27", "check_out": "2028-03-01", "guests": 2, "room": "suite"}))
        .await;
    let quote = result.structured_content.unwrap();
    assert_eq!(quote, json!({"nights": 3, "per_night": "159.50", "total": "478.50"}));
    let schema = json!(connection.client.list_all_tools().await.unwrap()[0].output_schema);
    assert!(jsonschema::options().should_validate_formats(true).build(&schema).unwrap().is_valid(&quote));
    connection.close().await;
}

#[tokio::test]
async fn broken_constraints_are_a_tool_error_that_names_each_field() {
    let connection = Connection::open().await;
    let text = connection.tool_error(json!({"check_in": "2028-03-01", "check_out": "2028-02-27", "guests": 9})).await;
    assert!(text.contains("/check_out") && text.contains("must be after check_in, which is 2028-03-01"), "{text}");
    assert!(text.contains("/guests") && text.contains("1 <= this <= 4"), "{text}");

    let text = connection.tool_error(json!({"check_in": "tomorrow", "check_out": "2028-02-27", "guests": 1})).await;
    assert!(text.contains("/check_in") && text.contains("expected a date such as"), "{text}");

    let retry = connection.quote(json!({"check_in": "2028-03-01", "check_out": "2028-03-02", "guests": 1})).await;
    assert_eq!(retry.structured_content.unwrap()["total"], "89.90");
    connection.close().await;
}

#[tokio::test]
async fn a_failure_of_the_tools_own_is_a_tool_error() {
    let connection = Connection::open().await;
    let text = connection.tool_error(json!({"check_in": "2028-12-30", "check_out": "2029-02-02", "guests": 1})).await;
    assert_eq!(text, "the hotel is closed in January, so there is no room on 2029-01-01");
    let result = connection.quote(json!({"check_in": "2028-12-30", "check_out": "2029-01-01", "guests": 1})).await;
    assert_eq!(result.structured_content.unwrap()["nights"], 2);
    connection.close().await;
}

#[tokio::test]
async fn values_inside_strings_are_read_and_still_checked() {
    let connection = Connection::open().await;
    let mut stay = json!({
        "check_in": "2028-03-01",
        "check_out": "2028-03-02",
        "guests": "2",
        "extras": r#"["breakfast", "spa"]"#,
        "car": r#"{"electric": true}"#,
    });
    let result = connection.quote(stay.clone()).await;
    assert_eq!(json!(result.structured_content)["total"], "141.90", "{result:?}");

    stay["guests"] = "9".into();
    let text = connection.tool_error(stay).await;
    assert!(text.contains("/guests") && text.contains("1 <= this <= 4"), "{text}");
    connection.close().await;
}

#[tokio::test]
async fn null_is_the_default() {
    let connection = Connection::open().await;
    let stay = json!({"check_in": "2028-03-01", "check_out": "2028-03-02", "guests": 1, "extras": null, "car": null});
    let result = connection.quote(stay).await;
    assert_eq!(json!(result.structured_content)["total"], "89.90", "{result:?}");
    assert_eq!(connection.sights(json!({"minutes": 20, "seen": null})).await.unwrap(), "harbour, museum");
    assert_eq!(connection.sights(json!({"minutes": null, "seen": ["museum"]})).await.unwrap(), "harbour, lighthouse");
    connection.close().await;
}

#[tokio::test]
async fn a_call_may_have_no_arguments_unless_one_is_required() {
    let connection = Connection::open().await;
    assert_eq!(connection.sights(Value::Null).await.unwrap(), "harbour, museum, lighthouse");
    let text = connection.tool_error(Value::Null).await;
    assert!(["check_in", "check_out", "guests"].iter().all(|field| text.contains(field)), "{text}");
    connection.close().await;
}

#[tokio::test]
async fn a_schemars_type_is_repaired_and_checked_too() {
    let connection = Connection::open().await;
    assert_eq!(connection.sights(json!({"minutes": "20", "seen": r#"["harbour"]"#})).await.unwrap(), "museum");
    let text = connection.sights(json!({"minutes": "500"})).await.unwrap_err();
    assert!(text.contains("/minutes") && text.contains("at most 120"), "{text}");
    connection.close().await;
}
