//! A d20 on which hooks can act (G1 to G7). At each timing the roller is asked, then its allies, then the one
//! attacked, then its other enemies.

use std::ops::Range;

use super::decider::Terms;
use super::dice::{DiceSource, Purpose, Random};
use super::event::{Event, Note, Reason};
use super::fighter::Seat;
use super::hook::{self, Taken};
use super::situation::{Situation, Stake};
use super::state::State;
use super::trial::{Owner, Purchase, Setup, Trial};
use super::{flag, pool, stake, waste};
use crate::plan::{Edge, EffectPlan, Hook, Menu, Numbers, Occasion, Roll, roll_amount, whole};
use crate::scenario::D20;
use crate::scenario::system::{Common, Moment, RollKind, Timing, Verb};

/// A roll on which some hook has acted, or will once it is settled.
#[must_use]
pub struct Unsettled {
    /// Where its spends start among the purchases.
    first_purchase: usize,
    first_trait: usize,
    /// Put back when it is settled, so that whether anyone was asked changes no later die.
    outer_spare: Random,
}

/// A roll about which holders are being asked. Usually they all pass, so the hooks get dice only once one acts.
struct Asking {
    random: Random,
    unsettled: Option<Unsettled>,
}

impl Asking {
    #[inline(always)]
    fn unsettle(&mut self, trial: &mut Trial<impl Setup>) {
        self.unsettled.get_or_insert_with(|| Unsettled {
            first_purchase: trial.purchases.len(),
            first_trait: trial.traits_set_off.len(),
            outer_spare: std::mem::replace(&mut trial.state.spare, self.random.words_for(Purpose::Hooks)),
        });
    }
}

/// C17: gives a roll the advantage or disadvantage that its roller has on such rolls.
#[inline(always)]
pub fn add_own_edge(trial: &mut Trial<impl Setup>, who: Seat, kind: D20, roll: &mut Roll, random: Random) {
    let (me, bit) = (&trial.state[who], Numbers::bit(kind));
    if me.has(flag::CHANGES_DICE) {
        let edge = Edge::new(me.numbers.advantage & bit != 0, me.numbers.disadvantage & bit != 0);
        add_edge(trial, roll, edge, random);
    }
}

/// For a roll whose first die has been drawn.
#[inline(always)]
pub fn add_edge(trial: &mut Trial<impl Setup>, roll: &mut Roll, edge: Edge, random: Random) {
    roll.edge = edge;
    if edge.rolls_two_dice() {
        roll.natural = edge.keep(roll.natural, trial.dice.d20(random.words_for(Purpose::SecondDie).for_d20()));
    }
}

#[inline(always)]
pub fn is_attended(state: &State, kind: RollKind, roller: Seat, defender: Option<Seat>) -> bool {
    let bit = |moment| Occasion::roll(moment, kind).bit();
    let onlookers = state.attended() & (bit(Moment::AllyRoll) | bit(Moment::EnemyRoll));
    let attacked = defender.map_or(0, |defender| state[defender].attends & bit(Moment::Attacked));
    state[roller].attends & bit(Moment::OwnRoll) | attacked | onlookers != 0
}

/// Plays out a roll whose die has been drawn. Returns whether it succeeded.
#[inline(always)]
pub fn make<'p>(trial: &mut Trial<'p, impl Setup>, situation: &mut Situation<'p>, about: &str, random: Random) -> bool {
    let Situation { kind, roller, other, roll, .. } = *situation;
    if is_attended(&trial.state, kind, roller, situation.defender()) {
        // It is lent a copy, so that a roll which nobody attends is never written out.
        let mut copy = *situation;
        make_attended(trial, &mut copy, about, random);
        situation.take_changes(&copy);
    } else {
        show_unattended(trial, kind, roller, other, about, roll);
    }
    situation.roll.succeeds()
}

#[inline(never)]
fn make_attended<'p>(trial: &mut Trial<'p, impl Setup>, situation: &mut Situation<'p>, about: &str, random: Random) {
    if let Some(unsettled) = open(trial, situation, about, random) {
        settle(trial, situation, unsettled, None);
    }
}

