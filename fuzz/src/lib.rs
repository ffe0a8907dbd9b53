//! What must hold for any bytes: no panic, at least one record, and output that reads back.

use inarow::Rules;
use inarow_referee::{
    Input, Picture, ReadOptions, Referee, Subject, Verdict, read_options, written,
};
use serde_json::{Value, json};

/// Reads boards, from an input that begins with `start`. The first byte of `data` picks the options.
pub fn boards(start: &str, data: &[u8]) {
    let flags = data.first().copied().unwrap_or(0);
    let options = [
        ("cells", (flags & 0x18 == 0x18).then(|| json!([2, 1, 0]))),
        ("first", (flags & 0x18 == 0x08).then(|| json!("either"))),
        ("columns", (flags & 0xe0 == 0xe0).then(|| json!([2, 10]))),
        ("order", (flags & 0xe0 == 0x80).then(|| json!("columns-up"))),
    ];
    read("", start, data, Subject::Boards, options).iter().for_each(assert_reads_back);
}

/// Reads games, from a file of this name that begins with `start`.
pub fn games(name: &str, start: &str, data: &[u8]) {
    let flags = data.first().copied().unwrap_or(0);
    let options = [
        ("base", (flags & 8 > 0).then(|| json!(flags >> 4 & 1))),
        ("skip_i", Some(json!(flags & 0x20 > 0))),
        ("claim", (flags & 0xc0 == 0xc0).then(|| json!("result"))),
    ];
    for verdict in read(name, start, data, Subject::Games, options) {
        assert_reads_back(&verdict);
        let texts = [written(|out| verdict.write_sgf(out)), written(|out| verdict.write_json(out))];
        for text in texts.into_iter().flatten() {
            let again = only(&text, Subject::Games, ReadOptions::default());
            assert_eq!((again.game(), again.status), (verdict.game(), verdict.status), "{text}");
        }
    }
}

fn read<const N: usize>(
    name: &str,
    start: &str,
    data: &[u8],
    subject: Subject,
    options: [(&str, Option<Value>); N],
) -> Vec<Verdict> {
    let (&flags, input) = data.split_first().unwrap_or((&0, &[]));
    let rules = match flags % 8 {
        1 => json!("connect4"),
        2 => json!("renju"),
        3 => json!({ "k": 2 }),
        4 => json!(Rules::new(2, 3, 2).unwrap()),
        _ => Value::Null,
    };
    let options = options.into_iter().map(|(name, value)| (name, value.into()));
    let options = read_options(options.chain([("rules", rules)]), subject).unwrap();
    let input = [start.as_bytes(), input].concat();
    let records = Vec::from_iter(
        Referee::new(Input::bytes(&input[..]).named(name), subject, options).take(20),
    );
    assert!(!records.is_empty());
    records.into_iter().flatten().collect()
}

fn only(text: &str, subject: Subject, options: ReadOptions) -> Verdict {
    let verdict = Referee::new(Input::text(text), subject, options).only();
    verdict.unwrap_or_else(|unread| panic!("{text}{}", unread.problem))
}

fn assert_reads_back(verdict: &Verdict) {
    // A legality search on a larger board is bounded, but too slow to fuzz.
    if verdict.rules().cell_count() > 42 {
        return;
    }
    assert!(verdict.sentences().iter().all(|it| !it.text.contains(char::is_control)));
    let json = written(|out| verdict.write_json(out)).unwrap();
    assert_eq!(Verdict::from_json(&json).as_ref(), Ok(verdict));
    for text in [json, written(|out| verdict.write_drawing(out, Picture::default())).unwrap()] {
        let options = ReadOptions { rules: verdict.rules().into(), ..ReadOptions::default() };
        assert_eq!(only(&text, Subject::Boards, options).board(), verdict.board());
    }
}
