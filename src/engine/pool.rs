//! Points in hand (G6), limits and counters (G4), and where a holder is worth asking.

use super::decider::Decider;
use super::dice::DiceSource;
use super::event::{Event, Note, Watcher};
use super::fighter::Seat;
use super::flag;
use super::state::State;
use super::trial::{Setup, Trial};
use super::view::View;
use crate::plan::{NoFacts, PoolPlan, whole};
use crate::scenario::Side;
use crate::scenario::system::Clock;

/// Works out what a holder can afford and where it is to be asked, after its points or the scene have changed.
#[inline(never)]
pub fn review(trial: &mut Trial<impl Setup>, who: Seat) {
    let state = &trial.state;
    let each = state[who].profile.pools.iter().map(|pool| appraise(trial, who, pool, state.points(who, pool)));
    let (affordable, decides) = each.fold((0, 0), |all, one| (all.0 | one.0, all.1 | one.1));
    attend(trial, who, affordable, decides);
}

/// The bits of the spends that some points may pay for, and the occasions at which the decider might spend them.
#[inline(always)]
fn appraise<'p>(trial: &Trial<'p, impl Setup>, who: Seat, pool: &'p PoolPlan, points: i32) -> (u64, u64) {
    let view = View { pool: Some(pool), ..View::of(&trial.state, who) };
    (pool.affordable(points), trial.decider.occasions(&view, points))
}

#[inline(always)]
fn attend<S: Setup>(trial: &mut Trial<S>, who: Seat, affordable: u64, decides: u64) {
    (trial.state[who].affordable, trial.state[who].decides) = (affordable, decides | S::Decider::ALWAYS);
    narrow_attention(trial, who);
    let me = &trial.state[who];
    trial.state.attends[me.side as usize] |= me.attends;
}

/// Leaves out the occasions at which all that it could buy is known to be possible, and its decider wants no say.
#[inline(always)]
pub fn narrow_attention(trial: &mut Trial<impl Setup>, who: Seat) {
    let me = &mut trial.state[who];
    let mut awaited = me.affordable & trial.watcher.awaited(me.side);
    me.attends = me.decides | me.profile.automatic;
    while awaited != 0 {
        me.attends |= me.profile.offered_at[awaited.trailing_zeros() as usize];
        awaited &= awaited - 1;
    }
}

#[inline(never)]
pub fn review_side(trial: &mut Trial<impl Setup>, side: Side) {
    for who in trial.state.seats(side) {
        if !trial.state[who].profile.pools.is_empty() {
            review(trial, who);
        }
    }
}

/// For a side that has just taken its seats. A shared pool starts at what its first holder would have.
pub fn fill(state: &mut State, side: Side) {
    for who in state.seats(side).rev() {
        for pool in state[who].profile.pools.iter().filter(|pool| !pool.kept) {
            let place = state.pool_place(who, pool);
            state.counts[place] = pool.start;
        }
    }
}

/// The pools that the foes have as a side, as a trial begins.
pub fn fill_for_foes(trial: &mut Trial<impl Setup>) {
    for foes in &trial.state.plan.foes_pools {
        let (place, pool) = (trial.state.shared_place(Side::Foes, foes.system), foes.plan());
        trial.state.counts[place] = pool.start + if pool.kept { roll_above_least(trial, pool) } else { 0 };
    }
}

/// What the dice of a side's rolled pools give beyond their least is earned.
#[cold]
pub fn roll_for_side(trial: &mut Trial<impl Setup>, side: Side) {
    let mut shared_done = 0_u32;
    for who in trial.state.seats(side) {
        for pool in trial.state[who].profile.pools.iter().filter(|pool| !pool.kept) {
            if shared_done >> pool.system & 1 == 0 {
                shared_done |= u32::from(pool.shared) << pool.system;
                let more = roll_above_least(trial, pool);
                earn(trial, who, pool, more);
            }
        }
    }
}

fn roll_above_least(trial: &mut Trial<impl Setup>, pool: &PoolPlan) -> i32 {
    let Some(start) = &pool.rolled else { return 0 };
    let rolled = start.roll(&NoFacts, &mut |table| trial.dice.total(trial.state.spare.next(), table, true));
    whole(rolled).clamp(0, pool.cap) - pool.start
}

/// Pays into the foes' pool of a system while none of them is at the table.
pub fn pay_absent_foes(trial: &mut Trial<impl Setup>, who: Seat, system: usize, points: i32) {
    let Some(foes) = trial.state.plan.foes_pools.iter().find(|foes| foes.system == system) else { return };
    let place = trial.state.shared_place(Side::Foes, system);
    let before = trial.state.counts[place];
    let now = before.saturating_add(points).clamp(0, foes.plan().cap);
    trial.state.counts[place] = now;
    review_side(trial, Side::Foes);
    trial.note(who, Note::Pays { system, change: now - before, now });
}

