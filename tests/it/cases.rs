//! Each scenario in tests/cases gives its exact figures, within 4.5 standard errors.

use crate::fixtures::{case, expected};
use crate::support::{Folder, repo};

const TRIALS: f64 = 100_000.0;

#[test]
fn every_case_matches_its_exact_figures() {
    let mut faults = Vec::new();
    for wanted in expected().chunk_by(|a, b| a.text("case") == b.text("case")) {
        let name = wanted[0].text("case");
        let found = Folder::with("case.toml", case(name)).summary(&format!("run case.toml --trials {TRIALS}"));
        for want in wanted {
            let (metric, exact) = (want.text("metric"), want.number("value"));
            if (found[0].number(metric) - exact).abs() > 4.5 * want.number("sd") / TRIALS.sqrt() + 1e-5 {
                faults.push(format!("{name}: {metric} is {}, and exactly {exact}", found[0].text(metric)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_case_has_figures_to_match() {
    let expected = expected();
    for path in std::fs::read_dir(repo("tests/cases")).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|ending| ending == "toml") {
            assert!(expected.iter().any(|row| path.file_stem().unwrap() == row.text("case")), "{}", path.display());
        }
    }
}
