//! What is wrong with an expression, and how that is shown.

/// A mistake at a byte offset in the source.
#[derive(Debug)]
pub struct Mistake {
    pub offset: usize,
    pub problem: String,
}

pub(super) type Parsed<T> = Result<T, Mistake>;

pub(super) fn mistake<T>(offset: usize, problem: impl Into<String>) -> Parsed<T> {
    Err(Mistake { offset, problem: problem.into() })
}

impl Mistake {
    /// The problem and its column, then the line that holds it, with a mark below the place.
    pub fn render(&self, source: &str) -> String {
        const CONTEXT: usize = 100;
        let (before, after) = source.split_at_checked(self.offset).unwrap_or((source, ""));
        let before: Vec<char> = before.rsplit('\n').next().unwrap_or("").replace('\t', " ").chars().collect();
        let shown = &before[before.len().saturating_sub(CONTEXT)..];
        let line: String =
            shown.iter().copied().chain(after.chars().take_while(|&c| c != '\n').take(CONTEXT)).collect();
        format!("{} (column {})\n  | {line}\n  | {}^", self.problem, before.len() + 1, " ".repeat(shown.len()))
    }
}

/// ". Did you mean `x`?", if one of `known` is close to `name`.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let scored =
        known.into_iter().map(|known| (strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase()), known));
    let close = scored.filter(|(edits, known)| edits * 3 <= name.len().max(known.len()));
    close.min().map(|(_, known)| format!(". Did you mean `{known}`?"))
}
