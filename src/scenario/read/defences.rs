//! What keeps damage and conditions off a combatant, a trait's owner or a condition's victim.

use super::book::Book;
use crate::files::{Fields, InputError, Node, Problems, suggest};
use crate::notation::{Energy, Material, Materials, Word, parse_number, plain};
use crate::scenario::keys::{ENERGY, Form, Keyed, Plain, SHARE, Set, Shape, immunity_form, keys};
use crate::scenario::limits::{self, UNSIGNED};
use crate::scenario::{Bypass, DamageReduction, Immunity, Lessening, Qualities, Regeneration};

/// The enhancement of an epic weapon.
const EPIC: i32 = 6;
/// Stat blocks' other words for materials.
const ALIASES: [(&str, Material); 5] = [
    ("silvered", Material::Silver),
    ("alchemical silver", Material::Silver),
    ("law", Material::Lawful),
    ("chaos", Material::Chaotic),
    ("magical", Material::Magic),
];
/// Words that stat blocks put after a material or an energy, and that add nothing.
const FILLERS: [&str; 8] = ["weapon", "weapons", "spell", "spells", "effects", "damage", "energy", "aligned"];

struct Defences {
    immune: Vec<Immunity>,
    resist: Vec<(Energy, Lessening)>,
    vulnerable: Vec<Energy>,
    dr: Vec<DamageReduction>,
    miss_chance: f64,
}

keys! {
    pub static DEFENCES;
    fn read_keys(fields: &Fields<'_>, book: &Book<'_>) -> Defences;

    /// What does not affect it.
    immune: immunity_form().list(), by list(|node| book.names().read_immunity(node)) => immune.concat();
    /// What comes off each kind of damage, after any save: `{ fire = 10, slashing = "half" }`.
    resist: Keyed(ENERGY, LESSENING), by read(|node| read_resistances(node, fields.problems)), or Vec::new(), shown "";
    /// It takes half as much again from these, or double under `5e`.
    vulnerable: Set(ENERGY), or Vec::new(), shown "";
    /// Damage reduction, and what overcomes it: `2`, `"10/+1"`, `"10/cold iron and good"`, `"5/bludgeoning or magic"`,
    /// `"half/magic"`. Of several, the best against each blow counts.
    dr: UNSIGNED.form().or(Form::Phrase).list(), by read(read_reductions), or Vec::new(), shown "";
    /// The share of hits on it that miss after all. It takes no sneak dice.
    miss_chance: SHARE, or 0.0;
}

pub fn read_defences(fields: &Fields<'_>, book: &Book<'_>) -> Result<Qualities, InputError> {
    let Defences { immune, resist, vulnerable, dr, miss_chance } = read_keys(fields, book)?;
    let mut qualities = Qualities::default();
    qualities.add(Qualities { immune, resist, vulnerable, dr, miss_chance, ..Qualities::default() });
    Ok(qualities)
}

const LESSENING: Plain<Lessening> = Plain(
    || UNSIGNED.form().or(Form::among(["half", "all"])),
    |node| {
        let faulty = || node.expected("what comes off", "write a whole number, \"half\" or \"all\"");
        node.text().ok().and_then(|text| lessening(&tidy(&text))).ok_or_else(faulty)
    },
);

fn read_resistances(node: &Node, problems: &Problems) -> Result<Vec<(Energy, Lessening)>, InputError> {
    if !node.is_table() {
        return Err(node.expected("a table", "say what comes off each: `resist = { fire = 10, slashing = \"half\" }`"));
    }
    Keyed(ENERGY, LESSENING).read(node, problems)
}

fn tidy(text: &str) -> String {
    text.chars().map(plain).collect::<String>().trim().to_lowercase()
}

fn whole(text: &str) -> Option<i32> {
    let number = parse_number(text).filter(|number| number.fract() == 0.0).map(|number| number as i32);
    number.filter(|number| UNSIGNED.contains(number))
}

fn lessening(text: &str) -> Option<Lessening> {
    match text.trim() {
        "half" => Some(Lessening::Half),
        "all" => Some(Lessening::All),
        number => whole(number).map(Lessening::By),
    }
}

fn read_reductions(list: &Node) -> Result<Vec<DamageReduction>, InputError> {
    limits::at_most(list.items().len(), limits::REDUCTIONS, "damage reductions", &list.place)?;
    let read = list.items().iter().map(read_reduction);
    read.filter(|dr| !dr.as_ref().is_ok_and(|dr| dr.amount == Lessening::By(0))).collect()
}

