//! Mistakes that lie between several attributes, fields or variants, such as one wire name used twice.

use crate::errors::Errors;
use crate::model::{Body, Declaration, Name, Skip, Style, Tagging, Variant};
use std::collections::HashMap;

pub fn report(declaration: &Declaration, errors: &mut Errors) {
    match &declaration.body {
        Body::Struct { variant, tag } => report_in_fields(declaration, variant, tag.as_deref(), errors),
        Body::Enum { variants, tagging, .. } => {
            let is_tagged = |variant: &&Variant| !variant.untagged && *tagging != Tagging::Untagged;
            report_name_clashes(
                "variants",
                variants.iter().filter(is_tagged).map(|variant| &variant.name),
                None,
                errors,
            );
            for variant in variants {
                let tag = if let (Tagging::Internal { tag }, true) = (tagging, is_tagged(&variant)) {
                    Some(&**tag)
                } else {
                    None
                };
                report_in_fields(declaration, variant, tag, errors);
                if variant.other && !(matches!(variant.style, Style::Unit) && is_tagged(&variant)) {
                    errors.add(variant.ident.span(), "`other` goes on a unit variant of an enum that has tags");
                }
            }
            for second in variants.iter().filter(|variant| variant.other).skip(1) {
                errors.add(second.ident.span(), "only one variant can be `other`");
            }
        }
    }
}

fn report_in_fields(declaration: &Declaration, variant: &Variant, tag: Option<&str>, errors: &mut Errors) {
    match variant.style {
        Style::Named => report_name_clashes(
            "fields",
            variant.fields.iter().filter(|field| !field.flatten).map(|field| &field.name),
            tag,
            errors,
        ),
        Style::Tuple if tag.is_some() && variant.name.skip != Skip::Always => {
            let name = &variant.name.rust;
            errors.add(variant.ident.span(), format!("the tuple variant `{name}` has no object to put a tag in. Name its fields, or add `content = \"..\"`"));
        }
        Style::Newtype(index) if variant.fields[index].name.skip != Skip::Never => {
            errors.add(
                variant.fields[index].name.span,
                "skipping the only field leaves nothing to write. Skip the variant, or use a unit struct",
            );
        }
        _ => {}
    }
    for field in variant.fields.iter().filter(|field| declaration.refs.iter().any(|(name, _)| *name == field.name.rust))
    {
        errors.add(
            field.name.span,
            format!(
                "`{}` is both a field and a ref, and an expression could mean either. Rename the ref",
                field.name.rust
            ),
        );
    }
}

/// Looks for a clash under each naming in turn.
fn report_name_clashes<'a>(
    what: &str,
    names: impl Iterator<Item = &'a Name> + Clone,
    tag: Option<&str>,
    errors: &mut Errors,
) {
    let aliased = names.clone().filter(|name| name.skip == Skip::Never).map(|name| (name, &name.aliased));
    let declared = names.filter(|name| name.skip == Skip::Never).map(|name| (name, &name.declared));
    for (naming, fix) in
        [(Vec::from_iter(aliased), "#[baml(alias = \"..\")]"), (Vec::from_iter(declared), "#[serde(rename = \"..\")]")]
    {
        let (mut owners, mistakes) = (HashMap::new(), errors.count());
        for (name, main) in naming {
            for spelling in [main].into_iter().chain(&name.also) {
                let rust = &name.rust;
                if tag == Some(spelling) {
                    errors.add(
                        name.span,
                        format!(
                            "field `{rust}` has the wire name `{spelling}`, which is the tag's. Rename it with `{fix}`"
                        ),
                    );
                }
                if let Some(first) = owners.insert(spelling, rust).filter(|first| *first != rust) {
                    errors.add(name.span, format!("the {what} `{first}` and `{rust}` both have the wire name `{spelling}`. Rename one with `{fix}`"));
                }
            }
        }
        if errors.count() > mistakes {
            return;
        }
    }
}
