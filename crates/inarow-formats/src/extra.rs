//! The columns and keys of a record that hold neither its board nor its moves.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::lex::brackets::{self, Node};

/// A record's other columns or keys, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extra {
    pub(crate) entries: Vec<(String, Value)>,
    /// They are the columns of a table, and so the same in every record.
    pub are_columns: bool,
}

/// One value of an [`Extra`]. Its serde form is in the pickles of format 2.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// A string.
    Text(String),
    /// Any other JSON, on one line. Numbers keep every digit.
    Json(String),
}

impl FromIterator<(String, Value)> for Extra {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), are_columns: false }
    }
}

/// As a JSON object.
impl Serialize for Extra {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.entries.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(to),
            Self::Json(json) => serde_json::from_str::<&RawValue>(json).ok().serialize(to),
        }
    }
}

impl Extra {
    /// The keys of a JSON object.
    pub fn from_json(json: &str) -> Self {
        match brackets::value(json.trim()) {
            Node::Object(inside) => Self::of_object(inside, |_| true),
            _ => Self::default(),
        }
    }

    /// The keys in the inside of a JSON or Python object whose items pass `keep`.
    pub(crate) fn of_object(inside: &str, keep: impl Fn(&str) -> bool) -> Self {
        let value = |item| match brackets::value(item) {
            Node::Text(text) => Value::Text(text.into()),
            _ => Value::Json(as_json(item)),
        };
        let kept = brackets::entries(inside).filter(|(_, item)| keep(item));
        kept.map(|(name, item)| (name.into(), value(item))).collect()
    }

    /// The names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    fn value(&self, name: &str) -> Option<&Value> {
        let exact = self.entries.iter().find(|(own, _)| own == name);
        exact.or_else(|| self.entries.iter().find(|(own, _)| same_name(own, name))).map(|it| &it.1)
    }

    pub(crate) fn is_null(&self, name: &str) -> bool {
        matches!(self.value(name), Some(Value::Json(json)) if json == "null")
    }

    /// Whether these are the fields of a verdict that inarow wrote.
    pub(crate) fn is_own_verdict(&self) -> bool {
        ["status", "legal", "lines", "rules"].iter().all(|name| self.get(name).is_some())
    }

    /// Of such fields, the `extra` of the record that the verdict was on.
    #[must_use]
    pub fn inner(&self) -> Self {
        Self { are_columns: self.are_columns, ..Self::from_json(self.get("extra").unwrap_or("")) }
    }

    /// The value of this name, in either case: a string as it is, null as nothing, and any other
    /// value as JSON.
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(match self.value(name)? {
            Value::Json(json) if json == "null" => "",
            Value::Text(text) | Value::Json(text) => text,
        })
    }

    /// The value of the first of `names` that has one.
    pub(crate) fn first_of(&self, names: &[&str]) -> Option<&str> {
        names.iter().find_map(|name| self.get(name).map(str::trim).filter(|text| !text.is_empty()))
    }
}

/// The item as JSON on one line, whether it was written as JSON or as Python.
fn as_json(item: &str) -> String {
    let string = |text: &str| serde_json::to_string(text).unwrap_or_default();
    match brackets::value(item) {
        Node::List(inside) => {
            format!("[{}]", Vec::from_iter(brackets::items(inside).map(as_json)).join(","))
        }
        Node::Object(inside) => {
            let entries = brackets::entries(inside).map(|it| string(&it.0) + ":" + &as_json(it.1));
            format!("{{{}}}", Vec::from_iter(entries).join(","))
        }
        Node::Bare(word @ ("True" | "False")) => word.to_lowercase(),
        Node::Bare("None" | "NaN" | "nan") => "null".into(),
        Node::Bare(text) if serde_json::from_str::<&RawValue>(text).is_ok() => text.into(),
        Node::Bare(text) => string(text),
        Node::Text(text) => string(&text),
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

pub(crate) fn no_such_column<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!("there is no column or key {}; there are {}", crate::names::quoted(name), listed(names))
}
