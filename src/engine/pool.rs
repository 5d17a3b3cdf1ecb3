//! Points in hand (G6), limits and counters (G4), and who is worth asking.

use std::hint::select_unpredictable;

use super::dice::DiceSource;
use super::fighter::{SEATS, Seat, flag};
use super::world::SYSTEMS;
use super::{Event, Trial, Watcher, World};
use crate::plan::{CLOSED, Field, OPEN, Occasion, Purse, Slot, Stance};
use crate::scenario::Side;
use crate::scenario::system::Clock;

#[inline(always)]
fn pool_row(who: Seat, side: Side, purse: &Purse) -> usize {
    if purse.shared { SEATS + side as usize } else { who.into() }
}

impl World<'_> {
    #[inline(always)]
    fn pool_row(&self, who: Seat, purse: &Purse) -> usize {
        pool_row(who, self[who].side, purse)
    }

    #[inline(always)]
    pub fn points(&self, who: Seat, purse: &Purse) -> i32 {
        self.pools[self.pool_row(who, purse)][purse.system % SYSTEMS]
    }

    /// Returns whether the holder's interest had to be worked out again.
    #[inline(always)]
    pub fn put_points(&mut self, who: Seat, purse: &Purse, points: i32) -> bool {
        let row = self.pool_row(who, purse);
        let before = std::mem::replace(&mut self.pools[row][purse.system], points);
        let matters = purse.stances.tier(before) != purse.stances.tier(points);
        if matters && purse.shared {
            self.refresh_side(self[who].side);
        } else if matters {
            self.refresh_interest(who);
        }
        matters
    }

    /// For a side that has just taken its seats.
    #[inline(never)]
    pub fn fill_pools(&mut self, side: Side) {
        let (seats, slots) = (self.seats(side), self.plan.slots);
        self.slots[usize::from(seats.start) * slots..usize::from(seats.end) * slots].fill((0, 0));
        let mut listening = 0;
        // Backwards, so that a shared pool starts at what its first holder would have.
        for who in seats.rev() {
            for purse in &self[who].profile.purses {
                self.pools[self.pool_row(who, purse)][purse.system] = purse.start;
            }
            listening |= self.fresh_listening[usize::from(self[who].id)];
        }
        self.team_mut(side).listening = listening;
        if self.plan.shares_pools || self.outlook != self.fresh_outlook {
            self.refresh_side(side);
        }
    }

    pub fn refresh_side(&mut self, side: Side) {
        for who in self.seats(side) {
            if !self[who].profile.purses.is_empty() {
                self.refresh_interest(who);
            }
        }
    }

    pub fn party_points(&self) -> u64 {
        let mut shared = [0; SYSTEMS];
        let mut own = 0;
        for who in self.seats(Side::Party) {
            for purse in &self[who].profile.purses {
                match self.points(who, purse) as u64 {
                    points if purse.shared => shared[purse.system] = points,
                    points => own += points,
                }
            }
        }
        own + shared.iter().sum::<u64>()
    }

    /// Works out again where a holder is worth asking, after a change in its points or its state.
    #[inline(never)]
    pub fn refresh_interest(&mut self, who: Seat) {
        let fighter = &mut self.fighters[usize::from(who)];
        let (side, pools) = (fighter.side, &self.pools);
        let [allies, foes] = [side, side.other()].map(|side| self.sides[side as usize].standing);
        let team = &mut self.sides[side as usize];
        let points = |purse: &Purse| pools[pool_row(who, side, purse)][purse.system];
        team.listening |= fighter.take_interest(Field { outlook: self.outlook, allies, foes }, team.unseen, points);
    }

    /// After anyone falls, rises or is seated.
    #[inline(always)]
    pub fn recount_heads(&mut self) {
        if self.plan.counts_heads {
            for who in 0..self.seated() {
                if self[who].affordable != 0 {
                    self.refresh_interest(who);
                }
            }
        }
    }

    /// Whether a holder could spend or earn here, or could learn that a spend is possible.
    #[inline(always)]
    pub fn wants(&self, who: Seat, occasion: Occasion) -> bool {
        let fighter = &self[who];
        let unseen = fighter.affordable & self.team(fighter.side).unseen;
        fighter.ruled & occasion.bit() != 0 || unseen != 0 && fighter.profile.station(occasion).spends & unseen != 0
    }

    /// Like `wants` at the start of a turn, where most rules wait for a wound.
    #[inline(always)]
    pub fn wants_turn_start(&self, who: Seat) -> bool {
        let fighter = &self[who];
        let unseen = fighter.affordable & self.team(fighter.side).unseen & fighter.profile.turn_spends;
        (unseen != 0) | (fighter.hp as f32 <= fighter.turn_share * fighter.max_hp as f32)
    }

    /// Which turn of a clock it is for a holder.
    #[inline(always)]
    fn turn_of(&self, who: Seat, clock: Clock) -> u64 {
        let turns = || self.turns_started(who).saturating_sub(self[who].has(flag::SURPRISED).into());
        let within_scene = if clock == Clock::Round { turns() } else { 0 };
        u64::from(self.scene.clocks[clock as usize]) << 32 | u64::from(within_scene)
    }

    #[inline(always)]
    pub fn count(&self, who: Seat, slot: Slot) -> i32 {
        let (turn, count) = self.slots[usize::from(who) * self.plan.slots + slot.index];
        if turn == self.turn_of(who, slot.clock) { count } else { 0 }
    }

    #[inline(always)]
    pub fn raise_count(&mut self, who: Seat, slot: Slot) {
        let now = self.turn_of(who, slot.clock);
        let (turn, count) = &mut self.slots[usize::from(who) * self.plan.slots + slot.index];
        (*turn, *count) = (now, if *turn == now { count.saturating_add(1) } else { 1 });
    }

    /// A limit per fight does not bind outside one.
    #[inline(always)]
    pub fn binds(&self, limit: Slot) -> bool {
        self.in_fight || limit.clock != Clock::Fight
    }
}

