//! A system's `[parameters]`, and the values that they may take.

use crate::files::{Data, Entry, Fields, InputError, Node, Problems};
use crate::notation::{Expression, Word, fold};
use crate::scenario::limits;
use crate::scenario::system::{Common, Kind, Meaning, Parameter, System, Timing, Value};

pub const KEYS: &[&str] = &["value", "kind", "about", "choices", "try", "min", "max"];

const COMMON_SWITCHES: [(&str, bool, &str); 5] = [
    ("rescue_natural_one", false, "a bonus can rescue a natural 1 on an attack or a save"),
    ("carry_to_confirm", false, "a bonus on an attack also counts for its confirmation"),
    ("on_confirm", true, "a point may be spent on a confirmation roll"),
    ("on_initiative", false, "a point may be spent on initiative"),
    ("keep_better", false, "a reroll keeps the better die"),
];

impl Parameter {
    fn plain(name: &str, value: Value) -> Self {
        let (choices, alternatives) = (Vec::new(), Vec::new());
        Self {
            name: name.into(),
            value,
            kind: Kind::Written,
            about: String::new(),
            choices,
            alternatives,
            min: None,
            max: None,
        }
    }

    /// Reads a value for it: of its default's kind, and within its bounds or choices.
    pub(crate) fn read_value(&self, node: &Node) -> Result<Value, InputError> {
        let most = f64::from(limits::NUMBER);
        let (min, max) = (self.min.unwrap_or(-most), self.max.unwrap_or(most));
        match self.value {
            Value::Switch(_) => node.switch().map(Value::Switch),
            Value::Word(_) => {
                let at = node.choice(&self.name, self.choices.iter().map(String::as_str))?;
                Ok(Value::Word(self.choices[at].clone()))
            }
            Value::Number(usual) if usual.fract() == 0.0 => {
                node.whole(min.ceil() as i32..=max.floor() as i32).map(|whole| Value::Number(whole.into()))
            }
            Value::Number(_) => node.number(min..=max).map(Value::Number),
        }
    }

    fn with_usual_alternatives(mut self) -> Self {
        self.alternatives = match &self.value {
            Value::Switch(switch) => vec![Value::Switch(!switch)],
            Value::Word(word) => {
                self.choices.iter().filter(|choice| *choice != word).cloned().map(Value::Word).collect()
            }
            Value::Number(_) => Vec::new(),
        };
        self
    }
}

impl Common {
    /// Picks the common parameters out of one value for each of the system's.
    pub(crate) fn of(system: &System, values: &[Value]) -> Self {
        let value = |name| system.parameter(name).map(|at| &values[at]);
        let is_on = |name| value(name) == Some(&Value::Switch(true));
        Self {
            timing: value("timing")
                .and_then(|word| Timing::from_word(&word.to_string()))
                .unwrap_or(Timing::BeforeResult),
            rescue_natural_one: is_on("rescue_natural_one"),
            carry_to_confirm: is_on("carry_to_confirm"),
            on_confirm: is_on("on_confirm"),
            on_initiative: is_on("on_initiative"),
            keep_better: is_on("keep_better"),
        }
    }
}

/// The parameters that every system has.
pub fn common() -> Vec<Parameter> {
    let timing = Parameter {
        kind: Kind::Assumed,
        about: "when the player decides".into(),
        choices: Timing::ALL.iter().map(|timing| timing.word().into()).collect(),
        ..Parameter::plain("timing", Value::Word(Timing::BeforeResult.word().into()))
    };
    let switches = COMMON_SWITCHES.map(|(name, value, about)| Parameter {
        kind: Kind::Ruling,
        about: about.into(),
        ..Parameter::plain(name, Value::Switch(value))
    });
    [timing].into_iter().chain(switches).map(Parameter::with_usual_alternatives).collect()
}

pub(super) fn read_all(file: &Fields<'_>) -> Vec<Parameter> {
    let common = common();
    let mut declared: Vec<(&Entry, String)> = Vec::new();
    for entry in file.read("parameters", Node::entries).unwrap_or_default() {
        let children = entry.node.children();
        if children.is_empty() || children.iter().any(|child| KEYS.iter().any(|key| child.is(key))) {
            declared.push((entry, String::new()));
        } else {
            declared.extend(children.iter().map(|child| (child, format!("{}.", entry.key))));
        }
    }
    let place = &file.get("parameters").unwrap_or(file.node).place;
    file.problems.keep(limits::at_most(declared.len(), limits::PARAMETERS, "parameters", place));
    declared.truncate(limits::PARAMETERS);
    let mut parameters = file.problems.each(declared, |(entry, table)| {
        let name = free_name(entry, &table)?;
        read_one(&name, &entry.node, common.iter().find(|common| common.name == name), file.problems)
    });
    for parameter in common {
        if parameters.iter().all(|own| own.name != parameter.name) {
            parameters.push(parameter);
        }
    }
    parameters
}

