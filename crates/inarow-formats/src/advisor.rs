//! Advice for an input that is illegal as read, where one setting would make it legal. Legality never
//! chooses a reading; it only prompts a note.

use inarow::{Board, Legality, LineRule, Player};

use crate::game_record::GameRecord;
use crate::problem::{Hint, Order, Problem, problem};
use crate::read::ReadOptions;
use crate::read::shape::in_order;
use crate::record::Notes;
use crate::verdict::Verdict;

/// How many legal records are kept, and as many illegal ones.
const SAMPLE: usize = 25;
const MAX_SAMPLE_CELLS: usize = 1024;

/// The first few records of an input: the illegal ones, and the legal.
pub(crate) struct Sample<T>([Vec<T>; 2]);

impl<T: Clone> Sample<T> {
    pub fn new() -> Self {
        Self([Vec::new(), Vec::new()])
    }

    pub fn add(&mut self, record: &T, verdict: &Verdict) {
        let small = verdict.board().rules().cell_count() <= MAX_SAMPLE_CELLS;
        if let Some(kept) = verdict.legal().map(|legal| &mut self.0[usize::from(legal)])
            && kept.len() < SAMPLE
            && small
        {
            kept.push(record.clone());
        }
    }

    /// Whether a change makes nearly all the illegal ones legal, and leaves the legal ones so. `test`
    /// gives `None` where it cannot tell.
    fn is_mended_by(&self, test: impl Fn(&T) -> Option<bool>) -> bool {
        let nearly_all = |records: &Vec<T>| {
            let mut failures = 0;
            records.iter().all(|record| {
                // One undecided board has used a whole search budget, so stop there.
                failures += test(record).map_or(SAMPLE, |legal| usize::from(!legal));
                10 * failures <= records.len()
            })
        };
        !self.0[0].is_empty() && self.0.iter().all(nearly_all)
    }
}

/// The advice, if there are any hints.
fn mended(hints: impl IntoIterator<Item = Hint>) -> Option<Problem> {
    let problem =
        problem!(Advice, "what is illegal here would be legal if it were read another way");
    Some(hints.into_iter().fold(problem, Problem::with_hint)).filter(|it| !it.hints().is_empty())
}

impl Sample<Board> {
    /// `numbers` are the spellings of empty, X and O, if they are numbers.
    pub fn advise(&self, options: &ReadOptions, numbers: Option<[&str; 3]>, notes: &mut Notes) {
        let Some(rules) = self.0[0].first().map(Board::rules) else { return };
        let mends = |change: &dyn Fn(&Board) -> Option<Board>| {
            self.is_mended_by(|board| match change(board)?.legality() {
                Legality::Undecided => None,
                legality => Some(legality.is_legal()),
            })
        };
        let reorders = |&order: &Order| {
            options.order == Order::Rows
                && !(order == Order::ColumnsUp && notes.saw_rows)
                && mends(&|board| Some(in_order(board.codes().into(), board.rules(), order)))
        };
        if let Some(problem) =
            mended([Order::RowsUp, Order::ColumnsUp].into_iter().filter(reorders).map(Hint::Order))
        {
            return notes.add(problem, false);
        }
        let recoding = |order: [u8; 3]| {
            let new_code =
                move |code: &u8| order.iter().position(|old| old == code).unwrap_or(0) as u8;
            mends(&|board| {
                Board::from_codes(Vec::from_iter(board.codes().iter().map(new_code)), board.rules())
                    .ok()
            })
            .then(|| {
                Some(Hint::TheseCells(
                    order
                        .map(|code| numbers.map(|it| it[usize::from(code)].into()))
                        .map(Option::unwrap_or_default),
                ))
            })?
        };
        let other_first =
            mends(&Board::with_other_first).then(|| Hint::First(rules.first().opponent()));
        // Programs that count their players from 0 often write -1 for empty.
        let signed = numbers.is_some_and(|marks| marks[2] == "-1");
        let orders = [[2, 0, 1], [2, 1, 0], [1, 2, 0], [1, 0, 2], [0, 2, 1]];
        let orders = orders
            .into_iter()
            .cycle()
            .skip(usize::from(!signed))
            .take(5)
            .filter(|_| numbers.is_some());
        let recoded = orders.filter_map(recoding).next();
        let [illegal, legal] = self.0.each_ref().map(Vec::len);
        let hints = if signed { [recoded, other_first] } else { [other_first, recoded] };
        match mended(hints.into_iter().flatten()) {
            // A lone impossible board is far more often meant as one.
            Some(problem) => notes.add(problem, illegal < 2),
            None if illegal > 1 && illegal > legal => {
                let problem = problem!(
                    Advice[Hint::Cells],
                    "most boards are impossible, so check the marks, their order and who began"
                );
                notes.add(problem, false);
            }
            None => {}
        }
    }
}

impl Sample<GameRecord> {
    pub fn advise(&self, notes: &mut Notes) {
        let Some(first) = self.0[0].first() else { return };
        let hints = [Hint::Base(0), Hint::Base(1), Hint::SkipI, Hint::First(Player::O)];
        let rules = LINE_RULES
            .map(Hint::ThisRule)
            .into_iter()
            .filter(|_| first.assumed && first.recorded.is_none());
        let mends = |hint: &Hint| {
            self.is_mended_by(|game| {
                game.reread(hint).map_or(Some(false), |game| Verdict::of_record(game).legal())
            })
        };
        let is_off_board = || {
            Verdict::of_borrowed_record(first).fault().is_some_and(|it| it.kind() == "off_board")
        };
        if let Some(hint) = hints.into_iter().chain(rules).find(mends) {
            let routine = matches!(hint, Hint::First(_));
            mended([hint]).into_iter().for_each(|problem| notes.add(problem, routine));
        } else if first.defaulted && is_off_board() {
            let games = ["gomoku", "connect4"].map(Hint::Game);
            notes.add(problem!(Advice[games[0].clone(), games[1].clone()], "no game was named, so these moves are taken for tic-tac-toe"), true);
        }
    }
}

const LINE_RULES: [LineRule; 3] = [LineRule::Exact, LineRule::Renju, LineRule::Caro];

/// Names the line rules under which a game, judged by an assumed one, would end as its record says.
pub(crate) fn advise_on_rule(game: &GameRecord, verdict: &Verdict, line: u64, notes: &mut Notes) {
    let Some(recorded) =
        verdict.recorded().filter(|&recorded| game.assumed && recorded != verdict.status())
    else {
        return;
    };
    let agrees = |hint: &Hint| {
        game.reread(hint).is_some_and(|game| Verdict::of_record(game).status() == recorded)
    };
    let hints: Vec<_> = LINE_RULES.map(Hint::ThisRule).into_iter().filter(agrees).collect();
    if !hints.is_empty() {
        let rule = verdict.board().rules().rule();
        let problem = problem!(
            Advice,
            "the recorded result is at odds with {rule}, which was assumed, but not with another rule"
        );
        notes.add(hints.into_iter().fold(problem, Problem::with_hint).on_line(line), false);
    }
}

/// Mentions a board whose record names one player to move, and whose marks the other.
pub(crate) fn remark_on_turn(verdict: &Verdict, line: u64, notes: &mut Notes) {
    let stated = verdict.details.stated_turn;
    if let Some(stated) = stated.filter(|it| verdict.turn() == Some(it.opponent())) {
        notes.once("turn", || {
            let [stated, due] = [stated, stated.opponent()].map(|it| verdict.side_name(it));
            problem!(Advice, "the record has {stated} to move, but taking turns gives {due}")
                .on_line(line)
        });
    }
}
