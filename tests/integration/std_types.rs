//! The standard library's addresses and `Duration`, against serde and their own order.

pub mod checks;

use baml_schema::{BamlSchema, ErrorKind};
use checks::{agrees_with_serde, assert_divides, failure_of, orders_as_rust, read, refusal};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use serde_json::json;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::time::Duration;

fn addresses() -> (Vec<Ipv4Addr>, Vec<Ipv6Addr>) {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut v4 = vec![Ipv4Addr::UNSPECIFIED, Ipv4Addr::BROADCAST, [9, 0, 0, 0].into(), [10, 0, 0, 0].into()];
    let mut v6 = vec![Ipv6Addr::UNSPECIFIED, Ipv6Addr::LOCALHOST, u128::MAX.into(), v4[3].to_ipv6_mapped()];
    for _ in 0..12 {
        v4.push(rng.random::<u32>().into());
        v6.push([(); 8].map(|()| if rng.random() { rng.random() } else { 0u16 }).into());
    }
    (v4, v6)
}

#[test]
fn addresses_agree_with_serde_and_with_their_own_order() {
    let (v4, v6) = addresses();
    let any: Vec<IpAddr> = v4.iter().map(|&ip| ip.into()).chain(v6.iter().map(|&ip| ip.into())).collect();
    agrees_with_serde(&v4);
    agrees_with_serde(&v6);
    agrees_with_serde(&any);
    orders_as_rust(&any);

    let mut sockets: Vec<_> = any.iter().flat_map(|&ip| [9, 65535].map(|port| SocketAddr::new(ip, port))).collect();
    sockets.push(SocketAddrV6::new(Ipv6Addr::LOCALHOST, 9, 0, 3).into());
    agrees_with_serde(&sockets);
    agrees_with_serde(&[SocketAddrV4::new(v4[1], 0)]);
    agrees_with_serde(&[SocketAddrV6::new(v6[3], 443, 0, 7)]);
    orders_as_rust(&sockets);
}

#[test]
fn addresses_have_formats() {
    assert_eq!(Ipv4Addr::json_schema(), json!({"type": "string", "format": "ipv4"}));
    assert_eq!(Ipv6Addr::json_schema(), json!({"type": "string", "format": "ipv6"}));
    assert_eq!(IpAddr::json_schema()["format"], "ip");
    assert_eq!(SocketAddr::json_schema()["format"], "socket-address");
}

#[test]
fn a_pattern_admits_every_spelling_that_decodes() {
    let schema = crate::support::validator(&IpAddr::json_schema());
    for text in ["::", "1:2:3:4:5:6:7::", "::2:3:4:5:6:7:8", "0001:A:b::", "1:2:3:4:5:6:192.0.2.1", "0.0.0.0"] {
        read::<IpAddr>(text);
        assert!(schema.is_valid(&json!(text)), "{text}");
    }
    for text in ["", "example.com", "256.0.0.1", "01.2.3.4", "1.2.3", " 1.2.3.4", "192.0.2.1:80"] {
        assert!(refusal::<IpAddr>(text).starts_with("expected an IP address"));
        assert!(!schema.is_valid(&json!(text)), "{text}");
    }
}

#[test]
fn addresses_compare_with_literals_by_value() {
    assert_divides!(Ipv4Addr, "'10.0.0.0' <= this <= '10.255.255.255'", ["10.9.0.1"], ["100.0.0.1", "9.0.0.1"]);
    assert_divides!(IpAddr, "this not in ['0:0::1', '192.0.2.1']", ["::2", "192.0.2.2"], ["::1", "192.0.2.1"]);
    assert_divides!(SocketAddr, "this > '192.0.2.1:80'", ["192.0.2.1:443"], ["192.0.2.1:9"]);
    assert_divides!(Ipv6Addr, "this|startswith('fe80:')", ["FE80:0::1"], ["::1"]);
}

#[test]
fn two_spellings_of_one_address_are_a_repeated_key() {
    assert_eq!(BTreeMap::<IpAddr, u8>::from_json(r#"{"0::1": 1}"#).unwrap().to_json().unwrap(), r#"{"::1":1}"#);
    assert!(BTreeMap::<IpAddr, u8>::from_json(r#"{"0::1": 1, "::1": 2}"#).is_err());
}

#[test]
fn durations_agree_with_serde_and_with_their_own_order() {
    let durations =
        [Duration::ZERO, Duration::new(1, 999_999_999), Duration::new(2, 1), Duration::new(10, 0), Duration::MAX];
    agrees_with_serde(&durations);
    orders_as_rust(&durations);
}

#[test]
fn a_duration_decodes_exactly_what_its_schema_admits() {
    let schema = crate::support::validator(&Duration::json_schema());
    for (document, is_valid) in [
        (json!({"nanos": 999_999_999, "secs": u64::MAX}), true),
        (json!({"secs": 1, "nanos": 1_000_000_000}), false),
        (json!({"secs": -1, "nanos": 0}), false),
        (json!({"secs": 1}), false),
        (json!({"secs": 1, "nanos": 0, "millis": 5}), false),
        (json!(1.5), false),
    ] {
        assert_eq!(schema.is_valid(&document), is_valid, "{document}");
        let failure = Duration::from_json(&document.to_string()).err().map(|error| error.kind());
        assert_eq!(failure, (!is_valid).then_some(ErrorKind::Shape), "{document}");
    }
}

#[test]
fn constraints_read_a_durations_fields() {
    assert_eq!(failure_of!(Duration = Duration::from_millis(1500), "this.secs == 1 and this.nanos == 500000000"), None);
    assert!(failure_of!(Duration = Duration::from_secs(61), "this.secs <= 60").is_some());
}

#[test]
fn durations_compare_with_literals_by_length() {
    let ninety = Duration::from_secs(90);
    assert_eq!(failure_of!(Duration = ninety, "'PT1M' < this <= 'PT1.5M' and this == '90.0'"), None);
    assert!(failure_of!(Duration = ninety + Duration::from_nanos(1), "this <= 'PT1M30S'").is_some());
    let is_listed = |duration| {
        failure_of!(Duration = duration, "this in ['1', '2', '3', '4', '5', '6', '7', '8', 'PT1M30S']").is_none()
    };
    assert!(is_listed(ninety) && !is_listed(ninety * 2));
}
