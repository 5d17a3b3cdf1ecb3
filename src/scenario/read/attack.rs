//! A combatant's `attacks`: lines as stat blocks print them, or tables of their parts.

use crate::files::{Data, Entry, Fields, InputError, Node, Problems};
use crate::notation::{AttackLine, Dice, ExtraDice, plain};
use crate::scenario::{Attack, limits};

pub const KEYS: &[&str] = &[
    "line",
    "name",
    "count",
    "bonus",
    "damage",
    "energy",
    "magic",
    "touch",
    "threat",
    "multiplier",
    "plus",
    "sneak",
    "range",
    "hands",
    "reload",
    "shots",
];

pub(super) fn read_attacks(combatant: &Fields<'_>) -> Vec<Attack> {
    let sneak = combatant.read("sneak", Node::dice);
    let attacks = combatant.list("attacks", |node| read_attack(node, sneak.as_ref(), combatant.problems));
    if let Some(list) = combatant.get("attacks") {
        let rolls = attacks.iter().map(|attack| attack.line.count as usize * attack.line.bonuses.len()).sum();
        let checked =
            limits::at_most(rolls, limits::ATTACK_ROLLS as usize, "attack rolls in a full attack", &list.place);
        combatant.problems.keep(checked);
    }
    attacks
}

fn read_attack(node: &Node, sneak: Option<&Dice>, problems: &Problems) -> Result<Attack, InputError> {
    let as_table = Node::table(&node.place, vec![Entry::new("line", &node.place, node.clone())]);
    let fields = Fields::open(if node.is_table() { node } else { &as_table }, "an attack", KEYS, problems)?;
    let reload = fields.word("reload");
    if !fields.has("reload") {
        fields.refuse("shots", "`shots` counts the attacks between reloads", "add `reload = \"clip\"`, or remove it");
    }
    let line = read_line(&fields)?;
    Ok(Attack {
        sneak: fields.read("sneak", Node::dice).or_else(|| sneak.cloned()).filter(|dice| *dice != Dice::constant(0)),
        range: fields.whole("range", 1..=limits::FEET).or(line.ranged.then_some(AttackLine::USUAL_RANGE)),
        line,
        hands: fields.whole("hands", 1..=2).unwrap_or(1),
        reload,
        shots: fields.whole("shots", 1..=limits::NUMBER as u32).unwrap_or(1),
    })
}

/// The `line`, with any parts that the table gives put in place of its own.
fn read_line(fields: &Fields<'_>) -> Result<AttackLine, InputError> {
    let mut line = match fields.get("line") {
        Some(node) => node.notation(AttackLine::parse)?,
        None => {
            fields.require("bonus", "5");
            fields.require("damage", "\"1d8+2\"");
            AttackLine::new("attack", vec![0], Dice::default())
        }
    };
    if let Some(damage) = fields.read("damage", |node| node.notation(ExtraDice::parse)) {
        (line.damage, line.energy) = (damage.dice, damage.energy);
    }
    if let Some(list) = fields.get("plus") {
        limits::at_most(list.items().len(), AttackLine::MAX_PLUS, "`plus` dice", &list.place)?;
        line.plus = fields.list("plus", |node| node.notation(ExtraDice::parse));
    }
    let multiplier = |node: &Node| bare(node, &['x', 'X', '×'], "")?.whole(1..=limits::MULTIPLIER);
    Ok(AttackLine {
        name: fields.text("name").unwrap_or(line.name),
        count: fields.whole("count", 1..=AttackLine::MAX_COUNT).unwrap_or(line.count),
        magic: fields.whole("magic", 0..=AttackLine::MAX_BONUS).unwrap_or(line.magic),
        bonuses: fields.read("bonus", read_bonuses).unwrap_or(line.bonuses),
        touch: fields.switch("touch").unwrap_or(line.touch),
        energy: fields.word("energy").or(line.energy),
        threat: fields.read("threat", |node| bare(node, &[], "-20")?.whole(2..=20)).unwrap_or(line.threat),
        multiplier: fields.read("multiplier", multiplier).unwrap_or(line.multiplier),
        ..line
    })
}

/// The number inside `"x3"` or `"19-20"`.
fn bare(node: &Node, before: &[char], after: &str) -> Result<Node, InputError> {
    let text: String = node.text()?.chars().map(plain).filter(|letter| *letter != ' ').collect();
    let text = text.strip_prefix(before).unwrap_or(&text);
    Ok(Node::new(&node.place, Data::Text(text.strip_suffix(after).unwrap_or(text).into())))
}

/// `12`, `[12, 7]` or `"+12/+7"`.
fn read_bonuses(node: &Node) -> Result<Vec<i32>, InputError> {
    let parts: Vec<Node> = match &node.data {
        Data::Text(text) => text.split('/').map(|part| Node::new(&node.place, Data::Text(part.into()))).collect(),
        _ => node.items().to_vec(),
    };
    if parts.is_empty() {
        return Err(node.error("an attack needs at least one bonus", "write `bonus = 5`, or `bonus = [12, 7]`"));
    }
    parts.iter().map(|part| part.whole(-AttackLine::MAX_BONUS..=AttackLine::MAX_BONUS)).collect()
}
