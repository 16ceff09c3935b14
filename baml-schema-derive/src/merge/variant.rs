//! Variants, and the part of a struct that is like one.

use super::annotations::docs;
use super::cases::Cases;
use super::merger::{Merger, skip};
use crate::attr::values::Constraint;
use crate::attr::{self, Flag, baml, serde};
use crate::case::Case;
use crate::inspect::outermost;
use crate::model::{Name, Skip, Style, Variant};
use crate::rule::This;
use syn::Fields;

impl Merger<'_> {
    pub fn variant(&mut self, input: &syn::Variant) -> Variant {
        let (baml, serde): (baml::OnVariant, serde::OnVariant) =
            (attr::read(&input.attrs, self.errors), attr::read(&input.attrs, self.errors));
        let other = self.other(&input.attrs, None);
        let one_way = [serde.skip_serializing, serde.skip_deserializing].map(Flag::span);
        if let ([Some(span), None] | [None, Some(span)], false) = (one_way, serde.skip.is_present()) {
            self.errors.add(span, "one schema describes both directions, so a variant is skipped in both or in neither. Write `#[serde(skip)]`");
        }
        let cases = Cases::new(self.baml.rename_all.as_ref(), self.serde.rename_all.as_ref());
        let mut name = Name::plain(&input.ident);
        cases.rename(&mut name, Case::of_variant, baml.alias.as_ref(), serde.rename);
        name.also = serde.alias;
        name.skip = skip(
            baml.skip.is_present() || other.skip.is_some(),
            serde.skip.is_present() || one_way.iter().all(Option::is_some),
        );
        if let Some(case) = baml.rename_all.as_ref().filter(|_| !matches!(input.fields, Fields::Named(_))) {
            self.errors.add(case.span, "`rename_all` on a variant renames its named fields, and this one has none");
        }
        let mut constraints: Vec<_> = baml.constraint.into_iter().chain(other.rules.constraint).collect();
        if let (Fields::Unit, Some(constraint)) = (&input.fields, constraints.first()) {
            self.errors.add(
                constraint.source.span(),
                "a unit variant has no value to constrain. Put the constraint on the enum",
            );
            constraints.clear();
        }
        let mut variant = Variant {
            ident: input.ident.clone(),
            name,
            docs: docs(baml.description, other.description, &input.attrs),
            style: Style::Unit,
            fields: Vec::new(),
            rules: Vec::new(),
            closed: self.is_closed(),
            untagged: baml.untagged.is_present() || serde.untagged.is_present(),
            other: baml.other.is_present() || serde.other.is_present(),
        };
        let shared = Cases::new(self.baml.rename_all_fields.as_ref(), self.serde.rename_all_fields.as_ref());
        let cases = Cases::new(baml.rename_all.as_ref(), serde.rename_all.as_ref()).or(shared);
        self.fill_variant(&mut variant, &input.fields, cases, constraints);
        if self.baml.as_int.is_present() {
            if matches!(input.fields, Fields::Unit) && !variant.untagged && !variant.other {
                variant.style = Style::Discriminant;
            } else {
                let problem =
                    "`as_int` needs unit variants, without `other` or `untagged`. Remove `as_int`, or use `via`";
                self.errors.add(input.ident.span(), problem);
                variant.other = false;
            }
        }
        variant
    }

    pub fn fill_variant(&mut self, variant: &mut Variant, fields: &Fields, cases: Cases, constraints: Vec<Constraint>) {
        let is_struct = matches!(self.input.data, syn::Data::Struct(_));
        let is_newtype = matches!(fields, Fields::Unnamed(fields) if fields.unnamed.len() == 1);
        self.rules.enter(fields, is_newtype);
        variant.fields =
            fields.iter().zip(fields.members()).map(|(field, member)| self.field(field, member, cases)).collect();
        let mut live = variant
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| field.name.skip != Skip::Always && !is_phantom(&field.ty));
        variant.style = match (fields, &self.baml.literal, self.serde.transparent.span().filter(|_| is_struct)) {
            _ if is_newtype => Style::Newtype(0),
            (.., Some(span)) => match (live.next(), live.next()) {
                (Some((index, _)), None) => Style::Newtype(index),
                _ => {
                    self.errors.add(span, "`transparent` needs exactly one field that is not skipped");
                    Style::Named
                }
            },
            (Fields::Unit, Some(literal), _) if is_struct => Style::Literal(literal.value.clone()),
            (Fields::Unit, ..) => Style::Unit,
            (Fields::Unnamed(_), ..) => Style::Tuple,
            (Fields::Named(_), ..) => Style::Named,
        };
        let this = match variant.style {
            Style::Newtype(index) => {
                let siblings = variant.fields.iter_mut().enumerate().filter(|(at, _)| *at != index);
                siblings.for_each(|(_, field)| field.name.skip = Skip::Always);
                fields.members().nth(index).map_or(This::Whole, This::Inner)
            }
            _ => This::Whole,
        };
        variant.rules = self.rules.constraints(constraints, this, &[], self.errors);
    }
}

/// serde lets a transparent struct hold these beside its value.
fn is_phantom(ty: &syn::Type) -> bool {
    outermost(ty).is_some_and(|segment| segment.ident == "PhantomData")
}
