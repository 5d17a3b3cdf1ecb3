//! The line that a fight is fought on (B12), and what must be done before a weapon can be used.

use super::dice::DiceSource;
use super::fighter::{Seat, flag};
use super::world::lower;
use super::{Note, Trial, Watcher, World};
use crate::plan::{Occasion, Swing};
use crate::scenario::system::Moment;
use crate::scenario::{Posture, Reload, Side};

/// Feet.
pub const STEP: i32 = 5;
/// Climbing is at a quarter of speed.
const CLIMB_SLOWNESS: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    StandUp,
    Draw,
    Reload(Reload),
    OpenDoor,
    /// To within this many feet of a target.
    Close(i32),
}

impl<'p> World<'p> {
    #[inline(never)]
    pub fn spread_out(&mut self, distance: i32) {
        for seat in 0..self.seated() {
            let fighter = &mut self[seat];
            fighter.position = if fighter.side == Side::Party { 0 } else { distance };
            fighter.watched_at = 0;
            fighter.set(flag::AFAR, true);
        }
    }

    #[inline(always)]
    pub fn distance(&self, one: Seat, other: Seat) -> i32 {
        (self[one].position - self[other].position).abs()
    }

    /// Whether an enemy is within range, with no shut door between.
    #[inline(always)]
    pub fn reaches(&self, who: Seat, enemy: Seat, range: i32) -> bool {
        !self[who].has(flag::AFAR) || !self.door_shut && self.distance(who, enemy) <= range
    }

    #[inline(always)]
    pub fn can_strike(&self, who: Seat, enemy: Seat, range: i32) -> bool {
        self[enemy].stands() && self[enemy].side != self[who].side && self.reaches(who, enemy, range)
    }

    /// The enemy to close on: the first on its list of names, or else the nearest.
    #[inline(always)]
    fn quarry(&self, who: Seat) -> Option<Seat> {
        self.first_named(who, |enemy| self[enemy].stands()).or_else(|| self.nearest(who).map(|(_, enemy)| enemy))
    }

    /// The distance to the nearest standing enemy, and its seat.
    #[inline(always)]
    fn nearest(&self, who: Seat) -> Option<(i32, Seat)> {
        let keys =
            self.on_their_feet(self.enemy_side(who)).iter().map(|&it| self.distance(who, it) << 8 | i32::from(it));
        Some(keys.fold(i32::MAX, lower)).filter(|&key| key < i32::MAX).map(|key| (key >> 8, key as Seat))
    }

    #[inline(always)]
    pub fn has_enemy_within(&self, who: Seat, range: i32) -> bool {
        if !self[who].has(flag::AFAR) {
            return self.team(self.enemy_side(who)).standing > 0;
        }
        !self.door_shut && self.nearest(who).is_some_and(|(feet, _)| feet <= range)
    }

    /// Whether any enemy could do anything about an opening.
    pub fn can_provoke(&self, who: Seat) -> bool {
        self.team(self.enemy_side(who)).listening & Occasion::of(Moment::Provoked).bit() != 0
    }

    fn door(&self) -> i32 {
        self.fight.map_or(0, |fight| fight.written.distance / 2)
    }

    /// Feet to go until there is a target within range. A shut door leaves at least a step.
    #[inline(always)]
    pub fn gap(&self, who: Seat, range: i32) -> i32 {
        if self[who].has(flag::AFAR) { self.gap_on_the_line(who, range) } else { 0 }
    }

    fn gap_on_the_line(&self, who: Seat, range: i32) -> i32 {
        let gap = self.quarry(who).map_or(0, |enemy| (self.distance(who, enemy) - range).max(0));
        if self.door_shut { gap.max((self.door() - self[who].position).abs()).max(STEP) } else { gap }
    }

    /// The way to go: its direction, and the feet to a shut door or to within range.
    fn way(&self, who: Seat, range: i32) -> (i32, i32) {
        let here = self[who].position;
        let (goal, stop_short) = match self.quarry(who) {
            _ if self.door_shut => (self.door(), 0),
            Some(quarry) => (self[quarry].position, range),
            None => (here, 0),
        };
        ((goal - here).signum(), (goal - here).abs() - stop_short)
    }

