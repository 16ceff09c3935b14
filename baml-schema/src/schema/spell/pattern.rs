//! A pattern in the form that a consumer takes.
//!
//! A validator searches a string for its pattern, but a grammar engine matches the whole string, and may refuse
//! a pattern that lacks an anchor or has one in the middle. So a pattern is padded out to both ends.

use super::classes::spelt_out;
use crate::schema::profile::Patterns;

const ANY_CHARACTER: &str = r"[\s\S]";

/// The terms of each alternative.
type Branches<'a> = Vec<Vec<Term<'a>>>;

struct Term<'a> {
    atom: Atom<'a>,
    /// Empty if it is not repeated.
    quantifier: &'a str,
}

enum Atom<'a> {
    Anchor(End),
    /// A character, an escape or a class.
    Single(&'a str),
    Group {
        opener: &'a str,
        branches: Branches<'a>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
}

/// The same meaning between `^` and `$`, if the consumer takes it. `pattern` is in ECMA-262's syntax.
pub(super) fn anchored(pattern: &str, rule: Patterns) -> Option<String> {
    let pattern = on_one_line(pattern);
    let mut branches = parse(&mut &*pattern)?;
    reach(End::First, &mut branches);
    reach(End::Last, &mut branches);
    if matches!(rule, Patterns::Spelt { max_count } if grammar_rules(&branches) > max_count) {
        return None;
    }
    let body = write(&branches, rule)?;
    Some(if branches.len() > 1 { format!("^({body})$") } else { format!("^{body}$") })
}

pub(super) fn on_one_line(pattern: &str) -> String {
    pattern.replace('\n', r"\n").replace('\r', r"\r")
}

/// Reads to the end of `rest`, or past the parenthesis that closes the open group.
fn parse<'a>(rest: &mut &'a str) -> Option<Branches<'a>> {
    let mut branches = vec![Vec::new()];
    while !rest.is_empty() {
        let atom = match take(rest, atom_length(rest)?)? {
            ")" => break,
            "|" => {
                branches.push(Vec::new());
                continue;
            }
            "^" => Atom::Anchor(End::First),
            "$" => Atom::Anchor(End::Last),
            opener @ ("(" | "(?:") => Atom::Group { opener, branches: parse(rest)? },
            text => Atom::Single(text),
        };
        let quantifier = take(rest, quantifier_length(rest)?)?;
        branches.last_mut()?.push(Term { atom, quantifier });
    }
    Some(branches)
}

fn take<'a>(rest: &mut &'a str, length: usize) -> Option<&'a str> {
    let taken;
    (taken, *rest) = rest.split_at_checked(length)?;
    Some(taken)
}

/// `None` for what reaches no consumer, since some parser on the way fails on it: Unicode classes, word boundaries,
/// back-references, look-around and flags.
fn atom_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'\\', b'x' | b'u', b'{', ..] | [b'[', b']' | b':', ..] | [b'[', b'^', b']', ..] => None,
        [b'\\', b'x', ..] => Some(4),
        [b'\\', b'u', ..] => Some(6),
        [b'\\', escaped, ..] => (escaped.is_ascii_punctuation() || b" dDsSwWnrtfv".contains(escaped)).then_some(2),
        [b'(', b'?', b':', ..] => Some(3),
        [b'(', b'?', ..] | [b'*' | b'+' | b'?' | b'{' | b'\\', ..] => None,
        [b'[', ..] => {
            let mut length = 1;
            loop {
                length += match text.get(length..)?.chars().next()? {
                    ']' => return Some(length + 1),
                    '\\' => atom_length(&text[length..])?,
                    c => c.len_utf8(),
                };
            }
        }
        _ => text.chars().next().map(char::len_utf8),
    }
}

fn quantifier_length(text: &str) -> Option<usize> {
    let greedy = match text.chars().next() {
        Some('*' | '+' | '?') => 1,
        Some('{') => {
            let (counts, _) = text[1..].split_once('}')?;
            let is_count = counts.starts_with(|c: char| c.is_ascii_digit())
                && counts.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
            is_count.then_some(counts.len() + 2)?
        }
        _ => return Some(0),
    };
    Some(greedy + usize::from(text[greedy..].starts_with('?')))
}

