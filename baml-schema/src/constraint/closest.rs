//! `closest_substring_match`: the span of a text that is fewest edits from a quote.
//!
//! One pass of Myers' bit-parallel algorithm finds where the nearest spans end. A short pass backwards from each of
//! those ends finds where they start.

use super::failure::{Outcome, invalid};
use std::collections::{HashMap, HashSet};

/// The time is the text's length times the quote's, so a longer quote must be in the text as it stands.
const MAX_QUOTE_CHARS: usize = 4096;

/// The span, and its edit distance in code points. Of equally near spans it is the one whose length is closest to the
/// quote's, and then the first.
pub(super) fn closest_substring<'t>(quote: &str, text: &'t str) -> Outcome<(&'t str, usize)> {
    if let Some(start) = text.find(quote) {
        return Ok((&text[start..start + quote.len()], 0));
    }
    let length = quote.chars().count();
    if length > MAX_QUOTE_CHARS {
        return Err(invalid(format!("a quote of more than {MAX_QUOTE_CHARS} characters must match its text exactly")));
    }
    let (distance, ends) = nearest_ends(&Quote::new(quote.chars(), length), text);
    let (reversed, mut seen) = (Quote::new(quote.chars().rev(), length), HashSet::new());
    // How far the length is from the quote's, then the span's offsets.
    let mut best = (usize::MAX, 0, 0);
    // Only a span that ends far enough in can be as long as the quote, so the others come last, from the longest.
    let (early, late) = ends.split_at(ends.partition_point(|end| end.chars < length));
    for end in late.iter().chain(early.iter().rev()) {
        if best.0 == 0 || length.saturating_sub(end.chars) > best.0 {
            break;
        }
        let starts = || text[..end.offset].char_indices().rev().take(length + distance);
        // After the same characters, a later end can only give a later span.
        if !seen.insert(&text[starts().last().map_or(0, |(start, _)| start)..end.offset]) {
            continue;
        }
        let mut column = Column::new(&reversed);
        best = best.min((if length == distance { length } else { usize::MAX }, end.offset, end.offset));
        for (taken, (start, c)) in (1usize..).zip(starts()) {
            if column.advance(c, Start::Fixed) == distance {
                best = best.min((taken.abs_diff(length), start, end.offset));
            }
        }
    }
    Ok((&text[best.1..best.2], distance))
}

struct End {
    offset: usize,
    chars: usize,
}

/// The least distance of any span, and the end of each span that has it.
fn nearest_ends(quote: &Quote, text: &str) -> (usize, Vec<End>) {
    let (mut column, mut least, mut ends) = (Column::new(quote), quote.length, vec![End { offset: 0, chars: 0 }]);
    for (chars, (at, c)) in (1..).zip(text.char_indices()) {
        let distance = column.advance(c, Start::Anywhere);
        if distance < least {
            least = distance;
            ends.clear();
        }
        if distance == least {
            ends.push(End { offset: at + c.len_utf8(), chars });
        }
    }
    (least, ends)
}

/// For each character, a bit for each position at which a quote has it.
struct Quote {
    length: usize,
    words: usize,
    /// A row of `words` for each ASCII character, one for a character that it lacks, and one for each of the others.
    positions: Vec<u64>,
    other_rows: HashMap<char, usize>,
}

const LACKING_ROW: usize = 128;

impl Quote {
    fn new(chars: impl Iterator<Item = char>, length: usize) -> Quote {
        let (words, mut other_rows) = (length.div_ceil(64), HashMap::new());
        let mut positions = vec![0; (LACKING_ROW + 1) * words];
        for (at, c) in chars.enumerate() {
            let next = positions.len() / words;
            let row = if c.is_ascii() { c as usize } else { *other_rows.entry(c).or_insert(next) };
            positions.resize(positions.len().max((row + 1) * words), 0);
            positions[row * words + at / 64] |= 1 << (at % 64);
        }
        Quote { length, words, positions, other_rows }
    }

    #[inline]
    fn positions_of(&self, c: char) -> &[u64] {
        let row = if c.is_ascii() { c as usize } else { self.other_rows.get(&c).copied().unwrap_or(LACKING_ROW) };
        &self.positions[row * self.words..][..self.words]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Anywhere,
    /// At the first character, so that each one that is passed over is an edit.
    Fixed,
}

/// A column of the table of edit distances, as the places where it rises and falls by one.
struct Column<'q> {
    quote: &'q Quote,
    rises_and_falls: Vec<(u64, u64)>,
    distance: usize,
}

impl<'q> Column<'q> {
    fn new(quote: &'q Quote) -> Self {
        Column { quote, rises_and_falls: vec![(u64::MAX, 0); quote.words], distance: quote.length }
    }

    /// Takes the next character of the text, and gives the distance of the whole quote.
    #[inline]
    fn advance(&mut self, c: char, start: Start) -> usize {
        let (mut carries, mut last) = ((u64::from(start == Start::Fixed), 0), (0, 0));
        for ((rises, falls), &equal) in self.rises_and_falls.iter_mut().zip(self.quote.positions_of(c)) {
            let (vertical, equal) = (equal | *falls, equal | carries.1);
            let horizontal = ((equal & *rises).wrapping_add(*rises) ^ *rises) | equal;
            last = (*falls | !(horizontal | *rises), *rises & horizontal);
            let (more, less) = (last.0 << 1 | carries.0, last.1 << 1 | carries.1);
            (*rises, *falls, carries) = (less | !(vertical | more), more & vertical, (last.0 >> 63, last.1 >> 63));
        }
        let bottom = (self.quote.length - 1) % 64;
        self.distance = self.distance + (last.0 >> bottom & 1) as usize - (last.1 >> bottom & 1) as usize;
        self.distance
    }
}
