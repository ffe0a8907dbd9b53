//! What one line is. That is decided once, when the line is read.

pub(crate) mod brackets;
pub(crate) mod labels;
pub(crate) mod move_words;
pub(crate) mod prose;

use std::sync::Arc;

use crate::marks::{Cells, is_variation};
pub(crate) use labels::{is_separator, words};
pub(crate) use prose::is_prose;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: u64,
    pub text: Arc<str>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Empty,
    /// Nothing but white space, which may be a row of blank cells.
    Spaces,
    /// A comment, a declaration, a code fence or a caption that ends in a colon.
    Remark,
    /// A list or an object opens at this byte.
    List(usize),
    Prose,
    /// Rows with slashes between them.
    Slashed,
    /// Only what borders are drawn with. Dashes may be cells all the same.
    Stroke,
    Cells,
}

impl Line {
    pub fn new(number: u64, text: &str, cells: Option<&Cells>) -> Self {
        let kind = match brackets::start(text, cells) {
            _ if text.is_empty() => Kind::Empty,
            _ if text.trim().is_empty() => Kind::Spaces,
            _ if brackets::tag(text).is_some() => Kind::Prose,
            Some(start) => Kind::List(start),
            _ if is_remark(text.trim(), cells) => Kind::Remark,
            _ if is_prose(text, cells) || move_words::looks_like_moves(text) => Kind::Prose,
            _ if text.contains('/') || text.contains("\\n") => Kind::Slashed,
            _ if is_stroke(text) => Kind::Stroke,
            _ => Kind::Cells,
        };
        Self { number, text: text.into(), kind }
    }

    /// Whether it can be no record, in any layout.
    pub fn is_filler(&self) -> bool {
        matches!(self.kind, Kind::Empty | Kind::Spaces | Kind::Remark)
    }
}

fn is_remark(line: &str, cells: Option<&Cells>) -> bool {
    let is_mark = |token| cells.is_some_and(|cells| cells.code(token).is_some());
    // A table's header may well start with `#`, and its rows with `#1`.
    let is_field =
        |rest: &str| rest.trim_start_matches(char::is_numeric).starts_with([',', ';', '\t']);
    let is_border = line.starts_with("###") && is_stroke(line);
    let head = line.split([' ', '\t', '=']).next().unwrap_or("");
    line.strip_prefix('#').is_some_and(|rest| !is_mark("#") && !is_field(rest) && !is_border)
        || line.starts_with('%') && !is_mark("%")
        || ["@relation", "@attribute", "@data", "sep"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(head))
        || line.starts_with("```")
        || line.starts_with("// ") && is_prose(line, cells)
        || line.ends_with(':')
            && line.starts_with(char::is_alphabetic)
            && !words(line).last().is_some_and(is_mark)
}

fn is_box_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}' | '—' | '‾')
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '｜')
}

pub(crate) fn is_stroke(line: &str) -> bool {
    line.chars().all(|c| "-=+|:_*~# ".contains(c) || is_box_drawing(c))
        && line.chars().any(|c| c != ' ' && !is_bar(c))
}

/// Turns box drawing into ASCII; and drops colour codes, Markdown's emphasis and quoting, the brackets
/// round a cell, and the comma that followed a line in a program.
pub(crate) fn plain(line: &str) -> String {
    let unlisted = line.trim_end().strip_suffix([',', ';']).filter(|rest| {
        rest.contains('/') || rest.ends_with(']') || rest.len() > 2 && !rest.contains([',', ';'])
    });
    let line = unlisted.unwrap_or(line);
    let line = line.strip_prefix("> ").unwrap_or(line);
    if line.bytes().all(|byte| byte.is_ascii() && !b"[]()\x1b`*|".contains(&byte)) {
        return line.into();
    }
    let line = line.replace("[ ]", " . ").replace("( )", " . ").replace(" || ", " | ");
    let line = if line.contains(char::is_alphabetic) { line.replace("**", "") } else { line };
    let (mut text, mut chars) = (String::with_capacity(line.len()), line.chars());
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => _ = chars.find(char::is_ascii_alphabetic),
            '[' | ']' | '(' | ')' | '\u{a0}' | '\u{3000}' => text.push(' '),
            _ if c == '`' || is_variation(c) => {}
            _ if is_bar(c) => text.push('|'),
            _ if is_box_drawing(c) => text.push('='),
            _ => text.push(c),
        }
    }
    text
}

/// A field without the spaces and quotes round it.
pub(crate) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let between = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or(between('\'')).map_or(field, str::trim)
}
