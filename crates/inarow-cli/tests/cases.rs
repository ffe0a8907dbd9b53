//! The model-labelled cases in `cases/`. Each has `args` and perhaps `stdin`; and either `expect`,
//! the fields that each result must have, or `refuse`, the words that its refusal must hold.
//! Beside `expect`, `note` gives words for standard error, and `or_refuse` allows a refusal too.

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
    assert!(cases.lines().count() > 10);
    let mut failures = String::new();
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = case["stdin"].as_str().unwrap_or("");
        let stdin: Vec<u8> = match case["encoding"].as_str() {
            None => text.into(),
            Some("utf-16") => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some("latin-1") => text.chars().map(|c| c as u8).collect(),
            Some(other) => panic!("no encoder for {other}"),
        };
        let run = common::run(&[strings(&case["args"]), vec!["--output", "json"]].concat(), stdin);
        let words = |key: &str| case.get(key).map(strings);
        let held = if let (Some(words), 2) = (words("refuse").or(words("or_refuse")), run.code) {
            let named = |word: &&str| run.err.to_lowercase().contains(&word.to_lowercase());
            !run.out.contains("\"status\"") && words.iter().all(named)
        } else {
            let expected = case["expect"].as_array().map_or(&[][..], Vec::as_slice);
            i64::from(run.code) == case["exit"].as_i64().unwrap_or(0)
                && (run.json().len(), expected.is_empty()) == (expected.len(), false)
                && run.json().iter().zip(expected).all(|(got, wanted)| has_fields(got, wanted))
                && words("note").unwrap_or_default().iter().all(|word| run.err.contains(word))
        };
        failures.extend(
            (!held).then(|| format!("{case}\nexit {}\n{}{}\n", run.code, run.out, run.err)),
        );
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn verdicts() {
    assert_cases(include_str!("cases/verdicts.jsonl"));
}

#[test]
fn spellings() {
    assert_cases(include_str!("cases/spellings.jsonl"));
}

#[test]
fn layouts() {
    assert_cases(include_str!("cases/layouts.jsonl"));
}

#[test]
fn records() {
    assert_cases(include_str!("cases/records.jsonl"));
}

#[test]
fn kinds() {
    assert_cases(include_str!("cases/kinds.jsonl"));
}

#[test]
fn statements() {
    assert_cases(include_str!("cases/statements.jsonl"));
}

#[test]
fn guesses() {
    assert_cases(include_str!("cases/guesses.jsonl"));
}
