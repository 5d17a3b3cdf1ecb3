//! A state, with all that the rules need to play on from it.

use super::decider::{Decider, Terms};
use super::dice::DiceSource;
use super::event::{Event, Note, Watcher};
use super::fighter::{Fighter, Seat};
use super::situation::{Hit, Rolled, Situation};
use super::state::State;
use super::status::Lasting;
use crate::plan::{AbilityPlan, EffectPlan, Hook, PoolPlan, Roll, Source};
use crate::scenario::system::Grant;

/// The dice, the watcher and the decider of a trial, as one type.
pub trait Setup {
    type Dice: DiceSource;
    type Watcher: Watcher;
    type Decider: Decider;
}

impl<D: DiceSource, W: Watcher, C: Decider> Setup for (D, W, C) {
    type Dice = D;
    type Watcher = W;
    type Decider = C;
}

/// Plays trials of one plan, one after another, in the same memory.
pub struct Trial<'p, S: Setup> {
    pub(super) state: State<'p>,
    pub dice: S::Dice,
    pub watcher: S::Watcher,
    pub decider: S::Decider,
    /// The cast as it starts out.
    pub(super) fresh: Vec<Fighter<'p>>,
    /// The rest are empty between turns. The first holds the spends on the rolls under way, innermost last.
    pub(super) purchases: Vec<Purchase<'p>>,
    /// Spends that raised the DC of a spell under way and did nothing else, to be judged by its saves.
    pub(super) raised_dcs: Vec<Terms<'p>>,
    /// Traits that have changed the rolls under way, and whose other effects wait for the result.
    pub(super) traits_set_off: Vec<(Seat, &'p Hook)>,
    /// What the attack under way inflicts, unless damage reduction stops it.
    pub(super) called_shots: Vec<CalledShot<'p>>,
    /// The damage that is being asked about, and the hit that it is rolled for.
    pub(super) damage_roll: (Rolled, Hit),
    /// The abilities that someone is under, while its turn goes through them.
    pub(super) effects: Vec<Lasting<'p>>,
    pub(super) granted: Vec<Granted<'p>>,
    pub(super) reentry: Reentry<'p, S>,
}

/// A roll sets off a hook, whose effect may be a whole turn with rolls of its own. These are the only two ways in
/// which the rules come back round to themselves, so that no file of rules need use one that uses it.
pub struct Reentry<'p, S: Setup> {
    /// Carries out one effect, and returns whether it did any good.
    pub carry_out: fn(&mut Trial<'p, S>, &'p EffectPlan, &Owner<'p>, &mut Situation<'p>) -> bool,
    pub take_granted: fn(&mut Trial<'p, S>),
}

/// Whose hook an effect belongs to.
#[derive(Clone, Copy)]
pub struct Owner<'p> {
    pub holder: Seat,
    pub pool: Option<&'p PoolPlan>,
    pub source: Source,
    pub amount: i32,
    /// Whether the roll succeeded, and would have without this spend.
    pub unneeded: bool,
}

/// An action that a hook has granted, and that is still to be taken.
pub struct Granted<'p> {
    pub who: Seat,
    pub deed: Deed<'p>,
    pub prompted_by: Option<Seat>,
}

pub enum Deed<'p> {
    Action(Grant),
    /// With `true`, it is used even though its user has fallen.
    Ability(&'p AbilityPlan, bool),
}

pub struct CalledShot<'p> {
    pub effect: &'p EffectPlan,
    pub owner: Owner<'p>,
    pub situation: Situation<'p>,
    /// The spend that is wasted unless it tells.
    pub bought_with: Option<Terms<'p>>,
}

/// A spend on a roll that is not yet settled.
#[derive(Clone, Copy)]
pub struct Purchase<'p> {
    pub terms: Terms<'p>,
    pub before: Roll,
    pub after: Roll,
}

/// The most actions and saves that hooks can add to one turn, so that a spend which earns itself back still ends.
pub const MOST_STEPS: u32 = 50;

impl<'p, S: Setup> Trial<'p, S> {
    /// The combatant's index in the plan's cast and labels.
    #[inline(always)]
    pub(super) fn id(&self, who: Seat) -> usize {
        self.state[who].id.into()
    }

    #[inline(always)]
    pub(super) fn see(&mut self, event: Event) {
        self.watcher.see(event);
    }

    #[inline(always)]
    pub(super) fn note(&mut self, who: Seat, note: Note) {
        self.see(Event::Note { who: self.id(who), note });
    }

    /// Counts one more step that a hook adds to this turn. Returns whether there is room for it.
    pub(super) fn take_step(&mut self) -> bool {
        self.state.fight.is_some() && !self.state.over && self.count_step()
    }

    /// The same, for a step that needs no fight.
    pub(super) fn count_step(&mut self) -> bool {
        let state = &mut self.state;
        state.steps = (state.now, if state.steps.0 == state.now { state.steps.1 + 1 } else { 1 });
        state.capped |= state.steps.1 > MOST_STEPS;
        state.steps.1 <= MOST_STEPS
    }

    /// Takes the actions that hooks have granted. It is called whenever an action is over.
    #[inline(always)]
    pub(super) fn take_granted(&mut self) {
        if !self.granted.is_empty() {
            (self.reentry.take_granted)(self);
        }
    }
}
