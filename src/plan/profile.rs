//! One kind of combatant at one level: all that its copies share.

use super::ability::{AbilityPlan, Uses};
use super::action::PlusDice;
use super::dice_table::DiceTable;
use super::fixed::Known;
use super::hook::{Budget, Hooks, Menu, PoolPlan};
use super::numbers::Numbers;
use super::occasion::Occasion;
use super::qualities::QualitiesPlan;
use super::sieve::Sieve;
use super::tags::Tags;
use super::weapon::WeaponAttack;
use crate::scenario::system::Clock;
use crate::scenario::{Borrowed, Combatant, Side};

#[derive(Debug)]
pub struct Profile {
    pub written: Combatant,
    pub side: Side,
    /// Its index among its side's combatants in the scenario. Summoned creatures count on from the last.
    pub kind: usize,
    pub is_summoned: bool,
    /// Its `type`, as formulas compare it.
    pub creature_type: f64,
    pub hp: DiceTable,
    pub numbers: Numbers,
    /// Every roll of a full attack, in order.
    pub weapons: Vec<WeaponAttack>,
    /// Those that it changes to when it is closed with. There are none unless it shoots.
    pub sidearms: Vec<WeaponAttack>,
    pub abilities: Vec<AbilityPlan>,
    /// A bit for each of those that is a spell.
    pub spells: u64,
    /// Their `when`s, as they read in a fight.
    pub whens: Sieve,
    /// A bit for each ability that it could ever use in a fight.
    pub usable: u64,
    /// For each set of `Action`s, by their bits: the bits of the abilities that take one of them.
    pub fitting: [u64; 16],
    /// The indices of those that heal after a win.
    pub between_fights: Vec<usize>,
    pub stores: Vec<Uses>,
    /// The places of the counts that go back to 0 after a fight: shots, locks, recharges, and uses for a fight.
    pub counts_of_a_fight: Vec<usize>,
    /// How many counts it keeps: points, limits, counters, shots and uses.
    pub places: usize,
    /// Each limit's and counter's place among those, and the clock that puts it back to 0.
    pub clocks: Vec<(usize, Clock)>,
    pub weapon_property: Option<PlusDice>,
    /// By the plan's number for the skill.
    pub(super) skills: Vec<i32>,
    pub qualities: QualitiesPlan,
    /// By condition: what each step of it takes off its hit points, and the amount of it that kills.
    pub drains: Vec<(i32, i32)>,
    /// The first condition or energy that it inflicts.
    pub inflicts: Tags,
    /// A blow of this much calls for a save against massive damage.
    pub massive_from: i32,
    pub vim: i32,
    /// Of a full attack in which every blow hits.
    pub mean_damage: f64,
    /// The highest level of borrowed spell that it may use.
    pub borrowing_level: u32,
    pub pools: Vec<PoolPlan>,
    pub budget: Option<Budget>,
    pub(super) hooks: Box<[Hooks; Occasion::COUNT]>,
    /// The occasions at which it has a hook that acts by itself.
    pub automatic: u64,
    /// For each spend in play, by its bit: the occasions at which it is offered.
    pub offered_at: Vec<u64>,
    pub(super) known: Known,
}

impl Profile {
    #[inline(always)]
    pub fn hooks(&self, occasion: Occasion) -> &Hooks {
        &self.hooks[occasion.index()]
    }

    pub fn menus(&self) -> impl Iterator<Item = &Menu> {
        self.hooks.iter().flat_map(|hooks| &hooks.menus)
    }

    pub fn pool_of(&self, system: usize) -> Option<&PoolPlan> {
        self.pools.iter().find(|pool| pool.system == system)
    }

    pub fn skill(&self, skill: Option<usize>) -> i32 {
        skill.and_then(|skill| self.skills.get(skill)).copied().unwrap_or(0)
    }

    pub fn borrowed(&self, what: Borrowed) -> impl Iterator<Item = &AbilityPlan> {
        self.abilities.iter().filter(move |ability| {
            let within_level = what != Borrowed::Spell || ability.written.spell_level <= Some(self.borrowing_level);
            ability.written.borrowed == Some(what) && within_level
        })
    }
}
