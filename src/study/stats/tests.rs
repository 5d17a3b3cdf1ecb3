use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::tally::Histogram;

fn assert_interval(found: Option<Estimate>, low: f64, high: f64, within: f64) {
    let found = found.unwrap();
    assert!((found.low - low).abs() < within && (found.high - high).abs() < within, "{found:?}, not {low} to {high}");
}

fn histogram(values: &[(u64, u64)]) -> Histogram {
    let mut histogram = Histogram::default();
    values.iter().for_each(|&(value, times)| histogram.add_many(value, times));
    histogram
}

#[test]
fn a_rate_has_wilsons_interval() {
    // By hand, with z² = 3.8415: (81 + 1.9207 ± 1.96 √(56.053 + 0.9604)) / 266.84.
    assert_interval(Confidence::default().rate(81, 263), 0.2553, 0.3662, 1e-4);
    // Never seen: z² / (n + z²).
    assert_interval(Confidence::default().rate(0, 20), 0.0, 3.841_459 / 23.841_459, 1e-7);
    assert_eq!(Confidence::default().rate(20, 20).unwrap().high, 1.0);
    assert_eq!(Confidence::default().rate(0, 0), None);
}

#[test]
fn a_small_sample_uses_students_t() {
    // Mean 3, variance 2.5, and t = 2.7764 for four degrees of freedom.
    let values = histogram(&[(1, 1), (2, 1), (3, 1), (4, 1), (5, 1)]);
    let reach = 2.776_445 * 0.5_f64.sqrt();
    assert_interval(Confidence::default().mean(&values), 3.0 - reach, 3.0 + reach, 1e-5);
    assert_eq!(Confidence::default().mean(&histogram(&[(7, 1)])).unwrap().high, f64::INFINITY);
}

#[test]
fn intervals_are_right_at_every_size_up_to_ten_billion() {
    let sure = Confidence::default();
    for n in [9_998, 10_002, 10_000_000, 100_000_000, 10_000_000_000_u64] {
        let reach = 1.959_964 * 0.5 / (n as f64).sqrt();
        let within = reach / 1000.0;
        assert_interval(sure.rate(n / 2, n), 0.5 - reach, 0.5 + reach, within);
        let large = histogram(&[(1_000_000, n / 2), (1_000_001, n / 2)]);
        assert_interval(sure.mean(&large), 1_000_000.5 - reach, 1_000_000.5 + reach, within);
        let quarter_differ = Discord { more: n / 8, fewer: n / 8 };
        assert_interval(sure.difference(quarter_differ, n), -reach, reach, within);
    }
}

#[test]
fn tangos_interval_matches_its_closed_forms() {
    let (sure, z2) = (Confidence::default(), 3.841_459);
    // With no disagreement the ends are ± z² / (n + z²).
    for n in [30, 100_000_000] {
        let end = z2 / (n as f64 + z2);
        assert_interval(sure.difference(Discord::default(), n), -end, end, end * 1e-6);
    }
    // Where every trial is a gain, the lower end is (n - z²) / (n + z²).
    let all = Discord { more: 50, fewer: 0 };
    assert_interval(sure.difference(all, 50), (50.0 - z2) / (50.0 + z2), 1.0, 1e-7);
    // It leaves out 0 exactly when McNemar's (b - c)² / (b + c) passes z²: 3.77 for 10 and 3, 4.57 for 11 and 3.
    assert!(sure.difference(Discord { more: 10, fewer: 3 }, 40).unwrap().holds(0.0));
    assert!(!sure.difference(Discord { more: 11, fewer: 3 }, 40).unwrap().holds(0.0));
}

#[test]
fn swapping_the_variants_mirrors_the_interval() {
    let of = |more, fewer| Confidence::default().difference(Discord { more, fewer }, 500);
    let mirrored = of(7, 40).unwrap().negated();
    assert_interval(of(40, 7), mirrored.low, mirrored.high, 1e-12);
}

#[test]
fn the_interval_for_gain_per_point_holds_the_truth_95_times_in_100() {
    // Two points are spent in 3 trials of 10, and two in three of those are gained: 0.2 / 0.6 for each point.
    let mut words = Pcg64Mcg::new(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    let held = (0..2000).filter(|_| {
        let (mut paired, mut spent) = (Paired::default(), Histogram::default());
        for _ in 0..1000 {
            let die = words.next_u64() % 10;
            spent.add(2 * u64::from(die < 3));
            paired.success.more += u64::from(die < 2);
            paired.spent_on_gains += 2 * u64::from(die < 2);
        }
        Confidence::default().gain_per_point(&paired, &spent).unwrap().holds(1.0 / 3.0)
    });
    let held = held.count();
    assert!((1860..=1940).contains(&held), "{held} of 2000");
}
