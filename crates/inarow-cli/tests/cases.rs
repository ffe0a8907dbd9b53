//! The model-labelled cases in `cases/`. Each has `args` and perhaps `stdin`; and either `expect`,
//! the fields that each result must have, or `refuse`, the words that its refusal must hold.

mod common;

use serde_json::Value;

fn has_fields(got: &Value, wanted: &Value) -> bool {
    match wanted.as_object() {
        Some(fields) => fields
            .iter()
            .all(|(name, wanted)| got.get(name).is_some_and(|got| has_fields(got, wanted))),
        None => got == wanted,
    }
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn assert_cases(cases: &str) {
    assert!(cases.lines().count() > 20);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = case["stdin"].as_str().unwrap_or("");
        let stdin: Vec<u8> = match case["encoding"].as_str() {
            None => text.into(),
            Some("utf-16") => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(other) => panic!("no encoder for {other}"),
        };
        let run = common::run(&[strings(&case["args"]), vec!["--output", "json"]].concat(), stdin);
        let held = if let Some(expected) = case["expect"].as_array() {
            i64::from(run.code) == case["exit"].as_i64().unwrap_or(0)
                && run.json().len() == expected.len()
                && run.json().iter().zip(expected).all(|(got, wanted)| has_fields(got, wanted))
        } else {
            let named = |word: &&str| run.err.to_lowercase().contains(&word.to_lowercase());
            run.code == 2
                && !run.out.contains("\"status\"")
                && strings(&case["refuse"]).iter().all(named)
        };
        assert!(held, "{case}\nexit {}\n{}{}", run.code, run.out, run.err);
    }
}

#[test]
fn verdicts() {
    assert_cases(include_str!("cases/verdicts.jsonl"));
}

#[test]
fn spellings() {
    assert_cases(include_str!("cases/spellings.jsonl"));
}
