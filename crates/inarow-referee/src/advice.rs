//! Advice for an input that is illegal as read, where one setting would make it legal. Legality never
//! chooses a reading; it only prompts a note.

use inarow::{Board, Legality, LineRule, MoveError, Player};
use inarow_formats::{GameRecord, Hint, Order, Problem, Reader, problem};

use crate::reread::reread;
use crate::verdict::Verdict;

/// How many legal records are kept, and as many illegal ones.
const SAMPLE: usize = 25;
const MAX_SAMPLE_CELLS: usize = 1024;
const OTHER_RULES: [LineRule; 3] = [LineRule::Exact, LineRule::Renju, LineRule::Caro];

/// The first few records of an input.
struct Sample<T> {
    illegal: Vec<T>,
    legal: Vec<T>,
}

impl<T> Default for Sample<T> {
    fn default() -> Self {
        Self { illegal: Vec::new(), legal: Vec::new() }
    }
}

impl<T> Sample<T> {
    fn add(&mut self, verdict: &Verdict, record: impl FnOnce() -> T) {
        let kept = if verdict.legal == Some(true) { &mut self.legal } else { &mut self.illegal };
        if verdict.legal.is_some()
            && kept.len() < SAMPLE
            && verdict.rules().cell_count() <= MAX_SAMPLE_CELLS
        {
            kept.push(record());
        }
    }

    /// Whether a change makes nearly all the illegal ones legal, and leaves the legal ones so. `test`
    /// gives `None` where it cannot tell.
    fn is_mended_by(&self, test: impl Fn(&T) -> Option<bool>) -> bool {
        [&self.illegal, &self.legal].into_iter().all(|records| {
            let mut failures = 0;
            records.iter().all(|record| {
                // One undecided board has used a whole search budget, so stop there.
                failures += test(record).map_or(SAMPLE, |legal| usize::from(!legal));
                10 * failures <= records.len()
            })
        })
    }
}

fn mended(hints: impl IntoIterator<Item = Hint>) -> Option<Problem> {
    let hints = Vec::from_iter(hints);
    let way = match hints.first()? {
        Hint::Order(Order::SmallBoards) => "one small board after another",
        _ => "another way",
    };
    let problem = problem!(Advice, "what is illegal here would be legal if it were read {way}");
    Some(hints.into_iter().fold(problem, Problem::with_hint))
}

/// Watches the verdicts of one input.
#[derive(Default)]
pub(crate) struct Advisor {
    boards: Sample<Board>,
    games: Sample<GameRecord>,
    seen: usize,
    /// How many games in a row were one move each.
    single_moves: u64,
}

impl Advisor {
    pub fn has_seen_enough(&self) -> bool {
        self.seen >= 2 * SAMPLE
    }

    pub fn watch_board(&mut self, verdict: &Verdict, reader: &mut Reader<'_>) {
        self.seen += 1;
        self.boards.add(verdict, || verdict.board().clone());
        if let Some(stated) = verdict.to_move.filter(|it| verdict.turn == Some(it.opponent())) {
            let [stated, due] = [stated, stated.opponent()].map(|it| verdict.side_name(it));
            reader.notes().once("turn", || {
                problem!(Advice, "the record has {stated} to move, but taking turns gives {due}")
                    .on_line(verdict.line)
            });
        }
    }

    /// Names the line rules under which a game, judged by an assumed one, would end as its record says.
    pub fn watch_game(&mut self, game: GameRecord, verdict: &Verdict, reader: &mut Reader<'_>) {
        if let Some(recorded) = game.recorded.filter(|&it| game.assumed && it != verdict.status) {
            let agrees = |hint: &Hint| {
                reread(&game, hint).is_some_and(|it| Verdict::of_record(&it).status == recorded)
            };
            let rule = verdict.rules().rule();
            let problem = problem!(
                Advice,
                "the recorded result is at odds with {rule}, which was assumed, but not with another rule"
            );
            let problem = OTHER_RULES
                .map(Hint::ThisRule)
                .into_iter()
                .filter(agrees)
                .fold(problem, Problem::with_hint);
            if !problem.hints().is_empty() {
                reader.notes().add(problem.on_line(verdict.line), false);
            }
        }
        self.single_moves = if game.moves.len() == 1 { self.single_moves + 1 } else { 0 };
        if self.single_moves == 3 && game.recorded.is_none() {
            let advice = "each line is read as a game of one move; put a game's moves on one line";
            reader.notes().add(problem!(Assumed, "{advice}"), true);
        }
        self.games.add(verdict, || game);
    }

