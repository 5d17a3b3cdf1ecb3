//! Asking a holder's policy, and paying for what it chooses.

use super::dice::DiceSource;
use super::facts::Asked;
use super::fighter::{Seat, flag};
use super::lasting::Source;
use super::situation::Situation;
use super::{Event, Trial, Watcher, World};
use crate::plan::{EarningPlan, Formula, Menu, Occasion, Offer, Purse, Slot, truth, whole};
use crate::scenario::Side;
use crate::scenario::system::{Moment, Variable};

/// A spend that a holder has settled on.
#[derive(Clone, Copy)]
pub struct Choice<'p> {
    pub holder: Seat,
    pub purse: &'p Purse,
    pub offer: &'p Offer,
    pub amount: i32,
    pub price: i32,
    /// Whether it counts toward its limits.
    limited: bool,
    rule: usize,
}

impl<'p> Asked<'_, 'p> {
    /// The spend as it could be taken now, if it is legal and affordable; `wanted` is the rule's AMOUNT.
    /// The menu's `limit_on_all` has been looked at.
    #[inline(always)]
    fn terms(&mut self, purse: &'p Purse, offer: &'p Offer, wanted: i32) -> Option<Choice<'p>> {
        let (world, holder, situation) = (self.world, self.holder, self.situation);
        self.amount = 0;
        if let Some(price) = offer.plain_price {
            let choice = Choice { holder, purse, offer, amount: 0, price, limited: true, rule: 0 };
            return (price <= world.points(holder, purse)).then_some(choice);
        }
        let limited = !offer.limits.is_empty() && offer.limit_if.holds(self);

        if limited && offer.limits.iter().any(|&limit| world.has_reached(holder, limit))
            || offer.rerolls && situation.taken
            || offer.dodges && situation.feinted
            || !offer.requires.holds(self)
            || offer.only_lasting && world.is_under(holder, Source::Spend(offer.label))
        {
            return None;
        }
        let points = world.points(holder, purse);
        if let Some(most) = &offer.max_amount {
            self.amount = wanted.min(whole(most.value(self)));
            self.lower_amount(offer, points);
            if self.amount < 1 {
                return None;
            }
        }
        let price = self.price(offer).filter(|&price| price <= points)?;
        Some(Choice { holder, purse, offer, amount: self.amount, price, limited, rule: 0 })
    }

    #[inline(always)]
    fn price(&self, offer: &Offer) -> Option<i32> {
        let price = offer.cost.value(self);
        (!price.is_nan()).then(|| whole(price).max(0))
    }

    /// Lowers the amount to the most that can be paid for.
    #[inline(always)]
    fn lower_amount(&mut self, offer: &Offer, points: i32) {
        if matches!(offer.cost, Formula::Variable(Variable::Amount)) {
            self.amount = self.amount.min(points);
            return;
        }
        let (mut affordable, mut too_much) = (0, self.amount + 1);
        while too_much - affordable > 1 {
            let fits = self.price(offer).is_some_and(|price| price <= points);
            *(if fits { &mut affordable } else { &mut too_much }) = self.amount;
            self.amount = (affordable + too_much) / 2;
        }
        self.amount = affordable;
    }
}

