//! Verdicts as text, JSON, CSV, SVG and SGF.

mod counts;
mod csv;
mod drawing;
mod json;
mod sgf;
mod svg;
mod text;

pub use counts::Style;
pub use csv::{CsvWriter, Subject};
pub use drawing::Picture;
pub use json::{Origin, write_json_error, write_json_error_with};
