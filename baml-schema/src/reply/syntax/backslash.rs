//! Backslashes as their writer meant them. Those of LaTeX and of a path stay, even where they spell an escape.

use super::escape::{Escape, next_backslash};
use super::latex::{self, Command};
use super::path;

/// A backslash could be an escape, or stand for itself.
pub(super) struct Unclear;

pub(super) struct Meant {
    pub text: String,
    /// Some backslash that spells an escape was kept.
    pub keeps_escapes: bool,
}

/// How a string's writer treats backslashes, going by those that leave no doubt.
#[derive(Default)]
struct Habits {
    has_strays: bool,
    /// One of those starts a word, as a command or a name in a path does.
    has_stray_words: bool,
    /// Some `\t` starts no word, and so is a tab.
    has_tabs: bool,
    /// The LaTeX commands and delimiters with one backslash, and those with two.
    single_commands: usize,
    doubled_commands: usize,
    /// The `\b`s that stand before a word or a group, and those that stand after one, as in a regex.
    word_starts: usize,
    word_ends: usize,
}

/// Whether `json`, which is well formed, may have an escape that was meant as a backslash and a letter.
pub(in crate::reply) fn may_hide_backslash(json: &str) -> bool {
    let mut from = 0;
    while let Some(at) = json.as_bytes().get(from..).and_then(next_backslash).map(|length| from + length) {
        if is_suspect(json, at) {
            return true;
        }
        from = at + 2;
    }
    false
}

/// The same for the one escape at `at`.
#[inline]
pub(super) fn is_suspect(text: &str, at: usize) -> bool {
    match text.as_bytes()[at + 1..] {
        [b'b', ..] => true,
        [b'f' | b'n' | b'r' | b't', b'a'..=b'z' | b'0'..=b'9', ..] => starts_path_or_command(text, at),
        _ => false,
    }
}

fn starts_path_or_command(text: &str, at: usize) -> bool {
    path::follows_drive(&text[..at]) || path::follows_dots(&text[..at]) || Command::read(&text[at + 1..]).is_some()
}

/// The offset of each backslash that no other one escapes, and what it spells.
fn backslashes(text: &str) -> impl Iterator<Item = (usize, Escape)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let at = from + text[from..].find('\\')?;
        let escape = Escape::read(&text[at..]).unwrap_or(Escape::Stray);
        from = at + escape.length();
        Some((at, escape))
    })
}

impl Habits {
    fn of(text: &str) -> Habits {
        let mut habits = Habits::default();
        for (at, escape) in backslashes(text) {
            let rest = &text[at + 1..];
            let is_stray = matches!(escape, Escape::Stray);
            let starts_word = rest.starts_with(|c: char| c.is_ascii_alphabetic());
            habits.has_strays |= !matches!(escape, Escape::Json(..));
            habits.has_stray_words |= is_stray && starts_word;
            habits.has_tabs |= rest.strip_prefix('t').is_some_and(|after| !after.starts_with(char::is_lowercase));
            let is_command = match is_stray {
                true => looks_like_command(&text[..at], rest),
                false => Command::read(rest) == Some(Command::Certain),
            };
            if let Some(after) = rest.strip_prefix('b') {
                let (follows, precedes) = (text[..at].chars().next_back(), after.chars().next());
                let follows = follows.is_some_and(|c| c.is_alphanumeric() || ")]}+*?".contains(c));
                let precedes = precedes.is_some_and(|c| c.is_alphanumeric() || "([".contains(c));
                habits.word_starts += usize::from(precedes && !follows);
                habits.word_ends +=
                    usize::from(follows && !precedes && !after.starts_with("\\b") && !text[..at].ends_with("\\b"));
            }
            habits.single_commands += usize::from(is_command);
            habits.doubled_commands +=
                usize::from(rest.strip_prefix('\\').is_some_and(|rest| looks_like_command(&text[..at], rest)));
        }
        habits
    }
}

/// Whether a backslash between these texts starts something like `\sqrt` or `\(`, and not a regex's `\d` or a folder.
fn looks_like_command(before: &str, rest: &str) -> bool {
    let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let stands_apart =
        || !before.ends_with(|c: char| c.is_alphabetic() || ":.%\\".contains(c)) && !after.starts_with('\\');
    rest.starts_with(['(', '[']) || name.len() > 1 && (after.starts_with('{') || stands_apart())
}

