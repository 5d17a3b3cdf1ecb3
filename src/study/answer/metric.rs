//! The figures of summary.csv.

use std::fmt;

use crate::files::InputError;
use crate::notation::{Word, nearest};
use crate::study::{Confidence, Estimate, Paired};
use crate::tally::Tally;

/// A figure of `summary.csv`. It prints as its column's name.
///
/// Rates are fractions from 0 to 1. Means are per trial, summed over the party and over all scenes.
/// Gains are measured against the same variant with no points, on the same dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The party won every fight and passed every check that it had to.
    SuccessRate,
    /// It succeeded, and nobody died.
    CleanSuccessRate,
    /// A fight ran out of rounds.
    DrawRate,
    /// Any party member died.
    DeathRate,
    /// Any party member went down.
    DownRate,
    /// Rounds begun.
    Rounds,
    /// Damage that the party dealt.
    DamageDealt,
    /// Damage that the party took.
    DamageTaken,
    /// Points that the party spent.
    PointsSpent,
    /// Points spent that changed nothing.
    PointsWasted,
    /// Points in hand at the end.
    PointsLeft,
    /// The change in the success rate.
    SuccessGain,
    /// The change in the clean success rate.
    CleanSuccessGain,
    /// The change in the death rate.
    DeathChange,
    /// The gain in success for each point spent.
    GainPerPoint,
    /// The flat bonus on all the party's d20s that would help as much as the points did.
    WorthBonus,
    /// The factor on the foes' hit points that would cancel the points.
    WorthFoeHp,
}

impl Word for Metric {
    /// In the order of the columns.
    const ALL: &'static [Self] = &[
        Self::SuccessRate,
        Self::CleanSuccessRate,
        Self::DrawRate,
        Self::DeathRate,
        Self::DownRate,
        Self::Rounds,
        Self::DamageDealt,
        Self::DamageTaken,
        Self::PointsSpent,
        Self::PointsWasted,
        Self::PointsLeft,
        Self::SuccessGain,
        Self::CleanSuccessGain,
        Self::DeathChange,
        Self::GainPerPoint,
        Self::WorthBonus,
        Self::WorthFoeHp,
    ];

    fn word(self) -> &'static str {
        match self {
            Self::SuccessRate => "success_rate",
            Self::CleanSuccessRate => "clean_success_rate",
            Self::DrawRate => "draw_rate",
            Self::DeathRate => "death_rate",
            Self::DownRate => "down_rate",
            Self::Rounds => "rounds",
            Self::DamageDealt => "damage_dealt",
            Self::DamageTaken => "damage_taken",
            Self::PointsSpent => "points_spent",
            Self::PointsWasted => "points_wasted",
            Self::PointsLeft => "points_left",
            Self::SuccessGain => "success_gain",
            Self::CleanSuccessGain => "clean_success_gain",
            Self::DeathChange => "death_change",
            Self::GainPerPoint => "gain_per_point",
            Self::WorthBonus => "worth_bonus",
            Self::WorthFoeHp => "worth_foe_hp",
        }
    }
}

impl Metric {
    pub(crate) fn is_rate(self) -> bool {
        self as usize <= Self::DownRate as usize
    }

    pub(crate) fn needs_baseline(self) -> bool {
        self as usize >= Self::SuccessGain as usize
    }

    pub(crate) fn is_worth(self) -> bool {
        matches!(self, Self::WorthBonus | Self::WorthFoeHp)
    }

    /// `None` for a gain with no `paired`, and for a worth, which takes trials of its own.
    pub(crate) fn measure(self, tally: &Tally, paired: Option<&Paired>, sure: Confidence) -> Option<Estimate> {
        let trials = tally.trials;
        match self {
            Self::SuccessRate => sure.rate(tally.wins, trials),
            Self::CleanSuccessRate => sure.rate(tally.clean_wins, trials),
            Self::DrawRate => sure.rate(tally.draws, trials),
            Self::DeathRate => sure.rate(tally.deaths, trials),
            Self::DownRate => sure.rate(tally.downs, trials),
            Self::Rounds => sure.mean(&tally.rounds),
            Self::DamageDealt => sure.mean(&tally.damage_dealt),
            Self::DamageTaken => sure.mean(&tally.damage_taken),
            Self::PointsSpent => sure.mean(&tally.points_spent),
            Self::PointsWasted => sure.mean(&tally.points_wasted),
            Self::PointsLeft => sure.mean(&tally.points_left),
            Self::SuccessGain => sure.difference(paired?.success, trials),
            Self::CleanSuccessGain => sure.difference(paired?.clean_success, trials),
            Self::DeathChange => sure.difference(paired?.death, trials),
            Self::GainPerPoint => sure.gain_per_point(paired?, &tally.points_spent),
            Self::WorthBonus | Self::WorthFoeHp => None,
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.word())
    }
}

impl Metric {
    pub(crate) fn parse(text: &str) -> Result<Self, InputError> {
        Self::from_word(text).ok_or_else(|| {
            let words: Vec<_> = Self::ALL.iter().map(|metric| metric.word()).collect();
            let meant = crate::notation::fold(text).replace("win", "success").replace("victory", "success");
            let help = match nearest(&meant, words.iter().copied()) {
                Some(word) => format!("did you mean `{word}`?"),
                None => format!("the figures are {}", words.join(", ")),
            };
            InputError::plain(format!("`{text}` is not a figure of summary.csv"), help)
        })
    }
}
