//! The dialects and the bridges.
