//! The worked examples of BAML's proposal for constraints.

use super::{NONE, failing_paths, failures, failures_with, shown, with};
use baml_schema::{BamlSchema, Codec, ErrorKind, Validated};
use serde_json::{Value, json};

#[test]
fn a_number_in_a_range() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this > 0 and this < 10")]
    struct Digit(i64);

    #[derive(BamlSchema)]
    struct Foo {
        #[baml(constraint = "this > 0 and this < 10")]
        bar: i64,
    }

    for number in -1..12 {
        let is_inside = (1..10).contains(&number);
        assert_eq!(failures::<Digit>(json!(number)).is_empty(), is_inside);
        assert_eq!(failures::<Foo>(json!({"bar": number})).is_empty(), is_inside);
    }
}

#[test]
fn passwords_fail_on_the_field_or_on_the_class() {
    #[derive(BamlSchema)]
    struct OnField {
        #[baml(constraint = "this|length > 10")]
        password: String,
        #[baml(constraint("this == super.password", message = "password_match"))]
        confirm_password: String,
    }

    #[derive(BamlSchema)]
    #[baml(constraint("this.confirm_password == this.password", message = "password_match"))]
    struct OnClass {
        #[baml(constraint = "this|length > 10")]
        password: String,
        confirm_password: String,
    }

    let form = |password, again| json!({"password": password, "confirm_password": again});
    assert_eq!(failures::<OnField>(form("correct horse", "correct horse")), NONE);
    assert_eq!(failures::<OnClass>(form("correct horse", "correct horse")), NONE);
    assert_eq!(failures::<OnField>(form("correct horse", "wrong horse")), ["/confirm_password: password_match"]);
    assert_eq!(failures::<OnClass>(form("correct horse", "wrong horse")), ["password_match"]);
    assert_eq!(failing_paths::<OnField>(form("short", "other")), ["/password", "/confirm_password"]);
}

mod salaries {
    use super::*;

    #[derive(BamlSchema)]
    #[baml(refs(max_salary = "f64"))]
    struct Employee {
        #[baml(constraint = "this < super.max_salary")]
        salary: f64,
    }

    #[derive(BamlSchema)]
    #[baml(refs(max_salary = "f64"))]
    struct Department {
        name: String,
        #[baml(constraint = "this <= super.max_salary")]
        salary_cap: f64,
        employees: Vec<Employee>,
    }

    fn department(cap: u32, salaries: [u32; 2]) -> Value {
        json!({"name": "Sales", "salary_cap": cap, "employees": salaries.map(|salary| json!({"salary": salary}))})
    }

    #[test]
    fn a_department_gives_its_employees_a_cap() {
        #[derive(BamlSchema)]
        struct Department {
            name: String,
            salary_cap: f64,
            #[baml(bind(max_salary = "this.salary_cap"))]
            employees: Vec<Employee>,
        }

        assert_eq!(failures::<Department>(department(50, [10, 49])), NONE);
        assert_eq!(failing_paths::<Department>(department(50, [10, 50])), ["/employees/1/salary"]);
        let two = json!([department(50, [49, 70]), department(80, [49, 70])]);
        assert_eq!(failing_paths::<Vec<Department>>(two), ["/0/employees/1/salary"]);
    }

    #[test]
    fn the_ref_bubbles_up_to_a_corporation() {
        #[derive(BamlSchema)]
        struct Corporation {
            #[baml(bind(max_salary = "100000"))]
            departments: Vec<Department>,
        }

        assert_eq!(failures::<Corporation>(json!({"departments": [department(100_000, [1, 99_999])]})), NONE);
        assert_eq!(
            failing_paths::<Corporation>(json!({"departments": [department(100_001, [100_000, 1])]})),
            ["/departments/0/salary_cap", "/departments/0/employees/0/salary"]
        );
    }

    #[test]
    fn the_caller_binds_what_is_left() {
        let unbound = Department::from_json(&department(5, [1, 2]).to_string());
        assert_eq!(unbound.err().map(|error| error.kind()), Some(ErrorKind::Unbound));
        let capped = |cap: f64| Codec::<Department>::new().bind("max_salary", cap);
        assert_eq!(failures_with(&capped(5.0), department(5, [1, 2])), NONE);
        assert_eq!(failures_with(&capped(1.5), department(5, [1, 2])).len(), 2);
    }
}

