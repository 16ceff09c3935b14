//! Simple tests and sums skip the evaluator. They must give its verdict and message, above all at their edges.

use super::{Colour, failing_paths, failures};
use baml_schema::dynamic::{DynType, Field};
use baml_schema::{BamlSchema, Codec};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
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

/// Makes up constraints on the fields of `subject`, some of them on values of the wrong type.
struct Expressions {
    rng: SmallRng,
    subject: &'static str,
}

impl Expressions {
    fn one_of(&mut self, options: &str) -> String {
        options.split(';').collect::<Vec<_>>().choose(&mut self.rng).unwrap().replace('$', self.subject)
    }

    fn number(&mut self, depth: u32) -> String {
        match self.rng.random_range(0..if depth == 0 { 3 } else { 8 }) {
            0 | 1 => self.one_of("$.a;$.a;$.b;$.big;$.x;$.y;$.single;$.optional;$.id;$.any;$.row.n"),
            2 => self.one_of("0;1;2;-3;0.1;2.0;9007199254740992;9223372036854775807;1e308"),
            3 | 4 => format!("({} {} {})", self.number(depth - 1), self.one_of("+;-;*;/;%"), self.number(depth - 1)),
            5 => self.one_of("(#)|abs;(-#)").replace('#', &self.number(depth - 1)),
            6 => self.one_of("$.numbers|sum;$.mixed|sum;$.mixed|max;$.numbers|min;$.rows|sum(row => row.n * $.x)"),
            _ => {
                let list =
                    "$.words;$.words|unique;$.numbers|unique;$.rows|unique(attribute='n');$.mixed|unique;$.any;#";
                self.one_of(list).replace('#', &self.text()) + "|length"
            }
        }
    }

    fn text(&mut self) -> String {
        self.one_of("$.s;$.s;$.t;$.name;$.any;'a';'ab';'';$.s|trim;$.s|lower;$.t|upper")
    }

    fn test(&mut self, depth: u32) -> String {
        let comparison = self.one_of("==;!=;<;<=;>;>=");
        match self.rng.random_range(0..if depth == 0 { 8 } else { 13 }) {
            0..3 => format!("{} {comparison} {}", self.number(2), self.number(1)),
            3 => format!("{} {comparison} {}", self.text(), self.text()),
            4 => format!("{} {}", self.text(), self.one_of("in ['a', 'ab'];not in ['', 'É'];in $.t;in []")),
            5 => self.text() + &self.one_of("|startswith('a');|endswith($.t);|matches('^a')"),
            6 => format!("{} in {}", self.number(1), self.one_of("[2, 0, 1];[-1, 0.5]")),
            7 => self.one_of("$.flag;$.optional is none;$.any is none;$.colour == 'Red';$.colour in ['Blue', 'red']"),
            8 => format!("not ({})", self.test(depth - 1)),
            10 => {
                let body = format!(
                    "{} {comparison} {}",
                    self.one_of("item;item * 2;$.numbers|sum(n => n * item)"),
                    self.number(0)
                );
                format!("{}|{}(item => {body})", self.one_of("$.numbers;$.mixed"), self.one_of("all;any"))
            }
            9 => format!("({}) if ({}) else ({})", self.test(0), self.test(0), self.test(0)),
            _ => format!("({}) {} ({})", self.test(depth - 1), self.one_of("and;or;xor"), self.test(depth - 1)),
        }
    }
}

#[test]
fn typed_steps_give_the_verdict_of_the_evaluator() {
    #[derive(BamlSchema)]
    struct Id(u8);

    #[derive(BamlSchema)]
    struct Name(String);

    #[derive(BamlSchema)]
    struct Row {
        n: u8,
    }

    let (integers, floats) =
        (json!([0, 1, 2, -1, -7, i64::MIN, i64::MAX, (1i64 << 53) + 1]), json!([0.0, 0.1, 2.0, -0.5]));
    let texts = json!(["", "a", "ab", " a ", "A", "É", "é"]);
    let fields = [
        ("a", DynType::of::<i64>(), integers.clone()),
        ("b", DynType::of::<i64>(), integers),
        ("big", DynType::of::<u64>(), json!([0, 2, u64::MAX])),
        ("x", DynType::of::<f64>(), floats.clone()),
        ("y", DynType::of::<f64>(), json!([1e308, -1e308, 9007199254740992.0, 1.0])),
        ("single", DynType::of::<f32>(), floats),
        ("optional", DynType::of::<Option<u8>>(), json!([null, 1])),
        ("id", DynType::of::<Id>(), json!([0, 2])),
        ("s", DynType::of::<String>(), texts.clone()),
        ("t", DynType::of::<String>(), texts.clone()),
        ("name", DynType::of::<Name>(), texts),
        ("flag", DynType::of::<bool>(), json!([true, false])),
        ("colour", DynType::of::<Colour>(), json!(["red", "blue"])),
        ("any", DynType::of::<Value>(), json!([null, 1, 0.1, "a", [1], {"a": 1}])),
        ("words", DynType::of::<Vec<String>>(), json!([[], ["ab", "bb"], ["a", "b", "a"]])),
        ("numbers", DynType::of::<Vec<i8>>(), json!([[], [1], [2, 1, 2]])),
        ("rows", DynType::of::<Vec<Row>>(), json!([[{"n": 1}, {"n": 1}], [{"n": 1}, {"n": 2}]])),
        ("row", DynType::of::<Row>(), json!([{"n": 0}, {"n": 2}])),
        ("mixed", DynType::of::<Vec<Value>>(), json!([[0, ""], [1, 1.0], [353, "a"], [0.5, 2, -1]])),
    ];
    let (mut rng, mut verdicts) = (SmallRng::seed_from_u64(1), [0, 0]);
    for case in 0..600 {
        let is_on_field = case % 2 == 0;
        let subject = if is_on_field { "super" } else { "this" };
        let source = Expressions { rng: SmallRng::seed_from_u64(case), subject }.test(2);
        let [typed, evaluated] = [source.clone(), format!("({source}) or false")].map(|source| {
            let class = fields.iter().fold(DynType::class("Case"), |class, (name, ty, _)| {
                let field = Field::new(*name, ty.clone());
                class.field(if is_on_field && *name == "flag" { field.constraint(&source) } else { field })
            });
            let class = if is_on_field { class } else { class.constraint(&source) };
            Codec::for_type(&class.build().unwrap_or_else(|error| panic!("{source}: {error}")))
        });
        for _ in 0..12 {
            let member = |(name, _, values): &(&str, _, Value)| {
                (name.to_string(), values.as_array().unwrap().choose(&mut rng).unwrap().clone())
            };
            let document = Value::Object(fields.iter().map(member).collect());
            let passes = typed.decode_value(&document).is_ok();
            assert_eq!(passes, evaluated.decode_value(&document).is_ok(), "{source} on {document}");
            verdicts[usize::from(passes)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 2000), "{verdicts:?}");
}
