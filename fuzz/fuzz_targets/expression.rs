//! Constraint expressions and messages, from text to operations.

#![no_main]

use baml_schema_syntax::parse::{Expression, Scope, Subject};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let scope = Scope { subject: Subject::Field, refs: vec!["limit".to_owned()], ..Scope::default() };
    for (source, message) in [(text, None), ("true", Some(text))] {
        match Expression::parse(source, message, &scope) {
            Ok(expression) => {
                assert_eq!(expression.ops.len(), expression.offsets.len());
                for (id, (op, offset)) in expression.ops.iter().zip(expression.offsets).enumerate() {
                    assert!(op.operands().into_iter().all(|operand| usize::from(operand) < id));
                    assert!(text.is_char_boundary(offset.into()));
                }
            }
            Err(mistakes) => {
                let mistake = mistakes.in_source.or(mistakes.in_message).unwrap();
                assert!(text.is_char_boundary(mistake.offset));
                assert!(mistake.render(text).ends_with('^'));
            }
        }
    }
});
