//! An attack: the roll, the critical and the damage (B3, B4, B5, B11).

use std::hint::select_unpredictable;

use super::dice::{DiceSource, Hand};
use super::fighter::{Seat, flag};
use super::situation::{Changes, Situation, Stake};
use super::world::{higher, lower, weakness};
use super::{Event, Note, Trial, Watcher, World};
use crate::plan::{DiceTable, Extra, Occasion, Swing, Throw, immunity_bit};
use crate::scenario::system::{Moment, RollKind};
use crate::scenario::{Critical, Immunity, Posture, Save, Stat};

/// What being prone or helpless is worth on an attack roll.
const POSITION: i32 = 4;
const MOST_MULTIPLES: i32 = 100;

/// An attack that has hit.
#[derive(Clone, Copy)]
pub struct Blow {
    pub critical: bool,
    sneaks: bool,
    changes: Changes,
}

/// The branches of an attack's hand.
mod branch {
    pub const MISS_CHANCE: u64 = 1;
    pub const CONFIRM: u64 = 2;
    pub const FLANK: u64 = 3;
    pub const MORE_DAMAGE: u64 = 4;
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

    fn enchantment(&self, who: Seat, swing: &Swing) -> i32 {
        if swing.magic > 0 { self[who].enchantment } else { 0 }
    }

    fn reduction_against(&self, who: Seat, target: Seat, swing: &Swing) -> i32 {
        let magic = swing.magic + self.enchantment(who, swing);
        let stops = self[target].reduction.filter(|dr| swing.physical && dr.magic.is_none_or(|needed| magic < needed));
        stops.map_or(0, |reduction| reduction.amount)
    }

    /// The mean of what a hit would deal, and of what a critical would add.
    pub fn mean_damage(&self, who: Seat, target: Seat, swing: &Swing, of_critical: bool) -> f64 {
        let fighter = &self[who];
        let timed = fighter.damage_bonus(swing) - fighter.profile.written.damage_bonus;
        if self[target].immune & swing.energy != 0 {
            0.0
        } else if of_critical {
            ((swing.multiple.mean() + f64::from(fighter.bonus(Stat::Damage))) * f64::from(swing.multiplier - 1))
                .max(0.0)
        } else {
            let exposed = self.takes_criticals(target) && self[target].has(flag::FLAT_FOOTED | flag::DISABLED);
            let sneak = swing.sneak.as_ref().filter(|_| exposed).map_or(0.0, DiceTable::mean);
            match self.reduction_against(who, target, swing) {
                0 => (swing.mean + sneak + f64::from(timed)).max(0.0),
                reduction => swing.hit.mean_with_floor(fighter.bonus(Stat::Damage) + sneak as i32 - reduction, 0),
            }
        }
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
        if !W::SKIMS
            || unusual != 0
            || throw.natural >= swing.eventful_from
            || WARY && world.has_points && world.draws_attention(who, target, &throw)
        {
            return self.eventful_attack(who, target, swing, throw.natural, hand);
        }
        // What is left of `eventful_attack` when none of its special cases can arise. It takes no branch on the dice.
        self.watcher.see(Event::SkimmedRoll);
        let hit = (throw.natural >= throw.need()) & (throw.natural > 1);
        let rolled = self.dice.total(hand.for_total(), &swing.hit, hit) + world[who].bonus(Stat::Damage);
        let damage = select_unpredictable(hit, higher(rolled, world.plan.rules.minimum_damage), 0);
        self.watcher.see(Event::Attacked { who: self.id(who), hit, damage });
        self.deal(who, target, damage, false);
    }

    #[inline(never)]
    fn eventful_attack(&mut self, who: Seat, target: Seat, swing: &'p Swing, natural: i32, hand: Hand) {
        if let Some(ammunition) = swing.ammunition {
            *self.world.used_mut(who, ammunition.place) += 1;
        }
        let blow = self.roll_to_hit(who, target, swing, natural, hand, false);
        let damage = blow.map_or(0, |blow| self.blow_damage(who, target, swing, blow, hand));
        self.watcher.see(Event::Attacked { who: self.id(who), hit: blow.is_some(), damage });
        if let Some(blow) = blow {
            self.deal(who, target, damage, blow.critical);
        }
        self.take_granted();
    }

