//! A list of predicates as tables of bits, so that one look-up for each key rules out most of them at once.
//!
//! A key is a small number that settles some names. For each value of a key, a table holds a bit for each predicate
//! that those names do not rule out. A clause that reads one key alone is then known to hold, and only the other
//! clauses are left to evaluate in play. Bounds on a few other names are tested for all the rows together.

use super::formula::Formula;
use super::odds::BelievedRoll;
use super::table::{Allowance, FILLED, Table};
use crate::notation::Operator;
use crate::scenario::system::Variable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The points in hand, and the scenes ahead.
    Pool,
    Round,
    /// How many stand on each side.
    Headcount,
    /// The die, and the number that the player believes it needs.
    Roll,
}

impl Key {
    const ALL: [Self; 4] = [Self::Pool, Self::Round, Self::Headcount, Self::Roll];

    /// The key that settles a name, if one does.
    pub fn of(name: Variable) -> Option<Self> {
        use Variable::*;
        match name {
            Points | PoolFull | FightsLeft | FightsBeforeRest | FightsBeforeSession | ChecksLeft => Some(Self::Pool),
            Round | InFight => Some(Self::Round),
            Allies | Foes => Some(Self::Headcount),
            Natural | Short | Chance | Gain | Loss => Some(Self::Roll),
            _ => None,
        }
    }
}

/// The names with too many values for a table that rules most often hold against a number.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Stake,
    OwnShare,
    LowestShare,
}

impl Measure {
    const NAMES: [Variable; 3] = [Variable::Stake, Variable::SelfHpShare, Variable::AllyHpShare];
}

/// The values at which some row's bounds on a measure begin or end, and the rows that pass between them.
#[derive(Debug)]
struct Scale {
    /// Lowest first. Those not needed are infinite.
    cuts: [f64; Self::CUTS],
    rows: [u64; Self::CUTS + 1],
}

impl Default for Scale {
    fn default() -> Self {
        Self { cuts: [f64::INFINITY; Self::CUTS], rows: [u64::MAX; Self::CUTS + 1] }
    }
}

impl Scale {
    const CUTS: usize = 7;

    /// Returns false, having changed nothing, where there is no room for its cuts.
    fn bound(&mut self, row: usize, low: f64, high: f64) -> bool {
        let new = [low, high.next_up()].into_iter().filter(|cut| *cut != f64::MIN);
        let mut cuts: Vec<f64> = self.cuts.into_iter().chain(new).filter(|cut| cut.is_finite()).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        if cuts.len() > Self::CUTS {
            return false;
        }
        let rows_from = |start: f64| self.passing(start) & !(u64::from(!(low..=high).contains(&start)) << row);
        let rows = std::array::from_fn(|index| {
            rows_from(index.checked_sub(1).and_then(|it| cuts.get(it)).map_or(f64::MIN, |it| *it))
        });
        *self = Self { cuts: std::array::from_fn(|index| cuts.get(index).map_or(f64::INFINITY, |it| *it)), rows };
        true
    }

    #[inline(always)]
    fn passing(&self, value: f64) -> u64 {
        // A search by halves, which takes no branch.
        let passed = 4 * usize::from(self.cuts[3] <= value);
        let passed = passed + 2 * usize::from(self.cuts[passed + 1] <= value);
        self.rows[passed + usize::from(self.cuts[passed] <= value)]
    }
}

/// The state of play, as a sieve reads it.
pub trait Keys {
    fn key(&self, key: Key) -> usize;
    fn measure(&self, measure: Measure) -> f64;
    /// The value of a name in one of the predicates.
    fn fact(&self, row: usize, name: Variable) -> f64;
}

/// How many values each key has in one plan, and how they are packed.
#[derive(Clone, Debug)]
pub struct KeySizes {
    pub stages: usize,
    pub rounds: usize,
    /// One more than the most that stand on a side.
    pub heads: usize,
    pub allowance: Allowance,
}

