//! A creature as it will be printed: what is simulated, and notes on the rest.

use super::label::Field;
use super::record::Record;
use super::text::{is_blank, trim};
use super::{actions, attack_columns, defences, key_for, numbers};
use crate::notation::{AttackLine, Dice, ExtraDice};
use crate::scenario::limits;

const LONGEST_NAME: usize = 100;

#[derive(Debug, Default)]
pub struct Creature {
    /// As in the source.
    pub name: String,
    /// The name of its table.
    pub key: String,
    pub notes: Vec<Note>,
    /// Whether its figures are 5e's, which call for that preset.
    pub(super) fifth_edition: bool,
    pub(super) about: Vec<String>,
    pub(super) hp: Dice,
    pub(super) ac: i32,
    pub(super) touch_ac: Option<i32>,
    pub(super) flat_ac: Option<i32>,
    pub(super) initiative: Option<i32>,
    pub(super) saves: [Option<i32>; 3],
    pub(super) con: Option<i32>,
    pub(super) speed: Option<i32>,
    pub(super) reach: Option<i32>,
    pub(super) dr: Option<String>,
    pub(super) immune: Vec<&'static str>,
    pub(super) evasion: bool,
    pub(super) sneak: Option<Dice>,
    pub(super) attacks: Vec<Strike>,
    /// A swarm's damage, which needs no roll to hit.
    pub(super) swarm: Option<ExtraDice>,
    /// Ability tables, printed as comments because the source does not say how many they would catch.
    pub(super) drafts: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Strike {
    pub line: AttackLine,
    pub range: Option<i32>,
}

#[derive(Debug, PartialEq)]
pub struct Note {
    pub kind: NoteKind,
    /// What it is about, such as `speed`; notes are counted by this.
    pub topic: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    LeftOut,
    Assumed,
}

impl Creature {
    /// The error says why it has to be skipped.
    pub(super) fn read(name: &str, mut record: Record) -> Result<Self, String> {
        if let Some(fault) = record.fault.take() {
            return Err(fault);
        }
        let mut creature = Self { name: name.into(), key: key_for(name), ..Self::default() };
        if creature.key.is_empty() {
            return Err("it has no name".into());
        }
        if creature.key.chars().count() > LONGEST_NAME {
            return Err(format!("its name is over {LONGEST_NAME} characters"));
        }
        creature.about.extend(record.take(Field::Challenge).map(|challenge| format!("CR {challenge}")));
        numbers::read(&mut record, &mut creature)?;
        defences::read(&mut record, &mut creature);
        creature.immune.sort_unstable();
        attack_columns::read(&mut record, &mut creature)?;
        actions::read(&mut record, &mut creature)?;
        creature.check_attacks()?;
        for entry in record.entries {
            match entry.field {
                Field::About | Field::HitDice | Field::Challenge => {
                    creature.about.push(format!("{} {}", entry.label, entry.value))
                }
                _ if entry.label.is_empty() => creature.leave_out("other text", entry.value),
                _ => creature.leave_out(&entry.label, entry.value),
            }
        }
        Ok(creature)
    }

    pub fn is_harmless(&self) -> bool {
        self.attacks.is_empty() && self.swarm.is_none()
    }

    /// What is printed must read back as the same attacks, within a scenario's limits.
    fn check_attacks(&self) -> Result<(), String> {
        let mut rolls = 0;
        for Strike { line, .. } in &self.attacks {
            let read =
                AttackLine::parse(&line.to_string()).map_err(|error| format!("in `{line}`, {}", error.message))?;
            if (read.count, read.magic, &read.bonuses) != (line.count, line.magic, &line.bonuses) {
                return Err(format!("the name of the attack `{}` could be taken for a number", line.name));
            }
            rolls += line.count as usize * line.bonuses.len();
        }
        if rolls > limits::ATTACK_ROLLS as usize {
            return Err(format!("it makes over {} attacks a round", limits::ATTACK_ROLLS));
        }
        Ok(())
    }

    pub(super) fn leave_out(&mut self, topic: &str, text: impl AsRef<str>) {
        self.note(NoteKind::LeftOut, topic, text.as_ref());
    }

    pub(super) fn assume(&mut self, topic: &str, text: impl AsRef<str>) {
        self.note(NoteKind::Assumed, topic, text.as_ref());
    }

    fn note(&mut self, kind: NoteKind, topic: &str, text: &str) {
        let note = Note { kind, topic: topic.to_lowercase().replace('\n', " "), text: trim(text).replace('\n', " ") };
        if !is_blank(&note.text) && self.notes.last() != Some(&note) {
            self.notes.push(note);
        }
    }
}