/// Shows a roll, and lets everyone who attends it have their say. It gives `None` if that leaves nothing to settle.
#[inline(always)]
pub fn open<'p>(
    trial: &mut Trial<'p, impl Setup>,
    situation: &mut Situation<'p>,
    about: &str,
    random: Random,
) -> Option<Unsettled> {
    let Situation { kind, roller, other, .. } = *situation;
    let (plan, defender, occasions) = (trial.state.plan, situation.defender(), situation.occasions());
    let (mut asking, mut spenders, mut shown) = (Asking { random, unsettled: None }, [None; 2], false);
    if plan.automatic & occasions != 0 {
        asking.unsettle(trial);
    }
    if plan.traits_on_rolls & occasions != 0 {
        let_traits_act(trial, situation, 0);
    }
    for &timing in &plan.timings {
        if timing != Timing::BeforeRoll && !std::mem::replace(&mut shown, true) {
            show(trial, kind, roller, other, about, situation.roll);
        }
        let when = |moment| (Occasion::roll(moment, kind), timing);
        ask(trial, roller, when(Moment::OwnRoll), situation, &mut asking);
        if trial.state.anyone_attends(when(Moment::AllyRoll).0) {
            ask_onlookers(trial, when(Moment::AllyRoll), situation, &mut asking, &mut spenders[0]);
        }
        if let Some(defender) = defender {
            ask(trial, defender, when(Moment::Attacked), situation, &mut asking);
        }
        if trial.state.anyone_attends(when(Moment::EnemyRoll).0) {
            ask_onlookers(trial, when(Moment::EnemyRoll), situation, &mut asking, &mut spenders[1]);
        }
    }
    if !shown {
        show(trial, kind, roller, other, about, situation.roll);
    }
    if plan.traits_on_rolls & occasions != 0 {
        let_traits_act(trial, situation, 1);
    }
    trial.see(Event::Settled { who: trial.id(roller), kind, roll: situation.roll });
    asking.unsettled
}

#[inline(always)]
pub fn show_unattended(
    trial: &mut Trial<impl Setup>,
    kind: RollKind,
    roller: Seat,
    other: Option<Seat>,
    about: &str,
    roll: Roll,
) {
    show(trial, kind, roller, other, about, roll);
    trial.see(Event::Settled { who: trial.id(roller), kind, roll });
}

#[inline(always)]
fn show(trial: &mut Trial<impl Setup>, kind: RollKind, roller: Seat, other: Option<Seat>, about: &str, roll: Roll) {
    trial.see(Event::Rolled { who: trial.id(roller), kind, other: other.map(|it| trial.id(it)), about, roll });
}

/// Who may have a hook at each of the ways of being asked about a roll.
fn concerned(state: &State, situation: &Situation) -> [(Moment, Range<Seat>); 4] {
    let (roller, side) = (situation.roller, state[situation.roller].side);
    [
        (Moment::OwnRoll, roller..roller + 1),
        (Moment::AllyRoll, state.seats(side)),
        (Moment::Attacked, situation.defender().map_or(0..0, |seat| seat..seat + 1)),
        (Moment::EnemyRoll, state.seats(side.other())),
    ]
}

/// Sets off the traits that come before anyone is asked, or with a `stage` of 1 those that come after.
#[inline(never)]
fn let_traits_act<'p>(trial: &mut Trial<'p, impl Setup>, situation: &mut Situation<'p>, stage: usize) {
    for (moment, holders) in concerned(&trial.state, situation) {
        let occasion = situation.occasion(moment);
        for holder in if trial.state.plan.traits_on_rolls & occasion.bit() == 0 { 0..0 } else { holders } {
            let is_concerned = trial.state[holder].lives() && (moment == Moment::OwnRoll || holder != situation.roller);
            for hook in trial.state[holder].profile.hooks(occasion).on_roll[stage].iter().filter(|_| is_concerned) {
                let owner = hook::owner_of_trait(holder, hook);
                if hook::is_set_off(trial, hook, &owner, situation) {
                    if let Some(name) = hook.name.as_deref().filter(|_| !hook.on_roll.effects.is_empty()) {
                        trial.note(holder, Note::Trait(name));
                    }
                    change(trial, hook, owner, situation);
                    hook::carry_out(trial, hook, &hook.at_once, &owner, situation);
                    trial.traits_set_off.extend((!hook.effects.is_empty()).then_some((holder, hook)));
                }
            }
        }
    }
}

