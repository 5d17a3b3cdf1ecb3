//! Taking seats at the table, and leaving them.

use super::dice::DiceSource;
use super::event::{Event, Note, Watcher};
use super::fighter::{Fighter, Health, Seat};
use super::state::State;
use super::trial::{Setup, Trial};
use super::{flag, lasting, pool, uses};
use crate::plan::FightPlan;
use crate::scenario::Side;

/// A member of the cast as it would take its seat in the first scene.
pub fn fresh_fighter<'p>(trial: &mut Trial<'p, impl Setup>, id: usize) -> Fighter<'p> {
    let state = &mut trial.state;
    state[0] = Fighter::new(&state.plan.cast[id], id, &state.plan.rules);
    for pool in &state[0].profile.pools {
        let place = state.pool_place(0, pool);
        state.counts[place] = pool.start;
    }
    lasting::derive(state, 0);
    uses::list_ready(state, 0);
    pool::review(trial, 0);
    trial.state[0].clone()
}

#[inline(always)]
pub fn seed_streams(state: &mut State, scene: usize) {
    let (spare, streams) = state.key.scene(scene);
    let seated = state.everyone().len();
    state.spare = spare;
    state.fighters[..seated].iter_mut().zip(streams).for_each(|(fighter, stream)| fighter.stream = stream);
}

#[inline(always)]
pub fn seat_foes(trial: &mut Trial<impl Setup>, fight: &FightPlan) {
    let state = &mut trial.state;
    let mut seated = state.plan.party_size;
    for copies in &fight.foes {
        state.fighters[seated..][..copies.len()].clone_from_slice(&trial.fresh[copies.clone()]);
        seated += copies.len();
    }
    state.teams[Side::Foes as usize].seats.end = seated as Seat;
    seed_streams(state, state.scene_number);
    take_seats(trial, Side::Foes);
}

/// Gives a side of fresh fighters their hit points, uses and points.
#[inline(always)]
pub fn take_seats(trial: &mut Trial<impl Setup>, side: Side) {
    let state = &mut trial.state;
    let seats = state.seats(side);
    state.lasting[seats.start.into()..seats.end.into()].iter_mut().for_each(Vec::clear);
    if state.plan.places > 0 {
        let counts = state.first_count(seats.start)..state.first_count(seats.end);
        state.counts[counts].fill(0);
    }
    if state.plan.rolls_hp | state.plan.has_companions {
        roll_hp_and_keep_seats(trial, side);
    }
    let state = &mut trial.state;
    state.teams[side as usize].muster(&state.fighters);
    state.attends[side as usize] = state.members(side).fold(0, |all, member| all | member.attends);
    if !state.plan.systems.is_empty() {
        pool::fill(state, side);
        // Fresh fighters are ready for the first scene, and for points of their own.
        if state.scene.stage > 0 || state.plan.shares_pools {
            pool::review_side(trial, side);
        }
    }
    for member in trial.state.members(side).filter(|member| member.lives()) {
        trial.watcher.see(Event::Note { who: member.id.into(), note: Note::Starts { hp: member.hp } });
    }
    if trial.state.plan.rolls_points {
        pool::roll_for_side(trial, side);
    }
}

/// The seats of creatures that are still to be summoned are kept empty.
#[inline(never)]
fn roll_hp_and_keep_seats(trial: &mut Trial<impl Setup>, side: Side) {
    for who in trial.state.seats(side) {
        let me = &mut trial.state[who];
        if me.profile.is_summoned {
            (me.health, me.flags) = (Health::Dead, me.flags | flag::DOWN);
        } else if !me.profile.written.hp.terms.is_empty() {
            let word = me.draw().next();
            me.start_with_hp(trial.dice.total(word, &me.profile.hp, true));
        }
    }
}

#[inline(always)]
pub fn leave(trial: &mut Trial<impl Setup>, side: Side) {
    for member in trial.state.members(side) {
        trial.watcher.see(Event::Left {
            who: member.id.into(),
            dealt: member.damage_dealt,
            taken: member.damage_taken,
            hp: member.hp_left(),
            spent: member.spent,
            downed: member.has(flag::HAS_BEEN_DOWN),
            // An empty seat is no death, and a foe that was still to get up is one.
            dead: (member.flags & (flag::HAS_BEEN_DOWN | flag::DISMISSED) == flag::HAS_BEEN_DOWN)
                & (!member.lives() | (side == Side::Foes) & (member.hp <= 0) & !member.stands()),
        });
    }
}
