//! What each line of a pasted stat block is.

use super::label::Field;
use super::text::{clean, cut, pattern};

/// Labels that need no colon after them, longest first where one starts another.
const LABELS: &str = "Name|Size/Type|Hit Dice|HD|Hit Points|hp|Armou?r Class|AC|Initiative|Init|Senses|Aura|\
    Fortitude|Fort|Reflex|Ref|Will|Saves|SV|Saving Throws|Defensive Abilities|DR|Immune|Immunities|Resistances|Resist|SR|\
    Weakness(?:es)?|Vulnerable|Speed|Spd|Melee|Ranged|Full Attack|Full Atk|Attacks?|Atk Options|Atk|Damage Reduction|\
    (?:Damage|Condition) (?:Immunities|Resistances|Vulnerabilities)|Space/Reach|Face/Reach|Space|Reach|\
    Special Attacks?|Special Qualities|Special Actions|SA|SQ|Abilities|Base Attack/Grapple|Base Attack|Base Atk|Grp|CMB|CMD|\
    Feats|Skills|Racial Modifiers|Languages?|Combat Gear|Other Gear|Gear|Environment|Organization|Treasure|Alignment|\
    Advancement|Level Adjustment|Challenge Rating|Challenge|CR|XP|Source|Perception|Proficiency Bonus|\
    (?:\\w+ )?(?:Spell-Like Abilities|Spells Prepared|Spells Known)";

