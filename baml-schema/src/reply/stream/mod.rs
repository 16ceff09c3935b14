//! A reply that arrives in pieces.

mod checks;
mod guide;
mod outset;
mod partial;
mod spine;

use super::Reply;
use super::find::{Candidate, Context, Finder, Standing};
use super::fit::{Outermost, Target};
use super::syntax::{Halt, Loose, Parser};
use crate::graph::Kind;
use crate::read::Decoder;
use crate::{BamlSchema, Error, ErrorKind, Issue};
use checks::Checks;
use outset::Outset;
use partial::Partial;
use serde_json::{Map, Value};
use std::fmt;
use std::marker::PhantomData;

/// An unfinished comment or bare value is read again from its start. Past this length that waits until
/// the text has grown by a share of it, which keeps the total linear.
const MAX_REREAD_BYTES: usize = 512;

/// Reads a reply as it arrives. Made by [`Codec::stream`](crate::Codec::stream).
///
/// Each chunk is read once, so looking at [`partial`](Self::partial) after every one costs time in
/// proportion to the reply's length.
///
/// ```
/// use baml_schema::{BamlSchema, Codec};
/// use serde_json::json;
///
/// #[derive(BamlSchema)]
/// struct Book {
///     title: String,
///     pages: u32,
/// }
///
/// let mut stream = Codec::<Book>::new().stream();
/// stream.push(r#"Here it is: {"title": "Middlem"#)?;
/// assert_eq!(stream.partial(), &json!({"title": "Middlem"}));
/// stream.push(r#"arch", "pages": 8"#)?;
/// assert_eq!(stream.partial(), &json!({"title": "Middlemarch"}));
/// stream.push("80}")?;
/// assert_eq!(stream.finish()?.value.pages, 880);
/// # Ok::<(), baml_schema::Error>(())
/// ```
pub struct Stream<T> {
    /// An error if the codec cannot decode at all.
    progress: Result<Box<Progress>, Error>,
    ty: PhantomData<fn() -> T>,
}

impl<T: BamlSchema> Stream<T> {
    pub(crate) fn new(decoder: Result<Decoder<'static>, Error>) -> Self {
        let progress = |decoder| Box::new(Progress::new(super::within_offsets(decoder), Decoder::orphaned_issues::<T>));
        Stream { progress: decoder.map(progress), ty: PhantomData }
    }

    /// Adds the next chunk of the reply.
    ///
    /// It fails only with [`ErrorKind::Limit`] or [`ErrorKind::Unbound`], and then
    /// [`finish`](Self::finish) does too. Any other problem waits for the whole text.
    pub fn push(&mut self, chunk: &str) -> Result<(), Error> {
        match &mut self.progress {
            Ok(progress) => progress.push(chunk),
            Err(error) if error.kind() == ErrorKind::Unbound => Err(error.clone()),
            Err(_) => Ok(()),
        }
    }

    /// The answer so far, in wire names and with the dialect's reshaping undone. It is null before the answer starts.
    ///
    /// It shows an unfinished string, and leaves out an unfinished number, key or enum value. It is a
    /// preview: it has passed no checks, and a later answer in the same reply may replace it.
    pub fn partial(&self) -> &Value {
        self.progress.as_ref().map_or(&Value::Null, |progress| &progress.partial.spine.value)
    }

    /// The hard constraints that finished values have failed so far, so that a caller can cancel early.
    ///
    /// Those that use `super`, a ref or a Rust function may wait for [`finish`](Self::finish).
    pub fn issues(&self) -> &[Issue] {
        self.progress.as_ref().map_or(&[], |progress| &progress.partial.checks.issues)
    }

    /// What [`Codec::decode_reply`](crate::Codec::decode_reply) gives for the whole text.
    pub fn finish(self) -> Result<Reply<T>, Error> {
        let Progress { decoder, text, length, .. } = *self.progress?;
        decoder.require_size(length)?;
        super::decode(&decoder, &text)
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.progress.as_ref().map_or(0, |progress| progress.length);
        f.debug_struct("Stream").field("length", &length).finish_non_exhaustive()
    }
}

struct Progress {
    decoder: Decoder<'static>,
    text: String,
    /// That of all chunks, which past the limit are not kept.
    length: usize,
    too_deep: Option<Error>,
    /// The length that the text must reach before it is read again.
    read_at: usize,
    finder: Finder,
    outermost: Outermost,
    partial: Partial,
    /// The candidate that `partial` shows.
    shown: Option<Shown>,
    /// The candidates that start before this offset are dealt with.
    passed: usize,
    /// The open candidate that has been found to outrank the one shown.
    admitted: Option<Shown>,
    /// Where the part of the text that `partial` comes from starts. What lies before it was reasoning.
    origin: usize,
}

#[derive(Clone, Copy)]
struct Shown {
    start: usize,
    standing: Standing,
    /// It is an item of a list whose brackets the reply leaves out.
    is_item: bool,
}

impl Progress {
    fn new(decoder: Decoder<'static>, probe: checks::Probe) -> Progress {
        let target = Target::new(decoder.graph);
        Progress {
            text: String::new(),
            length: 0,
            too_deep: None,
            read_at: 0,
            finder: Finder::new(target, decoder.limits.depth),
            outermost: Outermost::new(target),
            partial: Partial::new(target, Checks::new(decoder.clone(), probe), decoder.limits.depth),
            shown: None,
            passed: 0,
            admitted: None,
            origin: 0,
            decoder,
        }
    }

