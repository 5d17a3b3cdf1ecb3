//! A fight's end takes away what is in hand, so each list of points ends in 0.

use super::{Game, holding};

fn playing(rules: &str) -> Game {
    holding("action-budget", rules)
}

/// The orc plays by these rules.
fn against(game: &Game, rules: &str) -> Game {
    game.with(&format!("orc.systems.action-budget.policy = 'orcish'; policies.orcish.rules = [{rules}]"))
}

#[test]
fn p1_points_are_set_as_a_turn_starts_and_what_is_left_pays_for_reactions() {
    playing("").rounds(2).tells("2 2", "hero misses | hero misses").with_points("10 4 10 4 0");
    playing("").with("points.base = 12").tells("2 2", "hero misses, hero misses").with_points("12 6 0");
    let dodger = playing("dodge").orc_dealing(4).orc_first().rounds(2);
    let told = dodger.tells("10 2 10 11 2", "orc hits hero 4, hero misses | hero: dodge, orc misses, hero misses");
    assert_eq!(told.with_points("10 4 3 10 4 0").outcome.points_spent, 1);
}

#[test]
fn p2_both_sides_make_their_first_attack_for_as_long_as_points_last() {
    let both = playing("dodge").with("hero.attacks = ['axe +5/+0 (6)', 'bite +0 (1)']; points.costs.attack = 5");
    let told = both
        .with("orc.attacks = ['3 fists +4 (4)']")
        .tells("2 2 2 2", "hero misses, hero misses, orc misses, orc misses");
    told.with_rolls("7 v 15, 7 v 15, 6 v 15, 6 v 15");
    playing("")
        .with("hero.attacks = [{ line = 'axe +5 (6)', hands = 2 }]")
        .tells("2", "hero misses")
        .with_points("10 1 0");
    playing("").with("hero.abilities.zap.damage = 3").tells("", "hero uses zap, orc takes 3").with_points("10 4 0");
}

#[test]
fn p2_each_chore_has_its_price() {
    for (keys, chore, points) in [
        ("hero.drawn = false", "draws", "10 8 2 0"),
        ("hero.posture = 'prone'", "stands", "10 7 1 0"),
        ("hero.posture = 'sitting'", "stands", "10 8 2 0"),
        ("hero.posture = 'kneeling'", "stands", "10 9 3 0"),
        ("scenes = [{ door = true }]", "opens", "10 9 3 0"),
        ("scenes = [{ distance = 25 }]", "moves 20", "10 9 8 7 6 0"),
        ("scenes = [{ distance = 10, climb = 10 }]", "moves 5", "10 7 1 0"),
    ] {
        playing("").with(keys).tells("2", &format!("hero {chore}, hero misses")).with_points(points);
    }
    playing("").with("scenes = [{ distance = 30 }]").tells("", "hero moves 25");
    let mage = playing("").with("hero.attacks = []; hero.abilities.zap.damage = 3; scenes = [{ door = true }]");
    mage.tells("", "hero opens, hero uses zap, orc takes 3");
}

#[test]
fn p2_each_kind_of_reload_has_its_price() {
    let gun = |keys| playing("").with(&format!("hero.attacks = [{{ line = 'gun +5 (6)', {keys} }}]"));
    gun("reload = 'clip'").tells("2", "hero misses, hero reloads").with_points("10 4 0");
    gun("reload = 'complex'").rounds(2).tells("2", "hero misses | hero reloads").with_points("10 4 10 0");
    let revolver = gun("reload = 'cylinder', shots = 2").with("points.base = 18");
    revolver.tells("2 2", "hero misses, hero misses, hero reloads").with_points("18 12 6 1 0");
}

#[test]
fn p2_holding_ends_the_turn_and_only_one_action_may_be_complex() {
    let rich = playing("hold if actions == 1").with("points.base = 18");
    rich.tells("2", "hero misses, hero: hold").with_points("18 12 0");
    let ritual = rich.playing("").with("hero.abilities.zap = { damage = 3, complex = true }");
    ritual.tells("2 2", "hero uses zap, orc takes 3, hero misses, hero misses");
}

