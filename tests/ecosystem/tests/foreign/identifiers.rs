//! UUIDs and URLs.

use crate::checks::{self, agrees_with_serde, assert_divides, orders_as_rust, refusal};
use baml_schema::BamlSchema;
use serde_json::json;
use url::Url;
use uuid::Uuid;

#[test]
fn uuids_agree_with_serde_and_with_their_order() {
    let ids = [0, 10, 1 << 64, (1 << 127) - 1, 1 << 127, u128::MAX].map(Uuid::from_u128);
    agrees_with_serde(&ids);
    orders_as_rust(&ids);
    assert_eq!(Uuid::json_schema(), json!({"type": "string", "format": "uuid"}));
    assert!(refusal::<Uuid>("67e55044").starts_with("expected a UUID, found \"67e55044\""));
}

#[test]
fn a_uuid_equals_a_literal_in_any_letter_case() {
    assert_divides!(
        Uuid,
        "this == '67E55044-10B1-426F-9247-BB680E5FE0C8'",
        ["67e55044-10b1-426f-9247-bb680e5fe0c8", "67e5504410b1426f9247bb680e5fe0c8"],
        ["67e55044-10b1-426f-9247-bb680e5fe0c9"]
    );
}

#[test]
fn urls_agree_with_serde_and_with_their_order() {
    let urls = ["https://example.com", "HTTP://EXAMPLE.com:80/a/../b?q=ü#f", "mailto:a@example.com", "file:///a b"];
    let urls = urls.map(|text| Url::parse(text).unwrap());
    agrees_with_serde(&urls);
    orders_as_rust(&urls);
    assert_eq!(Url::json_schema(), json!({"type": "string", "format": "absolute-url"}));
    assert!(refusal::<Url>("/docs").ends_with("relative URL without a base"));
}

#[test]
fn a_constraint_sees_the_normalized_url_and_so_adds_no_keyword() {
    #[derive(BamlSchema)]
    struct Link(
        #[baml(constraint = "this|startswith('https://example.com/docs/')")]
        Url,
    );
    assert!(!Link::json_schema_text().contains("pattern"));
    assert_divides!(
        Url,
        "this|startswith('https://example.com/docs/')",
        ["HTTPS://Example.com:443/docs/a"],
        ["https://example.com/docs/../admin"]
    );
}
