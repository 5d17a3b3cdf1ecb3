//! `--shard` and `merge`

use std::fs;

use crate::check::duel;
use crate::support::Folder;

#[test]
fn merged_shards_give_the_bytes_of_one_run_without_the_scenario() {
    let cases = "[cases.one]\n[cases.two]\nset = { 'foes.foe.hp' = '6d8', 'run.trials' = 700 }\n[run]\ntrials = 1500";
    for (command, shards) in [
        ("run a.toml --system hero-points", 3),
        ("run a.toml --trials 2", 5),
        ("run a.toml --seed 18446744073709551615", 1),
        ("compare a.toml", 4),
        ("compare a.toml --system action-points --by-spend --case two", 2),
        ("sweep a.toml --system hero-points --vary systems.hero-points.bonus=0..20:10 --worth", 7),
        ("sweep a.toml --vary party.hero.hp=1..40 --trials 65", 2),
    ] {
        let folder = Folder::with("a.toml", duel(cases));
        let whole = folder.ok(&format!("{command} --out whole --format json"));
        for index in 1..=shards {
            folder.ok(&format!("{command} --shard {index}/{shards} --out {index} --threads {index}"));
        }
        fs::remove_file(folder.path("a.toml")).unwrap();
        let parts: Vec<_> = (1..=shards).rev().map(|index| index.to_string()).collect();
        let merged = folder.ok(&format!("merge {} --out merged --format json", parts.join(" ")));
        assert_eq!(merged.stdout, whole.stdout, "{command}");
        assert_eq!(folder.files("merged"), folder.files("whole"), "{command}");
    }
}

#[test]
fn shards_have_folders_of_their_own_and_may_be_played_from_anywhere() {
    let folder = Folder::with("a.toml", duel(""));
    folder.write("elsewhere/a.toml", duel("# A comment changes nothing."));
    folder.ok("run a.toml --trials 100 --shard 1/2");
    folder.ok("run elsewhere/a.toml --trials 100 --shard 2/2");
    let merged = folder.summary("merge results/a/run-shard-1-of-2 results/a/run-shard-2-of-2 --out merged");
    assert_eq!(merged[0].number("trials"), 100.0);
}

#[test]
fn missing_repeated_mismatched_and_damaged_shards_are_refused() {
    let folder = Folder::with("a.toml", duel(""));
    folder.write("edited/a.toml", duel("").replace("hp = 29", "hp = 30"));
    for (out, command) in [
        ("first", "run a.toml --trials 100 --shard 1/2"),
        ("copy", "run a.toml --trials 100 --shard 1/2"),
        ("second", "run a.toml --trials 100 --shard 2/2"),
        ("cut", "run a.toml --trials 100 --shard 2/2"),
        ("seed", "run a.toml --trials 100 --shard 2/2 --seed 2"),
        ("trials", "run a.toml --trials 102 --shard 2/2"),
        ("thirds", "run a.toml --trials 100 --shard 2/3"),
        ("file", "run edited/a.toml --trials 100 --shard 2/2"),
        ("command", "compare a.toml --trials 100 --shard 2/2"),
        ("whole", "run a.toml --trials 100"),
    ] {
        folder.ok(&format!("{command} --out {out}"));
    }
    folder.write("cut/counts.jsonl", folder.read("cut/counts.jsonl").replace("\"trials\":50", "\"trials\":51"));
    for (others, complaint) in [
        ("", "missing: 2/2"),
        ("second copy", "1/2 is repeated"),
        ("first second", "1/2 is repeated"),
        ("seed", "different seeds"),
        ("trials", "do not match"),
        ("thirds", "cut differently"),
        ("file", "do not match"),
        ("command", "different commands"),
        ("cut", "damaged"),
        ("whole", "not a finished shard"),
        ("absent", "does not exist"),
    ] {
        let message = folder.refused(&format!("merge first {others} --out merged"));
        assert!(message.contains(complaint), "{others}: {message}");
        assert!(!folder.path("merged").exists());
    }
    assert!(folder.refused("merge first second --out ./first").contains("another folder"));
}

#[test]
fn a_house_rule_that_changed_between_shards_is_noticed() {
    let folder = Folder::with("a.toml", duel(""));
    let rule = fs::read_to_string(crate::support::repo("src/scenario/system/builtin/hero-points.toml")).unwrap();
    for (index, text) in [(1, rule.clone()), (2, rule.replace("20", "19"))] {
        folder.write("rule.toml", text);
        folder.ok(&format!("compare a.toml --systems rule.toml --trials 100 --shard {index}/2 --out {index}"));
    }
    assert!(folder.refused("merge 1 2 --out merged").contains("do not match"));
}

#[test]
fn a_shard_needs_a_place_in_its_set_and_a_fixed_amount_of_work() {
    let folder = Folder::with("a.toml", duel(""));
    for shard in ["0/2", "3/2", "1/0", "1", "a/b", "1/10001"] {
        assert!(folder.refused(&format!("run a.toml --shard {shard}")).contains("I/N"));
    }
    assert!(folder.refused("run a.toml --shard 1/2 --precision 0.01").contains("--precision"));
    assert!(folder.refused("compare a.toml --shard 1/2 --tuned").contains("--shard cannot be used with --tuned"));
    assert!(!folder.path("results").exists());
}
