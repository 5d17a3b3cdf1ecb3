//! Carries out the effects that don't change a roll.

use super::affliction::{self, Affliction};
use super::dice::Random;
use super::event::Note;
use super::fighter::{Health, Seat};
use super::situation::{Situation, Stake};
use super::state::State;
use super::status::{Lasting, Status};
use super::trial::{CalledShot, Deed, Granted, Owner, Setup, Trial};
use super::{
    ability, budget, damage, death, defences, flag, healing, hook, lasting, pool, receiver, rest, save, stake, uses,
    view,
};
use crate::plan::{ConditionNumber, EffectPlan, EffectSave, Formula, Tags, whole};
use crate::scenario::system::{Moment, Receiver, Restore, Used, Verb};
use crate::scenario::{Borrowed, Side};

/// Returns whether it did any good (G6).
pub fn carry_out<'p, S: Setup>(
    trial: &mut Trial<'p, S>,
    effect: &'p EffectPlan,
    owner: &Owner<'p>,
    at: &mut Situation<'p>,
) -> bool {
    if effect.to == Some(Receiver::Allies) {
        let allies = receiver::allies(&trial.state, effect, owner);
        return allies.into_iter().fold(false, |helped, ally| helped | give(trial, effect, (owner, ally), at));
    }
    if effect.to == Some(Receiver::Enemy)
        && let Verb::Earn(points) = &effect.verb
    {
        let points = whole(hook::evaluate(trial, points, owner, at));
        return pay_enemy(trial, effect, (owner, points), at);
    }
    let Some(receiver) = receiver::choose(trial, effect, owner, at) else { return false };
    if at.awaits_wound && matches!(effect.verb, Verb::Inflict { .. }) && at.defender() == Some(receiver) {
        trial.called_shots.push(CalledShot { effect, owner: *owner, situation: *at, bought_with: None });
        return false;
    }
    give(trial, effect, (owner, receiver), at)
}

/// Returns whether it took any points away, since to pay the enemy does no good.
#[inline(never)]
fn pay_enemy<'p>(
    trial: &mut Trial<'p, impl Setup>,
    effect: &EffectPlan,
    (owner, points): (&Owner<'p>, i32),
    at: &Situation<'p>,
) -> bool {
    let Some(own) = owner.pool else { return false };
    let (side, named) = (trial.state[owner.holder].side, receiver::choose(trial, effect, owner, at));
    let state = &trial.state;
    let anyone = if own.shared { state.seats(side.other()) } else { 0..0 };
    let Some((enemy, pool)) =
        named.into_iter().chain(anyone).find_map(|it| Some((it, state[it].profile.pool_of(own.system)?)))
    else {
        if side == Side::Party {
            pool::pay_absent_foes(trial, owner.holder, own.system, points);
        }
        return false;
    };
    let had_any = state.points(enemy, pool) > 0;
    pool::earn(trial, enemy, pool, points);
    had_any && points < 0
}

