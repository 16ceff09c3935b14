//! A wide set of types, for checks that must hold on every type.
