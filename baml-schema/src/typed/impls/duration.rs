//! The standard library's `Duration`, as the object that serde writes.

use super::prelude::*;
use crate::scalar::IntRange;
use crate::source::derived::declare::{declared, fingerprint};
use crate::source::derived::records::record;
use crate::source::derived::types::{Body, Builtin, Definition, Field, Style, Variant};
use crate::view::{Declaration, Fields};
use std::time::Duration;

/// Less than a second, in nanoseconds.
#[derive(Clone, Copy)]
pub(super) struct Nanos(pub u32);

impl Nanos {
    const RANGE: IntRange = IntRange { min: 0, max: 999_999_999, excludes_zero: false };
}

impl BamlSchema for Nanos {
    const TYPE: Type = Type::of(Shape::Int(&Nanos::RANGE));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        reader.integer(node, |value| (0..=Nanos::RANGE.max).contains(&value).then_some(Nanos(value as u32)))
    }
}

impl Reflect for Nanos {
    fn __view(&self) -> View<'_> {
        View::UInt(self.0.into())
    }
}

/// Constraints read the fields by these names.
pub(super) const fn fields(secs: Type) -> [Field; 2] {
    [Field { name: "secs", ty: secs, ..Field::BLANK }, Field { name: "nanos", ty: Nanos::TYPE, ..Field::BLANK }]
}

pub(super) const fn definition(name: &'static str, style: Style, fields: &'static [Field]) -> Definition {
    Definition {
        name,
        body: Body::Struct { variant: Variant { name, style, fields, closed: true, ..Variant::BLANK }, tag: None },
        builtin: Some(Builtin::Duration),
        ..Definition::BLANK
    }
}

pub(super) static DEFINITION: &Definition = &definition("Duration", Style::Named, &fields(u64::TYPE));

/// Constraints put a record with this definition on the scale of durations.
pub(super) fn view(fields: &dyn Fields) -> View<'_> {
    record(fields, DEFINITION, 0)
}

impl BamlSchema for Duration {
    const TYPE: Type = declared(DEFINITION, fingerprint(0, "std::time::Duration", &[]));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let (mut secs, mut nanos) = (None, None);
        reader.fill(node, &mut [&mut secs, &mut nanos])?;
        secs.zip(nanos).map(|(secs, Nanos(nanos))| Duration::new(secs, nanos)).ok_or(Stop)
    }
}

impl Reflect for Duration {
    fn __view(&self) -> View<'_> {
        view(self)
    }
}

impl Fields for Duration {
    fn declaration(&self) -> &dyn Declaration {
        &DEFINITION
    }

    fn field(&self, index: usize) -> View<'_> {
        View::UInt(if index == 0 { self.as_secs() } else { self.subsec_nanos().into() })
    }
}
