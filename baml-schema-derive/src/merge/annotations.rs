//! What the schema tells a model about a type, a variant or a field.

use super::merger::Merger;
use crate::attr::baml;
use crate::attr::values::ConstantText;
use crate::inspect::{doc_comment, string};
use crate::model::{Annotations, Docs};
use syn::{Attribute, Expr, LitStr};

/// Those of every draft, and OpenAPI's `nullable`.
const STANDARD_KEYWORDS: &str = "$anchor $comment $defs $dynamicAnchor $dynamicRef $id $recursiveAnchor $recursiveRef $ref \
    $schema $vocabulary additionalItems additionalProperties allOf anyOf const contains contentEncoding \
    contentMediaType contentSchema default definitions dependencies dependentRequired dependentSchemas deprecated \
    description else enum examples exclusiveMaximum exclusiveMinimum format id if items maxContains maxItems maxLength \
    maxProperties maximum minContains minItems minLength minProperties minimum multipleOf not nullable oneOf pattern \
    patternProperties prefixItems properties propertyNames readOnly required then title type unevaluatedItems \
    unevaluatedProperties uniqueItems writeOnly";

/// `other` is the description that schemars was given, which may only repeat the doc comment.
pub fn docs(own: Option<ConstantText>, other: Option<Expr>, attributes: &[Attribute]) -> Docs {
    let comment = doc_comment(attributes);
    let words = |texts: &[Expr]| {
        let texts = texts.iter().filter_map(string).map(LitStr::value).collect::<Vec<_>>();
        texts.iter().flat_map(|text| text.split_whitespace()).collect::<Vec<_>>().join(" ")
    };
    let other = other.filter(|text| string(text).is_none() || words(std::slice::from_ref(text)) != words(&comment));
    Docs { description: own.map(|text| text.0).or(other), comment }
}

impl Merger<'_> {
    /// `other_title` is the one that schemars was given.
    pub fn annotations(
        &mut self,
        own: baml::Annotations,
        other_title: Option<LitStr>,
        attributes: &[Attribute],
    ) -> Annotations {
        let keywords: Vec<_> = own.keyword.into_iter().flat_map(|keywords| keywords.0).collect();
        for (position, (keyword, _)) in keywords.iter().enumerate() {
            let name = keyword.value();
            if STANDARD_KEYWORDS.split_whitespace().any(|standard| standard == name) {
                self.errors.add(keyword.span(), format!("`{name}` is a standard keyword. {}", instead_of(&name)));
            } else if keywords[..position].iter().any(|(earlier, _)| earlier.value() == name) {
                self.errors.add(keyword.span(), format!("the keyword `{name}` is given twice. Remove one"));
            }
        }
        let is_deprecated = attributes.iter().any(|attribute| attribute.path().is_ident("deprecated"));
        Annotations {
            title: own.title.or(other_title),
            examples: own.example,
            keywords,
            is_deprecated,
            show_default: own.show_default.span().or(self.show_default),
        }
    }
}

fn instead_of(keyword: &str) -> String {
    match keyword {
        "title" | "description" | "format" => format!("Write `{keyword} = \"..\"`"),
        "examples" => "Write `example = value`".to_owned(),
        "default" => "Write `default = value`, with `show_default`".to_owned(),
        "deprecated" => "Write `#[deprecated]`".to_owned(),
        _ => format!("Write a rule as `constraint = \"..\"`, and name a keyword of your own such as `x-{keyword}`"),
    }
}
