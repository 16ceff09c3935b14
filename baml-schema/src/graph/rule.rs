//! A constraint, or the expression of a `bind` or a `compute`, as its source gave it.

use crate::view::Untyped;
use baml_schema_syntax::{Op, OpId};

/// An index into a graph's rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RuleId(pub usize);

#[derive(Clone)]
pub(crate) struct Rule {
    pub source: Box<str>,
    /// The same in wire names, where those differ.
    pub source_for_model: Option<String>,
    pub ops: Vec<Op>,
    /// The expression's outermost operation. Those of the message follow it.
    pub root: OpId,
    /// The text of its message, whose value is the last operation.
    pub message: Option<Box<str>>,
    pub code: Option<Box<str>>,
    /// The values of the Rust constants that it reads.
    pub constants: Vec<Untyped>,
    pub is_warning: bool,
    /// It stands under `each` or `keys`, and so runs many times for one holder.
    pub is_per_item: bool,
    /// Present when it calls Rust functions: its number in `Fields::callers`.
    pub callers: Option<usize>,
    /// The operations that read a newtype's field. Operators see a newtype as that value already.
    pub unwraps: Vec<OpId>,
    /// It may read fields that it does not name, as comparing two structs does.
    pub reads_unnamed_fields: bool,
}

impl Rule {
    pub fn op(&self, id: OpId) -> &Op {
        &self.ops[usize::from(id)]
    }

    pub fn last(&self) -> OpId {
        (self.ops.len() - 1) as OpId
    }

    /// It reads `super` or calls a Rust function, and so waits until its holder is whole.
    pub fn needs_holder(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Super | Op::Call { .. }))
    }

    /// The expression as a model should see it, on one line.
    pub fn for_model(&self) -> String {
        crate::wording::on_one_line(self.source_for_model.as_deref().unwrap_or(&self.source))
    }

    /// Its message, if that has no `{..}` in it.
    pub fn fixed_message(&self) -> Option<&str> {
        let (Some(_), Op::Template(pieces)) = (&self.message, self.op(self.last())) else { return None };
        match (pieces.len(), self.op(pieces[0])) {
            (1, Op::Str(text)) => Some(text),
            _ => None,
        }
    }

    pub fn refs(&self) -> impl Iterator<Item = &str> {
        self.ops.iter().filter_map(|op| if let Op::Ref(name) = op { Some(&**name) } else { None })
    }
}
