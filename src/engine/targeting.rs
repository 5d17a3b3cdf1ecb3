//! Whom to attack (B8).

use arrayvec::ArrayVec;

use super::dice::{DiceSource, Hand};
use super::fighter::{SEATS, Seat, flag};
use super::world::{lower, weakness};
use super::{Trial, Watcher, World};
use crate::scenario::{Side, Targeting};

pub type Seats = ArrayVec<Seat, SEATS>;

/// Keeps the `count` with the lowest keys, lowest first.
#[inline(always)]
pub fn keep_lowest<K: Ord>(seats: &mut Seats, count: u32, key: impl Fn(Seat) -> K) {
    seats.sort_unstable_by_key(|&seat| (key(seat), seat));
    seats.truncate(count as usize);
}

/// The enemies at the head of the world's `shortlist`.
#[derive(Clone, Copy)]
struct InRange {
    count: u8,
    weakest: Seat,
}

impl World<'_> {
    #[inline(always)]
    fn list_in_range(&mut self, who: Seat, range: i32) -> Option<InRange> {
        let (mut count, mut weakest) = (0_u8, i64::MAX);
        let (here, enemies) = (self[who].position, &self.sides[self.enemy_side(who) as usize]);
        for &seat in &enemies.list[..usize::from(enemies.standing as u8)] {
            let enemy = &self.fighters[usize::from(seat)];
            let in_range = (enemy.position - here).abs() <= range;
            self.shortlist[usize::from(count)] = seat;
            count += u8::from(in_range);
            weakest = lower(weakest, weakness(enemy.hp, seat) + (i64::from(!in_range) << 48));
        }
        (count > 0 && !self.door_shut).then_some(InRange { count, weakest: weakest as Seat })
    }

    /// The first enemy on its list of names that passes the test.
    pub fn first_named(&self, who: Seat, test: impl Fn(Seat) -> bool) -> Option<Seat> {
        let Targeting::Named(kinds) = &self[who].profile.written.target else { return None };
        let of_kind =
            |kind: &usize| self.seats(self.enemy_side(who)).find(|&it| self[it].profile.kind == *kind && test(it));
        kinds.iter().find_map(of_kind)
    }

    /// Lower is preferred; `None` is left to chance.
    fn preference(&self, who: Seat, enemy: Seat) -> Option<i64> {
        let hp = i64::from(self[enemy].hp);
        match &self[who].profile.written.target {
            Targeting::Weakest => Some(hp),
            Targeting::Strongest => Some(-hp),
            Targeting::First => Some(0),
            Targeting::Random => None,
            Targeting::Named(kinds) => match kinds.iter().position(|&kind| kind == self[enemy].profile.kind) {
                Some(rank) => Some(i64::MIN + rank as i64),
                None => (self[who].side == Side::Party).then_some(hp),
            },
        }
    }

    /// The enemy that a player has in mind between rolls: the preferred one, or for a random attacker the weakest.
    pub fn likely_target(&self, who: Seat) -> Option<Seat> {
        let enemies = self.team(self.enemy_side(who));
        if matches!(self[who].profile.written.target, Targeting::Weakest | Targeting::Random) {
            return (enemies.standing > 0).then_some(enemies.weakest as Seat);
        }
        let key = |&enemy: &Seat| self.preference(who, enemy).unwrap_or(self[enemy].hp.into());
        self.standing(self.enemy_side(who)).min_by_key(key)
    }

    /// The living enemies in reach who cannot defend themselves. The downed count only for one who finishes them (B8).
    pub fn helpless_in_reach(&self, who: Seat) -> impl Iterator<Item = Seat> + '_ {
        let finishes = self[who].profile.written.finish_downed;
        self.seats(self.enemy_side(who)).filter(move |&enemy| {
            let fighter = &self[enemy];
            fighter.lives()
                && if fighter.stands() { fighter.has(flag::HELPLESS) } else { finishes }
                && self.reaches(who, enemy, self[who].profile.written.reach)
        })
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// The weakest or a random enemy, where all are in reach and at least one stands.
    #[inline(always)]
    pub(super) fn usual_target(&mut self, who: Seat, hand: Hand) -> Seat {
        let at_random = self.world[who].picks_at_random;
        let enemies = self.world.team(self.world.enemy_side(who));
        let drawn = self.dice.below(hand.for_choice(), enemies.standing, at_random && enemies.standing > 1);
        std::hint::select_unpredictable(at_random, enemies.list[usize::from(drawn as u8)], enemies.weakest as Seat)
    }

    #[inline(always)]
    pub(super) fn choose_target(&mut self, who: Seat, range: i32, hand: Hand) -> Option<Seat> {
        let fighter = &self.world[who];
        match (&fighter.profile.written.target, fighter.has(flag::AFAR)) {
            (Targeting::Weakest | Targeting::Random, false) => Some(self.usual_target(who, hand)),
            (Targeting::Weakest | Targeting::Random, true) => {
                self.world.list_in_range(who, range).map(|in_range| self.pick_in_range(who, in_range, hand))
            }
            _ => self.choose_among(who, hand, |world, enemy| world.can_strike(who, enemy, range)),
        }
    }

    /// For an attacker with the usual targets: the one to hit and the dice to do it with, if any is in range.
    #[inline(always)]
    pub(super) fn aim<const WARY: bool>(&mut self, who: Seat, range: i32) -> Option<(Seat, Hand)> {
        let in_range =
            if WARY && self.world[who].has(flag::AFAR) { Some(self.world.list_in_range(who, range)?) } else { None };
        let hand = self.hand(who);
        Some((
            match in_range {
                Some(in_range) => self.pick_in_range(who, in_range, hand),
                None => self.usual_target(who, hand),
            },
            hand,
        ))
    }

    #[inline(always)]
    fn pick_in_range(&mut self, who: Seat, InRange { count, weakest }: InRange, hand: Hand) -> Seat {
        let at_random = self.world[who].picks_at_random;
        let drawn = self.dice.below(hand.for_choice(), count.into(), at_random && count > 1);
        std::hint::select_unpredictable(at_random, self.world.shortlist[usize::from(drawn as u8)], weakest)
    }

    #[inline(never)]
    fn choose_among(&mut self, who: Seat, hand: Hand, allowed: impl Fn(&World, Seat) -> bool) -> Option<Seat> {
        let world = &self.world;
        let candidates = || world.seats(world.enemy_side(who)).filter(|&enemy| allowed(world, enemy));
        let preferred = candidates().filter_map(|enemy| Some((world.preference(who, enemy)?, enemy))).min();
        preferred.map(|(_, enemy)| enemy).or_else(|| {
            let count = candidates().count() as u32;
            candidates().nth(self.dice.below(hand.for_choice(), count, count > 1) as usize)
        })
    }

    /// Up to `count` different enemies within range, the preferred first.
    pub(super) fn choose_targets(&mut self, who: Seat, range: i32, count: u32, hand: Hand, targets: &mut Seats) {
        if count == 1 {
            return targets.extend(self.choose_target(who, range, hand));
        }
        let world = &self.world;
        targets.extend(world.seats(world.enemy_side(who)).filter(|&it| world.can_strike(who, it, range)));
        let by_chance = |enemy: Seat| (hand.branch(u64::from(enemy) + 16).next() >> 2) as i64 + i64::from(i32::MAX);
        if targets.len() > count as usize {
            keep_lowest(targets, count, |enemy| world.preference(who, enemy).unwrap_or_else(|| by_chance(enemy)));
        }
    }

    /// For someone who finishes the downed: its choice among all the living, if that falls on one who is helpless.
    pub(super) fn choose_victim(&mut self, who: Seat) -> Option<Seat> {
        self.world.helpless_in_reach(who).next()?;
        let (hand, reach) = (self.hand(who), self.world[who].profile.written.reach);
        let chosen =
            self.choose_among(who, hand, |world, enemy| world[enemy].lives() && world.reaches(who, enemy, reach));
        chosen.filter(|&enemy| self.world[enemy].has(flag::HELPLESS | flag::DOWN))
    }
}
