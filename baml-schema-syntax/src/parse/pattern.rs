//! Regular expressions: written in the `regex` crate's syntax, with JSON Schema's meanings.
//!
//! `\d`, `\w`, `\s`, `\b` and `.` mean what they do in ECMA-262, so they are spelt out for Rust. The
//! pattern goes into a schema only if the rest of it can be said in ECMA-262 with the `u` flag.

use crate::op::Pattern;
use regex_syntax::ast::{
    self, AssertionKind, Ast, ClassPerlKind, ClassSetItem, ClassUnicodeKind, GroupKind, LiteralKind, Span,
};
use regex_syntax::hir::{Class, Hir, HirKind};

/// Roughly the automaton's states. A pattern near this takes some 50 MB to build.
const MAX_SIZE: u64 = 1_000_000;
const ECMA_SPACE: &str = r"\t-\r\x20\xA0\u{1680}\u{2000}-\u{200A}\u{2028}\u{2029}\u{202F}\u{205F}\u{3000}\u{FEFF}";
const ECMA_SYNTAX: &str = r"^$\.*+?()[]{}|/";

pub fn translate(source: &str) -> Result<Pattern, String> {
    let ast = ast::parse::Parser::new().parse(source).map_err(|error| match error.kind() {
        kind @ (ast::ErrorKind::UnsupportedLookAround | ast::ErrorKind::UnsupportedBackreference) => {
            format!("{kind}. Join several `matches` with `and`, or call a Rust function")
        }
        kind => kind.to_string(),
    })?;
    let mut edits = ast::visit(&ast, Edits { source, ..Edits::default() })?;
    if !edits.has_dot_flag {
        edits.rust.extend(edits.dots.iter().map(|span| (*span, r"[^\n\r\u{2028}\u{2029}]".to_owned())));
    }
    let rust = apply(source, edits.rust);
    let hir = regex_syntax::parse(&rust).map_err(|error| match error {
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        other => other.to_string(),
    })?;
    if size(&hir) > MAX_SIZE {
        return Err("its repetitions make it too large to build. Use `length` for long counts".to_owned());
    }
    Ok(Pattern { rust: rust.into(), ecma: (!edits.is_rust_only).then(|| apply(source, edits.ecma).into()) })
}

fn apply(source: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start.offset));
    let mut text = source.to_owned();
    edits.iter().for_each(|(span, new)| text.replace_range(span.start.offset..span.end.offset, new));
    text
}

fn size(hir: &Hir) -> u64 {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len() as u64,
        HirKind::Class(Class::Unicode(class)) => class.ranges().len() as u64,
        HirKind::Repetition(repeated) => {
            size(&repeated.sub).max(1).saturating_mul(repeated.max.unwrap_or(repeated.min).max(1).into())
        }
        kind => kind.subs().iter().map(size).fold(1, u64::saturating_add),
    }
}

/// The replacements that turn the source into each of its two spellings.
#[derive(Default)]
struct Edits<'a> {
    source: &'a str,
    rust: Vec<(Span, String)>,
    ecma: Vec<(Span, String)>,
    dots: Vec<Span>,
    has_dot_flag: bool,
    is_rust_only: bool,
}