#[inline(always)]
pub fn put_points<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, pool: &'p PoolPlan, points: i32) {
    let place = trial.state.pool_place(who, pool);
    if std::mem::replace(&mut trial.state.counts[place], points) != points {
        review_holders(trial, who, pool, points);
    }
}

/// Reviews all who hold a pool, which now has these points.
#[inline(never)]
fn review_holders<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, pool: &'p PoolPlan, points: i32) {
    if pool.shared {
        review_side(trial, trial.state[who].side);
    } else if trial.state[who].profile.pools.len() > 1 {
        review(trial, who);
    } else {
        let (affordable, decides) = appraise(trial, who, pool, points);
        attend(trial, who, affordable, decides);
    }
}

/// Adds points, or takes them away. Those past the cap are earned and lost at once. Returns whether any were kept.
#[inline(always)]
pub fn earn<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, pool: &'p PoolPlan, points: i32) -> bool {
    let before = trial.state.points(who, pool);
    if points <= 0 {
        take_away(trial, who, pool, before, before.min(-points));
        return false;
    }
    let (uncapped, now) = (before + points, (before + points).min(pool.cap.max(before)));
    put_points(trial, who, pool, now);
    trial.see(Event::Points { who: trial.id(who), system: pool.system, change: points, now: uncapped });
    if now < uncapped {
        trial.see(Event::Points { who: trial.id(who), system: pool.system, change: now - uncapped, now });
    }
    now > before
}

/// Takes some of the points that a pool has, other than by a spend.
#[inline(always)]
pub fn take_away<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, pool: &'p PoolPlan, has: i32, points: i32) {
    if points > 0 {
        put_points(trial, who, pool, has - points);
        trial.see(Event::Points { who: trial.id(who), system: pool.system, change: -points, now: has - points });
    }
}

#[inline(always)]
pub fn set_points<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, pool: &'p PoolPlan, points: i32) -> bool {
    earn(trial, who, pool, points.max(0) - trial.state.points(who, pool))
}

pub fn party_points(state: &State) -> u64 {
    // The place of a pool that someone lacks, or shares, holds 0.
    let in_system = |system| {
        let own = state.seats(Side::Party).map(|who| state.count(who, system) as u64);
        own.sum::<u64>() + state.counts[state.shared_place(Side::Party, system)] as u64
    };
    (0..state.plan.systems.len()).map(in_system).sum()
}

/// Raises a limit's count, or a counter.
#[inline(always)]
pub fn raise_count(state: &mut State, who: Seat, place: usize, by: i32) {
    let count = state.count_mut(who, place);
    *count = count.saturating_add(by);
    state[who].flags |= flag::HAS_COUNTED;
    state.has_counted = true;
    if state.plan.shortest_clock.is_some_and(|clock| clock < Clock::Round) {
        state.alarm = state.alarm.min(state.now + 1);
    }
}

/// For each combatant, as anyone's turn starts. The alarm rings for it, so that a turn need not ask.
#[inline(always)]
pub fn start_turn(state: &mut State, who: Seat) {
    if state[who].has(flag::HAS_COUNTED) && state.plan.shortest_clock < Some(Clock::Round) {
        turn_clocks(state, who, |clock| clock < Clock::Round);
    }
}

/// After a roll, or any other moment.
#[inline(always)]
pub fn end_roll(state: &mut State) {
    if state.plan.shortest_clock == Some(Clock::Roll) {
        std::hint::cold_path();
        state.everyone().for_each(|who| turn_clocks(state, who, |clock| clock == Clock::Roll));
    }
}

/// G4: starts a holder's round.
#[inline(always)]
pub fn start_round(state: &mut State, who: Seat) {
    if state[who].has(flag::HAS_COUNTED) {
        turn_clocks(state, who, |clock| clock <= Clock::Round);
    }
}

/// Puts back to 0 the limits and counters whose clocks turn over.
pub fn turn_clocks(state: &mut State, who: Seat, turns_over: impl Fn(Clock) -> bool) {
    if turns_over(Clock::Round) {
        state[who].set(flag::HAS_COUNTED, false);
    }
    for &(place, _) in state[who].profile.clocks.iter().filter(|(_, clock)| turns_over(*clock)) {
        *state.count_mut(who, place) = 0;
    }
}
