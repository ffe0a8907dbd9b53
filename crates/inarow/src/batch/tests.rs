//! The kernels against the scan, at every SIMD level of this processor.

use fastrand::Rng;

use super::*;
use crate::LineRule;
use crate::methods::{scan, table};

fn levels() -> Vec<Level> {
    let best = best_level();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| core::mem::discriminant(level));
    levels
}

fn assert_agrees(rules: Rules, boards: &[Board], codes: Codes, offset: usize) {
    let expected: Vec<u8> = boards.iter().map(|board| scan(board).code()).collect();
    let mut cells = vec![0xAA; offset];
    cells.extend(boards.iter().flat_map(Board::codes).map(|&code| codes.0[usize::from(code)]));
    for level in levels() {
        let mut out = vec![9; offset + boards.len()];
        status_at(level, rules, &cells[offset..], codes, &mut out[offset..]).unwrap();
        for (i, board) in boards.iter().enumerate() {
            assert_eq!(out[offset + i], expected[i], "{level:?}, board {i}: {board:?}");
        }
    }
}

/// Scattered marks, then a few runs of about k, some of them blocked, wrapping round the edges.
fn random_board(rng: &mut Rng, rules: Rules) -> Board {
    let (size, cols, k) = (rules.cell_count(), rules.cols(), rules.k());
    let filled = [0, 0, 5, 30, 70, 98, 100][rng.usize(..7)];
    let mut codes: Vec<u8> =
        (0..size).map(|_| if rng.u8(..100) < filled { rng.u8(1..=2) } else { 0 }).collect();
    for _ in 0..rng.usize(..3) {
        let (code, step) = (rng.u8(1..=2), [1, cols - 1, cols, cols + 1][rng.usize(..4)]);
        let length = k + rng.usize(..3) - 1;
        let start = rng.usize(..size.saturating_sub(step * length.saturating_sub(1)).max(1));
        let ends = [rng.bool(), rng.bool()].map(|blocked| if blocked { 3 - code } else { 0 });
        let run = [ends[0]].into_iter().chain(vec![code; length]).chain([ends[1]]);
        for (i, code) in run.enumerate() {
            if let Some(cell) = codes.get_mut((start + i * step).wrapping_sub(step)) {
                *cell = code;
            }
        }
    }
    Board::from_codes(codes, rules).unwrap()
}

#[test]
fn every_three_by_three_board() {
    let rules = Rules::TIC_TAC_TOE;
    let boards: Vec<_> = (0..19_683).map(|key| table::board(key, rules).unwrap()).collect();
    assert_agrees(rules, &boards, Codes::default(), 0);
    assert_agrees(rules, &boards, Codes::new(b'.', b'X', b'O').unwrap(), 3);
}

#[test]
fn random_boards_of_random_rules() {
    let mut shapes = vec![(1, 1), (1, 2), (2, 1), (6, 7), (15, 15), (19, 19), (20, 20), (23, 23)];
    for size in
        [8, 21, 22, 32, 33, 62, 63, 64, 65, 127, 128, 129, 192, 255, 256, 257, 384, 511, 512, 513]
    {
        shapes.extend([(1, size), (size, 1), (3, size), (size, 2)]);
        let cols =
            (2..size).filter(|cols| size % cols == 0).min_by_key(|cols: &usize| cols.abs_diff(12));
        shapes.extend(cols.map(|cols| (size / cols, cols)));
    }
    let mut rng = Rng::with_seed(1);
    shapes.extend((0..150).map(|_| (rng.usize(1..=24), rng.usize(1..=24))));
    shapes.push((70, 70));
    for (rows, cols) in shapes {
        for rule in [LineRule::Freestyle, LineRule::Exact, LineRule::Caro, LineRule::Renju] {
            let longest = [rows.max(cols), rows.min(cols), rows.max(cols).min(6)][rng.usize(..3)];
            let k = if rule == LineRule::Renju { 5 } else { rng.usize(1..=longest) };
            let Ok(rules) = Rules::new(rows, cols, k).and_then(|rules| rules.with_rule(rule))
            else {
                assert!(rule == LineRule::Renju && rows.max(cols) < 5);
                continue;
            };
            let count = rng.usize(..=if rules.cell_count() > 128 { 40 } else { 200 });
            let boards: Vec<_> = (0..count).map(|_| random_board(&mut rng, rules)).collect();
            let codes =
                [Codes::default(), Codes([1, 0, 255]), Codes([128, 255, 0])][rng.usize(..3)];
            assert_agrees(rules, &boards, codes, 2 * rng.usize(..32) + 1);
            for board in &boards {
                assert_eq!(board.status(), scan(board), "{board:?}");
            }
        }
    }
}

