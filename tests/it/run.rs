//! `run`, and what all the commands share: files, formats, threads, precision and exit statuses.

use std::process::Stdio;

use crate::fixtures::{LEDGE, case, exact, exact_boost_gain, skirmish};
use crate::support::{Folder, find};

#[test]
fn a_run_has_one_row_with_its_gain_over_no_points() {
    let rows = Folder::with("duel.toml", case("hero-points-boost")).summary("run duel.toml --trials 100k");
    let [row] = &rows[..] else { panic!("{rows:?}") };
    let names = ["variant", "system", "policy", "trials", "points_start", "baseline"].map(|column| row.text(column));
    assert_eq!(names, ["hero-points", "hero-points", "case", "100000", "1", "none"]);
    row.assert_near("success_gain", exact_boost_gain());
    row.assert_near("baseline_success_rate", exact("core-duel", "success_rate"));
    let difference = row.number("success_rate") - row.number("baseline_success_rate");
    assert!((row.number("success_gain") - difference).abs() < 1e-9);
}

#[test]
fn the_files_agree_with_hand_arithmetic() {
    let folder = Folder::with("ledge.toml", LEDGE);
    let printed = folder.ok("run ledge.toml --trials 50k --format csv").stdout;
    assert_eq!(printed, folder.read("results/ledge/run/summary.csv"));

    // Faces 10 to 14 are rescued, and the point is left otherwise.
    let spends = folder.rows("results/ledge/run/spends.csv");
    find(&spends, "spend", "boost").assert_near("taken_rate", 0.25);
    assert_eq!(find(&spends, "spend", "guard").text("possible_rate"), "0");
    let scene = &folder.rows("results/ledge/run/scenes.csv")[0];
    scene.assert_near("passed_rate", 0.55);
    assert_eq!([scene.text("kind"), scene.text("reached_rate"), scene.text("hp_left")], ["check", "1", "10"]);

    let manifest: serde_json::Value = serde_json::from_str(&folder.read("results/ledge/run/manifest.json")).unwrap();
    assert_eq!((&manifest["trials"], &manifest["seed"]), (&50_000.into(), &1.into()));
    assert_eq!(manifest["scenario"]["party"]["hero"]["hp"], 10);
    assert!(manifest["rulings"].to_string().contains("rescue_natural_one"));
}

#[test]
fn distributions_and_combatants_agree_with_hand_arithmetic() {
    let folder = Folder::with("round.toml", case("core-damage-per-round"));
    folder.ok("run round.toml --trials 50k --out out");
    // +4 hits AC 15 half the time; three faces threaten, and half of those are confirmed.
    let combatants = folder.rows("out/combatants.csv");
    find(&combatants, "combatant", "hero").assert_near("hit_rate", 0.5);
    find(&combatants, "combatant", "hero").assert_near("critical_rate", 0.075);
    assert_eq!(find(&combatants, "combatant", "foe").text("hit_rate"), "");

    let mut damage = folder.rows("out/distributions.csv");
    damage.retain(|row| (row.text("metric"), row.text("subject")) == ("attack_damage", "party"));
    assert_eq!(damage.iter().map(|row| row.number("value")).take(3).collect::<Vec<_>>(), [0.0, 4.0, 5.0]);
    assert_eq!(damage.iter().map(|row| row.number("count")).sum::<f64>(), 50_000.0);
    assert_eq!(damage[0].text("at_least"), "1");
    assert!((damage[1].number("at_least") + damage[0].number("share") - 1.0).abs() < 1e-9);
}

#[test]
fn every_command_gives_the_same_bytes_on_1_2_and_7_threads() {
    let folder = Folder::with("fight.toml", skirmish());
    for command in [
        "run fight.toml --trials 9001",
        "run fight.toml --precision 0.01",
        "compare fight.toml --trials 2500",
        "sweep fight.toml --vary foes.ogre.hp=10..79 --trials 150",
        "sweep fight.toml --vary foes.ogre.hp=10..49 --precision 0.025",
        "solve fight.toml --vary foes.*.hp_scale=1..4 --target success_rate=0.5 --trials 2000",
        "rulings fight.toml --trials 500",
    ] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            (folder.ok(&format!("{command} --threads {threads} --out out")).stdout, folder.files("out"))
        });
        assert!(one == two && one == seven, "{command}");
        assert!(one.0.lines().all(|line| line.chars().count() <= 100), "{}", one.0);
        assert!(!one.0.contains('\u{1b}'), "colour in a pipe");
        let cells =
            one.1.iter().filter(|(name, _)| name.ends_with(".csv")).flat_map(|(_, text)| text.split([',', '\n']));
        for cell in cells.filter(|cell| cell.parse::<f64>().is_ok()) {
            assert!(!cell.contains(char::is_alphabetic), "{command} wrote {cell}");
        }
    }
}

