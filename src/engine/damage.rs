//! What a hit deals, and taking it (B4, B5).

use super::attack::branch;
use super::dice::{DiceSource, Hand};
use super::fighter::{Seat, flag};
use super::situation::{Changes, Situation, Stake};
use super::world::{higher, lower, weakness};
use super::{Event, Trial, Watcher, World};
use crate::plan::{DiceTable, Extra, Swing};
use crate::scenario::system::Moment;
use crate::scenario::{Critical, Stat};

const MOST_MULTIPLES: i32 = 100;
/// Far past anyone's hit points, and small enough that they cannot overflow.
pub const MOST_DAMAGE: i64 = 1_000_000_000;

/// An attack that has hit.
#[derive(Clone, Copy)]
pub struct Blow {
    pub critical: bool,
    pub sneaks: bool,
    pub changes: Changes,
}

impl World<'_> {
    pub fn enchantment(&self, who: Seat, swing: &Swing) -> i32 {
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
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// What is left of some damage once its victim has had a say.
    #[inline(always)]
    pub(super) fn soak(&mut self, who: Seat, source: Option<Seat>, damage: i32) -> i32 {
        if !self.world[who].has(flag::SOAKS) || damage == 0 {
            return damage;
        }
        let mut situation = Situation::at(Moment::Damaged);
        (situation.other, situation.stake, situation.has_partial_effect) = (source, Stake::Damage(damage.into()), true);
        self.ask(who, &mut situation, &mut 0);
        situation.changes.applied_to(damage)
    }

    /// Deals damage, and lets the dealer make something of a kill.
    #[inline(always)]
    pub(super) fn strike(&mut self, who: Seat, target: Seat, damage: i32, critical: bool) {
        let counts = self.world[who].has(flag::COUNTS_KILLS) && self.world[target].stands();
        self.deal(who, target, damage, critical);
        if counts && !self.world[target].stands() && self.world[target].side != self.world[who].side {
            self.ask(who, &mut Situation::at(Moment::EnemyFelled), &mut 0);
        }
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

    /// Whether `sneak` dice count (B5).
    pub(super) fn catches_off_guard(&mut self, who: Seat, target: Seat, swing: &Swing, hand: Hand) -> bool {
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
        let is_plain = !(blow.sneaks | attacker.has(flag::ENCHANTED | flag::HAS_PROPERTY))
            & (!blow.critical | (self.world.plan.rules.critical == Critical::Confirm))
            & (more_multiples | more_plus_dice | more_damage == 0)
            & (share == 1.0)
            & (swing.energy_plus.is_empty() & !defender.has(flag::RESISTS));
        if !(W::SKIMS && is_plain) {
            return self.compound_damage(who, target, swing, blow, hand);
        }
        let bonus = i64::from(attacker.damage_bonus(swing));
        let mut rolled = i64::from(self.dice.total(hand.for_total(), &swing.hit, true)) + bonus;
        if blow.critical {
            let mut more = hand.branch(branch::MORE_DAMAGE);
            for _ in 1..swing.multiplier {
                rolled += i64::from(self.dice.total(more.next(), &swing.multiple, true)) + bonus;
            }
        }
        higher(rolled, self.world.plan.rules.minimum_damage.into()).min(MOST_DAMAGE) as i32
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
}