fn give<'p, S: Setup>(
    trial: &mut Trial<'p, S>,
    effect: &'p EffectPlan,
    (owner, receiver): (&Owner<'p>, Seat),
    at: &mut Situation<'p>,
) -> bool {
    let holder = owner.holder;
    if effect.save.as_ref().is_some_and(|save| !gets_past_save(trial, (effect, save), (owner, receiver), at)) {
        return false;
    }
    let number = |trial: &mut Trial<'p, S>, at: &Situation<'p>, amount| whole(hook::evaluate(trial, amount, owner, at));
    let optional = |trial: &mut Trial<'p, S>, at: &Situation<'p>, amount: &'p Option<Formula>| {
        amount.as_ref().map(|amount| number(trial, at, amount))
    };
    let bestow = |trial: &mut Trial<'p, S>, at: &Situation<'p>, status, rounds| {
        let rounds = optional(trial, at, rounds);
        let until = lasting::until(&trial.state, holder, rounds);
        until.is_some_and(|until| {
            lasting::bestow(trial, receiver, Lasting::new(holder, Some(owner.source), status, until))
        })
    };
    match &effect.verb {
        Verb::Add(_)
        | Verb::RaiseTarget(_)
        | Verb::SetDie(_)
        | Verb::Force(_)
        | Verb::Dodge(_)
        | Verb::Advantage
        | Verb::Disadvantage => false,
        Verb::Reroll(how) => damage::reroll(trial, at, *how),

        Verb::MultiplyDamage { times, plus_dice } => {
            let times = hook::evaluate(trial, times, owner, at);
            let times = if times.is_nan() { 1.0 } else { times.clamp(0.0, 100.0) };
            if times < 1.0 || f64::from(times as i32) != times {
                at.damage.share = (at.damage.share * times as f32).min(100.0);
                return deals_damage(at);
            }
            let more = times as i32 - 1;
            at.damage.more_multiples += more;
            at.damage.more_plus_dice += more * i32::from(number(trial, at, plus_dice) != 0);
            more != 0 && deals_damage(at)
        }
        Verb::AddDamage(amount) => {
            let amount = number(trial, at, amount);
            at.damage.more_damage += amount;
            amount != 0 && deals_damage(at)
        }
        Verb::Inflict { rounds, amount, .. } => {
            let Some(condition) = inflicted(effect).filter(|&it| !defences::is_immune(&trial.state, receiver, it))
            else {
                return false;
            };
            let (rounds, amount) = (optional(trial, at, rounds), optional(trial, at, amount).unwrap_or(1));
            let is_welcome = trial.state[receiver].side != trial.state[holder].side
                || trial.state.plan.conditions[usize::from(condition)].gives;
            affliction::inflict(trial, receiver, Affliction { cause: holder, condition, rounds, amount, from: None })
                && is_welcome
        }
        Verb::AvoidEffect => {
            at.avoids_effect = true;
            at.succeeded() && at.has_partial_effect
        }

        Verb::CancelCritical => {
            at.no_critical = true;
            false
        }
        Verb::AddDc { amount, all_targets } => {
            let (for_all, amount) = (number(trial, at, all_targets) != 0, number(trial, at, amount));
            *(if for_all { &mut at.spell.dc_for_all } else { &mut at.spell.dc_for_first }) += amount;
            false
        }
        Verb::AddCasterLevel(levels) => {
            at.spell.caster_levels += number(trial, at, levels);
            at.ability.is_some_and(|spell| spell.spare_levels > 0)
        }
        Verb::Survive | Verb::KeepUse | Verb::UseAbility | Verb::Act => {
            if matches!(effect.verb, Verb::Survive) {
                death::cling_to_life(&mut trial.state, holder);
            }
            at.goes_ahead = true;
            true
        }
        Verb::Budget(action) => budget::carry_out(trial, holder, *action),
        Verb::Manifest => manifest(trial, holder, at),

        Verb::Earn(points) => {
            let points = number(trial, at, points);
            let theirs = owner.pool.and_then(|mine| trial.state[receiver].profile.pool_of(mine.system));
            theirs.is_some_and(|pool| pool::earn(trial, receiver, pool, points))
        }
        Verb::SetPoints(points) => {
            let points = number(trial, at, points);
            owner.pool.is_some_and(|pool| pool::set_points(trial, holder, pool, points))
        }
        Verb::Count { counter, by } => {
            let by = number(trial, at, by);
            pool::raise_count(&mut trial.state, holder, *counter, by);
            false
        }
        Verb::Heal(amount) => {
            let amount = number(trial, at, amount);
            healing::heal(trial, receiver, amount)
        }
        Verb::TempHp(amount) => {
            let amount = number(trial, at, amount);
            healing::give_temp_hp(trial, receiver, amount)
        }
        Verb::Stabilise => {
            let is_dying = trial.state[receiver].health == Health::Dying;
            if is_dying {
                death::stabilise(trial, receiver);
            }
            is_dying
        }
        Verb::Cure(_) if effect.tags == Tags::CONDITIONS => {
            lasting::cure(trial, receiver, worst_affliction(&trial.state, receiver))
        }
        Verb::Cure(_) => lasting::cure(trial, receiver, effect.tags.conditions()),
        Verb::LoseHp(amount) => {
            let amount = number(trial, at, amount);
            healing::lose_hp(trial, holder, amount);
            false
        }
        Verb::LoseVim(amount) => {
            let amount = number(trial, at, amount);
            healing::lose_vim(trial, holder, amount);
            false
        }
        Verb::Grant(grant) => grant_deed(trial, receiver, Deed::Action(*grant), at),
        Verb::Use(used) => {
            let own = |index: usize| trial.state[holder].profile.abilities.get(index);
            let ability = if let Used::Own(index) = used { own(*index) } else { effect.ability.as_deref() };
            let is_dying_act = matches!(at.moment, Moment::Down | Moment::WouldDie);
            ability.is_some_and(|ability| grant_deed(trial, holder, Deed::Ability(ability, is_dying_act), at))
        }
        Verb::Restore { what, max_rank } => {
            let max_rank = optional(trial, at, max_rank).unwrap_or(i32::MAX);
            restore(trial, holder, *what, max_rank)
        }
        Verb::Modify { stat, by, rounds, uses: Some(uses) } => {
            let (status, amount) = (Status::Modifier(*stat, number(trial, at, by)), number(trial, at, uses));
            let rounds = optional(trial, at, rounds);
            lasting::until(&trial.state, holder, rounds).filter(|_| amount > 0).is_some_and(|until| {
                lasting::add_up(
                    trial,
                    receiver,
                    Lasting { amount, ..Lasting::new(holder, Some(owner.source), status, until) },
                )
            })
        }
        Verb::Modify { stat, by, rounds, uses: None } => {
            let status = Status::Modifier(*stat, number(trial, at, by));
            bestow(trial, at, status, rounds)
        }
        Verb::Enchant(by) => {
            let status = Status::Enchantment(number(trial, at, by));
            bestow(trial, at, status, &None)
        }
        Verb::WeaponProperty => bestow(trial, at, Status::WeaponProperty, &None),
        Verb::DamageReduction { amount, magic, rounds } => {
            let (amount, magic) = (number(trial, at, amount).max(0), optional(trial, at, magic).unwrap_or(i32::MAX));
            bestow(trial, at, Status::Reduction { amount, magic }, rounds)
        }
        Verb::Immunity { to, rounds } => {
            let tags = if to.always_holds() { worst_threat(&trial.state, holder) } else { effect.tags };
            tags.numbers().fold(false, |any, number| any | bestow(trial, at, Status::Immunity(number), rounds))
        }
        // On a roll, the spend is judged by that roll.
        Verb::SureSaves { rounds } => bestow(trial, at, Status::SureSaves, rounds) && !at.has_roll(),
        Verb::Unlock { what, uses } => {
            let uses = optional(trial, at, uses);
            unlock(trial, holder, *what, uses)
        }
    }
}

