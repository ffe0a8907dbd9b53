//! A game of self-play as one line of text: the rule, the side of the board, k, the winner's code, and the moves.
//! A move is its point. Where it was searched, the score follows after a colon, and then the engine's choice
//! after another if a different move was played.

use std::fmt;

use inarow::{Board, LineRule, Player, Rules};

use crate::threats::position::{Point, Position};

pub struct Move {
    pub played: Point,
    /// The engine's score for the mover, and its choice.
    pub searched: Option<(i32, Point)>,
}

pub struct Record {
    pub rules: Rules,
    pub winner: Option<Player>,
    pub moves: Vec<Move>,
}

impl Record {
    pub fn start(&self) -> Position {
        Position::new(&Board::new(self.rules), Player::X)
    }

    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let rule: LineRule = words.next()?.parse().ok()?;
        let side = words.next()?.parse().ok()?;
        let rules =
            Rules::new(side, side, words.next()?.parse().ok()?).ok()?.with_rule(rule).ok()?;
        let code: u8 = words.next()?.parse().ok()?;
        let winner = [Player::X, Player::O].into_iter().find(|it| it.code() == code);
        let parse_move = |word: &str| {
            let mut parts = word.split(':');
            let played = parts.next()?.parse().ok()?;
            let Some(score) = parts.next() else { return Some(Move { played, searched: None }) };
            let best = parts.next().map_or(Ok(played), str::parse).ok()?;
            Some(Move { played, searched: Some((score.parse().ok()?, best)) })
        };
        Some(Self { rules, winner, moves: words.map(parse_move).collect::<Option<_>>()? })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = self.winner.map_or(0, Player::code);
        write!(f, "{} {} {} {winner}", self.rules.rule(), self.rules.rows(), self.rules.k())?;
        self.moves.iter().try_for_each(|&Move { played, searched }| match searched {
            None => write!(f, " {played}"),
            Some((score, best)) if best == played => write!(f, " {played}:{score}"),
            Some((score, best)) => write!(f, " {played}:{score}:{best}"),
        })
    }
}
