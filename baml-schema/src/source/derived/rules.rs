//! A derived constraint as the graph holds it, with what only the Rust types can say of it.

use super::compile_time::{Base, Ty};
use super::types::{Filter, Naming, Op, OpId, Rule, RustConstant};
use crate::graph;
use crate::json::Limits;
use crate::sort;
use crate::view::{Unavailable, Untyped};

/// `types` has the type of each operation.
pub(super) fn owned_rule(rule: &Rule, types: &[Ty], naming: Naming) -> graph::Rule {
    let is_unwrap =
        |&id: &OpId| matches!(*rule.op(id), Op::Field(of, name) if types[of as usize].unwrapped(name).is_some());
    let constants: Vec<_> = rule.constants.iter().map(copy_of).collect();
    graph::Rule {
        source: rule.source.into(),
        source_for_model: in_wire_names(rule, types, &constants, naming),
        constants,
        code: rule.code.map(Box::from),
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

fn copy_of(constant: &RustConstant) -> Untyped {
    let mut copy = None;
    (constant.show)(&mut |view| copy = Untyped::copy_of(&view, Limits::DEFAULT.layers()));
    copy.unwrap_or(Untyped::Unavailable(Unavailable::Cycle))
}

/// Gives each `matches` of a Rust constant its pattern, which the compiler could not see.
pub(super) fn translate_patterns(rule: &mut graph::Rule) -> Result<(), String> {
    use baml_schema_syntax::Op;
    for at in 0..rule.ops.len() {
        let Op::Filter { filter: Filter::Matches, input, argument: Some(argument), .. } = rule.ops[at] else {
            continue;
        };
        let Op::Const { number, name } = rule.op(argument) else { continue };
        let Untyped::Str(source) = &rule.constants[*number] else {
            return Err(format!("the pattern `{name}` is no `&str`"));
        };
        let pattern = baml_schema_syntax::parse::regex(source).map_err(|problem| format!("in `{name}`, {problem}"))?;
        rule.ops[at] = Op::Matches(input, pattern);
    }
    Ok(())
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

/// The expression with its fields and variants renamed as the model saw them, and with numbers for their constants.
fn in_wire_names(rule: &Rule, types: &[Ty], constants: &[Untyped], naming: Naming) -> Option<String> {
    let numbers: Vec<_> = constants.iter().map(number_text).collect();
    let mut renames: Vec<(OpId, &str, &str)> = Vec::new();
    for (id, op) in rule.ops.iter().enumerate().take(rule.root() as usize + 1) {
        let mut rename = |id, name, wire_name: Option<_>| renames.extend(wire_name.map(|new| (id, name, new)));
        let sides = match *op {
            Op::Const { number, name } => {
                rename(id as OpId, name, numbers[number].as_deref());
                continue;
            }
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
    let place = |(id, name, wire_name): (OpId, &'static str, _)| {
        let offset = rule.offset(id);
        Some((offset + rule.source.get(offset..)?.find(name)?, name, wire_name))
    };
    let mut places: Vec<_> =
        renames.into_iter().filter(|(_, name, wire_name)| name != wire_name).filter_map(place).collect();
    sort::by(&mut places, Ord::cmp);
    places.dedup_by_key(|(at, ..)| *at);
    let mut source = rule.source.to_owned();
    for (at, name, wire_name) in places.iter().rev() {
        if source.get(*at..at + name.len()) == Some(name) {
            source.replace_range(*at..at + name.len(), wire_name);
        }
    }
    (!places.is_empty()).then_some(source)
}

/// Any other constant keeps its name, since it may be long or a secret.
fn number_text(constant: &Untyped) -> Option<String> {
    match constant {
        Untyped::Int(number) => Some(number.to_string()),
        Untyped::UInt(number) => Some(number.to_string()),
        Untyped::Float(number) => Some(format!("{number:?}")),
        Untyped::Float32(number) => Some(format!("{number:?}")),
        _ => None,
    }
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
