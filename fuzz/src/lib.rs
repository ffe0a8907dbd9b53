//! What must hold for any bytes: no panic, at least one record, and output that reads back.

use inarow::{Board, Rules};
use inarow_formats::{
    BoardOptions, BoardReader, GameReader, Input, Order, Origin, Referee, RuleOptions, Verdict,
};

/// The first byte picks the flags, and the rest is the input.
fn flags_and_input(data: &[u8]) -> (u8, RuleOptions, &[u8]) {
    let (&flags, input) = data.split_first().unwrap_or((&0, &[]));
    let mut rules = RuleOptions::default();
    match flags % 8 {
        1 => rules.game = Some(Rules::CONNECT_FOUR),
        2 => rules.game = Some(Rules::RENJU),
        3 => rules.k = Some(2),
        4 => rules = Rules::new(2, 3, 2).unwrap().into(),
        _ => {}
    }
    (flags, rules, input)
}

/// Reads boards, from an input that begins with `start`.
pub fn boards(start: &str, data: &[u8]) {
    let mut options = BoardOptions::default();
    let (flags, input);
    (flags, options.rules, input) = flags_and_input(data);
    options.cells = (flags & 0x18 == 0x18).then(|| "2,1,0".parse().unwrap());
    options.columns = (flags & 0xe0 == 0xe0).then_some(2..=10);
    options.order = if flags & 0xe0 == 0x80 { Order::ColumnsUp } else { Order::Rows };
    let input = [start.as_bytes(), input].concat();
    let records: Vec<_> = BoardReader::new(&input[..], options).collect();
    assert!(!records.is_empty());
    for board in records.into_iter().filter_map(|record| record.content.ok()) {
        // A legality search on a larger board is bounded, but too slow to fuzz.
        if board.rules().cell_count() <= 42 {
            let judge =
                if flags & 8 > 0 { Verdict::of_board_either_first } else { Verdict::of_board };
            assert_reads_back(&judge(board));
        }
    }
}

/// Reads games, from a file of this name that begins with `start`.
pub fn games(name: &str, start: &str, data: &[u8]) {
    let mut options = BoardOptions::default();
    let (flags, input);
    (flags, options.rules, input) = flags_and_input(data);
    (options.base, options.skip_i) = ((flags & 8 > 0).then_some(flags >> 4 & 1), flags & 0x20 > 0);
    options.claim = (flags & 0xc0 == 0xc0).then(|| "result".into());
    let input = [start.as_bytes(), input].concat();
    let records =
        Vec::from_iter(Referee::of_games(Input::bytes(&input[..]).named(name), options).take(20));
    assert!(!records.is_empty());
    for verdict in records.into_iter().filter_map(|record| record.content.ok()) {
        let mut sgf = Vec::new();
        if verdict.board().rules().cell_count() <= 400 && verdict.write_sgf(&mut sgf).is_ok() {
            assert_reads_back(&verdict);
            let again = GameReader::new(&sgf[..], RuleOptions::default(), None).next().unwrap();
            let again = Verdict::of_record(again.content.unwrap());
            assert_eq!((again.game(), again.status()), (verdict.game(), verdict.status()));
        }
    }
}

fn assert_reads_back(verdict: &Verdict) {
    let [mut json, mut drawing] = [const { Vec::new() }; 2];
    verdict.write_json(&mut json, Origin::new(None, 1)).unwrap();
    verdict.write_drawing(&mut drawing).unwrap();
    assert!(!verdict.sentences().concat().contains(char::is_control));
    for text in [json, drawing] {
        let mut options = BoardOptions::default();
        options.rules = verdict.board().rules().into();
        let read = BoardReader::new(&text[..], options).map(|record| record.content.unwrap());
        assert_eq!(read.collect::<Vec<Board>>(), std::slice::from_ref(verdict.board()));
    }
}
