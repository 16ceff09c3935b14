//! A codec builds for a type with no JSON form, and says so when it is used.

use baml_schema::{Codec, ErrorKind};

fn main() {
    assert_eq!(Codec::<Vec<u8>>::new().json_schema().unwrap_err().kind(), ErrorKind::Unsupported);
}