    fn push(&mut self, chunk: &str) -> Result<(), Error> {
        self.length = self.length.saturating_add(chunk.len());
        self.decoder.require_size(self.length)?;
        self.text.push_str(chunk);
        if self.too_deep.is_none() && self.text.len() >= self.read_at {
            match self.finder.read(&self.text) {
                Ok(()) => self.follow(),
                Err(at) => self.too_deep = Some(Halt::TooDeep.error(&self.text, at, self.decoder.limits)),
            }
            let unread = self.text.len() - self.finder.position();
            self.read_at = self.text.len() + if unread > MAX_REREAD_BYTES { unread / 8 } else { 0 };
        }
        self.too_deep.clone().map_or(Ok(()), Err)
    }

    /// Brings `partial` up to what the finder has read.
    fn follow(&mut self) {
        if self.origin != self.finder.origin {
            (self.origin, self.shown) = (self.finder.origin, None);
            self.partial.clear();
        }
        let shown = self.shown.map(|shown| shown.start);
        if let Some((parser, _)) = self.finder.open_value().filter(|(_, open)| Some(open.start()) == shown) {
            return self.partial.advance(&self.text, &self.finder.pieces, parser.unfinished_string());
        }
        let unseen = self.finder.candidates.partition_point(|candidate| candidate.start() < self.passed);
        for index in unseen..self.finder.candidates.len() {
            let candidate = self.finder.candidates[index].clone();
            self.show(&candidate, false);
            self.passed = candidate.start() + 1;
        }
        match self.finder.open_value().map(|(_, candidate)| candidate.clone()) {
            Some(open) if open.start() >= self.passed => self.show(&open, true),
            None if self.outermost.target.is_free_text() => self.show_free_text(),
            _ => {}
        }
    }

    fn show(&mut self, candidate: &Candidate, is_open: bool) {
        if self.shown.is_none_or(|shown| shown.start != candidate.start()) && !self.begin(candidate, is_open) {
            return;
        }
        let pieces = &self.finder.pieces[..if is_open { self.finder.pieces.len() } else { candidate.pieces().end }];
        let parser = self.finder.open_value().filter(|_| is_open).map(|(parser, _)| parser);
        self.partial.advance(&self.text, pieces, parser.and_then(Parser::unfinished_string));
    }

    /// Starts to show a candidate, if it has turned out to be the answer.
    fn begin(&mut self, candidate: &Candidate, is_open: bool) -> bool {
        let (start, index) = (candidate.start(), candidate.pieces().start);
        self.admitted = self.admitted.filter(|admitted| admitted.start == start).or_else(|| self.admit(candidate));
        let Some(admitted) = self.admitted else {
            self.passed = start + 1;
            return false;
        };
        let pieces = &self.finder.pieces[..if is_open { self.finder.pieces.len() } else { candidate.pieces().end }];
        let value = (index < pieces.len()).then(|| Loose::new(&self.text, pieces, index));
        let is_aside = |value| Context::new(&self.text, candidate, "").is_aside(value, &self.outermost);
        if !is_open && (candidate.fault().is_some() && value.is_none() || value.is_some_and(is_aside)) {
            return false;
        }
        let outset = Outset::of(value, index, admitted.standing, &self.outermost);
        match outset {
            Outset::Unknown => {
                let (target, is_first) =
                    (self.outermost.target, self.shown.is_none() && admitted.standing > Standing::InSentence);
                // Whatever its keys turn out to be, an object has begun.
                let is_object =
                    target.envelope.is_none() && matches!(target.kind(), Kind::Class(class) if !class.was_tuple);
                if is_first && is_open && is_object && self.text[start..].starts_with('{') {
                    self.partial.spine.value = Value::Object(Map::new());
                }
                return false;
            }
            Outset::Item(index) if self.continues_list(candidate) => self.partial.next_item(index),
            Outset::Item(index) => self.partial.begin_list(index),
            Outset::Answer(index) => self.partial.begin(index),
        }
        self.shown = Some(Shown { is_item: matches!(outset, Outset::Item(_)), ..admitted });
        true
    }

    /// Lets a candidate be shown, unless the one shown now is set apart more plainly.
    fn admit(&self, candidate: &Candidate) -> Option<Shown> {
        let context = Context::new(&self.text, candidate, "");
        let outranks = |shown: Shown| context.standing >= shown.standing.max(Standing::OnOwnLine);
        let is_admitted =
            self.shown.is_none_or(outranks) || self.continues_list(candidate) || context.lead_in().corrects();
        is_admitted.then_some(Shown { start: candidate.start(), standing: context.standing, is_item: false })
    }

    fn continues_list(&self, candidate: &Candidate) -> bool {
        self.shown.is_some_and(|shown| shown.is_item) && candidate.follows_on(&self.text)
    }

    /// Shows a reply to a string that is plain text, and not JSON.
    fn show_free_text(&mut self) {
        let span = self.finder.last_prose();
        let is_quoted = self.shown.is_some_and(|shown| shown.start >= span.start) && self.finder.is_tail_empty;
        if !self.finder.is_body_empty && !is_quoted {
            self.shown = None;
            self.partial.show_text(&self.text, span);
        }
    }
}
