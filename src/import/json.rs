//! The 5e SRD's monsters as JSON, in the shapes that it is passed around in.

use serde_json::{Map, Value};

use super::label::Field;
use super::record::{Action, Record};
use super::text::{clean, pattern};

pub fn is_json(text: &str) -> bool {
    pattern!(r#"^\s*(\{|\[\s*[{\]])"#).is_match(text)
}

/// One monster, a list, a list inside an object, or a monster on each line.
pub fn read(text: &str) -> Result<Vec<Record>, serde_json::Error> {
    let mut records = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        collect(&value?, None, &mut records);
    }
    Ok(records)
}

fn collect(value: &Value, key: Option<&str>, records: &mut Vec<Record>) {
    let has = |object: &Map<_, _>, wanted: &[Field]| object.keys().any(|key| wanted.contains(&Field::of(key)));
    match value {
        Value::Object(object)
            if has(object, &[Field::Hp, Field::Ac]) || value["name"].is_string() && !holds_monsters(value) =>
        {
            let mut record = Record::at(format!("entry {}", records.len() + 1));
            object.iter().for_each(|(key, value)| add(&mut record, key, value));
            if !record.has(Field::Name) {
                record.push("name", Field::Name, key.unwrap_or_default());
            }
            records.push(record);
        }
        Value::Object(object) => object.iter().for_each(|(key, value)| collect(value, Some(key), records)),
        Value::Array(list) => list.iter().for_each(|value| collect(value, None, records)),
        _ => {}
    }
}

fn holds_monsters(value: &Value) -> bool {
    ["monsters", "monster", "creatures", "results"].iter().any(|key| value[key].is_array())
}

fn add(record: &mut Record, key: &str, value: &Value) {
    let (label, field) = (key.replace('_', " "), Field::of(key));
    match (field, value) {
        _ if pattern!("(?i)url$|^(index|slug|image|img|document|updated)").is_match(key) => {}
        (Field::Ac, Value::Array(options)) => add_armour(record, options),
        (Field::Hp, Value::Object(hp)) if hp.contains_key("average") => {
            record.push(&label, field, &flatten(&hp["average"]));
            record.push("hit dice", Field::HitDice, &flatten(&value["formula"]));
        }
        (Field::Actions, Value::Array(actions)) => actions.iter().for_each(|action| add_action(record, action)),
        (_, Value::Array(list)) if key == "proficiencies" => {
            for each in list {
                let name = flatten(each.get("proficiency").unwrap_or(&each["name"]));
                let bonus = flatten(&each["value"]);
                match name.strip_prefix("Saving Throw: ") {
                    Some(score) => record.push(&format!("{score} save"), Field::of(&format!("{score} save")), &bonus),
                    None => record.push(name.trim_start_matches("Skill: "), Field::About, &bonus),
                }
            }
        }
        (Field::Other, Value::Array(list)) if list.iter().all(Value::is_object) => {
            list.iter().for_each(|each| record.push(&label, field, &flatten(each)));
        }
        _ => record.push(&label, field, &flatten(value)),
    }
}

/// Worn armour is part of the printed AC; a spell or a posture is not.
fn add_armour(record: &mut Record, options: &[Value]) {
    let usual = options.iter().rposition(|option| option["type"] == "armor").unwrap_or(0);
    for (index, option) in options.iter().enumerate() {
        if index == usual {
            record.push("AC", Field::Ac, &flatten(option.get("value").or(option.get("ac")).unwrap_or(option)));
        } else {
            record.push("AC", Field::Other, &flatten(option));
        }
    }
}

fn add_action(record: &mut Record, action: &Value) {
    let text = ["desc", "description", "text", "entries"].iter().find_map(|key| action.get(key)).unwrap_or(action);
    record.actions.push(Action { name: clean(&title(action)), text: clean(&flatten(text)).replace('\n', " ") });
    let first_option = &action["action_options"]["from"]["options"][0];
    let listed = action["actions"].as_array().filter(|list| !list.is_empty()).or(first_option["items"].as_array());
    for step in listed.map_or(std::slice::from_ref(first_option), Vec::as_slice) {
        if let Some(name) = step["action_name"].as_str() {
            record.routine.push((clean(name), clean(&flatten(&step["count"]))));
        }
    }
}

/// A name, with how often it can be used.
fn title(named: &Value) -> String {
    let (name, usage) = (flatten(&named["name"]), &named["usage"]);
    match (usage["times"].as_u64(), usage["min_value"].as_u64()) {
        (Some(times), _) => format!("{name} ({times}/day)"),
        (_, Some(least)) => format!("{name} (recharge on {least} or more)"),
        _ if usage.is_object() => format!("{name} ({})", flatten(&usage["type"])),
        _ => name,
    }
}

/// Any value, as a stat block would print it.
fn flatten(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) => list.iter().map(flatten).collect::<Vec<_>>().join("; "),
        Value::Object(object) if object.contains_key("name") && object.contains_key("desc") => {
            format!("{}. {}", title(value), flatten(&value["desc"]))
        }
        Value::Object(object) if object.contains_key("name") && object.contains_key("url") => flatten(&value["name"]),
        Value::Object(object) => {
            let pair = |(key, value): (&String, _)| format!("{} {}", key.replace('_', " "), flatten(value));
            object.iter().filter(|(_, value)| !value.is_null()).map(pair).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