impl KeySizes {
    #[inline(always)]
    pub fn pool(&self, stage: usize, points: i32) -> usize {
        points as usize * self.stages + stage
    }

    #[inline(always)]
    pub fn headcount(&self, party: u8, foes: u8) -> usize {
        usize::from(party) * self.heads + usize::from(foes)
    }

    pub fn table(&self, key: Key) -> Table {
        /// Larger pools are rare enough to do without a table.
        const POINTS: usize = 128;
        let size = match key {
            Key::Pool => POINTS * self.stages,
            Key::Round => 2 * self.rounds,
            Key::Headcount => self.heads * self.heads,
            Key::Roll => BelievedRoll::KEYS,
        };
        Table::new(size, &self.allowance)
    }
}

/// No chance is above 1, so `gain * stake >= 0.6` needs a stake of 0.6.
fn least_stake(clause: &Formula) -> Option<f64> {
    use Formula::{Binary, Variable as Name};
    use Variable::{Chance, Gain, Stake};
    let Binary(Operator::AtLeast | Operator::Greater, sides) = clause else { return None };
    let (Binary(Operator::Multiply, factors), least) = (&sides[0], sides[1].constant()?) else { return None };
    let is_share_of_stake =
        matches!(**factors, [Name(Gain | Chance), Name(Stake)] | [Name(Stake), Name(Gain | Chance)]);
    // A comparison allows for rounding, so the bound leaves a margin.
    Some(0.999 * least - 0.001).filter(|&least| is_share_of_stake && least > 0.0)
}

/// Predicates from this one on share the last bit, which is always set, and are evaluated whole.
const TABLED_ROWS: usize = FILLED.trailing_zeros() as usize;

#[derive(Debug)]
struct Row {
    predicate: Formula,
    /// The names that it reads and a key settles.
    settled: Vec<Variable>,
    /// The clauses that no table answers.
    rest: Formula,
}

#[derive(Debug)]
pub struct Sieve {
    /// By key.
    tables: [Table; Key::ALL.len()],
    /// By measure.
    scales: [Scale; Measure::NAMES.len()],
    /// By key, and by measure: the bits of the rows that it can rule out.
    keyed: [u64; Key::ALL.len()],
    bounded: [u64; Measure::NAMES.len()],
    /// All of those.
    tabled: u64,
    rows: Vec<Row>,
    /// A bit for each row.
    all: u64,
    /// The bits of those with nothing left to check.
    answered: u64,
}

impl Sieve {
    /// `is_settled` says whether a name's key really settles it in a row: `gain` may turn on more than the roll.
    pub fn new(predicates: Vec<Formula>, sizes: &KeySizes, is_settled: impl Fn(usize, Variable) -> bool) -> Self {
        let mut scales: [Scale; 3] = Default::default();
        let row = |(index, predicate): (usize, Formula)| {
            let mut settled = predicate.names();
            settled.retain(|&name| index < TABLED_ROWS && Key::of(name).is_some() && is_settled(index, name));
            let mut is_answered = |clause: &Formula| {
                if let (&Formula::Within(name, low, high), true) = (clause, index < TABLED_ROWS)
                    && let Some(measure) = Measure::NAMES.iter().position(|&it| it == name)
                    && scales[measure].bound(index, low, high)
                {
                    return true;
                }
                if let Some(least) = least_stake(clause).filter(|_| index < TABLED_ROWS) {
                    scales[Measure::Stake as usize].bound(index, least, f64::MAX);
                }
                let by = |key| clause.reads_only(|name| Key::of(name) == Some(key) && settled.contains(&name));
                clause.constant().is_none() && Key::ALL.into_iter().any(by)
            };
            let rest = Formula::logic(true, predicate.clauses().iter().filter(|it| !is_answered(it)).cloned());
            Row { predicate, settled, rest }
        };
        let rows: Vec<Row> = predicates.into_iter().enumerate().map(row).collect();
        let reads = |key, row: &Row| row.settled.iter().any(|&name| Key::of(name) == Some(key));
        let keyed = Key::ALL.map(|key| (0..64).zip(&rows).map(|(at, row)| u64::from(reads(key, row)) << at).sum());
        let bounded = scales.each_ref().map(|scale| scale.rows.iter().fold(0, |bounded, passing| bounded | !passing));
        Self {
            tabled: keyed.iter().chain(&bounded).fold(0, |all, rows| all | rows),
            keyed,
            bounded,
            tables: Key::ALL.map(|key| sizes.table(key)),
            scales,
            answered: (0..64).zip(&rows).map(|(index, row)| u64::from(row.rest.always_holds()) << index).sum(),
            all: !u64::MAX.unbounded_shl(rows.len() as u32),
            rows,
        }
    }

