//! Counts of many verdicts.

use inarow::batch::{self, Codes};
use inarow::{Legality, Opening, Rules};

use crate::verdict::Verdict;

/// Past this many, further rules are counted together, so that memory stays bounded.
const MOST_RULES: usize = 256;

/// Counts of many verdicts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// By status code.
    pub(crate) statuses: [u64; 5],
    pub(crate) illegal: u64,
    pub(crate) undecided: u64,
    pub(crate) unreadable: u64,
    pub(crate) disagrees: u64,
    /// Games that the board left open and the record ended.
    pub(crate) declared: u64,
    pub(crate) assumed: u64,
    pub(crate) by_rules: Vec<Share>,
}

/// The records that were judged under one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub rules: Rules,
    pub either: bool,
    pub total: u64,
    pub assumed: u64,
}

impl Summary {
    /// Counts a verdict.
    pub fn add(&mut self, verdict: &Verdict) {
        self.statuses[usize::from(verdict.status.code())] += 1;
        self.illegal += u64::from(verdict.legal == Some(false));
        self.undecided += u64::from(verdict.legal.is_none());
        self.disagrees += u64::from(verdict.agrees() == Some(false));
        let recorded = verdict.replay.as_ref().and_then(|replay| replay.recorded);
        self.declared += u64::from(!verdict.status.is_over() && recorded.is_some());
        self.add_share(verdict.board.rules(), verdict.either, 1, verdict.details.assumed.into());
    }

    /// Counts a record that could not be read.
    pub fn add_unreadable(&mut self) {
        self.unreadable += 1;
    }

    /// Counts whole boards, given as their codes end to end.
    pub(crate) fn add_boards(&mut self, rules: Rules, opening: Opening, cells: &[u8]) {
        let mut codes = vec![0; cells.len() / rules.cell_count()];
        // Sums of bytes vectorise far better than sums of words.
        let count = |codes: &[u8], wanted: u8| -> u64 {
            let part =
                |codes: &[u8]| codes.iter().map(|&code| u8::from(code == wanted)).sum::<u8>();
            codes.chunks(128).map(|codes| u64::from(part(codes))).sum()
        };
        if codes.is_empty() {
            return;
        }
        let whole = |result: Result<_, _>| result.unwrap_or_else(|error| unreachable!("{error}"));
        whole(batch::status(rules, cells, Codes::default(), &mut codes));
        (0..).zip(&mut self.statuses).for_each(|(code, total)| *total += count(&codes, code));
        whole(batch::legality_under(rules, opening, cells, Codes::default(), &mut codes));
        self.illegal += count(&codes, 0);
        self.undecided += count(&codes, Legality::Undecided.code());
        self.add_share(rules, opening == Opening::Either, codes.len() as u64, 0);
    }

    fn add_share(&mut self, rules: Rules, either: bool, total: u64, assumed: u64) {
        self.assumed += assumed;
        let room = self.by_rules.len() < MOST_RULES;
        match self.by_rules.iter_mut().find(|share| (share.rules, share.either) == (rules, either))
        {
            Some(share) => {
                (share.total, share.assumed) = (share.total + total, share.assumed + assumed)
            }
            None if room => self.by_rules.push(Share { rules, either, total, assumed }),
            None => {}
        }
    }

    /// The records that were judged.
    pub fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// The records that could not be read.
    pub fn unreadable(&self) -> u64 {
        self.unreadable
    }

    /// Whether every record was shown to be legal, and none is at odds with its result or claim.
    pub fn is_clean(&self) -> bool {
        self.illegal + self.undecided + self.disagrees == 0
    }
}