#[test]
fn p2_an_action_from_another_system_is_one_free_attack() {
    let fists = playing("").with("hero.attacks = ['2 fists +5 (6)']");
    fists
        .and("willpower", "extra-action")
        .tells("2 2", "hero misses, hero: extra-action, hero misses")
        .with_points("10 4 2 0");
    fists
        .and("hero-points", "extra-turn")
        .tells("2 2", "hero misses, hero: extra-turn, hero misses")
        .with_points("10 4 0 0");
}

#[test]
fn p3_pushing_buys_up_to_a_fifth_of_willpower_in_points_with_hit_points() {
    let push = playing("push 9").with("hero.willpower_score = 14");
    let told = push.tells("2 2", "hero: push 2, hero at 10, hero misses, hero misses").with_points("10 12 6 0");
    assert_eq!(told.outcome.damage_taken, 0);
    push.with("points.push_cost = 3").tells("2 2", "hero: push 2, hero at 14, hero misses, hero misses");
    push.with("points.push_cost_per = 'push'").tells("2 2", "hero: push 2, hero at 15, hero misses, hero misses");
    push.with("hero.willpower_score = 4").tells("2", "hero misses");
}

#[test]
fn p3_a_push_comes_once_may_cost_vim_and_never_brings_anyone_down() {
    playing("push 2").with("hero.hp = 10").tells("2", "hero: push 1, hero at 5, hero misses");
    playing("push 2").with("hero.hp = 5; points.push_cost_per = 'push'").tells("2", "hero misses");
    let by_vim = playing("push-vim 2; push 2").with("hero.vim = 12");
    by_vim.tells("2 2", "hero: push-vim 2, hero vim 10, hero misses, hero misses");
    by_vim
        .with("points.push_cost_per = 'push'")
        .tells("2 2", "hero: push-vim 2, hero vim 11, hero misses, hero misses");
    by_vim.with("hero.vim = 2").tells("2", "hero: push-vim 1, hero vim 1, hero misses");
    playing("push-vim 2").tells("2", "hero misses");
}

#[test]
fn p4_vim_is_lost_after_hit_points_and_drags_on_every_d20() {
    let wounded = |damage| playing("").with("hero.vim = 12").orc_dealing(damage).orc_first();
    wounded(20).tells("10 10", "orc hits hero 20, hero hits orc 6");
    wounded(22).tells("10 10", "orc hits hero 22, hero vim 10, hero hits orc 6");
    wounded(25).tells("10 10", "orc hits hero 25, hero vim 7, hero misses").with_rolls("15 v 15, 9 v 15");
    wounded(32).tells("10", "orc hits hero 32, hero vim 0, hero down");
    wounded(33).tells("10 0/10", "orc hits hero 33, hero vim 0, hero dying, hero stable");
}

#[test]
fn p5_concentrating_adds_1_for_each_point_left_up_to_10() {
    playing("concentrate 3").tells("7", "hero: concentrate 3, hero hits orc 6").with_points("10 4 1 0");
    playing("concentrate 9").tells("5", "hero: concentrate 4 (wasted), hero misses").with_rolls("14 v 15");
    playing("concentrate 15").with("points.base = 21").tells("2", "hero: concentrate 10, hero hits orc 6");
    playing("concentrate 2")
        .tells("20 9", "hero: concentrate 2 (wasted), hero hits orc 6")
        .with_rolls("27 v 15, 14 v 15");
    let check = playing("concentrate 9").with("scenes = [{ kind = 'check', dc = 15 }]");
    check.tells("10", "hero: concentrate 5, hero passes").with_points("10 5 0");
}

