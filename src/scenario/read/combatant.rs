//! `[party.NAME]` and `[foes.NAME]`

use std::collections::HashSet;

use super::ability::{read_ability, read_bonuses, read_save};
use super::attack::read_attacks;
use super::holdings::Holdings;
use crate::files::{Entry, Fields, Hint, InputError, Node, Problems, suggest};
use crate::notation::{Dice, ExtraDice, Word, fold, parse_number};
use crate::scenario::limits::{self, SIGNED, UNSIGNED};
use crate::scenario::{Combatant, DamageReduction, Immunity, Posture, Side, Targeting};

pub const KEYS: &[&str] = &[
    "about",
    "count",
    "level",
    "hp",
    "hp_scale",
    "ac",
    "flat_ac",
    "touch_ac",
    "initiative",
    "saves",
    "skills",
    "attacks",
    "sneak",
    "abilities",
    "slots",
    "caster_level",
    "dr",
    "immune",
    "evasion",
    "target",
    "finish_downed",
    "speed",
    "reach",
    "con",
    "luck",
    "willpower_score",
    "vim",
    "reserves",
    "note_keeper",
    "weapon_property",
    "posture",
    "drawn",
    "stealthy",
    "attack_bonus",
    "damage_bonus",
    "d20_bonus",
    "systems",
];
const HINTS: &[Hint] = &[
    (&["system", "include", "format"], "a key of the whole scenario goes before the first heading"),
    (&["name"], "a combatant's name is in its heading, as in `[foes.ogre]`"),
    (
        &["cr", "xp", "hd", "size", "type", "alignment", "notes"],
        "this has no part in a fight: remove it, or put it in `about`",
    ),
    (&["hit_points", "hitpoints", "health"], "did you mean `hp`?"),
    (&["armor_class", "armour_class", "armor", "armour"], "did you mean `ac`?"),
    (&["fort", "fortitude", "ref", "reflex", "will"], "write `saves = { fort = 2, ref = 1, will = 0 }`"),
    (&["policy", "start", "points"], "put it in a system's table: `systems.hero-points = { start = 2 }`"),
];
pub const TARGETING: [(&str, Targeting); 4] = [
    ("weakest", Targeting::Weakest),
    ("strongest", Targeting::Strongest),
    ("first", Targeting::First),
    ("random", Targeting::Random),
];

/// One side's tables. All are checked, and those who take part get an index.
pub(super) struct Roster<'a> {
    pub entries: &'a [Entry],
    pub takes_part: Vec<bool>,
    problems: &'a Problems,
}

impl<'a> Roster<'a> {
    fn of(file: &Fields<'a>, side: Side) -> Self {
        let entries = file.read(side.word(), Node::entries).unwrap_or_default();
        Self { entries, takes_part: vec![false; entries.len()], problems: file.problems }
    }

    pub fn party(file: &Fields<'a>) -> Self {
        let mut party = Self::of(file, Side::Party);
        party.takes_part = (0..party.entries.len()).map(|at| party.count(at) > 0).collect();
        if !party.takes_part.contains(&true) {
            let help = "add a `[party.NAME]` table with `hp`, `ac` and `attacks`, and a `count` above 0 if it has one";
            file.problems.add(file.get("party").unwrap_or(file.node).error("the party is empty", help));
        }
        party
    }

    /// Nobody takes part until a fight names them.
    pub fn foes(file: &Fields<'a>) -> Self {
        Self::of(file, Side::Foes)
    }

    /// A faulty `count` is reported with the rest of its combatant.
    pub fn count(&self, at: usize) -> u32 {
        self.entries[at].node.get("count").and_then(|node| read_count(node).ok()).unwrap_or(1)
    }

    pub fn find(&self, name: &Node, what: &str) -> Result<usize, InputError> {
        let (text, key) = (name.text()?, name.folded()?);
        self.entries.iter().position(|entry| entry.key == key).ok_or_else(|| {
            let help = suggest(&text, self.entries.iter().map(|entry| entry.name.as_str()));
            name.error(format!("unknown {what} `{text}`"), help)
        })
    }

