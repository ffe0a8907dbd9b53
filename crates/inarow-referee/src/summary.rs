//! Counts of many verdicts.

use inarow::batch::{self, Codes};
use inarow::{Legality, Opening, Player, Rules, Status};
use inarow_formats::{Run, Subject};
use inarow_solve::Analysis;

use crate::found::Question;
use crate::verdict::Verdict;

/// Past this many, further rules are counted together, so that memory stays bounded.
const MOST_RULES: usize = 256;

/// What is asked of each record, which decides the counts of a summary and the columns of CSV.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    /// What the records are.
    pub subject: Subject,
    /// Whether each claims a result.
    pub has_claims: bool,
    /// What the solver is asked.
    pub question: Option<Question>,
}

/// Counts of many verdicts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The records that could not be read.
    pub unreadable: u64,
    /// The verdicts that are not [sound](Verdict::is_sound).
    pub unsound: u64,
    /// By status code.
    statuses: [u64; 5],
    illegal: u64,
    undecided: u64,
    disagrees: u64,
    unanswered: u64,
    /// Games that the board left open and the record ended.
    declared: u64,
    assumed: u64,
    /// By the code of the solution's value.
    values: [u64; 5],
    unsolved: u64,
    blunders: u64,
    missed: u64,
    decisive: u64,
    pub(crate) by_rules: Vec<RulesCount>,
}

/// The records that were judged under one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RulesCount {
    pub rules: (Rules, Opening),
    pub total: u64,
    pub assumed: u64,
}

impl Summary {
    /// Counts a verdict.
    pub fn add(&mut self, verdict: &Verdict) {
        let replay = verdict.replay();
        self.statuses[usize::from(verdict.status.code())] += 1;
        self.unsound += u64::from(!verdict.is_sound());
        self.illegal += u64::from(verdict.legal == Some(false));
        self.undecided += u64::from(verdict.legal.is_none());
        self.disagrees += u64::from(verdict.agrees() == Some(false));
        self.unanswered += u64::from(verdict.is_unanswered());
        self.declared +=
            u64::from(!verdict.status.is_over() && replay.is_some_and(|it| it.result.is_some()));
        self.add_rules(
            (verdict.rules(), verdict.opening),
            1,
            replay.is_some_and(|it| it.assumed).into(),
        );
        let Some(found) = &verdict.found else { return };
        let solved = verdict.solution().map(|it| it?.value);
        match solved.or(found.analysis.as_ref().map(|it| Analysis::value_of(it.as_ref()?.chance))) {
            Some(Some(value)) => self.values[usize::from(value.code())] += 1,
            Some(None) => self.unsolved += 1,
            None => {}
        }
        for played in found.review.iter().flatten() {
            self.blunders += u64::from(played.blunder == Some(true));
            self.missed += u64::from(played.missed.is_some());
            self.decisive += u64::from(played.decisive);
            self.unsolved += u64::from(played.blunder.is_none());
        }
    }

    /// Counts a run of boards, and gives the code of each one's status.
    pub fn add_run(&mut self, Run { rules, stated, cells, .. }: &Run) -> Vec<u8> {
        let opening = &stated.opening;
        let [mut statuses, mut legalities] =
            [(); 2].map(|()| vec![0; cells.len() / rules.cell_count()]);
        batch::status(*rules, cells, Codes::default(), &mut statuses)
            .and_then(|()| {
                batch::legality_under(*rules, *opening, cells, Codes::default(), &mut legalities)
            })
            .unwrap_or_else(|error| unreachable!("a run holds whole boards: {error}"));
        // Sums of bytes vectorise far better than sums of words.
        let count = |codes: &[u8], wanted: u8| -> u64 {
            let part =
                |codes: &[u8]| codes.iter().map(|&code| u8::from(code == wanted)).sum::<u8>();
            codes.chunks(128).map(|codes| u64::from(part(codes))).sum()
        };
        (0..).zip(&mut self.statuses).for_each(|(code, total)| *total += count(&statuses, code));
        let (illegal, undecided) =
            (count(&legalities, 0), count(&legalities, Legality::Undecided.code()));
        self.illegal += illegal;
        self.undecided += undecided;
        self.unsound += illegal + undecided;
        self.add_rules((*rules, *opening), statuses.len() as u64, 0);
        statuses
    }

    fn add_rules(&mut self, rules: (Rules, Opening), total: u64, assumed: u64) {
        self.assumed += assumed;
        let has_room = self.by_rules.len() < MOST_RULES;
        match self.by_rules.iter_mut().find(|count| count.rules == rules) {
            Some(count) => {
                (count.total, count.assumed) = (count.total + total, count.assumed + assumed)
            }
            None if has_room => self.by_rules.push(RulesCount { rules, total, assumed }),
            None => {}
        }
    }

    /// The records that were judged.
    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// Each count that `job` calls for after the total: its name, its words and its number.
    pub(crate) fn counts(&self, job: Job) -> Vec<(&'static str, &'static str, u64)> {
        let words = ["ongoing", "X wins", "O wins", "both", "draws"];
        let mut rows = Vec::from_iter(
            (0..5).map(|code| (Status::ALL[code].name(), words[code], self.statuses[code])),
        );
        let faults = [
            ("illegal", self.illegal),
            ("undecided", self.undecided),
            ("unreadable", self.unreadable),
        ];
        rows.extend(faults.map(|(name, count)| (name, name, count)));
        match job.subject {
            Subject::Boards => rows.extend(job.has_claims.then_some((
                "disagrees",
                "at odds with the claim",
                self.disagrees,
            ))),
            Subject::Games => rows.extend([
                ("disagrees", "at odds with the recorded result", self.disagrees),
                ("declared", "open on the board, but ended by the record", self.declared),
                ("assumed", "with the rule assumed", self.assumed),
            ]),
        }
        let valued = |value: Status| self.values[usize::from(value.code())];
        match job.question {
            Some(Question::Solve | Question::Analyse) => rows.extend([
                ("x_will_win", "that X wins with perfect play", valued(Status::Won(Player::X))),
                ("o_will_win", "that O wins with perfect play", valued(Status::Won(Player::O))),
                ("will_draw", "drawn with perfect play", valued(Status::Draw)),
                ("unsolved", "unsolved", self.unsolved),
            ]),
            Some(Question::Review { .. }) => rows.extend([
                ("blunders", "blunders", self.blunders),
                ("missed", "wins or blocks missed", self.missed),
                ("unsolved", "moves unsolved", self.unsolved),
                ("decisive", "games with a decisive move", self.decisive),
            ]),
            None => {}
        }
        rows.extend(job.has_claims.then_some((
            "unanswered",
            "with no claim made",
            self.unanswered,
        )));
        rows
    }
}
