//! The shipped scenarios leave room to see a difference, and between them give every spend something to do.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Folder, Row, find, repo};

/// The names of the TOML files directly in a folder of the checkout.
fn files_in(dir: &str) -> Vec<String> {
    let paths = fs::read_dir(repo(dir)).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
    files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn with_no_points_each_is_won_30_to_75_percent_of_the_time() {
    let house_rules = files_in("scenarios/house-rules").into_iter().map(|name| format!("house-rules/{name}"));
    let mut played = 0;
    for name in files_in("scenarios").into_iter().chain(house_rules) {
        for row in Folder::new().summary(&format!("run {name} --system none --trials 2000")) {
            let [low, high] = ["success_rate_low", "success_rate_high"].map(|column| row.number(column));
            assert!(low >= 0.30 && high <= 0.75, "{name} {}: {low} to {high}", row.text("case"));
            played += 1;
        }
    }
    // Seven with one case, two with five, and five house rules.
    assert!(played >= 22, "only {played} were found");
}

#[test]
fn the_boss_and_the_day_have_a_case_at_each_level_where_a_system_steps_up() {
    for name in ["boss", "day"] {
        let rows = Folder::new().summary(&format!("run {name} --system action-points --trials 10"));
        let found: Vec<_> = rows.iter().map(|row| (row.text("case"), row.number("points_start"))).collect();
        // Four heroes, each with 5 + level / 2.
        let wanted = [("level-1", 20.0), ("level-5", 28.0), ("level-8", 36.0), ("level-11", 40.0), ("level-15", 48.0)];
        assert_eq!(found, wanted);
    }
}

/// What happened in the game, leaving out what happened to the points.
fn result(row: &Row) -> [f64; 6] {
    ["success_rate", "death_rate", "down_rate", "rounds", "damage_dealt", "damage_taken"]
        .map(|column| row.number(column))
}

/// Plays a scenario with three points each, under a policy of these rules. Returns its summary and the party's spends.
fn play(scenario: &str, system: &str, rules: &[&str]) -> (Row, Vec<Row>) {
    let (folder, rules) = (Folder::new(), format!("{rules:?}").replace(' ', ""));
    folder.ok(&format!(
        "run {scenario} --system {system} --trials 100 --out out --set policies.only.rules={rules} \
         --set systems.*.policy=only --set systems.*.start=3 --set systems.action-points.reroll_others=true"
    ));
    let spends = folder.rows("out/spends.csv").into_iter().filter(|row| row.text("side") == "party");
    (folder.rows("out/summary.csv").remove(0), spends.collect())
}

/// The spends of a system that, played alone, change no scenario's result.
fn idle_spends(system: &str) -> BTreeSet<String> {
    let mut idle: Option<BTreeSet<String>> = None;
    for scenario in ["caster", "ambush", "duel", "gauntlet", "skirmish", "level"] {
        // On the same dice, points that are never spent give the very result of no points.
        // The budget turn changes the game even so, and is its own baseline.
        let (baseline, spends) = play(scenario, system, &[]);
        if system != "action-budget" {
            let none = Folder::new().summary(&format!("run {scenario} --system none --trials 100"));
            assert_eq!(result(&baseline), result(&none[0]), "{system} in {scenario}");
        }
        assert!(!spends.is_empty());
        let idle = idle.get_or_insert_with(|| spends.iter().map(|row| row.text("spend").to_owned()).collect());
        idle.retain(|spend| {
            // Only someone who dodges can concentrate on it, so that one is set against dodging alone.
            let (rules, dodging) = match spend.as_str() {
                "concentrate-dodge" => (vec!["dodge", spend], Some(play(scenario, system, &["dodge"]))),
                _ => (vec![spend.as_str()], None),
            };
            let (without, offered) = dodging.as_ref().map_or((&baseline, &spends), |(row, spends)| (row, spends));
            find(offered, "spend", spend).number("possible_rate") == 0.0 || {
                let (with, spends) = play(scenario, system, &rules);
                find(&spends, "spend", spend).number("taken") == 0.0 || result(&with) == result(without)
            }
        });
        if idle.is_empty() {
            break;
        }
    }
    idle.unwrap()
}

#[test]
fn every_spend_of_every_built_in_is_taken_and_changes_some_result() {
    let systems = files_in("src/scenario/system/builtin");
    assert!(systems.len() >= 6);
    let idle: Vec<_> =
        systems.iter().map(|system| (system, idle_spends(system))).filter(|(_, idle)| !idle.is_empty()).collect();
    assert!(idle.is_empty(), "these never matter: {idle:?}");
}
