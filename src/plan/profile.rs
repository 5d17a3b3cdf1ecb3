//! One kind of combatant at one level: all that its copies share.

use super::ability::UseBook;
use super::fixed::Fixed;
use super::holding::HoldingPlanner;
use super::swing::SwingPlanner;
use super::translate::Translator;
use super::{AbilityPlan, Ammunition, Budget, DiceTable, Extra, Occasion, Planner, Purse, Station, Swing, Uses};
use crate::files::InputError;
use crate::notation::{Energy, Word};
use crate::scenario::system::Moment;
use crate::scenario::{Borrowed, Combatant, Condition, Immunity, MassiveDamage, Side};

#[derive(Debug)]
pub struct Profile {
    pub written: Combatant,
    pub side: Side,
    /// Its index among its side's combatants in the scenario.
    pub kind: usize,
    pub hp: DiceTable,
    /// Every roll of a full attack, in order.
    pub swings: Vec<Swing>,
    pub abilities: Vec<AbilityPlan>,
    /// A bit for each of those that it could ever use in a fight.
    pub usable: u64,
    pub stores: Vec<Uses>,
    /// How many places it needs for counting uses.
    pub places: usize,
    pub weapon_property: Option<Extra>,
    /// By the plan's number for the skill.
    pub skills: Vec<(usize, i32)>,
    pub immune: u32,
    /// The immunity bit of the first condition or energy that it inflicts, or 0.
    pub inflicts: u32,
    /// A blow of this much calls for a save against massive damage.
    pub massive_from: i32,
    pub vim: i32,
    /// Of a full attack in which every blow hits.
    pub mean_damage: f64,
    /// The highest level of borrowed spell that it may use.
    pub borrowing_level: u32,
    pub purses: Vec<Purse>,
    pub stations: Box<[Station; Occasion::COUNT]>,
    /// The bits of its spends on its own attack rolls, on those against it, and at the start of its turn.
    pub attack_spends: [u64; 2],
    pub turn_spends: u64,
    pub budget: Option<Budget>,
}

pub const fn immunity_bit(immunity: Immunity) -> u32 {
    const CONDITIONS: u32 = Condition::ALL.len() as u32;
    const ENERGIES: u32 = Energy::ALL.len() as u32;
    1 << match immunity {
        Immunity::Condition(condition) => condition as u32,
        Immunity::Energy(energy) => CONDITIONS + energy as u32,
        Immunity::Critical => CONDITIONS + ENERGIES,
        Immunity::MassiveDamage => CONDITIONS + ENERGIES + 1,
    }
}

impl Profile {
    #[inline(always)]
    pub fn station(&self, occasion: Occasion) -> &Station {
        &self.stations[occasion.index()]
    }

    pub fn skill(&self, skill: Option<usize>) -> i32 {
        self.skills.iter().find(|(known, _)| Some(*known) == skill).map_or(0, |(_, bonus)| *bonus)
    }

    pub fn borrowed(&self, what: Borrowed) -> impl Iterator<Item = &AbilityPlan> {
        self.abilities.iter().filter(move |ability| {
            let within_level = what != Borrowed::Spell || ability.written.spell_level <= Some(self.borrowing_level);
            ability.written.borrowed == Some(what) && within_level
        })
    }
}

impl Planner<'_> {
    pub(super) fn profile(&mut self, side: Side, kind: usize, levels_gained: i32) -> Result<Profile, InputError> {
        let scenario = self.scenario;
        let written = &(if side == Side::Party { &scenario.party } else { &scenario.foes })[kind];
        let mut book = UseBook::default();
        let swings = self.swings(written, &mut book);
        let budgeted = scenario.systems.iter().any(|system| system.budget.is_some());
        let fixed = Fixed {
            combatant: written,
            side,
            level: written.level + levels_gained,
            mean_damage: swings.iter().map(|swing| swing.mean).sum(),
            vim: written.vim.filter(|_| budgeted).unwrap_or(0),
            outlook: &self.outlook,
        };
        let known = |name| fixed.value(name);
        let mut translator = Translator { held: None, known: &known, shared: &mut self.shared };
        let plan_ability = |ability| AbilityPlan::new(ability, written, &scenario.rules, &mut book, &mut translator);
        let abilities: Vec<_> = written.abilities.iter().map(plan_ability).collect::<Result<_, _>>()?;

        let mut stations: Box<[Station; Occasion::COUNT]> = Box::new(std::array::from_fn(|_| Station::default()));
        let (mut purses, mut budget) = (Vec::new(), None);
        for (purse, holding) in written.holdings.iter().enumerate() {
            let (held, places) = self.index.place(scenario, side, holding, purse);
            let mut planner = HoldingPlanner { held, places, fixed: &fixed, known: &known, shared: &mut self.shared };
            purses.push(planner.plan(&mut stations[..], &self.aheads));
            budget = budget.or(planner.budget());
        }

        let immune = written.immune.iter().fold(0, |bits, &immunity| bits | immunity_bit(immunity));
        let massive_from = match scenario.rules.massive_damage {
            _ if immune & immunity_bit(Immunity::MassiveDamage) != 0 => i32::MAX,
            MassiveDamage::Fifty => 50,
            MassiveDamage::OverCon => written.con.max(0) + 1,
            MassiveDamage::Off => i32::MAX,
        };
        let spends_at = |occasion: Occasion| stations[occasion.index()].spends;
        Ok(Profile {
            attack_spends: Occasion::ATTACKS.map(spends_at),
            usable: abilities
                .iter()
                .enumerate()
                .map(|(index, ability)| u64::from(ability.can_ever_be_used()) << index)
                .sum(),
            turn_spends: spends_at(Occasion::of(Moment::TurnStart)),
            written: written.clone(),
            side,
            kind,
            hp: self.shared.tables.get(&written.hp),
            weapon_property: written.weapon_property.as_ref().map(|extra| Extra::new(extra, &mut self.shared.tables)),
            skills: written.skills.iter().map(|(skill, bonus)| (self.shared.word_number(skill), *bonus)).collect(),
            inflicts: first_inflicted(&abilities, &swings),
            vim: fixed.vim,
            mean_damage: fixed.mean_damage,
            borrowing_level: ((fixed.level + 1) / 2).max(0) as u32,
            stores: book.stores,
            places: book.places,
            swings,
            abilities,
            immune,
            massive_from,
            purses,
            stations,
            budget,
        })
    }

    fn swings(&mut self, owner: &Combatant, book: &mut UseBook) -> Vec<Swing> {
        let mut planner = SwingPlanner { owner, rules: &self.scenario.rules, tables: &mut self.shared.tables };
        let mut swings = Vec::new();
        for (entry, attack) in owner.attacks.iter().enumerate() {
            let ammunition =
                attack.reload.map(|reload| Ammunition { place: book.new_place(), shots: attack.shots, reload });
            for &bonus in (0..attack.line.count).flat_map(|_| &attack.line.bonuses) {
                swings.push(planner.weapon(attack, entry, bonus, ammunition));
            }
        }
        swings
    }
}

fn first_inflicted(abilities: &[AbilityPlan], swings: &[Swing]) -> u32 {
    let condition =
        |ability: &AbilityPlan| ability.written.condition.map_or(0, |it| immunity_bit(Immunity::Condition(it)));
    let by_abilities = abilities.iter().flat_map(|ability| [condition(ability), ability.energy]);
    let by_weapons =
        swings.iter().flat_map(|swing| swing.energy_plus.iter().map(|plus| plus.energy).chain([swing.energy]));
    by_abilities.chain(by_weapons).find(|&bit| bit != 0).unwrap_or(0)
}
