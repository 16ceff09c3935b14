//! The value of a computed field, in the form that the field's type shows its own values in.

use super::constraints::Constraints;
use super::data::{Data, OwnedRecord};
use super::eval::{Evaluation, Notes};
use super::failure::{Failure, Outcome, invalid};
use super::number::Number;
use super::scope::{Binding, Holder, Memo, Scope};
use super::value::Value;
use crate::graph::{Computed, Graph, Kind, Name, NodeId, Source};
use crate::json::{Decimal, Limits};
use crate::scalar::Meaning;
use crate::view::{CallFunctions, Record, Untyped, UntypedEntries, UntypedItems, UntypedRecord, UntypedText};

impl Constraints {
    /// The error says why there is no value. Whether one fits the field is left to the decoder.
    pub fn compute(
        &self,
        graph: &Graph,
        computed: &Computed,
        (record, caller): (Record<'_>, &CallFunctions<'_>),
        bindings: &[Binding],
        limits: Limits,
    ) -> Result<Untyped, String> {
        let (holder, this, notes) =
            (Holder { record: &record, memo: Memo::default() }, &Value::Record(record), &Notes::default());
        let scope = &Scope { holder: Some(&holder), caller: Some(caller), bindings, max_depth: limits.layers() };
        let evaluation = Evaluation { program: self.program(computed.rule), scope, this, notes, frame: None };
        let value =
            evaluation.data(graph[computed.rule].root).and_then(|data| shaped(graph, computed.field.edge.to, &data));
        value.map_err(|failure| match *failure {
            Failure::Missing(reason) | Failure::Invalid(reason) => reason,
            Failure::TooDeep => limits.too_deep(),
        })
    }
}

fn shaped(graph: &Graph, id: NodeId, data: &Data) -> Outcome<Untyped> {
    let node = &graph[id];
    let spelt = |text: String| Untyped::Text(Box::new(UntypedText(text, Meaning::OwnSpelling)));
    Ok(match (&node.kind, data, &node.name) {
        _ if node.facts.loops_in_place => return Err(invalid("its type holds itself with no object or list between")),
        (Kind::Optional(_) | Kind::Null, Data::None, _) => Untyped::Null,
        (Kind::Optional(inner) | Kind::Validated(inner) | Kind::Converted(inner), ..) => shaped(graph, inner.to, data)?,
        // An expression sees a newtype as the value inside it.
        (Kind::Alias(field), ..) => match (shaped(graph, field.edge.to, data)?, field.source) {
            (inner, Source::Part(index)) => list(std::iter::repeat_n(Untyped::Absent, index).chain([inner]).map(Ok))?,
            (inner, _) => inner,
        },
        (Kind::List(items), Data::List(data), _) => {
            list(data.items.iter().map(|item| shaped(graph, items.item.to, item)))?
        }
        (Kind::Map(map), Data::Map(data), _) => {
            let entry = |(key, value): &(Data, Data)| {
                Ok((shaped(graph, map.key.to, key)?, shaped(graph, map.value.to, value)?))
            };
            Untyped::Map(UntypedEntries(data.entries.iter().map(entry).collect::<Outcome<_>>()?))
        }
        (kind @ (Kind::Tuple(_) | Kind::Class(_)), Data::List(data), name)
            if name.is_some() || kind.fields().len() == data.items.len() =>
        {
            Untyped::List(parts(graph, id, &data.items)?)
        }
        (Kind::Class(_) | Kind::Enum(_) | Kind::Union(_), Data::Record(data), Some(name)) => {
            record(graph, id, name, data)?
        }
        (Kind::Enum(_) | Kind::Union(_), Data::Text(text), Some(name)) => unit_variant(&node.kind, name, text)?,
        (Kind::Text(_), Data::Number(number), _) => spelt(number.to_string()),
        (Kind::Int(_) | Kind::BigInt(..), Data::Number(number), _) => {
            let digits = Decimal::parse(&number.to_string()).integer(usize::from(u16::MAX));
            let digits = digits.map_err(|_| invalid(format!("{number} is not an integer")))?;
            if let Kind::Int(_) = node.kind {
                scalar(&Data::Number(Number::from_digits(&digits)))?
            } else {
                spelt(digits)
            }
        }
        (Kind::Json(_), ..) => json(data)?,
        (Kind::Bool | Kind::Float(_) | Kind::Text(_) | Kind::Literal(_), ..) => scalar(data)?,
        _ => return Err(misfit(data)),
    })
}

