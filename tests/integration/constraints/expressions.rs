//! Operators and filters, where Jinja is no guide, and the ways in which an expression has no value.

use super::{Colour, NONE, failures, shown};
use baml_schema::{BamlSchema, Validated};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

#[derive(BamlSchema)]
struct Line {
    #[baml(alias = "title")]
    name: String,
    price: f64,
    taxed: bool,
    tags: Vec<String>,
    size: Size,
}

#[derive(BamlSchema)]
struct Size {
    width: u8,
}

#[derive(BamlSchema)]
struct Code(String);

#[derive(BamlSchema)]
#[serde(transparent)]
struct Wrapped {
    inner: Code,
}

#[derive(BamlSchema)]
struct Point(i32, i32);

#[derive(BamlSchema)]
enum Figure {
    Circle { radius: f64 },
    Square(Size),
    Dots(u8),
}

#[derive(BamlSchema)]
struct Sample {
    text: String,
    r#type: char,
    zero: i32,
    largest: u64,
    least: i128,
    widest: u128,
    tenth: f32,
    odd: i64,
    absent: Option<i32>,
    present: Option<Option<i32>>,
    no_size: Option<Size>,
    empty: Vec<i32>,
    holes: Vec<Option<i32>>,
    lines: Vec<Line>,
    colour: Colour,
    colours: BTreeSet<Colour>,
    stock: BTreeMap<String, u32>,
    by_colour: BTreeMap<Colour, u32>,
    other_stock: HashMap<String, f64>,
    queue: VecDeque<i8>,
    boxed: Box<[u16]>,
    pair: (String, u8),
    point: Point,
    code: Code,
    wrapped: Wrapped,
    figures: [Figure; 3],
    json: Value,
    cell: std::cell::RefCell<Vec<String>>,
    #[baml(skip)]
    skipped: u8,
}

fn sample() -> Value {
    let line = |title, price, taxed, tags: &[&str], width| json!({"title": title, "price": price, "taxed": taxed, "tags": tags, "size": {"width": width}});
    json!({
        "text": "Héllo, 世界 42", "type": "x", "zero": 0, "largest": u64::MAX, "least": i128::MIN.to_string(),
        "widest": u128::MAX.to_string(), "tenth": 0.1, "odd": (1i64 << 53) + 1, "present": 3, "empty": [],
        "holes": [1, null],
        "lines": [line("tea", 2.5, true, &["hot"], 3), line("Jam", 4.0, false, &[], 1), line("bun", 1.0, true, &["a", "b"], 3)],
        "colour": "green", "colours": ["blue", "red"], "stock": {"a": 1, "b": 2}, "by_colour": {"red": 5},
        "other_stock": {"b": 2.0, "a": 1.0}, "queue": [1, -2], "boxed": [1, 2], "pair": ["k", 7], "point": [3, 4],
        "code": "abc", "wrapped": "de", "figures": [{"Circle": {"radius": 1.5}}, {"Square": {"width": 2}}, {"Dots": 6}],
        "json": {"list": [1, "two", null], "flag": true}, "cell": ["c"],
    })
}

