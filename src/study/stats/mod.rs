//! Intervals for rates, means and paired differences, worked out from integer counts.

mod estimate;
mod paired;
#[cfg(test)]
mod tests;

pub use estimate::{Confidence, Estimate};
pub use paired::{Discord, Paired};
