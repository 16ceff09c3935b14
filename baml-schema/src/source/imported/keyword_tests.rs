//! A union's members may have one shape and differ only by a pattern or a bound. A dialect may reshape each in its
//! own way, so the reader must find the right one before the judge can see the value.

use super::judge::compile;
use crate::graph::{Graph, KeywordTest, Kind};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

pub(super) fn add_keyword_tests(graph: &mut Graph) {
    if !graph.ids().any(|id| matches!(&graph[id].kind, Kind::Union(union) if union.untagged.len() > 1)) {
        return;
    }
    // Each distinct regex has been counted once against the limit, so it is compiled once.
    let mut known: HashMap<(&str, Value), KeywordTest> = HashMap::new();
    for id in graph.ids() {
        let node = &mut graph[id];
        if matches!(node.kind, Kind::Text(_) | Kind::Int(_) | Kind::Float(_)) {
            let test = |keyword: &(_, _)| known.entry(keyword.clone()).or_insert_with_key(test_of).clone();
            node.keyword_tests = node.keywords.iter().map(test).collect();
        }
    }
}

fn test_of(keyword: &(&str, Value)) -> KeywordTest {
    let schema = Value::from_iter([keyword.clone()]);
    let validator = LazyLock::new(move || compile(&schema).ok());
    Arc::new(move |value| validator.as_ref().is_none_or(|validator| validator.is_valid(value)))
}
