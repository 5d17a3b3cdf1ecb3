//! Where a holder is worth asking, given what lies ahead and the points in its hand. A rule such as
//! `headshot if points > fights_left` is settled by those alone for most of an adventure.

use std::sync::OnceLock;

use super::scene::Ahead;
use super::{Filter, Formula, Menu, Occasion, Offer, Profile, Purse, whole};
use crate::scenario::system::{Moment, Variable};

/// The outlook that settles nothing, so that every rule is read in full.
pub const UNSETTLED: usize = 0;

#[derive(Debug, Default)]
pub struct Stance {
    /// The occasions at which a rule could fire or something be earned.
    pub ruled: u64,
    /// The bits of the spends that could be paid for.
    pub affordable: u64,
    /// The occasions at which any of those is offered, and those in `ruled`.
    pub offered: u64,
    /// The bits of the spends that are sure to be possible, for someone who has spent nothing, on an own attack roll
    /// and on one against the holder.
    pub certain: [u64; 2],
    /// With more than this share of its hit points, the holder has nothing to do as its turn starts.
    pub turn_share: f32,
    /// For the same two rolls. They cover the holder's other purses too.
    pub filters: [Filter; 2],
}

/// One purse's stances, each worked out when it is first needed.
#[derive(Debug, Default)]
pub struct Stances {
    outlooks: Vec<Ahead>,
    /// Pools of this many points or more are taken to afford anything, until the price is looked at.
    plenty: usize,
    known: Box<[OnceLock<Box<Stance>>]>,
}

impl Stances {
    /// A scene's `outlook` counts from 1 in `outlooks`.
    pub fn new(outlooks: &[Ahead]) -> Self {
        // Within one scene, rules seldom tell larger pools apart, and each change of stance takes time.
        let plenty = if outlooks.len() > 1 { 12 } else { 3 };
        let known = (0..(outlooks.len() + 1) * (plenty + 1)).map(|_| OnceLock::new()).collect();
        Self { outlooks: outlooks.to_vec(), plenty, known }
    }

    /// Pools of one tier have one stance.
    #[inline(always)]
    pub fn tier(&self, points: i32) -> usize {
        (points as usize).min(self.plenty)
    }
}

/// What a stance settles.
#[derive(Clone, Copy)]
pub struct Settled {
    ahead: Option<Ahead>,
    purse: usize,
    points: Option<usize>,
}

impl Settled {
    /// The highest `self.hp_share` at which a condition in a menu could hold; below 0 if it never can.
    pub(super) fn ceiling(self, menu: &Menu, condition: &Formula) -> f64 {
        let Some(ahead) = self.ahead else { return f64::INFINITY };
        condition.ceiling(Variable::SelfHpShare, &|name| match name {
            Variable::Points if menu.purse == self.purse => self.points.map(|points| points as f64),
            Variable::FightsLeft => Some(ahead.fights.into()),
            Variable::FightsBeforeRest => Some(ahead.fights_before_rest.into()),
            Variable::FightsBeforeSession => Some(ahead.fights_before_session.into()),
            Variable::ChecksLeft => Some(ahead.checks.into()),
            _ => None,
        })
    }
}

impl Purse {
    #[inline(always)]
    pub fn stance<'p>(&'p self, profile: &Profile, outlook: usize, points: i32) -> &'p Stance {
        let stances = &self.stances;
        stances.known[outlook * (stances.plenty + 1) + stances.tier(points)]
            .get_or_init(|| self.work_out_stance(profile, outlook, points))
    }

    pub fn settled(&self, outlook: usize, points: i32) -> Settled {
        let Stances { outlooks, plenty, .. } = &self.stances;
        Settled {
            ahead: outlook.checked_sub(1).map(|index| outlooks[index]),
            purse: self.index,
            points: Some(points as usize).filter(|points| points < plenty),
        }
    }

    #[cold]
    fn work_out_stance(&self, profile: &Profile, outlook: usize, points: i32) -> Box<Stance> {
        let (settled, tier) = (self.settled(outlook, points), self.stances.tier(points));
        let mut stance = Box::new(Stance { turn_share: -1.0, ..Stance::default() });
        for occasion in Occasion::all() {
            let station = profile.station(occasion);
            let earns = station.earnings.iter().any(|earning| earning.purse == self.index);
            let mut ceiling = if earns { f64::INFINITY } else { -1.0 };
            for menu in station.menus.iter().filter(|menu| menu.purse == self.index) {
                let affordable = |offer: &Offer| offer.least_cost.min(self.stances.plenty) <= tier;
                for offer in menu.offers.iter().filter(|offer| affordable(offer)) {
                    stance.affordable |= offer.bit;
                    stance.offered |= occasion.bit();
                    if let Some(role) = Occasion::ATTACKS.iter().position(|&attack| attack == occasion) {
                        stance.certain[role] |=
                            if offer.sure_price.is_some_and(|it| it <= tier) { offer.bit } else { 0 };
                    }
                }
                let rules = menu.rules.iter().filter(|rule| affordable(&menu.offers[rule.offer]));
                ceiling = rules.map(|rule| settled.ceiling(menu, &rule.condition)).fold(ceiling, f64::max);
            }
            stance.ruled |= if ceiling >= 0.0 { occasion.bit() } else { 0 };
            if occasion == Occasion::of(Moment::TurnStart) {
                // With room for the rounding of `f32`.
                stance.turn_share = (ceiling * 1.0001) as f32;
            }
        }
        stance.offered |= stance.ruled;
        stance
    }
}

impl Offer {
    pub(super) fn work_out_prices(&mut self) {
        let least = self.cost.knowing(&|name| (name == Variable::Amount).then_some(1.0));
        self.least_cost = least.constant().map_or(0, |cost| whole(cost).max(0) as usize);
        let untouched = |name| matches!(name, Variable::Rerolled | Variable::Taken).then_some(0.0);
        let is_sure = self.requires.knowing(&untouched).always_holds()
            && self.limits.iter().all(|(_, most)| *most > 0)
            && !(self.max_amount.is_some() || self.only_lasting || self.dodges);
        self.sure_price = self.cost.constant().filter(|cost| is_sure && !cost.is_nan()).map(|it| it.ceil() as usize);
    }
}
