//! An axum handler that takes and gives bridged types.

use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use axum::{Json, Router, routing::post};
use baml_schema::BamlSchema;
use baml_schema::bridge::Neutral;
use tower::ServiceExt;

#[derive(BamlSchema)]
struct Order {
    id: uuid::Uuid,
    #[baml(alias = "qty", constraint("this >= 1", message = "order at least one"))]
    quantity: u32,
}

#[derive(BamlSchema)]
struct Receipt {
    id: uuid::Uuid,
    #[baml(constraint = "this >= 0")]
    left_in_stock: i64,
}

async fn order(Json(Neutral(order)): Json<Neutral<Order>>) -> Json<Neutral<Receipt>> {
    Json(Neutral(Receipt { id: order.id, left_in_stock: 10 - i64::from(order.quantity) }))
}

const ID: &str = "67e55044-10b1-426f-9247-bb680e5fe0c8";

async fn send(quantity: &str) -> (StatusCode, String) {
    let body = Body::from(format!(r#"{{"id": "{ID}", "qty": {quantity}}}"#));
    let request = Request::post("/orders").header("content-type", "application/json").body(body).unwrap();
    let response = Router::new().route("/orders", post(order)).oneshot(request).await.unwrap();
    let status = response.status();
    (status, String::from_utf8(to_bytes(response.into_body(), usize::MAX).await.unwrap().into()).unwrap())
}

#[tokio::test]
async fn a_valid_request_is_served() {
    assert_eq!(send("3").await, (StatusCode::OK, format!(r#"{{"id":"{ID}","left_in_stock":7}}"#)));
}

#[tokio::test]
async fn a_broken_constraint_is_a_422_that_names_the_field() {
    let (status, body) = send("0").await;
    assert_eq!(status, StatusCode::UNPROCESSABLE_ENTITY);
    assert!(body.contains("/qty") && body.contains("order at least one"), "{body}");
}

#[tokio::test]
async fn malformed_json_is_a_400() {
    assert_eq!(send("}").await.0, StatusCode::BAD_REQUEST);
}

#[tokio::test]
async fn a_response_that_breaks_its_own_constraint_is_a_500() {
    let (status, body) = send("11").await;
    assert_eq!(status, StatusCode::INTERNAL_SERVER_ERROR);
    assert!(body.contains("/left_in_stock"), "{body}");
}