/// Makes each branch run to this end of the string: it loses its anchor there, or else gains padding.
fn reach(end: End, branches: &mut Branches<'_>) {
    for terms in branches {
        let at = end.position_in(terms);
        match terms.get_mut(at) {
            Some(Term { atom: Atom::Single(ANY_CHARACTER), quantifier: "*" }) => {}
            Some(term) if term.is_anchored_at(end) => match &mut term.atom {
                Atom::Group { branches, .. } => reach(end, branches),
                _ => drop(terms.remove(at)),
            },
            _ => {
                let padding = Term { atom: Atom::Single(ANY_CHARACTER), quantifier: "*" };
                terms.insert(if end == End::First { 0 } else { terms.len() }, padding);
            }
        }
    }
}

impl End {
    fn position_in(self, terms: &[Term<'_>]) -> usize {
        if self == End::First { 0 } else { terms.len().saturating_sub(1) }
    }
}

impl Term<'_> {
    /// Whether it is that end's anchor, or has a branch with the anchor at that end.
    fn is_anchored_at(&self, end: End) -> bool {
        let has_anchor =
            |terms: &Vec<Term<'_>>| terms.get(end.position_in(terms)).is_some_and(|t| t.is_anchored_at(end));
        self.quantifier.is_empty()
            && match &self.atom {
                Atom::Anchor(anchor) => *anchor == end,
                Atom::Single(_) => false,
                Atom::Group { branches, .. } => branches.iter().any(has_anchor),
            }
    }
}

/// `None` if an anchor is left inside, or `rule` bars a term.
fn write(branches: &Branches<'_>, rule: Patterns) -> Option<String> {
    let is_spelt = matches!(rule, Patterns::Spelt { .. });
    let term = |Term { atom, quantifier }: &Term<'_>| match atom {
        _ if !takes_quantifier(rule, quantifier) => None,
        Atom::Anchor(_) => None,
        Atom::Single(text) if is_spelt => Some(repeated(spelt_out(text)?, greedy(quantifier))),
        Atom::Group { branches, .. } if is_spelt => Some(format!("({}){}", write(branches, rule)?, greedy(quantifier))),
        Atom::Single(text) => takes_escapes_in(rule, text).then(|| format!("{text}{quantifier}")),
        Atom::Group { opener, branches } => Some(format!("{opener}{}){quantifier}", write(branches, rule)?)),
    };
    let mut written = String::new();
    for (at, terms) in branches.iter().enumerate() {
        written += if at > 0 { "|" } else { "" };
        for each in terms {
            written += &term(each)?;
        }
    }
    Some(written)
}

/// Outside a group, llama.cpp would repeat only the last byte of `é`, and all the letters before `\.` along with it.
fn repeated(atom: String, quantifier: &str) -> String {
    let stands_alone = quantifier.is_empty() || atom.len() == 1 || atom.starts_with('[');
    if stands_alone { atom + quantifier } else { format!("({atom}){quantifier}") }
}

/// At least as many rules as llama.cpp makes of the groups and repeats. Its limit holds for all of a group together.
fn grammar_rules(branches: &Branches<'_>) -> u32 {
    let of_term = |Term { atom, quantifier }: &Term<'_>| {
        let repeats = if quantifier.is_empty() { 0 } else { highest_count(quantifier).saturating_add(2) };
        match atom {
            Atom::Group { branches, .. } => repeats.saturating_add(grammar_rules(branches)).saturating_add(1),
            _ => repeats,
        }
    };
    branches.iter().flatten().map(of_term).fold(0, u32::saturating_add)
}

/// A lazy quantifier matches the same whole strings as a greedy one.
fn greedy(quantifier: &str) -> &str {
    quantifier.strip_suffix('?').filter(|rest| !rest.is_empty()).unwrap_or(quantifier)
}

fn takes_quantifier(rule: Patterns, quantifier: &str) -> bool {
    !matches!(rule, Patterns::Simple { max_count } if highest_count(quantifier) > max_count)
}

fn highest_count(quantifier: &str) -> u32 {
    let counts = quantifier.split(|c: char| !c.is_ascii_digit()).filter(|count| !count.is_empty());
    counts.map(|count| count.parse().unwrap_or(u32::MAX)).max().unwrap_or(0)
}

fn takes_escapes_in(rule: Patterns, text: &str) -> bool {
    let is_simple = |after: &str| after.starts_with(|c: char| c.is_ascii_punctuation() || "dDsSwWnrt".contains(c));
    rule == Patterns::Portable || text.replace(r"\\", "").split('\\').skip(1).all(is_simple)
}
