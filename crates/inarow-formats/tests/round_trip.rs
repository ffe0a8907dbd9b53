//! Seeded random boards and games, written in many ways, read back as themselves.

use fastrand::Rng;
use inarow::{Board, Cell, Game, Player, Rules};
use inarow_formats::{
    BoardOptions, BoardReader, CsvWriter, GameReader, Origin, RuleOptions, Verdict, cell_name,
};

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
    let shapes = [(3, 3), (3, 3), (4, 4), (5, 5), (6, 7), (8, 8), (15, 15), (19, 19)];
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
    let mut options = BoardOptions::default();
    options.rules = rules;
    let read: Result<Vec<_>, _> =
        BoardReader::new(text.as_bytes(), options).map(|record| record.content).collect();
    assert_eq!(read.as_deref(), Ok(expected), "\n{text}");
}

#[test]
fn every_spelling_of_one_board_or_many() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let rules = usual_rules(&mut rng);
        let boards: Vec<_> = (0..1 + round % 3).map(|_| random_board(&mut rng, rules)).collect();
        let spellings = GRIDS.map(|grid| (grid, "\n\n")).into_iter();
        for (spelling, between) in spellings.chain(ROWS.map(|row| (row, "\n"))) {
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
        let (verdict, origin) = (Verdict::of_board(board.clone()), Origin::new(None, 1));
        let [mut drawing, mut coloured, mut json, mut csv] = [const { Vec::new() }; 4];
        verdict.write_drawing(&mut drawing).unwrap();
        verdict.write_drawing_in_colour(&mut coloured).unwrap();
        coloured.extend(format!("\n{}", verdict.sentences().join("\n")).bytes());
        verdict.write_json(&mut json, origin).unwrap();
        let writer = CsvWriter::for_boards(&mut csv, Vec::new()).unwrap();
        writer.write(&mut csv, origin, &[], Ok(&verdict)).unwrap();
        for text in [drawing, coloured, json, csv, board.to_string().into()] {
            assert_reads(str::from_utf8(&text).unwrap(), options, std::slice::from_ref(&board));
        }
        assert_eq!(Verdict::from_stored(&verdict.to_stored()), Ok(verdict));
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
        let mut sgf = Vec::new();
        Verdict::of_game(&game).write_sgf(&mut sgf).unwrap();
        let again = GameReader::new(&sgf[..], RuleOptions::default(), None).next().unwrap();
        assert_eq!(Verdict::of_record(again.content.unwrap()).game(), game);
        for text in texts {
            let records = GameReader::new(text.as_bytes(), rules.into(), None);
            let read: Vec<_> = records.map(|game| game.content.map(Verdict::of_record)).collect();
            assert_eq!(read, [Ok(Verdict::of_game(&game))], "{text}");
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
            if rng.u8(..4) > 0 { &spelled(&board, *spelling) } else { games[rng.usize(..3)] };
        let mut bytes = text.repeat(rng.usize(1..3)).into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            let byte = *rng.choice(b" \n\r\t,;:|/[](){}\"'\\#%@-+=.019abxXO\xe2\x00").unwrap();
            bytes.splice(at..at + rng.usize(..2), rng.bool().then_some(byte));
        }
        // No mark is made up, and every record has its place.
        let written =
            bytes.iter().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).count();
        let records: Vec<_> = BoardReader::new(&bytes[..], BoardOptions::default()).collect();
        let boards = records.iter().filter_map(|record| record.content.as_ref().ok());
        let marks: usize =
            boards.map(|board| board.count(Player::X) + board.count(Player::O)).sum();
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        assert!(marks <= written && records.is_sorted_by_key(|record| record.line), "{bytes:?}");
        assert!(records.iter().all(|record| (1..=lines).contains(&record.line)), "{bytes:?}");
        let games = GameReader::new(&bytes[..], RuleOptions::default(), None);
        let verdicts: Vec<_> = games.map(|game| game.content.map(Verdict::of_record)).collect();
        let mut verdicts = verdicts.iter().flatten();
        assert!(verdicts.all(|verdict| verdict.game().board() == verdict.board()), "{bytes:?}");
    }
}
