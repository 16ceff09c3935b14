//! The manual. It is only documentation: these modules cannot be imported.
//!
//! Start with the page for your job:
//!
//! - [Structured output](structured_output): get a typed value from a model, and retry when it is wrong.
//! - [Tools and MCP](tools): give a model tools, or write an MCP server.
//! - [Other people's schemas](dynamic): use a JSON Schema that you did not write.
//! - [Existing schemars types](migrating): keep types that already derive serde and schemars.
//!
//! Commands in these pages, and paths such as `examples/..` and `tests/..`, are for a checkout of the repository.

// The pages are those of the repository's `docs` folder, to which the package has a symbolic link.
//
// One page links to another as `[text][page#anchor]`, and defines that label at its foot as `page.md#anchor`, for a git
// host. Markdown takes a label's first definition, so the ones that this macro puts before the page win in rustdoc.
// `.ci/install` checks both kinds.
macro_rules! pages {
    ($($module:ident = $page:literal [$($anchor:literal),*],)*) => {
        pages! {
            @with concat!($(
                "[", $page, "]: crate::manual::", stringify!($module), "\n",
                $("[", $page, "#", $anchor, "]: crate::manual::", stringify!($module), "#", $anchor, "\n",)*
            )*),
            $($module $page)*
        }
    };
    (@with $labels:expr, $($module:ident $page:literal)*) => {$(
        #[doc = $labels]
        #[doc = include_str!(concat!("../docs/", $page, ".md"))]
        pub mod $module {}
    )*};
}

// Each page, with the anchors that other pages link to.
pages! {
    architecture = "architecture" [],
    attributes = "attributes" ["conversions", "differences-from-serde", "naming", "serdes-attributes"],
    constraints = "constraints" ["computed-fields", "formats", "keywords", "refs"],
    dialects = "dialects" [
        "bridges", "keywords", "local-grammars", "what-is-reshaped", "what-the-schema-promises",
        "which-api-and-dialect"
    ],
    dynamic = "dynamic" ["building-a-type"],
    errors = "errors" ["memory", "schema-and-decoder-agree", "stack"],
    foreign_types = "foreign-types" ["differences-from-serde", "json-forms"],
    integrations = "integrations" ["an-agent", "an-mcp-server-on-rmcp", "extraction-with-async-openai"],
    local_model = "local-model" [],
    migrating = "migrating" ["differences-from-baml", "keeping-the-rules-that-you-wrote"],
    performance = "performance" ["growth"],
    prompting = "prompting" ["annotations", "feedback", "stating-the-rules"],
    replies = "replies" ["streaming", "the-output-format", "what-is-repaired"],
    structured_output = "structured-output" ["retrying"],
    tools = "tools" [
        "arguments-as-clients-send-them", "tools-that-cannot-be-strict", "updates", "using-an-mcp-servers-tools"
    ],
    types = "types" ["enums", "types-with-no-json-form", "what-the-compiler-does-not-see"],
}
