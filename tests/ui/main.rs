//! What the compiler says about each mistake. `TRYBUILD=overwrite` rewrites the expected messages.

#[test]
fn mistakes_are_explained() {
    let cases = trybuild::TestCases::new();
    // With a passing case trybuild builds every case, and only a build refuses `json_schema()` on a formless type.
    cases.pass("cases/renamed_crate.rs");
    cases.compile_fail("cases/*/*.rs");
}