    /// Its index among those who take part.
    pub fn index(&self, at: usize) -> Option<usize> {
        self.takes_part[at].then(|| self.takes_part[..at].iter().filter(|&&takes_part| takes_part).count())
    }

    /// The names of those among `keys` who take no part.
    pub fn idle(&self, keys: &HashSet<String>) -> Vec<&str> {
        let idle =
            self.entries.iter().zip(&self.takes_part).filter(|(entry, part)| !**part && keys.contains(&entry.key));
        idle.map(|(entry, _)| entry.name.as_str()).collect()
    }

    pub fn read(&self, side: Side, enemies: &Self, holdings: &Holdings<'_>) -> Vec<Combatant> {
        let read = self.problems.each(self.entries.iter().zip(&self.takes_part), |(entry, takes_part)| {
            read_combatant(entry, side, enemies, holdings).map(|combatant| takes_part.then_some(combatant))
        });
        read.into_iter().flatten().collect()
    }
}

pub(super) fn read_count(node: &Node) -> Result<u32, InputError> {
    node.whole(0..=limits::COMBATANTS_IN_A_FIGHT)
}

fn read_combatant(
    entry: &Entry,
    side: Side,
    enemies: &Roster<'_>,
    holdings: &Holdings<'_>,
) -> Result<Combatant, InputError> {
    if !entry.node.is_table() || entry.key.is_empty() {
        let help = format!("give each one a heading with its name, such as `[{}.ogre]`", side.word());
        return Err(entry.place.error(format!("`{}` is not a combatant", entry.name), help));
    }
    let what = format!("`{}`", entry.name);
    let fields = Fields::with_hints(&entry.node, &what, KEYS, HINTS, enemies.problems)?;
    fields.text("about");
    fields.require("hp", "20");
    fields.require("ac", "15");
    let number = |key, usual| fields.whole(key, SIGNED).unwrap_or(usual);
    let score = |key| fields.whole(key, UNSIGNED).unwrap_or(10);
    let feet = |key, usual| fields.whole(key, 0..=limits::FEET).unwrap_or(usual);
    let ac = number("ac", 10);
    let level = fields.whole("level", 0..=limits::LEVEL).unwrap_or(1);
    let caster_level = fields.whole("caster_level", 0..=limits::LEVEL).unwrap_or(level);
    let (hp, hp_scale) = read_hit_points(&fields);
    if let Some(table) = fields.get("abilities") {
        limits::at_most(table.children().len(), limits::ABILITIES, "abilities", &table.place)?;
    }
    let usual_target = if side == Side::Party { Targeting::Weakest } else { Targeting::Random };
    Ok(Combatant {
        name: entry.name.clone(),
        count: fields.read("count", read_count).unwrap_or(1),
        level,
        hp,
        hp_scale,
        ac,
        flat_ac: number("flat_ac", ac),
        touch_ac: number("touch_ac", ac),
        initiative: number("initiative", 0),
        saves: read_saves(&fields),
        skills: read_bonuses(&fields, "skills"),
        attacks: read_attacks(&fields),
        abilities: fields
            .table("abilities", |entry| read_ability(entry, caster_level, holdings.systems, fields.problems)),
        slots: read_slots(&fields),
        caster_level,
        dr: fields.read("dr", read_reduction).filter(|dr| dr.amount > 0),
        immune: fields.list("immune", read_immunity),
        evasion: fields.is_on("evasion"),
        target: fields.read("target", |node| read_targeting(node, enemies)).flatten().unwrap_or(usual_target),
        finish_downed: fields.is_on("finish_downed"),
        speed: feet("speed", 30),
        reach: feet("reach", 5),
        con: score("con"),
        luck: score("luck"),
        willpower_score: score("willpower_score"),
        vim: fields.whole("vim", 1..=limits::NUMBER),
        reserves: fields.whole("reserves", limits::TALLY).unwrap_or(0),
        note_keeper: fields.is_on("note_keeper"),
        weapon_property: fields.read("weapon_property", |node| node.notation(ExtraDice::parse)),
        posture: fields.word("posture").unwrap_or(Posture::Standing),
        drawn: fields.switch("drawn").unwrap_or(true),
        stealthy: fields.is_on("stealthy"),
        attack_bonus: number("attack_bonus", 0),
        damage_bonus: number("damage_bonus", 0),
        d20_bonus: number("d20_bonus", 0),
        holdings: holdings.of(&fields, side),
    })
}

