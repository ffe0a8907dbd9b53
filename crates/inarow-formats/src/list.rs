//! The syntax that JSON, Python and NumPy share: brackets, quotes, and commas or spaces between.
//!
//! No tree is built. A value is a slice of the text, split when it is needed, so that a board of
//! 16 million cells costs no more than its text.

use std::borrow::Cow;

use crate::source::{Failure, Line, MAX_RECORD_BYTES, Source};

const MAX_DEPTH: usize = 16;

pub(crate) enum Value<'a> {
    /// What is between the brackets.
    List(&'a str),
    Object(&'a str),
    Text(Cow<'a, str>),
    Bare(&'a str),
}

/// Whether a line starts a list or an object.
pub(crate) fn opens(line: &str) -> bool {
    let line = line.trim_start();
    let openers = ["[", "{", "(", "array(", "np.array(", "tensor("];
    openers.iter().any(|opener| line.starts_with(opener)) && !is_row_of_boxes(line)
}

/// Whether a line is a row of a grid, drawn as `[O][ ][X]`.
fn is_row_of_boxes(line: &str) -> bool {
    let is_box = |text: &str| {
        text.trim_start()
            .strip_prefix('[')
            .is_some_and(|cell| cell.chars().count() == 2 && cell.ends_with(']'))
    };
    let mut boxes = line.trim_end().split_inclusive(']');
    boxes.clone().all(is_box) && boxes.nth(2).is_some()
}

/// Joins `first` with the lines that follow until its brackets close.
pub(crate) fn gather(source: &mut Source<'_>, first: Line) -> Result<Line, Failure> {
    let fail = |message: String| Failure { line: first.number, message };
    let opening =
        |line: &str| line.bytes().take_while(|byte| b"[{(".contains(byte)).collect::<Vec<_>>();
    // In a file of one record a line, a line that opens as this one does starts the next record.
    let restart = (!first.text.trim_end().ends_with(['[', '{', '('])).then(|| opening(&first.text));
    let restart = restart.filter(|opening| !opening.is_empty());
    let (mut text, mut closers) = (first.text, Vec::new());
    let mut problem = track_brackets(&text, &mut closers).err();
    while !closers.is_empty() && (problem.is_none() || restart.is_none()) {
        let Some(line) = source.next_line_if(|line| restart != Some(opening(line))) else {
            return Err(fail(problem.unwrap_or_else(|| "a bracket is never closed".into())));
        };
        if text.len() + line.text.len() >= MAX_RECORD_BYTES {
            return Err(fail(source.abandon(first.number).message + "; write one record a line"));
        }
        let found = track_brackets(&line.text, &mut closers).err();
        problem = problem.or(found.map(|problem| format!("line {}: {problem}", line.number)));
        text.push('\n');
        text.push_str(&line.text);
    }
    problem.map_or(Ok(Line { number: first.number, text }), |problem| Err(fail(problem)))
}

fn track_brackets(line: &str, closers: &mut Vec<u8>) -> Result<(), String> {
    let (bytes, mut at) = (line.as_bytes(), 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' | b'\'' => at = closing_quote(bytes, at).ok_or("a quote is never closed")?,
            b'[' | b'{' | b'(' if closers.len() == MAX_DEPTH => {
                closers.clear();
                return Err(format!("brackets are nested deeper than the limit of {MAX_DEPTH}"));
            }
            b'[' => closers.push(b']'),
            b'{' => closers.push(b'}'),
            b'(' => closers.push(b')'),
            b']' | b'}' | b')' if closers.pop() != Some(byte) => {
                return Err(format!("this {} closes no bracket of its kind", char::from(byte)));
            }
            _ => {}
        }
        at += 1;
    }
    Ok(())
}

fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening + 1;
    while *bytes.get(at)? != bytes[opening] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

/// The values in the inside of a list, or the keys and values of an object in turn. A comma with
/// no value before it is itself an item, so that a missing value is noticed.
pub(crate) fn items(inside: &str) -> Items<'_> {
    Items { rest: inside }
}

#[derive(Clone)]
pub(crate) struct Items<'a> {
    pub rest: &'a str,
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let (bytes, mut depth, mut end) = (text.as_bytes(), 0, 0);
        while let Some(&byte) = bytes.get(end) {
            match byte {
                b',' | b':' | b' ' | b'\t' | b'\n' if depth == 0 && end > 0 => break,
                b'"' | b'\'' => end = closing_quote(bytes, end).unwrap_or(bytes.len() - 1),
                b'[' | b'{' | b'(' => depth += 1,
                b']' | b'}' | b')' => depth -= 1,
                _ => {}
            }
            end += 1;
            if depth == 0 && b"]}),".contains(&byte) {
                break;
            }
        }
        let (item, rest) = text.split_at(end);
        let rest = rest.trim_ascii_start();
        self.rest = rest.strip_prefix([',', ':']).unwrap_or(rest);
        (!item.is_empty()).then_some(item)
    }
}

