//! A set of tools, from their definitions to their typed calls.

use super::api::Api;
use super::catalog::{Catalog, External};
use super::dyn_type::DynType;
use super::schema_trait::{BamlSchema, defaults, filled};
use super::settings::Settings;
use crate::error::Error;
use crate::read::Slot;
use crate::view::Reflect;
use crate::write::json_text;
use serde_json::Value;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

/// The tools that a model may call: one for each variant of the enum `T`, and any number of other people's.
///
/// It writes their definitions for a request, and decodes their calls. It holds no handlers and does no I/O.
/// `Tools<Infallible>` has only external tools. It builds its schemas once, so keep it for a whole conversation.
///
/// ```
/// use baml_schema::BamlSchema;
/// use baml_schema::tools::{Api, Call, Tools};
///
/// #[derive(BamlSchema, Debug, PartialEq)]
/// #[baml(rename_all = "snake_case")]
/// enum Tool {
///     /// Reads one file.
///     ReadFile { path: String },
///     /// The current time.
///     Now,
/// }
///
/// let tools = Tools::<Tool>::new(Api::Anthropic);
/// assert_eq!(tools.definitions()?[0]["input_schema"]["required"][0], "path");
/// assert_eq!(tools.decode("read_file", r#"{"path": "a.md"}"#)?, Call::Own(Tool::ReadFile { path: "a.md".into() }));
/// assert!(tools.decode("read_file", "{}").unwrap_err().feedback().contains("/path"));
/// # Ok::<(), baml_schema::Error>(())
/// ```
pub struct Tools<T> {
    untyped: UntypedTools,
    ty: PhantomData<fn() -> T>,
}

/// A call of one of the [`Tools`], with arguments that have passed their checks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call<T> {
    /// A call of one of `T`'s variants.
    Own(T),
    /// A call of a tool that [`Tools::external`] added.
    #[non_exhaustive]
    External {
        /// The name that the tool was added with, whatever the model saw.
        name: String,
        /// In the neutral form, as the tool's own schema has them.
        arguments: Value,
    },
}

#[derive(Clone)]
struct UntypedTools {
    settings: Settings,
    externals: Vec<External>,
    catalog: Arc<OnceLock<Result<Catalog, Error>>>,
}

impl<T: BamlSchema> Tools<T> {
    /// The variants of `T`, for an API and in its dialect. For other settings, use [`Codec::tools`](crate::Codec::tools).
    #[must_use]
    pub fn new(api: Api) -> Self {
        Tools::with(defaults::<T>().with_api(api))
    }

    pub(super) fn with(settings: Settings) -> Self {
        Tools { untyped: UntypedTools { settings, externals: Vec::new(), catalog: Arc::default() }, ty: PhantomData }
    }

    /// Adds somebody else's tool, such as one that an MCP server lists.
    ///
    /// Its name is made fit for the API, and distinct. With the same name twice, the definitions and every call are
    /// [`Unsupported`](crate::ErrorKind::Unsupported).
    #[must_use]
    pub fn external(mut self, name: impl Into<String>, description: impl Into<String>, parameters: &DynType) -> Self {
        let parameters = parameters.blueprint.clone();
        self.untyped.externals.push(External { name: name.into(), description: description.into(), parameters });
        self.untyped.catalog = Arc::default();
        self
    }

    /// The list that goes under the request's `tools`.
    ///
    /// Limits that hold for a whole request are spent across the tools, in their order. One that does not fit them, or
    /// the dialect, goes out without `strict`, in the nearest form that the API takes. More tools than the API takes are
    /// [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn definitions(&self) -> Result<Value, Error> {
        let settings = &self.untyped.settings;
        self.untyped.catalog()?.definitions(settings.require_api()?, settings.dialect)
    }

    /// The tools that go out without `strict`, by the names that they were given, and why. Their calls are checked all
    /// the same. For an API that has no such flag, those that do not fit the dialect. It is empty if
    /// [`definitions`](Self::definitions) fails.
    pub fn not_strict(&self) -> Vec<(String, String)> {
        let Settings { api, dialect, .. } = self.untyped.settings;
        let of_all = (api.is_some_and(Api::has_strict) && !dialect.is_strict())
            .then(|| format!("the dialect {dialect} is not a strict one"));
        let tools = self.untyped.catalog().into_iter().flat_map(|catalog| &catalog.tools);
        tools.filter_map(|tool| Some((tool.name.clone(), tool.fitted.misfit.clone().or(of_all.clone())?))).collect()
    }

    /// Reads a call's arguments as [`Codec::decode_arguments`](crate::Codec::decode_arguments) does. An unknown name is
    /// [`Shape`](crate::ErrorKind::Shape). Send the error's [`feedback`](Error::feedback) as the tool's result.
    pub fn decode(&self, name: &str, arguments: &str) -> Result<Call<T>, Error> {
        let tool = self.untyped.catalog().map_err(Error::of_call)?.find(name)?;
        let read = |slot: &mut dyn Slot| self.untyped.settings.decode_arguments_by(&tool.fitted.plan, arguments, slot);
        match tool.is_external {
            true => filled(read).map(|(arguments, _)| Call::External { name: tool.name.clone(), arguments }),
            false => filled(read).map(|(own, _)| Call::Own(own)),
        }
    }

    /// The same, for an API that gives the arguments as an object.
    pub fn decode_value(&self, name: &str, arguments: &Value) -> Result<Call<T>, Error> {
        self.decode(name, &json_text(&arguments.__view(), self.untyped.settings.limits).map_err(Error::of_call)?)
    }
}

impl UntypedTools {
    fn catalog(&self) -> Result<&Catalog, Error> {
        self.catalog.get_or_init(|| Catalog::new(&self.settings, &self.externals)).as_ref().map_err(Error::clone)
    }
}

impl<T> Clone for Tools<T> {
    fn clone(&self) -> Self {
        Tools { untyped: self.untyped.clone(), ty: PhantomData }
    }
}

impl<T> fmt::Debug for Tools<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let UntypedTools { settings, externals, .. } = &self.untyped;
        let externals: Vec<_> = externals.iter().map(|tool| &tool.name).collect();
        f.debug_struct("Tools")
            .field("api", &settings.api)
            .field("dialect", &settings.dialect)
            .field("external", &externals)
            .finish()
    }
}
