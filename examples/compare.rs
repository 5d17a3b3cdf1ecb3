//! Is +10 enough? Compares hero points at +10 with action points, in one duel.
//!
//! Run it with `cargo run --release --example compare`.

use pointlab::{Metric, Simulation};

const DUEL: &str = r#"
[party.fighter]
hp = 28
ac = 18
attacks = ["longsword +6 (1d8+4/19-20)"]

[foes.ogre]
hp = 29
ac = 16
attacks = ["greatclub +8 (2d8+7)"]
"#;

fn main() -> Result<(), pointlab::Error> {
    let duel = Simulation::from_text(DUEL)?.set("systems.hero-points.bonus", 10).trials(50_000);
    let report = duel.compare(&["hero-points", "action-points"])?;
    for variant in report.variants() {
        if let Some(success) = variant.figure(Metric::SuccessRate) {
            println!("{:15} {:.3} ({:.3} to {:.3})", variant.name(), success.value, success.low, success.high);
        }
    }
    report.findings().iter().for_each(|finding| println!("{finding}"));
    Ok(())
}
