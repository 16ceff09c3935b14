//! Seeded documents for a schema, and changes to them.
