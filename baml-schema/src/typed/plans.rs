//! The plan for each Rust type, naming and dialect, which is kept for the life of the program.

use crate::error::Error;
use crate::naming::Naming;
use crate::plan::Plan;
use crate::schema::dialect::Dialect;
use crate::source::derived::build::graph_of;
use crate::source::derived::refs::Refs;
use crate::source::derived::types::{Shape, Type};
use std::any::TypeId;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub(crate) struct TypePlan {
    pub plan: Arc<Plan>,
    pub refs: Refs,
    /// Why the type cannot go on the wire. Its constraints can still be checked.
    unsupported: Option<Error>,
}

#[derive(Clone, Copy)]
pub(super) struct RustType {
    pub reflection: &'static Type,
    pub id: TypeId,
}

type PlanKey = (TypeId, Naming, Dialect);

struct Entry {
    key: PlanKey,
    plan: OnceLock<Result<TypePlan, Error>>,
    next: OnceLock<Box<Entry>>,
}

/// A hash table that only grows, so that finding a plan takes no lock.
static PLANS: [OnceLock<Box<Entry>>; 256] = [const { OnceLock::new() }; 256];

impl TypePlan {
    pub(super) fn of(ty: RustType, naming: Naming, dialect: Dialect) -> Result<&'static TypePlan, Error> {
        let (key, mut bucket) = ((ty.id, naming, dialect), Bucket(0));
        ty.id.hash(&mut bucket);
        let mut link = &PLANS[bucket.finish() as usize % PLANS.len()];
        loop {
            let entry = link.get_or_init(|| Box::new(Entry { key, plan: OnceLock::new(), next: OnceLock::new() }));
            if entry.key == key {
                return entry
                    .plan
                    .get_or_init(|| TypePlan::new(ty.reflection, naming, dialect))
                    .as_ref()
                    .map_err(Error::clone);
            }
            link = &entry.next;
        }
    }

    /// That of a `Value` in the neutral dialect.
    pub(super) fn of_json() -> Result<&'static TypePlan, Error> {
        let ty = RustType { reflection: const { &Type::of(Shape::Json) }, id: TypeId::of::<serde_json::Value>() };
        TypePlan::of(ty, Naming::Aliased, Dialect::Neutral)
    }

    #[cold]
    fn new(ty: &Type, naming: Naming, dialect: Dialect) -> Result<TypePlan, Error> {
        let (graph, refs) = graph_of(ty, naming)?;
        let (plan, unsupported) = match Plan::new(graph, &ty.to_string(), dialect) {
            Ok(plan) => (plan, None),
            Err(error) => (Plan::for_constraints(graph_of(ty, naming)?.0), Some(error)),
        };
        Ok(TypePlan { plan: Arc::new(plan), refs, unsupported })
    }

    #[inline]
    pub(super) fn supported(&self) -> Result<&TypePlan, Error> {
        self.unsupported.clone().map_or(Ok(self), Err)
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
