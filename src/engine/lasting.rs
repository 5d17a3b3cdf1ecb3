//! Conditions and modifiers that last for a time (B10, B11), and the numbers that follow from them.

use super::event::Note;
use super::fighter::{Fighter, Health, Seat};
use super::state::{ROUND, State};
use super::status::{Lasting, Status};
use super::trial::{Setup, Trial};
use super::{flag, pool};
use crate::plan::{ConditionNumber, Numbers, PRONE, Plan, Tags, flags_for};
use crate::scenario::{Posture, Stat};

/// Works out a combatant's numbers and flags afresh, after a change in its statuses, its posture or its Vim.
#[inline(always)]
pub fn derive(state: &mut State, who: Seat) {
    derive_from(state.plan, &mut state.fighters[usize::from(who)], &state.lasting[usize::from(who)]);
}

#[inline(never)]
fn derive_from(plan: &Plan, me: &mut Fighter, statuses: &[Lasting]) {
    let mut flags = me.profile.qualities.flags;
    (me.numbers, me.conditions) = (me.profile.numbers, 0);
    if me.posture != Posture::Standing {
        flags |= flag::OFF_ITS_FEET;
        me.conditions |= u64::from(me.posture == Posture::Prone) << PRONE;
    }
    for lasting in statuses {
        match lasting.status {
            Status::Condition(condition) => {
                me.conditions |= 1 << condition;
                flags |= plan.conditions[usize::from(condition)].qualities.flags;
            }
            Status::Modifier(..) if statuses.len() > 1 && statuses.iter().any(|it| it.outdoes(lasting)) => {}
            Status::Modifier(stat, by) => {
                me.numbers.add(stat, by);
                flags |= flag::COUNTS_USES * u64::from(lasting.amount > 0);
            }
            Status::Enchantment(_) => flags |= flag::ENCHANTED,
            Status::Reduction { .. } => flags |= flag::RESISTS | flag::GIVEN_DEFENCES,
            Status::Immunity(number) => flags |= flags_for(Tags::numbered(number)) | flag::GIVEN_DEFENCES,
            Status::WeaponProperty => flags |= flag::HAS_PROPERTY,
            Status::SureSaves => flags |= flag::SURE_SAVES,
            Status::Effect { .. } => flags |= flag::UNDER_AN_EFFECT,
            Status::LostHp(_) | Status::Summoned => {}
        }
    }
    me.flags = me.flags & !flag::DERIVED | flags;
    if me.conditions != 0 {
        add_conditions(plan, me, statuses);
    }
    if me.has(flag::OFF_GUARD) {
        me.numbers.armor = std::array::from_fn(|kind| me.numbers.armor[kind | Numbers::FLAT_FOOTED]);
    }
    // P4: each point of Vim under 10 is -2 on every d20.
    if me.profile.vim > 0 {
        me.numbers.add_to_d20s(-2 * (10 - me.vim).max(0));
    }
}

#[inline(always)]
fn add_conditions(plan: &Plan, me: &mut Fighter, statuses: &[Lasting]) {
    let mut ac_penalty = 0;
    for number in me.condition_numbers() {
        let condition = &plan.conditions[usize::from(number)];
        match condition.step {
            None => me.numbers.add_all(&condition.modifiers, 1),
            Some(step) => me.numbers.add_all(&condition.modifiers, Lasting::amount_of(statuses, number) / step),
        }
        // Someone who only lies prone is not held there.
        me.flags |= condition.qualities.flags & !flag::KNOCKED_DOWN;
        me.flags |= flag::GIVEN_DEFENCES * u64::from(condition.qualities.has_defences());
        ac_penalty = ac_penalty.max(condition.ac_penalty);
    }
    me.numbers.add(Stat::Ac, -ac_penalty);
}

pub fn set_posture(state: &mut State, who: Seat, posture: Posture) {
    state[who].posture = posture;
    derive(state, who);
}

/// B10: it ends just before the `rounds`th next turn of whoever caused it. With no `rounds`, it lasts the rest of the
/// scene. `None` is no time at all.
#[inline(always)]
pub fn until(state: &State, cause: Seat, rounds: Option<i32>) -> Option<u32> {
    let end = |rounds: i32| (state.turns_started(cause) + rounds as u32) * ROUND + u32::from(state[cause].place);
    rounds.map_or(Some(Lasting::THE_SCENE), |rounds| (rounds > 0).then(|| end(rounds)))
}

/// Returns whether it added anything.
#[inline(always)]
pub fn bestow<'p>(trial: &mut Trial<'p, impl Setup>, on: Seat, new: Lasting<'p>) -> bool {
    let state = &mut trial.state;
    if !state[on].lives() {
        return false;
    }
    let statuses = &mut state.lasting[usize::from(on)];
    let has_rivals = statuses.iter().any(|old| old.source == new.source);
    if has_rivals {
        if statuses.iter().any(|old| old.covers(&new)) {
            return false;
        }
        statuses.retain(|old| !new.covers(old));
    }
    statuses.push(new);
    state.alarm = state.alarm.min(new.until);
    match new.status {
        Status::Modifier(stat, by) if !has_rivals && new.amount == 0 => state[on].numbers.add(stat, by),
        _ => derive(state, on),
    }
    if let Status::Modifier(stat, by) = new.status {
        trial.note(on, Note::Modified(stat, by));
    }
    true
}

/// Adds to the amount of a status that is like this one, or else bestows it.
pub fn add_up<'p>(trial: &mut Trial<'p, impl Setup>, on: Seat, new: Lasting<'p>) -> bool {
    let mut statuses = trial.state.lasting[usize::from(on)].iter_mut();
    let Some(old) = statuses.find(|old| (old.source, old.status) == (new.source, new.status) && old.amount > 0) else {
        return bestow(trial, on, new);
    };
    (old.amount, old.until) = (old.amount.saturating_add(new.amount), old.until.max(new.until));
    derive(&mut trial.state, on);
    true
}

