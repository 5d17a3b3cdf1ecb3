//! What a weapon or an ability does to one target: an attack roll, damage, a save, and what it leaves behind.

use super::dice_table::{DiceTable, DiceTables, sum_of};
use super::formula::Formula;
use super::numbers::Numbers;
use super::source::Source;
use super::tags::{ConditionNumber, Tags};
use crate::notation::{AttackLine, Dice, ExtraDice};
use crate::scenario::{Materials, SavingThrow, Stat};

#[derive(Debug, Default)]
pub struct ActionPlan {
    pub attack: Option<AttackRoll>,
    pub damage: Option<DamageRoll>,
    /// On a die below this, it is an attack roll and one roll of damage, with no other step.
    pub bare_below: i32,
    /// Whether an immunity or spell resistance could stop it all.
    pub can_be_resisted: bool,
    /// Whether it has no step but its aftereffects.
    pub only_leaves: bool,
    pub is_spell: bool,
    /// Whether it only follows from another action, as an `on_hit` entry or ongoing damage does.
    pub is_rider: bool,
    /// Whether a condition hangs on it, or on what follows its hit.
    pub disables: bool,
    /// For a spell that spell resistance can stop: the caster level.
    pub level_check: Option<i32>,
    pub save: Option<SavingThrow>,
    pub aftereffects: Option<Box<Aftereffects>>,
    pub on_hit: Vec<OnHit>,
    /// It does nothing to someone who is immune to any of these.
    pub tags: Tags,
    /// For a weapon: which entry of `attacks` it comes from. Sidearms count on from the last.
    pub entry: Option<usize>,
    pub name: String,
}

/// An entry of an attack's `on_hit` (C6).
#[derive(Debug)]
pub struct OnHit {
    pub action: ActionPlan,
    pub target_if: Formula,
    /// Whether it is lost where damage reduction stops the whole blow.
    pub needs_wound: bool,
}

#[derive(Debug)]
pub struct AttackRoll {
    pub bonus: i32,
    /// Which AC it is rolled against, unless the target is flat-footed as well.
    pub armor: usize,
    /// The lowest die that threatens.
    pub threat: i32,
}

impl AttackRoll {
    pub fn armor(touch: bool, melee: bool) -> usize {
        usize::from(touch) * Numbers::TOUCH + usize::from(!melee) * Numbers::RANGED
    }

    #[inline(always)]
    pub fn is_ranged(&self) -> bool {
        self.armor & Numbers::RANGED != 0
    }
}

#[derive(Debug)]
pub struct DamageRoll {
    /// With the `plus` dice that name no other energy.
    pub dice: DiceTable,
    /// Its owner's `damage_bonus`.
    pub bonus: i32,
    /// The least that it deals, before defences.
    pub least: i32,
    /// Timed modifiers count only on weapons.
    pub is_weapon: bool,
    pub is_ranged: bool,
    /// Whether damage reduction works on `dice`.
    pub is_physical: bool,
    /// What a critical rolls again.
    pub multiple: DiceTable,
    pub multiplier: i32,
    /// The `plus` dice within `dice`.
    pub plain_plus: DiceTable,
    /// One for each other energy.
    pub energy_plus: Vec<PlusDice>,
    pub sneak: Option<DiceTable>,
    /// The energy that `dice` is of, or its physical kinds.
    pub kinds: Tags,
    pub counts_as: Materials,
    pub magic: i32,
    /// Of an ordinary hit, before the target's defences.
    pub mean: f64,
}

/// `plus` dice that are rolled apart.
#[derive(Debug)]
pub struct PlusDice {
    pub dice: DiceTable,
    pub energy: Tags,
}

impl PlusDice {
    /// The most that one blow has: those of its line, and a weapon property.
    pub const MOST: usize = AttackLine::MAX_PLUS + 1;

    pub fn new(plus: &ExtraDice, tables: &mut DiceTables) -> Self {
        Self { dice: tables.get(&plus.dice), energy: Tags::energy(plus.energy) }
    }
}

