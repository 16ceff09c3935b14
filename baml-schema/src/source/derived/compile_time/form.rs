//! Whether a type has a JSON form, judged from its neighbourhood.
//!
//! A derived type without `no_json_form` is trusted to have a form, because its own check fails if it
//! lacks one. So the analysis enters only types with that mark, and generic instances.
//!
//! The exception is a cycle of required fields, whose members would all trust each other. Such a cycle
//! crosses a pointer, so required fields are followed from each pointer on. To keep a long chain cheap,
//! the walk stops at the pointers of a type with a lower fingerprint, which will do that walk itself.
//! It also stops at a wide declaration, which therefore follows all of its own required fields.

use super::const_std::{each, same};
use super::message::{Message, Refused};
use super::resolve::{definition_of, is_live};
use crate::scalar::Opaque;
use crate::source::derived::types::{Definition, Field, Naming, Shape, Type, Variant};

/// A set of the neighbourhood's declarations, with a bit for each.
type Positions = u64;

const CAPACITY: usize = Positions::BITS as usize;
/// This many are entered whatever their fingerprints, so that each member of a short cycle reports it.
const NEAR: usize = 4;
/// A cause is traced through no more declarations than this, since `const` code has few stack frames.
const MAX_TRACED: u32 = 32;
const ALL: Positions = Positions::MAX;

/// The declarations that one check enters. When a declaration is checked, it is the first.
struct Neighbourhood {
    definitions: [&'static Definition; CAPACITY],
    fingerprints: [u64; CAPACITY],
    count: usize,
    /// Those entered only in search of a cycle. A struct among them reports its other faults itself.
    trusted: Positions,
    /// Those reached by required edges that cross a pointer.
    past_pointer: Positions,
    /// Declaration 0 is judged as if this were its only field.
    only_field: Option<&'static Field>,
    /// A root is checked once, so it can afford the wide declarations that are not trusted.
    is_for_root: bool,
    /// Whether every declaration that was sought could be entered.
    is_whole: bool,
    has_values: Positions,
    has_form: Positions,
}

#[derive(Clone, Copy)]
enum Question {
    HasValues,
    /// `proved` are the declarations known to have one so far.
    HasForm {
        proved: Positions,
    },
}

/// How the walk got to a type.
#[derive(Clone, Copy)]
enum Reach {
    /// A value can do without it, as a list can without items.
    Incidental,
    Required {
        past_pointer: bool,
        follows_pointers: bool,
    },
}

struct Cause {
    leaf: Leaf,
    /// The innermost declaration and field that hold the leaf.
    holder: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy)]
