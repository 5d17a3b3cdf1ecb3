//! Using an ability (B13): which one is wanted, paying for it, and aiming it.

use std::hint::select_unpredictable;

use super::action;
use super::casting::Casting;
use super::decider::Decider;
use super::dice::{DiceSource, Purpose, Random};
use super::event::Note;
use super::fighter::Seat;
use super::situation::{Situation, SpellChanges};
use super::state::State;
use super::targeting::{self, Seats};
use super::trial::{Setup, Trial};
use super::{action_save, flag, ground, hook, lasting, summon, uses, view};
use crate::plan::{AbilityPlan, CooldownPlan, Occasion};
use crate::scenario::system::Moment;
use crate::scenario::{OnSave, Recipients, Save, SavingThrow};

/// The first among some abilities that is ready, whose `when` holds, and that anyone could do with.
#[inline(always)]
pub fn first_wanted<'p, S: Setup>(trial: &Trial<'p, S>, who: Seat, among: u64) -> Option<(usize, &'p AbilityPlan)> {
    let (state, profile) = (&trial.state, trial.state[who].profile);
    let barred = if state[who].has(flag::NO_SPELLS) { profile.spells } else { 0 };
    let among = among & state[who].ready & !barred;
    if among == 0 {
        return None;
    }
    if S::Decider::ALWAYS != 0 {
        let mut all = profile.abilities.iter().enumerate();
        return all.find(|(index, ability)| among >> index & 1 == 1 && view::would_use(state, who, ability));
    }
    let mut sifted = view::sift(state, who, &profile.whens, among);
    loop {
        let index = sifted.trailing_zeros() as usize;
        let ability = profile.abilities.get(index)?;
        if profile.whens.rest(index).is_none_or(|rest| view::holds(state, who, rest))
            && view::has_recipient(state, who, ability)
        {
            return Some((index, ability));
        }
        sifted &= sifted - 1;
    }
}

/// The bits of the abilities that are listed after one.
#[inline(always)]
pub fn after(index: usize) -> u64 {
    !1 << index
}

/// Nobody moves for the sake of an ability that it would not pay for on arriving.
#[inline(never)]
pub fn would_pay_for<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, ability: &'p AbilityPlan) -> bool {
    let situation = Situation { ability: Some(ability), ..Situation::at(Moment::Ability) };
    let menus = &trial.state[who].profile.hooks(Occasion::of(Moment::Ability)).menus;
    ability.written.cost.is_none() || menus.iter().any(|menu| hook::choose(trial, who, menu, &situation, 0).is_some())
}

/// A4, H9.
#[inline(always)]
pub fn pay_for<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, ability: &'p AbilityPlan) -> bool {
    ability.written.cost.is_none()
        || hook::goes_ahead(trial, who, Situation { ability: Some(ability), ..Situation::at(Moment::Ability) })
}

/// For an ability that a hook sets off, which takes no action. Returns whether there was room for it.
pub fn use_at_once<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, ability: &'p AbilityPlan) -> bool {
    let allowed = trial.take_step();
    if allowed {
        // An opener is bought before the fight, but its rolls are part of it.
        let was_in_fight = std::mem::replace(&mut trial.state.in_fight, true);
        use_ability(trial, who, ability);
        trial.state.in_fight = was_in_fight;
    }
    allowed
}

#[inline(always)]
pub fn use_ability<'p>(trial: &mut Trial<'p, impl Setup>, user: Seat, ability: &'p AbilityPlan) {
    let (written, action) = (&ability.written, &ability.action);
    let is_attended = action.is_spell & hook::attends(&trial.state, user, Occasion::of(Moment::Cast));
    if written.on == Recipients::Enemies && trial.state.over {
        return;
    }
    trial.note(user, Note::Uses(&written.name));
    let targets = if ability.is_simple & !is_attended {
        uses::use_up(&mut trial.state, user, ability);
        action::aim::<false>(trial, user, action, ability.range);
        1
    } else {
        cast(trial, user, ability, is_attended, None)
    };
    // The spell's own rolls may have earned the points.
    if action.is_spell & hook::attends(&trial.state, user, Occasion::of(Moment::AfterCast)) {
        offer_to_keep(trial, user, ability, targets);
    }
    trial.take_granted();
}

/// The effect `use`. One with a single target is for the enemy who prompted it, if anyone did.
pub fn use_granted<'p>(
    trial: &mut Trial<'p, impl Setup>,
    user: Seat,
    ability: &'p AbilityPlan,
    prompted_by: Option<Seat>,
) {
    let (state, mut only) = (&trial.state, None);
    if let Some(enemy) = prompted_by.filter(|_| ability.is_for_one_enemy) {
        let is_open = state[enemy].stands() && ground::reaches(state, user, enemy, ability.range);
        if !is_open || !view::is_fit_target(state, (user, enemy), ability) {
            return;
        }
        only = Some(enemy);
    }
    if view::would_use(state, user, ability) && view::has_target_for(state, user, ability) {
        trial.note(user, Note::Uses(&ability.written.name));
        cast(trial, user, ability, false, only);
    }
}

