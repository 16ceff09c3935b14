//! IP addresses and durations.