fn grant_deed<'p>(trial: &mut Trial<'p, impl Setup>, who: Seat, deed: Deed<'p>, at: &Situation) -> bool {
    let allowed = trial.take_step();
    trial.granted.extend(allowed.then(|| Granted { who, deed, prompted_by: stake::opponent(&trial.state, who, at) }));
    allowed
}

fn inflicted(effect: &EffectPlan) -> Option<ConditionNumber> {
    let is_inflicted = matches!(effect.verb, Verb::Inflict { .. });
    effect.tags.numbers().next().filter(|_| is_inflicted).map(|number| number as ConditionNumber)
}

/// The bit of the affliction that takes most from a turn.
fn worst_affliction(state: &State, who: Seat) -> u64 {
    let harm = |number: &ConditionNumber| {
        let flags = state.plan.conditions[usize::from(*number)].qualities.flags;
        [flag::OUT, flag::HELPLESS, flag::NO_ACTIONS, flag::MOVE_ONLY, flag::CANNOT_SEE, flag::ONE_ACTION]
            .map(|it| flags & it != 0)
    };
    let afflictions = state[who].condition_numbers().filter(|number| state.afflictions(who) >> number & 1 == 1);
    afflictions.max_by_key(harm).map_or(0, |number| 1 << number)
}

/// Whether a change to damage has any damage to change.
fn deals_damage(situation: &Situation) -> bool {
    match situation.stake {
        Stake::Hit(_) | Stake::Critical(_) | Stake::Rolled { .. } => situation.succeeded(),
        Stake::Damage(mean) => mean > 0.0 && (!situation.succeeded() || situation.has_partial_effect),
        Stake::Life => false,
    }
}

