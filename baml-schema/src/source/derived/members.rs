//! The graph of one struct or enum. Serde's four enum representations are spelt out here.

use super::build::{Builder, PendingRule, Placement, Use};
use super::rules::{owned_rule, translate_patterns};
use crate::graph::{
    Absent, Choice, Class, Computed, Edge, Enum, EnumValue, Field, Key, Kind, Member, Names, NodeId, Null, RuleId,
    Selector, Source, StandIn, Tag, Union,
};
use crate::scalar::Literal;
use crate::source::derived::compile_time::{Message, Site, Ty, Typing};
use crate::source::derived::types::{self, Body, Definition, Fallback, Rule, Shape, Style, Tagging, Type, Variant};
use std::sync::Arc;

type RuleIds = Vec<RuleId>;

/// A variant of a definition. A struct is its own variant 0.
#[derive(Clone, Copy)]
struct Owner {
    definition: &'static Definition,
    index: usize,
}

impl Owner {
    fn variant(self) -> &'static Variant {
        &self.definition.variants()[self.index]
    }
}

impl Builder {
    pub(super) fn body(&mut self, definition: &'static Definition, placement: Placement) -> (Kind, RuleIds) {
        let (tagging, choice, rules) = match definition.body {
            Body::Enum { tagging, choice, rules, .. } => (tagging, choice, rules),
            Body::Struct { tag, ref variant } => {
                let (mut kind, rules) = self.content(Owner { definition, index: 0 }, placement);
                if let (Some(key), Kind::Class(class)) = (tag, &mut kind) {
                    let tag = Tag::new(variant.wire_name(self.graph.naming).into());
                    class.fields.insert(0, self.tag_field(key, tag));
                }
                return (kind, rules);
            }
        };
        let rules = self.rules(rules, definition, Site::Enum);
        let all = (0..definition.variants().len()).map(|index| Owner { definition, index });
        let live: Vec<Owner> = all.filter(|owner| !owner.variant().is_skipped(self.graph.naming)).collect();
        let variants = || live.iter().map(|owner| owner.variant()).enumerate();
        let is_tagged = |variant: &Variant| tagging != Tagging::Untagged && !variant.untagged;
        let mut spellings: Vec<(Arc<str>, usize)> = Vec::new();
        for (index, variant) in variants().filter(|(_, variant)| is_tagged(variant)) {
            variant.wire.also.iter().for_each(|&name| spellings.push((name.into(), index)));
            spellings.push((variant.wire_name(self.graph.naming).into(), index));
        }
        let names = Names::from_iter(spellings);
        let other = variants().position(|(_, variant)| variant.other);
        let kind = if live.is_empty() {
            Kind::Never
        } else if let Some(values) = self.numbered(&live) {
            Kind::Enum(values)
        } else if definition.is_unit_enum(self.graph.naming) {
            let value = |owner: &Owner| EnumValue {
                variant: owner.index,
                rust_name: owner.variant().name.into(),
                name: owner.variant().wire_name(self.graph.naming).into(),
                description: owner.variant().docs.line(),
            };
            Kind::Enum(Enum { values: live.iter().map(value).collect(), names, other, is_numbered: false })
        } else {
            let selector = match tagging {
                // Among its holder's keys, any key may be the variant's name.
                Tagging::External if placement == Placement::Alone => Selector::Outside,
                Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => Selector::Field(Key::new(tag, &[])),
                Tagging::External | Tagging::Untagged => Selector::Nowhere,
            };
            let is_tried = |variant| matches!(selector, Selector::Nowhere) || !is_tagged(variant);
            let untagged = variants().filter(|(_, variant)| is_tried(variant)).map(|(index, _)| index).collect();
            let known = variants().filter(|(_, variant)| is_tagged(variant) && !variant.other);
            let known: Vec<_> = known.map(|(_, variant)| variant.wire_name(self.graph.naming).into()).collect();
            let member = |owner: &Owner| {
                let tagging = if owner.variant().untagged { Tagging::Untagged } else { tagging };
                self.member(*owner, tagging, placement, &known)
            };
            Kind::Union(Union { members: live.iter().map(member).collect(), selector, names, other, untagged, choice })
        };
        (kind, rules)
    }

    /// The variants as the values of an enum, if they travel as their discriminants.
    fn numbered(&mut self, live: &[Owner]) -> Option<Enum> {
        let value = |owner: &Owner| {
            let (variant, index) = (owner.variant(), owner.index);
            let Style::Literal(Literal::Int(number)) = variant.style else { return None };
            if serde_json::Number::from_i128(number).is_none() {
                self.problem
                    .get_or_insert_with(|| format!("the discriminant of `{}` has more than 64 bits", variant.name));
            }
            let name = variant.wire_name(self.graph.naming);
            let description = Some(variant.docs.line().map_or(name.to_owned(), |text| format!("{name}. {text}")));
            Some(EnumValue {
                variant: index,
                rust_name: variant.name.into(),
                name: number.to_string().into(),
                description,
            })
        };
        Some(Enum::new(live.iter().map(value).collect::<Option<_>>()?, true))
    }

