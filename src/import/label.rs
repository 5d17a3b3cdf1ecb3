//! What a column heading, a JSON key or a stat block's label stands for.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Hp,
    HitDice,
    Ac,
    TouchAc,
    FlatAc,
    Initiative,
    /// Fortitude, Reflex or Will.
    Save(usize),
    /// An ability's saving throw, in the order of [`SCORES`].
    ScoreSave(usize),
    Saves,
    /// In the order of [`SCORES`].
    Score(usize),
    Modifier(usize),
    Scores,
    Speed,
    Reach,
    Dr,
    Immune,
    /// A list that may hold damage reduction, immunities, evasion or a sneak attack.
    Qualities,
    FullAttack,
    Attack(Part, Group),
    /// Attacks in sentences, as 5e prints them.
    Actions,
    Multiattack,
    Challenge,
    /// Has no bearing on a fight.
    About,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Whole attacks; beside a damage column, a name, a count or a bonus.
    Line,
    Name,
    Count,
    Bonus,
    Damage,
    DamageBonus,
    DamageType,
    Critical,
    Multiplier,
    Range,
}

/// The columns of one attack: `Attack 2`, `Damage 2`; or `Ranged`, `Ranged Damage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub ranged: bool,
    pub number: u32,
}

pub const SCORES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

/// Each is matched against the whole label, in lower case with only its letters and digits.
const FIELDS: &[(&str, Field)] = &[
    ("(monster|creature|npc|character|enemy|foe)?name|monster|creature|npc|character|enemy|foe", Field::Name),
    ("(avg|average|max|maximum|total)?(hps?|hitpoints?|hitpts|health)(hp|avg|average|max|total)?", Field::Hp),
    ("hd|hitdi[c]?e|(hp|hitpoints?)(roll|dice|formula)", Field::HitDice),
    ("(ac|armou?rclass)(ac|normal|total|value)?|defen[cs]e", Field::Ac),
    ("touch(ac|armou?rclass)?|actouch|tac", Field::TouchAc),
    ("(flat|flatfoot(ed)?|ff)(ac|armou?rclass)?|ac(flat|flatfoot(ed)?|ff)", Field::FlatAc),
    ("(ini|init|initiative)(bonus|mod|modifier)?", Field::Initiative),
    ("(saves?)?fort(itude)?(save|bonus)?", Field::Save(0)),
    ("(saves?)?ref(lex)?(save|bonus)?", Field::Save(1)),
    ("(saves?)?will(save|bonus)?", Field::Save(2)),
    ("saves|sv|sav(ing)?throws|(saves)?(fortrefwill|frw)", Field::Saves),
    ("abilities|abilityscores|stats|scores|attributes", Field::Scores),
    ("(base|land|walk|walking)?(speeds?|spd)(ft|feet|walk)?|move|movement|walk", Field::Speed),
    ("(space|face)?reach(ft|feet)?", Field::Reach),
    ("dr|damagereduction", Field::Dr),
    ("(damage|condition)?immun(e|ity|ities)(to)?", Field::Immune),
    ("s[aq]|special(attacks?|qualit(y|ies)|defen[cs]es)?|defensiveabilities|qualities", Field::Qualities),
    ("full(attacks?|atk)", Field::FullAttack),
    (r"actions?\d*", Field::Actions),
    ("multiattack", Field::Multiattack),
    ("cr|challenge(rating)?", Field::Challenge),
    (
        "xp|exp|id|no|index|slug|size|sizetype|(sub|creature|monster)?types?|race|class|level|align(ment)?|meta|senses?|\
         languages?|skills|perception|racialmod(ifier)?s|environments?|climateterrain|organi[sz]ation|treasure|\
         advancement|leveladjustment|source|book|page|group|tags?|desc|description|ecology|space|cm[bd]|grapple|grp|\
         bab|base(atk|attack)(bonus|grapple)?|proficiency(bonus)?|(other)?gear|boon|acmods|armou?r(desc)?|forms|url|\
         image|img.*|document.*|updatedat",
        Field::About,
    ),
];

const PARTS: &[(&str, Part)] = &[
    ("", Part::Line),
    ("name", Part::Name),
    ("(of|num|number|no|count)(of)?|perround|perturn", Part::Count),
    ("(to)?hit(bonus|mod|modifier)?|bonus|mod|modifier|roll|ab", Part::Bonus),
    ("(damage|dmg|dam)(dice|die|roll|formula)?", Part::Damage),
    ("(damage|dmg)(bonus|mod|modifier)", Part::DamageBonus),
    ("(damage|dmg)type", Part::DamageType),
    ("(crit|critical|threat)(range)?", Part::Critical),
    ("(crit|critical)?mult(iplier)?", Part::Multiplier),
    ("range(ft|feet|increment)?", Part::Range),
];

fn compile<T: Copy>(table: &[(&str, T)]) -> Vec<(Regex, T)> {
    let whole = |names| Regex::new(&format!("^(?:{names})$")).expect("the pattern is valid");
    table.iter().map(|&(names, meaning)| (whole(names), meaning)).collect()
}

fn look_up<T: Copy>(table: &[(Regex, T)], key: &str) -> Option<T> {
    table.iter().find(|(names, _)| names.is_match(key)).map(|&(_, meaning)| meaning)
}

impl Field {
    pub fn of(label: &str) -> Self {
        static TABLE: LazyLock<Vec<(Regex, Field)>> = LazyLock::new(|| compile(FIELDS));
        if label.len() > 60 {
            return Self::Other;
        }
        let key: String = label.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        look_up(&TABLE, &key).or_else(|| score(&key)).or_else(|| attack(&key)).unwrap_or(Self::Other)
    }
}

fn score(key: &str) -> Option<Field> {
    let found = pattern!(
        "^(str|strength|dex|dexterity|con|constitution|int|intelligence|wis|wisdom|cha|charisma)",
        "(?:score|(mod|modifier|bonus)|(save|savingthrow))?$"
    )
    .captures(key)?;
    let index = SCORES.iter().position(|score| key.starts_with(score))?;
    Some(match (found.get(2), found.get(3)) {
        (Some(_), _) => Field::Modifier(index),
        (_, Some(_)) => Field::ScoreSave(index),
        _ => Field::Score(index),
    })
}

fn attack(key: &str) -> Option<Field> {
    static TABLE: LazyLock<Vec<(Regex, Part)>> = LazyLock::new(|| compile(PARTS));
    let digits: String = key.chars().filter(char::is_ascii_digit).collect();
    let filler = pattern!(r"\d|melee|ranged|attacks?|atk|weapons?|primary|secondary");
    let part = look_up(&TABLE, &filler.replace_all(key, "")).filter(|_| digits.len() < key.len())?;
    let number = digits.parse().unwrap_or(if key.contains("secondary") { 2 } else { 1 });
    let part = if part == Part::Line && key.contains("weapon") { Part::Name } else { part };
    let is_about_attacks = !matches!(key, "count" | "number" | "num" | "bonus" | "mod" | "modifier" | "roll");
    is_about_attacks
        .then_some(Field::Attack(part, Group { ranged: key.contains("ranged") && !key.contains("melee"), number }))
}
