//! `replay` and `odds`.

use crate::support::{Folder, rows};

#[test]
fn replays_add_up_to_the_run() {
    let folder = Folder::new();
    let flags = "day --case level-5 --system action-points+willpower --seed 9";
    let replays: Vec<String> =
        (0..12).map(|trial| folder.ok(&format!("replay {flags} --trial {trial}")).said()).collect();
    let run = &folder.summary(&format!("run {flags} --trials 12"))[0];
    let wins = replays.iter().filter(|replay| replay.contains("The party wins")).count();
    assert!((run.number("success_rate") * 12.0 - wins as f64).abs() < 1e-4);
    for column in ["rounds", "damage_dealt", "damage_taken", "points_spent", "points_wasted", "points_left"] {
        let figure = |replay: &String| {
            let after = replay.rsplit_once(&format!("{} ", column.replace('_', " "))).unwrap().1;
            after.split([',', ' ']).next().unwrap().parse::<f64>().unwrap()
        };
        assert!((run.number(column) * 12.0 - replays.iter().map(figure).sum::<f64>()).abs() < 1e-4, "{column}");
    }
}

#[test]
fn a_spend_is_shown_with_its_rule() {
    let scenario = r#"
        system = "hero-points"
        systems.hero-points.policy = "mine"
        policies.mine.rules = ["guard", "boost if roll == check"]
        party.hero = { hp = 5, ac = 10 }
        scenes = [{ kind = "check", dc = 21 }]
    "#;
    let replay = Folder::with("wall.toml", scenario).ok("replay wall.toml --trial 1e3 --trials 2000 --threads 1");
    replay.assert_says("hero spends 1 on boost (hero-points, 0 left) by rule 2 of mine: boost if roll == check");
    replay.assert_says("against 21, passed");
}

#[test]
fn odds_follow_parameters_and_house_rules() {
    let folder = Folder::with("edge.toml", "[spends.edge]\nmoment = 'own-roll'\neffects = [{ add = '1d4' }]");
    let line = "odds --systems hero-points,edge.toml --level 3 --set systems.hero-points.bonus=4 --format csv";
    let printed = folder.ok(line).stdout;
    assert_eq!(printed, folder.read("results/odds/summary.csv"));
    let odds = rows(&printed);
    let chance = |spend| {
        odds.iter().find(|row| row.text("spend") == spend && row.text("needed") == "15").unwrap().number("chance")
    };
    // Six faces succeed by themselves, and each point of bonus adds one.
    assert_eq!([chance(""), chance("boost"), chance("edge")], [0.3, 0.5, 0.425]);
    assert!(folder.ok("odds").stdout.lines().all(|line| line.chars().count() <= 100));
}
