//! llguidance as a provider would use it, with random choices in place of a model and a byte for a token.

use llguidance::api::TopLevelGrammar;
use llguidance::toktrie::ApproximateTokEnv;
use llguidance::{Matcher, ParserFactory};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// Past this many bytes the choices lean towards ending the document.
const LONG: usize = 300;

/// A recursive type can still run on. Such a document is given up.
const TOO_LONG: usize = 4000;

static FACTORY: LazyLock<ParserFactory> = LazyLock::new(|| {
    let mut factory = ParserFactory::new_simple(&ApproximateTokEnv::single_byte_env()).unwrap();
    factory.quiet();
    factory
});

pub struct Grammar(Matcher);

impl Grammar {
    /// Fails on any keyword or format that the engine does not enforce, since it is not told to be lenient.
    pub fn compile(schema: &Value) -> Result<Grammar, String> {
        let mut schema = schema.clone();
        schema["x-guidance"] = json!({"whitespace_flexible": false});
        let mut matcher = Matcher::new(FACTORY.create_parser(TopLevelGrammar::from_json_schema(schema)));
        match matcher.get_error().or_else(|| matcher.grammar_warnings().pop()) {
            Some(problem) => Err(problem),
            None => Ok(Grammar(matcher)),
        }
    }

    pub fn document(&self, rng: &mut SmallRng) -> Option<String> {
        let (mut matcher, mut bytes) = (self.0.clone(), Vec::new());
        while !matcher.is_stopped() {
            let mask = matcher.compute_mask().unwrap();
            // 0xFF marks the tokenizer's special tokens, and is in no UTF-8.
            let allowed: Vec<u8> = (0..0xFF).filter(|&byte| mask.is_allowed(byte.into())).collect();
            let byte = *allowed.choose_weighted(rng, |&byte| weight(byte, bytes.len())).unwrap();
            matcher.consume_token(byte.into()).unwrap();
            bytes.push(byte);
            if bytes.len() > TOO_LONG {
                return None;
            }
        }
        Some(String::from_utf8(bytes).unwrap())
    }
}

fn weight(byte: u8, length: usize) -> u32 {
    match byte {
        b']' | b'}' | b'n' if length > LONG => 400,
        b'"' => 150,
        b',' | b'[' | b'{' | b']' | b'}' | b'n' => 60,
        b'\\' | b':' | b'.' | b'-' => 30,
        b'0'..=b'9' => 12,
        b'A'..=b'Z' | b'a'..=b'z' => 6,
        _ => 1,
    }
}
