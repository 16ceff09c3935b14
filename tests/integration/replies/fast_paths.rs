//! The fitter and the stream take a short way with scalars, and the general one with those that a type wraps.

use super::properties::chunks;
use baml_schema::{BamlSchema, Codec, Dialect, Error, Reply};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

#[derive(BamlSchema)]
enum Size {
    Small,
    None,
}

macro_rules! record {
    ($module:ident, $wrapped:ty) => {
        mod $module {
            type W<T> = $wrapped;

            #[derive(baml_schema::BamlSchema)]
            pub struct Record {
                #[baml(constraint = "this >= -3")]
                count: W<i8>,
                #[baml(constraint = "this > 0.1")]
                share: Option<W<f32>>,
                #[baml(constraint = "this in ['red', 'Dark Blue']")]
                colour: Option<W<String>>,
                #[baml(constraint = "this|length <= 3")]
                note: W<String>,
                size: Option<W<super::Size>>,
                flag: W<bool>,
                #[baml(each(constraint = "this != 2"))]
                scores: Vec<W<f64>>,
            }
        }
    };
}

record!(bare, T);
record!(wrapped, baml_schema::Validated<T>);

/// Each key with values for it, which are separated by `|`.
const MEMBERS: [(&str, &str); 7] = [
    ("count", "0|-0|7|-3|-4|127|1.0|\"5\""),
    ("share", "0.1|0.10000001|1|null|None|2e-1"),
    ("colour", "\"red\"|'red'|\"RED\"|\"dark_blue\"|\"green\"|null|None"),
    ("note", r#""abc"|'a"c'|"four"|""|"a\nb"|'a\tb'|"é"|word"#),
    ("size", "\"Small\"|'Small'|\"small\"|\"None\"|null"),
    ("flag", "true|False|TRUE|\"yes\""),
    ("scores", "[]|[1, 2.0]|[-0, 0.5,]|[3, \"4\", 5]|[12345678901234567890]"),
];
const MISFITS: [&str; 6] = ["128", "1e999", "None", "true", "\"x\"", "[1]"];

fn reply(rng: &mut SmallRng) -> String {
    let mut members = Vec::new();
    for (key, values) in MEMBERS {
        for _ in 0..if rng.random_ratio(1, 20) { rng.random_range(0..3) } else { 1 } {
            let values = if rng.random_ratio(1, 30) { MISFITS.to_vec() } else { values.split('|').collect() };
            let (quote, value) = (["\"", "\"", "'", ""].choose(rng).unwrap(), values.choose(rng).unwrap());
            members.push(format!("{quote}{key}{quote}: {value}"));
        }
    }
    if rng.random() {
        members.shuffle(rng);
    }
    format!("{{{},}}", members.join(", "))
}

/// All that can be seen of a reply: as a tool's arguments, after each chunk, and at its end.
fn seen<T: BamlSchema>(dialect: Dialect, chunks: &[&str]) -> Vec<String> {
    let outcome = |reply: Result<Reply<T>, Error>| match reply {
        Ok(reply) => format!("{:?} {:?}", reply.value.to_json(), reply.repairs),
        Err(error) => format!("{:?} {:?} {:?}", error.kind(), error.issues(), error.payload()),
    };
    let codec = Codec::<T>::new().dialect(dialect);
    let (mut stream, mut seen) = (codec.stream(), vec![outcome(codec.decode_arguments(&chunks.concat()))]);
    for chunk in chunks {
        stream.push(chunk).unwrap();
        seen.push(format!("{} {:?}", stream.partial(), stream.issues()));
    }
    seen.push(outcome(stream.finish()));
    seen
}

#[test]
fn a_scalar_is_read_as_it_is_inside_a_wrapper() {
    let mut rng = SmallRng::seed_from_u64(14);
    for dialect in [Dialect::Neutral, Dialect::OpenAi].repeat(200) {
        let reply = reply(&mut rng);
        let chunks = chunks(&reply, &mut rng);
        let (bare, wrapped) = (seen::<bare::Record>(dialect, &chunks), seen::<wrapped::Record>(dialect, &chunks));
        bare.iter().zip(&wrapped).for_each(|(bare, wrapped)| assert_eq!(bare, wrapped, "{reply}"));
    }
}