    /// The enum as a union of one of its variants, with no tag. A unit variant is an empty object.
    pub(super) fn known_variant(&mut self, definition: &'static Definition, index: usize) -> (Kind, RuleIds) {
        let (owner, rules) =
            (Owner { definition, index }, if let Body::Enum { rules, .. } = definition.body { rules } else { &[] });
        let member = self.member(owner, Tagging::Untagged, Placement::Alone, &[]);
        let node = &mut self.graph[member.node];
        node.description = None;
        if let Kind::Null = node.kind {
            node.kind = Kind::Class(Class::new(Vec::new(), owner.variant().closed));
        }
        let (members, names) = (vec![member], Names::default());
        let union =
            Union { members, selector: Selector::Known, names, other: None, untagged: vec![0], choice: Choice::First };
        (Kind::Union(union), self.rules(rules, definition, Site::Enum))
    }

    fn member(&mut self, owner: Owner, tagging: Tagging, placement: Placement, known: &[Arc<str>]) -> Member {
        let variant = owner.variant();
        let name = variant.wire_name(self.graph.naming);
        let also = variant.wire.also.iter().map(|&name| name.into()).collect();
        let tag = Tag { name: name.into(), also, all_but: variant.other.then(|| known.to_vec()) };
        let is_unit = variant.style == Style::Unit;
        let (kind, rules) = match tagging {
            Tagging::Untagged => self.content(owner, placement),
            Tagging::External if is_unit && placement == Placement::Alone => (Kind::Tag(tag), RuleIds::new()),
            Tagging::External => {
                let field = Field { required: true, ..self.content_field(Key::new(name, variant.wire.also), owner) };
                (Kind::Class(Class::new(vec![field], true)), RuleIds::new())
            }
            Tagging::Adjacent { tag: key, content } => {
                let mut fields = vec![self.tag_field(key, tag)];
                fields.extend((!is_unit).then(|| self.content_field(Key::new(content, &[]), owner)));
                let class =
                    Class { unused_content: is_unit.then(|| content.into()), ..Class::new(fields, variant.closed) };
                (Kind::Class(class), RuleIds::new())
            }
            Tagging::Internal { tag: key } => {
                let (content, rules) = self.content(owner, Placement::Flattened);
                let mut class = match content {
                    Kind::Class(class) => class,
                    Kind::Alias(field) => {
                        let closed = variant.closed || variant.fields.iter().any(|field| is_closed(&field.ty));
                        Class::new(vec![*field], closed)
                    }
                    _ => Class::new(Vec::new(), variant.closed),
                };
                class.fields.insert(0, self.tag_field(key, tag));
                (Kind::Class(class), rules)
            }
        };
        let node = self.add(kind, rules);
        self.graph[node].description = variant.docs.text();
        Member {
            variant: owner.index,
            rust_name: variant.name.into(),
            name: name.into(),
            has_fields: !variant.fields.is_empty(),
            node,
        }
    }

    fn add(&mut self, kind: Kind, rules: RuleIds) -> NodeId {
        let id = self.graph.add(kind);
        self.graph[id].rules = rules;
        id
    }

    fn tag_field(&mut self, key: &'static str, tag: Tag) -> Field {
        Field::new(Some(Key::new(key, &[])), Source::Whole, Edge::to(self.graph.add(Kind::Tag(tag))))
    }

    fn content_field(&mut self, key: Key, owner: Owner) -> Field {
        let (kind, rules) = self.content(owner, Placement::Alone);
        Field { required: false, ..Field::new(Some(key), Source::Whole, Edge::to(self.add(kind, rules))) }
    }

