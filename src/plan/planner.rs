//! Makes the profiles of a scenario's combatants.

use std::sync::Arc;

use super::ability::{AbilityPlan, Uses, plan_abilities};
use super::action::{ActionPlan, PlusDice};
use super::fixed::{Fixed, Possibilities};
use super::holding::{HoldingPlanner, Numbering};
use super::hook::Hooks;
use super::hook_planner::TraitPlanner;
use super::labels::SpendLabel;
use super::numbers::Numbers;
use super::occasion::Occasion;
use super::profile::Profile;
use super::qualities::{QualitiesPlan, property};
use super::roster;
use super::sieve::{KeySizes, Sieve};
use super::tags::Tags;
use super::translate::{Held, Scope, Shared, Translator, word_value};
use super::weapon::{WeaponAttack, mean_of_full_attack};
use crate::files::InputError;
use crate::notation::Expression;
use crate::scenario::system::{Clock, Holding, Variable};
use crate::scenario::{Combatant, Condition, ConditionRules, MassiveDamage, Preset, Recharge, Scenario, Side};

pub struct Planner<'a> {
    scenario: &'a Scenario,
    sizes: &'a KeySizes,
    possible: Possibilities,
    pub shared: Shared,
    pub numbering: Numbering,
    /// Each with its side, and its bit among the spends in play.
    pub spends: Vec<(SpendLabel, Side, u64)>,
}

impl<'a> Planner<'a> {
    pub fn new(scenario: &'a Scenario, sizes: &'a KeySizes, shared: Shared) -> Self {
        let possible = Possibilities::of(scenario);
        Self { scenario, sizes, possible, shared, numbering: Numbering::default(), spends: Vec::new() }
    }

    /// One entry for each copy of each of a side's combatants.
    pub fn side(&mut self, side: Side, copies: &[u32], levels_gained: i32) -> Result<Vec<Arc<Profile>>, InputError> {
        let mut profiles = Vec::new();
        let combatants = if side == Side::Party { &self.scenario.party } else { &self.scenario.foes };
        for ((kind, written), &count) in roster::with_summoned(combatants).enumerate().zip(copies) {
            if count > 0 {
                let profile = self.profile((side, combatants), (kind, written), levels_gained)?;
                profiles.extend(std::iter::repeat_n(Arc::new(profile), count as usize));
            }
        }
        Ok(profiles)
    }

