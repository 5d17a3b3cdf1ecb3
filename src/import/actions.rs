//! Actions as 5e prints them: `Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) ...`.
//!
//! The sentences are read even where JSON has fields for them, since those fields mix in damage that hangs on a save.

use super::creature::{Creature, Strike};
use super::label::Field;
use super::numbers::feet;
use super::record::{Action, Record};
use super::text::{DICE, pattern, trim};
use super::{key_for, multiattack};
use crate::notation::{AttackLine, Dice, Energy, ExtraDice, Word};

/// `7 (2d4 + 2) piercing damage`. Its groups are the dice in brackets, bare dice or a number, and the type.
fn damage(text: &str) -> Option<(ExtraDice, &str)> {
    let found = pattern!(r"(?i)^(?:\d+ ?\( ?(", DICE, r") ?\)|(", DICE, r"|\d+)) (?:([a-z]+)(?: or [a-z]+)? )?damage")
        .captures(text)?;
    let dice = Dice::parse(found.get(1).or(found.get(2))?.as_str()).ok()?;
    Some((
        ExtraDice { dice, energy: found.get(3).and_then(|kind| Energy::from_word(kind.as_str())) },
        &text[found[0].len()..],
    ))
}

/// An attack that deals damage on a hit.
struct Weapon {
    strike: Strike,
    reach: Option<i32>,
    effects: Vec<String>,
}

pub fn read(record: &mut Record, creature: &mut Creature) -> Result<(), String> {
    let mut actions = std::mem::take(&mut record.actions);
    actions.extend(record.take_all(Field::Actions).iter().flat_map(|entry| split(&entry.value)));
    let listed = actions.iter().position(|action| action.name.to_lowercase().starts_with("multiattack"));
    let multiattack = listed.map(|index| actions.remove(index).text).or_else(|| record.take(Field::Multiattack));
    if !creature.is_harmless() {
        // The attacks came from columns of their own.
        multiattack.into_iter().for_each(|text| multiattack::repeat_first(&text, creature));
        actions.iter().for_each(|action| leave_out(action, creature));
        return Ok(());
    }
    let weapons = actions.iter().map(weapon).collect::<Result<Vec<_>, _>>()?;
    creature.fifth_edition |= weapons.iter().any(Option::is_some);
    let mut routine = multiattack.map_or(Vec::new(), |text| multiattack::read(&text, record, &actions, creature));
    routine.retain(|&(index, count)| weapons[index].is_some() && count > 0);
    if routine.is_empty() {
        let is_limited = |index: usize| pattern!("(?i)recharge|/day").is_match(&actions[index].name);
        routine.extend(
            (0..actions.len()).find(|&index| weapons[index].is_some() && !is_limited(index)).map(|index| (index, 1)),
        );
    }
    let used = || routine.iter().filter_map(|&(index, count)| Some((weapons[index].as_ref()?, count)));
    for (weapon, count) in used() {
        let line = AttackLine { count, ..weapon.strike.line.clone() };
        weapon
            .effects
            .iter()
            .for_each(|effect| creature.leave_out("attack effect", format!("{}: {effect}", line.name)));
        creature.attacks.push(Strike { line, range: weapon.strike.range });
    }
    creature.reach = creature.reach.or(used().filter_map(|(weapon, _)| weapon.reach).min());
    for (index, action) in actions.iter().enumerate() {
        if routine.iter().all(|&(used, _)| used != index) {
            leave_out(action, creature);
        }
    }
    Ok(())
}

/// Cuts running text at each name, which is a few capitalised words between full stops.
fn split(text: &str) -> Vec<Action> {
    let unstopped = pattern!(r"( [a-z]{4,}) ((?:[A-Z]\w+ )*[A-Z]\w+\. (?:Melee|Ranged) )");
    let text = &*unstopped.replace_all(text, "$1. $2");
    let title =
        pattern!(r"(?:^|\n|[.;|] )\*?([A-Z][\w'-]*(?: (?:[A-Z+][\w'-]*|of|the|and)){0,4}(?: \([^()]*\))?)[.:]\*?\s");
    let is_name = |name: &str| {
        !pattern!(
            r"(?i)^(hit|miss|failure|success|dc \d+)$|(weapon|spell|melee|ranged) attack|attack roll|saving throw"
        )
        .is_match(name)
    };
    let mut found = vec![("action", 0, 0)];
    let mut from = 0;
    while let Some((name, whole)) = title.captures_at(text, from).and_then(|found| found.get(1).zip(found.get(0))) {
        if is_name(name.as_str()) {
            found.push((name.as_str(), name.start(), whole.end()));
        }
        from = name.end();
    }
    let ends = found.iter().skip(1).map(|&(_, start, _)| start).chain([text.len()]);
    let action = |(&(name, _, start), end): (&(&str, usize, usize), usize)| Action {
        name: name.into(),
        text: text.get(start..end).unwrap_or_default().trim().replace('\n', " "),
    };
    found.iter().zip(ends).map(action).filter(|action| action.name != "action" || !action.text.is_empty()).collect()
}

