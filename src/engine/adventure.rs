//! A whole trial, scene by scene (B15), and the scenes that need no dice.

use arrayvec::ArrayVec;

use super::decider::Decider;
use super::dice::{DiceSource, TrialKey};
use super::event::{Event, Watcher};
use super::fighter::{Fighter, Seat};
use super::outcome::Outcome;
use super::situation::{Hit, Rolled, Situation};
use super::state::{Ending, OPENING, SavedState, State, Stop};
use super::trial::{Reentry, Setup, Trial};
use super::{check, effect, fight, flag, hook, pool, rest, seating, turn, uses};
use crate::plan::{Occasion, Plan, Play};
use crate::scenario::system::Moment;
use crate::scenario::{Award, Awardee, Side};

impl<'p, D: DiceSource, W: Watcher, C: Decider> Trial<'p, (D, W, C)> {
    pub fn new(plan: &'p Plan, dice: D, watcher: W, decider: C) -> Box<Self> {
        let nobody = Fighter::new(&plan.cast[0], 0, &plan.rules);
        let mut trial = Box::new(Self {
            state: State::new(plan, std::array::from_fn(|_| nobody.clone())),
            dice,
            watcher,
            decider,
            fresh: Vec::new(),
            purchases: Vec::new(),
            raised_dcs: Vec::new(),
            traits_set_off: Vec::new(),
            called_shots: Vec::new(),
            damage_roll: (Rolled::default(), Hit::plain(false)),
            effects: Vec::new(),
            granted: Vec::new(),
            reentry: Reentry { carry_out: effect::carry_out, take_granted: turn::take_granted },
        });
        trial.fresh = (0..plan.cast.len()).map(|id| seating::fresh_fighter(&mut trial, id)).collect();
        trial
    }
}

impl<'p, S: Setup> Trial<'p, S> {
    pub fn play(&mut self, seed: u64, number: u64) -> Outcome {
        self.start(seed, number);
        self.finish()
    }

    /// Sets up a trial, and stops before its first scene.
    #[inline(always)]
    pub fn start(&mut self, seed: u64, number: u64) {
        let state = &mut self.state;
        (state.trial, state.key, state.stop) = (number, TrialKey::new(seed, number), Stop::BeforeScene);
        (state.scene_number, state.scene) = (0, &state.plan.scenes[0]);
        (state.rounds, state.points_wasted, state.capped, state.over, state.has_counted) = (0, 0, false, false, false);
        let party = 0..state.plan.party_size;
        state.fighters[party.clone()].clone_from_slice(&self.fresh[party]);
        if state.plan.rolls_hp | state.plan.rolls_points {
            // These dice belong to no scene.
            seating::seed_streams(state, usize::MAX);
        }
        pool::fill_for_foes(self);
        seating::take_seats(self, Side::Party);
    }

    /// Plays on to the end.
    #[inline(always)]
    pub fn finish(&mut self) -> Outcome {
        loop {
            if let Some(outcome) = advance(self, false) {
                return outcome;
            }
        }
    }

    /// Plays on to the next stop, which is before a scene or a turn. Gives the outcome once there is one.
    pub fn step(&mut self) -> Option<Outcome> {
        advance(self, true)
    }

    pub fn save(&self) -> SavedState<'p> {
        self.state.save()
    }

    /// Like `save`, in memory that is already there.
    pub fn save_over(&self, saved: &mut SavedState<'p>) {
        self.state.save_over(saved);
    }

    /// Goes on from a saved state of the same plan.
    pub fn resume(&mut self, saved: &SavedState<'p>) {
        self.state.restore(saved);
        self.state.everyone().for_each(|who| pool::review(self, who));
    }
}

#[inline(always)]
fn advance(trial: &mut Trial<impl Setup>, one_turn: bool) -> Option<Outcome> {
    let ending = match trial.state.stop {
        Stop::Over(ending) => return Some(outcome(&trial.state, ending, party_holds(&trial.state))),
        Stop::BeforeScene => open_scene(trial)?,
        Stop::BeforeTurn => fight::take_turns(trial, one_turn).then(|| close_fight(trial))?,
    };
    close_scene(trial, ending)
}

/// Returns how the scene ended, unless it is a fight that is now under way.
#[inline(always)]
fn open_scene(trial: &mut Trial<impl Setup>) -> Option<Ending> {
    let (number, scene) = (trial.state.scene_number, &trial.state.plan.scenes[trial.state.scene_number]);
    let is_new_stage = std::mem::replace(&mut trial.state.scene, scene).stage != scene.stage;
    (trial.state.now, trial.state.steps) = (OPENING, (0, 0));
    if is_new_stage {
        pool::review_side(trial, Side::Party);
    }
    if number > 0 && (std::mem::take(&mut trial.state.has_counted) || scene.turns_long_clocks()) {
        for who in trial.state.seats(Side::Party) {
            pool::turn_clocks(&mut trial.state, who, |clock| scene.turns_over(clock));
        }
    }
    trial.see(Event::SceneBegan { scene: number });
    let Play::Fight(fight) = &scene.play else { return Some(quiet_scene(trial, &scene.play)) };
    if trial.state.is_beaten(Side::Party) {
        return Some(Ending::Lost);
    }
    seating::seat_foes(trial, fight);
    fight::open(trial, fight);
    trial.state.stop = Stop::BeforeTurn;
    None
}

