use crate::fixtures::{LEDGE, case};
use crate::support::Folder;

const BONUS: &str = "systems.hero-points.bonus";

#[test]
fn each_point_of_a_grid_has_its_own_baseline() {
    let line = format!("sweep ledge.toml --vary scenes.*.dc=13,17 --vary {BONUS}=0..8:4 --trials 20k");
    let rows = Folder::with("ledge.toml", LEDGE).summary(&line);
    let points: Vec<_> = rows.iter().map(|row| (row.number("scenes.*.dc"), row.number(BONUS))).collect();
    assert_eq!(points, [(13.0, 0.0), (13.0, 4.0), (13.0, 8.0), (17.0, 0.0), (17.0, 4.0), (17.0, 8.0)]);
    for (row, (dc, bonus)) in rows.iter().zip(points) {
        row.assert_near("baseline_success_rate", (21.0 - dc) / 20.0);
        row.assert_near("success_gain", bonus / 20.0);
    }
}

#[test]
fn it_says_where_the_curve_goes_flat() {
    // +14 rescues every face.
    let folder = Folder::with("ledge.toml", LEDGE);
    folder.ok(&format!("sweep ledge.toml --vary {BONUS}=0..20:2 --trials 20k")).assert_says("goes flat at bonus=14");
    folder
        .ok(&format!("sweep ledge.toml --vary {BONUS}=0..10:2 --trials 20k"))
        .assert_says("not gone flat by bonus=10");
}

#[test]
fn it_says_where_the_points_add_most() {
    // +5 rescues five faces, but at DC 3 only two fail, and at DC 24 only two can be reached.
    let page = Folder::with("ledge.toml", LEDGE).ok("sweep ledge.toml --vary scenes.*.dc=3,15,24 --trials 2000");
    page.assert_says("The points add most at dc=15");
}

#[test]
fn it_warns_of_the_key_that_changed_nothing() {
    let line = format!("sweep ledge.toml --vary party.hero.ac=-1,20 --vary {BONUS}=1,2 --trials 500 --out out");
    let folder = Folder::with("ledge.toml", LEDGE);
    let warnings = folder.ok(&line).stderr;
    assert!(warnings.contains("party.hero.ac changed nothing") && !warnings.contains("bonus changed"), "{warnings}");
    assert_eq!(folder.rows("out/summary.csv")[0].text("party.hero.ac"), "-1");
}

#[test]
fn a_large_sweep_writes_distributions_only_on_request() {
    let folder = Folder::with("duel.toml", case("core-duel"));
    folder.ok("sweep duel.toml --vary foes.foe.hp=1..65 --trials 20 --out out");
    assert!(!folder.path("out/distributions.csv").exists());
    assert_eq!(folder.rows("out/combatants.csv").len(), 130);
    folder.ok("sweep duel.toml --vary foes.foe.hp=1..65 --trials 20 --out out --distributions");
    assert_eq!(folder.rows("out/distributions.csv").last().unwrap().text("variant"), "hp=65");
}

#[test]
fn the_system_and_the_run_itself_can_be_varied() {
    let folder = Folder::with("ledge.toml", LEDGE);
    let rows = folder.summary("sweep ledge.toml --vary system=none,hero-points+luck --vary run.trials=70,3000");
    let shown: Vec<_> = rows.iter().map(|row| (row.text("system"), row.text("trials"))).collect();
    assert_eq!(shown, [("none", "70"), ("none", "3000"), ("hero-points+luck", "70"), ("hero-points+luck", "3000")]);
}

#[test]
fn a_bad_grid_is_refused_before_any_trial() {
    let folder = Folder::with("duel.toml", case("core-duel"));
    let refused = |vary: &str| folder.refused(&format!("sweep duel.toml --trials 1e12 --vary {vary}"));
    assert!(refused("foes.foe.hp=1..1000 --vary foes.foe.ac=1..1000").contains("limit of 100,000 variants"));
    assert!(refused("foes.foe.hp=1..200,lots").contains("lots"));
    assert!(refused("foes.foe.hp=1,2 --vary FOES.foe.hp=3").contains("varied twice"));
}

/// The memory that a command holds as it runs, in megabytes, read from /proc every few milliseconds.
#[cfg(target_os = "linux")]
fn memory_over_time(folder: &Folder, line: &str) -> Vec<f64> {
    let args: Vec<_> = line.split_whitespace().collect();
    let mut child = folder.command(&args).stdout(std::process::Stdio::null()).spawn().unwrap();
    let mut looks = Vec::new();
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes: Option<f64> =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.split_whitespace().next()?.parse().ok());
        looks.extend(kilobytes.map(|kilobytes| kilobytes / 1024.0));
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success() && !looks.is_empty());
    looks
}

#[test]
#[cfg(target_os = "linux")]
fn memory_grows_with_neither_trials_nor_finished_variants() {
    let folder = Folder::with("fight.toml", crate::fixtures::skirmish());
    let grid = "sweep fight.toml --vary foes.ogre.hp=11..60 --vary systems.hero-points.bonus=1..40 --trials 100";
    let peak = memory_over_time(&folder, &format!("{grid} --threads 2 --quiet")).into_iter().fold(0.0, f64::max);
    assert!(peak < 50.0, "{peak} MB for 2,000 variants");

    folder.write("ledge.toml", LEDGE);
    // Two processes differ by some megabytes whatever they do, so one is compared with itself.
    let looks = memory_over_time(&folder, "run ledge.toml --trials 8M --threads 2 -q");
    let (early, late) = (looks[looks.len() / 3], looks[looks.len() * 5 / 6]);
    assert!(late < early + 2.0, "{early} MB, then {late} MB");
    // Room set aside at the start would not show as growth. The run needs some 5 MB, and a byte a trial is 8 more.
    assert!(looks.iter().all(|&megabytes| megabytes < 12.0), "{looks:?}");
}
