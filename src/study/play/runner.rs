//! The threads that play trials, and who is told how far they have come.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::files::InputError;

const MAX_THREADS: usize = 1024;
/// Blocks are whole words of outcome bits. Counts are integers, so a block's size cannot change a result.
const SMALLEST_BLOCK: u64 = 64;
const LARGEST_BLOCK: u64 = 2048;

/// Hears of a job's work, in trials.
pub trait Progress: Send + Sync {
    /// This much more lies ahead.
    fn expect(&self, trials: u64);
    fn advance(&self, trials: u64);
}

impl Progress for () {
    fn expect(&self, _: u64) {}
    fn advance(&self, _: u64) {}
}

pub struct Runner {
    pool: ThreadPool,
    progress: Arc<dyn Progress>,
}

impl Runner {
    /// With 0 threads, one for each core.
    pub fn new(threads: usize, progress: Arc<dyn Progress>) -> Result<Self, InputError> {
        let refuse = |why: String| InputError::plain(why, "give fewer --threads, or leave it out to use every core");
        if threads > MAX_THREADS {
            return Err(refuse(format!("{threads} threads are more than the limit of {MAX_THREADS}")));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self { pool: pool.map_err(|error| refuse(format!("cannot start the threads: {error}")))?, progress })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn progress(&self) -> &dyn Progress {
        &*self.progress
    }

    /// Runs `work`, and any parallel iterators in it, on this runner's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Cuts the trials into blocks and deals them out as threads come free. Each thread that joins in adds its blocks
    /// to a total of its own, so memory does not grow with the trials.
    pub fn blocks<T: Send>(
        &self,
        trials: Range<u64>,
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Range<u64>) + Sync,
    ) -> Vec<T> {
        let share = (trials.end - trials.start) / (4 * self.threads() as u64);
        let size = share.next_multiple_of(SMALLEST_BLOCK).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
        let next = AtomicU64::new(trials.start);
        let work = |_| {
            let mut total = None;
            loop {
                let start = next.fetch_add(size, Ordering::Relaxed);
                if start >= trials.end {
                    return total;
                }
                add(total.get_or_insert_with(&empty), start..trials.end.min(start + size));
            }
        };
        self.install(|| (0..self.threads()).into_par_iter().with_max_len(1).filter_map(work).collect())
    }
}
