//! The types of other crates, and those of std that travel as strings.

use super::zoo::Visitor;
use baml_schema::{BamlSchema, Base64, ByteList};
use std::net;

#[derive(BamlSchema)]
pub struct Buffers {
    #[baml(via = Base64)]
    pub frozen: bytes::Bytes,
    #[baml(via = ByteList)]
    pub growing: Option<bytes::BytesMut>,
}

pub fn for_each_type(visitor: &mut impl Visitor) {
    macro_rules! visit {
        ($($ty:ty),* $(,)?) => { $(visitor.visit::<$ty>(stringify!($ty));)* };
    }
    visit! {
        chrono::DateTime<chrono::Utc>, chrono::DateTime<chrono::FixedOffset>, chrono::NaiveDateTime, chrono::NaiveDate,
        chrono::NaiveTime, chrono::TimeDelta, chrono::Weekday, chrono::Month,
        time::OffsetDateTime, time::UtcDateTime, time::PrimitiveDateTime, time::Date, time::Time, time::Duration,
        time::Weekday, time::Month,
        jiff::Timestamp, jiff::ZonedDateTime, jiff::civil::DateTime, jiff::civil::Date, jiff::civil::Time,
        jiff::SignedDuration, jiff::Span,
        uuid::Uuid, url::Url, rust_decimal::Decimal, num_bigint::BigInt, num_bigint::BigUint, Buffers,
        indexmap::IndexMap<uuid::Uuid, Option<rust_decimal::Decimal>>, indexmap::IndexSet<chrono::NaiveDate>,
        net::IpAddr, net::Ipv4Addr, net::Ipv6Addr, net::SocketAddr, net::SocketAddrV4, net::SocketAddrV6,
        std::time::Duration,
    }
}
