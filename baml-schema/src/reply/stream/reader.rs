//! Feeds the finder, and decides which candidate is shown to the follower.

use super::follower::{Follower, Tools};
use super::likely_start::LikelyStart;
use super::reread::Rereading;
use crate::error::Error;
use crate::graph::{Graph, Kind, StandsFor};
use crate::json::Limits;
use crate::read::{Decoder, Slot};
use crate::reply::decode;
use crate::reply::find::{self, Candidate, Finder, Standing, Surroundings};
use crate::reply::repair::Fixes;
use crate::reply::syntax::{Halt, Loose, Piece, Token};
use crate::reply::target::{OutermostNodes, Target};

/// An unfinished comment or bare value is read again from its start. Past this length that waits until
/// the text has grown by a share of it, which keeps the total linear.
const MAX_RESCANNED_BYTES: usize = 512;

/// Room for a short reply, which spares it several moves.
const FIRST_BYTES: usize = 512;

/// Where the answer starts is asked again at each new piece of a candidate, and past this many at longer intervals.
const EAGER_PIECES: usize = 64;

pub(super) struct StreamReader {
    text: String,
    /// That of all chunks, which past the limit are not kept.
    length: usize,
    too_deep: Option<Error>,
    /// The length that the text must reach before it is read again.
    read_at: usize,
    finder: Finder,
    outermost_nodes: OutermostNodes,
    shown: Option<Shown>,
    /// The candidates that start before this offset are dealt with.
    passed: usize,
    /// The latest candidate that may take the place of the one shown.
    admitted: Option<Admitted>,
    /// Where the part of the text that the answer comes from starts. What lies before it was reasoning.
    origin: usize,
    rereading: Rereading,
}

/// The candidate that the follower is shown.
#[derive(Clone, Copy)]
struct Shown {
    at: usize,
    standing: Standing,
    start: LikelyStart,
}

#[derive(Clone, Copy)]
struct Admitted {
    at: usize,
    standing: Standing,
    /// How many pieces it must have before its start is looked for again.
    next_look: usize,
}

