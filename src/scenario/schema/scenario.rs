//! The schema of a scenario.

use serde_json::{Value, json};

use super::*;
use crate::scenario::read::expect::METRICS;
use crate::scenario::read::scenes;
use crate::scenario::system::{self as systems, Parameter, System, built_in, built_in_names};
use crate::scenario::{Critical, DeadAt, Dying, MassiveDamage, Preset};

pub fn of_scenarios() -> Value {
    let keys = vec![
        ("name", text(), "The scenario's title; the file's name by default"),
        (
            "system",
            one_or_more(text_such_as(built_in_names().into_iter().chain(["none"]))),
            "A built-in, a system file, or several",
        ),
        ("include", one_or_more(text()), "Files merged under this one, relative to it"),
        ("run", defined("run"), "How many trials, on which dice"),
        ("rules", defined("rules"), "The d20 game under the points"),
        ("systems", defined("systems"), "Each system's settings, used whenever it is in play"),
        ("policies", named(defined("policy")), "Ways of spending points"),
        ("party", named(defined("combatant")), "The heroes, by name"),
        ("foes", named(defined("combatant")), "Their enemies, by name"),
        ("scenes", list(defined("scene")), "What happens, in order; without it, one fight"),
        ("expect", list(defined("expectation")), "Bounds for `pointlab check`"),
        ("cases", named(defined("case")), "Sets of values that move together"),
        about(),
    ];
    let run = table([
        ("trials", either([whole(1, limits::TRIALS), text()]), "A million by default"),
        ("seed", json!({ "type": "integer", "minimum": 0 }), "The same seed gives the same dice"),
    ]);
    let case = table([
        ("include", one_or_more(text()), "Files merged over the scenario"),
        ("set", json!({ "type": "object" }), "Values by dotted path"),
        about(),
    ]);
    let definitions = json!({
        "run": run, "rules": rules(), "systems": system_tables(), "policy": policy(), "combatant": combatant::combatant(),
        "attack": combatant::attack(), "ability": combatant::ability(), "scene": scene(), "expectation": expectation(),
        "case": case,
    });
    document("pointlab scenario", keys, definitions)
}

fn rules() -> Value {
    table([
        ("preset", word::<Preset>(), "Sets the switches below together"),
        ("critical", word::<Critical>(), "How a critical hit works"),
        ("dead_at", word::<DeadAt>(), "When a party member dies"),
        ("dying", word::<Dying>(), "What a dying party member rolls each turn"),
        ("massive_damage", either([word::<MassiveDamage>(), switch()]), "When one blow forces a Fortitude save"),
        ("dying_at_zero", switch(), "A party member at 0 hit points is dying"),
        ("automatic_saves", switch(), "A natural 1 fails a save, and a natural 20 passes it"),
        ("minimum_damage", unsigned(), "The least that a hit deals"),
        ("max_rounds", whole(1, limits::ROUNDS), "Rounds before a fight is a draw"),
        ("misjudge", whole(0, limits::MISJUDGE), "How far off a player's guess at an AC or a DC may be"),
        ("flank_chance", share(), "How often a melee attack with an ally in reach flanks"),
        ("reserve_share", share(), "The share of maximum hit points that a Reserve heals"),
        ("useless_limb_penalty", unsigned(), "Taken off the only attack of someone with a useless limb"),
    ])
}

fn system_tables() -> Value {
    let built_ins = built_in_names().into_iter().filter_map(|name| Some((name, system_table(&*built_in(name)?), "")));
    let mut tables = table(built_ins);
    tables["additionalProperties"] = json!({ "type": "object" });
    tables
}

fn system_table(system: &System) -> Value {
    let policy = || text_such_as(system.policies.iter().map(|policy| policy.name.as_str()));
    let mut keys = vec![
        ("start", unsigned(), "Points in hand when a trial begins"),
        ("cap", unsigned(), "The most points that can be held"),
        ("allow", either([one_or_more(among(system.spend_names())), among(["all"])]), "The spends permitted"),
        ("policy", policy(), "How points are spent; careful by default"),
        ("foe_policy", policy(), "How foes spend theirs"),
    ];
    let key = |parameter, prefix| parameter_key(parameter, prefix);
    keys.extend(system.parameters.iter().filter_map(|parameter| key(parameter, "")));
    let costs: Vec<Key<'_>> = system.parameters.iter().filter_map(|parameter| key(parameter, "costs.")).collect();
    if !costs.is_empty() {
        keys.push(("costs", table(costs), "The price of each action"));
    }
    table(keys)
}

fn parameter_key<'a>(parameter: &'a Parameter, prefix: &str) -> Option<Key<'a>> {
    let most = f64::from(limits::NUMBER);
    let shape = match parameter.value {
        systems::Value::Switch(_) => switch(),
        systems::Value::Word(_) => among(parameter.choices.iter().map(String::as_str)),
        systems::Value::Number(_) => {
            json!({ "type": "number", "minimum": parameter.min.unwrap_or(-most), "maximum": parameter.max.unwrap_or(most) })
        }
    };
    Some((parameter.name.strip_prefix(prefix).filter(|name| !name.contains('.'))?, shape, &parameter.about))
}

fn scene() -> Value {
    let counts = named(either([whole(0, limits::COMBATANTS_IN_A_FIGHT), json!({ "const": true })]));
    table([
        ("kind", word::<scenes::Kind>(), "A fight by default"),
        ("name", text(), "Its name in results and paths"),
        ("repeat", whole(1, limits::SCENES), "How many times it is played"),
        ("foes", either([one_or_more(text()), counts]), "Fight: who fights, or how many of each"),
        ("distance", feet(), "Fight: feet between the sides"),
        ("climb", feet(), "Fight: feet of that distance that must be climbed"),
        ("door", switch(), "Fight: a shut door stands halfway"),
        ("surprised", among(["party", "foes", "none"]), "Fight: the side that is caught off guard"),
        ("who", text_such_as(["best", "each"]), "Check or award: a party member, best or each"),
        ("skill", text(), "Check: the skill rolled"),
        ("dc", signed(), "Check: the number to reach"),
        ("take", json!({ "enum": [10, 20] }), "Check: take this number instead of rolling"),
        ("on_fail", among(["lose", "continue"]), "Check: what a failure does to the adventure"),
        ("damage", dice(), "Check: taken on a failure"),
        ("carry", switch(), "New session: points carry over"),
        ("points", signed(), "Award: points given, or taken if negative"),
        ("system", one_or_more(text_such_as(built_in_names())), "Award: whose points; all in play by default"),
        about(),
    ])
}

fn expectation() -> Value {
    table([
        ("metric", among(METRICS.iter().copied()), "A figure of summary.csv"),
        ("min", number(), "The least that it may be"),
        ("max", number(), "The most that it may be"),
        ("name", text(), "Its name in reports"),
        ("case", text(), "The one case that it holds for"),
        ("set", json!({ "type": "object" }), "Values by dotted path"),
        ("against", json!({ "type": "object" }), "For a gain: what makes the baseline, as in { system = \"luck\" }"),
        about(),
    ])
}
