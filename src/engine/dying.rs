//! The rolls of the dying under each preset, in a fight and after it is lost (B7).

use super::dice::{DiceSource, Hand};
use super::fighter::{Health, Seat};
use super::situation::{Belief, Situation, Stake};
use super::world::ROUND;
use super::{Note, Trial, Watcher, World};
use crate::plan::Throw;
use crate::scenario::system::RollKind;
use crate::scenario::{Dying, Save, Side, Stat};

/// Someone who is still dying this many rounds after a loss is taken to live.
const MOST_ROUNDS_DYING: u32 = 1000;

impl World<'_> {
    /// What a death save does beyond passing or failing: 1 if it wakes, and -1 if it fails twice over.
    pub fn grade_of_death_save(&self, who: Seat, throw: Throw) -> i32 {
        match self.plan.rules.dying {
            Dying::ThreeFailures => i32::from(throw.succeeds() && throw.total() >= 20 && self[who].reserves > 0),
            Dying::DeathSaves => i32::from(throw.natural == 20) - i32::from(throw.natural == 1 && !throw.succeeds()),
            _ => 0,
        }
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// With nobody left to help, each goes on until dead, stable or awake.
    #[inline(never)]
    pub(super) fn bleed_out(&mut self) {
        let ended = self.world.now;
        for who in self.world.seats(Side::Party) {
            // One's rolls have no bearing on another's, so each is played through in turn.
            let place = u32::from(self.world[who].place);
            self.world.now = ended;
            let next_turn = self.world.turns_started(who) + 1;
            for round in next_turn..next_turn + MOST_ROUNDS_DYING {
                if self.world[who].health != Health::Dying {
                    break;
                }
                self.world.now = round * ROUND + place;
                self.dying_turn(who);
            }
        }
    }

    #[inline(always)]
    pub(super) fn dying_turn(&mut self, who: Seat) {
        let hand = self.hand(who);
        if self.world.plan.rules.dying == Dying::TenPercent {
            let stable = self.dice.below(hand.for_d20(), 10, true) == 0;
            self.stabilise_or_bleed(who, stable);
        } else {
            self.death_save(who, hand);
        }
        self.take_granted();
    }

    #[inline(always)]
    fn stabilise_or_bleed(&mut self, who: Seat, stable: bool) {
        if stable {
            return self.stabilise(who);
        }
        self.world[who].hp -= 1;
        self.note(who, Note::Bleeds { hp: self.world[who].hp });
        if self.world[who].hp <= self.world.dead_at(who) {
            self.kill(who);
        }
    }

    #[inline(never)]
    fn death_save(&mut self, who: Seat, hand: Hand) {
        let (rules, fighter) = (&self.world.plan.rules, &self.world[who]);
        let written = &fighter.profile.written;
        let natural = self.dice.d20(hand.for_d20());
        let throw = match rules.dying {
            Dying::Fortitude => {
                let modifier = written.saves[Save::Fortitude as usize] + fighter.bonus(Stat::Saves);
                Throw::new(natural, modifier, 20, rules.automatic_saves)
            }
            Dying::Constitution => {
                let modifier = (written.con - 10).div_euclid(2) + fighter.hp.min(0) + fighter.every_d20();
                Throw { hardest: 20, ..Throw::new(natural, modifier, 10, false) }
            }
            _ => Throw::new(natural, fighter.every_d20(), 10, rules.dying == Dying::DeathSaves),
        };
        let mut roll = Situation::roll(RollKind::DeathSave, who, None, throw);
        (roll.belief, roll.stake) = (Belief::Known, Stake::Life);
        roll.decisive = match rules.dying {
            Dying::ThreeFailures | Dying::DeathSaves => fighter.death_saves_failed >= 2,
            _ => fighter.hp - 1 <= self.world.dead_at(who),
        };
        let passed = self.roll::<true>(&mut roll, "", hand);
        if self.world[who].health == Health::Dying {
            match rules.dying {
                Dying::ThreeFailures if passed && roll.throw.total() >= 20 => _ = self.spend_reserve(who, 0),
                Dying::ThreeFailures => self.count_death_saves(who, 0, u8::from(!passed)),
                Dying::DeathSaves if roll.throw.natural == 20 => _ = self.heal(who, 1 - self.world.healed_from(who)),
                Dying::DeathSaves if passed => self.count_death_saves(who, 1, 0),
                Dying::DeathSaves => self.count_death_saves(who, 0, 1 + u8::from(roll.throw.natural == 1)),
                _ => self.stabilise_or_bleed(who, passed),
            }
        }
    }

    pub(super) fn count_death_saves(&mut self, who: Seat, passed: u8, failed: u8) {
        let fighter = &mut self.world[who];
        fighter.death_saves_passed += passed;
        fighter.death_saves_failed += failed;
        let (passed, failed) = (fighter.death_saves_passed, fighter.death_saves_failed);
        self.note(who, Note::DeathSaves { passed, failed });
        if failed >= 3 {
            self.kill(who);
        } else if passed >= 3 {
            self.stabilise(who);
        }
    }
}
