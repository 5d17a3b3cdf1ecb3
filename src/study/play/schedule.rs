//! Plays a study's variants in bounded groups, so that memory grows with neither trials nor finished variants.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::experts::{self, Trainer};
use super::group::Group;
use super::{Expertise, Fingerprint, Played, Role, Runner, Variant};
use crate::files::InputError;
use crate::scenario::{Scenario, Source};
use crate::study::{Kind, Question};

/// Variants in a group share baselines. Outside a large sweep, every two of them are paired as well.
const GROUP: usize = 16;
const PAIRED_GROUP: usize = 64;
/// A study of up to this many variants keeps its scenarios between checking and playing them. A larger one reads them
/// again, since the few that it could keep would double its memory.
const MOST_KEPT: usize = 512;
/// With this many trials for a variant, planning it one more time, to check it, adds nothing that shows.
const DWARFS_PLANNING: u64 = 20_000;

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
    checked: Option<(Fingerprint, Vec<CheckedGroup>)>,
}

struct CheckedGroup {
    variants: Range<usize>,
    scenarios: Option<Vec<Scenario>>,
    input: Fingerprint,
    /// These may name a file or a line, so they are no part of what shards must agree on.
    warnings: Fingerprint,
    work: u64,
    /// The work of training its experts, where it has any to train.
    training: Option<u64>,
    experts: Vec<Option<Expertise>>,
}

impl CheckedGroup {
    fn all_work(&self) -> u64 {
        self.work.saturating_add(self.training.unwrap_or(0))
    }
}

impl Study {
    pub fn new(question: Question, source: &Source, variants: Vec<Variant>) -> Self {
        Self { question, source: source.clone(), variants, part: (0, 1), adjust: None, promised: 0, checked: None }
    }

    /// Finds bad input in any variant, and tells the progress bar what to expect. [`play`](Self::play) does so too.
    /// The fingerprint is equal for all shards of one study.
    pub fn check(&mut self, runner: &Runner) -> Result<Fingerprint, InputError> {
        if let Some((input, _)) = &self.checked {
            return Ok(*input);
        }
        let done = AtomicUsize::new(0);
        let check = |variants: Range<usize>| {
            let count = variants.len();
            let checked = self.check_group(variants);
            runner.progress().prepare(done.fetch_add(count, Ordering::Relaxed) + count, self.variants.len());
            checked
        };
        let groups: Vec<_> = runner.install(|| self.groups().into_par_iter().map(check).collect());
        let groups = groups.into_iter().collect::<Result<Vec<_>, _>>()?;

        let work = groups.iter().fold(0, |sum: u64, group| sum.saturating_add(group.all_work()));
        runner.progress().expect(work.saturating_sub(self.promised));
        runner.progress().cancel(self.promised.saturating_sub(work));
        let question = Fingerprint::default().with(&self.question);
        let input = groups.iter().fold(question, |all, group| all.with(group.input));
        self.checked = Some((input, groups));
        Ok(input)
    }

    /// What the progress bar will be told to expect.
    pub fn work(&self) -> Result<u64, InputError> {
        self.groups().into_iter().map(|variants| Ok(self.check_group(variants)?.all_work())).sum()
    }

    /// Whether any variant has an expert to train.
    pub fn trains(&self) -> Result<bool, InputError> {
        self.any(Scenario::needs_training)
    }

    pub fn has_experts(&self) -> Result<bool, InputError> {
        self.any(|scenario| !scenario.expert_sides().is_empty())
    }

    fn any(&self, test: fn(&Scenario) -> bool) -> Result<bool, InputError> {
        let mut each = (0..self.variants.len()).map(|at| Ok(self.resolve(&(at..at + 1))?.iter().any(test)));
        each.find(|holds| !matches!(holds, Ok(false))).unwrap_or(Ok(false))
    }

    /// For a study that is small enough to hold.
    pub fn play_all(&mut self, runner: &Runner) -> Result<Vec<Played>, InputError> {
        let mut all = Vec::new();
        self.play(runner, |played| {
            all.push(played);
            Ok::<_, InputError>(())
        })?;
        Ok(all)
    }