fn read_reduction(node: &Node) -> Result<DamageReduction, InputError> {
    let help = "write \"10/magic\" or \"5/silver or good\" where something overcomes it, and \"10/-\" or 10 where \
                nothing does; put several in a list";
    let faulty = || node.expected("damage reduction", help);
    let text = tidy(&node.text().map_err(|_| faulty())?);
    let text = text.strip_prefix("dr").unwrap_or(&text);
    let (amount, beaten_by) = text.split_once('/').unwrap_or((text, "-"));
    let amount = lessening(amount).filter(|_| !beaten_by.contains('/')).ok_or_else(faulty)?;
    if matches!(beaten_by.trim(), "-" | "--") {
        return Ok(DamageReduction { amount, bypass: Vec::new() });
    }
    if beaten_by.trim_start().starts_with('-') {
        return Err(faulty());
    }
    let choices = choices(beaten_by).ok_or_else(faulty)?;
    Ok(DamageReduction { amount, bypass: choices.iter().map(|all| bypass(all, &[], node)).collect::<Result<_, _>>()? })
}

/// `5`, or `"5 (acid or fire)"`.
pub fn read_regeneration(node: &Node) -> Result<Regeneration, InputError> {
    let faulty = || node.expected("regeneration", "write `5`, or with what stops it, \"5 (acid or fire)\"");
    let text = tidy(&node.text().map_err(|_| faulty())?);
    let text = text.strip_prefix("regeneration").unwrap_or(&text);
    let (amount, stopped_by) = match text.split_once(['(', '/']) {
        Some((amount, rest)) => (amount, choices(rest.trim_end_matches(')')).ok_or_else(faulty)?),
        None => (text, Vec::new()),
    };
    let amount = whole(amount).ok_or_else(faulty)?;
    let mut regeneration = Regeneration { amount, energies: Vec::new(), bypass: Vec::new() };
    let energy = |word: &String| Energy::from_word(word).filter(|energy| !energy.is_physical());
    for mut all in stopped_by {
        // Nothing is two energies at once, so `fire and acid` means either.
        regeneration.energies.extend(all.iter().filter_map(energy));
        all.retain(|word| energy(word).is_none());
        if !all.is_empty() {
            regeneration.bypass.push(bypass(&all, Energy::ALL, node)?);
        }
    }
    Ok(regeneration)
}

/// `a and b or c`, as its choices, each with all that it needs. A comma is `and` only in a list that has no `or`.
fn choices(text: &str) -> Option<Vec<Vec<String>>> {
    let text = text.replace(',', " , ").replace('&', " and ").replace("+ ", "+").replace(['-', '_'], " ");
    let mut words: Vec<&str> = text.split_whitespace().filter(|word| !FILLERS.contains(word)).collect();
    let comma = if words.contains(&"and") && !words.contains(&"or") { "and" } else { "or" };
    words.iter_mut().filter(|word| **word == ",").for_each(|word| *word = comma);
    words.dedup();
    let needs = |choice: &[&str]| {
        choice.split(|word| *word == "and").map(|words| (!words.is_empty()).then(|| words.join(" "))).collect()
    };
    words.split(|word| *word == "or").map(needs).collect()
}

/// `energies` could have stood there too.
fn bypass(all: &[String], energies: &[Energy], node: &Node) -> Result<Bypass, InputError> {
    all.iter().try_fold(Bypass::default(), |Bypass { materials, magic }, word| {
        let material = Material::from_word(word).or_else(|| ALIASES.iter().find(|it| it.0 == word).map(|it| it.1));
        match (material, whole(word).or((word == "epic").then_some(EPIC))) {
            (Some(Material::Magic), _) => Ok(Bypass { materials, magic: magic.max(1) }),
            (Some(material), _) => Ok(Bypass { materials: materials | Materials::of(material), magic }),
            (None, Some(bonus)) => Ok(Bypass { materials, magic: magic.max(bonus) }),
            (None, None) => {
                let known = Material::ALL.iter().map(|it| it.word()).chain(["epic"]);
                let what = if energies.is_empty() { "material" } else { "energy or material" };
                let help =
                    suggest(word, known.chain(energies.iter().filter(|it| !it.is_physical()).map(|it| it.word())));
                Err(node.error(format!("unknown {what} `{word}`"), help))
            }
        }
    })
}
