//! Integer counts over many trials. Tallies merge in any order, so threads and shards cannot change a result.

mod counts;
mod histogram;

use std::ops::Range;

pub use counts::*;
pub use histogram::{Bin, Histogram};

use crate::engine::Outcome;
use crate::plan::Plan;

/// Plays the numbered trials on this thread, adds them to `tally`, and hands each outcome to `each` in order.
/// Setting up costs a few microseconds, so ask for some hundreds of trials at a time.
pub fn play(_plan: &Plan, _seed: u64, _trials: Range<u64>, _tally: &mut Tally, _each: &mut dyn FnMut(&Outcome)) {
    todo!()
}
