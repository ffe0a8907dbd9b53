//! One row of a table, as fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::lex::{labels, unquoted};
use crate::problem;
use crate::problem::Problem;
use crate::source::{LOOK_AHEAD_BYTES, Source};

/// The most columns in a table: enough for 1000×1000 boards.
pub(super) const MAX_COLUMNS: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Splitter {
    /// A space stands for any run of them, and a bar for Markdown's.
    pub delimiter: char,
    reader: Box<csv_core::Reader>,
}

impl Splitter {
    pub fn new(delimiter: char) -> Self {
        Self {
            delimiter,
            reader: Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build()),
        }
    }

    /// The row that begins `skip` lines ahead, and how many lines it takes. A quoted field runs over
    /// lines only if the next quote ends it properly, so that a stray one swallows no row.
    pub fn row_ahead(
        &mut self,
        source: &mut Source<'_>,
        skip: usize,
    ) -> Option<(Result<Fields, Problem>, usize)> {
        let (line, mut text) = match source.line_ahead(skip)? {
            Ok(line) => match self.fields(&line.text) {
                Some(values) => return Some((Ok(Fields { line: line.number, values }), 1)),
                None => (line.number, line.text.to_string()),
            },
            Err(problem) => return Some((Err(problem.clone()), 1)),
        };
        for lines in 2..=5000 {
            let Some(Ok(next)) = source.line_ahead(skip + lines - 1) else { break };
            let lone_quotes = next.text.replace("\"\"", "");
            let after = lone_quotes.split_once('"').map(|(_, after)| after.trim_start_matches(' '));
            if text.len() > LOOK_AHEAD_BYTES
                || after.is_some_and(|it| !it.is_empty() && !it.starts_with(self.delimiter))
            {
                break;
            }
            text = text + "\n" + &next.text;
            if let Some(values) = after.and_then(|_| self.fields(&text)) {
                return Some((Ok(Fields { line, values }), lines));
            }
        }
        Some((Err(problem!(Syntax, "a quote is never closed").on_line(line)), 1))
    }

    /// At most one field more than [`MAX_COLUMNS`]. `None` if a quote is still open at the end.
    fn fields(&mut self, mut line: &str) -> Option<Vec<String>> {
        let most = 1 + line.matches(self.delimiter).take(MAX_COLUMNS).count();
        if self.delimiter == ' ' {
            return Some(line.split_whitespace().take(most).map(String::from).collect());
        } else if self.delimiter == '|' {
            line =
                line.trim().strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(line);
            return Some(line.split('|').take(most).map(|field| field.trim().into()).collect());
        } else if !line.contains('"') || most > MAX_COLUMNS {
            return Some(line.split(self.delimiter).take(most).map(String::from).collect());
        }
        let (mut bytes, mut ends) = (vec![0; line.len() + 1], vec![0; most + 1]);
        self.reader.reset();
        let (result, _, _, count) =
            self.reader.read_record(format!("{line}\n").as_bytes(), &mut bytes, &mut ends);
        let starts = std::iter::once(0).chain(ends.iter().copied());
        let fields = starts
            .zip(&ends[..count])
            .map(|(start, &end)| String::from_utf8_lossy(&bytes[start..end]).into());
        (result == ReadRecordResult::Record).then(|| fields.collect())
    }
}

/// A row of a table, and its first line.
#[derive(Clone)]
pub(crate) struct Fields {
    pub line: u64,
    pub values: Vec<String>,
}

impl Fields {
    /// A field without spaces and quotes; blank if the row ends before it.
    pub fn get(&self, column: usize) -> &str {
        self.values.get(column).map_or("", |value| unquoted(value))
    }

    /// A field of several cells. Beside dots, its spaces are none.
    pub fn cells(&self, column: usize) -> &str {
        let field = self.values.get(column).map_or("", String::as_str);
        if field.contains('.') && !field.contains('\n') { field.trim() } else { field }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| unquoted(value))
    }

    /// How many columns it labels, as in `a b c` or `0 1 2`, if that is all it does.
    pub fn labels(&self) -> Option<usize> {
        labels::across(&self.values.join(" "))
    }

    /// Whether it is Markdown's line under a header.
    pub fn is_underline(&self) -> bool {
        self.tokens()
            .all(|field| field.len() > 2 && field.bytes().all(|byte| b"-:".contains(&byte)))
    }

    /// The number of fields up to the last that is not blank.
    pub fn used(&self) -> usize {
        self.values.iter().rposition(|value| !value.trim().is_empty()).map_or(0, |last| last + 1)
    }
}