#[test]
fn p5_concentrating_on_a_dodge_is_a_spend_of_its_own() {
    playing("dodge; concentrate 3").facing(4).tells("12 10", "hero: dodge (wasted), orc hits hero 4");
    let keen = playing("dodge; concentrate-dodge 3").facing(4).play("12 10").with_rolls("dodge 13, 17 v 18");
    assert_eq!((keen.outcome.points_spent, keen.outcome.damage_taken), (4, 0));
}

#[test]
fn p6_every_three_dedicated_actions_give_a_fourth_and_nothing_is_left() {
    let flurry = playing("dedicate; dodge")
        .with("points.base = 20")
        .orc_dealing(4)
        .with("orc.systems.action-budget = { base = 6, policy = 'never' }");
    let story = "hero: dedicate, hero misses, hero misses, hero misses, hero misses, orc hits hero 4";
    flurry.tells("2 2 2 2 10", story).with_points("20 14 8 2 0");
    playing("dedicate").with("scenes = [{ distance = 100 }]").tells("", "hero: dedicate, hero moves 65");
    playing("dedicate").with("scenes = [{ distance = 10 }]").tells("", "hero: dedicate, hero moves 5");
    playing("dedicate; defend").tells("2", "hero: dedicate, hero misses");
    playing("dedicate; feint").tells("2", "hero: dedicate, hero misses");
}

#[test]
fn p6_defending_gives_13_dodges_for_10_points() {
    let mobbed = playing("defend; dodge").with("orc.count = 14; orc.attacks = ['club +5 (1)']");
    let told = mobbed.play(&("10 11 ".repeat(13) + "10"));
    assert_eq!((told.story.matches("hero: dodge").count(), told.outcome.damage_taken), (13, 1));
    assert_eq!((told.outcome.points_spent, told.outcome.damage_dealt), (10, 0));
}

#[test]
fn p6_defending_gives_up_the_action_of_a_surprise_round() {
    let ambush = playing("").with("scenes = [{ surprised = 'foes' }]");
    ambush.tells("2", "hero misses, orc surprised").with_points("10 0");
    ambush.playing("defend").tells("", "hero: defend, orc surprised");
}

#[test]
fn p7_a_dodge_sets_the_higher_of_ac_and_its_own_roll_for_an_attack_and_its_confirmation() {
    let dodge = playing("dodge").facing(4);
    dodge.tells("12 13", "hero: dodge, orc misses").with_rolls("dodge 13, 17 v 18").with_points("10 9 0");
    dodge.tells("20 13 12", "hero: dodge, orc hits hero 4").with_rolls("dodge 13, 25 v 18, 17 v 18");
    dodge.tells("9 2", "hero: dodge (wasted), orc misses").with_rolls("dodge 2, 14 v 15");
    dodge
        .with("points.dodge = 'replace'")
        .tells("9 2", "hero: dodge (wasted), orc hits hero 4")
        .with_rolls("dodge 2, 14 v 7");
}

#[test]
fn p8_an_enemy_in_reach_who_stands_reloads_or_moves_away_provokes() {
    let ready = playing("reaction-attack");
    let stood = ready
        .with("orc.posture = 'kneeling'")
        .tells("2 10", "hero misses, hero: reaction-attack, hero hits orc 6, orc stands");
    stood.with_points("10 4 3 0");
    let gunner = ready.with("orc.attacks = [{ line = 'gun +5 (4)', reload = 'clip' }]");
    gunner.tells("2 2 2", "hero misses, orc misses, hero: reaction-attack, hero misses, orc reloads");
    ready.orc_dealing(4).tells("2 2", "hero misses, orc misses");
    // The orc runs past the hero to reach the ally.
    let passer =
        ready.with("ally = {}; orc.target = ['ally']; scenes = [{ distance = 25 }]; points.base = 11").orc_dealing(4);
    passer.tells(
        "2 10 2",
        "hero moves 20, hero misses, hero: reaction-attack, hero hits orc 6, orc moves 20, orc misses",
    );
}

