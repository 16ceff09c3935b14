//! The structure of one value: brackets, commas, colons and comments.

use super::bare::{self, Setting};
use super::fast;
use super::halt::{Halt, starts_with};
use super::quoted::{Escapes, OpenString, starts_with_quote};
use super::tree::{Loose, Piece, Token, Word};
use crate::json::lexer::{is_blank, past_space};
use crate::reply::growth::SlowGrowth;
use crate::reply::prose::Prose;
use crate::reply::repair::{Fix, Fixes};
use memchr::memchr2;
use std::ops::Range;

const COMMA_IN_NUMBER: Halt =
    Halt::Ambiguous("a comma between digits could be a decimal point, group thousands or separate two values");

const COMMA_IN_ITEM: Halt =
    Halt::Ambiguous("the list has two kinds of separator, so a comma could be part of an item. Put quotes around each");

pub(in crate::reply) struct Parser {
    /// Everything before this is in the tree.
    at: usize,
    /// The end of the last token.
    gap_start: usize,
    max_depth: usize,
    escapes: Escapes,
    expect: Expect,
    open: Vec<Container>,
    string: Option<OpenString>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    /// A key or an item, or else the closing bracket.
    First,
    /// The same, after a comma.
    Next,
    Colon,
    Value,
    Comma,
    /// The second half of `}}`.
    SecondBrace,
    Nothing,
}

struct Container {
    index: usize,
    closer: u8,
    is_doubled: bool,
    has_comma: bool,
    /// Some of its values are set apart by a semicolon or a line break alone.
    has_other_separator: bool,
    /// Where the space before the current key lies.
    key_gap: Range<usize>,
}

impl Parser {
    /// A parser for the bracket or quote at `at`.
    pub fn new(at: usize, max_depth: usize, escapes: Escapes) -> Parser {
        Parser {
            at,
            gap_start: at,
            max_depth,
            escapes,
            expect: Expect::Value,
            open: Vec::with_capacity(4),
            string: None,
        }
    }

    /// The pieces of `text`, if it is one value and nothing else.
    pub fn whole(text: &str, max_depth: usize, escapes: Escapes) -> Option<Vec<Piece>> {
        let (mut parser, mut pieces) = (Parser::new(0, max_depth, escapes), Vec::new());
        parser.read(text, &mut pieces).ok()?;
        text[parser.at..].chars().all(is_blank).then_some(pieces)
    }

