//! One character or class of a pattern, in the few forms that llama.cpp's grammars have.
//!
//! They know no `\d` or `\w`, and only some escapes. They also match the JSON text and not the string that it spells.
//! So a class that admits a quote would let the model run on past the string's end, free of the rest of the schema, and
//! one that admits a backslash or a control character would let it write bad JSON.

const SHORTHANDS: [(&str, &str); 2] = [(r"\d", "0-9"), (r"\w", "0-9A-Z_a-z")];

/// `None` if it has no such form.
pub(super) fn spelt_out(atom: &str) -> Option<String> {
    if let Some(inside) = atom.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return class(inside);
    }
    match atom.as_bytes() {
        [b'.'] => None,
        [b'\\', b'd' | b'w'] => class(atom),
        _ => match next_character(&mut &*atom).filter(|&c| is_written_bare(c, c))? {
            c if "^$.[]()|{}*+?".contains(c) => Some(format!(r"\{c}")),
            c => Some(c.to_string()),
        },
    }
}

fn class(mut rest: &str) -> Option<String> {
    if rest.starts_with('^') {
        return None;
    }
    let mut spelt = String::new();
    while !rest.is_empty() {
        if let Some((short, long)) = SHORTHANDS.iter().find(|(short, _)| rest.starts_with(short)) {
            rest = &rest[short.len()..];
            spelt += long;
            continue;
        }
        let first = next_character(&mut rest)?;
        let mut last = first;
        spelt += &in_class(first);
        if let Some(after) = rest.strip_prefix('-').filter(|after| !after.is_empty()) {
            rest = after;
            last = next_character(&mut rest)?;
            spelt += &format!("-{}", in_class(last));
        }
        if !is_written_bare(first, last) {
            return None;
        }
    }
    Some(format!("[{spelt}]"))
}

/// `None` for an escape that stands for a class or names a control character.
fn next_character(rest: &mut &str) -> Option<char> {
    let coded = |end: usize| Some((char::from_u32(u32::from_str_radix(rest.get(2..end)?, 16).ok()?)?, end));
    let (character, length) = match rest.as_bytes() {
        [b'\\', b'x', ..] => coded(4)?,
        [b'\\', b'u', ..] => coded(6)?,
        [b'\\', escaped, ..] => (*escaped == b' ' || escaped.is_ascii_punctuation()).then(|| ((*escaped).into(), 2))?,
        _ => rest.chars().next().map(|c| (c, c.len_utf8()))?,
    };
    *rest = &rest[length..];
    Some(character)
}

/// Whether JSON needs an escape for none of this range.
fn is_written_bare(first: char, last: char) -> bool {
    first >= ' ' && !['"', '\\'].iter().any(|c| (first..=last).contains(c))
}

/// Some engine reads each of these, alone or doubled, as an operator.
fn in_class(c: char) -> String {
    if "[]^-&~".contains(c) { format!(r"\x{:02X}", u32::from(c)) } else { c.to_string() }
}
