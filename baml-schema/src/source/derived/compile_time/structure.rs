//! Whether what is bound to a ref has the structure that the ref declares.
//!
//! The compiler tells declarations apart only by name. This runs with the program, where it can enter all of them.

use super::assign::fits;
use super::ty::{Base, Core, Ty};
use crate::source::derived::types::{Definition, Field, Type, Variant};
use std::collections::HashSet;
use std::{fmt, mem, ptr};

/// A binding does not fit its ref. It is displayed as the end of a sentence that names both.
pub(crate) struct Misfit {
    /// The member at fault, if the difference lies inside a declaration.
    detail: Option<String>,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.detail.as_ref().map_or(Ok(()), |detail| write!(f, ": {detail}"))
    }
}

/// For a Rust value. Inside it, a type may admit `None` or arbitrary JSON where the ref does not, if `value_fits`.
pub(crate) fn check_value(
    value: &'static Type,
    wanted: &'static Type,
    value_fits: impl FnOnce() -> bool,
) -> Result<(), Misfit> {
    let strict = StructureCheck { is_strict: true, ..StructureCheck::default() }.run(Ty::of(value), wanted);
    let is_excused =
        || !Core::of(value).is_looser_than(&Core::of(wanted)) && check_expression(Ty::of(value), wanted).is_ok();
    if strict.is_err() && is_excused() && value_fits() { Ok(()) } else { strict }
}

/// For a holder's expression. It reads the document, so a `None` or a JSON value there is for the constraints to judge.
pub(crate) fn check_expression(value: Ty, wanted: &'static Type) -> Result<(), Misfit> {
    StructureCheck::default().run(value, wanted)
}

#[derive(Default)]
struct StructureCheck {
    /// Whether a given type is refused for admitting `None` or arbitrary JSON where the wanted one does not.
    is_strict: bool,
    /// Pairs wait here, so that a long chain of declarations takes no stack.
    pending: Vec<(Ty, &'static Type, Option<FieldPair>)>,
    /// A pair that comes round again is taken to fit, which ends a recursive type.
    seen: HashSet<(*const Type, *const Type)>,
}

/// The innermost field that a pair of types lies in.
#[derive(Clone, Copy)]
struct FieldPair {
    definition: &'static Definition,
    variant: &'static Variant,
    given: &'static Field,
    wanted: &'static Field,
}

impl StructureCheck {
    fn run(mut self, value: Ty, wanted: &'static Type) -> Result<(), Misfit> {
        self.visit(value, wanted, None)?;
        while let Some((value, wanted, member)) = self.pending.pop() {
            self.compare(value, wanted, member)?;
        }
        Ok(())
    }

    fn visit(&mut self, value: Ty, wanted: &'static Type, member: Option<FieldPair>) -> Result<(), Misfit> {
        match value.declared() {
            Some(given) if given == wanted => {}
            Some(given) if !wanted.plain => {
                if self.seen.insert((ptr::from_ref(given), ptr::from_ref(wanted))) {
                    self.pending.push((value, wanted, member));
                }
            }
            _ => self.compare(value, wanted, member)?,
        }
        Ok(())
    }

    fn compare(&mut self, value: Ty, wanted: &'static Type, member: Option<FieldPair>) -> Result<(), Misfit> {
        let misfit = || Misfit { detail: member.map(FieldPair::describe) };
        let (given, wanted) = (value.declared().map(Core::of), Core::of(wanted));
        let value = given.as_ref().map_or(value, |given| given.ty);
        let is_looser = given.is_some_and(|given| given.is_looser_than(&wanted));
        match (value.base(), wanted.ty.base()) {
            // No expression reads an opaque field.
            (_, Base::Any | Base::Opaque(_)) => Ok(()),
            _ if self.is_strict && is_looser => Err(misfit()),
            (Base::None, _) if wanted.is_optional || !self.is_strict => Ok(()),
            (Base::List(_), Base::List(_)) => match (value.item(), wanted.ty.item().and_then(Ty::declared)) {
                (Some(given), Some(wanted)) => self.visit(given, wanted, member),
                _ => Err(misfit()),
            },
            (Base::Map(given_key, given_value), Base::Map(key, value)) => {
                self.visit(Ty::of(given_key), key, member)?;
                self.visit(Ty::of(given_value), value, member)
            }
            (Base::Tuple(given), Base::Tuple(wanted)) if given.len() == wanted.len() => {
                given.iter().zip(wanted).try_for_each(|(given, wanted)| self.visit(Ty::of(given), wanted, member))
            }
            _ if !fits(value, wanted.ty) => Err(misfit()),
            (Base::Record(other, _), Base::Record(definition, _)) if other.builtin != definition.builtin => {
                Err(inside(format!("only one `{}` is the built-in type", definition.name)))
            }
            (Base::Record(_, given), Base::Record(definition, wanted)) => self.fields(definition, given, wanted),
            (Base::Enum(given), Base::Enum(wanted)) => self.variants(given, wanted),
            _ => Ok(()),
        }
    }

    fn variants(&mut self, given: &'static Definition, wanted: &'static Definition) -> Result<(), Misfit> {
        wanted.variants().iter().enumerate().try_for_each(|(position, variant)| {
            let namesake = find(given.variants(), position, |other| other.name == variant.name)
                .ok_or_else(|| inside(format!("`{}` has no variant `{}`", wanted.name, variant.name)))?;
            self.fields(wanted, namesake, variant)
        })
    }

    fn fields(
        &mut self,
        definition: &'static Definition,
        given: &'static Variant,
        variant: &'static Variant,
    ) -> Result<(), Misfit> {
        for (position, wanted) in variant.fields.iter().enumerate() {
            let given = find(given.fields, position, |other| other.name == wanted.name)
                .ok_or_else(|| inside(format!("`{}` has no field `{}`", path(definition, variant), wanted.name)))?;
            self.visit(Ty::of(&given.ty), &wanted.ty, Some(FieldPair { definition, variant, given, wanted }))?;
        }
        if given.fields.len() != variant.fields.len()
            || mem::discriminant(&given.style) != mem::discriminant(&variant.style)
        {
            return Err(inside(format!("`{}` has other fields", path(definition, variant))));
        }
        Ok(())
    }
}

impl Core {
    fn is_looser_than(&self, wanted: &Core) -> bool {
        self.is_json || self.is_optional && !wanted.is_optional
    }
}

impl FieldPair {
    fn describe(self) -> String {
        let FieldPair { definition, variant, given, wanted } = self;
        format!("`{}.{}` is `{}` and not `{}`", path(definition, variant), wanted.name, given.ty, wanted.ty)
    }
}

/// Looks at `position` first, since members are mostly in the same order.
fn find<T>(members: &[T], position: usize, is_sought: impl Fn(&T) -> bool) -> Option<&T> {
    members.get(position).into_iter().chain(members).find(|member| is_sought(member))
}

fn inside(detail: String) -> Misfit {
    Misfit { detail: Some(detail) }
}

fn path(definition: &Definition, variant: &Variant) -> String {
    if definition.is_enum() { format!("{}.{}", definition.name, variant.name) } else { definition.name.to_owned() }
}