/// Each expression is a warning on the sample, and `$failures` are the messages of those that fail.
macro_rules! judge {
    ($($source:literal)*) => {{
        #[derive(BamlSchema)]
        $(#[baml(constraint($source, warning))])*
        struct Judged(Sample);

        shown(&Validated::<Judged>::from_json(&sample().to_string()).unwrap().failed_constraints)
    }};
}

/// Each expression holds.
macro_rules! holds {
    ($($source:literal)*) => { assert_eq!(judge!($($source)*), NONE) };
}

/// Each expression fails, with this after it in the message.
macro_rules! fails {
    ($($source:literal => $detail:literal,)*) => {
        assert_eq!(judge!($($source)*), [$(format!("must satisfy `{}`{}", $source, $detail)),*])
    };
}

#[test]
fn logic() {
    holds! {
        "true xor false" "false xor true" "not (true xor true)" "not (false xor false)"
        "true xor true and false" "true or true xor true"
        "this.zero == 0 or 1 / this.zero > 0" "not (this.zero != 0 and 1 / this.zero > 0)"
        "(1 / this.zero if this.zero != 0 else 0) == 0" "not (1 < this.zero < 1 / this.zero)"
    }
}

#[test]
fn strings() {
    holds! {
        "this.text|length == 12" "this.text[7:9] == '世界'" "this.type == 'x'" "this.r#type|upper == 'X'"
        r##"#"a'b"c\d"# == 'a\'b"c\\d'"## r#"'\t\n\u0041' == "\u0009\u000aA""#
        "this.text|startswith('Hé') and not this.text|startswith('llo')"
        "this.text|endswith(' 42') and not this.text|endswith('Hé')"
        "this.text|contains('世') and not this.text|contains('x')" "'' in this.text"
        r"this.text|matches('\d+')" r"this.text|regex_match('^H.llo')" "not this.text|matches('^llo')"
        r##"this.text|matches(#"^\w\W"#)"## "this.text|lower|matches('^h')" "this.text|matches('(?i)HÉLLO')"
        "1.5 ~ true ~ this.colour == '1.5trueGreen'"
    }
}

#[test]
fn numbers_of_every_width_compare_exactly() {
    holds! {
        "this.largest == 18446744073709551615" "this.largest > 18446744073709551614" "this.largest > -1"
        "this.largest < 18446744073709551616.0" "this.largest + 1 == 2 ** 64"
        "this.least == -170141183460469231731687303715884105728" "this.least < this.zero < this.widest"
        "this.widest == 340282366920938463463374607431768211455" "this.widest > 340282366920938463463374607431768211454"
        "this.widest < 1e39" "this.odd > 9007199254740992.0" "this.odd != 9007199254740992.0"
        "this.tenth <= 0.1" "this.tenth == 0.1" "this.tenth in [0.1]" "this.zero - 1 == -1"
        "7 / 2 == 3.5" "-7 // 2 == -4" "-7 % 2 == 1" "7.5 % -2 == -0.5" "2.5|round == 3" "1250|round(-2) == 1300"
        "1.256|round(precision=2) == 1.26"
    }
}

#[test]
fn optionals() {
    holds! {
        "this.absent is none" "this.present is not none" "this.present > 2" "this.absent != 0" "this.absent == none"
        "this.absent|default(7) == 7" "this.present|default(7) == 3" "this.zero|default(7) == 0"
        "this.no_size.width|default(9) == 9" "this.no_size is none or this.no_size.width > 0"
        "this.absent not in [1, 2]" "this.absent in [1, none]" "none in this.holes" "this.empty|max|default(0) == 0"
        "this.holes|select(x => x is not none) == [1]" "this.holes|sum(x => x|default(10)) == 11"
    }
}

#[test]
fn list_filters() {
    holds! {
        "this.lines|sum(attribute='price') == 7.5" "this.lines|sum('size.width') == 7" "this.empty|sum == 0"
        "this.lines|sum(line => line.price * line.size.width) == 14.5"
        "this.lines|map('name') == ['tea', 'Jam', 'bun']" "this.lines|map(l => l.tags|length) == [1, 0, 2]"
        "(this.lines|min(attribute='price')).name == 'bun'" "this.lines|max(l => l.size.width).name == 'tea'"
        "this.lines|select(attribute='taxed')|length == 2" "this.lines|select(l => l.price > 3)|first.name == 'Jam'"
        "this.lines|flatmap(attribute='tags') == ['hot', 'a', 'b']" "[[1], [], [2]]|flatmap == [1, 2]"
        "this.lines|unique(attribute='size')|map('name') == ['tea', 'Jam']" "[1, 1.0, 2]|unique|length == 2"
        "this.lines|sort(attribute='name')|join('-', attribute='name') == 'bun-Jam-tea'"
        "this.lines|sort(l => l.size.width, reverse=true)|map('name') == ['tea', 'bun', 'Jam']"
        "this.lines|any(attribute='taxed') and not this.lines|all(attribute='taxed')" "[true, true]|all"
        "this.empty|all(x => x > 0) and not this.empty|any(x => x > 0)"
        "this.lines|all(a => this.lines|select(b => b.name == a.name)|length == 1)"
        "this.lines|map(l => l.tags|select(tag => tag in l.tags[:1])|join) == ['hot', '', 'a']"
        "this.lines|all(x => x.tags|all(x => x|length < 4))" "this.queue|contains(-2)" "this.lines[0] in this.lines"
        "this.queue|map('abs') == this.boxed" "this.cell|first == 'c'" "this.boxed|last == 2"
    }
}

#[test]
fn maps() {
    holds! {
        "this.stock|keys == ['a', 'b']" "this.stock|values|sum == 3" "this.stock.a < this.stock['b']"
        "this.stock|contains('a')" "'z' not in this.stock" "this.stock == this.other_stock"
        "this.by_colour.Red == 5" "this.by_colour['Red'] == 5" "this.colour not in this.by_colour"
        "this.by_colour|keys|all(key => key in this.colours)" "this.stock|keys|all(key => this.other_stock[key] > 0)"
    }
}

#[test]
fn an_enum_value_equals_its_rust_name() {
    holds! {
        "this.colour == 'Green'" "'Red' != this.colour" "this.colour in ['Red', 'Green']" "'Blue' in this.colours"
        "this.colour not in this.colours" "this.colours == ['Red', 'Blue']" "this.colours|join('+') == 'Red+Blue'"
        "this.figures[0] == 'Circle'" "this.figures[0].radius == 1.5" "this.figures[1].width == 2"
        "this.figures[1].0.width == 2" "this.figures|sum(f => f.radius|default(0)) == 1.5" "this.figures[2].0 == 6"
    }
}

#[test]
fn tuples_newtypes_and_json() {
    holds! {
        "this.pair.0 == 'k'" "this.pair[1] == 7" "this.pair[-1] == 7" "this.pair == ['k', 7]" "this.pair|length == 2"
        "this.point.0 ** 2 + this.point[1] ** 2 == 25" "this.skipped == 0"
        "this.code == 'abc'" "this.code.0 == 'abc'" "this.code[0] == 'a'" "this.0.code.0|length == 3"
        "this.wrapped == 'de'" "this.wrapped.inner.0 == 'de'" "[this.code]|map(attribute='0') == ['abc']"
        "this.json.flag" "this.json.list[1] == 'two'" "this.json.list.2 is none" "this.json.list|length == 3"
        "'list' in this.json" "this.json.nothing|default(1) == 1" "this.json.flag != 1"
    }
}

/// The expected values are Python's, whose integers have no bounds.
#[test]
fn arithmetic_overflows_only_when_its_result_does() {
    holds! {
        "this.widest % 2 == 1" "this.widest % -10 == -5" "-this.widest % 10 == 5" "5 % this.widest == 5"
        "this.widest // 2 == 170141183460469231731687303715884105727" "this.widest // this.widest == 1"
        "-this.widest // 2 == this.least" "this.widest - 1 < this.widest" "this.widest - this.widest == 0"
        "this.widest + this.least == 170141183460469231731687303715884105727" "this.widest * 1 == this.widest"
        "this.widest * 0 == 0" "this.widest / 2 == 2.0 ** 127" "this.widest * 0.5 == 2.0 ** 127"
        "this.widest ** 1 == this.widest" "this.largest ** 2 == 340282366920938463426481119284349108225"
        "-this.least == 2 ** 127" "this.least // -1 == 2 ** 127" "this.least|abs == 2 ** 127" "[this.widest, -1]|sum == this.widest - 1"
        "1 ** this.largest == 1" "(-1) ** this.widest == -1" "0 ** this.largest == 0" "1.7e308 // -1e308 == -2"
    }
    fails! {
        "this.widest + 1 > 0" => ": the arithmetic overflows",
        "this.widest * -2 < 0" => ": the arithmetic overflows",
        "2 ** 128 > 0" => ": the arithmetic overflows",
    }
}

#[test]
fn rounding_works_at_every_size() {
    holds! {
        "1e307|round(2) == 1e307" "(-1.7e308)|round(1) == -1.7e308" "0.1|round(400) == 0.1" "5e-324|round(324) == 5e-324"
        "1e-30|round(25) == 0" "1.5e-30|round(30) == 2e-30" "123.0|round(-400) == 0" "250000.0|round(-5) == 300000"
        "999.5|round(-1) == 1000" "4503599627370495.5|round(3) == 4503599627370495.5" "1.5|round(this.largest) == 1.5"
        "5|round(-1) == 10" "(-1950)|round(-2) == -2000" "49|round(-2) == 0" "this.least|round(-39) == 0"
        "this.widest|round(-38) == 3 * 10 ** 38" "this.widest|round(2) == this.widest" "7|round(this.least) == 0"
    }
}

#[test]
fn an_expression_without_a_value_fails_with_the_reason() {
    fails! {
        "1 / this.zero > 0" => ": division by zero",
        "not (1 // this.zero > 0)" => ": division by zero",
        "1.5 % this.zero != 0" => ": division by zero",
        "this.largest ** 3 > 0" => ": the arithmetic overflows",
        "1e308 * 10 > 0" => ": the arithmetic overflows",
        "2 ** this.largest > 0" => ": the arithmetic overflows",
        "(-1.0) ** 0.5 != 0" => ": the result is not a number",
        "this.empty[0] != 1" => ": there is no item at index 0",
        "this.text[-13] != 'a'" => ": there is no item at index -13",
        "this.empty|first is none" => ": there is no item at index 0",
        "this.empty|min < 1" => ": the list is empty",
        "this.stock.z != 1" => r#": there is no key "z""#,
        "this.figures[2].radius != 1" => r#": there is no field "radius""#,
        "this.absent < 1" => ": cannot order none against a number",
        "not (this.absent < 1)" => ": cannot order none against a number",
        "this.holes|sort|length > 0" => ": cannot order a number against none",
        "this.holes|sum > 0" => ": cannot add none",
        "this.holes|join != ''" => ": cannot join none",
        "this.absent + 1 > 0" => ": expected a number, found none",
        "this.no_size.width > 0" => ": expected a value with the field `width`, found none",
        "this.holes|map(x => x + 1)|default([])|length == 0" => ": expected a number, found none",
        "(1 / this.zero)|default(1) > 0" => ": division by zero",
        "this.text[::this.zero] == ''" => ": a slice's step is zero",
        "this.json.list" => ": expected a boolean, found a list",
        "this.json.list[1] > 1" => ": cannot order a string against a number",
        "this.zero > 0" => "",
    }
}

#[test]
fn a_message_shows_values() {
    #[derive(BamlSchema)]
    #[baml(constraint("false", message = "{this.zero + 1} {this.tenth} {this.text} {this.absent} {this.zero == 0}"))]
    #[baml(constraint("false", message = "{this.colour} {this.colours} {this.by_colour} {this.pair} {this.lines[0]}"))]
    #[baml(constraint(
        "false",
        message = "{{braces}} {{{this.zero}}} {'}'} it's {this.lines|join('}', attribute='name')}"
    ))]
    #[baml(constraint("1 / this.zero > 0", message = "the first is {this.empty[0]}"))]
    struct Judged(Sample);

    assert_eq!(
        failures::<Judged>(sample()),
        [
            "1 0.1 Héllo, 世界 42 none true",
            r#"green [red, blue] {red: 5} ["k", 7] Line"#,
            "{braces} {0} } it's tea}Jam}bun",
            "the first is ?: division by zero",
        ]
    );
}

#[test]
fn nan_passes_no_comparison() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this >= 0", constraint = "not (this < 0)", constraint = "this != 1")]
    struct Amount(f64);

    assert_eq!(Amount(f64::NAN).check_constraints().unwrap_err().issues().len(), 3);
    assert_eq!(Amount(f64::INFINITY).check_constraints(), Ok(()));
}
