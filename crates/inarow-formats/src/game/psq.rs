//! Piskvork's format, which Gomocup uses.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    width and height, two levels, and which of the names began
//! 8,8,0                        column and row from 1 at the top left, then a time
//! BLACK.zip                    the players, unless saved by hand
//! WHITE.zip
//! -1                           how the game ended: the mover lost on time if it is 15, and by an error if -2
//! 1,Renju                      since 2019: 0 for a draw (1 and 2 are not colours), and the league
//! ```

use std::path::Path;

use inarow::{LineRule, Player, Status};

use super::gomoku_record;
use crate::Notes;
use crate::game_record::{Action, End, GameRecord};
use crate::lex::Line;
use crate::lex::move_words::coordinate;
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::source::{MAX_RECORD_BYTES, Source};
use crate::{problem, refuse};

pub(crate) const HEADER: &str = "Piskvorky";
const MAX_TRAILER_LINES: usize = 8;
const LEAGUES: [(&str, LineRule); 4] = [
    ("freestyle", LineRule::Freestyle),
    ("standard", LineRule::Exact),
    ("renju", LineRule::Renju),
    ("caro", LineRule::Caro),
];

/// The next game, and its line.
pub(crate) fn next(
    source: &mut Source<'_>,
    options: RuleOptions,
    path: &Path,
    notes: &mut Notes,
) -> Option<(u64, Result<GameRecord, Problem>)> {
    let header = match source.next_line()? {
        Ok(line) => line,
        Err(problem) => return Some((problem.place().line.unwrap_or(1), Err(problem))),
    };
    let (mut body, mut bytes, mut problem) = (Body::default(), 0, None);
    let is_header = |line: &Line| line.text.trim_start().starts_with(HEADER);
    while source.line_ahead(0).is_some_and(|line| !line.is_ok_and(is_header)) {
        let line = source.next_line()?.inspect(|line| bytes += line.text.len() + 1);
        problem = problem.or(line.and_then(|line| body.add(line)).err());
        if bytes > MAX_RECORD_BYTES {
            problem = Some(source.abandon(header.number));
            break;
        }
    }
    if source.line_ahead(0).is_none() && source.lacks_line_end && !body.is_whole {
        problem = problem.or(Some(cut_off()));
    }
    if header.text.trim_end().ends_with(", 1") {
        body.names.reverse();
    }
    let finish = |size| problem.map_or_else(|| body.finish(size, options, path, notes), Err);
    Some((header.number, size(&header.text).and_then(finish)))
}

fn cut_off() -> Problem {
    problem!(Syntax, "the file is cut off: its moves should be followed by a line such as -1")
}

/// Rows and columns.
fn size(header: &str) -> Result<(usize, usize), Problem> {
    let size = header
        .trim()
        .strip_prefix(HEADER)
        .and_then(|rest| rest.split(',').next()?.split_once(['x', 'X']));
    match size.map(|(width, height)| (height.trim().parse(), width.trim().parse())) {
        Some((Ok(rows), Ok(cols))) => Ok((rows, cols)),
        _ => {
            refuse!(
                Syntax,
                "a PSQ file starts as in \"{HEADER} 15x15, 11:11, 0\", not {}",
                quoted(header)
            )
        }
    }
}

#[derive(Default)]
struct Body {
    moves: Vec<(Option<Player>, Action)>,
    names: Vec<String>,
    /// The number before the league, and the league.
    league: Option<(i32, String)>,
    rule: Option<LineRule>,
    reason: Option<End>,
    trailer_lines: usize,
    /// The last line is one that may end a file, and cannot be the start of a longer one.
    is_whole: bool,
}