    /// Its attack rolls, less those of the first entry while a limb is useless (B11).
    #[inline(always)]
    pub fn usable_swings(&self, who: Seat) -> &'p [Swing] {
        let swings = self[who].swings;
        if !self[who].has(flag::LIMB_USELESS) {
            return swings;
        }
        swings.iter().position(|swing| swing.entry != Some(0)).map_or(swings, |rest| &swings[rest..])
    }

    #[inline(always)]
    pub fn is_loaded(&self, who: Seat, swing: &Swing) -> bool {
        swing.ammunition.is_none_or(|ammunition| self.used(who, ammunition.place) < ammunition.shots)
    }

    /// Its first attack, if that is drawn and loaded.
    pub fn ready_swing(&self, who: Seat) -> Option<&'p Swing> {
        self.usable_swings(who).first().filter(|swing| !self[who].has(flag::UNDRAWN) && self.is_loaded(who, swing))
    }

    #[inline(always)]
    pub fn can_stand_up(&self, who: Seat) -> bool {
        self[who].flags & (flag::LOW | flag::PINNED) == flag::LOW
    }

    /// What stands between it and its first attack. Someone with no attacks closes to `ability_range`.
    #[inline(always)]
    pub fn next_chore(&self, who: Seat, ability_range: Option<i32>) -> Option<Chore> {
        let first = self.usable_swings(who).first();
        match first {
            Some(_) if self[who].has(flag::UNDRAWN) => Some(Chore::Draw),
            Some(swing) if !self.is_loaded(who, swing) => {
                swing.ammunition.map(|ammunition| Chore::Reload(ammunition.reload))
            }
            _ => self.chore_to_reach(who, first.map(|swing| swing.range).or(ability_range)?),
        }
    }

    #[inline(always)]
    pub fn chore_to_reach(&self, who: Seat, range: i32) -> Option<Chore> {
        if self.gap(who, range) == 0 || self[who].profile.written.speed <= 0 || self[who].has(flag::LOW) {
            return None;
        }
        Some(if self.door_shut && self[who].position == self.door() { Chore::OpenDoor } else { Chore::Close(range) })
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    #[inline(never)]
    pub(super) fn do_chore(&mut self, who: Seat, chore: Chore) {
        if matches!(chore, Chore::StandUp | Chore::Reload(_)) {
            self.provoke_those_in_reach(who, None);
            if !self.world.can_go_on(who) {
                return;
            }
        }
        let done = match chore {
            Chore::Close(range) => return self.move_action(who, range),
            Chore::StandUp => {
                self.world[who].set_posture(Posture::Standing);
                "stands up"
            }
            Chore::Draw => {
                self.world[who].set(flag::UNDRAWN, false);
                "draws a weapon"
            }
            Chore::Reload(_) => {
                self.world.reload(who);
                "reloads"
            }
            Chore::OpenDoor => {
                self.world.door_shut = false;
                "opens the door"
            }
        };
        self.note(who, Note::Does(done));
    }

    /// A move action covers at least one step, however slow the going.
    fn move_action(&mut self, who: Seat, range: i32) {
        let fighter = &self.world[who];
        let halvings = u32::from(fighter.has(flag::BLINDED)) + u32::from(fighter.profile.written.stealthy);
        let (speed, mut used) = (fighter.profile.written.speed >> halvings, 0);
        self.walk(who, range, |_, climbing| {
            let is_first = used == 0;
            used += if climbing { STEP * CLIMB_SLOWNESS } else { STEP };
            is_first || used <= speed
        });
    }

    /// Steps toward a target for as long as `pay` allows, which is told whether the step is a climb.
    /// Returns whether it moved.
    pub(super) fn walk(&mut self, who: Seat, range: i32, mut pay: impl FnMut(&mut Self, bool) -> bool) -> bool {
        let climb = self.world.fight.map_or(0..0, |fight| fight.climb.clone());
        let is_watched = self.world.can_provoke(who);
        let (mut heading, mut to_go) = self.world.way(who, range);
        let mut walked = 0;
        while to_go > 0 && self.world.can_go_on(who) {
            let feet = to_go.min(STEP);
            if !pay(self, climb.contains(&(self.world[who].position + heading * feet / 2 - i32::from(heading < 0)))) {
                break;
            }
            if is_watched {
                self.provoke_those_in_reach(who, Some(heading));
                if !self.world.can_go_on(who) {
                    break;
                }
            }
            self.world[who].position += heading * feet;
            (walked, to_go) = (walked + feet, to_go - feet);
            if is_watched {
                self.alert_watchers(who);
                // A reaction may have changed who is nearest.
                (heading, to_go) = self.world.way(who, range);
            }
        }
        if walked > 0 {
            self.note(who, Note::Moved { feet: walked });
        }
        walked > 0
    }
}
