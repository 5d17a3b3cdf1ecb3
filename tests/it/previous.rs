//! `check --previous`

use crate::check::{check, duel, expect};
use crate::support::{Folder, Row};

fn moved(rows: &[Row]) -> Vec<&str> {
    rows.iter().filter(|row| row.text("result") == "fail").map(|row| row.text("metric")).collect()
}

#[test]
fn the_results_of_each_command_hold_until_the_file_changes() {
    for command in [
        "run a.toml --system hero-points",
        "compare a.toml --systems luck,hero-points --policies eager --points 2 --no-worth",
        "sweep a.toml --vary party.hero.attack_bonus=-1,2 --set party.hero.ac=20",
        "check a.toml",
    ] {
        let folder = Folder::with("a.toml", duel(&expect("success_rate", "min = 0.01")));
        folder.ok(&format!("{command} --trials 20000 --out old"));
        folder.ok("check a.toml --previous old --seed 2 --strict").assert_says("stored figures held");

        folder.write("a.toml", folder.read("a.toml").replace("hp = 29", "hp = 15"));
        let (status, rows) = check(&folder, "a.toml --previous old --trials 50000");
        assert_eq!(status, 1, "{command}");
        assert!(moved(&rows).contains(&"success_rate") && !moved(&rows).contains(&"draw_rate"), "{command}");
    }
}

#[test]
fn a_move_within_the_tolerance_or_the_noise_is_let_be() {
    // Each +1 to the DC takes exactly 0.05 off the chance.
    let climb = |dc| format!("[party.hero]\nhp = 5\nac = 10\n[[scenes]]\nkind = 'check'\ndc = {dc}\n");
    let folder = Folder::with("a.toml", climb(11));
    folder.ok("run a.toml --trials 200000 --out exact");
    folder.ok("run a.toml --trials 200 --out rough");
    folder.write("a.toml", climb(12));
    assert_eq!(moved(&check(&folder, "a.toml --previous exact").1), ["success_rate", "clean_success_rate"]);
    folder.ok("check a.toml --previous exact --tolerance 0.06 --strict");
    folder.ok("check a.toml --previous rough --strict");
}

#[test]
fn each_file_in_a_folder_meets_its_own_results() {
    let folder = Folder::with("all/one/a.toml", duel(&expect("rounds", "min = 0.5")));
    folder.write("all/two/a.toml", duel("").replace("hp = 29", "hp = 5"));
    folder.ok("check all --trials 20000 --out old");
    assert_eq!(folder.rows("old/checks.csv").len(), 1);
    folder.write("all/new.toml", duel(""));
    folder.ok("check all --previous old").assert_says("old has no results for all/new.toml");

    folder.write("all/two/a.toml", duel(""));
    let (_, rows) = check(&folder, "all --previous old --trials 20000");
    let failed: Vec<_> = rows.iter().filter(|row| row.text("result") == "fail").collect();
    assert!(!failed.is_empty() && failed.iter().all(|row| row.text("file") == "all/two/a.toml"));
    assert_eq!(folder.run(failed[0].text("command").strip_prefix("pointlab ").unwrap()).status, 1);
}

#[test]
fn results_that_are_missing_damaged_or_of_another_scenario_are_refused() {
    let folder = Folder::with("a.toml", duel(&expect("rounds", "min = 0.5")));
    folder.write("b.toml", duel(""));
    assert!(folder.refused("check a.toml --previous results").contains("no results"));
    folder.ok("run b.toml --trials 100");
    assert!(folder.refused("check a.toml --previous results").contains("belong"));
    folder.ok("check b.toml --previous results");
    folder.write("results/b/run/summary.csv", "variant,trials\nnone,many\n");
    assert!(folder.refused("check b.toml --previous results").contains("summary.csv is damaged"));
}

#[test]
fn tuned_results_are_left_out_and_not_taken_for_a_move() {
    let folder = Folder::with("a.toml", duel(&expect("rounds", "min = 0.5")));
    folder.ok("compare a.toml --systems hero-points --tuned --effort 0.001 --no-worth --trials 100 --out old");
    let finished = folder.ok("check a.toml --previous old");
    finished.assert_says("1 passed. warning: old was played with --tuned");
}
