//! Looks an ability's name up in `names.toml`, and reads the figures that its row asks for.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Regex, RegexSet};
use serde::Deserialize;
use toml::{Table, Value};

use super::features::Feature;
use super::wording;
use crate::import::creature::{Creature, Game, NoteKind};
use crate::import::label::Section;
use crate::import::power::{self, Power};
use crate::import::text::{DICE, compile, count, pattern, pattern_set, stems};
use crate::notation::Dice;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    minor: Vec<String>,
    minor_feats: Vec<String>,
    minor_spells: Vec<String>,
    fifth_spells: Vec<String>,
    rows: Vec<Row>,
    poisons: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Row {
    names: String,
    games: Vec<Game>,
    says: Option<String>,
    r#trait: Option<String>,
    after: Option<String>,
    shoots: bool,
    needs: BTreeMap<String, Figure>,
    may: BTreeMap<String, Figure>,
    keys: Table,
    usual: Table,
    assumed: String,
    /// Words of its text that the trait does not play.
    loses: Option<String>,
}

/// Something to be read from an ability's text, or worked out from its owner.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Figure {
    Attacks,
    PrintedDc,
    /// As printed, or by the d20 formula.
    Dc,
    GrabDc,
    TripDc,
    Damage,
    DamageInside,
    DamageOverAttack,
    /// Damage with no kind.
    Dice,
    /// The first dice or number.
    Amount,
    Number,
    ConDamage,
    Levels,
    Duration,
    Uses,
    Bonus,
    Claws,
    PowerAttackPenalty,
    PowerAttackBonus,
}

struct Names {
    minor: RegexSet,
    minor_feats: RegexSet,
    minor_spells: RegexSet,
    fifth_spells: Vec<String>,
    names: RegexSet,
    poisons: BTreeMap<String, String>,
    rows: Vec<(Row, Option<Regex>)>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let file: File = toml::from_str(include_str!("names.toml")).expect("the table of names is valid");
    let whole = |patterns: Vec<String>| pattern_set(patterns.iter().map(|names| format!("^(?:{names})$")));
    Names {
        minor: whole(file.minor),
        minor_feats: whole(file.minor_feats),
        minor_spells: whole(file.minor_spells),
        fifth_spells: file.fifth_spells,
        poisons: file.poisons,
        names: whole(file.rows.iter().map(|row| row.names.clone()).collect()),
        rows: file
            .rows
            .into_iter()
            .map(|row| (row.says.as_deref().map(compile), row))
            .map(|(says, row)| (row, says))
            .collect(),
    }
});

pub fn is_minor(feature: &Feature) -> bool {
    let names = if feature.section == Section::Feats { &NAMES.minor_feats } else { &NAMES.minor };
    names.is_match(&feature.name.to_lowercase())
}

pub fn is_minor_spell(name: &str) -> bool {
    NAMES.minor_spells.is_match(name)
}

/// Whether the shipped spell of this name is 5e's, and the d20 games have another by it.
pub fn is_fifth_spell(key: &str) -> bool {
    NAMES.fifth_spells.iter().any(|it| it == key)
}

/// The rules of a poison that the text only names.
pub fn stock_poison(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    NAMES.poisons.iter().find(|(name, _)| text.contains(*name)).map(|(_, rules)| rules.as_str())
}

fn rows(feature: &Feature, game: Option<Game>) -> impl Iterator<Item = &'static Row> {
    let named = NAMES.names.matches(&feature.name.to_lowercase()).into_iter().map(|index| &NAMES.rows[index]);
    let fits = move |(row, says): &&(Row, Option<Regex>)| {
        (row.games.is_empty() || row.games.contains(&game.unwrap_or(Game::Third)))
            && says.as_ref().is_none_or(|says| says.is_match(&feature.text))
    };
    named.filter(fits).map(|(row, _)| row)
}

/// The keys that an ability of this name has, where its text does not say.
pub fn usual(feature: &Feature, game: Option<Game>) -> Table {
    rows(feature, game).map(|row| &row.usual).find(|usual| !usual.is_empty()).cloned().unwrap_or_default()
}

/// Whether it can be played only once the creature's other traits are known.
pub fn comes_later(feature: &Feature, game: Option<Game>) -> bool {
    rows(feature, game).any(|row| row.after.is_some())
}

/// Gives the creature the trait or the keys that the name stands for, and says whether it did.
pub fn play(feature: &Feature, creature: &mut Creature) -> bool {
    !matches!(feature.section, Section::Legendary | Section::Lair)
        && rows(feature, creature.game)
            .filter(|row| row.usual.is_empty())
            .any(|row| row.give(feature, creature).is_some())
}

impl Row {
    fn give(&self, feature: &Feature, creature: &mut Creature) -> Option<()> {
        let rides = |name: &String| {
            creature
                .attacks
                .iter()
                .flat_map(|strike| &strike.on_hit)
                .any(|power| power.keys.get("name") == Some(&name.as_str().into()))
        };
        let shoots = || !creature.attacks.is_empty() && creature.attacks.iter().all(|strike| strike.range.is_some());
        let has_nothing_to_ride =
            self.may.contains_key("attacks") && (creature.attacks.is_empty() || feature.is_stranded);
        if self.after.as_ref().is_some_and(|name| !creature.has_trait(name) && !rides(name))
            || self.shoots && !shoots()
            || has_nothing_to_ride
        {
            return None;
        }
        let mut given = Power::default();
        for (parameter, figure) in &self.needs {
            given.set(parameter, figure.read(feature, creature)?);
        }
        self.may.iter().for_each(|(parameter, figure)| given.set_some(parameter, figure.read(feature, creature)));
        match &self.r#trait {
            Some(name) if creature.has_trait(name) => {}
            Some(name) if given.keys.is_empty() => creature.add("traits", name.as_str()),
            Some(name) => {
                given.set("trait", name.as_str());
                creature.add("traits", given);
            }
            None => {}
        }
        for (key, value) in &self.keys {
            match value {
                Value::Array(items) => items.iter().for_each(|item| creature.add(key, item.clone())),
                _ => creature.set(key, value.clone()),
            }
        }
        creature.assume(&feature.name, &self.assumed);
        if self.loses.as_ref().is_some_and(|words| feature.text.contains(words)) {
            creature.leave_out_named(NoteKind::LeftOut, &format!("part of {}", feature.name), &feature.text);
        }
        Some(())
    }
}