fn read_hit_points(fields: &Fields<'_>) -> (Dice, f64) {
    let most = f64::from(limits::NUMBER);
    let hp = fields.read("hp", |node| match node.as_number() {
        Some(_) => node.whole(1..=limits::NUMBER).map(Dice::constant),
        None => node.dice(),
    });
    let hp = hp.unwrap_or(Dice::constant(1));
    let scale = fields.read("hp_scale", |node| node.number(0.0..=most)).unwrap_or(1.0);
    if hp.max() < 1 {
        fields.refuse("hp", "these dice never come to 1 hit point", "use dice that can total 1 or more");
    }
    if scale == 0.0 {
        fields.refuse(
            "hp_scale",
            "`hp_scale` must be above 0",
            "use 1 for no change, or `count = 0` to leave a foe out",
        );
    }
    if f64::from(hp.max()) * scale > most {
        fields.refuse("hp_scale", format!("this takes hit points past the limit of {most}"), "use a smaller factor");
    }
    (hp, scale)
}

fn read_saves(fields: &Fields<'_>) -> [i32; 3] {
    let mut saves = [None; 3];
    fields.table("saves", |entry| {
        let save = read_save(&entry.key_node())?;
        match saves[save as usize].replace(entry.node.whole(SIGNED)?) {
            Some(_) => Err(entry.place.error(format!("the `{}` save is given twice", save.word()), "remove one")),
            None => Ok(()),
        }
    });
    saves.map(Option::unwrap_or_default)
}

fn read_slots(fields: &Fields<'_>) -> [Option<u32>; 10] {
    let mut slots = [None; 10];
    fields.table("slots", |entry| {
        let level = entry.key_node().whole(0..=limits::SPELL_LEVEL)?;
        slots[level as usize] = Some(entry.node.whole(limits::TALLY)?);
        Ok(())
    });
    slots
}

fn read_reduction(node: &Node) -> Result<DamageReduction, InputError> {
    let help =
        "write \"10/+1\" or \"10/magic\" where a magic weapon overcomes it, and \"10/-\" or 10 where nothing does";
    let faulty = || node.expected("damage reduction", help);
    let text: String = node.text().map_err(|_| faulty())?.chars().map(crate::notation::plain).collect();
    let text = text.trim().to_lowercase();
    let text = text.strip_prefix("dr").unwrap_or(&text);
    let (amount, beaten_by) = text.split_once('/').unwrap_or((text, "-"));
    let whole = |text: &str| {
        let number = parse_number(text).filter(|number| number.fract() == 0.0).map(|number| number as i32);
        number.filter(|number| UNSIGNED.contains(number)).ok_or_else(faulty)
    };
    let magic = match beaten_by.trim() {
        "-" | "--" => None,
        "magic" => Some(1),
        bonus => Some(whole(bonus)?),
    };
    Ok(DamageReduction { amount: whole(amount)?, magic })
}

fn read_immunity(node: &Node) -> Result<Immunity, InputError> {
    let all: Vec<Immunity> = Immunity::all().collect();
    node.choice("immunity", all.iter().map(|immunity| immunity.word())).map(|at| all[at])
}

/// `None` where it names only enemies who take no part.
fn read_targeting(node: &Node, enemies: &Roster<'_>) -> Result<Option<Targeting>, InputError> {
    if let Ok(text) = node.text() {
        if let Some((_, targeting)) = TARGETING.into_iter().find(|(word, _)| *word == fold(&text)) {
            return Ok(Some(targeting));
        }
        let names = enemies.entries.iter().map(|entry| entry.name.as_str());
        node.choice("target", TARGETING.iter().map(|(word, _)| *word).chain(names))?;
    }
    let named = enemies.problems.each(node.items(), |name| enemies.find(name, "enemy"));
    let named: Vec<usize> = named.into_iter().filter_map(|at| enemies.index(at)).collect();
    Ok((!named.is_empty()).then_some(Targeting::Named(named)))
}
