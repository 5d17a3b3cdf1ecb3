//! What a combatant does with a move and a standard action (B2). `budget::take_action` keeps the same order.

use super::event::Note;
use super::fighter::Seat;
use super::ground::{self, Chore, STEP};
use super::status::{Lasting, Status};
use super::trial::{Setup, Trial};
use super::view;
use super::{ability, chore, flag, healing, lasting, weapon};
use crate::plan::{AbilityPlan, Source, WeaponAttack};
use crate::scenario::{Action, Reload, Stat};

/// What is left of a turn: a bit for each kind of action that still fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Actions(u8);

impl Actions {
    pub const TURN: Self = Self::of(&[Action::Standard, Action::Move, Action::Full, Action::Free]);
    /// A standard action can be a move. Free actions come with a turn, and not again with each that a hook adds.
    pub const SHORT_TURN: Self = Self::of(&[Action::Standard, Action::Move, Action::Free]);
    pub const STANDARD: Self = Self::of(&[Action::Standard, Action::Move]);
    pub const MOVE: Self = Self::of(&[Action::Move]);

    const fn of(actions: &[Action]) -> Self {
        match actions {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    #[inline(always)]
    pub fn allow(self, action: Action) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    /// Uses one up, if it is there.
    #[inline(always)]
    fn take(&mut self, action: Action) -> bool {
        // By action: what it rules out as the second of a turn, and as the first.
        const GONE: [[Actions; 2]; 4] = {
            let (all, mut gone) = (Actions::of(&[Action::Full, Action::Standard, Action::Move]), [[Actions(0); 2]; 4]);
            gone[Action::Standard as usize] = [all, Actions::of(&[Action::Full, Action::Standard])];
            gone[Action::Move as usize] = [all, Actions::of(&[Action::Full])];
            gone[Action::Full as usize] = [all, all];
            gone
        };
        let allowed = self.allow(action);
        if allowed {
            self.0 &= !GONE[action as usize][usize::from(self.allow(Action::Full))].0;
        }
        allowed
    }
}

/// The flags that `gather_itself` looks at.
pub const HINDERED: u64 = flag::OFF_ITS_FEET | flag::ONE_ACTION | flag::MOVE_ONLY;

/// B2: stand up, second wind, abilities, coup de grace, draw, reload, close in, attack.
#[inline(never)]
pub fn act(trial: &mut Trial<impl Setup>, who: Seat, mut left: Actions) {
    if trial.state[who].has(HINDERED) {
        left = gather_itself(trial, who, left);
    }
    act_unhindered::<false>(trial, who, left);
}

/// `INLINE` is for the loop over turns: see `action::aim`.
#[inline(always)]
pub fn act_unhindered<const INLINE: bool>(trial: &mut Trial<impl Setup>, who: Seat, left: Actions) {
    if trial.state[who].ready != 0 || healing::needs_second_wind(&trial.state, who) {
        act_with_abilities(trial, who, left);
    } else {
        use_weapons::<INLINE>(trial, who, left, None);
    }
}

#[inline(never)]
fn act_with_abilities(trial: &mut Trial<impl Setup>, who: Seat, left: Actions) {
    let (left, out_of_range) = use_abilities(trial, who, left);
    if left.allow(Action::Move) {
        use_weapons::<false>(trial, who, left, out_of_range);
    }
}

#[inline(always)]
fn use_weapons<const INLINE: bool>(trial: &mut Trial<impl Setup>, who: Seat, left: Actions, out_of_range: Option<i32>) {
    /// The flags that can come between a combatant and a full attack as it is written.
    const IN_THE_WAY: u64 =
        flag::FINISHES_DOWNED | ground::HAS_CHORES | flag::LOSES_FIRST_ATTACK | weapon::CHANGES_A_FULL_ATTACK;
    if left.allow(Action::Full) && !trial.state[who].has(IN_THE_WAY) {
        weapon::attack_with_each::<INLINE>(trial, who, trial.state[who].weapons);
    } else {
        make_ready_and_attack(trial, who, left, out_of_range);
    }
}

#[inline(never)]
fn make_ready_and_attack(trial: &mut Trial<impl Setup>, who: Seat, mut left: Actions, out_of_range: Option<i32>) {
    if trial.state[who].has(flag::FINISHES_DOWNED) && left.allow(Action::Full) && weapon::coup_de_grace(trial, who) {
        return;
    }
    if !ground::is_in_place(&trial.state, who) {
        left = get_into_place(trial, who, left, out_of_range);
    }
    let weapons = ground::usable_weapons(&trial.state, who);
    if !left.allow(Action::Full) {
        if left.allow(Action::Standard) {
            attack_as_standard_action(trial, who, weapons);
        }
    } else if trial.state[who].has(weapon::CHANGES_A_FULL_ATTACK) {
        weapon::attack_in_full(trial, who, weapons);
    } else {
        weapon::attack_with_each::<false>(trial, who, weapons);
    }
}

/// B2: the first attack alone, but for 5e (C17) and for one who pounces (C13).
#[inline(always)]
fn attack_as_standard_action<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, weapons: &'p [WeaponAttack]) {
    let me = &trial.state[who];
    let pounces = me.has(flag::POUNCE) && me.has(flag::CHARGING);
    if pounces || trial.state.plan.rules.attacks_after_move && !me.has(flag::ONE_ACTION) {
        weapon::attack_in_full(trial, who, weapons);
    } else {
        weapon::attack_with_each::<false>(trial, who, &weapons[..weapons.len().min(1)]);
    }
}

/// Gives up the actions that its conditions take away, and stands up.
#[inline(never)]
fn gather_itself(trial: &mut Trial<impl Setup>, who: Seat, mut left: Actions) -> Actions {
    if trial.state[who].has(flag::MOVE_ONLY) {
        left.0 &= Actions::MOVE.0;
    } else if trial.state[who].has(flag::ONE_ACTION) {
        left.0 &= Actions::SHORT_TURN.0;
    }
    if ground::can_stand_up(&trial.state, who) && trial.state.can_go_on(who) && left.take(Action::Move) {
        chore::perform(trial, who, Chore::StandUp);
    }
    left
}

/// Draws, reloads and closes in. Returns what is left of the turn.
#[inline(always)]
fn get_into_place(trial: &mut Trial<impl Setup>, who: Seat, mut left: Actions, ability_range: Option<i32>) -> Actions {
    let must_change = trial.state[who].has(flag::HAS_SIDEARMS) && ground::is_closed_with(&trial.state, who);
    if must_change && left.allow(Action::Full) {
        let me = &mut trial.state[who];
        (me.weapons, me.flags) = (&me.profile.sidearms, me.flags & !flag::HAS_SIDEARMS | flag::UNDRAWN);
    }
    while left.allow(Action::Move)
        && let Some(chore) = ground::next_chore(&trial.state, who, ability_range)
    {
        if let Chore::Close(range) = chore
            && trial.state.plan.rules.charging
            && charge(trial, who, range, left)
        {
            return Actions::of(&[Action::Standard]);
        }
        let action = if chore == Chore::Reload(Reload::Complex) { Action::Full } else { Action::Move };
        if !trial.state.can_go_on(who) || !left.take(action) {
            return Actions::of(&[]);
        }
        chore::perform(trial, who, chore);
    }
    left
}

/// C16: two moves and an attack at +2, for 2 off AC until its next turn. With half a turn, it is one move. Returns
/// whether it charged.
fn charge(trial: &mut Trial<impl Setup>, who: Seat, range: i32, left: Actions) -> bool {
    let state = &trial.state;
    let moves = match (left.allow(Action::Full), state[who].has(flag::ONE_ACTION) || left == Actions::SHORT_TURN) {
        (true, _) => 2,
        (false, true) if left.allow(Action::Standard) => 1,
        _ => return false,
    };
    let is_clear = !state.door_shut && state.fight.is_some_and(|fight| fight.climb.is_empty());
    let can_charge = is_clear
        && state.can_go_on(who)
        && !state[who].has(flag::HALF_SPEED)
        && ground::ready_weapon(state, who).is_some_and(|weapon| !weapon.is_ranged())
        && (2 * STEP..=moves * (chore::pace(state, who) / STEP * STEP)).contains(&ground::gap(state, who, range));
    if can_charge {
        let (now, next_turn) = (state.now, lasting::until(state, who, Some(1)).unwrap_or(0));
        trial.note(who, Note::Does("charges"));
        for (stat, by, until) in [(Stat::MeleeAttack, 2, now + 1), (Stat::Ac, -2, next_turn)] {
            lasting::bestow(trial, who, Lasting::new(who, Some(Source::CHARGE), Status::Modifier(stat, by), until));
        }
        chore::move_actions(trial, who, range, moves);
    }
    can_charge
}

/// B14, B13: takes a second wind, and then goes down the list, using each ability that fits in what is left of the
/// turn. Returns what is then left, and the range of the first that was passed over for want of a target.
#[inline(always)]
fn use_abilities(trial: &mut Trial<impl Setup>, who: Seat, mut left: Actions) -> (Actions, Option<i32>) {
    if healing::needs_second_wind(&trial.state, who) && trial.state.can_go_on(who) && left.take(Action::Standard) {
        healing::second_wind(trial, who);
    }
    let (mut unread, mut out_of_range) = (u64::MAX, None);
    while let me = &trial.state[who]
        && let among @ 1.. = unread & me.ready & me.profile.fitting[usize::from(left.0) % 16]
        && trial.state.can_go_on(who)
        && let Some((index, ability)) = ability::first_wanted(trial, who, among)
    {
        unread = ability::after(index);
        if !view::has_target_for(&trial.state, who, ability) {
            if !ability::would_pay_for(trial, who, ability) {
                continue;
            }
            if !step_into_range(trial, who, ability, &mut left) {
                out_of_range = out_of_range.or(Some(ability.range));
                continue;
            }
        }
        if ability::pay_for(trial, who, ability) {
            left.take(ability.written.action);
            ability::use_ability(trial, who, ability);
        }
    }
    (left, out_of_range)
}

/// B12: moves, if one move would bring a target into range and leave time for the ability.
#[inline(never)]
fn step_into_range(trial: &mut Trial<impl Setup>, who: Seat, ability: &AbilityPlan, left: &mut Actions) -> bool {
    let (state, mut after_moving) = (&trial.state, *left);
    let has_time = after_moving.take(Action::Move) && after_moving.allow(ability.written.action);
    let is_near = || !state.door_shut && ground::gap(state, who, ability.range) <= ground::speed(state, who);
    if has_time && is_near() && ground::chore_to_reach(state, who, ability.range).is_some() {
        *left = after_moving;
        chore::perform(trial, who, Chore::Close(ability.range));
    }
    trial.state.can_go_on(who) && view::has_target_for(&trial.state, who, ability)
}
