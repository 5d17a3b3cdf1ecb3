//! Intervals, against exact values and through the library.

use pointlab::{Metric, Simulation};

use crate::fixtures::{case, exact, exact_boost_gain};

#[test]
fn over_a_thousand_seeds_the_intervals_hold_the_exact_values_93_to_97_times_in_100() {
    let duel = Simulation::from_text(&case("hero-points-boost")).unwrap().trials(1000).threads(1);
    let mut watched = [
        (Metric::SuccessRate, exact("hero-points-boost", "success_rate"), 0),
        (Metric::PointsSpent, exact("hero-points-boost", "points_spent"), 0),
        (Metric::SuccessGain, exact_boost_gain(), 0),
        (Metric::GainPerPoint, exact_boost_gain() / exact("hero-points-boost", "points_spent"), 0),
    ];
    for seed in 1..=1000 {
        let report = duel.clone().seed(seed).run().unwrap();
        for (metric, exact, held) in &mut watched {
            *held += u32::from(report.variants()[0].figure(*metric).unwrap().holds(*exact));
        }
    }
    assert!(watched.iter().all(|(_, _, held)| (930..=970).contains(held)), "{watched:?}");
}

#[test]
fn the_library_counts_attacks_and_reports_bad_input() {
    // One round, in which only the hero has an attack.
    let round = Simulation::from_text(&case("core-damage-per-round")).unwrap().trials(500);
    let report = round.run().unwrap();
    let variant = report.variants()[0];
    assert_eq!((variant.name(), variant.trials(), variant.attacks()), ("none", 500, 500));
    assert!(variant.d20s() > 500 && variant.figure(Metric::SuccessGain).is_none());

    let error = round.set("party.hero.hpp", 3).run().unwrap_err().to_string();
    assert!(error.contains("`hp`"), "{error}");
}