    /// The bits of those among some rows that no table or bound rules out.
    #[inline(always)]
    pub fn sift(&self, among: u64, keys: &impl Keys) -> u64 {
        let look_up = |table: &Table, key, value| Some(table.get(value, || self.not_ruled_out(key, keys)));
        self.sift_by(among, keys, look_up).unwrap_or(0)
    }

    /// Like `sift`, but `None` where a cell is still to be worked out. It calls nothing, so the state of play can
    /// stay in registers.
    #[inline(always)]
    pub fn peek(&self, among: u64, keys: &impl Keys) -> Option<u64> {
        self.sift_by(among, keys, |table, _, value| table.peek(value))
    }

    /// A key or a measure is worked out only if a row that is still open reads it.
    #[inline(always)]
    fn sift_by(
        &self,
        among: u64,
        keys: &impl Keys,
        look_up: impl Fn(&Table, Key, usize) -> Option<u64>,
    ) -> Option<u64> {
        let mut rows = self.all & among;
        if rows & self.tabled == 0 {
            return Some(rows);
        }
        // Written out, since a loop would not be unrolled, and each key's arm would be a jump.
        macro_rules! each {
            ($($key:path),*; $($measure:path),*) => {
                $(if rows & self.keyed[$key as usize] != 0 {
                    rows &= look_up(&self.tables[$key as usize], $key, keys.key($key))?;
                })*
                $(if rows & self.bounded[$measure as usize] != 0 {
                    rows &= self.scales[$measure as usize].passing(keys.measure($measure));
                })*
            };
        }
        each!(Key::Pool, Key::Round, Key::Headcount, Key::Roll; Measure::Stake, Measure::OwnShare, Measure::LowestShare);
        Some(rows)
    }

    /// The clauses of a sifted row that are left to check, if there are any.
    #[inline(always)]
    pub fn rest(&self, row: usize) -> Option<&Formula> {
        (self.answered >> row & 1 == 0).then(|| &self.rows[row].rest)
    }

    /// The first of the `sifted` rows for which `test` gives something. It gets the clauses that are left to check.
    #[inline(always)]
    pub fn first<T>(&self, mut sifted: u64, mut test: impl FnMut(usize, &Formula) -> Option<T>) -> Option<T> {
        let mut index = sifted.trailing_zeros() as usize;
        while sifted != 0 {
            if let Some(found) = test(index, &self.rows.get(index)?.rest) {
                return Some(found);
            }
            if index < TABLED_ROWS {
                sifted &= sifted - 1;
                index = sifted.trailing_zeros() as usize;
            } else {
                index += 1;
            }
        }
        None
    }

    pub fn predicate(&self, row: usize) -> &Formula {
        &self.rows[row].predicate
    }

    fn not_ruled_out(&self, key: Key, keys: &impl Keys) -> u64 {
        let passes = |(index, row): (usize, &Row)| {
            let known =
                |name| (Key::of(name) == Some(key) && row.settled.contains(&name)).then(|| keys.fact(index, name));
            u64::from(row.predicate.may_hold(&known)) << index
        };
        self.rows.iter().take(TABLED_ROWS).enumerate().map(passes).sum()
    }
}
