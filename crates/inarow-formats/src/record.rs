//! What readers yield: records, errors and notes.

/// One board or game of an input, or the reason why it could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<T> {
    /// The record's first line, from 1.
    pub line: u64,
    /// In a table, the values of the columns that hold no cells, such as ids and labels.
    pub columns: Vec<String>,
    /// What was read.
    pub content: Result<T, ReadError>,
}

impl<T> Record<T> {
    pub(crate) fn new(line: u64, content: Result<T, ReadError>) -> Self {
        Self { line, columns: Vec::new(), content }
    }

    pub(crate) fn failed(line: u64, message: impl Into<String>) -> Self {
        Self::new(line, Err(ReadError::new(message)))
    }
}

/// Why some input could not be read, in words that name the cause and any flag that settles it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

impl ReadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// Returns a [`ReadError`] with a formatted message.
macro_rules! refuse {
    ($($format:tt)*) => { return Err($crate::ReadError::new(format!($($format)*))) };
}
pub(crate) use refuse;

/// Something that a reader assumed or left out. Each kind comes once an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What happened, in words.
    pub message: String,
    /// Whether it only restates a documented default, so that nothing was skipped or guessed.
    pub routine: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    kinds: Vec<&'static str>,
    unread: Vec<Note>,
}

impl Notes {
    pub fn once(&mut self, kind: &'static str, text: impl FnOnce() -> String) {
        self.add(kind, false, text);
    }

    pub fn routine(&mut self, kind: &'static str, text: impl FnOnce() -> String) {
        self.add(kind, true, text);
    }

    fn add(&mut self, kind: &'static str, routine: bool, text: impl FnOnce() -> String) {
        if !self.has(kind) {
            self.kinds.push(kind);
            self.unread.push(Note { message: text(), routine });
        }
    }

    pub fn has(&self, kind: &str) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.unread)
    }
}
