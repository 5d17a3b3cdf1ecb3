//! `init`, `systems`, `schema`, `completions`, and shipped scenarios by name.

use crate::support::Folder;

#[test]
fn init_writes_a_scenario_that_runs_and_never_replaces_a_file() {
    let folder = Folder::new();
    folder.ok("init").assert_says("pointlab run scenario.toml");
    let success = folder.summary("run scenario.toml --trials 5000")[0].number("success_rate");
    assert!((0.25..0.85).contains(&success), "{success} is too near the bounds of the file's own expectation");

    folder.write("mine.toml", "precious");
    assert!(folder.refused("init mine").contains("already exists"));
    assert_eq!(folder.read("mine.toml"), "precious");
    assert_eq!(folder.run("init mine.toml/inside.toml").status, 4);
}

#[test]
fn systems_lists_and_marks_what_is_written_ruled_and_assumed() {
    let folder = Folder::new();
    let list = folder.ok("systems");
    for name in ["action-points", "hero-points", "action-budget", "action-dice", "luck", "willpower"] {
        list.assert_says(name);
    }
    let shown = folder.run_args(&["systems", "Hero Points"]);
    for phrase in ["cheat-death [written]", "bonus = 20 [written]", "start = 1 [assumed]", "dc_for_all = true [ruling]"]
    {
        shown.assert_says(phrase);
    }
    assert!(folder.refused("systems hero-pints").contains("`hero-points`?"));
}

#[test]
fn a_copy_of_a_built_in_plays_as_it_does_and_can_be_changed() {
    let folder = Folder::new();
    folder.ok("init");
    let source = folder.ok("systems hero-points --source").stdout;
    folder.write("mine.toml", &source);
    let success = |system: &str| {
        folder.summary(&format!("run scenario.toml --trials 2000 --system {system}"))[0].number("success_rate")
    };
    assert_eq!(success("mine.toml"), success("hero-points"));

    folder.write("mine.toml", source.replace("value = 20", "value = 7"));
    folder.ok("systems mine.toml").assert_says("bonus = 7");
}

#[test]
fn schemas_are_json() {
    for (command, key) in [("schema", "party"), ("schema --system", "spends")] {
        let schema: serde_json::Value = serde_json::from_str(&Folder::new().ok(command).stdout).unwrap();
        assert_eq!(schema["properties"][key]["type"], "object");
    }
}

#[test]
fn completions_cover_the_usual_shells() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new().ok(&format!("completions {shell}")).assert_says("rulings");
    }
}

#[test]
fn a_shipped_scenario_runs_by_name_unless_a_file_has_that_name() {
    let folder = Folder::new();
    assert_eq!(folder.summary("run duel --trials 100")[0].text("trials"), "100");
    assert_eq!(folder.summary("run house-rules/inspiration --trials 100")[0].text("system"), "inspiration");
    assert!(folder.refused("run skirmsh").contains("`skirmish`?"));
    folder.write("duel.toml", "mine = 1");
    assert!(folder.refused("run duel").contains("unknown key `mine`"));
}
