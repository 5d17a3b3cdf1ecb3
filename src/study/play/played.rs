//! All that playing a variant yields. It can be stored, and joined with other trials of the same variant.

use serde::{Deserialize, Serialize};

use super::{Facts, Heading, Typical, Worth};
use crate::plan::Labels;
use crate::study::Paired;
use crate::tally::Tally;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub heading: Heading,
    pub facts: Facts,
    pub labels: Labels,
    pub tally: Tally,
    pub baseline: Option<Against>,
    /// Earlier variants that met the same dice, by their place in the study.
    pub rivals: Vec<(usize, Paired)>,
    /// This and `typical` come from trials of their own, counted from the first, whatever range the tally holds.
    pub worth: Option<Worth>,
    pub typical: Option<Typical>,
}

/// A variant against its baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Against {
    pub name: String,
    /// False where the baseline is not the ordinary game, as with a budget turn.
    pub like_for_like: bool,
    /// `None` where the variant has no points, and so is its own baseline.
    pub paired: Option<Paired>,
}
