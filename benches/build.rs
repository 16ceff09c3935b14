//! Writes the graph of 200 types for the schema benchmark.

const TYPES: usize = 200;

fn main() {
    let declare = |index: usize| {
        // A binary tree whose leaves lead back to its root.
        let [next, far] = [2 * index + 1, 2 * index + 2].map(|child| if child < TYPES { child } else { 0 });
        format!(
            "/// Node {index}.
            #[derive(BamlSchema, JsonSchema)]
            struct Node{index} {{
                /// Its name.
                name: String,
                weight: f64,
                count: u32,
                next: Option<Box<Node{next}>>,
                links: Vec<Node{far}>,
            }}\n"
        )
    };
    let path = std::path::Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("graph.rs");
    std::fs::write(path, (0..TYPES).map(declare).collect::<String>()).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}
