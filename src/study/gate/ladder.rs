//! A worth with an interval fit for a gate. The rungs are those of `compare`, and each keeps its counts between looks.

use std::collections::BTreeMap;

use super::bound::{Sample, Span};
use crate::files::InputError;
use crate::scenario::Scenario;
use crate::study::{Lineup, Metric, Paired, Runner, Unit, crossing, first_where};

pub(super) struct Ladder<'a> {
    unit: Unit,
    rungs: Vec<f64>,
    /// What is changed, rung by rung, until it wins as often as `target`.
    climber: &'a Scenario,
    target: &'a Scenario,
    /// Where the last search ended.
    near: usize,
    /// For each rung, its trials so far against the target.
    played: BTreeMap<usize, (u64, Paired)>,
}

impl<'a> Ladder<'a> {
    /// `None` unless the metric is a worth.
    pub fn of(metric: Metric, scenario: &'a Scenario, baseline: &'a Scenario) -> Option<Self> {
        let (unit, climber, target) = match metric {
            Metric::WorthBonus => (Unit::Bonus, baseline, scenario),
            Metric::WorthFoeHp => (Unit::FoeHp, scenario, baseline),
            _ => return None,
        };
        let rungs = unit.rungs();
        Some(Self { unit, near: rungs.len() / 2, rungs, climber, target, played: BTreeMap::new() })
    }

    /// The truth lies between where the upper and the lower ends of the rungs' intervals meet the target.
    pub fn span(&mut self, runner: &Runner, trials: u64, risk: f64) -> Result<Span, InputError> {
        let (len, risk) = (self.rungs.len(), risk / self.rungs.len() as f64);
        let (first, last) = (self.rungs[0], self.rungs[len - 1]);
        let mut root = |edge: fn(Span) -> f64, off_ends: [f64; 2]| -> Result<f64, InputError> {
            let near = self.near;
            let mut height = |rung: usize| Ok((self.rungs[rung], edge(self.excess(runner, rung, trials, risk)?)));
            let above = first_where(len, near, |rung| height(rung).map(|(_, height)| height >= 0.0))?;
            let root = match above {
                0 => off_ends[0],
                _ if above == len => off_ends[1],
                _ => crossing(height(above - 1)?, height(above)?),
            };
            self.near = above;
            Ok(root)
        };
        let low = root(|excess| excess.high, [f64::NEG_INFINITY, last])?;
        let high = root(|excess| excess.low, [first, f64::INFINITY])?;
        Ok(Span { value: root(|excess| excess.value, [f64::NAN; 2])?, low, high })
    }

    /// How far a rung has gone past the target, in success. It rises along the ladder.
    fn excess(&mut self, runner: &Runner, rung: usize, trials: u64, risk: f64) -> Result<Span, InputError> {
        let (played, paired) = self.played.entry(rung).or_default();
        if *played < trials {
            let mut lineup = Lineup::default();
            let climber = lineup.add(&self.unit.applied(self.climber, self.rungs[rung]))?;
            let target = lineup.add(self.target)?;
            let pair =
                if self.unit == Unit::Bonus { lineup.pair(climber, target) } else { lineup.pair(target, climber) };
            runner.progress().expect(lineup.work(&(*played..trials)));
            paired.merge(&lineup.play(runner, *played..trials).pairs[pair]);
            *played = trials;
        }
        Ok(Sample::gain(paired.success.more, paired.success.fewer, trials).span(risk))
    }
}
