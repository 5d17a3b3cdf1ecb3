//! Whether the spends on a roll did any good (G6).

use super::fighter::Seat;
use super::hook;
use super::situation::Situation;
use super::state::State;
use super::trial::{Purchase, Setup, Trial};
use crate::plan::Roll;
use crate::scenario::Dying;
use crate::scenario::system::RollKind;

/// Judges each, and carries out what it left until the result.
#[inline(always)]
pub fn judge_purchases<'p>(
    trial: &mut Trial<'p, impl Setup>,
    situation: &mut Situation<'p>,
    first: usize,
    confirmation: Option<&Roll>,
) {
    // The roll as it stands without the spends found wasted so far: of two that each would have done, one helped.
    let mut lean = situation.roll;
    for index in first..trial.purchases.len() {
        judge(trial, index, situation, &mut lean, confirmation);
    }
    trial.purchases.truncate(first);
}

#[inline(never)]
fn judge<'p>(
    trial: &mut Trial<'p, impl Setup>,
    index: usize,
    situation: &mut Situation<'p>,
    lean: &mut Roll,
    confirmation: Option<&Roll>,
) {
    let (state, purchase @ Purchase { terms, before, after }) = (&trial.state, &trial.purchases[index]);
    let wants_success = state[terms.holder].side == state[situation.roller].side;
    let unaided = lean.without(before, after);
    let mut helped = turned(*lean, unaided, wants_success);
    if let Some(confirmation) = confirmation {
        helped |= turned_confirmation(purchase, *confirmation, wants_success);
    } else if situation.kind == RollKind::DeathSave {
        let [with, without] = [*lean, unaided].map(|roll| grade_of_death_save(state, situation.roller, roll));
        helped |= with != without && wants_success == (with > without);
    }
    helped &= !situation.foiled;
    if !helped && unaided.succeeds() == lean.succeeds() {
        *lean = unaided;
    }
    if !(terms.spend.hook.effects.is_empty() && terms.spend.earnings.is_empty()) {
        let unneeded = situation.succeeded() & situation.roll.without(before, after).succeeds();
        hook::follow_through(trial, &{ *terms }, situation, helped, unneeded);
    } else if !helped {
        hook::waste(trial, &{ *terms });
    }
}

#[inline(always)]
fn turned(with: Roll, without: Roll, wants_success: bool) -> bool {
    (with.succeeds() == wants_success) & (without.succeeds() != wants_success)
}

#[inline(never)]
fn turned_confirmation(Purchase { terms, before, after }: &Purchase, confirmation: Roll, wants_success: bool) -> bool {
    let carries = terms.spend.hook.on_roll.common.carry_to_confirm;
    let moved = before.target - after.target + if carries { after.modifier - before.modifier } else { 0 };
    turned(confirmation, confirmation.with_target_moved(moved), wants_success)
        || wants_success && confirmation.succeeds() && after.natural > before.natural
}

/// What a death save does beyond passing or failing (R3): 1 if it wakes, and -1 if it fails twice over.
pub fn grade_of_death_save(state: &State, who: Seat, roll: Roll) -> i32 {
    match state.plan.rules.dying {
        Dying::ThreeFailures => i32::from(roll.succeeds() && roll.total() >= 20 && state[who].reserves > 0),
        Dying::DeathSaves => i32::from(roll.natural == 20) - i32::from(roll.natural == 1 && !roll.succeeds()),
        _ => 0,
    }
}
