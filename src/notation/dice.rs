//! Dice such as `2d6+1d4-1` and `4d6kh3`.

use super::NotationError;

/// A sum of dice and a constant. Its totals always lie within a million of zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    pub terms: Vec<DiceTerm>,
    pub modifier: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DiceTerm {
    pub count: u32,
    pub sides: u32,
    pub keep: Keep,
    pub negative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
}

/// The exact chance of each total, from `min` upwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    pub min: i32,
    pub chances: Vec<f64>,
}

impl Dice {
    pub const MAX_COUNT: u32 = 1000;
    pub const MAX_SIDES: u32 = 1000;

    pub fn parse(_text: &str) -> Result<Self, NotationError> {
        todo!()
    }

    pub fn constant(modifier: i32) -> Self {
        Self { terms: Vec::new(), modifier }
    }

    pub fn min(&self) -> i32 {
        todo!()
    }

    pub fn max(&self) -> i32 {
        todo!()
    }

    pub fn mean(&self) -> f64 {
        todo!()
    }

    /// `None` where there would be more than 1,024 totals, or the work would take over a few milliseconds.
    /// Uses only `+ - * /`, so that every processor gives the same bits.
    pub fn distribution(&self) -> Option<Distribution> {
        todo!()
    }
}
