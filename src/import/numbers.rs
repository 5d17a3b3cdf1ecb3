//! Hit points, armour class, initiative, saves, speed and reach.

use super::creature::Creature;
use super::label::{Field, SCORES};
use super::record::Record;
use super::text::{DICE, items, pattern, trim};
use crate::notation::Dice;
use crate::scenario::limits;

const SAVES: [&str; 3] = ["Fortitude", "Reflex", "Will"];
/// The scores behind 5e's nearest saves to those: Constitution, Dexterity and Wisdom.
const SAVE_SCORES: [usize; 3] = [2, 1, 4];

pub fn read(record: &mut Record, creature: &mut Creature) -> Result<(), String> {
    read_hp(record, creature)?;
    read_ac(record, creature)?;
    let modifiers = read_scores(record, creature);
    read_saves(record, creature, modifiers)?;
    creature.initiative = take_number(record, Field::Initiative, "initiative", creature)?;
    if let (None, Some(modifier)) = (creature.initiative, modifiers[1]) {
        creature.initiative = Some(modifier);
        if !creature.fifth_edition {
            creature.assume("initiative", "it is the Dexterity modifier");
        }
    }
    read_speed(record, creature);
    if let Some(text) = record.take(Field::Reach) {
        let reach = pattern!(r"^[^/(]*(?:/\d[^/(]*)?(?:ft|feet|')\.? ?/|^[\d.]+/").replace(&text, "");
        match feet(trim(&reach)) {
            Some((feet, rest)) => {
                creature.reach = Some(feet);
                creature.leave_out("reach", rest);
            }
            None => creature.leave_out("reach", &text),
        }
    }
    Ok(())
}

/// The whole number that starts a value, and what follows it. Dice, ranges and decimals are not such a number.
fn leading(text: &str) -> Option<(i32, &str)> {
    let found = pattern!(r"^([+-]? ?(?:\d{1,3}(?:,\d{3})+\b|\d+))(?:[.,]0+\b)?").captures(text)?;
    let rest = &text[found[0].len()..];
    let number: i32 = found[1].replace([' ', ','], "").parse().ok().filter(|number| limits::SIGNED.contains(number))?;
    (!pattern!(r"^(?:[.,dDeE]\d| ?[+-] ?\d| \d{3}\b|[kK%]|-[A-Za-z])").is_match(rest)).then_some((number, rest))
}

fn number<'a>(text: &'a str, what: &str) -> Result<(i32, &'a str), String> {
    leading(text).ok_or_else(|| format!("its {what}, `{text}`, is not a whole number within a million"))
}

fn take_number(record: &mut Record, field: Field, what: &str, creature: &mut Creature) -> Result<Option<i32>, String> {
    let Some(text) = record.take(field) else { return Ok(None) };
    let (number, rest) = number(&text, what)?;
    // 5e prints the initiative score beside the bonus.
    if rest != format!(" ({})", number + 10) {
        creature.leave_out(what, rest);
    }
    Ok(Some(number))
}

/// `30 (4d8+12); fast healing 2`, `4d8+11 (29 hp)` or `4d8+11`.
fn read_hp(record: &mut Record, creature: &mut Creature) -> Result<(), String> {
    let listed = record.take(Field::Hp);
    let is_hit_dice = listed.is_none();
    let text = listed.or_else(|| record.take(Field::HitDice)).ok_or("it has no hit points")?;
    let totals: Vec<_> = pattern!(r"(?i)\((\d[\d,]*)(?: ?hp)?\)").captures_iter(&text).collect();
    let (hp, dice, rest) = match (leading(&text).filter(|_| !is_hit_dice), &totals[..]) {
        (_, [_, _, ..]) => {
            return Err("it holds several creatures side by side; paste one at a time, or with tabs between".into());
        }
        (Some((hp, rest)), _) if !rest.starts_with('/') => {
            let dice = pattern!(r"(?i)^(?: ?hp)?(?: each)?(?: ?\([^()]*(?:d\d|HD)[^()]*\))?")
                .find(rest)
                .map_or("", |dice| dice.as_str());
            (Dice::constant(hp), dice.trim_matches([' ', '(', ')']), &rest[dice.len()..])
        }
        (_, [total]) => {
            let (dice, rest) = text.split_once(&total[0]).unwrap_or_default();
            (Dice::constant(number(&total[1], "hit point total")?.0), dice.trim(), rest)
        }
        _ => {
            let dice = Dice::parse(&text).ok().filter(|_| pattern!("^", DICE).is_match(&text));
            let why = match is_hit_dice {
                true => format!("it has no hit points, and its hit dice, `{text}`, name no die, as `4d8+1` does"),
                false => format!("its hit points, `{text}`, are neither a whole number nor dice"),
            };
            (dice.ok_or(why)?, "", "")
        }
    };
    if hp.max() < 1 {
        return Err(format!("its hit points, `{text}`, are not above 0"));
    }
    creature.hp = hp;
    creature.about.extend((!dice.is_empty()).then(|| format!("hit dice {dice}")));
    creature.leave_out("hit points", rest);
    Ok(())
}

