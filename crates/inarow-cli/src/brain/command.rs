//! The commands of the Gomocup protocol and of Yixin-Board, as they are read from lines.

use std::time::Duration;

use anyhow::{Context, Result, bail};

/// Two coordinates as they were written. Which is the row depends on the manager.
pub type Point = [usize; 2];

pub enum Setting {
    TurnTime(Duration),
    GameTime(Duration),
    TimeLeft(Duration),
    /// For the whole program, and for its tables. `None` is no limit, here and below.
    Memory(Option<u64>),
    TableMemory(Option<u64>),
    Nodes(Option<u64>),
    Depth(Option<u64>),
    Threads(u64),
    Rule(u64),
    ShowsDetail(bool),
    Other,
}

/// A command that is followed by a point or a stone on each line, and then `DONE`.
#[derive(Clone, Copy)]
pub enum Block {
    Board { then_moves: bool },
    Swap2,
    Bar,
    Unbar,
}

pub enum Command {
    Start {
        rows: usize,
        cols: usize,
        /// Only Yixin-Board gives `START` two numbers, and it writes a point's row first.
        is_row_first: bool,
    },
    Restart,
    Begin,
    Turn(Point),
    TakeBack(Point),
    Block(Block),
    /// Rates so many of the best moves, and then plays the first.
    Best(usize),
    Info(String, Result<Setting>),
    About,
    ShowLimits,
    ShowForbidden,
    UnbarAll,
    ClearTable,
    Stop,
    End,
    /// There is no database, so a query of it has no answer.
    Query,
    /// A line that could belong to a block.
    Listed,
    Unknown,
}

/// `yxsearchdefend` asks for every move that may hold, and gets so many.
const DEFENCES: usize = 10;

fn numbers(text: &str) -> Result<Vec<usize>> {
    let words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    words
        .map(|word| word.parse().ok().with_context(|| format!("{word} is not a whole number")))
        .collect()
}

pub fn point(text: &str) -> Result<Point> {
    numbers(text)?.try_into().ok().context("a point is X,Y")
}

/// The point, and whether the stone on it is the engine's.
pub fn stone(text: &str) -> Result<(Point, bool)> {
    match numbers(text)?[..] {
        [x, y, who @ (1 | 2)] => Ok(([x, y], who == 1)),
        _ => bail!("a stone is X,Y,1 or X,Y,2, not {text}"),
    }
}

fn setting(key: &str, value: &str) -> Result<Setting> {
    let number = || {
        let number =
            value.parse::<i64>().ok().with_context(|| format!("{key} cannot be {value}"))?;
        anyhow::Ok(number.max(0) as u64)
    };
    let limit = || number().map(|number| Some(number).filter(|&number| number > 0));
    Ok(match key {
        "timeout_turn" => Setting::TurnTime(Duration::from_millis(number()?)),
        "timeout_match" => Setting::GameTime(Duration::from_millis(number()?)),
        "time_left" => Setting::TimeLeft(Duration::from_millis(number()?)),
        "max_memory" => Setting::Memory(limit()?.map(|bytes| bytes >> 20)),
        "hash_size" => Setting::TableMemory(limit()?.map(|kilobytes| kilobytes >> 10)),
        "max_node" => Setting::Nodes(limit()?),
        "max_depth" => Setting::Depth(limit()?),
        "thread_num" => Setting::Threads(number()?),
        "rule" => {
            Setting::Rule(value.parse().ok().with_context(|| format!("rule cannot be {value}"))?)
        }
        "show_detail" => Setting::ShowsDetail(number()? > 0),
        _ => Setting::Other,
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// `line` is trimmed, and in lower case.
pub fn parse(line: &str) -> Result<Command> {
    Ok(match first_word(line) {
        (name @ ("start" | "rectstart"), size) => match numbers(size)?[..] {
            [side] => Command::Start { rows: side, cols: side, is_row_first: false },
            [cols, rows] => Command::Start { rows, cols, is_row_first: name == "start" },
            _ => bail!("a size is one number, or a width and a height"),
        },
        ("restart", "") => Command::Restart,
        ("begin", "") => Command::Begin,
        ("turn", text) => Command::Turn(point(text)?),
        ("takeback", text) => Command::TakeBack(point(text)?),
        (name @ ("board" | "yxboard"), "") => {
            Command::Block(Block::Board { then_moves: name == "board" })
        }
        ("swap2board", "") => Command::Block(Block::Swap2),
        ("yxblock", "") => Command::Block(Block::Bar),
        ("yxblockundo", "") => Command::Block(Block::Unbar),
        ("yxblockreset", "") => Command::UnbarAll,
        ("yxnbest", text) => match numbers(text)?[..] {
            [count] => Command::Best(count.max(1)),
            _ => bail!("yxnbest takes a number of moves"),
        },
        ("yxsearchdefend", "") => Command::Best(DEFENCES),
        ("info", text) => {
            let (key, value) = first_word(text);
            Command::Info(key.into(), setting(key, value))
        }
        ("about", "") => Command::About,
        ("yxshowinfo", "") => Command::ShowLimits,
        ("yxshowforbid", "") => Command::ShowForbidden,
        ("yxhashclear", "") => Command::ClearTable,
        ("yxstop", "") => Command::Stop,
        ("end", "") => Command::End,
        ("yxquerydatabaseall" | "yxquerydatabaseone", "") => Command::Query,
        _ if line == "done" || numbers(line).is_ok() => Command::Listed,
        _ => Command::Unknown,
    })
}
