//! `[rules]`

use crate::files::{Data, Fields, Node};
use crate::scenario::{MassiveDamage, Preset, Rules, limits};

pub const KEYS: &[&str] = &[
    "preset",
    "critical",
    "dead_at",
    "dying",
    "massive_damage",
    "dying_at_zero",
    "automatic_saves",
    "minimum_damage",
    "max_rounds",
    "misjudge",
    "flank_chance",
    "reserve_share",
    "useless_limb_penalty",
];

pub(super) fn read_rules(file: &Fields<'_>) -> Rules {
    let Some(fields) = file.read("rules", |node| Fields::open(node, "[rules]", KEYS, file.problems)) else {
        return Rules::of(Preset::D20);
    };
    let usual = Rules::of(fields.word("preset").unwrap_or(Preset::D20));
    let share = |key| fields.read(key, Node::share);
    let massive_damage = fields.read("massive_damage", |node| match node.data {
        Data::Switch(false) => Ok(MassiveDamage::Off),
        Data::Switch(true) if usual.massive_damage == MassiveDamage::OverCon => Ok(MassiveDamage::OverCon),
        Data::Switch(true) | Data::Whole(50) => Ok(MassiveDamage::Fifty),
        _ => node.word(),
    });
    Rules {
        preset: usual.preset,
        critical: fields.word("critical").unwrap_or(usual.critical),
        dead_at: fields.word("dead_at").unwrap_or(usual.dead_at),
        dying: fields.word("dying").unwrap_or(usual.dying),
        massive_damage: massive_damage.unwrap_or(usual.massive_damage),
        dying_at_zero: fields.switch("dying_at_zero").unwrap_or(usual.dying_at_zero),
        automatic_saves: fields.switch("automatic_saves").unwrap_or(usual.automatic_saves),
        minimum_damage: fields.whole("minimum_damage", limits::UNSIGNED).unwrap_or(usual.minimum_damage),
        max_rounds: fields.whole("max_rounds", 1..=limits::ROUNDS).unwrap_or(usual.max_rounds),
        misjudge: fields.whole("misjudge", 0..=limits::MISJUDGE).unwrap_or(usual.misjudge),
        flank_chance: share("flank_chance").unwrap_or(usual.flank_chance),
        reserve_share: share("reserve_share").unwrap_or(usual.reserve_share),
        useless_limb_penalty: fields
            .whole("useless_limb_penalty", limits::UNSIGNED)
            .unwrap_or(usual.useless_limb_penalty),
    }
}
