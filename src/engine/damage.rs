//! What a hit deals (B4, B5, R1, R5).

use super::defences::{self, Wound};
use super::dice::{DiceSource, Purpose, Random};
use super::event::Note;
use super::fighter::Seat;
use super::situation::{Hit, MOST_DAMAGE, Rolled, Situation, Stake};
use super::team::higher;
use super::trial::{Setup, Trial};
use super::{flag, hook, lasting};
use crate::plan::{ActionPlan, DamageRoll, DiceTable, Roll};
use crate::scenario::system::{Moment, Reroll, RollKind};
use crate::scenario::{Critical, Stat};

const MOST_MULTIPLES: i32 = 100;

/// `more` is what raised caster levels add. A miss is rolled too, and ignored, so that no branch follows the die.
#[inline(always)]
pub fn roll<const BARE: bool>(
    trial: &mut Trial<impl Setup>,
    (who, target): (Seat, Seat),
    damage: &DamageRoll,
    hit: &Hit,
    random: Random,
    more: i32,
    rolled: &mut Rolled,
) {
    let rules = &trial.state.plan.rules;
    let is_maximum = hit.critical && rules.critical == Critical::Maximum;
    let first = trial.dice.total(random.for_total(), &damage.dice, hit.landed & !is_maximum);
    rolled.total = first + defences::damage_bonus(&trial.state, who, damage) + more;
    let has_more_dice = hit.critical
        | hit.sneaks
        | (hit.changes.more_multiples | hit.changes.more_plus_dice != 0)
        | !damage.energy_plus.is_empty()
        | trial.state[who].has(flag::ENCHANTED | flag::HAS_PROPERTY);
    if !BARE && has_more_dice & hit.landed {
        roll_more(trial, (who, target), damage, hit, (first, rolled), random.words_for(Purpose::MoreDamage));
    }
    rolled.total = higher(rolled.total, damage.least);
}

/// Adds what criticals, hooks, enchantments and `plus` and `sneak` dice give to the `first` roll of the damage.
#[inline(never)]
fn roll_more(
    trial: &mut Trial<impl Setup>,
    (who, target): (Seat, Seat),
    damage: &DamageRoll,
    hit: &Hit,
    (first, rolled): (i32, &mut Rolled),
    random: Random,
) {
    let style = hit.critical.then_some(trial.state.plan.rules.critical);
    let mut dice = MoreDice { random, style };
    let from_critical = if style == Some(Critical::Confirm) { damage.multiplier - 1 } else { 0 };
    let multiples = (1 + from_critical + hit.changes.more_multiples).clamp(0, MOST_MULTIPLES);
    let plus_times = (1 + hit.changes.more_plus_dice).clamp(0, MOST_MULTIPLES);

    let is_restyled = style.is_some_and(|style| style != Critical::Confirm);
    let mut more =
        if is_restyled { dice.roll_restyled(&mut trial.dice, &damage.dice, Some(first)) - i64::from(first) } else { 0 };
    more += i64::from(multiples - 1) * i64::from(defences::damage_bonus(&trial.state, who, damage));
    more += i64::from(multiples) * i64::from(defences::enchantment(&trial.state, who, damage));
    more += (1..multiples).map(|_| dice.roll(&mut trial.dice, &damage.multiple)).sum::<i64>();
    more += (1..plus_times).map(|_| dice.roll(&mut trial.dice, &damage.plain_plus)).sum::<i64>();
    for _ in 0..plus_times {
        if let Some(sneak) = damage.sneak.as_ref().filter(|_| hit.sneaks) {
            more += dice.roll(&mut trial.dice, sneak);
        }
        if !damage.energy_plus.is_empty() || trial.state[who].has(flag::HAS_PROPERTY) {
            more += roll_apart(trial, (who, target), damage, &mut dice, rolled);
        }
    }
    rolled.total = bounded(i64::from(rolled.total) + more);
}

fn bounded(amount: i64) -> i32 {
    amount.clamp(-MOST_DAMAGE, MOST_DAMAGE) as i32
}

