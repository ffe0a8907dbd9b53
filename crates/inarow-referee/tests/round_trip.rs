//! Seeded random boards and games, written in many ways, read back as themselves.

use fastrand::Rng;
use inarow::{Board, Cell, Game, Player, Rules};
use inarow_formats::fits_only_minus_one_as_empty;
use inarow_referee::{
    CsvWriter, Input, Job, Picture, ReadOptions, Referee, RuleOptions, Subject, Unread, Verdict,
    cell_name, written,
};

fn read(text: &[u8], subject: Subject, rules: RuleOptions) -> Vec<Result<Verdict, Unread>> {
    Referee::new(Input::bytes(text), subject, ReadOptions { rules, ..ReadOptions::default() })
        .collect()
}

/// A name, and how to write a board's rows of `X`, `O` and `.`.
type Spelling = (&'static str, fn(&[Vec<char>]) -> String);

fn joined(rows: &[Vec<char>], marks: [&str; 3], between: &str, ends: [&str; 2]) -> Vec<String> {
    let mark = |&c: &char| marks[".XO".find(c).unwrap()];
    let row = |row: &Vec<char>| row.iter().map(mark).collect::<Vec<_>>().join(between);
    rows.iter().map(|cells| format!("{}{}{}", ends[0], row(cells), ends[1])).collect()
}

fn plain(rows: &[Vec<char>], marks: [&str; 3], between: &str) -> Vec<String> {
    joined(rows, marks, between, ["", ""])
}

const DOTS: [&str; 3] = [".", "X", "O"];
const SPACES: [&str; 3] = [" ", "X", "O"];
const NUMBERS: [&str; 3] = ["0", "1", "2"];

const GRIDS: [Spelling; 14] = [
    ("canonical", |rows| plain(rows, DOTS, "").join("/")),
    ("bare", |rows| plain(rows, ["-", "x", "o"], "").join("\n")),
    ("spaced", |rows| joined(rows, ["_", "X", "O"], " ", ["    ", ""]).join("\r\n")),
    ("ruled", |rows| joined(rows, SPACES, " | ", [" ", " "]).join("\n---+---+---\n")),
    ("boxed", |rows| {
        let rule = format!("+{}", "---+".repeat(rows[0].len()));
        let body = joined(rows, SPACES, " │ ", ["│ ", " │"]).join(&format!("\n{rule}\n"));
        format!("{rule}\n{body}\n{rule}")
    }),
    ("emoji", |rows| plain(rows, ["⬜", "❌", "⭕"], "").join("\n")),
    ("discs", |rows| plain(rows, ["⚪", "🔴", "🟡"], "").join("\n")),
    ("stones", |rows| plain(rows, [".", "B", "W"], " ").join("\n")),
    ("signed", |rows| plain(rows, [" 0", " 1", "-1"], " ").join("\n")),
    ("tabbed", |rows| plain(rows, DOTS, "\t").join("\n")),
    ("JSON", |rows| {
        format!("[{}]", joined(rows, ["null", "\"X\"", "\"O\""], ",", ["[", "]"]).join(","))
    }),
    ("strings", |rows| format!("[{}]", joined(rows, SPACES, "", ["'", "'"]).join(", "))),
    ("NumPy", |rows| {
        format!("[{}]", joined(rows, ["0.", "1.", "2."], " ", ["[", "]"]).join("\n "))
    }),
    ("object", |rows| {
        format!("{{\"id\": 7, \"board\": [{}]}}", plain(rows, NUMBERS, ",").join(","))
    }),
];

const ROWS: [Spelling; 5] = [
    ("flat", |rows| plain(rows, DOTS, "").concat()),
    ("commas", |rows| plain(rows, ["b", "x", "o"], ",").join(",") + ",positive"),
    ("semicolons", |rows| format!("game;{}", plain(rows, ["", "X", "O"], ";").join(";"))),
    ("tabs", |rows| plain(rows, NUMBERS, "\t").join("\t")),
    ("quoted", |rows| plain(rows, ["\"empty\"", "\"red\"", "\"yellow\""], ",").join(",")),
];

fn usual_rules(rng: &mut Rng) -> Rules {
    let shapes = [(3, 3), (3, 3), (4, 4), (5, 5), (6, 7), (20, 20), (15, 15), (19, 19)];
    let (rows, cols) = shapes[rng.usize(..shapes.len())];
    Rules::by_shape(rows, cols).unwrap()
}

/// Any arrangement that has both marks.
fn random_board(rng: &mut Rng, rules: Rules) -> Board {
    let filled = rng.u8(..=100);
    let code = |_| if rng.u8(..100) < filled { rng.u8(1..=2) } else { 0 };
    let mut codes: Vec<u8> = (0..rules.cell_count()).map(code).collect();
    codes.iter_mut().zip([1, 2]).for_each(|(code, mark)| *code = mark);
    rng.shuffle(&mut codes);
    Board::from_codes(codes, rules).unwrap()
}

fn spelled(board: &Board, (_, write): Spelling) -> String {
    write(&board.to_string().split('/').map(|row| row.chars().collect()).collect::<Vec<_>>())
}

fn assert_reads(text: &str, rules: RuleOptions, expected: &[Board]) {
    let read = read(text.as_bytes(), Subject::Boards, rules).into_iter();
    let boards: Result<Vec<_>, _> =
        read.map(|it| it.map(|it| it.board().clone()).map_err(|it| it.problem)).collect();
    assert_eq!(boards.as_deref(), Ok(expected), "\n{text}");
}

#[test]
fn every_spelling_of_one_board_or_many() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let rules = usual_rules(&mut rng);
        let boards: Vec<_> = (0..1 + round % 3).map(|_| random_board(&mut rng, rules)).collect();
        let spellings = GRIDS.map(|grid| (grid, "\n\n")).into_iter();
        for (spelling, between) in spellings.chain(ROWS.map(|row| (row, "\n"))) {
            let is_in_doubt = |board: &Board| fits_only_minus_one_as_empty(board.codes());
            if spelling.0 == "signed" && boards.iter().any(is_in_doubt) {
                continue;
            }
            let texts: Vec<_> = boards.iter().map(|board| spelled(board, spelling)).collect();
            assert_reads(&texts.join(between), RuleOptions::default(), &boards);
        }
    }
}

