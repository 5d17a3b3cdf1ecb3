//! What a spend does to a roll's chances, worked out exactly from its effects and from what the player knows.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::formula::{apply, operate};
use super::{Facts, Formula, Offer, Slot, Throw, roll_amount, truth, whole};
use crate::notation::Operator;
use crate::scenario::system::{Variable, Verb};

/// A roll as a player sees it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Its target is the believed one, and its die means nothing unless `seen`.
    pub throw: Throw,
    pub seen: bool,
    /// How far the true target may lie from the believed one.
    pub doubt: i32,
    pub wants_success: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    pub gain: f32,
    pub loss: f32,
}

impl View {
    pub(super) const ROWS: usize = 4 * (NEEDS.end - NEEDS.start) as usize;
    /// The twenty, and one for a die that is not seen.
    pub(super) const FACES: usize = 21;

    /// A row and a face that tell apart all the views that one holder can have at one occasion and timing.
    #[inline(always)]
    pub(super) fn place(&self) -> Option<(usize, usize)> {
        let Throw { natural, easiest, .. } = self.throw;
        // Besides the numbers, only these vary: a rescued natural 1, and a target number that is known.
        let layer = usize::from(easiest > 1) * 2 + usize::from(self.doubt > 0);
        (NEEDS.contains(&self.throw.need()) && !self.throw.is_forced()).then(|| {
            let row = layer * NEEDS.len() + (self.throw.need() - NEEDS.start) as usize;
            (row, if self.seen { natural as usize } else { 0 })
        })
    }

    fn naturals(&self) -> std::ops::RangeInclusive<i32> {
        if self.seen { self.throw.natural..=self.throw.natural } else { 1..=20 }
    }

    /// How many equally likely cases the player cannot tell apart.
    fn cases(&self) -> f64 {
        f64::from((2 * self.doubt + 1) * if self.seen { 1 } else { 20 })
    }

    pub fn short(&self) -> f64 {
        (self.throw.target - self.throw.total()).into()
    }

    pub fn chance(&self) -> f64 {
        let (low, high) = self.naturals().into_inner();
        let successes = |error| (high + 1 - self.throw.with_target_moved(error).lowest_success().max(low)).max(0);
        f64::from((-self.doubt..=self.doubt).map(successes).sum::<i32>()) / self.cases()
    }
}

const NEEDS: std::ops::Range<i32> = -24..40;
const AMOUNTS: usize = 11;

/// Odds already worked out. Each is a pure function of its place, so threads may race to fill it.
#[derive(Debug, Default)]
pub struct OddsMemo([OnceLock<Box<[AtomicU64]>>; AMOUNTS]);

impl OddsMemo {
    #[inline(always)]
    fn place(&self, view: &View, amount: i32) -> Option<&AtomicU64> {
        let (row, face) = view.place()?;
        let blank = || (0..View::ROWS * View::FACES).map(|_| AtomicU64::new(0)).collect();
        self.0.get(amount as usize)?.get_or_init(blank).get(row * View::FACES + face)
    }
}

impl Offer {
    /// `facts` answers the names in the effects that are not about the roll itself.
    pub fn odds(&self, view: &View, amount: i32, facts: &dyn Facts) -> Odds {
        let Some(place) = self.memo.as_ref().and_then(|memo| memo.place(view, amount)) else {
            return self.work_out_odds(view, amount, facts);
        };
        // Stored inverted, so that 0 is free to mean "not yet".
        let mut bits = !place.load(Relaxed);
        if bits == u64::MAX {
            let odds = self.work_out_odds(view, amount, facts);
            bits = u64::from(odds.gain.to_bits()) << 32 | u64::from(odds.loss.to_bits());
            place.store(!bits, Relaxed);
        }
        Odds { gain: f32::from_bits((bits >> 32) as u32), loss: f32::from_bits(bits as u32) }
    }

    #[cold]
    fn work_out_odds(&self, view: &View, amount: i32, facts: &dyn Facts) -> Odds {
        let (mut gain, mut loss) = (0.0, 0.0);
        for natural in view.naturals() {
            let before = Throw { natural, ..view.throw };
            for (after, chance) in self.results(before, view.wants_success, amount, facts) {
                for error in -view.doubt..=view.doubt {
                    let good = |throw: Throw| throw.with_target_moved(error).succeeds() == view.wants_success;
                    match (good(before), good(after)) {
                        (false, true) => gain += chance,
                        (true, false) => loss += chance,
                        _ => {}
                    }
                }
            }
        }
        Odds { gain: (gain / view.cases()) as f32, loss: (loss / view.cases()) as f32 }
    }

