//! What a codec works out once for each type, naming and dialect, and keeps for the life of the program.

use crate::graph::Graph;
use crate::{Dialect, Error, Naming, Type};
use serde_json::Value;
use std::any::TypeId;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

pub(crate) struct Plan {
    pub graph: Graph,
    dialect: Dialect,
    /// Why the type cannot go on the wire. Its constraints can still be checked.
    unsupported: Option<Error>,
    schema: OnceLock<Result<Value, Error>>,
    schema_text: OnceLock<String>,
}

type Key = (TypeId, Naming, Dialect);

struct Entry {
    key: Key,
    plan: OnceLock<Result<Plan, Error>>,
    next: OnceLock<Box<Entry>>,
}

/// A hash table that only grows, so that finding a plan takes no lock.
static PLANS: [OnceLock<Box<Entry>>; 256] = [const { OnceLock::new() }; 256];

impl Plan {
    pub(super) fn of(ty: &'static Type, key: Key) -> Result<&'static Plan, Error> {
        let mut bucket = Bucket(0);
        key.0.hash(&mut bucket);
        let mut link = &PLANS[bucket.finish() as usize % PLANS.len()];
        loop {
            let entry = link.get_or_init(|| Box::new(Entry { key, plan: OnceLock::new(), next: OnceLock::new() }));
            if entry.key == key {
                return entry.plan.get_or_init(|| Plan::new(ty, key.1, key.2)).as_ref().map_err(Error::clone);
            }
            link = &entry.next;
        }
    }

    #[cold]
    fn new(ty: &Type, naming: Naming, dialect: Dialect) -> Result<Plan, Error> {
        let mut graph = Graph::new(ty, naming)?;
        let has_schema = graph.require_form(&ty.to_string()).and_then(|()| graph.require_few_combinations());
        let unsupported = has_schema.and_then(|()| dialect.rewrite(&mut graph)).err();
        if unsupported.is_some() {
            graph = Graph::new(ty, naming)?;
        }
        Ok(Plan { graph, dialect, unsupported, schema: OnceLock::new(), schema_text: OnceLock::new() })
    }

    #[inline]
    pub(super) fn supported(&self) -> Result<&Plan, Error> {
        self.unsupported.clone().map_or(Ok(self), Err)
    }

    /// The schema when no ref is bound.
    pub fn schema(&self) -> Result<&Value, Error> {
        self.schema.get_or_init(|| self.dialect.schema(&self.graph, &[])).as_ref().map_err(Error::clone)
    }

    pub fn schema_text(&self) -> Result<&str, Error> {
        let schema = self.schema()?;
        Ok(self.schema_text.get_or_init(|| schema.to_string()))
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
