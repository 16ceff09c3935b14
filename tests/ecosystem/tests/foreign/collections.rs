//! indexmap's collections, and byte buffers.

use crate::checks::{agrees_with_serde, failure_of};
use crate::types::foreign::Buffers;
use baml_schema::{BamlSchema, Codec, ErrorKind};
use bytes::Bytes;
use indexmap::{IndexMap, IndexSet};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn they_keep_the_documents_order() {
    let map = IndexMap::<String, IndexSet<u8>>::from_json(r#"{"z": [3, 1, 2], "a": []}"#).unwrap();
    assert_eq!(map.to_json().unwrap(), r#"{"z":[3,1,2],"a":[]}"#);
    agrees_with_serde(&[map]);
    assert_eq!(IndexMap::<String, IndexSet<u8>>::json_schema(), BTreeMap::<String, BTreeSet<u8>>::json_schema());
}

#[test]
fn repeats_are_refused() {
    assert_eq!(IndexSet::<u8>::from_json("[3, 1, 3]").unwrap_err().issues()[0].path(), "/2");
    assert!(IndexMap::<String, u8>::from_json(r#"{"a": 1, "a": 2}"#).is_err());
}

#[test]
fn constraints_functions_and_conversions_reach_inside() {
    fn is_even(number: &u8) -> bool {
        number.is_multiple_of(2)
    }

    #[derive(BamlSchema, Debug)]
    struct Holder {
        #[baml(each(constraint = "is_even(this)"))]
        set: IndexSet<u8>,
        #[baml(keys(constraint = "this|length == 1"), each(constraint = "is_even(this)"))]
        map: IndexMap<String, u8>,
        #[baml(via_str)]
        spelt: IndexMap<String, IndexSet<u8>>,
    }

    let error = Holder::from_json(r#"{"set": [8, 7, 2], "map": {"zz": 2, "a": 1}, "spelt": {}}"#).unwrap_err();
    let mut paths: Vec<_> = error.issues().iter().map(|issue| issue.path()).collect();
    paths.sort();
    assert_eq!(paths, ["/map/a", "/map/zz", "/set/1"]);

    let json = r#"{"set":[],"map":{},"spelt":{"b":["9","1"],"a":[]}}"#;
    let holder = Holder::from_json(json).unwrap();
    assert_eq!((holder.spelt["b"][0], holder.to_json().unwrap().as_str()), (9, json));
}

#[test]
fn buffers_have_a_form_only_by_conversion() {
    assert_eq!(Codec::<Bytes>::new().json_schema().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Bytes::TYPE, Vec::<u8>::TYPE);
    let json = r#"{"frozen":"aGk=","growing":[1,255]}"#;
    let buffers = Buffers::from_json(json).unwrap();
    assert_eq!((&buffers.frozen[..], buffers.growing.as_deref()), (&b"hi"[..], Some(&[1, 255][..])));
    assert_eq!(buffers.to_json().unwrap(), json);
    assert_eq!(failure_of!(Option<Bytes> = Some(buffers.frozen), "this|length == 2 and this[0] == 104"), None);
}
