//! What `normalize` does to a string as it is decoded.

#![allow(missing_docs, reason = "public only to generated code")]

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Normalization {
    pub trims: bool,
    pub case: Option<LetterCase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterCase {
    Lower,
    Upper,
}

impl Normalization {
    /// As the filters of the same names do.
    pub(crate) fn apply(self, text: &str) -> Cow<'static, str> {
        let text = if self.trims { text.trim() } else { text };
        Cow::Owned(match self.case {
            Some(LetterCase::Lower) => text.to_lowercase(),
            Some(LetterCase::Upper) => text.to_uppercase(),
            None => text.to_owned(),
        })
    }
}
