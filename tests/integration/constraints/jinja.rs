//! The same expressions, evaluated here and by minijinja.

use baml_schema::{BamlSchema, Validated};
use minijinja::value::{Serde, Value, ValueKind};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(BamlSchema)]
struct Item {
    name: String,
    n: i64,
    on: bool,
}

/// A message shows its expression's value, or `?` if it has none.
macro_rules! table {
    ($name:ident: $($template:literal)*) => {
        #[derive(BamlSchema)]
        $(#[baml(constraint("false", message = $template, warning))])*
        struct $name {
            a: i64,
            b: i64,
            x: f64,
            p: bool,
            q: bool,
            s: String,
            t: String,
            maybe: Option<i64>,
            ints: Vec<i64>,
            words: Vec<String>,
            items: Vec<Item>,
            map: BTreeMap<String, i64>,
        }

        impl $name {
            /// Each expression, with our value and minijinja's.
            fn compared(data: &serde_json::Value) -> Vec<(&'static str, String, String)> {
                let ours = Validated::<$name>::from_json(&data.to_string()).unwrap().failed_constraints;
                let expressions = [$($template),*].map(|template: &str| &template[1..template.len() - 1]);
                assert_eq!(ours.len(), expressions.len());
                let row = |(source, ours): (_, baml_schema::Issue)| (source, ours.message().to_owned(), theirs(source, data));
                expressions.into_iter().zip(ours).map(row).collect()
            }
        }
    };
}

table! { Same:
    "{this.a + this.b}" "{this.a - this.b * 2}" "{(this.a - this.b) * 2}" "{-this.a}" "{- -this.a}" "{this.a - -1}"
    "{this.a / this.b}" "{this.a // this.b}" "{this.a % this.b}" "{this.x / this.b}" "{this.x % this.b}" "{2 ** this.a}"
    "{this.a ** 3}" "{-this.a ** 2}" "{2 ** 3 ** 2}" "{this.x ** 2}" "{this.x * 4 + this.a}" "{this.x // 2}" "{this.x % 2}"
    "{1 + 2 * 3 - 4 / 8}" "{10 - 3 - 2}" "{1_000 + 0x10 + 0b11 + 0o7}" "{1.5e2}" "{9223372036854775807 + 1}"
    "{this.a == this.b}" "{this.a != this.b}" "{this.a < this.b}" "{this.a <= this.x}" "{this.x > this.b}" "{this.a >= 0}"
    "{this.a == this.a * 1.0}" "{this.s < this.t}" "{this.s == this.t}" "{this.ints < [1, 2]}" "{this.ints == this.ints[:]}"
    "{-2 <= this.a < 3}" "{this.a < this.b < 2 != this.a}" "{this.a + 1 > this.b * 2}"
    "{this.p and this.q}" "{this.p or this.q}" "{not this.p}" "{not this.p and this.q}" "{not this.p == this.q}"
    "{this.p or this.q and false}" "{True and not False}" "{this.b == 0 or this.a // this.b < 100}"
    "{this.a in this.ints}" "{this.a not in [1, 2, 3]}" "{not this.a in [1, 2]}" "{this.a in (0, 1)}" "{this.t in this.s}"
    "{this.s in this.words}" "{this.s in this.map}" "{this.x in this.ints}"
    "{this.s ~ this.t}" "{this.s ~ this.a}" "{this.s ~ 2 * 3}" "{this.s + this.t}" "{this.ints + [7]}" "{'it\\'s' ~ \"\\u00e9\"}"
    "{this.a if this.p else this.b}" "{1 if this.p else 2 if this.q else 3}" "{this.a + 1 if this.p or this.q else 0}"
    "{this.maybe is none}" "{this.maybe is not none}" "{not this.maybe is none}" "{this.maybe == none}" "{this.maybe == 1}"
    "{this.ints[0]}" "{this.ints[-1]}" "{this.ints.1}" "{this.ints[this.a]}" "{this.s[0]}" "{this.s[-2]}" "{this['a']}"
    "{this.map.a}" "{this.map[this.s]}" "{this.items[0].name}" "{this.ints[9]|default(-1)}" "{this.map.a|default(0)}"
    "{this.ints[1:]}" "{this.ints[:-1]}" "{this.ints[::2]}" "{this.ints[::-1]}" "{this.ints[this.a:this.b]}" "{this.ints[1::2]}"
    "{this.s[1:3]}" "{this.s[-2:]}" "{this.s[::-1]}" "{[this.a, this.b,]}" "{[]}" "{[[1], [2, 3]][1][0]}"
    "{this.s|length}" "{this.ints|length}" "{this.map|length}" "{this.s|lower}" "{this.s|upper}" "{this.s|trim}"
    "{this.s|trim|length + 1}" "{this.a|abs}" "{-this.x|abs}" "{(this.x + 0.01)|round}" "{(this.x + 0.01)|round(1)}" "{this.a|round}"
    "{this.ints|min}" "{this.ints|max}" "{[this.a, this.b]|max}" "{this.ints|sum}" "{this.ints|unique}" "{this.ints|sort}"
    "{this.words|sort}" "{this.words|sort(case_sensitive=true)}" "{this.ints|sort(reverse=true)}"
    "{this.words|unique(case_sensitive=true)}" "{this.ints|first}" "{this.ints|last}" "{this.s|first}" "{this.s|last}"
    "{this.words|join}" "{this.ints|join(', ')}" "{this.items|map(attribute='n')}" "{this.words|map('lower')}"
    "{this.items|sort(attribute='n')|map(attribute='name')|join('/')}" "{this.items|unique(attribute='n')|length}"
}

table! { Different:
    "{2.5|round}" "{this.maybe < 1}" "{this.maybe|default(5)}" "{['a', 'A']|unique}"
    "{'a' ~ this.maybe}" "{'a' ~ true}" "{this.ints[99] == 1}"
}

fn theirs(source: &str, data: &serde_json::Value) -> String {
    let environment = minijinja::Environment::new();
    let expression = environment.compile_expression(source).unwrap_or_else(|error| panic!("{source}: {error}"));
    match expression.eval(Value::from(Serde(json!({"this": data})))) {
        Ok(value) if !value.is_undefined() => value.as_str().map_or_else(|| shown(&value), str::to_owned),
        _ => "?".to_owned(),
    }
}

fn shown(value: &Value) -> String {
    match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => {
            format!("[{}]", value.try_iter().unwrap().map(|item| shown(&item)).collect::<Vec<_>>().join(", "))
        }
        ValueKind::String => format!("\"{value}\""),
        _ => value.to_string().to_lowercase(),
    }
}