fn misfit(data: &Data) -> Box<Failure> {
    invalid(format!("the field cannot hold {}", Value::from(data).noun()))
}

fn list(items: impl Iterator<Item = Outcome<Untyped>>) -> Outcome<Untyped> {
    Ok(Untyped::List(UntypedItems(items.collect::<Outcome<_>>()?)))
}

fn scalar(data: &Data) -> Outcome<Untyped> {
    Ok(match data {
        Data::Bool(value) => Untyped::Bool(*value),
        Data::Number(number) => {
            let whole = if let Number::Int(whole) = *number { Some(whole) } else { None };
            let small =
                whole.and_then(|whole| whole.try_into().map(Untyped::Int).or(whole.try_into().map(Untyped::UInt)).ok());
            small.unwrap_or_else(|| Untyped::Float(number.to_f64()))
        }
        _ => Untyped::Str(Value::from(data).name().ok_or_else(|| misfit(data))?.into()),
    })
}

fn json(data: &Data) -> Outcome<Untyped> {
    match data {
        Data::None => Ok(Untyped::Null),
        Data::List(data) => list(data.items.iter().map(json)),
        Data::Map(data) => {
            let entries = data.entries.iter().map(|(key, value)| Ok((scalar(key)?, json(value)?)));
            Ok(Untyped::Map(UntypedEntries(entries.collect::<Outcome<_>>()?)))
        }
        _ => scalar(data),
    }
}

/// The Rust fields of a value of `id`. Those that are not on the wire are left absent.
fn parts(graph: &Graph, id: NodeId, values: &[Data]) -> Outcome<UntypedItems> {
    let (mut parts, mut pending) = (vec![Untyped::Absent; values.len()], vec![id]);
    while let Some(id) = pending.pop() {
        for field in graph[id].kind.fields() {
            match field.source {
                Source::Part(index) if index < values.len() => {
                    parts[index] = shaped(graph, field.edge.to, &values[index])?
                }
                Source::Part(_) => return Err(invalid("it has too few items")),
                Source::Whole | Source::Inner => pending.push(field.edge.to),
            }
        }
    }
    Ok(UntypedItems(parts))
}

fn record(graph: &Graph, id: NodeId, name: &Name, data: &OwnedRecord) -> Outcome<Untyped> {
    if data.declaration.name() != name.declaration.name() {
        return Err(invalid(format!("the field cannot hold a `{}`", data.declaration.name())));
    }
    let member = if let Kind::Union(union) = &graph[id].kind { union.member_of(data.variant) } else { None };
    Ok(variant_of(name, data.variant, parts(graph, member.map_or(id, |member| member.node), &data.fields)?))
}

/// The variant that an expression names, as it does, in Rust's spelling.
fn unit_variant(kind: &Kind, name: &Name, text: &str) -> Outcome<Untyped> {
    let variant = match kind {
        Kind::Enum(values) => values.values.iter().find(|value| *value.rust_name == *text).map(|value| value.variant),
        Kind::Union(union) => union
            .members
            .iter()
            .find(|member| *member.rust_name == *text && !member.has_fields)
            .map(|member| member.variant),
        _ => None,
    };
    let variant = variant
        .ok_or_else(|| invalid(format!("`{}` has no unit variant {}", name.text, crate::wording::quoted(text))))?;
    Ok(variant_of(name, variant, UntypedItems(Vec::new())))
}

fn variant_of(name: &Name, variant: usize, fields: UntypedItems) -> Untyped {
    let (declaration, category) = (name.declaration.clone(), name.category);
    Untyped::Record(Box::new(UntypedRecord { declaration, variant, category, fields, others: Vec::new() }))
}
