//! The form in which a field travels, where that is not its type's own.

use super::merger::{Merger, conversion};
use crate::attr::values::CustomCode;
use crate::attr::{baml, serde};
use crate::inspect::{is_same_type, without_spaces};
use crate::model::{Conversion, SerdeCode};
use syn::Type;

/// Modules for `#[serde(with)]` that write just what the type's `BamlSchema` impl writes.
const OWN_FORMS: &[&str] = &[
    "rust_decimal::serde::str",
    "rust_decimal::serde::str_option",
    "time::serde::rfc3339",
    "time::serde::rfc3339::option",
    "uuid::serde::hyphenated",
];

impl Merger<'_> {
    /// Takes out of `serde` the custom code that the conversion runs or stands in for.
    pub fn field_conversion(
        &mut self,
        ty: &Type,
        baml: &mut baml::OnField,
        serde: &mut serde::OnField,
    ) -> Option<Conversion> {
        let has_text_keys = baml.keys.iter().any(|keys| keys.via_str.is_present());
        let has_via = baml.via.is_some() || baml.via_str.is_present() || has_text_keys;
        if let Some(via_serde) = baml.via_serde.take() {
            if has_via {
                self.errors
                    .add(via_serde.span, "`via_serde` leaves the whole field to serde. Remove `via` or `via_str`");
            }
            let mut path_of = |code: Option<CustomCode>| {
                let CustomCode { span, path } = code?;
                path.or_else(|| self.errors.keep(Err(syn::Error::new(span, "expected a path in quotes"))))
            };
            let [with, deserialize_with, serialize_with] =
                [serde.with.take(), serde.deserialize_with.take(), serde.serialize_with.take()].map(&mut path_of);
            self.serde_fields += 1;
            let (number, wire) = (self.serde_fields, via_serde.value.map_or_else(|| ty.clone(), |wire| wire.0));
            return Some(Conversion::Serde(Box::new(SerdeCode {
                number,
                is_own_form: is_same_type(&wire, ty),
                wire,
                with,
                deserialize_with,
                serialize_with,
            })));
        }
        if has_via {
            (serde.with, serde.serialize_with, serde.deserialize_with) = (None, None, None);
        }
        serde.with.take_if(|code| OWN_FORMS.contains(&without_spaces(&code.path).trim_start_matches("::")));
        // `via` with the field's own type only states that serde's custom code keeps that type's form.
        let values = conversion(baml.via.take().filter(|wire| !is_same_type(&wire.0, ty)), baml.via_str, self.errors);
        if has_text_keys { Some(Conversion::TextKeys(values.map(Box::new))) } else { values }
    }
}
