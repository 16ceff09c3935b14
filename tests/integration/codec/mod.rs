//! Decoding and encoding in the neutral dialect.

mod promise;