#[test]
fn p8_overwatch_meets_an_enemy_who_moves_within_range() {
    let bow = "hero.attacks = [{ line = 'bow +5 (6)', range = 30 }]; scenes = [{ distance = 50 }]";
    let watch = playing("overwatch; reaction-attack").with(bow).orc_dealing(4);
    let story = "hero: overwatch, hero: reaction-attack, hero hits orc 6, orc moves 45";
    watch.tells("10", story).with_points("10 4 3 0");
    watch
        .with("orc.hp = 6")
        .tells("10", "hero: overwatch, hero: reaction-attack, hero hits orc 6, orc dead, orc moves 20");
    watch
        .with("scenes = [{ distance = 30 }]")
        .tells("2", "hero: overwatch, hero: reaction-attack, hero misses, orc moves 25");
    watch.playing("hold; reaction-attack").tells("", "hero: hold, orc moves 45");
}

#[test]
fn p9_a_feint_that_wins_denies_the_dodge_against_the_next_attack() {
    let feint = against(&playing("feint if actions == 0"), "'dodge'").orc_first();
    feint.tells("11 10 10", "hero: feint, hero passes, hero hits orc 6").with_points("10 6 0");
    feint.tells("10 10 10 11", "hero: feint (wasted), hero fails, orc: dodge, hero misses");
    let skilled = feint.with("hero.skills.bluff = 4; orc.skills.sense-motive = 1; points.base = 16");
    skilled.tells("8 10 10 10 11", "hero: feint, hero passes, hero hits orc 6, orc: dodge, hero misses");
}

#[test]
fn p9_recovery_takes_the_turn_and_restores_hit_points() {
    let hurt = playing("recover").orc_dealing(9).orc_first();
    hurt.tells("10", "orc hits hero 9, hero: recover, hero at 16").with_points("10 0");
    hurt.with("hero.systems.action-budget.base = 20")
        .tells("10", "orc hits hero 9, hero: recover, hero at 16, hero: recover, hero at 20");
    hurt.with("points.recovery = 20").tells("10", "orc hits hero 9, hero: recover, hero at 20");
    hurt.tells("2 2", "orc misses, hero misses");
}

#[test]
fn p9_a_coup_de_grace_kills_the_helpless() {
    let hex = |condition| format!("hero.abilities.hex = {{ action = 'free', condition = '{condition}' }}");
    let killer = playing("coup-de-grace");
    let story = "hero uses hex, orc helpless, hero: coup-de-grace, hero coup, orc dead";
    killer.with(&hex("helpless")).tells("", story).with_points("10 2 0");
    killer.with(&hex("stunned")).tells("2", "hero uses hex, orc stunned, hero misses");

    let fallen =
        against(&playing(""), "'coup-de-grace'").with("ally.hp = 4; orc.target = 'weakest'").facing(4).rounds(2);
    fallen.tells("10 2", "orc hits ally 4, ally down | orc misses");
    let story = "orc hits ally 4, ally down | orc: coup-de-grace, orc coup, ally dead";
    fallen.with("orc.finish_downed = true").tells("10", story);
}

#[test]
fn p10_costs_with_no_rule_price_the_abilities_and_movement_that_name_them() {
    let priced =
        |ap: &str| playing("").with(&format!("hero.attacks = []; hero.abilities.act = {{ uses = 1, ap = {ap} }}"));
    for (name, price) in [
        ("sheathe_weapon", 3),
        ("draw_item", 2),
        ("draw_stowed_item", 4),
        ("skill", 5),
        ("escape", 6),
        ("awareness_check", 4),
        ("shift_awareness", 1),
    ] {
        priced(&format!("'{name}'")).tells("", "hero uses act").with_points(&format!("10 {} 0", 10 - price));
    }
    priced("7").tells("", "hero uses act").with_points("10 3 0");
    let creeping = playing("").with("hero.stealthy = true; scenes = [{ distance = 15 }]");
    creeping.tells("2", "hero moves 10, hero misses").with_points("10 8 6 0");
}
