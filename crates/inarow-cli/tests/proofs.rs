//! `prove`, `verify` and `--proof`.

mod common;

use std::fs;

use common::run;

#[test]
fn a_proof_is_verified_and_played_by() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("four.proof.gz");
    let (file, rules) = (path.to_str().unwrap(), ["--rows", "6", "--cols", "5", "-k", "4"]);
    assert_eq!(run(&[&["prove", "--empty", "--to", file], &rules[..]].concat(), "").code, 0);
    assert_eq!(fs::read(file).unwrap()[0], 0x1f);
    let report = &run(&["verify", "--output", "json", file], "").json()[0];
    assert_eq!(
        (&report["valid"], &report["value"], &report["turn"]),
        (&true.into(), &"x_wins".into(), &"x".into())
    );
    let solved = run(
        &[&["solve", "--empty", "--time", "0", "--output", "json", "--proof", file], &rules[..]]
            .concat(),
        "",
    );
    assert_eq!(solved.json()[0]["solution"]["value"], "x_wins");
    let cells = String::from_iter(
        "cbdae".chars().flat_map(|col| (1..=6).map(move |row| format!("{col}{row}\n"))),
    );
    assert!(run(&["play", "--time", "0", "--proof", file], cells).out.contains("X wins"));
    assert!(run(&["play", "--game", "connect4", "--proof", file], "").err.contains("other rules"));
}

#[test]
fn no_file_is_lost_and_no_false_proof_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let file = path.to_str().unwrap();
    fs::write(file, "my notes").unwrap();
    assert_eq!(
        [run(&["prove", "--empty", "--to", file], "").code, run(&["verify", file], "").code],
        [2, 2]
    );
    assert_eq!(fs::read_to_string(file).unwrap(), "my notes");
    fs::remove_file(file).unwrap();
    assert_eq!(run(&["prove", "XO./.X./..O", "--to", file], "").code, 0);
    let proof = fs::read_to_string(file).unwrap();
    assert!(run(&["prove", "--empty", "--to", file], "").err.contains("another position"));
    assert_eq!(fs::read_to_string(file).unwrap(), proof);

    fs::write(file, proof.replace("strategy x 1", "")).unwrap();
    assert!(run(&["verify", file], "").out.contains("unfinished"));
    assert_eq!(run(&["prove", "XO./.X./..O", "--to", file], "").code, 0);

    fs::write(file, proof.replace("x_wins", "o_wins").replace("strategy x", "strategy o")).unwrap();
    let refused = run(&["verify", "--output", "json", file], "");
    assert_eq!((refused.code, &refused.json()[0]["value"]), (1, &serde_json::Value::Null));
    assert_eq!(run(&["solve", "--proof", file, "XO./.X./..O"], "").code, 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_finished_board_has_a_proof_with_no_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("won");
    let proven = run(&["prove", "XXX/OO./...", "--to", path.to_str().unwrap()], "");
    assert!(proven.out.starts_with("The proof holds: X wins on XXX/OO./..."), "{}", proven.err);
}
