//! What a player expects an action to do, knowing the target's defences.

use super::defences::{self, Touches};
use super::fighter::Seat;
use super::flag;
use super::state::State;
use super::team::higher;
use crate::plan::{ActionPlan, DamageRoll};
use crate::scenario::{Critical, Lessening};

/// Whether sneak dice count without flanking (B5).
#[inline(always)]
pub fn is_exposed(state: &State, who: Seat, target: Seat) -> bool {
    state[target].has(flag::FLAT_FOOTED | flag::OFF_GUARD | flag::DOWN) | state[who].has(flag::UNSEEN)
}

/// B5, C5, C17.
#[inline(always)]
pub fn allows_sneak(state: &State, who: Seat, target: Seat) -> bool {
    !state[target].has(flag::NO_CRITICALS | flag::CONCEALED) && !state[who].has(flag::CANNOT_SEE | flag::HAS_SNEAKED)
}

/// The mean of what a hit would deal.
#[inline(always)]
pub fn mean_of_hit(state: &State, who: Seat, target: Seat, action: &ActionPlan) -> f64 {
    let Some(damage) = &action.damage else { return 0.0 };
    let sneak = match &damage.sneak {
        Some(dice) if allows_sneak(state, who, target) & is_exposed(state, who, target) => dice.mean(),
        _ => 0.0,
    };
    let mean = damage.mean + sneak + f64::from(defences::damage_bonus(state, who, damage) - damage.bonus);
    if state[target].has(flag::RESISTS | flag::CONCEALED) | !action.on_hit.is_empty() {
        mean_with_all_steps(state, (who, target), (action, damage), mean)
    } else {
        higher(mean, 0.0)
    }
}

/// What follows a hit behind a save is taken to land half the time.
#[inline(never)]
fn mean_with_all_steps(
    state: &State,
    pair: (Seat, Seat),
    (action, damage): (&ActionPlan, &DamageRoll),
    mean: f64,
) -> f64 {
    let riders = action.on_hit.iter().map(|it| &it.action);
    let more = riders.map(|it| mean_if_it_lands(state, pair, it) * if it.save.is_some() { 0.5 } else { 1.0 });
    let lands = if action.attack.is_some() { 1.0 - defences::miss_chance(state, pair.1) } else { 1.0 };
    (past_defences(state, pair, damage, mean) + more.sum::<f64>()) * lands
}

#[inline(never)]
fn past_defences(state: &State, pair: (Seat, Seat), damage: &DamageRoll, mean: f64) -> f64 {
    let resisted = |kinds, amount, is_halved| defences::past_resistance(state, pair.1, kinds, amount, is_halved);
    let apart = damage.energy_plus.iter();
    let main = mean - apart.clone().map(|plus| plus.dice.mean()).sum::<f64>();
    let reduction = defences::reduction(state, pair, damage, main);
    let reduced = match reduction {
        Some(Lessening::By(by)) => damage.dice.mean_with_floor((main - damage.dice.mean()) as i32 - by, 0),
        Some(Lessening::Half) => main / 2.0,
        Some(Lessening::All) => 0.0,
        None => main.max(0.0),
    };
    let others: f64 = apart.map(|plus| resisted(plus.energy, plus.dice.mean(), false)).sum();
    (resisted(damage.kinds, reduced, reduction == Some(Lessening::Half)) + others)
        * match defences::touches(state, pair, Some(damage)) {
            Touches::Fully => 1.0,
            Touches::Half | Touches::HalfTheTime => 0.5,
            Touches::Never => 0.0,
        }
}

/// The mean of an action's own damage, where no attack roll bears on it.
#[inline(always)]
pub fn mean_at_once(state: &State, pair: (Seat, Seat), action: &ActionPlan) -> f64 {
    match &action.damage {
        Some(damage) if state[pair.1].has(flag::RESISTS) => past_defences(state, pair, damage, damage.mean),
        Some(damage) => damage.mean,
        None => 0.0,
    }
}

/// The mean of what its `ongoing` deals in all. A fight is taken to have three rounds left, and a save to take two.
#[inline(always)]
pub fn mean_over_time(state: &State, pair: (Seat, Seat), action: &ActionPlan) -> f64 {
    let Some((after, ongoing)) = action.aftereffects.as_ref().zip(action.ongoing()) else { return 0.0 };
    let most = if after.save_ends > 0 { 2.0 } else { 3.0 };
    mean_if_it_lands(state, pair, ongoing) * after.duration.as_ref().map_or(most, |it| it.mean().min(most))
}