#[test]
fn whatever_we_write_reads_back() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1000 {
        let (rules, options) = if round % 2 == 0 {
            (usual_rules(&mut rng), RuleOptions::default())
        } else {
            let (rows, cols) = (rng.usize(1..=30), rng.usize(1..=30));
            let rules = Rules::new(rows, cols, rng.usize(1..=rows.max(cols).min(5))).unwrap();
            let rules = rules.with_gravity(rng.bool()).unwrap();
            (rules, rules.into())
        };
        let board = if round % 10 < 2 { Board::new(rules) } else { random_board(&mut rng, rules) };
        let verdict = Verdict::of_board(board.clone());
        let job = Job { subject: Subject::Boards, has_claims: false, question: None };
        let texts = [
            written(|out| verdict.write_drawing(out, Picture::default())),
            written(|out| verdict.write_drawing(out, Picture { colour: true, no_answer: false })),
            written(|out| verdict.write_json(out)),
            written(|out| CsvWriter::new(out, job, &verdict.extra, false)?.write(out, &verdict)),
            Ok(board.to_string()),
        ];
        for text in texts {
            assert_reads(&text.unwrap(), options, std::slice::from_ref(&board));
        }
    }
}

#[test]
fn a_verdict_is_whole_in_its_json() {
    let records = [
        (
            Subject::Boards,
            r#"{"id": [7], "board": "RR./YY./R..", "gravity": true, "turn": "x", "said": "none"}"#,
        ),
        (Subject::Boards, r#"{"board": "O../.../...", "first": "either", "said": ""}"#),
        (
            Subject::Games,
            r#"{"red": "ana", "yellow": "kim", "game": "connect4", "moves": "4444444", "recorded": "draw", "said": "red"}"#,
        ),
        (Subject::Games, "(;RU[renju]RE[W+T]SZ[7]AB[db][dc][bd][cd]PL[B];B[dd])"),
        (Subject::Games, "(;RU[exact]AB[hh]PL[W];W[];W[ii])"),
        (Subject::Games, "(;RU[exact]RE[B+R];B[hh])"),
    ];
    for (subject, text) in records {
        let claim = text.contains("said").then(|| "said".into());
        let options = ReadOptions { claim, ..ReadOptions::default() };
        let verdict = Referee::new(Input::text(text).named("a"), subject, options).only().unwrap();
        let again = Verdict::from_json(&written(|out| verdict.write_json(out)).unwrap()).unwrap();
        // Unlike `==`, this sees every field.
        assert_eq!(format!("{again:?}"), format!("{verdict:?}"));
        assert_eq!(again.game(), verdict.game());
    }
}

#[test]
fn every_format_of_a_game() {
    let mut rng = Rng::with_seed(3);
    for rules in [Rules::GOMOKU, Rules::RENJU, Rules::CARO, Rules::CONNECT_FOUR].repeat(25) {
        let mut game = Game::new(rules);
        for _ in 0..rng.usize(3..150) {
            rng.choice(Vec::from_iter(game.legal_moves())).map(|cell| game.play(cell));
        }
        let each = |write: &dyn Fn(Player, Cell) -> String, between: &str| {
            let turns = [Player::X, Player::O].into_iter().cycle().zip(game.history());
            let moves = turns.map(|(player, turn)| write(player, turn.cell().unwrap()));
            moves.collect::<Vec<_>>().join(between)
        };
        let letter = |index: usize| char::from(b'a' + index as u8);
        let node = |player, cell: Cell| {
            format!(";{}[{}{}]", ["B", "W"][player as usize], letter(cell.col), letter(cell.row))
        };
        let psq = |_, cell: Cell| format!("{},{},0", cell.col + 1, cell.row + 1);
        let mut texts = vec![
            each(&|_, cell| cell_name(cell, rules), ""),
            each(&|_, cell| cell_name(cell, rules).to_uppercase(), ", "),
            format!("[{}]", each(&|_, cell| format!("[{}, {}]", cell.row, cell.col), ",\n ")),
            format!("(;GM[4]C[a \\] b]{})", each(&node, "\n")),
            format!("Piskvorky 15x15, 11:11, 0\r\n{}\r\n-1\r\n", each(&psq, "\r\n")),
        ];
        if rules.gravity() {
            texts.push(each(&|_, cell| (cell.col + 1).to_string(), ""));
            texts.push(format!("{{\"moves\": [{}]}}", each(&|_, cell| cell.col.to_string(), ",")));
        }
        let verdict = Verdict::of_game(game);
        let sgf = written(|out| verdict.write_sgf(out)).unwrap();
        let texts = texts.into_iter().map(|text| (text, rules.into()));
        for (text, rules) in texts.chain([(sgf, RuleOptions::default())]) {
            let [again] = read(text.as_bytes(), Subject::Games, rules).try_into().unwrap();
            assert_eq!(again.unwrap(), verdict, "{text}");
        }
    }
}

#[test]
fn damaged_text_never_panics_and_makes_nothing_up() {
    let mut rng = Rng::with_seed(4);
    let games =
        ["(;SZ[9]AB[aa:bb];W[cc](;B[])(;B[dd]))", "Piskvorky 9x9, 1:1, 0\n1,1,0\n", "a1 b2"];
    for _ in 0..20_000 {
        let board = random_board(&mut rng, Rules::TIC_TAC_TOE);
        let spelling = rng.choice(GRIDS.iter().chain(&ROWS).collect::<Vec<_>>()).unwrap();
        let text =
            if rng.u8(..4) > 0 { &*spelled(&board, *spelling) } else { games[rng.usize(..3)] };
        let (copies, slips) = (rng.usize(1..3), rng.usize(1..4));
        let mut bytes = vec![text; copies].join("\n\n").into_bytes();
        for _ in 0..slips {
            let at = rng.usize(..bytes.len());
            let byte = *rng.choice(b" \n\r\t,;:|/[](){}\"'\\#%@-+=.019abxXO\xe2\x00").unwrap();
            bytes.splice(at..at + rng.usize(..2), rng.bool().then_some(byte));
        }
        // A slip adds at most one mark, and every record has its place.
        let (records, shown) = (
            read(&bytes, Subject::Boards, RuleOptions::default()),
            String::from_utf8_lossy(&bytes),
        );
        let marks = |board: &Board| board.count(Player::X) + board.count(Player::O);
        let found: usize = records.iter().flatten().map(|verdict| marks(verdict.board())).sum();
        assert!(found <= copies * marks(&board) + slips, "{shown}");
        let lines = Vec::from_iter(
            records.iter().map(|it| it.as_ref().map_or_else(|it| it.line, |it| it.line)),
        );
        let last = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        assert!(lines.is_sorted() && lines.iter().all(|line| (1..=last).contains(line)), "{shown}");
        let games = read(&bytes, Subject::Games, RuleOptions::default());
        assert!(
            !games.is_empty() && games.iter().flatten().all(|it| it.game().board() == it.board()),
            "{shown}"
        );
    }
}
