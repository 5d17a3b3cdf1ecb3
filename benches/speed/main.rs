//! Times the whole pipeline against a fight written out by hand, and prints each figure beside its target.
//! Every job is timed several times, in turn with the others, and a short one counts at its quickest.

mod yardstick;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use pointlab::{Metric, Simulation};

const SKIRMISH: &str = include_str!("../skirmish.toml");
const SYSTEMS: [&str; 6] = ["action-points", "hero-points", "action-budget", "action-dice", "luck", "willpower"];
const TRIALS: u64 = 100_000;
const PASSES: usize = 15;

/// A job's quickest time in seconds, and the work that it did.
#[derive(Clone, Copy, Default)]
struct Timing {
    seconds: f64,
    attacks: f64,
    d20s: f64,
    success: f64,
}

type Job = Box<dyn Fn() -> Timing>;

fn skirmish(trials: u64) -> Simulation {
    Simulation::from_text(SKIRMISH).expect("the benchmark's scenario").trials(trials).threads(1)
}

fn by_hand() -> Timing {
    let start = Instant::now();
    let (wins, attacks) = yardstick::play(black_box(TRIALS));
    let (seconds, attacks) = (start.elapsed().as_secs_f64(), attacks as f64);
    // The yardstick counts only attacks. Its other d20s are 8 for initiative, and a confirmation on 7 attacks in 100.
    Timing { seconds, attacks, d20s: 1.07 * attacks + 8.0 * TRIALS as f64, success: wins as f64 / TRIALS as f64 }
}

fn timed(simulation: Simulation) -> Job {
    Box::new(move || {
        let start = Instant::now();
        let report = simulation.run().expect("the benchmark's scenario");
        let (seconds, variant) = (start.elapsed().as_secs_f64(), report.variants()[0]);
        let success = variant.figure(Metric::SuccessRate).map_or(f64::NAN, |rate| rate.value);
        Timing { seconds, attacks: variant.attacks() as f64, d20s: variant.d20s() as f64, success }
    })
}

fn ten_times(job: Job) -> Job {
    Box::new(move || Timing { seconds: (0..10).map(|_| job().seconds).sum(), ..Timing::default() })
}

fn whole_program() -> Timing {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_pointlab"));
    command.args(["run", "skirmish", "--trials", "1000"]).current_dir(&folder);
    let start = Instant::now();
    assert!(command.output().expect("the program").status.success());
    Timing { seconds: start.elapsed().as_secs_f64(), ..Timing::default() }
}

/// In megabytes, from a fresh process. Only Linux says.
fn peak_memory(trials: u64) -> Option<f64> {
    let output = Command::new(std::env::current_exe().ok()?).args(["--memory", &trials.to_string()]).output().ok()?;
    let status = String::from_utf8(output.stdout).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}

fn jobs() -> Vec<(String, Job)> {
    let day = Simulation::open("day").expect("the shipped day").case("level-5").trials(TRIALS / 10).threads(1);
    let army = skirmish(TRIALS / 10).set("party.*.count", 10).set("foes.ogre.count", 40);
    let budget = skirmish(TRIALS).system("action-budget").set("systems.action-budget.policy", "never");
    let fixed: [(&str, Job); 10] = [
        ("yardstick", Box::new(by_hand)),
        ("plain", timed(skirmish(TRIALS))),
        ("budget baseline", timed(budget)),
        ("day", timed(day.clone())),
        ("day baseline", timed(day.system("none"))),
        ("army", timed(army)),
        ("ten short", ten_times(timed(skirmish(TRIALS)))),
        ("long", timed(skirmish(10 * TRIALS))),
        ("two threads", timed(skirmish(10 * TRIALS).threads(2))),
        ("program", Box::new(whole_program)),
    ];
    let systems = SYSTEMS.map(|system| (system, timed(skirmish(TRIALS).system(system))));
    fixed.into_iter().chain(systems).map(|(name, job)| (name.to_owned(), job)).collect()
}

fn show(work: &str, figure: f64, unit: &str, target: &str, met: bool) {
    println!("{work:<58}{figure:>7.2} {unit:<3}{target:<15}{}", if met { "met" } else { "MISSED" });
}

fn at_most(work: &str, ratio: f64, most: f64) {
    show(work, ratio, "x", &format!("at most {most}"), ratio <= most);
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, flag, trials] = arguments.as_slice()
        && flag == "--memory"
    {
        timed(skirmish(trials.parse().expect("a number of trials")))();
        return print!("{}", std::fs::read_to_string("/proc/self/status").unwrap_or_default());
    }

    let jobs = jobs();
    let passes: Vec<Vec<Timing>> = (0..PASSES).map(|_| jobs.iter().map(|(_, job)| job()).collect()).collect();
    let timings = |name: &str| {
        let index = jobs.iter().position(|(job, _)| job == name).expect("a job of that name");
        passes.iter().map(move |pass| pass[index])
    };
    let best = |name: &str| timings(name).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a pass");
    // A long job seldom has a quiet machine throughout, so it is set against its neighbour in the same pass.
    let median_ratio = |one: &str, other: &str| {
        let mut ratios: Vec<f64> = timings(one).zip(timings(other)).map(|(a, b)| a.seconds / b.seconds).collect();
        ratios.sort_by(f64::total_cmp);
        ratios[PASSES / 2]
    };
    let (yardstick, plain) = (best("yardstick"), best("plain"));
    // Four and a half standard errors of the difference: both must be playing the same fight.
    assert!((yardstick.success - plain.success).abs() < 4.5 * (0.5 / TRIALS as f64).sqrt());
    let per_attack = |timing: Timing| timing.seconds / timing.attacks;
    for (name, timing) in [("yardstick", yardstick), ("pointlab", plain)] {
        let (rate, trials) = (1e-6 / per_attack(timing), TRIALS as f64 / timing.seconds / 1e6);
        println!("{name:<10}{rate:>6.1} million attacks and {trials:.2} million fights a second, on one thread");
    }
    println!();

    at_most("the yardstick's fight, no points", plain.seconds / yardstick.seconds, 1.25);
    for system in SYSTEMS {
        // A run with points also plays its baseline, so one under `never` plays the same game twice.
        let baseline = if system == "action-budget" { best("budget baseline").seconds / 2.0 } else { plain.seconds };
        let each = (best(system).seconds - baseline) / best(system).attacks;
        at_most(&format!("  with {system} under careful, per attack"), each / per_attack(yardstick), 2.0);
    }
    let per_d20 = (best("day").seconds - best("day baseline").seconds) / best("day").d20s;
    at_most("a day of four fights, per d20", per_d20 / (yardstick.seconds / yardstick.d20s), 3.0);
    let speedup = median_ratio("long", "two threads");
    show("two threads against one", speedup, "x", "at least 1.8", speedup >= 1.8);
    at_most("40 against 40, per attack, against 4 against 4", per_attack(best("army")) / per_attack(plain), 2.0);
    at_most("10 times the trials: time", 10.0 * median_ratio("long", "ten short"), 10.5);
    if let (Some(short), Some(long)) = (peak_memory(TRIALS), peak_memory(10 * TRIALS)) {
        at_most(&format!("10 times the trials: memory ({long:.1} MB)"), long / short, 1.1);
    }
    let milliseconds = 1000.0 * best("program").seconds;
    show("a run of 1,000 trials, start to finish", milliseconds, "ms", "under 50", milliseconds < 50.0);
}
