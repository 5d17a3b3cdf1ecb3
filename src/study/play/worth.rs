//! What a system's points are worth in units that any game master can use.
//!
//! Each unit has a fixed ladder of values. Only the rungs needed to bracket the answer are played, on the variant's
//! own dice, and the answer lies on the straight line between two of them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Runner, crossing, first_where};
use crate::files::InputError;
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::study::{Confidence, Discord, Estimate};
use crate::tally::{self, Tally};

const HP_FACTORS: [f64; 31] = [
    0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2.0, 2.25, 2.5, 2.75, 3.0,
    3.5, 4.0, 4.5, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0,
];
const BONUSES: std::ops::RangeInclusive<i32> = -20..=20;
/// A first search on this share of the trials says which rungs deserve all of them.
const PILOT: u64 = 32;
/// About how many rungs one variant takes, for the progress bar.
const USUAL_RUNGS: u64 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worth {
    /// The flat bonus on all the party's d20s that helps as much.
    pub bonus: Match,
    /// The factor on the foes' hit points that cancels the points.
    pub foe_hp: Match,
    /// Played at each rung.
    pub trials: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Match {
    /// A bound that lies off the ladder is `None`.
    Found { value: f64, low: Option<f64>, high: Option<f64> },
    /// Why no value would match.
    Missing(String),
}

impl Match {
    pub fn estimate(&self) -> Option<Estimate> {
        let &Self::Found { value, low, high } = self else { return None };
        Some(Estimate { value, low: low.unwrap_or(f64::NEG_INFINITY), high: high.unwrap_or(f64::INFINITY) })
    }
}

impl Worth {
    /// A fifth of a long run's trials. The cap bounds memory, since each rung keeps a bit for each trial.
    fn trials_for(run: u64) -> u64 {
        run.min((run / 5).clamp(100_000, 4_000_000))
    }

    /// What measuring one variant of a run this long counts as, in progress.
    pub(super) fn work(run: u64) -> u64 {
        USUAL_RUNGS * Self::trials_for(run)
    }
}

/// Measures variants one after another, and keeps the rungs that those with the same baseline share.
#[derive(Default)]
pub struct Appraiser {
    bonuses: Option<(String, Ladder)>,
}

impl Appraiser {
    pub fn worth(&mut self, runner: &Runner, scenario: &Scenario, run: u64) -> Result<Worth, InputError> {
        let trials = Worth::trials_for(run);
        let mut meter = Meter { runner, left: Worth::work(run) };
        let baseline = scenario.baseline();
        let identity = baseline.identity();
        self.bonuses.take_if(|(known, _)| *known != identity);
        let (_, bonuses) = self.bonuses.get_or_insert_with(|| (identity, Ladder::new(Unit::Bonus, baseline)));
        let mut factors = Ladder::new(Unit::FoeHp, scenario.clone());

        let without = bonuses.wins(&mut meter, bonuses.neutral(), trials)?.to_vec();
        let with = factors.wins(&mut meter, factors.neutral(), trials)?.to_vec();
        let bonus = bonuses.matching(&mut meter, &with, trials)?;
        let foe_hp = match scenario.fights() {
            0 => Match::Missing("there are no foes".to_owned()),
            _ => factors.matching(&mut meter, &without, trials)?,
        };
        runner.progress().advance(meter.left);
        Ok(Worth { bonus, foe_hp, trials })
    }
}

/// Reports progress, but never more than was promised.
struct Meter<'a> {
    runner: &'a Runner,
    left: u64,
}

impl Meter<'_> {
    /// One bit for each trial.
    fn wins(&mut self, scenario: &Scenario, trials: u64) -> Result<Vec<u64>, InputError> {
        let plan = Plan::new(scenario)?;
        let mut wins = vec![0; trials.div_ceil(64) as usize];
        let play = |unused: &mut Tally, (block, words): (usize, &mut [u64])| {
            let (start, mut at) = (block as u64 * 256, 0);
            tally::play(&plan, scenario.seed, start..trials.min(start + 256), unused, &mut |outcome| {
                words[at / 64] |= u64::from(outcome.won) << (at % 64);
                at += 1;
            });
        };
        self.runner.install(|| {
            wins.par_chunks_mut(4).enumerate().with_max_len(16).for_each_init(|| Tally::new(&plan.labels), play);
        });
        let done = trials.min(self.left);
        self.left -= done;
        self.runner.progress().advance(done);
        Ok(wins)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Bonus,
    FoeHp,
}

