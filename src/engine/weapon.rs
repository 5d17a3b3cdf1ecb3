//! Attacking with weapons (B2), and the coup de grace (B8).

use super::event::Note;
use super::fighter::Seat;
use super::situation::{Hit, Rolled};
use super::trial::{Setup, Trial};
use super::{action, damage, death, flag, ground, health, opening, save, targeting};
use crate::plan::WeaponAttack;
use crate::scenario::Posture;

/// Each attack in turn, with a target chosen for each.
#[inline(always)]
pub fn attack_with_each<'p, const INLINE: bool>(
    trial: &mut Trial<'p, impl Setup>,
    who: Seat,
    weapons: &'p [WeaponAttack],
) {
    for weapon in weapons {
        if !trial.state.can_go_on(who) {
            return;
        }
        attack_with::<INLINE>(trial, who, weapon, None);
    }
}

/// The flags that `attack_in_full` has to look at.
pub const CHANGES_A_FULL_ATTACK: u64 = flag::EXTRA_ATTACK | flag::EXTRA_SHOT | flag::STAYS_ON_TARGET;

/// A full attack with any extra attacks at the highest bonus (C11), which may stay on one target (C16).
#[inline(never)]
pub fn attack_in_full<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, weapons: &'p [WeaponAttack]) {
    let flags = trial.state[who].flags;
    // No enemy has its own seat, so this is nobody to stay on.
    trial.state[who].aimed_at = who;
    let mut attack_if_able = |weapon| {
        let target = trial.state[who].aimed_at;
        if trial.state.can_go_on(who) {
            attack(trial, who, weapon, (flags & flag::STAYS_ON_TARGET != 0).then_some(target));
        }
    };
    if flags & (flag::EXTRA_ATTACK | flag::EXTRA_SHOT) != 0 {
        extra_attacks(flags, weapons).into_iter().flatten().for_each(&mut attack_if_able);
    }
    weapons.iter().for_each(attack_if_able);
}

#[inline(never)]
fn extra_attacks(flags: u64, weapons: &[WeaponAttack]) -> [Option<&WeaponAttack>; 2] {
    [(flag::EXTRA_ATTACK, false), (flag::EXTRA_SHOT, true)].map(|(flag, only_ranged)| {
        let all = if flags & flag != 0 { weapons } else { &[] };
        all.iter().rev().filter(|it| it.is_ranged() || !only_ranged).max_by_key(|it| it.bonus())
    })
}

/// One attack, if the weapon can be used and has a target. That is the enemy who prompted it, if it
/// can be struck.
#[inline(always)]
pub fn attack<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, weapon: &'p WeaponAttack, prompted_by: Option<Seat>) {
    attack_with::<false>(trial, who, weapon, prompted_by);
}

#[inline(always)]
fn attack_with<'p, const INLINE: bool>(
    trial: &mut Trial<'p, impl Setup>,
    who: Seat,
    weapon: &'p WeaponAttack,
    prompted_by: Option<Seat>,
) {
    if weapon.needs_readying && !make_ready(trial, who, weapon) {
        return;
    }
    match prompted_by.filter(|&enemy| ground::can_strike(&trial.state, who, enemy, weapon.range)) {
        Some(enemy) => action::aim_at(trial, (who, enemy), &weapon.action),
        None => action::aim::<INLINE>(trial, who, &weapon.action, weapon.range),
    }
    trial.take_granted();
}

/// Returns whether the shot can be taken.
#[inline(never)]
fn make_ready(trial: &mut Trial<impl Setup>, who: Seat, weapon: &WeaponAttack) -> bool {
    let state = &mut trial.state;
    if !ground::is_loaded(state, who, weapon) || weapon.not_while_prone && state[who].posture == Posture::Prone {
        return false;
    }
    if let Some(ammunition) = &weapon.ammunition {
        *state.count_mut(who, ammunition.place) += i32::from(ground::has_enemy_within(state, who, weapon.range));
    }
    if weapon.is_ranged() && state[who].has(flag::ON_THE_LINE) {
        opening::drop_guard(trial, who);
    }
    trial.state.can_go_on(who)
}

/// A critical hit without a roll, then Fortitude against 10 + the damage, or death. Returns whether it had a victim.
#[inline(never)]
pub fn coup_de_grace(trial: &mut Trial<impl Setup>, who: Seat) -> bool {
    let weapon = ground::ready_weapon(&trial.state, who).filter(|_| trial.state.can_go_on(who));
    let Some(dice) = weapon.and_then(|weapon| weapon.action.damage.as_ref()) else { return false };
    let Some(victim) = targeting::choose_victim(&mut trial.state, &mut trial.dice, who) else { return false };
    trial.note(who, Note::Does("delivers a coup de grace"));
    let (random, critical) = (trial.state[who].draw(), !trial.state[victim].has(flag::NO_CRITICALS));
    let hit = Hit { critical, sneaks: critical, ..Hit::plain(true) };
    let mut rolled = Rolled::default();
    damage::roll::<false>(trial, (who, victim), dice, &hit, random, 0, &mut rolled);
    let amount = damage::past_defences(trial, (who, victim), dice, &rolled).amount;
    let amount = health::soak(trial, victim, Some(who), amount, true);
    health::announce(trial, victim, amount);
    health::hurt(trial, victim, Some(who), amount, critical);
    let it = &trial.state[victim];
    let regenerates = it.profile.written.regeneration.is_some() && !it.has(flag::CANNOT_REGENERATE);
    if critical && it.lives() && !regenerates && !save::against_death(trial, victim, 10 + amount, "a coup de grace") {
        death::kill(trial, victim);
    }
    trial.take_granted();
    true
}

/// P9: the budget turn's coup de grace needs no roll.
pub fn execute(trial: &mut Trial<impl Setup>, who: Seat, victim: Seat) {
    trial.note(who, Note::Does("delivers a coup de grace"));
    death::kill(trial, victim);
}
