//! Names under `$defs`.

use super::tree::{JsonShape, NamedSchema, Schema};
use crate::graph::{Graph, NodeId, NodeMap};
use crate::sort;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

/// Orders the definitions as a depth-first walk from `root` meets them. Of two with one name, the later gets `_2`.
pub(super) fn assign(graph: &Graph, root: &Schema, mut bodies: NodeMap<Schema>) -> Vec<NamedSchema> {
    if bodies.is_empty() {
        return Vec::new();
    }
    let (mut order, mut seen) = (Vec::new(), HashSet::new());
    let mut pending = vec![root];
    while let Some(schema) = pending.pop() {
        match schema.shape {
            JsonShape::Ref(id) if seen.insert(id) => {
                order.push(id);
                pending.extend(bodies.get(id));
            }
            _ => pending.extend(schema.children().iter().rev()),
        }
    }
    // The root was met first, though nothing referred to it then.
    sort::by_key(&mut order, |&id| id != graph.resolve(graph.root.to) && id != graph.root.to);
    let own_name = |id: NodeId| graph[id].name.as_ref().map_or("", |name| &name.text);
    let mut taken: HashSet<String> = order.iter().map(|&id| own_name(id).to_owned()).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let define = |node| {
        let (own, schema) = (own_name(node), bodies.remove(node)?);
        let count = uses.entry(own).or_default();
        let name = loop {
            *count += 1;
            let name = if *count == 1 { own.to_owned() } else { format!("{own}_{count}") };
            if *count == 1 || taken.insert(name.clone()) {
                break name;
            }
        };
        Some(NamedSchema { node, name, schema })
    };
    order.into_iter().filter_map(define).collect()
}

/// The `$ref` to a definition: a JSON Pointer, inside a URI fragment.
pub(super) fn reference(name: &str) -> String {
    let mut reference = String::from("#/$defs/");
    for byte in name.bytes() {
        match byte {
            b'~' => reference += "~0",
            b'/' => reference += "~1",
            _ if byte.is_ascii_alphanumeric() || b"-._!$&'()*+,;=:@".contains(&byte) => reference.push(byte as char),
            _ => drop(write!(reference, "%{byte:02X}")),
        }
    }
    reference
}
