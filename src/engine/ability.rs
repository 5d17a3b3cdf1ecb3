//! Using an ability (B13).

use super::attack::Heed;
use super::dice::{DiceSource, Hand};
use super::fighter::{Seat, flag};
use super::ground::Chore;
use super::lasting::{Boon, Source};
use super::situation::{Changes, Situation, Stake};
use super::targeting::{Seats, keep_lowest};
use super::turn::Actions;
use super::{Event, Note, Trial, Watcher};
use crate::plan::{AbilityPlan, DiceTable, Occasion, Swing, immunity_bit};
use crate::scenario::system::Moment;
use crate::scenario::{Action, Immunity, OnSave, Recipients, Save, SavingThrow, Side};

/// The most times that one ability is used after one fight, so that an unlimited one that heals nothing still ends.
const MOST_USES_BETWEEN_FIGHTS: u32 = 1000;

/// One use of an ability.
struct Casting<'p> {
    caster: Seat,
    ability: &'p AbilityPlan,
    changes: Changes,
    hand: Hand,
    /// Damage that needs no attack roll is rolled once, for all targets.
    damage: Option<i32>,
    /// Whether a target has failed a save that it would have passed at the written DC.
    dc_told: bool,
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// Goes down the list, using each ability that fits in what is left of the turn.
    /// Returns the range of the first that was passed over for want of a target.
    #[inline(never)]
    pub(super) fn use_abilities(&mut self, who: Seat, left: &mut Actions) -> Option<i32> {
        let mut out_of_range = None;
        let mut next = 0;
        while let Some((index, ability)) = self.world.next_usable(who, next) {
            next = index + 1;
            let action = ability.written.action;
            if left.allow(action) && self.world.has_call_for(who, ability) && self.world.can_go_on(who) {
                out_of_range = out_of_range.or(self.try_ability(who, ability, left));
            }
        }
        out_of_range
    }

    /// Returns its range if it is passed over for want of a target.
    #[inline(never)]
    fn try_ability(&mut self, who: Seat, ability: &'p AbilityPlan, left: &mut Actions) -> Option<i32> {
        let has_target = self.world.has_target_for(who, ability);
        if !has_target && !self.would_pay_for(who, ability) {
            return None;
        }
        if !has_target && !self.step_into_range(who, ability, left) {
            return Some(ability.written.range.unwrap_or(i32::MAX));
        }
        if self.pay_ability_cost(who, ability) {
            left.take(ability.written.action);
            self.use_ability(who, ability);
        }
        None
    }

    /// Moves, if one move would bring a target into range and leave time for the ability.
    #[inline(never)]
    fn step_into_range(&mut self, who: Seat, ability: &AbilityPlan, left: &mut Actions) -> bool {
        let range = ability.written.range.unwrap_or(i32::MAX);
        let mut after_moving = *left;
        let has_time = after_moving.take(Action::Move) && after_moving.allow(ability.written.action);
        let is_near = !self.world.door_shut && self.world.gap(who, range) <= self.world[who].profile.written.speed;
        if has_time && is_near && self.world.chore_to_reach(who, range).is_some() {
            *left = after_moving;
            self.do_chore(who, Chore::Close(range));
        }
        self.world.can_go_on(who) && self.world.has_target_for(who, ability)
    }

    /// Nobody moves for the sake of an ability that its policy would not pay for on arriving.
    #[inline(never)]
    pub(super) fn would_pay_for(&mut self, who: Seat, ability: &'p AbilityPlan) -> bool {
        let situation = Situation { ability: Some(ability), ..Situation::at(Moment::Ability) };
        let menus = &self.world[who].profile.station(Occasion::of(Moment::Ability)).menus;
        ability.written.cost.is_none() || menus.iter().any(|menu| self.world.choose(who, menu, &situation, 0).is_some())
    }

    /// A4, H9.
    #[inline(always)]
    pub(super) fn pay_ability_cost(&mut self, who: Seat, ability: &'p AbilityPlan) -> bool {
        ability.written.cost.is_none()
            || self.goes_ahead_with(who, Situation { ability: Some(ability), ..Situation::at(Moment::Ability) })
    }

    /// For an ability that a spend sets off, which takes no action.
    pub(super) fn use_at_once(&mut self, who: Seat, ability: &'p AbilityPlan) -> bool {
        let allowed = self.take_step();
        if allowed {
            // An opener is bought before the fight, but its rolls are part of it.
            let was_in_fight = std::mem::replace(&mut self.world.in_fight, true);
            self.use_ability(who, ability);
            self.world.in_fight = was_in_fight;
        }
        allowed
    }

    #[inline(never)]
    pub(super) fn use_ability(&mut self, caster: Seat, ability: &'p AbilityPlan) {
        let written = &ability.written;
        let hand = self.hand(caster);
        let mut targets = Seats::new();
        match written.on {
            Recipients::Enemies if self.world.over => return,
            Recipients::Enemies => {
                self.choose_targets(caster, written.range.unwrap_or(i32::MAX), written.targets, hand, &mut targets)
            }
            _ => self.choose_beneficiaries(caster, ability, &mut targets),
        }
        self.note(caster, Note::Uses(&written.name));
        let is_spell = written.spell_level.is_some() && self.world.has_points;
        let mut casting =
            Casting { caster, ability, changes: Changes::NONE, hand: hand.branch(0), damage: None, dc_told: false };
        let earlier_dcs = self.raised_dcs.len();
        if is_spell && self.world.wants(caster, Occasion::of(Moment::Cast)) {
            casting.changes = self.declare_spell(&casting, &targets);
        }
        self.world.use_up(caster, ability);
        for (index, &target) in targets.iter().enumerate() {
            if self.world[target].lives() {
                self.affect(&mut casting, target, index == 0);
            }
        }
        while self.raised_dcs.len() > earlier_dcs {
            if let Some(choice) = self.raised_dcs.pop().filter(|_| !casting.dc_told) {
                self.waste(&choice);
            }
        }
        if is_spell && self.world.wants(caster, Occasion::of(Moment::AfterCast)) {
            self.offer_to_keep(caster, ability, targets.len() as u32);
        }
        self.take_granted();
    }

    #[inline(never)]
    fn offer_to_keep(&mut self, caster: Seat, ability: &'p AbilityPlan, targets: u32) {
        let after = Situation { ability: Some(ability), targets, ..Situation::at(Moment::AfterCast) };
        if self.goes_ahead_with(caster, after)
            && let Some(store) = ability.uses
        {
            *self.world.used_mut(caster, store.place) = self.world.used(caster, store.place).saturating_sub(1);
            self.world.reopen_abilities(caster);
        }
    }

    /// Healing goes to the lowest shares of hit points; anything else to the user first.
    fn choose_beneficiaries(&self, who: Seat, ability: &AbilityPlan, allies: &mut Seats) {
        allies.extend(self.world.beneficiaries(who, ability));
        let need = |ally: Seat| {
            let fighter = &self.world[ally];
            if ability.heals() {
                (i64::from(fighter.hp) << 32) / i64::from(fighter.max_hp)
            } else {
                i64::from(ally != who)
            }
        };
        keep_lowest(allies, ability.written.targets, need);
    }

    #[inline(never)]
    fn declare_spell(&mut self, casting: &Casting<'p>, targets: &[Seat]) -> Changes {
        let Casting { caster, ability, .. } = *casting;
        let first = targets.first().copied().unwrap_or(caster);
        let no_save = SavingThrow { save: Save::Will, dc: 0, on_save: OnSave::Negates };
        let mut situation = self.save_against(caster, first, ability, ability.written.save.unwrap_or(no_save));
        (situation.moment, situation.ability, situation.targets) = (Moment::Cast, Some(ability), targets.len() as u32);
        self.ask(caster, &mut situation, &mut 0);
        situation.changes
    }

    fn evades(&self, target: Seat, throw: SavingThrow) -> bool {
        let fighter = &self.world[target];
        let can_evade = fighter.profile.written.evasion && !fighter.has(flag::HELPLESS | flag::DOWN);
        can_evade && throw.save == Save::Reflex && throw.on_save == OnSave::Half
    }

    #[inline(always)]
    fn save_against(&self, caster: Seat, target: Seat, ability: &AbilityPlan, throw: SavingThrow) -> Situation<'p> {
        let immune = self.world[target].immune;
        let mean = ability.damage.as_ref().filter(|_| immune & ability.energy == 0).map_or(0.0, DiceTable::mean);
        let partial = throw.on_save != OnSave::Negates && !self.evades(target, throw);
        let share = match throw.on_save {
            OnSave::Partial => 0.0,
            _ if partial => 0.5,
            _ => 1.0,
        };
        Situation {
            stake: Stake::Damage(mean * share),
            disabling: ability.written.condition.is_some_and(|it| immune & immunity_bit(Immunity::Condition(it)) == 0),
            against_spell: ability.written.spell_level.is_some(),
            has_partial_effect: partial && mean > 0.0,
            ..self.saving_throw(target, Some(caster), throw.save, throw.dc)
        }
    }

    #[inline(never)]
    fn affect(&mut self, casting: &mut Casting<'p>, target: Seat, is_first: bool) {
        let Casting { caster, ability, .. } = *casting;
        let mut hand = Hand::new(casting.hand.next());
        let Some((mut damage, critical)) = self.land(casting, target, hand) else {
            return self.watcher.see(Event::Attacked { who: self.id(caster), hit: false, damage: 0 });
        };
        hand = hand.branch(9);
        let mut saved = false;
        if let Some(mut throw) = ability.written.save {
            let raised = casting.changes.dc_for_all + if is_first { casting.changes.dc_for_first } else { 0 };
            throw.dc += raised;
            let mut save = self.save_against(caster, target, ability, throw);
            saved = self.roll_save(&mut save, &ability.written.name, hand);
            casting.dc_told |= !saved && save.throw.with_target_moved(-raised).succeeds();
            damage = match throw.on_save {
                _ if !saved => save.changes.applied_to(damage),
                _ if save.changes.avoids_effect || !save.has_partial_effect => 0,
                OnSave::Half => save.changes.applied_to(damage) / 2,
                _ => save.changes.applied_to(damage),
            };
        }
        let damage = self.soak(target, Some(caster), damage);
        if ability.swing.is_some() {
            self.watcher.see(Event::Attacked { who: self.id(caster), hit: true, damage });
        }
        if damage > 0 {
            self.strike(caster, target, damage, critical);
        }
        if !saved {
            self.leave_effects(casting, target, hand.branch(10));
        }
    }

    /// Makes any attack roll. Returns the damage before any save, and whether it is critical, unless it missed.
    #[inline(always)]
    fn land(&mut self, casting: &mut Casting<'p>, target: Seat, hand: Hand) -> Option<(i32, bool)> {
        let Casting { caster, ability, .. } = *casting;
        let immune = self.world[target].immune & ability.energy != 0;
        let Some(swing) = &ability.swing else {
            if let (None, Some(dice)) = (casting.damage, &ability.damage) {
                let bonus = self.world[caster].profile.written.damage_bonus;
                let rolled = self.dice.total(casting.hand.next(), dice, true) + self.extra_levels(casting, false);
                casting.damage = Some((rolled + bonus).max(self.world.plan.rules.minimum_damage));
            }
            return Some((casting.damage.filter(|_| !immune).unwrap_or(0), false));
        };
        self.land_attack(casting, swing, target, hand)
    }

    #[inline(never)]
    fn land_attack(
        &mut self,
        casting: &Casting<'p>,
        swing: &'p Swing,
        target: Seat,
        hand: Hand,
    ) -> Option<(i32, bool)> {
        let Casting { caster, ability, .. } = *casting;
        let immune = self.world[target].immune & ability.energy != 0;
        let natural = self.dice.d20(hand.for_d20());
        let heed = Heed { noticed: false, disabling: ability.written.condition.is_some() };
        let blow = self.roll_to_hit::<true>(caster, target, swing, natural, hand, heed)?;
        let deals = ability.damage.is_some() && !immune;
        let damage = if deals {
            self.blow_damage(caster, target, swing, blow, hand) + self.extra_levels(casting, false)
        } else {
            0
        };
        Some((damage.max(0), blow.critical))
    }

    /// What a raised caster level adds to the healing, or to the damage.
    #[inline(always)]
    fn extra_levels(&mut self, casting: &Casting<'p>, to_healing: bool) -> i32 {
        let ability = casting.ability;
        let levels = casting.changes.caster_levels.min(ability.spare_levels);
        let Some(dice) = ability.per_level.as_ref().filter(|_| ability.heal.is_some() == to_healing) else { return 0 };
        (0..levels).map(|_| self.dice.total(self.spare.next(), dice, true)).sum()
    }

    #[inline(never)]
    fn leave_effects(&mut self, casting: &Casting<'p>, target: Seat, mut hand: Hand) {
        let Casting { caster, ability, .. } = *casting;
        let written = &ability.written;
        if ability.heals() {
            let rolled = ability.heal.as_ref().map_or(0, |dice| self.dice.total(hand.next(), dice, true));
            let amount = rolled + self.extra_levels(casting, true);
            // Healing that comes with a blow to an enemy is the user's.
            let healed = if written.on == Recipients::Enemies { caster } else { target };
            if written.spends_reserve {
                self.spend_reserve(healed, amount)
            } else {
                self.heal(healed, amount)
            };
        }
        if written.condition.is_none() && written.modifiers.is_empty() || !self.world[target].lives() {
            return;
        }
        let rounds = ability.duration.as_ref().map(|dice| self.dice.total(hand.next(), dice, true));
        if let Some(condition) = written.condition {
            self.inflict(caster, target, condition, rounds);
        }
        for &(stat, by) in &written.modifiers {
            self.bestow(caster, target, Source::Ability(ability.source), Boon::Modifier(stat, by), rounds);
        }
    }

    /// Each who stands uses its `between_fights` healing for as long as its `when` holds and anyone is hurt.
    pub(super) fn heal_between_fights(&mut self) {
        // Someone who is woken may be a healer too.
        let mut standing_before = 0;
        while std::mem::replace(&mut standing_before, self.world.team(Side::Party).standing) != standing_before {
            for who in self.world.seats(Side::Party) {
                let heals =
                    |it: &&AbilityPlan| it.written.between_fights && it.heals() && it.written.on != Recipients::Enemies;
                for ability in self.world[who].profile.abilities.iter().filter(heals) {
                    self.use_while_needed(who, ability);
                }
            }
        }
        self.world.end_all_lasting();
    }

    fn use_while_needed(&mut self, who: Seat, ability: &'p AbilityPlan) {
        for _ in 0..MOST_USES_BETWEEN_FIGHTS {
            if !self.world[who].stands() || !self.world.would_use(who, ability) || !self.pay_ability_cost(who, ability)
            {
                return;
            }
            self.use_ability(who, ability);
            self.world.now += super::world::ROUND;
        }
    }
}
