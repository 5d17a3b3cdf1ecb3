//! Setting off hooks: those that act by themselves, and the spends that a holder chooses (G6, G7).

use super::decider::{self, Decider, Question, Terms};
use super::dice::DiceSource;
use super::event::{Event, Note, Reason, Watcher};
use super::fighter::Seat;
use super::pool;
use super::situation::Situation;
use super::state::State;
use super::trial::{MOST_STEPS, Owner, Setup, Trial};
use super::view::View;
use crate::plan::{EffectPlan, Formula, Hook, Menu, Occasion, truth};
use crate::scenario::Side;
use crate::scenario::system::{Moment, Variable, Verb};

/// Whether anything of a combatant's could happen at an occasion. Most of the speed is that this is usually false.
#[inline(always)]
pub fn attends(state: &State, who: Seat, occasion: Occasion) -> bool {
    state[who].attends & occasion.bit() != 0
}

#[inline(always)]
pub fn side_attends(state: &State, side: Side, occasion: Occasion) -> bool {
    state.attends[side as usize] & occasion.bit() != 0
}

/// A moment that is no roll, and needs no more said about it.
#[inline(always)]
pub fn reach(trial: &mut Trial<impl Setup>, who: Seat, moment: Moment) {
    if attends(&trial.state, who, Occasion::of(moment)) {
        reach_attended(trial, who, moment);
    }
}

#[inline(never)]
fn reach_attended(trial: &mut Trial<impl Setup>, who: Seat, moment: Moment) {
    ask(trial, who, &mut Situation::at(moment), &mut 0);
}

/// Whether a hook brings about the one thing that a moment is for.
#[inline(always)]
pub fn goes_ahead<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, situation: Situation<'p>) -> bool {
    attends(&trial.state, who, Occasion::of(situation.moment)) && {
        let mut situation = situation;
        ask(trial, who, &mut situation, &mut 0);
        situation.goes_ahead
    }
}

/// A moment that is no roll, for each living member of a side in the order of the file.
#[inline(never)]
pub fn ask_side<'p>(trial: &mut Trial<'p, impl Setup>, side: Side, situation: &mut Situation<'p>) {
    let occasion = Occasion::of(situation.moment);
    if !side_attends(&trial.state, side, occasion) {
        return;
    }
    let mut shared_done = 0;
    for who in trial.state.seats(side) {
        if attends(&trial.state, who, occasion) && trial.state[who].lives() {
            ask(trial, who, situation, &mut shared_done);
        }
    }
    narrow_side(&mut trial.state, side);
}

/// Those who are down have no say in what others do, though their hooks may act by themselves.
pub fn narrow_side(state: &mut State, side: Side) {
    let standing = state.team(side).on_their_feet().iter();
    state.attends[side as usize] = standing.fold(state.plan.automatic, |all, &who| all | state[who].attends);
}

/// A moment that is no roll, for one holder: the hooks that act by themselves, then its spends, each at most once.
#[inline(never)]
pub fn ask<'p>(trial: &mut Trial<'p, impl Setup>, holder: Seat, situation: &mut Situation<'p>, shared_done: &mut u32) {
    let hooks = trial.state[holder].profile.hooks(Occasion::of(situation.moment));
    let mut taken = Taken::default();
    if !hooks.automatic.is_empty() {
        act_by_themselves(trial, holder, &hooks.automatic, situation, shared_done);
    }
    for menu in &hooks.menus {
        while has_choice(&trial.state, holder, menu, &taken)
            && may_spend(&trial.state, holder, situation)
            && let Some(choice) = &choose(trial, holder, menu, situation, taken.done)
        {
            take(trial, choice, situation, &mut taken);
        }
    }
    if taken.count > 0 || !hooks.automatic.is_empty() {
        pool::end_roll(&mut trial.state);
    }
    take_granted_between_actions(trial, situation);
}

#[inline(never)]
fn take<'p>(
    trial: &mut Trial<'p, impl Setup>,
    (terms, reason): &(Terms<'p>, Reason),
    situation: &mut Situation<'p>,
    taken: &mut Taken,
) {
    taken.add(&mut trial.state, terms);
    pay(trial, terms, *reason);
    follow_through(trial, terms, situation, false, false);
    take_granted_between_actions(trial, situation);
}

/// Actions that are granted in the middle of another wait for its end.
#[inline(always)]
fn take_granted_between_actions(trial: &mut Trial<impl Setup>, situation: &Situation) {
    if !trial.granted.is_empty() && situation.moment.is_between_actions() {
        trial.take_granted();
    }
}

/// What one holder has spent on at one moment.
#[derive(Default)]
pub struct Taken {
    /// The bits of the spends that cannot be taken again.
    pub done: u64,
    pub count: u32,
}

