//! What a stream does with the answer that it finds: it grows a preview, or hands out the items of a list.

use crate::graph::Graph;
use crate::read::{Decoder, Slot};
use crate::reply::decode::Answer;
use crate::reply::fit::Fitter;
use crate::reply::syntax::Piece;
use std::ops::Range;

/// What a stream is lent for the length of one chunk.
pub(super) struct Tools<'a> {
    pub graph: &'a Graph,
    pub decoder: &'a Decoder<'a>,
    /// For the whole answer.
    pub slot: &'a mut dyn Slot,
    pub reply_bytes: usize,
}

impl Tools<'_> {
    pub fn fitter(&self) -> Fitter<'_> {
        Fitter::new(self.decoder, self.reply_bytes)
    }
}

pub(super) trait Follower {
    /// Forgets what it has followed, which was not the answer.
    fn clear(&mut self);

    /// Starts afresh with the answer whose first piece is at `index`, or with the first of a run of items.
    fn begin(&mut self, index: usize, is_item: bool, graph: &Graph);

    /// Says whether the answer may still turn out to start elsewhere.
    fn set_doubt(&mut self, is_in_doubt: bool);

    /// Goes on with the run's next item.
    fn next_item(&mut self, index: usize);

    /// Takes the pieces that are new, and then what there is of an unfinished string.
    fn advance(&mut self, text: &str, pieces: &[Piece], unfinished: Option<Range<usize>>, tools: &mut Tools<'_>);

    /// Whether the value that it follows has not ended.
    fn is_growing(&self) -> bool;

    /// Whether only a reading of the whole reply can tell what the value that has ended is.
    fn awaits_whole_reply(&self) -> bool;

    /// Takes what such a reading gave. A run of items `may_go_on`.
    fn take_answer(&mut self, answer: &Answer<'_>, may_go_on: bool, tools: &Tools<'_>);

    /// An object has opened, whose keys have not come yet.
    fn open_object(&mut self) {}

    /// The reply is plain text, and has grown to `span`.
    fn show_text(&mut self, _text: &str, _span: Range<usize>) {}
}
