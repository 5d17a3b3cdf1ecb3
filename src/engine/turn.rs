//! A turn of a move and a standard action (B2), and the actions that spends grant.

use super::dice::DiceSource;
use super::fighter::{Health, Seat, flag};
use super::ground::Chore;
use super::situation::Situation;
use super::{Note, Trial, Watcher, World};
use crate::plan::{Occasion, Swing};
use crate::scenario::system::{Grant, Moment};
use crate::scenario::{Action, Reload};

/// The most actions that spends can add to one turn, so that a spend which earns itself back still ends.
const MOST_GRANTS: u32 = 50;

/// What is left of a turn.
#[derive(Clone, Copy)]
pub struct Actions {
    pub moves: bool,
    pub standard: bool,
    /// Free actions come with a turn, and not again with each action that a spend adds to it.
    free: bool,
}

impl Actions {
    const TURN: Self = Self { moves: true, standard: true, free: true };
    const SHORT_TURN: Self = Self { moves: false, standard: true, free: true };
    const STANDARD: Self = Self { moves: false, standard: true, free: false };
    const MOVE: Self = Self { moves: true, standard: false, free: false };

    pub fn allow(self, action: Action) -> bool {
        match action {
            Action::Free => self.free,
            Action::Move => self.moves || self.standard,
            Action::Standard => self.standard,
            Action::Full => self.moves && self.standard,
        }
    }

    /// Uses one up, if it is there.
    pub fn take(&mut self, action: Action) -> bool {
        let allowed = self.allow(action);
        match action {
            _ if !allowed => {}
            Action::Free => {}
            Action::Move if self.moves => self.moves = false,
            Action::Move | Action::Standard => self.standard = false,
            Action::Full => (self.moves, self.standard) = (false, false),
        }
        allowed
    }
}

