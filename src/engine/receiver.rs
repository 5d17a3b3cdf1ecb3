//! Who gets an effect.

use super::dice::DiceSource;
use super::fighter::{Health, Seat};
use super::situation::Situation;
use super::stake;
use super::state::State;
use super::targeting::{self, Seats};
use super::trial::{Owner, Setup, Trial};
use crate::plan::{EffectPlan, Tags};
use crate::scenario::system::{Moment, Receiver, Verb};

/// `None` where there is nobody to get it. `allies` are listed by [`allies`].
#[inline(always)]
pub fn choose(trial: &mut Trial<impl Setup>, effect: &EffectPlan, owner: &Owner, at: &Situation) -> Option<Seat> {
    match effect.to {
        None if matches!(effect.verb, Verb::Inflict { .. }) => victim_of(at),
        None | Some(Receiver::Holder) => Some(owner.holder),
        Some(to) => choose_another(trial, to, effect, owner, at),
    }
}

#[inline(never)]
fn choose_another(
    trial: &mut Trial<impl Setup>,
    to: Receiver,
    effect: &EffectPlan,
    owner: &Owner,
    at: &Situation,
) -> Option<Seat> {
    let (state, holder) = (&trial.state, owner.holder);
    let side = state[holder].side;
    let able = state.seats(side).filter(|&it| can_use(state, it, effect, owner));
    let is_about_ally =
        (at.has_roll() || at.moment == Moment::AllyDown) && at.roller != holder && state[at.roller].side == side;
    match to {
        Receiver::Holder | Receiver::Allies => Some(holder),
        Receiver::Enemy => stake::opponent(state, holder, at).or_else(|| targeting::likely_target(state, holder)),
        Receiver::Ally if is_about_ally => Some(at.roller),
        Receiver::Ally => {
            let share = |ally: Seat| f64::from(state[ally].hp.max(0)) / f64::from(state[ally].max_hp);
            able.filter(|&ally| ally != holder).min_by(|&one, &other| share(one).total_cmp(&share(other)))
        }
        Receiver::Fewest => able.min_by_key(|&it| points_of(state, it, owner).map_or(i32::MAX, |(points, _)| points)),
        Receiver::Random => {
            let count = able.clone().count() as u32;
            let drawn = trial.dice.below(state.spare.branch(0).next(), count, count > 1);
            let chosen = able.clone().nth(drawn as usize);
            trial.state.spare.next();
            chosen
        }
    }
}

/// Each of the holder's allies that an effect could do something for.
pub fn allies(state: &State, effect: &EffectPlan, owner: &Owner) -> Seats {
    state
        .seats(state[owner.holder].side)
        .filter(|&it| it != owner.holder && can_use(state, it, effect, owner))
        .collect()
}

/// Its points and its cap, in the system that an effect belongs to.
fn points_of(state: &State, who: Seat, owner: &Owner) -> Option<(i32, i32)> {
    let pool = state[who].profile.pool_of(owner.pool?.system)?;
    Some((state.points(who, pool), pool.cap))
}

fn can_use(state: &State, who: Seat, effect: &EffectPlan, owner: &Owner) -> bool {
    let it = &state[who];
    match effect.verb {
        Verb::Heal(_) => it.lives(),
        Verb::Stabilise => it.health == Health::Dying,
        Verb::Cure(_) if effect.tags == Tags::CONDITIONS => it.lives() && state.afflictions(who) != 0,
        Verb::Cure(_) => it.stands() && it.conditions & effect.tags.conditions() != 0,
        // A point is not handed to a full pool, though one can be taken from it.
        Verb::Earn(ref points) => {
            let takes = points.constant().is_some_and(|points| points < 0.0);
            it.lives()
                && points_of(state, who, owner).is_some_and(|(held, cap)| if takes { held > 0 } else { held < cap })
        }
        _ => it.stands(),
    }
}

/// The one who was hit, or who failed the save.
fn victim_of(situation: &Situation) -> Option<Seat> {
    match situation.defender() {
        Some(defender) => situation.succeeded().then_some(defender),
        None => (!situation.succeeded()).then_some(situation.roller),
    }
}
