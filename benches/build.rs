//! Writes the graph of 200 types for the schema benchmark, and the wide enums for the canonical one.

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
    let wide = |width: usize| {
        let variants: String = (0..width).map(|index| format!("V{index} {{ count: u32 }},\n")).collect();
        format!("#[derive(BamlSchema)]\n#[baml(tag = \"kind\")]\nenum Wide{width} {{\n{variants}}}\n")
    };
    let directory = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    std::fs::write(directory.join("graph.rs"), (0..TYPES).map(declare).collect::<String>()).unwrap();
    std::fs::write(directory.join("wide.rs"), wide(200) + &wide(2000)).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}
