//! The plan for each type, naming and dialect. A Rust type's is kept for the life of the program, and any other for
//! as long as its type.

use crate::error::Error;
use crate::graph::NodeId;
use crate::naming::Naming;
use crate::plan::Plan;
use crate::schema::dialect::Dialect;
use crate::schema::form::Form;
use crate::source::derived::refs::Refs;
use crate::source::derived::types::Type;
use crate::source::link::{Definitions, Linked, Root, link};
use std::any::TypeId;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub(crate) struct TypePlan {
    pub plan: Arc<Plan>,
    pub refs: Refs,
    /// The Rust type of each list's items.
    pub item_types: Vec<(NodeId, Type)>,
    /// Why the type cannot go on the wire. Its constraints can still be checked.
    unsupported: Option<Error>,
}

#[derive(Clone, Copy)]
pub(super) struct RustType {
    pub reflection: &'static Type,
    pub id: TypeId,
}

/// A list of plans that only grows, so that finding one takes no lock.
pub(super) struct PlanList<Key>(OnceLock<Box<Entry<Key>>>);

struct Entry<Key> {
    key: Key,
    plan: OnceLock<Result<TypePlan, Error>>,
    next: PlanList<Key>,
}

/// A hash table of them.
static PLANS: [PlanList<(TypeId, Naming, Dialect)>; 256] = [const { PlanList::new() }; 256];

impl<Key: Copy + Eq> PlanList<Key> {
    pub const fn new() -> Self {
        PlanList(OnceLock::new())
    }

    #[inline]
    pub fn get(&self, key: Key, make: impl FnOnce() -> Result<TypePlan, Error>) -> Result<&TypePlan, Error> {
        let mut list = self;
        loop {
            let entry = list.0.get_or_init(|| Box::new(Entry { key, plan: OnceLock::new(), next: PlanList::new() }));
            if entry.key == key {
                return entry.plan.get_or_init(make).as_ref().map_err(Error::clone);
            }
            list = &entry.next;
        }
    }
}

impl TypePlan {
    #[inline]
    pub(super) fn of(ty: RustType, naming: Naming, dialect: Dialect) -> Result<&'static TypePlan, Error> {
        let mut bucket = Bucket(0);
        ty.id.hash(&mut bucket);
        let make = move || TypePlan::new(Root::Rust(ty.reflection), &[], naming, dialect.into());
        PLANS[bucket.finish() as usize % PLANS.len()].get((ty.id, naming, dialect), make)
    }

    #[cold]
    pub(super) fn new(
        root: Root<'_>,
        definitions: &Definitions,
        naming: Naming,
        form: Form,
    ) -> Result<TypePlan, Error> {
        let name: &dyn Display = match &root {
            Root::Rust(ty) => ty,
            Root::Variant(definition, index) => &definition.variants()[*index].name,
            Root::Json(blueprint) | Root::Arguments(blueprint) => blueprint,
            Root::Class(class) => &class.name,
        };
        let neutral =
            || link(root, definitions, naming).map(|linked| Plan::for_constraints(linked.graph, linked.rust_readers));
        let Linked { graph, refs, rust_readers, item_types } = link(root, definitions, naming)?;
        let (plan, unsupported) = match Plan::new(graph, rust_readers, name, form, &|| neutral().ok()) {
            Ok(plan) => (plan, None),
            Err(error) => (neutral()?, Some(error)),
        };
        Ok(TypePlan { plan: Arc::new(plan), refs, item_types, unsupported })
    }

    #[inline]
    pub(super) fn supported(&self) -> Result<&TypePlan, Error> {
        self.unsupported.as_ref().map_or(Ok(self), |error| Err(error.clone()))
    }
}

/// A `TypeId` is a hash already.
struct Bucket(u64);

impl Hasher for Bucket {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.0 ^= u64::from(byte));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 ^= word;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
