//! Gives a creature those of its spells and spell-like abilities that are shipped, and says when it casts them.

use toml::{Table, Value};

use super::features::Feature;
use super::names;
use super::spell_list::{self, Listed, Often};
use crate::import::creature::{Creature, NoteKind};
use crate::import::label::Section;
use crate::import::power::Power;
use crate::import::text::pattern;
use crate::scenario::{Content, Side};

/// The damage that a spell is taken to be worth for each of its levels, in choosing between it and a full attack.
const LEVEL_WORTH: f64 = 10.0;
const CANTRIP_WORTH: f64 = 5.0;
/// More uses than a fight has rounds for.
const AT_WILL: u32 = 99;
/// This leaves room for its other abilities.
const MOST_SPELLS: usize = 40;

/// Takes out of `features` those that list spells.
pub fn play(features: &mut Vec<Feature>, side: Side, creature: &mut Creature) {
    let mut known: Vec<(Listed, Table)> = Vec::new();
    let (mut lost, mut minor, mut headings) = (Vec::new(), Vec::new(), String::new());
    let mut has_list = false;
    features.retain(|feature| {
        let is_list = feature.lists_spells();
        let is_cast = creature.is_fifth() && matches!(feature.section, Section::Actions | Section::BonusActions);
        let listed = if is_list || is_cast { spell_list::read(feature) } else { Vec::new() };
        let is_read = !listed.is_empty();
        let before = known.len();
        if is_read && feature.limit.to_lowercase().contains("recharge") {
            creature.assume("spells", format!("{} casts each of its spells once, and does not recharge", feature.name));
        }
        has_list |= is_read;
        for spell in listed {
            match shipped(&spell.key(), creature) {
                Some(_) if known.iter().any(|(other, _)| other.key() == spell.key()) => {}
                Some(rules) if known.len() < MOST_SPELLS => known.push((spell, rules)),
                _ if names::is_minor_spell(&spell.name) => minor.push(spell.name),
                _ => lost.push(spell.name),
            }
        }
        if known.len() > before || is_read && creature.is_fifth() {
            headings += &feature.rules();
        }
        !is_read
    });
    if has_list {
        // A list of special attacks names them too, and a sentence may introduce them.
        features
            .retain(|feature| !pattern!(r"(?i)^(spells|(spell|psi)-like abilities|psionics)$").is_match(&feature.name));
    }
    for (kind, mut names) in [(NoteKind::LeftOut, lost), (NoteKind::Minor, minor)] {
        names.dedup();
        creature.leave_out_list(kind, "spells", &names);
    }
    if known.is_empty() {
        return;
    }
    known.sort_by_key(|(spell, rules)| (!spell.is_free && spell.often != Often::Constant, -level(rules)));
    let base = read_caster(&headings, &known, creature);
    let (worth, mut weaker) = (creature.worth(), Vec::new());
    for (spell, rules) in known {
        let mut written = Power::default();
        let hurts = ["damage", "per_level"].iter().any(|key| rules.contains_key(*key)) && !rules.contains_key("heal");
        match spell.often {
            Often::AtWill if hurts && level(&rules) == 0 => {}
            Often::AtWill if hurts => {
                written.keys.extend([("uses".into(), AT_WILL.into()), ("per".into(), "fight".into())])
            }
            Often::AtWill | Often::Constant => written.once_a_fight(),
            Often::Uses(uses) => written.set("uses", uses),
            Often::Slots(slot, count) if i64::from(slot) == level(&rules) => {
                creature.set_within("slots", &slot.to_string(), count)
            }
            Often::Slots(..) => written.set("uses", 1),
            Often::Unsaid => {
                written.set("uses", 1);
                creature.assume("spells", format!("nothing says how often it casts {}, so it does once", spell.name));
            }
        }
        let usual_dc = base + if creature.is_fifth() { 0 } else { level(&rules) };
        written.set_some("dc", spell.dc.filter(|&dc| i64::from(dc) != usual_dc && rules.contains_key("save")));
        let is_free = spell.is_free || spell.often == Often::Constant;
        written.set_some("action", is_free.then_some("free"));
        let is_wanted = side == Side::Party && !hurts;
        if !is_free && !is_wanted && (level(&rules) as f64 * LEVEL_WORTH).max(CANTRIP_WORTH) < worth {
            let own = rules.get("when").and_then(Value::as_str).map_or(String::new(), |own| format!(" and ({own})"));
            written.set("when", format!("round == 1 and gap > 0{own}"));
            weaker.push(spell.name.clone());
        }
        if spell.is_raised {
            creature.assume("spells", format!("{} is cast as the plain spell", spell.name));
        }
        if written.keys.is_empty() {
            creature.add("spells", spell.key());
        } else {
            written.set("spell", spell.key());
            creature.add("spells", written);
        }
    }
    if !weaker.is_empty() {
        creature.assume(
            "spells",
            format!("its attacks do more, so it casts these only to open a fight at a distance: {}", weaker.join(", ")),
        );
    }
}

fn level(rules: &Table) -> i64 {
    rules.get("spell_level").and_then(Value::as_integer).unwrap_or(0)
}

/// The keys of a shipped spell, as the creature's game has them.
fn shipped(name: &str, creature: &Creature) -> Option<Table> {
    if names::is_fifth_spell(name) && !creature.is_fifth() {
        return None;
    }
    let mut rules: Table = Content::Spells.find(name)?.source.parse().ok()?;
    let own = rules.remove("under").and_then(|under| under.get(creature.game?.preset())?.as_table().cloned());
    rules.extend(own.unwrap_or_default());
    rules.retain(|_, value| value.as_bool() != Some(false));
    Some(rules)
}

/// Sets its caster level, spell DC and spell attack, and returns that DC.
fn read_caster(headings: &str, known: &[(Listed, Table)], creature: &mut Creature) -> i64 {
    let numbers = |pattern: &regex::Regex| {
        let all = pattern
            .captures_iter(headings)
            .filter_map(|found| found.iter().skip(1).flatten().next()?.as_str().parse::<i64>().ok());
        all.collect::<Vec<_>>()
    };
    let mut levels = numbers(pattern!(
        r"(?i)(?:\bCL|caster level|manifester level):? (\d{1,2})|\b(\d{1,2})\w\w[- ]level (?:spell)?caster"
    ));
    levels.dedup();
    creature.set_some("caster_level", levels.iter().max().copied());
    if levels.len() > 1 {
        creature.assume("spells", "all are cast at its highest caster level");
    }
    let printed = known
        .iter()
        .find_map(|(spell, rules)| Some(i64::from(spell.dc?) - if creature.is_fifth() { 0 } else { level(rules) }));
    let stated =
        numbers(pattern!(r"(?i)spell save DC (\d{1,3})|DC (\d{1,3}) ?\+ spell level")).first().copied().or(printed);
    let modifier = creature.build.modifiers[3..].iter().flatten().max().copied().unwrap_or(0);
    let dc = stated.unwrap_or(10 + i64::from(modifier));
    if stated.is_none() && known.iter().any(|(_, rules)| rules.contains_key("save")) {
        creature.assume("spells", format!("no DC is given, so `spell_dc` is 10 + its best mental modifier, or {dc}"));
    }
    creature.set("spell_dc", dc);
    let by_build = creature.build.base_attack.map(|base| i64::from(base + creature.build.modifiers[1].unwrap_or(0)));
    let attack = numbers(pattern!(r"\+(\d{1,2}) to hit with spell")).first().copied().or(by_build);
    creature.set_some("spell_attack", attack.filter(|_| known.iter().any(|(_, rules)| rules.contains_key("attack"))));
    dc
}
