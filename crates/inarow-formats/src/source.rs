//! Bytes to lines, in bounded memory, reading no further ahead than asked.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

/// The most bytes in one line, board or game.
pub(crate) const MAX_RECORD_BYTES: usize = 64 << 20;
/// A line that has not ended by now is taken to be endless, and its input is given up.
const MAX_SKIPPED_BYTES: usize = 4 * MAX_RECORD_BYTES;
const CHUNK: usize = 64 << 10;

/// How far a reader may look ahead to settle a layout or an alphabet.
pub(crate) const LOOK_AHEAD_RECORDS: usize = 1000;
pub(crate) const LOOK_AHEAD_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: u64,
    pub text: String,
}

/// A place in the input that could not be read, and why.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub line: u64,
    pub message: String,
}

impl Failure {
    pub fn too_long(line: u64) -> Self {
        Self {
            line,
            message: format!(
                "the record is longer than the limit of {} MiB",
                MAX_RECORD_BYTES >> 20
            ),
        }
    }
}

pub(crate) struct Source<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    start: usize,
    ended: bool,
    error: Option<String>,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    next_number: u64,
    /// Lines read ahead or given back.
    held: VecDeque<Result<Line, Failure>>,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let mut input = BufReader::new(input);
        let gzip = input.fill_buf().map(|start| start.starts_with(&[0x1f, 0x8b]));
        let bytes: Box<dyn Read + Send + 'a> = if matches!(gzip, Ok(true)) {
            Box::new(MultiGzDecoder::new(input))
        } else {
            Box::new(input)
        };
        Self {
            input: Box::new(
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes),
            ),
            buffer: Vec::new(),
            start: 0,
            ended: gzip.is_err(),
            error: gzip.err().map(|error| format!("cannot read: {error}")),
            after_return: false,
            next_number: 1,
            held: VecDeque::new(),
        }
    }

    /// Reads once. False at the end of the input.
    fn fill(&mut self) -> bool {
        self.buffer.drain(..self.start);
        self.start = 0;
        let filled = self.buffer.len();
        while !self.ended && self.buffer.len() == filled {
            self.buffer.resize(filled + CHUNK, 0);
            let read = self.input.read(&mut self.buffer[filled..]);
            self.buffer.truncate(filled + read.as_ref().map_or(0, |&count| count));
            match read {
                Ok(count) => self.ended = count == 0,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    (self.ended, self.error) = (true, Some(format!("cannot read: {error}")))
                }
            }
        }
        self.buffer.len() > filled
    }

    /// Ends the input at a record that began on `line` and shows no sign of ending.
    pub fn abandon(&mut self, line: u64) -> Failure {
        (self.ended, self.start) = (true, self.buffer.len());
        Failure { line, message: Failure::too_long(line).message + ", so the rest is not read" }
    }

    /// Why the input ended early, once.
    pub fn take_error(&mut self) -> Option<Failure> {
        self.error.take().map(|message| Failure { line: self.next_number, message })
    }

    /// The unread bytes: at least `count`, unless the input ends first. Held lines are not in them.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        while self.buffer.len() - self.start < count && self.fill() {}
        &self.buffer[self.start..]
    }

    pub fn next_byte(&mut self) -> Option<u8> {
        let byte = *self.peek(1).first()?;
        self.start += 1;
        self.next_number += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
        self.after_return = byte == b'\r';
        Some(byte)
    }

    pub fn line_number(&self) -> u64 {
        self.next_number
    }

    /// Offers the whole lines that are already in memory to `take`, which says how many bytes and
    /// lines it used. Gives the number of the first.
    pub fn take_buffered(&mut self, take: impl FnOnce(&[u8]) -> (usize, usize)) -> u64 {
        let first = self.next_number;
        if self.held.is_empty() {
            if self.after_return && self.buffer.get(self.start) == Some(&b'\n') {
                self.next_byte();
            }
            let (bytes, lines) = take(&self.buffer[self.start..]);
            self.start += bytes;
            self.next_number += lines as u64;
        }
        first
    }

    pub fn next_line(&mut self) -> Option<Result<Line, Failure>> {
        self.held.pop_front().or_else(|| self.read_line())
    }

    /// The next line, if it is readable and passes `test`.
    pub fn next_line_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<Line> {
        match self.next_line()? {
            Ok(line) if test(&line.text) => return Some(line),
            other => self.held.push_front(other),
        }
        None
    }

    pub fn give_back(
        &mut self,
        lines: impl IntoIterator<Item = Line, IntoIter: DoubleEndedIterator>,
    ) {
        lines.into_iter().rev().for_each(|line| self.held.push_front(Ok(line)));
    }

    /// The coming lines, as far as the look-ahead goes or to the first that passes `enough`.
    pub fn look_ahead(&mut self, mut enough: impl FnMut(&str) -> bool) -> Vec<&Line> {
        let mut bytes = 0;
        for index in 0..LOOK_AHEAD_RECORDS {
            if index == self.held.len() {
                let Some(line) = self.read_line() else { break };
                self.held.push_back(line);
            }
            let Ok(line) = &self.held[index] else { continue };
            bytes += line.text.len();
            if bytes > LOOK_AHEAD_BYTES || enough(&line.text) {
                break;
            }
        }
        self.held.iter().flatten().collect()
    }

    fn read_line(&mut self) -> Option<Result<Line, Failure>> {
        // Python's csv module on Windows ends its lines with two returns and a line feed.
        if self.after_return && self.peek(1).starts_with(b"\r") && self.peek(2).starts_with(b"\r\n")
        {
            self.start += 1;
        }
        if self.after_return && self.peek(1).first() == Some(&b'\n') {
            self.next_byte();
        }
        let number = self.next_number;
        let (mut searched, mut skipped) = (0, 0);
        let length = loop {
            let unread = &self.buffer[self.start..];
            if let Some(at) = memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                break searched + at;
            }
            searched = unread.len();
            if skipped + searched > MAX_RECORD_BYTES {
                skipped += std::mem::take(&mut searched);
                self.start = self.buffer.len();
            }
            if skipped > MAX_SKIPPED_BYTES {
                return Some(Err(self.abandon(number)));
            }
            if !self.fill() {
                // What came before an error may be half a line, which must not be judged.
                if let Some(failure) = self.take_error() {
                    self.start = self.buffer.len();
                    return Some(Err(failure));
                }
                if skipped + searched == 0 {
                    return None;
                }
                break searched;
            }
        };
        let bytes = &self.buffer[self.start..][..length];
        let line = if skipped + length > MAX_RECORD_BYTES {
            Err(Failure::too_long(number))
        } else {
            // Files joined end to end keep their byte order marks.
            let text =
                String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
            Ok(Line { number, text: text.into_owned() })
        };
        self.start += length;
        self.after_return = false;
        self.next_byte();
        Some(line)
    }
}
