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
            variant.fields.iter().filter(|field| !field.flatten && field.compute.is_none()).map(|field| &field.name),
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
    report_in_computed_fields(variant, errors);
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

/// A computed field is filled while its holder is still being made.
fn report_in_computed_fields(variant: &Variant, errors: &mut Errors) {
    for (position, field) in variant.fields.iter().enumerate() {
        let Some(rule) = &field.compute else { continue };
        let is_unfilled = |name: &String| {
            variant.fields[position..].iter().any(|later| later.compute.is_some() && later.name.rust == *name)
        };
        if let Some(name) = rule.fields_read().find(is_unfilled) {
            let problem = format!(
                "`{name}` is not computed yet, since fields are computed in order. Read only those above `{}`",
                field.name.rust
            );
            errors.add(rule.span(), problem);
        }
        if rule.places().any(<[_]>::is_empty) {
            errors.add(
                rule.span(),
                "`this` is not whole yet, so a function cannot take it. Pass its fields, as in `f(this.a, this.b)`",
            );
        }
        if matches!(variant.style, Style::Newtype(_)) {
            errors.add(rule.span(), "a `transparent` struct has only its one value. Remove `transparent` or `compute`");
        }
    }
}

/// Looks for a clash under each naming in turn.
fn report_name_clashes<'a>(
    what: &str,
    names: impl Iterator<Item = &'a Name> + Clone,
    tag: Option<&str>,
    errors: &mut Errors,
) {
    for (is_aliased, fix) in [(true, "#[baml(alias = \"..\")]"), (false, "#[serde(rename = \"..\")]")] {
        let (mut owners, mistakes) = (HashMap::new(), errors.count());
        for name in names.clone().filter(|name| name.skip == Skip::Never) {
            let main = if is_aliased { &name.aliased } else { &name.declared };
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