    /// How far it has read. Nothing before this offset is read again.
    pub fn position(&self) -> usize {
        self.string.as_ref().map_or(self.at, |string| string.at)
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// What has been read of the key or value that is an open string.
    pub fn open_string(&self) -> Option<Range<usize>> {
        self.string.as_ref().map(|string| string.start..string.at)
    }

    /// What has been read of a string value that has not ended.
    pub fn unfinished_string(&self) -> Option<Range<usize>> {
        self.open_string().filter(|_| !self.wants_key())
    }

    /// Says that the text has ended, and whether that lets [`read`](Self::read) go on.
    pub fn meet_end(&mut self, text: &str) -> bool {
        self.string.as_mut().is_some_and(|string| string.go_back_to_curly_quote(text))
    }

    /// Why the value is not whole, now that the text has ended. A string that has run over the last bracket or a fence
    /// has lost its quote, and is not cut off.
    pub fn halt_at_end(&self, text: &str) -> Halt {
        let string = self.open_string().and_then(|span| text.get(span.start..)).unwrap_or_default().trim_end();
        let unfenced = string.strip_suffix("```").map(str::trim_end);
        let closes_fence =
            |before: &str| string.ends_with("\n```") && !before.contains("```") && text.matches("```").count() == 2;
        let has_ended = unfenced.is_some_and(|string| string.ends_with(['}', ']']) || closes_fence(string))
            || string.ends_with("\n}");
        if has_ended && !self.open.is_empty() { Halt::Expected("a quote to close the string") } else { Halt::End }
    }

    /// Reads on to the end of the value. After [`Halt::End`] it can be called again with a longer text.
    pub fn read(&mut self, text: &str, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        if self.string.is_some() {
            self.rest_of_string(text, pieces)?;
        }
        while self.expect != Expect::Nothing {
            self.fast_run(text.as_bytes(), pieces);
            self.step(text, pieces)?;
        }
        Ok(())
    }

    /// Reads one token, by the full rules.
    #[inline]
    fn step(&mut self, text: &str, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        let byte = self.next_byte(text, pieces)?;
        match (self.expect, byte) {
            (Expect::Colon, b':') => self.advance(1, Expect::Value),
            (Expect::Comma, b',') => self.comma(1),
            (Expect::Colon, _) => self.other_colon(text, pieces)?,
            (Expect::SecondBrace, _) if byte != b'}' => return Err(Halt::Expected("a second `}`")),
            (_, b'}' | b']' | b')') if self.expect != Expect::Value => self.close(byte, text, pieces)?,
            (Expect::Comma, _) => self.other_comma(byte, text, pieces)?,
            _ if self.wants_key() => self.key(byte, text, pieces)?,
            _ => self.value(byte, text, pieces)?,
        }
        Ok(())
    }

    /// Reads members or items for as long as they are scalars in their commonest spellings.
    #[inline]
    fn fast_run(&mut self, bytes: &[u8], pieces: &mut Vec<Piece>) {
        let Some(container) = self.open.last_mut() else { return };
        let (mut at, mut gap_start, mut expect) = (self.at, self.gap_start, self.expect);
        let is_object = container.closer == b'}';
        loop {
            match expect {
                Expect::Comma if bytes.get(at) == Some(&b',') => {
                    (container.has_comma, at, gap_start, expect) = (true, at + 1, at + 1, Expect::Next);
                }
                Expect::Colon if bytes.get(at) == Some(&b':') => {
                    (at, gap_start, expect) = (at + 1, at + 1, Expect::Value)
                }
                Expect::First | Expect::Next | Expect::Value => {}
                _ => break,
            }
            at = past_space(bytes, at);
            if is_object && expect != Expect::Value {
                let Some((key, end)) = fast::key(bytes, at, pieces.len()) else { break };
                pieces.push_growing_slowly(key);
                container.key_gap = gap_start..at;
                (at, gap_start, expect) = (past_space(bytes, end), end, Expect::Value);
            } else if expect == Expect::Next && pieces.last().is_some_and(|last| last.token == Token::Bare) {
                // It may be the rest of a number such as `$1,250`.
                break;
            }
            let Some((value, end)) = fast::scalar(bytes, at, pieces.len()) else { break };
            pieces.push_growing_slowly(value);
            (at, gap_start, expect) = (end, end, Expect::Comma);
        }
        (self.at, self.gap_start, self.expect) = (at, gap_start, expect);
    }

    #[inline]
    fn wants_key(&self) -> bool {
        self.expect != Expect::Value && self.open.last().is_some_and(|container| container.closer == b'}')
    }

    #[inline]
    fn advance(&mut self, length: usize, expect: Expect) {
        self.at += length;
        (self.gap_start, self.expect) = (self.at, expect);
    }

    /// Records a repair to the innermost container.
    #[inline]
    fn fix(&self, fix: Fix, pieces: &mut [Piece]) {
        if let Some(container) = self.open.last() {
            pieces[container.index].fixes.add(fix);
        }
    }

    /// Moves past white space and comments.
    #[inline]
    fn next_byte(&mut self, text: &str, pieces: &mut [Piece]) -> Result<u8, Halt> {
        loop {
            self.at = past_space(text.as_bytes(), self.at);
            match *text.as_bytes().get(self.at).ok_or(Halt::End)? {
                byte @ (b'/' | b'#' | b'`' | 0x80..) => {
                    if !self.skip_filler(text, pieces)? {
                        return Ok(byte);
                    }
                }
                byte => return Ok(byte),
            }
        }
    }

    /// Moves past a comment or an unusual space, if one is next.
    #[inline(never)]
    fn skip_filler(&mut self, text: &str, pieces: &mut [Piece]) -> Result<bool, Halt> {
        let rest = &text[self.at..];
        if let Some(space) = rest.chars().next().filter(|&c| is_blank(c)) {
            self.fix(Fix::Punctuation, pieces);
            self.at += space.len_utf8();
            return Ok(true);
        }
        // `#fff` is a value and `#id:` a key, where one may stand.
        let hash = if self.expect == Expect::Comma { "#" } else { "# " };
        let length = if starts_with(rest, "//")? || starts_with(rest, hash)? {
            memchr2(b'\n', b'\r', rest.as_bytes()).ok_or(Halt::End)?
        } else if starts_with(rest, "/*")? {
            rest[2..].find("*/").ok_or(Halt::End)? + 4
        } else if starts_with(rest, "```")? {
            let follows_key = self.expect == Expect::Value && !text[self.gap_start..self.at].contains('\n');
            return if follows_key && !self.open.is_empty() { Ok(false) } else { Err(Halt::Fence) };
        } else {
            return Ok(false);
        };
        let comment = rest[..length].trim_matches(['/', '*', '#', ' ']);
        if comment.starts_with("...") || comment.starts_with('…') || Prose(comment).says_left_out() {
            return Err(Halt::LeftOut);
        }
        self.fix(Fix::Comment, pieces);
        self.at += length;
        Ok(true)
    }

    #[inline]
    fn comma(&mut self, length: usize) {
        if let Some(container) = self.open.last_mut() {
            container.has_comma = true;
        }
        self.advance(length, Expect::Next);
    }

    #[cold]
    fn other_colon(&mut self, text: &str, pieces: &mut [Piece]) -> Result<(), Halt> {
        for colon in ["=>", "=", "："] {
            if starts_with(&text[self.at..], colon)? {
                self.fix(Fix::Punctuation, pieces);
                self.advance(colon.len(), Expect::Value);
                return Ok(());
            }
        }
        Err(Halt::Expected("`:` after the key"))
    }

    /// Takes another mark for a comma, or does without one where the next value plainly stands apart.
    #[cold]
    fn other_comma(&mut self, byte: u8, text: &str, pieces: &mut [Piece]) -> Result<(), Halt> {
        let (gap, rest) = (&text[self.gap_start..self.at], &text[self.at..]);
        if let Some(container) = self.open.last_mut() {
            container.has_other_separator |= byte == b';' || gap.contains('\n');
        }
        if let Some(comma) = [";", "，"].into_iter().find(|comma| rest.starts_with(comma)) {
            self.fix(Fix::Punctuation, pieces);
            self.comma(comma.len());
            return Ok(());
        }
        let follows_container = text[..self.gap_start].ends_with(['}', ']']);
        let stands_apart = match byte {
            _ if gap.contains(['\n', '\r']) => true,
            b'{' | b'[' => follows_container,
            _ => starts_with_quote(rest) && (follows_container || !gap.is_empty()),
        };
        if !stands_apart {
            return Err(Halt::Expected("a comma or a closing bracket"));
        }
        self.fix(Fix::MissingComma, pieces);
        self.expect = Expect::Next;
        Ok(())
    }

    #[inline]
    fn key(&mut self, byte: u8, text: &str, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        let Some(container) = self.open.last_mut() else { return Err(Halt::Expected("a value")) };
        container.key_gap = self.gap_start..self.at;
        match byte {
            b',' | b';' => {
                self.fix(Fix::ExtraComma, pieces);
                self.advance(1, Expect::Next);
            }
            b'{' if self.expect == Expect::First && !container.is_doubled && container.key_gap.is_empty() => {
                container.is_doubled = true;
                self.fix(Fix::Bracket, pieces);
                self.advance(1, Expect::First);
            }
            _ if self.string(byte, text, pieces)? => {}
            _ => match bare::key_length(&text[self.at..])? {
                Some(length) => self.bare(Token::Bare, length, pieces),
                None if self.splits_digits(text) => return Err(COMMA_IN_NUMBER),
                None if text[self.at..].starts_with(['.', '…']) => return Err(Halt::LeftOut),
                None => return Err(Halt::Expected("a key and `:`")),
            },
        }
        Ok(())
    }

    /// Whether the comma just read has a digit on each side.
    fn splits_digits(&self, text: &str) -> bool {
        let around = text.as_bytes().get(self.at.saturating_sub(2)..=self.at);
        matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9']))
    }

    #[inline]
    fn value(&mut self, byte: u8, text: &str, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        match byte {
            b'{' | b'[' | b'(' => self.open(byte, pieces),
            b'`' if text[self.at..].starts_with("```") => self.fenced_string(text, pieces),
            _ if self.string(byte, text, pieces)? => Ok(()),
            _ => self.bare_value(text, pieces),
        }
    }

    /// Reads a block of code that stands for a string.
    #[cold]
    fn fenced_string(&mut self, text: &str, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        let inside = self.at + "```".len();
        let end = inside + text[inside..].find("```").ok_or(Halt::End)?;
        let is_language = |line: &str| line.trim_end().bytes().all(|byte| byte.is_ascii_alphanumeric());
        let code = text[inside..end].split_once('\n').filter(|(line, _)| is_language(line));
        let code = code.map_or(&text[inside..end], |(_, code)| code);
        let length = code.rsplit_once('\n').filter(|(_, indent)| indent.trim().is_empty());
        let length = length.map_or(code.len(), |(code, _)| code.trim_end_matches('\r').len());
        let start = end - code.len();
        let piece = Piece::scalar(Token::Plain, Fixes::of(Fix::Quotes), start..start + length, pieces.len());
        self.scalar(piece, end + "```".len(), pieces);
        Ok(())
    }

    #[inline(never)]
    fn bare_value(&mut self, text: &str, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        let (rest, container) = (&text[self.at..], self.open.last().ok_or(Halt::Expected("a bracket"))?);
        if bare::is_cut_off(rest) {
            return Err(Halt::End);
        }
        let has_own_line = text.as_bytes()[container.key_gap.clone()].contains(&b'\n');
        let (token, length) = bare::value(rest, Setting { closer: container.closer, has_own_line })?;
        // A key whose value is missing must not take the next line for it.
        let is_text = token == Token::Bare && Word::of(&rest[..length]).is_none();
        if is_text && container.closer == b'}' && text[self.gap_start..self.at].contains('\n') {
            return Err(Halt::Expected("a value"));
        }
        // `[1,000]` and `[$1,250]`, which JSON does not read as two items either.
        let is_odd = |token| token == Token::Bare || pieces.last().is_some_and(|last| last.token == Token::Bare);
        if is_odd(token) && self.splits_digits(text) && rest.bytes().take_while(u8::is_ascii_digit).count() == 3 {
            return Err(COMMA_IN_NUMBER);
        }
        self.bare(token, length, pieces);
        Ok(())
    }

    #[inline]
    fn bare(&mut self, token: Token, length: usize, pieces: &mut Vec<Piece>) {
        let piece = Piece::scalar(token, Fixes::default(), self.at..self.at + length, pieces.len());
        self.scalar(piece, self.at + length, pieces);
    }

    /// Reads a string, if one is next.
    #[inline]
    fn string(&mut self, byte: u8, text: &str, pieces: &mut Vec<Piece>) -> Result<bool, Halt> {
        if !matches!(byte, b'"' | b'\'' | b'`' | 0x80..) {
            return Ok(false);
        }
        self.string = OpenString::new(text, self.at, self.wants_key() || self.open.is_empty(), self.escapes)?;
        self.rest_of_string(text, pieces)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rest_of_string(&mut self, text: &str, pieces: &mut Vec<Piece>) -> Result<bool, Halt> {
        let Some(string) = &mut self.string else { return Ok(false) };
        let (end, piece) = (string.read(text)?, string.piece(pieces.len()));
        self.string = None;
        self.scalar(piece, end, pieces);
        Ok(true)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar(&mut self, mut piece: Piece, end: usize, pieces: &mut Vec<Piece>) {
        piece.is_key = self.wants_key();
        pieces.push_growing_slowly(piece);
        self.advance(end - self.at, if piece.is_key { Expect::Colon } else { self.after_value() });
    }

    #[inline]
    fn after_value(&self) -> Expect {
        if self.open.is_empty() { Expect::Nothing } else { Expect::Comma }
    }

    #[inline]
    fn open(&mut self, byte: u8, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
        let (token, closer) = match byte {
            b'{' => (Token::Object, b'}'),
            b'[' => (Token::List, b']'),
            _ => (Token::List, b')'),
        };
        if self.open.len() >= self.max_depth {
            return Err(Halt::TooDeep);
        }
        let (is_doubled, has_comma, has_other_separator, key_gap) = Default::default();
        self.open.push(Container { index: pieces.len(), closer, is_doubled, has_comma, has_other_separator, key_gap });
        pieces.push_growing_slowly(Piece::opening(token, self.at));
        if closer == b')' {
            self.fix(Fix::Bracket, pieces);
        }
        self.advance(1, Expect::First);
        Ok(())
    }

    /// Closes the innermost container.
    #[inline]
    fn close(&mut self, byte: u8, text: &str, pieces: &mut [Piece]) -> Result<(), Halt> {
        if self.expect == Expect::Next {
            self.fix(Fix::ExtraComma, pieces);
        }
        let container = self.open.last().ok_or(Halt::Expected("a value"))?;
        let index = container.index;
        let is_usual =
            container.closer == byte && byte != b')' && !container.is_doubled && !container.has_other_separator;
        let Some(length) = (if is_usual { Some(1) } else { self.unusual_end(byte, text, pieces)? }) else {
            return Ok(());
        };
        self.open.pop();
        self.advance(length, self.after_value());
        (pieces[index].end, pieces[index].next) = (self.at as u32, pieces.len() as u32);
        Ok(())
    }

    /// How many bytes end the innermost container, or `None` after the first half of `}}`. The bracket may be of the
    /// wrong kind, or its holder's if its own was forgotten.
    #[cold]
    fn unusual_end(&mut self, byte: u8, text: &str, pieces: &mut [Piece]) -> Result<Option<usize>, Halt> {
        let Some((container, holders)) = self.open.split_last_mut() else { return Ok(None) };
        let is_own = container.closer == byte;
        if is_own && std::mem::take(&mut container.is_doubled) {
            self.advance(1, Expect::SecondBrace);
            return Ok(None);
        }
        let is_holders = !is_own && holders.last().is_some_and(|holder| holder.closer == byte);
        if !is_own && (self.expect != Expect::Comma || !is_holders && [byte, container.closer].contains(&b')')) {
            return Err(Halt::Expected("the bracket that matches the opening one"));
        }
        // `(12)` may be twelve, minus twelve or a list.
        if container.closer == b')' && !container.has_comma && self.expect != Expect::First {
            return Err(Halt::Expected("a value without parentheses"));
        }
        if container.has_other_separator && has_comma_inside_item(Loose::new(text, pieces, container.index), text) {
            return Err(COMMA_IN_ITEM);
        }
        if !is_own {
            self.fix(Fix::Bracket, pieces);
        }
        Ok(Some(usize::from(!is_holders)))
    }
}

/// Whether a list has a comma that may be text or a decimal point, as in `Smith, Kim` and `1,5`.
fn has_comma_inside_item(list: Loose<'_>, text: &str) -> bool {
    let is_inside = |(item, next): (Loose<'_>, Loose<'_>)| match &text[item.span().end..next.span().start] {
        "," if item.token() == Token::Number => next.raw().starts_with(|c: char| c.is_ascii_digit()),
        "," | ", " => item.is_bare_text() && next.is_bare_text(),
        _ => false,
    };
    list.token() == Token::List && list.children().zip(list.children().skip(1)).any(is_inside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reply::picker::Picker;

    #[test]
    fn the_fast_path_gives_what_the_full_rules_give() {
        let values =
            r#"1|-2.5e3|007|$1|250|true|None|false|Falsely|word|"a b"|'it'|""|"27"|"a's"|"x "|"`"|'dogs'|"\n"|{|[|("#;
        let gaps = ",|,|,|, |,\n  |\n| | }| ]|}|]|},|],|)|;| // so\n";
        let keys = r#"||"k":|"k": |k_1:|'k': |k =|"k" :"#;
        let [values, gaps, keys] = [values, gaps, keys].map(|list| Vec::from_iter(list.split('|')));
        let mut picker = Picker::default();
        for round in 0..20_000 {
            let (opener, keys) = if round % 2 == 0 { ("{", &keys[..]) } else { ("[", &[""][..]) };
            let members = (0..4).flat_map(|_| [keys, &values, &gaps].map(|choices| picker.pick(choices)));
            let text: String = std::iter::once(opener).chain(members).chain(["}"]).collect();
            let [(mut fast, mut fast_pieces), (mut full, mut full_pieces)] =
                [(); 2].map(|()| (Parser::new(0, 8, Escapes::AsMeant), Vec::new()));
            let mut outcome = Ok(());
            while outcome.is_ok() && full.expect != Expect::Nothing {
                outcome = full.step(&text, &mut full_pieces);
            }
            assert_eq!(fast.read(&text, &mut fast_pieces), outcome, "{text}");
            assert!(fast_pieces == full_pieces && fast.position() == full.position(), "{text}");
        }
    }
}
