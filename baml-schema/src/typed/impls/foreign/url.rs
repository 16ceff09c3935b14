//! Absolute URLs.

use crate::scalar::{Meaning, Text};
use url::Url;

/// Not JSON Schema's `uri`, which bars characters that a `Url` keeps, such as `[` and `|`.
const URL: Text<&'static str> =
    Text { expected: "an absolute URL", format: Some("absolute-url"), meaning: Meaning::OwnSpelling, ..Text::STRING };

text_type!(Url, URL, Url::parse, Url::to_string);