impl StreamReader {
    pub fn new(graph: &Graph, max_depth: usize) -> StreamReader {
        let outermost_nodes = OutermostNodes::default();
        let mut finder = Finder::new(Target::new(graph, &outermost_nodes), max_depth);
        finder.pieces = Vec::with_capacity(FIRST_BYTES / 8);
        StreamReader {
            text: String::with_capacity(FIRST_BYTES),
            length: 0,
            too_deep: None,
            read_at: 0,
            finder,
            outermost_nodes,
            shown: None,
            passed: 0,
            admitted: None,
            origin: 0,
            rereading: Rereading::default(),
        }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// Adds a chunk, which is not read yet.
    #[inline]
    pub fn append(&mut self, chunk: &str, limits: Limits) -> Result<(), Error> {
        self.length = self.length.saturating_add(chunk.len());
        decode::require_size(limits, self.length)?;
        self.text.push_str(chunk);
        self.too_deep.as_ref().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Reads what has been added, but for the last `held_back` bytes.
    pub fn read(
        &mut self,
        held_back: usize,
        follower: &mut dyn Follower,
        decoder: &Decoder<'_>,
        slot: &mut dyn Slot,
    ) -> Result<(), Error> {
        if self.text.len() < self.read_at {
            return Ok(());
        }
        if let Err(at) = self.finder.read(&self.text[..self.text.len() - held_back]) {
            return Err(self.too_deep.insert(Halt::TooDeep.error(&self.text, at, decoder.limits)).clone());
        }
        let tools = &mut Tools { graph: decoder.graph, decoder, slot, reply_bytes: self.length };
        if self.only_adds_to_answer(follower) {
            follower.advance(&self.text, &self.finder.pieces, self.finder.unfinished_string(&self.text), tools);
        } else {
            self.catch_up(follower, tools);
        }
        let unread = self.text.len() - self.finder.position();
        self.read_at = self.text.len() + if unread > MAX_RESCANNED_BYTES { unread / 8 } else { 0 };
        Ok(())
    }

    /// The whole reply, unless it is over the limit.
    pub fn into_text(self, limits: Limits) -> Result<String, Error> {
        decode::require_size(limits, self.length).map(|()| self.text)
    }

    /// Whether all that has been read is more of an answer whose start is known, as it is after most chunks.
    fn only_adds_to_answer(&self, follower: &dyn Follower) -> bool {
        let (Some((_, open)), Some(Shown { at, start, .. })) = (self.finder.open_value(), &self.shown) else {
            return false;
        };
        self.origin == self.finder.origin
            && open.start() == *at
            && (start.is_certain || start.is_wrapped && follower.is_growing())
    }

    /// Brings the follower up to what the finder has read.
    #[inline(never)]
    fn catch_up(&mut self, follower: &mut dyn Follower, tools: &mut Tools<'_>) {
        if self.origin != self.finder.origin {
            (self.origin, self.shown, self.rereading.has_rivals) = (self.finder.origin, None, false);
            follower.clear();
        }
        let unseen = self.finder.candidates.partition_point(|candidate| candidate.start() < self.passed);
        for index in unseen..self.finder.candidates.len() {
            let candidate = self.finder.candidates[index].clone();
            self.show_ended(&candidate, follower, tools);
            self.passed = candidate.start() + 1;
        }
        let open = self.finder.open_value().map(|(_, candidate)| candidate.clone());
        if let Some(open) = open.as_ref().filter(|open| open.start() >= self.passed) {
            self.show(open, true, follower, tools);
        }
        if !open.as_ref().is_some_and(|open| self.shows(open)) {
            self.reread_if_unsure(follower, tools);
        }
        if open.is_none() && self.finder.is_free_text {
            self.show_free_text(follower);
        }
    }

    fn shows(&self, candidate: &Candidate) -> bool {
        self.shown.is_some_and(|shown| shown.at == candidate.start())
    }

    fn show_ended(&mut self, candidate: &Candidate, follower: &mut dyn Follower, tools: &mut Tools<'_>) {
        let target = Target::new(tools.graph, &self.outermost_nodes);
        let is_aside = candidate.pieces().is_empty()
            || Surroundings::new(&self.text, candidate, "")
                .is_aside(self.finder.value_of(&self.text, candidate), target);
        if !is_aside || self.shows(candidate) {
            self.show(candidate, false, follower, tools);
            self.rereading.has_rivals |= !self.shows(candidate);
            self.rereading.is_due = true;
        }
    }

    fn show(&mut self, candidate: &Candidate, is_open: bool, follower: &mut dyn Follower, tools: &mut Tools<'_>) {
        self.find_start(candidate, is_open, follower, tools);
        if self.shows(candidate) {
            let pieces = &self.finder.pieces[..if is_open { self.finder.pieces.len() } else { candidate.pieces().end }];
            let string = self.finder.unfinished_string(&self.text).filter(|_| is_open);
            follower.advance(&self.text, pieces, string, tools);
        }
    }

    /// Has the follower begin where the answer now seems to start in a candidate, unless it shows that already.
    fn find_start(&mut self, candidate: &Candidate, is_open: bool, follower: &mut dyn Follower, tools: &Tools<'_>) {
        let (at, first) = (candidate.start(), candidate.pieces().start);
        self.admitted =
            self.admitted.filter(|admitted| admitted.at == at).or_else(|| self.admit(candidate, tools.graph));
        let Some(Admitted { standing, next_look, .. }) = &mut self.admitted else { return self.passed = at + 1 };
        // For this one question, an unfinished string counts as a piece.
        let (parsed, string) =
            (self.finder.pieces.len(), self.finder.unfinished_string(&self.text).filter(|_| is_open));
        let count = if is_open { parsed + usize::from(string.is_some()) } else { candidate.pieces().end } - first;
        if count == 0 || is_open && count < *next_look {
            return;
        }
        *next_look = count + 1 + count.saturating_sub(EAGER_PIECES) / 8;
        self.finder.pieces.extend(string.map(|span| Piece::scalar(Token::Plain, Fixes::default(), span, parsed)));
        let (target, standing) = (Target::new(tools.graph, &self.outermost_nodes), *standing);
        let value = Loose::new(&self.text, &self.finder.pieces[..first + count], first);
        let start = LikelyStart::of(value, standing, target);
        // Whatever its keys turn out to be, an object has begun.
        let begins_object = is_open
            && standing > Standing::InSentence
            && value.token() == Token::Object
            && target.envelope.is_none()
            && matches!(target.kind(), Kind::Class(class) if class.stands_for != StandsFor::Tuple);
        self.finder.pieces.truncate(parsed);
        match start {
            Some(start) => self.begin(candidate, Shown { at, standing, start }, follower, tools),
            None if self.shows(candidate) => {
                self.shown = None;
                follower.clear();
            }
            None if begins_object && self.shown.is_none() => follower.open_object(),
            None => {}
        }
    }

    fn begin(&mut self, candidate: &Candidate, shown: Shown, follower: &mut dyn Follower, tools: &Tools<'_>) {
        let LikelyStart { index, is_item, is_certain, .. } = shown.start;
        match self.shown {
            Some(earlier) if earlier.start.index == index && earlier.start.is_item == is_item => {}
            Some(earlier) if earlier.at != shown.at && is_item && self.continues_list(candidate, tools.graph) => {
                follower.next_item(index)
            }
            earlier => {
                self.rereading.has_rivals |=
                    earlier.is_some_and(|earlier| earlier.at != shown.at || earlier.start.is_item);
                self.rereading.is_due = true;
                follower.begin(index, is_item, tools.graph);
            }
        }
        follower.set_doubt(!is_certain);
        self.shown = Some(shown);
    }

    /// Lets a candidate be shown, unless it is an example, or the one shown now is set apart more plainly.
    fn admit(&self, candidate: &Candidate, graph: &Graph) -> Option<Admitted> {
        let context = Surroundings::new(&self.text, candidate, "");
        let outranks = |shown: Shown| {
            context.standing >= shown.standing.max(Standing::OnOwnLine) && !context.lead_in().shows_example()
        };
        let is_admitted =
            self.shown.is_none_or(outranks) || self.continues_list(candidate, graph) || context.lead_in().corrects();
        is_admitted.then_some(Admitted { at: candidate.start(), standing: context.standing, next_look: 0 })
    }

    fn continues_list(&self, candidate: &Candidate, graph: &Graph) -> bool {
        let earlier = &self.finder.candidates
            [..self.finder.candidates.partition_point(|other| other.start() < candidate.start())];
        let previous = earlier.last().filter(|previous| previous.fault().is_none() && self.shows(previous));
        let continues = |previous| {
            let target = Target::new(graph, &self.outermost_nodes);
            find::continues_list(&self.text, (previous, self.finder.value_of(&self.text, previous)), candidate, target)
        };
        self.shown.is_some_and(|shown| shown.start.is_item) && previous.is_some_and(continues)
    }

    /// Reads the text as a whole reply, if what the follower has may differ from that.
    fn reread_if_unsure(&mut self, follower: &mut dyn Follower, tools: &mut Tools<'_>) {
        let is_unsure = |shown: Shown| !shown.start.is_certain || follower.awaits_whole_reply();
        let end = if self.shown.is_none() && self.finder.is_free_text {
            None
        } else if self.rereading.has_rivals || self.shown.is_some_and(is_unsure) {
            self.rereading.after_value(&self.text, &self.finder)
        } else if self.shown.is_none() {
            // A bracket ends JSON whose quotes are all escaped, and a line or markup ends a scalar.
            let takes_scalars = Target::new(tools.graph, &self.outermost_nodes).accepts_scalars();
            let endings: &[char] = if takes_scalars { &['}', ']', '\n', '`', '>'] } else { &['}', ']'] };
            self.rereading.after_prose(&self.text, &self.finder, endings)
        } else {
            None
        };
        if let Some(Ok(answer)) = end.map(|end| decode::read_answer(tools.decoder, &self.text[..end], tools.slot)) {
            follower.take_answer(&answer, self.shown.is_some_and(|shown| shown.start.is_item), tools);
        }
    }

    /// Shows a reply to a string that is plain text, and not JSON.
    fn show_free_text(&mut self, follower: &mut dyn Follower) {
        let mut span = self.finder.last_prose(&self.text);
        let is_quoted = self.shown.is_some_and(|shown| shown.at >= span.start) && self.finder.is_tail_empty;
        if self.finder.is_body_empty || is_quoted {
            return;
        }
        // The finder waits to see whether backticks make a fence, which in plain text is text too.
        if span.end == self.finder.position() && self.text[span.end..].starts_with(['`', '~']) {
            span.end = self.text.len();
        }
        self.shown = None;
        follower.show_text(&self.text, span);
    }
}
