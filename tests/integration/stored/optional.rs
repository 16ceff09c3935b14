//! The stored values of structs with many optional fields, which a dialect may write as absent or as null.

use super::fixture::Fixture;
use baml_schema::BamlSchema;

/// Checks a struct of these optional fields, with none of them set and with every third.
macro_rules! check_struct {
    ($fixture:ident, $name:literal, $($field:ident)* $(; $required:ident)?) => {{
        #[derive(BamlSchema, Debug, Default)]
        struct Wide {
            $($field: Option<u8>,)*
            $($required: bool,)?
        }

        $fixture.check(concat!($name, ", none set"), Wide::default());
        let mut values = (0..).map(|position| (position % 3 == 0).then_some(position));
        let wide = Wide { $($field: values.next().flatten(),)* $($required: true,)? };
        $fixture.check(concat!($name, ", some set"), wide);
    }};
}

#[derive(BamlSchema, Debug, Default)]
struct Mixed {
    a: Option<u8>,
    #[baml(default = 7)]
    b: u8,
    #[baml(default = Some(7))]
    c: Option<u8>,
    #[baml(default)]
    d: Vec<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    e: Option<u8>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    f: String,
    #[serde(default, skip_serializing)]
    g: String,
    h: serde_json::Value,
}

pub fn check(fixture: &mut Fixture) {
    check_struct!(fixture, "11 optional", a b c d e f g h i j k);
    check_struct!(fixture, "13 optional", a b c d e f g h i j k l m);
    check_struct!(fixture, "13 optional and one required", a b c d e f g h i j k l m; last);
    check_struct!(fixture, "20 optional and one required", a b c d e f g h i j k l m n o p q r s t; last);
    check_struct!(fixture, "24 optional", a b c d e f g h i j k l m n o p q r s t u v w x);
    check_struct!(fixture, "27 optional", a b c d e f g h i j k l m n o p q r s t u v w x y z aa);
    check_struct!(
        fixture,
        "40 optional",
        a b c d e f g h i j k l m n o p q r s t u v w x y z aa ab ac ad ae af ag ah ai aj ak al am an
    );
    let set = || Mixed { a: Some(1), b: 7, c: Some(7), d: vec![true], e: Some(2), f: "f".into(), ..Mixed::default() };
    fixture.check("16 optional of every sort", (Mixed::default(), set(), true));
    fixture.check("32 optional of every sort", (set(), Mixed::default(), Mixed::default(), set(), true));
}
