//! The small languages inside a file: dice, attack lines, expressions and policy rules.

mod attack;
mod dice;
mod expression;
mod rule;
mod words;

use std::ops::Range;

pub use attack::{AttackLine, Energy, ExtraDice};
pub use dice::{Dice, DiceTerm, Distribution, Keep};
pub use expression::{Expression, Function, Name, Operator};
pub use rule::Rule;
pub(crate) use words::words;
pub use words::{Word, fold};

/// What is wrong with a piece of notation, and where in it.
#[derive(Clone, Debug, PartialEq)]
pub struct NotationError {
    /// Bytes of the text as it was given, on character boundaries.
    pub span: Range<usize>,
    pub message: String,
    /// How to put it right.
    pub help: String,
}