/// `None` where the action is no attack, or its hit deals no damage.
fn weapon(action: &Action) -> Result<Option<Weapon>, String> {
    let text = action.text.replace(['*', '_'], "");
    let Some((aim, hit)) = text.split_once("Hit:") else { return Ok(None) };
    let unreadable = || format!("its attack `{}` cannot be read: `{text}`", action.name);
    let bonus = pattern!(r"(?i)([+-] ?\d+) to hit|attack roll: ([+-]\d+)").captures(aim).ok_or_else(unreadable)?;
    let bonus = bonus
        .get(1)
        .or(bonus.get(2))
        .and_then(|bonus| bonus.as_str().replace(' ', "").parse().ok())
        .ok_or_else(unreadable)?;
    let Some((main, mut rest)) = damage(hit.trim_start()) else {
        return if hit.trim_start().starts_with(|letter: char| letter.is_ascii_digit()) {
            Err(unreadable())
        } else {
            Ok(None)
        };
    };
    let name = pattern!(r" ?\(.*|[+-]\d+").replace_all(&action.name, "").trim().to_lowercase();
    let mut line = AttackLine::new(if name.is_empty() { "attack".into() } else { name }, vec![bonus], main.dice);
    line.energy = main.energy;
    line.magic = pattern!(r"\+(\d)\b").captures(&action.name).and_then(|magic| magic[1].parse().ok()).unwrap_or(0);
    let is_conditional = |rest: &str| pattern!("^,? (if|when|while|against|to|on|at|for|per|with) ").is_match(rest);
    while let Some((extra, after)) =
        pattern!("^,? (?:plus|and) ").find(rest).and_then(|plus| damage(&rest[plus.end()..]))
        && !is_conditional(after)
    {
        line.plus.push(extra);
        rest = after;
    }
    // `..., or 8 (1d10 + 3) damage if used with two hands, plus 3 (1d6) fire damage.` adds to both grips.
    let mut effect = rest.to_owned();
    if let Some(grip) = pattern!("^,? or [^.]* two hands[^.,]*, plus ").find(rest).filter(|_| line.plus.is_empty())
        && let Some((extra, after)) = damage(&rest[grip.end()..]).filter(|(_, after)| !is_conditional(after))
    {
        line.plus.push(extra);
        effect = format!("{}{after}", grip.as_str().trim_end_matches(", plus "));
    }
    let distance = |label: &regex_lite::Regex| Some(feet(&aim[label.find(aim)?.end()..])?.0);
    let reach = distance(pattern!("(?i)reach "));
    let range = distance(pattern!("(?i)(,|or) ranged? "));
    let unusual = pattern!(r"\(|\bone .*\b(?:prone|grappled|willing|smaller|incapacitated)|, (?:two|up to|each|all)")
        .is_match(aim);
    let effects = [unusual.then_some(aim), Some(&effect)].into_iter().flatten().map(|text| trim(text).to_owned());
    let strike = Strike { line, range: range.filter(|_| reach.is_none()) };
    Ok(Some(Weapon { strike, reach, effects: effects.filter(|text| !text.is_empty()).collect() }))
}

fn leave_out(action: &Action, creature: &mut Creature) {
    let topic = if action.text.contains("Hit:") { "other attack" } else { "action" };
    creature.leave_out(topic, format!("{}. {}", action.name, action.text));
    creature.drafts.extend(draft(action));
}

/// An ability table for a breath or a blast.
fn draft(action: &Action) -> Option<String> {
    let blast =
        pattern!(r"DC (\d+) (Dexterity|Constitution|Wisdom) saving throw, taking (.*) on a failed save, or half");
    let found = blast.captures(&action.text).filter(|_| !action.text.contains("Hit:"))?;
    let (damage, _) = damage(&found[3]).filter(|(_, rest)| rest.is_empty())?;
    let save = match &found[2] {
        "Dexterity" => "ref",
        "Constitution" => "fort",
        _ => "will",
    };
    let name = key_for(action.name.split('(').next()?);
    let keys =
        format!("uses = 1, per = \"fight\", targets = 2, save = \"{save}\", dc = {}, on_save = \"half\"", &found[1]);
    (!name.is_empty()).then(|| format!("abilities.{} = {{ {keys}, damage = \"{damage}\" }}", super::print::key(&name)))
}
