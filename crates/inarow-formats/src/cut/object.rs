//! Items in JSON and Python's lists and objects.

use super::{Item, Payload};
use crate::board::holds_boards;
use crate::extra::{Extra, listed, same_name};
use crate::game::{self, GameText};
use crate::lex::brackets::{self, Node, entries, field, value};
use crate::lex::{Kind, Line};
use crate::names::quoted;
use crate::options::{Columns, ReadOptions};
use crate::problem;
use crate::problem::{Hint, Problem};
use crate::record::Subject;
use crate::source::{MAX_RECORD_BYTES, Source};

/// Joins the list that opens at `start` of `first` with the lines that follow, until its brackets close.
pub(super) fn gather(
    source: &mut Source<'_>,
    first: &Line,
    start: usize,
) -> Result<String, Problem> {
    let opening =
        |line: &str| Vec::from_iter(line.bytes().take_while(|byte| b"[{(".contains(byte)));
    let (mut text, mut closers) = (first.text[start..].to_owned(), Vec::new());
    // In a file of one record a line, a line that opens as this one does starts the next record.
    let restart = Some(opening(&text))
        .filter(|it| !it.is_empty() && !text.trim_end().ends_with(['[', '{', '(']));
    let mut problem = brackets::track_brackets(&text, &mut closers).err();
    while !closers.is_empty() && (problem.is_none() || restart.is_none()) {
        let Some(line) = source.next_line_if(|line| restart != Some(opening(&line.text))) else {
            return Err(problem.unwrap_or_else(brackets::never_closed));
        };
        if text.len() + line.text.len() >= MAX_RECORD_BYTES {
            let cause = source.abandon(first.number);
            return Err(problem!(Limit, "{}; write one record a line", cause.reason()));
        }
        let found = brackets::track_brackets(&line.text, &mut closers).err();
        problem = problem
            .or(found.map(|it| problem!(Syntax, "in line {}, {}", line.number, it.reason())));
        text.extend(["\n", &line.text]);
    }
    text.truncate(text.trim_end_matches([';', ' ']).len());
    problem.map_or(Ok(text), Err)
}

/// The number of cells in a line that is one flat list, as a row is when a program prints it.
pub(crate) fn flat_list_length(line: &Line) -> Option<usize> {
    let inside = line.text.trim().trim_end_matches(',').strip_prefix('[')?.strip_suffix(']')?;
    let is_cell = |item| !brackets::scalar(item).contains(['[', '{', '(', '/']) && item.len() < 10;
    (line.kind == Kind::List(0) && brackets::items(inside).all(is_cell))
        .then(|| brackets::items(inside).count())
}

/// The inside of `item`, if it is a list of records.
pub(super) fn collection<'a>(
    item: &'a str,
    subject: Subject,
    options: &ReadOptions,
) -> Option<&'a str> {
    match (value(item), subject) {
        (Node::Object(inside), Subject::Boards) => {
            collection(field(inside, "boards")?, subject, options)
        }
        (Node::List(inside), Subject::Boards) => holds_boards(inside, options).then_some(inside),
        (Node::List(inside), Subject::Games) => game::holds_games(inside).then_some(inside),
        _ => None,
    }
}

/// The item for a value that is one record.
pub(super) fn item(line: u64, text: &str, subject: Subject, options: &ReadOptions) -> Item {
    let Node::Object(inside) = value(text) else {
        return Item::whole(line, subject, brackets::scalar(text).into());
    };
    let named = match &options.columns {
        Some(Columns::Named(name)) => Some([name.as_str()]),
        _ => None,
    };
    let keys = named.as_ref().map_or(subject.keys(), |name| name);
    if subject == Subject::Games && named.is_none() && game::is_episode(inside) {
        let bulk = ["steps", "specification"].map(|key| field(inside, key));
        let extra = Extra::of_object(inside, |item| !bulk.contains(&Some(item)));
        return Item {
            extra,
            ..Item::new(line, Ok(Payload::Game(GameText::Episode(inside.into()))))
        };
    }
    // A stored game's one board is its start, so it is played to where it stands.
    let moves = || take(inside, "moves").filter(|(_, said)| game::is_stored(said));
    if let Some((moves, extra)) =
        (subject == Subject::Boards && named.is_none()).then(moves).flatten()
    {
        return Item { extra, ..Item::whole(line, Subject::Games, moves.into()) };
    }
    // In our own JSON `moves` is a count, and `history` the list.
    let is_record =
        |(item, _): &(&str, Extra)| named.is_some() || !matches!(value(item), Node::Bare(_));
    if let Some((item, extra)) = keys.iter().find_map(|key| take(inside, key).filter(is_record)) {
        return Item { extra, ..Item::whole(line, subject, brackets::scalar(item).into()) };
    }
    let has = |keys: &[&str]| keys.iter().any(|key| field(inside, key).is_some());
    let hint = match subject {
        Subject::Boards if has(&["moves", "steps"]) && !has(&["board"]) => Hint::Replay,
        Subject::Games if has(&["board"]) => Hint::Check,
        _ => Hint::Columns,
    };
    let names = Vec::from_iter(entries(inside).take(100).map(|(name, _)| name));
    let (noun, key, names) =
        (subject.noun(), quoted(keys[0]), listed(names.iter().map(|name| &**name)));
    let problem = match inside.matches(&key).count() {
        _ if !inside.contains(':') && inside.contains(',') => {
            problem!(Format, "a list in braces is not read; write it in square brackets")
        }
        0 | 1 => {
            problem!(Format[hint], "the object has no {noun} under {key}; its keys are {names}")
        }
        _ => {
            problem!(Format, "the object has more than one {key}; write a list, or a record a line")
        }
    };
    Item::new(line, Err(problem))
}

/// The item under `key`, at the top or else in an object inside, and every other key on the way.
fn take<'a>(inside: &'a str, key: &str) -> Option<(&'a str, Extra)> {
    let own = entries(inside).find(|(name, _)| same_name(name, key));
    let nested = || {
        let mut found = entries(inside).filter_map(|(_, item)| match value(item) {
            Node::Object(inner) => Some((item, take(inner, key)?)),
            _ => None,
        });
        found.next().filter(|_| found.next().is_none())
    };
    let (holder, (item, inner)) =
        own.map(|(_, item)| (item, (item, Extra::default()))).or_else(nested)?;
    let mut extra = Extra::of_object(inside, |other| !std::ptr::eq(other, holder));
    for (name, value) in inner.entries {
        let taken = extra.entries.iter().take(1000).any(|(own, _)| *own == name);
        extra.entries.push((if taken { format!("{key}_{name}") } else { name }, value));
    }
    Some((item, extra))
}