/// `17, touch 8, flat-footed 17 (+4 armor; +2 vs. evil)` or `16 (+5 natural), touch 8, flat-footed 16`.
fn read_ac(record: &mut Record, creature: &mut Creature) -> Result<(), String> {
    let text = record.take(Field::Ac).ok_or("it has no armour class")?;
    let (ac, rest) = number(&text, "armour class")?;
    creature.ac = ac;
    let mut rest = rest.to_owned();
    let mut take = |label: &regex_lite::Regex| {
        let found = label.captures(&rest)?;
        let (value, range) = (found[1].parse().ok()?, found.get(0)?.range());
        rest.replace_range(range, "");
        Some(value)
    };
    let touch = take(pattern!(r"(?i)[,;]? ?\b(?:touch|t)(?: AC)?:? ?(-?\d{1,6})\b"));
    let flat = take(pattern!(r"(?i)[,;]? ?\b(?:flat[- ]*footed|flat|ff)(?: AC)?:? ?(-?\d{1,6})\b"));
    creature.touch_ac = take_number(record, Field::TouchAc, "touch AC", creature)?.or(touch);
    creature.flat_ac = take_number(record, Field::FlatAc, "flat-footed AC", creature)?.or(flat);
    // What the AC is made of needs no note; a bonus that only sometimes applies does.
    let bare = pattern!(r"\([^()]*\)").replace_all(&rest, "");
    if !trim(&bare).is_empty() || pattern!(r"(?i)\b(vs|against|with|while|when|if|in|without|or)\b").is_match(&rest) {
        creature.leave_out("armour class", &rest);
    }
    Ok(())
}

/// The modifier of each ability score that is given.
fn read_scores(record: &mut Record, creature: &mut Creature) -> [Option<i32>; 6] {
    let mut cells: [Option<String>; 6] = std::array::from_fn(|index| record.take(Field::Score(index)));
    if let Some(text) = record.take(Field::Scores) {
        let named = pattern!(r"(?i)\b(str|dex|con|int|wis|cha)[a-z]*:? ([+-]?\d+|-)");
        let tabled: Vec<_> =
            pattern!(r"(\d+) ?\( ?[+-]?\d+ ?\)").captures_iter(&text).map(|found| found[1].to_owned()).collect();
        // Newer 5e books print each save after its score and modifier.
        for found in pattern!(r"([A-Za-z]{3}) \d+ [+-]\d+ ([+-]\d+)").captures_iter(&text) {
            let label = format!("{} save", &found[1]);
            record.push(&label, Field::of(&label), &found[2]);
        }
        if tabled.len() == SCORES.len() {
            cells.iter_mut().zip(tabled).for_each(|(cell, score)| *cell = Some(score));
        } else if named.captures_iter(&text).count() > 1 {
            for found in named.captures_iter(&text) {
                let index = SCORES.iter().position(|score| score.eq_ignore_ascii_case(&found[1]));
                index.into_iter().for_each(|index| _ = cells[index].get_or_insert(found[2].to_owned()));
            }
        } else {
            creature.leave_out("abilities", &text);
        }
    }
    let listed: Vec<_> =
        SCORES.iter().zip(&cells).filter_map(|(name, cell)| Some(format!("{name} {}", cell.as_ref()?))).collect();
    creature.about.extend((!listed.is_empty()).then(|| listed.join(", ")));
    let are_modifiers = cells.iter().flatten().any(|cell| pattern!(r"^[+-]\d").is_match(cell));
    let scores = cells.map(|cell| Some(leading(&cell?)?.0));
    creature.con = scores[2].filter(|&con| !are_modifiers && con > 0);
    std::array::from_fn(|index| {
        let given = record.take(Field::Modifier(index)).and_then(|text| Some(leading(text.trim_start_matches('('))?.0));
        scores[index].map(|score| if are_modifiers { score } else { (score - 10).div_euclid(2) }).or(given)
    })
}

