//! The English sentences that are recognised as affirming a value. Any other may deny it in words that we do not know.

use crate::reply::cues;
use crate::reply::prose;

/// Each list is separated by spaces.
const OPENERS: &str = "overall so therefore thus hence based given after from in as since because yes well finally";
const PRONOUNS: &str = "it this that";
const DETERMINERS: &str = "the this that its my our their your";
const ADJECTIVES: &str = "overall final correct right best most likely main general total dominant expressed";
const PREPOSITIONS: &str = "of for in";
const VERBS: &str = "is are was were equals has be expresses";
/// These may stand on either side of a verb, and change nothing.
const FILLERS: &str = "should would must will can therefore thus clearly definitely certainly indeed overall mostly \
                       appears seems to overwhelmingly generally largely quite very extremely highly strongly really a an as best classified labeled \
                       labelled rated described categorized categorised considered";
const JUDGING_VERBS: &str = "say call classify label rate consider choose pick think believe select";
const REASONS: &str = "because since as given";
const CLOSERS: &str = "overall here on balance in tone nature general";

/// More words than this on one side make a sentence too involved to be sure of.
const MAX_WORDS: usize = 40;

/// Whether a sentence affirms the value that stands between these words. `is_label` says whether a word is a name for
/// the answer, such as `sentiment`. Only a sentence that `is_all` of the reply may have another subject, since beside
/// others it may speak of a detail.
pub(super) fn affirms(before: &[&str], after: &[&str], is_all: bool, is_label: &dyn Fn(&str) -> bool) -> bool {
    if before.len() > MAX_WORDS {
        return false;
    }
    let lowered = |words: &[&str]| words[..words.len().min(MAX_WORDS)].join(" ").to_lowercase().replace('’', "'");
    let before = lowered(before).replace("it's", "it is").replace("that's", "that is").replace("'d", " would");
    let after = lowered(after);
    let (opening, clause) = before.rsplit_once(',').unwrap_or(("so", &before));
    let (clause, after): (Vec<_>, Vec<_>) = (prose::words(clause).collect(), prose::words(&after).collect());
    let has_opener = prose::words(opening).next().is_some_and(|word| is_in(word, OPENERS));
    let clause = skip(&clause, "so therefore thus hence overall");
    match (clause, &after[..]) {
        // "Negative sentiment", and "Positive is the answer".
        ([], [label]) => has_opener && is_label(label),
        ([], ["is", determiner, rest @ ..]) => {
            has_opener
                && is_in(determiner, DETERMINERS)
                && matches!(skip(rest, ADJECTIVES), [label] if is_label(label) || *label == "choice")
        }
        _ => has_opener && is_statement(clause, &|noun| is_all || is_label(noun)) && is_closing(&after, is_label),
    }
}

/// "The tone of the review is clearly", or "I would call it".
fn is_statement(clause: &[&str], is_topic: &dyn Fn(&str) -> bool) -> bool {
    let is_subject = |words: &[&str]| is_subject(words, is_topic);
    if let ["i" | "we", rest @ ..] = clause {
        // With no verb, the value is one, as in "I would stop".
        let [verb, rest @ ..] = skip(rest, FILLERS) else { return matches!(rest, ["would" | "will"]) };
        let object = skip(rest, "that");
        let ends = |length: usize| skip(skip(skip(&object[length..], "one"), VERBS), FILLERS).is_empty();
        return is_in(verb, JUDGING_VERBS)
            && (0..=object.len()).any(|length| (length == 0 || is_subject(&object[..length])) && ends(length));
    }
    let is_predicate = |words: &[&str]| matches!(skip(words, FILLERS), [verb, rest @ ..] if is_in(verb, VERBS) && skip(rest, FILLERS).is_empty());
    (1..clause.len()).any(|length| is_subject(&clause[..length]) && is_predicate(&clause[length..]))
}

/// A pronoun, or one noun with words around it that are known not to turn it away from the answer.
fn is_subject(words: &[&str], is_topic: &dyn Fn(&str) -> bool) -> bool {
    let rest = match words {
        [word] => return is_in(word, PRONOUNS) || cues::names_answer(word),
        [determiner, owner, rest @ ..] if is_in(determiner, DETERMINERS) && owner.ends_with("'s") => rest,
        [determiner, rest @ ..] if is_in(determiner, DETERMINERS) => rest,
        _ => return false,
    };
    let is_noun = |rest: &[&str]| match rest {
        [noun] => is_topic(noun),
        [noun, preposition, object @ ..] => {
            is_topic(noun) && is_in(preposition, PREPOSITIONS) && (1..=4).contains(&object.len())
        }
        _ => false,
    };
    is_noun(rest) || is_noun(skip(rest, ADJECTIVES))
}

fn is_closing(after: &[&str], is_label: &dyn Fn(&str) -> bool) -> bool {
    match skip(after, CLOSERS) {
        [] => true,
        [word, ..] if is_in(word, REASONS) => true,
        [word] => is_label(word),
        _ => false,
    }
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn skip<'a, 'w>(words: &'a [&'w str], list: &str) -> &'a [&'w str] {
    &words[words.iter().take_while(|word| is_in(word, list)).count()..]
}
