//! Thirty things that went wrong for users of other schema libraries. Each test names a public report.

mod agreement;
mod modelling;
mod refused;
