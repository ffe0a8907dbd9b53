//! The syntax that JSON, Python and NumPy share: brackets, quotes, and commas or spaces between.
//!
//! No tree is built. A value is a slice of the text, split when it is needed, so that a board of
//! 16 million cells costs no more than its text.

use std::borrow::Cow;

use super::prose::is_prose;
use crate::marks::Cells;
use crate::problem;
use crate::problem::Problem;

const MAX_DEPTH: usize = 16;

pub(crate) enum Node<'a> {
    /// What is between the brackets.
    List(&'a str),
    Object(&'a str),
    Text(Cow<'a, str>),
    Bare(&'a str),
}

/// Where a list or an object starts in a line: at once, or after `name =` or `Board:`.
pub(crate) fn start(line: &str, cells: Option<&Cells>) -> Option<usize> {
    if opens(line, cells) {
        return Some(0);
    }
    let head = &line[..line.floor_char_boundary(200)];
    let at = head.find('=').or_else(|| head.find(':'))?;
    let name = line[..at].to_ascii_lowercase();
    let names_board =
        ["board", "grid", "state", "position", "obs", "out["].iter().any(|it| name.contains(it));
    let is_name = name.contains(char::is_alphabetic) && !name.contains(['"', '\'', ',', '\t']);
    (is_name && (names_board || line[at..].starts_with('=')) && opens(&line[at + 1..], cells))
        .then_some(at + 1)
}

fn opens(text: &str, cells: Option<&Cells>) -> bool {
    let text = text.trim_start();
    let calls = ["array(", "np.array(", "numpy.array(", "Array(", "tensor(", "torch.tensor("];
    if text.starts_with('{') || calls.iter().any(|call| text.starts_with(call)) {
        return true;
    }
    let Some(rest) = text.strip_prefix(['[', '(']) else { return false };
    let Some((first, after)) = rest.split_once([']', ')']) else { return true };
    let (bare, after) = (!first.contains(['[', '(', '{', '"', '\'']), after.trim_start());
    // A row of a grid may begin with a cell in brackets, and a line of a log with a tag.
    let is_cell = (first.chars().count() == 1 || first == "-1")
        && !after.is_empty()
        && !after.starts_with([',', ']']);
    let is_tag =
        is_prose(first, cells) && !first.contains(',') || after.starts_with(char::is_alphabetic);
    !(bare && (is_cell || is_tag))
}

/// The name and the value of a line such as `[Event "club"]`.
pub(crate) fn tag(line: &str) -> Option<(&str, Cow<'_, str>)> {
    let (name, rest) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let text = rest
        .trim()
        .strip_prefix('"')?
        .strip_suffix('"')
        .filter(|_| is_name && !matches!(name, "None" | "nan"))?;
    Some((
        name,
        if text.contains('\\') {
            text.replace("\\\"", "\"").replace("\\\\", "\\").into()
        } else {
            text.into()
        },
    ))
}

/// Refuses a text whose brackets do not add up.
pub(crate) fn check_brackets(text: &str) -> Result<(), Problem> {
    let mut closers = Vec::new();
    track_brackets(text, &mut closers)?;
    closers.is_empty().then_some(()).ok_or_else(never_closed)
}

pub(crate) fn never_closed() -> Problem {
    problem!(Syntax, "a bracket is never closed")
}

/// Follows the brackets that open and close in a line. `closers` are those still awaited.
pub(crate) fn track_brackets(line: &str, closers: &mut Vec<u8>) -> Result<(), Problem> {
    let (bytes, mut at) = (line.as_bytes(), 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' | b'\'' => {
                at = closing_quote(bytes, at)
                    .ok_or_else(|| problem!(Syntax, "a quote is never closed"))?
            }
            b'[' | b'{' | b'(' if closers.len() == MAX_DEPTH => {
                closers.clear();
                return Err(problem!(
                    Limit,
                    "brackets are nested deeper than the limit of {MAX_DEPTH}"
                ));
            }
            b'[' => closers.push(b']'),
            b'{' => closers.push(b'}'),
            b'(' => closers.push(b')'),
            b']' | b'}' | b')' if closers.pop() != Some(byte) => {
                return Err(problem!(
                    Syntax,
                    "this {} closes no bracket of its kind",
                    char::from(byte)
                ));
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

pub(crate) fn value(item: &str) -> Node<'_> {
    let between = |open, close| item.strip_prefix(open)?.strip_suffix(close);
    if item.len() == 1 {
        Node::Bare(item)
    } else if let Some(inside) = between('[', ']').or(between('(', ')')) {
        Node::List(inside)
    } else if let Some(inside) = between('{', '}') {
        Node::Object(inside)
    } else if let Some(inside) = between('"', '"').or(between('\'', '\'')) {
        let json = || match item.starts_with('"') {
            true => item.into(),
            false => format!("\"{}\"", inside.replace("\\'", "'").replace('"', "\\\"")),
        };
        let unescaped = inside.contains('\\').then(|| serde_json::from_str(&json()).ok());
        Node::Text(unescaped.flatten().map_or(Cow::Borrowed(inside), Cow::Owned))
    } else {
        // A call such as `array([...], dtype=int8)` or `np.int64(1)` stands for its first argument.
        let call = item.strip_suffix(')').and_then(|call| call.split_once('('));
        let is_name = |name: &str| {
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte))
        };
        let argument =
            call.filter(|(name, _)| is_name(name)).and_then(|(_, inside)| items(inside).next());
        argument.map_or(Node::Bare(item), value)
    }
}

/// The item without its quotes; a list or an object stays as it is written.
pub(crate) fn scalar(item: &str) -> Cow<'_, str> {
    match value(item) {
        Node::Text(text) => text,
        Node::Bare(text) => text.into(),
        Node::List(_) | Node::Object(_) => item.into(),
    }
}

/// The keys and values in the inside of an object.
pub(crate) fn entries(inside: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    let mut items = items(inside);
    std::iter::from_fn(move || Some((scalar(items.next()?), items.next()?)))
}

/// The item under `key`, if `item` is an object.
pub(crate) fn field_of<'a>(item: &'a str, key: &str) -> Option<&'a str> {
    if let Node::Object(inside) = value(item) { field(inside, key) } else { None }
}

/// The item under `key`, in either case, in the inside of an object.
pub(crate) fn field<'a>(inside: &'a str, key: &str) -> Option<&'a str> {
    entries(inside).find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, item)| item)
}

/// Walks the records of a gathered text, going into the lists that hold several.
#[derive(Clone, Default)]
pub(crate) struct Cursor {
    text: String,
    /// The parts of the text still to be walked, the innermost last.
    parts: Vec<std::ops::Range<usize>>,
    /// A place in the text, and the number of its line.
    counted: (usize, u64),
}

impl Cursor {
    pub fn new(number: u64, text: String) -> Self {
        Self { parts: std::iter::once(0..text.len()).collect(), counted: (0, number), text }
    }

    pub fn is_done(&self) -> bool {
        self.parts.iter().all(|part| part.is_empty())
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