mod citations {
    use super::*;

    #[derive(BamlSchema)]
    #[baml(refs(text = "String"))]
    struct Citation {
        #[baml(constraint("this in text", message = "exact_citation_not_found"))]
        quote: String,
        idx: i64,
    }

    #[derive(BamlSchema)]
    #[baml(refs(citations = "Vec<i64>"))]
    struct Answer {
        sentence: String,
        #[baml(each(constraint = "this in super.citations"), description = "idx of the citation, if relevant")]
        chosen_citations: Vec<i64>,
    }

    #[derive(BamlSchema)]
    struct Response {
        citations: Vec<Citation>,
        #[baml(bind(citations = "super.citations|map(attribute='idx')"))]
        answer: Vec<Answer>,
    }

    const CHUNKS: [&str; 2] = ["Tides follow the moon.", "Spring tides are the highest."];

    fn response() -> Value {
        json!({
            "citations": [{"quote": "follow the moon", "idx": 1}, {"quote": "moon.\nSpring", "idx": 4}],
            "answer": [{"sentence": "The moon.", "chosen_citations": [4, 1]}],
        })
    }

    #[test]
    fn quotes_come_from_the_text_and_answers_from_the_quotes() {
        let codec = Codec::<Response>::new().bind("text", CHUNKS.join("\n"));
        assert_eq!(failures_with(&codec, response()), NONE);
        assert_eq!(
            failures_with(&codec, with(response(), "/citations/0/quote", "follow the Moon")),
            ["/citations/0/quote: exact_citation_not_found"]
        );
        assert_eq!(
            failures_with(&codec, with(response(), "/answer/0/chosen_citations/1", 2)),
            ["/answer/0/chosen_citations/1: must satisfy `this in super.citations`, found 2"]
        );
        assert_eq!(Response::from_json(&response().to_string()).err().unwrap().kind(), ErrorKind::Unbound);
    }

    #[test]
    fn a_ref_is_forwarded_or_computed_from_another() {
        #[derive(BamlSchema)]
        #[baml(refs(items = "Vec<i64>", chunks = "Vec<String>"))]
        struct Forwarding {
            #[baml(bind(text = r#"super.chunks|join("\n")"#))]
            citations: Vec<Citation>,
            #[baml(bind(citations = "super.items"))]
            answer: Vec<Answer>,
        }

        let codec = Codec::<Forwarding>::new().bind("chunks", CHUNKS);
        assert_eq!(failures_with(&codec.clone().bind("items", [1, 4]), response()), NONE);
        assert_eq!(failures_with(&codec.bind("items", [1]), response()).len(), 1);
    }

    #[test]
    fn a_warning_keeps_the_quote() {
        #[derive(BamlSchema)]
        #[baml(refs(text = "String"))]
        struct Citation {
            #[baml(constraint("this in text", message = "exact_citation_not_found", warning))]
            quote: Validated<String>,
            idx: i64,
        }

        let codec = Codec::<Citation>::new().bind("text", CHUNKS[0]);
        assert_eq!(codec.decode(r#"{"quote": "the moon", "idx": 0}"#).unwrap().quote.failed_constraints, []);
        let quote = codec.decode(r#"{"quote": "the sun", "idx": 0}"#).unwrap().quote;
        assert_eq!(quote.value, "the sun");
        assert_eq!(shown(&quote.failed_constraints), ["/quote: exact_citation_not_found"]);
    }
}

mod library {
    use super::*;

    #[derive(BamlSchema)]
    struct Address {
        #[baml(constraint = "this|length > 0")]
        street: String,
        #[baml(constraint = "this|length > 0")]
        city: String,
        #[baml(constraint = r#"this in ["USA", "Canada", "UK"]"#)]
        country: String,
        #[baml(constraint(
            r#"(this|length == 5 and super.country == "USA") or
               (this|length == 6 and super.country == "Canada") or
               (this|matches("^[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][ABD-HJLNP-UW-Z]{2}$") and super.country == "UK")"#,
            message = "Invalid postal code for the specified country"
        ))]
        postal_code: String,
    }

