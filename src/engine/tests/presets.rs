//! Each cell of the table of presets, as the preset sets it and as a switch of its own.

use super::{Game, game};

/// The preset, and the same cell switched on under another.
fn cell(preset: &str, switches: &str) -> [Game; 2] {
    let other = if preset == "d20" { "pathfinder" } else { "d20" };
    [game(&format!("rules.preset = '{preset}'")), game(&format!("rules = {{ preset = '{other}', {switches} }}"))]
}

#[test]
fn r1_d20_modern_and_pathfinder_confirm_criticals() {
    for rules in ["preset = 'd20'", "preset = 'modern'", "preset = 'pathfinder'", "preset = '5e', critical = 'confirm'"]
    {
        let keen = game(&format!("rules = {{ {rules} }}; hero.attacks = ['sword +5 (4/19-20)']"));
        keen.rounds(2).tells("19 10 20 9", "hero crits orc 8 | hero hits orc 4");
    }
}

#[test]
fn r1_4e_deals_maximum_damage_on_a_natural_20() {
    for game in cell("4e", "critical = 'maximum'") {
        let axe = game.with("hero.attacks = ['axe +5 (1d8+2/19-20/x3 plus 1d6 fire)']");
        axe.rounds(2).tells("20 19 1d8+2=3 1d6=1", "hero crits orc 16 | hero hits orc 4");
    }
}

#[test]
fn r1_5e_rolls_all_dice_twice_and_the_modifier_once() {
    for game in cell("5e", "critical = 'double-dice'") {
        let axe = game.with("hero.attacks = ['axe +5 (1d8+2/x3)']; hero.sneak = '1d6'");
        // 3 and 5 on the d8, 2, and 1 and 6 on the d6.
        axe.tells("20 1d8+2=5 1d8+2=7 1d6=1 1d6=6", "hero crits orc 17");
    }
}

/// The hero, of 21 hit points, is dying after `survived` and dead after one more.
fn assert_dies_past(game: &Game, survived: i32) {
    let struck = game.with("hero.hp = 21; hero.con = 40; hero.immune = ['massive-damage']; ally.initiative = -30");
    let struck = struck.with("orc.target = 'first'");
    struck.facing(survived).tells("10", &format!("orc hits hero {survived}, hero dying, hero stable"));
    struck.facing(survived + 1).tells("10", &format!("orc hits hero {}, hero dead", survived + 1));
}

#[test]
fn r2_death_comes_where_each_preset_says() {
    cell("d20", "dead_at = 'minus-ten'").iter().for_each(|game| assert_dies_past(game, 30));
    assert_dies_past(&game("rules.preset = 'modern'"), 30);
    cell("pathfinder", "dead_at = 'minus-con'").iter().for_each(|game| assert_dies_past(game, 60));
    cell("4e", "dead_at = 'minus-half'").iter().for_each(|game| assert_dies_past(game, 30));
    cell("5e", "dead_at = 'overflow'").iter().for_each(|game| assert_dies_past(game, 41));
    game("rules.preset = '4e'; hero.hp = 8").facing(12).tells("10", "orc hits hero 12, hero dead");
}

#[test]
fn r3_d20_stabilises_one_time_in_ten_and_else_bleeds() {
    for game in cell("d20", "dying = 'ten-percent'") {
        game.facing(22).tells("10 1/10 9/10 0/10", "orc hits hero 22, hero dying, hero at -3, hero at -4, hero stable");
    }
}

#[test]
fn r3_modern_stabilises_on_fortitude_20() {
    for game in cell("modern", "dying = 'fortitude'") {
        let frail = game.with("hero.hp = 5").facing(7);
        frail.with("hero.saves.fort = 4").tells("10 15 16", "orc hits hero 7, hero dying, hero at -3, hero stable");
        frail.with("hero.saves.fort = -2").tells("10 20", "orc hits hero 7, hero dying, hero stable");
    }
}

#[test]
fn r3_pathfinder_stabilises_on_a_constitution_check_less_the_wound() {
    for game in cell("pathfinder", "dying = 'constitution'") {
        let tough = game.with("hero.con = 15").facing(23);
        tough
            .tells("10 10 12", "orc hits hero 23, hero dying, hero at -4, hero stable")
            .with_rolls("15 v 15, 9 v 10, 10 v 10");
        game.with("hero.con = 9; hero.d20_bonus = -10")
            .facing(23)
            .tells("10 20", "orc hits hero 23, hero dying, hero stable");
        game.with("hero.con = 40").facing(21).tells("10 1", "orc hits hero 21, hero dying, hero stable");
    }
}