#[inline(always)]
fn close_fight(trial: &mut Trial<impl Setup>) -> Ending {
    let ending = fight::close(trial);
    seating::leave(trial, Side::Foes);
    trial.state.teams[Side::Foes as usize].leave();
    trial.state.attends[Side::Foes as usize] = 0;
    fight::regroup(trial, ending);
    ending
}

#[inline(always)]
fn close_scene(trial: &mut Trial<impl Setup>, ending: Ending) -> Option<Outcome> {
    let goes_on = matches!(ending, Ending::Passed | Ending::Setback);
    if goes_on && hook::side_attends(&trial.state, Side::Party, Occasion::of(Moment::SceneEnd)) {
        hook::ask_side(trial, Side::Party, &mut Situation::at(Moment::SceneEnd));
    }
    let (scene, state) = (trial.state.scene_number, &mut trial.state);
    let (hp, points) = party_holds(state);
    trial.watcher.see(Event::SceneEnded { scene, passed: ending == Ending::Passed, hp, points });
    if goes_on && scene + 1 < state.plan.scenes.len() {
        (state.scene_number, state.stop) = (scene + 1, Stop::BeforeScene);
        return None;
    }
    state.stop = Stop::Over(ending);
    let outcome = outcome(state, ending, (hp, points));
    seating::leave(trial, Side::Party);
    trial.see(Event::TrialEnded { trial: trial.state.trial, outcome, capped: trial.state.capped });
    Some(outcome)
}

/// The party's hit points, and its points.
#[inline(always)]
fn party_holds(state: &State) -> (u64, u64) {
    (state.members(Side::Party).map(|it| it.hp_left() * u64::from(it.is_hero())).sum(), pool::party_points(state))
}

#[inline(always)]
fn outcome(state: &State, ending: Ending, (hp_left, points_left): (u64, u64)) -> Outcome {
    let mut outcome = Outcome {
        won: matches!(ending, Ending::Passed | Ending::Setback),
        drawn: ending == Ending::Drawn,
        last_scene: state.scene_number,
        rounds: state.rounds,
        points_wasted: state.points_wasted,
        hp_left,
        points_left,
        ..Outcome::default()
    };
    for member in state.members(Side::Party) {
        outcome.died |= !member.lives() & member.is_hero();
        outcome.downed |= member.flags & (flag::HAS_BEEN_DOWN | flag::COMPANION) == flag::HAS_BEEN_DOWN;
        outcome.damage_dealt += member.damage_dealt;
        outcome.damage_taken += member.damage_taken * u64::from(member.is_hero());
        outcome.points_spent += member.spent;
    }
    outcome
}

#[inline(never)]
fn quiet_scene(trial: &mut Trial<impl Setup>, play: &Play) -> Ending {
    let scene = trial.state.scene_number;
    seating::seed_streams(&mut trial.state, scene);
    let party = trial.state.seats(Side::Party);
    let mut situation = match play {
        Play::Fight(_) => return Ending::Passed,
        Play::Check(check) => return check::play(trial, check),
        Play::Award(award) => {
            hand_out(trial, award);
            return Ending::Passed;
        }
        Play::ShortRest => {
            party.for_each(|who| _ = rest::short_rest(trial, who));
            Situation::at(Moment::ShortRest)
        }
        Play::LongRest => {
            party.for_each(|who| _ = rest::long_rest(trial, who));
            Situation::at(Moment::LongRest)
        }
        Play::LevelUp => {
            let profiles = &trial.state.plan.later_levels[trial.state.scene.levels_gained - 1];
            for (who, profile) in party.zip(profiles) {
                trial.state[who].profile = profile;
                uses::list_ready(&mut trial.state, who);
                pool::review(trial, who);
            }
            Situation::at(Moment::LevelUp)
        }
        Play::Breather => Situation::at(Moment::Breather),
        Play::NewSession { carry } => Situation { carry: *carry, ..Situation::at(Moment::NewSession) },
    };
    hook::ask_side(trial, Side::Party, &mut situation);
    Ending::Passed
}

/// G8. A shared pool gets an award once, and a budget gets none.
fn hand_out(trial: &mut Trial<impl Setup>, award: &Award) {
    for &system in &award.systems {
        let state = &trial.state;
        let held = |who: Seat| {
            let profile = state[who].profile;
            let is_budget = profile.budget.as_ref().is_some_and(|budget| profile.pools[budget.pool].system == system);
            profile.pool_of(system).filter(|_| state[who].lives() && !is_budget).map(|pool| (who, pool))
        };
        let mut holders: ArrayVec<_, 256> = state.seats(Side::Party).filter_map(held).collect();
        let only = match award.who {
            Awardee::Everyone => None,
            Awardee::Member(kind) => {
                holders.retain(|(who, _)| state[*who].profile.kind == kind);
                None
            }
            Awardee::Fewest => holders.iter().min_by_key(|(who, pool)| state.points(*who, pool)).copied(),
            Awardee::Random => {
                let count = holders.len() as u32;
                holders.get(trial.dice.below(trial.state.spare.next(), count, count > 1) as usize).copied()
            }
        };
        for (who, pool) in holders.into_iter().filter(|(who, _)| only.is_none_or(|only| only.0 == *who)) {
            pool::earn(trial, who, pool, award.points);
            if pool.shared {
                break;
            }
        }
    }
}
