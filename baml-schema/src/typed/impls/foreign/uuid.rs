//! UUIDs, in lowercase with hyphens.

use crate::scalar::{Scale, Text};
use uuid::Uuid;

const UUID: Text<&'static str> = Text::ranked("a UUID", "uuid", &Scale::UUID);

text_type!(Uuid, UUID, Uuid::parse_str, Uuid::to_string);
