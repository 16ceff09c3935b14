//! The schema and the decoder agree on types that use these attributes, but for the exceptions that the manual lists.

use super::annotations::Job;
use super::computed::Bill;
use super::fields::{Answered, Contact, Ports, Priority, Update, Written};
use super::filters::Limited;
use super::other_crates::Signup;
use crate::dialects::rules::breaches;
use crate::documents::{Subject, Tally};
use crate::support::DIALECTS;
use baml_schema::{BamlSchema, Codec, Dialect, Issue, IssueKind};

fn check<T: BamlSchema + 'static>() -> Tally {
    let mut tally = Tally::default();
    for dialect in DIALECTS {
        let id = format!("{} in {dialect}", T::TYPE);
        let subject = Subject::of(&id, Codec::<T>::new().dialect(dialect).state_rules(true)).unwrap();
        if dialect != Dialect::Neutral {
            assert_eq!(breaches(&subject.schema, dialect), [""; 0], "{id}: {}", subject.schema);
        }
        tally += subject.check_promise_excusing(dialect, 8, &is_listed);
    }
    tally
}

/// A conversion refuses the value, or a rule that no keyword says does.
fn is_listed(issue: &Issue) -> bool {
    let mentions = |words: [&str; 2]| words.iter().any(|word| issue.message().contains(word));
    match issue.kind() {
        IssueKind::Other => true,
        IssueKind::Constraint => {
            mentions(["cannot be computed", "bytelength"]) || ["/total", "/country", "/email"].contains(&issue.path())
        }
        // Two strings are one once they are normalized.
        IssueKind::Repeated => issue.path().starts_with("/tags/"),
        _ => false,
    }
}

macro_rules! promises {
    ($($name:ident: $ty:ty,)*) => {$(
        #[test]
        fn $name() {
            let tally = check::<$ty>();
            assert!(tally.refused > 0 && tally.accepted + tally.excused > 0, "{tally:?}");
        }
    )*};
}

promises! {
    with_annotations: Job,
    with_constants: Limited<3>,
    with_required_keys: Answered,
    with_patches: Update,
    with_discriminants: Vec<Priority>,
    with_text_keys: Ports,
    with_normalized_strings: Contact,
    with_serde: Written,
    with_computed_fields: Bill,
    with_other_crates_rules: Signup,
}
