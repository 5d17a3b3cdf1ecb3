//! A scenario file, read once, from which variants are made.

use super::Scenario;
use crate::files::InputError;

/// A scenario file with everything that it includes. Cheap to resolve many times, from many threads.
#[derive(Clone, Debug)]
pub struct Source {}

/// One `PATH=VALUE`. A `*` in the path stands for every key at that place.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub path: String,
    /// A TOML value, or bare text.
    pub value: String,
}

impl Override {
    pub fn new(path: impl Into<String>, value: impl ToString) -> Self {
        Self { path: path.into(), value: value.to_string() }
    }

    pub fn parse(_assignment: &str) -> Result<Self, InputError> {
        todo!()
    }
}

impl Source {
    /// Opens a file, or a shipped scenario by its name.
    pub fn open(_file: &std::path::Path) -> Result<Self, InputError> {
        todo!()
    }

    /// Reads a scenario held in memory; `label` names it in errors.
    pub fn from_text(_label: &str, _text: &str) -> Result<Self, InputError> {
        todo!()
    }

    /// The file's name without its folder or ending.
    pub fn stem(&self) -> &str {
        todo!()
    }

    /// The names under `[cases]`, in the file's order.
    pub fn cases(&self) -> Vec<String> {
        todo!()
    }

    /// Applies the case, then the overrides in order, and checks the whole.
    pub fn resolve(&self, _case: Option<&str>, _overrides: &[Override]) -> Result<Scenario, InputError> {
        todo!()
    }
}
