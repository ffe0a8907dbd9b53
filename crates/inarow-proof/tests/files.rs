//! Proofs that were written by hand: stored ones, false ones, and hostile files.

use std::io::Write;

use inarow_proof::Proof;

fn text(rules: &str, position: &str, rest: &str) -> String {
    format!("inarow-proof 1\nrules layers=1 {rules}\nposition {position}\n{rest}\n")
}

fn reason(text: &str) -> &'static str {
    Proof::read(text.as_bytes()).unwrap().verify().map_or_else(|flaw| flaw.reason, |_| "holds")
}

const THREE: &str = "rows=3 cols=3 k=3 rule=freestyle first=x";
const FORK: &str =
    "value x_wins\nsymmetry 0 3 6 1 4 7 2 5 8\n1 play 1\n2 wait *:1@1\nstrategy x 1@1";

#[test]
fn version_one_opens_however_it_was_saved() {
    let plain = text(THREE, "XO./.X./..O x", FORK);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(plain.as_bytes()).unwrap();
    let typed = format!("\u{feff}# A note.\r\n\r\n{}", plain.replace('\n', " \r\n"));
    for bytes in [plain.as_bytes(), typed.as_bytes(), &packed.finish().unwrap()] {
        assert!(Proof::read(bytes).unwrap().verify().is_ok());
    }
    let draw = "value draw\n1 wait pairs 1-2\n2 play 0 pairs\nstrategy x 2\nstrategy o 1";
    assert_eq!(reason(&text("rows=1 cols=4 k=4 rule=exact first=x", ".... x", draw)), "holds");
}

#[test]
fn what_is_not_in_the_format_is_refused_with_its_line() {
    let good = text(THREE, "XO./.X./..O x", FORK);
    let faults = [
        ("proof 1", "proof 2", 1),
        ("rows=3 cols=3", "rows=4096 cols=4096", 2),
        ("first=x", "first=x wraps", 2),
        ("XO./.X./..O", "XO./.X./.O", 3),
        ("x_wins", "both", 4),
        (" 5 8", " 5", 5),
        ("1 play 1", "1 play 9", 6),
        ("1 play 1", "1 play 1 *:1", 6),
        ("1 play 1", "1 play 1 2,2:0", 6),
        ("2 wait", "3 wait", 7),
        ("*:1@1", "*:1@2", 7),
        ("*:1@1", "*:1 *:0", 7),
        ("x 1@1", "x 3", 8),
        ("x 1@1", "x 1@1\nstrategy x 1", 9),
    ];
    for (old, new, line) in faults {
        assert_eq!(Proof::read(good.replace(old, new).as_bytes()).unwrap_err().line, line, "{new}");
    }
    assert!(
        Proof::read(std::io::repeat(b'#')).is_err() && Proof::read(std::io::repeat(b'\n')).is_err()
    );
}

#[test]
fn a_false_symmetry_or_a_missing_strategy_fails() {
    let good = text(THREE, "XO./.X./..O x", FORK);
    assert!(reason(&good.replace("2 5 8", "2 8 5")).contains("symmetry"));
    assert!(reason(&good.replace("strategy x", "strategy o")).contains("unfinished"));
}

/// The checker tries the lowest cell first, and the nodes play from the other end.
#[test]
fn a_deep_file_is_refused() {
    let node = |at: usize| format!("{at} play {} *:{}\n", 1000 + at, at - 1);
    let rest = format!(
        "value draw\n{}strategy x 900\nstrategy o 1",
        String::from_iter((1..=900).map(node))
    );
    let deep = text(
        "rows=1 cols=2000 k=2000 rule=freestyle first=x misere",
        &(".".repeat(2000) + " x"),
        &rest,
    );
    assert!(reason(&deep).contains("longer than 600"));
}

#[test]
fn a_symmetry_of_the_cube_must_keep_every_line() {
    let verdict = |image: fn(usize) -> usize| {
        let places = Vec::from_iter((0..64).map(|place| image(place).to_string())).join(" ");
        let position = format!("XXX./OOO./{} x", ["...."; 14].join("/"));
        let rest = format!("value x_wins\nsymmetry {places}\nstrategy x 0");
        reason(
            &text("rows=4 cols=4 k=4 rule=freestyle first=x", &position, &rest)
                .replace("layers=1", "layers=4"),
        )
    };
    assert_eq!(verdict(|place| place ^ 0b01_01_01), "holds");
    assert!(
        verdict(|place| place ^ 0b01).contains("symmetry") && verdict(|_| 0).contains("symmetry")
    );
}
