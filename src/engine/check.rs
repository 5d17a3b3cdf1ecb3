//! Saving throws, and the scene that is a skill check.

use super::adventure::Ending;
use super::dice::{DiceSource, Hand};
use super::fighter::{Health, Seat, flag};
use super::situation::{Belief, Situation, Stake};
use super::{Event, Note, Trial, Watcher};
use crate::plan::{CheckPlan, Throw};
use crate::scenario::system::RollKind;
use crate::scenario::{Save, Side, Stat, Who};

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// A save that is still to be rolled. With no `source`, its DC is one of the host's, which everyone knows.
    pub(super) fn saving_throw(&self, who: Seat, source: Option<Seat>, save: Save, dc: i32) -> Situation<'p> {
        let fighter = &self.world[who];
        let modifier = fighter.profile.written.saves[save as usize] + fighter.bonus(Stat::Saves);
        let throw = Throw::new(0, modifier, dc, self.world.plan.rules.automatic_saves);
        let belief = if source.is_some() { Belief::OfEnemy } else { Belief::Known };
        Situation { belief, ..Situation::roll(RollKind::Save, who, source, throw) }
    }

    #[inline(always)]
    pub(super) fn roll_save(&mut self, save: &mut Situation<'p>, against: &'p str, hand: Hand) -> bool {
        let passed = if save.against_spell && self.world[save.roller].has(flag::SURE_SAVES) {
            self.note(save.roller, Note::Does("saves without a roll"));
            true
        } else {
            save.throw.natural = self.dice.d20(hand.for_d20());
            self.roll::<true>(save, against, hand)
        };
        self.watcher.see(Event::Saved { who: self.id(save.roller), passed });
        passed
    }

    /// Returns whether it passed.
    pub(super) fn save_or_die(&mut self, who: Seat, save: Save, dc: i32, against: &'static str) -> bool {
        let mut save = Situation { decisive: true, stake: Stake::Life, ..self.saving_throw(who, None, save, dc) };
        let hand = Hand::new(self.spare.next()).branch(0);
        self.roll_save(&mut save, against, hand)
    }

    pub(super) fn check(&mut self, check: &'p CheckPlan) -> Ending {
        let doubt = self.world.plan.doubt;
        let error = self.dice.below(self.spare.next(), 2 * doubt as u32 + 1, doubt > 0) as i32 - doubt;
        let world = &self.world;
        let able = |who: &Seat| world[*who].stands() && check.is_open_to(world[*who].profile.kind);
        let skill = |who: &Seat| world[*who].profile.skill(check.skill) + world[*who].bonus(Stat::Checks);
        let best = world.seats(Side::Party).filter(able).rev().max_by_key(skill);

        // Where the one who should roll is down, the check fails.
        let mut passed = best.is_some();
        for who in self.world.seats(Side::Party) {
            if Some(who) == best || check.written.who == Who::Each && self.world[who].stands() {
                passed &= self.roll_check(who, check, error);
            }
        }
        if self.world.team(Side::Party).standing == 0 {
            self.bleed_out();
        }
        for who in self.world.seats(Side::Party) {
            if self.world[who].health == Health::Dying {
                self.stabilise(who);
            }
        }
        self.world.end_all_lasting();
        match (passed, check.written.must_pass) {
            _ if !self.world.members(Side::Party).any(|member| member.lives()) => Ending::Lost,
            (true, _) => Ending::Passed,
            (false, true) => Ending::Lost,
            (false, false) => Ending::Setback,
        }
    }

    fn roll_check(&mut self, who: Seat, check: &'p CheckPlan, error: i32) -> bool {
        self.budget_for_check(who);
        let hand = self.hand(who);
        let natural = check.written.take.unwrap_or_else(|| self.dice.d20(hand.for_d20()));
        let modifier = self.world[who].profile.skill(check.skill) + self.world[who].bonus(Stat::Checks);
        let mut roll = Situation {
            belief: Belief::Off(error),
            stake: Stake::Damage(check.damage.as_ref().map_or(0.0, |damage| damage.mean())),
            decisive: check.written.must_pass,
            taken: check.written.take.is_some(),
            skill: check.skill,
            ..Situation::roll(RollKind::Check, who, None, Throw::new(natural, modifier, check.written.dc, false))
        };
        let passed = self.roll::<true>(&mut roll, check.written.skill.as_deref().unwrap_or(""), hand);
        self.drop_budget(who);
        if let Some(damage) = check.damage.as_ref().filter(|_| !passed) {
            let damage = self.dice.total(hand.for_total(), damage, true);
            let damage = self.soak(who, None, roll.changes.applied_to(damage));
            self.suffer(who, damage, false);
        }
        passed
    }
}
