//! Point systems as data: the vocabulary of system files, and the built-ins that are written in it.

mod built_in;
mod effect;
#[cfg(test)]
mod guide_tests;
mod model;
mod moment;
pub(super) mod names;
pub(super) mod policy;
pub(super) mod read;
mod suggest;
mod variable;

pub use built_in::{built_in, built_in_names};
pub use effect::*;
pub use model::*;
pub use moment::*;
pub use variable::*;
