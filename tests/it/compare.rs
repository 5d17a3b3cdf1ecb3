use crate::fixtures::{LEDGE, case, exact, exact_boost_gain};
use crate::support::{Folder, find};

#[test]
fn paired_gains_match_the_differences_of_exact_values() {
    let folder = Folder::with("duel.toml", case("hero-points-boost"));
    let rows = folder.summary("compare duel.toml --systems hero-points --trials 200k --no-worth");
    find(&rows, "system", "none").assert_near("success_rate", exact("core-duel", "success_rate"));
    find(&rows, "system", "hero-points").assert_near("success_gain", exact_boost_gain());

    folder.write("duel.toml", case("hero-points-cheat-death"));
    let rows = folder.summary("compare duel.toml --systems hero-points --trials 200k --no-worth");
    let saved = exact("hero-points-cheat-death", "death_rate") - exact("core-duel", "death_rate");
    find(&rows, "system", "hero-points").assert_near("death_change", saved);
}

#[test]
fn identical_variants_differ_by_exactly_zero() {
    let folder = Folder::with("duel.toml", case("hero-points-boost"));
    let rows = folder.summary("compare duel.toml --policies never,case,case --trials 5000");
    let never = find(&rows, "policy", "never");
    let columns = ["success_gain", "clean_success_gain", "death_change", "worth_bonus", "worth_foe_hp"];
    assert_eq!(columns.map(|column| never.text(column)), ["0", "0", "0", "0", "1"]);
    assert_eq!(columns.map(|column| rows[2].text(column)), columns.map(|column| rows[3].text(column)));
    assert_ne!(rows[2].text("variant"), rows[3].text("variant"));
    folder.ok("compare duel.toml --policies case,case --trials 5000").assert_says("Too close to tell apart");
}

#[test]
fn a_boost_of_five_on_the_only_roll_is_worth_five() {
    let folder = Folder::with("ledge.toml", LEDGE);
    let rows = folder.summary("compare ledge.toml --systems hero-points --trials 20k");
    assert_eq!(["worth_bonus", "gain_per_point", "worth_foe_hp"].map(|column| rows[1].text(column)), ["5", "1", ""]);
    assert!(rows[1].text("note").contains("there are no foes"));
}

#[test]
fn worth_lies_between_rungs() {
    // Two such checks and one point: 0.3 × 0.55 + 0.25 × 0.3 = 0.24, between 0.45² at +3 and 0.5² at +4.
    let folder = Folder::with("ledge.toml", format!("{LEDGE}repeat = 2"));
    let row = &folder.summary("compare ledge.toml --systems hero-points --trials 100k")[1];
    row.assert_near("worth_bonus", 3.0 + (0.24 - 0.2025) / (0.25 - 0.2025));
    assert!(row.number("worth_bonus_high") - row.number("worth_bonus_low") < 0.2);
}

#[test]
fn the_worth_in_foe_hit_points_cancels_the_points() {
    let folder = Folder::with("fight.toml", crate::fixtures::skirmish());
    let rows = folder.summary("compare fight.toml --systems hero-points --trials 30k");
    let factor = rows[1].number("worth_foe_hp");
    let tougher = folder.summary(&format!("run fight.toml --set foes.*.hp_scale={factor} --trials 30k"));
    // Hit points are whole, so the factor can be half a point in 29 out.
    let gap = tougher[0].number("success_rate") - rows[0].number("success_rate");
    assert!(factor > 1.0 && gap.abs() < rows[1].number("success_gain") / 4.0, "{factor} leaves {gap}");
}

#[test]
fn a_worth_that_nothing_matches_is_empty_with_a_reason() {
    let folder = Folder::with("ledge.toml", LEDGE);
    let line = "compare ledge.toml --systems hero-points --trials 2000 --set systems.hero-points.bonus=99";
    assert!(folder.summary(line)[1].text("note").contains("always succeeds"));
    let row = &folder.summary(&format!("{line} --set scenes.*.dc=110"))[1];
    assert_eq!(row.text("worth_bonus"), "");
    assert!(row.text("note").contains("no bonus from -20 to +20"));
}

#[test]
fn by_default_every_built_in_is_ranked_and_unfairness_is_named() {
    let folder = Folder::with("duel.toml", case("core-duel"));
    let page = folder.ok("compare duel.toml --trials 2000 --out out");
    for phrase in ["Not like for like", "action-points (a whole level)", "--points", "Never possible here", "spell-dc"]
    {
        page.assert_says(phrase);
    }
    let rows = folder.rows("out/summary.csv");
    assert_eq!(rows.len(), 7);
    let budget = find(&rows, "like_for_like", "false");
    assert_eq!([budget.text("system"), budget.text("baseline")], ["action-budget", "action-budget (never)"]);
    let never = folder.summary("run duel.toml --trials 2000 --system action-budget --set systems.*.policy=never");
    assert_eq!(budget.text("baseline_success_rate"), never[0].text("success_rate"));
}

#[test]
fn points_give_every_pool_the_same_start_but_leave_a_budget_alone() {
    let own_start = "[party.hero.systems.hero-points]\nstart = 9";
    let folder = Folder::with("duel.toml", format!("{}\n{own_start}", case("core-duel")));
    let page = folder.ok("compare duel.toml --points 3 --trials 10 --out out");
    assert!(!page.said().contains("--points"));
    for row in folder.rows("out/summary.csv") {
        let is_pool = !["none", "action-budget"].contains(&row.text("system"));
        assert_eq!(row.text("points_start"), if is_pool { "3" } else { "0" }, "{}", row.text("system"));
    }
}

#[test]
fn varying_one_sides_policy_leaves_the_others_alone() {
    let folder = Folder::with("duel.toml", format!("{}\n[foes.foe.systems.hero-points]", case("hero-points-boost")));
    let rows = folder.summary("compare duel.toml --policies never --trials 100");
    assert_eq!([rows[1].text("policy"), rows[1].text("foe_policy")], ["never", "case"]);
    let rows = folder.summary("compare duel.toml --foe-policies never,eager --trials 50k --no-worth");
    find(&rows, "foe_policy", "never").assert_near("success_gain", exact_boost_gain());

    folder.write("ledge.toml", LEDGE);
    assert!(folder.refused("compare ledge.toml --foe-policies eager").contains("nobody among the foes holds points"));
}

#[test]
fn by_spend_plays_each_spend_alone_and_left_out() {
    let folder = Folder::with("duel.toml", case("hero-points-boost"));
    folder.ok("compare duel.toml --by-spend --trials 5000 --no-worth --out out").assert_says("never possible");
    let rows = folder.rows("out/summary.csv");
    let row = |name: &str| find(&rows, "variant", &format!("hero-points {name}"));
    // The policy only boosts; cheating death wins no duel, but nobody dies.
    assert_eq!(row("without boost").text("success_gain"), "0");
    assert_eq!(row("without guard").text("success_gain"), rows[1].text("success_gain"));
    assert_eq!(["success_gain", "death_rate"].map(|column| row("only cheat-death").text(column)), ["0", "0"]);
    assert!(row("only extra-turn").number("success_gain_low") > 0.0);
}

#[test]
fn systems_can_be_played_together() {
    let rows = Folder::with("duel.toml", case("core-duel"))
        .summary("compare duel.toml --systems luck+hero-points --trials 10");
    assert_eq!([rows[1].text("system"), rows[1].text("points_start")], ["luck+hero-points", "2"]);
}
