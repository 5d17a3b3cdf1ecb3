use std::collections::BTreeSet;

use super::*;
use crate::files::Location;
use crate::scenario::read::{self, scenes};
use crate::scenario::source::CASE_KEYS;
use crate::scenario::system::read::{self as system_file, effects, parameters, spends};
use crate::scenario::system::{built_in, built_in_names, policy};

/// Where a value breaks a schema, for the keywords that ours use.
fn fault(value: &Value, shape: &Value, root: &Value) -> Option<String> {
    let is_type = |name: &Value| match name.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "number" => value.is_number(),
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        other => panic!("unknown type {other}"),
    };
    shape.as_object().unwrap().iter().find_map(|(keyword, rule)| {
        let fits = match keyword.as_str() {
            "$schema" | "title" | "description" | "definitions" | "properties" => true,
            "$ref" => return fault(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
            "items" => return value.as_array()?.iter().find_map(|item| fault(item, rule, root)),
            "additionalProperties" => {
                return value.as_object()?.iter().find_map(|(key, inner)| {
                    match shape["properties"].get(key).unwrap_or(rule) {
                        Value::Bool(false) => Some(format!("unknown key {key}")),
                        shape => fault(inner, shape, root).map(|fault| format!("{key}: {fault}")),
                    }
                });
            }
            "anyOf" => rule.as_array().unwrap().iter().any(|shape| fault(value, shape, root).is_none()),
            "type" => rule.as_array().map_or_else(|| is_type(rule), |names| names.iter().any(is_type)),
            "enum" => rule.as_array().unwrap().contains(value),
            "const" => value == rule,
            "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
            "maximum" => !value.is_number() || value.as_f64() <= rule.as_f64(),
            other => panic!("unknown keyword {other}"),
        };
        (!fits).then(|| format!("{value} breaks {keyword}"))
    })
}

fn fault_in(text: &str) -> Option<String> {
    let file: Value = toml::from_str(text).unwrap();
    let schema = if file.get("spends").is_some() { of_systems() } else { of_scenarios() };
    fault(&file, &schema, &schema)
}

#[test]
fn every_shipped_file_fits_its_schema() {
    for path in Location::shipped_paths() {
        assert_eq!(fault_in(&Location::Shipped(path.clone()).read().unwrap().text), None, "{path}");
    }
    for name in built_in_names() {
        assert_eq!(fault_in(&built_in(name).unwrap().source), None, "{name}");
    }
    for path in crate::scenario::tests::exact_cases() {
        assert_eq!(fault_in(&std::fs::read_to_string(&path).unwrap()), None, "{path:?}");
    }
}

#[test]
fn a_wrong_key_word_or_number_breaks_the_schema() {
    for text in [
        "party.a.hpp = 1",
        "rules.preset = '6e'",
        "rules.misjudge = 21",
        "systems.luck.bonus = 1",
        "spends.a.effects = [{ ad = 1 }]",
    ] {
        assert!(fault_in(text).is_some(), "{text}");
    }
}

/// The schema's tables are the reader's, key for key.
fn assert_keys(schema: &Value, own: &[&str], definitions: &[(&str, &[&str])]) {
    let assert_same = |shape: &Value, keys: &[&str]| {
        let listed: BTreeSet<&str> = shape["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(listed, keys.iter().copied().collect());
    };
    assert_same(schema, own);
    assert_eq!(schema["definitions"].as_object().unwrap().len(), definitions.len());
    definitions.iter().for_each(|(name, keys)| assert_same(&schema["definitions"][name], keys));
}

fn scenario_tables(check: impl FnOnce(&[(&str, &[&str])])) {
    let scene_keys: Vec<&str> = scenes::Kind::ALL.iter().flat_map(|kind| kind.keys()).collect();
    check(&[
        ("run", read::RUN_KEYS),
        ("rules", read::host::KEYS),
        ("systems", &built_in_names()),
        ("policy", policy::KEYS),
        ("combatant", read::combatant::KEYS),
        ("attack", read::attack::KEYS),
        ("ability", read::ability::KEYS),
        ("scene", &scene_keys),
        ("expectation", read::expect::KEYS),
        ("case", CASE_KEYS),
    ]);
}

#[test]
fn the_scenario_schema_has_the_readers_keys() {
    let schema = of_scenarios();
    scenario_tables(|tables| assert_keys(&schema, read::KEYS, tables));
    let luck = &schema["definitions"]["systems"]["properties"]["luck"]["properties"];
    assert!(read::holdings::KEYS.iter().all(|key| luck.get(key).is_some()));
}

#[test]
fn the_system_schema_has_the_readers_keys() {
    let verbs = effects::VERBS.iter().flat_map(|(verb, options)| [&[*verb, "if"], *options].concat());
    let definitions: [(&str, &[&str]); 9] = [
        ("parameter", parameters::KEYS),
        ("pool", system_file::POOL_KEYS),
        ("turn", system_file::TURN_KEYS),
        ("limit", system_file::LIMIT_KEYS),
        ("counter", system_file::COUNTER_KEYS),
        ("spend", spends::SPEND_KEYS),
        ("earning", spends::EARNING_KEYS),
        ("effect", &verbs.collect::<Vec<_>>()),
        ("policy", policy::KEYS),
    ];
    assert_keys(&of_systems(), system_file::KEYS, &definitions);
}

#[test]
fn the_manual_has_every_key() {
    let manual = include_str!("../../../docs/scenarios.md");
    scenario_tables(|tables| {
        let keys = tables.iter().flat_map(|(_, keys)| *keys).chain(read::KEYS).chain(read::holdings::KEYS);
        let missing: Vec<_> =
            keys.chain(read::expect::METRICS).filter(|key| !manual.contains(&format!("`{key}`"))).collect();
        assert!(missing.is_empty(), "docs/scenarios.md lacks {missing:?}");
    });
}
