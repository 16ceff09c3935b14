//! Tokens, read one at a time, since an expression in a message ends where its brace closes.

use super::mistake::{Parsed, mistake};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Int(String),
    Float(f64),
    Str(String),
    Symbol(&'static str),
    End,
}

/// A longer symbol comes before its prefix.
const SYMBOLS: [&str; 26] = [
    "==", "!=", "<=", ">=", "=>", "**", "//", "::", "<", ">", "=", "+", "-", "*", "/", "%", "~", "|", ".", ",", ":",
    "(", ")", "[", "]", "}",
];

/// The token at or after `from`: its offset, itself, and its end. After a dot, `0.1` is two positions.
pub fn token(source: &str, from: usize, follows_dot: bool) -> Parsed<(usize, Token, usize)> {
    let rest = source[from..].trim_start();
    let at = source.len() - rest.len();
    let (token, length) = match rest.chars().next() {
        None => (Token::End, 0),
        Some(quote @ ('"' | '\'')) => string(rest, quote, at)?,
        Some('#') if rest.starts_with("#\"") => match rest[2..].find("\"#") {
            Some(end) => (Token::Str(rest[2..2 + end].to_owned()), end + 4),
            None => return mistake(at, "this string is not closed with `\"#`"),
        },
        Some('0'..='9') => number(rest, follows_dot, at)?,
        Some(first) if first.is_alphabetic() || first == '_' => {
            let word = rest.strip_prefix("r#").filter(|word| word.starts_with(char::is_alphabetic)).unwrap_or(rest);
            let end = word.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(word.len());
            (Token::Word(word[..end].to_owned()), rest.len() - word.len() + end)
        }
        Some(_) if rest.starts_with("||") => return mistake(at, "write `or` for `||`"),
        Some(_) if rest.starts_with("&&") => return mistake(at, "write `and` for `&&`"),
        Some(first) => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            Some(symbol) => (Token::Symbol(symbol), symbol.len()),
            None => return mistake(at, unexpected(first)),
        },
    };
    Ok((at, token, at + length))
}

fn unexpected(c: char) -> String {
    match c {
        '&' => "remove the `&`: a function's arguments are borrowed already".to_owned(),
        '!' => "write `not` for `!`".to_owned(),
        '{' => "write the expression without `{{ }}` around it".to_owned(),
        '“' | '”' | '‘' | '’' => format!("write a straight quote for `{c}`"),
        _ => format!("unexpected `{}`", c.escape_debug()),
    }
}

fn number(rest: &str, follows_dot: bool, at: usize) -> Parsed<(Token, usize)> {
    if let Some((_, radix)) = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(start, _)| rest.starts_with(start))
    {
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        return match u128::from_str_radix(&rest[2..end].replace('_', ""), radix) {
            Ok(value) => Ok((Token::Int(value.to_string()), end)),
            Err(_) => mistake(at, format!("this is not a number in base {radix} of at most 128 bits")),
        };
    }
    let digits_from = |start: usize| {
        start + rest[start..].find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len() - start)
    };
    let has_digit_at = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let whole_end = digits_from(0);
    let mut end = whole_end;
    if !follows_dot {
        if rest[end..].starts_with('.') && has_digit_at(end + 1) {
            end = digits_from(end + 1);
        }
        if rest[end..].starts_with(['e', 'E']) {
            let exponent = end + 1 + usize::from(rest[end + 1..].starts_with(['+', '-']));
            end = if has_digit_at(exponent) { digits_from(exponent) } else { end };
        }
    }
    let text = rest[..end].replace('_', "");
    if end == whole_end {
        let digits = text.trim_start_matches('0');
        return Ok((Token::Int(if digits.is_empty() { "0" } else { digits }.to_owned()), end));
    }
    match text.parse() {
        Ok(value) if f64::is_finite(value) => Ok((Token::Float(value), end)),
        _ => mistake(at, "this number is too large for a float"),
    }
}

/// An escape that means nothing here keeps its backslash, so that `'\d'` reaches a regex as it is.
fn string(rest: &str, quote: char, at: usize) -> Parsed<(Token, usize)> {
    let (mut text, mut chars) = (String::new(), rest.char_indices().skip(1));
    while let Some((offset, c)) = chars.next() {
        if c == quote {
            return Ok((Token::Str(text), offset + 1));
        }
        match if c == '\\' { chars.next() } else { None } {
            None => text.push(c),
            Some((_, escaped @ ('\\' | '\'' | '"'))) => text.push(escaped),
            Some((_, 'n')) => text.push('\n'),
            Some((_, 'r')) => text.push('\r'),
            Some((_, 't')) => text.push('\t'),
            Some((offset, escaped)) => {
                let digits = rest
                    .get(offset + 1..offset + 5)
                    .filter(|digits| escaped == 'u' && digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
                match digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?)) {
                    Some(c) => {
                        text.push(c);
                        chars.nth(3);
                    }
                    None => text.extend(['\\', escaped]),
                }
            }
        }
    }
    mistake(at, "this string is not closed")
}
