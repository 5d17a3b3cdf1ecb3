//! Plays a study's variants in bounded groups, so that memory grows with neither trials nor finished variants.

use std::ops::Range;

use rayon::prelude::*;

use super::precision::FIRST_LOOK;
use super::worth::Appraiser;
use super::{Against, Facts, Lineup, Played, Role, Runner, Typical, Variant, Worth};
use crate::files::InputError;
use crate::scenario::{Scenario, Source};
use crate::study::{Kind, Question};

/// Variants in a group share baselines. Where they are ranked, every two of them are paired as well.
const GROUP: usize = 16;
const RANKED_GROUP: usize = 64;

/// Changes a variant's scenario before it is played. It sees the variants one at a time, in order.
pub type Adjust = Box<dyn FnMut(&Runner, &mut Variant, &mut Scenario) -> Result<(), InputError> + Send + Sync>;

/// A question, and the variants that answer it.
pub struct Study {
    pub question: Question,
    pub source: Source,
    /// Case by case.
    pub variants: Vec<Variant>,
    /// Which part of the work to do, from 0, and of how many. The parts' counts add up to those of the whole.
    pub part: (u64, u64),
    pub adjust: Option<Adjust>,
    /// How much of its work the progress bar has been told to expect already.
    pub promised: u64,
}

/// Where a variant's counts are in its group's lineup.
struct Seat {
    entry: usize,
    baseline: Option<Against>,
    against: Option<usize>,
    rivals: Vec<(usize, usize)>,
}

impl Study {
    pub fn new(question: Question, source: &Source, variants: Vec<Variant>) -> Self {
        Self { question, source: source.clone(), variants, part: (0, 1), adjust: None, promised: 0 }
    }

    /// Hands over each variant's counts, in order. Bad input in any variant is found before the first trial.
    pub fn play<E: From<InputError>>(
        &mut self,
        runner: &Runner,
        mut each: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let groups = self.groups();
        let surveys: Vec<_> = runner.install(|| groups.par_iter().map(|group| self.survey(group.clone())).collect());
        let promises = surveys.into_iter().collect::<Result<Vec<_>, _>>()?;
        let work = promises.iter().fold(0, |sum: u64, work| sum.saturating_add(*work));
        runner.progress().expect(work.saturating_sub(self.promised));

        let at_once = 2 * runner.threads();
        for (wave, promises) in groups.chunks(at_once).zip(promises.chunks(at_once)) {
            let resolved: Vec<_> =
                runner.install(|| wave.par_iter().map(|group| self.resolve(group.clone())).collect());
            let mut scenarios = resolved.into_iter().collect::<Result<Vec<_>, _>>()?;
            if let Some(adjust) = &mut self.adjust {
                for (variant, scenario) in self.variants[wave[0].start..].iter_mut().zip(scenarios.iter_mut().flatten())
                {
                    adjust(runner, variant, scenario)?;
                }
            }
            let played: Vec<_> = runner.install(|| {
                let jobs = (wave, scenarios, promises).into_par_iter().with_max_len(1);
                jobs.map(|(group, scenarios, work)| self.play_group(runner, group.start, &scenarios, *work)).collect()
            });
            for group in played {
                group?.into_iter().try_for_each(&mut each)?;
            }
        }
        Ok(())
    }

    fn ranks(&self) -> bool {
        matches!(self.question.kind, Kind::Compare | Kind::Spends | Kind::Rulings | Kind::Tune)
    }

    /// These depend on the variants alone, never on the threads.
    fn groups(&self) -> Vec<Range<usize>> {
        let most = if self.ranks() { RANKED_GROUP } else { GROUP };
        let mut groups: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        for case in self.variants.chunk_by(|a, b| a.heading.case == b.heading.case) {
            // Keep variants with the row that they are measured from, where they fit.
            for family in case.chunk_by(|_, next| next.heading.role != Role::Plain) {
                for piece in family.chunks(most) {
                    let same_case =
                        |group: &Range<usize>| self.variants[group.start].heading.case == case[0].heading.case;
                    match groups.last_mut() {
                        Some(group) if same_case(group) && group.len() + piece.len() <= most => {
                            group.end += piece.len()
                        }
                        _ => groups.push(start..start + piece.len()),
                    }
                    start += piece.len();
                }
            }
        }
        groups
    }

    fn resolve(&self, group: Range<usize>) -> Result<Vec<Scenario>, InputError> {
        let resolve = |variant: &Variant| {
            let scenario = variant.resolve(&self.source)?;
            let trials = self.question.precision.map_or(scenario.trials, |precision| precision.most_trials);
            Ok(Scenario { trials, ..scenario })
        };
        self.variants[group].iter().map(resolve).collect()
    }