impl Unit {
    pub fn rungs(self) -> Vec<f64> {
        if self == Self::Bonus { BONUSES.map(f64::from).collect() } else { HP_FACTORS.to_vec() }
    }

    pub fn applied(self, scenario: &Scenario, rung: f64) -> Scenario {
        let mut scenario = scenario.clone();
        match self {
            Self::Bonus => scenario.party.iter_mut().for_each(|member| member.d20_bonus += rung as i32),
            Self::FoeHp => scenario.foes.iter_mut().for_each(|foe| foe.hp_scale *= rung),
        }
        scenario
    }
}

struct Ladder {
    unit: Unit,
    scenario: Scenario,
    rungs: Vec<f64>,
    /// By rung and number of trials.
    played: BTreeMap<(usize, u64), Vec<u64>>,
}

impl Ladder {
    fn new(unit: Unit, scenario: Scenario) -> Self {
        Self { unit, scenario, rungs: unit.rungs(), played: BTreeMap::new() }
    }

    /// The rung that changes nothing.
    fn neutral(&self) -> usize {
        self.rungs.partition_point(|&rung| rung < if self.unit == Unit::Bonus { 0.0 } else { 1.0 })
    }

    fn wins(&mut self, meter: &mut Meter, rung: usize, trials: u64) -> Result<&[u64], InputError> {
        Ok(match self.played.entry((rung, trials)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let scenario = self.unit.applied(&self.scenario, self.rungs[rung]);
                unknown.insert(meter.wins(&scenario, trials)?)
            }
        })
    }

    /// How far a rung has gone past the target, in success. It rises along the ladder.
    fn excess(&mut self, meter: &mut Meter, rung: usize, target: &[u64], trials: u64) -> Result<Estimate, InputError> {
        let discord = Discord::between(self.wins(meter, rung, trials)?, target);
        let gain = Confidence::default().difference(discord, trials).unwrap_or(Estimate::exact(0.0));
        Ok(if self.unit == Unit::Bonus { gain } else { gain.negated() })
    }

    /// The value at which the ladder wins as often as `target` does.
    fn matching(&mut self, meter: &mut Meter, target: &[u64], trials: u64) -> Result<Match, InputError> {
        let (len, neutral) = (self.rungs.len(), self.neutral());
        let won: u64 = target.iter().map(|word| u64::from(word.count_ones())).sum();
        let here = self.excess(meter, neutral, target, trials)?.value;
        if won == 0 || won == trials {
            let how = if won == 0 { "never" } else { "always" };
            let when = match self.unit {
                _ if here == 0.0 => "either way",
                Unit::Bonus => "with points",
                Unit::FoeHp => "without points",
            };
            return Ok(Match::Missing(format!("the party {how} succeeds {when}, so no one value matches")));
        }
        if self.wins(meter, neutral, trials)? == target {
            let value = self.rungs[neutral];
            return Ok(Match::Found { value, low: Some(value), high: Some(value) });
        }

        // Whole words, so that the target's bits line up with the pilot's.
        let pilot = trials / PILOT / 64 * 64;
        let mut start = neutral;
        if pilot > 0 {
            start = first_where(len, start, |rung| Ok(self.excess(meter, rung, target, pilot)?.value >= 0.0))?;
        }
        let mut root = |start, edge: fn(Estimate) -> f64| -> Result<(usize, Option<f64>), InputError> {
            let mut height = |rung| Ok((self.rungs[rung], edge(self.excess(meter, rung, target, trials)?)));
            let above = first_where(len, start, |rung| height(rung).map(|(_, height)| height >= 0.0))?;
            let inside = (1..len).contains(&above);
            Ok((above, if inside { Some(crossing(height(above - 1)?, height(above)?)) } else { None }))
        };
        let (above, Some(value)) = root(start, |excess| excess.value)? else {
            return Ok(Match::Missing(self.out_of_reach()));
        };
        let (low, high) = (root(above, |excess| excess.high)?.1, root(above, |excess| excess.low)?.1);
        Ok(Match::Found { value, low: low.map(|low| low.min(value)), high: high.map(|high| high.max(value)) })
    }

    fn out_of_reach(&self) -> String {
        let (first, last) = (self.rungs[0], self.rungs[self.rungs.len() - 1]);
        match self.unit {
            Unit::Bonus => format!("no bonus from {first} to +{last} does the same"),
            Unit::FoeHp => format!("no factor from {first} to {last} cancels the points"),
        }
    }
}
