//! The derive, reflection and the neutral schema.
