//! What needs no trial: formats with a signature, and records that are the same in every layout.

use super::Choice;
use crate::cut::{Text, flat_list_length};
use crate::game::{psq, sgf};
use crate::lex::move_words::has_words;
use crate::lex::{Kind, Line, brackets, is_separator};
use crate::marks::{Symbol, characters};
use crate::names::has_extension;
use crate::options::{Columns, ReadOptions};
use crate::problem::{Hint, Problem};
use crate::record::Subject;
use crate::refuse;
use crate::source::{LOOK_AHEAD_RECORDS, Source};

/// The formats that their first bytes give away; `None` for any other text.
pub(crate) fn by_signature(
    source: &mut Source<'_>,
    subject: Subject,
    name: &str,
) -> Result<Option<Choice>, Problem> {
    let refused: [(&[u8], &str); 10] = [
        (b"PK\x03\x04", "a spreadsheet or a zip file; save the sheet as CSV, or unpack the file"),
        (b"\xd0\xcf\x11\xe0", "a spreadsheet; save the sheet as CSV"),
        (b"\x93NUM", "a NumPy file; in Python, give numpy.load(path) to inarow.status"),
        (
            b"PAR1",
            "a Parquet file; write it as CSV, as by pandas.read_parquet(path).to_csv(out, index=False)",
        ),
        (b"\x89PNG", "a picture; type the board out"),
        (b"\xff\xd8\xff", "a picture; type the board out"),
        (b"GIF8", "a picture; type the board out"),
        (b"RIFF", "a picture or a recording; type the board out"),
        (b"%PDF", "a PDF; copy the text out of it"),
        (b"<?xml", "XML, such as a RenjuNet database; export its games as SGF or PGN"),
    ];
    // A tab may stand for a table's first column, and a space for a board's first cell.
    while subject == Subject::Games
        && source.peek(1).first().is_some_and(|byte| b" \r\n".contains(byte))
    {
        source.next_byte();
    }
    // Only a likely first byte calls for more, so that a typed line is never kept waiting.
    let first = source.peek(1).first().copied();
    let mut starts =
        |magic: &[u8]| first == Some(magic[0]) && source.peek(magic.len()).starts_with(magic);
    if let Some((_, what)) = refused.into_iter().find(|(magic, _)| starts(magic)) {
        refuse!(Format, "this is {what}");
    }
    let is_psq = starts(&psq::HEADER.as_bytes()[..3]);
    let is_sgf = matches!(first, Some(b'(' | b'\t'))
        && sgf::starts_game(source.peek(64))
        && source.peek(64).contains(&b'(');
    match subject {
        Subject::Games if is_sgf || has_extension(name, "sgf") => Ok(Some(Choice::Sgf)),
        Subject::Games if is_psq || has_extension(name, "psq") => Ok(Some(Choice::Psq)),
        Subject::Games => Ok(None),
        Subject::Boards => {
            let starts_game = |line: Line| {
                line.text.starts_with(psq::HEADER)
                    || line.text.trim_start().starts_with("(;")
                    || brackets::tag(&line.text).is_some()
            };
            if is_sgf || next_record(source).is_some_and(starts_game) {
                refuse!(Format[Hint::Replay], "this is the record of a game, not a board");
            }
            Ok(None)
        }
    }
}

/// The next line that may be a record.
fn next_record(source: &mut Source<'_>) -> Option<Line> {
    for at in 0..LOOK_AHEAD_RECORDS {
        if let Some(line) = source
            .line_ahead(at)?
            .ok()
            .filter(|line| line.kind != Kind::Empty && line.kind != Kind::Remark)
        {
            return Some(line.clone());
        }
    }
    None
}

/// Whether a line is so plainly one board of X and O that nothing else can bear on it.
pub(crate) fn is_canonical(text: &str, options: &ReadOptions) -> bool {
    let is_lettered =
        text.contains(['X', 'O', 'x', 'o']) || text.bytes().all(|it| it.is_ascii_punctuation());
    let is_sized =
        options.rules.size().is_some_and(|(rows, cols)| rows.checked_mul(cols) == Some(text.len()));
    text.contains('/') && is_lettered && text.is_ascii() && !text.contains(is_separator)
        || is_sized && text.bytes().all(|byte| b"XO.".contains(&byte))
}

/// Whether the next record is the same in every layout, so that a pipe need not wait for a choice.
pub(crate) fn is_evident(
    source: &mut Source<'_>,
    text: &Text,
    subject: Subject,
    options: &ReadOptions,
) -> bool {
    if source.line_ahead(0).is_none_or(|line| line.is_err()) {
        return true;
    }
    let Some(line) = next_record(source) else { return false };
    let is_junk = || {
        !line.text.contains(is_separator)
            && characters(&line.text).any(|it| Symbol::of(it) == Symbol::Unknown)
    };
    match (line.kind, subject, &options.columns) {
        (.., Some(Columns::Range(_))) => false,
        (Kind::List(_), Subject::Boards, _) => {
            flat_list_length(&line).is_none_or(|cells| options.rules.is_whole_board(cells))
        }
        (Kind::List(_), ..) => true,
        (_, Subject::Games, _) if text.follows_a_line() || brackets::tag(&line.text).is_some() => {
            true
        }
        (_, Subject::Games, columns) => {
            columns.is_none() && options.claim.is_none() && !has_words(&line.text)
        }
        (Kind::Prose, ..) => text.follows_a_line(),
        (Kind::Cells, _, None)
            if text.follows_a_line()
                && line.text.is_ascii()
                && options.cells.is_none()
                && is_junk() =>
        {
            true
        }
        (.., columns) => columns.is_none() && is_canonical(&line.text, options),
    }
}
