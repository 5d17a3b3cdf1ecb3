use crate::fixtures::{LEDGE, case};
use crate::support::{Folder, find};

#[test]
fn readings_are_ranked_by_how_far_they_move_the_result() {
    // Two checks. One point passes both 24% of the time, and two points 0.55² = 30.25%.
    let folder = Folder::with("ledge.toml", format!("{LEDGE}repeat = 2"));
    folder.ok("rulings ledge.toml --trials 20k --out out").assert_says("systems.hero-points.start=2 matters most");
    let rows = folder.rows("out/rulings.csv");
    let first = ["setting", "kind", "value", "alternative"].map(|column| rows[0].text(column));
    assert_eq!(first, ["systems.hero-points.start", "assumed", "1", "2"]);
    rows[0].assert_near("success_change", 0.0625);
    assert!(find(&rows, "setting", "rules.misjudge").number("success_change") < 0.0);
}

#[test]
fn one_that_never_came_up_is_not_exercised_rather_than_zero() {
    let folder = Folder::with("duel.toml", case("hero-points-boost"));
    folder.ok("rulings duel.toml --trials 3000 --out out").assert_says("not exercised");
    let rows = folder.rows("out/rulings.csv");
    let spell = find(&rows, "setting", "systems.hero-points.dc_for_all");
    assert_eq!([spell.text("status"), spell.text("success_change")], ["not exercised", ""]);
    assert!(find(&rows, "setting", "systems.hero-points.rescue_natural_one").number("success_change") > 0.0);
}

#[test]
fn targeting_is_varied_too() {
    let folder = Folder::with("fight.toml", crate::fixtures::skirmish());
    folder.ok("rulings fight.toml --system none --trials 2000 --out out");
    for side in ["party.*.target", "foes.*.target"] {
        assert_eq!(find(&folder.rows("out/rulings.csv"), "setting", side).text("status"), "exercised");
    }
}

#[test]
fn a_timing_that_the_policy_cannot_play_is_named_as_not_tried() {
    let with_rule = |rule: &str| {
        let duel = case("hero-points-boost");
        let folder = Folder::with("own.toml", format!("{duel}\n[policies.own]\nrules = ['{rule}']"));
        let flags = "--system action-dice --set systems.action-dice.policy=own";
        let run = folder.ok(&format!("rulings own.toml {flags} --trials 200 --out out"));
        (run, folder.rows("out/rulings.csv").iter().any(|row| row.text("alternative") == "before-roll"))
    };
    let (run, tried) = with_rule("boost if natural < 10");
    run.assert_says("Not tried: systems.action-dice.timing=before-roll.");
    assert!(!tried);
    let (run, tried) = with_rule("boost if round > 1");
    assert!(tried && !run.stdout.contains("Not tried"));
}
