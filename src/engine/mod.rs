//! One trial, as a pure function of the plan, the seed and the trial's number.

mod outcome;

pub use outcome::Outcome;