    #[derive(BamlSchema)]
    #[baml(constraint(
        r#"this.age >= 18 or this.address.country != "USA""#,
        message = "Person must be 18 or older to have a USA address"
    ))]
    struct Person {
        #[baml(constraint = "this|length >= 2")]
        name: String,
        #[baml(constraint = "this >= 0")]
        age: i64,
        #[baml(constraint = r#"this|matches("^[a-zA-Z0-9._%+-]+@[a-zA-Z0-9.-]+\\.[a-zA-Z]{2,}$")"#)]
        email: String,
        address: Address,
    }

    #[derive(BamlSchema)]
    #[baml(constraint("this.publication_year <= this_year()", message = "Publication year cannot be in the future"))]
    struct Book {
        #[baml(constraint = "this|length > 0")]
        title: String,
        #[baml(constraint = "this|length > 0")]
        author: String,
        #[baml(constraint("CustomValidator::validate_isbn(this)", message = "Invalid ISBN format"))]
        isbn: String,
        #[baml(constraint = "1000 <= this and this <= 2100")]
        publication_year: i64,
        #[baml(constraint = "1 <= this|length and this|length <= 5")]
        genres: Vec<String>,
    }

    #[derive(BamlSchema)]
    #[baml(constraint(
        "this.books|map(attribute='isbn')|unique()|length == this.books|length",
        message = "All books must have unique ISBNs"
    ))]
    struct Library {
        name: String,
        #[baml(constraint = "this|length > 0")]
        books: Vec<Book>,
        #[baml(constraint = "this == super.books|length")]
        total_books: i64,
    }

    struct CustomValidator;

    impl CustomValidator {
        fn validate_isbn(isbn: &str) -> bool {
            let weighted = isbn.chars().zip([1, 3].into_iter().cycle()).map(|(c, by)| Some(c.to_digit(10)? * by));
            isbn.len() == 13 && weighted.sum::<Option<u32>>().is_some_and(|sum| sum.is_multiple_of(10))
        }
    }

    fn this_year() -> i32 {
        2026
    }

    fn address(country: &str, postal_code: &str) -> Value {
        json!({"street": "1 High Street", "city": "Springfield", "country": country, "postal_code": postal_code})
    }

    #[test]
    fn a_postal_code_depends_on_the_country() {
        let codes = [("USA", "12345"), ("Canada", "K1A0B1"), ("UK", "SW1A 1AA")];
        for (country, its_code) in codes {
            for (_, code) in codes {
                let failure =
                    (code != its_code).then_some("/postal_code: Invalid postal code for the specified country");
                assert_eq!(failures::<Address>(address(country, code)), failure.as_slice());
            }
        }
        assert_eq!(failing_paths::<Address>(address("France", "12345")), ["/country", "/postal_code"]);
        assert_eq!(failing_paths::<Address>(with(address("USA", "12345"), "/city", "")), ["/city"]);
    }

    #[test]
    fn a_person_s_age_depends_on_the_address() {
        let person = |age, address| json!({"name": "Al", "age": age, "email": "al@example.com", "address": address});
        let adult = || person(18, address("USA", "12345"));
        assert_eq!(failures::<Person>(adult()), NONE);
        assert_eq!(failures::<Person>(person(17, address("Canada", "K1A0B1"))), NONE);
        assert_eq!(failures::<Person>(with(adult(), "/age", 17)), ["Person must be 18 or older to have a USA address"]);
        assert_eq!(failing_paths::<Person>(with(adult(), "/email", "al@examplecom")), ["/email"]);
        assert_eq!(failing_paths::<Person>(with(adult(), "/name", "é")), ["/name"]);
    }

    #[test]
    fn a_library_counts_its_books() {
        let book = |isbn| json!({"title": "T", "author": "A", "isbn": isbn, "publication_year": 1999, "genres": ["g"]});
        let library =
            || json!({"name": "L", "books": [book("9780000000002"), book("9780000000019")], "total_books": 2});
        let changed = |pointer, value: Value| failures::<Library>(with(library(), pointer, value));
        assert_eq!(failures::<Library>(library()), NONE);
        assert_eq!(changed("/books/1/isbn", json!("9780000000002")), ["All books must have unique ISBNs"]);
        assert_eq!(changed("/books/1/isbn", json!("9780000000010")), ["/books/1/isbn: Invalid ISBN format"]);
        assert_eq!(
            changed("/books/0/publication_year", json!(2027)),
            ["/books/0: Publication year cannot be in the future"]
        );
        assert_eq!(failing_paths::<Library>(with(library(), "/books/0/genres", ["g"; 6])), ["/books/0/genres"]);
        assert_eq!(failing_paths::<Library>(with(library(), "/books", json!([]))), ["/books", "/total_books"]);
    }
}

