//! Seeded programs: a few declarations that name each other, and that the derive's own checks would pass.

use crate::source::derived::types::Tagging;

/// The most declarations in a program.
pub const MAX_DECLARATIONS: usize = 8;
/// Few, so that they clash.
const NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "tag"];

#[derive(Debug)]
pub struct Program {
    pub declarations: Vec<Declaration>,
    /// The type whose schema is asked for.
    pub root: Ty,
}

#[derive(Debug)]
pub struct Declaration {
    pub form: Form,
    pub variants: Vec<Variant>,
    pub no_json_form: bool,
    /// A generic instance, all of whose fields have the type of an argument. It has no checks of its own.
    pub is_instance: bool,
    pub is_wide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Struct,
    TaggedStruct,
    External,
    Internal,
    Adjacent,
    Untagged,
}

#[derive(Debug)]
pub struct Variant {
    pub name: &'static str,
    pub has_alias: bool,
    pub style: Style,
    pub fields: Vec<Field>,
    pub is_untagged: bool,
    pub is_skipped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Unit,
    Literal,
    Newtype,
    Tuple,
    Named,
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub ty: Ty,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    Flattened,
    Skipped,
    Unwritten,
    UnwrittenWithDefault,
}

#[derive(Debug)]
pub enum Ty {
    Null,
    Bool,
    Text,
    Json,
    Never,
    Bytes,
    Declared(usize),
    Pointer(Box<Ty>),
    Optional(Box<Ty>),
    List(Box<Ty>),
    Array(Box<Ty>, usize),
    Validated(Box<Ty>),
    Converted(Box<Ty>),
    Map(Box<Ty>, Box<Ty>),
    Tuple(Vec<Ty>),
}

impl Form {
    pub fn tagging(self) -> Option<Tagging> {
        match self {
            Form::Struct | Form::TaggedStruct => None,
            Form::External => Some(Tagging::External),
            Form::Internal => Some(Tagging::Internal { tag: "tag" }),
            Form::Adjacent => Some(Tagging::Adjacent { tag: "tag", content: "a" }),
            Form::Untagged => Some(Tagging::Untagged),
        }
    }
}

pub fn program(seed: u64) -> Program {
    let mut generator = Generator { state: seed, count: 0, current: 0 };
    let is_ring = generator.one_in(4);
    generator.count = 1 + generator.below(if is_ring { MAX_DECLARATIONS } else { 4 });
    let mut declarations = Vec::new();
    while generator.current < generator.count {
        declarations.push(if is_ring { generator.ring_member() } else { generator.declaration() });
        generator.current += 1;
    }
    Program { declarations, root: generator.ty(2, true) }
}

struct Generator {
    state: u64,
    count: usize,
    /// The position of the declaration that is being made.
    current: usize,
}

impl Generator {
    /// SplitMix64
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Distinct names. The tag's is not among them if the object `has_tag`.
    fn names(&mut self, count: usize, has_tag: bool) -> Vec<&'static str> {
        let mut left = NAMES[..NAMES.len() - usize::from(has_tag)].to_vec();
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    fn declaration(&mut self) -> Declaration {
        use Form::*;
        let form = self.pick(&[Struct, Struct, Struct, TaggedStruct, External, Internal, Adjacent, Untagged, Untagged]);
        let count = if form.tagging().is_some() { self.pick(&[0, 1, 2, 2, 2, 3, 3]) } else { 1 };
        let variants: Vec<_> = self.names(count, false).into_iter().map(|name| self.variant(name, form)).collect();
        let has_members = form.tagging().map_or_else(|| !variants[0].fields.is_empty(), |_| count > 0);
        let is_wide = has_members && self.one_in(12);
        Declaration { form, variants, no_json_form: self.one_in(3), is_instance: self.one_in(6), is_wide }
    }

