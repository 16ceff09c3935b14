//! LaTeX commands that begin as one of JSON's escapes does, such as `\frac` and `\neq`.

use std::sync::LazyLock;

/// Nobody means one of these as a control character and letters.
const COMMANDS: &str = "backslash bibitem bottomrule braket footnotesize rVert textsubscript textsuperscript textwidth toprule \
    bar because begin beta bf big bigcap bigcup bigg biggl biggr bigl bigodot bigoplus \
    bigotimes bigr bigstar bigtriangleup bigvee bigwedge binom blacksquare bm bmod boldsymbol bot boxed breve bullet \
    fbox flat footnote forall frac frak frown nabla natural nearrow newcommand newline newpage \
    noindent nolimits nonumber normalsize notag notin nrightarrow nsubseteq nsupseteq nwarrow \
    rangle rbrace rbrack rceil ref renewcommand rfloor rho right rightarrow rightharpoonup rightleftharpoons rm rtimes \
    rule rvert tanh tbinom textbf textcolor textdegree textit textnormal textrm textsc textsf textstyle texttt tfrac \
    therefore theta thickapprox thinspace tilde times triangle triangledown triangleleft triangleq triangleright";

/// These may as well be a line break or a tab, and then a word such as `mid` or `op`.
const DOUBTFUL_COMMANDS: &str =
    "ncong ne neg neq nexists ngeq ngtr ni nleq nless nmid not nparallel nsim nu tag tan tau text tiny title to top tt";

/// Each in its [`row`]. Every line break before a word is looked up, and hashing that word would take longer.
static ROWS: LazyLock<Vec<Vec<(&str, Command)>>> = LazyLock::new(|| {
    let mut rows = vec![Vec::new(); 256];
    for (names, command) in [(COMMANDS, Command::Certain), (DOUBTFUL_COMMANDS, Command::Doubtful)] {
        names.split(' ').for_each(|name| rows[row(name)].push((name, command)));
    }
    rows
});

fn row(name: &str) -> usize {
    name.bytes().fold(0u8, |row, byte| row.rotate_left(3) ^ byte).into()
}

/// How far inline mathematics is looked for on each side of a command.
const MAX_INLINE_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Certain,
    Doubtful,
}

impl Command {
    /// The command that `rest`, which follows a backslash, starts with.
    pub fn read(rest: &str) -> Option<Command> {
        let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        match name {
            // Of the doubtful ones, only these take an argument.
            "tag" | "text" | "title" if after.starts_with('{') => Some(Command::Certain),
            _ => ROWS[row(name)].iter().find(|(known, _)| *known == name).map(|&(_, command)| command),
        }
    }
}

/// Whether the offset `at` lies between `\(` and `\)`, or between two dollar signs that are no prices or variables.
pub(super) fn is_in_inline_maths(text: &str, at: usize) -> bool {
    let bytes = text.as_bytes();
    let (before, after) = (&bytes[at.saturating_sub(MAX_INLINE_BYTES)..at], &bytes[at..]);
    let after = &after[..after.len().min(MAX_INLINE_BYTES)];
    let last_parenthesis = before.windows(2).rfind(|pair| matches!(*pair, b"\\(" | b"\\)"));
    let closes = |dollar: usize| {
        let opens_name = |next: &u8| next.is_ascii_alphanumeric() || b"({$".contains(next);
        after[dollar - 1] != b' ' && !after.get(dollar + 1).is_some_and(opens_name)
    };
    last_parenthesis == Some(b"\\(")
        || before.contains(&b'$') && after.iter().position(|&byte| byte == b'$').is_some_and(closes)
}

/// The same where only the dollar signs speak for it, so they must also be a pair on one line.
pub(super) fn is_in_lone_formula(text: &str, at: usize) -> bool {
    let (before, after) = (
        &text.as_bytes()[at.saturating_sub(MAX_INLINE_BYTES)..at],
        &text.as_bytes()[at + 2..text.len().min(at + MAX_INLINE_BYTES)],
    );
    let is_dollar = |byte: &u8| *byte == b'$';
    let (opening, closing) =
        (before.rsplit(is_dollar).next().unwrap_or(before), after.split(is_dollar).next().unwrap_or(after));
    let is_variable = opening.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count() > 2;
    let breaks = |part: &[u8]| part.contains(&b'\n') || part.windows(2).any(|pair| pair == b"\\n");
    is_in_inline_maths(text, at)
        && before.iter().filter(|byte| is_dollar(byte)).count() % 2 == 1
        && !is_variable
        && !breaks(opening)
        && !breaks(closing)
}

/// Whether a doubtful command that starts with `\n` stands as an operator does, and not as the start of a line such
/// as `i.e.` or `e) ..`.
pub(super) fn stands_as_operator(before: &str, from_backslash: &str) -> bool {
    let after = from_backslash[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start_matches(' ');
    let operand = before.strip_suffix(' ').unwrap_or(before);
    (operand.is_empty() || operand.ends_with(|c: char| c.is_alphanumeric() || "()[]{}|&!=+".contains(c)))
        && !after.starts_with(['.', ')', ':', ',', '='])
}
