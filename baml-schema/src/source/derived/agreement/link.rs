//! Turns a generated program into the constant data that the derive would write for it.
//!
//! Safe code cannot make a cycle of references at run time. So the graph gets definitions whose links are all
//! deferred, and the compile-time checks get each cycle unrolled, which they cannot tell, as they go by fingerprints.

use super::generate::{self, Form, MAX_DECLARATIONS, Program, Role, Ty};
use crate::scalar::{Literal, Opaque, Text};
use crate::source::derived::declare::{declared, deferred, instance};
use crate::source::derived::types::{
    Body, Choice, Definition, Fallback, Field, Instance, Omission, Shape, Skip, Style, Type, Variant, Wire,
};
use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;

thread_local! {
    /// What the deferred links of the current program lead to.
    static DEFERRED: RefCell<Vec<&'static Definition>> = const { RefCell::new(Vec::new()) };
}

/// A function pointer holds no data, so each position has functions of its own.
macro_rules! by_position {
    ($($at:literal)*) => {
        const LOOKUPS: [fn() -> &'static Definition; MAX_DECLARATIONS] = [$(lookup::<$at>),*];
        const TYPE_IDS: [fn() -> TypeId; MAX_DECLARATIONS] = [$(TypeId::of::<[(); $at]>),*];
    };
}

by_position!(0 1 2 3 4 5 6 7);

fn lookup<const AT: usize>() -> &'static Definition {
    DEFERRED.with_borrow(|definitions| definitions[AT])
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Where a type is written, which decides how it links to a declaration.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    holder: usize,
    /// How many more times a cycle is unrolled. At `None` every link is deferred.
    rounds: Option<usize>,
    /// How many generic instances lie directly around it.
    instances: usize,
}

/// What the compile-time checks knowingly do not see, so that builds stay quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlindSpot {
    /// A field's check does not enter a wide declaration.
    WideDeclarations,
    /// The derive defers a generic instance that lies inside two others, and a wide one inside any other.
    DeepInstances,
    /// Nothing checks that the arguments of a generic instance can share its object.
    FlattenedArguments,
}

pub struct Linker<'a> {
    program: &'a Program,
    seed: u64,
    lifted: &'a [BlindSpot],
    rounds: Option<usize>,
    definitions: HashMap<Position, &'static Definition>,
}

impl<'a> Linker<'a> {
    /// It holds until the next program is linked on this thread.
    pub fn for_run_time(program: &'a Program) -> Linker<'a> {
        let mut linker = Linker { program, seed: 0, lifted: &[], rounds: None, definitions: HashMap::new() };
        let position = |holder| Position { holder, rounds: None, instances: 0 };
        DEFERRED.set((0..program.declarations.len()).map(|at| linker.definition(position(at))).collect());
        linker
    }

    /// The order of the fingerprints varies with `seed`, since the search for cycles depends on it.
    /// The definitions are written so that the `lifted` blind spots do not arise.
    pub fn for_compile_time(program: &'a Program, seed: u64, lifted: &'a [BlindSpot]) -> Linker<'a> {
        Linker { program, seed, lifted, rounds: Some(program.declarations.len() + 1), definitions: HashMap::new() }
    }

