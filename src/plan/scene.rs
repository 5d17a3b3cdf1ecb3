//! The scenes in the order that they are played, one for each repeat.

use std::ops::Range;
use std::sync::Arc;

use super::dice_table::DiceTable;
use super::labels::SceneLabel;
use super::profile::Profile;
use super::roster;
use super::translate::{Shared, word_value};
use crate::notation::fold;
use crate::scenario::system::Clock;
use crate::scenario::{Award, Check, Fight, Scenario, SceneKind, Who};

#[derive(Clone, Debug)]
pub struct ScenePlan {
    pub play: Play,
    /// As a formula reads it.
    pub name: f64,
    pub ahead: Ahead,
    /// Counts up from 0 whenever `ahead` changes, so that it can stand for that in a table.
    pub stage: usize,
    /// The party's new levels so far, this scene's included.
    pub levels_gained: usize,
}

impl ScenePlan {
    /// Whether a clock starts again with this scene.
    pub fn turns_over(&self, clock: Clock) -> bool {
        match clock {
            Clock::Roll | Clock::Turn | Clock::Round | Clock::Fight => true,
            Clock::Day => matches!(self.play, Play::LongRest),
            Clock::Session => matches!(self.play, Play::NewSession { carry: false }),
            Clock::Level => matches!(self.play, Play::LevelUp),
            Clock::Adventure => false,
        }
    }

    /// Whether it starts a clock again that not every scene does.
    pub fn turns_long_clocks(&self) -> bool {
        [Clock::Day, Clock::Session, Clock::Level].into_iter().any(|clock| self.turns_over(clock))
    }
}

/// What is still to come after a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ahead {
    pub fights: u32,
    pub fights_before_rest: u32,
    pub fights_before_session: u32,
    pub checks: u32,
}

#[derive(Clone, Debug)]
pub enum Play {
    Fight(Arc<FightPlan>),
    Check(Arc<CheckPlan>),
    ShortRest,
    LongRest,
    Breather,
    NewSession { carry: bool },
    LevelUp,
    Award(Award),
}

#[derive(Debug)]
pub struct FightPlan {
    pub written: Fight,
    /// Their indices in the plan's cast, in runs.
    pub foes: Vec<Range<usize>>,
    /// The stretch of the line that must be climbed.
    pub climb: Range<i32>,
}

impl FightPlan {
    pub fn foe_count(&self) -> usize {
        self.foes.iter().map(Range::len).sum()
    }
}

#[derive(Debug)]
pub struct CheckPlan {
    pub written: Check,
    pub skill: Option<usize>,
    pub damage: Option<DiceTable>,
}

/// `first_copies` gives the cast index of the first copy of each kind of foe, summoned ones included.
pub fn plan_scenes(
    scenario: &Scenario,
    first_copies: &[usize],
    shared: &mut Shared,
) -> (Vec<ScenePlan>, Vec<SceneLabel>) {
    let (mut plans, mut labels) = (Vec::new(), Vec::new());
    let mut levels_gained = 0;
    for scene in &scenario.scenes {
        let kind = scene.kind.word();
        let play = match &scene.kind {
            SceneKind::Fight(fight) => Play::Fight(Arc::new(plan_fight(scenario, fight, first_copies))),
            SceneKind::Check(check) => Play::Check(Arc::new(plan_check(check, shared))),
            SceneKind::ShortRest => Play::ShortRest,
            SceneKind::LongRest => Play::LongRest,
            SceneKind::Breather => Play::Breather,
            SceneKind::NewSession { carry } => Play::NewSession { carry: *carry },
            SceneKind::LevelUp => Play::LevelUp,
            SceneKind::Award(award) => Play::Award(award.clone()),
        };
        let name = scene.name.as_deref().unwrap_or(kind);
        for repeat in 1..=scene.repeat {
            levels_gained += usize::from(matches!(play, Play::LevelUp));
            plans.push(ScenePlan {
                play: play.clone(),
                name: word_value(&fold(name)),
                ahead: Ahead::default(),
                stage: 0,
                levels_gained,
            });
            let name = if scene.repeat > 1 { format!("{name} {repeat}") } else { name.to_owned() };
            labels.push(SceneLabel { name, kind: kind.to_owned() });
        }
    }
    let mut ahead = Ahead::default();
    for scene in plans.iter_mut().rev() {
        scene.ahead = ahead;
        match &scene.play {
            Play::Fight(_) => {
                ahead.fights += 1;
                ahead.fights_before_rest += 1;
                ahead.fights_before_session += 1;
            }
            Play::Check(check) => ahead.checks += u32::from(check.written.must_pass),
            Play::LongRest => ahead.fights_before_rest = 0,
            Play::NewSession { carry: false } => ahead.fights_before_session = 0,
            _ => {}
        }
    }
    for next in 1..plans.len() {
        plans[next].stage = plans[next - 1].stage + usize::from(plans[next].ahead != plans[next - 1].ahead);
    }
    (plans, labels)
}

fn plan_fight(scenario: &Scenario, fight: &Fight, first_copies: &[usize]) -> FightPlan {
    let mut foes: Vec<Range<usize>> = Vec::new();
    let mut copies = first_copies.to_vec();
    for (foe, count) in roster::seats_for(&scenario.foes, &fight.foes) {
        let next = copies[foe]..copies[foe] + count as usize;
        match foes.last_mut() {
            Some(last) if last.end == next.start => last.end = next.end,
            _ => foes.push(next),
        }
        copies[foe] += count as usize;
    }
    let start = (fight.distance - fight.climb) / 2;
    FightPlan { written: fight.clone(), foes, climb: start..start + fight.climb }
}

fn plan_check(check: &Check, shared: &mut Shared) -> CheckPlan {
    CheckPlan {
        written: check.clone(),
        skill: check.skill.as_ref().map(|skill| shared.word_number(skill)),
        damage: check.damage.as_ref().map(|dice| shared.tables.get(dice)),
    }
}

impl CheckPlan {
    /// Whether a party member may be the one to roll. A companion rolls only where it is named.
    pub fn is_open_to(&self, member: &Profile) -> bool {
        if let Who::Member(kind) = self.written.who { kind == member.kind } else { !member.written.companion }
    }
}

/// How many copies of each kind of foe there are in the fight that has most of it.
pub fn most_copies(scenario: &Scenario) -> Vec<u32> {
    let mut most = roster::copies(&scenario.foes, &[]);
    for scene in &scenario.scenes {
        let SceneKind::Fight(fight) = &scene.kind else { continue };
        let copies = roster::copies(&scenario.foes, &fight.foes);
        most.iter_mut().zip(copies).for_each(|(most, count)| *most = count.max(*most));
    }
    most
}
