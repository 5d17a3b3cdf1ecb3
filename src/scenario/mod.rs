//! A scenario as checked text: every default filled in, every name known, every number within its limit.

mod combatant;
mod model;
mod rules;
mod source;
pub mod system;

pub use combatant::*;
pub use model::*;
pub use rules::*;
pub use source::{Override, Source};