/// C7, C17.
#[inline(never)]
fn start_waiting(trial: &mut Trial<impl Setup>, user: Seat, ability: &AbilityPlan, random: Random) {
    if let Some((place, cooldown)) = &ability.cooldown {
        let turns = match cooldown {
            CooldownPlan::Turns(dice) => {
                trial.dice.total(random.words_for(Purpose::Cooldown).next(), dice, true).max(1)
            }
            CooldownPlan::OnDie(_) => 1,
        };
        *trial.state.count_mut(user, *place) = turns;
        trial.state[user].flags |= flag::RECHARGING;
        uses::list_ready(&mut trial.state, user);
    }
    if ability.action.aftereffects.as_ref().is_some_and(|it| it.concentration) {
        lasting::let_go(trial, user, true);
    }
}

/// An ability whose targets must be known before any is reached. Returns how many there were.
#[inline(never)]
fn cast<'p>(
    trial: &mut Trial<'p, impl Setup>,
    user: Seat,
    ability: &'p AbilityPlan,
    is_attended: bool,
    only: Option<Seat>,
) -> usize {
    let (random, mut targets) = (trial.state[user].draw(), Seats::new());
    let (state, reach) = (&trial.state, (ability.written.targets, ability.range));
    if only.is_some() || ability.summons.is_some() {
        targets.extend(only);
    } else if ability.is_for_one_enemy && ability.target_if.is_none() {
        targets.extend(targeting::choose_target(state, &mut trial.dice, user, ability.range, random));
    } else if ability.written.on == Recipients::Enemies {
        let is_fit = |enemy| view::is_fit_target(state, (user, enemy), ability);
        targeting::choose_several(state, user, reach, is_fit, random, &mut targets);
    } else {
        choose_beneficiaries(state, user, ability, &mut targets);
    }
    if ability.cooldown.is_some() | trial.state[user].has(flag::SUSTAINING) {
        start_waiting(trial, user, ability, random);
    }
    let mut casting = Casting { ability, changes: SpellChanges::default(), damage: None, dc_told: false };
    let earlier_dcs = trial.raised_dcs.len();
    if is_attended {
        casting.changes = declare_spell(trial, user, ability, &targets);
    }
    uses::use_up(&mut trial.state, user, ability);
    if let Some(summons) = ability.summons {
        summon::call_up(trial, user, (ability, summons), random);
    }
    action::play_on_each(trial, user, &targets, random, &mut casting);
    if is_attended {
        while trial.raised_dcs.len() > earlier_dcs {
            if let Some(terms) = trial.raised_dcs.pop().filter(|_| !casting.dc_told) {
                hook::waste(trial, &terms);
            }
        }
    }
    targets.len()
}

/// D11.
#[inline(never)]
fn offer_to_keep<'p>(trial: &mut Trial<'p, impl Setup>, caster: Seat, spell: &'p AbilityPlan, targets: usize) {
    let after = Situation { ability: Some(spell), targets: targets as u8, ..Situation::at(Moment::AfterCast) };
    if let (true, Some(store)) = (hook::goes_ahead(trial, caster, after), &spell.uses) {
        uses::give_back_one(&mut trial.state, caster, store);
    }
}

/// Healing goes to the lowest shares of hit points; anything else to the user first.
#[inline(never)]
fn choose_beneficiaries(state: &State, who: Seat, ability: &AbilityPlan, allies: &mut Seats) {
    let count = ability.written.targets;
    // Equal shares must come out equal, so this divides.
    let share = |ally: Seat| f64::from(state[ally].hp) / f64::from(state[ally].max_hp);
    if ability.heals && count == 1 {
        let (mut least, mut neediest) = (f64::MAX, 0);
        for ally in uses::allies_for(state, who, ability) {
            let is_needier = view::would_benefit(state, (who, ally), ability) & (share(ally) < least);
            (least, neediest) = select_unpredictable(is_needier, (share(ally), ally), (least, neediest));
        }
        return allies.extend((least < f64::MAX).then_some(neediest));
    }
    for ally in uses::allies_for(state, who, ability) {
        if view::would_benefit(state, (who, ally), ability) {
            allies.push(ally);
        }
    }
    if ability.heals {
        return targeting::keep_lowest(allies, count, |ally| (share(ally) * 2_f64.powi(32)) as i64);
    }
    if let Some(own) = allies.iter().position(|&ally| ally == who) {
        (0..own).rev().for_each(|index| allies.swap(index, index + 1));
    }
    allies.truncate(count as usize);
}

/// H4, D10: the odds that the caster sees are those of the first target's save.
#[inline(never)]
fn declare_spell<'p>(
    trial: &mut Trial<'p, impl Setup>,
    caster: Seat,
    spell: &'p AbilityPlan,
    targets: &[Seat],
) -> SpellChanges {
    if !hook::attends(&trial.state, caster, Occasion::of(Moment::Cast)) {
        return SpellChanges::default();
    }
    let first = targets.first().copied().unwrap_or(caster);
    let throw = spell.action.save.unwrap_or(SavingThrow { save: Save::Will, dc: 0, on_save: OnSave::Negates });
    let mut situation = action_save::describe_save(&trial.state, (caster, first), &spell.action, throw);
    (situation.moment, situation.ability, situation.targets) = (Moment::Cast, Some(spell), targets.len() as u8);
    hook::ask(trial, caster, &mut situation, &mut 0);
    situation.spell
}
