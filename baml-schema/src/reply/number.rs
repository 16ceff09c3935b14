//! Numbers as people write them.

use crate::json::lexer::{is_blank, is_json_number};

const CURRENCIES: [&str; 9] = ["US$", "$", "€", "£", "¥", "₹", "USD", "EUR", "GBP"];
const GROUP_MARKS: [char; 8] = [',', '.', '_', '\'', '’', ' ', '\u{a0}', '\u{202f}'];

const UNCLEAR_COMMA: &str = "its comma could be a decimal point or separate digits";
const UNCLEAR_POINT: &str = "its point could be a decimal point or group thousands";
const UNCLEAR_PERCENT: &str = "a percentage could mean the number itself or a hundredth of it";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Integer,
    Any,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum UnreadNumber {
    NoNumber,
    /// With the cause.
    Ambiguous(&'static str),
}

/// The JSON spelling of the number that `text` is. Its digits are kept, so nothing is rounded.
pub(super) fn respell(text: &str, wanted: Wanted) -> Result<String, UnreadNumber> {
    let text = text.trim_matches(is_blank);
    let (text, is_percentage) = text.strip_suffix('%').map_or((text, false), |text| (text.trim_end(), true));
    let (outer_sign, text) = split_sign(text);
    let (currency, text) = split_currency(text);
    let (sign, digits) = if outer_sign.is_none() { split_sign(text) } else { (outer_sign, text) };
    // Most of those who write euros write a decimal comma.
    let magnitude = magnitude(digits, wanted, matches!(currency, Some("€" | "EUR")))?;
    if is_percentage {
        return Err(UnreadNumber::Ambiguous(UNCLEAR_PERCENT));
    }
    Ok(if sign == Some("-") { format!("-{magnitude}") } else { magnitude })
}

fn split_sign(text: &str) -> (Option<&'static str>, &str) {
    let minus = text.strip_prefix(['-', '−']).map(|rest| (Some("-"), rest));
    minus.or_else(|| text.strip_prefix('+').map(|rest| (Some("+"), rest))).unwrap_or((None, text))
}

fn split_currency(text: &str) -> (Option<&'static str>, &str) {
    if text.starts_with(|c: char| c.is_ascii_digit()) && text.ends_with(|c: char| c.is_ascii_digit()) {
        return (None, text);
    }
    let split = |currency| Some((Some(currency), text.strip_prefix(currency).or_else(|| text.strip_suffix(currency))?));
    CURRENCIES.into_iter().find_map(split).map_or((None, text), |(currency, rest)| (currency, rest.trim()))
}

fn magnitude(text: &str, wanted: Wanted, may_be_european: bool) -> Result<String, UnreadNumber> {
    if let Some(digits) = text.strip_prefix("0x").filter(|digits| !digits.starts_with('+')) {
        return u128::from_str_radix(digits, 16).map(|value| value.to_string()).map_err(|_| UnreadNumber::NoNumber);
    }
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let is_digits = |c: char| c.is_ascii_digit() || GROUP_MARKS.contains(&c);
    if !mantissa.chars().all(is_digits) || !mantissa.contains(|c: char| c.is_ascii_digit()) {
        return Err(UnreadNumber::NoNumber);
    }
    let (whole, fraction) = split_fraction(mantissa, wanted, may_be_european)?;
    let mut number = String::with_capacity(text.len() + 1);
    number.extend(whole.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0'));
    if number.is_empty() {
        number.push('0');
    }
    if !fraction.is_empty() {
        number.extend([".", fraction]);
    }
    number.push_str(exponent);
    if is_json_number(&number) { Ok(number) } else { Err(UnreadNumber::NoNumber) }
}

/// The whole part, whose groups are well formed, and what follows the decimal mark.
fn split_fraction(text: &str, wanted: Wanted, may_be_european: bool) -> Result<(&str, &str), UnreadNumber> {
    let is_plain = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    let Some((whole, last)) = text.rsplit_once(['.', ',']) else {
        return if is_plain(text) || is_grouped(text) { Ok((text, "")) } else { Err(UnreadNumber::NoNumber) };
    };
    let mark = if text[whole.len()..].starts_with(',') { ',' } else { '.' };
    match (is_plain(whole), mark, is_grouped(text)) {
        (true, '.', true) if wanted == Wanted::Integer || may_be_european => {
            Err(UnreadNumber::Ambiguous(UNCLEAR_POINT))
        }
        (true, '.', _) => Ok((whole, last)),
        (true, _, true) if wanted == Wanted::Any && may_be_european => Err(UnreadNumber::Ambiguous(UNCLEAR_COMMA)),
        (_, _, true) => Ok((text, "")),
        // Beside another mark that groups thousands, this one can only be decimal.
        (false, ..) if is_grouped(whole) && !whole.contains(mark) => Ok((whole, last)),
        (_, ',', _) if is_plain(last) => Err(UnreadNumber::Ambiguous(UNCLEAR_COMMA)),
        _ => Err(UnreadNumber::NoNumber),
    }
}

/// Whether `text` is digits in threes, with one mark between them.
pub(super) fn is_grouped(text: &str) -> bool {
    let Some(mark) = text.chars().find(|c| GROUP_MARKS.contains(c)) else { return false };
    let is_group = |(index, group): (usize, &str)| {
        let has_length = if index == 0 { (1..=3).contains(&group.len()) } else { group.len() == 3 };
        has_length && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    !text.starts_with('0') && text.split(mark).enumerate().all(is_group)
}
