//! Errors that a person or a model can act on.

use crate::json::{Fault, Limits, Scanner};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use serde_json::Value;
use std::fmt::{self, Write};
use std::sync::OnceLock;

/// How many issues an error lists. It counts the rest.
pub(crate) const MAX_ISSUES: usize = 100;

/// It also stops listing them once their paths are this long in all, since each repeats the keys above it.
const MAX_PATH_BYTES: usize = 1 << 20;

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The type or value has no JSON form, or none in the dialect. Also a mistake in an imported schema, a built type
    /// or the settings.
    Unsupported,
    /// The text is not JSON.
    Syntax,
    /// The JSON does not fit the type. The issues may include failed constraints as well.
    Shape,
    /// The value fits the type and breaks a constraint.
    Constraint,
    /// The input or value is too deep or too large.
    Limit,
    /// A ref is not bound, a `dynamic` field is not defined, or either has the wrong name or type.
    Unbound,
    /// The input ends before its value does.
    Incomplete,
    /// The reply holds no answer, as in a refusal.
    NoAnswer,
    /// The reply could mean more than one value.
    Ambiguous,
}

/// What sort of fault an [`Issue`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IssueKind {
    /// A required field is not there.
    Missing,
    /// The value is of another kind than its type takes, such as a string for a number, or is malformed.
    WrongType,
    /// An object has a key that it may not have.
    UnknownKey,
    /// The value is none of those that an enum, a tag or a literal lists.
    UnknownName,
    /// A number does not fit its type, or a list has the wrong number of items for its type.
    OutOfRange,
    /// A key, or an item of a set, is given twice.
    Repeated,
    /// The value fits its type and breaks a constraint.
    Constraint,
    /// Anything else, such as bad syntax or a failed conversion.
    Other,
}

/// One thing that is wrong, and where.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Issue {
    pub(crate) path: String,
    pub(crate) kind: IssueKind,
    pub(crate) code: Option<Box<str>>,
    pub(crate) message: String,
    /// What feedback says, where that differs: it uses wire names, and may add hints.
    pub(crate) for_model: Option<String>,
}

impl Issue {
    pub(crate) fn new(path: impl Into<String>, message: impl Into<String>) -> Issue {
        Issue { path: path.into(), ..Issue::of(IssueKind::Other, message) }
    }

    /// One that has no path yet.
    pub(crate) fn of(kind: IssueKind, message: impl Into<String>) -> Issue {
        Issue { path: String::new(), kind, code: None, message: message.into(), for_model: None }
    }

    /// Adds a sentence to its feedback.
    pub(crate) fn hint(&mut self, sentence: &str) {
        let text = self.for_model.get_or_insert_with(|| self.message.clone());
        *text += if text.ends_with(['.', '?', '!']) { " " } else { ". " };
        *text += sentence;
    }

    /// What sort of fault it is, for counting or routing without reading the message.
    pub fn kind(&self) -> IssueKind {
        self.kind
    }

    /// The `code` of the constraint that failed, if it has one.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// A JSON Pointer in wire names, such as `/items/0/price`. It is empty for the whole value.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The path with each key escaped and shortened, since keys come from the input.
    pub(crate) fn shown_path(&self) -> String {
        self.path.split('/').map(crate::wording::excerpt).collect::<Vec<_>>().join("/")
    }

    fn write(&self, out: &mut impl Write, message: &str) -> fmt::Result {
        write!(out, "{}{}{message}", self.shown_path(), if self.path.is_empty() { "" } else { ": " })
    }
}

/// As an object with `path`, `kind`, `code` and `message`.
impl Serialize for Issue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut issue = serializer.serialize_struct("Issue", 4)?;
        issue.serialize_field("path", &self.path)?;
        issue.serialize_field("kind", &self.kind)?;
        issue.serialize_field("code", &self.code)?;
        issue.serialize_field("message", &self.message)?;
        issue.end()
    }
}

/// As its name in snake case, such as `"wrong_type"`.
impl Serialize for IssueKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            IssueKind::Missing => "missing",
            IssueKind::WrongType => "wrong_type",
            IssueKind::UnknownKey => "unknown_key",
            IssueKind::UnknownName => "unknown_name",
            IssueKind::OutOfRange => "out_of_range",
            IssueKind::Repeated => "repeated",
            IssueKind::Constraint => "constraint",
            IssueKind::Other => "other",
        })
    }
}

impl fmt::Debug for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Issue").field("path", &self.shown_path()).field("message", &self.message).finish()
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &self.message)
    }
}

