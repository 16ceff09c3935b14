//! The stored values of std's types and of the library's own. Most are roots that get an envelope.

use super::fixture::Fixture;
use baml_schema::{Audio, Base64, ByteList, Image, Pdf, Video};
use serde_json::{Map, Value, json};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::Infallible;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

pub fn check(fixture: &mut Fixture) {
    scalars(fixture);
    containers(fixture);
    pointers(fixture);
    addresses_and_durations(fixture);
    media_and_bytes(fixture);
    json_values(fixture);
}

pub fn map<V, const N: usize>(entries: [(&str, V); N]) -> BTreeMap<String, V> {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn scalars(fixture: &mut Fixture) {
    macro_rules! extremes {
        ($($ty:ident)*) => {$(
            fixture.check(stringify!($ty), [$ty::MIN, 1, $ty::MAX]);
            fixture.check(concat!("NonZero ", stringify!($ty)), [NonZero::<$ty>::MIN, NonZero::<$ty>::MAX]);
        )*};
    }
    extremes!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128);
    fixture.check("isize and usize", (i32::MIN as isize, u32::MAX as usize, NonZero::<usize>::MIN));
    fixture.check("f32", [f32::MIN, -0.0, 0.0, 1e-45, f32::MIN_POSITIVE, 0.1, 16_777_216.0, f32::MAX]);
    fixture.check("f64", [f64::MIN, -0.0, 0.0, 5e-324, f64::MIN_POSITIVE, 0.9557234406746735, 30.0, 1e21, f64::MAX]);
    fixture.check("char", ['\0', '"', '\\', 'é', '😀', char::MAX]);
    fixture.check("escapes", "\"\\/\u{8}\u{c}\n\r\t\0\u{1f}\u{7f}é\u{2028}\u{feff}😀".to_owned());
    fixture.check("strings like other values", ["", " ", "null", "true", "12", "{\"a\":1}"].map(String::from));
    fixture.check("PathBuf", PathBuf::from("../a b/c\\d.txt"));
    fixture.check("root bool", false);
    fixture.check("root integer", u64::MAX);
    fixture.check("root bigint", i128::MIN);
    fixture.check("root float", -1.5e-7);
    fixture.check("root empty string", String::new());
    fixture.check("root unit", ());
    fixture.check("root PhantomData", PhantomData::<u8>);
}

fn containers(fixture: &mut Fixture) {
    fixture.check("root None", None::<u8>);
    fixture.check("root Some", Some(0u8));
    fixture.check("root None of a map", None::<BTreeMap<String, u8>>);
    fixture.check("root Some empty map", Some(map::<u8, 0>([])));
    fixture.check("root Some map", Some(map([("a", 1u8)])));
    fixture.check("nested Option", [None, Some(Some(1u8))]);
    fixture.check("only null", (None::<Infallible>, None::<Vec<u8>>, Vec::<Infallible>::new()));
    fixture.check("Vec", vec![vec![], vec![Some(1u16), None]]);
    fixture.check("empty Vec", Vec::<bool>::new());
    fixture.check("VecDeque", VecDeque::from([3u8, 1, 2]));
    fixture.check("BTreeSet", BTreeSet::from([(1u8, 'a'), (2, 'b')]));
    fixture.check_eq("HashSet", HashSet::from([-1i8, 0, 1]));
    fixture.check("array", ([[1u8, 2], [3, 4]], [true; 0]));
    fixture.check("empty map", map::<u8, 0>([]));
    fixture.check("BTreeMap", map([("", map([])), ("a/b~\"c\"\n", map([("x", None), ("y", Some(1u8))]))]));
    fixture.check("map with an envelope's key", map([("value", map([("key", 1u8), ("value", 2)]))]));
    fixture.check("map with char keys", BTreeMap::from([('a', true)]));
    fixture.check_eq("HashMap", HashMap::from([("a".to_owned(), vec![1u16]), ("b".to_owned(), vec![])]));
    fixture.check("tuple of one", (1u8,));
    fixture.check("uniform tuple", (1u8, 2u8, 3u8));
    fixture.check("tuple of twelve", (1u8, -2i8, 3.5, true, 'c', (), 7u16, 8u32, 9u64, 10i128, [11u8], (12u8, false)));
    fixture.check("tuple with None", (None::<u8>, true, None::<char>, None::<f64>));
    fixture.check("uniform tuple with None", (Some(1u8), None::<u8>));
}

