//! One trial, as a pure function of the plan, the seed and the trial's number.
//!
//! [`World`] is the state and what can be read from it. [`Trial`] adds the dice and a watcher, and plays: each file
//! here holds one part of the rules as methods on it.

mod ability;
mod adventure;
mod attack;
mod budget;
mod check;
mod damage;
mod dice;
mod dying;
mod effect;
mod event;
mod facts;
mod fight;
mod fighter;
mod ground;
mod health;
mod lasting;
mod outcome;
mod pool;
mod roll;
mod situation;
mod spend;
mod targeting;
#[cfg(test)]
mod tests;
mod turn;
mod uses;
mod world;

pub use dice::{DiceSource, SeededDice};
pub use event::{Event, Note, Watcher};
pub use outcome::Outcome;

use self::dice::Hand;
use self::fighter::Seat;
use self::world::World;
use crate::plan::{Plan, ScenePlan, UNSETTLED};
use crate::scenario::system::Grant;

/// Plays trials of one plan, one after another, in the same memory.
pub struct Trial<'p, D, W> {
    world: World<'p>,
    pub dice: D,
    pub watcher: W,
    outcome: Outcome,
    /// Where spends get their dice, so that spending takes nothing from anyone's stream.
    spare: Hand,
    /// Spends on the rolls now under way, innermost last.
    purchases: Vec<roll::Purchase<'p>>,
    /// Spends that raised the DC of a spell now under way and did nothing else, to be judged by its saves.
    raised_dcs: Vec<spend::Choice<'p>>,
    /// Actions that spends have bought and that are still to be taken, each with the enemy who prompted it.
    granted: Vec<(Seat, Grant, Option<Seat>)>,
    /// The time of the turn in which actions were last granted, and how many were.
    steps: (u32, u32),
}

impl<'p, D: DiceSource, W: Watcher<'p>> Trial<'p, D, W> {
    pub fn new(plan: &'p Plan, dice: D, watcher: W) -> Box<Self> {
        Box::new(Self {
            world: World::new(plan, Self::outlook_in(&plan.scenes[0])),
            dice,
            watcher,
            outcome: Outcome::default(),
            spare: Hand::new(0),
            purchases: Vec::new(),
            raised_dcs: Vec::new(),
            granted: Vec::new(),
            steps: (0, 0),
        })
    }

    #[inline(always)]
    fn outlook_in(scene: &ScenePlan) -> usize {
        if W::SKIMS { scene.outlook } else { UNSETTLED }
    }

    /// The combatant's index in the plan's cast and labels.
    #[inline(always)]
    fn id(&self, who: Seat) -> usize {
        self.world[who].id.into()
    }

    #[inline(always)]
    fn note(&mut self, who: Seat, note: Note<'p>) {
        self.watcher.see(Event::Note { who: self.id(who), note });
    }

    #[inline(always)]
    fn hand(&mut self, who: Seat) -> Hand {
        Hand::new(self.dice.word(who))
    }
}