/// A failure to describe, decode, encode or check a value.
///
/// ```
/// use baml_schema::{BamlSchema, ErrorKind};
///
/// #[derive(BamlSchema, Debug)]
/// struct Order {
///     quantity: u8,
/// }
///
/// let error = Order::from_json(r#"{"quantity": "two"}"#).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Shape);
/// assert_eq!(error.issues()[0].path(), "/quantity");
/// assert!(error.feedback().contains(r#"expected an integer, found the string "two""#));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    issues: Vec<Issue>,
    unlisted: usize,
    raw: Option<String>,
    payload: Payload,
    subject: Subject,
}

/// What a model is asked to send again.
#[derive(Clone, Copy)]
enum Subject {
    Answer,
    Call,
}

/// The JSON that was read, which is parsed only if a caller asks for it.
#[derive(Clone)]
enum Payload {
    None,
    Raw(OnceLock<Option<Value>>),
    Other(String, OnceLock<Option<Value>>),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, issue: Issue) -> Error {
        Error::from_issues(kind, vec![issue], 0)
    }

    /// `unlisted` counts the issues that were found and not kept.
    pub(crate) fn from_issues(kind: ErrorKind, issues: Vec<Issue>, unlisted: usize) -> Error {
        let count = issues.len() + unlisted;
        Error::listing(kind, issues.into_iter(), count)
    }

    /// Lists the first of `count` issues, and makes no more of them than it lists.
    pub(crate) fn listing(kind: ErrorKind, first: impl Iterator<Item = Issue>, count: usize) -> Error {
        let (mut issues, mut path_bytes) = (Vec::new(), 0);
        for issue in first.take(MAX_ISSUES) {
            path_bytes += issue.path.len();
            issues.push(issue);
            if path_bytes >= MAX_PATH_BYTES {
                break;
            }
        }
        Error(Box::new(Details {
            kind,
            unlisted: count - issues.len(),
            issues,
            raw: None,
            payload: Payload::None,
            subject: Subject::Answer,
        }))
    }

    /// A problem at an offset of a text, which is told as a line and a column.
    pub(crate) fn at_offset(kind: ErrorKind, problem: &str, text: &str, at: usize) -> Error {
        let before = text.get(..at).unwrap_or(text);
        let line = before.matches('\n').count() + 1;
        let last_line = before.rsplit('\n').next().unwrap_or(before);
        let column = last_line.trim_start_matches('\u{feff}').chars().count() + 1;
        Error::new(kind, Issue::new("", format!("{problem} at line {line}, column {column}")))
    }

    /// Fails if an input of this length is over the limit.
    #[inline]
    pub(crate) fn require_size(limits: Limits, length: usize) -> Result<(), Error> {
        let too_large = || Error::new(ErrorKind::Limit, Issue::new("", format!("the input is {}", limits.too_large())));
        if length > limits.bytes { Err(too_large()) } else { Ok(()) }
    }

    /// Why the scanner stopped.
    pub(crate) fn from_scanner(scanner: &Scanner<'_>) -> Error {
        let rest = scanner.text.get(scanner.at..).unwrap_or_default();
        let (kind, problem) = match scanner.fault {
            Fault::TooDeep => (ErrorKind::Limit, scanner.limits.too_deep()),
            Fault::Invalid(problem) => (ErrorKind::Syntax, problem.to_owned()),
            Fault::Expected(expected) if rest.is_empty() => {
                (ErrorKind::Incomplete, format!("expected {expected}, found the end of the text"))
            }
            Fault::Expected(expected) => {
                let word = rest.split(|c: char| !c.is_alphanumeric()).next().filter(|word| !word.is_empty());
                let found = word.or_else(|| rest.split_inclusive(|_| true).next()).unwrap_or(rest);
                (ErrorKind::Syntax, format!("expected {expected}, found {}", crate::wording::quoted(found)))
            }
        };
        Error::at_offset(kind, &problem, scanner.text, scanner.at)
    }

    /// Has its feedback speak of a tool call.
    pub(crate) fn of_call(mut self) -> Error {
        self.0.subject = Subject::Call;
        self
    }

    /// Puts `path` before the path of each issue.
    pub(crate) fn below(mut self, path: &str) -> Error {
        self.0.issues.iter_mut().for_each(|issue| issue.path.insert_str(0, path));
        self
    }

    pub(crate) fn with_raw(mut self, raw: &str) -> Error {
        self.0.raw = Some(raw.to_owned());
        self
    }

    /// Attaches the JSON text that was read.
    pub(crate) fn with_payload(mut self, json: &str) -> Error {
        self.0.payload = match &self.0.raw {
            Some(raw) if raw == json => Payload::Raw(OnceLock::new()),
            _ => Payload::Other(json.to_owned(), OnceLock::new()),
        };
        self
    }

    /// What sort of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong: at least one issue, and at most 100.
    pub fn issues(&self) -> &[Issue] {
        &self.0.issues
    }

    /// The text that was given, unless it was over the size limit or no text was given.
    pub fn raw(&self) -> Option<&str> {
        self.0.raw.as_deref()
    }

    /// The JSON that was read, if it was well formed.
    pub fn payload(&self) -> Option<&Value> {
        let (json, parsed) = match &self.0.payload {
            Payload::None => return None,
            Payload::Raw(parsed) => (self.raw()?, parsed),
            Payload::Other(json, parsed) => (json.as_str(), parsed),
        };
        parsed.get_or_init(|| crate::json::parse_payload(json)).as_ref()
    }

    /// A correction to send to the model, in the names that it saw. It adds hints to the issues' messages, such as a
    /// rule in plain words.
    pub fn feedback(&self) -> String {
        let (opening, request) = match self.0.subject {
            Subject::Answer => feedback_on_answer(self.kind()),
            Subject::Call => feedback_on_call(self.kind()),
        };
        let mut text = format!("{opening}:");
        for issue in self.issues() {
            text += "\n- ";
            let _ = issue.write(&mut text, issue.for_model.as_ref().unwrap_or(&issue.message));
        }
        let _ = self.write_unlisted(&mut text);
        text + "\n" + request
    }

    fn write_unlisted(&self, out: &mut impl Write) -> fmt::Result {
        if self.0.unlisted > 0 { write!(out, "\n- and {} more", self.0.unlisted) } else { Ok(()) }
    }
}