/// What is left on a target that is hit, and does not save.
#[derive(Debug)]
pub struct Aftereffects {
    pub heal: Option<DiceTable>,
    pub spends_reserve: bool,
    pub temp_hp: Option<DiceTable>,
    /// Healing and temporary hit points that come with a blow to an enemy are the user's.
    pub heals_user: bool,
    pub cures: Tags,
    pub kills: bool,
    /// Each with its amount, if it stacks.
    pub conditions: Vec<(ConditionNumber, Option<DiceTable>)>,
    pub modifiers: Vec<(Stat, i32)>,
    pub ongoing: Option<ActionPlan>,
    pub duration: Option<DiceTable>,
    /// How many saves in a row end it; with 0, none do.
    pub save_ends: u8,
    /// Whether it ends when its user cannot act.
    pub sustained: bool,
    /// Whether damage to its user can end it as well.
    pub concentration: bool,
    pub source: Source,
    /// Whether it has anything to do at once, and anything that lasts.
    pub is_instant: bool,
    pub is_lasting: bool,
    /// Whether what it leaves has to be found again, to act or to be ended.
    pub is_followed: bool,
}

impl DamageRoll {
    /// Damage of `kinds` that a critical doubles, and that is no weapon's.
    pub fn new(dice: &Dice, plus: &[ExtraDice], kinds: Tags, tables: &mut DiceTables) -> Self {
        let (plain, energy): (Vec<_>, Vec<_>) = plus.iter().partition(|plus| plus.energy.is_none());
        let plain_plus = sum_of(plain.iter().map(|plus| &plus.dice));
        let energy_plus: Vec<_> = energy.into_iter().map(|plus| PlusDice::new(plus, tables)).collect();
        let all = tables.get(&sum_of([dice, &plain_plus]));
        Self {
            mean: all.mean() + energy_plus.iter().map(|plus| plus.dice.mean()).sum::<f64>(),
            dice: all,
            bonus: 0,
            least: 0,
            is_weapon: false,
            is_ranged: false,
            is_physical: false,
            multiple: tables.get(dice),
            multiplier: 2,
            plain_plus: tables.get(&plain_plus),
            energy_plus,
            sneak: None,
            kinds,
            counts_as: Materials::default(),
            magic: 0,
        }
    }
}

impl ActionPlan {
    /// Fills in what follows from its steps.
    pub fn finished(self) -> Self {
        let is_one_roll = |it: &DamageRoll| it.energy_plus.is_empty() && it.sneak.is_none();
        let can_be_resisted = self.level_check.is_some() || !self.tags.is_empty();
        let has_other_steps =
            self.save.is_some() || self.aftereffects.is_some() || !self.on_hit.is_empty() || can_be_resisted;
        let is_bare = self.damage.as_ref().is_some_and(is_one_roll) && !has_other_steps;
        let disables =
            |it: &Self| it.conditions().next().is_some() || it.kills() || it.ongoing().is_some_and(|it| it.disables);
        Self {
            bare_below: self.attack.as_ref().filter(|_| is_bare).map_or(0, |attack| attack.threat.min(20)),
            can_be_resisted,
            only_leaves: self.attack.is_none() && self.damage.is_none() && self.save.is_none() && !can_be_resisted,
            disables: disables(&self) || self.on_hit.iter().any(|it| it.action.disables),
            ..self
        }
    }

    pub fn conditions(&self) -> impl Iterator<Item = ConditionNumber> {
        self.aftereffects.iter().flat_map(|after| &after.conditions).map(|(condition, _)| *condition)
    }

    pub fn kills(&self) -> bool {
        self.aftereffects.as_ref().is_some_and(|after| after.kills)
    }

    pub fn ongoing(&self) -> Option<&Self> {
        self.aftereffects.as_ref()?.ongoing.as_ref()
    }
}
