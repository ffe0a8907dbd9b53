//! Summaries and standings, as text, JSON or CSV.

use std::io::{self, Write};

use inarow_formats::{Subject, printable};
use serde::Serialize;

use super::csv::Row;
use super::json::{Fields, Object, RulesJson, write_value};
use crate::sentences::rules_in_words;
use crate::standings::{Standing, Standings};
use crate::summary::{Job, RulesCount, Summary};

/// How a table of counts is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For people.
    Text,
    /// One object a line.
    Json,
    /// A header and rows.
    Csv,
}

#[derive(Serialize)]
struct RulesCountJson {
    #[serde(flatten)]
    rules: RulesJson,
    total: u64,
    assumed: u64,
}

impl Summary {
    /// Writes the counts that `job` calls for.
    pub fn write(&self, out: &mut impl Write, style: Style, job: Job) -> io::Result<()> {
        match style {
            Style::Json => {
                let mut object = Object::new(out);
                self.write_fields(&mut object, job).and(object.close())
            }
            Style::Csv => {
                let names =
                    Vec::from_iter(self.counts(job).into_iter().map(|count| count.0)).join(",");
                writeln!(
                    out,
                    "total,{names}{}",
                    if job.subject == Subject::Games { ",rules" } else { "" }
                )?;
                let mut row = Row::new(out);
                self.write_fields(&mut row, job).and(row.close())
            }
            Style::Text => self.write_text(out, job),
        }
    }

    fn write_fields(&self, to: &mut impl Fields, job: Job) -> io::Result<()> {
        to.value("total", &self.total())?;
        self.counts(job).into_iter().try_for_each(|(name, _, count)| to.value(name, &count))?;
        let json = |&RulesCount { rules, total, assumed }| RulesCountJson {
            rules: RulesJson::new(rules),
            total,
            assumed,
        };
        match job.subject {
            Subject::Games => to.value("rules", &Vec::from_iter(self.by_rules.iter().map(json))),
            Subject::Boards => Ok(()),
        }
    }

    fn write_text(&self, out: &mut impl Write, job: Job) -> io::Result<()> {
        let (counts, total) = (self.counts(job), self.total());
        let records =
            |count: u64| format!("{}{}", job.subject.noun(), if count == 1 { "" } else { "s" });
        let width = counts.iter().map(|count| count.2).fold(total, u64::max).to_string().len();
        writeln!(out, "{total:>width$} {}", records(total))?;
        counts.iter().try_for_each(|(_, words, count)| writeln!(out, "{count:>width$} {words}"))?;
        for &RulesCount { rules: (rules, opening), total, assumed } in &self.by_rules {
            let rules = rules_in_words(rules, opening, &rules.first().to_string());
            let assumed = if assumed > 0 { format!(", {assumed} assumed") } else { String::new() };
            writeln!(out, "Rules: {rules} ({total} {}{assumed}).", records(total))?;
        }
        match total - self.by_rules.iter().map(|count| count.total).sum::<u64>() {
            0 => Ok(()),
            rest => writeln!(out, "Other rules: {rest} {}.", records(rest)),
        }
    }
}

impl Standings {
    /// Writes the table, most points first.
    pub fn write(&self, out: &mut impl Write, style: Style) -> io::Result<()> {
        let rows = self.rows();
        let width = rows
            .iter()
            .map(|row| printable(&row.player).chars().count())
            .fold(6, usize::max)
            .min(60);
        match style {
            Style::Text => {
                writeln!(out, "{:width$}  games  wins  draws  losses  points", "player")?
            }
            Style::Csv => writeln!(out, "player,games,wins,draws,losses,points")?,
            Style::Json => {}
        }
        for row @ Standing { player, games, wins, draws, losses, points } in &rows {
            match style {
                Style::Text => write!(
                    out,
                    "{:width$}{games:7}{wins:6}{draws:7}{losses:8}{points:8.1}",
                    printable(player)
                )?,
                Style::Csv => {
                    Row::new(out).text("player", Some(player))?;
                    write!(out, ",{games},{wins},{draws},{losses},{points}")?;
                }
                Style::Json => write_value(out, row)?,
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
