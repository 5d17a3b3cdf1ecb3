//! Scenarios whose answers are known without playing them.

use crate::support::{Row, repo, rows};

/// One check that needs a 15: 30% with no points. A boost of +B rescues B more faces, so it gains B/20.
pub const LEDGE: &str = r#"
system = "hero-points"

[rules]
misjudge = 0

[systems.hero-points]
bonus = 5
policy = "rescue"

[policies.rescue]
rules = ["boost if gain > 0"]

[party.hero]
hp = 10
ac = 10

[[scenes]]
kind = "check"
dc = 15
"#;

/// The text of one of tests/cases.
pub fn case(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("tests/cases/{name}.toml"))).unwrap()
}

pub fn expected() -> Vec<Row> {
    rows(&std::fs::read_to_string(repo("tests/cases/expected.csv")).unwrap())
}

pub fn exact(case: &str, metric: &str) -> f64 {
    expected().iter().find(|row| (row.text("case"), row.text("metric")) == (case, metric)).unwrap().number("value")
}

/// `hero-points-boost` is `core-duel` with one hero point.
pub fn exact_boost_gain() -> f64 {
    exact("hero-points-boost", "success_rate") - exact("core-duel", "success_rate")
}

/// The benchmark's four against four, with a hero point each that boosts a miss.
pub fn skirmish() -> String {
    let fight = std::fs::read_to_string(repo("benches/skirmish.toml")).unwrap();
    let policy = "[policies.misses]\nrules = [\"boost if roll == attack and short > 0\"]";
    format!("system = \"hero-points\"\n{fight}\n[systems.hero-points]\npolicy = \"misses\"\n{policy}\n")
}
