//! Counts of whole numbers: exact for small values, and binned for large ones so that memory stays bounded.

use serde::{Deserialize, Serialize};

/// Values below this have a bin each.
const EXACT: u64 = 4096;
/// Above that, each doubling is cut into `2^FINENESS` bins.
const FINENESS: u32 = 7;

/// Its sums are exact even where its bins are not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    /// Never ends in an empty bin, so equal counts compare equal.
    small: Vec<u64>,
    large: Vec<u64>,
    large_sum: u128,
    large_squares: u128,
}

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bin {
    pub low: u64,
    pub high: u64,
    pub count: u64,
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, value: u64) {
        match self.small.get_mut(value as usize) {
            Some(count) => *count += 1,
            None => self.add_many(value, 1),
        }
    }

    #[cold]
    pub fn add_many(&mut self, value: u64, times: u64) {
        if times == 0 {
            return;
        }
        let (bins, index) = if value < EXACT {
            (&mut self.small, value as usize)
        } else {
            let wide = u128::from(value);
            self.large_sum += wide * u128::from(times);
            self.large_squares = self.large_squares.saturating_add((wide * wide).saturating_mul(times.into()));
            let doublings = value.ilog2() - EXACT.ilog2();
            let step = (value >> (value.ilog2() - FINENESS)) - (1 << FINENESS);
            (&mut self.large, ((doublings as usize) << FINENESS) + step as usize)
        };
        if bins.len() <= index {
            bins.resize(index + 1, 0);
        }
        bins[index] += times;
    }

    pub fn merge(&mut self, other: &Self) {
        for (mine, theirs) in [(&mut self.small, &other.small), (&mut self.large, &other.large)] {
            mine.resize(mine.len().max(theirs.len()), 0);
            mine.iter_mut().zip(theirs).for_each(|(mine, theirs)| *mine += theirs);
        }
        self.large_sum += other.large_sum;
        self.large_squares = self.large_squares.saturating_add(other.large_squares);
    }

    /// The bins that hold anything, lowest first.
    pub fn bins(&self) -> impl Iterator<Item = Bin> + '_ {
        let small = (0..).zip(&self.small).map(|(value, &count)| Bin { low: value, high: value, count });
        let large = (0_u64..).zip(&self.large).map(|(index, &count)| {
            let shift = (index >> FINENESS) as u32 + EXACT.ilog2() - FINENESS;
            let low = ((1 << FINENESS) + index % (1 << FINENESS)) << shift;
            Bin { low, high: low + ((1 << shift) - 1), count }
        });
        small.chain(large).filter(|bin| bin.count > 0)
    }

    pub fn count(&self) -> u64 {
        self.small.iter().chain(&self.large).sum()
    }

    pub fn sum(&self) -> u128 {
        self.large_sum + self.small_moment(1)
    }

    pub fn sum_of_squares(&self) -> u128 {
        self.large_squares.saturating_add(self.small_moment(2))
    }

    fn small_moment(&self, power: u32) -> u128 {
        (0_u128..).zip(&self.small).map(|(value, &count)| value.pow(power) * u128::from(count)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_values_share_bins_but_keep_exact_sums() {
        let mut histogram = Histogram::default();
        [3, 3, 4095, 4096, 4127, 4128, 1_000_000].into_iter().for_each(|value| histogram.add(value));
        let bins: Vec<_> = histogram.bins().map(|bin| (bin.low, bin.high, bin.count)).collect();
        assert_eq!(bins, [(3, 3, 2), (4095, 4095, 1), (4096, 4127, 2), (4128, 4159, 1), (999_424, 1_003_519, 1)]);
        assert_eq!((histogram.count(), histogram.sum()), (7, 1_016_452));
    }

    #[test]
    fn merging_equals_adding() {
        let of = |values: &[u64]| {
            let mut histogram = Histogram::default();
            values.iter().for_each(|&value| histogram.add(value));
            histogram
        };
        let mut merged = of(&[1, 9000]);
        merged.merge(&of(&[70, 5000]));
        assert_eq!(merged, of(&[5000, 70, 9000, 1]));
        assert_eq!(merged.sum_of_squares(), 1 + 4900 + 25_000_000 + 81_000_000);
    }
}
