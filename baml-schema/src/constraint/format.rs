//! `has_format`, with the verdicts that an imported schema's `format` gets.

use super::failure::{Outcome, invalid};

#[cfg(feature = "formats")]
pub(super) fn has_format(text: &str, format: &str) -> Outcome<bool> {
    use baml_schema_syntax::FORMATS;
    use std::sync::OnceLock;

    static VALIDATORS: [OnceLock<Option<jsonschema::Validator>>; FORMATS.len()] = [const { OnceLock::new() }; _];
    let build = || {
        let options = jsonschema::draft202012::options().offline().should_validate_formats(true);
        options.build(&serde_json::json!({ "format": format })).ok()
    };
    let validator =
        FORMATS.iter().position(|known| *known == format).and_then(|at| VALIDATORS[at].get_or_init(build).as_ref());
    Ok(validator.ok_or_else(|| invalid(format!("there is no format `{format}`")))?.is_valid(&text.into()))
}

/// Without the feature, the parser of expressions refuses `has_format`.
#[cfg(not(feature = "formats"))]
pub(super) fn has_format(_text: &str, _format: &str) -> Outcome<bool> {
    Err(invalid("`has_format` needs the `formats` feature of baml-schema"))
}
