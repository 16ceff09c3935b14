//! Doc comments as a model should read them: without margins, doctests or links to Rust items.

use super::types::Docs;
use crate::wording::without_line_breaks;

impl Docs {
    /// The `description`, then the doc comment on a new line.
    pub(crate) fn text(&self) -> Option<String> {
        self.joined_by("\n")
    }

    /// The same on one line, as a variant's text stands in its enum's list.
    pub(crate) fn line(&self) -> Option<String> {
        self.joined_by(" ").as_deref().map(without_line_breaks)
    }

    fn joined_by(&self, separator: &str) -> Option<String> {
        let comment = self.tidy_comment();
        match (self.description.trim(), &*comment) {
            ("", "") => None,
            (only, "") | ("", only) => Some(only.to_owned()),
            (description, comment) => Some([description, separator, comment].concat()),
        }
    }

    pub(super) fn tidy_comment(&self) -> String {
        let mut lines = Vec::new();
        self.comment.iter().for_each(|fragment| lines.append(&mut unindented_lines(fragment, self.comment)));
        let labels: Vec<&str> = lines.iter().filter_map(|line| item_link_definition(line)).collect();
        let mut kept: Vec<String> = Vec::new();
        let mut lines = lines.iter().copied();
        let mut emptied_heading = None;
        while let Some(line) = lines.next() {
            let Some((fence, language)) = opening_fence(line) else {
                if is_heading(line) {
                    drop_if_last(&mut kept, emptied_heading.take());
                }
                let repeats_blank = line.is_empty() && kept.last().is_none_or(String::is_empty);
                if item_link_definition(line).is_none() && !repeats_blank {
                    kept.push(without_item_links(line, &labels));
                }
                continue;
            };
            let mut block = vec![line.to_owned()];
            for line in lines.by_ref() {
                block.push(line.to_owned());
                if line.trim_start().starts_with(fence) {
                    break;
                }
            }
            if is_doctest(language) {
                emptied_heading = kept.iter().rposition(|line| !line.is_empty()).filter(|&at| is_heading(&kept[at]));
            } else {
                kept.extend(block);
            }
        }
        drop_if_last(&mut kept, emptied_heading);
        kept.join("\n").trim().to_owned()
    }
}

/// Removes a heading such as `# Examples` when doctests were all that it held.
fn drop_if_last(lines: &mut Vec<String>, heading: Option<usize>) {
    if let Some(at) = heading.filter(|&at| lines[at + 1..].iter().all(String::is_empty)) {
        lines.truncate(at);
    }
}

/// Each `///` line is a fragment, and they share an indent. A block or an included file has its own.
fn unindented_lines<'a>(fragment: &'a str, all: &[&str]) -> Vec<&'a str> {
    let fragment = fragment.trim_start_matches('\u{feff}');
    if !fragment.contains('\n') {
        let indent = least_indent(all.iter().copied().filter(|other| !other.contains('\n')));
        return vec![fragment.get(indent..).unwrap_or("").trim_end()];
    }
    let mut lines: Vec<&str> = fragment.lines().map(str::trim_end).collect();
    let (first, rest) = lines.split_at_mut(1);
    // A file has no margin, and its `*` lines are a list. A block starts with a space or a line break.
    let is_block = fragment.starts_with(char::is_whitespace);
    if is_block
        && rest
            .iter()
            .all(|line| line.is_empty() || line.starts_with([' ', '\t']) && line.trim_start().starts_with('*'))
    {
        rest.iter_mut().for_each(|line| *line = line.trim_start().strip_prefix('*').unwrap_or(""));
    }
    let indent = if is_block { least_indent(rest.iter().copied()) } else { 0 };
    rest.iter_mut().for_each(|line| *line = line.get(indent..).unwrap_or(""));
    first[0] = first[0].trim_start();
    lines
}

fn least_indent<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    lines.filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0)
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

fn opening_fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let language = line.trim_start_matches(mark);
    let fence = &line[..line.len() - language.len()];
    (fence.len() >= 3 && !language.contains('`')).then_some((fence, language))
}

/// Rustdoc takes a block for Rust unless it names another language.
fn is_doctest(language: &str) -> bool {
    const RUST: [&str; 8] =
        ["rust", "ignore", "no_run", "should_panic", "compile_fail", "edition", "test_harness", "standalone_crate"];
    let first = language.split([',', ' ']).find(|word| !word.is_empty());
    first.is_none_or(|word| RUST.iter().any(|known| word.starts_with(known)))
}

/// The label of a line such as `[rules]: crate::Rules`.
fn item_link_definition(line: &str) -> Option<&str> {
    let (label, target) = line.trim_start().strip_prefix('[')?.split_once("]:")?;
    let target = target.trim();
    (is_path(target) && (target.contains("::") || is_type_name(target))).then_some(label)
}

fn without_item_links(line: &str, labels: &[&str]) -> String {
    let (mut out, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['[', '`']) {
        out += &rest[..at];
        rest = &rest[at..];
        let is_subscript = out.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '_' | ']' | '\\'));
        if let Some((text, after)) = item_link(rest, labels).filter(|_| !is_subscript) {
            out += &text;
            rest = after;
        } else {
            let code_span = rest.strip_prefix('`').and_then(|code| code.find('`'));
            let length = code_span.map_or(1, |end| end + 2);
            out += &rest[..length];
            rest = &rest[length..];
        }
    }
    out + rest
}

/// The text of the link that `source` starts with, and what follows it. Web links are not item links.
fn item_link<'a>(source: &'a str, labels: &[&str]) -> Option<(String, &'a str)> {
    let (text, after) = source.strip_prefix('[')?.split_once(']')?;
    if let Some(target) = after.strip_prefix('(') {
        let end = target
            .find("())")
            .filter(|&at| !target[..at].contains(')'))
            .map(|at| at + 2)
            .or_else(|| target.find(')'))?;
        return is_path(&target[..end]).then(|| (text.to_owned(), &target[end + 1..]));
    }
    let names_item = |target: &str| {
        let is_marked = target.starts_with('`') || target.contains("::") || target.ends_with("()");
        labels.contains(&target) || is_path(target) && (is_marked || is_type_name(target))
    };
    if let Some((target, after)) = after.strip_prefix('[').and_then(|target| target.split_once(']')) {
        return names_item(if target.is_empty() { text } else { target }).then(|| (text.to_owned(), after));
    }
    let shown = match text.split_once('@') {
        Some((kind, item)) if kind.starts_with('`') => format!("`{item}"),
        Some((_, item)) => item.to_owned(),
        None => text.to_owned(),
    };
    (names_item(text) || text.contains('@') && is_path(text)).then_some((shown, after))
}

fn is_path(target: &str) -> bool {
    const KINDS: [&str; 11] =
        ["struct", "enum", "trait", "type", "fn", "mod", "const", "static", "macro", "field", "variant"];
    let path = target.trim_matches('`');
    let path = path.split_once('@').filter(|(kind, _)| KINDS.contains(kind)).map_or(path, |(_, path)| path);
    let path = path.split(['<', '#']).next().unwrap_or(path).trim_end_matches("()").trim_end_matches('!');
    path.split("::").all(|name| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    })
}

/// `[Order]` is a link, while `[sic]` and `[REDACTED]` are prose.
fn is_type_name(target: &str) -> bool {
    target.starts_with(char::is_uppercase) && target.contains(char::is_lowercase)
}
