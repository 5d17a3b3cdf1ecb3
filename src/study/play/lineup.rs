//! Scenarios played side by side, block by block, so that any two can be compared trial by trial.

use std::ops::Range;

use super::Runner;
use crate::engine::Outcome;
use crate::files::InputError;
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::study::{Discord, Paired};
use crate::tally::{self, Tally};

/// A scenario ready to play.
pub struct Entry {
    pub plan: Plan,
    pub seed: u64,
    /// It sits out any trial past these.
    pub trials: u64,
}

#[derive(Default)]
pub struct Lineup {
    entries: Vec<Entry>,
    /// The identity of each entry that may be shared.
    shared: Vec<(String, usize)>,
    pairs: Vec<(usize, usize)>,
}

/// One tally for each entry and one count for each pair, by the indices that the lineup gave out.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    pub tallies: Vec<Tally>,
    pub pairs: Vec<Paired>,
}

impl Counts {
    /// Adds other trials of the same lineup.
    pub fn merge(&mut self, other: &Self) {
        self.tallies.iter_mut().zip(&other.tallies).for_each(|(mine, theirs)| mine.merge(theirs));
        self.pairs.iter_mut().zip(&other.pairs).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

impl Lineup {
    /// Returns the index of its tally.
    pub fn add(&mut self, scenario: &Scenario) -> Result<usize, InputError> {
        self.entries.push(Entry { plan: Plan::new(scenario)?, seed: scenario.seed, trials: scenario.trials });
        Ok(self.entries.len() - 1)
    }

    /// Like `add`, but scenarios that play out alike are played once.
    pub fn share(&mut self, scenario: &Scenario) -> Result<usize, InputError> {
        let identity = scenario.identity();
        if let Some((_, index)) = self.shared.iter().find(|(known, _)| *known == identity) {
            return Ok(*index);
        }
        let index = self.add(scenario)?;
        self.shared.push((identity, index));
        Ok(index)
    }

    /// Compares two entries that play the same trials, and returns the index of the pair's counts.
    pub fn pair(&mut self, first: usize, second: usize) -> usize {
        self.pairs.push((first, second));
        self.pairs.len() - 1
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many trials `play` would play in all, as progress counts them.
    pub fn work(&self, trials: &Range<u64>) -> u64 {
        self.entries.iter().map(|entry| entry.trials.min(trials.end).saturating_sub(trials.start)).sum()
    }

    /// Plays the numbered trials. Counts of ranges that do not overlap merge into the counts of the whole.
    pub fn play(&self, runner: &Runner, trials: Range<u64>) -> Counts {
        let empty = || (self.no_counts(), vec![Marks::default(); self.entries.len()]);
        let totals = runner.blocks(trials, empty, |(counts, marks), block| {
            self.play_block(&block, counts, marks);
            runner.progress().advance(self.work(&block));
        });
        let whole = totals.into_iter().map(|(counts, _)| counts).reduce(|mut whole, part| {
            whole.merge(&part);
            whole
        });
        whole.unwrap_or_else(|| self.no_counts())
    }

    fn no_counts(&self) -> Counts {
        let tallies = self.entries.iter().map(|entry| Tally::new(&entry.plan.labels)).collect();
        Counts { tallies, pairs: vec![Paired::default(); self.pairs.len()] }
    }

    fn play_block(&self, block: &Range<u64>, counts: &mut Counts, marks: &mut [Marks]) {
        for ((entry, tally), marks) in self.entries.iter().zip(&mut counts.tallies).zip(&mut *marks) {
            let trials = block.start..block.end.min(entry.trials).max(block.start);
            marks.clear((trials.end - trials.start) as usize);
            if !trials.is_empty() {
                tally::play(&entry.plan, entry.seed, trials, tally, &mut |outcome| marks.push(outcome));
            }
        }
        for (&(first, second), paired) in self.pairs.iter().zip(&mut counts.pairs) {
            paired.merge(&marks[first].against(&marks[second]));
        }
    }
}

/// What pairing needs of one block: a bit for each trial, and its points spent.
#[derive(Clone, Default)]
struct Marks {
    won: Vec<u64>,
    clean: Vec<u64>,
    died: Vec<u64>,
    spent: Vec<u64>,
}

impl Marks {
    fn clear(&mut self, trials: usize) {
        for bits in [&mut self.won, &mut self.clean, &mut self.died] {
            bits.clear();
            bits.resize(trials.div_ceil(64), 0);
        }
        self.spent.clear();
    }

    fn push(&mut self, outcome: &Outcome) {
        let (word, bit) = (self.spent.len() / 64, self.spent.len() % 64);
        self.won[word] |= u64::from(outcome.won) << bit;
        self.clean[word] |= u64::from(outcome.clean()) << bit;
        self.died[word] |= u64::from(outcome.died) << bit;
        self.spent.push(outcome.points_spent);
    }

    fn against(&self, other: &Self) -> Paired {
        let spent_where = |won: &[u64], lost: &[u64]| {
            let mut sum = 0;
            for ((won, lost), spent) in won.iter().zip(lost).zip(self.spent.chunks(64)) {
                let mut bits = won & !lost;
                while bits != 0 {
                    sum += spent.get(bits.trailing_zeros() as usize).unwrap_or(&0);
                    bits &= bits - 1;
                }
            }
            sum
        };
        Paired {
            success: Discord::between(&self.won, &other.won),
            clean_success: Discord::between(&self.clean, &other.clean),
            death: Discord::between(&self.died, &other.died),
            spent_on_gains: spent_where(&self.won, &other.won),
            spent_on_losses: spent_where(&other.won, &self.won),
        }
    }
}
