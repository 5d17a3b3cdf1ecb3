//! One creature's text, cut up and labelled but not yet understood.

use super::label::Field;
use super::text::{clean, is_blank};

#[derive(Debug, Default)]
pub struct Record {
    /// Such as `line 12`.
    pub place: String,
    pub entries: Vec<Entry>,
    /// Where the source lists them one by one.
    pub actions: Vec<Action>,
    /// A Multiattack that the source spells out: each action's name, and how many times.
    pub routine: Vec<(String, String)>,
    /// Why its values cannot be trusted to lie under the right labels.
    pub fault: Option<String>,
}

#[derive(Debug)]
pub struct Entry {
    pub label: String,
    pub field: Field,
    pub value: String,
}

#[derive(Debug)]
pub struct Action {
    pub name: String,
    pub text: String,
}

impl Record {
    pub fn at(place: String) -> Self {
        Self { place, ..Self::default() }
    }

    pub fn push(&mut self, label: &str, field: Field, value: &str) {
        let value = clean(value);
        if !is_blank(&value) {
            self.entries.push(Entry { label: clean(label), field, value });
        }
    }

    pub fn has(&self, field: Field) -> bool {
        self.entries.iter().any(|entry| entry.field == field)
    }

    /// Removes the first value of a field.
    pub fn take(&mut self, field: Field) -> Option<String> {
        let index = self.entries.iter().position(|entry| entry.field == field)?;
        Some(self.entries.remove(index).value)
    }

    pub fn take_all(&mut self, field: Field) -> Vec<Entry> {
        self.entries.extract_if(.., |entry| entry.field == field).collect()
    }
}