/// Rolls the save that an effect is behind, and returns whether the effect happens.
#[inline(never)]
fn gets_past_save<'p>(
    trial: &mut Trial<'p, impl Setup>,
    (effect, save): (&EffectPlan, &EffectSave),
    (owner, roller): (&Owner<'p>, Seat),
    at: &Situation<'p>,
) -> bool {
    let dc = whole(hook::evaluate(trial, &save.dc, owner, at));
    let is_immune = inflicted(effect).is_some_and(|condition| defences::is_immune(&trial.state, roller, condition));
    if is_immune || !trial.state[roller].lives() {
        return false;
    }
    // The save is a roll, on which the same spend could be made again.
    if dc <= 0 || !trial.count_step() {
        return true;
    }
    let state = &trial.state;
    let enemy = Some(owner.holder).filter(|&holder| state[holder].side != state[roller].side);
    let mut roll = save::describe(state, roller, enemy, save.save, dc);
    (roll.disabling, roll.decisive) = (inflicted(effect).is_some(), at.moment == Moment::WouldDie);
    if at.moment == Moment::Damaged && roller == owner.holder {
        roll.stake = at.stake;
    }
    let random = Random::new(trial.state.spare.next());
    save::make(trial, &mut roll, &save.against, random) == save.when_saved
}

/// L3: the first condition or energy that the enemies inflict, or else criticals.
fn worst_threat(state: &State, who: Seat) -> Tags {
    let mut threats = state.enemies_of(who).on_their_feet().iter().map(|&enemy| state[enemy].profile.inflicts);
    threats.find(|tags| !tags.is_empty()).unwrap_or(Tags::CRITICAL)
}

fn restore(trial: &mut Trial<impl Setup>, who: Seat, what: Restore, max_rank: i32) -> bool {
    let state = &mut trial.state;
    let restored = match what {
        Restore::Spells => uses::restore(state, who, |store| store.spell),
        Restore::Signature => {
            let first = uses::spent_signatures(state, who).find(|(rank, _)| *rank <= max_rank);
            first.inspect(|(_, store)| uses::give_back_one(state, who, store)).is_some()
        }
        Restore::Reserve => {
            let is_spent = state[who].reserves < state[who].profile.written.reserves;
            state[who].reserves += u32::from(is_spent);
            is_spent
        }
        Restore::ShortRest => rest::short_rest(trial, who),
        Restore::LongRest => rest::long_rest(trial, who),
    };
    if restored {
        trial.note(who, Note::Restored(what));
    }
    restored
}

/// D7, L5.
fn unlock(trial: &mut Trial<impl Setup>, who: Seat, what: Borrowed, uses: Option<i32>) -> bool {
    let Some(ability) = view::locked(&trial.state, who, what).next() else { return false };
    match (what, ability.lock) {
        (Borrowed::Feat, Some(lock)) => *trial.state.count_mut(who, lock) = uses.unwrap_or(i32::MAX),
        (Borrowed::Item, Some(lock)) => *trial.state.count_mut(who, lock) = uses.unwrap_or(1),
        _ => return ability::use_at_once(trial, who, ability),
    }
    uses::list_ready(&mut trial.state, who);
    true
}

/// W7.
fn manifest(trial: &mut Trial<impl Setup>, who: Seat, situation: &Situation) -> bool {
    let Some((ability, _)) = view::manifestable(&trial.state, who, situation) else { return false };
    if situation.moment == Moment::FightStart {
        return ability::use_at_once(trial, who, ability);
    }
    trial.note(who, Note::Uses(&ability.written.name));
    if ability.written.signature {
        uses::use_up(&mut trial.state, who, ability);
    }
    false
}
