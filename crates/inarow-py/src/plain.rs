//! A list of the usual marks, which needs no reader.

use inarow::Board;
use inarow_referee::{PLAIN_MARKS, PlainMark, RuleOptions, is_plain, rules_for_grid};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::convert::from_json;
use crate::patience::LARGE;

/// CPython keeps one object for each of these values, so an address tells which it is.
struct Known {
    addresses: [usize; PLAIN_MARKS.len()],
    objects: Vec<Py<PyAny>>,
}

/// The codes so far, and the codings that all of their values are in.
struct Marks<'a> {
    known: &'a Known,
    codes: Vec<u8>,
    codings: u8,
}

impl Marks<'_> {
    #[inline]
    fn push(&mut self, value: &Bound<'_, PyAny>) -> bool {
        let place =
            |at: usize| usize::from(self.known.addresses[at] == value.as_ptr().addr()) * (at + 1);
        // A sum has no branch to mispredict.
        let found = (0..PLAIN_MARKS.len()).map(place).sum::<usize>().checked_sub(1);
        let Some(PlainMark { code, codings, .. }) =
            found.or_else(|| self.equal_to(value)).map(|at| PLAIN_MARKS[at])
        else {
            return false;
        };
        self.codings &= codings;
        self.codes.push(code);
        true
    }

    /// Some ways of making a string give a new object.
    #[cold]
    fn equal_to(&self, value: &Bound<'_, PyAny>) -> Option<usize> {
        let text = value.cast_exact::<PyString>().ok()?;
        self.known.objects.iter().position(|known| text.as_any().eq(known).unwrap_or(false))
    }
}

/// The length of a list or a tuple, if `visit` accepts each of its items.
#[inline]
fn each(
    value: &Bound<'_, PyAny>,
    mut visit: impl FnMut(&Bound<'_, PyAny>) -> bool,
) -> Option<usize> {
    match value.cast_exact::<PyList>() {
        Ok(list) => {
            (list.len() <= LARGE && list.iter().all(|item| visit(&item))).then(|| list.len())
        }
        Err(_) => value
            .cast_exact::<PyTuple>()
            .ok()
            .filter(|it| it.len() <= LARGE && it.iter().all(|item| visit(&item)))
            .map(|it| it.len()),
    }
}

/// The board of a flat or nested list of [`PLAIN_MARKS`]; `None` leaves it to the reader.
#[inline]
pub fn board(value: &Bound<'_, PyAny>, options: &RuleOptions) -> Option<Board> {
    static KNOWN: PyOnceLock<Known> = PyOnceLock::new();
    let known = KNOWN.get_or_try_init(value.py(), || {
        let objects = PLAIN_MARKS.iter().map(|mark| Ok(from_json(value.py(), mark.json)?.unbind()));
        let objects: Vec<_> = objects.collect::<PyResult<_>>()?;
        PyResult::Ok(Known {
            addresses: std::array::from_fn(|at| objects[at].as_ptr().addr()),
            objects,
        })
    });
    let mut marks = Marks { known: known.ok()?, codes: Vec::with_capacity(64), codings: u8::MAX };
    let rules = match each(value, |cell| marks.push(cell)) {
        Some(cells) => rules_for_grid(options, None, cells),
        None if marks.codes.is_empty() => {
            let mut cols = None;
            let rows = each(value, |row| {
                let length =
                    each(row, |cell| marks.push(cell)).filter(|_| marks.codes.len() <= LARGE);
                length.is_some_and(|length| *cols.get_or_insert(length) == length)
            });
            rules_for_grid(options, Some(rows?), cols?)
        }
        None => None,
    };
    let is_plain = is_plain(marks.codings, &marks.codes);
    Board::from_codes(marks.codes, rules.filter(|_| is_plain)?).ok()
}