impl Edits<'_> {
    fn text(&self, span: Span) -> &str {
        &self.source[span.start.offset..span.end.offset]
    }

    fn flags(&mut self, flags: &ast::Flags) {
        self.is_rust_only |= !flags.items.is_empty();
        self.has_dot_flag |= flags.flag_state(ast::Flag::DotMatchesNewLine).is_some();
    }

    fn perl_class(&mut self, class: &ast::ClassPerl) {
        let members = match class.kind {
            ClassPerlKind::Digit => "0-9",
            ClassPerlKind::Word => "0-9A-Za-z_",
            ClassPerlKind::Space => ECMA_SPACE,
        };
        self.rust.push((class.span, format!("[{}{members}]", if class.negated { "^" } else { "" })));
    }

    /// Only general categories have the same names in both.
    fn unicode_class(&mut self, class: &ast::ClassUnicode) {
        let name = match &class.kind {
            ClassUnicodeKind::OneLetter(letter) => letter.to_string(),
            ClassUnicodeKind::Named(name) => name.clone(),
            ClassUnicodeKind::NamedValue { .. } => String::new(),
        };
        const CATEGORIES: &str =
            "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl Zp C Cc Cf Co Cn";
        self.is_rust_only |= !CATEGORIES.split(' ').any(|category| category == name);
        self.ecma.push((class.span, format!("\\{}{{{name}}}", if class.negated { 'P' } else { 'p' })));
    }

    /// After a class's leading `]` or `-`, Rust takes a hyphen as itself, where ECMA-262 would make a range.
    fn hyphens(&mut self, items: &[ClassSetItem]) {
        for neighbours in items.windows(3) {
            if let [ClassSetItem::Literal(_), ClassSetItem::Literal(middle), _] = neighbours
                && self.text(middle.span) == "-"
            {
                self.ecma.push((middle.span, r"\-".to_owned()));
            }
        }
    }

    /// With the `u` flag, ECMA-262 refuses a needless escape and a bare closing bracket.
    fn literal(&mut self, literal: &ast::Literal, is_in_class: bool) {
        let c = literal.c;
        let is_common = match &literal.kind {
            LiteralKind::Verbatim => c != ']' && (is_in_class || c != '}'),
            LiteralKind::HexFixed(ast::HexLiteralKind::X | ast::HexLiteralKind::UnicodeShort) => true,
            LiteralKind::Special(_) => c != '\u{7}',
            _ => false,
        };
        if !is_common {
            let needs_escape = ECMA_SYNTAX.contains(c) || is_in_class && c == '-';
            self.ecma.push((literal.span, if needs_escape { format!("\\{c}") } else { c.to_string() }));
        }
    }
}

impl ast::Visitor for Edits<'_> {
    type Output = Self;
    type Err = String;

    fn finish(self) -> Result<Self, String> {
        Ok(self)
    }

    fn visit_pre(&mut self, ast: &Ast) -> Result<(), String> {
        match ast {
            Ast::Flags(set) => self.flags(&set.flags),
            Ast::Literal(literal) => self.literal(literal, false),
            Ast::Dot(span) => self.dots.push(**span),
            Ast::ClassPerl(class) => self.perl_class(class),
            Ast::ClassUnicode(class) => self.unicode_class(class),
            Ast::Assertion(assertion) => match assertion.kind {
                AssertionKind::StartLine | AssertionKind::EndLine => {}
                AssertionKind::StartText => self.ecma.push((assertion.span, "^".to_owned())),
                AssertionKind::EndText => self.ecma.push((assertion.span, "$".to_owned())),
                _ => {
                    self.is_rust_only |=
                        !matches!(assertion.kind, AssertionKind::WordBoundary | AssertionKind::NotWordBoundary);
                    self.rust.push((assertion.span, format!("(?-u:{})", self.text(assertion.span))));
                }
            },
            Ast::Repetition(repetition) => {
                let count = self.text(repetition.op.span);
                self.is_rust_only |= count.contains(char::is_whitespace)
                    || count.starts_with("{,")
                    || matches!(*repetition.ast, Ast::Assertion(_) | Ast::Repetition(_));
            }
            Ast::Group(group) => match &group.kind {
                GroupKind::NonCapturing(flags) => self.flags(flags),
                // A name changes nothing that is matched.
                GroupKind::CaptureName { .. } => {
                    self.ecma.push((Span::new(group.span.start, group.ast.span().start), "(".to_owned()))
                }
                GroupKind::CaptureIndex(_) => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), String> {
        match item {
            ClassSetItem::Literal(literal) => self.literal(literal, true),
            ClassSetItem::Range(range) => {
                [&range.start, &range.end].into_iter().for_each(|end| self.literal(end, true))
            }
            ClassSetItem::Perl(class) => self.perl_class(class),
            ClassSetItem::Unicode(class) => self.unicode_class(class),
            ClassSetItem::Ascii(_) | ClassSetItem::Bracketed(_) => self.is_rust_only = true,
            ClassSetItem::Union(union) => self.hyphens(&union.items),
            ClassSetItem::Empty(_) => {}
        }
        Ok(())
    }

    fn visit_class_set_binary_op_pre(&mut self, _: &ast::ClassSetBinaryOp) -> Result<(), String> {
        self.is_rust_only = true;
        Ok(())
    }
}
