//! Carries out the effects that don't change a roll. To add an effect: a `Verb`, its reading in the system file,
//! and an arm here.

use super::dice::{DiceSource, Hand};
use super::facts::Asked;
use super::fighter::{Seat, flag};
use super::lasting::{Boon, Source};
use super::situation::{Changes, Situation, Stake};
use super::{Note, Trial, Watcher};
use crate::plan::{EffectPlan, Formula, Purse, immunity_bit, truth, whole};
use crate::scenario::system::{Moment, Receiver, Restore, RollKind, Variable, Verb};
use crate::scenario::{Borrowed, Condition, DamageReduction, Immunity, Save};

/// Whose effects these are.
#[derive(Clone, Copy)]
pub struct Spender<'p> {
    pub holder: Seat,
    pub purse: &'p Purse,
    pub amount: i32,
    pub unneeded: bool,
    pub source: Source,
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// An effect's formula, which may roll dice and read the truth.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, formula: &Formula, spender: Spender<'p>, situation: &Situation<'p>) -> f64 {
        match formula {
            Formula::Number(number) => *number,
            Formula::Dice(table) => self.dice.total(self.spare.next(), table, true).into(),
            Formula::Variable(Variable::Amount) => spender.amount.into(),
            Formula::Variable(Variable::Unneeded) => spender.unneeded.into(),
            _ => self.evaluate_open(formula, spender, situation),
        }
    }

    #[inline(always)]
    pub(super) fn applies(&mut self, condition: &Formula, spender: Spender<'p>, situation: &Situation<'p>) -> bool {
        condition.always_holds() || truth(self.evaluate(condition, spender, situation))
    }

    #[inline(never)]
    fn evaluate_open(&mut self, formula: &Formula, spender: Spender<'p>, situation: &Situation<'p>) -> f64 {
        let Spender { holder, purse, amount, unneeded, .. } = spender;
        let asked = Asked { amount, unneeded, ..Asked::new(&self.world, holder, Some(purse), situation) };
        formula.roll(&asked, &mut |table| self.dice.total(self.spare.next(), table, true))
    }

    /// Returns whether any of them did some good.
    #[inline(always)]
    pub(super) fn carry_out(
        &mut self,
        effects: &'p [EffectPlan],
        spender: Spender<'p>,
        situation: &mut Situation<'p>,
    ) -> bool {
        let mut helped = false;
        for effect in effects {
            if self.applies(&effect.condition, spender, situation) {
                helped |= self.carry_out_one(effect, spender, situation);
            }
        }
        helped
    }

    #[inline(never)]
    fn carry_out_one(&mut self, effect: &'p EffectPlan, spender: Spender<'p>, situation: &mut Situation<'p>) -> bool {
        let mut changes = situation.changes;
        let helped = self.apply(effect, spender, situation, &mut changes);
        situation.changes = changes;
        helped
    }

    #[inline(always)]
    fn apply(
        &mut self,
        effect: &'p EffectPlan,
        spender: Spender<'p>,
        at: &Situation<'p>,
        changes: &mut Changes,
    ) -> bool {
        let Spender { holder, purse, .. } = spender;
        let Some(receiver) = self.receiver(effect, holder, at) else { return false };
        let number = |trial: &mut Self, formula: &Formula| whole(trial.evaluate(formula, spender, at));
        let optional =
            |trial: &mut Self, formula: &Option<Formula>| formula.as_ref().map(|formula| number(trial, formula));
        let bestow = |trial: &mut Self, boon, rounds: &Option<Formula>| {
            let rounds = optional(trial, rounds);
            trial.bestow(holder, receiver, spender.source, boon, rounds)
        };
        match &effect.verb {
            Verb::Add(_)
            | Verb::RaiseTarget(_)
            | Verb::Reroll(_)
            | Verb::SetDie(_)
            | Verb::Force(_)
            | Verb::Dodge(_) => false,
            Verb::MultiplyDamage { times, plus_dice } => {
                let times = self.evaluate(times, spender, at);
                let times = if times.is_nan() { 1.0 } else { times.clamp(0.0, 100.0) };
                if times < 1.0 || times.fract() != 0.0 {
                    changes.share = (changes.share * times as f32).min(100.0);
                    return deals_damage(at);
                }
                let more = times as i32 - 1;
                changes.more_multiples += more;
                changes.more_plus_dice += more * i32::from(number(self, plus_dice) != 0);
                more != 0 && deals_damage(at)
            }
            Verb::AddDamage(amount) => {
                let amount = number(self, amount);
                changes.more_damage += amount;
                amount != 0 && deals_damage(at)
            }
            Verb::Inflict { condition, rounds, dc, save } => {
                let dc = number(self, dc);
                self.victim_of(at).is_some_and(|victim| {
                    !self.resists(holder, victim, *condition, *save, dc) && {
                        let rounds = optional(self, rounds);
                        self.inflict(holder, victim, *condition, rounds)
                    }
                })
            }
            Verb::AvoidEffect => {
                changes.avoids_effect = true;
                at.succeeded() && at.has_partial_effect
            }
            Verb::CancelCritical => {
                changes.no_critical = true;
                false
            }
            Verb::AddDc { amount, all_targets } => {
                let for_all = number(self, all_targets) != 0;
                *(if for_all { &mut changes.dc_for_all } else { &mut changes.dc_for_first }) += number(self, amount);
                false
            }
            Verb::AddCasterLevel(levels) => {
                changes.caster_levels += number(self, levels);
                at.ability.is_some_and(|spell| spell.spare_levels > 0)
            }
            Verb::Survive => {
                self.cling_to_life(holder);
                changes.goes_ahead = true;
                true
            }
            Verb::KeepUse | Verb::UseAbility | Verb::Act => {
                changes.goes_ahead = true;
                true
            }
            Verb::Budget(action) => self.budget_effect(holder, *action),
            Verb::Earn(points) => {
                let points = number(self, points);
                let theirs = self.world[receiver].profile.purses.iter().find(|theirs| theirs.system == purse.system);
                theirs.is_some_and(|purse| self.earn(receiver, purse, points))
            }
            Verb::SetPoints(points) => {
                let points = number(self, points);
                self.set_points(holder, purse, points)
            }
            Verb::Count(counter) => {
                self.world.raise_count(holder, purse.slots[*counter]);
                false
            }
            Verb::Heal(amount) => {
                let amount = number(self, amount);
                self.heal(receiver, amount)
            }
            Verb::Cure(condition) => self.cure(receiver, *condition),
            Verb::LoseHp(amount) => {
                let amount = number(self, amount);
                self.lose_hp(holder, amount);
                false
            }
            Verb::LoseVim(amount) => {
                let amount = number(self, amount);
                self.lose_vim(holder, amount);
                false
            }
            Verb::Grant(grant) => self.grant(receiver, *grant, self.world.opposite(receiver, at)),
            Verb::Restore { what, max_rank } => {
                let max_rank = optional(self, max_rank).unwrap_or(i32::MAX);
                self.restore(holder, *what, max_rank)
            }
            Verb::Modify { stat, by, rounds } => {
                let boon = Boon::Modifier(*stat, number(self, by));
                bestow(self, boon, rounds)
            }
            Verb::Enchant(by) => {
                let boon = Boon::Enchantment(number(self, by));
                bestow(self, boon, &None)
            }
            Verb::WeaponProperty => bestow(self, Boon::Flag(flag::HAS_PROPERTY), &None),
            Verb::DamageReduction { amount, magic, rounds } => {
                let boon = Boon::Reduction(DamageReduction {
                    amount: number(self, amount).max(0),
                    magic: optional(self, magic),
                });
                bestow(self, boon, rounds)
            }
            Verb::Immunity { to, rounds } => {
                let named = to.constant().map(|bit| bit as u32).filter(|&bit| bit != 0);
                let mut threats =
                    self.world.standing(self.world.enemy_side(holder)).map(|it| self.world[it].profile.inflicts);
                let worst = threats.find(|&bit| bit != 0).unwrap_or(immunity_bit(Immunity::Critical));
                drop(threats);
                bestow(self, Boon::Immunity(named.unwrap_or(worst)), rounds)
            }
            // On a roll, the spend is judged by that roll.
            Verb::SureSaves { rounds } => bestow(self, Boon::Flag(flag::SURE_SAVES), rounds) && !at.has_roll(),
            Verb::Unlock(what) => self.unlock(holder, *what),
            Verb::Manifest => self.manifest(holder, at),
        }
    }

    #[inline(always)]
    fn receiver(&self, effect: &EffectPlan, holder: Seat, situation: &Situation) -> Option<Seat> {
        let (world, side) = (&self.world, self.world[holder].side);
        match effect.to {
            Receiver::Holder => Some(holder),
            Receiver::Enemy => world.opposite(holder, situation).or_else(|| world.likely_target(holder)),
            Receiver::Ally
                if situation.has_roll() && situation.roller != holder && world[situation.roller].side == side =>
            {
                Some(situation.roller)
            }
            Receiver::Ally => {
                let can_use = |ally: &Seat| match effect.verb {
                    Verb::Heal(_) => world[*ally].lives(),
                    Verb::Cure(condition) => world[*ally].stands() && world[*ally].suffers(condition),
                    _ => world[*ally].stands(),
                };
                let others = world.seats(side).filter(|&ally| ally != holder).filter(can_use);
                others.min_by(|&one, &other| world[one].hp_share().total_cmp(&world[other].hp_share()))
            }
        }
    }

    /// The one who was hit, or who failed the save.
    fn victim_of(&self, situation: &Situation) -> Option<Seat> {
        let is_blow = matches!(situation.kind, RollKind::Attack | RollKind::Confirm);
        let victim = if is_blow { situation.other } else { Some(situation.roller) };
        victim.filter(|_| situation.succeeded() == is_blow)
    }

    /// A DC of 0 allows no save.
    fn resists(&mut self, source: Seat, victim: Seat, condition: Condition, save: Save, dc: i32) -> bool {
        if self.world[victim].immune & immunity_bit(Immunity::Condition(condition)) != 0 {
            return true;
        }
        // The save is a roll, on which the same spend could be made again.
        dc > 0 && self.take_step() && {
            let mut save = Situation { disabling: true, ..self.saving_throw(victim, Some(source), save, dc) };
            let hand = Hand::new(self.spare.next());
            self.roll_save(&mut save, crate::notation::Word::word(condition), hand)
        }
    }

    fn restore(&mut self, who: Seat, what: Restore, max_rank: i32) -> bool {
        let restored = match what {
            Restore::Spells => self.world.restore_uses(who, |store| store.spell),
            Restore::Signature => self.world.restore_signature(who, max_rank),
            Restore::ShortRest => self.short_rest(who),
            Restore::LongRest => self.long_rest(who),
            Restore::Reserve => {
                let fighter = &mut self.world[who];
                let spent = fighter.reserves < fighter.profile.written.reserves;
                fighter.reserves += u32::from(spent);
                spent
            }
        };
        if restored {
            self.note(who, Note::Restored(what));
        }
        restored
    }

    fn unlock(&mut self, who: Seat, what: Borrowed) -> bool {
        let Some(ability) = self.world.locked(who, what).next() else { return false };
        match (what, ability.lock) {
            (Borrowed::Feat, Some(lock)) => *self.world.used_mut(who, lock) = u32::MAX,
            (Borrowed::Item, Some(lock)) => *self.world.used_mut(who, lock) = 1,
            _ => return self.use_at_once(who, ability),
        }
        self.world.reopen_abilities(who);
        true
    }

    fn manifest(&mut self, who: Seat, situation: &Situation<'p>) -> bool {
        let Some((ability, _)) = self.world.manifestable(who, situation) else { return false };
        if situation.moment == Moment::FightStart {
            return self.use_at_once(who, ability);
        }
        self.note(who, Note::Uses(&ability.written.name));
        if ability.written.signature {
            self.world.use_up(who, ability);
        }
        false
    }
}

/// Whether a change to damage has any damage to change.
fn deals_damage(situation: &Situation) -> bool {
    match situation.stake {
        Stake::Blow(_) | Stake::Critical(_) => situation.succeeded(),
        Stake::Damage(mean) => mean > 0.0 && (!situation.succeeded() || situation.has_partial_effect),
        Stake::Life => false,
    }
}
