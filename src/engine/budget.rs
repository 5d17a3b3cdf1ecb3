//! The second kind of turn, in which each action is paid for from a pool (P1, P2, P6, P9).

use super::dice::DiceSource;
use super::fighter::Seat;
use super::ground::{self, Chore};
use super::situation::Situation;
use super::state::{ActionKind, BudgetTurn, State};
use super::trial::{Setup, Trial};
use super::{ability, chore, flag, healing, hook, pool, roll, targeting, view, weapon};
use crate::plan::{AbilityPlan, Budget, PoolPlan, Roll};
use crate::scenario::system::{BudgetAction, Cost, Moment, RollKind};
use crate::scenario::{Action, BudgetPrice, Posture, Reload};

/// The most actions in one turn, so that one priced at 0 still ends.
const MOST_ACTIONS: u32 = 200;
/// P6.
const PAID_BEFORE_FREE: u32 = 3;

/// A combatant's budget, and the pool that it is paid from.
#[derive(Clone, Copy)]
struct Purse<'p> {
    budget: &'p Budget,
    pool: &'p PoolPlan,
    /// Where its points are among the counts.
    place: usize,
}

impl<'p> Purse<'p> {
    #[inline(always)]
    fn of(state: &State<'p>, who: Seat) -> Option<Self> {
        let profile = state[who].has(flag::HAS_BUDGET).then_some(state[who].profile)?;
        let budget = profile.budget.as_ref()?;
        let pool = &profile.pools[budget.pool];
        Some(Self { budget, pool, place: state.pool_place(who, pool) })
    }

    #[inline(always)]
    fn price(&self, cost: Cost) -> i32 {
        self.budget.price(cost)
    }
}

/// P1.
#[inline(never)]
pub fn refill(trial: &mut Trial<impl Setup>, who: Seat) {
    let Some(Purse { budget, pool, .. }) = Purse::of(&trial.state, who) else { return };
    trial.state.budget_turn = BudgetTurn { who, ..BudgetTurn::default() };
    let me = &trial.state[who];
    // Half a turn is half a budget.
    let points = if me.stands() { budget.refill >> u32::from(me.has(flag::ONE_ACTION | flag::MOVE_ONLY)) } else { 0 };
    pool::set_points(trial, who, pool, points);
}

/// A budget does not outlast its scene.
#[inline(always)]
pub fn drop(trial: &mut Trial<impl Setup>, who: Seat) {
    if let Some(Purse { pool, .. }) = Purse::of(&trial.state, who) {
        pool::set_points(trial, who, pool, 0);
    }
}

/// A check is a round of its own, and what the skill leaves can go on the roll.
#[inline(always)]
pub fn refill_for_check(trial: &mut Trial<impl Setup>, who: Seat) {
    if let Some(Purse { budget, pool, .. }) = Purse::of(&trial.state, who) {
        refill(trial, who);
        pool::earn(trial, who, pool, -budget.price(Cost::Skill));
    }
}

#[inline(never)]
pub fn take_turn(trial: &mut Trial<impl Setup>, who: Seat) {
    let Some(purse) = &Purse::of(&trial.state, who) else { return };
    let goes_on = |state: &State| !state.budget_turn.ended && state.can_go_on(who);
    while goes_on(&trial.state) {
        let spent = trial.state[who].spent;
        // A dedicated turn has no room for a feint or any other second kind of action.
        if !trial.state.budget_turn.dedicated {
            hook::reach(trial, who, Moment::BeforeAction);
        }
        // What was just paid for was an action itself, so the holder is asked again.
        if !goes_on(&trial.state) || trial.state[who].spent == spent && !take_action(trial, who, purse) {
            break;
        }
        trial.state.budget_turn.actions += 1;
        if trial.state.budget_turn.actions >= MOST_ACTIONS {
            trial.state.capped = true;
            break;
        }
    }
    if trial.state.budget_turn.dedicated {
        drop(trial, who);
    }
}