fn pointers(fixture: &mut Fixture) {
    fixture.check("pointers", (Box::new(1u8), Rc::new(2u8), Arc::new(3u8), Box::pin(4u8), Box::new(None::<u8>)));
    fixture.check("pointers to str", (Box::<str>::from("a"), Rc::<str>::from("b"), Arc::<str>::from("c")));
    fixture.check("pointers to slices", (Box::<[u16]>::from([1]), Rc::<[u16]>::from([2]), Arc::<[u16]>::from([3])));
    fixture.check("Cow", (Cow::Borrowed("a"), Cow::Borrowed(&[1u16][..]), Cow::Borrowed(Path::new("b"))));
    fixture.check("cells", (Cell::new(1u8), RefCell::new('b'), Mutex::new(vec![true]), RwLock::new(None::<u8>)));
}

fn addresses_and_durations(fixture: &mut Fixture) {
    let (v4, v6) = (Ipv4Addr::new(192, 0, 2, 1), Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1));
    fixture.check("Ipv4Addr", [Ipv4Addr::UNSPECIFIED, v4, Ipv4Addr::BROADCAST]);
    fixture.check("Ipv6Addr", [Ipv6Addr::UNSPECIFIED, v6, v4.to_ipv6_mapped(), Ipv6Addr::from_bits(u128::MAX)]);
    fixture.check("IpAddr keys", BTreeMap::from([(IpAddr::V4(v4), IpAddr::V6(v6)), (v6.into(), v4.into())]));
    fixture.check("SocketAddr", [SocketAddr::from((v4, 0)), SocketAddr::from((v6, u16::MAX))]);
    fixture.check("SocketAddrV4 and V6", (SocketAddrV4::new(v4, 80), SocketAddrV6::new(v6, 80, 0, 7)));
    fixture.check("Duration", [Duration::ZERO, Duration::from_millis(1500), Duration::MAX]);
    fixture.check("root Duration", Duration::from_nanos(1));
}

fn media_and_bytes(fixture: &mut Fixture) {
    fixture.check("Image", Image::from_url("https://example.com/a.png"));
    fixture.check("Audio", Audio::from_base64("audio/wav", "aGk=").with_name("hi.wav"));
    fixture.check("Video", vec![Video::from_url("v").with_mime("video/mp4")]);
    fixture.check("Pdf", Some(Pdf::from_url("").with_name("")));
    fixture.check("Base64", [vec![], vec![0], vec![255, 254], vec![251, 255, 191]].map(Base64));
    fixture.check("ByteList", [vec![], vec![0, 255]].map(ByteList));
}

fn json_values(fixture: &mut Fixture) {
    fixture.check("Value null", Value::Null);
    fixture.check("Value string", json!("{\"a\": \"\\n\"}"));
    fixture.check("Value list", json!([u64::MAX, i64::MIN, 1.0, -0.0, 1e300, true, null, "", [], {}]));
    fixture.check("Value empty object", json!({}));
    fixture.check("Value object", json!({"z": {"b": null}, "a": [1]}));
    fixture.check("Value with an envelope's key", json!({"value": null}));
    fixture.check("optional Value", [None, Some(json!(0))]);
    fixture.check("root None of Value", None::<Value>);
    fixture.check("Map of Value", Map::from_iter([("b".to_owned(), json!(null)), ("a".to_owned(), json!({"c": "d"}))]));
}
