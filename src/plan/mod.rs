//! Everything slow, done once: names become indices, dice become tables, policies become cheap to ask.

mod labels;

pub use labels::*;

use crate::files::InputError;
use crate::scenario::Scenario;

/// A scenario made ready to play. It is shared between threads.
pub struct Plan {
    pub labels: Labels,
}

impl Plan {
    pub fn new(_scenario: &Scenario) -> Result<Self, InputError> {
        todo!()
    }
}