#[test]
fn runs_across_strips_and_bands() {
    let mut rng = Rng::with_seed(3);
    for (rows, cols) in [(600, 17), (70, 64), (66, 65), (140, 124), (135, 200), (30, 1100)] {
        for k in
            [2, 5, 13, 24, 25, 32, 40, 64, 65, 129].into_iter().filter(|&k| k <= rows.max(cols))
        {
            let rules = Rules::new(rows, cols, k).unwrap();
            let boards: Vec<_> = (0..16).map(|_| random_board(&mut rng, rules)).collect();
            assert_agrees(rules, &boards, Codes::default(), 1);
        }
    }
}

#[test]
fn every_batch_length() {
    let mut rng = Rng::with_seed(2);
    for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU] {
        let boards: Vec<_> = (0..if rules.k() == 3 { 500 } else { 200 })
            .map(|_| random_board(&mut rng, rules))
            .collect();
        for count in 0..=boards.len() {
            assert_agrees(rules, &boards[..count], Codes::default(), count | 1);
        }
    }
}

#[test]
fn a_bad_byte_is_found_wherever_it_is() {
    let large = Rules::new(25, 25, 5).unwrap();
    for (rules, boards) in
        [(Rules::TIC_TAC_TOE, 470), (Rules::CONNECT_FOUR, 70), (Rules::GOMOKU, 19), (large, 2)]
    {
        let size = rules.cell_count();
        let (mut cells, mut out) = (vec![0; boards * size], vec![0; boards]);
        for at in 0..cells.len() {
            cells[at] = 3;
            let cell = Cell::new(at % size / rules.cols(), at % rules.cols());
            let expected = Err(BatchError::Byte { board: at / size, cell, byte: 3 });
            for level in levels() {
                assert_eq!(status_at(level, rules, &cells, Codes::default(), &mut out), expected);
            }
            assert_eq!(legality(rules, &cells, Codes::default(), &mut out), expected);
            cells[at] = 0;
        }
    }
}

#[test]
fn only_the_three_codes_pass() {
    let consecutive = [[0, 1, 2], [0, 1, 255], [2, 0, 1], [255, 254, 0], [127, 128, 129]];
    for codes in consecutive.into_iter().chain([[0, 1, 3], [0, 2, 254], *b".XO"]).map(Codes) {
        for (level, byte) in levels().into_iter().flat_map(|l| (0..=255).map(move |b| (l, b))) {
            let mut cells = [codes.0[0]; 42];
            cells[20] = byte;
            let result = status_at(level, Rules::CONNECT_FOUR, &cells, codes, &mut [0]);
            assert_eq!(result.is_ok(), codes.0.contains(&byte), "{level:?}, {codes:?}, {byte}");
        }
    }
}

#[test]
fn wrong_lengths_and_codes_are_errors() {
    for judge in [status, legality] {
        for (cells, boards) in [(8, 1), (10, 1), (18, 1), (9, 0), (0, 1)] {
            let result =
                judge(Rules::TIC_TAC_TOE, &vec![0; cells], Codes::default(), &mut vec![0; boards]);
            assert_eq!(result, Err(BatchError::Length { cells, boards, cell_count: 9 }));
        }
    }
    for [empty, x, o] in [[0, 0, 1], [0, 1, 0], [1, 0, 0]] {
        assert_eq!(Codes::new(empty, x, o), Err(BatchError::SameCodes));
    }
}

#[test]
fn boards_up_to_twenty_by_twenty_take_the_kernel_across_boards() {
    for side in 2..=20 {
        assert!(Plan::new(Rules::new(side, side, side.min(5)).unwrap()).is_some());
    }
}
