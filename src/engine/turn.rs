//! A turn from its start to its end (B9, G4), and the actions that hooks grant.

use super::decider::Decider;
use super::event::{Note, Watcher};
use super::fighter::{Health, Seat};
use super::ground;
use super::situation::Situation;
use super::standard_turn::{self, Actions};
use super::trial::{Deed, Granted, Setup, Trial};
use super::view::View;
use super::{ability, budget, dying, flag, hook, pool, upkeep, weapon};
use crate::plan::Occasion;
use crate::scenario::system::{Grant, Moment};

/// A combatant's turn as it comes round in the order of initiative.
#[inline(always)]
pub fn regular_turn(trial: &mut Trial<impl Setup>, who: Seat) {
    if trial.state[who].has(flag::SURPRISE_ROUND | flag::HAS_COUNTED) {
        if trial.state[who].has(flag::SURPRISE_ROUND) {
            return surprise_turn(trial, who);
        }
        pool::start_round(&mut trial.state, who);
    }
    if hook::side_attends(&trial.state, trial.state[who].side.other(), Occasion::of(Moment::EnemyTurn)) {
        let_enemies_interrupt(trial, who);
        if trial.state.over {
            return;
        }
    }
    let me = &mut trial.state[who];
    if me.has(LOOKED_AT_FIRST | standard_turn::HINDERED) || me.attends & Occasion::of(Moment::TurnStart).bit() != 0 {
        return play_in_full(trial, who);
    }
    me.set(ENDED_BY_A_TURN, false);
    standard_turn::act_unhindered::<true>(trial, who, Actions::TURN);
    end(trial, who);
    close(trial, who);
}

const ENDED_BY_A_TURN: u64 = flag::FLAT_FOOTED | flag::WATCHING | flag::HAS_REACTED | flag::HAS_SNEAKED;
/// The flags that `begin` has anything to do about.
const LOOKED_AT_FIRST: u64 = flag::CANNOT_ACT | flag::HAS_BUDGET | upkeep::AT_START;

#[inline(never)]
fn play_in_full(trial: &mut Trial<impl Setup>, who: Seat) {
    if begin(trial, who) {
        hook::reach(trial, who, Moment::TurnStart);
        if trial.state[who].has(flag::HAS_BUDGET) {
            budget::take_turn(trial, who);
        } else {
            standard_turn::act(trial, who, Actions::TURN);
        }
        end(trial, who);
    }
    close(trial, who);
}

#[inline(always)]
fn close(trial: &mut Trial<impl Setup>, who: Seat) {
    if trial.state[who].has(upkeep::AT_END) {
        upkeep::end_turn(trial, who);
    }
}

/// H5. The masks are read first, so that the enemies are not asked one by one before every turn.
#[inline(always)]
fn let_enemies_interrupt<S: Setup>(trial: &mut Trial<S>, who: Seat) {
    let (state, occasion, enemies) = (&trial.state, Occasion::of(Moment::EnemyTurn), trial.state[who].side.other());
    let awaited = state.plan.offered[occasion.index()] & trial.watcher.awaited(enemies);
    let must_ask = (state.plan.automatic | S::Decider::ALWAYS) & occasion.bit() | awaited != 0;
    if (must_ask || trial.decider.may_interrupt(&View::of(state, state.seats(enemies).start))) && state[who].stands() {
        hook::ask_side(trial, enemies, &mut Situation { other: Some(who), ..Situation::at(Moment::EnemyTurn) });
    }
}

/// B9.
#[inline(never)]
fn surprise_turn(trial: &mut Trial<impl Setup>, who: Seat) {
    trial.state[who].set(flag::SURPRISE_ROUND, false);
    let me = &trial.state[who];
    let is_surprised = trial.state.fight.is_some_and(|fight| fight.written.surprised == Some(me.side));
    // G4: the round starts only for those who act in it, so what it paid to act counts toward the last.
    if !is_surprised || me.can_act() && hook::goes_ahead(trial, who, Situation::at(Moment::Surprised)) {
        pool::start_round(&mut trial.state, who);
    } else if trial.state[who].stands() {
        trial.note(who, Note::Does("is surprised"));
        upkeep::start_turn(trial, who);
        return close(trial, who);
    }
    if !trial.state.over && begin(trial, who) {
        hook::reach(trial, who, Moment::TurnStart);
        // A budget given over to defence costs the free action too.
        if !(trial.state[who].has(flag::HAS_BUDGET) && trial.state.budget_turn.ended) {
            standard_turn::act(trial, who, Actions::SHORT_TURN);
        }
        end(trial, who);
    }
    close(trial, who);
}

/// Returns whether the combatant can act.
#[inline(always)]
fn begin(trial: &mut Trial<impl Setup>, who: Seat) -> bool {
    trial.state[who].set(ENDED_BY_A_TURN, false);
    if !trial.state[who].has(LOOKED_AT_FIRST) {
        return true;
    }
    if trial.state[who].has(upkeep::AT_START) {
        upkeep::start_turn(trial, who);
    }
    if trial.state[who].health == Health::Dying {
        dying::take_turn(trial, who);
    }
    if trial.state[who].has(flag::HAS_BUDGET) {
        budget::refill(trial, who);
    }
    if trial.state[who].stands() && !trial.state[who].can_act() {
        hook::reach(trial, who, Moment::Hindered);
        if !trial.state[who].can_act() {
            trial.note(who, Note::Does("cannot act"));
        }
    }
    trial.state.can_go_on(who)
}

#[inline(always)]
fn end(trial: &mut Trial<impl Setup>, who: Seat) {
    #[inline(never)]
    fn attended(trial: &mut Trial<impl Setup>, who: Seat) {
        if trial.state.can_go_on(who) {
            hook::reach(trial, who, Moment::TurnEnd);
        }
    }
    if hook::attends(&trial.state, who, Occasion::of(Moment::TurnEnd)) {
        attended(trial, who);
    }
}

/// Takes the actions that hooks have granted, in the order that they were.
pub fn take_granted(trial: &mut Trial<impl Setup>) {
    let was_in_fight = std::mem::replace(&mut trial.state.in_fight, true);
    while !trial.granted.is_empty() {
        let Granted { who, deed, prompted_by } = trial.granted.remove(0);
        let grant = match deed {
            Deed::Action(grant) if trial.state.can_go_on(who) => grant,
            Deed::Ability(ability, is_dying_act) if is_dying_act || trial.state[who].stands() && !trial.state.over => {
                ability::use_granted(trial, who, ability, prompted_by);
                continue;
            }
            _ => continue,
        };
        trial.note(who, Note::Granted(grant));
        match grant {
            Grant::Turn => {
                trial.state[who].set(flag::FLAT_FOOTED, false);
                hook::reach(trial, who, Moment::TurnStart);
                let has_budget = trial.state[who].has(flag::HAS_BUDGET);
                standard_turn::act(trial, who, if has_budget { Actions::SHORT_TURN } else { Actions::TURN });
                end(trial, who);
            }
            Grant::Standard => standard_turn::act(trial, who, Actions::STANDARD),
            Grant::Move => standard_turn::act(trial, who, Actions::MOVE),
            Grant::Attack => {
                if let Some(weapon) = ground::ready_weapon(&trial.state, who) {
                    weapon::attack(trial, who, weapon, prompted_by);
                }
            }
        }
    }
    trial.state.in_fight = was_in_fight;
}
