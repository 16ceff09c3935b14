//! A rig tool, called as an agent calls it.

use baml_schema::bridge::{Neutral, OpenAi};
use baml_schema::{BamlSchema, Codec, Dialect};
use rig_core::tool::{ErasedTool, Tool, ToolContext, ToolErrorKind, ToolResult, tool_definition};
use rust_decimal::Decimal;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::convert::Infallible;

#[derive(BamlSchema)]
struct Basket {
    #[baml(each(constraint("this > 0", message = "a price is positive")))]
    prices: BTreeMap<String, Decimal>,
    #[baml(default = 1)]
    copies: u8,
}

#[derive(BamlSchema)]
struct Bill {
    #[baml(alias = "amount_due")]
    total: Decimal,
}

struct Checkout;

impl Tool for Checkout {
    const NAME: &'static str = "checkout";
    type Args = OpenAi<Basket>;
    type Output = Neutral<Bill>;
    type Error = Infallible;

    fn description(&self) -> String {
        "Adds up a basket.".to_owned()
    }

    fn parameters(&self) -> Value {
        Codec::<Basket>::new().dialect(Dialect::OpenAi).json_schema().expect("a basket fits the dialect")
    }

    async fn call(&self, _: &mut ToolContext, OpenAi(basket): Self::Args) -> Result<Self::Output, Infallible> {
        Ok(Neutral(Bill { total: basket.prices.values().sum::<Decimal>() * Decimal::from(basket.copies) }))
    }
}

async fn execute(arguments: &Value) -> ToolResult {
    assert!(jsonschema::is_valid(&tool_definition(&Checkout).parameters, arguments));
    ErasedTool::execute(&Checkout, arguments.to_string(), &mut ToolContext::default()).await
}

#[tokio::test]
async fn arguments_arrive_with_the_dialects_reshaping_undone() {
    let prices = json!([{"key": "tea", "value": "0.10"}, {"key": "jam", "value": "0.20"}]);
    let result = execute(&json!({"prices": prices, "copies": null})).await;
    assert_eq!(result.output().as_json(), Some(&json!({"amount_due": "0.30"})));
}

#[tokio::test]
async fn the_model_is_told_of_a_broken_constraint() {
    let result = execute(&json!({"prices": [{"key": "tea", "value": "-1"}], "copies": 2})).await;
    assert!(result.is_error_kind(ToolErrorKind::InvalidArgs));
    let feedback = result.error().unwrap().model_feedback().unwrap();
    assert!(feedback.contains("/prices/0/value") && feedback.contains("a price is positive"), "{feedback}");
}

/// rig's extractors and typed prompts take their schema from schemars.
#[test]
fn a_bridge_meets_the_bounds_of_an_extractor() {
    fn schema_of<T: schemars::JsonSchema + serde::de::DeserializeOwned + serde::Serialize + Send + Sync>() -> Value {
        schemars::schema_for!(T).to_value()
    }
    let schema = schema_of::<OpenAi<Basket>>();
    assert_eq!(schema["properties"], Tool::parameters(&Checkout)["properties"]);
    assert_eq!(schema["title"], "Basket");
}
