//! Text as a row of words, in which phrases are looked for.

use super::bytes::ByteSet;

/// Its letter case and punctuation do not count. A phrase is ASCII in lower case, with one space between its words.
#[derive(Clone, Copy)]
pub(super) struct Prose<'t>(pub &'t str);

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_apostrophe(c)
}

/// The words of `text`. An apostrophe stays inside its word.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Prose(text);
    std::iter::from_fn(move || rest.take_first())
}

impl<'t> Prose<'t> {
    fn take_first(&mut self) -> Option<&'t str> {
        let gap = self.0.bytes().take_while(|byte| byte.is_ascii() && !ByteSet::ALPHANUMERIC.has(*byte)).count();
        let text = &self.0[gap..];
        let (word, rest) = text.split_at(ByteSet::ALPHANUMERIC.leading(text.as_bytes()));
        // Most words are ASCII, and need no decoding.
        let (word, rest) = if rest.bytes().next().is_none_or(|byte| byte.is_ascii() && byte != b'\'') {
            (word, rest)
        } else {
            let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
            let rest = text.trim_start_matches(is_in_word);
            (text[..text.len() - rest.len()].trim_end_matches(is_apostrophe), rest)
        };
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }

    pub fn take_last(&mut self) -> Option<&'t str> {
        let text = self.0.trim_end_matches(|c: char| !c.is_alphanumeric());
        self.0 = text.trim_end_matches(is_in_word);
        let word = text[self.0.len()..].trim_start_matches(is_apostrophe);
        (!word.is_empty()).then_some(word)
    }

    pub fn is_empty(mut self) -> bool {
        self.take_first().is_none()
    }

    pub fn starts_with(mut self, phrases: &[&str]) -> bool {
        self.take_first().is_some_and(|first| self.completes(first, phrases))
    }

    pub fn has(mut self, phrases: &[&str]) -> bool {
        // A word is compared with the phrases only if one of them may start as it does.
        let bit = |text: &str| text.bytes().next().map_or(0, |initial| 1u32 << (initial % 32));
        let initials = phrases.iter().fold(0, |initials, phrase| initials | bit(phrase));
        while let Some(word) = self.take_first() {
            if initials & bit(word) != 0 && self.completes(word, phrases) {
                return true;
            }
        }
        false
    }

    /// Whether one of `phrases` is the word `first`, and then as many of its own words as it takes.
    fn completes(self, first: &str, phrases: &[&str]) -> bool {
        let matches = |phrase: &str| {
            let (mut rest, mut phrase) = (self, without_first(phrase, first)?);
            while !phrase.is_empty() {
                phrase = without_first(phrase, rest.take_first()?)?;
            }
            Some(())
        };
        let initial = first.as_bytes()[0].to_ascii_lowercase();
        phrases.iter().any(|phrase| phrase.as_bytes().first() == Some(&initial) && matches(phrase).is_some())
    }

    pub fn ends_with(mut self, phrases: &[&str]) -> bool {
        let Some(last) = self.take_last() else { return false };
        let matches = |phrase: &str| {
            let (mut rest, mut phrase) = (self, without_last(phrase, last)?);
            while !phrase.is_empty() {
                phrase = without_last(phrase, rest.take_last()?)?;
            }
            Some(())
        };
        let letter = last.as_bytes()[last.len() - 1].to_ascii_lowercase();
        phrases.iter().any(|phrase| phrase.as_bytes().last() == Some(&letter) && matches(phrase).is_some())
    }

    /// Whether it has the words of `text`, in a row.
    pub fn has_words_of(self, text: &str) -> bool {
        self.spaced().contains(&Prose(text).spaced())
    }

    /// In lower case, with one space around each word, so that any words are found by a plain search.
    pub fn spaced(self) -> String {
        let mut spaced = String::from(" ");
        for word in words(self.0) {
            spaced.extend(word.chars().map(folded).chain([' ']));
        }
        spaced
    }
}

fn folded(c: char) -> char {
    if c == '’' { '\'' } else { c.to_ascii_lowercase() }
}

/// The other words of `phrase`, if `word` is its first.
fn without_first<'p>(phrase: &'p str, word: &str) -> Option<&'p str> {
    let rest = word.chars().try_fold(phrase.as_bytes(), |rest, c| match rest {
        [known, rest @ ..] if char::from(*known) == folded(c) => Some(rest),
        _ => None,
    })?;
    matches!(rest, [] | [b' ', ..]).then(|| &phrase[phrase.len() - rest.len().saturating_sub(1)..])
}

/// The other words of `phrase`, if `word` is its last.
fn without_last<'p>(phrase: &'p str, word: &str) -> Option<&'p str> {
    let rest = word.chars().try_rfold(phrase.as_bytes(), |rest, c| match rest {
        [rest @ .., known] if char::from(*known) == folded(c) => Some(rest),
        _ => None,
    })?;
    matches!(rest, [] | [.., b' ']).then(|| &phrase[..rest.len().saturating_sub(1)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reply::picker::Picker;

    #[test]
    fn phrases_are_found_where_a_search_of_the_spaced_words_finds_them() {
        let (mut picker, phrases) = (Picker::default(), ["no", "can't", "e g", "no wait", "can not go"]);
        for round in 0..20_000 {
            let text = picker.text("no|No|t|can|CAN|'|’|e|g|go|wait|é|2| | | |, |.|\n|—", round % 8);
            let parts = text.split(|c| !is_in_word(c)).map(|word| word.trim_matches(is_apostrophe));
            assert!(words(&text).eq(parts.filter(|word| !word.is_empty())), "{text}");
            let (prose, spaced) = (Prose(&text), Prose(&text).spaced());
            let any = |test: fn(&str, &str) -> bool| phrases.iter().any(|phrase| test(&spaced, &format!(" {phrase} ")));
            assert_eq!(prose.has(&phrases), any(|text, phrase| text.contains(phrase)), "{text}");
            assert_eq!(prose.starts_with(&phrases), any(|text, phrase| text.starts_with(phrase)), "{text}");
            assert_eq!(prose.ends_with(&phrases), any(|text, phrase| text.ends_with(phrase)), "{text}");
        }
    }
}
