//! Saving throws.

use super::dice::{DiceSource, Random};
use super::event::{Event, Note};
use super::fighter::Seat;
use super::situation::{Belief, Situation, Stake};
use super::state::State;
use super::trial::{Setup, Trial};
use super::{flag, lasting, roll};
use crate::plan::{Edge, Numbers, Roll};
use crate::scenario::system::{Forced, RollKind};
use crate::scenario::{D20, Save, Stat};

/// A save that is still to be rolled. With no `source`, its DC is one of the host's, which everyone knows.
#[inline(always)]
pub fn describe<'p>(state: &State, who: Seat, source: Option<Seat>, save: Save, dc: i32) -> Situation<'p> {
    let (me, numbers) = (&state[who], &state[who].numbers);
    let mut roll = Roll::new(0, numbers.save(save, &me.profile.written), dc, state.plan.rules.automatic_saves);
    if me.has(flag::CHANGES_DICE) {
        let bit = Numbers::bit(D20::Save(save));
        roll.edge = Edge::new(numbers.advantage & bit != 0, numbers.disadvantage & bit != 0);
        if numbers.fails >> save as u8 & 1 == 1 {
            roll.force(Forced::Failure);
        }
    }
    let belief = if source.is_some() { Belief::OfEnemy } else { Belief::Known };
    Situation { belief, save, ..Situation::roll(RollKind::Save, who, source, roll) }
}

/// Whether a save is one die and its number, with no say for anyone.
#[inline(always)]
pub fn is_plain(state: &State, who: Seat) -> bool {
    !state[who].has(flag::CHANGES_DICE | flag::SURE_SAVES | flag::COUNTS_USES)
        && !roll::is_attended(state, RollKind::Save, who, None)
}

/// Makes a save that `is_plain`. Returns whether it passed.
#[inline(always)]
pub fn make_plain(trial: &mut Trial<impl Setup>, save: &Situation, against: &str, random: Random) -> bool {
    let roll = Roll { natural: trial.dice.d20(random.for_d20()), ..save.roll };
    roll::show_unattended(trial, RollKind::Save, save.roller, save.other, against, roll);
    trial.see(Event::Saved { who: trial.id(save.roller), passed: roll.succeeds() });
    roll.succeeds()
}

/// Returns whether it passed.
#[inline(always)]
pub fn make<'p>(trial: &mut Trial<'p, impl Setup>, save: &mut Situation<'p>, against: &str, random: Random) -> bool {
    let passed = if save.against_spell && trial.state[save.roller].has(flag::SURE_SAVES) {
        trial.note(save.roller, Note::Does("saves without a roll"));
        true
    } else {
        save.roll.natural = trial.dice.d20(random.for_d20());
        let edge = save.roll.edge;
        roll::add_edge(trial, &mut save.roll, edge, random);
        let own = || [Stat::Fortitude, Stat::Reflex, Stat::Will].get(save.save as usize).copied();
        lasting::count_use(&mut trial.state, save.roller, || [Stat::Saves, own().unwrap_or(Stat::Saves)]);
        roll::make(trial, save, against, random)
    };
    trial.see(Event::Saved { who: trial.id(save.roller), passed });
    passed
}

/// A Fortitude save on which a life hangs. Returns whether it passed.
pub fn against_death(trial: &mut Trial<impl Setup>, who: Seat, dc: i32, against: &str) -> bool {
    let mut save =
        Situation { decisive: true, stake: Stake::Life, ..describe(&trial.state, who, None, Save::Fortitude, dc) };
    let random = Random::new(trial.state.spare.next()).branch(0);
    make(trial, &mut save, against, random)
}
