//! Who acts when (B1), and how far each side misjudges the other (G5).

use arrayvec::ArrayVec;

use super::dice::{DiceSource, Random};
use super::fighter::Seat;
use super::situation::{Belief, Situation};
use super::team::{higher, lower};
use super::trial::{Setup, Trial};
use super::{flag, roll};
use crate::plan::Roll;
use crate::scenario::D20;
use crate::scenario::system::RollKind;

/// Up to this many, a fixed list of swaps beats sorting, since it takes no branches.
const FEW: usize = 8;

/// Highest first. The swaps are written out, since the compiler does not unroll a loop over a table of them.
#[inline(always)]
fn sort_few(keys: &mut [i64; FEW], count: usize) {
    macro_rules! swaps {
        ($(($earlier:literal, $later:literal)),*) => {$(
            let (one, other) = (keys[$earlier], keys[$later]);
            (keys[$earlier], keys[$later]) = (higher(one, other), lower(one, other));
        )*};
    }
    swaps!((0, 1), (2, 3), (0, 2), (1, 3), (1, 2));
    if count > FEW / 2 {
        swaps!((4, 5), (6, 7), (4, 6), (5, 7), (5, 6));
        swaps!((0, 4), (1, 5), (2, 6), (3, 7), (2, 4), (3, 5), (1, 2), (3, 4), (5, 6));
    }
}

/// Chains the living in the order of their turns, and leaves the last of them as the one who has just acted.
#[inline(never)]
pub fn roll_for_all(trial: &mut Trial<impl Setup>) {
    let seated = trial.state.everyone().len();
    trial.dice.expect_initiative(seated);
    if seated <= FEW {
        let mut keys = [i64::MIN; FEW];
        (0..).zip(&mut keys[..seated]).for_each(|(who, key)| *key = roll_for(trial, who));
        sort_few(&mut keys, seated);
        chain(trial, &keys[..seated]);
    } else {
        let mut keys = ArrayVec::<i64, 256>::new();
        trial.state.everyone().for_each(|who| keys.push(roll_for(trial, who)));
        keys.sort_unstable_by(|one, other| other.cmp(one));
        chain(trial, &keys);
    }
}

#[inline(always)]
fn chain(trial: &mut Trial<impl Setup>, keys: &[i64]) {
    let state = &mut trial.state;
    let mut last = keys.iter().map(|&key| key as Seat).rfind(|&who| state[who].lives()).unwrap_or(0);
    for (place, who) in (0..).zip(keys.iter().map(|&key| key as Seat)) {
        state[who].place = place;
        if state[who].lives() {
            (state[last].next, state[who].previous) = (who, last);
            last = who;
        }
    }
    state.actor = last;
}

/// A key that holds the total, then what breaks ties, then the seat.
#[inline(always)]
fn roll_for(trial: &mut Trial<impl Setup>, who: Seat) -> i64 {
    let (doubt, me) = (trial.state.plan.doubt, &mut trial.state[who]);
    let random = me.draw();
    me.flags |= flag::FLAT_FOOTED;
    if doubt > 0 {
        me.error = (trial.dice.below(random.for_choice(), 2 * doubt as u32 + 1, true) as i32 - doubt) as i8;
    }
    let modifier = me.numbers.initiative + me.numbers.other_d20s;
    let mut roll = Roll::new(trial.dice.d20(random.for_d20()), modifier, 0, false);
    if me.stands() {
        roll::add_own_edge(trial, who, D20::Initiative, &mut roll, random);
        if roll::is_attended(&trial.state, RollKind::Initiative, who, None) {
            roll = let_hooks_act(trial, who, roll, random);
        } else {
            roll::show_unattended(trial, RollKind::Initiative, who, None, "", roll);
        }
    }
    // At one total, the higher modifier goes with the lower die.
    let lot = (random.for_total() >> 40) as i64;
    i64::from(roll.total()) << 37 | i64::from(20 - roll.natural) << 32 | lot << 8 | i64::from(who)
}

/// G2: initiative has no target number, so a player aims to beat the quickest enemy's average.
#[inline(never)]
fn let_hooks_act(trial: &mut Trial<impl Setup>, who: Seat, roll: Roll, random: Random) -> Roll {
    let enemies = trial.state.members(trial.state[who].side.other());
    let target = 11 + enemies.map(|enemy| enemy.profile.written.initiative).max().unwrap_or(0);
    let mut situation = Situation::roll(RollKind::Initiative, who, None, Roll { target, ..roll });
    situation.belief = Belief::Known;
    trial.state.in_fight = true;
    roll::make(trial, &mut situation, "", random);
    trial.state.in_fight = false;
    Roll { target: 0, ..situation.roll }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A list of swaps that sorts every row of zeros and ones sorts anything.
    #[test]
    fn the_network_sorts() {
        for (count, bits) in (1..=FEW).flat_map(|count| (0..1 << count).map(move |bits| (count, bits))) {
            let mut keys: [i64; FEW] = std::array::from_fn(|index| bits >> index & 1);
            sort_few(&mut keys, count);
            assert!(keys.is_sorted_by(|earlier, later| earlier >= later), "{bits:08b}");
        }
    }
}