enum Leaf {
    Opaque(Opaque),
    NoValues(&'static str),
}

pub(crate) const fn check_declaration(
    definition: &'static Definition,
    fingerprint: u64,
    only_field: Option<&'static Field>,
    message: &mut Message,
) -> Result<(), Refused> {
    let mut neighbourhood = Neighbourhood::new(only_field);
    neighbourhood.enter(definition, fingerprint);
    neighbourhood.past_pointer = definition.is_wide() as Positions;
    neighbourhood.solve();
    if neighbourhood.has_form & 1 != 0 {
        return Ok(());
    }
    let has_values = neighbourhood.has_values & 1 != 0;
    message.push(&["`", definition.name, if has_values { "` has no JSON form: " } else { "` has no values: " }]);
    match (only_field, neighbourhood.culprit(has_values)) {
        (Some(field), _) => {
            message.push(&["field `", field.name, "` "]);
            explain(neighbourhood.cause(&field.ty, has_values, &mut 1), definition.name, message);
        }
        (None, Some((variant, cause))) => {
            message.push(&["none of its variants has ", if has_values { "one" } else { "any" }, ". `", variant, "` "]);
            explain(cause, definition.name, message);
        }
        (None, None) if definition.variants().is_empty() => message.push(&["it has no variants. Add one"]),
        (None, None) => message.push(&["every variant is skipped. Remove a `skip`"]),
    }
    message.refuse(&[
        ".\nIf `",
        definition.name,
        "` is meant only as a union member, an optional or the item of an empty list, mark it `#[baml(no_json_form)]`",
    ])
}

pub(crate) const fn check_root(ty: &'static Type, message: &mut Message) -> Result<(), Refused> {
    let neighbourhood = Neighbourhood::around(ty);
    if neighbourhood.has_form(ty) {
        return Ok(());
    }
    let has_values = neighbourhood.holds(ty, Question::HasValues, false);
    match definition_of(ty) {
        Some(definition) => message.push(&["`", definition.name, "`"]),
        None => message.push(&["this type"]),
    }
    message.push(&[if has_values { " has no JSON form" } else { " has no values" }, ": it "]);
    explain(neighbourhood.cause(ty, has_values, &mut 0), "", message);
    Err(Refused)
}

pub(super) enum Verdict {
    HasForm,
    Formless,
    /// It depends on a declaration that `const` code cannot reach.
    Unknown,
}

/// Whether a struct of these fields would have a JSON form.
pub(super) const fn verdict_on(fields: &'static [Field]) -> Verdict {
    let mut verdict = Verdict::HasForm;
    each!(field in fields => {
        if !field.ty.plain && !field.is_skipped(Naming::Aliased) {
            let neighbourhood = Neighbourhood::around(&field.ty);
            if !neighbourhood.has_form(&field.ty) {
                return Verdict::Formless;
            } else if !neighbourhood.is_whole {
                verdict = Verdict::Unknown;
            }
        }
    });
    verdict
}

const fn explain(cause: Option<Cause>, origin: &str, message: &mut Message) {
    let Some(cause) = cause else {
        return message.push(&[
            "needs a cyclic value, and JSON holds only finite ones. End the cycle with an `Option`, a `Vec` or another variant",
        ]);
    };
    match cause.leaf {
        Leaf::Opaque(opaque) => message.push(&["holds ", opaque.noun()]),
        Leaf::NoValues(name) => message.push(&["needs `", name, "`, which has none"]),
    }
    match cause.holder {
        Some((holder, field)) if !same(holder, origin) => message.push(&[" (in `", holder, ".", field, "`)"]),
        _ => {}
    }
    match cause.leaf {
        Leaf::Opaque(opaque) => message.push(&[". ", opaque.fix()]),
        Leaf::NoValues(_) => message.push(&[". Make it an `Option`, or remove it"]),
    }
}

impl Neighbourhood {
    const fn new(only_field: Option<&'static Field>) -> Neighbourhood {
        Neighbourhood {
            definitions: [&Definition::BLANK; CAPACITY],
            fingerprints: [0; CAPACITY],
            count: 0,
            trusted: 0,
            past_pointer: 0,
            only_field,
            is_for_root: false,
            is_whole: true,
            has_values: ALL,
            has_form: ALL,
        }
    }

    const fn around(root: &'static Type) -> Neighbourhood {
        let mut neighbourhood = Neighbourhood { is_for_root: true, ..Neighbourhood::new(None) };
        neighbourhood.gather(root, Reach::Incidental);
        neighbourhood.solve();
        neighbourhood
    }

    const fn has_form(&self, ty: &'static Type) -> bool {
        self.holds(ty, Question::HasForm { proved: self.has_form }, false)
    }

    const fn enter(&mut self, definition: &'static Definition, fingerprint: u64) {
        (self.definitions[self.count], self.fingerprints[self.count]) = (definition, fingerprint);
        self.count += 1;
    }

    const fn position(&self, fingerprint: u64) -> Option<usize> {
        let mut at = 0;
        while at < self.count {
            if self.fingerprints[at] == fingerprint {
                return Some(at);
            }
            at += 1;
        }
        None
    }

