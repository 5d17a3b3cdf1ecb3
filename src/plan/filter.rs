//! For each number needed, the faces of an attack's die on which any of a holder's rules could fire.
//! Most attacks fall outside them, and so never ask a policy.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::stance::Settled;
use super::{Facts, Formula, Menu, Slot, Station, Throw, View};
use crate::scenario::system::{Timing, Variable};

const LOWEST_NEED: i32 = -24;
const ROWS: usize = 64;
/// A row starts out letting every face through; bit 0, which is no face, says that it has not been worked out.
const UNKNOWN: u32 = u32::MAX;

/// Each row is a pure function of the plan, so threads may race to fill it.
#[derive(Debug)]
pub struct Filter {
    rows: [AtomicU32; ROWS],
    settled: Settled,
}

/// The filter of someone who has nothing to spend.
pub static CLOSED: Filter = Filter { rows: [const { AtomicU32::new(0) }; ROWS], settled: Settled::NOTHING };

/// The filter of someone who must be asked every time. It is never narrowed.
pub static OPEN: Filter = Filter { rows: [const { AtomicU32::new(UNKNOWN - 1) }; ROWS], settled: Settled::NOTHING };

impl Filter {
    pub(super) fn new(settled: Settled) -> Self {
        Self { rows: [const { AtomicU32::new(UNKNOWN) }; ROWS], settled }
    }

    /// Needs beyond the table share its last row, which is never narrowed.
    #[inline(always)]
    fn row(need: i32) -> usize {
        ((need - LOWEST_NEED) as u32 as usize).min(ROWS - 1)
    }

    /// Bit N is set if a natural N is worth asking about. `need` is as the holder believes it.
    #[inline(always)]
    pub fn faces(&self, need: i32) -> u32 {
        self.rows[Self::row(need)].load(Relaxed)
    }

    /// Whether `learn` has anything to do.
    #[inline(always)]
    pub fn is_unknown(&self, need: i32) -> bool {
        self.faces(need) == UNKNOWN && Self::row(need) < ROWS - 1
    }

    #[cold]
    pub fn learn(&self, station: &Station, need: i32, doubt: i32, wants_success: bool) {
        self.rows[Self::row(need)].store(open_faces(station, self.settled, need, doubt, wants_success), Relaxed);
    }
}

fn open_faces(station: &Station, settled: Settled, need: i32, doubt: i32, wants_success: bool) -> u32 {
    let may_fire = |menu: &Menu, view: &View| {
        menu.shortlist(view).iter().any(|rule| settled.ceiling(menu, &rule.condition) >= 0.0)
    };
    let open = |&natural: &i32| {
        let throw = Throw::new(natural, 0, need, true);
        let earns = |condition: &Formula| {
            // With spends about, the die that an earning sees may not be this one; they open the face themselves.
            !condition.knowing(&|name| (name == Variable::Natural).then_some(natural.into())).never_holds()
        };
        let spends = |menu: &Menu| match menu.timing {
            // The player will know the true number, which is any of those around the believed one.
            Timing::AfterResult => (-doubt..=doubt).any(|error| {
                may_fire(menu, &View { throw: throw.with_target_moved(error), seen: true, doubt: 0, wants_success })
            }),
            timing => may_fire(menu, &View { throw, seen: timing != Timing::BeforeRoll, doubt, wants_success }),
        };
        station.earnings.iter().any(|earning| earns(&earning.condition)) || station.menus.iter().any(spends)
    };
    (1..=20).filter(open).map(|natural| 1 << natural).sum()
}

/// For effects that read nothing but the roll.
pub struct NoFacts;

impl Facts for NoFacts {
    fn variable(&self, _: Variable) -> f64 {
        f64::NAN
    }

    fn counter(&self, _: Slot) -> f64 {
        0.0
    }
}