impl Body {
    fn add(&mut self, line: Line) -> Result<(), Problem> {
        let (text, number) = (line.text.trim(), line.number);
        let (mut numbers, mut count) = ([None; 4], 0);
        for field in text.splitn(4, ',') {
            (numbers[count], count) = (coordinate(field), count + 1);
        }
        if text.is_empty() {
            return Ok(());
        }
        self.is_whole = false;
        match numbers[..count] {
            [Some(x), Some(y)] | [Some(x), Some(y), Some(_)] if self.trailer_lines == 0 => {
                self.moves.push((None, Action::Cell { row: y - 1, col: x - 1 }));
                return Ok(());
            }
            [Some(_), Some(_)] | [Some(_), Some(_), Some(_)] => {
                refuse!(Syntax, "line {number}: a move follows a line that is not one")
            }
            _ if self.trailer_lines == MAX_TRAILER_LINES => {
                refuse!(Syntax, "line {number}: too many lines follow the moves")
            }
            [Some(result @ 0..=2), None] if self.trailer_lines > 0 => {
                let league = text.split_once(',').unwrap_or_default().1.trim().to_ascii_lowercase();
                self.rule = LEAGUES.iter().find(|it| league.starts_with(it.0)).map(|it| it.1);
                self.is_whole = self.rule.is_some();
                self.league = Some((result, league));
            }
            [Some(code @ 1..)] if self.trailer_lines == 0 && code != 15 => return Err(cut_off()),
            [Some(code)] => {
                self.reason = [(15, End::Time), (-2, End::Forfeit)]
                    .iter()
                    .find(|it| it.0 == code)
                    .map(|it| it.1);
                // With no names before it, 15 may be the start of a move.
                self.is_whole = matches!((code, self.trailer_lines), (-2..=0, 0..=2) | (15, 1..=2));
            }
            [Some(_), ..] | [_, Some(_), ..] => {
                refuse!(Syntax, "line {number}: {} is not a move, such as 8,8,0", quoted(text))
            }
            _ => {
                let (name, end) =
                    text.split_at_checked(text.len().saturating_sub(4)).unwrap_or_default();
                self.names.push(
                    if end.eq_ignore_ascii_case(".zip") && !name.is_empty() { name } else { text }
                        .into(),
                );
            }
        }
        self.trailer_lines += 1;
        Ok(())
    }

    fn finish(
        self,
        size: (usize, usize),
        options: RuleOptions,
        path: &Path,
        notes: &mut Notes,
    ) -> Result<GameRecord, Problem> {
        let (rows, cols, rule) = (Some(size.0), Some(size.1), self.rule);
        let game = gomoku_record(
            options,
            RuleOptions { rows, cols, rule, ..RuleOptions::default() },
            notes,
        )?;
        if self.moves.is_empty() && self.trailer_lines == 0 {
            return Err(cut_off());
        } else if let Some((_, league)) =
            self.league.as_ref().filter(|_| rule.is_none() && options.rule.is_none())
        {
            notes.once("league", || {
                problem!(
                    Assumed[Hint::Rule],
                    "the rule of the league {} is not known",
                    quoted(league)
                )
            });
        }
        let recorded = self
            .league
            .and_then(|(result, _)| result_in_name(path).or((result == 0).then_some(Status::Draw)));
        let last_mover = if self.moves.len() % 2 == 1 { game.turn } else { game.turn.opponent() };
        let recorded = recorded.or(self.reason.map(|_| Status::Won(last_mover)));
        let players = <[_; 2]>::try_from(self.names).map_or([None, None], |names| names.map(Some));
        Ok(GameRecord { moves: self.moves, recorded, reason: self.reason, players, ..game })
    }
}

/// The result in a name of the form `round_player_player_result.psq`.
fn result_in_name(path: &Path) -> Option<Status> {
    let stem = path.file_name()?.to_str()?.split('.').next()?;
    match stem.split('_').map(|part| part.parse::<u32>().ok()).collect::<Option<Vec<_>>>()?[..] {
        [_, _, _, 0] => Some(Status::Draw),
        [_, _, _, 1] => Some(Status::Won(Player::X)),
        [_, _, _, 2] => Some(Status::Won(Player::O)),
        _ => None,
    }
}
