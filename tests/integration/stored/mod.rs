//! JSON that a release wrote still decodes to the same values.
//!
//! `format-1.tsv` is what commit 3e8a66b, the first release, encoded. It was recorded by running this test on that
//! commit with an empty file: for a value without rows, the failure lists the rows that the library writes.
//! Never change a row, or the declaration or value that it belongs to. Add new ones.

mod declared;
mod fixture;
mod optional;
mod standard;

#[test]
fn format_1_decodes_to_the_values_that_were_stored() {
    let mut fixture = fixture::Fixture::new(include_str!("format-1.tsv"));
    standard::check(&mut fixture);
    declared::check(&mut fixture);
    optional::check(&mut fixture);
    fixture.finish();
}
