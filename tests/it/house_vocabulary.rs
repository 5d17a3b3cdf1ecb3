//! Moments and effects that no built-in uses. Nothing here is left to chance, so each figure is plain arithmetic.

use crate::support::{Folder, Row};

/// The foe goes first, and each zap always lands.
const FIGHT: &str = r#"
    system = "rule.toml"
    systems.rule = { start = 1, policy = "mine" }
    policies.mine.rules = ["it"]
    rules.max_rounds = 2
    party.hero = { hp = 50, ac = 10, abilities.zap.damage = 3 }
    party.friend = { hp = 50, ac = 10, initiative = -50, systems.rule.start = 0 }
    foes.foe = { hp = 100, ac = 10, initiative = 50, target = ["hero"], abilities.zap.damage = 9 }
"#;

fn play(system: &str, flags: &str) -> (Row, Folder) {
    let folder = Folder::with("fight.toml", FIGHT);
    folder.write("rule.toml", format!("[spends.it]\n{system}"));
    (folder.summary(&format!("run fight.toml --trials 20 --out out {flags}")).remove(0), folder)
}

#[test]
fn damage_can_be_soaked_or_halved() {
    for (effect, taken) in
        [("add_damage = -4", 14.0), ("multiply_damage = 0.5", 13.0), ("add_damage = '1 - damage'", 10.0)]
    {
        let (row, _) = play(&format!("moment = 'damaged'\neffects = [{{ {effect} }}]"), "");
        assert_eq!((row.number("damage_taken"), row.number("points_wasted")), (taken, 0.0), "{effect}");
    }
}

#[test]
fn a_kill_can_earn_a_point() {
    let system =
        "moment = 'breather'\neffects = [{ heal = 1 }]\n[[earnings]]\non = 'enemy-felled'\neffects = [{ earn = 1 }]";
    assert_eq!(play(system, "--set foes.foe.hp=3 --set foes.foe.count=3").0.number("points_left"), 3.0);
    assert_eq!(play(system, "").0.number("points_left"), 1.0);
}

#[test]
fn a_stunned_holder_can_shake_it_off() {
    let stuns = "--set foes.foe.abilities.zap.condition=stunned";
    assert_eq!(play("moment = 'hindered'\neffects = [{ cure = 'stunned' }]", stuns).0.number("damage_dealt"), 3.0);
    assert_eq!(play("moment = 'turn-start'\neffects = [{ cure = 'stunned' }]", stuns).0.number("damage_dealt"), 0.0);
}

#[test]
fn an_effect_can_go_to_an_ally_or_an_enemy() {
    let friend_pays = "--set party.hero.systems.rule.start=0 --set party.friend.systems.rule.start=1";
    let at_turn_start = |effect| play(&format!("moment = 'turn-start'\neffects = [{{ {effect} }}]"), friend_pays);
    assert_eq!(at_turn_start("grant = 'standard', to = 'ally'").0.number("damage_dealt"), 9.0);
    assert_eq!(at_turn_start("grant = 'standard', to = 'enemy'").0.number("damage_taken"), 27.0);
    assert_eq!(at_turn_start("heal = 5, to = 'ally'").1.rows("out/scenes.csv")[0].number("hp_left"), 87.0);
    // Friend to hero in round 1, then back and forth again in round 2.
    assert_eq!(at_turn_start("earn = 1, to = 'ally'").0.number("points_spent"), 3.0);
}

#[test]
fn modifiers_from_two_sources_add_up_and_from_one_the_stronger_counts() {
    let dealt = |earnings: &[&str]| {
        let earning =
            |by| format!("[[earnings]]\non = 'turn-start'\neffects = [{{ modify = 'damage', by = '{by}' }}]\n");
        let earnings: String = earnings.iter().map(earning).collect();
        let system = format!("moment = 'own-roll'\neffects = [{{ force = 'success' }}]\ncost = 0\n{earnings}");
        let fighter = "--set party.hero.abilities.zap.uses=0 --set party.hero.attacks=fist+0(10/x1)";
        play(&system, fighter).0.number("damage_dealt")
    };
    assert_eq!(dealt(&["2", "4"]), 16.0 + 16.0);
    assert_eq!(dealt(&["round"]), 11.0 + 12.0);
    assert_eq!(dealt(&["3 - round"]), 12.0 + 12.0);
}

#[test]
fn healing_after_surviving_counts_from_minus_one() {
    let system = "moment = 'would-die'\neffects = [{ survive = true }, { heal = 10 }]";
    let (row, folder) =
        play(system, "--set foes.foe.abilities.zap.damage=70 --set rules.max_rounds=1 --set rules.massive_damage=off");
    let hp = folder.rows("out/combatants.csv")[0].number("hp_left");
    assert_eq!((hp, row.number("damage_dealt"), row.number("death_rate")), (9.0, 3.0, 0.0));
}
