//! A JSON or Python object: the value that is wanted, and the rest as [`Extra`].

use super::list::{self, Value, entries, value};
use crate::extra::{self, Extra, same_name};

/// The item under `key`, at the top or else in an object inside, and every other key on the way.
pub(super) fn take<'a>(inside: &'a str, key: &str) -> Option<(&'a str, Extra)> {
    let own = entries(inside).enumerate().find(|(_, (name, _))| same_name(name, key));
    let nested = || {
        let mut found =
            entries(inside).enumerate().filter_map(|(at, (_, item))| match value(item) {
                Value::Object(inner) => Some((at, take(inner, key)?)),
                _ => None,
            });
        found.next().filter(|_| found.next().is_none())
    };
    let (at, (item, inner)) =
        own.map(|(at, (_, item))| (at, (item, Extra::default()))).or_else(nested)?;
    let mut extra = others(inside, |index, _| index != at);
    for (name, value) in inner.entries {
        let taken = extra.entries.iter().take(1000).any(|(own, _)| *own == name);
        extra.entries.push((if taken { format!("{key}_{name}") } else { name }, value));
    }
    Some((item, extra))
}

/// The keys that pass `keep`, which is given each one's place and name.
pub(crate) fn others(inside: &str, keep: impl Fn(usize, &str) -> bool) -> Extra {
    let kept = entries(inside).enumerate().filter(|(index, (name, _))| keep(*index, name));
    let converted = kept.map(|(_, (name, item))| {
        let mut json = String::new();
        let value = match value(item) {
            Value::Text(text) => extra::Value::Text(text.into()),
            _ => {
                write_json(item, &mut json);
                extra::Value::Json(json)
            }
        };
        (name.into(), value)
    });
    converted.collect()
}

/// The keys of an object, in a sentence.
pub(super) fn keys(inside: &str) -> String {
    let names: Vec<_> = entries(inside).take(100).map(|(name, _)| name).collect();
    extra::listed(names.iter().map(|name| &**name))
}

/// The item as JSON on one line, whether it was written as JSON or as Python.
fn write_json(item: &str, json: &mut String) {
    let string = |text: &str| serde_json::to_string(text).unwrap_or_default();
    let close = |json: &mut String, bracket| {
        json.truncate(json.strip_suffix(',').map_or(json.len(), str::len));
        json.push(bracket);
    };
    match value(item) {
        Value::Text(text) => *json += &string(&text),
        Value::List(inside) => {
            json.push('[');
            for item in list::items(inside) {
                write_json(item, json);
                json.push(',');
            }
            close(json, ']');
        }
        Value::Object(inside) => {
            json.push('{');
            for (name, item) in entries(inside) {
                *json += &(string(&name) + ":");
                write_json(item, json);
                json.push(',');
            }
            close(json, '}');
        }
        Value::Bare("true" | "True") => *json += "true",
        Value::Bare("false" | "False") => *json += "false",
        Value::Bare("null" | "None" | "NaN" | "nan") => *json += "null",
        Value::Bare(text) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => {
            *json += text
        }
        Value::Bare(text) => *json += &string(text),
    }
}