/// Takes the next action that the turn calls for, in the order of B2 as `standard_turn::act` has it. Returns false
/// if none can be paid for.
#[inline(always)]
fn take_action<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, purse: &Purse<'p>) -> bool {
    if ground::can_stand_up(&trial.state, who) {
        return pay_for_chore(trial, who, purse, Chore::StandUp);
    }
    if trial.state[who].has(flag::MOVE_ONLY) {
        return ground::next_chore(&trial.state, who, None)
            .is_some_and(|chore| pay_for_chore(trial, who, purse, chore));
    }
    if healing::needs_second_wind(&trial.state, who)
        && pay(trial, who, purse, ActionKind::Ability, purse.price(Cost::Power))
    {
        healing::second_wind(trial, who);
        return true;
    }
    let (mut unread, mut out_of_range) = (!trial.state.budget_turn.free_used, None);
    while let Some((index, ability)) = ability::first_wanted(trial, who, unread) {
        unread &= ability::after(index);
        if !view::has_target_for(&trial.state, who, ability) {
            if out_of_range.is_none() && ability::would_pay_for(trial, who, ability) {
                out_of_range = Some(ability.range);
            }
        } else if pay_for_ability(trial, who, purse, ability, index) {
            return true;
        }
    }
    let coup = purse.price(Cost::CoupDeGrace);
    if trial.state[who].has(flag::FINISHES_DOWNED)
        && can_pay(&trial.state, purse, ActionKind::Other, coup)
        && let Some(victim) = targeting::choose_victim(&mut trial.state, &mut trial.dice, who)
    {
        pay(trial, who, purse, ActionKind::Other, coup);
        weapon::execute(trial, who, victim);
        return true;
    }
    if !ground::is_in_place(&trial.state, who)
        && let Some(chore) = ground::next_chore(&trial.state, who, out_of_range)
    {
        return pay_for_chore(trial, who, purse, chore);
    }
    let Some(weapon) = ground::ready_weapon(&trial.state, who) else { return false };
    let price = purse.price(if weapon.two_handed { Cost::TwoHandedAttack } else { Cost::Attack });
    let attacks = can_pay(&trial.state, purse, ActionKind::Attack, price)
        && ground::has_enemy_within(&trial.state, who, weapon.range);
    if attacks {
        pay(trial, who, purse, ActionKind::Attack, price);
        weapon::attack(trial, who, weapon, None);
    }
    attacks
}

fn pay_for_ability<'p>(
    trial: &mut Trial<'p, impl Setup>,
    who: Seat,
    purse: &Purse<'p>,
    ability: &'p AbilityPlan,
    index: usize,
) -> bool {
    let free = ability.written.action == Action::Free;
    let price = match ability.written.ap {
        BudgetPrice::Listed(Cost::Power) if free => 0,
        BudgetPrice::Listed(cost) => purse.price(cost),
        BudgetPrice::Points(points) => points,
    };
    let is_gratis = free && price == 0;
    let fits = !(ability.written.complex && trial.state.budget_turn.had_complex)
        && (is_gratis || can_pay(&trial.state, purse, ActionKind::Ability, price));
    if !fits || !ability::pay_for(trial, who, ability) {
        return false;
    }
    if !is_gratis {
        pay(trial, who, purse, ActionKind::Ability, price);
    }
    trial.state.budget_turn.had_complex |= ability.written.complex;
    trial.state.budget_turn.free_used |= u64::from(free) << index;
    ability::use_ability(trial, who, ability);
    true
}

#[inline(never)]
fn pay_for_chore<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, purse: &Purse<'p>, chore: Chore) -> bool {
    let price = purse.price(match (chore, trial.state[who].posture) {
        (Chore::Close(range), _) => return pay_for_steps(trial, who, purse, range),
        (Chore::Reload(Reload::Cylinder), _) => return load_cylinder(trial, who, purse),
        (Chore::Reload(Reload::Clip), _) => Cost::ReloadClip,
        (Chore::Reload(Reload::Complex), _) => Cost::ReloadComplex,
        (Chore::Draw, _) => Cost::DrawWeapon,
        (Chore::OpenDoor, _) => Cost::Door,
        (Chore::StandUp, Posture::Sitting) => Cost::StandFromSitting,
        (Chore::StandUp, Posture::Kneeling) => Cost::StandFromKneeling,
        (Chore::StandUp, _) => Cost::StandFromProne,
    });
    let paid = pay(trial, who, purse, ActionKind::Other, price);
    if paid {
        chore::perform(trial, who, chore);
    }
    paid
}