/// The text that the inside of a string stands for.
pub(super) fn as_meant(inside: &str) -> Result<Meant, Unclear> {
    let habits = Habits::of(inside);
    let mut meant = Meant { text: String::with_capacity(inside.len()), keeps_escapes: false };
    let (mut from, mut is_in_path, mut is_in_code) = (0, false, false);
    while let Some(at) = inside[from..].find('\\').map(|length| from + length) {
        let (between, rest) = (&inside[from..at], &inside[at + 1..]);
        is_in_code ^= between.matches('`').count() % 2 == 1;
        let goes_on = if is_in_path { path::goes_on(between, rest) } else { Some(false) };
        // A well-formed string is never refused.
        let goes_on = goes_on.or((!habits.has_strays).then_some(false)).ok_or(Unclear)?;
        is_in_path = goes_on || path::starts_at(inside, at, habits.has_strays);
        meant.text.push_str(between);
        let escape = Escape::read(&inside[at..]).unwrap_or(Escape::Stray);
        let kept = match escape {
            Escape::Stray => 1,
            Escape::Json('\\', 2) if is_in_path => 2 * usize::from(!goes_on),
            _ if is_in_path => 1,
            // The backslash is what the quotes or the backticks show.
            Escape::Foreign('`', 2) => usize::from(is_in_code),
            Escape::Foreign('\'', 2) => usize::from(between.ends_with('\'') && !rest[1..].starts_with('\'')),
            // Among commands with one backslash, two end a row.
            Escape::Json('\\', 2) if habits.single_commands > habits.doubled_commands => {
                let is_alone = !rest[1..].starts_with("\\\\") && !inside[..at].ends_with('\\');
                // What follows may be a cell such as `b`, or a spacing such as `[2pt]`, and then is no command.
                let is_command = match rest.as_bytes()[1..] {
                    [b'[', b'0'..=b'9', ..] => false,
                    [first, second, ..] if first.is_ascii_alphabetic() => second.is_ascii_alphabetic(),
                    [first, ..] => b"()[]{}".contains(&first),
                    [] => false,
                };
                2 * usize::from(is_alone && !is_command)
            }
            _ => usize::from(starts_command(inside, at, &habits)?),
        };
        match escape {
            Escape::Json(c, length) | Escape::Foreign(c, length) if kept == 0 => {
                meant.text.push(c);
                from = at + length;
            }
            _ => {
                meant.keeps_escapes |= !matches!(escape, Escape::Stray);
                meant.text.push_str(&inside[at..at + kept]);
                from = at + kept;
            }
        }
    }
    meant.text.push_str(&inside[from..]);
    Ok(meant)
}

/// Whether the escape at `at`, which is in no path, is a backslash and a letter.
fn starts_command(text: &str, at: usize, habits: &Habits) -> Result<bool, Unclear> {
    let (before, rest) = (&text[..at], &text[at + 1..]);
    let is_latex = habits.single_commands > 0;
    let starts_word = rest.as_bytes().get(1).is_some_and(u8::is_ascii_lowercase);
    Ok(match (rest.as_bytes()[0], Command::read(rest)) {
        (_, Some(Command::Certain)) => true,
        (b't', Some(Command::Doubtful)) if is_latex => true,
        (_, Some(Command::Doubtful)) if is_latex => {
            latex::is_in_inline_maths(text, at) || latex::stands_as_operator(before, &text[at..])
        }
        (b't', Some(Command::Doubtful)) if habits.has_tabs && !habits.has_stray_words => false,
        (_, Some(Command::Doubtful)) if !habits.has_stray_words => {
            let stands_apart = before.ends_with([' ', '$', '(', '{']) && latex::is_in_inline_maths(text, at);
            habits.doubled_commands == 0 && (stands_apart || latex::is_in_lone_formula(text, at))
        }
        // Nobody means a backspace or a form feed beside a backslash that is not escaped.
        (b'b', _) if habits.word_starts > 0 && (habits.word_ends > 0 || habits.has_strays) => true,
        (b'b', _) if habits.word_ends > 0 && habits.has_strays => true,
        (b'b' | b'f', _) => habits.has_stray_words || is_latex && starts_word,
        (b'r', _) if is_latex => starts_word,
        (b't', _) if before.ends_with("\\n") || before.ends_with("\\t") || before.ends_with('\n') => false,
        (b'n', _) if is_latex => false,
        (b'n' | b'r' | b't', _) if starts_word && habits.has_stray_words => return Err(Unclear),
        (b'x', _) if habits.has_stray_words => return Err(Unclear),
        _ => false,
    })
}
