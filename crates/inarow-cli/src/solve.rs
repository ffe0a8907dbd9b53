//! `inarow solve` and `inarow review`.

use inarow::{Board, Game, Player, Status};
use inarow_formats::{End, Hint, Problem, ProblemKind, Subject, Verdict, cell_name};
use inarow_solve::{Missed, MoveValue, ReviewedMove, Search, Solution};

use crate::args::{ReviewArgs, SolveArgs};
use crate::judge;
use crate::report::{Findings, Layout, Place, Report};
use crate::terminal;

const SOLVE_COUNTS: &[(&str, &str)] = &[
    ("x_will_win", "that X wins with perfect play"),
    ("o_will_win", "that O wins with perfect play"),
    ("will_draw", "drawn with perfect play"),
    ("unsolved", "unsolved"),
];
const REVIEW_COUNTS: &[(&str, &str)] = &[
    ("blunders", "blunders"),
    ("missed", "wins or blocks missed"),
    ("unsolved", "moves unsolved"),
];

pub fn solve(args: &SolveArgs) -> anyhow::Result<u8> {
    let rules = if args.moves { args.rules.for_games()? } else { args.rules.for_boards()? };
    let options = args.records.options(rules, Some(&args.boards), Some(&args.move_lists));
    let subject = if args.moves { Subject::Games } else { judge::boards(&options) };
    let layout = Layout { field: Some("solution"), counts: SOLVE_COUNTS, ..subject.into() };
    let (mut solver, mut search) = (args.search.solver(), args.search.search());
    (search.weak, search.all_moves) = (args.weak, args.all_moves);
    let mut examine = |verdict: &Verdict, place: Place<'_>| {
        let Some(game) = verdict.position(args.turn) else {
            let problem = Problem::new(ProblemKind::Advice, "it is not clear who moves")
                .with_hint(Hint::Turn);
            terminal::note(place.source, &problem.to_string());
            return Findings {
                json: "null".into(),
                counts: vec![0, 0, 0, 1],
                fails: true,
                ..Findings::default()
            };
        };
        let spinner = terminal::Spinner::default();
        let mut search = search;
        let tick = || spinner.tick();
        search.interrupt = Some(&tick);
        let solution = match verdict.status() {
            Status::Ongoing => solver.solve(&game, &search),
            ended => Solution::of_ended(ended, &search),
        };
        let is_puzzle =
            args.turn.is_some() || game.turn() != verdict.turn() && !verdict.status().is_over();
        Findings { is_puzzle, ..findings(verdict, &game, &solution, &search) }
    };
    if !args.empty {
        return judge::run(&args.inputs, args.report, layout, options, Some(&mut examine));
    }
    let board = Board::new(rules.resolve_without_board()?);
    let verdict = if args.moves {
        Verdict::of_game(&Game::new(board.rules()))
    } else {
        Verdict::of_board(board)
    };
    let (report, place) =
        (Report::new(args.report, layout)?, Place { line: 1, ..Place::default() });
    let added = report.add(place, &verdict, examine(&verdict, place));
    report.finish(added)
}

/// The winner's own moves in a win of so many plies.
fn moves_to_win(plies: usize) -> usize {
    plies.div_ceil(2)
}

/// Who will win, and with what move, in a sentence.
pub fn forecast(verdict: &Verdict, game: &Game, solution: &Solution) -> String {
    let best = solution.best.map(|cell| cell_name(cell, game.rules()));
    let with =
        |words: &str| best.as_ref().map(|best| format!("{words} {best}")).unwrap_or_default();
    let distance = match solution.plies.map(moves_to_win) {
        Some(1) => " in 1 move".into(),
        Some(moves) => format!(" in {moves} moves"),
        None => " with perfect play".into(),
    };
    let mover = game.turn().map_or("", |mover| verdict.side_name(mover));
    match solution.value.map(Status::winner) {
        Some(Some(winner)) if Some(winner) == game.turn() => {
            format!("{mover} wins{distance}{}.", with(", starting with"))
        }
        Some(Some(winner)) if solution.plies.is_some() => format!(
            "{} wins{distance}{}.",
            verdict.side_name(winner),
            with(&format!("; {mover} holds out longest with"))
        ),
        Some(Some(winner)) => format!(
            "{} wins{distance}{}.",
            verdict.side_name(winner),
            with(&format!("; {mover} may try"))
        ),
        Some(None) => {
            format!("It is a draw with perfect play{}.", with(&format!("; {mover} holds it with")))
        }
        None => format!("Unsolved{}.", with(&format!("; for {mover} the most promising move is"))),
    }
}