mod company {
    use super::*;

    #[derive(BamlSchema)]
    #[baml(constraint(
        "this.budget >= this.employees|sum(attribute='salary')",
        message = "Department budget must cover all employee salaries"
    ))]
    struct Department {
        #[baml(constraint = "this|length > 0")]
        name: String,
        #[baml(constraint = "this > 0")]
        budget: f64,
        #[baml(bind(department = "this"))]
        employees: Vec<Employee>,
    }

    #[derive(BamlSchema)]
    #[baml(refs(department = "Department"))]
    #[baml(constraint("this.salary <= this.department.budget", message = "Salary cannot exceed department budget"))]
    struct Employee {
        #[baml(constraint = "this|length > 0")]
        name: String,
        #[baml(constraint = "this > 0")]
        salary: f64,
    }

    #[derive(BamlSchema)]
    #[baml(refs(department = "Department"))]
    #[baml(constraint("this.budget <= this.department.budget", message = "Budget cannot exceed department budget"))]
    struct Project {
        #[baml(constraint = "this|length > 0")]
        name: String,
        #[baml(constraint = "this > 0")]
        budget: f64,
        #[baml(bind(department = "this.department"))]
        team_members: Vec<Employee>,
    }

    /// The proposal binds the list of departments where one is declared, which is a type error here.
    #[derive(BamlSchema)]
    #[baml(constraint(
        "this.employees|all(emp => emp in this.departments|flatmap(attribute='employees'))",
        message = "All employees must belong to a department"
    ))]
    struct Company {
        #[baml(constraint = "this|length > 0")]
        name: String,
        departments: Vec<Department>,
        #[baml(bind(department = "super.departments|max(attribute='budget')"))]
        employees: Vec<Employee>,
        #[baml(bind(department = "super.departments[0]"))]
        projects: Vec<Project>,
    }

    fn company() -> Value {
        let [a, b, c] =
            [("a", 40), ("b", 50), ("c", 200)].map(|(name, salary)| json!({"name": name, "salary": salary}));
        json!({
            "name": "Example",
            "departments": [
                {"name": "Small", "budget": 100, "employees": [a, b]},
                {"name": "Large", "budget": 300, "employees": [c]},
            ],
            "employees": [c, a],
            "projects": [{"name": "P", "budget": 100, "team_members": [b]}],
        })
    }

    #[test]
    fn budgets_and_membership_hold_across_classes() {
        let changed = |pointer, value: u32| failures::<Company>(with(company(), pointer, value));
        assert_eq!(failures::<Company>(company()), NONE);
        assert_eq!(
            changed("/departments/0/employees/1/salary", 101),
            [
                "/departments/0/employees/1: Salary cannot exceed department budget",
                "/departments/0: Department budget must cover all employee salaries",
            ]
        );
        assert_eq!(changed("/projects/0/budget", 101), ["/projects/0: Budget cannot exceed department budget"]);
        assert_eq!(
            changed("/projects/0/team_members/0/salary", 101),
            ["/projects/0/team_members/0: Salary cannot exceed department budget"]
        );
        assert_eq!(changed("/employees/1/salary", 41), ["All employees must belong to a department"]);
    }

    #[test]
    fn a_ref_that_cannot_be_computed_fails_only_where_it_is_needed() {
        let no_departments = with(with(company(), "/departments", json!([])), "/employees", json!([]));
        assert_eq!(
            failures::<Company>(no_departments),
            ["/projects: cannot be checked against `super.departments[0]`: there is no item at index 0"]
        );
    }
}
