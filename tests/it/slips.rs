//! Slips that would otherwise give a confident answer to the wrong question.

use crate::support::Folder;

const DUEL: &str = r#"
    system = "hero-points"
    run.trials = 200
    party.hero = { hp = 28, ac = 18, attacks = ["sword +6 (1d8+4)"] }
    foes.ogre = { hp = 29, ac = 16, attacks = ["club +8 (2d8+7)"] }
"#;

fn duel(more: &str) -> Folder {
    Folder::with("duel.toml", format!("{DUEL}\n{more}"))
}

#[test]
fn a_plain_duel_has_no_warning() {
    assert!(!duel("").ok("run duel.toml").stderr.contains("warning"));
}

#[test]
fn a_range_is_never_read_as_a_subtraction() {
    assert!(duel("").refused("run duel.toml --set foes.ogre.attacks=club+8(2-16)").contains("`2d8` for 2-16"));
    assert!(duel("").refused("sweep duel.toml --vary foes.ogre.hp=40-10").contains("`2..16`"));
    duel("").ok("run duel.toml --set foes.ogre.attacks=club+8(12-1d4)");
}

#[test]
fn two_attacks_in_one_line_are_refused() {
    let folder = Folder::with("duel.toml", DUEL.replace("club +8", "bite +2 and claw +3"));
    assert!(folder.refused("run duel.toml").contains("two attacks"));
}

#[test]
fn a_setting_for_a_system_that_is_not_in_play_is_named() {
    duel("").ok("run duel.toml --set systems.luck.start=5").assert_says("since luck is not in play");
    assert!(!duel("").ok("compare duel.toml --no-worth --set systems.luck.start=5").stderr.contains("not in play"));
    let gate = duel("[[expect]]\nmetric = 'success_gain'\nmax = 0.9\nset = { 'systems.luck.start' = 2 }");
    let checked = gate.run("check duel.toml");
    checked.assert_says("since luck is not in play");
    assert_eq!(checked.status, 2);
}

#[test]
fn a_policy_that_nobody_follows_is_named() {
    let folder = duel("policies.mine.rules = ['boost if short > 0']");
    folder.ok("run duel.toml").assert_says("nobody follows the policy mine");
    assert!(!folder.ok("run duel.toml --set systems.hero-points.policy=mine").stderr.contains("warning"));
}

#[test]
fn a_pool_that_can_never_be_spent_is_named() {
    let played = duel("").ok("run duel.toml --set systems.hero-points.start=0");
    played.assert_says("no spend of hero-points was ever possible");
}

#[test]
fn an_ability_that_no_rule_pays_for_is_named() {
    let folder = duel("policies.mine.rules = ['boost']\nsystems.hero-points.policy = 'mine'");
    let file = folder.read("duel.toml").replace("hp = 28", "abilities.trick = { cost = 1, damage = 5 }, hp = 28");
    folder.write("duel.toml", file);
    folder.ok("run duel.toml").assert_says("add \"story\" to the policy mine");
}

#[test]
fn a_bow_with_no_range_is_named_where_distance_matters() {
    let folder = Folder::with("duel.toml", DUEL.replace("sword", "longbow"));
    assert!(!folder.ok("run duel.toml").stderr.contains("warning"));
    folder.ok("run duel.toml --set scenes.1.distance=90").assert_says("range = 100");
}

#[test]
fn an_import_skips_what_it_would_misread() {
    let rows =
        ["Name,HP,AC,To Hit,Damage,Attacks", "a,9,9,4,1d6,2", "b,9,9,,1d6,3", "c,9,9,4,2-8,1", "d,9,9,4,1d6,3/2"];
    let imported = Folder::with("foes.csv", rows.join("\n")).ok("import foes.csv");
    assert_eq!(imported.stdout.matches("[foes.").count(), 1, "{}", imported.stdout);
    for reason in ["it has no bonus to hit", "`2-8`", "`3/2`"] {
        imported.assert_says(reason);
    }
}

#[test]
fn a_solution_between_two_whole_numbers_gives_both() {
    let solved = duel("").ok("solve duel.toml --vary foes.ogre.count=1..5 --target success_rate=0.4 --trials 4000");
    solved.assert_says("between foes.ogre.count = 1 and 2");
}
