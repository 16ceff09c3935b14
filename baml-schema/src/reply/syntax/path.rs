//! Windows paths whose backslashes were not escaped.

/// Where a path is only a drive and one name, only these tell it from a label and a line break or a tab.
const COMMON_FOLDERS: [&str; 9] = ["new", "nginx", "nodejs", "notes", "temp", "test", "tests", "tmp", "tools"];

/// How far the text around a backslash is looked at.
const MAX_PATH_BYTES: usize = 260;

/// Whether a path starts with the backslash at `at`, or with the name before it. `has_strays` says that the string has
/// backslashes that escape nothing.
pub(super) fn starts_at(text: &str, at: usize, has_strays: bool) -> bool {
    let (before, rest) = text.split_at(at);
    let length = rest.char_indices().find(|&(at, c)| at > MAX_PATH_BYTES || c != '\\' && !is_in_name(c));
    let path = rest[..length.map_or(rest.len(), |(at, _)| at)].trim_end_matches('.');
    let names = || path.split('\\').skip(1);
    let has_stray = || has_strays && names().any(|name| !name.is_empty() && !name.starts_with(is_escape));
    let has_extension = || {
        let is_extension = |end: &str| (1..=5).contains(&end.len()) && end.bytes().all(|b| b.is_ascii_alphanumeric());
        path.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
    };
    let are_names = || names().all(|name| !name.starts_with(is_escape) || goes_on_as_name(&name[1..]));
    if let Some(share) = path.strip_prefix("\\\\") {
        let stands_apart = !before.ends_with(|c| is_in_name(c) || c == ':');
        return stands_apart && !share.contains("\\\\") && share.split('\\').skip(1).any(is_stray_name);
    }
    if follows_drive(before) {
        let first = names().next().unwrap_or_default();
        let is_plain = first.starts_with(['b', 'f', 'r']) || COMMON_FOLDERS.contains(&first);
        // Names that all start with `n` are lines.
        let has_folders = names().nth(1).is_some() && !names().all(|name| name.starts_with('n'));
        let is_long = (has_folders || has_extension()) && !rest[path.len()..].starts_with([':', '(']);
        let is_drive =
            before.trim_end_matches(':').ends_with(|drive| ('C'..='Z').contains(&drive)) && !has_labels(before);
        return is_stray_name(first)
            || has_stray()
            || are_names() && (is_plain || is_long && is_drive && is_sayable(first));
    }
    let is_relative = before.ends_with('%') || follows_dots(before);
    let is_evident = follows_dots(before) && !rest.starts_with("\\n") && (names().nth(1).is_some() || has_extension());
    are_names() && (is_evident || has_stray() && (is_relative || before.ends_with(is_in_name) && has_extension()))
}

/// Whether an `A:` or a `B:` came shortly before, so that a `C:` is one more label.
fn has_labels(before: &str) -> bool {
    let near = &before.as_bytes()[before.len().saturating_sub(4 * MAX_PATH_BYTES)..];
    near.windows(3).any(|bytes| matches!(bytes, [b' ' | b'\n' | b'n' | b'"', b'A' | b'B', b':']))
        || matches!(near, [b'A' | b'B', b':', ..])
}

/// Whether a name can start so. `\nmain` and `\tname` are a line break and a tab before a word.
fn is_sayable(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        [_, b'a' | b'e' | b'i' | b'o' | b'u' | b'y', ..] | [b't', b'h' | b'm' | b'r' | b's' | b'w', ..]
    ) || ["npm", "nvm", "n8n"].iter().any(|known| name.starts_with(known))
}

/// Whether the text ends in a `.` or a `..` that stands alone.
pub(super) fn follows_dots(before: &str) -> bool {
    before.strip_suffix('.').is_some_and(|before| starts_word(before.strip_suffix('.').unwrap_or(before)))
}

/// Whether the text ends in `C:`.
pub(super) fn follows_drive(before: &str) -> bool {
    let drive = before.strip_suffix(':').and_then(|before| before.strip_suffix(|c: char| c.is_ascii_alphabetic()));
    drive.is_some_and(starts_word)
}

fn starts_word(before: &str) -> bool {
    before.chars().next_back().is_none_or(|c| c.is_whitespace() || "\"'`(=*“".contains(c))
}

/// Whether the path goes on through a backslash. `name` is the text since its last one, and `rest` follows this one.
/// It is `None` where that cannot be told.
pub(super) fn goes_on(name: &str, rest: &str) -> Option<bool> {
    if name.ends_with(['.', ' ']) && !matches!(name, "." | "..")
        || !name.chars().all(|c| is_in_name(c) || " ()%<>{}'&#".contains(c))
    {
        return Some(false);
    }
    if rest.starts_with(['"', '\'']) || rest.starts_with('n') && !goes_on_as_name(&rest[1..]) {
        return Some(false);
    }
    // After `Program Files` comes a folder, while after `me and wait` a line may end.
    let is_prose = name.rsplit_once(' ').is_some_and(|(_, word)| word.starts_with(char::is_lowercase));
    let has_more = rest.trim_start_matches(is_in_name).strip_prefix('\\').is_some_and(is_stray_name);
    (!is_prose || !rest.starts_with('n') || has_more).then_some(true)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-.~$@+".contains(c)
}

fn is_escape(c: char) -> bool {
    "bfnrt".contains(c)
}

fn is_stray_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphanumeric() && !is_escape(c)) && !is_unicode_escape(name)
}

fn is_unicode_escape(name: &str) -> bool {
    name.strip_prefix('u')
        .and_then(|code| code.get(..4))
        .is_some_and(|code| code.bytes().all(|b| b.is_ascii_hexdigit()))
}

/// Whether the text after an escape's letter is the rest of a name, as in `\new` and `\n8n`, and not a new line's start.
fn goes_on_as_name(rest: &str) -> bool {
    rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(char::is_lowercase)
}
