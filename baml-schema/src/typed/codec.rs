//! A type's schema, decoder and encoder under one set of settings.

use super::api::Api;
use super::dyn_type::DynType;
use super::items::Items;
use super::reply::Reply;
use super::schema_trait::{BamlSchema, defaults, filled, rust_type};
use super::settings::{RunTimeTypes, Settings};
use super::stream::Stream;
use super::toolset::Tools;
use crate::constraint::copy;
use crate::error::Error;
use crate::json::Limits;
use crate::naming::Naming;
use crate::schema::dialect::Dialect;
use crate::source::derived::compile_time::check_unwritten;
use crate::source::derived::types::Type;
use serde_json::Value;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The shortest limit that a provider puts on a tool's or format's name.
const MAX_NAME_CHARS: usize = 64;

/// The settings for a type's schema, decoder and encoder, so that those always match.
///
/// It compiles for a `T` with no JSON form, and reports that as [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported). It is
/// cheap to make, since what it works out about `T` is kept for the life of the program.
///
/// ```
/// use baml_schema::{BamlSchema, Codec};
///
/// #[derive(BamlSchema)]
/// #[baml(refs(labels = "Vec<String>"))]
/// struct Ticket {
///     #[baml(constraint = "this in labels")]
///     label: String,
/// }
///
/// let codec = Codec::<Ticket>::new().bind("labels", ["bug", "idea"]);
/// assert_eq!(codec.json_schema()?["properties"]["label"]["enum"][1], "idea");
/// assert_eq!(codec.decode(r#"{"label": "bug"}"#)?.label, "bug");
/// assert!(codec.decode(r#"{"label": "rant"}"#).is_err());
/// # Ok::<(), baml_schema::Error>(())
/// ```
pub struct Codec<T: ?Sized> {
    pub(crate) settings: Settings,
    ty: PhantomData<fn() -> Box<T>>,
}

impl<T: BamlSchema + ?Sized> Codec<T> {
    /// The neutral dialect, aliased naming, 128 levels and 64 MiB.
    #[must_use]
    pub fn new() -> Self {
        // Here and not in `defaults`, so that the compiler's error shows the caller's line.
        const { check_unwritten(&T::TYPE) };
        Codec { settings: Settings::new(rust_type::<T>()), ty: PhantomData }
    }

    /// Sets the names that fields and variants go by.
    #[must_use]
    pub fn naming(mut self, naming: Naming) -> Self {
        self.settings.naming = naming;
        self
    }

