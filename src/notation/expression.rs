//! Conditions and amounts: `roll == attack and gain >= 0.5`, `5 + floor(level / 2)`.

use std::ops::Range;

use super::{Dice, NotationError, words};

/// Every value is a number: false is 0 and true is 1. A division by zero has no value, and fails every comparison.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// Also `true` and `false`.
    Number(f64),
    Name(Name),
    /// A quoted word, folded, to compare with a parameter: `guard_lasts == 'round'`.
    Text(String),
    /// One term, such as `d20` or `4d6kh3`.
    Dice(Dice),
    Not(Box<Expression>),
    Negate(Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    /// The parser has checked the number of arguments.
    Call(Function, Vec<Expression>),
}

/// A name such as `self.hp_share`, in lower case.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Range<usize>,
}

words! {
    Operator {
        Or = "or", And = "and", Equal = "==", NotEqual = "!=", Less = "<", AtMost = "<=", Greater = ">",
        AtLeast = ">=", Add = "+", Subtract = "-", Multiply = "*", Divide = "/",
    }
}

words! {
    Function {
        /// `min(a, b)`
        Min = "min",
        /// `max(a, b)`
        Max = "max",
        Floor = "floor",
        Ceil = "ceil",
        Abs = "abs",
        /// `mod(a, b)`: the remainder, never negative.
        Mod = "mod",
        /// `pick(condition, then, otherwise)`
        Pick = "pick",
        /// `dice(count, sides)`: their sum.
        Dice = "dice",
        /// `highest(count, sides)`: the best of them.
        Highest = "highest",
    }
}

impl Expression {
    pub fn parse(_text: &str) -> Result<Self, NotationError> {
        todo!()
    }
}
