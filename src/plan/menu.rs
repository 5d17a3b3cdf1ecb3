//! What one holder can spend and earn at each occasion, with everything that the occasion fixes folded in.

use super::odds::OddsMemo;
use super::shortlist::Shortlists;
use super::stance::Stances;
use super::{Formula, Slot};
use crate::notation::Word;
use crate::scenario::system::{Common, Cost, Moment, Receiver, RollKind, Timing, Verb};

/// A moment, and for a roll its kind. There are fewer than 64, so a set of them is one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occasion(u8);

impl Occasion {
    const KINDS: usize = RollKind::ALL.len();
    const ROLL_MOMENTS: usize = Moment::EnemyRoll as usize + 1;
    pub const COUNT: usize = Self::ROLL_MOMENTS * (Self::KINDS - 1) + Moment::ALL.len();

    /// An own attack roll, and one against the holder.
    pub const ATTACKS: [Self; 2] =
        [Self::roll(Moment::OwnRoll, RollKind::Attack), Self::roll(Moment::Attacked, RollKind::Attack)];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub const fn roll(moment: Moment, kind: RollKind) -> Self {
        Self((moment as usize * Self::KINDS + kind as usize) as u8)
    }

    /// For a moment that is not a roll.
    pub const fn of(moment: Moment) -> Self {
        Self((Self::ROLL_MOMENTS * (Self::KINDS - 1) + moment as usize) as u8)
    }

    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// All that one combatant has at one occasion.
#[derive(Debug, Default)]
pub struct Station {
    /// One for each system and timing, the earliest timing first.
    pub menus: Vec<Menu>,
    pub earnings: Vec<EarningPlan>,
    /// The bits of all the menus' spends.
    pub spends: u64,
}

impl Station {
    pub fn is_used(&self) -> bool {
        self.spends != 0 || !self.earnings.is_empty()
    }
}

#[derive(Debug)]
pub struct Menu {
    /// An index into the profile's purses.
    pub purse: usize,
    pub timing: Timing,
    pub offers: Vec<Offer>,
    /// The policy's rules that name one of the offers and can hold here.
    pub rules: Vec<RulePlan>,
    pub(super) shortlists: Shortlists,
    /// A limit that binds every one of the offers.
    pub limit_on_all: Option<(Slot, i32)>,
    /// Whether taking one offer rules out the rest.
    pub takes_one: bool,
    pub spends: u64,
}

#[derive(Clone, Debug)]
pub struct RulePlan {
    pub offer: usize,
    pub amount: Option<Formula>,
    pub condition: Formula,
    /// An index into the labels' rules.
    pub label: usize,
}

/// A spend at one occasion.
#[derive(Debug)]
pub struct Offer {
    /// Its bit among all the spends in play.
    pub bit: u64,
    /// An index into the labels' spends.
    pub label: usize,
    pub cost: Formula,
    /// Its price, where that is fixed and nothing but the menu's `limit_on_all` could rule it out.
    pub plain_price: Option<i32>,
    /// No pool smaller than this can pay for it.
    pub least_cost: usize,
    /// Its price, where nothing but a limit that has been reached could rule it out on a roll that no spend has touched.
    pub sure_price: Option<usize>,
    pub max_amount: Option<Formula>,
    pub requires: Formula,
    pub limits: Vec<(Slot, i32)>,
    pub limit_if: Formula,
    /// The effects that change the roll, or for a spell the save, that the spend is made on.
    pub on_roll: Vec<EffectPlan>,
    /// The rest, or at a moment that is no roll, all of them.
    pub effects: Vec<EffectPlan>,
    /// What the holder earns for taking it.
    pub earnings: Vec<EarningPlan>,
    pub rerolls: bool,
    pub dodges: bool,
    /// Whether all that it gives is lasting, so that there is no sense in it while it lasts.
    pub only_lasting: bool,
    pub common: Common,
    /// Present where its odds depend on nothing but the roll.
    pub memo: Option<OddsMemo>,
}

#[derive(Debug)]
pub struct EffectPlan {
    pub condition: Formula,
    /// A counter is its slot's index, a dodge is 1 if it replaces AC, and an immunity is its bit or 0 for the worst.
    pub verb: Verb<Formula>,
    pub to: Receiver,
}

#[derive(Debug)]
pub struct EarningPlan {
    /// Its place among its system's earnings.
    pub number: u8,
    pub purse: usize,
    pub condition: Formula,
    pub effects: Vec<EffectPlan>,
}

/// One combatant's share in one system's pool.
#[derive(Debug)]
pub struct Purse {
    /// Its place among the profile's purses.
    pub index: usize,
    pub system: usize,
    pub start: i32,
    pub cap: i32,
    /// Whether the whole side draws on one pool.
    pub shared: bool,
    /// Its limits and counters, in the order of their slots' indices.
    pub slots: Vec<Slot>,
    pub stances: Stances,
}

/// The prices of a budget turn (P1, P2).
#[derive(Debug)]
pub struct Budget {
    pub purse: usize,
    pub refill: Formula,
    pub(super) prices: Vec<i32>,
}

impl Budget {
    pub fn price(&self, cost: Cost) -> i32 {
        self.prices[cost as usize]
    }
}
