//! Imports a schema, and uses it in every dialect. The input is the schema, a line break, and a document.

#![no_main]

use baml_schema::dynamic::DynType;
use baml_schema::{Codec, ErrorKind};
use baml_schema_fuzz::DIALECTS;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (schema, document) = text.split_once('\n').unwrap_or((text, "{}"));
    let Ok(schema) = serde_json::from_str::<Value>(schema) else { return };
    let ty = match DynType::from_json_schema(&schema) {
        Ok(ty) => ty,
        Err(error) => return assert!(schema.pointer(error.issues()[0].path()).is_some(), "{error}"),
    };
    let (neutral, _) = (Codec::for_type(&ty), format!("{ty:#}"));
    let verdict = neutral.decode(document);
    assert!(
        verdict.as_ref().err().is_none_or(|error| !error.to_string().contains("the schema cannot be used")),
        "{verdict:?}"
    );
    let own = Codec::for_type(&DynType::from_json_schema(&neutral.json_schema().unwrap()).unwrap_or(ty));
    assert_eq!(own.decode(document).ok(), verdict.clone().ok());
    for codec in DIALECTS.map(|dialect| neutral.clone().dialect(dialect)) {
        if let Err(error) = codec.json_schema().and_then(|_| codec.output_format()) {
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            continue;
        }
        let encoded = verdict.as_ref().ok().and_then(|value| codec.encode(value).ok());
        for text in encoded.as_deref().into_iter().chain([document]) {
            for value in codec.decode(text).into_iter().chain(codec.decode_reply(text).map(|reply| reply.value)) {
                assert!(neutral.decode_value(&value).is_ok(), "{text} gives {value}");
            }
            let _ = codec.stream().push(text);
        }
    }
});
