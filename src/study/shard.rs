//! One part of a study's work, for another machine to do, and the joining of the parts.

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Played, Runner, Study, Variant};
use crate::files::InputError;

const MAX_SHARDS: u64 = 10_000;

/// `index` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    pub fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.index) && self.of <= MAX_SHARDS
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (index, of) = text.split_once('/').unwrap_or_default();
        let numbers = index.trim().parse().ok().zip(of.trim().parse().ok());
        let shard = numbers.map(|(index, of)| Self { index, of }).filter(|shard| shard.is_valid());
        shard.ok_or_else(|| format!("write I/N, as in 2/8, with I from 1 to N and N at most {MAX_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}

impl Study {
    /// Leaves this study only one shard's work. Returns a mark that is equal for shards of the same study,
    /// wherever their files lay.
    pub fn cut(&mut self, shard: Shard, runner: &Runner) -> Result<String, InputError> {
        for (flag, given, why) in [
            ("--precision", self.question.precision.is_some(), "no shard can tell when all of them have played enough"),
            ("--tuned", self.adjust.is_some(), "each shard would have to repeat the whole search"),
        ] {
            if given {
                let help = "fix the work beforehand: give --trials, and include a policy that `tune` has written";
                return Err(InputError::plain(format!("--shard cannot be used with {flag}: {why}"), help));
            }
        }
        self.part = (shard.index - 1, shard.of);

        let mark = |variant: &Variant| {
            let scenario = variant.resolve(&self.source)?;
            Ok(Sha256::digest(format!("{:?}", (&variant.heading, scenario.seed, scenario.trials, scenario.resolved))))
        };
        let marks: Vec<Result<_, InputError>> = runner.install(|| self.variants.par_iter().map(mark).collect());
        let mut whole = Sha256::new_with_prefix(format!("{:?}", self.question));
        marks.into_iter().try_for_each(|mark| mark.map(|mark| whole.update(mark)))?;
        Ok(whole.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl Played {
    /// Adds another shard's part of the same variant.
    pub fn join(&mut self, other: Self) {
        self.tally.merge(&other.tally);
        let theirs = other.baseline.and_then(|baseline| baseline.paired);
        if let Some((mine, theirs)) = self.baseline.as_mut().and_then(|baseline| baseline.paired.as_mut()).zip(theirs) {
            mine.merge(&theirs);
        }
        self.rivals.iter_mut().zip(&other.rivals).for_each(|((_, mine), (_, theirs))| mine.merge(theirs));
        // These cannot be cut by trial, so one shard has them whole.
        self.worth = self.worth.take().or(other.worth);
        self.typical = self.typical.or(other.typical);
    }
}
