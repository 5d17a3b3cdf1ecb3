//! A combatant's `abilities.NAME`.

use crate::files::{Entry, Fields, InputError, Node, Problems};
use crate::notation::ExtraDice;
use crate::scenario::library::Systems;
use crate::scenario::limits::{self, SIGNED, UNSIGNED};
use crate::scenario::system::Cost;
use crate::scenario::system::names::View;
use crate::scenario::{Ability, Action, BudgetPrice, OnSave, Recharge, Recipients, Save, SavingThrow};

pub const KEYS: &[&str] = &[
    "about",
    "when",
    "action",
    "uses",
    "per",
    "cost",
    "on",
    "targets",
    "range",
    "attack",
    "touch",
    "save",
    "dc",
    "on_save",
    "damage",
    "energy",
    "heal",
    "spends_reserve",
    "per_level",
    "max_caster_level",
    "condition",
    "modifiers",
    "duration",
    "spell_level",
    "signature",
    "rank",
    "racial",
    "between_fights",
    "borrowed",
    "helps",
    "opener",
    "strenuous",
    "ap",
    "complex",
];

/// Above any caster level that play can reach, so that it holds nothing back.
const NO_CASTER_LIMIT: i32 = 1_000;

pub(super) fn read_ability(
    entry: &Entry,
    caster_level: i32,
    systems: &Systems<'_>,
    problems: &Problems,
) -> Result<Ability, InputError> {
    let what = format!("the ability `{}`", entry.name);
    let fields = Fields::open(&entry.node, &what, KEYS, problems)?;
    fields.text("about");
    check_companions(&fields);
    let signature = fields.switch("signature").unwrap_or(fields.has("rank"));
    let damage = fields.read("damage", |node| node.notation(ExtraDice::parse));
    let spends_reserve = fields.is_on("spends_reserve");
    let helps_someone = spends_reserve || fields.has("heal") || fields.has("modifiers");
    let harms = ["save", "attack", "damage", "condition"].iter().any(|key| fields.has(key));
    let ability = Ability {
        name: entry.name.clone(),
        when: fields.read("when", |node| View::ability().read(node)),
        action: fields.word("action").unwrap_or(Action::Standard),
        uses: fields.whole("uses", limits::TALLY).or(signature.then_some(1)),
        per: fields.word("per").unwrap_or(if signature { Recharge::ShortRest } else { Recharge::LongRest }),
        cost: fields.read("cost", |node| read_cost(node, systems, problems)).flatten(),
        on: fields.word("on").unwrap_or(if helps_someone && !harms { Recipients::Allies } else { Recipients::Enemies }),
        targets: fields.read("targets", read_targets).unwrap_or(1),
        range: fields.whole("range", 0..=limits::FEET),
        attack: fields.whole("attack", SIGNED),
        touch: fields.is_on("touch"),
        save: read_saving_throw(&fields),
        energy: fields.word("energy").or(damage.as_ref().and_then(|damage| damage.energy)),
        damage: damage.map(|damage| damage.dice),
        heal: fields.read("heal", Node::dice),
        spends_reserve,
        per_level: fields.read("per_level", Node::dice),
        max_caster_level: fields.whole("max_caster_level", 0..=NO_CASTER_LIMIT).unwrap_or(NO_CASTER_LIMIT),
        condition: fields.word("condition"),
        modifiers: fields.table("modifiers", |entry| Ok((entry.key_node().word()?, entry.node.whole(SIGNED)?))),
        duration: fields.read("duration", Node::dice),
        spell_level: fields.whole("spell_level", 0..=limits::SPELL_LEVEL),
        signature,
        rank: fields.whole("rank", UNSIGNED).unwrap_or(0),
        racial: fields.is_on("racial"),
        between_fights: fields.is_on("between_fights"),
        borrowed: fields.word("borrowed"),
        helps: read_bonuses(&fields, "helps"),
        opener: fields.is_on("opener"),
        strenuous: fields.is_on("strenuous"),
        ap: fields.read("ap", read_price).unwrap_or(BudgetPrice::Listed(Cost::Power)),
        complex: fields.is_on("complex"),
    };
    let levels = i64::from(caster_level.min(ability.max_caster_level));
    let size = ability.per_level.as_ref().map_or(0, |dice| dice.max().abs().max(dice.min().abs()));
    if i64::from(size) * levels > i64::from(limits::NUMBER) {
        let message = format!("at caster level {levels} these dice pass the limit of {}", limits::NUMBER);
        fields.refuse("per_level", message, "use smaller dice, or a `max_caster_level`");
    }
    if ability.duration.as_ref().is_some_and(|rounds| rounds.max() < 1) {
        fields.refuse("duration", "a duration is at least 1 round", "leave it out for the rest of the fight");
    }
    Ok(ability)
}