/// The words before the issues, and those after them.
fn feedback_on_answer(kind: ErrorKind) -> (&'static str, &'static str) {
    match kind {
        ErrorKind::Syntax => ("Your answer is not valid JSON", "Send the whole answer again as valid JSON."),
        ErrorKind::Incomplete => ("Your answer was cut off", "Send the whole answer again, shorter if need be."),
        ErrorKind::NoAnswer => ("Your reply holds no answer", "Answer in the requested format."),
        ErrorKind::Ambiguous => ("Your answer is ambiguous", "Send exactly one answer, as plain JSON."),
        ErrorKind::Limit => ("Your answer is too large", "Send a smaller answer."),
        ErrorKind::Shape | ErrorKind::Constraint => {
            ("Your answer has these problems", "Correct them and send the whole answer again.")
        }
        ErrorKind::Unsupported | ErrorKind::Unbound => {
            ("The program could not read your answer", "The fault is in the program, not in the answer.")
        }
    }
}

fn feedback_on_call(kind: ErrorKind) -> (&'static str, &'static str) {
    match kind {
        ErrorKind::Syntax | ErrorKind::NoAnswer => (
            "The arguments of your call are not valid JSON",
            "Call the tool again, with one JSON object as its arguments.",
        ),
        ErrorKind::Incomplete => {
            ("The arguments of your call were cut off", "Call the tool again, with shorter arguments if need be.")
        }
        ErrorKind::Ambiguous => {
            ("The arguments of your call are ambiguous", "Call the tool again, with plain JSON as its arguments.")
        }
        ErrorKind::Limit => {
            ("The arguments of your call are too large", "Call the tool again, with smaller arguments.")
        }
        ErrorKind::Shape | ErrorKind::Constraint => {
            ("Your tool call has these problems", "Correct them and call the tool again, with all of its arguments.")
        }
        ErrorKind::Unsupported | ErrorKind::Unbound => {
            ("The program could not read your tool call", "The fault is in the program, not in the arguments.")
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let ([only], 0) = (self.issues(), self.0.unlisted) {
            return only.fmt(f);
        }
        write!(f, "{} issues:", self.issues().len() + self.0.unlisted)?;
        for issue in self.issues() {
            write!(f, "\n- {issue}")?;
        }
        self.write_unlisted(f)
    }
}

/// Leaves out the input, which may be large or private.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error").field("kind", &self.kind()).field("issues", &self.issues()).finish_non_exhaustive()
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Error) -> bool {
        (self.kind(), self.issues(), self.raw()) == (other.kind(), other.issues(), other.raw())
    }
}

impl Eq for Error {}

impl std::error::Error for Error {}