/// Rolls the `plus` dice of other energies once, and gives their sum.
#[inline(never)]
fn roll_apart(
    trial: &mut Trial<impl Setup>,
    (who, target): (Seat, Seat),
    damage: &DamageRoll,
    dice: &mut MoreDice,
    rolled: &mut Rolled,
) -> i64 {
    let (state, mut sum) = (&trial.state, 0);
    // An ability's dice may serve other targets too.
    let is_spared = damage.is_weapon && state[target].has(flag::RESISTS);
    for (plus, part) in defences::dice_apart(state, who, damage).zip(&mut rolled.apart) {
        if !(is_spared && defences::immunities(state, target).meets(plus.energy)) {
            let amount = dice.roll(&mut trial.dice, &plus.dice);
            (sum, *part) = (sum + amount, bounded(i64::from(*part) + amount));
        }
    }
    sum
}

/// The further dice of one blow, with the kind of critical that it is, if any.
struct MoreDice {
    random: Random,
    style: Option<Critical>,
}

impl MoreDice {
    #[inline(never)]
    fn roll(&mut self, dice: &mut impl DiceSource, table: &DiceTable) -> i64 {
        let written = &table.source.dice;
        match self.style {
            _ if written.terms.is_empty() => written.modifier.into(),
            None | Some(Critical::Confirm) => dice.total(self.random.next(), table, true).into(),
            _ => self.roll_restyled(dice, table, None),
        }
    }

    /// R1. `once` is the first roll of these dice, where it has been made.
    #[inline(never)]
    fn roll_restyled(&mut self, dice: &mut impl DiceSource, table: &DiceTable, once: Option<i32>) -> i64 {
        let written = &table.source.dice;
        let mut again = || dice.total(self.random.next(), table, true);
        i64::from(match self.style {
            _ if written.terms.is_empty() => written.modifier,
            Some(Critical::Maximum) => written.top(),
            _ => once.unwrap_or_else(&mut again) + again() - written.modifier,
        })
    }
}

/// The moment `damage-roll`.
#[inline(never)]
pub fn let_hooks_act<'p>(
    trial: &mut Trial<'p, impl Setup>,
    (who, target): (Seat, Seat),
    action: &'p ActionPlan,
    hit: Hit,
    rolled: &mut Rolled,
) {
    let stake = Stake::Rolled { action, total: rolled.total, critical: hit.critical, sneaks: hit.sneaks };
    let passed = Roll::new(20, 0, 0, false);
    let mut situation =
        Situation { moment: Moment::DamageRoll, stake, ..Situation::roll(RollKind::Attack, who, Some(target), passed) };
    trial.damage_roll = (*rolled, hit);
    hook::ask(trial, who, &mut situation, &mut 0);
    *rolled = trial.damage_roll.0;
    rolled.total = situation.damage.applied_to(rolled.total.into());
}

/// Rolls all the dice of the damage in hand again. Returns whether that made it higher.
pub fn reroll(trial: &mut Trial<impl Setup>, at: &mut Situation, how: Reroll) -> bool {
    let (Stake::Rolled { action, total, .. }, Some(target)) = (&mut at.stake, at.other) else { return false };
    let Some(damage) = &action.damage else { return false };
    let ((old, hit), random) = (trial.damage_roll, Random::new(trial.state.spare.next()).branch(0));
    let mut new = Rolled::default();
    roll::<false>(trial, (at.roller, target), damage, &hit, random, 0, &mut new);
    trial.note(at.roller, Note::RerolledDamage(new.total));
    if how == Reroll::Replace || (how == Reroll::KeepHigher) == (new.total > old.total) {
        (trial.damage_roll.0, *total) = (new, new.total);
    }
    *total > old.total
}

/// What a blow that has landed comes to, past the target's defences.
#[inline(always)]
pub fn past_defences(
    trial: &mut Trial<impl Setup>,
    (who, target): (Seat, Seat),
    damage: &DamageRoll,
    rolled: &Rolled,
) -> Wound {
    if damage.is_weapon {
        let own = || if damage.is_ranged { Stat::RangedDamage } else { Stat::MeleeDamage };
        lasting::count_use(&mut trial.state, who, || [Stat::Damage, own()]);
    }
    if !trial.state[target].has(flag::RESISTS) {
        return Wound { amount: rolled.total, ..Wound::default() };
    }
    let wound = defences::wound(&trial.state, (who, target), damage, rolled);
    if wound.amount != rolled.total {
        trial.note(target, Note::Resists { rolled: rolled.total, amount: wound.amount });
    }
    trial.state[target].flags |= flag::CANNOT_REGENERATE * u64::from(wound.stops_regeneration);
    wound
}