/// Only one onlooker on each side spends on a roll: `spender`, once there is one.
#[inline(never)]
fn ask_onlookers<'p>(
    trial: &mut Trial<'p, impl Setup>,
    when @ (occasion, _): (Occasion, Timing),
    situation: &mut Situation<'p>,
    asking: &mut Asking,
    spender: &mut Option<Seat>,
) {
    let side = trial.state[situation.roller].side;
    let side = if occasion == situation.occasion(Moment::AllyRoll) { side } else { side.other() };
    // The rolls of the dying after a loss are left alone (B7).
    if !hook::side_attends(&trial.state, side, occasion) || trial.state.over && trial.state.in_fight {
        return;
    }
    for holder in trial.state.seats(side) {
        let may = holder != situation.roller && spender.is_none_or(|spender| spender == holder);
        if may && trial.state[holder].can_act() && ask(trial, holder, when, situation, asking) {
            *spender = Some(holder);
        }
    }
    hook::narrow_side(&mut trial.state, side);
}

/// Returns whether the holder spent.
#[inline(always)]
fn ask<'p>(
    trial: &mut Trial<'p, impl Setup>,
    holder: Seat,
    (occasion, timing): (Occasion, Timing),
    situation: &mut Situation<'p>,
    asking: &mut Asking,
) -> bool {
    let (me, mut taken) = (&trial.state[holder], Taken::default());
    if !hook::attends(&trial.state, holder, occasion) {
        return false;
    }
    // G7.
    let (profile, is_free, stands) = (me.profile, me.can_act() || holder == situation.roller, me.stands());
    for menu in &profile.hooks(occasion).menus {
        // A spend has one timing, so it cannot have been taken on this roll before.
        if menu.timing == timing
            && (is_free || stands && profile.pools[menu.pool].while_stunned)
            && let Some(first) = &mut hook::choose(trial, holder, menu, situation, 0)
        {
            buy_from(trial, menu, first, situation, (asking, &mut taken));
        }
    }
    taken.count > 0
}

/// Buys a holder's first choice from a menu, and each that it makes after that.
#[inline(never)]
fn buy_from<'p>(
    trial: &mut Trial<'p, impl Setup>,
    menu: &'p Menu,
    choice: &mut (Terms<'p>, Reason),
    situation: &mut Situation<'p>,
    (asking, taken): (&mut Asking, &mut Taken),
) {
    asking.unsettle(trial);
    let (terms, before) = (&choice.0, situation.roll);
    taken.add(&mut trial.state, terms);
    hook::pay(trial, terms, choice.1);
    change(trial, &terms.spend.hook, hook::owner(terms, false), situation);
    trial.purchases.push(Purchase { terms: *terms, before, after: situation.roll });
    if hook::has_choice(&trial.state, terms.holder, menu, taken)
        && let Some(next) = &mut hook::choose(trial, terms.holder, menu, situation, taken.done)
    {
        buy_from(trial, menu, next, situation, (asking, taken));
    }
}

/// Carries out a hook's effects on the roll.
#[inline(always)]
fn change<'p>(trial: &mut Trial<'p, impl Setup>, hook: &'p Hook, owner: Owner<'p>, situation: &mut Situation<'p>) {
    let modifier = situation.roll.modifier;
    for effect in &hook.on_roll.effects {
        change_by(trial, effect, &hook.on_roll.common, &owner, situation);
    }
    if hook.on_roll.common.carry_to_confirm {
        situation.carried_bonus += situation.roll.modifier - modifier;
    }
}