/// A key that would do nothing without another is refused, never ignored.
fn check_companions(fields: &Fields<'_>) {
    let needs: [(&str, &[&str], &str); 6] = [
        ("save", &["dc"], "dc = 15"),
        ("dc", &["save"], "save = \"ref\""),
        ("on_save", &["save", "dc"], "save = \"ref\""),
        ("touch", &["attack"], "attack = 4"),
        ("max_caster_level", &["per_level"], "per_level = \"1d6\""),
        ("duration", &["condition", "modifiers"], "condition = \"stunned\""),
    ];
    for (key, others, example) in needs {
        let is_off = fields.get(key).is_some_and(|node| key == "touch" && node.switch().is_ok_and(|on| !on));
        if !is_off && !others.iter().any(|other| fields.has(other)) {
            let message = format!("`{key}` needs `{}` beside it", others.join("` or `"));
            fields.refuse(key, message, format!("add `{example}`, or remove `{key}`"));
        }
    }
}

fn read_saving_throw(fields: &Fields<'_>) -> Option<SavingThrow> {
    let (save, dc) = (fields.read("save", read_save), fields.whole("dc", SIGNED));
    let on_save = fields.word("on_save").unwrap_or(OnSave::Negates);
    Some(SavingThrow { save: save?, dc: dc?, on_save })
}

/// A save by its short name or its full one.
pub fn read_save(node: &Node) -> Result<Save, InputError> {
    match node.folded().as_deref() {
        Ok("fortitude") => Ok(Save::Fortitude),
        Ok("reflex") => Ok(Save::Reflex),
        _ => node.word(),
    }
}

/// A table of bonuses by folded name.
pub(super) fn read_bonuses(fields: &Fields<'_>, key: &str) -> Vec<(String, i32)> {
    fields.table(key, |entry| Ok((entry.key.clone(), entry.node.whole(SIGNED)?)))
}

fn read_targets(node: &Node) -> Result<u32, InputError> {
    match node.as_number() {
        Some(_) => node.whole(1..=limits::NUMBER as u32),
        None if node.is_word("all") => Ok(u32::MAX),
        None => Err(node.expected("a number of targets", "write a whole number, or \"all\"")),
    }
}

fn read_price(node: &Node) -> Result<BudgetPrice, InputError> {
    match node.as_number() {
        Some(_) => node.whole(UNSIGNED).map(BudgetPrice::Points),
        None => node.word().map(BudgetPrice::Listed),
    }
}

fn read_cost(node: &Node, systems: &Systems<'_>, problems: &Problems) -> Result<Option<Vec<(usize, i32)>>, InputError> {
    if !node.is_table() {
        let price = node.whole(UNSIGNED)?;
        return Ok((price > 0).then(|| (0..systems.in_play.len()).map(|system| (system, price)).collect()));
    }
    let prices = problems.each(node.children(), |entry| Ok((systems.of_key(entry)?.1, entry.node.whole(UNSIGNED)?)));
    Ok(Some(prices.into_iter().filter_map(|(system, price)| Some((system?, price))).collect()))
}