/// 10 + half the Hit Dice + a modifier, where the text says which ability the DC rests on.
pub fn dc_by_formula(feature: &Feature, creature: &mut Creature) -> Option<i32> {
    let based = pattern!(r"\b([A-Z][a-z]+)[- ]+based").captures(&feature.text)?;
    let racial = pattern!(r"includes? a \+(\d) racial").captures(&feature.text).and_then(|found| found[1].parse().ok());
    let modifier = creature.build.modifiers[wording::score(&based[1])?].unwrap_or(0);
    let dc = 10 + creature.level? / 2 + modifier + racial.unwrap_or(0);
    creature.assume(&feature.name, format!("DC {dc} is 10 + half its Hit Dice + its {} modifier", &based[1]));
    Some(dc)
}

impl Figure {
    fn read(self, feature: &Feature, creature: &mut Creature) -> Option<Value> {
        let text = &feature.rules();
        let first_dice = || wording::damages(text).into_iter().next().map(|part| part.dice);
        let number = |pattern: &Regex| Some(Value::from(count(&pattern.captures(text)?[1])?));
        match self {
            Self::Attacks => {
                let named =
                    feature.attacks_among(creature).into_iter().map(|index| creature.attacks[index].line.name.clone());
                let mut named: Vec<_> = named.collect();
                named.dedup();
                (!named.is_empty()).then(|| named.into())
            }
            Self::PrintedDc => wording::dc(text).map(Value::from),
            Self::Dc => wording::dc(text).or_else(|| dc_by_formula(feature, creature)).map(Value::from),
            Self::GrabDc => {
                let own = pattern!(r"\(grapple bonus \+(\d{1,3})")
                    .captures(text)
                    .and_then(|found| found[1].parse::<i32>().ok());
                own.map(|bonus| bonus + 11)
                    .or(creature.build.grab_dc)
                    .or_else(|| like_its_attack(feature, creature))
                    .map(Value::from)
            }
            Self::TripDc => {
                let own = pattern!(r"\(\+(\d{1,3}) check modifier")
                    .captures(text)
                    .and_then(|found| found[1].parse::<i32>().ok());
                own.map(|bonus| bonus + 11)
                    .or(creature.build.trip_dc)
                    .or_else(|| like_its_attack(feature, creature))
                    .map(Value::from)
            }
            Self::Damage => wording::damage(text).map(Value::from),
            Self::DamageInside => {
                let inside = pattern!(r"(?i)swallowed")
                    .find(text)
                    .filter(|_| creature.is_fifth())
                    .map_or(0, |found| found.start());
                wording::damage(&text[inside..]).map(Value::from)
            }
            Self::DamageOverAttack => {
                let named = stems(text);
                let strike = creature
                    .attacks
                    .iter()
                    .find(|strike| stems(&strike.line.name).iter().any(|word| named.contains(word)));
                let extra = first_dice()?.mean() - strike.or(creature.attacks.first())?.line.damage.mean();
                (extra >= 1.0).then(|| (extra.round() as i64).into())
            }
            Self::Dice => first_dice().as_ref().map(power::dice),
            Self::Amount => Dice::parse(pattern!(DICE, r"|\d+").find(text)?.as_str()).ok().as_ref().map(power::dice),
            Self::Number => number(pattern!(r"\b(\d{1,3})\b(?: damage| to its AC)")),
            Self::ConDamage => wording::ability_damage(text)?.remove("con"),
            Self::Levels => wording::negative_levels(text).map(|levels| (levels.mean().round() as i64).into()),
            Self::Duration => wording::duration(text).as_ref().map(power::dice),
            Self::Uses => wording::limit(text).remove("uses"),
            Self::Bonus => pattern!(r"(?:^|[ (])\+(\d{1,3})\b").captures(text)?[1].parse::<i32>().ok().map(Value::from),
            Self::Claws => {
                let claws = count(&pattern!(r"^(\d+) [a-z]").captures(text)?[1])?;
                if claws > MOST_RAKES {
                    creature.assume("rake", format!("it makes {MOST_RAKES} of its {claws} rakes"));
                }
                Some(claws.clamp(1, MOST_RAKES).into())
            }
            Self::PowerAttackPenalty => Some((1 + creature.build.base_attack? / 4).into()),
            Self::PowerAttackBonus => Some((2 + creature.build.base_attack? / 4 * 2).into()),
        }
    }
}

/// The most that the shipped trait plays.
const MOST_RAKES: u32 = 4;

/// For a source with no bonus on grapples or manoeuvres.
fn like_its_attack(feature: &Feature, creature: &mut Creature) -> Option<i32> {
    let dc = 14 + creature.attacks.first()?.line.bonuses[0];
    creature.assume(&feature.name, format!("no grapple bonus is given, so DC {dc} is 14 + its attack bonus"));
    Some(dc)
}
