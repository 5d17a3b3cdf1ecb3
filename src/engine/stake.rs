//! Who is on the other side of a roll, and what hangs on it.

use super::expected;
use super::fighter::Seat;
use super::situation::{Situation, Stake};
use super::state::State;

/// The combatant on the other side of a situation from a holder, if there is one.
#[inline(always)]
pub fn opponent(state: &State, holder: Seat, situation: &Situation) -> Option<Seat> {
    if situation.has_roll() { opponent_in_roll(state, holder, situation) } else { situation.other }
}

#[inline(always)]
pub fn opponent_in_roll(state: &State, holder: Seat, situation: &Situation) -> Option<Seat> {
    if state[situation.roller].side == state[holder].side { situation.other } else { Some(situation.roller) }
}

/// The mean damage that hangs on a roll.
#[inline(always)]
pub fn damage_at_stake(state: &State, situation: &Situation) -> f64 {
    match (situation.stake, situation.other) {
        (Stake::Damage(mean), _) => mean,
        (Stake::Hit(action), Some(target)) => expected::mean_of_hit(state, situation.roller, target, action),
        (Stake::Critical(action), Some(target)) => expected::mean_of_critical(state, situation.roller, target, action),
        (Stake::Rolled { total, .. }, _) => total.into(),
        _ => 0.0,
    }
}

/// What the dice of the damage in hand come to on average.
pub fn mean_of_damage_roll(state: &State, situation: &Situation) -> f64 {
    let Stake::Rolled { action, critical, sneaks, .. } = situation.stake else { return f64::NAN };
    action
        .damage
        .as_ref()
        .map_or(0.0, |damage| expected::mean_as_rolled(state, situation.roller, damage, critical, sneaks))
}
