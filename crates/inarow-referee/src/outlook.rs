//! Analyses and chances in plain sentences. Whatever is not proven is called an opinion.

use inarow::{Cell, Player, Status};
use inarow_solve::{Analysis, Candidate};

use crate::sentences::{Sentence, Topic};
use crate::verdict::Verdict;

/// A candidate's line is cut to so many moves.
const MOST_SPELLED: usize = 12;

/// X's chance as `player`'s whole percent. Only a proven result is 0 or 100.
pub fn percent(chance: f64, player: Player) -> u32 {
    let margin = u32::from(Analysis::value_of(chance).is_none());
    let percent = ((100.0 * chance + 0.5) as u32).clamp(margin, 100 - margin);
    if player == Player::X { percent } else { 100 - percent }
}

impl Verdict {
    /// The analysis of an unfinished position, and who moves in it.
    pub(crate) fn open_analysis(&self) -> Option<(&Analysis, Player)> {
        Some((self.analysis()?, self.mover()?))
    }

    /// Each candidate's place in the order.
    pub(crate) fn candidate_labels(&self) -> impl Iterator<Item = (Cell, String)> {
        let candidates = self.analysis().into_iter().flat_map(|it| &it.candidates);
        candidates.zip(1..).map(|(it, rank): (_, usize)| (it.cell, rank.to_string()))
    }

    /// Who stands better, if that was asked.
    pub(crate) fn outlook(&self) -> Vec<Sentence> {
        let mut all =
            Vec::from_iter(self.chances().map(|it| Topic::Chances.says(self.over_the_game(it))));
        let Some((analysis, mover)) = self.open_analysis() else { return all };
        if !analysis.candidates.is_empty() {
            let name = self.side_name(mover);
            all.push(Topic::Legend.says(format!("The numbers mark {name}'s best moves, in order")));
        }
        let ranked = analysis.candidates.iter().zip(1..);
        all.extend(ranked.map(|(it, rank)| Topic::Candidate.says(self.candidate(it, rank, mover))));
        all.push(Topic::Forecast.says(self.standing(analysis, mover)));
        all
    }

    fn proven(&self, value: Status) -> String {
        value
            .winner()
            .map_or("it is a draw".into(), |winner| format!("{} wins", self.side_name(winner)))
    }

    fn candidate(&self, candidate: &Candidate, rank: usize, mover: Player) -> String {
        let worth = match candidate.value {
            Some(value) => format!("proven: {}", self.proven(value)),
            None => format!(
                "opinion: {}% for {}",
                percent(candidate.chance, mover),
                self.side_name(mover)
            ),
        };
        let line = match &candidate.line[..candidate.line.len().min(MOST_SPELLED)] {
            [] | [_] => String::new(),
            line if line.len() < candidate.line.len() => {
                format!("; it may begin {}", self.spelled(line))
            }
            line => format!("; it may go {}", self.spelled(line)),
        };
        format!("{rank}. {} ({worth}){line}", self.spelled(&[candidate.cell]))
    }

    fn standing(&self, analysis: &Analysis, mover: Player) -> String {
        let best = analysis.candidates.first().map(|it| self.spelled(&[it.cell]));
        let (name, value) = (self.side_name(mover), Analysis::value_of(analysis.chance));
        let (standing, advice) = match value {
            Some(value) => {
                let advice = match value.winner() {
                    Some(winner) if winner == mover => format!("{name} does so with"),
                    Some(_) => format!("{name} may try"),
                    None => format!("{name} holds it with"),
                };
                (format!("Proven: {} with perfect play", self.proven(value)), advice)
            }
            None => {
                let leader = if analysis.chance > 0.5 { Player::X } else { Player::O };
                let (percent, leader) = (percent(analysis.chance, leader), self.side_name(leader));
                let lead = match percent {
                    ..55 => format!("the game is about even, and {leader}"),
                    _ => format!("{leader} stands better, and"),
                };
                (
                    format!("Opinion, not proof: {lead} can expect {percent}% of the points"),
                    format!("{name}'s best move seems to be"),
                )
            }
        };
        standing + &best.map(|best| format!("; {advice} {best}")).unwrap_or_default()
    }

    fn over_the_game(&self, chances: &[f64]) -> String {
        let spelled = |&chance: &f64| {
            let star = if Analysis::value_of(chance).is_some() { "*" } else { "" };
            format!("{}{star}", percent(chance, Player::X))
        };
        let (name, all) =
            (self.side_name(Player::X), Vec::from_iter(chances.iter().map(spelled)).join(" "));
        format!(
            "{name}'s chances in percent from the start, each an opinion unless * marks it as proven: {all}"
        )
    }
}
