//! One line of a table, as fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::split::unquoted;
use crate::source::Line;

/// The most columns in a table: enough for 1000×1000 boards.
pub(super) const MAX_COLUMNS: usize = 1 << 20;

pub(super) struct Splitter {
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

    /// A line by itself, as if any open quote closed at its end.
    pub fn sample(&mut self, line: &Line) -> Fields {
        let values = self.fields(&line.text).or_else(|| self.fields(&format!("{}\"", line.text)));
        Fields { line: line.number, values: values.unwrap_or_default() }
    }

    /// At most one field more than [`MAX_COLUMNS`]. `None` if a quote is still open at the end.
    pub fn fields(&mut self, line: &str) -> Option<Vec<String>> {
        let most = 1 + line.matches(self.delimiter).take(MAX_COLUMNS).count();
        if !line.contains('"') || most > MAX_COLUMNS {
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

/// A line of a table, and its number.
pub(super) struct Fields {
    pub line: u64,
    pub values: Vec<String>,
}

impl Fields {
    /// A field without spaces and quotes; blank if the row ends before it.
    pub fn get(&self, column: usize) -> &str {
        self.values.get(column).map_or("", |value| unquoted(value))
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| unquoted(value))
    }

    /// The number of fields up to the last that is not blank.
    pub fn used(&self) -> usize {
        self.values.iter().rposition(|value| !value.trim().is_empty()).map_or(0, |last| last + 1)
    }
}
