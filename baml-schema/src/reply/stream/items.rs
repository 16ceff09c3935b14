//! A stream that hands out the items of one list, each as soon as it has ended.
//!
//! Each is decoded alone, so it may turn out not to be the answer's. A reading of the whole reply has the last word.

use super::follower::{Follower, Tools};
use super::item::{Decoded, decode_item};
use super::list_path::{ListPath, Pause, Walk};
use super::reader::StreamReader;
use crate::constraint::Binding;
use crate::error::Error;
use crate::graph::{Graph, Matching};
use crate::json::{JsonKinds, Limits, Step, pointer};
use crate::read::{Decoder, Slot};
use crate::reply::bytes::ByteSet;
use crate::reply::decode::{Answer, read_answer};
use crate::reply::growth::SlowGrowth;
use crate::reply::repair::Repair;
use crate::reply::same::same_value;
use crate::reply::syntax::{Escapes, Loose, Parser, Piece};
use crate::reply::target::envelope_key;
use crate::view::Reflect;
use std::ops::Range;

/// All but the brackets, and the last bytes of `>` and `▷`, with which tags end.
static CAN_WAIT: ByteSet = ByteSet::all_but(b"{}[]()>\xB7");

/// Where the items go.
pub(crate) trait ItemSink {
    /// An empty slot for the next one.
    fn slot(&mut self) -> &mut dyn Slot;

    fn push(&mut self, item: Result<Decoded, Error>);

    /// Takes back all the items so far.
    fn restart(&mut self);
}

/// Writes a decoded answer as JSON again.
pub(crate) type Encode<'a> = &'a dyn Fn(&dyn Reflect) -> Option<String>;

pub(crate) struct ItemStream {
    reader: StreamReader,
    list: List,
    /// Each item is an object or a list, so that only a bracket can end one.
    has_bracketed_items: bool,
}

struct List {
    path: ListPath,
    /// The refs that an item can be checked against without its holder.
    bindings: Vec<Binding>,
    progress: Progress,
    is_in_doubt: bool,
    /// The JSON of the items that have been handed out, and where each ends in it.
    given: String,
    ends: Vec<usize>,
    has_invalid: bool,
}

enum Progress {
    /// No list is being followed, and none was followed to its end.
    Lost,
    Walking(Walk),
    /// The next item of a run is the piece at this index.
    AtItem(usize),
    /// With whether the items that were handed out are sure to be those of the text, if it decodes as it is written.
    Ended {
        is_exact: bool,
    },
}

/// A list, and for the length of one call the place for its items.
struct ListFollower<'a> {
    list: &'a mut List,
    sink: &'a mut dyn ItemSink,
}

impl ItemStream {
    pub fn new(path: ListPath, decoder: &Decoder<'_>) -> ItemStream {
        let containers = JsonKinds::OBJECT.with(JsonKinds::ARRAY);
        let has_bracketed_items =
            decoder.graph[path.item(decoder.graph).to].facts.accepts.with(containers) == containers;
        let (bindings, (is_in_doubt, given, ends, has_invalid)) = (decoder.certain_bindings(), Default::default());
        let list = List { path, bindings, progress: Progress::Lost, is_in_doubt, given, ends, has_invalid };
        ItemStream { reader: StreamReader::new(decoder.graph, decoder.limits.depth), list, has_bracketed_items }
    }

    pub fn length(&self) -> usize {
        self.reader.length()
    }

    /// Adds a chunk. If it may end an item or a tag, or go deeper, this gives how much of its end need not be
    /// [`read`](Self::read) yet. The parser is quickest when it does not halt inside a token.
    #[inline]
    pub fn append(&mut self, chunk: &str, limits: Limits) -> Result<Option<usize>, Error> {
        self.reader.append(chunk, limits)?;
        if !self.has_bracketed_items {
            return Ok(Some(0));
        }
        let held_back = Some(CAN_WAIT.trailing(chunk.as_bytes())).filter(|&length| length < chunk.len());
        Ok(held_back.map(|length| if chunk.is_char_boundary(chunk.len() - length) { length } else { 0 }))
    }

    pub fn read(
        &mut self,
        held_back: usize,
        decoder: &Decoder<'_>,
        slot: &mut dyn Slot,
        sink: &mut dyn ItemSink,
    ) -> Result<(), Error> {
        self.reader.read(held_back, &mut ListFollower { list: &mut self.list, sink }, decoder, slot)
    }

    pub fn finish(
        mut self,
        decoder: &Decoder<'_>,
        slot: &mut dyn Slot,
        sink: &mut dyn ItemSink,
        encode: Encode<'_>,
    ) -> Result<Vec<Repair>, Error> {
        let text = self.reader.into_text(decoder.limits)?;
        let answer = read_answer(decoder, &text, slot)?;
        let is_sure = matches!(self.list.progress, Progress::Ended { is_exact: true }) && !self.list.is_in_doubt;
        if is_sure && answer.is_as_written() && !self.list.has_invalid && !self.list.path.has_union {
            return answer.into_repairs();
        }
        let has_list = |json: &str| self.list.path.for_each_item(decoder.graph, json, &mut |_, _| {});
        let is_given = has_list(&answer.json);
        // The value may have the list as a default. Or it may be a variant that has none, whatever the text has.
        let value = slot.value().filter(|_| answer.outcome.is_ok() && (!is_given || self.list.path.has_union));
        let encoded = value.and_then(encode).filter(|encoded| has_list(encoded) != is_given);
        let json = encoded.as_deref().unwrap_or(&answer.json);
        ListFollower { list: &mut self.list, sink }.agree_with(json, answer.outcome.is_ok(), decoder);
        answer.into_repairs()
    }
}