/// The name of a new parameter or counter as expressions spell it, provided that they can.
pub(super) fn free_name(entry: &Entry, table: &str) -> Result<String, InputError> {
    let name = format!("{table}{}", entry.key).replace('-', "_");
    let first = name.split('.').next().unwrap_or_default();
    let is_setting = matches!(first, "policy" | "foe_policy" | "allow" | "allowed");
    if is_setting || name != "start" && Meaning::without_system(&name).is_some() {
        let message = format!("the name `{name}` already has a meaning of its own");
        return Err(entry.place.error(message, format!("choose another, such as `my_{name}`")));
    }
    match Expression::parse(&name) {
        Ok(Expression::Name(read)) if read.text == name => Ok(name),
        _ => Err(entry.place.error(
            format!("`{}` cannot be used as a name in an expression", entry.name),
            "use letters, digits and `_`, and not a die, a function or a word such as `and`",
        )),
    }
}

fn read_one(name: &str, node: &Node, common: Option<&Parameter>, problems: &Problems) -> Result<Parameter, InputError> {
    let as_table = Node::table(&node.place, vec![Entry::new("value", &node.place, node.clone())]);
    let fields = Fields::open(if node.is_table() { node } else { &as_table }, "a parameter", KEYS, problems)?;
    let missing = || node.error("a parameter needs `value`", "add `value = 1`");
    let value = fields.get("value").ok_or_else(missing)?;
    let is_points = matches!(name, "start" | "cap");
    let mut parameter = match common {
        Some(common) => Parameter { kind: Kind::Written, ..common.clone() },
        None if is_points => Parameter::plain(name, Value::Number(value.whole(limits::UNSIGNED)?.into())),
        None => Parameter::plain(name, default_value(value)?),
    };
    parameter.kind = fields.word("kind").unwrap_or(parameter.kind);
    parameter.about = fields.text("about").unwrap_or(parameter.about);
    if let Value::Number(_) = parameter.value {
        let most = f64::from(limits::NUMBER);
        let least = (is_points || name.starts_with("costs.")).then_some(0.0);
        parameter.min = fields.read("min", |node| node.number(least.unwrap_or(-most)..=most)).or(least);
        parameter.max = fields.read("max", |node| node.number(parameter.min.unwrap_or(-most)..=most));
    } else {
        for key in ["min", "max"] {
            fields.refuse(key, format!("only a number has a `{key}`"), "remove it");
        }
    }
    match (&parameter.value, fields.has("choices"), common) {
        (Value::Word(_), true, Some(common)) => {
            parameter.choices = fields.list("choices", |node| common.read_value(node).map(|word| word.to_string()));
        }
        (Value::Word(_), true, None) => parameter.choices = fields.list("choices", Node::folded),
        (Value::Word(_), false, None) => {
            let help = "write `{ value = \"a\", choices = [\"a\", \"b\"] }`; for dice, make their sides a parameter and use `dice(1, sides)`";
            return Err(value.error("a parameter is a number, a switch, or a word with `choices`", help));
        }
        _ => fields.refuse("choices", "only a word has `choices`", "use `try` for other values worth trying"),
    }
    parameter.value = parameter.read_value(value)?;
    parameter = parameter.with_usual_alternatives();
    if fields.has("try") {
        parameter.alternatives = fields.list("try", |node| parameter.read_value(node));
    }
    Ok(parameter)
}

fn default_value(node: &Node) -> Result<Value, InputError> {
    match (&node.data, node.as_number()) {
        (_, Some(number)) => Ok(Value::Number(number)),
        (Data::Switch(switch), _) => Ok(Value::Switch(*switch)),
        (Data::Text(word), _) => Ok(Value::Word(fold(word))),
        _ => Err(node.expected("a number, a switch or a word", "write a value such as `2`, `true` or `\"round\"`")),
    }
}
