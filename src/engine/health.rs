//! Going down, and getting up again (B6, B14, P4, H8).

use super::dice::DiceSource;
use super::fighter::{Health, Seat, flag};
use super::{Note, Trial, Watcher, World};
use crate::plan::whole;
use crate::scenario::system::Moment;
use crate::scenario::{DeadAt, Dying, MassiveDamage, Save, Side};

const MASSIVE_DAMAGE_DC: i32 = 15;

impl World<'_> {
    /// At or below this, a party member is dead.
    #[inline(always)]
    pub fn dead_at(&self, who: Seat) -> i32 {
        let fighter = &self[who];
        match self.plan.rules.dead_at {
            DeadAt::MinusTen => -10,
            DeadAt::MinusCon => -fighter.profile.written.con.max(1),
            DeadAt::MinusHalf => -(fighter.max_hp / 2).max(1),
            DeadAt::Overflow => -fighter.max_hp,
        }
    }

    /// The hit points that healing adds to. Where dying starts at 0, so does healing.
    pub fn healed_from(&self, who: Seat) -> i32 {
        if self.plan.rules.dying_at_zero { self[who].hp.max(0) } else { self[who].hp }
    }

    pub fn reserve_worth(&self, who: Seat) -> i32 {
        whole(f64::from(self[who].max_hp) * self.plan.rules.reserve_share).max(1)
    }

    #[inline(always)]
    pub fn needs_second_wind(&self, who: Seat) -> bool {
        let fighter = &self[who];
        (fighter.reserves > 0) & !fighter.has(flag::HAD_SECOND_WIND) & (fighter.hp <= fighter.max_hp >> 2)
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// Damage that is massive, or that leaves no hit points, has just been taken off.
    #[inline(never)]
    pub(super) fn grave_wound(&mut self, who: Seat, damage: i32, critical: bool) {
        if self.world[who].vim > 0 && self.world[who].hp <= 0 {
            self.drain_vim(who);
        }
        let fighter = &self.world[who];
        let massive = damage >= fighter.massive_from;
        if fighter.hp > 0 || fighter.vim > 0 {
            self.world.find_weakest(fighter.side);
        } else if fighter.side == Side::Foes && fighter.profile.purses.is_empty() {
            return self.die(who);
        } else if (damage > 0 && fighter.lives()) && !self.fall(who, critical) {
            return;
        }
        if massive && self.world[who].lives() {
            self.massive_damage(who);
        }
    }

    #[cold]
    fn drain_vim(&mut self, who: Seat) {
        let fighter = &mut self.world[who];
        let left = fighter.vim + fighter.hp;
        if left != fighter.vim {
            (fighter.vim, fighter.hp) = (left.max(0), left.min(0));
            self.world.derive(who);
            self.note(who, Note::Vim(left.max(0)));
        }
    }

    /// Someone with no hit points left has been hurt. Returns false if that was, or would have been, the end.
    #[inline(always)]
    fn fall(&mut self, who: Seat, critical: bool) -> bool {
        let rules = &self.world.plan.rules;
        let (hp, was_down) = (self.world[who].hp, !self.world[who].stands());
        if self.world[who].side == Side::Foes || hp <= self.world.dead_at(who) {
            self.kill(who);
            return false;
        }
        let dying = hp < 0 || rules.dying_at_zero;
        self.world.set_health(who, if dying { Health::Dying } else { Health::Stable });
        self.note(who, if dying { Note::Dying } else { Note::Down });
        if rules.dying == Dying::DeathSaves {
            self.world[who].hp = 0;
            if was_down {
                self.count_death_saves(who, 0, 1 + u8::from(critical));
            }
        }
        true
    }

    #[cold]
    fn massive_damage(&mut self, who: Seat) {
        let drops = self.world.plan.rules.massive_damage == MassiveDamage::OverCon;
        if drops && self.world[who].hp < 0
            || self.save_or_die(who, Save::Fortitude, MASSIVE_DAMAGE_DC, "massive damage")
        {
            return;
        }
        if drops {
            (self.world[who].hp, self.world[who].vim) = (-1, 0);
            self.world.derive(who);
            self.fall(who, false);
        } else {
            self.kill(who);
        }
    }

    /// Death, unless a point prevents it.
    #[inline(always)]
    pub(super) fn kill(&mut self, who: Seat) {
        if !self.world[who].lives() {
            return;
        }
        if !self.world.has_points || !self.goes_ahead(who, Moment::WouldDie) {
            return self.die(who);
        }
        match self.world[who].side {
            // It was healed as well as saved.
            side if self.world[who].hp > 0 => self.world.find_weakest(side),
            // A foe that is down is gone, whatever saved its life.
            Side::Foes => self.die(who),
            Side::Party => self.stabilise(who),
        }
    }

    /// Where someone who would die is left, before any healing that comes with it.
    pub(super) fn cling_to_life(&mut self, who: Seat) {
        let hp = if self.world.plan.rules.dying == Dying::DeathSaves { 0 } else { -1 };
        (self.world[who].hp, self.world[who].vim) = (hp, 0);
        self.world.derive(who);
    }

    #[inline(always)]
    fn die(&mut self, who: Seat) {
        self.world.set_health(who, Health::Dead);
        self.note(who, Note::Dead);
    }

    pub(super) fn stabilise(&mut self, who: Seat) {
        (self.world[who].death_saves_passed, self.world[who].death_saves_failed) = (0, 0);
        self.world.set_health(who, Health::Stable);
        self.note(who, Note::Stable);
    }

    /// Any healing stops the dying. Returns whether it did any good.
    pub(super) fn heal(&mut self, who: Seat, amount: i32) -> bool {
        let fighter = &self.world[who];
        if !fighter.lives() || amount <= 0 || fighter.hp >= fighter.max_hp {
            return false;
        }
        let from = self.world.healed_from(who);
        let (hp, side) = (from.saturating_add(amount).min(fighter.max_hp), fighter.side);
        self.world[who].hp = hp;
        self.note(who, Note::Healed { amount: hp - from, hp });
        if self.world[who].stands() {
            self.world.find_weakest(side);
        } else if hp > 0 {
            (self.world[who].death_saves_passed, self.world[who].death_saves_failed) = (0, 0);
            self.world.set_health(who, Health::Standing);
            self.note(who, Note::Awake);
        } else if self.world[who].health == Health::Dying {
            self.stabilise(who);
        }
        true
    }

    /// Heals a Reserve's worth and `more`, if there is a Reserve to spend.
    pub(super) fn spend_reserve(&mut self, who: Seat, more: i32) -> bool {
        if self.world[who].reserves == 0 {
            return false;
        }
        self.world[who].reserves -= 1;
        self.note(who, Note::Does("spends a Reserve"));
        self.heal(who, self.world.reserve_worth(who) + more)
    }

    pub(super) fn second_wind(&mut self, who: Seat) {
        self.world[who].set(flag::HAD_SECOND_WIND, true);
        self.note(who, Note::Does("takes a second wind"));
        self.spend_reserve(who, 0);
    }

    /// Hit points given up, which is not damage. The last is kept.
    pub(super) fn lose_hp(&mut self, who: Seat, amount: i32) {
        let fighter = &mut self.world[who];
        let amount = amount.min(fighter.hp - 1);
        if amount > 0 {
            fighter.hp -= amount;
            let (hp, side) = (fighter.hp, fighter.side);
            self.world.find_weakest(side);
            self.note(who, Note::LostHp { amount, hp });
        }
    }

    pub(super) fn lose_vim(&mut self, who: Seat, amount: i32) {
        let amount = amount.min(self.world[who].vim - 1);
        if amount > 0 {
            self.world[who].vim -= amount;
            self.world.derive(who);
            self.note(who, Note::Vim(self.world[who].vim));
        }
    }
}
