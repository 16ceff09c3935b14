//! Simple tests and sums skip the evaluator. They must give its verdict and message, above all at their edges.

use super::{failing_paths, failures};
use baml_schema::BamlSchema;
use serde_json::{Value, json};

/// Each constraint is on two fields, and `or false` sends the second through the evaluator.
macro_rules! agree {
    ($values:expr; $($ty:ty: $quick:literal $slow:literal,)*) => {$({
        #[derive(BamlSchema)]
        struct Pair {
            #[baml(skip, constraint = "false")]
            skipped: u8,
            #[baml(constraint = $quick)]
            quick: $ty,
            #[baml(constraint = $slow)]
            slow: $ty,
        }

        compare($quick, &$values, failures::<Vec<Pair>>);
    })*};
}

fn compare(source: &str, values: &[Value], failures: fn(Value) -> Vec<String>) {
    let pairs = values.iter().map(|value| json!({"quick": value, "slow": value})).collect();
    let issues: Vec<_> = failures(pairs).iter().map(|issue| issue.replace(" or false`", "`")).collect();
    let failing = |field| issues.iter().filter_map(|issue| issue.split_once(field)).collect::<Vec<_>>();
    assert_eq!(failing("quick"), failing("slow"), "{source}");
    assert!((1..values.len()).contains(&failing("quick").len()), "{source} tells none of the values apart");
}

#[test]
fn integer_bounds() {
    let values = [i64::MIN, -3, -2, -1, 0, 1, 2, 3, 1 << 53, (1 << 53) + 1, i64::MAX].map(Value::from);
    agree! { values;
        i64: "this > 0" "this > 0 or false",
        i64: "-2.5 < this <= 2.5" "-2.5 < this <= 2.5 or false",
        i64: "this >= -2 and this < 2" "this >= -2 and this < 2 or false",
        i64: "this == 2" "this == 2 or false",
        i64: "this <= 9007199254740992" "this <= 9007199254740992 or false",
        Option<i64>: "this != 0" "this != 0 or false",
    }
    agree! { [json!(0), json!(5), json!(u64::MAX)]; u64: "this < 5" "this < 5 or false", }
}

#[test]
fn float_bounds() {
    let near = |x: f64| [x.next_down(), x, x.next_up(), (x as f32).next_down().into(), (x as f32).next_up().into()];
    let values: Vec<Value> = [0.0, -0.0, 0.1, 1.0, 5.0].into_iter().flat_map(near).map(Value::from).collect();
    agree! { values;
        f64: "0 < this <= 0.1" "0 < this <= 0.1 or false",
        f64: "0 <= this < 1" "0 <= this < 1 or false",
        f32: "0 < this <= 0.1" "0 < this <= 0.1 or false",
        f32: "this > 0.1" "this > 0.1 or false",
    }
}

#[test]
fn lengths_and_text() {
    let values = ["", "a", "é", "𝄞", "ab", "aé", "𝄞𝄞", "abc", "b𝄞𝄞", "abcde", "abcdefghi"].map(Value::from);
    agree! { values;
        String: "this|length >= 2" "this|length >= 2 or false",
        String: "this|length < 3" "this|length < 3 or false",
        String: "this|length == 2" "this|length == 2 or false",
        String: "this|length <= 2 and this|startswith('a')" "this|length <= 2 and this|startswith('a') or false",
        String: "this|endswith('b') and this|matches('.')" "this|endswith('b') and this|matches('.') or false",
        String: "'b' in this and this in ['a', 'ab']" "'b' in this and this in ['a', 'ab'] or false",
        String: "this > 'ab'" "this > 'ab' or false",
    }
    agree! { [json!([]), json!(["a"]), json!(["b", "c"]), json!(null)];
        Option<Vec<String>>: "this|length == 1" "this|length == 1 or false",
        Option<Vec<String>>: "'a' in this" "'a' in this or false",
    }
    agree! { [json!(1), json!(2.5), json!([1, 2]), json!("ab"), json!({"a": 1}), json!(null)];
        Value: "this > 1" "this > 1 or false",
        Value: "this|length > 1" "this|length > 1 or false",
    }
}

#[test]
fn sums() {
    #[derive(BamlSchema)]
    struct Row {
        n: Value,
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "this|sum(attribute='n') == this|sum(row => row.n + 0)")]
    struct Rows(Vec<Row>);

    let failures =
        |ns: Value| failing_paths::<Rows>(ns.as_array().unwrap().iter().map(|n| json!({"n": n})).collect()).len();
    for ns in [json!([]), json!([-1, u64::MAX, u64::MAX]), json!([0.1, 0.2]), json!([1, 0.5]), json!([1, 0.1, -1])] {
        assert_eq!(failures(ns), 0);
    }
    for ns in [json!([1e308, 1e308]), json!([1, null])] {
        assert_eq!(failures(ns), 1);
    }
}
