//! The scene that is a skill check (B15).

use super::dice::DiceSource;
use super::fighter::{Health, Seat};
use super::situation::{Belief, Situation, Stake};
use super::state::{Ending, State};
use super::team::lower;
use super::trial::{Setup, Trial};
use super::{budget, death, dying, health, lasting, roll};
use crate::plan::{CheckPlan, Roll};
use crate::scenario::system::RollKind;
use crate::scenario::{D20, Side, Stat, Who};

pub fn play(trial: &mut Trial<impl Setup>, check: &CheckPlan) -> Ending {
    let doubt = trial.state.plan.doubt;
    let error = trial.dice.below(trial.state.spare.next(), 2 * doubt as u32 + 1, doubt > 0) as i32 - doubt;
    // Where the one who should roll is down, the check fails.
    let passed = best_suited(&trial.state, check).is_some_and(|best| {
        if check.written.who != Who::Each {
            return attempt(trial, best, check, error as i8);
        }
        trial.state.seats(Side::Party).fold(true, |passed, who| {
            let rolls = who == best || trial.state[who].stands() && trial.state[who].is_hero();
            passed & (!rolls || attempt(trial, who, check, error as i8))
        })
    });
    if trial.state.is_beaten(Side::Party) {
        dying::bleed_out(trial);
    }
    for who in trial.state.seats(Side::Party) {
        if trial.state[who].health == Health::Dying {
            death::stabilise(trial, who);
        }
        lasting::end_with_scene(&mut trial.state, who);
    }

    match (passed, check.written.must_pass) {
        _ if !trial.state.members(Side::Party).any(|it| it.is_hero() && it.lives()) => Ending::Lost,
        (true, _) => Ending::Passed,
        (false, true) => Ending::Lost,
        (false, false) => Ending::Setback,
    }
}

/// Of equals, the first listed.
#[inline(never)]
fn best_suited(state: &State, check: &CheckPlan) -> Option<Seat> {
    let able = state.team(Side::Party).on_their_feet().iter().filter(|&&who| check.is_open_to(state[who].profile));
    let key = |&who: &Seat| -i64::from(modifier(state, who, check)) << 8 | i64::from(who);
    able.map(key).reduce(lower).map(|key| key as Seat)
}

#[inline(always)]
fn modifier(state: &State, who: Seat, check: &CheckPlan) -> i32 {
    state[who].profile.skill(check.skill) + state[who].numbers.checks
}

#[inline(never)]
fn attempt(trial: &mut Trial<impl Setup>, who: Seat, check: &CheckPlan, error: i8) -> bool {
    budget::refill_for_check(trial, who);
    let random = trial.state[who].draw();
    let natural = check.written.take.unwrap_or_else(|| trial.dice.d20(random.for_d20()));
    let modifier = modifier(&trial.state, who, check);
    let mut situation = Situation {
        belief: Belief::Off(error),
        stake: Stake::Damage(check.damage.as_ref().map_or(0.0, |damage| damage.mean())),
        decisive: check.written.must_pass,
        taken: check.written.take.is_some(),
        skill: check.skill.map(|skill| skill as u32),
        ..Situation::roll(RollKind::Check, who, None, Roll::new(natural, modifier, check.written.dc, false))
    };
    if check.written.take.is_none() {
        roll::add_own_edge(trial, who, D20::Check, &mut situation.roll, random);
    }
    lasting::count_use(&mut trial.state, who, || [Stat::Checks; 2]);
    let passed = roll::make(trial, &mut situation, check.written.skill.as_deref().unwrap_or(""), random);
    budget::drop(trial, who);
    if let Some(damage) = check.damage.as_ref().filter(|_| !passed) {
        let damage = situation.damage.applied_to(trial.dice.total(random.for_total(), damage, true).into());
        let damage = health::soak(trial, who, None, damage, false);
        health::announce(trial, who, damage);
        health::hurt(trial, who, None, damage, false);
    }
    passed
}