    /// Checks a group, and returns the work that it is known to hold.
    fn survey(&self, group: Range<usize>) -> Result<u64, InputError> {
        let scenarios = self.resolve(group.clone())?;
        let (lineup, _) = self.seat(&scenarios)?;
        if self.question.precision.is_some() {
            return Ok(lineup.work(&(0..FIRST_LOOK)));
        }
        let appraised = group.zip(&scenarios).filter(|(index, scenario)| self.appraises(*index, scenario));
        let worth: u64 = appraised.map(|(_, scenario)| Worth::work(scenario.trials)).sum();
        Ok(lineup.work(&self.own_trials(&lineup)) + worth)
    }

    fn own_trials(&self, lineup: &Lineup) -> Range<u64> {
        let all = lineup.entries().iter().map(|entry| entry.trials).max().unwrap_or(0);
        let edge = |part: u64| (u128::from(all) * u128::from(part) / u128::from(self.part.1)) as u64;
        edge(self.part.0)..edge(self.part.0 + 1)
    }

    /// Work that cannot be cut by trial is dealt out by variant.
    fn is_own(&self, index: usize) -> bool {
        index as u64 % self.part.1 == self.part.0
    }

    fn appraises(&self, index: usize, scenario: &Scenario) -> bool {
        let left_out = matches!(self.variants[index].heading.role, Role::Without { .. });
        self.question.worth && self.is_own(index) && !scenario.systems.is_empty() && !left_out
    }

    fn seat(&self, scenarios: &[Scenario]) -> Result<(Lineup, Vec<Seat>), InputError> {
        let mut lineup = Lineup::default();
        let mut seats: Vec<Seat> = Vec::new();
        for scenario in scenarios {
            let mut seat = if scenario.systems.is_empty() {
                let itself = Against { name: scenario.system_names(), like_for_like: true, paired: None };
                let baseline = (self.question.kind != Kind::Run).then_some(itself);
                Seat { entry: lineup.share(scenario)?, baseline, against: None, rivals: Vec::new() }
            } else {
                let bare = scenario.baseline();
                let (entry, second) = (lineup.add(scenario)?, lineup.share(&bare)?);
                let like_for_like = bare.systems.is_empty();
                let name = bare.system_names() + if like_for_like { "" } else { " (never)" };
                let baseline = Some(Against { name, like_for_like, paired: None });
                Seat { entry, baseline, against: Some(lineup.pair(entry, second)), rivals: Vec::new() }
            };
            for (index, (other, rival)) in scenarios.iter().zip(&seats).enumerate() {
                if self.ranks() && (other.seed, other.trials) == (scenario.seed, scenario.trials) {
                    seat.rivals.push((index, lineup.pair(seat.entry, rival.entry)));
                }
            }
            seats.push(seat);
        }
        Ok((lineup, seats))
    }

    fn play_group(
        &self,
        runner: &Runner,
        first: usize,
        scenarios: &[Scenario],
        promised: u64,
    ) -> Result<Vec<Played>, InputError> {
        let (lineup, seats) = self.seat(scenarios)?;
        let counts = match self.question.precision {
            Some(precision) => {
                let watched: Vec<_> = seats.iter().map(|seat| (seat.entry, seat.against)).collect();
                precision.reach(runner, &lineup, &watched, promised)
            }
            None => lineup.play(runner, self.own_trials(&lineup)),
        };
        let mut appraiser = Appraiser::default();
        let played = (first..).zip(scenarios).zip(seats).map(|((index, scenario), seat)| {
            let (entry, tally) = (&lineup.entries()[seat.entry], &counts.tallies[seat.entry]);
            let trials = if self.question.precision.is_some() { tally.trials } else { scenario.trials };
            let appraised = self.appraises(index, scenario);
            if appraised && self.question.precision.is_some() {
                runner.progress().expect(Worth::work(trials));
            }
            let paired = seat.against.map(|pair| counts.pairs[pair]);
            Ok(Played {
                heading: self.variants[index].heading.clone(),
                facts: Facts::of(scenario),
                labels: entry.plan.labels.clone(),
                tally: tally.clone(),
                baseline: seat.baseline.map(|baseline| Against { paired, ..baseline }),
                rivals: seat.rivals.iter().map(|&(rival, pair)| (first + rival, counts.pairs[pair])).collect(),
                worth: appraised.then(|| appraiser.worth(runner, scenario, trials)).transpose()?,
                typical: (self.question.kind == Kind::Run && self.is_own(index)).then(|| Typical::find(entry, trials)),
            })
        });
        played.collect()
    }
}