fn sample(random: &mut SmallRng) -> serde_json::Value {
    let int = |random: &mut SmallRng| random.random_range(-4..5);
    let word = |random: &mut SmallRng| *["", "a", "A", "b", " ab ", "Zoë", "straße", "𝄞a"].choose(random).unwrap();
    let length = |random: &mut SmallRng| 0..random.random_range(0..5);
    let item = |random: &mut SmallRng| json!({"name": word(random), "n": int(random), "on": random.random::<bool>()});
    json!({
        "a": int(random), "b": int(random), "x": f64::from(random.random_range(-40..40)) / 8.0,
        "p": random.random::<bool>(), "q": random.random::<bool>(), "s": word(random), "t": word(random),
        "maybe": random.random::<bool>().then(|| int(random)),
        "ints": length(random).map(|_| int(random)).collect::<Vec<_>>(),
        "words": length(random).map(|_| word(random)).collect::<Vec<_>>(),
        "items": length(random).map(|_| item(random)).collect::<Vec<_>>(),
        "map": length(random).map(|_| (word(random), int(random))).collect::<BTreeMap<_, _>>(),
    })
}

#[test]
fn expressions_mean_what_they_do_in_jinja() {
    let mut random = SmallRng::seed_from_u64(4);
    let mut differences = BTreeMap::new();
    for data in (0..40).map(|_| sample(&mut random)) {
        for (source, ours, theirs) in Same::compared(&data) {
            // They are one number.
            if ours.replace("-0.0", "0.0") != theirs.replace("-0.0", "0.0") {
                differences.entry(source).or_insert(format!("ours {ours}, theirs {theirs}, on {data}"));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

/// `docs/constraints.md` lists these.
#[test]
fn the_differences_are_the_documented_ones() {
    let data = super::with(sample(&mut SmallRng::seed_from_u64(4)), "/maybe", ());
    let rows = Different::compared(&data);
    assert_eq!(
        rows.iter().map(|(source, ours, theirs)| (*source, &**ours, &**theirs)).collect::<Vec<_>>(),
        [
            ("2.5|round", "3.0", "2.0"),
            ("this.maybe < 1", "?", "true"),
            ("this.maybe|default(5)", "5", "none"),
            ("['a', 'A']|unique", r#"["a", "A"]"#, r#"["a"]"#),
            ("'a' ~ this.maybe", "?", "aNone"),
            ("'a' ~ true", "atrue", "aTrue"),
            ("this.ints[99] == 1", "?", "false"),
        ]
    );
}