#[inline(never)]
fn change_by<'p>(
    trial: &mut Trial<'p, impl Setup>,
    effect: &'p EffectPlan,
    common: &Common,
    owner: &Owner<'p>,
    situation: &mut Situation<'p>,
) {
    if !hook::applies(trial, &effect.predicate, owner, situation) {
        return;
    }
    let number = match (roll_amount(&effect.verb), &effect.verb) {
        (Some(amount), _) => whole(hook::evaluate(trial, amount, owner, situation)),
        (None, Verb::Dodge(_)) => dodge(trial, owner.holder, situation),
        (None, Verb::Reroll(_)) if !situation.taken => {
            let natural = trial.dice.d20(trial.state.spare.next());
            trial.note(situation.roller, Note::Rerolled(natural));
            natural
        }
        (None, Verb::Advantage | Verb::Disadvantage) if !situation.taken => {
            let edge = Edge::new(matches!(effect.verb, Verb::Advantage), matches!(effect.verb, Verb::Disadvantage));
            let adds_nothing = situation.roll.edge.and(edge) == situation.roll.edge;
            if adds_nothing { situation.roll.natural } else { trial.dice.d20(trial.state.spare.next()) }
        }
        (None, _) => situation.roll.natural,
    };
    let wants_success = trial.state[owner.holder].side == trial.state[situation.roller].side;
    situation.roll.change(&effect.verb, number, common, wants_success);
    situation.rerolled |= matches!(effect.verb, Verb::Reroll(_));
    situation.taken |= matches!(effect.verb, Verb::SetDie(_));
}

/// The d20 of a dodge with its modifiers (P7). It has no target number, so a player aims to beat an average attack.
#[inline(never)]
fn dodge<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, attack: &Situation<'p>) -> i32 {
    let random = Random::new(trial.state.spare.next());
    let target = (21 - attack.roll.need()).max(10) + 1;
    let roll = Roll::new(trial.dice.d20(random.for_d20()), trial.state[who].numbers.other_d20s, target, false);
    let mut dodge = Situation::roll(RollKind::Dodge, who, Some(attack.roller), roll);
    dodge.stake = Stake::Damage(stake::damage_at_stake(&trial.state, attack));
    make(trial, &mut dodge, "", random);
    dodge.roll.total()
}

/// Carries out what waited for the result, and sets off the hooks that follow a roll.
#[inline(always)]
pub fn settle<'p>(
    trial: &mut Trial<'p, impl Setup>,
    situation: &mut Situation<'p>,
    unsettled: Unsettled,
    confirmation: Option<&Roll>,
) {
    if trial.purchases.len() > unsettled.first_purchase {
        waste::judge_purchases(trial, situation, unsettled.first_purchase, confirmation);
    }
    if trial.state.plan.automatic & situation.occasions() != 0 {
        follow_roll(trial, situation, unsettled.first_trait);
    }
    pool::end_roll(&mut trial.state);
    trial.state.spare = unsettled.outer_spare;
}

#[inline(never)]
fn follow_roll<'p>(trial: &mut Trial<'p, impl Setup>, situation: &mut Situation<'p>, first_trait: usize) {
    while trial.traits_set_off.len() > first_trait {
        let (holder, hook) = trial.traits_set_off.remove(first_trait);
        hook::carry_out(trial, hook, &hook.effects, &hook::owner_of_trait(holder, hook), situation);
    }
    let roller = situation.roller;
    for (moment, holders) in concerned(&trial.state, situation) {
        let (occasion, mut shared_done) = (situation.occasion(moment), 0);
        for holder in if trial.state.plan.automatic & occasion.bit() == 0 { 0..0 } else { holders } {
            if trial.state[holder].lives() && (moment == Moment::OwnRoll || holder != roller) {
                let hooks = &trial.state[holder].profile.hooks(occasion).automatic;
                hook::act_by_themselves(trial, holder, hooks, situation, &mut shared_done);
            }
        }
    }
}
