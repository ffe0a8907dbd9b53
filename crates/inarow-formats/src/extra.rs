//! The columns and keys of a record that hold neither its board nor its moves.

use serde::{Deserialize, Serialize};

/// A record's other columns or keys, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extra(pub(crate) Vec<(String, Value)>);

/// Its form in a stored verdict, which is not the JSON field's.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Extra")]
pub(crate) struct StoredExtra(Vec<(String, Value)>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Value {
    Text(String),
    /// Any JSON but a string, on one line. Numbers keep every digit.
    Json(String),
}

impl Extra {
    /// The names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The value of this name, in either case: a string as it is, null as nothing, and any other
    /// value as JSON.
    pub fn get(&self, name: &str) -> Option<&str> {
        let exact = self.0.iter().find(|(own, _)| own == name);
        let (_, value) = exact.or_else(|| self.0.iter().find(|(own, _)| same_name(own, name)))?;
        Some(match value {
            Value::Json(json) if json == "null" => "",
            Value::Text(text) | Value::Json(text) => text,
        })
    }

    /// The value of the first of `names` that has one.
    pub(crate) fn first_of(&self, names: &[&str]) -> Option<&str> {
        names.iter().find_map(|name| self.get(name).map(str::trim).filter(|text| !text.is_empty()))
    }
}

/// Whether two names differ only in case and in what parts their words.
pub(crate) fn same_name(this: &str, that: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !matches!(c, ' ' | '_' | '-')).map(|c| c.to_ascii_lowercase())
    }
    letters(this).eq(letters(that))
}

/// Names in a sentence.
pub(crate) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<_> = names.take(51).map(crate::names::quoted).collect();
    if let Some(last) = names.get_mut(50) {
        *last = "and more".into();
    }
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
