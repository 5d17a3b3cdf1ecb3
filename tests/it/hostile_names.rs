//! Names stay text in every format, and steer nothing.

use std::fs;

use crate::check::duel;
use crate::support::{Folder, rows};

/// As a TOML string.
const NAME: &str = r#""=1+1 <script>alert(1)</script> \"a\", b\n|c| [d](e) ]]> \u001b[31m\u0007\u009b\u202e""#;

/// The name is given to everything that can have one.
fn hostile() -> Folder {
    let expectations = format!("[[expect]]\nname = {NAME}\nmetric = 'rounds'\nmax = 1.5\n[cases.{NAME}]\n");
    let rest = format!("[policies.{NAME}]\nrules = ['boost']\n[systems.hero-points]\npolicy = {NAME}\n");
    let scene = format!("[[scenes]]\nkind = 'fight'\nname = {NAME}\n");
    let body = duel(&(expectations + &rest + &scene)).replace("party.hero", &format!("party.{NAME}"));
    Folder::with("a.toml", format!("name = {NAME}\nsystem = 'hero-points'\n{body}"))
}

#[track_caller]
fn assert_text(kind: &str, text: &str) {
    let obeyed = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
    match kind {
        "json" => return drop(serde_json::from_str::<serde_json::Value>(text).unwrap()),
        "csv" => {
            for cell in rows(text).iter().flat_map(|row| row.0.iter().flat_map(|(column, cell)| [column, cell])) {
                assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(), "{cell}");
            }
        }
        "markdown" => {
            // Indented lines are code, and so are text already.
            for line in text.lines().filter(|line| !line.starts_with("    ")) {
                assert!(!["<script", "[d](e)", "|c|"].iter().any(|markup| line.contains(markup)), "{line}");
            }
        }
        "xml" | "html" | "svg" => assert!(!text.contains("<script>alert") && !text.contains("]]>"), "{kind}"),
        _ => assert!(!text.contains("\n|c|"), "{text}"),
    }
    assert!(!text.contains(obeyed), "{kind}: {text:?}");
}

#[test]
fn a_hostile_name_stays_text_on_the_screen_and_in_every_file() {
    let folder = hostile();
    for command in ["run", "compare --systems hero-points", "sweep --vary foes.foe.attack_bonus=-1,1", "check"] {
        for format in ["table", "csv", "json", "markdown"] {
            let finished = folder.run(&format!("{command} a.toml --trials 300 --format {format}"));
            assert!(finished.status <= 1, "{}", finished.stderr);
            finished.assert_says("alert(1)");
            assert_text(format, &finished.stdout);
            assert_text("table", &finished.stderr);
        }
    }
    for command in ["run", "compare", "sweep"] {
        for (name, text) in folder.files(&format!("results/a/{command}")) {
            assert_text(name.rsplit('.').next().unwrap(), &text);
        }
    }
    folder.run("check a.toml --junit j.xml");
    assert!(folder.read("j.xml").contains("&lt;script&gt;alert(1)"));
    assert_text("xml", &folder.read("j.xml"));
}

#[test]
fn a_hostile_name_can_be_read_back() {
    let folder = hostile();
    folder.ok("compare a.toml --systems hero-points --trials 300 --out old");
    let name: String = serde_json::from_str(NAME).unwrap();
    let manifest: serde_json::Value = serde_json::from_str(&folder.read("old/manifest.json")).unwrap();
    assert_eq!(manifest["name"], name);
    let cell = folder.rows("old/combatants.csv")[0].text("combatant").to_owned();
    assert!(cell.starts_with("'=1+1 <script>alert(1)</script> \"a\", b\n|c|"), "{cell}");
    folder.run("check a.toml --previous old").assert_says("25 stored figures held");
}

#[test]
fn a_name_cannot_steer_where_results_go() {
    let folder = Folder::new();
    let outside = folder.path("outside");
    for name in ["../../outside", outside.to_str().unwrap()] {
        let more = format!("[[expect]]\nmetric = 'rounds'\nmin = 0.5\n[cases.{name:?}]");
        for file in ["a.toml", "...toml"] {
            folder.write(file, format!("name = {name:?}\n{}", duel(&more)));
            folder.ok(&format!("run {file} --trials 10"));
            folder.ok(&format!("check {file} --trials 10 --out results/kept"));
        }
    }
    let names = |dir| {
        let mut names: Vec<_> =
            fs::read_dir(folder.path(dir)).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    };
    assert_eq!(names(""), ["...toml", "a.toml", "results"]);
    assert_eq!(names("results"), ["a", "kept", "scenario"]);
    assert_eq!(names("results/kept"), ["a", "checks.csv", "manifest.json", "scenario"]);
}
