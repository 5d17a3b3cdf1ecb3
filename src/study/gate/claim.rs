//! What is claimed about a figure, and the claims that no number of trials could settle.

use std::fmt;

use super::probe::Probe;
use crate::files::InputError;
use crate::notation::fold;
use crate::scenario::{Expectation, Override, Scenario};
use crate::study::{Estimate, Metric, Request};

/// A column of summary.csv.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Measured(Metric),
    /// Known without rolling a die.
    PointsStart,
}

impl Figure {
    pub fn metric(self) -> Option<Metric> {
        if let Self::Measured(metric) = self { Some(metric) } else { None }
    }

    /// Whether it is a rate, or a difference of two.
    pub fn is_fraction(self) -> bool {
        self.metric().is_some_and(|metric| metric.is_rate() || metric.needs_baseline() && !metric.is_worth())
    }

    /// The least and the most that it can be.
    fn range(self) -> (f64, f64) {
        match self.metric() {
            Some(metric) if metric.is_rate() => (0.0, 1.0),
            Some(Metric::SuccessGain | Metric::CleanSuccessGain | Metric::DeathChange) => (-1.0, 1.0),
            Some(Metric::GainPerPoint | Metric::WorthBonus) => (f64::NEG_INFINITY, f64::INFINITY),
            _ => (0.0, f64::INFINITY),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.metric().map_or_else(|| "points_start".to_owned(), |metric| metric.to_string()).fmt(out)
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub figure: Figure,
    pub demand: Demand,
    pub name: Option<String>,
    /// Where it is written: `file:line:column`, or the folder of stored results.
    pub place: String,
    /// What is played, beyond the file as it stands, in words.
    pub variant: String,
    /// Its place among its file's claims.
    pub(super) order: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Demand {
    Within {
        min: Option<f64>,
        max: Option<f64>,
    },
    /// No further from a stored figure than noise and `slack` explain.
    Unmoved {
        was: Estimate,
        trials: u64,
        slack: f64,
    },
}

/// Makes probes of a file's expectations. Those about the same variant share one, and so share its trials.
pub(super) fn gather(request: &Request, cap: Option<u64>, probes: &mut Vec<Probe>, errors: &mut Vec<InputError>) {
    for case in request.cases() {
        let scenario = request.resolve(case.as_deref(), &[]).map_err(|error| errors.push(error));
        for expectation in scenario.into_iter().flat_map(|scenario| scenario.expectations) {
            if expectation.case.is_none() || expectation.case == case {
                errors.extend(add(request, case.as_deref(), &expectation, cap, probes).err());
            }
        }
    }
}

fn add(
    request: &Request,
    case: Option<&str>,
    expectation: &Expectation,
    cap: Option<u64>,
    probes: &mut Vec<Probe>,
) -> Result<(), InputError> {
    let Expectation { min, max, set, against, place, .. } = expectation.clone();
    let figure = match expectation.metric.as_str() {
        "points_start" => Figure::PointsStart,
        metric => Figure::Measured(Metric::parse(metric)?),
    };
    let mut probe = Probe::new(request, request.variant("", case, &set), against.clone(), cap);
    let (scenario, _) = probe.prepare()?;
    let fault = unprovable(figure, min, max).or_else(|| pointless(figure, &scenario, &against));
    if let Some((problem, help)) = fault.or_else(|| idle_setting(&set, &scenario).filter(|_| against.is_none())) {
        return Err(InputError::plain(format!("{place}: {problem}"), help));
    }

    let listed = |overrides: &[Override]| {
        overrides.iter().map(|each| format!("{}={}", each.path, each.value)).collect::<Vec<_>>().join(" ")
    };
    let parts =
        [case.map(str::to_owned), Some(listed(&set)), against.map(|other| format!("against {}", listed(&other)))];
    let variant = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
    let order = probes.iter().map(|probe| probe.claims.len()).sum();
    let claim =
        Claim { figure, demand: Demand::Within { min, max }, name: expectation.name.clone(), place, variant, order };
    match probes.iter_mut().find(|known| known.plays_like(&probe)) {
        Some(known) => known.claims.push(claim),
        None => {
            probe.claims.push(claim);
            probes.push(probe);
        }
    }
    Ok(())
}

/// An interval always has some width, so the bounds must leave it room. Returns the problem and its fix.
fn unprovable(figure: Figure, min: Option<f64>, max: Option<f64>) -> Option<(String, String)> {
    let (least, most) = figure.range();
    let step = if figure.is_fraction() { 0.001 } else { 0.01 };
    let number = |value: f64| crate::study::phrase::decimal(value, 9);
    let (bound, instead) = match (min, max) {
        _ if figure == Figure::PointsStart => return None,
        (_, Some(max)) if max <= least => (format!("max = {max}"), format!("`max = {}`", number(least + step))),
        (Some(min), _) if min >= most => (format!("min = {min}"), format!("`min = {}`", number(most - step))),
        (Some(min), Some(max)) if min == max => {
            let instead = format!("`min = {}` and `max = {}`", number(min - 10.0 * step), number(max + 10.0 * step));
            (format!("min = max = {min}"), instead)
        }
        _ => return None,
    };
    let problem =
        format!("sampling can never prove `{bound}` for {figure}: the next trial could always be the exception");
    Some((problem, format!("leave it a little room, such as {instead}")))
}

/// The gate would be testing something other than what was written.
fn idle_setting(set: &[Override], scenario: &Scenario) -> Option<(String, String)> {
    let is_idle = |name: &String| scenario.systems.iter().all(|system| fold(&system.name) != *name);
    let (setting, name) = set.iter().find_map(|setting| Some((setting, setting.system().filter(is_idle)?)))?;
    Some((
        format!("{} changes nothing, since {name} is not in play", setting.path),
        format!("add `system = \"{name}\"` to `set`"),
    ))
}

/// A gain with nothing to gain from would pass any upper bound for ever, and nobody would notice.
fn pointless(figure: Figure, scenario: &Scenario, against: &Option<Vec<Override>>) -> Option<(String, String)> {
    let metric = figure.metric().filter(|metric| metric.needs_baseline())?;
    let (problem, help) = if scenario.systems.is_empty() && (against.is_none() || metric == Metric::GainPerPoint) {
        ("no point system is in play", "add `set = { system = \"hero-points\" }`, or the system that you mean")
    } else if metric == Metric::WorthFoeHp && scenario.foes.is_empty() {
        ("there are no foes", "use `worth_bonus`")
    } else {
        return None;
    };
    Some((format!("{metric} has nothing to measure, since {problem}"), help.to_owned()))
}
