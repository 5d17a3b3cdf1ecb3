//! The line that a fight is fought on (B12), and what must be done before a weapon can be used.

use super::dice::DiceSource;
use super::fighter::{Seat, flag};
use super::{Note, Trial, Watcher, World};
use crate::plan::Swing;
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
    fn quarry(&self, who: Seat) -> Option<Seat> {
        self.first_named(who, |enemy| self[enemy].stands())
            .or_else(|| self.standing(self.enemy_side(who)).min_by_key(|&enemy| self.distance(who, enemy)))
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

    /// The next step: its direction and length. None at a shut door, or within range.
    fn next_step(&self, who: Seat, range: i32) -> Option<(i32, i32)> {
        let here = self[who].position;
        let (goal, stop_short) =
            if self.door_shut { (self.door(), 0) } else { (self[self.quarry(who)?].position, range) };
        let feet = ((goal - here).abs() - stop_short).min(STEP);
        (feet > 0).then_some(((goal - here).signum(), feet))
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
        let mut walked = 0;
        while self.world.can_go_on(who)
            && let Some((heading, feet)) = self.world.next_step(who, range)
            && pay(self, climb.contains(&(self.world[who].position + heading * feet / 2 - i32::from(heading < 0))))
        {
            self.provoke_those_in_reach(who, Some(heading));
            if self.world.can_go_on(who) {
                self.world[who].position += heading * feet;
                walked += feet;
                if self.world.has_points {
                    self.alert_watchers(who);
                }
            }
        }
        if walked > 0 {
            self.note(who, Note::Moved { feet: walked });
        }
        walked > 0
    }
}