#[inline(never)]
fn mean_if_it_lands(state: &State, pair: (Seat, Seat), action: &ActionPlan) -> f64 {
    if defences::ignores(state, pair.1, action) {
        return 0.0;
    }
    mean_at_once(state, pair, action) + mean_over_time(state, pair, action)
}

/// The mean of what a critical would add.
pub fn mean_of_critical(state: &State, who: Seat, target: Seat, action: &ActionPlan) -> f64 {
    let Some(damage) = &action.damage else { return 0.0 };
    let multiple = damage.multiple.mean() + f64::from(defences::damage_bonus(state, who, damage));
    let more = (multiple * f64::from(damage.multiplier - 1)).max(0.0);
    if !state[target].has(flag::RESISTS) {
        return more;
    }
    let resisted = |amount| defences::past_resistance(state, target, damage.kinds, amount, false);
    resisted(damage.mean + more) - resisted(damage.mean)
}

/// The mean of a roll of damage, before any defences.
pub fn mean_as_rolled(state: &State, who: Seat, damage: &DamageRoll, critical: bool, sneaks: bool) -> f64 {
    let bonus = f64::from(defences::damage_bonus(state, who, damage));
    let sneak = damage.sneak.as_ref().filter(|_| sneaks).map_or(0.0, |dice| dice.mean());
    let plain = damage.mean + sneak + bonus - f64::from(damage.bonus * i32::from(damage.is_weapon));
    let fixed = bonus + f64::from(damage.dice.source.dice.modifier);
    match state.plan.rules.critical {
        _ if !critical => plain,
        Critical::Confirm => plain + (damage.multiple.mean() + bonus) * f64::from(damage.multiplier - 1),
        Critical::DoubleDice => 2.0 * plain - fixed,
        // Every roll of it is the same.
        Critical::Maximum => plain,
    }
}

/// Whether a condition or a death hangs on an action, for this target.
#[inline(always)]
pub fn disables(state: &State, target: Seat, action: &ActionPlan) -> bool {
    action.disables && takes_hold(state, target, action)
}

#[inline(never)]
fn takes_hold(state: &State, target: Seat, action: &ActionPlan) -> bool {
    let mut following = action.on_hit.iter().map(|it| &it.action).chain(action.ongoing());
    !defences::ignores(state, target, action)
        && (action.kills()
            || action.conditions().any(|condition| !defences::is_immune(state, target, condition))
            || following.any(|it| disables(state, target, it)))
}

/// Whether the target's immunities leave an action nothing to do.
#[inline(always)]
pub fn is_useless(state: &State, pair: (Seat, Seat), action: &ActionPlan) -> bool {
    let is_defenceless = !state[pair.1].has(flag::RESISTS) && defences::immunities(state, pair.1).is_empty();
    !(is_defenceless && (action.disables || action.damage.as_ref().is_some_and(|it| it.mean > 0.0)))
        && is_useless_past_defences(state, pair, action)
}

#[inline(never)]
fn is_useless_past_defences(state: &State, pair: (Seat, Seat), action: &ActionPlan) -> bool {
    let does_more = action.aftereffects.as_ref().is_some_and(|it| it.is_instant || !it.modifiers.is_empty());
    let does_any = action.damage.is_some() || action.disables || action.ongoing().is_some();
    defences::ignores(state, pair.1, action)
        || does_any && !does_more && !disables(state, pair.1, action) && !can_wound(state, pair, action)
}

fn can_wound(state: &State, pair: (Seat, Seat), action: &ActionPlan) -> bool {
    let at_most = |it: &DamageRoll| {
        past_defences(state, pair, it, it.mean + f64::from(it.dice.source.dice.max()) - it.dice.mean())
    };
    !defences::ignores(state, pair.1, action)
        && (action.damage.as_ref().is_some_and(|it| at_most(it) > 0.0)
            || action.ongoing().is_some_and(|it| can_wound(state, pair, it)))
}

/// Whether the target is already under all that an action would leave, or its user could not keep up another.
pub fn is_redundant(state: &State, (user, target): (Seat, Seat), action: &ActionPlan) -> bool {
    let Some(after) = &action.aftereffects else { return false };
    let is_there =
        |condition| state[target].suffers(condition) && state.plan.conditions[usize::from(condition)].step.is_none();
    let is_only_conditions = action.damage.is_none() && !after.is_instant && !after.conditions.is_empty();
    after.concentration && state.sustained_by(user).any(|it| it.concentration)
        || action.damage.is_none() && defences::is_under(state, target, after.source)
        || is_only_conditions && action.conditions().all(is_there)
        || after.temp_hp.is_some() && !after.heals_user && !after.is_lasting && state[target].temp_hp > 0
}
