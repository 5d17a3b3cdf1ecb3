//! A fight from initiative to its end (B1, B7, B9).

use super::adventure::Ending;
use super::dice::DiceSource;
use super::fighter::{Health, SEATS, Seat, flag};
use super::situation::{Belief, Situation};
use super::world::{OPENING, ROUND, higher, lower};
use super::{Event, Note, Trial, Watcher};
use crate::plan::{FightPlan, Occasion, Throw};
use crate::scenario::Side;
use crate::scenario::system::{Moment, RollKind};

/// Up to this many, a fixed list of swaps beats sorting, since it takes no branches.
const FEW: usize = 8;

/// Highest first. The swaps are written out, since the compiler does not unroll a loop over a table of them.
#[inline(always)]
fn sort_few(keys: &mut [i64; FEW]) {
    macro_rules! swaps {
        ($(($earlier:literal, $later:literal)),*) => {$(
            let (one, other) = (keys[$earlier], keys[$later]);
            (keys[$earlier], keys[$later]) = (higher(one, other), lower(one, other));
        )*};
    }
    swaps!((0, 1), (2, 3), (4, 5), (6, 7), (0, 2), (1, 3), (4, 6), (5, 7), (1, 2), (5, 6));
    swaps!((0, 4), (1, 5), (2, 6), (3, 7), (2, 4), (3, 5), (1, 2), (3, 4), (5, 6));
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    #[inline(always)]
    pub(super) fn fight(&mut self, fight: &'p FightPlan) -> Ending {
        if self.world.team(Side::Party).standing == 0 {
            return Ending::Lost;
        }
        self.seat_foes(fight);
        self.roll_initiative();
        if self.world.has_points {
            self.open_with_points();
        }
        self.world.in_fight = true;
        if let Some(surprised) = fight.written.surprised {
            self.surprise_round(surprised);
        }
        // The same loop, compiled once more with nothing to look out for.
        if self.world.has_points || self.world.plan.has_tactics {
            self.take_turns::<true>()
        } else {
            self.take_turns::<false>()
        }
        self.outcome.rounds += u64::from(self.world.now / ROUND);
        let ending = if self.world.team(Side::Party).standing == 0 {
            self.bleed_out();
            Ending::Lost
        } else if self.world.over {
            Ending::Passed
        } else {
            Ending::Drawn
        };
        self.clear_field(ending);
        ending
    }

    #[inline(always)]
    fn seat_foes(&mut self, fight: &'p FightPlan) {
        let world = &mut self.world;
        let party = world.plan.party_size;
        let mut seated = party;
        for kind in &fight.foe_kinds {
            world.fighters[seated..][..kind.len()].copy_from_slice(&world.fresh[kind.clone()]);
            seated += kind.len();
        }
        world.team_mut(Side::Foes).seats.end = seated as Seat;
        (world.fight, world.over, world.door_shut) = (Some(fight), false, fight.written.door);
        world.alarm = world.time_limit();
        self.steps = (0, 0);
        self.equip(Side::Foes);
        if fight.written.distance > 0 || fight.written.door {
            self.world.spread_out(fight.written.distance);
        }
    }

    #[inline(always)]
    fn roll_initiative(&mut self) {
        let seated = usize::from(self.world.seated());
        if seated <= FEW {
            let mut keys = [i64::MIN; FEW];
            self.initiative_keys(&mut keys[..seated]);
            sort_few(&mut keys);
            self.world.order[..FEW].copy_from_slice(&keys.map(|key| key as Seat));
        } else {
            let mut keys = [0; SEATS];
            self.initiative_keys(&mut keys[..seated]);
            keys[..seated].sort_unstable();
            self.world.order.iter_mut().zip(keys[..seated].iter().rev()).for_each(|(seat, key)| *seat = *key as Seat);
        }
        self.world.link_all();
        if self.world.team(Side::Party).standing < self.world.plan.party_size as u32 {
            self.world.link_turns();
        }
    }

    /// Each key holds the total, then what breaks ties, then the seat.
    #[inline(always)]
    fn initiative_keys(&mut self, keys: &mut [i64]) {
        let doubt = self.world.plan.doubt;
        let is_open = !W::SKIMS || self.world.plan.spends_on_initiative;
        for (who, key) in (0..).zip(keys) {
            let hand = self.hand(who);
            let fighter = &mut self.world[who];
            fighter.flags |= flag::FLAT_FOOTED;
            if doubt > 0 {
                fighter.error = self.dice.below(hand.for_choice(), 2 * doubt as u32 + 1, true) as i32 - doubt;
            }
            let modifier = fighter.initiative;
            let mut throw = Throw::new(self.dice.d20(hand.for_d20()), modifier, 0, false);
            if is_open && fighter.stands() {
                throw = self.open_initiative(who, throw, hand);
            } else if fighter.stands() {
                self.watcher.see(Event::SkimmedRoll);
            }
            // At one total, the higher modifier goes with the lower die.
            let chance = (hand.for_total() >> 40) as i64;
            *key = i64::from(throw.total()) << 37 | i64::from(20 - throw.natural) << 32 | chance << 8 | i64::from(who);
        }
    }

    /// Initiative has no target number, so a player aims to beat the quickest enemy's average.
    #[inline(never)]
    fn open_initiative(&mut self, who: Seat, throw: Throw, hand: super::Hand) -> Throw {
        let quickest =
            self.world.members(self.world.enemy_side(who)).map(|enemy| enemy.profile.written.initiative).max();
        let throw = Throw { target: quickest.unwrap_or(0) + 11, ..throw };
        let mut roll = Situation { belief: Belief::Known, ..Situation::roll(RollKind::Initiative, who, None, throw) };
        self.world.in_fight = true;
        self.roll::<true>(&mut roll, "", hand);
        self.world.in_fight = false;
        roll.throw
    }

    #[inline(always)]
    fn open_with_points(&mut self) {
        for side in [Side::Party, Side::Foes] {
            if self.world.team(side).listening & Occasion::of(Moment::FightStart).bit() != 0 {
                self.ask_side(side, &mut Situation::at(Moment::FightStart));
            }
        }
        self.take_granted();
    }

    #[inline(never)]
    fn surprise_round(&mut self, surprised: Side) {
        self.world.seats(surprised).for_each(|who| self.world[who].set(flag::SURPRISED, true));
        for place in 0..self.world.seated() {
            if self.world.over {
                return;
            }
            let who = self.world.order[usize::from(place)];
            self.world.now = ROUND | u32::from(place);
            if place == 0 {
                self.watcher.see(Event::RoundBegan { round: 1, surprise: true });
            }
            self.expire();
            let acts = self.world[who].side != surprised
                || self.world[who].can_act() && self.goes_ahead(who, Moment::Surprised);
            self.world[who].set(flag::SURPRISED, !acts);
            if acts || !self.world[who].stands() {
                self.surprise_turn(who);
            } else {
                self.note(who, Note::Does("is surprised"));
            }
        }
    }

    /// The loop in which nearly all the time goes.
    #[inline(never)]
    fn take_turns<const WARY: bool>(&mut self) {
        let mut who = self.world.order[usize::from(self.world.seated() - 1)];
        let mut now = self.world.now | OPENING;
        loop {
            who = self.world[who].next;
            // The next time at which this place comes round.
            let before = now;
            now += u32::from(self.world[who].place.wrapping_sub(now as u8).wrapping_sub(1)) + 1;
            // Told first, since what ends just before this turn ends in the new round.
            if now / ROUND > before / ROUND && !self.world.over && now < self.world.time_limit() {
                self.watcher.see(Event::RoundBegan { round: now / ROUND, surprise: false });
            }
            if now >= self.world.alarm && self.alarm_ends_fight(now) {
                return;
            }
            self.world.now = now;
            if WARY && self.world.plan.spends_on_turns && !self.announce_turn(who) {
                continue;
            }
            if W::SKIMS && self.world.has_plain_turn::<WARY>(who) {
                self.plain_turn::<WARY>(who);
            } else {
                self.regular_turn(who);
            }
        }
    }

    #[inline(always)]
    fn alarm_ends_fight(&mut self, now: u32) -> bool {
        if self.world.over || now >= self.world.time_limit() {
            return true;
        }
        self.world.now = now;
        self.expire();
        false
    }

    #[inline(always)]
    fn clear_field(&mut self, ending: Ending) {
        for who in self.world.seats(Side::Foes) {
            self.leave(who);
        }
        let world = &mut self.world;
        (world.fight, world.in_fight) = (None, false);
        world.team_mut(Side::Foes).seats.end = world.plan.party_size as Seat;
        world.team_mut(Side::Foes).standing = 0;
        // With nothing to come and nothing to use, how the party picks itself up changes no figure.
        if !W::SKIMS || world.plan.has_aftermath {
            self.regroup(ending);
        } else {
            self.world.lasting.clear();
        }
    }

    #[inline(never)]
    fn regroup(&mut self, ending: Ending) {
        self.granted.clear();
        // What follows a fight is a round of its own.
        self.world.now += ROUND;
        let affected = !self.world.lasting.is_empty();
        self.world.lasting.clear();
        for who in self.world.seats(Side::Party) {
            if self.world[who].health == Health::Dying {
                self.stabilise(who);
            }
            let fighter = &mut self.world[who];
            fighter.set(flag::AFAR | flag::FEINTED | flag::WATCHING | flag::HAD_SECOND_WIND | flag::UNLINKED, false);
            fighter.set(flag::SURPRISED, false);
            fighter.take_posture();
            if affected {
                self.world.derive(who);
            }
            self.world.reset_for_next_fight(who);
            self.drop_budget(who);
        }
        if ending == Ending::Passed {
            self.heal_between_fights();
            if self.world.has_points {
                self.ask_side(Side::Party, &mut Situation::at(Moment::FightEnd));
            }
        }
    }
}

impl super::World<'_> {
    /// When the first round that is not played would begin.
    #[inline(always)]
    pub fn time_limit(&self) -> u32 {
        (self.plan.rules.max_rounds + 1) * ROUND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A list of swaps that sorts every row of zeros and ones sorts anything.
    #[test]
    fn the_network_sorts() {
        for bits in 0..1 << FEW {
            let mut keys: [i64; FEW] = std::array::from_fn(|index| bits >> index & 1);
            sort_few(&mut keys);
            assert!(keys.is_sorted_by(|earlier, later| earlier >= later), "{bits:08b}");
        }
    }
}