    /// A struct, or a variant without its tag.
    fn content(&mut self, owner: Owner, placement: Placement) -> (Kind, RuleIds) {
        let variant = owner.variant();
        let rules = self.rules(variant.rules, owner.definition, Site::Variant(owner.index));
        let naming = self.graph.naming;
        let live = (0..variant.fields.len()).filter(|&index| !variant.fields[index].is_skipped(naming));
        let kind = match variant.style {
            Style::Unit if placement == Placement::Flattened => Kind::Class(Class::unit(variant.closed)),
            Style::Unit => Kind::Null,
            Style::Literal(literal) => Kind::Literal(literal.into()),
            Style::Newtype(index) => {
                // The type's constraints see the value inside, so they join the field's.
                let rules = rules.into_iter().map(|id| PendingRule { id, path: &[], skips_none: false });
                let usage = Use { rules: rules.collect(), format: owner.definition.format, ..Use::default() };
                return (Kind::Alias(Box::new(self.field(owner, index, usage, placement))), RuleIds::new());
            }
            Style::Tuple => {
                let item =
                    |index| Field { required: false, ..self.field(owner, index, Use::default(), Placement::Alone) };
                Kind::Tuple(live.map(item).collect())
            }
            Style::Named => {
                let field = |index: usize| match &variant.fields[index] {
                    field if field.wire.flatten => self.field(owner, index, Use::default(), Placement::Flattened),
                    field => Field {
                        key: Some(Key::new(field.wire_name(naming), field.wire.also)),
                        ..self.field(owner, index, Use::default(), Placement::Alone)
                    },
                };
                let class = Class::new(live.map(field).collect(), variant.closed);
                let computed = (0..variant.fields.len()).filter_map(|index| self.computed(owner, index)).collect();
                Kind::Class(Class { computed, ..class })
            }
        };
        (kind, rules)
    }

    fn computed(&mut self, owner: Owner, index: usize) -> Option<Computed> {
        let rule =
            self.rule(owner.variant().fields[index].wire.compute.first()?, owner.definition, Site::Bind(owner.index));
        Some(Computed { field: self.field(owner, index, Use::default(), Placement::Alone), rule })
    }

    fn field(&mut self, owner: Owner, index: usize, mut usage: Use, placement: Placement) -> Field {
        let field: &types::Field = &owner.variant().fields[index];
        let site = Site::Field(owner.index, index);
        for (rule, id) in field.rules.iter().zip(self.rules(field.rules, owner.definition, site)) {
            usage.rules.push(PendingRule { id, path: rule.path, skips_none: true });
        }
        usage.format = field.wire.format.or(usage.format);
        (usage.dynamic, usage.normalization) = (field.wire.dynamic, field.wire.normalization);
        let site = Site::Bind(owner.index);
        let binds =
            field.wire.binds.iter().map(|bind| (bind.name.into(), self.rule(&bind.value, owner.definition, site)));
        let binds = binds.collect();
        let may_relock = field.ty.takes_lock() && usage.rules.iter().any(|rule| self.graph[rule.id].needs_holder());
        let is_optional = matches!(field.ty.shape, Shape::Optional(_));
        let is_patch = field.ty.is_patch && owner.variant().holds_patch(field);
        let absent = match field.wire.fallback {
            _ if is_patch => Absent::Reads(StandIn::Nothing),
            Fallback::Empty if !is_optional => Absent::Default,
            Fallback::Custom | Fallback::Inherited => Absent::Default,
            Fallback::Empty | Fallback::Null | Fallback::Refused => Absent::Refused,
        };
        let edge = self.edge(&Type { is_patch: field.ty.is_patch && !is_patch, ..field.ty }, usage, placement);
        self.rebuilt_by_serde.extend(field.wire.is_rebuilt_by_serde.then_some((field.name, edge.to)));
        Field {
            key: None,
            rust_name: field.name.into(),
            source: Source::Part(index),
            edge,
            description: field.docs.text(),
            annotations: field.annotations(),
            binds,
            default: None,
            absent,
            required: field.wire.fallback == Fallback::Refused,
            null: Null::AsTyped,
            omission: field.wire.omission,
            may_relock,
            was_flattened: false,
        }
    }

    fn rules(&mut self, rules: &'static [Rule], definition: &'static Definition, site: Site) -> RuleIds {
        rules.iter().map(|rule| self.rule(rule, definition, site)).collect()
    }

    /// The compiler has checked the rule already, unless it depends on a type argument.
    fn rule(&mut self, rule: &'static Rule, definition: &'static Definition, site: Site) -> RuleId {
        let mut types = vec![Ty::ANY; rule.ops.len()];
        let mut message = Message::new();
        if Typing::new(definition, site, rule, &mut types, &mut message).check_fully().is_err() {
            self.problem.get_or_insert_with(|| format!("`{}`: {}", definition.full_name(), message.as_str()));
        }
        let id = RuleId(self.graph.rules.len());
        let mut owned = owned_rule(rule, &types, self.graph.naming);
        if let Err(problem) = translate_patterns(&mut owned) {
            self.problem.get_or_insert_with(|| format!("`{}`: {problem}", definition.full_name()));
        }
        self.graph.rules.push(owned);
        if let Site::Bind(_) = site {
            self.bound_types.push((id, types[usize::from(rule.root())]));
        }
        id
    }
}

/// Whether `ty` is a struct with `deny_unknown_fields`, which serde honours beside a tag.
fn is_closed(ty: &Type) -> bool {
    match ty.bare().shape {
        Shape::Named(named) => !named.definition().is_enum() && named.definition().variants()[0].closed,
        _ => false,
    }
}