    /// Sets the provider that the schema, and so the JSON, is shaped for.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.settings.dialect = dialect;
        self
    }

    /// Sets the format of the requests that it is for, and the dialect that goes with that. A later
    /// [`dialect`](Self::dialect) overrides the dialect.
    #[must_use]
    pub fn api(self, api: Api) -> Self {
        Codec { settings: self.settings.with_api(api), ty: PhantomData }
    }

    /// Gives a value to `name`, which the type's constraints declare in `#[baml(refs(..))]`, wherever no field binds it.
    /// The value is copied, so a borrow will do.
    #[must_use]
    pub fn bind(mut self, name: &str, value: impl BamlSchema) -> Self {
        fn type_of<V: BamlSchema>(_: &V) -> &'static Type {
            &V::TYPE
        }
        let layers = self.settings.limits.layers().max(Limits::DEFAULT.layers());
        self.settings.bindings.insert(name, type_of(&value), copy(&value.__view(), layers).ok());
        self
    }

    /// Gives a type to the fields that have `#[baml(dynamic = name)]`.
    ///
    /// A name that no field has, or a type whose values a field cannot hold, makes every method fail with
    /// [`Unbound`](crate::ErrorKind::Unbound). Such a codec is costly to make, so keep it for
    /// the next document.
    #[must_use]
    pub fn define(mut self, name: &str, ty: &DynType) -> Self {
        self.settings.define(name, ty.blueprint.clone());
        self
    }

    /// Tells the model the rules, where it would otherwise learn them only from feedback.
    ///
    /// The [`output_format`](Self::output_format) gains the defaults that the schema shows, every hard constraint, and
    /// up to 200 values of a list such as that in `this in categories`. The schema's descriptions gain the constraints
    /// that no keyword says. A constraint is told by its `message` if that has no `{..}`, and else by its expression.
    #[must_use]
    pub fn state_rules(mut self, is_on: bool) -> Self {
        self.settings.states_rules = is_on;
        self
    }

    /// Sets how many objects and lists may nest. Each level takes stack, so a limit far above the
    /// default of 128 needs a thread with more of it.
    #[must_use]
    pub fn max_depth(mut self, levels: usize) -> Self {
        self.settings.limits.depth = levels;
        self
    }

    /// Sets how long the JSON may be, when decoding and encoding. The default is 64 MiB.
    #[must_use]
    pub fn max_bytes(mut self, bytes: usize) -> Self {
        self.settings.limits.bytes = bytes;
        self
    }

    /// The JSON Schema. A ref that only this codec binds counts as a literal in it.
    pub fn json_schema(&self) -> Result<Value, Error> {
        self.settings.json_schema()
    }

    /// The members to merge into a request for structured output. It is
    /// [`Unsupported`](crate::ErrorKind::Unsupported) without an [`api`](Self::api) that has that.
    ///
    /// ```
    /// use baml_schema::{Codec, tools::Api};
    ///
    /// let members = Codec::<Vec<String>>::new().api(Api::Ollama).response_format()?;
    /// assert_eq!(members, serde_json::json!({"format": {"type": "array", "items": {"type": "string"}}}));
    /// # Ok::<(), baml_schema::Error>(())
    /// ```
    pub fn response_format(&self) -> Result<Value, Error> {
        self.settings.response_format(&self.name())
    }

    /// The variants of the enum `T` as tools, with this codec's settings. Call [`api`](Self::api) first.
    #[must_use]
    pub fn tools(&self) -> Tools<T>
    where
        T: Sized,
    {
        Tools::with(self.settings.clone())
    }

    /// Gives now the errors that do not depend on the input, so that they come before a paid request: a type that the
    /// dialect refuses, a ref that is not bound, or a dynamic field with no type.
    pub fn prepare(&self) -> Result<(), Error> {
        self.settings.prepare()
    }

    /// The type as BAML shows it in a prompt, in this codec's naming and dialect.
    pub fn output_format(&self) -> Result<String, Error> {
        self.settings.output_format()
    }

    /// The type's name, fit for a provider's tool or format name: up to 64 ASCII letters, digits,
    /// `_` and `-`, starting with a letter or `_`. `Vec<Page<User>>` is `Page_User_list`.
    pub fn name(&self) -> String {
        let slug = self.settings.slug();
        let lead = (!slug.starts_with(|c: char| c.is_ascii_alphabetic())).then_some('_');
        let chars =
            slug.trim_start_matches('_').chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
        lead.into_iter().chain(chars).take(MAX_NAME_CHARS).collect()
    }

    /// Decodes JSON exactly as the schema says, and runs the constraints.
    pub fn decode(&self, json: &str) -> Result<T, Error>
    where
        T: Sized,
    {
        filled(|slot| self.settings.decode(json, slot)).map(|(value, ())| value)
    }

    /// Decodes a parsed value, as [`decode`](Self::decode) would its text.
    pub fn decode_value(&self, value: &Value) -> Result<T, Error>
    where
        T: Sized,
    {
        self.decode(&self.settings.text_of(value)?)
    }

    /// Reads a model's reply, repairing its spelling and never its meaning, and runs the constraints.
    ///
    /// It finds the answer among fences, prose and reasoning, reads loose syntax, and fits keys, names
    /// and numbers to the type. Besides the errors of [`decode`](Self::decode), a reply that is cut off
    /// is [`Incomplete`](crate::ErrorKind::Incomplete), a refusal is [`NoAnswer`](crate::ErrorKind::NoAnswer), and one that could mean two
    /// values is [`Ambiguous`](crate::ErrorKind::Ambiguous).
    pub fn decode_reply(&self, reply: &str) -> Result<Reply<T>, Error>
    where
        T: Sized,
    {
        Reply::read(|slot| self.settings.decode_reply(reply, slot))
    }

    /// Reads a tool call's arguments as real clients send them, and runs the constraints.
    ///
    /// The text is the arguments: nothing is looked for in it, and text beside them is an error. Loose syntax and
    /// spelling are repaired as in a reply, such as a number or a list inside a string. No text, or null, is `{}`. Null
    /// for a field with a default is that default, and `""` for an optional that cannot be that string is `None`.
    pub fn decode_arguments(&self, arguments: &str) -> Result<Reply<T>, Error>
    where
        T: Sized,
    {
        Reply::read(|slot| self.settings.decode_arguments(arguments, slot))
    }

    /// Starts to read a reply that arrives in chunks. The stream does not borrow the codec.
    pub fn stream(&self) -> Stream<T>
    where
        T: Sized,
    {
        Stream::new(&self.settings)
    }

    /// Starts to read a reply that arrives in chunks, for the items of the list at a JSON Pointer (`""` for the root).
    ///
    /// The pointer is in the names of [`Stream::partial`]. Anything there but a list of `I` is
    /// [`Unsupported`](crate::ErrorKind::Unsupported). For a type that is known only at run time, `I` is [`Value`].
    pub fn items<I: BamlSchema>(&self, pointer: &str) -> Result<Items<T, I>, Error>
    where
        T: Sized,
    {
        Items::new(&self.settings, pointer)
    }

    /// Encodes a value as compact JSON, without running its constraints.
    pub fn encode(&self, value: &T) -> Result<String, Error> {
        self.settings.encode(&value)
    }

    /// Encodes a value as a [`Value`], without running its constraints.
    pub fn encode_value(&self, value: &T) -> Result<Value, Error> {
        self.settings.encode_value(&value)
    }

    /// Runs the constraints, except warnings, on a value that was built in Rust.
    pub fn check_constraints(&self, value: &T) -> Result<(), Error> {
        self.settings.check_constraints(&value)
    }
}

impl Codec<Value> {
    /// A codec for a type that is known only at run time. Its values are JSON as the type itself describes it. Where the
    /// dialect gives the model another shape, decoding undoes that, and encoding applies it.
    #[must_use]
    pub fn for_type(ty: &DynType) -> Self {
        let types = RunTimeTypes { root: Some(ty.blueprint.clone()), definitions: Vec::new(), plans: ty.plans.clone() };
        Codec { settings: defaults::<Value>().with_types(Arc::new(types)), ty: PhantomData }
    }
}

impl<T: BamlSchema + ?Sized> Default for Codec<T> {
    fn default() -> Self {
        Codec::new()
    }
}

impl<T: ?Sized> Clone for Codec<T> {
    fn clone(&self) -> Self {
        Codec { settings: self.settings.clone(), ty: PhantomData }
    }
}

impl<T: ?Sized> fmt::Debug for Codec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Codec")
            .field("naming", &self.settings.naming)
            .field("api", &self.settings.api)
            .field("dialect", &self.settings.dialect)
            .field("state_rules", &self.settings.states_rules)
            .field("max_depth", &self.settings.limits.depth)
            .field("max_bytes", &self.settings.limits.bytes)
            .field("bound", &self.settings.bindings.names().collect::<Vec<_>>())
            .finish()
    }
}