    fn profile(
        &mut self,
        (side, combatants): (Side, &[Combatant]),
        (kind, written): (usize, &Combatant),
        levels_gained: i32,
    ) -> Result<Profile, InputError> {
        let Scenario { systems, rules, conditions, .. } = self.scenario;
        // Every combatant keeps its points, limits and counters in the same places, and its own counts after those.
        let mut clocks = system_clocks(self.scenario);
        let mut places = systems.len() + clocks.len();
        let mut translator = Translator { scope: Scope::default(), known: &|_| None, shared: &mut self.shared };
        let level = written.level + levels_gained;
        let vim = written.vim.filter(|_| systems.iter().any(|system| system.budget.is_some())).unwrap_or(0);
        let mean_damage = mean_of_full_attack(written, &mut translator);
        let known = Fixed { combatant: written, side, level, mean_damage, vim, possible: &self.possible }.known();

        let always = |name| known.always(name);
        translator.known = &always;
        let weapons = WeaponAttack::all((0, &written.attacks), written, &mut places, &mut translator)?;
        let draws_blades = rules.draw_blades && weapons.first().is_some_and(WeaponAttack::is_ranged);
        let sidearms = (written.attacks.len(), if draws_blades { &written.sidearms[..] } else { &[] });
        let sidearms = WeaponAttack::all(sidearms, written, &mut places, &mut translator)?;
        let first_summoned = roster::first_summoned(combatants, kind);
        let (abilities, stores) = plan_abilities(written, &mut places, first_summoned, &mut translator)?;
        let drains = conditions.iter().map(|condition| drain(condition, &mut translator)).collect();
        let in_fight = |it: &AbilityPlan| it.when.knowing(&|name| (name == Variable::InFight).then_some(1.0));

        let mut hooks: Box<[Hooks; Occasion::COUNT]> = Box::new(std::array::from_fn(|_| Hooks::default()));
        let mut traits = TraitPlanner {
            owner: written,
            known: &known,
            shared: &mut self.shared,
            allowance: &self.sizes.allowance,
            places: &mut places,
            clocks: &mut clocks,
            hooks: &mut hooks[..],
        };
        traits.plan(&written.qualities.traits, None)?;
        (0..).zip(conditions).try_for_each(|(number, it)| traits.plan(&it.qualities.traits, Some(number)))?;
        let (mut pools, mut budget) = (Vec::new(), None);
        for (pool, holding) in written.holdings.iter().enumerate() {
            let (first_bit, first_label) = self.label_spends(side, holding);
            let mut planner = HoldingPlanner {
                held: Held::new(systems, holding),
                owner: written,
                side,
                pool,
                first_bit,
                first_label,
                known: &known,
                shared: &mut self.shared,
                numbering: &mut self.numbering,
                allowance: &self.sizes.allowance,
            };
            pools.push(planner.plan(&mut hooks[..])?);
            budget = budget.or(planner.budget());
        }
        let occasions_where = |test: &dyn Fn(&Hooks) -> bool| {
            Occasion::all().filter(|occasion| test(&hooks[occasion.index()])).map(Occasion::bit).sum()
        };
        let abilities_where = |test: &dyn Fn(&AbilityPlan) -> bool| {
            (0..).zip(&abilities).map(|(index, ability)| u64::from(test(ability)) << index).sum()
        };
        let spends: usize = systems.iter().map(|system| system.spends.len()).sum();
        let mut qualities = QualitiesPlan::new(&written.qualities, &self.shared);
        if written.regeneration.is_some() {
            qualities.flags |= property::RESISTS;
        }
        if qualities.flags & property::INCORPOREAL != 0 {
            qualities.immune |= self.shared.conditions(&["prone", "grappled"].map(Condition::named));
        }
        if qualities.flags & property::INCORPOREAL != 0 && rules.preset == Preset::Pathfinder {
            qualities.flags |= property::NO_CRITICALS;
        }
        Ok(Profile {
            written: written.clone(),
            side,
            kind,
            is_summoned: kind >= combatants.len(),
            creature_type: word_value(&written.creature_type),
            spells: abilities_where(&|ability| ability.action.is_spell),
            hp: self.shared.tables.get(&written.hp),
            numbers: Numbers::of(written),
            whens: Sieve::new(abilities.iter().map(in_fight).collect(), self.sizes, |_, _| true),
            usable: abilities_where(&AbilityPlan::can_ever_be_used),
            fitting: std::array::from_fn(|actions| abilities_where(&|it| actions >> it.written.action as u8 & 1 == 1)),
            between_fights: (0..abilities.len()).filter(|&index| abilities[index].heals_between_fights()).collect(),
            counts_of_a_fight: counts_of_a_fight(weapons.iter().chain(&sidearms), &abilities, &stores),
            weapon_property: written.weapon_property.as_ref().map(|plus| PlusDice::new(plus, &mut self.shared.tables)),
            skills: skills(written, &mut self.shared),
            inflicts: first_inflicted(&abilities, &weapons),
            massive_from: massive_from(written, qualities.immune, rules.massive_damage),
            borrowing_level: ((level + 1) / 2).max(0) as u32,
            automatic: occasions_where(&Hooks::act_by_themselves),
            offered_at: (0..spends).map(|bit| occasions_where(&|hooks| hooks.bits >> bit & 1 == 1)).collect(),
            weapons,
            abilities,
            stores,
            places,
            clocks,
            sidearms,
            qualities,
            drains,
            vim,
            mean_damage,
            pools,
            budget,
            hooks,
            known,
        })
    }

