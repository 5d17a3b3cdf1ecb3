//! One attack roll, with its dice ready.

use super::dice_table::{DiceTables, sum_of};
use super::{DiceTable, immunity_bit};
use crate::notation::{Dice, Energy, ExtraDice};
use crate::scenario::{Ability, Attack, Combatant, Critical, Immunity, Reload, Rules};

#[derive(Debug)]
pub struct Swing {
    pub bonus: i32,
    /// Added to the target's flat-footedness, this picks one of its four ACs.
    pub armor: u32,
    /// From this natural roll up, more can happen than a plain hit or miss.
    pub eventful_from: i32,
    /// The weapon's dice and modifier, with the `plus` dice that name no energy.
    pub hit: DiceTable,
    /// What a critical rolls again.
    pub multiple: DiceTable,
    /// The `plus` dice within `hit`.
    pub plain_plus: DiceTable,
    pub energy_plus: Vec<Extra>,
    pub sneak: Option<DiceTable>,
    /// The immunity bit of a blow that is all energy, or 0.
    pub energy: u32,
    /// Whether damage reduction applies.
    pub physical: bool,
    pub threat: i32,
    pub multiplier: i32,
    pub magic: i32,
    /// Feet.
    pub range: i32,
    pub melee: bool,
    pub two_handed: bool,
    pub ammunition: Option<Ammunition>,
    /// Which entry of `attacks` it comes from; `None` for an ability's.
    pub entry: Option<usize>,
    /// Of an ordinary hit, before damage reduction.
    pub mean: f64,
    pub name: String,
}

/// `plus` dice that are rolled apart.
#[derive(Debug)]
pub struct Extra {
    pub dice: DiceTable,
    /// Its energy's immunity bit, or 0.
    pub energy: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Ammunition {
    /// Where shots fired are counted among the combatant's uses.
    pub place: usize,
    pub shots: u32,
    pub reload: Reload,
}

pub fn energy_bit(energy: Option<Energy>) -> u32 {
    energy.map_or(0, |energy| immunity_bit(Immunity::Energy(energy)))
}

impl Extra {
    pub fn new(extra: &ExtraDice, tables: &mut DiceTables) -> Self {
        Self { dice: tables.get(&extra.dice), energy: energy_bit(extra.energy) }
    }
}

pub struct SwingPlanner<'a> {
    pub owner: &'a Combatant,
    pub rules: &'a Rules,
    pub tables: &'a mut DiceTables,
}

impl SwingPlanner<'_> {
    pub fn weapon(&mut self, attack: &Attack, entry: usize, bonus: i32, ammunition: Option<Ammunition>) -> Swing {
        let line = &attack.line;
        let (plain, energy): (Vec<_>, Vec<_>) = line.plus.iter().partition(|plus| plus.energy.is_none());
        let plain_plus = sum_of(plain.iter().map(|plus| &plus.dice));
        let energy_plus: Vec<_> = energy.into_iter().map(|plus| Extra::new(plus, self.tables)).collect();
        let hit = self.tables.get(&sum_of([&line.damage, &plain_plus]));
        let threat = if self.rules.critical == Critical::Confirm { line.threat } else { 20 };
        let simple = energy_plus.is_empty() && attack.sneak.is_none() && ammunition.is_none();
        let energy_mean: f64 = energy_plus.iter().map(|plus| plus.dice.mean()).sum();
        Swing {
            bonus,
            armor: 2 * u32::from(line.touch),
            eventful_from: if simple { threat } else { 0 },
            mean: hit.mean_with_floor(self.owner.damage_bonus, self.rules.minimum_damage) + energy_mean,
            hit,
            multiple: self.tables.get(&line.damage),
            plain_plus: self.tables.get(&plain_plus),
            energy_plus,
            sneak: attack.sneak.as_ref().map(|dice| self.tables.get(dice)),
            energy: energy_bit(line.energy),
            physical: line.energy.is_none(),
            threat,
            multiplier: line.multiplier,
            magic: line.magic,
            range: attack.range.unwrap_or(self.owner.reach),
            melee: attack.range.is_none(),
            two_handed: attack.hands == 2,
            ammunition,
            entry: Some(entry),
            name: line.name.clone(),
        }
    }

    pub fn ability(&mut self, ability: &Ability, bonus: i32, damage: Option<&DiceTable>) -> Swing {
        let nothing = self.tables.get(&Dice::default());
        let hit = damage.unwrap_or(&nothing).clone();
        Swing {
            bonus,
            armor: 2 * u32::from(ability.touch),
            eventful_from: 0,
            mean: hit.mean(),
            multiple: hit.clone(),
            hit,
            plain_plus: nothing,
            energy_plus: Vec::new(),
            sneak: None,
            energy: energy_bit(ability.energy),
            physical: false,
            // Without damage there is nothing for a critical to multiply.
            threat: if damage.is_some() { 20 } else { 21 },
            multiplier: 2,
            magic: 0,
            range: ability.range.unwrap_or(i32::MAX),
            melee: ability.range.is_some_and(|range| range <= self.owner.reach),
            two_handed: false,
            ammunition: None,
            entry: None,
            name: ability.name.clone(),
        }
    }
}
