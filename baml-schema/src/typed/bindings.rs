//! The refs that a codec binds.

use crate::constraint::{Binding, Data, Number};
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::Graph;
use crate::source::derived::compile_time::{Base, Core, structure};
use crate::source::derived::refs::Refs;
use crate::source::derived::types::Type;
use crate::wording;

#[derive(Clone, Default)]
pub(super) struct Bindings(Vec<BoundRef>);

#[derive(Clone)]
struct BoundRef {
    name: String,
    ty: &'static Type,
    /// `None` if it could not be copied.
    value: Option<Data>,
}

impl Bindings {
    pub fn insert(&mut self, name: &str, ty: &'static Type, value: Option<Data>) {
        self.0.retain(|bound| bound.name != name);
        self.0.push(BoundRef { name: name.to_owned(), ty, value });
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|bound| &*bound.name)
    }

    /// A value for each ref that reaches the root.
    #[inline]
    pub fn resolve(&self, refs: &Refs) -> Result<Vec<Binding>, Error> {
        if refs.free.is_empty() && refs.misbound.is_empty() {
            return Ok(Vec::new());
        }
        self.values_for(refs)
    }

    #[inline(never)]
    fn values_for(&self, refs: &Refs) -> Result<Vec<Binding>, Error> {
        let (mut values, mut issues) = (Vec::new(), Vec::new());
        let own =
            refs.free.iter().map(|free| Ok(Binding::new(free.name, self.value_for(free.name, &free.ty)?.clone())));
        for outcome in own.chain(refs.misbound.iter().cloned().map(Err)) {
            match outcome.map_err(|problem: String| Issue::new("", problem)) {
                Ok(value) => values.push(value),
                Err(issue) if !issues.contains(&issue) => issues.push(issue),
                Err(_) => {}
            }
        }
        if issues.is_empty() { Ok(values) } else { Err(Error::from_issues(ErrorKind::Unbound, issues, 0)) }
    }

    /// The refs that count as literals in the schema, since nothing else binds them.
    pub fn literals(&self, refs: &Refs, graph: &Graph) -> Vec<Binding> {
        let own = refs.free.iter().filter(|declared| !graph.is_bound_by_holder(declared.name));
        own.filter_map(|declared| {
            Some(Binding::new(declared.name, self.value_for(declared.name, &declared.ty).ok()?.clone()))
        })
        .collect()
    }

    fn value_for(&self, name: &str, wanted: &'static Type) -> Result<&Data, String> {
        match self.0.iter().find(|bound| bound.name == name) {
            Some(BoundRef { ty, value, .. }) => {
                structure::check_value(ty, wanted, || value.as_ref().is_some_and(|value| fits(value, wanted)))
                    .map_err(|misfit| format!("the ref `{name}` is `{wanted}`, but is bound to `{ty}`{misfit}"))?;
                value.as_ref().ok_or_else(|| {
                    format!("the value for the ref `{name}` could not be copied: it is too deep, or cannot be read")
                })
            }
            None => {
                let slip = wording::nearest(name, self.names())
                    .map(|bound| format!(". The codec binds `{bound}`, which may be a misspelling"));
                Err(format!(
                    "the ref `{name}` (`{wanted}`) is not bound. Call `Codec::bind(\"{name}\", ..)`{}",
                    slip.unwrap_or_default()
                ))
            }
        }
    }
}

/// Whether a value is one of `wanted`, though its own type also admits `None` or other JSON.
fn fits(value: &Data, wanted: &'static Type) -> bool {
    let Core { ty, is_optional, .. } = Core::of(wanted);
    match (value, ty.base()) {
        (_, Base::Any | Base::Opaque(_)) | (Data::None, Base::None) => true,
        (Data::None, _) => is_optional,
        (Data::Number(number), Base::Int) => !matches!(number, Number::Float(_)),
        (Data::List(list), Base::List(_)) => ty
            .item()
            .and_then(|item| item.declared())
            .is_some_and(|wanted| list.items.iter().all(|item| fits(item, wanted))),
        (Data::List(list), Base::Tuple(wanted)) => {
            list.items.len() == wanted.len() && list.items.iter().zip(wanted).all(|(item, wanted)| fits(item, wanted))
        }
        (Data::Map(map), Base::Map(_, wanted)) => map.entries.iter().all(|(_, value)| fits(value, wanted)),
        (Data::Record(record), Base::Record(definition, _) | Base::Enum(definition)) => {
            let variant =
                definition.variants().iter().find(|variant| !definition.is_enum() || variant.name == record.label());
            record.named_fields().all(|(name, value)| {
                variant
                    .iter()
                    .flat_map(|variant| variant.fields)
                    .any(|field| field.name == name && fits(value, &field.ty))
            })
        }
        // JSON may stand for a declaration, since expressions read a map as a struct and a string as a variant's name.
        (Data::Map(_) | Data::List(_), Base::Record(..)) | (Data::Text(_), Base::Enum(_)) => true,
        (Data::Bool(_), Base::Bool) | (Data::Number(_), Base::Number) => true,
        (Data::Text(_) | Data::Ranked(_), Base::Text | Base::Ranked(_)) => true,
        _ => false,
    }
}
