//! Answers that would look plausible, and not be what the designer meant.

use crate::check::{duel, expect};
use crate::fixtures::LEDGE;
use crate::support::{Folder, find};

const PUSH: &str =
    "parameters = { start = 1, bonus = 5 }\nspends.push = { moment = 'own-roll', effects = [{ add = 'bonus' }] }\n";

#[test]
fn a_change_in_damage_is_paired() {
    // The boost turns a quarter of the checks, each of which would have cost 10: -2.5, with a variance of 18.75.
    let folder = Folder::with("a.toml", LEDGE.replace("dc =", "damage = 10\ndc ="));
    let row = &folder.summary("run a.toml --trials 40000 --out out")[0];
    row.assert_near("baseline_damage_taken", 7.0);
    row.assert_near("damage_taken_change", -2.5);
    let reach = row.number("damage_taken_change_high") - row.number("damage_taken_change");
    assert!((reach / (1.96 * (18.75_f64 / 40_000.0).sqrt()) - 1.0).abs() < 0.02, "{reach}");
    assert!(folder.read("out/chart-damage.svg").contains("no points"));

    let bounds = ["min = -2.8; max = -2.2", "min = -2.2", "max = -2.8"].map(|keys| expect("damage_taken_change", keys));
    folder.write("a.toml", folder.read("a.toml") + &bounds.concat());
    folder.run("check a.toml").assert_says("1 passed and 2 failed");
}

#[test]
fn a_sweep_tells_close_values_apart_on_the_same_dice() {
    // One more point of bonus turns about 20 of these 400 trials, and never the other way. Unpaired, the difference of
    // 0.05 would be known only to ±0.07.
    let folder = Folder::with("a.toml", LEDGE);
    for values in ["5,6".to_owned(), "5,".repeat(70) + "6"] {
        let page = folder.ok(&format!("sweep a.toml --vary systems.hero-points.bonus={values} --trials 400"));
        page.assert_says("Success runs from");
    }
}

#[test]
fn a_worth_that_is_a_step_holds_the_step_and_says_so() {
    // The rat has 2 hit points until the factor reaches 1.25, and a third is worth more than one boost.
    let folder = Folder::with(
        "b.toml",
        "system = 'hero-points'\n[party.hero]\nhp = 2\nac = 10\nattacks = ['a +0 (1)']\n\
        [foes.rat]\nhp = 2\nac = 10\nattacks = ['b +0 (1)']",
    );
    let page = folder.ok("compare b.toml --systems hero-points --policies eager --trials 20k --set systems.*.allow=[\"boost\"] --out out");
    page.assert_says("in steps of about 0.5");
    let row = &folder.rows("out/summary.csv")[1];
    assert!(row.number("worth_foe_hp_low") <= 1.25 && row.number("worth_foe_hp_high") >= 1.25, "{row:?}");
}

#[test]
fn a_surprising_answer_gives_its_reason() {
    let fight = "\n[[scenes]]\nname = 'the lair'\n[foes.dragon]\nhp = 500\nac = 10\nattacks = ['bite +30 (100)']";
    let folder = Folder::with("a.toml", LEDGE.to_owned() + fight);
    folder
        .ok("run a.toml --trials 2000")
        .assert_says("Deaths rise because the party gets further: it reaches the lair");
    folder.ok("run a.toml --trials 2000").assert_says("too hard to show much");

    folder.write("a.toml", LEDGE);
    folder.ok("compare a.toml --set scenes.*.dc=-5 --trials 500").assert_says("too easy to show much");
    assert!(!folder.ok("compare a.toml --trials 500").said().contains("to show much"));
}

#[test]
fn foes_that_never_spend_their_points_are_warned_of() {
    let folder = Folder::with("a.toml", duel(""));
    folder.write("destiny.toml", format!("pool.holders = 'everyone'\n{PUSH}"));
    let line = "run a.toml --system destiny.toml --trials 500";
    folder.ok(line).assert_says("the foes hold points of destiny and never spent one");
    assert!(!folder.ok(&format!("{line} --set systems.destiny.foe_policy=eager")).said().contains("never spent"));
    assert!(!folder.ok("compare a.toml --trials 100").said().contains("never spent"));
}

#[test]
fn system_files_are_known_by_their_names_and_told_apart_by_their_paths() {
    let folder = Folder::with("a.toml", duel(""));
    folder.write("v1/push.toml", PUSH);
    folder.write("v2/push.toml", PUSH.replace("5", "9"));
    folder.write("v2/pull.toml", format!("name = 'the \"big\" pull'\n{PUSH}"));
    for command in ["compare a.toml --no-worth --systems ", "sweep a.toml --vary system="] {
        let rows =
            folder.summary(&format!("{command}v1/push.toml,v2/pull.toml --set systems.push.start=3 --trials 10"));
        assert_eq!(find(&rows, "system", "push").text("points_start"), "3");
        assert_eq!(rows.last().unwrap().text("points_start"), "1");
    }
    let rows = folder.summary("compare a.toml --systems v1/push.toml,v2/push.toml,luck --trials 10 --out out");
    assert_eq!([1, 2, 3].map(|at| rows[at].text("variant")), ["v1/push.toml", "v2/push.toml", "luck"]);
    let manifest: serde_json::Value = serde_json::from_str(&folder.read("out/manifest.json")).unwrap();
    assert_eq!(manifest["system_files"]["v1/push.toml"], PUSH);

    folder.ok("compare a.toml --systems v2/pull.toml --points 2 --policies eager --trials 10");
    folder.ok("tune a.toml --system v2/pull.toml --effort 0.001 --trials 10");
}