    /// Takes damage off a target.
    #[inline(always)]
    pub(super) fn deal(&mut self, who: Seat, target: Seat, damage: i32, critical: bool) {
        self.world[who].dealt += damage as u64;
        self.suffer(target, damage, critical);
    }

    #[inline(always)]
    pub(super) fn suffer(&mut self, who: Seat, damage: i32, critical: bool) {
        let fighter = &mut self.world[who];
        fighter.taken += damage as u64;
        fighter.hp -= damage;
        let (hp, side, grave) = (fighter.hp, fighter.side, (fighter.hp <= 0) | (damage >= fighter.massive_from));
        self.watcher.see(Event::Damaged { who: self.id(who), amount: damage, hp });
        if grave {
            return self.grave_wound(who, damage, critical);
        }
        let team = self.world.team_mut(side);
        team.weakest = lower(team.weakest, weakness(hp, who));
    }

    /// The attack roll, the miss chance and the critical, with every spend on them.
    #[inline(always)]
    pub(super) fn roll_to_hit(
        &mut self,
        who: Seat,
        target: Seat,
        swing: &'p Swing,
        natural: i32,
        hand: Hand,
        disabling: bool,
    ) -> Option<Blow> {
        let mut throw = self.world.attack_throw(who, target, swing, natural);
        if (self.world[who].flags | self.world[target].flags) & (flag::UNUSUAL_ATTACKER | flag::UNUSUAL_TARGET) != 0 {
            throw = self.world.hampered(who, target, swing, throw);
        }
        let mut roll = Situation::roll(RollKind::Attack, who, Some(target), throw);
        (roll.stake, roll.disabling) = (Stake::Blow(swing), disabling);
        roll.feinted = self.world[who].has(flag::FEINTED);
        self.world[who].set(flag::FEINTED, false);
        let heeded = self.world.has_points && (!W::SKIMS || self.world.draws_attention(who, target, &throw));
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
            critical = self.confirm(&mut roll, throw, swing, hand.branch(branch::CONFIRM));
        }
        if heeded {
            self.settle(&mut roll);
        }
        if critical && self.world.wants(who, Occasion::of(Moment::Critical)) {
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
    fn confirm(&mut self, attack: &mut Situation<'p>, unaided: Throw, swing: &'p Swing, hand: Hand) -> bool {
        let natural = self.dice.d20(hand.for_d20());
        let throw = Throw::new(natural, unaided.modifier + attack.carried_bonus, attack.throw.target, true);
        let mut roll = Situation::roll(RollKind::Confirm, attack.roller, attack.other, throw);
        roll.stake = Stake::Critical(swing);
        let confirmed = self.roll(&mut roll, "", hand);
        attack.confirmation = Some(roll.throw);
        if confirmed {
            attack.changes.add(&roll.changes);
        }
        confirmed
    }

    /// Whether `sneak` dice count (B5).
    fn catches_off_guard(&mut self, who: Seat, target: Seat, swing: &Swing, hand: Hand) -> bool {
        const PARTS: u32 = 1_000_000;
        let world = &self.world;
        let in_reach = |ally: Seat| {
            ally != who && world[ally].can_act() && world.reaches(ally, target, world[ally].profile.written.reach)
        };
        let flank_below = (world.plan.rules.flank_chance * f64::from(PARTS) + 0.5) as u32;
        world.takes_criticals(target)
            && (world[target].has(flag::FLAT_FOOTED | flag::DISABLED | flag::DOWN)
                || swing.melee
                    && world.seats(world[who].side).any(in_reach)
                    && self.dice.below(hand.branch(branch::FLANK).next(), PARTS, true) < flank_below)
    }

    /// After damage reduction and immunities.
    #[inline(always)]
    pub(super) fn blow_damage(&mut self, who: Seat, target: Seat, swing: &Swing, blow: Blow, hand: Hand) -> i32 {
        let (attacker, defender) = (&self.world[who], &self.world[target]);
        let Changes { more_multiples, more_plus_dice, more_damage, share, .. } = blow.changes;
        let is_plain = !(blow.critical | blow.sneaks | attacker.has(flag::ENCHANTED | flag::HAS_PROPERTY))
            & (more_multiples | more_plus_dice | more_damage == 0)
            & (share == 1.0)
            & (swing.energy_plus.is_empty() & !defender.has(flag::RESISTS));
        if !(W::SKIMS && is_plain) {
            return self.compound_damage(who, target, swing, blow, hand);
        }
        let rolled = self.dice.total(hand.for_total(), &swing.hit, true) + attacker.damage_bonus(swing);
        higher(rolled, self.world.plan.rules.minimum_damage)
    }

    #[inline(never)]
    fn compound_damage(&mut self, who: Seat, target: Seat, swing: &Swing, blow: Blow, hand: Hand) -> i32 {
        let (world, dice) = (&self.world, &mut self.dice);
        let (attacker, immune) = (&world[who], world[target].immune);
        let style = blow.critical.then_some(world.plan.rules.critical);
        let mut more = hand.branch(branch::MORE_DAMAGE);
        let mut roll = |table: &DiceTable, word: Option<u64>| -> i64 {
            let written = &table.source.dice;
            let mut once = |word: Option<u64>| i64::from(dice.total(word.unwrap_or_else(|| more.next()), table, true));
            match style {
                _ if written.terms.is_empty() => written.modifier.into(),
                Some(Critical::Maximum) => written.max().into(),
                Some(Critical::DoubleDice) => once(word) + once(None) - i64::from(written.modifier),
                _ => once(word),
            }
        };
        let from_critical = if style == Some(Critical::Confirm) { swing.multiplier - 1 } else { 0 };
        let multiples = (1 + from_critical + blow.changes.more_multiples).clamp(0, MOST_MULTIPLES);
        let plus_times = (1 + blow.changes.more_plus_dice).clamp(0, MOST_MULTIPLES);

        let is_weapon = swing.entry.is_some();
        let bonus = attacker.damage_bonus(swing);
        let mut solid = roll(&swing.hit, Some(hand.for_total()));
        solid += i64::from(multiples) * i64::from(bonus + world.enchantment(who, swing));
        solid += (1..multiples).map(|_| roll(&swing.multiple, None)).sum::<i64>();
        solid += (1..plus_times).map(|_| roll(&swing.plain_plus, None)).sum::<i64>();

        let mut energy = 0;
        let property =
            attacker.profile.weapon_property.as_ref().filter(|_| is_weapon && attacker.has(flag::HAS_PROPERTY));
        for _ in 0..plus_times {
            solid += swing.sneak.as_ref().filter(|_| blow.sneaks).map_or(0, |sneak| roll(sneak, None));
            for Extra { dice, energy: kind } in
                swing.energy_plus.iter().chain(property).filter(|it| it.energy & immune == 0)
            {
                *(if *kind == 0 { &mut solid } else { &mut energy }) += roll(dice, None);
            }
        }
        let total = (solid + energy).max(world.plan.rules.minimum_damage.into());
        let solid = (total - energy).clamp(0, total);
        let stopped = if swing.energy & immune != 0 {
            solid
        } else {
            solid.min(world.reduction_against(who, target, swing).into())
        };
        blow.changes.finish(total - stopped)
    }

    /// A full action: a critical hit without a roll, then Fortitude against 10 + the damage, or death.
    pub(super) fn finish_someone(&mut self, who: Seat) -> bool {
        let Some(swing) = self.world.ready_swing(who).filter(|_| self.world.can_go_on(who)) else { return false };
        let Some(victim) = self.choose_victim(who) else { return false };
        self.note(who, Note::Does("delivers a coup de grace"));
        let (hand, critical) = (self.hand(who), self.world.takes_criticals(victim));
        let damage =
            self.blow_damage(who, victim, swing, Blow { critical, sneaks: critical, changes: Changes::NONE }, hand);
        self.deal(who, victim, damage, critical);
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

/// Far past anyone's hit points, and small enough that they cannot overflow.
pub const MOST_DAMAGE: i64 = 1_000_000_000;