impl World<'_> {
    /// Whether the turn is a full attack on which nobody has anything to say until the dice roll.
    #[inline(always)]
    pub fn has_plain_turn<const WARY: bool>(&self, who: Seat) -> bool {
        let fighter = &self[who];
        if WARY && self.plan.has_tactics && (fighter.usable != 0) | self.needs_second_wind(who) {
            return false;
        }
        !(fighter.has(flag::UNUSUAL_TURN) || WARY && self.plan.spends_on_turns && self.wants_turn_start(who))
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    #[inline(always)]
    pub(super) fn plain_turn<const WARY: bool>(&mut self, who: Seat) {
        self.world[who].flags &= !flag::FLAT_FOOTED;
        if !self.attack_if_in_range::<WARY>(who, true) {
            self.regular_turn(who);
        } else if WARY && self.world.plan.spends_on_turns {
            self.end_turn(who);
        }
    }

    /// For someone with nothing unusual about its turn. Returns false, having done nothing, if it has nobody to hit.
    #[inline(always)]
    fn attack_if_in_range<const WARY: bool>(&mut self, who: Seat, is_full_attack: bool) -> bool {
        let Some(first) = self.world[who].swings.first() else { return false };
        let Some((target, hand)) = self.aim::<WARY>(who, first.range) else { return false };
        self.attack::<WARY>(who, target, first, hand);
        if let [_, rest @ ..] = self.world[who].swings
            && is_full_attack
            && !rest.is_empty()
        {
            self.attack_with_each(who, rest);
        }
        true
    }

    /// Lets the enemy act before a turn. Returns whether the fight goes on.
    #[inline(always)]
    pub(super) fn announce_turn(&mut self, who: Seat) -> bool {
        let enemies = self.world.enemy_side(who);
        if self.world.team(enemies).listening & Occasion::of(Moment::EnemyTurn).bit() == 0 || !self.world[who].stands()
        {
            return true;
        }
        self.ask_side(enemies, &mut Situation { other: Some(who), ..Situation::at(Moment::EnemyTurn) });
        !self.world.over
    }

    #[inline(never)]
    pub(super) fn regular_turn(&mut self, who: Seat) {
        if self.begin_turn(who) {
            self.whole_turn(who, true);
        }
    }

    pub(super) fn surprise_turn(&mut self, who: Seat) {
        if self.begin_turn(who) {
            self.start_turn(who);
            // A budget given over to defence costs the free action too.
            if self.world[who].profile.budget.is_none() || !self.world.turn.has_ended() {
                self.act(who, Actions::SHORT_TURN);
            }
            self.end_turn(who);
        }
    }

    /// What happens as a regular turn comes round. Returns whether the combatant can act.
    #[inline(always)]
    fn begin_turn(&mut self, who: Seat) -> bool {
        if self.world.over {
            return false;
        }
        self.world[who].set(flag::FLAT_FOOTED | flag::WATCHING, false);
        if self.world[who].health == Health::Dying {
            self.dying_turn(who);
        }
        if self.world[who].profile.budget.is_some() {
            self.refill_budget(who);
        }
        if self.world[who].stands() && !self.world[who].can_act() {
            self.offer_moment(who, Moment::Hindered);
            if !self.world[who].can_act() {
                self.note(who, Note::Does("cannot act"));
            }
        }
        self.world.can_go_on(who)
    }

    #[inline(always)]
    fn whole_turn(&mut self, who: Seat, regular: bool) {
        self.start_turn(who);
        match &self.world[who].profile.budget {
            Some(budget) if regular => self.budget_turn(who, budget),
            Some(_) => self.act(who, Actions::SHORT_TURN),
            None => self.act(who, Actions::TURN),
        }
        self.end_turn(who);
    }

    #[inline(always)]
    fn start_turn(&mut self, who: Seat) {
        if self.world.plan.spends_on_turns && self.world.wants_turn_start(who) {
            self.ask(who, &mut Situation::at(Moment::TurnStart), &mut 0);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, who: Seat) {
        if self.world.can_go_on(who) {
            self.offer_moment(who, Moment::TurnEnd);
        }
    }

    #[inline(always)]
    pub(super) fn offer_moment(&mut self, who: Seat, moment: Moment) {
        if self.world.wants(who, Occasion::of(moment)) {
            self.ask(who, &mut Situation::at(moment), &mut 0);
        }
    }

    /// Stands up, then takes a second wind, or the first ability that fits, or else attacks.
    #[inline(never)]
    pub(super) fn act(&mut self, who: Seat, mut left: Actions) {
        if !self.world.can_go_on(who) {
            return;
        }
        if self.world.can_stand_up(who) && left.take(Action::Move) {
            self.do_chore(who, Chore::StandUp);
        }
        if self.world.needs_second_wind(who) && left.take(Action::Standard) {
            return self.second_wind(who);
        }
        let out_of_range = if self.world[who].usable != 0 { self.use_abilities(who, &mut left) } else { None };
        if !(left.moves || left.standard) {
            return;
        }
        let is_ready = W::SKIMS && left.standard && !self.world.over && !self.world[who].has(flag::UNUSUAL_TURN);
        if !(is_ready && self.attack_if_in_range::<true>(who, left.moves)) {
            self.get_ready_and_attack(who, left, out_of_range);
        }
    }

    #[inline(never)]
    fn get_ready_and_attack(&mut self, who: Seat, mut left: Actions, out_of_range: Option<i32>) {
        if self.world[who].profile.written.finish_downed && left.allow(Action::Full) && self.finish_someone(who) {
            return;
        }
        while self.world.can_go_on(who)
            && let Some(chore) = self.world.next_chore(who, out_of_range)
        {
            if !left.take(if chore == Chore::Reload(Reload::Complex) { Action::Full } else { Action::Move }) {
                return;
            }
            self.do_chore(who, chore);
        }
        let swings = self.world.usable_swings(who);
        if left.standard {
            self.attack_with_each(who, if left.moves { swings } else { &swings[..swings.len().min(1)] });
        }
    }

    #[inline(never)]
    pub(super) fn attack_with_each(&mut self, who: Seat, swings: &'p [Swing]) {
        for swing in swings {
            if !self.world.can_go_on(who) {
                return;
            }
            if self.world.is_loaded(who, swing) {
                let hand = self.hand(who);
                if let Some(target) = self.choose_target(who, swing.range, hand) {
                    self.attack::<true>(who, target, swing, hand);
                }
            }
        }
    }

    /// Queues an action, to be taken as soon as the one under way is over. Returns whether it will be.
    pub(super) fn grant(&mut self, who: Seat, grant: Grant, prompted_by: Option<Seat>) -> bool {
        let allowed = self.take_step();
        if allowed {
            self.granted.push((who, grant, prompted_by));
        }
        allowed
    }

    /// Counts one more action that a spend adds to this turn. Returns whether there is room for it.
    pub(super) fn take_step(&mut self) -> bool {
        if self.world.fight.is_none() || self.world.over {
            return false;
        }
        let now = self.world.now;
        self.steps = (now, if self.steps.0 == now { self.steps.1 + 1 } else { 1 });
        self.world.capped |= self.steps.1 > MOST_GRANTS;
        self.steps.1 <= MOST_GRANTS
    }

    #[inline(always)]
    pub(super) fn take_granted(&mut self) {
        if !self.granted.is_empty() {
            self.take_granted_actions();
        }
    }

    #[inline(never)]
    fn take_granted_actions(&mut self) {
        let was_in_fight = std::mem::replace(&mut self.world.in_fight, true);
        while !self.granted.is_empty() {
            let (who, grant, prompted_by) = self.granted.remove(0);
            if !self.world.can_go_on(who) {
                continue;
            }
            self.note(who, Note::Granted(grant));
            match grant {
                Grant::Turn => {
                    self.world[who].set(flag::FLAT_FOOTED, false);
                    self.whole_turn(who, false);
                }
                Grant::Standard => self.act(who, Actions::STANDARD),
                Grant::Move => self.act(who, Actions::MOVE),
                Grant::Attack => self.single_attack(who, prompted_by),
            }
        }
        self.world.in_fight = was_in_fight;
    }

    fn single_attack(&mut self, who: Seat, prompted_by: Option<Seat>) {
        let Some(swing) = self.world.ready_swing(who) else { return };
        match prompted_by.filter(|&enemy| self.world.can_strike(who, enemy, swing.range)) {
            Some(enemy) => {
                let hand = self.hand(who);
                self.attack::<true>(who, enemy, swing, hand);
            }
            None => self.attack_with_each(who, std::slice::from_ref(swing)),
        }
    }
}