impl<'p> World<'p> {
    /// The first rule that names a legal, affordable spend not among `done`, and whose condition holds.
    #[inline(always)]
    pub fn choose(&mut self, holder: Seat, menu: &'p Menu, situation: &Situation<'p>, done: u64) -> Option<Choice<'p>> {
        let open = menu.spends & self[holder].affordable & !done;
        if open == 0 || menu.limit_on_all.is_some_and(|limit| self.has_reached(holder, limit)) {
            return None;
        }
        if open & self.team(self[holder].side).unseen != 0 {
            self.note_possible(holder, menu, situation, open);
        }
        let purse = &self[holder].profile.purses[menu.purse];
        let mut asked = Asked { timing: menu.timing, ..Asked::new(self, holder, Some(purse), situation) };
        let rules = if situation.moment == Moment::OwnRoll { menu.shortlist(&asked.view()) } else { &menu.rules };
        for rule in rules {
            let offer = &menu.offers[rule.offer];
            (asked.offer, asked.amount) = (Some(offer), 0);
            // A condition usually fails, so it goes first, unless it has to know the amount.
            let has_amount = offer.max_amount.is_some();
            if offer.bit & open == 0 || !has_amount && !rule.condition.holds(&asked) {
                continue;
            }
            let wanted = rule.amount.as_ref().map_or(i32::MAX, |amount| whole(amount.value(&asked)));
            if let Some(choice) = asked.terms(purse, offer, wanted)
                && (!has_amount || rule.condition.holds(&asked))
            {
                return Some(Choice { rule: rule.label, ..choice });
            }
        }
        None
    }

    /// Whether asking at a moment that is no roll could come to anything, which is quicker to tell than to ask.
    #[inline(always)]
    fn has_business(&self, holder: Seat, situation: &Situation<'p>) -> bool {
        let fighter = &self[holder];
        let station = fighter.profile.station(Occasion::of(situation.moment));
        let could_fire = |menu: &Menu| {
            let asked = Asked::new(self, holder, Some(&fighter.profile.purses[menu.purse]), situation);
            menu.rules.iter().any(|rule| menu.offers[rule.offer].max_amount.is_some() || rule.condition.holds(&asked))
        };
        station.spends & fighter.affordable & self.team(fighter.side).unseen != 0
            || !station.earnings.is_empty()
            || station.menus.iter().any(could_fire)
    }

    /// Looks at the `open` spends that have not yet been possible in this trial.
    #[inline(never)]
    fn note_possible(&mut self, holder: Seat, menu: &'p Menu, situation: &Situation<'p>, open: u64) {
        let (side, purse) = (self[holder].side, &self[holder].profile.purses[menu.purse]);
        let mut asked = Asked { timing: menu.timing, ..Asked::new(self, holder, Some(purse), situation) };
        let (unseen, mut possible) = (open & self.team(side).unseen, 0);
        for offer in menu.offers.iter().filter(|offer| offer.bit & unseen != 0) {
            asked.offer = Some(offer);
            possible |= asked.terms(purse, offer, i32::MAX).map_or(0, |_| offer.bit);
        }
        self.team_mut(side).unseen &= !possible;
    }

    #[inline(always)]
    fn has_reached(&self, holder: Seat, (slot, most): (Slot, i32)) -> bool {
        self.count(holder, slot) >= most && self.binds(slot)
    }
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    #[inline(always)]
    pub(super) fn pay(&mut self, choice: &Choice<'p>) {
        let Choice { holder, purse, offer, amount, price, .. } = *choice;
        let left = self.world.points(holder, purse) - price;
        let is_first = !self.world[holder].has(flag::HAS_SPENT);
        self.world[holder].flags |= flag::HAS_SPENT;
        if !self.world.put_points(holder, purse, left) && is_first {
            self.world.refresh_interest(holder);
        }
        self.world[holder].spent += price as u64;
        self.world.team_mut(self.world[holder].side).taken |= offer.bit;
        for &(slot, _) in offer.limits.iter().filter(|_| choice.limited) {
            if self.world.binds(slot) {
                self.world.raise_count(holder, slot);
            }
        }
        self.watcher.see(Event::Spent {
            who: self.id(holder),
            spend: offer.label,
            rule: choice.rule,
            amount,
            paid: price,
            left,
        });
    }

    /// Carries out the effects that don't change a roll, and what is earned by the spend. `helped` says whether it
    /// has already done some good, and `unneeded` is what its effects read by that name.
    pub(super) fn follow_through(
        &mut self,
        choice: &Choice<'p>,
        situation: &mut Situation<'p>,
        helped: bool,
        unneeded: bool,
    ) {
        let Choice { holder, purse, offer, amount, .. } = *choice;
        let spender = super::effect::Spender { holder, purse, amount, unneeded, source: Source::Spend(offer.label) };
        if !(self.carry_out(&offer.effects, spender, situation) | helped) {
            if situation.moment == Moment::Cast && !offer.on_roll.is_empty() {
                self.raised_dcs.push(*choice);
            } else {
                self.waste(choice);
            }
        }
        self.collect(holder, &offer.earnings, situation, &mut 0);
    }

    pub(super) fn waste(&mut self, choice: &Choice<'p>) {
        self.outcome.points_wasted +=
            if self.world[choice.holder].side == Side::Party { choice.price as u64 } else { 0 };
        self.watcher.see(Event::Wasted { who: self.id(choice.holder), spend: choice.offer.label });
    }

    /// `shared_done` holds the systems whose shared pool has had its earnings at this moment.
    #[inline(always)]
    pub(super) fn collect(
        &mut self,
        holder: Seat,
        earnings: &'p [EarningPlan],
        situation: &mut Situation<'p>,
        shared_done: &mut u32,
    ) {
        let done_before = *shared_done;
        for earning in earnings {
            let purse = &self.world[holder].profile.purses[earning.purse];
            let source = Source::Earning(purse.system as u8, earning.number);
            let spender = super::effect::Spender { holder, purse, amount: 0, unneeded: false, source };
            if done_before >> purse.system & 1 == 0 && truth(self.evaluate(&earning.condition, spender, situation)) {
                *shared_done |= u32::from(purse.shared) << purse.system;
                self.carry_out(&earning.effects, spender, situation);
            }
        }
    }

    /// A moment that is no roll, for one holder: its earnings, then its spends, each at most once.
    #[inline(never)]
    pub(super) fn ask(&mut self, holder: Seat, situation: &mut Situation<'p>, shared_done: &mut u32) {
        let moment = situation.moment;
        let station = self.world[holder].profile.station(Occasion::of(moment));
        // Actions bought in the middle of another wait for its end.
        let is_between_actions = moment >= Moment::TurnStart;
        self.collect(holder, &station.earnings, situation, shared_done);
        let mut done = 0;
        for menu in &station.menus {
            while self.may_spend(holder, situation)
                && let Some(choice) = self.world.choose(holder, menu, situation, done)
            {
                done |= choice.offer.bit;
                self.pay(&choice);
                self.follow_through(&choice, situation, false, false);
                if is_between_actions {
                    self.take_granted();
                }
                if done & menu.spends == menu.spends {
                    break;
                }
            }
        }
        if is_between_actions {
            self.take_granted();
        }
    }

    /// G7.
    #[inline(always)]
    fn may_spend(&self, holder: Seat, situation: &Situation) -> bool {
        let world = &self.world;
        match situation.moment {
            _ if situation.changes.goes_ahead => false,
            Moment::WouldDie | Moment::Hindered => true,
            Moment::BeforeAction => world.can_go_on(holder) && !world.turn.has_ended(),
            Moment::EnemyTurn | Moment::Provoked => {
                world.can_go_on(holder) && situation.other.is_none_or(|it| world[it].stands())
            }
            Moment::Cast | Moment::AfterCast | Moment::Ability | Moment::Damaged | Moment::EnemyFelled => {
                world[holder].can_act()
            }
            moment if moment.is_between_scenes() => world[holder].can_act(),
            _ => world.can_go_on(holder),
        }
    }

    /// A moment that is no roll, for each living holder on a side in the order of the file.
    #[inline(never)]
    pub(super) fn ask_side(&mut self, side: Side, situation: &mut Situation<'p>) {
        let occasion = Occasion::of(situation.moment);
        if self.world.team(side).listening & occasion.bit() == 0 {
            return;
        }
        self.world.team_mut(side).listening &= !occasion.bit();
        let mut shared_done = 0;
        for holder in self.world.seats(side) {
            if self.world.wants(holder, occasion) && self.world[holder].lives() {
                if !W::SKIMS || self.world.has_business(holder, situation) {
                    self.ask(holder, situation, &mut shared_done);
                }
                if self.world.wants(holder, occasion) {
                    self.world.team_mut(side).listening |= occasion.bit();
                }
            }
        }
    }

    /// Whether the holder pays for the one thing that a moment is for.
    #[inline(always)]
    pub(super) fn goes_ahead(&mut self, holder: Seat, moment: Moment) -> bool {
        self.goes_ahead_with(holder, Situation::at(moment))
    }

    #[inline(always)]
    pub(super) fn goes_ahead_with(&mut self, holder: Seat, mut situation: Situation<'p>) -> bool {
        if self.world.wants(holder, Occasion::of(situation.moment)) {
            self.ask(holder, &mut situation, &mut 0);
        }
        situation.changes.goes_ahead
    }
}
