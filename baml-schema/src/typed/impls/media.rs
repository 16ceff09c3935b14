//! Images, audio, video and PDFs, as BAML's tagged object.

use super::prelude::*;
use crate::Codec;
use crate::source::derived::declare::{declared, fingerprint};
use crate::source::derived::records::record;
use crate::source::derived::types::{Body, Builtin, Definition, Fallback, Field, Omission, Style, Variant, Wire};
use crate::view::{Declaration, Fields, ShowView};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(BamlSchema, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[serde(rename_all = "lowercase")]
enum Source {
    Url,
    Base64,
}

/// `mime` is required and may be null, while `name` may be missing and is never null.
const fn fields(kind: Type) -> [Field; 5] {
    const MIME: Wire = Wire { fallback: Fallback::Refused, ..Wire::PLAIN };
    const NAME: Wire = Wire { fallback: Fallback::Custom, omission: Omission::OnRequest, ..Wire::PLAIN };
    [
        Field { name: "kind", ty: kind, ..Field::BLANK },
        Field { name: "source", ty: Source::TYPE, ..Field::BLANK },
        Field { name: "value", ty: String::TYPE, ..Field::BLANK },
        Field { name: "mime", ty: Option::<String>::TYPE, wire: &MIME, ..Field::BLANK },
        Field { name: "name", ty: String::TYPE, wire: &NAME, ..Field::BLANK },
    ]
}

macro_rules! media {
    ($($(#[$doc:meta])* $media:ident = $kind:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// On the wire it is `{"kind", "source", "value", "mime", "name"}`, where `source` is `"url"` or `"base64"`.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $media {
            source: Source,
            value: String,
            mime: Option<String>,
            name: Option<String>,
        }

        impl $media {
            /// Refers to the content by its URL.
            pub fn from_url(url: impl Into<String>) -> Self {
                $media { source: Source::Url, value: url.into(), mime: None, name: None }
            }

            /// Holds the content, which is Base64 already.
            pub fn from_base64(mime: impl Into<String>, base64: impl Into<String>) -> Self {
                $media { source: Source::Base64, value: base64.into(), mime: Some(mime.into()), name: None }
            }

            /// Sets the media type.
            #[must_use]
            pub fn with_mime(self, mime: impl Into<String>) -> Self {
                $media { mime: Some(mime.into()), ..self }
            }

            /// Sets the file name.
            #[must_use]
            pub fn with_name(self, name: impl Into<String>) -> Self {
                $media { name: Some(name.into()), ..self }
            }

            /// The URL, if that is the source.
            pub fn url(&self) -> Option<&str> {
                (self.source == Source::Url).then_some(&self.value)
            }

            /// The content in Base64, if that is the source.
            pub fn base64(&self) -> Option<&str> {
                (self.source == Source::Base64).then_some(&self.value)
            }

            /// The media type.
            pub fn mime(&self) -> Option<&str> {
                self.mime.as_deref()
            }

            /// The file name.
            pub fn name(&self) -> Option<&str> {
                self.name.as_deref()
            }
        }

        const _: () = {
            #[derive(BamlSchema)]
            #[baml(literal = $kind)]
            struct Kind;

            static DEFINITION: &Definition = &Definition {
                name: $kind,
                body: Body::Struct {
                    variant: Variant { name: $kind, style: Style::Named, fields: &fields(Kind::TYPE), ..Variant::BLANK },
                    tag: None,
                },
                inline: true,
                builtin: Some(Builtin::Media),
                ..Definition::BLANK
            };

            impl BamlSchema for $media {
                const TYPE: Type = declared(DEFINITION, fingerprint(0, $kind, &[]));
                type __Owned = Self;

                fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                    let (mut source, mut value, mut mime, mut name) = (None, None, None, None);
                    reader.fill(node, &mut [&mut None::<Kind>, &mut source, &mut value, &mut mime, &mut name])?;
                    Ok($media { source: source.ok_or(Stop)?, value: value.ok_or(Stop)?, mime: mime.flatten(), name })
                }
            }

            impl Reflect for $media {
                fn __view(&self) -> View<'_> {
                    record(self, DEFINITION, 0)
                }
            }

            impl Fields for $media {
                fn declaration(&self) -> &dyn Declaration {
                    &DEFINITION
                }

                fn field(&self, index: usize) -> View<'_> {
                    let fields: [&dyn Reflect; 5] = [&Kind, &self.source, &self.value, &self.mime, &self.name];
                    fields.get(index).map_or(View::FORMLESS, |field| field.view())
                }

                fn omits(&self, _name: usize) -> bool {
                    self.name.is_none()
                }

                fn show_default(&self, _name: usize, show: ShowView<'_>) {
                    show(View::Null);
                }
            }
        };

        impl Serialize for $media {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Codec::new().max_bytes(usize::MAX).encode_value(self).map_err(ser::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $media {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = serde_json::Value::deserialize(deserializer)?;
                Codec::new().max_bytes(usize::MAX).decode_value(&value).map_err(de::Error::custom)
            }
        }
    )*};
}

media! {
    /// An image, by URL or in Base64.
    Image = "image";
    /// A sound recording, by URL or in Base64.
    Audio = "audio";
    /// A video, by URL or in Base64.
    Video = "video";
    /// A PDF document, by URL or in Base64.
    Pdf = "pdf";
}
