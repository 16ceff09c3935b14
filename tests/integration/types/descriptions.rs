//! Documentation as `description`.

use super::schema;
use baml_schema::BamlSchema;
use serde_json::json;

/// The description of a struct that has these attributes.
macro_rules! described {
    ($(#[$attribute:meta])*) => {{
        #[derive(BamlSchema)]
        $(#[$attribute])*
        struct Described {}
        schema::<Described>()["description"].take()
    }};
}

#[test]
#[allow(clippy::empty_docs, reason = "blank documentation is one of the cases")]
fn the_description_comes_before_the_doc_comment() {
    let both = described! {
        /// First line.
        ///   Indented.
        ///
        /// Last.
        #[baml(description = "  Stated. ")]
    };
    assert_eq!(both, "Stated.\nFirst line.\n  Indented.\n\nLast.");
    assert_eq!(described!(#[doc = "  "] #[baml(description = "")]), json!(null));
}

#[test]
fn block_comments_lose_their_margin() {
    assert_eq!(described!(#[doc = " One line. "]), "One line.");
    assert_eq!(described!(#[doc = "\n * Starred.\n *\n * - item\n "]), "Starred.\n\n- item");
    assert_eq!(described!(#[doc = "\n    Plain.\n      Deeper.\n    "]), "Plain.\n  Deeper.");
    assert_eq!(described!(/** A real block. */), "A real block.");
}

#[test]
fn a_doc_attribute_may_be_a_macro_call() {
    assert_eq!(described!(#[doc = concat!("Version ", 2, ".")] #[doc(alias = "other")]), "Version 2.");
    assert_eq!(described!(#[doc = include_str!("included.md")]), "From a file.\n\n* one\n* two");
}

#[test]
fn links_to_rust_items_become_their_text() {
    let text = described! {
        /// See [`Order`], [Order], [the rules](crate::rules), [`total`](Self::total()) and [this][`Order`].
        /// Keep [a site](https://example.com), [sic], a[0], [1, 5] and `[Order]`.
        /// A [label].
        ///
        /// [label]: crate::Label
    };
    let expected = "See `Order`, Order, the rules, `total` and this.\n\
        Keep [a site](https://example.com), [sic], a[0], [1, 5] and `[Order]`.\nA label.";
    assert_eq!(text, expected);
}

#[test]
fn doctests_go_and_other_code_stays() {
    let text = described! {
        /// An order.
        ///
        /// ```json
        /// {"id": [Order]}
        /// ```
        ///
        /// # Examples
        ///
        /// ```
        /// let order = Order::new();
        /// ```
        ///
        /// ```no_run
        /// order.send();
        /// ```
    };
    assert_eq!(text, "An order.\n\n```json\n{\"id\": [Order]}\n```");
}

#[test]
fn text_stays_text() {
    let odd = described!(#[baml(description = "\"quoted\" {braces} \\ </x> \u{0}")]);
    assert_eq!(odd, "\"quoted\" {braces} \\ </x> \u{0}");
}

#[test]
fn a_fields_text_sits_beside_its_reference_or_above_its_inline_types() {
    /// A person.
    #[derive(BamlSchema)]
    struct Person {}
    /// How urgent.
    #[derive(BamlSchema)]
    enum Priority {
        /// Can
        /// wait.
        #[baml(alias = "low", description = "Later.")]
        Low,
        Normal,
        /// Now.
        High,
        /// Hidden.
        #[baml(skip)]
        Secret,
    }
    #[derive(BamlSchema)]
    struct Task {
        /// Who does it.
        owner: Person,
        /// As filed.
        priority: Option<Priority>,
        /// Helpers.
        others: Vec<Person>,
    }
    let schema = schema::<Task>();
    let fields = &schema["properties"];
    assert_eq!(fields["owner"], json!({"$ref": "#/$defs/Person", "description": "Who does it."}));
    assert_eq!(schema["$defs"]["Person"]["description"], "A person.");
    assert_eq!(fields["priority"]["description"], "As filed.\n\nHow urgent.\n\n- low: Later. Can wait.\n- High: Now.");
    assert_eq!(fields["others"]["description"], "Helpers.");
}

#[test]
fn a_variant_with_data_describes_its_member() {
    /// A step.
    #[derive(BamlSchema)]
    #[baml(tag = "type")]
    enum Step {
        /// Do nothing.
        Wait,
        /// Walk.
        Go {
            /// In metres.
            far: f64,
        },
    }
    let schema = schema::<Step>();
    let texts = ["", "/anyOf/0", "/anyOf/1", "/anyOf/1/properties/far"]
        .map(|path| schema.pointer(path).unwrap()["description"].clone());
    assert_eq!(texts, ["A step.", "Do nothing.", "Walk.", "In metres."]);
}