impl Taken {
    /// G3. Even a spend that may be repeated stops somewhere, since it may cost nothing.
    #[inline(always)]
    pub fn add(&mut self, state: &mut State, terms: &Terms) {
        self.count += 1;
        state.capped |= terms.spend.repeat && self.count >= MOST_STEPS;
        if !terms.spend.repeat || self.count >= MOST_STEPS {
            self.done |= terms.spend.bit;
        }
    }
}

/// Whether a menu holds anything that its holder might still afford.
#[inline(always)]
pub fn has_choice(state: &State, holder: Seat, menu: &Menu, taken: &Taken) -> bool {
    menu.bits & state[holder].affordable & !taken.done != 0
}

/// G7.
#[inline(always)]
fn may_spend(state: &State, holder: Seat, situation: &Situation) -> bool {
    use Moment::*;
    match situation.moment {
        _ if situation.goes_ahead => false,
        WouldDie | Hindered => true,
        Down => state[holder].is_down_alive(),
        BeforeAction => state.can_go_on(holder) && !state.budget_turn.ended,
        EnemyTurn | Provoked => state.can_go_on(holder) && situation.other.is_none_or(|it| state[it].stands()),
        Cast | AfterCast | Ability | Hit | WasHit | DamageRoll | Damaged | EnemyFelled | AllyDown => {
            state[holder].can_act()
        }
        moment if moment.is_between_scenes() => state[holder].can_act(),
        _ => state.can_go_on(holder),
    }
}

/// False only if asking a holder about a roll would come to nothing. It reads masks and tables, and no predicate.
#[inline(always)]
pub fn may_act<'p, S: Setup>(
    trial: &Trial<'p, S>,
    holder: Seat,
    occasion: Occasion,
    situation: &Situation<'p>,
) -> bool {
    let (state, me) = (&trial.state, &trial.state[holder]);
    let [menu] = me.profile.hooks(occasion).menus.as_slice() else { return true };
    let open = menu.bits & me.affordable;
    (me.profile.automatic | S::Decider::ALWAYS | !me.decides) & occasion.bit() | open & trial.watcher.awaited(me.side)
        != 0
        || trial.decider.may_choose(&Question::new(state, holder, menu, situation, open))
}

/// Puts a menu to a holder's decider, leaving out the spends that are `done`.
#[inline(never)]
pub fn choose<'p>(
    trial: &mut Trial<'p, impl Setup>,
    holder: Seat,
    menu: &'p Menu,
    situation: &Situation<'p>,
    done: u64,
) -> Option<(Terms<'p>, Reason)> {
    let open = decider::open_spends(&trial.state, holder, menu, done);
    if open == 0 {
        return None;
    }
    let awaited = open & trial.watcher.awaited(trial.state[holder].side);
    if awaited != 0 {
        tell_of_possible(trial, holder, menu, situation, awaited);
    }
    if trial.state[holder].decides & menu.occasion.bit() == 0 {
        pool::narrow_attention(trial, holder);
        return None;
    }
    trial.decider.choose(&Question::new(&trial.state, holder, menu, situation, open))
}

#[inline(never)]
fn tell_of_possible<'p>(
    trial: &mut Trial<'p, impl Setup>,
    holder: Seat,
    menu: &'p Menu,
    situation: &Situation<'p>,
    awaited: u64,
) {
    let spends = Question::new(&trial.state, holder, menu, situation, awaited).legal();
    trial.see(Event::Possible { side: trial.state[holder].side, spends });
}

#[inline(always)]
pub fn pay<'p>(trial: &mut Trial<'p, impl Setup>, terms: &Terms<'p>, reason: Reason) {
    let Terms { holder, pool, spend, amount, price, .. } = *terms;
    let left = trial.state.points(holder, pool) - price;
    pool::put_points(trial, holder, pool, left);
    trial.state[holder].spent += price as u64;
    for &limit in &spend.limits {
        if terms.limited && decider::binds(&trial.state, limit) {
            pool::raise_count(&mut trial.state, holder, limit.place, 1);
        }
    }
    trial.see(Event::Spent { who: trial.id(holder), spend: spend.label, reason, amount, paid: price, left });
}

#[inline(always)]
pub fn owner<'p>(terms: &Terms<'p>, unneeded: bool) -> Owner<'p> {
    let Terms { holder, pool, spend, amount, .. } = *terms;
    Owner { holder, pool: Some(pool), source: spend.hook.source, amount, unneeded }
}