impl super::fighter::Fighter<'_> {
    /// Notes where it is worth asking with these points in hand. Returns the occasions at which it has any offer.
    #[inline(always)]
    pub fn take_interest(&mut self, field: Field, unseen: u64, points: impl Fn(&Purse) -> i32) -> u64 {
        let profile = self.profile;
        let Some((purse, others)) = profile.purses.split_first() else { return 0 };
        let first = purse.stance(profile, field, points(purse));
        let Stance { mut offered, mut ruled, mut affordable, mut certain, mut turn_share, .. } = *first;
        for stance in others.iter().map(|purse| purse.stance(profile, field, points(purse))) {
            ruled |= stance.ruled;
            affordable |= stance.affordable;
            offered |= stance.offered;
            certain = [0, 1].map(|role| certain[role] | stance.certain[role]);
            turn_share = turn_share.max(stance.turn_share);
        }
        (self.ruled, self.affordable, self.turn_share) = (ruled, affordable, turn_share);
        let is_fresh = !self.has(flag::HAS_SPENT | flag::STUNNED | flag::HELPLESS);
        for (role, occasion) in Occasion::ATTACKS.into_iter().enumerate() {
            self.uncertain[role] = !(certain[role] * u64::from(is_fresh));
            let usual = select_unpredictable(ruled & occasion.bit() != 0, &first.filters[role], &CLOSED);
            // Only asking can tell whether such a spend is possible.
            let in_doubt = affordable & self.profile.attack_spends[role] & self.uncertain[role] & unseen;
            self.filters[role] = select_unpredictable(in_doubt != 0, &OPEN, usual);
        }
        offered
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// Adds points, or takes them away. Those past the cap are earned and lost at once. Returns whether any were kept.
    #[inline(always)]
    pub(super) fn earn(&mut self, who: Seat, purse: &Purse, points: i32) -> bool {
        let before = self.world.points(who, purse);
        let uncapped = (before + points).max(0);
        let now = uncapped.min(purse.cap.max(before));
        self.world.put_points(who, purse, now);
        for (change, now) in [(uncapped - before, uncapped), (now - uncapped, now)] {
            if change != 0 {
                self.watcher.see(Event::Points { who: self.id(who), system: purse.system, change, now });
            }
        }
        now > before
    }

    pub(super) fn set_points(&mut self, who: Seat, purse: &Purse, points: i32) -> bool {
        self.earn(who, purse, points.max(0) - self.world.points(who, purse))
    }
}
