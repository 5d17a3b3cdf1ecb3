//! Conditions and modifiers that last for a time (B10, B11), and the numbers that follow from them.

use super::dice::DiceSource;
use super::fighter::{Fighter, Seat, flag};
use super::world::ROUND;
use super::{Note, Trial, Watcher, World};
use crate::notation::{Energy, Word};
use crate::plan::immunity_bit;
use crate::scenario::{Condition, DamageReduction, Immunity, Posture, Stat};

const STUNNED_OR_BLINDED_AC: i32 = 2;
/// What having no Dexterity at all costs.
const HELPLESS_AC: i32 = 5;
const ENERGIES: u32 = immunity_bit(Immunity::Critical) - immunity_bit(Immunity::Energy(Energy::ALL[0]));

#[derive(Clone, Copy)]
pub struct Lasting {
    on: Seat,
    source: Source,
    boon: Boon,
    /// The time at which it ends.
    until: u32,
}

/// Two of a kind from one source don't stack: the stronger counts for as long as it lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Any,
    Ability(usize),
    Spend(usize),
    /// A system, and one of its earnings.
    Earning(u8, u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boon {
    Condition(Condition),
    Modifier(Stat, i32),
    Enchantment(i32),
    Reduction(DamageReduction),
    Immunity(u32),
    Flag(u32),
}

impl Lasting {
    fn outdoes(&self, other: &Self) -> bool {
        let is_stronger = match (self.boon, other.boon) {
            (Boon::Modifier(stat, by), Boon::Modifier(its, less)) => stat == its && (by.abs(), by) > (less.abs(), less),
            (Boon::Enchantment(by), Boon::Enchantment(less)) => (by.abs(), by) > (less.abs(), less),
            _ => false,
        };
        is_stronger && (self.on, self.source) == (other.on, other.source)
    }
}

impl Fighter<'_> {
    pub fn suffers(&self, condition: Condition) -> bool {
        self.has(condition_flag(condition)) || condition == Condition::Prone && self.posture == Posture::Prone
    }

    /// Works out its numbers afresh from what is written and what it is under.
    pub fn derive(&mut self, boons: impl Iterator<Item = Boon>) {
        let (written, every) = (&self.profile.written, self.every_d20());
        self.bonuses = [written.attack_bonus + every, written.damage_bonus, 0, every, every];
        (self.immune, self.reduction, self.enchantment) = (self.profile.immune, written.dr, 0);
        self.initiative = written.initiative + every;
        self.flags &= !flag::LASTING;
        for boon in boons {
            match boon {
                Boon::Condition(condition) => self.flags |= condition_flag(condition),
                Boon::Modifier(stat, by) => self.bonuses[stat as usize] += by,
                Boon::Enchantment(by) => self.enchantment += by,
                Boon::Reduction(new) if self.reduction.is_none_or(|old| old.amount <= new.amount) => {
                    self.reduction = Some(new)
                }
                Boon::Reduction(_) => {}
                Boon::Immunity(bit) => self.immune |= bit,
                Boon::Flag(flag) => self.flags |= flag,
            }
        }
        self.set(flag::RESISTS, self.reduction.is_some() || self.immune & ENERGIES != 0);
        self.set(flag::ENCHANTED, self.enchantment != 0);

        let flat_touch = written.touch_ac - (written.ac - written.flat_ac).max(0);
        self.armor = [written.ac, written.flat_ac, written.touch_ac, flat_touch];
        if self.has(flag::DISABLED) {
            let penalty = if self.has(flag::HELPLESS) { HELPLESS_AC } else { STUNNED_OR_BLINDED_AC };
            self.armor = [written.flat_ac, written.flat_ac, flat_touch, flat_touch].map(|ac| ac - penalty);
        }
        self.armor = self.armor.map(|ac| ac + self.bonus(Stat::Ac));
    }
}

fn condition_flag(condition: Condition) -> u32 {
    match condition {
        Condition::Stunned => flag::STUNNED,
        Condition::Blinded => flag::BLINDED,
        Condition::Prone => flag::PINNED,
        Condition::Helpless => flag::HELPLESS,
        Condition::LimbUseless => flag::LIMB_USELESS,
    }
}

