//! What a reader is given.

use std::borrow::Cow;
use std::fmt;
use std::io::{Cursor, Read};
use std::sync::Arc;

use super::array::Array;
use super::source::Source;

/// Something to read boards or games from.
pub struct Input<'a> {
    pub(super) source: Source<'a>,
    pub(super) name: Option<Arc<str>>,
    pub(super) array: Option<Array>,
}

impl<'a> Input<'a> {
    fn of(source: Source<'a>) -> Self {
        Self { source, name: None, array: None }
    }

    /// Stored bytes: UTF-8 or UTF-16, gzipped or not.
    pub fn bytes(bytes: impl Read + Send + 'a) -> Self {
        Self::of(Source::of_bytes(bytes))
    }

    /// Text that has been decoded already, so that an SGF record's `CA` no longer applies.
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::of(match text.into() {
            Cow::Borrowed(text) => Source::of_text(text.as_bytes()),
            Cow::Owned(text) => Source::of_text(Cursor::new(text)),
        })
    }

    /// One board in an array of this `shape`. Each of its `cells` is an index into `marks`, the
    /// spellings of the values that occur.
    pub fn array(shape: Vec<usize>, marks: Vec<String>, cells: Vec<u8>) -> Self {
        Self { array: Some(Array { shape, marks, cells }), ..Self::text("") }
    }

    /// The same input with its file's name, in which Gomocup keeps a game's result.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
