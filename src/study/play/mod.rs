//! Variants in, integer counts out.

mod baseline;
mod facts;
mod lineup;
mod played;
mod precision;
mod runner;
mod schedule;
mod search;
#[cfg(test)]
mod tests;
mod typical;
mod variant;
mod worth;

pub use facts::{Facts, SettingInForce};
pub use lineup::{Counts, Entry, Lineup};
pub use played::{Against, Played};
pub use precision::Precision;
pub use runner::{Progress, Runner};
pub use schedule::Study;
pub(super) use search::{crossing, first_where};
pub use typical::Typical;
pub use variant::{Heading, Role, Variant};
pub use worth::{Match, Unit, Worth};
