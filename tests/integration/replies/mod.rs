//! Lenient decoding and streaming.
