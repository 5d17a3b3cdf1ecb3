//! Going down, and dying (B6, R2, H8, G10).

use super::event::Note;
use super::fighter::{Health, Seat};
use super::situation::Situation;
use super::state::State;
use super::trial::{Setup, Trial};
use super::{flag, hook, lasting};
use crate::plan::Occasion;
use crate::scenario::system::Moment;
use crate::scenario::{DeadAt, Dying, Side};

/// C11: death by an effect, whatever its hit points.
pub fn slay(trial: &mut Trial<impl Setup>, who: Seat, by: Option<Seat>) {
    let stood = trial.state[who].stands();
    kill(trial, who);
    credit_fall(trial, who, by, stood);
}

#[inline(always)]
pub fn credit_fall(trial: &mut Trial<impl Setup>, who: Seat, by: Option<Seat>, stood: bool) {
    let state = &trial.state;
    if let Some(by) = by.filter(|&by| hook::attends(state, by, Occasion::of(Moment::EnemyFelled)))
        && stood
        && !state[who].stands()
        && state[by].side != state[who].side
    {
        hook::reach(trial, by, Moment::EnemyFelled);
    }
}

/// R2: at or below this, a party member is dead.
#[inline(always)]
pub fn dead_at(state: &State, who: Seat) -> i32 {
    match state.plan.rules.dead_at {
        DeadAt::MinusTen => -10,
        DeadAt::MinusCon => -state[who].profile.written.con.max(1),
        DeadAt::MinusHalf => -(state[who].max_hp / 2).max(1),
        DeadAt::Overflow => -state[who].max_hp,
    }
}

/// B6: someone with no hit points left has been hurt. Returns false if that was, or would have been, the end.
#[inline(always)]
pub fn fall(trial: &mut Trial<impl Setup>, who: Seat, critical: bool) -> bool {
    let rules = &trial.state.plan.rules;
    let (hp, was_down) = (trial.state[who].hp, !trial.state[who].stands());
    let me = &trial.state[who];
    let regenerates =
        me.has(flag::HEALS_ITSELF) && me.profile.written.regeneration.is_some() && !me.has(flag::CANNOT_REGENERATE);
    if !regenerates && (me.side == Side::Foes || hp <= dead_at(&trial.state, who) || me.profile.is_summoned) {
        kill(trial, who);
        return false;
    }
    let dying = (hp < 0 || rules.dying_at_zero) && !regenerates;
    trial.state.set_health(who, if dying { Health::Dying } else { Health::Stable });
    trial.note(who, if dying { Note::Dying } else { Note::Down });
    if rules.dying == Dying::DeathSaves {
        trial.state[who].hp = 0;
        if was_down && dying {
            count_death_saves(trial, who, 0, 1 + u8::from(critical));
        }
    }
    if !was_down {
        go_down(trial, who);
    }
    true
}

/// What follows when someone who stood is down or dead.
#[inline(always)]
fn go_down(trial: &mut Trial<impl Setup>, who: Seat) {
    let (me, moments) = (&trial.state[who], Occasion::of(Moment::Down).bit() | Occasion::of(Moment::AllyDown).bit());
    if me.has(flag::SUSTAINING) | ((trial.state.attends[me.side as usize] | me.attends) & moments != 0) {
        react_to_fall(trial, who);
    }
}

#[inline(never)]
fn react_to_fall(trial: &mut Trial<impl Setup>, who: Seat) {
    if trial.state[who].has(flag::SUSTAINING) {
        lasting::let_go(trial, who, false);
    }
    let (side, mut shared_done) = (trial.state[who].side, 0);
    // The fight is not over until everyone has had their say.
    trial.state.over = false;
    hook::reach(trial, who, Moment::Down);
    for ally in trial.state.seats(side).filter(|&ally| ally != who) {
        let is_asked = hook::attends(&trial.state, ally, Occasion::of(Moment::AllyDown)) && trial.state[ally].lives();
        if is_asked && !trial.state[who].stands() {
            hook::ask(trial, ally, &mut Situation { roller: who, ..Situation::at(Moment::AllyDown) }, &mut shared_done);
        }
    }
    let state = &mut trial.state;
    state.over = state.is_beaten(side) || state.fight.is_some() && state.is_beaten(side.other());
    state.alarm *= u32::from(!state.over);
}

/// Death, unless a hook prevents it.
#[inline(always)]
pub fn kill(trial: &mut Trial<impl Setup>, who: Seat) {
    let is_attended = hook::attends(&trial.state, who, Occasion::of(Moment::WouldDie));
    if trial.state[who].lives() && !(is_attended && cheats_death(trial, who)) {
        let stood = trial.state[who].stands();
        trial.state.set_health(who, Health::Dead);
        trial.note(who, Note::Dead);
        if stood {
            go_down(trial, who);
        }
    }
}

/// H8.
#[inline(never)]
fn cheats_death(trial: &mut Trial<impl Setup>, who: Seat) -> bool {
    let side = trial.state[who].side;
    if trial.state[who].stands() {
        // Its hooks read the side as it now is.
        trial.state.recount(side);
    }
    match hook::goes_ahead(trial, who, Situation::at(Moment::WouldDie)) {
        // It was healed as well as saved.
        true if trial.state[who].hp > 0 => trial.state.recount(side),
        // A foe that is down is gone, whatever saved its life.
        true if side == Side::Party => {
            let stood = trial.state[who].stands();
            stabilise(trial, who);
            if stood {
                go_down(trial, who);
            }
        }
        _ => return false,
    }
    true
}

/// H8: where someone who would die is left, before any healing that comes with it.
pub fn cling_to_life(state: &mut State, who: Seat) {
    let hp = if state.plan.rules.dying == Dying::DeathSaves { 0 } else { -1 };
    (state[who].hp, state[who].vim) = (hp, 0);
    lasting::derive(state, who);
}

pub fn stabilise(trial: &mut Trial<impl Setup>, who: Seat) {
    (trial.state[who].death_saves_passed, trial.state[who].death_saves_failed) = (0, 0);
    trial.state.set_health(who, Health::Stable);
    trial.note(who, Note::Stable);
}

/// R3: three failures kill, and three passes make it stable.
pub fn count_death_saves(trial: &mut Trial<impl Setup>, who: Seat, passed: u8, failed: u8) {
    let me = &mut trial.state[who];
    me.death_saves_passed += passed;
    me.death_saves_failed += failed;
    let (passed, failed) = (me.death_saves_passed, me.death_saves_failed);
    trial.note(who, Note::DeathSaves { passed, failed });
    if failed >= 3 {
        kill(trial, who);
    } else if passed >= 3 {
        stabilise(trial, who);
    }
}
