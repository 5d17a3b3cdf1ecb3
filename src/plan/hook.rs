//! What one combatant does by itself, or can buy, at each occasion, with all that the occasion fixes folded in.

use super::effect::EffectPlan;
use super::formula::{Formula, whole};
use super::occasion::Occasion;
use super::odds::RollEffects;
use super::source::Source;
use crate::notation::Word;
use crate::scenario::system::{Cost, Timing, Variable};

/// A predicate and effects. It acts by itself, unless it is part of a spend.
#[derive(Debug)]
pub struct Hook {
    /// An earning's `if`, or a spend's `requires`.
    pub predicate: Formula,
    pub on_roll: RollEffects,
    /// For a trait that acts before anyone is asked: its changes to damage, which the player can then see coming.
    pub at_once: Vec<EffectPlan>,
    /// The other effects. On a roll, they wait for its result.
    pub effects: Vec<EffectPlan>,
    /// The pool that it reads and earns for, among the profile's.
    pub pool: Option<usize>,
    pub source: Source,
    /// A trait's name, for the replay.
    pub name: Option<String>,
    /// The entries of `attacks` that it is kept to.
    pub attacks: Option<Vec<usize>>,
    /// Whether it acts once for the whole side.
    pub once: bool,
    /// A trait does nothing about what others do while its holder is down.
    pub only_standing: bool,
}

/// A hook with a price, which its holder is asked about.
#[derive(Debug)]
pub struct SpendPlan {
    pub hook: Hook,
    /// Its place among its system's spends.
    pub number: usize,
    /// Its bit among all the spends in play.
    pub bit: u64,
    /// An index into the labels' spends.
    pub label: usize,
    pub cost: Formula,
    /// Its price, where that is fixed, and low enough that a pool's `affordable` is exact about it.
    pub fixed_price: Option<i32>,
    /// Whether it has one, and nothing but its menu's `shared_limit` could rule it out.
    pub is_sure: bool,
    pub max_amount: Option<Formula>,
    pub limits: Vec<Limit>,
    pub limit_if: Formula,
    /// What follows whenever it is taken.
    pub earnings: Vec<Hook>,
    /// Whether it rerolls a die that may have been taken as 10 or 20, which it then cannot.
    pub rerolls: bool,
    pub dodges: bool,
    /// Whether it may be taken again on one roll or at one moment.
    pub repeat: bool,
    /// Whether all that it gives is lasting, so that there is no sense in it while that lasts.
    pub only_lasting: bool,
}

impl SpendPlan {
    /// No pool smaller than this can pay for it.
    pub fn least_price(&self) -> i32 {
        let least = self.cost.knowing(&|name| (name == Variable::Amount).then_some(1.0));
        least.constant().map_or(0, |cost| whole(cost).max(0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// Its place among the holder's counts.
    pub place: usize,
    pub most: i32,
    /// A limit per fight does not bind outside one.
    pub only_in_fights: bool,
}

/// The spends of one system that are decided together.
#[derive(Debug)]
pub struct Menu {
    /// Its place among all the plan's menus, by which a decider can keep tables of its own.
    pub number: usize,
    pub occasion: Occasion,
    pub timing: Timing,
    /// An index into the profile's pools.
    pub pool: usize,
    pub spends: Vec<SpendPlan>,
    /// The bits of those.
    pub bits: u64,
    /// By the number of its bit, each one's place among them.
    pub(super) places: [u8; 64],
    /// The bits of those that are sure.
    pub sure: u64,
    /// A limit that binds every one of them.
    pub shared_limit: Option<Limit>,
}

impl Menu {
    /// One of its spends, by the number of its bit.
    #[inline(always)]
    pub fn spend(&self, bit: u32) -> &SpendPlan {
        &self.spends[usize::from(self.places[bit as usize % 64])]
    }
}

/// All that one combatant has at one occasion.
#[derive(Debug, Default)]
pub struct Hooks {
    /// On a roll, these come once it is settled.
    pub automatic: Vec<Hook>,
    /// The traits that change a roll before anyone is asked, and those that do once everyone has been.
    pub on_roll: [Vec<Hook>; 2],
    /// One for each system and timing, the earliest timing first.
    pub menus: Vec<Menu>,
    /// The bits of all the menus' spends.
    pub bits: u64,
}

impl Hooks {
    pub fn act_by_themselves(&self) -> bool {
        !(self.automatic.is_empty() && self.on_roll.iter().all(Vec::is_empty))
    }
}

/// One combatant's share in one system's points.
#[derive(Debug)]
pub struct PoolPlan {
    /// Its place among all the plan's pools.
    pub number: usize,
    /// An index into the systems in play, which is also its place among the holder's counts.
    pub system: usize,
    pub start: i32,
    /// For a pool that is rolled: its dice. `start` is then the least that they give, and the rest is earned.
    pub rolled: Option<Formula>,
    pub cap: i32,
    /// Whether the whole side draws on one pool.
    pub shared: bool,
    /// Whether it can be spent against an attack by a holder who stands but cannot act (G7).
    pub while_stunned: bool,
    /// Whether it is the foes', and goes on from one fight to the next.
    pub kept: bool,
    /// By points in hand: the bits of the spends that they may pay for. The last entry serves any more.
    pub(super) affordable: Vec<u64>,
}

impl PoolPlan {
    #[inline(always)]
    pub fn affordable(&self, points: i32) -> u64 {
        self.affordable[(points as usize).min(self.affordable.len() - 1)]
    }
}

/// The prices of a budget turn (P1, P2).
#[derive(Debug)]
pub struct Budget {
    /// An index into the profile's pools.
    pub pool: usize,
    pub refill: i32,
    pub(super) prices: [i32; Cost::ALL.len()],
}

impl Budget {
    #[inline(always)]
    pub fn price(&self, cost: Cost) -> i32 {
        self.prices[cost as usize]
    }
}
