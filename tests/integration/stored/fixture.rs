//! Reads a file of stored JSON, and compares what each text decodes to with a Rust value.
//!
//! A row has four columns with tabs between them: the value's name, the namings, the dialects, and the text that
//! each pair of those gave. `*` stands for all namings or dialects. Where the release gave no text, the last column
//! is `refused`.

use baml_schema::{BamlSchema, Codec, Dialect, Error, Naming};
use std::collections::BTreeMap;
use std::fmt::Debug;

const NAMINGS: [Naming; 2] = [Naming::Aliased, Naming::Declared];
const DIALECTS: [Dialect; 6] =
    [Dialect::Neutral, Dialect::Canonical, Dialect::Mcp, Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini];
const ALL: &str = "*";
const REFUSED: &str = "refused";

struct Row {
    namings: Vec<Naming>,
    dialects: Vec<Dialect>,
    json: Option<&'static str>,
}

pub struct Fixture {
    /// The rows of the values that have not been checked yet.
    rows: BTreeMap<&'static str, Vec<Row>>,
    failures: Vec<String>,
}

impl Fixture {
    pub fn new(file: &'static str) -> Fixture {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for line in file.lines() {
            let [name, namings, dialects, text] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("a row has four columns: {line}")
            };
            let (namings, dialects) = (read_list(namings, &NAMINGS), read_list(dialects, &DIALECTS));
            rows.entry(name).or_default().push(Row { namings, dialects, json: (text != REFUSED).then_some(text) });
        }
        Fixture { rows, failures: Vec::new() }
    }

    /// Compares by `Debug`, which shows what `==` passes over: a zero's sign, a decimal's scale, an instant's offset.
    pub fn check<T: BamlSchema + Debug>(&mut self, name: &str, value: T) {
        self.check_by(name, value, |a, b| format!("{a:?}") == format!("{b:?}"));
    }

    /// For a value whose `Debug` shows more than was stored, such as a hash table's order.
    pub fn check_eq<T: BamlSchema + Debug + PartialEq>(&mut self, name: &str, value: T) {
        self.check_by(name, value, T::eq);
    }

    fn check_by<T: BamlSchema + Debug>(&mut self, name: &str, value: T, is_same: fn(&T, &T) -> bool) {
        let Some(rows) = self.rows.remove(name) else {
            let rows = record(name, &value, is_same);
            return self.failures.push(format!("`{name}` has no rows. This version of the library writes:\n{rows}"));
        };
        for naming in NAMINGS {
            for dialect in DIALECTS {
                let mut own =
                    rows.iter().filter(|row| row.namings.contains(&naming) && row.dialects.contains(&dialect));
                let problem = match (own.next(), own.next()) {
                    (Some(Row { json: None, .. }), None) => continue,
                    (Some(Row { json: Some(json), .. }), None) => match decode(json, naming, dialect) {
                        Ok(decoded) if is_same(&decoded, &value) => continue,
                        outcome => format!("{json} gives {outcome:?}, not {value:?}"),
                    },
                    _ => "there must be exactly one row".to_owned(),
                };
                self.failures.push(format!("`{name}`, {naming:?}, {dialect:?}: {problem}"));
            }
        }
    }

    #[track_caller]
    pub fn finish(mut self) {
        self.failures.extend(self.rows.keys().map(|name| format!("`{name}` has rows and no value")));
        assert!(self.failures.is_empty(), "\n{}", self.failures.join("\n"));
    }
}

fn encode<T: BamlSchema>(value: &T, naming: Naming, dialect: Dialect) -> Result<String, Error> {
    match (naming, dialect) {
        (Naming::Aliased, Dialect::Neutral) => value.to_json(),
        _ => Codec::new().naming(naming).dialect(dialect).encode(value),
    }
}

fn decode<T: BamlSchema>(json: &str, naming: Naming, dialect: Dialect) -> Result<T, Error> {
    match (naming, dialect) {
        (Naming::Aliased, Dialect::Neutral) => T::from_json(json),
        _ => Codec::new().naming(naming).dialect(dialect).decode(json),
    }
}

/// The rows for a value. A text that does not decode back gets no row, so the value cannot pass.
fn record<T: BamlSchema>(name: &str, value: &T, is_same: fn(&T, &T) -> bool) -> String {
    let texts = NAMINGS.map(|naming| {
        let mut texts: Vec<(String, Vec<Dialect>)> = Vec::new();
        for dialect in DIALECTS {
            let text = match encode(value, naming, dialect) {
                Ok(json) if decode(&json, naming, dialect).is_ok_and(|decoded| is_same(&decoded, value)) => json,
                Ok(_) => continue,
                Err(_) => REFUSED.to_owned(),
            };
            match texts.iter_mut().find(|(known, _)| *known == text) {
                Some((_, dialects)) => dialects.push(dialect),
                None => texts.push((text, vec![dialect])),
            }
        }
        texts
    });
    let mut rows = Vec::new();
    for entry @ (text, dialects) in texts.iter().flatten() {
        let namings = NAMINGS.into_iter().zip(&texts).filter(|(_, texts)| texts.contains(entry));
        let namings: Vec<_> = namings.map(|(naming, _)| naming).collect();
        let row = format!("{name}\t{}\t{}\t{text}", write_list(&namings, &NAMINGS), write_list(dialects, &DIALECTS));
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows.join("\n")
}

fn read_list<T: Copy + Debug>(list: &str, all: &[T]) -> Vec<T> {
    let is_listed = |item: &T| list == ALL || list.split(',').any(|name| name == format!("{item:?}"));
    all.iter().copied().filter(is_listed).collect()
}

fn write_list<T: Debug>(items: &[T], all: &[T]) -> String {
    if items.len() == all.len() {
        return ALL.to_owned();
    }
    items.iter().map(|item| format!("{item:?}")).collect::<Vec<_>>().join(",")
}
