//! The scenario as it was played, for the manifest: the same however it was typed, and wherever it is kept.

use serde_json::{Map, Value, json};

use crate::files::{Data, Node};
use crate::notation::{AttackLine, Expression, ExtraDice, Rule, fold};
use crate::scenario::Scenario;
use crate::scenario::system::built_in;

/// Keys whose tables are keyed by users' own names.
const NAMING: [&str; 8] = ["party", "foes", "abilities", "systems", "policies", "skills", "helps", "cost"];

pub(super) fn as_json(scenario: &Scenario, file: &Node) -> Value {
    let names: Vec<&str> = scenario.systems.iter().map(|system| system.name.as_str()).collect();
    let spends: Vec<&str> = scenario.systems.iter().flat_map(|system| system.spend_names()).collect();
    let mut whole = Map::new();
    whole.insert("name".into(), json!(scenario.name));
    whole.insert("system".into(), json!(names));
    whole.insert("run".into(), json!({ "trials": scenario.trials, "seed": scenario.seed }));
    for key in ["rules", "systems", "policies", "party", "foes", "scenes"] {
        whole.extend(file.get(key).map(|node| (key.into(), convert(node, key, &spends))));
    }
    if let Some(Value::Object(foes)) = whole.get_mut("foes") {
        let fighting: Vec<String> = scenario.foes.iter().map(|foe| fold(&foe.name)).collect();
        foes.retain(|name, _| fighting.contains(name));
    }
    let from_files =
        scenario.systems.iter().filter(|system| built_in(&system.name).is_none_or(|own| own.source != system.source));
    let texts: Map<String, Value> = from_files.map(|system| (system.name.clone(), json!(system.source))).collect();
    if !texts.is_empty() {
        whole.insert("system_files".into(), texts.into());
    }
    whole.into()
}

/// `key` is the key that the node stands under, or empty where that is a user's own name.
fn convert(node: &Node, key: &str, spends: &[&str]) -> Value {
    match (&node.data, node.as_number()) {
        (Data::Text(text), _) if matches!(key, "name" | "about") => json!(text),
        (_, Some(number)) if number.fract() == 0.0 => json!(number as i64),
        (_, Some(number)) => json!(number),
        (Data::Text(text), _) => json!(spelling(text, key, spends)),
        (Data::Switch(switch), _) => json!(switch),
        (Data::List(items), _) => items.iter().map(|item| convert(item, key, spends)).collect(),
        _ => {
            let pairs = node.children().iter().map(|entry| match NAMING.contains(&key) {
                true => (entry.key.clone(), convert(&entry.node, "", spends)),
                false => {
                    let key = entry.key.replace('-', "_");
                    (key.clone(), convert(&entry.node, &key, spends))
                }
            });
            Value::Object(pairs.collect())
        }
    }
}

/// One spelling for each meaning.
fn spelling(text: &str, key: &str, spends: &[&str]) -> String {
    let tidy = match key {
        "attacks" | "line" => AttackLine::parse(text).ok().map(|line| line.to_string()),
        "when" => Expression::parse(text).ok().map(|condition| condition.to_string()),
        "rules" => Rule::parse_among(text, spends.iter().copied()).ok().map(|rule| {
            let amount = rule.amount.map(|amount| format!(" {amount}")).unwrap_or_default();
            let condition = rule.condition.map(|condition| format!(" if {condition}")).unwrap_or_default();
            format!("{}{amount}{condition}", rule.spend.text)
        }),
        "hp" | "damage" | "heal" | "plus" | "sneak" | "per_level" | "duration" | "weapon_property" => {
            ExtraDice::parse(text).ok().map(|dice| dice.to_string())
        }
        _ => None,
    };
    tidy.map_or_else(|| fold(text), |tidy| tidy.to_lowercase())
}