impl ListPath {
    /// Visits the list's items in clean JSON, each with the way to the list, and says whether there is a list.
    fn for_each_item(&self, graph: &Graph, json: &str, visit: &mut dyn FnMut(Loose<'_>, &[Step])) -> bool {
        let Some(pieces) = Parser::whole(json, usize::MAX, Escapes::AsSpelt) else { return false };
        let mut walk = Walk::new(0, Vec::new(), Matching::Exact);
        loop {
            match walk.next(self, graph, json, &pieces) {
                Ok(item) => visit(item, &walk.steps),
                Err(pause) => return pause == Pause::ListEnded,
            }
        }
    }
}

impl List {
    fn given(&self, index: usize) -> Option<&str> {
        let start = index.checked_sub(1).map_or(Some(&0), |previous| self.ends.get(previous))?;
        Some(&self.given[*start..*self.ends.get(index)?])
    }
}

impl ListFollower<'_> {
    /// Hands out the next item. One that `is_valid` is part of an answer that has passed all its checks.
    fn give(&mut self, item: Loose<'_>, steps: &[Step], is_valid: bool, decoder: &Decoder<'_>) {
        let list = &mut *self.list;
        let decoder =
            Decoder { part: Some(list.path.item(decoder.graph)), bindings: list.bindings.clone(), ..*decoder };
        let (json, outcome) = decode_item(item, &list.path, is_valid, &decoder, self.sink.slot());
        let place = || format!("{}/{}", pointer(steps), list.ends.len());
        self.sink.push(outcome.map_err(|error| error.below(&place())).inspect_err(|_| list.has_invalid = true));
        list.given.push_str(&json);
        list.ends.push_growing_slowly(list.given.len());
    }

    fn take_back(&mut self) {
        if !self.list.ends.is_empty() {
            self.sink.restart();
        }
        (self.list.given, self.list.ends, self.list.has_invalid) = Default::default();
    }

    /// Makes the items that have been handed out those of the answer `json`.
    fn agree_with(&mut self, json: &str, is_valid: bool, decoder: &Decoder<'_>) {
        let (list, mut count, mut agrees) = (&*self.list, 0, true);
        list.path.for_each_item(decoder.graph, json, &mut |item, _| {
            agrees = agrees && list.given(count).is_none_or(|given| same_value(given, item.with_quotes()));
            count += 1;
        });
        if !agrees || count < list.ends.len() || is_valid && list.has_invalid {
            self.take_back();
        }
        if count > self.list.ends.len() {
            let (path, mut index) = (self.list.path.clone(), 0);
            path.for_each_item(decoder.graph, json, &mut |item, steps| {
                if index == self.list.ends.len() {
                    self.give(item, steps, is_valid, decoder);
                }
                index += 1;
            });
        }
    }
}

/// The steps to the answer inside the dialect's envelope.
fn steps_to_answer(graph: &Graph) -> Vec<Step> {
    envelope_key(graph).map(|key| Step::Key(key.name.clone())).into_iter().collect()
}

impl Follower for ListFollower<'_> {
    fn clear(&mut self) {
        self.take_back();
        self.list.progress = Progress::Lost;
    }

    fn begin(&mut self, index: usize, is_item: bool, graph: &Graph) {
        self.take_back();
        self.list.progress = match is_item {
            true if self.list.path.is_answer(graph) => Progress::AtItem(index),
            true => Progress::Lost,
            false => Progress::Walking(Walk::new(index, steps_to_answer(graph), Matching::Lenient)),
        };
    }

    fn set_doubt(&mut self, is_in_doubt: bool) {
        self.list.is_in_doubt = is_in_doubt;
    }

    fn next_item(&mut self, index: usize) {
        if !matches!(self.list.progress, Progress::Lost) {
            self.list.progress = Progress::AtItem(index);
        }
    }

    fn advance(&mut self, text: &str, pieces: &[Piece], _: Option<Range<usize>>, tools: &mut Tools<'_>) {
        self.list.progress = match std::mem::replace(&mut self.list.progress, Progress::Lost) {
            Progress::AtItem(index) if pieces.get(index).is_some_and(|item| item.next().is_some()) => {
                self.give(Loose::new(text, pieces, index), &steps_to_answer(tools.graph), false, tools.decoder);
                Progress::Ended { is_exact: false }
            }
            Progress::Walking(mut walk) => loop {
                match walk.next(&self.list.path, tools.graph, text, pieces) {
                    Ok(item) => self.give(item, &walk.steps, false, tools.decoder),
                    Err(Pause::Waiting) => break Progress::Walking(walk),
                    Err(Pause::ListEnded) => break Progress::Ended { is_exact: walk.is_exact },
                    Err(Pause::Lost) => break Progress::Lost,
                }
            },
            progress => progress,
        };
    }

    fn is_growing(&self) -> bool {
        matches!(self.list.progress, Progress::Walking(_) | Progress::AtItem(_))
    }

    fn awaits_whole_reply(&self) -> bool {
        !matches!(self.list.progress, Progress::Ended { .. })
    }

    fn take_answer(&mut self, answer: &Answer<'_>, _: bool, tools: &Tools<'_>) {
        self.agree_with(&answer.json, answer.outcome.is_ok(), tools.decoder);
        if let Progress::Ended { is_exact } = &mut self.list.progress {
            *is_exact = false;
        }
    }
}
