//! A stream that grows a preview.

use super::preview::Preview;
use super::reader::StreamReader;
use crate::error::{Error, Issue};
use crate::graph::Graph;
use crate::read::{Decoder, Slot};
use crate::reply::decode::decode;
use crate::reply::repair::Repair;
use serde_json::Value;

/// It borrows nothing: each call is given the same decoder, and a slot of the answer's type.
pub(crate) struct PreviewStream {
    reader: StreamReader,
    preview: Preview,
}

impl PreviewStream {
    pub fn new(graph: &Graph, max_depth: usize) -> PreviewStream {
        PreviewStream { reader: StreamReader::new(graph, max_depth), preview: Preview::default() }
    }

    pub fn push(&mut self, chunk: &str, decoder: &Decoder<'_>, slot: &mut dyn Slot) -> Result<(), Error> {
        self.reader.append(chunk, decoder.limits)?;
        self.reader.read(0, &mut self.preview, decoder, slot)
    }

    pub fn length(&self) -> usize {
        self.reader.length()
    }

    pub fn partial(&self) -> &Value {
        &self.preview.open.value
    }

    pub fn is_finished(&self, pointer: &str) -> bool {
        self.preview.is_finished(pointer)
    }

    pub fn issues(&self) -> &[Issue] {
        self.preview.checks.issues()
    }

    pub fn finish(self, decoder: &Decoder<'_>, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
        drop(self.preview);
        decode(decoder, &self.reader.into_text(decoder.limits)?, slot)
    }
}
