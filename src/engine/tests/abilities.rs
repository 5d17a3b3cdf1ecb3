//! Spells, Signatures and the like.

use super::{Game, game};

fn zap(keys: &str) -> Game {
    game(&format!("hero.abilities.zap = {{ {keys} }}"))
}

#[test]
fn b13_the_first_available_ability_whose_condition_holds_comes_before_attacking() {
    let caster = zap("damage = 3, uses = 1, when = 'round >= 2'").with("hero.abilities.jab = { damage = 1, uses = 2 }");
    let story = "hero uses jab, orc takes 1 | hero uses zap, orc takes 3 | hero uses jab, orc takes 1 | hero misses";
    caster.rounds(4).tells("2", story);
}

#[test]
fn b13_spells_of_one_level_share_its_slots() {
    let caster = zap("damage = 3, spell_level = 3, when = 'round == 1'");
    let caster = caster.with("hero.slots = { 3 = 2 }; hero.abilities.jab = { damage = 1, spell_level = 3 }");
    caster.rounds(3).tells("2", "hero uses zap, orc takes 3 | hero uses jab, orc takes 1 | hero misses");
}

#[test]
fn b13_an_ability_takes_the_action_that_it_names() {
    let using = |action| zap(&format!("damage = 3, action = '{action}'")).with("hero.attacks = ['2 fists +5 (6)']");
    using("free").tells("2 2", "hero uses zap, orc takes 3, hero misses, hero misses");
    using("move").tells("2", "hero uses zap, orc takes 3, hero misses");
    using("standard").tells("", "hero uses zap, orc takes 3");
    using("full").with("scenes = [{ surprised = 'foes' }]").tells("2", "hero misses, orc surprised");
}

#[test]
fn b13_an_ability_with_a_cost_is_not_used_with_no_points() {
    zap("damage = 3, cost = 1").tells("2", "hero misses");
}

#[test]
fn b13_an_attack_roll_can_miss_or_be_critical() {
    let ray = zap("damage = 3, attack = 2, touch = true").with("orc.touch_ac = 11");
    ray.tells("8", "hero uses zap, hero misses");
    ray.tells("9", "hero uses zap, hero hits orc 3");
    ray.tells("20 9", "hero uses zap, hero crits orc 6");
}

#[test]
fn b13_a_save_negates_halves_or_stops_only_the_condition() {
    let spell =
        |on_save| zap(&format!("damage = 9, condition = 'blinded', save = 'ref', dc = 10, on_save = '{on_save}'"));
    spell("negates").tells("10", "hero uses zap, orc saves");
    spell("half").tells("10", "hero uses zap, orc saves, orc takes 4");
    spell("partial").tells("10", "hero uses zap, orc saves, orc takes 9");
    spell("half").tells("9", "hero uses zap, orc fails, orc takes 9, orc blinded");
}

#[test]
fn b13_evasion_turns_a_passed_reflex_save_for_half_into_nothing() {
    let spell =
        |save| zap(&format!("damage = 9, save = '{save}', dc = 10, on_save = 'half'")).with("orc.evasion = true");
    spell("ref").tells("10", "hero uses zap, orc saves");
    spell("ref").tells("9", "hero uses zap, orc fails, orc takes 9");
    spell("fort").tells("10", "hero uses zap, orc saves, orc takes 4");
}

#[test]
fn b13_several_targets_share_one_damage_roll_and_each_saves() {
    let blast = zap("damage = '2d6', save = 'ref', dc = 10, on_save = 'half', targets = 'all'").with("imp.hp = 50");
    blast.tells("2d6=9 9 10", "hero uses zap, orc fails, orc takes 9, imp saves, imp takes 4");
    let two_of_three = zap("damage = 3, targets = 2").with("orc.count = 2; imp.hp = 50");
    two_of_three.tells("", "hero uses zap, imp takes 3, orc 1 takes 3");
}

#[test]
fn b13_modifiers_last_their_time_and_one_ability_does_not_stack_with_itself() {
    let blessed = zap("modifiers = { attack = 2, damage = 3, ac = 1 }, duration = 1, action = 'free', uses = 1");
    let story = "hero uses zap, hero hits orc 9, orc misses | hero hits orc 6, orc misses";
    blessed.orc_dealing(4).rounds(2).tells("10 2 10 2", story).with_rolls("17 v 15, 7 v 16, 15 v 15, 7 v 15");
    let cursed = zap("modifiers = { ac = -2 }, on = 'enemies', action = 'free'").rounds(2);
    cursed.tells("2 2", "hero uses zap, hero misses | hero uses zap, hero misses").with_rolls("7 v 13, 7 v 13");
}

#[test]
fn b13_dice_scale_with_caster_level_up_to_a_limit() {
    let spell = zap("per_level = '1d6', max_caster_level = 10");
    spell.with("hero.level = 5").tells("5d6=17", "hero uses zap, orc takes 17");
    spell.with("hero.level = 5; hero.caster_level = 12").tells("10d6=35", "hero uses zap, orc takes 35");
}

#[test]
fn b13_healing_goes_to_the_lowest_share_of_hit_points() {
    let hurt = game("ally.hp = 100; orc.attacks = ['club +5 (5)', 'axe +5 (20)']; hero.abilities.cure.heal = 30");
    let story = "orc hits hero 5, orc hits ally 20, hero uses cure, hero at 20";
    hurt.orc_first().tells("10 0/2 10 1/2", story);
    hurt.tells("2 2 0/2 2 0/2", "hero misses, orc misses, orc misses");
}

#[test]
fn b13_healing_between_fights_goes_on_after_a_win_while_its_condition_holds() {
    let cure = "hero.abilities.cure = { heal = 4, between_fights = true, when = 'foes == 0 and ally.hp_share < 0.75' }";
    let winner = game(cure).with("orc.hp = 6").orc_dealing(12).orc_first();
    let fight = "orc hits hero 12, hero hits orc 6, orc dead";
    winner.tells("10 10", &format!("{fight}, hero uses cure, hero at 12, hero uses cure, hero at 16"));
    winner.with("hero.abilities.cure.uses = 1").tells("10 10", &format!("{fight}, hero uses cure, hero at 12"));
    winner.with("hero.abilities.cure.between_fights = false").tells("10 10", fight);
    winner.with("hero.abilities.cure.when = 'not in_fight'").tells("10 2", "orc hits hero 12, hero misses");
}
