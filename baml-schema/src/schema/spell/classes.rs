//! One character or class of a pattern, in the few forms that llama.cpp's grammars have.
//!
//! They know no `\d`, `\w` or `\s`, and only some escapes. Any other makes the server refuse the request.

/// What `\s` matches in ECMA-262.
const SPACES: &str = r"\t\n\x0B\x0C\r \xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF";

/// `None` if it has no such form.
pub(super) fn spelt_out(atom: &str) -> Option<String> {
    if atom == r"[\s\S]" {
        return Some(r"(.|[\n\r\u2028\u2029])".to_owned());
    }
    if let Some(inside) = atom.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return Some(format!("[{}]", in_class(inside)?));
    }
    Some(match atom.as_bytes() {
        // The grammar is of the JSON text, where these would need an escape of their own.
        [b'"' | ..b' '] | [b'\\', b'"' | b'\\' | b'n' | b'r' | b't' | b'f' | b'v'] => return None,
        [b'\\', b'D' | b'W' | b'S'] => format!("[^{}]", in_class(&atom.to_ascii_lowercase())?),
        [b'\\', escaped] if b"^$.[]()|{}*+?".contains(escaped) => atom.to_owned(),
        [b'\\', escaped] if !escaped.is_ascii_alphanumeric() => char::from(*escaped).to_string(),
        [b'\\', ..] => format!("[{}]", in_class(atom)?),
        [b']' | b'}'] => format!(r"\{atom}"),
        _ => atom.to_owned(),
    })
}

fn in_class(inside: &str) -> Option<String> {
    let (mut spelt, mut chars) = (String::new(), inside.chars());
    while let Some(c) = chars.next() {
        if c != '\\' {
            spelt.push(c);
            continue;
        }
        match chars.next()? {
            'd' => spelt += "0-9",
            'w' => spelt += "0-9A-Z_a-z",
            's' => spelt += SPACES,
            'D' | 'W' | 'S' => return None,
            'f' => spelt += r"\x0C",
            'v' => spelt += r"\x0B",
            kept @ ('x' | 'u' | 't' | 'n' | 'r') => spelt.extend(['\\', kept]),
            other => spelt += &format!(r"\x{:02X}", u32::from(other)),
        }
    }
    Some(spelt)
}