fn read_saves(record: &mut Record, creature: &mut Creature, modifiers: [Option<i32>; 6]) -> Result<(), String> {
    if let Some(text) = record.take(Field::Saves) {
        split_saves(&text, record, creature);
    }
    for (index, name) in SAVES.iter().enumerate() {
        creature.saves[index] = take_number(record, Field::Save(index), &format!("{name} save"), creature)?;
    }
    if creature.saves != [None; 3] {
        return Ok(());
    }
    for (index, score) in SAVE_SCORES.into_iter().enumerate() {
        let trained = take_number(record, Field::ScoreSave(score), &format!("{} save", SCORES[score]), creature)?;
        creature.saves[index] = trained.or(modifiers[score]);
    }
    creature.fifth_edition = creature.saves != [None; 3] && creature.touch_ac.is_none();
    if creature.saves != [None; 3] && !creature.fifth_edition {
        creature.assume("saves", "they are the Constitution, Dexterity and Wisdom modifiers");
    }
    Ok(())
}

/// Gives each save in `Fort +6, Ref +0, Will +1`, `+6/+0/+1` or `Dex +4, Con +9` an entry of its own.
fn split_saves(text: &str, record: &mut Record, creature: &mut Creature) {
    if let Some(found) = pattern!(r"^([+-]?\d+) ?[/,] ?([+-]?\d+) ?[/,] ?([+-]?\d+)$").captures(text) {
        return (0..3).for_each(|index| record.push(SAVES[index], Field::Save(index), &found[index + 1]));
    }
    let text = pattern!(r"(\d) ?/? ([A-Z][a-zA-Z]*:? [+-]?\d)").replace_all(text, "$1, $2");
    for item in items(&text, &[",", ";", "/", "\n"]) {
        let found = pattern!(r"^([A-Za-z]+):? ?([+-]? ?\d.*)").captures(item);
        let field = found.as_ref().map(|found| match found[1].to_lowercase().as_str() {
            "f" => Field::Save(0),
            "r" => Field::Save(1),
            "w" => Field::Save(2),
            name => Field::of(&format!("{name} save")),
        });
        match found.zip(field) {
            Some((found, field @ (Field::Save(_) | Field::ScoreSave(_)))) => {
                record.push(&format!("{} save", &found[1]), field, &found[2])
            }
            _ => creature.leave_out("saves", item),
        }
    }
}

/// A distance in feet, and what follows it.
pub fn feet(text: &str) -> Option<(i32, &str)> {
    let (feet, rest) = leading(text).filter(|(feet, _)| (0..=limits::FEET).contains(feet))?;
    if pattern!(r"(?i)^ ?(m|met(er|re)s?|sq|squares?)\b").is_match(rest) {
        return None;
    }
    let unit = pattern!(r"(?i)^ ?(ft\b\.?|feet|')?( ?\(\d+ squares?\))?").find(rest).map_or(0, |unit| unit.end());
    Some((feet, &rest[unit..]))
}

/// The speed on land, or else the first that it has.
fn read_speed(record: &mut Record, creature: &mut Creature) {
    let Some(text) = record.take(Field::Speed) else { return };
    let modes = items(&text, &[",", ";", "\n"]);
    let speed = |mode: &str| {
        let found =
            pattern!(r"(?i)^(?:(?:walk|land|base)(?: speed)?:? |(fly|swim|climb|burrow):? )?(.*)").captures(mode)?;
        let (feet, rest) = feet(found.get(2)?.as_str())?;
        Some((found.get(1).is_some(), feet, rest.to_owned()))
    };
    let speeds = modes.iter().enumerate().filter_map(|(index, mode)| Some((index, speed(mode)?)));
    let Some((used, (off_land, feet, rest))) = speeds.min_by_key(|(_, (off_land, feet, _))| (*feet == 0, *off_land))
    else {
        return creature.leave_out("speed", &text);
    };
    creature.speed = Some(feet);
    if off_land {
        creature.assume("speed", format!("`{}` counts as its speed on the ground", modes[used]));
    }
    let others = modes.iter().enumerate().map(|(index, mode)| match (index == used, off_land) {
        (true, true) => "",
        (true, false) => trim(&rest),
        (false, _) => mode,
    });
    creature.leave_out("speed", others.filter(|mode| !mode.is_empty()).collect::<Vec<_>>().join(", "));
}