    /// Adds the advice for a whole input.
    pub fn advise(&self, reader: &mut Reader<'_>) {
        if let Some((problem, routine)) = self.on_boards(reader).or_else(|| self.on_games()) {
            reader.notes().add(problem, routine);
        }
    }

    fn on_boards(&self, reader: &Reader<'_>) -> Option<(Problem, bool)> {
        let rules = self.boards.illegal.first()?.rules();
        let mends = |change: &dyn Fn(&Board) -> Option<Board>| {
            self.boards.is_mended_by(|board| {
                Some(change(board)?.legality())
                    .filter(|&it| it != Legality::Undecided)
                    .map(Legality::is_legal)
            })
        };
        let reorders = |order: &Order| {
            (*order != Order::SmallBoards || rules.ultimate())
                && mends(&|board| Some(order.board(board.codes().into(), board.rules())))
        };
        if let Some(problem) =
            mended(reader.other_orders().iter().copied().filter(reorders).map(Hint::Order))
        {
            return Some((problem, false));
        }
        // Programs that count their players from 0 often write -1 for empty.
        let numbers = reader.numbers();
        let signed = numbers.is_some_and(|marks| marks[2] == "-1");
        let mut codings = [[2, 0, 1], [2, 1, 0], [1, 2, 0], [1, 0, 2], [0, 2, 1]];
        codings.rotate_left(usize::from(!signed));
        let recodes = |coding: &[u8; 3]| {
            let recoded = |code: &u8| coding.iter().position(|old| old == code).unwrap_or(0) as u8;
            mends(&|board| {
                Board::from_codes(Vec::from_iter(board.codes().iter().map(recoded)), board.rules())
                    .ok()
            })
        };
        let recoded = numbers.and_then(|numbers| {
            let coding = codings.into_iter().find(recodes)?;
            Some(Hint::TheseCells(coding.map(|code| numbers[usize::from(code)].into())))
        });
        let other_first =
            mends(&Board::with_other_first).then(|| Hint::First(rules.first().opponent()));
        let hints = if signed { [recoded, other_first] } else { [other_first, recoded] };
        let (illegal, legal) = (self.boards.illegal.len(), self.boards.legal.len());
        let in_general = || {
            problem!(
                Advice[Hint::Cells],
                "most boards are impossible, so check the marks, their order and who began"
            )
        };
        let problem =
            mended(hints.into_iter().flatten()).or((illegal > legal.max(1)).then(in_general));
        // A lone impossible board is far more often meant as one.
        Some((problem?, illegal < 2))
    }

    fn on_games(&self) -> Option<(Problem, bool)> {
        let first = self.games.illegal.first()?;
        let hints = [
            Hint::Base(0),
            Hint::Base(1),
            Hint::SkipI,
            Hint::First(Player::O),
            Hint::Order(Order::SmallBoards),
        ];
        let rules = OTHER_RULES
            .map(Hint::ThisRule)
            .into_iter()
            .filter(|_| first.assumed && first.recorded.is_none());
        let mends = |hint: &Hint| {
            self.games.is_mended_by(|game| {
                reread(game, hint).map_or(Some(false), |it| Verdict::of_record(&it).legal)
            })
        };
        if let Some(hint) = hints.into_iter().chain(rules).find(mends) {
            let routine = matches!(hint, Hint::First(_));
            return Some((mended([hint])?, routine));
        }
        let is_off_board = Verdict::of_record(first).fault?.kind == MoveError::OffBoard.kind();
        let problem = problem!(Advice[Hint::Game("gomoku"), Hint::Game("connect4")], "no game was named, so these moves are taken for tic-tac-toe");
        (first.defaulted && is_off_board).then_some((problem, true))
    }
}
