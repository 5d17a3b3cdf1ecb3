//! A d20 on which points can be spent (G1 to G7). At each timing the roller is asked, then its allies, then the one
//! attacked, then its other enemies.

use super::dice::{DiceSource, Hand};
use super::effect::Spender;
use super::fighter::{Fighter, Seat};
use super::lasting::Source;
use super::situation::{Situation, Stake};
use super::spend::Choice;
use super::{Event, Note, Trial, Watcher};
use crate::plan::{OPEN, Occasion, Throw, roll_amount, whole};
use crate::scenario::Side;
use crate::scenario::system::{Moment, RollKind, Timing, Verb};

/// A spend on a roll that is not yet settled.
#[derive(Clone, Copy)]
pub struct Purchase<'p> {
    choice: Choice<'p>,
    before: Throw,
    after: Throw,
}

/// The branch of a roll's hand that its spends roll with.
const SPENDS: u64 = 8;

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    /// Plays out a roll whose die has been drawn. Returns whether it succeeded.
    /// It must be `WARY` wherever anyone holds points.
    #[inline(always)]
    pub(super) fn roll<const WARY: bool>(&mut self, roll: &mut Situation<'p>, about: &'p str, hand: Hand) -> bool {
        let heeded = WARY && self.world.has_points && self.is_heeded(roll);
        self.put_to_table(roll, about, hand, heeded);
        if heeded {
            self.settle(roll);
        }
        roll.throw.succeeds()
    }

    #[inline(always)]
    fn is_heeded(&self, roll: &Situation) -> bool {
        let (world, side) = (&self.world, self.world[roll.roller].side);
        world.wants(roll.roller, roll.occasion(Moment::OwnRoll))
            || world.team(side).listening & roll.occasion(Moment::AllyRoll).bit() != 0
            || world.team(side.other()).listening & roll.occasion(Moment::EnemyRoll).bit() != 0
            || roll.other.is_some_and(|other| world.wants(other, roll.occasion(Moment::Attacked)))
    }

    /// Shows the roll and, if it is `heeded`, lets everyone have their say; then it must be settled.
    #[inline(always)]
    pub(super) fn put_to_table(&mut self, roll: &mut Situation<'p>, about: &'p str, hand: Hand, heeded: bool) {
        if heeded {
            self.consult(roll, about, hand);
        } else {
            self.show(roll, about);
        }
        self.watcher.see(Event::Settled { who: self.id(roll.roller), kind: roll.kind, throw: roll.throw });
    }

    #[inline(always)]
    fn show(&mut self, roll: &Situation<'p>, about: &'p str) {
        let (who, other) = (self.id(roll.roller), roll.other.map(|other| self.id(other)));
        self.watcher.see(Event::Rolled { who, kind: roll.kind, other, about, throw: roll.throw });
    }

    #[inline(always)]
    fn consult(&mut self, roll: &mut Situation<'p>, about: &'p str, hand: Hand) {
        roll.first_purchase = self.purchases.len();
        // Put back when the roll is settled, so that whether anyone was asked changes no later die.
        roll.outer_spare = std::mem::replace(&mut self.spare, hand.branch(SPENDS));
        let (roller, side) = (roll.roller, self.world[roll.roller].side);
        let defender = roll.other.filter(|_| matches!(roll.kind, RollKind::Attack | RollKind::Confirm));
        if let (RollKind::Attack, Some(defender)) = (roll.kind, defender) {
            self.narrow_filter(roller, defender, Moment::OwnRoll, roll);
            self.narrow_filter(defender, roller, Moment::Attacked, roll);
        }
        let (mut onlookers, mut shown) = ([None; 2], false);
        for &timing in &self.world.plan.timings {
            if timing != Timing::BeforeRoll && !std::mem::replace(&mut shown, true) {
                self.show(roll, about);
            }
            self.ask_on_roll(roller, Moment::OwnRoll, timing, roll);
            if self.world.plan.has_onlookers {
                self.ask_onlookers(side, Moment::AllyRoll, timing, roll, &mut onlookers[0]);
            }
            if let Some(defender) = defender.filter(|&defender| self.world[defender].can_act()) {
                self.ask_on_roll(defender, Moment::Attacked, timing, roll);
            }
            if self.world.plan.has_onlookers {
                self.ask_onlookers(side.other(), Moment::EnemyRoll, timing, roll, &mut onlookers[1]);
            }
        }
        if !shown {
            self.show(roll, about);
        }
    }

    #[inline(always)]
    fn narrow_filter(&mut self, holder: Seat, enemy: Seat, moment: Moment, roll: &Situation) {
        let role = usize::from(moment != Moment::OwnRoll);
        if std::ptr::eq(self.world[holder].filters[role], &OPEN) {
            self.world.refresh_interest(holder);
        }
        let need = roll.throw.need() + self.world[enemy].error;
        let Fighter { filters, profile, .. } = &self.world[holder];
        if filters[role].is_unknown(need) {
            filters[role].learn(profile.station(Occasion::ATTACKS[role]), need, self.world.plan.doubt, role == 0);
        }
    }

    /// Only one onlooker on each side spends on a roll: `spender`, once there is one.
    #[inline(never)]
    fn ask_onlookers(
        &mut self,
        side: Side,
        moment: Moment,
        timing: Timing,
        roll: &mut Situation<'p>,
        spender: &mut Option<Seat>,
    ) {
        let occasion = roll.occasion(moment);
        // The rolls of the dying after a loss are left alone (B7).
        if self.world.team(side).listening & occasion.bit() == 0 || self.world.over && self.world.in_fight {
            return;
        }
        for holder in self.world.seats(side) {
            let may = holder != roll.roller && spender.is_none_or(|spender| spender == holder);
            if may && self.world[holder].can_act() && self.ask_on_roll(holder, moment, timing, roll) {
                *spender = Some(holder);
            }
        }
        if !self.world.seats(side).any(|holder| self.world.wants(holder, occasion)) {
            self.world.team_mut(side).listening &= !occasion.bit();
        }
    }

    /// Returns whether the holder spent.
    #[inline(always)]
    fn ask_on_roll(&mut self, holder: Seat, moment: Moment, timing: Timing, roll: &mut Situation<'p>) -> bool {
        let occasion = roll.occasion(moment);
        self.world.wants(holder, occasion) && self.offer_roll(holder, occasion, timing, roll)
    }

    #[inline(never)]
    fn offer_roll(&mut self, holder: Seat, occasion: Occasion, timing: Timing, roll: &mut Situation<'p>) -> bool {
        let mut done = 0;
        for menu in self.world[holder].profile.station(occasion).menus.iter().filter(|menu| menu.timing == timing) {
            // A spend has one timing, so it cannot have been taken on this roll before.
            while let Some(choice) = self.world.choose(holder, menu, roll, done) {
                done |= choice.offer.bit;
                self.buy(&choice, roll);
                if menu.takes_one {
                    break;
                }
            }
        }
        done != 0
    }

    #[inline(never)]
    fn buy(&mut self, choice: &Choice<'p>, roll: &mut Situation<'p>) {
        self.pay(choice);
        let Choice { holder, purse, offer, amount, .. } = *choice;
        let spender = Spender { holder, purse, amount, unneeded: false, source: Source::Spend(offer.label) };
        let wants_success = self.world[holder].side == self.world[roll.roller].side;
        let before = roll.throw;
        for effect in &offer.on_roll {
            if !self.applies(&effect.condition, spender, roll) {
                continue;
            }
            let number = match (roll_amount(&effect.verb), &effect.verb) {
                (Some(amount), _) => whole(self.evaluate(amount, spender, roll)),
                (None, Verb::Dodge(_)) => self.dodge_roll(holder, roll),
                (None, Verb::Reroll(_)) if !roll.taken => {
                    let natural = self.dice.d20(self.spare.next());
                    self.note(roll.roller, Note::Rerolled(natural));
                    natural
                }
                (None, _) => roll.throw.natural,
            };
            roll.throw.change(&effect.verb, number, &offer.common, wants_success);
            roll.rerolled |= matches!(effect.verb, Verb::Reroll(_));
            roll.taken |= matches!(effect.verb, Verb::SetDie(_));
        }
        if offer.common.carry_to_confirm {
            roll.carried_bonus += roll.throw.modifier - before.modifier;
        }
        self.purchases.push(Purchase { choice: *choice, before, after: roll.throw });
    }

    /// The d20 of a dodge with its modifiers. It has no target number, so a player aims to beat an average attack.
    #[inline(never)]
    fn dodge_roll(&mut self, who: Seat, attack: &Situation<'p>) -> i32 {
        let hand = Hand::new(self.spare.next());
        let target = (21 - attack.throw.need()).max(10) + 1;
        let throw = Throw::new(self.dice.d20(hand.for_d20()), self.world[who].every_d20(), target, false);
        let mut dodge = Situation::roll(RollKind::Dodge, who, Some(attack.roller), throw);
        dodge.stake = Stake::Damage(self.world.stake_damage(attack));
        self.roll::<true>(&mut dodge, "", hand);
        dodge.throw.total()
    }

    /// Judges each spend on a roll (G6), carries out what waited for the result, and hands out what the roll earns.
    #[inline(never)]
    pub(super) fn settle(&mut self, roll: &mut Situation<'p>) {
        let side = self.world[roll.roller].side;
        // The roll as it stands without the spends found wasted so far: of two that each would have done, one helped.
        let mut lean = roll.throw;
        for index in roll.first_purchase..self.purchases.len() {
            let Purchase { choice, before, after } = self.purchases[index];
            let wants_success = self.world[choice.holder].side == side;
            let unaided = lean.without(&before, &after);
            let turned =
                |with: Throw, without: Throw| with.succeeds() == wants_success && without.succeeds() != wants_success;
            let turned_confirmation = roll.confirmation.is_some_and(|confirm| {
                let carried = if choice.offer.common.carry_to_confirm { after.modifier - before.modifier } else { 0 };
                let moved = before.target - after.target + carried;
                turned(confirm, confirm.with_target_moved(moved))
                    || wants_success && confirm.succeeds() && after.natural > before.natural
            });
            let grade = |throw| self.world.grade_of_death_save(roll.roller, throw);
            let bettered = roll.kind == RollKind::DeathSave
                && grade(lean) != grade(unaided)
                && wants_success == (grade(lean) > grade(unaided));
            let helped = !roll.foiled && (turned(lean, unaided) || turned_confirmation || bettered);
            if !helped && unaided.succeeds() == lean.succeeds() {
                lean = unaided;
            }
            if !helped || !choice.offer.effects.is_empty() || !choice.offer.earnings.is_empty() {
                let unneeded = roll.succeeded() && roll.throw.without(&before, &after).succeeds();
                self.follow_through(&choice, roll, helped, unneeded);
            }
        }
        self.purchases.truncate(roll.first_purchase);
        if self.world.plan.earns_on_rolls {
            self.collect_on_roll(roll);
        }
        self.spare = roll.outer_spare;
    }

    #[inline(never)]
    fn collect_on_roll(&mut self, roll: &mut Situation<'p>) {
        let side = self.world[roll.roller].side;
        let attacked = roll.other.filter(|_| matches!(roll.kind, RollKind::Attack | RollKind::Confirm));
        for moment in [Moment::OwnRoll, Moment::AllyRoll, Moment::Attacked, Moment::EnemyRoll] {
            let holders = match moment {
                Moment::OwnRoll => roll.roller..roll.roller + 1,
                Moment::AllyRoll => self.world.seats(side),
                Moment::Attacked => attacked.map_or(0..0, |seat| seat..seat + 1),
                _ => self.world.seats(side.other()),
            };
            let mut shared_done = 0;
            for holder in holders {
                if self.world[holder].lives() && (moment == Moment::OwnRoll || holder != roll.roller) {
                    let earnings = &self.world[holder].profile.station(roll.occasion(moment)).earnings;
                    self.collect(holder, earnings, roll, &mut shared_done);
                }
            }
        }
    }
}