/// Takes one use from each modifier that lasts for a number of them, and that has just counted.
#[inline(always)]
pub fn count_use(state: &mut State, who: Seat, stats: impl FnOnce() -> [Stat; 2]) {
    if state[who].has(flag::COUNTS_USES) {
        take_use(state, who, stats());
    }
}

#[cold]
fn take_use(state: &mut State, who: Seat, stats: [Stat; 2]) {
    state.lasting[usize::from(who)].retain_mut(|it| {
        let counted = it.amount > 0 && matches!(it.status, Status::Modifier(stat, _) if stats.contains(&stat));
        it.amount -= i32::from(counted);
        !counted || it.amount > 0
    });
    derive(state, who);
}

/// Ends some of a combatant's statuses, and tells of the conditions that have gone. Returns whether there were any.
#[inline(never)]
pub fn end<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, ends: impl Fn(&Lasting<'p>) -> bool) -> bool {
    let Some(mut ended) = remove(&mut trial.state, who, ends) else { return false };
    while ended != 0 && trial.state[who].lives() {
        let condition = ended.trailing_zeros() as ConditionNumber;
        if trial.state.statuses(who).iter().all(|it| it.status != Status::Condition(condition)) {
            trial.note(who, Note::Recovers(&trial.state.plan.conditions[usize::from(condition)].name));
        }
        ended &= ended - 1;
    }
    true
}

/// Gives the bits of the conditions among those that it removed, unless it removed nothing.
#[inline(always)]
fn remove<'p>(state: &mut State<'p>, who: Seat, ends: impl Fn(&Lasting<'p>) -> bool) -> Option<u64> {
    let (mut conditions, mut regained, mut vanishes) = (None, 0, false);
    state.lasting[usize::from(who)].retain(|lasting| {
        if !ends(lasting) {
            return true;
        }
        let conditions = conditions.get_or_insert(0);
        match lasting.status {
            Status::Condition(condition) => *conditions |= 1 << condition,
            Status::LostHp(_) => regained += lasting.amount,
            Status::Summoned => vanishes = true,
            _ => {}
        }
        false
    });
    let (conditions, was_out) = (conditions?, state[who].has(flag::OUT));
    derive(state, who);
    if was_out | vanishes | (regained > 0) {
        restore(state, who, regained, vanishes);
    }
    Some(conditions)
}

#[cold]
fn restore(state: &mut State, who: Seat, regained: i32, vanishes: bool) {
    let me = &mut state[who];
    me.set_max_hp(me.max_hp + regained);
    match me.health {
        Health::Standing | Health::Stable | Health::Dying if vanishes => state.dismiss(who),
        Health::Stable if me.hp > 0 && !me.has(flag::OUT) => state.set_health(who, Health::Standing),
        _ => state.recount(state[who].side),
    }
}

/// Ends whatever has run its time, and sets the alarm for the next.
#[inline(never)]
pub fn expire(trial: &mut Trial<impl Setup>) {
    let (now, mut alarm) = (trial.state.now, trial.state.time_limit());
    for who in trial.state.everyone() {
        pool::start_turn(&mut trial.state, who);
        let next_end = |state: &State| {
            let mut ends = state.statuses(who).iter().map(|it| it.until);
            ends.try_fold(alarm, |next, until| (until > now).then_some(next.min(until)))
        };
        alarm = next_end(&trial.state).unwrap_or_else(|| {
            end(trial, who, |it| it.until <= now);
            next_end(&trial.state).unwrap_or(now)
        });
    }
    trial.state.alarm = if trial.state.over { 0 } else { alarm };
}

/// Every condition and modifier ends with its scene, but for those that take a rest.
#[inline(always)]
pub fn end_with_scene(state: &mut State, who: Seat) {
    #[inline(never)]
    fn end_all(state: &mut State, who: Seat) {
        remove(state, who, |it| it.until != Lasting::A_REST);
    }
    if !state.statuses(who).is_empty() {
        end_all(state, who);
    }
}

/// Ends what a combatant sustains, or with `only_spells` what it concentrates on.
#[inline(never)]
pub fn let_go(trial: &mut Trial<impl Setup>, cause: Seat, only_spells: bool) {
    for who in trial.state.everyone() {
        end(trial, who, |it| {
            it.cause == cause && it.effect().is_some_and(|it| it.concentration || it.sustained && !only_spells)
        });
    }
    let sustains = trial.state.sustained_by(cause).next().is_some();
    trial.state[cause].set(flag::SUSTAINING, sustains);
}

/// Ends some conditions, each with all else that the same ability left. Returns whether there was anything to end.
pub fn cure(trial: &mut Trial<impl Setup>, who: Seat, conditions: u64) -> bool {
    let is_cured =
        |it: &Lasting| matches!(it.status, Status::Condition(it) | Status::LostHp(it) if conditions >> it & 1 == 1);
    let lies_prone = conditions >> PRONE & 1 == 1 && trial.state[who].posture == Posture::Prone;
    let mut cured = false;
    while let Some(&first) = trial.state.statuses(who).iter().find(|it| is_cured(it)) {
        cured |= end(trial, who, |it| is_cured(it) && it.from.is_none() || first.from.is_some() && it.is_with(&first));
    }
    if lies_prone {
        set_posture(&mut trial.state, who, Posture::Standing);
        if !cured {
            trial.note(who, Note::Recovers(&trial.state.plan.conditions[usize::from(PRONE)].name));
        }
    }
    cured | lies_prone
}
