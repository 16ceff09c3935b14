//! A derived constraint as the graph holds it, with what only the Rust types can say of it.

use super::compile_time::{Base, Ty};
use super::types::{Filter, Naming, Op, OpId, Rule};
use crate::graph;

/// `types` has the type of each operation.
pub(super) fn owned_rule(rule: &Rule, types: &[Ty], naming: Naming) -> graph::Rule {
    let is_unwrap =
        |&id: &OpId| matches!(*rule.op(id), Op::Field(of, name) if types[of as usize].unwrapped(name).is_some());
    graph::Rule {
        source: rule.source.into(),
        source_for_model: in_wire_names(rule, types, naming),
        ops: rule.ops.iter().map(Op::owned).collect(),
        root: rule.root(),
        message: rule.message.as_ref().map(|message| message.source.into()),
        is_warning: rule.warning,
        is_per_item: !rule.path.is_empty(),
        callers: rule.callers,
        unwraps: (0..=rule.last()).filter(is_unwrap).collect(),
        reads_unnamed_fields: rule.ops.iter().any(|op| reads_unnamed_fields(op, types)),
    }
}

fn reads_unnamed_fields(op: &Op, types: &[Ty]) -> bool {
    let has_fields = |id: OpId| may_hold_fields(types[id as usize]);
    match *op {
        Op::Compare(_, a, b) | Op::In { item: a, within: b } => has_fields(a) && has_fields(b),
        Op::Filter { filter: Filter::Unique, input, key, .. } => has_fields(key.unwrap_or(input)),
        Op::Index(of, index) => {
            matches!(types[of as usize].base(), Base::Any | Base::Record(..) | Base::Enum(_))
                && !types[index as usize].is_int()
        }
        _ => false,
    }
}

fn may_hold_fields(ty: Ty) -> bool {
    match ty.base() {
        Base::Any | Base::Record(..) | Base::Tuple(_) | Base::Map(..) => true,
        Base::Enum(definition) => definition.variants().iter().any(|variant| !variant.fields.is_empty()),
        // A list may hold itself, so the search ends at the second.
        Base::List(_) => ty.item().is_none_or(|item| matches!(item.base(), Base::List(_)) || may_hold_fields(item)),
        _ => false,
    }
}

/// The expression with its fields and variants renamed as the model saw them.
fn in_wire_names(rule: &Rule, types: &[Ty], naming: Naming) -> Option<String> {
    let mut renames: Vec<(OpId, &str, &str)> = Vec::new();
    for (id, op) in rule.ops.iter().enumerate().take(rule.root() as usize + 1) {
        let mut rename =
            |id, name, wire_name: Option<&'static str>| renames.extend(wire_name.map(|new| (id, name, new)));
        let sides = match *op {
            Op::Field(of, name) => {
                rename(id as OpId, name, member_name(types[of as usize], name, naming));
                continue;
            }
            Op::Index(of, index) => {
                if let Op::Str(name) = *rule.op(index) {
                    rename(index, name, member_name(types[of as usize], name, naming));
                }
                continue;
            }
            Op::Compare(_, a, b) | Op::In { item: a, within: b } => [(a, b), (b, a)],
            _ => continue,
        };
        for (value, names) in sides {
            for id in rule.op(names).operands().into_iter().chain([names]) {
                if let Op::Str(name) = *rule.op(id) {
                    rename(id, name, variant_name(types[value as usize], name, naming));
                }
            }
        }
    }
    let place = |(id, name, wire_name): (OpId, &'static str, &'static str)| {
        let offset = rule.offsets[id as usize] as usize;
        Some((offset + rule.source.get(offset..)?.find(name)?, name, wire_name))
    };
    let mut places: Vec<_> =
        renames.into_iter().filter(|(_, name, wire_name)| name != wire_name).filter_map(place).collect();
    places.sort_unstable();
    places.dedup_by_key(|(at, ..)| *at);
    let mut source = rule.source.to_owned();
    for (at, name, wire_name) in places.iter().rev() {
        if source.get(*at..at + name.len()) == Some(name) {
            source.replace_range(*at..at + name.len(), wire_name);
        }
    }
    (!places.is_empty()).then_some(source)
}

/// The wire name of a field of `ty`, or of a key where that is an enum.
fn member_name(ty: Ty, name: &str, naming: Naming) -> Option<&'static str> {
    let variants = match ty.base() {
        Base::Record(_, variant) => std::slice::from_ref(variant),
        Base::Enum(definition) => definition.variants(),
        Base::Map(..) => return variant_name(ty, name, naming),
        _ => return None,
    };
    let field = variants.iter().flat_map(Ty::named_fields).find(|field| field.name == name)?;
    Some(field.wire_name(naming))
}

/// The wire name of a variant of `ty`, or of its items or keys.
fn variant_name(ty: Ty, name: &str, naming: Naming) -> Option<&'static str> {
    let held = if let Base::Map(key, _) = ty.base() { Ty::of(key) } else { ty.item().unwrap_or(ty) };
    let Base::Enum(definition) = held.base() else { return None };
    Some(definition.variants().iter().find(|variant| variant.name == name)?.wire_name(naming))
}
