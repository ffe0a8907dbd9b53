//! The commands of the Gomocup protocol and of Yixin-Board, as they are read from lines.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use inarow::{Cell, LineRule};

#[derive(Clone, Copy)]
pub struct Stone {
    pub cell: Cell,
    /// Whether it is the engine's.
    pub is_own: bool,
}

pub enum Setting {
    TurnTime(Duration),
    GameTime(Duration),
    TimeLeft(Duration),
    Memory { bytes: usize },
    Rule(LineRule),
    Other,
}

pub enum Command {
    Start {
        rows: usize,
        cols: usize,
    },
    Restart,
    Begin,
    Turn(Cell),
    TakeBack(Cell),
    /// Stones follow, and then `DONE`.
    Board {
        then_moves: bool,
    },
    Info(String, Result<Setting>),
    About,
    ShowForbidden,
    ClearTable,
    Stop,
    End,
    Silent,
    Unknown,
}

fn numbers(text: &str) -> Result<Vec<usize>> {
    let words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    words
        .map(|word| word.parse().ok().with_context(|| format!("{word} is not a whole number")))
        .collect()
}

fn point(text: &str) -> Result<Cell> {
    let [x, y] = numbers(text)?[..] else { bail!("a point is X,Y") };
    Ok(Cell::new(y, x))
}

pub fn stone(text: &str) -> Result<Stone> {
    match numbers(text)?[..] {
        [x, y, who @ (1 | 2)] => Ok(Stone { cell: Cell::new(y, x), is_own: who == 1 }),
        _ => bail!("a stone is X,Y,1 or X,Y,2, not {text}"),
    }
}

fn setting(key: &str, value: &str) -> Result<Setting> {
    let number = || {
        let number =
            value.parse::<i64>().ok().with_context(|| format!("{key} cannot be {value}"))?;
        anyhow::Ok(number.max(0) as u64)
    };
    Ok(match key {
        "timeout_turn" => Setting::TurnTime(Duration::from_millis(number()?)),
        "timeout_match" => Setting::GameTime(Duration::from_millis(number()?)),
        "time_left" => Setting::TimeLeft(Duration::from_millis(number()?)),
        "max_memory" => Setting::Memory { bytes: number()?.try_into().unwrap_or(usize::MAX) },
        // To Yixin-Board 2 is renju. To Piskvork it is a continuous game, which nobody plays.
        "rule" => Setting::Rule(match number()? {
            0 => LineRule::Freestyle,
            1 => LineRule::Exact,
            2 | 4 | 5 => LineRule::Renju,
            8 | 9 => LineRule::Caro,
            _ => bail!(
                "the rules are 0 (freestyle), 1 (exactly five), 2, 4 or 5 (renju), and 8 or 9 (caro)"
            ),
        }),
        _ => Setting::Other,
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// `line` is trimmed, and in lower case.
pub fn parse(line: &str) -> Result<Command> {
    Ok(match first_word(line) {
        ("start" | "rectstart", size) => match numbers(size)?[..] {
            [side] => Command::Start { rows: side, cols: side },
            [cols, rows] => Command::Start { rows, cols },
            _ => bail!("a size is one number, or a width and a height"),
        },
        ("restart", "") => Command::Restart,
        ("begin", "") => Command::Begin,
        ("turn", text) => Command::Turn(point(text)?),
        ("takeback", text) => Command::TakeBack(point(text)?),
        (name @ ("board" | "yxboard"), "") => Command::Board { then_moves: name == "board" },
        ("info", text) => {
            let (key, value) = first_word(text);
            Command::Info(key.into(), setting(key, value))
        }
        ("about", "") => Command::About,
        ("yxshowforbid", "") => Command::ShowForbidden,
        ("yxhashclear", "") => Command::ClearTable,
        ("yxstop", "") => Command::Stop,
        ("end", "") => Command::End,
        ("" | "yxshowinfo", "") => Command::Silent,
        _ => Command::Unknown,
    })
}