fn findings(verdict: &Verdict, game: &Game, solution: &Solution, search: &Search<'_>) -> Findings {
    let values =
        [Some(Status::Won(Player::X)), Some(Status::Won(Player::O)), Some(Status::Draw), None];
    let options = || solution.options.iter().flatten();
    let mut findings = Findings {
        json: serde_json::to_string(solution).unwrap_or_default(),
        counts: values.map(|value| u64::from(value == solution.value)).into(),
        fails: solution.value.is_none() || options().any(|option| option.value.is_none()),
        ..Findings::default()
    };
    let Some(mover) = game.turn().filter(|_| !verdict.status().is_over()) else { return findings };
    findings.sentences.push(forecast(verdict, game, solution));
    if let Some(line) = solution.forcing.as_ref().filter(|line| line.len() > 1) {
        let names = Vec::from_iter(line.iter().map(|&cell| cell_name(cell, game.rules())));
        findings.sentences.push(format!("Every reply is forced: {}.", names.join(" ")));
    }
    if search.all_moves {
        let label = |option: &MoveValue| {
            let moves =
                option.plies.map(|plies| moves_to_win(plies).to_string()).unwrap_or_default();
            match option.value.map(Status::winner) {
                Some(Some(winner)) => format!("{}{moves}", if winner == mover { 'W' } else { 'L' }),
                Some(None) => "=".into(),
                None => "?".into(),
            }
        };
        findings.labels = options().map(|option| (option.cell, label(option))).collect();
        let name = verdict.side_name(mover);
        findings.details.push(format!("For {name}: W wins and L loses in so many of the winner's moves, = draws, ? is unsolved."));
    }
    findings
}

pub fn review(args: &ReviewArgs) -> anyhow::Result<u8> {
    let options = args.records.options(args.rules.for_games()?, None, Some(&args.move_lists));
    let layout = Layout { field: Some("review"), counts: REVIEW_COUNTS, ..Subject::Games.into() };
    let (mut solver, search) = (args.search.solver(), args.search.search());
    let mut examine = |verdict: &Verdict, _: Place<'_>| {
        let game = verdict.game();
        let bar = terminal::progress(game.history().len() as u64, "{pos}/{len} moves");
        let moves = solver.review(&game, &search, |_| bar.inc(1));
        let count =
            |test: fn(&ReviewedMove) -> bool| moves.iter().filter(|it| test(it)).count() as u64;
        let unsolved = count(|it| it.blunder.is_none());
        Findings {
            json: serde_json::to_string(&moves).unwrap_or_default(),
            sentences: vec![turning_point(verdict, &moves)],
            details: moves.iter().filter_map(|it| remark(verdict, it)).collect(),
            counts: vec![
                count(|it| it.blunder == Some(true)),
                count(|it| it.missed.is_some()),
                unsolved,
            ],
            fails: unsolved > 0,
            ..Findings::default()
        }
    };
    judge::run(&args.inputs, args.report, layout, options, Some(&mut examine))
}

fn named(verdict: &Verdict, played: &ReviewedMove) -> String {
    let cell = played.cell.map_or("pass".into(), |cell| cell_name(cell, verdict.board().rules()));
    format!("{} ({} {cell})", played.number, verdict.side_name(played.player))
}

/// What was wrong with a move, if anything is known to be.
fn remark(verdict: &Verdict, played: &ReviewedMove) -> Option<String> {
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
    let faults = [fall, missed]
        .into_iter()
        .flatten()
        .reduce(|fall, missed| format!("{fall} and {missed}"))?;
    let best =
        played.best.map(|best| format!("; {} was right", cell_name(best, verdict.board().rules())));
    Some(format!("Move {} {faults}{}.", named(verdict, played), best.unwrap_or_default()))
}

/// The move that lost the game: the first after which the winner was winning to the end.
fn turning_point(verdict: &Verdict, moves: &[ReviewedMove]) -> String {
    let end = moves.last().and_then(|last| last.after);
    let decisive = moves.iter().rev().find(|it| it.before != end).filter(|_| end.is_some());
    let unsolved = moves.iter().filter(|it| it.blunder.is_none()).count();
    let doubt = if unsolved > 0 {
        format!("; {unsolved} of the moves are unsolved")
    } else {
        String::new()
    };
    let winner = end.and_then(Status::winner);
    if verdict.end() == Some(End::Forbidden) && winner != Some(Player::O) {
        return format!(
            "Review: move {}, on a forbidden point, lost the game{doubt}.",
            moves.len() + 1
        );
    }
    match (decisive, winner) {
        (Some(played), Some(_)) if played.blunder == Some(true) => {
            let loses = if verdict.status().is_over() {
                "lost the game"
            } else {
                "loses with perfect play"
            };
            format!("Review: move {} {loses}{doubt}.", named(verdict, played))
        }
        (Some(played), Some(winner)) => format!(
            "Review: {} is proven to win from move {} on{doubt}.",
            verdict.side_name(winner),
            named(verdict, played)
        ),
        (Some(played), None) if played.blunder == Some(true) => {
            format!("Review: move {} gave away the win{doubt}.", named(verdict, played))
        }
        (None, Some(winner)) => {
            format!("Review: {} was winning throughout.", verdict.side_name(winner))
        }
        _ => format!("Review: no move is proven to have decided the game{doubt}."),
    }
}
