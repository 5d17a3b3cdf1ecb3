//! One variant, played further and further until each claim about it is settled.

use super::bound::{self, Sample, Span, Verdict};
use super::ladder::Ladder;
use super::{Claim, Demand, Figure};
use crate::files::InputError;
use crate::notation::Dice;
use crate::scenario::{Override, Scenario, SceneKind, Source};
use crate::study::{Counts, Discord, Lineup, Metric, Request, Runner, Variant};
use crate::tally::Histogram;

/// The cap on trials, unless the file asks for more or `--trials` is given.
const USUAL_CAP: u64 = 4_000_000;

/// A claim, and how it fared.
#[derive(Clone, Debug)]
pub struct Finding {
    pub claim: Claim,
    pub verdict: Verdict,
    pub measured: Span,
    /// The bounds that it was held to.
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub trials: u64,
    pub played: Variant,
    pub against: Option<Vec<Override>>,
}

pub(super) struct Probe {
    pub claims: Vec<Claim>,
    source: Source,
    variant: Variant,
    against: Option<Vec<Override>>,
    cap: Option<u64>,
}

impl Probe {
    pub fn new(request: &Request, variant: Variant, against: Option<Vec<Override>>, cap: Option<u64>) -> Self {
        Self { claims: Vec::new(), source: request.source.clone(), variant, against, cap }
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.variant, &other.variant);
        (&mine.heading, &mine.overrides, &self.against) == (&theirs.heading, &theirs.overrides, &other.against)
    }

    /// The variant and its baseline, each with the cap as its trials.
    pub fn prepare(&self) -> Result<(Scenario, Scenario), InputError> {
        let scenario = self.variant.resolve(&self.source)?;
        let trials = self.cap.unwrap_or(scenario.trials.max(USUAL_CAP));
        let baseline = match &self.against {
            Some(against) => {
                let overrides = [&self.variant.overrides[..], against].concat();
                Variant { overrides, ..self.variant.clone() }.resolve(&self.source)?
            }
            None => scenario.baseline(),
        };
        Ok((Scenario { trials, ..scenario }, Scenario { trials, ..baseline }))
    }

    /// What the progress bar is promised at first. Most claims are settled well within it.
    pub fn work(&self) -> u64 {
        self.cap.unwrap_or(USUAL_CAP) / 16
    }

    /// `risk` is each claim's share of the chance of a false failure.
    pub fn judge(self, runner: &Runner, risk: f64) -> Result<Vec<Finding>, InputError> {
        let (scenario, baseline) = self.prepare()?;
        let mut lineup = Lineup::default();
        let entry = lineup.add(&scenario)?;
        if self.claims.iter().filter_map(|claim| claim.figure.metric()).any(Metric::needs_baseline) {
            let second = lineup.add(&baseline)?;
            lineup.pair(entry, second);
        }
        let points_start = lineup.entries()[entry].plan.labels.points_start;
        let looks = bound::looks(scenario.trials);
        let risk = bound::risk_of_each(risk, looks.len());

        let mut promised = self.work();
        let ladder = |claim: &Claim| Ladder::of(claim.figure.metric()?, &scenario, &baseline);
        let mut open: Vec<_> = self.claims.iter().map(|claim| (claim, ladder(claim))).collect();
        let (mut counts, mut played, mut findings) = (lineup.play(runner, 0..0), 0, Vec::new());
        for trials in looks {
            let work = lineup.work(&(played..trials));
            runner.progress().expect(work.saturating_sub(promised));
            promised = promised.saturating_sub(work);
            counts.merge(&lineup.play(runner, played..trials));
            played = trials;

            let gauge = Gauge { scenario: &scenario, counts: &counts, points_start };
            for (claim, mut ladder) in std::mem::take(&mut open) {
                let (min, max, risk) = gauge.bounds(claim, risk);
                let measured = match &mut ladder {
                    Some(ladder) => ladder.span(runner, trials, risk)?,
                    None => gauge.span(claim.figure, risk),
                };
                match measured.judge(min, max) {
                    Verdict::TooClose if trials < scenario.trials => open.push((claim, ladder)),
                    verdict => {
                        let (claim, played, against) = (claim.clone(), self.variant.clone(), self.against.clone());
                        findings.push(Finding { claim, verdict, measured, min, max, trials, played, against });
                    }
                }
            }
            if open.is_empty() {
                break;
            }
        }
        runner.progress().advance(promised);
        Ok(findings)
    }
}

