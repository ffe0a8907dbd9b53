//! A line of cells, cut into words.

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '|' | ',' | ';' | '"' | '\'')
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}
