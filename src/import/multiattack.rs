//! Which of a 5e creature's actions it takes in one turn, and how often.

use super::creature::Creature;
use super::record::{Action, Record};
use super::text::{count, pattern};
use crate::notation::Dice;

/// Indices into `actions`, each with a count.
pub fn read(text: &str, record: &Record, actions: &[Action], creature: &mut Creature) -> Vec<(usize, u32)> {
    let names: Vec<_> = actions.iter().map(|action| stems(&action.name)).collect();
    let mut routine = Vec::new();
    for (name, times) in &record.routine {
        let Some(index) = names.iter().position(|other| *other == stems(name)) else { continue };
        // Where the list and the sentence differ, the sentence is what the book says.
        let sentence = stems(text).join(" ");
        let name = names[index].join(" ");
        let just_one = sentence.matches(&format!("{name} attack")).count() == 1
            && sentence.contains(&format!("make a {name} attack"));
        routine.push((
            index,
            if just_one { 1 } else { count(times).unwrap_or_else(|| varying_count(times, record, creature)) },
        ));
    }
    let mut is_plain =
        !pattern!(r"(?i)\b(or|if|can't|instead|replace|place|alternatively|only|different|any)\b").is_match(text);
    if record.routine.is_empty() {
        let is_attack = |index: usize| actions[index].text.contains("Hit:");
        let stated = from_sentence(text, &[]).1;
        let named = |choice| {
            Some(from_sentence(choice, &names).0).filter(|named| named.iter().any(|&(index, _)| is_attack(index)))
        };
        routine = named(text).or_else(|| named(text.split_once(" or ")?.1)).unwrap_or_default();
        routine.retain(|&(index, _)| is_attack(index));
        if routine.is_empty() {
            let limited = text.split_once("only").map_or(Vec::new(), |(_, limit)| stems(limit));
            let usual = (0..actions.len()).filter(|&index| is_attack(index));
            let usual = usual.min_by_key(|&index| names[index].iter().any(|word| limited.contains(word)));
            routine.extend(usual.map(|index| (index, stated.unwrap_or(1))));
        }
        let varying = pattern!(r"makes (\d+d\d+) |as many .* as it has (\w+)").captures(text);
        if let (Some(times), [(_, count)]) = (varying.and_then(|found| found.get(1).or(found.get(2))), &mut routine[..])
        {
            *count = varying_count(times.as_str(), record, creature);
        }
        is_plain &= stated.is_some_and(|stated| stated <= routine.iter().map(|(_, times)| times).sum());
    }
    if is_plain && routine.len() >= record.routine.len() {
        creature.about.push(format!("Multiattack: {text}"));
    } else {
        creature.assume("multiattack", format!("it always makes the attacks above, though the source says: {text}"));
    }
    routine
}

/// For a Multiattack column beside columns that hold one attack.
pub fn repeat_first(text: &str, creature: &mut Creature) {
    let times = count(text.trim_matches(['x', '×']))
        .or_else(|| from_sentence(text, &[]).1.filter(|_| !text.contains(" with ")));
    match (times, &mut creature.attacks[..]) {
        (Some(0 | 1), _) => {}
        (Some(times), [only]) if only.line.count == 1 => {
            only.line.count = times;
            creature.assume("multiattack", format!("`{text}` repeats its first attack"));
        }
        _ if ["no", "false"].contains(&text.to_lowercase().as_str()) => {}
        _ => creature.leave_out("multiattack", text),
    }
}

/// A count such as `1d4` or `Number of Heads`.
fn varying_count(text: &str, record: &Record, creature: &mut Creature) -> u32 {
    let things = text.rsplit(' ').next().unwrap_or_default().to_lowercase();
    let owned = record.entries.iter().flat_map(|entry| pattern!(r"has (\w+) (\w+)").captures_iter(&entry.value));
    let stated = owned.filter(|found| found[2] == things).find_map(|found| count(&found[1]));
    let times = Dice::parse(text).ok().map(|dice| dice.mean() as u32).or(stated).unwrap_or(1);
    creature.assume("multiattack", format!("a count of `{text}` is taken as {times}"));
    times
}

/// The words of a name or a sentence, without plurals, so that `claws` finds `Claw`.
fn stems(text: &str) -> Vec<String> {
    let text = pattern!(r"\([^()]*\)").replace_all(text, "").to_lowercase();
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_end_matches('s').into())
        .collect()
}

/// The first choice in `makes three attacks: one with its bite and two with its claws`, and the first number in it.
fn from_sentence(text: &str, names: &[Vec<String>]) -> (Vec<(usize, u32)>, Option<u32>) {
    let sentence = pattern!(r"(?i)\b(?:makes?|attacks) [^.]*").find(text).map_or(text, |found| found.as_str());
    let end = pattern!(r"(?i)\bor\b|, (only|each)\b").find(sentence).map_or(sentence.len(), |found| found.start());
    let words = stems(&sentence[..end]);
    let (mut routine, mut stated, mut pending) = (Vec::new(), None, None);
    let mut at = 0;
    while let Some(word) = words.get(at) {
        let named =
            (0..names.len()).filter(|&index| !names[index].is_empty() && words[at..].starts_with(&names[index]));
        if let Some(index) = named.rev().max_by_key(|&index| names[index].len()) {
            routine.push((index, pending.take().unwrap_or(1)));
            at += names[index].len();
            continue;
        }
        // `its stinger` is the Tail Stinger.
        let shortened = names.iter().position(|name| name.last() == Some(word) && word != "attack");
        if let Some(index) = shortened {
            routine.push((index, pending.take().unwrap_or(1)));
        } else if let Some(number) = count(word).or((word == "twice").then_some(2)).filter(|&number| number <= 1000) {
            pending = Some(number);
            stated = stated.or(pending);
        }
        at += 1;
    }
    // In `two attacks with its bite and claws`, the two is the total.
    if let [(_, first), _, ..] = &mut routine[..]
        && pattern!(r"(?i)^makes? \w+ (melee |weapon )?attacks,? (with|using) [a-z ]+ and (its |a )?[a-z]+$")
            .is_match(&sentence[..end])
    {
        *first = 1;
    }
    (routine, stated)
}
