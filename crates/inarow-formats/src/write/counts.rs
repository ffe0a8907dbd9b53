//! Summaries and standings, as text, JSON or CSV.

use std::io::{self, Write};

use inarow::Status;

use super::csv::{Subject, escaped};
use super::json::{Field, Fields, RulesJson, write_line, write_value};
use super::text::rules_in_words;
use crate::names::printable;
use crate::standings::Standings;
use crate::summary::Summary;

/// How a table of counts is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// For people.
    Text,
    /// One object a line.
    Json,
    /// A header and rows.
    Csv,
}

#[derive(serde::Serialize)]
struct Share {
    #[serde(flatten)]
    rules: RulesJson,
    total: u64,
    assumed: u64,
}

impl Summary {
    /// Writes the counts, and after them the caller's own: each a name, its words and its count.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(
        &self,
        mut out: impl Write,
        style: Style,
        subject: Subject,
        more: &[(&str, &str, u64)],
    ) -> io::Result<()> {
        let games = subject == Subject::Games;
        let noun = |count: u64| {
            [["boards", "board"], ["games", "game"]][usize::from(games)][usize::from(count == 1)]
        };
        let mut rows = vec![("total", noun(self.total()), self.total())];
        let words = ["ongoing", "X wins", "O wins", "both", "draws"];
        rows.extend(
            (0..5).map(|code| (Status::ALL[code].name(), words[code], self.statuses[code])),
        );
        let faults = [
            ("illegal", self.illegal),
            ("undecided", self.undecided),
            ("unreadable", self.unreadable),
        ];
        rows.extend(faults.map(|(name, count)| (name, name, count)));
        match subject {
            Subject::Boards => {}
            Subject::ClaimedBoards => {
                rows.push(("disagrees", "at odds with the claim", self.disagrees))
            }
            Subject::Games => rows.extend([
                ("disagrees", "at odds with the recorded result", self.disagrees),
                ("declared", "open on the board, but ended by the record", self.declared),
                ("assumed", "with the rule assumed", self.assumed),
            ]),
        }
        rows.extend(more);
        let shares = self.by_rules.iter().map(|it| Share {
            rules: RulesJson::new(it.rules, it.either),
            total: it.total,
            assumed: it.assumed,
        });
        let shares = serde_json::to_string(&Vec::from_iter(shares))?;
        match style {
            Style::Json => {
                let mut fields: Fields<'_> =
                    rows.iter().map(|row| (row.0, Field::Number(row.2))).collect();
                fields.extend(games.then_some(("rules", Field::Made(&shares))));
                write_line(&mut out, &fields)
            }
            Style::Csv => {
                let names = rows.iter().map(|row| row.0).chain(games.then_some("rules"));
                let counts =
                    rows.iter().map(|row| row.2.to_string()).chain(games.then(|| escaped(&shares)));
                writeln!(
                    out,
                    "{}\n{}",
                    Vec::from_iter(names).join(","),
                    Vec::from_iter(counts).join(",")
                )
            }
            Style::Text => {
                let width = rows.iter().map(|row| row.2).max().unwrap_or(0).to_string().len();
                rows.iter()
                    .try_for_each(|(_, words, count)| writeln!(out, "{count:>width$} {words}"))?;
                for share in &self.by_rules {
                    let rules = rules_in_words(
                        share.rules,
                        (!share.either).then(|| share.rules.first().to_string()).as_deref(),
                    );
                    let assumed = if share.assumed > 0 {
                        format!(", {} assumed", share.assumed)
                    } else {
                        String::new()
                    };
                    writeln!(
                        out,
                        "Rules: {rules} ({} {}{assumed}).",
                        share.total,
                        noun(share.total)
                    )?;
                }
                match self.total() - self.by_rules.iter().map(|share| share.total).sum::<u64>() {
                    0 => Ok(()),
                    rest => writeln!(out, "Other rules: {rest} {}.", noun(rest)),
                }
            }
        }
    }
}

impl Standings {
    /// Writes the table, most points first.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, mut out: impl Write, style: Style) -> io::Result<()> {
        let rows = self.rows();
        let width = rows
            .iter()
            .map(|row| printable(&row.player).chars().count())
            .max()
            .unwrap_or(0)
            .clamp(6, 60);
        match style {
            Style::Text => {
                writeln!(out, "{:width$}  games  wins  draws  losses  points", "player")?
            }
            Style::Csv => writeln!(out, "player,games,wins,draws,losses,points")?,
            Style::Json => {}
        }
        for row in &rows {
            let crate::Standing { player, games, wins, draws, losses, points } = row;
            match style {
                Style::Text => write!(
                    out,
                    "{:width$}{games:7}{wins:6}{draws:7}{losses:8}{points:8.1}",
                    printable(player)
                )?,
                Style::Csv => {
                    write!(out, "{},{games},{wins},{draws},{losses},{points}", escaped(player))?
                }
                Style::Json => write_value(&mut out, row)?,
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
