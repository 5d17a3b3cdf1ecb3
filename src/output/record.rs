//! One row of a results table, written the same way as CSV and as JSON.

use std::io::{self, Write};

use serde_json::Value;

use super::text;
use crate::study::{Estimate, phrase};

#[derive(Clone, Debug)]
pub enum Cell {
    Empty,
    Text(String),
    Count(u64),
    Number(f64),
    Switch(bool),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.to_owned()) }
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<f64> for Cell {
    /// An open end of an interval, or a share of nothing, is empty.
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl From<bool> for Cell {
    fn from(switch: bool) -> Self {
        Self::Switch(switch)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl Cell {
    /// A value as a user wrote it: a number stays a number, so that `-2` is not quoted like a formula.
    pub fn value(text: &str) -> Self {
        crate::notation::parse_number(text).map_or_else(|| text.into(), Self::Number)
    }

    fn csv(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(name) => text::csv_cell(name).into_owned(),
            Self::Count(count) => count.to_string(),
            Self::Switch(switch) => switch.to_string(),
            // Far finer than any interval, and coarse enough to hide a processor's last bit.
            Self::Number(number) if number.abs() >= 1.0 => phrase::decimal(*number, 6),
            Self::Number(number) if number.abs() >= 1e-6 => phrase::decimal(*number, 9),
            Self::Number(number) => phrase::decimal(*number, 12),
        }
    }

    pub fn json(&self) -> Value {
        match self {
            Self::Text(name) => name.as_str().into(),
            _ => serde_json::from_str(&self.csv()).unwrap_or(Value::Null),
        }
    }
}

/// Cells with the names of their columns.
#[derive(Clone, Debug, Default)]
pub struct Record(Vec<(String, Cell)>);

impl Record {
    pub fn with(mut self, column: &str, cell: impl Into<Cell>) -> Self {
        self.0.push((column.to_owned(), cell.into()));
        self
    }

    /// Three columns: the figure, `_low` and `_high`.
    pub fn with_estimate(self, column: &str, estimate: Option<Estimate>) -> Self {
        self.with(column, estimate.map(|estimate| estimate.value))
            .with(&format!("{column}_low"), estimate.map(|estimate| estimate.low))
            .with(&format!("{column}_high"), estimate.map(|estimate| estimate.high))
    }

    pub fn has(&self, column: &str) -> bool {
        self.0.iter().any(|(known, _)| known == column)
    }

    pub fn json(&self) -> Value {
        self.0.iter().map(|(column, cell)| (column.as_str(), cell.json())).collect()
    }
}

/// Writes records as CSV.
pub struct Sheet<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    /// The names of the record's columns.
    pub fn header(&mut self, record: &Record) -> io::Result<()> {
        self.0.write_record(record.0.iter().map(|(column, _)| text::csv_cell(column).into_owned())).map_err(cause)
    }

    pub fn row(&mut self, record: &Record) -> io::Result<()> {
        self.0.write_record(record.0.iter().map(|(_, cell)| cell.csv())).map_err(cause)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Keeps the kind of an error, which tells a closed pipe from a full disk.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
