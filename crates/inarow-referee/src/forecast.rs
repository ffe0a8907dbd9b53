//! Solutions and reviews in plain sentences. A distance is always in the winner's moves.

use inarow::{Cell, Player, Status};
use inarow_formats::End;
use inarow_solve::{Missed, MoveValue, ReviewedMove, Shortfall, Solution, Stop};

use crate::notation::cell_name;
use crate::sentences::{Sentence, Topic};
use crate::verdict::Verdict;

impl Verdict {
    /// In misère the last move is the loser's.
    fn moves_to_win(&self, plies: usize) -> usize {
        (plies + usize::from(!self.rules().misere())) / 2
    }

    /// The solution of an unfinished position, and who moves in it.
    pub(crate) fn open_solution(&self) -> Option<(&Solution, Player)> {
        Some((self.solution()??, self.mover()?))
    }

    /// A few characters for each move whose value was asked for, or for each candidate.
    pub fn labels(&self) -> Vec<(Cell, String)> {
        let Some((solution, mover)) = self.open_solution() else {
            return self.candidate_labels().collect();
        };
        let label = |option: &MoveValue| {
            let moves =
                option.plies.map(|plies| self.moves_to_win(plies).to_string()).unwrap_or_default();
            match option.value.map(Status::winner) {
                Some(Some(winner)) => format!("{}{moves}", if winner == mover { 'W' } else { 'L' }),
                Some(None) => "=".into(),
                None => "?".into(),
            }
        };
        solution.options.iter().flatten().map(|option| (option.cell, label(option))).collect()
    }

    /// What the solver found, if it was asked.
    pub(crate) fn findings(&self) -> Vec<Sentence> {
        let mut all = self.outlook();
        if let Some(moves) = self.reviewed() {
            all.extend(moves.iter().filter_map(|played| {
                Some(Sentence {
                    number: Some(played.number),
                    ..Topic::Mistake.says(self.mistake(played)?)
                })
            }));
            all.push(Topic::Review.says(format!("Review: {}", self.turning_point(moves))));
        } else if let Some((solution, mover)) = self.open_solution() {
            all.extend(solution.options.is_some().then(|| {
                let legend =
                    "W wins and L loses in so many of the winner's moves, = draws, ? is unsolved";
                Topic::Legend.says(format!("For {}: {legend}", self.side_name(mover)))
            }));
            all.push(Topic::Forecast.says(self.forecast(solution, mover)));
            let shortfall = self.solved().and_then(|it| it.shortfall);
            all.extend(shortfall.map(|it| Topic::Forecast.says(how_far(it))));
            let lead =
                if solution.forcing.is_some() { "Every reply is forced" } else { "It may go" };
            let line = solution.variation.as_ref().or(solution.forcing.as_ref());
            all.extend(
                line.filter(|line| line.len() > 1)
                    .map(|line| Topic::Variation.says(format!("{lead}: {}", self.spelled(line)))),
            );
        }
        all
    }

    pub(crate) fn spelled(&self, cells: &[Cell]) -> String {
        Vec::from_iter(cells.iter().map(|&cell| cell_name(cell, self.rules()))).join(" ")
    }

    /// Who will win, and with what move.
    fn forecast(&self, solution: &Solution, mover: Player) -> String {
        let distance = match solution.plies.map(|plies| self.moves_to_win(plies)) {
            Some(0) => "at once".into(),
            Some(1) => "in 1 move".into(),
            Some(moves) => format!("in {moves} moves"),
            None => "with perfect play".into(),
        };
        let (name, wins) =
            (self.side_name(mover), |winner| format!("{} wins {distance}", self.side_name(winner)));
        let (value, lead) = match solution.value.map(Status::winner) {
            Some(Some(winner)) if winner == mover => (wins(winner), ", starting with".into()),
            Some(Some(winner)) if solution.plies.is_some() => {
                (wins(winner), format!("; {name} holds out longest with"))
            }
            Some(Some(winner)) => (wins(winner), format!("; {name} may try")),
            Some(None) => {
                ("It is a draw with perfect play".into(), format!("; {name} holds it with"))
            }
            None => ("Unsolved".into(), format!("; for {name} the most promising move is")),
        };
        value
            + &solution
                .best
                .map(|best| format!("{lead} {}", self.spelled(&[best])))
                .unwrap_or_default()
    }

    fn named(&self, played: &ReviewedMove) -> String {
        let cell = played.cell.map_or("pass".into(), |cell| self.spelled(&[cell]));
        format!("{} ({} {cell})", played.number, self.side_name(played.player))
    }

    /// What was wrong with a move, if anything is known to be.
    fn mistake(&self, played: &ReviewedMove) -> Option<String> {
        let worth = |value: Option<Status>| match value.and_then(Status::winner) {
            Some(winner) if winner == played.player => "a win",
            Some(_) => "a loss",
            None => "a draw",
        };
        let fall = (played.blunder == Some(true))
            .then(|| format!("turns {} into {}", worth(played.before), worth(played.after)));
        let missed = played.missed.map(|missed| {
            if missed == Missed::Win { "misses a win at once" } else { "misses a block" }.to_owned()
        });
        if played.decisive && fall.is_none() {
            let missed = missed.map(|missed| format!(" {missed}")).unwrap_or_default();
            return Some(format!(
                "Move {}{missed}: lost by here at the latest",
                self.named(played)
            ));
        }
        let faults =
            fall.into_iter().chain(missed).reduce(|fall, missed| format!("{fall} and {missed}"))?;
        let best = played.best.map(|best| format!("; {} was right", self.spelled(&[best])));
        Some(format!("Move {} {faults}{}", self.named(played), best.unwrap_or_default()))
    }

    /// The move that lost the game: the first after which the winner was winning to the end.
    fn turning_point(&self, moves: &[ReviewedMove]) -> String {
        let end = moves.last().and_then(|last| last.after);
        let last_change = moves.iter().rev().find(|it| it.before != end).filter(|_| end.is_some());
        let winner = end.and_then(Status::winner);
        let finding = match (last_change, winner.map(|winner| self.side_name(winner))) {
            _ if self.end() == Some(End::Forbidden) && winner != Some(Player::O) => {
                format!("move {}, on a forbidden point, lost the game", moves.len() + 1)
            }
            (Some(played), Some(_)) if played.blunder == Some(true) => {
                let loses =
                    if self.status.is_over() { "lost the game" } else { "loses with perfect play" };
                format!("move {} {loses}", self.named(played))
            }
            (Some(played), _) if played.decisive => {
                let loser = self.side_name(played.player);
                format!("{loser} had lost by move {} at the latest", self.named(played))
            }
            (Some(played), Some(winner)) => {
                format!("{winner} is proven to win from move {} on", self.named(played))
            }
            (Some(played), None) if played.blunder == Some(true) => {
                format!("move {} gave away the win", self.named(played))
            }
            (None, Some(winner)) => format!("{winner} was winning throughout"),
            _ => "no move is proven to have decided the game".into(),
        };
        match moves.iter().filter(|it| it.blunder.is_none()).count() {
            0 => finding,
            1 => format!("{finding}; one move is unsolved"),
            unsolved => format!("{finding}; {unsolved} of the moves are unsolved"),
        }
    }
}

fn how_far(Shortfall { stop, quiet_plies, .. }: Shortfall) -> String {
    let why = match stop {
        Stop::Time => "The time ran out",
        Stop::Interrupt => "The search was interrupted",
        _ => "The position is beyond the reach of the searches for this game",
    };
    match quiet_plies / 2 {
        ..2 => why.into(),
        moves => format!("{why}; neither player can force a win within {moves} moves"),
    }
}
