//! Orders over strings, by which dates, durations, addresses and UUIDs compare.

use super::calendar::{Date, DateTime, Instant, Time};
use super::cursor::{Cursor, Flaw, take};
use super::duration::Duration;
use std::cmp::Ordering;
use std::net::{IpAddr, SocketAddr};

/// An order over strings. Types whose scales share a name compare with each other.
#[derive(Debug)]
pub struct Scale {
    pub name: &'static str,
    /// A literal on the scale, for a message.
    pub example: &'static str,
    pub rank: fn(&str) -> Option<Rank>,
    notation: Notation,
}

/// A place on a [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank {
    /// The IP version, or the months of a duration.
    group: i128,
    position: i128,
    /// The port and the scope of a socket address.
    detail: (u16, u32),
}

impl Rank {
    pub const fn at(position: i128) -> Rank {
        Rank { group: 0, position, detail: (0, 0) }
    }

    const fn of_bits(bits: u128) -> Rank {
        Rank::at(i128::MIN.wrapping_add_unsigned(bits))
    }

    fn of_address(address: IpAddr) -> Rank {
        match address {
            IpAddr::V4(address) => Rank { group: 4, ..Rank::at(address.to_bits().into()) },
            IpAddr::V6(address) => Rank { group: 6, ..Rank::of_bits(address.to_bits()) },
        }
    }

    fn of_socket(socket: SocketAddr) -> Rank {
        let scope = if let SocketAddr::V6(socket) = socket { socket.scope_id() } else { 0 };
        Rank { detail: (socket.port(), scope), ..Rank::of_address(socket.ip()) }
    }
}

#[derive(Clone, Copy, Debug)]
enum Notation {
    Instant,
    DateTime,
    Date,
    Time,
    Duration,
    Uuid,
    /// The standard library parses it, though not in `const` code.
    Address,
}

macro_rules! scales {
    ($($scale:ident = $name:literal, $example:literal, $notation:ident $(, $rank:expr)?;)*) => {
        impl Scale {$(
            pub const $scale: Scale = Scale {
                name: $name,
                example: $example,
                rank: scales!(@rank $notation $($rank)?),
                notation: Notation::$notation,
            };
        )*}
    };
    (@rank $notation:ident) => { |text| Notation::$notation.rank(text).ok() };
    (@rank $notation:ident $rank:expr) => { $rank };
}

scales! {
    INSTANT = "date-time", "2024-01-31T09:30:00Z", Instant;
    DATE_TIME = "local date-time", "2024-01-31T09:30:00", DateTime;
    DATE = "date", "2024-01-31", Date;
    TIME = "time of day", "09:30:00", Time;
    DURATION = "duration", "PT1H30M", Duration;
    UUID = "UUID", "67e55044-10b1-426f-9247-bb680e5fe0c8", Uuid;
    IP = "IP address", "192.0.2.1", Address, |text| text.parse().ok().map(Rank::of_address);
    SOCKET = "socket address", "192.0.2.1:80", Address, |text| text.parse().ok().map(Rank::of_socket);
}

impl Scale {
    /// Whether a literal may be on the scale. Of an address, only the alphabet is known before run time.
    pub const fn admits(&self, literal: &str) -> bool {
        self.notation.rank(literal).is_ok()
    }

    /// `None` for two durations whose order depends on the length of a month.
    pub fn order(&self, a: Rank, b: Rank) -> Option<Ordering> {
        match self.notation {
            Notation::Duration => Duration { months: a.group - b.group, nanoseconds: a.position - b.position }.sign(),
            _ => Some(a.cmp(&b)),
        }
    }
}

impl Notation {
    const fn rank(self, text: &str) -> Result<Rank, Flaw> {
        Ok(Rank::at(match self {
            // A bare date stands for its midnight, which for an instant is in UTC.
            Notation::Instant | Notation::DateTime if Date::parse(text).is_ok() => {
                DateTime::midnight(take!(Date::parse(text))).position()
            }
            Notation::Instant => take!(Instant::parse_zoned(text)).position(),
            Notation::DateTime => take!(DateTime::parse(text)).position(),
            Notation::Date => take!(Date::parse(text)).position(),
            Notation::Time => take!(Time::parse(text)).position(),
            Notation::Duration => {
                let Duration { months, nanoseconds } = take!(Duration::parse(text));
                return Ok(Rank { group: months, ..Rank::at(nanoseconds) });
            }
            Notation::Uuid => return Ok(Rank::of_bits(take!(uuid(text)))),
            Notation::Address => {
                let mut cursor = Cursor::new(text);
                while cursor.eat(b"0123456789abcdefABCDEF.:[]%") {}
                take!(cursor.end(0))
            }
        }))
    }
}

/// Thirty-two hexadecimal digits, with or without hyphens.
const fn uuid(text: &str) -> Result<u128, Flaw> {
    let (mut bytes, mut bits, mut count) = (text.as_bytes(), 0, 0);
    while let [byte, rest @ ..] = bytes {
        match (*byte as char).to_digit(16) {
            Some(digit) => (bits, count) = (bits << 4 | digit as u128, count + 1),
            None if *byte == b'-' => {}
            None => return Err(Flaw::Form),
        }
        bytes = rest;
    }
    if count == 32 { Ok(bits) } else { Err(Flaw::Form) }
}
