//! From the merged file to a checked scenario.

pub mod ability;
pub mod attack;
pub mod combatant;
pub mod expect;
pub mod holdings;
pub mod host;
mod resolved;
pub mod scenes;
mod settings;
mod warnings;

pub(super) use ability::read_save;

use std::collections::HashSet;

use self::combatant::Roster;
use self::holdings::Holdings;
use super::library::Systems;
use super::{Scenario, Side, limits};
use crate::files::{Data, Fields, Hint, InputError, Node, Problems};
use crate::notation::parse_count;

pub const KEYS: &[&str] = &[
    "format", "name", "about", "system", "include", "run", "rules", "systems", "policies", "party", "foes", "scenes",
    "expect", "cases",
];
pub const RUN_KEYS: &[&str] = &["trials", "seed"];

const HINTS: &[Hint] = &[
    (&["trials", "seed"], "put it under `[run]`"),
    (host::KEYS, "put it under `[rules]`"),
    (&["heroes", "players", "characters", "pcs"], "did you mean `party`?"),
    (&["enemies", "monsters", "npcs"], "did you mean `foes`?"),
];

const USUAL_TRIALS: u64 = 1_000_000;
const USUAL_SEED: u64 = 1;

/// What the file alone does not say.
pub(super) struct Context<'a> {
    pub stem: &'a str,
    pub cases: &'a [String],
    pub systems: &'a Systems<'a>,
    pub usual_foes: &'a dyn Fn(&Node) -> Vec<String>,
    /// The foes that the file itself or a path names, and so are surely meant to fight.
    pub named_foes: HashSet<String>,
}

pub(super) fn scenario(file: &Node, context: &Context<'_>) -> Result<Scenario, InputError> {
    limits::check_format(file)?;
    if let (None, Some(part)) = (file.get("party"), file.get("spends").or(file.get("earnings"))) {
        let help = format!("name it in a scenario, with `system = \"{}.toml\"`", context.stem);
        return Err(part.error("this is a system file, not a scenario", help));
    }
    let problems = Problems::default();
    if let Some(fault) = &context.systems.fault {
        problems.add(fault.clone());
    }
    let fields = Fields::with_hints(file, "a scenario", KEYS, HINTS, &problems)?;
    fields.text("about");
    let run = fields.read("run", |node| Fields::open(node, "[run]", RUN_KEYS, &problems));
    let rules = host::read_rules(&fields);
    let holdings = Holdings::read(&fields, context.systems);

    let party = Roster::party(&fields);
    let mut foes = Roster::foes(&fields);
    let scenes = scenes::read_all(&fields, context, &party, &mut foes);
    let mut scenario = Scenario {
        name: fields.text("name").unwrap_or_else(|| context.stem.into()),
        trials: run.as_ref().and_then(|run| run.read("trials", read_trials)).unwrap_or(USUAL_TRIALS),
        seed: run.and_then(|run| run.whole("seed", 0..=u64::MAX)).unwrap_or(USUAL_SEED),
        rules,
        systems: context.systems.in_play.clone(),
        party: party.read(Side::Party, &foes, &holdings),
        foes: foes.read(Side::Foes, &party, &holdings),
        scenes,
        expectations: expect::read_all(&fields, context.cases),
        settings: Vec::new(),
        warnings: Vec::new(),
        idle_policies: Vec::new(),
        resolved: serde_json::Value::Null,
    };
    problems.check()?;
    scenario.settings = settings::in_force(&scenario, file, &holdings);
    scenario.warnings = warnings::find(&scenario, &foes.idle(&context.named_foes));
    scenario.warnings.extend(holdings.doubts());
    scenario.idle_policies = holdings.idle_policies(&scenario);
    scenario.resolved = resolved::as_json(&scenario, file);
    Ok(scenario)
}

fn read_trials(node: &Node) -> Result<u64, InputError> {
    // TOML would take `1.000` for one trial, so the reader of counts gets the text as it was written.
    let trials = match node.data {
        Data::Whole(whole) => u64::try_from(whole).ok(),
        Data::Number(_) if node.place.written().is_empty() => node.whole(0..=u64::MAX).ok(),
        Data::Number(_) => Some(parse_count(node.place.written()).map_err(|error| node.place.notation_error(error))?),
        _ => Some(node.notation(parse_count)?),
    };
    let help = format!("use a whole number from 1 to {}", limits::TRIALS);
    let refusal = || node.error(format!("{node} trials is outside the limits"), help);
    trials.filter(|trials| (1..=limits::TRIALS).contains(trials)).ok_or_else(refusal)
}
