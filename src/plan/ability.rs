//! An ability (B13), with its dice ready and its uses given a place.

use super::dice_table::sum_of;
use super::swing::{SwingPlanner, energy_bit};
use super::translate::Translator;
use super::{DiceTable, Formula, Swing};
use crate::files::InputError;
use crate::notation::{Dice, Keep, fold};
use crate::scenario::{Ability, Combatant, Recharge, Rules};

#[derive(Debug)]
pub struct AbilityPlan {
    pub written: Ability,
    pub when: Formula,
    /// False for one that only helps checks.
    pub acts: bool,
    pub uses: Option<Uses>,
    /// For a borrowed one: where the uses that have been unlocked are counted.
    pub lock: Option<usize>,
    pub swing: Option<Swing>,
    /// These two are at the owner's caster level.
    pub damage: Option<DiceTable>,
    pub heal: Option<DiceTable>,
    pub per_level: Option<DiceTable>,
    /// Caster levels that would still add dice.
    pub spare_levels: i32,
    pub duration: Option<DiceTable>,
    /// Its energy's immunity bit, or 0.
    pub energy: u32,
    /// The same for abilities of one name, whose modifiers don't stack.
    pub source: usize,
    /// What it adds to a check, by the plan's number for the skill.
    pub helps: Vec<(usize, i32)>,
}

/// A store of uses: an ability's own, or a level's spell slots.
#[derive(Clone, Copy, Debug)]
pub struct Uses {
    /// Where those spent are counted among the combatant's uses.
    pub place: usize,
    pub most: u32,
    pub per: Recharge,
    pub spell: bool,
}

/// Gives out the places at which a combatant counts what it has used.
#[derive(Debug, Default)]
pub struct UseBook {
    pub places: usize,
    pub stores: Vec<Uses>,
    slots: [Option<Uses>; 10],
}

impl UseBook {
    pub fn new_place(&mut self) -> usize {
        self.places += 1;
        self.places - 1
    }

    fn new_store(&mut self, most: u32, per: Recharge, spell: bool) -> Uses {
        let store = Uses { place: self.new_place(), most, per, spell };
        self.stores.push(store);
        store
    }

    fn store_for(&mut self, ability: &Ability, owner: &Combatant) -> Option<Uses> {
        if let Some(most) = ability.uses {
            return Some(self.new_store(most, ability.per, ability.spell_level.is_some()));
        }
        // A borrowed spell takes none of the holder's own slots.
        let level = ability.spell_level.filter(|_| ability.borrowed.is_none())? as usize;
        if self.slots[level].is_none() {
            self.slots[level] = Some(self.new_store(owner.slots[level]?, Recharge::LongRest, true));
        }
        self.slots[level]
    }
}

impl AbilityPlan {
    pub fn new(
        ability: &Ability,
        owner: &Combatant,
        rules: &Rules,
        book: &mut UseBook,
        translator: &mut Translator,
    ) -> Result<Self, InputError> {
        let levels = owner.caster_level.min(ability.max_caster_level).max(0);
        let scaled = ability.per_level.as_ref().map(|dice| repeated(dice, levels, ability, owner)).transpose()?;
        let (more_healing, more_damage) = if ability.heal.is_some() { (scaled, None) } else { (None, scaled) };
        let tables = &mut translator.shared.tables;
        let mut table = |base: &Option<Dice>, more: &Option<Dice>| {
            (base.is_some() || more.is_some()).then(|| tables.get(&sum_of(base.iter().chain(more))))
        };
        let (damage, heal) = (table(&ability.damage, &more_damage), table(&ability.heal, &more_healing));
        let (per_level, duration) = (table(&ability.per_level, &None), table(&ability.duration, &None));
        let mut swings = SwingPlanner { owner, rules, tables };
        Ok(Self {
            swing: ability.attack.map(|bonus| swings.ability(ability, bonus, damage.as_ref())),
            written: ability.clone(),
            acts: damage.is_some()
                || heal.is_some()
                || ability.spends_reserve
                || ability.condition.is_some()
                || !ability.modifiers.is_empty()
                || ability.helps.is_empty(),
            when: translator.condition(ability.when.as_ref()),
            uses: book.store_for(ability, owner),
            lock: ability.borrowed.map(|_| book.new_place()),
            spare_levels: if per_level.is_some() { (ability.max_caster_level - levels).min(MOST_LEVELS) } else { 0 },
            energy: energy_bit(ability.energy),
            source: translator.shared.word_number(&fold(&ability.name)),
            helps: ability.helps.iter().map(|(skill, bonus)| (translator.shared.word_number(skill), *bonus)).collect(),
            damage,
            heal,
            per_level,
            duration,
        })
    }

    pub fn can_ever_be_used(&self) -> bool {
        self.acts && !self.when.never_holds() && self.written.cost.as_ref().is_none_or(|systems| !systems.is_empty())
    }

    #[inline(always)]
    pub fn heals(&self) -> bool {
        self.heal.is_some() || self.written.spends_reserve
    }
}

const MOST_LEVELS: i32 = 100;

fn repeated(dice: &Dice, times: i32, ability: &Ability, owner: &Combatant) -> Result<Dice, InputError> {
    if times > MOST_LEVELS || i64::from(dice.max().max(-dice.min())) * i64::from(times) > 1_000_000 {
        return Err(InputError::plain(
            format!("{:?} of {:?} rolls too much at caster level {times}", ability.name, owner.name),
            format!(
                "keep `per_level` to {MOST_LEVELS} levels and a total of 1,000,000: lower it, or set `max_caster_level`"
            ),
        ));
    }
    if times == 0 || dice.terms.iter().any(|term| term.keep != Keep::All) {
        return Ok(sum_of(std::iter::repeat_n(dice, times as usize)));
    }
    let mut all = Dice { modifier: dice.modifier * times, ..dice.clone() };
    all.terms.iter_mut().for_each(|term| term.count *= times as u32);
    Ok(all)
}