    /// Hands over each variant's counts, in order.
    pub fn play<E: From<InputError>>(
        &mut self,
        runner: &Runner,
        mut each: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let job = self.check(runner)?.with(self.part);
        runner.begin(job);
        let mut groups = self.checked.take().map(|(_, groups)| groups).unwrap_or_default();
        let mut trainer = Trainer::new(self.question.expert_side().is_some());
        for wave in groups.chunks_mut(2 * runner.threads()) {
            for group in wave.iter_mut() {
                if self.adjust.is_some() || group.training.is_some() {
                    self.prepare_group(runner, &mut trainer, group)?;
                }
            }
            let play = |group: &mut CheckedGroup| {
                let scenarios = group.scenarios.take().map_or_else(|| self.resolve(&group.variants), Ok)?;
                let name = job.with((&group.variants, group.warnings));
                let mut all = self.group(&group.variants, &scenarios).play(runner, name, group.work)?;
                all.iter_mut().zip(group.experts.drain(..)).for_each(|(played, expert)| played.expert = expert);
                Ok::<_, InputError>(all)
            };
            let played: Vec<_> = runner.install(|| wave.par_iter_mut().with_max_len(1).map(play).collect());
            for group in played {
                group?.into_iter().try_for_each(&mut each)?;
            }
        }
        Ok(())
    }

    fn prepare_group(
        &mut self,
        runner: &Runner,
        trainer: &mut Trainer,
        group: &mut CheckedGroup,
    ) -> Result<(), InputError> {
        let mut scenarios = group.scenarios.take().map_or_else(|| self.resolve(&group.variants), Ok)?;
        group.experts = scenarios.iter_mut().map(|it| trainer.train(runner, it)).collect::<Result<_, _>>()?;
        if let Some(adjust) = &mut self.adjust {
            let mut variants = self.variants[group.variants.clone()].iter_mut().zip(&mut scenarios);
            variants.try_for_each(|(variant, scenario)| adjust(runner, variant, scenario))?;
        }
        group.scenarios = Some(scenarios);
        Ok(())
    }

    /// These depend on the variants alone, never on the threads.
    fn groups(&self) -> Vec<Range<usize>> {
        let most = if self.question.is_large() { GROUP } else { PAIRED_GROUP };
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

    fn group<'a>(&'a self, variants: &Range<usize>, scenarios: &'a [Scenario]) -> Group<'a> {
        let case = |index: Option<usize>| self.variants.get(index?).map(|variant| &variant.heading.case);
        let beside = [case(variants.start.checked_sub(1)), case(Some(variants.end))];
        let all_pairs = !self.question.is_large() && self.question.kind != Kind::Run;
        Group {
            question: &self.question,
            first: variants.start,
            variants: &self.variants[variants.clone()],
            scenarios,
            part: self.part,
            all_pairs,
            striped: self.question.is_large() || beside.contains(&case(Some(variants.start))),
        }
    }

    fn resolve(&self, variants: &Range<usize>) -> Result<Vec<Scenario>, InputError> {
        let resolve = |variant: &Variant| {
            let mut scenario = variant.resolve(&self.source)?;
            self.question.expert_side().map_or(Ok(()), |side| experts::impose(&mut scenario, side))?;
            let trials = self.question.precision.map_or(scenario.trials, |precision| precision.most_trials);
            Ok(Scenario { trials, ..scenario })
        };
        self.variants[variants.clone()].iter().map(resolve).collect()
    }

    fn check_group(&self, variants: Range<usize>) -> Result<CheckedGroup, InputError> {
        let scenarios = self.resolve(&variants)?;
        let group = self.group(&variants, &scenarios);
        // A group that stands alone is planned before any trial in any case.
        let is_alone = variants.len() == self.variants.len() && self.adjust.is_none();
        if !is_alone && (self.adjust.is_some() || group.likely_trials().any(|(_, trials)| trials >= DWARFS_PLANNING)) {
            group.check()?;
        }
        // A search reports plain trials, and takes far longer than the play that follows it.
        let weight = |scenario: &Scenario| if self.adjust.is_some() { 1.0 } else { scenario.trial_work() };
        let work: f64 = group.likely_trials().map(|(scenario, trials)| trials as f64 * weight(scenario)).sum();
        let inputs = group.variants.iter().map(|variant| &variant.heading).zip(scenarios.iter().map(Fingerprint::of));
        let warnings = scenarios.iter().map(|scenario| (&scenario.warnings, &scenario.idle_policies));
        let untrained = scenarios.iter().filter(|scenario| scenario.needs_training());
        Ok(CheckedGroup {
            training: untrained.flat_map(experts::work).reduce(u64::saturating_add),
            experts: Vec::new(),
            input: Fingerprint::default().with(inputs.collect::<Vec<_>>()),
            warnings: Fingerprint::default().with(warnings.collect::<Vec<_>>()),
            work: work as u64,
            scenarios: (self.variants.len() <= MOST_KEPT).then_some(scenarios),
            variants,
        })
    }
}
