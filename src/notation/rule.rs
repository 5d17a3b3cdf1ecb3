//! A policy's rule: `SPEND [AMOUNT] [if CONDITION]`.

use super::{Expression, Name, NotationError};

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The rule as its author wrote it.
    pub text: String,
    /// Folded.
    pub spend: Name,
    pub amount: Option<Expression>,
    pub condition: Option<Expression>,
}

impl Rule {
    pub fn parse(_text: &str) -> Result<Self, NotationError> {
        todo!()
    }
}
