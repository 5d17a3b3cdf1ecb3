//! The save against an action (B13).

use super::casting::Casting;
use super::dice::{Purpose, Random};
use super::fighter::Seat;
use super::situation::{DamageChanges, Rolled, Situation, Stake};
use super::state::State;
use super::trial::{Setup, Trial};
use super::{expected, flag, roll, save};
use crate::plan::ActionPlan;
use crate::scenario::system::RollKind;
use crate::scenario::{OnSave, Save, SavingThrow};
use std::hint::select_unpredictable;

/// A save against an action, with what hangs on it.
#[inline(always)]
pub fn describe_save<'p>(state: &State, pair: (Seat, Seat), action: &ActionPlan, throw: SavingThrow) -> Situation<'p> {
    let mut save = describe_roll_alone(state, pair, action, throw);
    (save.stake, save.decisive, save.disabling) = weigh(state, pair, action, throw);
    save
}

/// How many halves of the damage are still suffered after a pass.
#[inline(always)]
fn halves_on_pass(state: &State, target: Seat, throw: SavingThrow) -> i32 {
    let can_evade = state[target].flags & (flag::EVASION | flag::HELPLESS | flag::DOWN) == flag::EVASION;
    match throw.on_save {
        OnSave::Partial => 2,
        OnSave::Half if !(can_evade && throw.save == Save::Reflex) => 1,
        _ => 0,
    }
}

#[inline(always)]
fn describe_roll_alone<'p>(
    state: &State,
    (user, target): (Seat, Seat),
    action: &ActionPlan,
    throw: SavingThrow,
) -> Situation<'p> {
    Situation {
        against_spell: action.is_spell,
        has_partial_effect: halves_on_pass(state, target, throw) > 0 && action.damage.is_some(),
        ..save::describe(state, target, Some(user), throw.save, throw.dc)
    }
}

/// The stake of a save, and whether it is decisive and disabling.
#[inline(never)]
fn weigh<'p>(state: &State, pair: (Seat, Seat), action: &ActionPlan, throw: SavingThrow) -> (Stake<'p>, bool, bool) {
    let at_once =
        expected::mean_at_once(state, pair, action) * f64::from(2 - halves_on_pass(state, pair.1, throw)) / 2.0;
    let stake = if action.kills() {
        Stake::Life
    } else {
        Stake::Damage(at_once + expected::mean_over_time(state, pair, action))
    };
    (stake, action.kills(), expected::disables(state, pair.1, action))
}

/// A save that would end an action's effect (C8).
pub fn describe_later_save<'p>(
    state: &State,
    pair: (Seat, Seat),
    action: &ActionPlan,
    throw: SavingThrow,
) -> Situation<'p> {
    let stake = Stake::Damage(expected::mean_over_time(state, pair, action));
    Situation { stake, decisive: false, has_partial_effect: false, ..describe_save(state, pair, action, throw) }
}

/// B13. Returns whether it passed, and leaves what is still to be suffered of the damage.
#[inline(always)]
pub fn roll_save(
    trial: &mut Trial<impl Setup>,
    pair: (Seat, Seat),
    action: &ActionPlan,
    damage: &mut Rolled,
    random: Random,
    casting: Option<&mut Casting>,
) -> bool {
    let Some(throw) = action.save else { return false };
    let random = if action.attack.is_some() { random.words_for(Purpose::Save) } else { random };
    let mut halves = halves_on_pass(&trial.state, pair.1, throw);
    let saved = if save::is_plain(&trial.state, pair.1) && casting.as_ref().is_none_or(|it| it.raised_dc() == 0) {
        save::make_plain(trial, &describe_roll_alone(&trial.state, pair, action, throw), &action.name, random)
    } else {
        let (saved, avoids_effect) = save_in_full(trial, pair, action, &mut damage.total, random, casting);
        halves *= i32::from(!avoids_effect);
        saved
    };
    let halves = select_unpredictable(saved, halves, 2);
    damage.total = damage.total * halves / 2;
    if action.damage.as_ref().is_some_and(|it| !it.energy_plus.is_empty()) {
        damage.apart = damage.apart.map(|part| part * halves / 2);
    }
    saved
}

/// Returns whether it passed, and whether a hook spares it all that a pass would leave.
#[inline(never)]
fn save_in_full(
    trial: &mut Trial<impl Setup>,
    pair: (Seat, Seat),
    action: &ActionPlan,
    damage: &mut i32,
    random: Random,
    casting: Option<&mut Casting>,
) -> (bool, bool) {
    let Some(throw) = action.save else { return (false, false) };
    let raised = casting.as_ref().map_or(0, |casting| casting.raised_dc());
    let mut save = describe_roll_alone(&trial.state, pair, action, SavingThrow { dc: throw.dc + raised, ..throw });
    if roll::is_attended(&trial.state, RollKind::Save, pair.1, None) {
        (save.stake, save.decisive, save.disabling) = weigh(&trial.state, pair, action, throw);
    }
    let saved = save::make(trial, &mut save, &action.name, random);
    if let Some(casting) = casting.filter(|_| raised != 0) {
        casting.dc_told |= !saved && save.roll.with_target_moved(-raised).succeeds();
    }
    if save.damage != DamageChanges::NONE {
        *damage = save.damage.applied_to((*damage).into());
    }
    (saved, save.avoids_effect)
}
