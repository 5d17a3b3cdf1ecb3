//! An attack: the roll and the critical (B3, B4, B11).

use std::hint::select_unpredictable;

use super::damage::Blow;
use super::dice::{DiceSource, Hand};
use super::fighter::{Seat, flag};
use super::situation::{Changes, Situation, Stake};
use super::world::higher;
use super::{Event, Note, Trial, Watcher, World};
use crate::plan::{Occasion, Swing, Throw, immunity_bit};
use crate::scenario::system::{Moment, RollKind};
use crate::scenario::{Critical, Immunity, Posture, Save, Stat};

/// What being prone or helpless is worth on an attack roll.
const POSITION: i32 = 4;

/// The branches of an attack's hand.
pub mod branch {
    pub const MISS_CHANCE: u64 = 1;
    pub const CONFIRM: u64 = 2;
    pub const FLANK: u64 = 3;
    pub const MORE_DAMAGE: u64 = 4;
}

/// What is known about an attack's interest to holders.
#[derive(Clone, Copy)]
pub struct Heed {
    /// Its die is known to draw someone's attention.
    pub noticed: bool,
    /// A condition hangs on it.
    pub disabling: bool,
}

impl World<'_> {
    /// Whether any holder might spend or earn on this attack's die. If not, the spends that were possible are noted.
    #[inline(always)]
    fn draws_attention(&mut self, who: Seat, target: Seat, throw: &Throw) -> bool {
        let (attacker, defender) = (&self[who], &self[target]);
        let (friends, enemies) = (attacker.side, defender.side);
        let faces = attacker.filters[0].faces(throw.need() + defender.error)
            | defender.filters[1].faces(throw.need() + attacker.error);
        let onlookers = self.team(friends).listening & Occasion::roll(Moment::AllyRoll, RollKind::Attack).bit()
            | self.team(enemies).listening & Occasion::roll(Moment::EnemyRoll, RollKind::Attack).bit();
        if u64::from(faces >> throw.natural & 1) | onlookers != 0 {
            return true;
        }
        let uncertain = (attacker.uncertain[0], defender.uncertain[1]);
        self.team_mut(friends).unseen &= uncertain.0;
        self.team_mut(enemies).unseen &= uncertain.1;
        false
    }

    #[inline(always)]
    fn attack_throw(&self, who: Seat, target: Seat, swing: &Swing, natural: i32) -> Throw {
        Throw::new(natural, swing.bonus + self[who].bonus(Stat::Attack), self[target].armor_against(swing), true)
    }

    /// Applies what the two combatants' conditions do to the roll.
    fn hampered(&self, who: Seat, target: Seat, swing: &Swing, mut throw: Throw) -> Throw {
        let (attacker, defender) = (&self[who], &self[target]);
        if swing.melee && attacker.posture == Posture::Prone {
            throw.modifier -= POSITION;
        }
        if swing.entry == Some(0) && attacker.has(flag::LIMB_USELESS) {
            throw.modifier -= self.plan.rules.useless_limb_penalty;
        }
        if defender.posture == Posture::Prone {
            throw.target += if swing.melee { -POSITION } else { POSITION };
        }
        if swing.melee && defender.has(flag::HELPLESS) {
            throw.target -= POSITION;
        }
        throw.modifier += self.enchantment(who, swing);
        throw
    }

    pub fn takes_criticals(&self, who: Seat) -> bool {
        self[who].immune & immunity_bit(Immunity::Critical) == 0
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// One weapon attack. It must be `WARY` wherever anyone holds points.
    #[inline(always)]
    pub(super) fn attack<const WARY: bool>(&mut self, who: Seat, target: Seat, swing: &'p Swing, hand: Hand) {
        let world = &mut self.world;
        let throw = world.attack_throw(who, target, swing, self.dice.d20(hand.for_d20()));
        let unusual = world[who].flags & flag::UNUSUAL_ATTACKER | world[target].flags & flag::UNUSUAL_TARGET;
        if !W::SKIMS || unusual != 0 || throw.natural >= swing.eventful_from {
            return self.eventful_attack::<WARY>(who, target, swing, throw.natural, hand, false);
        }
        if WARY && world.has_points && world.draws_attention(who, target, &throw) {
            return self.eventful_attack::<WARY>(who, target, swing, throw.natural, hand, true);
        }
        // What is left of `eventful_attack` when none of its special cases can arise. It takes no branch on the dice.
        self.watcher.see(Event::SkimmedRoll);
        let hit = (throw.natural >= throw.need()) & (throw.natural > 1);
        let rolled = self.dice.total(hand.for_total(), &swing.hit, hit) + world[who].bonus(Stat::Damage);
        let damage = select_unpredictable(hit, higher(rolled, world.plan.rules.minimum_damage), 0);
        self.watcher.see(Event::Attacked { who: self.id(who), hit, damage });
        self.deal(who, target, damage, false);
        if WARY {
            self.take_granted();
        }
    }

    #[inline(never)]
    fn eventful_attack<const WARY: bool>(
        &mut self,
        who: Seat,
        target: Seat,
        swing: &'p Swing,
        natural: i32,
        hand: Hand,
        noticed: bool,
    ) {
        if let Some(ammunition) = swing.ammunition {
            *self.world.used_mut(who, ammunition.place) += 1;
        }
        let blow = self.roll_to_hit::<WARY>(who, target, swing, natural, hand, Heed { noticed, disabling: false });
        let damage = blow.map_or(0, |blow| self.blow_damage(who, target, swing, blow, hand));
        let damage = self.soak(target, Some(who), damage);
        self.watcher.see(Event::Attacked { who: self.id(who), hit: blow.is_some(), damage });
        if let Some(blow) = blow {
            self.strike(who, target, damage, blow.critical);
        }
        self.take_granted();
    }

    /// The attack roll, the miss chance and the critical, with every spend on them.
    #[inline(always)]
    pub(super) fn roll_to_hit<const WARY: bool>(
        &mut self,
        who: Seat,
        target: Seat,
        swing: &'p Swing,
        natural: i32,
        hand: Hand,
        heed: Heed,
    ) -> Option<Blow> {
        let mut throw = self.world.attack_throw(who, target, swing, natural);
        if (self.world[who].flags | self.world[target].flags) & (flag::UNUSUAL_ATTACKER | flag::UNUSUAL_TARGET) != 0 {
            throw = self.world.hampered(who, target, swing, throw);
        }
        let mut roll = Situation::roll(RollKind::Attack, who, Some(target), throw);
        (roll.stake, roll.disabling) = (Stake::Blow(swing), heed.disabling);
        roll.feinted = self.world[who].has(flag::FEINTED);
        self.world[who].set(flag::FEINTED, false);
        let heeded = WARY
            && (heed.noticed
                || self.world.has_points && (!W::SKIMS || self.world.draws_attention(who, target, &throw)));
        self.put_to_table(&mut roll, &swing.name, hand, heeded);

        let mut hit = roll.throw.succeeds();
        if hit
            && self.world[who].has(flag::BLINDED)
            && self.dice.below(hand.branch(branch::MISS_CHANCE).next(), 2, true) == 0
        {
            self.note(who, Note::Does("is blinded, and misses after all"));
            (hit, roll.foiled) = (false, true);
        }
        let sneaks = hit && swing.sneak.is_some() && self.catches_off_guard(who, target, swing, hand);
        let threatens = hit && roll.throw.natural >= swing.threat && self.world.takes_criticals(target);
        let mut critical = threatens;
        if threatens && self.world.plan.rules.critical == Critical::Confirm {
            critical = self.confirm::<WARY>(&mut roll, throw, swing, hand.branch(branch::CONFIRM));
        }
        if heeded {
            self.settle(&mut roll);
        }
        if WARY && critical && self.world.wants(who, Occasion::of(Moment::Critical)) {
            (roll.moment, roll.stake) = (Moment::Critical, Stake::Critical(swing));
            self.ask(who, &mut roll, &mut 0);
            critical = !roll.changes.no_critical;
        }
        if critical {
            self.watcher.see(Event::Critical { who: self.id(who) });
        }
        hit.then_some(Blow { critical, sneaks, changes: roll.changes })
    }

    /// `unaided` is the attack roll before any spend (G2).
    #[inline(always)]
    fn confirm<const WARY: bool>(
        &mut self,
        attack: &mut Situation<'p>,
        unaided: Throw,
        swing: &'p Swing,
        hand: Hand,
    ) -> bool {
        let natural = self.dice.d20(hand.for_d20());
        let throw = Throw::new(natural, unaided.modifier + attack.carried_bonus, attack.throw.target, true);
        let mut roll = Situation::roll(RollKind::Confirm, attack.roller, attack.other, throw);
        roll.stake = Stake::Critical(swing);
        let confirmed = self.roll::<WARY>(&mut roll, "", hand);
        attack.confirmation = Some(roll.throw);
        if confirmed {
            attack.changes.add(&roll.changes);
        }
        confirmed
    }

    /// A full action: a critical hit without a roll, then Fortitude against 10 + the damage, or death.
    pub(super) fn finish_someone(&mut self, who: Seat) -> bool {
        let Some(swing) = self.world.ready_swing(who).filter(|_| self.world.can_go_on(who)) else { return false };
        let Some(victim) = self.choose_victim(who) else { return false };
        self.note(who, Note::Does("delivers a coup de grace"));
        let (hand, critical) = (self.hand(who), self.world.takes_criticals(victim));
        let damage =
            self.blow_damage(who, victim, swing, Blow { critical, sneaks: critical, changes: Changes::NONE }, hand);
        let damage = self.soak(victim, Some(who), damage);
        self.strike(who, victim, damage, critical);
        if critical
            && self.world[victim].lives()
            && !self.save_or_die(victim, Save::Fortitude, 10 + damage, "a coup de grace")
        {
            self.kill(victim);
        }
        self.take_granted();
        true
    }

    /// The budget turn's coup de grace needs no roll (P9).
    pub(super) fn execute(&mut self, who: Seat, victim: Seat) {
        self.note(who, Note::Does("delivers a coup de grace"));
        self.kill(victim);
    }
}
