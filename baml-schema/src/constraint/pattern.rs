//! Regular expressions, each built when it is first used.

use super::failure::{Outcome, invalid};

#[cfg(feature = "regex")]
pub(super) struct Matcher {
    source: Box<str>,
    regex: std::sync::OnceLock<Result<regex::Regex, String>>,
}

#[cfg(feature = "regex")]
impl Matcher {
    /// It is ample for the largest pattern that the parser of expressions lets through.
    const MAX_BYTES: usize = 256 << 20;

    pub fn new(source: &str) -> Matcher {
        Matcher { source: source.into(), regex: Default::default() }
    }

    pub fn is_match(&self, text: &str) -> Outcome<bool> {
        let build = || regex::RegexBuilder::new(&self.source).size_limit(Matcher::MAX_BYTES).build();
        let regex = self.regex.get_or_init(|| build().map_err(|error| error.to_string()));
        Ok(regex.as_ref().map_err(invalid)?.is_match(text))
    }
}

/// Without the feature, the derive refuses `matches`.
#[cfg(not(feature = "regex"))]
pub(super) struct Matcher;

#[cfg(not(feature = "regex"))]
impl Matcher {
    pub fn new(_source: &str) -> Matcher {
        Matcher
    }

    pub fn is_match(&self, _text: &str) -> Outcome<bool> {
        Err(invalid("`matches` needs the `regex` feature of baml-schema"))
    }
}