pub(crate) fn value(item: &str) -> Value<'_> {
    let between = |open, close| item.strip_prefix(open)?.strip_suffix(close);
    if item.len() == 1 {
        Value::Bare(item)
    } else if let Some(inside) = between('[', ']').or(between('(', ')')) {
        Value::List(inside)
    } else if let Some(inside) = between('{', '}') {
        Value::Object(inside)
    } else if let Some(inside) = between('"', '"').or(between('\'', '\'')) {
        let unescaped =
            inside.contains('\\').then(|| serde_json::from_str(&format!("\"{inside}\"")).ok());
        Value::Text(unescaped.flatten().map_or(Cow::Borrowed(inside), Cow::Owned))
    } else {
        // A call such as `array([...], dtype=int8)` or `np.int64(1)` stands for its first argument.
        let call = item.strip_suffix(')').and_then(|call| call.split_once('('));
        let is_name = |name: &str| {
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte))
        };
        let argument =
            call.filter(|(name, _)| is_name(name)).and_then(|(_, inside)| items(inside).next());
        argument.map_or(Value::Bare(item), value)
    }
}

/// The item without its quotes; a list or an object stays as it is written.
pub(crate) fn scalar(item: &str) -> Cow<'_, str> {
    match value(item) {
        Value::Text(text) => text,
        Value::Bare(text) => text.into(),
        Value::List(_) | Value::Object(_) => item.into(),
    }
}

/// The item under `key`, in either case, in the inside of an object.
pub(crate) fn field<'a>(inside: &'a str, key: &str) -> Option<&'a str> {
    let mut items = items(inside);
    loop {
        let (name, item) = (items.next()?, items.next()?);
        if scalar(name).eq_ignore_ascii_case(key) {
            return Some(item);
        }
    }
}

/// Walks the records of a gathered text, going into the lists that hold several.
#[derive(Default)]
pub(crate) struct Cursor {
    text: String,
    /// The parts of the text still to be walked, the innermost last.
    parts: Vec<std::ops::Range<usize>>,
    /// A place in the text, and the number of its line.
    counted: (usize, u64),
}

impl Cursor {
    pub fn new(line: Line) -> Self {
        Self {
            parts: std::iter::once(0..line.text.len()).collect(),
            counted: (0, line.number),
            text: line.text,
        }
    }

    pub fn is_done(&self) -> bool {
        self.parts.is_empty()
    }

    /// The next record and its line. `collection` gives the inside of an item that holds several.
    pub fn next(&mut self, collection: impl Fn(&str) -> Option<&str>) -> Option<(u64, &str)> {
        let offset = |part: &str| part.as_ptr().addr() - self.text.as_ptr().addr();
        loop {
            let part = self.parts.pop()?;
            let mut items = items(&self.text[part.clone()]);
            let Some(item) = items.next() else { continue };
            self.parts.push(offset(items.rest)..part.end);
            if let Some(inside) = collection(item) {
                self.parts.push(offset(inside)..offset(inside) + inside.len());
            } else {
                let (from, line) = self.counted;
                self.counted = (
                    offset(item),
                    line + self.text[from..offset(item)].matches('\n').count() as u64,
                );
                return Some((self.counted.1, item));
            }
        }
    }
}

/// The rules that a record holds under the key `rules`, as in our own JSON.
pub(crate) fn rules_of(inside: &str) -> crate::RuleOptions {
    stored_rules(field(inside, "rules").unwrap_or(""))
}

/// Rules as our own JSON and CSV write them. Any other text gives none.
pub(crate) fn stored_rules(text: &str) -> crate::RuleOptions {
    let stored = (text.len() < 1000).then(|| text.replace("\"either\"", "\"x\""));
    let rules = stored.and_then(|rules| serde_json::from_str::<inarow::Rules>(&rules).ok());
    rules.map(Into::into).unwrap_or_default()
}
