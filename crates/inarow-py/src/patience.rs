//! Long work that still hears Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Work on fewer cells than this is over before anyone could mind.
pub const LARGE: usize = 1 << 16;
/// How often Python gets to look for signals.
pub const POLL: Duration = Duration::from_millis(20);

/// Does `work` without the GIL. If it is `large`, that is on a thread of its own, which Ctrl-C leaves
/// to finish unheard.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    large: bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if !large {
        return Ok(py.detach(work));
    }
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || _ = sender.send(work()))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                done => return done.map_err(|_| PyRuntimeError::new_err("the work failed")),
            }
        }
    })
}

/// A list that may take seconds to fill.
pub fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl Iterator<Item = T>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for (count, item) in (1..).zip(items) {
        list.append(item)?;
        if count % LARGE == 0 {
            py.check_signals()?;
        }
    }
    Ok(list)
}
