//! Questions about a scenario, and their answers.
//!
//! A question makes variants (`questions`), variants are played into integer counts (`play`), and counts become
//! figures and sentences (`answer`). Only `play` rolls dice, so counts from several machines can be joined in between.

mod answer;
pub mod gate;
pub mod odds;
mod play;
mod questions;
mod shard;
mod stats;
mod tune;

pub use answer::*;
pub use play::*;
pub use questions::*;
pub use shard::Shard;
pub use stats::*;
pub use tune::{TUNED, TunedPolicy, Tuning};
