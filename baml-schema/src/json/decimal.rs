//! The exact value of a number, worked out from its digits.

use std::cmp::Ordering;

/// The exact value of a number's text: `digits` times ten to the `exponent`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Decimal {
    pub negative: bool,
    /// Without leading or trailing zeros, and so empty for zero.
    pub digits: String,
    pub exponent: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotInteger {
    Fraction,
    TooLong,
}

impl Decimal {
    /// `text` must have the form of a JSON number, though leading zeros will do.
    pub fn parse(text: &str) -> Decimal {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // Far beyond any input's length, so that the sums below cannot overflow.
        const HUGE: i64 = i64::MAX / 4;
        let overflowed = if exponent.starts_with('-') { -HUGE } else { HUGE };
        let exponent = exponent.parse().map_or(overflowed, |exponent: i64| exponent.clamp(-HUGE, HUGE));
        let all = [whole.trim_start_matches('-'), fraction].concat();
        let significant = all.trim_end_matches('0');
        let exponent = exponent - fraction.len() as i64 + (all.len() - significant.len()) as i64;
        let digits = significant.trim_start_matches('0').to_owned();
        let is_zero = digits.is_empty();
        Decimal { negative: whole.starts_with('-') && !is_zero, digits, exponent: if is_zero { 0 } else { exponent } }
    }

    /// Its plain digits, if it is a whole number of at most `max_digits`.
    pub fn integer(&self, max_digits: usize) -> Result<String, NotInteger> {
        if self.exponent < 0 {
            return Err(NotInteger::Fraction);
        }
        if self.magnitude() > i64::try_from(max_digits).unwrap_or(i64::MAX) {
            return Err(NotInteger::TooLong);
        }
        let zeros = "0".repeat(if self.digits.is_empty() { 1 } else { self.exponent as usize });
        Ok([if self.negative { "-" } else { "" }, &self.digits, &zeros].concat())
    }

    /// Rounds half away from zero, to `places` after the point.
    pub fn rounded(&self, places: i64) -> Decimal {
        let Ok(kept) = usize::try_from(self.magnitude() + places) else { return Decimal::parse("0") };
        let Some(&first_dropped) = self.digits.as_bytes().get(kept) else { return self.clone() };
        let (sign, kept) = (if self.negative { "-" } else { "" }, &self.digits[..kept]);
        if first_dropped < b'5' {
            return Decimal::parse(&format!("{sign}0{kept}e{}", -places));
        }
        // Adding one turns the trailing nines into zeros.
        let head = kept.trim_end_matches('9');
        let (before, last) = head.split_at(head.len().saturating_sub(1));
        let (raised, zeros) = (last.parse().unwrap_or(0) + 1, (kept.len() - head.len()) as i64);
        Decimal::parse(&format!("{sign}{before}{raised}e{}", zeros - places))
    }

    /// How many digits stand before the point.
    fn magnitude(&self) -> i64 {
        self.digits.len() as i64 + self.exponent
    }

    fn sign(&self) -> i8 {
        if self.negative { -1 } else { i8::from(!self.digits.is_empty()) }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Decimal) -> Ordering {
        let size = (self.magnitude(), &self.digits).cmp(&(other.magnitude(), &other.digits));
        self.sign().cmp(&other.sign()).then(if self.negative { size.reverse() } else { size })
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Decimal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
