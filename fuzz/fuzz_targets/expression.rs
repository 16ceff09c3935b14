//! The parser of constraint expressions and messages. A proc-macro crate cannot be linked, so its source is included.

#![no_main]

#[allow(dead_code, unused_imports, reason = "only the derive reads the trees")]
#[path = "../../baml-schema-derive/src/expr/mod.rs"]
mod expr;

libfuzzer_sys::fuzz_target!(|source: &str| {
    for mistake in [expr::parse(source).err(), expr::parse_message(source).err()].into_iter().flatten() {
        assert!(!mistake.render(source).is_empty());
    }
});
