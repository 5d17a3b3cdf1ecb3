//! Stat blocks in, `[foes.NAME]` tables out.
//!
//! Each layout (`spreadsheet`, `json`, `block`) is cut into [`Record`]s of labelled text. A [`Creature`] takes from
//! its record what can be simulated, and whatever is still there afterwards becomes a note, so nothing is lost.

mod actions;
mod attack_columns;
mod attack_list;
mod block;
mod block_lines;
mod creature;
mod defences;
mod json;
mod label;
mod multiattack;
mod numbers;
mod print;
mod record;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{HashMap, HashSet};

pub use creature::{Creature, NoteKind};
use label::Field;
use record::Record;

use crate::files::{InputError, suggest};
use crate::notation::fold;

/// Everything found in a file, in its order.
#[derive(Debug, Default)]
pub struct Bestiary {
    pub creatures: Vec<Creature>,
    pub skipped: Vec<Skipped>,
}

/// A row or block that could not be read.
#[derive(Debug)]
pub struct Skipped {
    pub name: String,
    /// Such as `line 12`.
    pub place: String,
    pub reason: String,
}

impl Bestiary {
    /// Tells the layout from the text itself. `file` names it in errors.
    pub fn read(text: &str, file: &str) -> Result<Self, InputError> {
        // Text copied from a chat or a wiki comes inside a fence.
        let text = &*text::pattern!(r"(?m)^```\w*$").replace_all(text, "");
        let records = if json::is_json(text) {
            json::read(text).map_err(|error| {
                InputError::plain(format!("`{file}` is not valid JSON: {error}"), "mend it there, or save it again")
            })?
        } else {
            spreadsheet::read(text).unwrap_or_else(|| block::read(text))
        };
        if records.is_empty() {
            return Err(InputError::plain(
                format!("found no stat blocks in `{file}`"),
                "a spreadsheet needs a row of headings with Name, AC and HP, and a row for each creature; \
                 a pasted block needs its name, then lines such as `AC 17` and `hp 30`",
            ));
        }
        let mut bestiary = Self::default();
        records.into_iter().for_each(|record| bestiary.add(record));
        bestiary.number_namesakes();
        Ok(bestiary)
    }

    fn add(&mut self, mut record: Record) {
        let name = record.take(Field::Name).unwrap_or_default().replace('\n', " ");
        let place = record.place.clone();
        match Creature::read(&name, record) {
            Ok(creature) => self.creatures.push(creature),
            Err(reason) => self.skipped.push(Skipped { name, place, reason }),
        }
    }

    /// Two tables cannot share a name, so later ones get `-2`, `-3` and so on.
    fn number_namesakes(&mut self) {
        let mut taken: HashSet<_> = self.creatures.iter().map(|creature| creature.key.clone()).collect();
        let mut numbers = HashMap::new();
        for creature in &mut self.creatures {
            let base = creature.key.clone();
            let number = numbers.entry(base.clone()).and_modify(|number| *number += 1).or_insert(1);
            if *number > 1 {
                while !taken.insert(format!("{base}-{number}")) {
                    *number += 1;
                }
                creature.key = format!("{base}-{number}");
                creature.assume("name", format!("another creature is already called {base}"));
            }
        }
    }

    /// Keeps only these. `Dire Bear` also finds `Bear, Dire`, where nothing has the very name.
    pub fn keep_only(&mut self, wanted: &[String]) -> Result<(), InputError> {
        let keys = self.creatures.iter().map(|creature| creature.key.clone());
        let keys: Vec<_> = keys.chain(self.skipped.iter().map(|skipped| key_for(&skipped.name))).collect();
        let mut kept = HashSet::new();
        for name in wanted {
            let key = key_for(name);
            let found = keys.iter().find(|other| **other == key);
            let Some(found) = found.or_else(|| keys.iter().find(|other| words(other) == words(&key))) else {
                let holding: Vec<_> = keys.iter().filter(|other| other.contains(&key)).take(10).cloned().collect();
                let help = match holding.is_empty() {
                    true => suggest(&key, keys.iter().map(String::as_str)),
                    false => format!("give the whole name, such as {}", holding.join(", ")),
                };
                return Err(InputError::plain(format!("--only: no creature is called `{name}`"), help));
            };
            kept.insert(found);
        }
        self.creatures.retain(|creature| kept.contains(&creature.key) || kept.contains(&key_for(&creature.name)));
        self.skipped.retain(|skipped| kept.contains(&key_for(&skipped.name)));
        Ok(())
    }
}

/// `Will-o'-Wisp, Greater` is `will-o-wisp-greater`.
fn key_for(name: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() || !letter.is_ascii();
    let folded = fold(name).replace('\'', "");
    folded.split(|letter| !is_kept(letter)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

fn words(key: &str) -> Vec<&str> {
    let mut words: Vec<_> = key.split('-').collect();
    words.sort_unstable();
    words
}
