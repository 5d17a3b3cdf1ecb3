//! What a search is after, for whom, and how hard it tries.

use serde::{Deserialize, Serialize};

use crate::engine::Outcome;
use crate::files::InputError;
use crate::notation::Word;
use crate::scenario::Side;
use crate::study::{Metric, phrase};

const EFFORTS: std::ops::RangeInclusive<f64> = 0.0001..=100.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// A rate's column.
    rate: String,
    for_foes: bool,
    /// A factor on the usual number of trials.
    pub effort: f64,
}

impl Tuning {
    /// `rate` may also name the gain in a rate, which the same policy makes best.
    pub fn new(rate: &str, side: Side, effort: f64) -> Result<Self, InputError> {
        let rate = match Metric::parse(rate)? {
            Metric::SuccessGain => Metric::SuccessRate,
            Metric::CleanSuccessGain => Metric::CleanSuccessRate,
            Metric::DeathChange => Metric::DeathRate,
            rate if rate.is_rate() => rate,
            other => {
                let rates = Metric::ALL.iter().filter(|metric| metric.is_rate()).map(|metric| metric.word());
                let help = format!("the rates are {}", phrase::list(rates));
                return Err(InputError::plain(format!("--for takes a rate, and `{other}` is not one"), help));
            }
        };
        if !EFFORTS.contains(&effort) {
            let message = format!("--effort must be from {} to {}", EFFORTS.start(), EFFORTS.end());
            return Err(InputError::plain(message, "1 is a full search, and 0.1 takes a tenth of the time"));
        }
        Ok(Self { rate: rate.word().to_owned(), for_foes: side == Side::Foes, effort })
    }

    pub fn rate(&self) -> Metric {
        Metric::from_word(&self.rate).unwrap_or(Metric::CleanSuccessRate)
    }

    pub fn side(&self) -> Side {
        if self.for_foes { Side::Foes } else { Side::Party }
    }

    /// Every rate is the party's, so the foes want the opposite of what it does.
    pub fn wants_it_high(&self) -> bool {
        matches!(self.rate(), Metric::SuccessRate | Metric::CleanSuccessRate) != self.for_foes
    }

    /// `the highest clean_success_rate`
    pub fn aim(&self) -> String {
        format!("the {} {}", if self.wants_it_high() { "highest" } else { "lowest" }, self.rate)
    }

    /// Tells whether a trial went the way that the side wants.
    pub(super) fn judge(&self) -> impl Fn(&Outcome) -> bool + use<> {
        let (rate, wanted) = (self.rate(), self.wants_it_high());
        move |outcome| {
            let happened = match rate {
                Metric::SuccessRate => outcome.won,
                Metric::DrawRate => outcome.drawn,
                Metric::DeathRate => outcome.died,
                Metric::DownRate => outcome.downed,
                _ => outcome.clean(),
            };
            happened == wanted
        }
    }
}
