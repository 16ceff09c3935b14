//! The JSON text that is being written, held to the limits on depth and size.

use super::error::{WriteResult, fail};
use crate::error::ErrorKind;
use crate::json::{Limits, push_quoted};

pub(super) struct JsonBuffer {
    pub json: String,
    /// How many objects and lists are open.
    pub depth: usize,
    pub limits: Limits,
}

impl JsonBuffer {
    pub fn new(limits: Limits) -> JsonBuffer {
        JsonBuffer { json: String::with_capacity(256), depth: 0, limits }
    }

    pub fn finish(self) -> WriteResult<String> {
        self.require_size().map(|()| self.json)
    }

    #[inline]
    pub fn open(&mut self, bracket: char) -> WriteResult {
        if self.depth >= self.limits.depth {
            return fail(ErrorKind::Limit, self.limits.too_deep());
        }
        self.depth += 1;
        self.json.push(bracket);
        Ok(())
    }

    #[inline]
    pub fn close(&mut self, bracket: char) -> WriteResult {
        self.depth -= 1;
        self.json.push(bracket);
        self.require_size()
    }

    /// Shared pointers can make a small value encode to any size.
    #[inline]
    fn require_size(&self) -> WriteResult {
        if self.json.len() > self.limits.bytes { self.too_large() } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self) -> WriteResult {
        fail(ErrorKind::Limit, format!("the JSON is {}", self.limits.too_large()))
    }

    /// No value ends in an opening bracket, so one at the end means that the container is still empty.
    #[inline]
    pub fn is_at_start(&self) -> bool {
        matches!(self.json.as_bytes().last(), Some(b'{' | b'['))
    }

    /// Writes a comma, unless the container is still empty.
    #[inline]
    pub fn separate(&mut self) {
        if !self.is_at_start() {
            self.json.push(',');
        }
    }

    pub fn raw(&mut self, json: &str) -> WriteResult {
        self.json.push_str(json);
        Ok(())
    }

    pub fn string(&mut self, text: &str) -> WriteResult {
        push_quoted(&mut self.json, text);
        Ok(())
    }
}
