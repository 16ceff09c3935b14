//! The constraints of a built type, with the checks that the compiler makes of a derived one's names.

use crate::graph::{Graph, Kind, NodeId, Rule};
use crate::view::{Category, Content};
use crate::wording::nearest;
use baml_schema_syntax::parse::{Expression, Mistake, Scope};
use baml_schema_syntax::{Filter, Op, OpId};

/// The rule, and the offset of each of its operations in `source`. The error is what to tell the user.
pub(crate) fn parse_rule(source: &str, scope: &Scope) -> Result<(Rule, Vec<u16>), String> {
    let Expression { ops, offsets, .. } = Expression::parse(source, None, scope)
        .map_err(|mistakes| mistakes.in_source.map(|mistake| mistake.render(source)).unwrap_or_default())?;
    if let Some(call) = ops.iter().position(|op| matches!(op, Op::Call { .. })) {
        let problem = "a type that is built at run time cannot call a Rust function. Put the constraint on a derived \
                       type, and use that with `DynType::of`";
        return Err(Mistake { offset: offsets[call].into(), problem: problem.to_owned() }.render(source));
    }
    if let Some((at, Op::Const { name, .. })) = ops.iter().enumerate().find(|(_, op)| matches!(op, Op::Const { .. })) {
        let problem = format!("unknown name `{name}`. Quote a string, or write a Rust constant's value into the text");
        return Err(Mistake { offset: offsets[at].into(), problem }.render(source));
    }
    let rule = Rule {
        source: source.into(),
        source_for_model: None,
        root: (ops.len() - 1) as OpId,
        ops,
        message: None,
        code: None,
        constants: Vec::new(),
        is_warning: false,
        is_per_item: false,
        callers: None,
        unwraps: Vec::new(),
        reads_unnamed_fields: false,
    };
    Ok((rule, offsets))
}

/// Fails at the first field that the rule reads of a value that has no such field. `this` is `None` for a rule on the
/// `holder` itself.
pub(crate) fn check_fields(
    graph: &Graph,
    (rule, offsets): &(Rule, Vec<u16>),
    holder: NodeId,
    this: Option<NodeId>,
) -> Result<(), String> {
    let mut nodes: Vec<Option<NodeId>> = Vec::new();
    for (op, &offset) in rule.ops.iter().zip(offsets) {
        let node_of = |id: OpId| nodes[usize::from(id)];
        let item_of = |id: OpId| match &graph[graph.seen_as(node_of(id)?)].kind {
            Kind::List(list) => Some(list.item.to),
            Kind::Map(map) => Some(map.value.to),
            _ => None,
        };
        let field_of = |of: OpId, name: &str| {
            let is_sibling = this.is_some() && matches!(rule.op(of), Op::This) && field(graph, holder, name).is_ok();
            let found = node_of(of).map_or(Ok(None), |node| field(graph, node, name));
            found.map_err(|lack| {
                Mistake { offset: offset.into(), problem: lack.words(name, is_sibling) }.render(&rule.source)
            })
        };
        nodes.push(match *op {
            Op::This => this.or(Some(holder)),
            Op::Super => Some(holder),
            Op::Field(of, ref name) => field_of(of, name)?,
            Op::Index(of, index) => match rule.op(index) {
                Op::Str(name) => field_of(of, name)?,
                _ => item_of(of),
            },
            Op::Item(list) => item_of(list),
            Op::Filter { filter: Filter::First | Filter::Last | Filter::Min | Filter::Max, input, .. } => {
                item_of(input)
            }
            Op::Filter { filter: Filter::Select | Filter::Sort { .. } | Filter::Unique, input, .. } => node_of(input),
            Op::Slice { of, .. } => node_of(of),
            _ => None,
        });
    }
    Ok(())
}

/// A type that lacks a field.
enum Lack<'g> {
    Class { name: &'g str, nearest: Option<&'g str> },
    Other { noun: &'static str, holds_classes: bool },
}

/// The node of the field, where it is known.
fn field<'g>(graph: &'g Graph, of: NodeId, name: &str) -> Result<Option<NodeId>, Lack<'g>> {
    let (node, is_position) = (&graph[graph.seen_as(of)], name.bytes().all(|byte| byte.is_ascii_digit()));
    let wrapper = graph[graph.past_boundaries(of)].name.as_ref().filter(|name| name.category == Category::Wrapper);
    if wrapper.is_some_and(|wrapper| matches!(wrapper.declaration.content(0), Content::Field(index) if wrapper.declaration.field_name(0, index) == name)) {
        return Ok(None);
    }
    let other = |noun| Err(Lack::Other { noun, holds_classes: false });
    match (&node.kind, &node.name) {
        (Kind::Class(class), Some(own)) => {
            let mut names = (0..own.declaration.field_count(0)).map(|index| own.declaration.field_name(0, index));
            let nearest = nearest(name, names.clone());
            if names.any(|known| known == name) {
                return Ok(class.fields.iter().find(|field| *field.rust_name == *name).map(|field| field.edge.to));
            }
            let renamed = class.names.find(name).map(|index| &*class.fields[index].rust_name);
            Err(Lack::Class { name: &own.text, nearest: renamed.or(nearest) })
        }
        (Kind::Enum(_), Some(own)) => Err(Lack::Class { name: &own.text, nearest: None }),
        (Kind::Map(map), _) => Ok(Some(map.value.to)),
        (Kind::List(list), _) if is_position => Ok(Some(list.item.to)),
        (Kind::List(list), _) => Err(Lack::Other {
            noun: "a list",
            holds_classes: matches!(graph[graph.seen_as(list.item.to)].kind, Kind::Class(_)),
        }),
        (Kind::Tuple(_), _) if !is_position => other("a tuple"),
        (Kind::Bool, _) => other("a boolean"),
        (Kind::Int(_) | Kind::BigInt(..), _) => other("an integer"),
        (Kind::Float(_), _) => other("a number"),
        (Kind::Text(_), _) => other("a string"),
        _ => Ok(None),
    }
}

impl Lack<'_> {
    fn words(&self, field: &str, is_sibling: bool) -> String {
        let (subject, advice) = match *self {
            Lack::Class { name, nearest } => {
                (format!("`{name}`"), nearest.map(|meant| format!(". Did you mean `{meant}`?")))
            }
            Lack::Other { noun, holds_classes } => {
                let advice = match field {
                    _ if is_sibling => Some(format!(". `this` is the field's value: did you mean `super.{field}`?")),
                    "length" | "len" => Some(". Write `|length`".to_owned()),
                    _ => holds_classes.then(|| format!(". For that of each item, write `|map(attribute='{field}')`")),
                };
                (noun.to_owned(), advice)
            }
        };
        format!("{subject} has no field `{field}`{}", advice.unwrap_or_default())
    }
}
