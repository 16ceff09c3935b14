//! One layer of a built type. The layers below it are shared, so a type that is used twice is still one type.

use crate::graph::{Annotations, Enum, Imported, Rule};
use crate::read::ReadRust;
use crate::source::derived::types::Type;
use crate::view::Untyped;
use std::any::TypeId;
use std::sync::Arc;

pub(crate) struct Blueprint {
    pub layer: Layer,
    /// How many layers lie inside each other down to the next named type, and how many there are when written out.
    pub depth: usize,
    pub size: usize,
}

pub(crate) enum Layer {
    Rust(RustLeaf),
    Optional(Arc<Blueprint>),
    List(Arc<Blueprint>),
    Map(Arc<Blueprint>),
    Union(Vec<Arc<Blueprint>>),
    Enum(BuiltEnum),
    Class(BuiltClass),
    #[cfg_attr(not(feature = "import"), expect(dead_code))]
    Imported(Imported),
}

#[derive(Clone, Copy)]
pub(crate) struct RustLeaf {
    pub ty: &'static Type,
    pub id: TypeId,
    pub read: ReadRust,
}

pub(crate) struct BuiltEnum {
    pub name: String,
    pub description: Option<String>,
    pub annotations: Annotations,
    pub values: Enum,
}

#[derive(Clone, Default)]
pub(crate) struct BuiltClass {
    pub name: String,
    pub description: Option<String>,
    pub annotations: Annotations,
    pub fields: Vec<BuiltField>,
    pub rules: Vec<Rule>,
    pub closed: bool,
}

#[derive(Clone)]
pub(crate) struct BuiltField {
    pub name: String,
    pub ty: Arc<Blueprint>,
    pub description: Option<String>,
    pub annotations: Annotations,
    pub rules: Vec<Rule>,
    pub default: Option<Arc<Untyped>>,
}

impl Blueprint {
    pub fn new(layer: Layer) -> Arc<Blueprint> {
        let inner = match &layer {
            Layer::Optional(inner) | Layer::List(inner) | Layer::Map(inner) => std::slice::from_ref(inner),
            Layer::Union(members) => members,
            _ => &[],
        };
        let depth = inner.iter().map(|inner| inner.depth + 1).max().unwrap_or(0);
        let size = inner.iter().fold(1, |size: usize, inner| size.saturating_add(inner.size));
        Arc::new(Blueprint { layer, depth, size })
    }

    fn take_parts(&mut self) -> Vec<Arc<Blueprint>> {
        match std::mem::replace(&mut self.layer, Layer::Union(Vec::new())) {
            Layer::Optional(inner) | Layer::List(inner) | Layer::Map(inner) => vec![inner],
            Layer::Union(members) => members,
            Layer::Class(class) => class.fields.into_iter().map(|field| field.ty).collect(),
            Layer::Rust(_) | Layer::Enum(_) | Layer::Imported(_) => Vec::new(),
        }
    }
}

/// A long chain of types is dropped in a loop, so that it takes no stack.
impl Drop for Blueprint {
    fn drop(&mut self) {
        let mut parts = self.take_parts();
        while let Some(part) = parts.pop() {
            parts.extend(Arc::into_inner(part).into_iter().flat_map(|mut part| part.take_parts()));
        }
    }
}
