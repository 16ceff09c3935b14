//! The layout that docs/architecture.md describes: no file or module imports another that imports it back.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A path from the crate's root, such as `["read", "slot", "Slot"]`.
type Segments = Vec<String>;

/// The paths that each file of a crate mentions, by the file's module.
struct Crate(BTreeMap<Segments, Vec<Segments>>);

impl Crate {
    fn load(name: &str) -> Crate {
        let mut files = BTreeMap::new();
        load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &[], &mut files);
        Crate(files)
    }

    /// The file that defines what `path` names in `module`, past any re-export.
    fn definer(&self, module: &[String], path: &[String]) -> Option<Segments> {
        let (mut module, mut rest) = (module.to_vec(), path);
        while let [first, later @ ..] = rest {
            let child = [&module[..], std::slice::from_ref(first)].concat();
            match first.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if rest.len() == path.len() => return None,
                _ if self.has_children(&module) => {
                    let export = self.0[&module].iter().find(|export| export.len() > 1 && export.last() == Some(first));
                    return export.and_then(|export| self.definer(&module, export));
                }
                _ => break,
            }
            rest = later;
        }
        Some(module).filter(|module| !self.has_children(module))
    }

    fn has_children(&self, module: &[String]) -> bool {
        self.0.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    }

    /// The imports between siblings, be they files or folders, each with a file that has it.
    fn imports(&self) -> BTreeMap<(String, String), String> {
        let mut imports = BTreeMap::new();
        for (file, paths) in self.0.iter().filter(|(module, _)| !self.has_children(module)) {
            for target in paths.iter().filter_map(|path| self.definer(file, path)).filter(|target| target != file) {
                let shared = file.iter().zip(&target).take_while(|(a, b)| a == b).count();
                let siblings = (file[..=shared].join("/"), target[..=shared].join("/"));
                imports.insert(siblings, format!("{} uses {}", file.join("/"), target.join("/")));
            }
        }
        imports
    }
}

fn load(folder: &Path, module: &[String], files: &mut BTreeMap<Segments, Vec<Segments>>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if name == "mod" || name == "lib" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            load(&path, &own, files);
        } else {
            let source = std::fs::read_to_string(&path).unwrap();
            let introduces = path.ends_with("mod.rs");
            assert!(!introduces || !source.contains("fn "), "{} has more than an introduction", path.display());
            let without_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            collect_paths(without_tests.parse().unwrap(), &[], files.entry(own).or_default());
        }
    }
}

/// Adds each `a::b` in `tokens`, with `a::{b, c}` spelt out.
fn collect_paths(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Segments>) {
    let (mut path, mut colons) = (prefix.to_vec(), 0);
    let end = |path: &mut Segments, paths: &mut Vec<Segments>| {
        paths.extend(Some(std::mem::replace(path, prefix.to_vec())).filter(|path| path.len() > prefix.len().max(1)));
    };
    for token in tokens {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ':' => {
                colons += 1;
                continue;
            }
            TokenTree::Group(group) if colons == 2 && group.delimiter() == Delimiter::Brace => {
                collect_paths(group.stream(), &std::mem::replace(&mut path, prefix.to_vec()), paths);
            }
            TokenTree::Ident(name) => {
                if colons != 2 {
                    end(&mut path, paths);
                }
                path.push(name.to_string());
            }
            TokenTree::Group(group) => collect_paths(group.stream(), &[], paths),
            _ => end(&mut path, paths),
        }
        colons = 0;
    }
    end(&mut path, paths);
}

#[test]
fn no_import_leads_back_to_where_it_came_from() {
    let mut on_cycles = Vec::new();
    for name in ["baml-schema", "baml-schema-derive", "baml-schema-syntax"] {
        let imports = Crate::load(name).imports();
        assert!(imports.len() > 10, "the imports of {name} were not found");
        for ((from, to), example) in &imports {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![to]);
            while let Some(next) = pending.pop() {
                pending.extend(imports.keys().filter(|(a, b)| a == next && reached.insert(b)).map(|(_, b)| b));
            }
            on_cycles.extend(reached.contains(from).then(|| format!("{name}: {example}")));
        }
    }
    assert!(on_cycles.is_empty(), "these imports lie on a cycle:\n{}", on_cycles.join("\n"));
}
