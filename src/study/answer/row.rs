//! One variant's figures.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Detail, Metric};
use crate::notation::Word;
use crate::study::{Against, Confidence, Estimate, Heading, Match, Paired, Played, Typical, Worth};
use crate::tally::Tally;

/// One row of summary.csv.
#[derive(Clone, Debug)]
pub struct Row {
    pub heading: Heading,
    pub system: String,
    pub policy: String,
    pub foe_policy: String,
    pub seed: u64,
    pub trials: u64,
    pub points_start: u64,
    /// Attack rolls and d20s of both sides, over all trials.
    pub attacks: u64,
    pub d20s: u64,
    pub baseline: Option<Against>,
    pub worth: Option<Worth>,
    pub typical: Typical,
    /// Equal for two variants whose trials went alike.
    pub fingerprint: u64,
    /// A large sweep does not keep it.
    pub detail: Option<Box<Detail>>,
    /// In the order of [`Metric`].
    figures: Vec<Option<Estimate>>,
    /// The baseline's success, clean success and death rates.
    baseline_rates: Option<[Estimate; 3]>,
    rivals: Vec<(usize, Paired)>,
}

/// One row less another.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub success: Estimate,
    pub clean_success: Estimate,
    pub death: Estimate,
}

impl Row {
    pub fn new(played: Played) -> Self {
        let Played { heading, facts, labels, tally, baseline, rivals, worth, typical } = played;
        let sure = Confidence::default();
        let paired = baseline.as_ref().and_then(|baseline| baseline.paired);
        let own_baseline = baseline.is_some() && paired.is_none();
        let figure = |&metric: &Metric| match metric {
            Metric::SuccessGain | Metric::CleanSuccessGain | Metric::DeathChange if own_baseline => {
                Some(Estimate::exact(0.0))
            }
            Metric::WorthBonus => worth.as_ref()?.bonus.estimate(),
            Metric::WorthFoeHp => worth.as_ref()?.foe_hp.estimate(),
            _ => metric.measure(&tally, paired.as_ref(), sure),
        };
        let baseline_rates = baseline.as_ref().and_then(|_| {
            let Paired { success, clean_success, death, .. } = paired.unwrap_or_default();
            let rate = |events| sure.rate(events, tally.trials);
            let clean = rate(clean_success.second(tally.clean_wins))?;
            Some([rate(success.second(tally.wins))?, clean, rate(death.second(tally.deaths))?])
        });
        Self {
            figures: Metric::ALL.iter().map(figure).collect(),
            baseline_rates,
            heading,
            system: facts.system.clone(),
            policy: facts.policy.clone(),
            foe_policy: facts.foe_policy.clone(),
            seed: facts.seed,
            trials: tally.trials,
            points_start: labels.points_start,
            attacks: tally.combatants.iter().map(|combatant| combatant.attack_damage.count()).sum(),
            d20s: tally.d20s,
            baseline,
            worth,
            typical: typical.map(|typical| typical.or_first(&tally)).unwrap_or_default(),
            fingerprint: fingerprint(&tally),
            rivals,
            detail: Some(Box::new(Detail { facts, labels, tally })),
        }
    }

    pub fn figure(&self, metric: Metric) -> Option<Estimate> {
        self.figures[metric as usize]
    }

    /// For a figure that every row has; one that is missing reads as 0.
    pub fn sure_figure(&self, metric: Metric) -> Estimate {
        self.figure(metric).unwrap_or(Estimate::exact(0.0))
    }

    /// The baseline's success, clean success or death rate.
    pub fn baseline_rate(&self, metric: Metric) -> Option<Estimate> {
        let index =
            [Metric::SuccessRate, Metric::CleanSuccessRate, Metric::DeathRate].iter().position(|m| *m == metric);
        Some(self.baseline_rates?[index?])
    }

    /// Whether any system is in play.
    pub fn has_points(&self) -> bool {
        self.baseline.as_ref().is_some_and(|baseline| baseline.paired.is_some())
    }

    pub fn like_for_like(&self) -> bool {
        self.baseline.as_ref().is_none_or(|baseline| baseline.like_for_like)
    }

    /// Why a worth is empty.
    pub fn worth_notes(&self) -> Vec<String> {
        let both = self
            .worth
            .iter()
            .flat_map(|worth| [(Metric::WorthBonus, &worth.bonus), (Metric::WorthFoeHp, &worth.foe_hp)]);
        let note = |(metric, found): (Metric, &Match)| match found {
            Match::Missing(reason) => Some(format!("no {metric}: {reason}")),
            Match::Found { .. } => None,
        };
        both.filter_map(note).collect()
    }
}

impl Change {
    /// `rows[first]` less `rows[second]`: paired where they were played side by side.
    pub fn between(rows: &[Row], first: usize, second: usize) -> Self {
        let (later, earlier) = (&rows[first.max(second)], first.min(second));
        let paired = later.rivals.iter().find(|(rival, _)| *rival == earlier).map(|(_, paired)| paired);
        let change = |metric, discord: Option<_>| {
            let paired = discord.and_then(|discord| Confidence::default().difference(discord, later.trials));
            let change = paired.unwrap_or_else(|| later.sure_figure(metric).minus(rows[earlier].sure_figure(metric)));
            if first < second { change.negated() } else { change }
        };
        Self {
            success: change(Metric::SuccessRate, paired.map(|paired| paired.success)),
            clean_success: change(Metric::CleanSuccessRate, paired.map(|paired| paired.clean_success)),
            death: change(Metric::DeathRate, paired.map(|paired| paired.death)),
        }
    }
}

/// What happened counts; what was merely possible does not.
fn fingerprint(tally: &Tally) -> u64 {
    let mut hasher = DefaultHasher::new();
    (tally.trials, tally.wins, tally.clean_wins, tally.draws, tally.deaths, tally.downs, tally.d20s).hash(&mut hasher);
    let party = [&tally.rounds, &tally.hp_left, &tally.points_spent, &tally.points_wasted, &tally.points_left];
    let each = tally.combatants.iter().flat_map(|one| [&one.damage_dealt, &one.damage_taken, &one.points_spent]);
    party.into_iter().chain(each).for_each(|values| (values.sum(), values.sum_of_squares()).hash(&mut hasher));
    hasher.finish()
}
