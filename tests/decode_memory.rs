//! The memory that decoding keeps for constraints on `via` values. The allocator counts for the whole process, so
//! there is one test.

use baml_schema::{BamlSchema, Validated};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[derive(BamlSchema)]
#[baml(via = WireTree)]
struct Tree(WireTree);

#[derive(BamlSchema)]
struct WireTree {
    #[baml(constraint("this|length < 1000000", warning))]
    numbers: Validated<Vec<u16>>,
    next: Option<Box<Tree>>,
}

impl From<WireTree> for Tree {
    fn from(wire: WireTree) -> Self {
        Tree(wire)
    }
}

impl From<&Tree> for WireTree {
    fn from(Tree(wire): &Tree) -> Self {
        let next = wire.next.as_ref().map(|next| Box::new(Tree(WireTree::from(&**next))));
        WireTree { numbers: wire.numbers.clone(), next }
    }
}

#[derive(BamlSchema)]
#[baml(constraint = "this.digits|max <= 9")]
struct Digits {
    #[baml(via = u8)]
    digits: Vec<Digit>,
}

struct Digit(u8);

impl From<u8> for Digit {
    fn from(digit: u8) -> Self {
        Digit(digit)
    }
}

impl From<&Digit> for u8 {
    fn from(digit: &Digit) -> Self {
        digit.0
    }
}

fn bytes_for_each_byte<T: BamlSchema>(json: &str) -> usize {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    T::from_json(json).unwrap();
    (ALLOCATOR.peak_usage() - before) / json.len()
}

#[test]
fn kept_wire_values_stay_within_the_stated_multiple_of_the_input() {
    let numbers = format!("[{}1]", "1,".repeat(20_000));
    let nest = |inner, _| format!(r#"{{"numbers":[],"next":{inner}}}"#);
    let tree = (0..60).fold(format!(r#"{{"numbers":{numbers}}}"#), nest);
    let multiples =
        [bytes_for_each_byte::<Tree>(&tree), bytes_for_each_byte::<Digits>(&format!(r#"{{"digits":{numbers}}}"#))];
    assert!(multiples.iter().all(|&multiple| multiple <= 50), "{multiples:?}");
}
