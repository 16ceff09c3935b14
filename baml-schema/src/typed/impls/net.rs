//! IP and socket addresses, as the strings that serde writes.

use crate::scalar::{Scale, Text};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

/// The patterns admit all that the standard library parses, and little else.
macro_rules! pattern {
    (@v4) => { r"((25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])" };
    (@v6) => { "([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]*" };
    (@bracketed) => { concat!(r"\[", pattern!(@v6), r"(%[0-9]+)?\]") };
    (@port) => { ":[0-9]+" };
    (@$literal:literal) => { $literal };
    ($($part:tt)*) => { concat!("^", $(pattern!(@$part),)* "$") };
}

macro_rules! addresses {
    ($($ty:ty => $text:expr;)*) => {$(
        text_type!($ty, const { $text }, str::parse, <$ty>::to_string);
    )*};
}

addresses! {
    Ipv4Addr => Text::ranked("an IPv4 address", "ipv4", &Scale::IP);
    Ipv6Addr => Text::ranked("an IPv6 address", "ipv6", &Scale::IP);
    IpAddr => Text::ranked("an IP address", "ip", &Scale::IP).matching(pattern!("(" v4 "|" v6 ")"));
    SocketAddrV4 => socket("an IPv4 address and a port, such as \"192.0.2.1:80\"", pattern!(v4 port));
    SocketAddrV6 => socket("an IPv6 address and a port, such as \"[2001:db8::1]:80\"", pattern!(bracketed port));
    SocketAddr => socket("an IP address and a port, such as \"192.0.2.1:80\"", pattern!("(" v4 "|" bracketed ")" port));
}

const fn socket(expected: &'static str, pattern: &'static str) -> Text<&'static str> {
    Text::ranked(expected, "socket-address", &Scale::SOCKET).matching(pattern)
}