    const fn fields(&self, at: usize, variant: &'static Variant) -> &'static [Field] {
        match self.only_field {
            Some(field) if at == 0 => std::slice::from_ref(field),
            _ => variant.fields,
        }
    }

    /// Enters the declarations in `ty` that the check must look inside.
    const fn gather(&mut self, ty: &'static Type, mut reach: Reach) {
        if let (true, Reach::Required { follows_pointers, .. }) = (ty.indirect, reach) {
            reach = if follows_pointers {
                Reach::Required { past_pointer: true, follows_pointers }
            } else {
                Reach::Incidental
            };
        }
        match ty.shape {
            Shape::List(item) | Shape::Set(item) | Shape::Map(_, item) => self.gather(item, Reach::Incidental),
            Shape::Array(inner, _) | Shape::Validated(inner) => self.gather(inner, reach),
            // A conversion can close a cycle without a pointer.
            Shape::Converted(inner) => self.gather(inner, reach.past_pointer()),
            Shape::Tuple(items) => each!(item in items => { self.gather(item, reach) }),
            Shape::Named(named) => {
                let Some(definition) = named.visible() else {
                    self.is_whole &= self.position(named.fingerprint).is_some();
                    return;
                };
                let is_trusted = definition.instance.is_none() && !definition.no_json_form;
                let past_pointer = matches!(reach, Reach::Required { past_pointer: true, .. });
                let is_sought =
                    if definition.is_wide() { self.is_for_root && !is_trusted } else { past_pointer || !is_trusted };
                if !is_sought || self.position(named.fingerprint).is_some() {
                    return;
                }
                self.is_whole &= self.count < CAPACITY;
                if self.count < CAPACITY {
                    self.trusted |= (is_trusted as Positions) << self.count;
                    self.past_pointer |= (past_pointer as Positions) << self.count;
                    self.enter(definition, named.fingerprint);
                }
            }
            _ => {}
        }
    }

    /// Enters the rest of the neighbourhood, and finds the same fixed points as the graph does.
    const fn solve(&mut self) {
        let mut at = 0;
        while at < self.count {
            let follows_pointers = at < NEAR
                || self.definitions[0].is_wide()
                || self.trusted >> at & 1 == 0
                || self.fingerprints[at] > self.fingerprints[0];
            let reach = Reach::Required { past_pointer: self.past_pointer >> at & 1 != 0, follows_pointers };
            each!(variant in self.definitions[at].variants() => {
                each!(field in self.fields(at, variant) => {
                    if !field.ty.plain && is_live(variant, field) {
                        self.gather(&field.ty, reach);
                    }
                });
            });
            at += 1;
        }
        loop {
            let before = self.has_values;
            self.has_values = self.answers(Question::HasValues);
            if self.has_values == before {
                break;
            }
        }
        loop {
            let (mut before, mut proved) = (0, self.answers(Question::HasForm { proved: 0 }));
            while proved != before && proved != ALL {
                (before, proved) = (proved, self.answers(Question::HasForm { proved }));
            }
            if proved == self.has_form {
                break;
            }
            self.has_form = proved;
        }
    }

    /// The declarations for which the answer is yes. The farthest go first, so that a chain is proved in one pass.
    const fn answers(&self, mut question: Question) -> Positions {
        let (mut set, mut at) = (ALL, self.count);
        while at > 0 {
            at -= 1;
            if !self.declaration_holds(at, question) {
                set &= !(1 << at);
            } else if let Question::HasForm { proved } = &mut question {
                *proved |= 1 << at;
            }
        }
        set
    }

    const fn declaration_holds(&self, at: usize, question: Question) -> bool {
        // A trusted enum may have variants with no form, so it is no way out of a cycle that its others lie on.
        let is_trusted = self.trusted >> at & 1 != 0 && !self.definitions[at].is_enum();
        each!(variant in self.definitions[at].variants() => {
            let mut holds = !variant.wire.skips(Naming::Aliased);
            each!(field in self.fields(at, variant) => {
                holds = holds && (field.ty.plain || !is_live(variant, field) || self.holds(&field.ty, question, is_trusted));
            });
            if holds {
                return true;
            }
        });
        false
    }

    /// The answer to `question` for `ty`. If its holder is trusted, only a cycle counts against it.
    const fn holds(&self, ty: &'static Type, question: Question, is_trusted: bool) -> bool {
        match (ty.shape, question) {
            (Shape::Never, _) | (Shape::Opaque(_), Question::HasForm { .. }) => is_trusted,
            (Shape::List(item) | Shape::Set(item) | Shape::Map(_, item), Question::HasForm { .. }) => {
                is_trusted || self.has_form(item) || !self.holds(item, Question::HasValues, false)
            }
            (Shape::Array(inner, 1..) | Shape::Validated(inner) | Shape::Converted(inner), _) => {
                self.holds(inner, question, is_trusted)
            }
            (Shape::Tuple(items), _) => {
                each!(item in items => {
                    if !self.holds(item, question, is_trusted) {
                        return false;
                    }
                });
                true
            }
            (Shape::Named(named), _) => match (self.position(named.fingerprint), question) {
                (Some(at), Question::HasValues) => self.has_values >> at & 1 != 0,
                (Some(at), Question::HasForm { proved }) => proved >> at & 1 != 0,
                (None, _) => true,
            },
            _ => true,
        }
    }

    /// The leaf that leaves `ty` without a form, or without values. If there is none, it is cyclic.
    const fn cause(&self, ty: &'static Type, has_values: bool, visited: &mut Positions) -> Option<Cause> {
        let question = if has_values { Question::HasForm { proved: self.has_form } } else { Question::HasValues };
        if self.holds(ty, question, false) || has_values && !self.holds(ty, Question::HasValues, false) {
            return None;
        }
        match ty.bare().shape {
            Shape::Never => Some(Cause { leaf: Leaf::NoValues("Infallible"), holder: None }),
            Shape::Opaque(opaque) => Some(Cause { leaf: Leaf::Opaque(opaque), holder: None }),
            Shape::List(item) | Shape::Set(item) | Shape::Map(_, item) | Shape::Array(item, _) => {
                self.cause(item, has_values, visited)
            }
            Shape::Tuple(items) => {
                each!(item in items => {
                    if let Some(cause) = self.cause(item, has_values, visited) {
                        return Some(cause);
                    }
                });
                None
            }
            Shape::Named(named) => match self.position(named.fingerprint) {
                Some(at) if *visited >> at & 1 == 0 && visited.count_ones() < MAX_TRACED => {
                    *visited |= 1 << at;
                    self.cause_in(at, has_values, visited)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The variant of declaration 0 to blame: the first with a faulty leaf, or else the first that is cyclic.
    const fn culprit(&self, has_values: bool) -> Option<(&'static str, Option<Cause>)> {
        let mut cyclic = None;
        each!(variant in self.definitions[0].variants() => {
            each!(field in variant.fields => {
                if is_live(variant, field) {
                    if let cause @ Some(_) = self.cause(&field.ty, has_values, &mut 1) {
                        return Some((variant.name, cause));
                    }
                    if cyclic.is_none() && !self.has_form(&field.ty) {
                        cyclic = Some((variant.name, None));
                    }
                }
            });
        });
        cyclic
    }

    const fn cause_in(&self, at: usize, has_values: bool, visited: &mut Positions) -> Option<Cause> {
        let definition = self.definitions[at];
        each!(variant in definition.variants() => {
            each!(field in self.fields(at, variant) => {
                let cause = if is_live(variant, field) { self.cause(&field.ty, has_values, visited) } else { None };
                if let Some(Cause { leaf, holder }) = cause {
                    let member = if definition.is_enum() { variant.name } else { field.name };
                    return Some(Cause { leaf, holder: if holder.is_some() { holder } else { Some((definition.name, member)) } });
                }
            });
        });
        if has_values { None } else { Some(Cause { leaf: Leaf::NoValues(definition.name), holder: None }) }
    }
}

impl Reach {
    const fn past_pointer(self) -> Reach {
        match self {
            Reach::Required { follows_pointers: true, .. } => {
                Reach::Required { past_pointer: true, follows_pointers: true }
            }
            other => other,
        }
    }
}