#[test]
fn precision_stops_at_the_first_doubling_that_is_tight_enough() {
    let folder = Folder::with("ledge.toml", LEDGE);
    // A rate of 0.55 is within ±0.005 after 1.96² × 0.2475 / 0.005² = 38,031 trials.
    let row = &folder.summary("run ledge.toml --precision 0.005")[0];
    assert_eq!(row.text("trials"), "65536");
    assert!(row.number("success_rate_high") - row.number("success_rate_low") <= 0.01);
    folder.ok("run ledge.toml --precision 0.005 --trials 3000").assert_says("not reached in 3,000 trials");
    assert!(folder.refused("run ledge.toml --precision 0").contains("--precision"));
}

#[test]
fn each_case_is_played_unless_some_are_named() {
    let cases = "[cases.easy]\nset = { \"scenes.*.dc\" = 11 }\n[cases.hard]\nset = { \"scenes.*.dc\" = 19 }";
    let folder = Folder::with("ledge.toml", format!("{LEDGE}{cases}"));
    let rows = folder.summary("run ledge.toml --trials 20k");
    find(&rows, "variant", "easy: hero-points").assert_near("success_rate", 0.75);
    find(&rows, "case", "hard").assert_near("success_rate", 0.35);
    assert_eq!(folder.summary("run ledge.toml --trials 10 --case HARD")[0].text("case"), "hard");
    assert!(folder.refused("run ledge.toml --case herd").contains("`hard`"));
}

#[test]
fn the_page_names_trials_to_replay_and_never_shows_a_rate_of_zero() {
    let page = Folder::with("ledge.toml", LEDGE).ok("run ledge.toml --trials 1000 --seed 7 --set scenes.*.dc=14");
    page.assert_says("A typical win: pointlab replay ledge.toml --trial");
    page.assert_says("--set 'scenes.*.dc=14' --seed 7 A typical loss");
    page.assert_says("someone dies in below 0.4%");
    assert!(!page.said().contains("A death"));
}

#[test]
fn json_and_markdown_hold_the_same_answer() {
    let folder = Folder::with("ledge.toml", LEDGE);
    let rate = folder.summary("run ledge.toml --trials 1000")[0].number("success_rate");
    let json = folder.ok("run ledge.toml --trials 1000 --format json").stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["variants"][0]["success_rate"], rate);
    folder
        .ok("run ledge.toml --trials 1000 --format markdown")
        .assert_says(&format!("| success | {:.1}%", rate * 100.0));
}

#[test]
fn idle_rules_and_many_draws_are_warned_of_unless_quiet() {
    let folder = Folder::with("ledge.toml", LEDGE.replace("gain > 0\"", "gain > 0\", \"guard\""));
    assert!(folder.ok("run ledge.toml --trials 100").stderr.contains("rule 2 of the policy rescue never fired"));
    assert_eq!(folder.ok("run ledge.toml --trials 100 --quiet").stderr, "");
    folder.write("round.toml", case("core-damage-per-round"));
    assert!(folder.ok("run round.toml --trials 100").stderr.contains("end in a draw"));
}

#[test]
fn bad_input_and_an_unwritable_folder_have_their_own_statuses() {
    let folder = Folder::with("ledge.toml", LEDGE);
    for line in
        ["run missing.toml", "run ledge.toml --trials 0", "run ledge.toml --set oops", "run ledge.toml --threads 99999"]
    {
        assert!(folder.refused(line).starts_with("error"), "{line}");
    }
    assert!(!folder.path("results").exists());
    assert_eq!(folder.run("run ledge.toml --out ledge.toml/under").status, 4);
}

#[test]
fn a_closed_pipe_is_not_a_fault() {
    let folder = Folder::with("ledge.toml", LEDGE);
    for format in ["table", "csv", "json", "markdown"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&["run", "ledge.toml", "--trials", "10", "--format", format]);
        assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success(), "{format}");
    }
}

#[test]
fn a_fault_in_a_policy_that_nobody_follows_is_a_warning() {
    let fight = "party.a = { hp = 5, ac = 10 }\nfoes.b = { hp = 5, ac = 10 }\n";
    let rules = "policies.spare.rules = ['bost', 'boost if gian > 0', 'push 2 if gap == 0']";
    let said = Folder::with("a.toml", format!("{fight}{rules}")).ok("run a.toml --trials 1");
    said.assert_says("rule 1 of the policy `spare`: no system here has the spend `bost`; did you mean `boost`?");
    said.assert_says("did you mean `gain`?");
    assert!(!said.stderr.contains("rule 3"));
}