#[cfg(unix)]
#[test]
fn every_printed_command_runs_as_printed() {
    let cases = "[cases.'level 5, hard']\n[cases.'-2 AC']\n[cases.\"it's\\u001b\\n$HOME\"]\n";
    let folder = Folder::with("-a b.toml", duel(&(expect("rounds", "max = 1.5") + cases)));
    let printed = [["run", "--trials=200"], ["check", "--trials=5000"]].map(|[command, trials]| {
        folder.run_args(&[command, trials, "--set", "party.hero.attacks=['it is +6 (1d8)']", "--", "-a b.toml"]).stdout
    });
    let printed = printed.concat();
    let commands: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("  pointlab ")).collect();
    assert!(commands.len() >= 9, "{printed}");
    for command in commands {
        let mut shell = std::process::Command::new("bash");
        shell.args(["-c", &format!("\"$0\" {command}"), env!("CARGO_BIN_EXE_pointlab")]).current_dir(folder.path(""));
        assert!(shell.output().unwrap().status.success(), "{command}");
    }
}

#[test]
fn a_con_that_was_never_given_is_named_where_it_decides_something() {
    let folder = Folder::with("a.toml", "[party.hero]\nhp = 9\nac = 9\n[foes.troll]\nhp = 9\nac = 9");
    let run = |flags: &str| folder.ok(&format!("run a.toml --trials 1 {flags}"));
    run("--set rules.preset=modern").assert_says("given for `hero`, `troll`, so it is taken as 10");
    run("--set rules.preset=modern --set party.hero.con=10").assert_says("given for `troll`, so");
    run("--set rules.preset=pathfinder").assert_says("given for `hero`, so");
    assert!(!run("").said().contains("`con`"));
}

#[test]
fn check_warns_as_run_does() {
    let folder = Folder::with("a.toml", duel(&expect("success_rate", "max = 0.9")).replace("hp = 29", "hp = 29.000"));
    let checked = folder.ok("check a.toml --set party.*.skills.swim=1");
    checked.assert_says("could mean 29000");
    checked.assert_says("a.toml: party.*.skills.swim changed nothing");
}

#[test]
fn every_answer_names_what_a_creature_is_played_without() {
    let text = "[party.hero]\nhp = 9\nac = 9\n[[scenes]]\nfoes = { troll = 1 }\n\
        [foes.troll]\nhp = 9\nac = 9\nleft_out = ['vorpal <claws>', 'wish, once a day.']\nleft_out_minor = ['swim']\n\
        [foes.absent]\nhp = 1\nac = 1\nleft_out = ['teleport']";
    let folder = Folder::with("a.toml", text.to_owned() + &expect("success_rate", "max = 0.9"));
    let note = "troll is played without: vorpal <claws>; wish, once a day.";
    let listed = serde_json::json!([
        { "creature": "troll", "left_out": ["vorpal <claws>", "wish, once a day."], "left_out_minor": ["swim"] }
    ]);
    let manifest = || serde_json::from_str::<serde_json::Value>(&folder.read("out/manifest.json")).unwrap();
    for command in ["run", "compare", "rulings", "diff a.toml", "sweep --vary party.hero.hp=1..70"] {
        let page = folder.ok(&format!("{command} a.toml --trials 2 --set rules.max_rounds=1 --out out --quiet"));
        page.assert_says(note);
        assert!(!page.said().contains("teleport") && !page.said().contains("swim"), "{command}");
        assert!(folder.read("out/report.html").contains("troll is played without: vorpal &lt;claws&gt;"), "{command}");
        assert_eq!(manifest()["left_out"], listed, "{command}");
    }
    folder.ok("replay a.toml").assert_says(note);
    folder.ok("check a.toml --trials 100 --out out").assert_says(note);
    assert_eq!(manifest()["left_out"]["a.toml"], listed);
}

#[test]
fn two_games_words_for_one_energy_are_one() {
    for (dealt, defence, taken) in [
        ("lightning", "resist.electricity = 7", 13.0),
        ("electricity", "immune = ['lightning']", 0.0),
        ("thunder", "vulnerable = ['sonic']", 30.0),
        ("thunder", "immune = ['electricity']", 20.0),
        (
            "lightning",
            "traits = [{ name = 'ward', on = 'fight-start', effects = [{ immunity = 'electricity' }] }]",
            0.0,
        ),
        ("sonic", "traits = [{ name = 'ward', on = 'fight-start', effects = [{ immunity = 'thunder' }] }]", 0.0),
    ] {
        let text = format!(
            "rules.max_rounds = 1\n[party.hero]\nhp = 9\nac = 9\nabilities.zap.damage = '20 {dealt}'\n\
             [foes.ooze]\nhp = 99\nac = 9\n{defence}"
        );
        assert_eq!(Folder::with("a.toml", text).summary("run a.toml --trials 1")[0].number("damage_dealt"), taken);
    }
}

#[test]
fn a_beginners_slip_is_told_what_to_write() {
    let folder = Folder::with("monsters.csv", "name,hp,ac\nrat,1,12\n");
    folder.write("party.toml.txt", "");
    folder.write("a.toml", "start = 2");
    folder.write("b.toml", "spends.x = { when = 'hit', effects = [{ add_damage = 2 }] }");
    folder.write("c.toml", "spends.x = { moment = 'damage-roll', effects = [{ add = 2 }] }");
    for (line, help) in [
        ("audit monsters.csv", "after --bestiary"),
        ("audit party.toml", "added `.txt`"),
        ("audit --system party.toml", "added `.txt`"),
        ("audit --system bennies", "`house-rules/systems/bennies`"),
        ("audit --system a.toml", "`pool.start = 2`"),
        ("audit --system b.toml", "write `moment`"),
        ("audit --system c.toml", "write `add_damage`"),
    ] {
        let said = folder.refused(line);
        assert!(said.contains(help), "{line}: {said}");
    }
}
