//! Bytes to lines, in bounded memory, reading no further ahead than asked.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::lex::Line;
use crate::marks::Cells;
use crate::problem;
use crate::problem::Problem;

/// The most bytes in one line, board or game.
pub(crate) const MAX_RECORD_BYTES: usize = 64 << 20;
/// A line that has not ended by now is taken to be endless, and its input is given up.
const MAX_SKIPPED_BYTES: usize = 4 * MAX_RECORD_BYTES;
const CHUNK: usize = 256 << 10;

/// How far a reader may look ahead to settle a layout or an alphabet.
pub(crate) const LOOK_AHEAD_RECORDS: usize = 1000;
pub(crate) const LOOK_AHEAD_BYTES: usize = 1 << 20;

fn too_long(line: u64, outcome: &str) -> Problem {
    let limit = MAX_RECORD_BYTES >> 20;
    problem!(Limit, "the record is longer than the limit of {limit} MiB{outcome}").on_line(line)
}

pub(crate) struct Source<'a> {
    input: Box<dyn Read + Send + 'a>,
    /// Makes text of bytes in the encoding that a record names.
    pub decode: fn(label: &[u8], bytes: &[u8]) -> String,
    /// The marks that the user named, by which a line is lexed.
    pub cells: Option<Cells>,
    /// The input ended in the middle of a line.
    pub lacks_line_end: bool,
    buffer: Vec<u8>,
    start: usize,
    ended: bool,
    error: Option<String>,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    next_number: u64,
    /// Where the last line is, until the buffer moves.
    last: Option<Range<usize>>,
    /// Lines read ahead.
    held: VecDeque<Result<Line, Problem>>,
}

impl<'a> Source<'a> {
    /// Bytes as they are stored: perhaps gzipped, perhaps with a byte order mark.
    pub fn of_bytes(input: impl Read + Send + 'a) -> Self {
        let mut input = BufReader::new(input);
        let gzip = input.fill_buf().map(|start| start.starts_with(&[0x1f, 0x8b]));
        let bytes: Box<dyn Read + Send + 'a> = if matches!(gzip, Ok(true)) {
            Box::new(MultiGzDecoder::new(input))
        } else {
            Box::new(input)
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self {
            decode: |label, bytes| {
                let encoding =
                    encoding_rs::Encoding::for_label(label).unwrap_or(encoding_rs::UTF_8);
                encoding.output_encoding().decode(bytes).0.into()
            },
            ended: gzip.is_err(),
            error: gzip.err().map(|error| error.to_string()),
            ..Self::of_text(text)
        }
    }

    /// UTF-8, whatever a record in it says of its encoding.
    pub fn of_text(input: impl Read + Send + 'a) -> Self {
        Self {
            input: Box::new(input),
            decode: |_, bytes| String::from_utf8_lossy(bytes).into(),
            cells: None,
            lacks_line_end: false,
            buffer: Vec::new(),
            start: 0,
            ended: false,
            error: None,
            after_return: false,
            next_number: 1,
            last: None,
            held: VecDeque::new(),
        }
    }

    /// Lines that have been read before.
    pub fn of_lines(lines: &[Line]) -> Self {
        Self { held: lines.iter().cloned().map(Ok).collect(), ..Self::of_text(io::empty()) }
    }

    /// Reads once. False at the end of the input.
    fn fill(&mut self) -> bool {
        self.buffer.drain(..self.start);
        (self.start, self.last) = (0, None);
        let filled = self.buffer.len();
        while !self.ended && self.buffer.len() == filled {
            // One board in a string should not pay for a buffer that suits a file.
            let room = (2 * self.buffer.capacity()).clamp(512, CHUNK);
            self.buffer.resize(filled + room, 0);
            let read = self.input.read(&mut self.buffer[filled..]);
            self.buffer.truncate(filled + read.as_ref().map_or(0, |&count| count));
            match read {
                Ok(count) => self.ended = count == 0,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.ended, self.error) = (true, Some(error.to_string())),
            }
        }
        self.buffer.len() > filled
    }

    /// Ends the input at a record that began on `line` and shows no sign of ending.
    pub fn abandon(&mut self, line: u64) -> Problem {
        (self.ended, self.start) = (true, self.buffer.len());
        too_long(line, ", so the rest is not read")
    }

    /// Why the input ended early, once.
    pub fn take_error(&mut self) -> Option<Problem> {
        self.error
            .take()
            .map(|error| problem!(Io, "cannot read: {error}").on_line(self.next_number))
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
    /// lines it used.
    pub fn take_buffered(&mut self, take: impl FnOnce(&[u8]) -> (usize, usize)) {
        if !self.held.is_empty() {
            return;
        } else if self.after_return && self.buffer.get(self.start) == Some(&b'\n') {
            self.next_byte();
        }
        let (bytes, lines) = take(&self.buffer[self.start..]);
        self.start += bytes;
        self.next_number += lines as u64;
    }

    /// The text and the ending of line `number`, if that was the last to be read and is still in memory.
    pub fn last_line(&self, number: u64) -> Option<(&str, &'static str)> {
        let last = self.last.clone().filter(|_| number + 1 == self.next_number)?;
        Some((
            str::from_utf8(&self.buffer[last]).ok()?,
            if self.after_return { "\r\n" } else { "\n" },
        ))
    }

    pub fn next_line(&mut self) -> Option<Result<Line, Problem>> {
        self.held.pop_front().or_else(|| self.read_line())
    }

    /// The next line, if it is readable and passes `test`.
    pub fn next_line_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        self.line_ahead(0)?.is_ok_and(test).then(|| self.next_line()?.ok())?
    }

    /// What `next_line` will give after `skip` more calls.
    pub fn line_ahead(&mut self, skip: usize) -> Option<Result<&Line, &Problem>> {
        while self.held.len() <= skip {
            let line = self.read_line()?;
            self.held.push_back(line);
        }
        Some(self.held[skip].as_ref())
    }

    /// The coming lines, as far as the look-ahead goes; and whether they are all that is left.
    pub fn look_ahead(&mut self) -> (Vec<Line>, bool) {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        for index in 0..LOOK_AHEAD_RECORDS {
            match self.line_ahead(index) {
                None => return (lines, true),
                _ if bytes > LOOK_AHEAD_BYTES => break,
                Some(line) => {
                    bytes += line.map_or(0, |line| line.text.len());
                    lines.extend(line.cloned());
                }
            }
        }
        (lines, false)
    }

    fn read_line(&mut self) -> Option<Result<Line, Problem>> {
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
                if let Some(problem) = self.take_error() {
                    self.start = self.buffer.len();
                    return Some(Err(problem));
                }
                if skipped + searched == 0 {
                    return None;
                }
                self.lacks_line_end = true;
                break searched;
            }
        };
        let bytes = &self.buffer[self.start..][..length];
        let line = if skipped + length > MAX_RECORD_BYTES {
            Err(too_long(number, ""))
        } else {
            // Files joined end to end keep their byte order marks.
            let text =
                String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
            Ok(Line::new(number, &text, self.cells.as_ref()))
        };
        self.last = Some(self.start..self.start + length);
        self.start += length;
        self.after_return = false;
        self.next_byte();
        Some(line)
    }
}
