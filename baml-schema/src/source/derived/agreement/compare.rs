//! The two verdicts on each program, and the only ways in which they may differ.

use super::generate::{Program, Ty, program};
use super::link::{BlindSpot, Linker};
use crate::graph::Graph;
use crate::source::derived::build::{Builder, Placement};
use crate::source::derived::compile_time::Message;
use crate::source::derived::compile_time::checks::field_checks;
use crate::source::derived::compile_time::resolve::is_live;
use crate::source::derived::compile_time::{flatten, form, shape};
use crate::source::derived::types::{Definition, Naming, Shape, Type};
use std::collections::HashMap;

const PROGRAMS: u64 = 10_000;
const BLIND_SPOTS: [BlindSpot; 3] =
    [BlindSpot::WideDeclarations, BlindSpot::DeepInstances, BlindSpot::FlattenedArguments];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Outcome {
    BothAccept,
    BothRefuse,
    /// The compiler accepts the program, and refuses it once this blind spot alone is lifted.
    Missed(BlindSpot),
    /// The same, but only with several lifted.
    MissedForSeveralReasons,
    /// The graph drops a part with no JSON form unread, and the compiler still minds how that part is flattened.
    RefusedForFormlessPart,
}

#[test]
fn the_compiler_and_the_graph_refuse_the_same_programs() {
    let mut counts: HashMap<Outcome, u64> = HashMap::new();
    for seed in 0..PROGRAMS {
        let program = program(seed);
        let outcome = compare(&program, seed).unwrap_or_else(|problem| panic!("{problem}\nseed {seed}: {program:#?}"));
        *counts.entry(outcome).or_default() += 1;
    }
    for outcome in [Outcome::BothAccept, Outcome::BothRefuse] {
        assert!(counts[&outcome] > PROGRAMS / 5, "the programs are too one-sided: {counts:?}");
    }
    for outcome in BLIND_SPOTS.map(Outcome::Missed).into_iter().chain([Outcome::RefusedForFormlessPart]) {
        assert!(counts.contains_key(&outcome), "no program needs the exception {outcome:?}: {counts:?}");
    }
}

fn compare(program: &Program, seed: u64) -> Result<Outcome, String> {
    let (mut run_time, mut compile_time) =
        (Linker::for_run_time(program), Linker::for_compile_time(program, seed, &[]));
    let (mut is_refused_by_both, mut false_refusal, mut fault) = (false, None, None);
    for (ty, needs_form) in checked_declarations(program) {
        let linked = compile_time.link(&ty);
        match (check_declaration(linked), graph(run_time.link(&ty), needs_form)) {
            (Ok(()), Ok(_)) => {}
            (Err(_), Err(_)) => is_refused_by_both = true,
            // Another declaration's check may report it, as with a cycle.
            (Ok(()), Err(problem)) => fault = Some(problem),
            (Err(_), Ok(graph)) if is_badly_flattened(named(linked).0) && has_formless_part(&graph) => {
                return Ok(Outcome::RefusedForFormlessPart);
            }
            // A check trusts the declarations around it, so it may err where one of those is refused.
            (Err(refusal), Ok(_)) => false_refusal = Some(format!("only the compiler refuses {ty:?}: {refusal}")),
        }
    }
    if is_refused_by_both {
        return Ok(Outcome::BothRefuse);
    }
    false_refusal.map_or(Ok(()), Err)?;
    let fault = fault.or_else(|| graph(run_time.link(&program.root), true).err());
    match (check_root(compile_time.link(&program.root)), fault) {
        (Ok(()), None) => Ok(Outcome::BothAccept),
        (Err(_), Some(_)) => Ok(Outcome::BothRefuse),
        (Err(refusal), None) => Err(format!("only the compiler refuses the root: {refusal}")),
        (Ok(()), Some(fault)) => match BLIND_SPOTS.into_iter().find(|spot| is_refused(program, seed, &[*spot])) {
            Some(spot) => Ok(Outcome::Missed(spot)),
            None if is_refused(program, seed, &BLIND_SPOTS) => Ok(Outcome::MissedForSeveralReasons),
            None => Err(format!("only the graph refuses it: {fault}")),
        },
    }
}

/// The types that have checks of their own, and whether each must have a JSON form.
fn checked_declarations(program: &Program) -> impl Iterator<Item = (Ty, bool)> {
    let checked = program.declarations.iter().enumerate().filter(|(_, declaration)| !declaration.is_instance);
    checked.map(|(at, declaration)| (Ty::Declared(at), !declaration.no_json_form))
}

/// Whether the compiler would refuse the program if it had none of the `lifted` blind spots.
fn is_refused(program: &Program, seed: u64, lifted: &[BlindSpot]) -> bool {
    let mut linker = Linker::for_compile_time(program, seed, lifted);
    checked_declarations(program).any(|(ty, _)| check_declaration(linker.link(&ty)).is_err())
        || check_root(linker.link(&program.root)).is_err()
        || lifted.contains(&BlindSpot::FlattenedArguments) && linker.instances().any(is_badly_flattened)
}

fn graph(ty: &Type, needs_form: bool) -> Result<Graph, String> {
    let mut builder = Builder::new(Naming::Aliased);
    builder.graph.root = builder.add_type(ty, &[], Placement::Alone);
    assert!(builder.next_hole().is_none());
    let (graph, _) = builder.finish().map_err(|error| error.to_string())?;
    if needs_form {
        graph.require_form(&"it").map_err(|error| error.to_string())?;
    }
    Ok(graph)
}

fn has_formless_part(graph: &Graph) -> bool {
    graph.ids().any(|id| !graph[id].has_form())
}

fn named(ty: &Type) -> (&'static Definition, u64) {
    let Shape::Named(named) = ty.shape else { panic!("a declaration's type names it") };
    (named.definition(), named.fingerprint)
}

/// The positions of each variant and field on the wire.
fn live_fields(definition: &'static Definition) -> impl Iterator<Item = (usize, usize)> {
    definition.variants().iter().enumerate().flat_map(|(at, variant)| {
        (0..variant.fields.len())
            .filter(|&field| is_live(variant, &variant.fields[field]))
            .map(move |field| (at, field))
    })
}

/// The checks that the derive asks for.
fn check_declaration(ty: &Type) -> Result<(), String> {
    let ((definition, fingerprint), mut message) = (named(ty), Message::new());
    let needs_variant = definition.is_enum() && !definition.no_json_form;
    let is_refused = needs_variant && form::check_declaration(definition, fingerprint, None, &mut message).is_err()
        || live_fields(definition)
            .any(|(variant, field)| field_checks(definition, fingerprint, variant, field, &mut message).is_err());
    if is_refused { Err(message.as_str().to_owned()) } else { Ok(()) }
}

/// The checks that asking for a codec and a schema runs.
fn check_root(ty: &'static Type) -> Result<(), String> {
    let mut message = Message::new();
    let checked = shape::check_root_unwritten(ty, &mut message)
        .and_then(|()| shape::check_root_keys(ty, &mut message))
        .and_then(|()| form::check_root(ty, &mut message));
    checked.map_err(|_| message.as_str().to_owned())
}

fn is_badly_flattened(definition: &'static Definition) -> bool {
    live_fields(definition).any(|(variant, field)| {
        flatten::check(definition, &definition.variants()[variant], field, &mut Message::new()).is_err()
    })
}