impl World<'_> {
    pub fn derive(&mut self, who: Seat) {
        let counts = |lasting: &&Lasting| lasting.on == who && !self.lasting.iter().any(|it| it.outdoes(lasting));
        let boons = self.lasting.iter().filter(counts).map(|lasting| lasting.boon);
        let hindered = self.fighters[usize::from(who)].flags & flag::CANNOT_ACT;
        self.fighters[usize::from(who)].derive(boons);
        if hindered != self[who].flags & flag::CANNOT_ACT {
            self.refresh_interest(who);
        }
    }

    pub fn is_under(&self, who: Seat, source: Source) -> bool {
        self.lasting.iter().any(|lasting| lasting.on == who && lasting.source == source)
    }

    pub fn end_all_lasting(&mut self) {
        while let Some(lasting) = self.lasting.pop() {
            self.derive(lasting.on);
        }
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// With no `rounds`, it lasts the rest of the scene. Returns whether it added anything.
    pub(super) fn bestow(&mut self, cause: Seat, on: Seat, source: Source, boon: Boon, rounds: Option<i32>) -> bool {
        if rounds.is_some_and(|rounds| rounds <= 0) || !self.world[on].lives() {
            return false;
        }
        let world = &mut self.world;
        let until = rounds.map_or(u32::MAX, |rounds| {
            (world.turns_started(cause) + rounds as u32) * ROUND + u32::from(world[cause].place)
        });
        let new = Lasting { on, source, boon, until };
        let covers = |one: &Lasting, other: &Lasting| {
            let is_same = (one.on, one.source, one.boon) == (other.on, other.source, other.boon);
            one.until >= other.until && (is_same || one.outdoes(other))
        };
        if world.lasting.iter().any(|old| covers(old, &new)) {
            return false;
        }
        world.lasting.retain(|old| !covers(&new, old));
        world.lasting.push(new);
        world.alarm = world.alarm.min(until);
        world.derive(on);
        if let Boon::Modifier(stat, by) = boon {
            self.note(on, Note::Modified(stat, by));
        }
        true
    }

    /// Someone knocked prone for no set time may stand up at once. Returns whether it added anything.
    pub(super) fn inflict(&mut self, cause: Seat, victim: Seat, condition: Condition, rounds: Option<i32>) -> bool {
        let fighter = &self.world[victim];
        if fighter.immune & immunity_bit(Immunity::Condition(condition)) != 0 || !fighter.lives() {
            return false;
        }
        let is_prone = condition == Condition::Prone;
        let added = match rounds {
            None if is_prone => fighter.posture != Posture::Prone,
            _ => self.bestow(cause, victim, Source::Any, Boon::Condition(condition), rounds),
        };
        if added {
            if is_prone {
                self.world[victim].set_posture(Posture::Prone);
            }
            self.note(victim, Note::Suffers(condition, rounds));
        }
        added
    }

    /// Returns whether there was anything to end.
    pub(super) fn cure(&mut self, who: Seat, condition: Condition) -> bool {
        let suffered = self.world[who].suffers(condition);
        if suffered {
            self.world.lasting.retain(|lasting| lasting.on != who || lasting.boon != Boon::Condition(condition));
            self.world.derive(who);
            if condition == Condition::Prone {
                self.world[who].set_posture(Posture::Standing);
            }
            self.note(who, Note::Recovers(condition));
        }
        suffered
    }

    /// Ends whatever has run its time, and sets the alarm for the next.
    #[inline(never)]
    pub(super) fn expire(&mut self) {
        while let Some(index) = self.world.lasting.iter().position(|lasting| lasting.until <= self.world.now) {
            let Lasting { on, boon, .. } = self.world.lasting.remove(index);
            self.world.derive(on);
            if let (Boon::Condition(condition), true) = (boon, self.world[on].lives()) {
                self.note(on, Note::Recovers(condition));
            }
        }
        self.world.alarm =
            self.world.lasting.iter().map(|lasting| lasting.until).fold(self.world.time_limit(), u32::min);
    }
}