/// Carries out the effects of a spend that don't change a roll, and what is earned by it. `helped` says whether it
/// has already done some good, and `unneeded` is what its effects read by that name.
#[inline(never)]
pub fn follow_through<'p>(
    trial: &mut Trial<'p, impl Setup>,
    terms: &Terms<'p>,
    situation: &mut Situation<'p>,
    helped: bool,
    unneeded: bool,
) {
    let spend = terms.spend;
    let waiting = trial.called_shots.len();
    if !(carry_out(trial, &spend.hook, &spend.hook.effects, &owner(terms, unneeded), situation) | helped) {
        if let Some(shot) = trial.called_shots.get_mut(waiting) {
            shot.bought_with = Some(*terms);
        } else if situation.moment == Moment::Cast && !spend.hook.on_roll.effects.is_empty() {
            trial.raised_dcs.push(*terms);
        } else {
            waste(trial, terms);
        }
    }
    if !spend.earnings.is_empty() {
        act_by_themselves(trial, terms.holder, &spend.earnings, situation, &mut 0);
    }
}

pub fn waste(trial: &mut Trial<impl Setup>, terms: &Terms) {
    if trial.state[terms.holder].side == Side::Party {
        trial.state.points_wasted += terms.price as u64;
    }
    trial.see(Event::Wasted { who: trial.id(terms.holder), spend: terms.spend.label });
}

/// `shared_done` holds the systems whose shared pool has had its earnings at this moment.
#[inline(never)]
pub fn act_by_themselves<'p>(
    trial: &mut Trial<'p, impl Setup>,
    holder: Seat,
    hooks: &'p [Hook],
    situation: &mut Situation<'p>,
    shared_done: &mut u32,
) {
    let done_before = *shared_done;
    for hook in hooks {
        let pool = hook.pool.map(|pool| &trial.state[holder].profile.pools[pool]);
        let shared = match pool {
            Some(pool) => u32::from(pool.shared || hook.once) << pool.system,
            None => u32::from(hook.once) << (u32::BITS - 1),
        };
        let owner = &Owner { pool, ..owner_of_trait(holder, hook) };
        if done_before & shared == 0 && is_set_off(trial, hook, owner, situation) {
            *shared_done |= shared;
            carry_out(trial, hook, &hook.effects, owner, situation);
        }
    }
}

pub fn owner_of_trait<'p>(holder: Seat, hook: &Hook) -> Owner<'p> {
    Owner { holder, pool: None, source: hook.source, amount: 0, unneeded: false }
}

/// For a hook that acts by itself.
#[inline(always)]
pub fn is_set_off<'p>(trial: &mut Trial<'p, impl Setup>, hook: &Hook, owner: &Owner<'p>, at: &Situation<'p>) -> bool {
    let entry = at.action().and_then(|action| action.entry);
    (!hook.only_standing || trial.state[owner.holder].stands())
        && hook.attacks.as_ref().is_none_or(|attacks| entry.is_some_and(|entry| attacks.contains(&entry)))
        && applies(trial, &hook.predicate, owner, at)
}

/// Returns whether any of them did some good.
#[inline(always)]
pub fn carry_out<'p>(
    trial: &mut Trial<'p, impl Setup>,
    hook: &'p Hook,
    effects: &'p [EffectPlan],
    owner: &Owner<'p>,
    situation: &mut Situation<'p>,
) -> bool {
    let (mut helped, mut name) = (false, hook.name.as_deref().filter(|_| hook.on_roll.effects.is_empty()));
    for effect in effects {
        if applies(trial, &effect.predicate, owner, situation) {
            // What is used tells its own name, and counting is nothing to tell.
            if let Some(name) = name.take_if(|_| !matches!(effect.verb, Verb::Count { .. } | Verb::Use(_))) {
                trial.note(owner.holder, Note::Trait(name));
            }
            helped |= (trial.reentry.carry_out)(trial, effect, owner, situation);
        }
    }
    helped
}

#[inline(always)]
pub fn applies<'p>(
    trial: &mut Trial<'p, impl Setup>,
    predicate: &Formula,
    owner: &Owner<'p>,
    at: &Situation<'p>,
) -> bool {
    truth(evaluate(trial, predicate, owner, at))
}

/// A hook's formula, which may roll dice and read the truth.
#[inline(always)]
pub fn evaluate<'p>(
    trial: &mut Trial<'p, impl Setup>,
    formula: &Formula,
    owner: &Owner<'p>,
    at: &Situation<'p>,
) -> f64 {
    match formula {
        Formula::Number(number) => *number,
        Formula::Variable(Variable::Amount) => owner.amount.into(),
        Formula::Variable(Variable::Unneeded) => owner.unneeded.into(),
        _ => evaluate_in_view(trial, formula, owner, at),
    }
}

#[inline(never)]
fn evaluate_in_view<'p>(
    trial: &mut Trial<'p, impl Setup>,
    formula: &Formula,
    owner: &Owner<'p>,
    at: &Situation<'p>,
) -> f64 {
    let Owner { holder, pool, amount, unneeded, .. } = *owner;
    let mut spare = trial.state.spare;
    let view = View { pool, amount, unneeded, ..View::new(&trial.state, holder, at) };
    let value = formula.roll(&view, &mut |table| trial.dice.total(spare.next(), table, true));
    trial.state.spare = spare;
    value
}
