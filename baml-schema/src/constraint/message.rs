//! What a failed constraint says.

use super::eval::Evaluation;
use super::{Data, Outcome, Value, Verdict};
use crate::source::derived::compile_time::{Base, Ty};
use crate::source::derived::definition::{Builtin, Naming, Variant};
use crate::source::derived::rule::{Op, OpId, Rule};
use crate::wording;

/// More of a list or a map than a message has room for.
const MAX_SHOWN_BYTES: usize = 1200;

impl<'a> Evaluation<'a, '_> {
    /// `reason` is why the expression has no value.
    #[cold]
    pub fn explain(&mut self, reason: Option<String>) -> Verdict {
        let (rule, objection) = (self.program.rule, self.objection.take());
        let own = rule.message.as_ref().map(|message| match self.value(rule.last()) {
            Ok(text) => text.as_str().unwrap_or(message.source).to_owned(),
            Err(_) => message.source.to_owned(),
        });
        let found = self.found();
        let word = |source: &str| match (&own, reason.as_ref(), objection.as_ref()) {
            (Some(own), Some(detail), _) | (Some(own), None, Some(detail)) => format!("{own}: {detail}"),
            (Some(text), None, None) | (None, None, Some(text)) => text.clone(),
            (None, Some(reason), _) => format!("must satisfy `{}`: {reason}", on_one_line(source)),
            (None, None, None) => format!("must satisfy `{}`{found}", on_one_line(source)),
        };
        Verdict::Fails { message: word(rule.source), for_model: self.program.source_for_model.as_deref().map(word) }
    }

    fn found(&self) -> String {
        let variant = self.this.variant().filter(|variant| variant.fields.is_empty());
        let name = variant.map(|variant| variant.wire_name(self.program.naming)).or(self.this.as_str());
        match (&self.this, name) {
            (_, Some(text)) => format!(", found {}", wording::quoted(text)),
            (Value::Data(data @ (Data::Number(_) | Data::Bool(_))), _) => {
                format!(", found {}", wording::excerpt(&data.to_string()))
            }
            (list, _) if list.is_list() => format!(", found {}", wording::count(list.length().unwrap_or(0), "item")),
            _ => String::new(),
        }
    }

    /// A piece that has no value is shown as `?`, so that the rest of the message still reads.
    pub fn template(&mut self, pieces: &[OpId]) -> String {
        let piece = |&id: &OpId| match *self.program.rule.op(id) {
            Op::Str(text) => text.to_owned(),
            _ => self.piece(id).unwrap_or_else(|_| "?".to_owned()),
        };
        pieces.iter().map(piece).collect()
    }

    fn piece(&mut self, id: OpId) -> Outcome<String> {
        let (value, naming) = (self.value(id)?, self.program.naming);
        if let Some(text) = value.variant().map(|variant| variant.wire_name(naming)).or(value.as_str()) {
            return Ok(wording::reason(text));
        }
        let mut shown = String::new();
        value.into_data(self.depth())?.show(&mut shown, &|variant| variant.wire_name(naming));
        Ok(wording::reason(&shown))
    }
}

impl Data {
    fn show(&self, out: &mut String, name_of: &dyn Fn(&'static Variant) -> &'static str) {
        let mut sequence = |[open, close]: [char; 2], items: &mut dyn Iterator<Item = (Option<&Data>, &Data)>| {
            out.push(open);
            for (index, (key, item)) in items.enumerate() {
                if out.len() > MAX_SHOWN_BYTES {
                    break;
                }
                *out += if index > 0 { ", " } else { "" };
                if let Some(key) = key {
                    key.show(out, name_of);
                    *out += ": ";
                }
                item.show(out, name_of);
            }
            out.push(close);
        };
        match self {
            Data::List(list) => sequence(['[', ']'], &mut list.items.iter().map(|item| (None, item))),
            Data::Map(map) => sequence(['{', '}'], &mut map.entries.iter().map(|(key, value)| (Some(key), value))),
            Data::None => *out += "none",
            Data::Bool(value) => *out += &value.to_string(),
            Data::Number(number) => *out += &number.to_string(),
            Data::Text(text) => *out += &wording::quoted(text),
            Data::Ranked(ranked) => *out += &wording::quoted(&ranked.text),
            Data::Record(record) if record.definition.is_enum() => *out += name_of(record.variant),
            Data::Record(record) => match (record.definition.builtin, &record.fields[..]) {
                (Some(Builtin::Duration), [Data::Number(seconds), Data::Number(nanoseconds)]) => {
                    *out += &format!("{}s", seconds.to_f64() + nanoseconds.to_f64() / 1e9);
                }
                // Its fields are not shown, since a skipped one may be a secret.
                _ => *out += record.definition.name,
            },
        }
    }
}

impl std::fmt::Display for Data {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut shown = String::new();
        self.show(&mut shown, &|variant| variant.name);
        f.write_str(&shown)
    }
}

/// An error lists one issue to a line.
fn on_one_line(source: &str) -> String {
    source.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The expression with its fields and variants renamed as the model saw them.
pub(super) fn in_wire_names(rule: &Rule, types: &[Ty], naming: Naming) -> Option<String> {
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
