//! Piskvork's format, which Gomocup uses.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    width and height
//! 8,8,0                        column and row from 1 at the top left, then a time
//! BLACK.zip                    the players, unless saved by hand
//! WHITE.zip
//! -1                           how the game ended
//! 1,Renju                      since 2019: 0 for a draw (1 and 2 are not colours), and the league
//! ```

use std::path::Path;

use inarow::{LineRule, Player, Status};

use super::{Action, GameRecord, coordinate, record_rules};
use crate::names::quoted;
use crate::record::{Notes, refuse};
use crate::source::{Line, MAX_RECORD_BYTES, Source};
use crate::{ReadError, Record, RuleOptions};

const HEADER: &str = "Piskvorky";
const MAX_TRAILER_LINES: usize = 8;

pub(super) fn next(
    source: &mut Source<'_>,
    options: RuleOptions,
    path: &Path,
    notes: &mut Notes,
) -> Option<Record<GameRecord>> {
    let header = match source.next_line()? {
        Ok(line) => line,
        Err(failure) => return Some(Record::failed(failure.line, failure.message)),
    };
    let (mut body, mut bytes) = (Body::default(), 0);
    let mut problem = None;
    while let Some(line) = source.next_line() {
        let added = match line {
            Ok(line) if line.text.trim_start().starts_with(HEADER) => {
                source.give_back([line]);
                break;
            }
            Ok(line) => {
                bytes += line.text.len() + 1;
                body.add(line)
            }
            Err(failure) => Err(ReadError::new(failure.message)),
        };
        problem = problem.or(added.err());
        if bytes > MAX_RECORD_BYTES {
            problem = Some(ReadError::new(source.abandon(header.number).message));
            break;
        }
    }
    let game = size(&header.text)
        .and_then(|size| problem.map_or_else(|| body.finish(size, options, path, notes), Err));
    Some(Record::new(header.number, game))
}

/// Rows and columns.
fn size(header: &str) -> Result<(usize, usize), ReadError> {
    let size = header
        .trim()
        .strip_prefix(HEADER)
        .and_then(|rest| rest.split(',').next()?.split_once(['x', 'X']));
    match size.map(|(width, height)| (height.trim().parse(), width.trim().parse())) {
        Some((Ok(rows), Ok(cols))) => Ok((rows, cols)),
        _ => {
            refuse!("a PSQ file starts as in \"{HEADER} 15x15, 11:11, 0\", not {}", quoted(header))
        }
    }
}

#[derive(Default)]
struct Body {
    moves: Vec<(Option<Player>, Action)>,
    names: Vec<String>,
    /// The number before the league, and the league.
    league: Option<(i32, String)>,
    trailer_lines: usize,
}

impl Body {
    fn add(&mut self, line: Line) -> Result<(), ReadError> {
        let (text, number) = (line.text.trim(), line.number);
        let fields: Vec<_> = text.splitn(4, ',').collect();
        match fields.iter().map(|field| coordinate(field)).collect::<Vec<_>>()[..] {
            _ if text.is_empty() => return Ok(()),
            [Some(x), Some(y)] | [Some(x), Some(y), Some(_)] if self.trailer_lines == 0 => {
                self.moves.push((None, Action::Cell { row: y - 1, col: x - 1 }));
                return Ok(());
            }
            [Some(_), Some(_)] | [Some(_), Some(_), Some(_)] => {
                refuse!("line {number}: a move follows a line that is not one")
            }
            _ if self.trailer_lines == MAX_TRAILER_LINES => {
                refuse!("line {number}: too many lines follow the moves")
            }
            [Some(result @ 0..=2), None] if self.trailer_lines > 0 => {
                self.league = Some((result, fields[1].trim().to_ascii_lowercase()))
            }
            [Some(_)] => {}
            [Some(_), ..] | [_, Some(_), ..] => {
                refuse!("line {number}: {} is not a move, such as 8,8,0", quoted(text))
            }
            _ => self.names.push(text.into()),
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
    ) -> Result<GameRecord, ReadError> {
        let leagues = [
            ("freestyle", LineRule::Freestyle),
            ("standard", LineRule::Exact),
            ("renju", LineRule::Renju),
            ("caro", LineRule::Caro),
        ];
        let rule = self
            .league
            .as_ref()
            .and_then(|(_, league)| leagues.iter().find(|(name, _)| league.starts_with(name)));
        let rules = record_rules(options, Some(size), rule.map(|&(_, rule)| rule), notes)?;
        let recorded = self
            .league
            .and_then(|(result, _)| result_in_name(path).or((result == 0).then_some(Status::Draw)));
        Ok(GameRecord {
            moves: self.moves,
            recorded,
            players: self.names.try_into().ok(),
            ..GameRecord::new(rules)
        })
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
