//! What `--summary` prints and `--strict` tests.

use std::io::{self, Write};

use inarow::{Rules, Status};
use inarow_formats::Verdict;

use crate::args::Output;

const MOST_RULES_NAMED: usize = 8;

#[derive(Default)]
pub struct Counts {
    /// By status code.
    pub statuses: [u64; 5],
    pub illegal: u64,
    pub undecided: u64,
    pub unreadable: u64,
    pub disagrees: u64,
    rules: Vec<Rules>,
}

impl Counts {
    pub fn add(&mut self, verdict: &Verdict) {
        self.statuses[usize::from(verdict.status().code())] += 1;
        self.illegal += u64::from(verdict.legal() == Some(false));
        self.undecided += u64::from(verdict.legal().is_none());
        self.disagrees += u64::from(verdict.agrees() == Some(false));
        self.add_rules(verdict.board().rules());
    }

    /// Adds the status and legality codes of a batch.
    pub fn add_codes(&mut self, rules: Rules, statuses: &[u8], legalities: &[u8]) {
        // Sums of bytes vectorise far better than sums of words.
        let count = |codes: &[u8], wanted: u8| -> u64 {
            codes
                .chunks(128)
                .map(|codes| {
                    u64::from(codes.iter().map(|&code| u8::from(code == wanted)).sum::<u8>())
                })
                .sum()
        };
        (0..).zip(&mut self.statuses).for_each(|(code, total)| *total += count(statuses, code));
        self.illegal += count(legalities, 0);
        self.undecided += count(legalities, 2);
        self.add_rules(rules);
    }

    fn add_rules(&mut self, rules: Rules) {
        if self.rules.len() <= MOST_RULES_NAMED && !self.rules.contains(&rules) {
            self.rules.push(rules);
        }
    }

    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    pub fn write(
        &self,
        mut out: impl Write,
        output: Output,
        games: bool,
        either_first: bool,
    ) -> io::Result<()> {
        let words = ["ongoing", "X wins", "O wins", "both", "draws"];
        let noun = if games { ["games", "game"] } else { ["boards", "board"] };
        let mut rows = vec![("total", noun[usize::from(self.total() == 1)], self.total())];
        rows.extend(
            (0..5).map(|code| (Status::ALL[code].name(), words[code], self.statuses[code])),
        );
        let others = [
            ("illegal", self.illegal),
            ("undecided", self.undecided),
            ("unreadable", self.unreadable),
        ];
        rows.extend(others.map(|(name, count)| (name, name, count)));
        rows.extend(games.then_some((
            "disagrees",
            "at odds with the recorded result",
            self.disagrees,
        )));
        let joined = |part: fn(&str, u64) -> String| {
            rows.iter().map(|&(name, _, count)| part(name, count)).collect::<Vec<_>>().join(",")
        };
        match output {
            Output::Json => {
                writeln!(out, "{{{}}}", joined(|name, count| format!("\"{name}\":{count}")))
            }
            Output::Csv => writeln!(
                out,
                "{}\n{}",
                joined(|name, _| name.into()),
                joined(|_, count| count.to_string())
            ),
            Output::Text | Output::Svg => {
                let width = self.total().max(self.unreadable).to_string().len();
                rows.iter()
                    .try_for_each(|(_, words, count)| writeln!(out, "{count:>width$} {words}"))?;
                for rules in self.rules.iter().take(MOST_RULES_NAMED) {
                    let rules = rules.to_string();
                    writeln!(
                        out,
                        "Rules: {}.",
                        if either_first { rules.replace("X first", "either first") } else { rules }
                    )?;
                }
                if self.rules.len() > MOST_RULES_NAMED {
                    writeln!(out, "And other rules.")
                } else {
                    Ok(())
                }
            }
        }
    }
}