    /// Each throw that this spend can turn `start` into, with its chance.
    pub fn results(&self, start: Throw, wants_success: bool, amount: i32, facts: &dyn Facts) -> Vec<(Throw, f64)> {
        let mut throws = vec![(start, 1.0)];
        for effect in &self.on_roll {
            let mut next = Vec::new();
            for (throw, chance) in throws {
                let supposed = Supposed { throw, amount, facts };
                let holds = outcomes(&effect.condition, &supposed).into_iter().filter(|(value, _)| truth(*value));
                let applies: f64 = holds.map(|(_, chance)| chance).sum();
                next.push((throw, chance * (1.0 - applies)));
                let numbers = match (roll_amount(&effect.verb), &effect.verb) {
                    (Some(formula), _) => outcomes(formula, &supposed),
                    (None, Verb::Force(_)) => vec![(0.0, 1.0)],
                    (None, _) => (1..=20).map(|die| (f64::from(die), 0.05)).collect(),
                };
                for (number, share) in numbers {
                    let mut changed = throw;
                    changed.change(&effect.verb, whole(number), &self.common, wants_success);
                    next.push((changed, chance * applies * share));
                }
            }
            next.sort_by_key(|(throw, _)| *throw);
            throws = merged(next);
        }
        throws
    }
}

/// The facts as they would be for one possible throw.
struct Supposed<'a> {
    throw: Throw,
    amount: i32,
    facts: &'a dyn Facts,
}

impl Facts for Supposed<'_> {
    fn variable(&self, variable: Variable) -> f64 {
        match variable {
            Variable::Natural => self.throw.natural.into(),
            Variable::Total => self.throw.total().into(),
            Variable::Short => (self.throw.target - self.throw.total()).into(),
            Variable::Amount => self.amount.into(),
            _ => self.facts.variable(variable),
        }
    }

    fn counter(&self, slot: Slot) -> f64 {
        self.facts.counter(slot)
    }
}

/// Whether a formula reads nothing but the roll's own numbers, so that its odds can be remembered.
pub(super) fn reads_only_the_throw(formula: &Formula) -> bool {
    !formula.contains(&|part| matches!(part, Formula::Counter(_)))
        && !formula.reads(|name| !matches!(name, Variable::Natural | Variable::Short | Variable::Amount))
}

/// A list longer than this has its neighbours merged, so that wild dice cannot stall a run.
const MOST_OUTCOMES: usize = 400;

/// Each value that a formula can take, with its chance.
fn outcomes(formula: &Formula, facts: &Supposed) -> Vec<(f64, f64)> {
    if !formula.contains(&|part| matches!(part, Formula::Dice(_))) {
        return vec![(formula.value(facts), 1.0)];
    }
    let of = |index: usize| outcomes(&formula.parts()[index], facts);
    let join = |operator| {
        let start = vec![(f64::from(operator == Operator::And), 1.0)];
        (0..formula.parts().len()).fold(start, |sum, index| paired(&sum, &of(index), |a, b| operate(operator, a, b)))
    };
    match formula {
        Formula::Dice(table) => match &table.source.distribution {
            Some(exact) => (exact.min..).map(f64::from).zip(exact.chances.iter().copied()).collect(),
            None => vec![(table.mean(), 1.0)],
        },
        Formula::All(_) => join(Operator::And),
        Formula::Any(_) => join(Operator::Or),
        Formula::Binary(operator, _) => paired(&of(0), &of(1), |left, right| operate(*operator, left, right)),
        Formula::Call(function, arguments) => match arguments.len() {
            1 => paired(&of(0), &[(0.0, 1.0)], |first, _| apply(*function, |_| first)),
            2 => paired(&of(0), &of(1), |first, second| apply(*function, |index| [first, second][index])),
            _ => {
                let branch = |(choice, chance): (f64, f64)| {
                    paired(&of(if truth(choice) { 1 } else { 2 }), &[(0.0, chance)], |value, _| value)
                };
                paired(&of(0), &[(0.0, 1.0)], |choice, _| truth(choice).into()).into_iter().flat_map(branch).collect()
            }
        },
        _ => paired(&of(0), &[(0.0, 1.0)], |value, _| (!truth(value)).into()),
    }
}

fn paired(left: &[(f64, f64)], right: &[(f64, f64)], combine: impl Fn(f64, f64) -> f64) -> Vec<(f64, f64)> {
    let pairs = left.iter().flat_map(|left| right.iter().map(|right| (combine(left.0, right.0), left.1 * right.1)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    merged(pairs)
}

/// Adds up the chances of equal neighbours in a sorted list.
fn merged<T: PartialEq + Copy>(mut sorted: Vec<(T, f64)>) -> Vec<(T, f64)> {
    let sum = |run: &[(T, f64)]| (run[run.len() / 2].0, run.iter().map(|entry| entry.1).sum());
    sorted.retain(|entry| entry.1 > 1e-15);
    let distinct: Vec<_> = sorted.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
    distinct.chunks(distinct.len().div_ceil(MOST_OUTCOMES).max(1)).map(sum).collect()
}
