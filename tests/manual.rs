//! Runs the Rust in the README and the manual, as doctests. The ecosystem package runs the pages that need other crates.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        pub struct $name;
    )*};
}

pages! {
    Readme = "../README.md",
    Attributes = "../docs/attributes.md",
    Constraints = "../docs/constraints.md",
    Dialects = "../docs/dialects.md",
    Dynamic = "../docs/dynamic.md",
    Errors = "../docs/errors.md",
    LocalModel = "../docs/local-model.md",
    Migrating = "../docs/migrating.md",
    Prompting = "../docs/prompting.md",
    Replies = "../docs/replies.md",
    StructuredOutput = "../docs/structured-output.md",
    Tools = "../docs/tools.md",
    Types = "../docs/types.md",
}
