//! Regular expressions, each built once and only when first used.

use super::{Failure, Outcome};

#[cfg(feature = "regex")]
pub(super) struct Matcher {
    source: &'static str,
    regex: std::sync::OnceLock<Result<regex::Regex, regex::Error>>,
}

#[cfg(feature = "regex")]
impl Matcher {
    /// The one matcher for `source`, whichever constraints and codecs use it.
    pub fn shared(source: &'static str) -> &'static Matcher {
        use std::sync::{Mutex, PoisonError};
        static ALL: Mutex<std::collections::BTreeMap<&str, &Matcher>> = Mutex::new(std::collections::BTreeMap::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(source).or_insert_with(|| Box::leak(Box::new(Matcher { source, regex: Default::default() })))
    }

    #[inline]
    pub fn is_match(&self, text: &str) -> Outcome<bool> {
        // The derive has refused a pattern that would be too large.
        match self.regex.get_or_init(|| regex::RegexBuilder::new(self.source).size_limit(usize::MAX).build()) {
            Ok(regex) => Ok(regex.is_match(text)),
            Err(error) => Err(Failure::invalid(error.to_string())),
        }
    }
}

/// Without the feature, the derive refuses `matches`.
#[cfg(not(feature = "regex"))]
pub(super) struct Matcher;

#[cfg(not(feature = "regex"))]
impl Matcher {
    pub fn shared(_source: &'static str) -> &'static Matcher {
        &Matcher
    }

    pub fn is_match(&self, _text: &str) -> Outcome<bool> {
        Err(Failure::invalid("`matches` needs the `regex` feature of baml-schema"))
    }
}