#[derive(Debug)]
pub enum Line {
    Blank,
    /// `Ogre CR 3`
    Title {
        name: String,
        challenge: String,
    },
    Heading(Section),
    Labelled {
        label: String,
        field: Field,
        value: String,
    },
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Section {
    Figures,
    /// Prose that quotes figures other than the block's own, such as a barbarian's when it is not raging.
    Tactics,
    Actions,
    Prose(String),
}

/// Each line's number and text, with a label and its value on one line, and each figure at the start of a line.
pub fn split(text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    let mut awaits_value = false;
    for (raw, number) in text.lines().zip(1..) {
        let line = clean(raw);
        let line = line.trim_start_matches(['#', '>', '•', ' ']);
        let line = line.strip_prefix("- ").filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(line);
        for part in restore_breaks(line).split('\n').filter(|part| !part.is_empty() || line.is_empty()) {
            let label = labelled(part, false);
            match lines.last_mut().filter(|_| awaits_value && label.is_none() && heading(part).is_none()) {
                Some(_) if part.is_empty() => continue,
                Some((_, last)) => *last += &format!(" {part}"),
                None => lines.push((number, part.to_owned())),
            }
            awaits_value = label.is_some_and(|(_, field, value)| value.is_empty() && field != Field::About)
                && heading(part).is_none();
        }
    }
    lines
}

/// For a whole block on one line, as adventures print them and as some PDFs paste.
fn restore_breaks(line: &str) -> String {
    let is_whole = pattern!(r"\bAC \d").is_match(line) && pattern!(r"\bhp \d.* (Melee|Ranged|Atk) ").is_match(line);
    if !is_whole || line.contains("Base Statistics") {
        return pattern!(r"(CR [\d/]+) (XP \d)|^(AC \d+) (Initiative )").replace(line, "$1$3\n$2$4").into();
    }
    let breaks = pattern!(
        r";? (XP \d|Init [+-]|DEFENSE|OFFENSE|TACTICS|STATISTICS|ECOLOGY|SPECIAL ABILITIES|AC \d|hp \d|(?:SV )?Fort [+-]|",
        r"DR \d|Immune |Defensive Abilities|Speed |Spd |Melee |Ranged |Space \d|Special Attacks|Str [\d-]|",
        r"(?:Base |Full )?Atk |Feats |Skills )"
    );
    pattern!(r"^([^;\n]* CR [\d/]+); ").replace(&breaks.replace_all(line, "\n$1"), "$1\n").into()
}

/// `any_case` is for text with no capitals at all; elsewhere a small letter marks a wrapped line.
pub fn classify(line: &str, any_case: bool) -> Line {
    if line.chars().all(|letter| matches!(letter, '-' | '_' | '=' | '*' | '|' | ':' | ' ')) {
        return Line::Blank;
    }
    let starts_anew = any_case || !line.starts_with(char::is_lowercase);
    if let Some(section) = heading(line).filter(|_| starts_anew) {
        return Line::Heading(section);
    }
    if let Some((label, field, value)) = labelled(line, any_case) {
        return Line::Labelled { label: label.into(), field, value: value.into() };
    }
    match pattern!(r"(?i)^(.{1,80}?)[,:]? \(?CR:? ?(\d+(?:/\d+)?|[½⅓¼⅙⅛]|-)((?: ?/ ?MR \d+)?)\)?$").captures(line)
    {
        Some(found) if starts_anew => {
            Line::Title { name: found[1].into(), challenge: format!("{}{}", &found[2], &found[3]) }
        }
        _ => Line::Text,
    }
}

fn heading(line: &str) -> Option<Section> {
    Some(match line.trim_end_matches(':').to_lowercase().as_str() {
        "defense" | "defence" | "defenses" | "offense" | "offence" | "statistics" | "ecology" => Section::Figures,
        "tactics" => Section::Tactics,
        "actions" => Section::Actions,
        name @ ("special abilities" | "combat" | "description" | "traits" | "reactions" | "bonus actions"
        | "legendary actions") => Section::Prose(name.into()),
        _ => return None,
    })
}

/// The label that starts this text, if what follows has the shape that the label calls for.
fn labelled(text: &str, any_case: bool) -> Option<(&str, Field, &str)> {
    if pattern!(r"(?i)^str:? (\d+|-|dex)[, ]").is_match(text) {
        return Some(("scores", Field::Scores, text));
    }
    let known = pattern!("(?i)^(", LABELS, r")(?:(:) ?| |$|\b)(.*)").captures(text);
    let (label, colon, value) = match pattern!(r"^([A-Za-z][A-Za-z /-]{0,24}): ?(.*)").captures(text) {
        Some(found) if Field::of(&found[1]) != Field::Other => (found.get(1)?, true, found.get(2)?),
        _ => known.and_then(|found| Some((found.get(1)?, found.get(2).is_some(), found.get(3)?)))?,
    };
    let (label, value) = (label.as_str(), value.as_str());
    let field = Field::of(label);
    let shaped = match field {
        Field::Hp | Field::HitDice | Field::Ac | Field::Dr | Field::Challenge => {
            value.starts_with(|letter: char| letter.is_numeric())
        }
        Field::Initiative | Field::Save(_) => pattern!(r"^[+-]? ?\d").is_match(value),
        Field::Scores | Field::Saves => pattern!(r"(?i)^(str|dex|con|int|wis|cha|fort)").is_match(value),
        Field::Name => false,
        _ => !value.starts_with([',', '.', ')']),
    };
    let is_figure = matches!(field, Field::Hp | Field::Ac | Field::Initiative);
    let capital = any_case || is_figure || !label.starts_with(char::is_lowercase);
    (colon || capital && (shaped || value.is_empty() && field != Field::Name)).then_some((label, field, value))
}

/// Parts one label's text from those that follow it: `5/magic; Immune fire; SR 15`.
pub fn split_labels(label: String, field: Field, value: &str, any_case: bool) -> Vec<(String, Field, String)> {
    let mut found = vec![(label, field, String::new())];
    for (separator, piece) in cut(value, &[";", ","]) {
        let current = found.len() - 1;
        let next = labelled(piece, any_case).filter(|&(_, next, _)| match (separator, found[current].1) {
            ("", _) | (_, Field::Saves | Field::Scores) if separator != ";" => false,
            (";", _) => true,
            (_, before) => is_figure(next) && is_figure(before) || next == Field::Reach,
        });
        match next {
            Some((label, field, value)) => found.push((label.into(), field, value.into())),
            None if separator.is_empty() => found[current].2 += piece,
            None => found[current].2 += &format!("{separator} {piece}"),
        }
    }
    found
}

fn is_figure(field: Field) -> bool {
    matches!(field, Field::Save(_) | Field::Hp | Field::Ac | Field::Initiative | Field::Speed | Field::Reach)
}

/// `CE Large humanoid (giant)`, `Medium undead, chaotic evil`, `Male human fighter 3`.
pub fn is_kind(line: &str) -> bool {
    pattern!(
        r"(?i)^(?:(?:always |usually |often )?(?:[LNC][GNE]|N|any[a-z -]*) )?(?:fine|diminutive|tiny|small|medium|large|huge|",
        r"gargantuan|colossal)(?:-size| or \w+)? (?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|",
        r"humanoid|magical beast|monstrosity|monstrous humanoid|ooze|outsider|plant|swarm of [a-z ]+|undead|vermin)",
        r"(?: ?[(,].*)?$|^(?:fe)?male .* \d+$"
    )
    .is_match(line)
}
