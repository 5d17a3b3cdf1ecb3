//! A whole trial, scene by scene (B15), and the scenes that need no dice.

use super::dice::{DiceSource, Hand};
use super::fighter::{Health, Seat, flag};
use super::situation::Situation;
use super::world::OPENING;
use super::{Event, Note, Outcome, Trial, Watcher};
use crate::plan::Play;
use crate::scenario::system::Moment;
use crate::scenario::{Award, Recharge, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Passed,
    /// Failed, and the adventure goes on.
    Setback,
    Lost,
    Drawn,
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    #[inline(always)]
    pub fn play(&mut self, trial: u64) -> Outcome {
        self.gather_party(trial);
        let mut ending = Ending::Passed;
        for (number, scene) in self.world.plan.scenes.iter().enumerate() {
            (self.world.scene, self.world.now) = (scene, OPENING);
            if self.world.has_points && self.world.outlook != Self::outlook_in(scene) {
                self.world.outlook = Self::outlook_in(scene);
                self.world.refresh_side(Side::Party);
            }
            let foes = if let Play::Fight(fight) = &scene.play { fight.foe_count() } else { 0 };
            self.spare = Hand::new(self.dice.start_scene(trial, number, self.world.plan.party_size + foes));
            self.watcher.see(Event::SceneBegan { scene: number });
            ending = match &scene.play {
                Play::Fight(fight) => self.fight(fight),
                other => self.quiet_scene(other),
            };
            let goes_on = matches!(ending, Ending::Passed | Ending::Setback);
            if self.world.has_points && goes_on {
                self.ask_side(Side::Party, &mut Situation::at(Moment::SceneEnd));
            }
            self.outcome.hp_left = self.world.members(Side::Party).map(|member| member.hp_left()).sum();
            self.outcome.points_left = if self.world.has_points { self.world.party_points() } else { 0 };
            let Outcome { hp_left: hp, points_left: points, .. } = self.outcome;
            self.watcher.see(Event::SceneEnded { scene: number, passed: ending == Ending::Passed, hp, points });
            if !goes_on {
                break;
            }
        }
        self.close(trial, ending)
    }

    #[inline(always)]
    fn gather_party(&mut self, trial: u64) {
        self.outcome = Outcome::default();
        let size = self.world.plan.party_size;
        self.world.fighters[..size].copy_from_slice(&self.world.fresh[..size]);
        (self.world.capped, self.world.outlook) = (false, self.world.fresh_outlook);
        for team in &mut self.world.sides {
            (team.unseen, team.taken, team.listening) = (u64::MAX, 0, 0);
        }
        if self.world.plan.rolls_hp {
            self.dice.start_scene(trial, usize::MAX, size);
        }
        self.equip(Side::Party);
    }

    /// Gives a side that has just taken its seats its hit points, uses and points.
    #[inline(always)]
    pub(super) fn equip(&mut self, side: Side) {
        if self.world.plan.rolls_hp {
            self.roll_hp(side);
        }
        if self.world.use_places > 0 {
            self.world.clear_uses(side);
        }
        if self.world.has_points {
            self.world.fill_pools(side);
        }
        self.world.muster(side);
        // A shared pool's holders have already taken a stance, on the count of the last trial.
        if side == Side::Foes || self.world.plan.shares_pools {
            self.world.recount_heads();
        }
        for who in self.world.seats(side) {
            self.note(who, Note::Starts { hp: self.world[who].hp });
        }
    }

    #[inline(never)]
    fn roll_hp(&mut self, side: Side) {
        for who in self.world.seats(side) {
            let profile = self.world[who].profile;
            if !profile.written.hp.terms.is_empty() {
                let word = self.dice.word(who);
                self.world[who].set_max_hp(self.dice.total(word, &profile.hp, true));
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, trial: u64, ending: Ending) -> Outcome {
        let mut outcome = self.outcome;
        outcome.won = matches!(ending, Ending::Passed | Ending::Setback);
        outcome.drawn = ending == Ending::Drawn;
        for who in self.world.seats(Side::Party) {
            let member = &self.world[who];
            outcome.died |= !member.lives();
            outcome.downed |= member.has(flag::HAS_BEEN_DOWN);
            outcome.damage_dealt += member.dealt;
            outcome.damage_taken += member.taken;
            outcome.points_spent += member.spent;
            self.leave(who);
        }
        let [party, foes] = &self.world.sides;
        let (possible, taken) = ([!party.unseen, !foes.unseen], [party.taken, foes.taken]);
        self.watcher.see(Event::TrialEnded { trial, outcome, possible, taken, capped: self.world.capped });
        outcome
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, who: Seat) {
        let fighter = &self.world[who];
        self.watcher.see(Event::Left {
            who: fighter.id.into(),
            dealt: fighter.dealt,
            taken: fighter.taken,
            hp: fighter.hp_left(),
            spent: fighter.spent,
            downed: fighter.has(flag::HAS_BEEN_DOWN),
            dead: !fighter.lives(),
        });
    }

    #[inline(never)]
    fn quiet_scene(&mut self, play: &'p Play) -> Ending {
        let mut situation = match play {
            Play::Fight(_) => return Ending::Passed,
            Play::Check(check) => return self.check(check),
            Play::Award(award) => {
                self.award(award);
                return Ending::Passed;
            }
            Play::ShortRest => Situation::at(Moment::ShortRest),
            Play::LongRest => Situation::at(Moment::LongRest),
            Play::Breather => Situation::at(Moment::Breather),
            Play::NewSession { carry } => Situation { carry: *carry, ..Situation::at(Moment::NewSession) },
            Play::LevelUp => Situation::at(Moment::LevelUp),
        };
        for who in self.world.seats(Side::Party) {
            match play {
                Play::ShortRest => _ = self.short_rest(who),
                Play::LongRest => _ = self.long_rest(who),
                Play::LevelUp => self.level_up(who),
                _ => {}
            }
        }
        self.ask_side(Side::Party, &mut situation);
        Ending::Passed
    }

    /// B14. Returns whether it did any good.
    pub(super) fn short_rest(&mut self, who: Seat) -> bool {
        let mut helped = self.world.restore_uses(who, |store| store.per <= Recharge::ShortRest);
        let worth = self.world.reserve_worth(who);
        while let fighter = &self.world[who]
            && fighter.lives()
            && fighter.reserves > 0
            && self.world.healed_from(who) + worth <= fighter.max_hp
        {
            helped |= self.spend_reserve(who, 0);
        }
        helped
    }

    /// B14. Returns whether it did any good.
    pub(super) fn long_rest(&mut self, who: Seat) -> bool {
        let fighter = &mut self.world[who];
        if fighter.health == Health::Dead {
            return false;
        }
        let whole = (fighter.profile.written.reserves, fighter.profile.vim);
        let worn = (fighter.reserves, fighter.vim) != whole;
        (fighter.reserves, fighter.vim) = whole;
        let missing = fighter.max_hp - fighter.hp;
        self.world.derive(who);
        worn | self.heal(who, missing) | self.world.restore_uses(who, |_| true)
    }

    fn level_up(&mut self, who: Seat) {
        let profile = &self.world.plan.later_levels[self.world.scene.levels_gained() - 1][usize::from(who)];
        self.world[who].adopt(profile);
        self.world.refresh_interest(who);
    }

    fn award(&mut self, award: &Award) {
        let mut shared_done = 0_u32;
        for who in self.world.seats(Side::Party) {
            let profile = self.world[who].profile;
            if !self.world[who].lives() || award.who.is_some_and(|kind| kind != profile.kind) {
                continue;
            }
            for (index, purse) in profile.purses.iter().enumerate() {
                let is_budget = profile.budget.as_ref().is_some_and(|budget| budget.purse == index);
                if award.systems.contains(&purse.system) && !is_budget && shared_done >> purse.system & 1 == 0 {
                    shared_done |= u32::from(purse.shared) << purse.system;
                    self.earn(who, purse, award.points);
                }
            }
        }
    }
}