    /// The type as a program's `main` would name it.
    pub fn link(&mut self, ty: &Ty) -> &'static Type {
        leak(self.ty(ty, Position { holder: MAX_DECLARATIONS, rounds: self.rounds, instances: 0 }))
    }

    /// The generic instances that have been linked so far.
    pub fn instances(&self) -> impl Iterator<Item = &'static Definition> {
        self.definitions.values().copied().filter(|definition| definition.instance.is_some())
    }

    fn is_wide(&self, at: usize) -> bool {
        self.program.declarations[at].is_wide && !self.lifted.contains(&BlindSpot::WideDeclarations)
    }

    fn ty(&mut self, ty: &Ty, position: Position) -> Type {
        let mut inner = |ty| leak(self.ty(ty, position));
        Type::of(match ty {
            Ty::Null => Shape::Null,
            Ty::Bool => Shape::Bool,
            Ty::Text => Shape::Text(&Text::STRING),
            Ty::Json => Shape::Json,
            Ty::Never => Shape::Never,
            Ty::Bytes => Shape::Opaque(Opaque::Bytes),
            Ty::Declared(target) => return self.named(*target, position),
            Ty::Pointer(ty) => return inner(ty).behind_pointer(),
            Ty::Optional(ty) => Shape::Optional(inner(ty)),
            Ty::List(ty) => Shape::List(inner(ty)),
            Ty::Array(ty, length) => Shape::Array(inner(ty), *length),
            Ty::Validated(ty) => Shape::Validated(inner(ty)),
            Ty::Converted(ty) => Shape::Converted(inner(ty)),
            Ty::Map(key, value) => Shape::Map(inner(key), inner(value)),
            Ty::Tuple(items) => Shape::Tuple(Vec::from_iter(items.iter().map(|ty| *inner(ty))).leak()),
        })
    }

    fn named(&mut self, target: usize, from: Position) -> Type {
        let declaration = &self.program.declarations[target];
        let fingerprint = (self.seed.wrapping_mul(2 * target as u64 + 1) % 61) << 8 | (0x80 + target as u64);
        let rounds = from.rounds.and_then(|rounds| rounds.checked_sub(usize::from(target >= from.holder)));
        let is_counted = declaration.is_instance && !self.lifted.contains(&BlindSpot::DeepInstances);
        let instances = if is_counted { from.instances + 1 } else { 0 };
        if rounds.is_none() || instances > if self.is_wide(target) { 1 } else { 2 } {
            return deferred(LOOKUPS[target], fingerprint);
        }
        let definition = self.definition(Position { holder: target, rounds, instances });
        if declaration.is_instance { instance(definition, fingerprint) } else { declared(definition, fingerprint) }
    }

    fn definition(&mut self, position: Position) -> &'static Definition {
        if let Some(definition) = self.definitions.get(&position) {
            return definition;
        }
        let declaration = &self.program.declarations[position.holder];
        let mut variants: Vec<_> = declaration.variants.iter().map(|variant| self.variant(variant, position)).collect();
        let body = match declaration.form.tagging() {
            Some(tagging) => Body::Enum { variants: variants.leak(), tagging, choice: Choice::First, rules: &[] },
            None => Body::Struct {
                variant: variants.remove(0),
                tag: (declaration.form == Form::TaggedStruct).then_some("tag"),
            },
        };
        let definition = leak(Definition {
            name: ["A", "B", "C", "D", "E", "F", "G", "H"][position.holder],
            body,
            instance: declaration.is_instance.then(|| Instance { type_id: TYPE_IDS[position.holder], arguments: &[] }),
            no_json_form: declaration.no_json_form,
            // Only constraints and refs read the index, and these programs have none.
            by_name: if self.is_wide(position.holder) { &[0] } else { &[] },
            ..Definition::BLANK
        });
        self.definitions.insert(position, definition);
        definition
    }

    fn variant(&mut self, variant: &generate::Variant, position: Position) -> Variant {
        let style = match variant.style {
            generate::Style::Unit => Style::Unit,
            generate::Style::Literal => Style::Literal(Literal::String("literal")),
            generate::Style::Newtype => Style::Newtype(0),
            generate::Style::Tuple => Style::Tuple,
            generate::Style::Named => Style::Named,
        };
        let wire = match (variant.is_skipped, variant.has_alias) {
            (true, _) => &Wire { skip: Skip::Always, ..Wire::PLAIN },
            (false, true) => &Wire { also: &["z"], ..Wire::PLAIN },
            (false, false) => &Wire::PLAIN,
        };
        let fields = Vec::from_iter(variant.fields.iter().map(|field| self.field(field, position))).leak();
        Variant { name: variant.name, wire, style, fields, untagged: variant.is_untagged, ..Variant::BLANK }
    }

    fn field(&mut self, field: &generate::Field, position: Position) -> Field {
        let wire = match field.role {
            Role::Plain if field.name == "b" => &Wire { also: &["z"], ..Wire::PLAIN },
            Role::Plain => &Wire::PLAIN,
            Role::Flattened => &Wire { flatten: true, ..Wire::PLAIN },
            Role::Skipped => &Wire { skip: Skip::Always, ..Wire::PLAIN },
            Role::Unwritten => &Wire { omission: Omission::Always, ..Wire::PLAIN },
            Role::UnwrittenWithDefault => {
                &Wire { omission: Omission::Always, fallback: Fallback::Empty, ..Wire::PLAIN }
            }
        };
        Field { name: field.name, ty: self.ty(&field.ty, position), wire, ..Field::BLANK }
    }
}
