//! A buffer that refuses to outgrow a JavaScript string.

use std::io::{self, Write};

/// Half of the longest string in V8.
const MOST_RESULT_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Bounded(Vec<u8>);

impl Bounded {
    pub fn into_text(self) -> String {
        // Every writer gives UTF-8.
        String::from_utf8(self.0).unwrap_or_default()
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_RESULT_BYTES {
            let limit = MOST_RESULT_BYTES >> 20;
            return Err(io::Error::other(format!("the verdicts pass the limit of {limit} MiB")));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