/// Reads figures off the counts so far. The variant is the first entry, and its baseline makes the only pair.
struct Gauge<'a> {
    scenario: &'a Scenario,
    counts: &'a Counts,
    points_start: u64,
}

impl Gauge<'_> {
    /// A claim's bounds, and the risk left for measuring it.
    fn bounds(&self, claim: &Claim, risk: f64) -> (Option<f64>, Option<f64>, f64) {
        match (claim.demand, claim.figure) {
            (Demand::Within { min, max }, _) => (min, max, risk),
            (Demand::Unmoved { was, trials, slack }, figure) => {
                let sample = figure.metric().and_then(|metric| self.sample(metric));
                let was =
                    sample.map_or(Span::exact(was.value), |sample| sample.as_stored(was, trials).span(risk / 2.0));
                (Some(was.low - slack), Some(was.high + slack), risk / 2.0)
            }
        }
    }

    fn span(&self, figure: Figure, risk: f64) -> Span {
        let of = |metric, risk| self.sample(metric).map_or(Span::UNKNOWN, |sample| sample.span(risk));
        match figure {
            Figure::PointsStart => Span::exact(self.points_start as f64),
            Figure::Measured(Metric::GainPerPoint) => {
                of(Metric::SuccessGain, risk / 3.0).per(&of(Metric::PointsSpent, risk / 3.0))
            }
            Figure::Measured(metric) => of(metric, risk),
        }
    }

    /// `None` for a figure that is not the mean of one value in each trial.
    fn sample(&self, metric: Metric) -> Option<Sample> {
        let (tally, paired) = (&self.counts.tallies[0], self.counts.pairs.first());
        let rate = |events| Sample::rate(events, tally.trials);
        let gain = |discord: Discord| Sample::gain(discord.more, discord.fewer, tally.trials);
        let mean = |values: &Histogram, leap: u64| {
            let largest = values.bins().last().map_or(0, |bin| bin.high);
            Sample::amounts([values.sum(), values.sum_of_squares()], largest, leap, tally.trials)
        };
        let points = 2 * self.points_start + 10;
        Some(match metric {
            Metric::SuccessRate => rate(tally.wins),
            Metric::CleanSuccessRate => rate(tally.clean_wins),
            Metric::DrawRate => rate(tally.draws),
            Metric::DeathRate => rate(tally.deaths),
            Metric::DownRate => rate(tally.downs),
            Metric::Rounds => mean(&tally.rounds, self.scenario.rules.max_rounds.into()),
            Metric::DamageDealt => mean(&tally.damage_dealt, hardest_blow(self.scenario)),
            Metric::DamageTaken => mean(&tally.damage_taken, hardest_blow(self.scenario)),
            Metric::PointsSpent => mean(&tally.points_spent, points),
            Metric::PointsWasted => mean(&tally.points_wasted, points),
            Metric::PointsLeft => mean(&tally.points_left, points),
            Metric::SuccessGain => gain(paired?.success),
            Metric::CleanSuccessGain => gain(paired?.clean_success),
            Metric::DeathChange => gain(paired?.death),
            Metric::GainPerPoint | Metric::WorthBonus | Metric::WorthFoeHp => return None,
        })
    }
}

/// The most that one attack, ability or failed check in the scenario can roll.
fn hardest_blow(scenario: &Scenario) -> u64 {
    let most = |dice: Option<&Dice>| dice.map_or(0, |dice| i64::from(dice.max()));
    let mut blows = vec![0];
    for combatant in scenario.party.iter().chain(&scenario.foes) {
        for attack in &combatant.attacks {
            let weapon = most(Some(&attack.line.damage)) + i64::from(combatant.damage_bonus);
            let extra: i64 = attack.line.plus.iter().map(|plus| most(Some(&plus.dice))).sum();
            blows.push(weapon * i64::from(attack.line.multiplier) + extra + most(attack.sneak.as_ref()));
        }
        blows.extend(combatant.abilities.iter().map(|ability| {
            most(ability.damage.as_ref()) + most(ability.per_level.as_ref()) * i64::from(combatant.caster_level)
        }));
    }
    for scene in &scenario.scenes {
        if let SceneKind::Check(check) = &scene.kind {
            blows.push(most(check.damage.as_ref()));
        }
    }
    blows.into_iter().max().unwrap_or(0).unsigned_abs()
}