/// Loads as many shots as the points allow.
fn load_cylinder<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, purse: &Purse<'p>) -> bool {
    let ammunition = ground::usable_weapons(&trial.state, who).first().and_then(|weapon| weapon.ammunition);
    let Some(ammunition) = ammunition else { return false };
    let (opening, each) = (purse.price(Cost::ReloadCylinder), purse.price(Cost::ReloadBullet));
    let shots = (trial.state.counts[purse.place] - opening).checked_div(each).unwrap_or(i32::MAX).min(ammunition.shots);
    let paid = shots > 0 && pay(trial, who, purse, ActionKind::Other, opening + each * shots);
    if paid {
        chore::perform(trial, who, Chore::Reload(Reload::Cylinder));
        *trial.state.count_mut(who, ammunition.place) = ammunition.shots - shots;
    }
    paid
}

fn pay_for_steps<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, purse: &Purse<'p>, range: i32) -> bool {
    let me = &trial.state[who];
    let stealth = if me.profile.written.stealthy { purse.price(Cost::StealthFactor) } else { 1 };
    let factor = stealth.saturating_mul(1 + i32::from(me.has(flag::HALF_SPEED)));
    chore::walk(trial, who, range, |trial, steps, climbing| {
        let price = purse.price(if climbing { Cost::Climb } else { Cost::Move }).saturating_mul(factor);
        (0..steps).take_while(|_| pay(trial, who, purse, ActionKind::Move, price)).count() as i32
    })
}

/// P6: a dedicated turn holds one kind of action, and every fourth is free.
#[inline(always)]
fn can_pay(state: &State, purse: &Purse, kind: ActionKind, price: i32) -> bool {
    let turn = &state.budget_turn;
    turn.kind.is_none_or(|dedicated| dedicated == kind)
        && (turn.paid_for == PAID_BEFORE_FREE || price <= state.counts[purse.place])
}

#[inline(always)]
fn pay<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, purse: &Purse<'p>, kind: ActionKind, price: i32) -> bool {
    if !can_pay(&trial.state, purse, kind, price) {
        return false;
    }
    let turn = &mut trial.state.budget_turn;
    let is_free = turn.paid_for == PAID_BEFORE_FREE;
    if turn.dedicated {
        (turn.kind, turn.paid_for) = (Some(kind), (turn.paid_for + 1) % (PAID_BEFORE_FREE + 1));
    }
    if !is_free {
        pool::take_away(trial, who, purse.pool, trial.state.counts[purse.place], price);
    }
    true
}

/// The effect `budget`. Returns whether it did any good.
pub fn carry_out(trial: &mut Trial<impl Setup>, who: Seat, action: BudgetAction) -> bool {
    let state = &mut trial.state;
    let own_turn = state[who].has(flag::HAS_BUDGET) && state.budget_turn.who == who;
    match action {
        BudgetAction::Hold => state.budget_turn.ended |= own_turn,
        BudgetAction::Dedicate => state.budget_turn.dedicated |= own_turn,
        BudgetAction::Overwatch => {
            state[who].set(flag::WATCHING, true);
            state.budget_turn.ended |= own_turn;
        }
        BudgetAction::Feint => return feint(trial, who),
        BudgetAction::CoupDeGrace => {
            let Some(victim) = targeting::helpless_in_reach(state, who).next() else { return false };
            weapon::execute(trial, who, victim);
        }
    }
    true
}

/// P9: the defender wins a tie.
fn feint(trial: &mut Trial<impl Setup>, who: Seat) -> bool {
    let state = &mut trial.state;
    let Some(enemy) = targeting::likely_target(state, who) else { return false };
    let [bluff, sense] = state.plan.feint_skills;
    let modifier = |seat: Seat, skill| state[seat].profile.skill(Some(skill)) + state[seat].numbers.checks;
    let (own, theirs) = (modifier(who, bluff), modifier(enemy, sense));
    let natural = trial.dice.d20(state.spare.next());
    let roll = Roll::new(natural, own, trial.dice.d20(state.spare.next()) + theirs + 1, false);
    let random = state.spare;
    let won = roll::make(trial, &mut Situation::roll(RollKind::Check, who, Some(enemy), roll), "feint", random);
    trial.state[who].set(flag::FEINTED, won);
    won
}