    /// Returns where a holding's spends start among those in play, and among the labels.
    fn label_spends(&mut self, side: Side, holding: &Holding) -> (usize, usize) {
        let (earlier, system) = (&self.scenario.systems[..holding.system], &self.scenario.systems[holding.system]);
        let first_bit = earlier.iter().map(|system| system.spends.len()).sum();
        let in_party = side == Side::Party;
        let known =
            self.spends.iter().position(|(label, its_side, _)| label.system == system.name && *its_side == side);
        let first_label = known.unwrap_or(self.spends.len());
        for (number, spend) in system.spends.iter().enumerate() {
            if known.is_none() {
                let label =
                    SpendLabel { system: system.name.clone(), spend: spend.name.clone(), in_party, allowed: false };
                self.spends.push((label, side, 1_u64 << (first_bit + number)));
            }
            self.spends[first_label + number].0.allowed |= holding.allowed[number];
        }
        (first_bit, first_label)
    }
}

fn skills(written: &Combatant, shared: &mut Shared) -> Vec<i32> {
    let mut skills = Vec::new();
    // Of two spellings of one skill, the first counts.
    let numbered: Vec<_> = written.skills.iter().map(|(skill, bonus)| (shared.word_number(skill), *bonus)).collect();
    for (number, bonus) in numbered.into_iter().rev() {
        skills.resize(skills.len().max(number + 1), 0);
        skills[number] = bonus;
    }
    skills
}

fn system_clocks(scenario: &Scenario) -> Vec<(usize, Clock)> {
    let clocks = scenario.systems.iter().flat_map(|system| {
        system.limits.iter().map(|limit| limit.per).chain(system.counters.iter().map(|counter| counter.resets))
    });
    (scenario.systems.len()..).zip(clocks).collect()
}

fn counts_of_a_fight<'a>(
    weapons: impl Iterator<Item = &'a WeaponAttack>,
    abilities: &[AbilityPlan],
    stores: &[Uses],
) -> Vec<usize> {
    let shots = weapons.filter_map(|weapon| Some(weapon.ammunition?.place));
    let waits =
        abilities.iter().flat_map(|it| it.lock.into_iter().chain(it.cooldown.as_ref().map(|(place, _)| *place)));
    let uses = stores.iter().filter(|store| store.per == Recharge::Fight).map(|store| store.place);
    shots.chain(waits).chain(uses).collect()
}

/// C12.
fn drain(condition: &ConditionRules, translator: &mut Translator) -> (i32, i32) {
    let mut fixed = |it: &Option<Expression>| it.as_ref().map(|it| translator.fixed(it));
    let stacking = condition.stacking.as_ref().map(|it| (fixed(&it.hp_lost), fixed(&it.kills_at)));
    let (hp_lost, kills_at) = stacking.unwrap_or_default();
    (hp_lost.unwrap_or(0).max(0), kills_at.unwrap_or(i32::MAX))
}

/// R4.
fn massive_from(written: &Combatant, immune: Tags, rule: MassiveDamage) -> i32 {
    match rule {
        _ if immune.meets(Tags::MASSIVE_DAMAGE) => i32::MAX,
        MassiveDamage::Fifty => 50,
        MassiveDamage::OverCon => written.con.max(0) + 1,
        MassiveDamage::Off => i32::MAX,
    }
}

fn first_inflicted(abilities: &[AbilityPlan], weapons: &[WeaponAttack]) -> Tags {
    let mut actions = abilities.iter().map(|it| &it.action).chain(weapons.iter().map(|it| &it.action));
    fn inflicted(action: &ActionPlan) -> Option<Tags> {
        let energies = action
            .damage
            .iter()
            .flat_map(|it| it.energy_plus.iter().map(|plus| plus.energy).chain((!it.is_physical).then_some(it.kinds)));
        let own = action.conditions().map(Tags::condition).chain(energies).find(|tags| !tags.is_empty());
        own.or_else(|| action.on_hit.iter().map(|it| &it.action).chain(action.ongoing()).find_map(inflicted))
    }
    actions.find_map(inflicted).unwrap_or(Tags::NONE)
}