    /// One of a cycle of declarations that each hold the one before. Chance alone makes few long cycles.
    fn ring_member(&mut self) -> Declaration {
        let before = Ty::Declared((self.current + self.count - 1) % self.count);
        let link = match self.below(16) {
            0 => Ty::List(before.into()),
            1 => Ty::Converted(before.into()),
            2..8 => Ty::Pointer(before.into()),
            _ if self.current == 0 => Ty::Pointer(before.into()),
            _ => before,
        };
        let holding = |name, ty| {
            let fields = vec![Field { name, ty, role: Role::Plain }];
            Variant { name, has_alias: false, style: Style::Named, fields, is_untagged: false, is_skipped: false }
        };
        let (form, variants) = match self.below(8) {
            0 => (Form::External, vec![holding("a", link), holding("c", self.ty(1, false))]),
            1 => (Form::External, vec![holding("a", link), holding("c", Ty::Bytes)]),
            _ => (Form::Struct, vec![holding("a", link)]),
        };
        Declaration {
            form,
            variants,
            no_json_form: self.one_in(5),
            is_instance: self.one_in(8),
            is_wide: self.one_in(12),
        }
    }

    fn variant(&mut self, name: &'static str, form: Form) -> Variant {
        use Style::*;
        let is_enum = form.tagging().is_some();
        let is_untagged = is_enum && self.one_in(6);
        let style = match form {
            Form::Struct => self.pick(&[Unit, Literal, Newtype, Newtype, Tuple, Named, Named, Named, Named]),
            Form::TaggedStruct => Named,
            Form::Internal if !is_untagged => self.pick(&[Unit, Newtype, Named, Named]),
            _ => self.pick(&[Unit, Unit, Newtype, Newtype, Tuple, Named, Named]),
        };
        let count = match style {
            Unit | Literal => 0,
            Newtype => 1,
            Tuple => 2,
            Named => self.below(4),
        };
        let has_tag = matches!(form, Form::TaggedStruct | Form::Internal) && !is_untagged;
        let fields = self.names(count, has_tag).into_iter().map(|name| self.field(name, style, has_tag)).collect();
        let has_alias = is_enum && name == "a" && self.one_in(2);
        Variant { name, has_alias, style, fields, is_untagged, is_skipped: is_enum && self.one_in(10) }
    }

    fn field(&mut self, name: &'static str, style: Style, has_tag: bool) -> Field {
        let role = match (style, self.below(20)) {
            (Style::Named | Style::Tuple, 0) => Role::Skipped,
            (Style::Named, 1) => Role::Unwritten,
            (Style::Named, 2) => Role::UnwrittenWithDefault,
            (Style::Named, 3..8) => Role::Flattened,
            _ => Role::Plain,
        };
        let shares_object = role == Role::Flattened || style == Style::Newtype && has_tag;
        let ty = match self.below(6) {
            0 if shares_object => Ty::Map(Ty::Text.into(), self.ty(1, true).into()),
            1..5 if shares_object => self.declared(false),
            _ => self.ty(2, false),
        };
        Field { name, ty, role }
    }

    fn ty(&mut self, depth: usize, is_on_heap: bool) -> Ty {
        match self.below(if depth == 0 { 14 } else { 24 }) {
            0 => Ty::Null,
            1..3 => Ty::Bool,
            3..5 => Ty::Text,
            5 => Ty::Json,
            6 if self.one_in(2) => Ty::Never,
            6 => Ty::Bytes,
            7..14 => self.declared(is_on_heap),
            14 => Ty::Pointer(self.ty(depth - 1, true).into()),
            15..17 => Ty::Optional(self.ty(depth - 1, is_on_heap).into()),
            17..19 => Ty::List(self.ty(depth - 1, true).into()),
            19 => Ty::Array(self.ty(depth - 1, is_on_heap).into(), self.below(2)),
            20 if self.one_in(2) => Ty::Validated(self.ty(depth - 1, is_on_heap).into()),
            20 => Ty::Converted(self.ty(depth - 1, true).into()),
            21 => Ty::Tuple(vec![self.ty(depth - 1, is_on_heap), self.ty(depth - 1, is_on_heap)]),
            22 => Ty::Map(Ty::Text.into(), self.ty(depth - 1, true).into()),
            _ => Ty::Map(self.ty(0, true).into(), self.ty(depth - 1, true).into()),
        }
    }

    /// Mostly an earlier declaration. Any other may close a cycle, which Rust allows only through the heap.
    fn declared(&mut self, is_on_heap: bool) -> Ty {
        let target =
            if self.current > 0 && !self.one_in(3) { self.below(self.current) } else { self.below(self.count) };
        if target < self.current || is_on_heap {
            Ty::Declared(target)
        } else {
            Ty::Pointer(Ty::Declared(target).into())
        }
    }
}
