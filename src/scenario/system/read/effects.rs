//! The `effects` of a spend or an earning.

use crate::files::{Data, Fields, InputError, Node, Problems, suggest};
use crate::notation::{Expression, Name, Word};
use crate::scenario::read::read_save;
use crate::scenario::system::names::View;
use crate::scenario::system::{Effect, Moment, Receiver, Reroll, Stage, System, Timing, Value, Verb};
use crate::scenario::{Immunity, Save, limits};

/// Each verb, with its options.
pub const VERBS: &[(&str, &[&str])] = &[
    ("add", &[]),
    ("raise_target", &[]),
    ("reroll", &[]),
    ("set_die", &[]),
    ("force", &[]),
    ("dodge", &[]),
    ("multiply_damage", &["plus_dice"]),
    ("add_damage", &[]),
    ("inflict", &["rounds", "dc", "save"]),
    ("avoid_effect", &[]),
    ("cancel_critical", &[]),
    ("add_dc", &["all_targets"]),
    ("add_caster_level", &[]),
    ("keep_use", &[]),
    ("use_ability", &[]),
    ("survive", &[]),
    ("act", &[]),
    ("budget", &[]),
    ("earn", &["to"]),
    ("set_points", &[]),
    ("count", &[]),
    ("heal", &["to"]),
    ("cure", &["to"]),
    ("lose_hp", &[]),
    ("lose_vim", &[]),
    ("grant", &["to"]),
    ("restore", &["max_rank"]),
    ("modify", &["by", "rounds", "to"]),
    ("enchant", &[]),
    ("weapon_property", &[]),
    ("damage_reduction", &["magic", "rounds"]),
    ("immunity", &["rounds"]),
    ("sure_saves", &["rounds"]),
    ("unlock", &[]),
    ("manifest", &[]),
];

/// Where a list of effects stands.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub system: &'a System,
    pub moments: &'a [Moment],
    pub is_spend: bool,
    pub has_amount: bool,
}

impl<'a> Setting<'a> {
    pub fn view(self, after_result: bool) -> View<'a> {
        let mut view = View::player(self.system, self.moments, Timing::AfterResult);
        view.dice = true;
        view.amount = self.has_amount;
        view.truth = after_result;
        view.gain = false;
        view
    }
}

pub(super) fn read_effects(owner: &Fields<'_>, setting: Setting<'_>) -> Vec<Effect> {
    if let Some(list) = owner.get("effects") {
        owner.problems.keep(limits::at_most(list.items().len(), limits::EFFECTS, "effects", &list.place));
    }
    owner.list("effects", |node| read_effect(node, setting, owner.problems))
}

fn read_effect(node: &Node, setting: Setting<'_>, problems: &Problems) -> Result<Effect, InputError> {
    let entries = node.entries()?;
    let mut verbs = entries.iter().filter_map(|entry| Some((entry, VERBS.iter().find(|(verb, _)| entry.is(verb))?)));
    let Some((entry, &(word, options))) = verbs.next() else {
        let names = VERBS.iter().map(|(verb, _)| *verb);
        let is_option = |key: &str| key == "if" || VERBS.iter().any(|(_, options)| options.contains(&key));
        return Err(match entries.iter().find(|entry| !is_option(&entry.key.replace('-', "_"))) {
            Some(entry) => entry.place.error(format!("unknown effect `{}`", entry.name), suggest(&entry.name, names)),
            None => node.error("this effect does nothing", suggest("", names)),
        });
    };
    if let Some((second, _)) = verbs.next() {
        let help = format!("give each its own braces: `{{ {word} = ... }}, {{ {} = ... }}`", second.name);
        return Err(second.place.error("an effect does one thing", help));
    }
    let keys = [&[word, "if"], options].concat();
    let what = format!("the effect `{word}`");
    let fields = Fields::open(node, &what, &keys, problems)?;
    let changes_roll = matches!(word, "add" | "raise_target" | "reroll" | "set_die" | "force" | "dodge");
    let view = setting.view(!changes_roll);
    let verb = read_verb(word, &entry.node, &fields, view, setting.system)?;

    let needs_spend = verb.stage() != Stage::Holder;
    if needs_spend && !setting.is_spend {
        let help = "make it a spend with `cost = 0`; an earning comes after the roll is settled";
        return Err(entry.place.error(format!("an earning cannot use `{word}`"), help));
    }
    if !setting.moments.iter().any(|&moment| verb.suits(moment)) {
        let suited: Vec<&str> = Moment::ALL.iter().filter(|&&moment| verb.suits(moment)).map(|at| at.word()).collect();
        let message = format!("`{word}` means nothing at the moment {}", setting.moments[0].word());
        return Err(entry.place.error(message, format!("it works at: {}", suited.join(", "))));
    }
    if matches!(verb, Verb::Budget(_)) && setting.system.budget.is_none() {
        return Err(entry.place.error("`budget` needs a budget turn", "add `[turn]` with `budget = 10`"));
    }
    let to = options.contains(&"to").then(|| fields.read("to", Node::word)).flatten().unwrap_or(Receiver::Holder);
    Ok(Effect { condition: fields.read("if", |node| view.read(node)), verb, to })
}

