//! Absolute URLs.

use crate::reflect::scalar::{Meaning, Text};
use url::Url;

const URL: Text =
    Text { expected: "an absolute URL", format: Some("uri"), meaning: Meaning::Normalized, ..Text::STRING };

text_type!(Url, URL, Url::parse, Url::to_string);
