//! Backslashes of LaTeX and of paths, beside those that are escapes.

use super::fails;
use super::fault_types::Answer;
use baml_schema::{BamlSchema, Codec, ErrorKind};

fn reply(written: &str) -> String {
    format!(r#"{{"answer": "{written}"}}"#)
}

/// Checks that each string, as it is written between quotes, gives the text beside it: alone, in prose, and streamed.
#[track_caller]
fn mean(pairs: &[(&str, &str)]) {
    for (written, meant) in pairs {
        for reply in [reply(written), format!("```json\n{}\n```", reply(written)), format!("So: {}", reply(written))] {
            assert_eq!(Answer::from_reply(&reply).map(|found| found.answer).as_deref(), Ok(*meant), "{reply}");
            let mut stream = Codec::<Answer>::new().stream();
            reply.split_inclusive(|_| true).for_each(|c| stream.push(c).unwrap());
            assert_eq!(stream.partial()["answer"], *meant, "{reply}");
        }
    }
}

#[track_caller]
fn stay(texts: &[&str]) {
    mean(&texts.iter().map(|&text| (text, text)).collect::<Vec<_>>());
}

#[test]
fn latex_keeps_its_backslashes() {
    stay(&[
        r"\beta + \rho",
        r"5 \text{ cm}",
        r"\nabla f",
        r"$a \ne b$",
        r"$\tan x \to 1$",
        r"\(\nu = 3\)",
        r"\sin x \neq \tan x",
        r"\left( \bigstar \right)",
        r"\begin{pmatrix} 1 \\ \sqrt{2} \end{pmatrix}",
        r"\xi \underline{x} \fooled",
    ]);
}

#[test]
fn line_breaks_and_tabs_stay_beside_latex() {
    mean(&[
        (r"\(x\) is\nthe root.\nu = 2\ne.g. \frac{1}{2}", "\\(x\\) is\nthe root.\nu = 2\ne.g. \\frac{1}{2}"),
        (r"\[\n\tan x = 1\n\]", "\\[\n\\tan x = 1\n\\]"),
        (r"\sqrt{2}\r\n\tdone", "\\sqrt{2}\r\n\tdone"),
        (r"\(1\) and \\frac{1}{2}", r"\(1\) and \frac{1}{2}"),
        ("\\pi\n\tthen", "\\pi\n\tthen"),
    ]);
}

#[test]
fn well_formed_text_that_only_looks_like_a_command_or_a_path_is_as_json_has_it() {
    let texts = [
        r"lo = 0\nmid = 1\ni = 2\nu = 3",
        r"if x:\n\top = 1\n\text = 2",
        r"echo $a\ni=$b",
        r"costs $5\ne.g. or $6",
        r"A:\napples\npears",
        r"C:\nint main()",
        r"Q:\twhy",
        r"\\frac{a}{b} $x$\neq",
        r"C:\\temp\\new\nnext",
        r"a\bb\fc\rd",
    ];
    for text in texts {
        let (exact, lenient) =
            (Answer::from_json(&reply(text)).unwrap(), Codec::<Answer>::new().decode_reply(&reply(text)).unwrap());
        assert_eq!((lenient.value.answer, lenient.repairs), (exact.answer, Vec::new()));
    }
}

#[test]
fn paths_keep_their_backslashes() {
    stay(&[
        r"C:\temp",
        r"d:\reports\file.txt",
        r"E:\table\next",
        r"C:\Program Files\nodejs\node.exe",
        r"C:\Users\me\",
        r"see C:\Users\tom\x86 now",
        r"\\host\docs\new",
        r"..\src\new",
        r"%APPDATA%\Code\tasks",
        r"src\net\main.rs",
    ]);
    mean(&[
        (r"In C:\Users\me\notes.\nThen go", "In C:\\Users\\me\\notes.\nThen go"),
        (r"C:\Users\me\nDone", "C:\\Users\\me\nDone"),
    ]);
}

#[test]
fn a_backslash_that_could_be_either_is_refused() {
    for written in [r"src\new\data", r"open C:\Users\me and wait\nthen go", r"\d+\tname"] {
        fails::<Answer>(ErrorKind::Ambiguous, &[&reply(written)]);
    }
}

#[test]
fn keeping_one_is_a_listed_repair_that_decode_and_a_call_do_not_make() {
    let (codec, json) = (Codec::<Answer>::new(), reply(r"\frac{1}{2}"));
    let repairs = codec.decode_reply(&json).unwrap().repairs;
    assert_eq!((repairs.len(), &*repairs[0].path()), (1, "/answer"));
    assert!(repairs[0].message().starts_with("kept a backslash"));
    assert_eq!(codec.decode(&json).unwrap().answer, "\u{c}rac{1}{2}");
    assert_eq!(codec.decode_arguments(&json.replace("\"answer\"", "answer")).unwrap().value.answer, "\u{c}rac{1}{2}");
}

#[test]
fn labels_and_lines_are_not_taken_for_drives_and_commands() {
    for text in [
        "Check that the file\nexists before opening.",
        "a = 1\nsim = cosine(a)\nparallel = true",
        "Option B:\nmain.py",
        "Option A: x\nOption C:\nindex.html",
        "Column D:\tname\tage",
        "Vitamin C:\n90mg\tdaily",
        "echo $HOME\ne$",
        "typed\u{8}\u{8}",
    ] {
        let json = serde_json::to_string(text).unwrap();
        mean(&[(&json[1..json.len() - 1], text)]);
    }
}

#[test]
fn formulas_regexes_and_relative_paths_keep_their_backslashes() {
    stay(&[
        r"$x\neq y$",
        r"$f: A\to B$",
        r"\neg p \lor q",
        r"\begin{pmatrix}a\\b\\[2pt]c\end{pmatrix}",
        r"\bword\b",
        r"\b(foo|bar)\b",
        r"\.txt\b",
        r".\build\release\tool.exe",
        r"**C:\temp\new**",
        r"C:\Users\%USERNAME%\temp",
    ]);
}

#[test]
fn a_tab_among_tabs_is_no_command() {
    mean(&[(r"$5\t10\t \to 3$", "$5\t10\t \to 3$")]);
}