fn read_verb(
    word: &str,
    node: &Node,
    fields: &Fields<'_>,
    view: View<'_>,
    system: &System,
) -> Result<Verb, InputError> {
    let amount = || view.read(node);
    let option = |key| fields.read(key, |node| view.read(node));
    let option_or = |key, usual| option(key).unwrap_or(Expression::Number(usual));
    let switched_on = |verb| match node.switch()? {
        true => Ok(verb),
        false => Err(node.error(format!("`{word} = false` does nothing"), "remove the effect, or give it an `if`")),
    };
    Ok(match word {
        "add" => Verb::Add(amount()?),
        "raise_target" => Verb::RaiseTarget(amount()?),
        "reroll" if matches!(node.data, Data::Switch(_)) => switched_on(Verb::Reroll(Reroll::Replace))?,
        "reroll" => Verb::Reroll(node.word()?),
        "set_die" => Verb::SetDie(within(node, 1..=20).and_then(|()| amount())?),
        "force" => Verb::Force(node.word()?),
        "dodge" => Verb::Dodge(word_or_parameter(node, system, &["higher", "replace"])?),
        "multiply_damage" => {
            node.as_number().map(|_| node.number(0.0..=limits::MULTIPLIER.into())).transpose()?;
            Verb::MultiplyDamage { times: amount()?, plus_dice: option_or("plus_dice", 0.0) }
        }
        "add_damage" => Verb::AddDamage(amount()?),
        "inflict" => Verb::Inflict {
            condition: node.word()?,
            rounds: option("rounds"),
            dc: option_or("dc", 0.0),
            save: fields.read("save", read_save).unwrap_or(Save::Fortitude),
        },
        "avoid_effect" => switched_on(Verb::AvoidEffect)?,
        "cancel_critical" => switched_on(Verb::CancelCritical)?,
        "add_dc" => Verb::AddDc { amount: amount()?, all_targets: option_or("all_targets", 1.0) },
        "add_caster_level" => Verb::AddCasterLevel(amount()?),
        "keep_use" => switched_on(Verb::KeepUse)?,
        "use_ability" => switched_on(Verb::UseAbility)?,
        "survive" => switched_on(Verb::Survive)?,
        "act" => switched_on(Verb::Act)?,
        "budget" => Verb::Budget(node.word()?),
        "earn" => Verb::Earn(amount()?),
        "set_points" => Verb::SetPoints(amount()?),
        "count" => Verb::Count(node.choice("counter", system.counters.iter().map(|counter| counter.name.as_str()))?),
        "heal" => Verb::Heal(amount()?),
        "cure" => Verb::Cure(node.word()?),
        "lose_hp" => Verb::LoseHp(amount()?),
        "lose_vim" => Verb::LoseVim(amount()?),
        "grant" => Verb::Grant(node.word()?),
        "restore" => Verb::Restore { what: node.word()?, max_rank: option("max_rank") },
        "modify" => {
            fields.require("by", "2");
            Verb::Modify { stat: node.word()?, by: option_or("by", 0.0), rounds: option("rounds") }
        }
        "enchant" => Verb::Enchant(amount()?),
        "weapon_property" => switched_on(Verb::WeaponProperty)?,
        "damage_reduction" => {
            Verb::DamageReduction { amount: amount()?, magic: option("magic"), rounds: option("rounds") }
        }
        "immunity" => {
            let words: Vec<&str> = Immunity::all().map(Immunity::word).chain(["worst"]).collect();
            Verb::Immunity { to: word_or_parameter(node, system, &words)?, rounds: option("rounds") }
        }
        "sure_saves" => switched_on(Verb::SureSaves { rounds: option("rounds") })?,
        "unlock" => Verb::Unlock(node.word()?),
        "manifest" => switched_on(Verb::Manifest)?,
        _ => unreachable!("`{word}` is listed as a verb, and has no reader"),
    })
}

/// Checks an amount that is a plain number; an expression is held to its range in play.
fn within(node: &Node, range: std::ops::RangeInclusive<i32>) -> Result<(), InputError> {
    node.as_number().map_or(Ok(()), |_| node.whole(range).map(drop))
}

/// One of `words`, or the name of a parameter that can only hold one of them.
pub(super) fn word_or_parameter(node: &Node, system: &System, words: &[&str]) -> Result<Expression, InputError> {
    let name = node.folded()?.replace('-', "_");
    let parameter = system.parameter(&name).map(|at| &system.parameters[at]);
    let Some(parameter) = parameter.filter(|parameter| matches!(parameter.value, Value::Word(_))) else {
        return Ok(Expression::Text(words[node.choice("word", words.iter().copied())?].into()));
    };
    match parameter.choices.iter().find(|choice| !words.contains(&choice.as_str())) {
        Some(choice) => Err(node.error(
            format!("the parameter `{name}` may be `{choice}`, which means nothing here"),
            format!("give it only choices among: {}", words.join(", ")),
        )),
        None => Ok(Expression::Name(Name { span: 0..name.len(), text: name })),
    }
}
