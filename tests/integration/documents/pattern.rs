//! Strings that a regular expression is likely to match.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use std::iter::Peekable;
use std::str::Chars;

enum Node {
    OneOf(Vec<char>),
    Either(Vec<Vec<Node>>),
    Repeat(Box<Node>, usize, Option<usize>),
}

type Source<'a> = Peekable<Chars<'a>>;

/// An open repetition runs up to `spread` times more than it must.
pub fn sample(pattern: &str, spread: usize, rng: &mut SmallRng) -> String {
    let mut text = String::new();
    write(&alternatives(&mut pattern.chars().peekable()), spread, rng, &mut text);
    text
}

fn write(node: &Node, spread: usize, rng: &mut SmallRng, text: &mut String) {
    match node {
        Node::OneOf(chars) => text.extend(chars.choose(rng)),
        Node::Either(options) => options.choose(rng).unwrap().iter().for_each(|node| write(node, spread, rng, text)),
        Node::Repeat(node, min, max) => {
            (0..rng.random_range(*min..=max.unwrap_or(min + spread))).for_each(|_| write(node, spread, rng, text));
        }
    }
}

fn alternatives(source: &mut Source<'_>) -> Node {
    let (mut options, mut sequence) = (Vec::new(), Vec::new());
    while let Some(c) = source.next().filter(|c| *c != ')') {
        let node = match c {
            '|' => {
                options.push(std::mem::take(&mut sequence));
                continue;
            }
            '^' | '$' => continue,
            '(' => {
                if source.next_if_eq(&'?').is_some() {
                    source.find(|c| matches!(c, ':' | '>' | '=' | '!'));
                }
                alternatives(source)
            }
            '[' => Node::OneOf(class(source)),
            '\\' => Node::OneOf(escape(source)),
            '.' => Node::OneOf(all_but(&[])),
            c => Node::OneOf(vec![c]),
        };
        sequence.push(repeated(node, source));
    }
    options.push(sequence);
    Node::Either(options)
}

fn repeated(node: Node, source: &mut Source<'_>) -> Node {
    let (min, max) = match source.next_if(|c| "*+?{".contains(*c)) {
        None => return node,
        Some('*') => (0, None),
        Some('+') => (1, None),
        Some('?') => (0, Some(1)),
        Some(_) => {
            let counts: String = source.take_while(|c| *c != '}').collect();
            let (min, max) = counts.split_once(',').unwrap_or((&counts, &counts));
            (min.parse().unwrap_or(0), max.parse().ok())
        }
    };
    source.next_if_eq(&'?');
    Node::Repeat(Box::new(node), min, max)
}

fn class(source: &mut Source<'_>) -> Vec<char> {
    let (is_negated, mut chars) = (source.next_if_eq(&'^').is_some(), Vec::new());
    while let Some(c) = source.next().filter(|c| *c != ']') {
        match (c, chars.last().copied(), source.next_if(|next| c == '-' && *next != ']' && !chars.is_empty())) {
            (_, Some(first), Some(last)) => chars.extend((first..=last).skip(1).take(128)),
            ('\\', ..) => chars.extend(escape(source)),
            _ => chars.push(c),
        }
    }
    if is_negated { all_but(&chars) } else { chars }
}

fn escape(source: &mut Source<'_>) -> Vec<char> {
    let named = |name: char| -> Vec<char> {
        match name {
            'd' => ('0'..='9').collect(),
            'w' => ('0'..='z').filter(|c| c.is_alphanumeric() || *c == '_').collect(),
            _ => vec![' ', '\t'],
        }
    };
    match source.next() {
        Some(name @ ('d' | 'w' | 's')) => named(name),
        Some(name @ ('D' | 'W' | 'S')) => all_but(&named(name.to_ascii_lowercase())),
        Some('b' | 'B') | None => Vec::new(),
        Some('n') => vec!['\n'],
        Some('t') => vec!['\t'],
        Some(literal) => vec![literal],
    }
}

fn all_but(excluded: &[char]) -> Vec<char> {
    (' '..='~').chain(['é', '🦀']).filter(|c| !excluded.contains(c)).collect()
}
