//! JSON Schemas for editors. They describe the plain spelling of each key and value; the reader takes more.
//! Nothing is required, since any table may be completed by an include.

mod combatant;
mod scenario;
mod system;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value, json};

pub use scenario::of_scenarios;
pub use system::of_systems;

use super::limits;
use crate::notation::Word;

/// A key, its shape, and what it means.
type Key<'a> = (&'a str, Value, &'a str);

fn document(title: &str, keys: Vec<Key<'_>>, definitions: Value) -> Value {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title });
    let format = ("format", json!({ "const": limits::FORMAT }), "The version of the file format");
    for (key, value) in table([vec![format], keys].concat()).as_object().into_iter().flatten() {
        schema[key] = value.clone();
    }
    schema["definitions"] = definitions;
    schema
}

fn table<'a>(keys: impl IntoIterator<Item = Key<'a>>) -> Value {
    let described = keys.into_iter().map(|(key, mut shape, about)| {
        if !about.is_empty() {
            shape["description"] = about.into();
        }
        (key.to_owned(), shape)
    });
    json!({ "type": "object", "properties": described.collect::<Map<_, _>>(), "additionalProperties": false })
}

/// A table whose keys are the user's own names.
fn named(each: Value) -> Value {
    json!({ "type": "object", "additionalProperties": each })
}

fn defined(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn either<const N: usize>(shapes: [Value; N]) -> Value {
    json!({ "anyOf": shapes.to_vec() })
}

fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

fn one_or_more(item: Value) -> Value {
    either([list(item.clone()), item])
}

fn text() -> Value {
    json!({ "type": "string" })
}

/// Any text, with some that an editor can offer.
fn text_such_as<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    either([among(words), text()])
}

fn switch() -> Value {
    json!({ "type": "boolean" })
}

fn number() -> Value {
    json!({ "type": "number" })
}

fn share() -> Value {
    json!({ "type": "number", "minimum": 0, "maximum": 1 })
}

fn whole(minimum: impl Into<Value>, maximum: impl Into<Value>) -> Value {
    json!({ "type": "integer", "minimum": minimum.into(), "maximum": maximum.into() })
}

fn signed() -> Value {
    whole(-limits::NUMBER, limits::NUMBER)
}

fn unsigned() -> Value {
    whole(0, limits::NUMBER)
}

fn feet() -> Value {
    whole(0, limits::FEET)
}

fn dice() -> Value {
    json!({ "type": ["string", "integer"] })
}

fn expression() -> Value {
    json!({ "type": ["string", "number", "boolean"] })
}

fn among<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "enum": words.into_iter().collect::<Vec<_>>() })
}

fn word<W: Word>() -> Value {
    among(W::ALL.iter().map(|value| value.word()))
}

fn about() -> Key<'static> {
    ("about", text(), "A note for readers")
}

fn policy() -> Value {
    table([
        ("rules", one_or_more(text()), "Each is SPEND [AMOUNT] [if CONDITION]; the first that applies is taken"),
        about(),
    ])
}
