//! Holds the compile-time checks of form and the graph's to each other, on generated programs.

mod compare;
mod generate;
mod link;
