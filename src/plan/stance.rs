//! Where a holder is worth asking, given what lies ahead, how many stand, and the points in its hand. These change
//! seldom, and they alone rule out `headshot if points > fights_left` for most of an adventure.

use std::sync::OnceLock;

use super::scene::Ahead;
use super::{Filter, Formula, Menu, Occasion, Offer, Profile, Purse, Station, whole};
use crate::scenario::system::{Moment, Variable};

/// The outlook that settles nothing, so that every rule is read in full.
pub const UNSETTLED: usize = 0;

#[derive(Debug)]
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

/// What a holder's stance depends on, besides its points.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// A scene's `outlook`, or `UNSETTLED`.
    pub outlook: usize,
    /// Those standing.
    pub allies: u32,
    pub foes: u32,
}

/// A side of this many or more is of no settled size.
const CROWD: u32 = 7;
const HEADCOUNTS: usize = ((CROWD + 1) * (CROWD + 1)) as usize;

impl Field {
    /// Before anyone is counted.
    pub const fn at(outlook: usize) -> Self {
        Self { outlook, allies: CROWD, foes: CROWD }
    }
}

type Tiers = Box<[OnceLock<Box<Stance>>]>;

/// One purse's stances, each worked out when it is first needed.
#[derive(Debug, Default)]
pub struct Stances {
    outlooks: Vec<Ahead>,
    /// Pools of this many points or more are taken to afford anything, until the price is looked at.
    plenty: usize,
    /// Whether any rule counts those standing.
    pub counts_heads: bool,
    known: Box<[OnceLock<Tiers>]>,
}

impl Stances {
    /// A scene's `outlook` counts from 1 in `outlooks`.
    pub fn new(outlooks: &[Ahead], stations: &[Station]) -> Self {
        // Within one scene, rules seldom tell larger pools apart, and each change of stance takes time.
        let plenty = if outlooks.len() > 1 { 12 } else { 3 };
        let mut rules = stations.iter().flat_map(|station| &station.menus).flat_map(|menu| &menu.rules);
        let counts_heads = rules.any(|rule| rule.condition.reads(|it| matches!(it, Variable::Foes | Variable::Allies)));
        let places = (outlooks.len() + 1) * if counts_heads { HEADCOUNTS } else { 1 };
        Self {
            outlooks: outlooks.to_vec(),
            plenty,
            counts_heads,
            known: (0..places).map(|_| OnceLock::new()).collect(),
        }
    }

    /// Pools of one tier have one stance.
    #[inline(always)]
    pub fn tier(&self, points: i32) -> usize {
        (points as usize).min(self.plenty)
    }
}

/// What a stance settles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled {
    ahead: Option<Ahead>,
    purse: usize,
    points: Option<u32>,
    allies: Option<u32>,
    foes: Option<u32>,
}

impl Settled {
    pub(super) const NOTHING: Self = Self { ahead: None, purse: 0, points: None, allies: None, foes: None };

    /// The highest `self.hp_share` at which a condition in a menu could hold; below 0 if it never can.
    pub(super) fn ceiling(self, menu: &Menu, condition: &Formula) -> f64 {
        let Some(ahead) = self.ahead else { return f64::INFINITY };
        let known = |name| match name {
            Variable::Points if menu.purse == self.purse => self.points,
            Variable::Allies => self.allies,
            Variable::Foes => self.foes,
            Variable::FightsLeft => Some(ahead.fights),
            Variable::FightsBeforeRest => Some(ahead.fights_before_rest),
            Variable::FightsBeforeSession => Some(ahead.fights_before_session),
            Variable::ChecksLeft => Some(ahead.checks),
            _ => None,
        };
        condition.ceiling(Variable::SelfHpShare, &|name| known(name).map(f64::from))
    }
}

impl Purse {
    #[inline(always)]
    pub fn stance<'p>(&'p self, profile: &Profile, field: Field, points: i32) -> &'p Stance {
        let stances = &self.stances;
        let heads = field.allies.min(CROWD) * (CROWD + 1) + field.foes.min(CROWD);
        let place = if stances.counts_heads { field.outlook * HEADCOUNTS + heads as usize } else { field.outlook };
        let tiers = stances.known[place].get_or_init(|| (0..=stances.plenty).map(|_| OnceLock::new()).collect());
        tiers[stances.tier(points)].get_or_init(|| self.work_out_stance(profile, field, points))
    }

    #[cold]
    fn work_out_stance(&self, profile: &Profile, field: Field, points: i32) -> Box<Stance> {
        let Stances { outlooks, plenty, counts_heads, .. } = &self.stances;
        let counted = |heads: u32| (*counts_heads && heads < CROWD).then_some(heads);
        let tier = self.stances.tier(points);
        let settled = Settled {
            ahead: field.outlook.checked_sub(1).map(|index| outlooks[index]),
            purse: self.index,
            points: (tier < *plenty).then_some(tier as u32),
            allies: counted(field.allies),
            foes: counted(field.foes),
        };
        let filters = [Filter::new(settled), Filter::new(settled)];
        let mut stance =
            Box::new(Stance { ruled: 0, affordable: 0, offered: 0, certain: [0; 2], turn_share: -1.0, filters });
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
