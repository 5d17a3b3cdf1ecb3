//! The second kind of turn, in which each action is paid for from a pool (P1, P2, P6, P8, P9).

use super::dice::DiceSource;
use super::facts::Asked;
use super::fighter::{Seat, flag};
use super::ground::{Chore, STEP};
use super::situation::{Belief, Situation};
use super::{Note, Trial, Watcher};
use crate::plan::{AbilityPlan, Budget, Purse, Throw, whole};
use crate::scenario::system::{BudgetAction, Cost, Moment, RollKind};
use crate::scenario::{Action, BudgetPrice, Posture, Reload, Stat};

/// The most actions in one turn, so that one priced at 0 still ends.
const MOST_ACTIONS: u32 = 200;

/// The budget turn under way.
#[derive(Clone, Copy, Default)]
pub struct BudgetTurn {
    pub who: Seat,
    pub actions: u32,
    ended: bool,
    dedicated: bool,
    /// In a dedicated turn: its kind of action, and how many have been paid for since the last free one.
    kind: Option<Kind>,
    paid_for: u32,
    had_complex: bool,
    /// The bits of the free abilities used.
    free_used: u64,
}

impl BudgetTurn {
    pub fn has_ended(&self) -> bool {
        self.ended
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Attack,
    Ability,
    Move,
    Other,
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    fn budget_of(&self, who: Seat) -> Option<(&'p Budget, &'p Purse)> {
        let profile = self.world[who].profile;
        profile.budget.as_ref().map(|budget| (budget, &profile.purses[budget.purse]))
    }

    pub(super) fn refill_budget(&mut self, who: Seat) {
        let Some((budget, purse)) = self.budget_of(who) else { return };
        self.world.turn = BudgetTurn { who, ..BudgetTurn::default() };
        let situation = Situation::at(Moment::TurnStart);
        let points = whole(budget.refill.value(&Asked::new(&self.world, who, Some(purse), &situation)));
        self.set_points(who, purse, if self.world[who].stands() { points } else { 0 });
    }

    /// A budget does not outlast its scene.
    pub(super) fn drop_budget(&mut self, who: Seat) {
        if let Some((_, purse)) = self.budget_of(who) {
            self.set_points(who, purse, 0);
        }
    }

    /// A check is a round of its own, and what the skill leaves can go on the roll.
    pub(super) fn budget_for_check(&mut self, who: Seat) {
        if let Some((budget, purse)) = self.budget_of(who) {
            self.refill_budget(who);
            self.earn(who, purse, -budget.price(Cost::Skill));
        }
    }

    pub(super) fn budget_turn(&mut self, who: Seat, budget: &'p Budget) {
        let goes_on = |trial: &Self| !trial.world.turn.ended && trial.world.can_go_on(who);
        while goes_on(self) {
            let spent = self.world[who].spent;
            // A dedicated turn has no room for a feint or any other second kind of action.
            if !self.world.turn.dedicated {
                self.offer_moment(who, Moment::BeforeAction);
            }
            // What was just paid for was an action itself, so the holder is asked again.
            if !goes_on(self) || self.world[who].spent == spent && !self.budget_action(who, budget) {
                break;
            }
            self.world.turn.actions += 1;
            if self.world.turn.actions >= MOST_ACTIONS {
                self.world.capped = true;
                break;
            }
        }
        if self.world.turn.dedicated {
            self.drop_budget(who);
        }
    }

    /// Takes the next action that the turn calls for. Returns false if there is none that can be paid for.
    fn budget_action(&mut self, who: Seat, budget: &'p Budget) -> bool {
        if self.world.can_stand_up(who) {
            return self.budget_chore(who, budget, Chore::StandUp);
        }
        if self.world.needs_second_wind(who) && self.pay_for(who, Kind::Ability, budget.price(Cost::Power)) {
            self.second_wind(who);
            return true;
        }
        let mut out_of_range = None;
        let mut next = 0;
        while let Some((index, ability)) = self.world.next_usable(who, next) {
            next = index + 1;
            if self.world.turn.free_used >> index & 1 == 1 || !self.world.has_call_for(who, ability) {
                continue;
            }
            if !self.world.has_target_for(who, ability) {
                if out_of_range.is_none() && self.would_pay_for(who, ability) {
                    out_of_range = Some(ability.written.range.unwrap_or(i32::MAX));
                }
            } else if self.budget_ability(who, budget, ability, index) {
                return true;
            }
        }
        let coup = budget.price(Cost::CoupDeGrace);
        if self.world[who].profile.written.finish_downed
            && self.can_pay_for(who, Kind::Other, coup)
            && let Some(victim) = self.choose_victim(who)
        {
            self.pay_for(who, Kind::Other, coup);
            self.execute(who, victim);
            return true;
        }
        if let Some(chore) = self.world.next_chore(who, out_of_range) {
            return self.budget_chore(who, budget, chore);
        }
        let Some(swing) = self.world.ready_swing(who) else { return false };
        let price = budget.price(if swing.two_handed { Cost::TwoHandedAttack } else { Cost::Attack });
        let attacks = self.world.has_enemy_within(who, swing.range) && self.pay_for(who, Kind::Attack, price);
        if attacks {
            self.attack_with_each(who, std::slice::from_ref(swing));
        }
        attacks
    }

    fn budget_ability(&mut self, who: Seat, budget: &Budget, ability: &'p AbilityPlan, index: usize) -> bool {
        let free = ability.written.action == Action::Free;
        let price = match ability.written.ap {
            BudgetPrice::Listed(Cost::Power) if free => 0,
            BudgetPrice::Listed(cost) => budget.price(cost),
            BudgetPrice::Points(points) => points,
        };
        let is_gratis = free && price == 0;
        let fits = !(ability.written.complex && self.world.turn.had_complex)
            && (is_gratis || self.can_pay_for(who, Kind::Ability, price));
        if !fits || !self.pay_ability_cost(who, ability) {
            return false;
        }
        if !is_gratis {
            self.pay_for(who, Kind::Ability, price);
        }
        self.world.turn.had_complex |= ability.written.complex;
        self.world.turn.free_used |= u64::from(free) << index;
        self.use_ability(who, ability);
        true
    }

    fn budget_chore(&mut self, who: Seat, budget: &Budget, chore: Chore) -> bool {
        let fighter = &self.world[who];
        let price = match chore {
            Chore::Close(range) => return self.budget_move(who, budget, range),
            Chore::Draw => budget.price(Cost::DrawWeapon),
            Chore::OpenDoor => budget.price(Cost::Door),
            Chore::Reload(Reload::Clip) => budget.price(Cost::ReloadClip),
            Chore::Reload(Reload::Complex) => budget.price(Cost::ReloadComplex),
            Chore::Reload(Reload::Cylinder) => return self.budget_cylinder(who, budget),
            Chore::StandUp => budget.price(match fighter.posture {
                Posture::Sitting => Cost::StandFromSitting,
                Posture::Kneeling => Cost::StandFromKneeling,
                _ => Cost::StandFromProne,
            }),
        };
        let paid = self.pay_for(who, Kind::Other, price);
        if paid {
            self.do_chore(who, chore);
        }
        paid
    }

    /// Loads as many shots as the points allow.
    fn budget_cylinder(&mut self, who: Seat, budget: &Budget) -> bool {
        let Some(ammunition) = self.world.usable_swings(who).first().and_then(|swing| swing.ammunition) else {
            return false;
        };
        let Some((_, purse)) = self.budget_of(who) else { return false };
        let (opening, each) = (budget.price(Cost::ReloadCylinder), budget.price(Cost::ReloadBullet));
        let affordable = (self.world.points(who, purse) - opening).checked_div(each).unwrap_or(i32::MAX);
        let shots = affordable.min(ammunition.shots as i32);
        let paid = shots > 0 && self.pay_for(who, Kind::Other, opening + each * shots);
        if paid {
            self.do_chore(who, Chore::Reload(Reload::Cylinder));
            *self.world.used_mut(who, ammunition.place) = ammunition.shots - shots as u32;
        }
        paid
    }

    fn budget_move(&mut self, who: Seat, budget: &Budget, range: i32) -> bool {
        let fighter = &self.world[who];
        let stealth = if fighter.profile.written.stealthy { budget.price(Cost::StealthFactor) } else { 1 };
        let factor = stealth.saturating_mul(1 + i32::from(fighter.has(flag::BLINDED)));
        self.walk(who, range, |trial, climbing| {
            let price = budget.price(if climbing { Cost::Climb } else { Cost::Move });
            trial.pay_for(who, Kind::Move, price.saturating_mul(factor))
        })
    }

    fn can_pay_for(&self, who: Seat, kind: Kind, price: i32) -> bool {
        let turn = &self.world.turn;
        let in_hand = self.budget_of(who).map_or(0, |(_, purse)| self.world.points(who, purse));
        turn.kind.is_none_or(|dedicated| dedicated == kind) && (turn.paid_for == 3 || price <= in_hand)
    }

    fn pay_for(&mut self, who: Seat, kind: Kind, price: i32) -> bool {
        let Some((_, purse)) = self.budget_of(who).filter(|_| self.can_pay_for(who, kind, price)) else { return false };
        let turn = &mut self.world.turn;
        let is_free = turn.paid_for == 3;
        if turn.dedicated {
            (turn.kind, turn.paid_for) = (Some(kind), (turn.paid_for + 1) % 4);
        }
        self.earn(who, purse, if is_free { 0 } else { -price });
        true
    }

    /// Returns whether it did any good.
    pub(super) fn budget_effect(&mut self, who: Seat, action: BudgetAction) -> bool {
        let own_turn = self.world[who].profile.budget.is_some() && self.world.turn.who == who;
        match action {
            BudgetAction::Hold => self.world.turn.ended |= own_turn,
            BudgetAction::Dedicate => self.world.turn.dedicated |= own_turn,
            BudgetAction::Overwatch => {
                self.world[who].set(flag::WATCHING, true);
                self.world.turn.ended |= own_turn;
            }
            BudgetAction::Feint => return self.feint(who),
            BudgetAction::CoupDeGrace => {
                let Some(victim) = self.world.helpless_in_reach(who).next() else { return false };
                self.execute(who, victim);
            }
        }
        true
    }

    /// The defender wins a tie.
    fn feint(&mut self, who: Seat) -> bool {
        let Some(enemy) = self.world.likely_target(who) else { return false };
        let [bluff, sense] = self.world.plan.feint_skills;
        let modifier = |seat, skill| self.world[seat].profile.skill(Some(skill)) + self.world[seat].bonus(Stat::Checks);
        let (own, theirs) = (modifier(who, bluff), modifier(enemy, sense));
        let natural = self.dice.d20(self.spare.next());
        let throw = Throw::new(natural, own, self.dice.d20(self.spare.next()) + theirs + 1, false);
        let mut roll =
            Situation { belief: Belief::OfEnemy, ..Situation::roll(RollKind::Check, who, Some(enemy), throw) };
        let won = self.roll::<true>(&mut roll, "feint", self.spare);
        self.world[who].set(flag::FEINTED, won);
        won
    }

    /// Lets those who watch the ground react to a step into their range, once in each turn (P8).
    pub(super) fn alert_watchers(&mut self, mover: Seat) {
        for watcher in self.world.seats(self.world.enemy_side(mover)) {
            let fighter = &self.world[watcher];
            if fighter.has(flag::WATCHING)
                && fighter.watched_at != self.world.now
                && self
                    .world
                    .ready_swing(watcher)
                    .is_some_and(|swing| self.world.can_strike(watcher, mover, swing.range))
            {
                self.world[watcher].watched_at = self.world.now;
                self.provoke(watcher, mover);
            }
        }
    }

    /// Lets enemies in reach react. With `heading`, only those that a step that way leaves behind do.
    pub(super) fn provoke_those_in_reach(&mut self, who: Seat, heading: Option<i32>) {
        if !self.world.can_provoke(who) {
            return;
        }
        for enemy in self.world.seats(self.world.enemy_side(who)) {
            let reach = self.world[enemy].profile.written.reach;
            let leaves =
                |heading: i32| (self.world[who].position + heading * STEP - self.world[enemy].position).abs() > reach;
            if self.world.can_strike(enemy, who, reach)
                && heading.is_none_or(leaves)
                && self.world.ready_swing(enemy).is_some()
            {
                self.provoke(enemy, who);
            }
        }
    }

    fn provoke(&mut self, enemy: Seat, who: Seat) {
        if self.world.can_go_on(enemy) && self.world.wants(enemy, crate::plan::Occasion::of(Moment::Provoked)) {
            self.note(who, Note::Does("leaves an opening"));
            self.ask(enemy, &mut Situation { other: Some(who), ..Situation::at(Moment::Provoked) }, &mut 0);
        }
    }
}