#[test]
fn r3_4e_dies_on_three_failures_and_wakes_on_20_with_a_reserve() {
    for game in cell("4e", "dying = 'three-failures', dying_at_zero = true") {
        let failures = "hero passed 0 failed 1, hero passed 0 failed 1, hero passed 0 failed 2, hero passed 0 failed 3";
        game.facing(20).tells("10 9 10 20 1 9", &format!("orc hits hero 20, hero dying, {failures}, hero dead"));
        game.with("hero.reserves = 1").facing(24).tells("10 20", "orc hits hero 24, hero dying, hero at 5, hero awake");
        let blessed = game.with("hero.reserves = 1; hero.d20_bonus = 2").facing(24);
        blessed.tells("10 18", "orc hits hero 24, hero dying, hero at 5, hero awake");
    }
}

#[test]
fn r3_5e_counts_three_of_either_kind() {
    for game in cell("5e", "dying = 'death-saves', dying_at_zero = true") {
        let fall = |dice, story| _ = game.facing(20).tells(dice, &format!("orc hits hero 20, hero dying, {story}"));
        let passes = "hero passed 1 failed 0, hero passed 1 failed 1, hero passed 2 failed 1, hero passed 3 failed 1, hero stable";
        fall("10 10 9 19 10", passes);
        fall("10 1 2", "hero passed 0 failed 2, hero passed 0 failed 3, hero dead");
        fall("10 1 20", "hero passed 0 failed 2, hero at 1, hero awake");
    }
}

#[test]
fn r3_the_dying_roll_on_their_own_turn_and_one_who_wakes_acts() {
    let fallen = game("rules.preset = '5e'; ally = {}; orc.target = 'first'").orc_dealing(25).orc_first();
    fallen.tells("10 20 2", "orc hits hero 25, hero dying, hero at 1, hero awake, hero misses");
}

#[test]
fn r4_d20_calls_for_fortitude_15_or_death_at_50_damage() {
    for game in cell("d20", "massive_damage = 'fifty'") {
        let giant = game.with("hero.hp = 100");
        giant.facing(49).tells("10", "orc hits hero 49");
        giant.facing(50).tells("10 15", "orc hits hero 50, hero saves");
        giant.facing(50).tells("10 14", "orc hits hero 50, hero fails, hero dead");
        game.with("hero.attacks = ['maul +5 (50)']").tells("10 14", "hero hits orc 50, orc fails, orc dead");
        game.with("hero.attacks = ['maul +5 (50)']; orc.dr = 1").tells("10", "hero hits orc 49");
    }
}

#[test]
fn r4_modern_calls_for_fortitude_15_or_minus_1_over_the_con_score() {
    for game in cell("modern", "massive_damage = 'over-con', dying = 'fortitude'") {
        let hero = game.with("hero.con = 12");
        hero.facing(12).tells("10", "orc hits hero 12");
        hero.facing(13).tells("10 15", "orc hits hero 13, hero saves");
        hero.facing(13).tells("10 14 2 20", "orc hits hero 13, hero fails, hero dying, hero at -2, hero stable");
        game.with("hero.attacks = ['maul +5 (11)']").tells("10 14", "hero hits orc 11, orc fails, orc dead");
    }
}

#[test]
fn r4_the_other_presets_have_no_massive_damage() {
    for rules in ["preset = 'pathfinder'", "preset = '4e'", "preset = '5e'", "massive_damage = 'off'"] {
        game(&format!("rules = {{ {rules} }}; hero.hp = 100")).facing(99).tells("10", "orc hits hero 99");
    }
}

#[test]
fn r5_5e_has_no_automatic_saves_and_a_hit_may_deal_nothing() {
    for game in cell("5e", "automatic_saves = false, minimum_damage = 0") {
        let spell = |dc| game.with(&format!("hero.abilities.zap = {{ damage = 3, save = 'will', dc = {dc} }}"));
        spell(1).tells("1", "hero uses zap, orc saves");
        spell(21).tells("20", "hero uses zap, orc fails, orc takes 3");
        game.with("hero.attacks = ['bite +5 (1d4-3)']").tells("10 1d4-3=-2", "hero hits orc 0");
        game.with("orc.ac = 2").tells("1", "hero misses");
    }
}
