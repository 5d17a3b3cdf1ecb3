//! `1d20=N` is a luck check.

use super::{Game, holding};

fn playing(rules: &str) -> Game {
    holding("action-dice", rules)
}

fn with_two(rules: &str) -> Game {
    playing(rules).with("points.start = 2")
}

#[test]
fn d1_a_die_adds_5_and_from_level_11_adds_10_once_a_roll() {
    for (keys, total) in
        [("hero.level = 10", 20), ("hero.level = 11", 25), ("points.bonus = 3", 18), ("points.high_level = 1", 25)]
    {
        let boosted = with_two("boost").with(keys).with("orc.ac = 18");
        boosted.tells("10 1d20=1", "hero: boost, hero hits orc 6").with_rolls(&format!("{total} v 18")).leaving(1);
    }
    let twice = with_two("boost").with("hero.attacks = ['2 fists +5 (6)']");
    twice.tells("5 1d20=1 5 1d20=1", "hero: boost, hero hits orc 6, hero: boost, hero hits orc 6");
}

#[test]
fn d1_a_new_session_resets_the_pool_unless_it_carries() {
    let next =
        |carry| playing("").with(&format!("points.start = 3; scenes = [{{ kind = 'new-session', carry = {carry} }}]"));
    next(false).tells("", "-").leaving(1);
    next(true).tells("", "-").leaving(3);
    next(false).with("points.per_session = 4; hero.note_keeper = true").tells("", "-").leaving(5);
    playing("").with("hero.note_keeper = true").tells("2", "hero misses").leaving(2);
}

#[test]
fn d2_a_luck_check_keeps_the_die_and_gets_harder_with_each_try() {
    let check = "{ kind = 'check', dc = 10 }";
    let lucky = playing("boost").with(&format!("hero.luck = 15; scenes = [{check}, {check}, {check}]"));
    let passes = "hero: boost, hero passes";
    let told = lucky.tells("5 1d20=18 5 1d20=19 5 1d20=19", &[passes; 3].join(" / ")).with_points("0 1 0 1 0");
    assert_eq!(told.outcome.points_spent, 3);
    // A failed try counts too.
    lucky
        .with("points.start = 3")
        .tells("5 1d20=1 5 1d20=18 5 1d20=20", &[passes; 3].join(" / "))
        .with_points("2 1 0 1");
    for (carry, left) in [(false, 1), (true, 0)] {
        let sessions = lucky.with(&format!("scenes = [{check}, {{ kind = 'new-session', carry = {carry} }}, {check}]"));
        sessions.tells("5 1d20=18 5 1d20=18", &format!("{passes} / - / {passes}")).leaving(left);
    }
}

#[test]
fn d2_the_luck_bonus_rounds_down_and_only_a_boost_earns_the_check() {
    let story = "hero: boost, hero hits orc 6";
    playing("boost").tells("5 1d20=20", story).leaving(1);
    playing("boost").with("hero.luck = 9").tells("5 1d20=20", story).leaving(0);
    playing("boost")
        .with("hero.luck = 13; points.luck_step = 1; points.luck_dc = 15")
        .tells("5 1d20=12", story)
        .leaving(1);
    let enchanter = with_two("enchant").with("hero.attacks = ['+1 sword +5 (6)']");
    enchanter.tells("2", "hero: enchant, hero misses").leaving(0);
    enchanter.with("points.luck_after_any_spend = true").tells("2 1d20=20", "hero: enchant, hero misses").leaving(1);
}

#[test]
fn d3_a_confirmed_natural_20_earns_a_die() {
    let keen = playing("").with("hero.attacks = ['sword +5 (6/19-20)']");
    keen.tells("20 10", "hero crits orc 12").leaving(2);
    keen.tells("20 9", "hero hits orc 6").leaving(1);
    keen.tells("19 20", "hero crits orc 12").leaving(1);
    keen.with("rules.preset = '5e'").tells("20", "hero crits orc 6").leaving(2);
}

#[test]
fn d4_a_forgone_critical_deals_normal_damage_and_earns_a_die() {
    let thrifty = playing("forgo-critical").with("hero.attacks = ['sword +5 (6/19-20)']");
    thrifty.tells("19 10", "hero: forgo-critical, hero hits orc 6").leaving(2);
    thrifty.tells("20 10", "hero: forgo-critical, hero hits orc 6").leaving(3);
    thrifty
        .with("points.forgo_stacks = false")
        .tells("20 10", "hero: forgo-critical (wasted), hero hits orc 6")
        .leaving(2);
    thrifty.with("orc.immune = ['critical']").tells("20", "hero hits orc 6").leaving(1);
    // A full pool does not forbid it; a policy can look first.
    thrifty.with("points.cap = 1").tells("19 10", "hero: forgo-critical (wasted), hero hits orc 6").leaving(1);
    thrifty.with("points.cap = 1").playing("forgo-critical if not pool_full").tells("19 10", "hero crits orc 12");
}

#[test]
fn d5_two_dice_put_the_givers_bonus_on_an_allys_roll_after_its_own() {
    let pair = with_two("boost; assist").with("ally.level = 11; orc.ac = 25");
    pair.tells("5 1d20=1", "hero: boost, ally: assist, hero hits orc 6").with_rolls("25 v 25").leaving(1);
    let crowd = with_two("assist").with("ally.count = 2");
    crowd.tells("2", "ally 1: assist (wasted), hero misses").leaving(4);
    with_two("assist").tells("9", "hero misses");
}

#[test]
fn d6_two_dice_buy_a_move_and_leave_the_turn_whole() {
    let far = with_two("extra-move").with("hero.attacks = ['2 fists +5 (6)']; scenes = [{ distance = 35 }]");
    far.tells("2 2", "hero: extra-move, hero moves 30, hero misses, hero misses").leaving(0);
    with_two("extra-move").tells("2", "hero misses");
}

#[test]
fn d7_two_dice_open_a_feat_for_the_fight_or_an_item_once() {
    let borrowing =
        |spend, what| with_two(spend).with(&format!("hero.abilities.zap = {{ damage = 3, borrowed = '{what}' }}"));
    let feat = borrowing("feat", "feat").with("orc.hp = 6; scenes = [{ repeat = 2 }]").rounds(2);
    let story =
        "hero: feat, hero uses zap, orc takes 3 | hero uses zap, orc takes 3, orc dead / hero hits orc 6, orc dead";
    feat.tells("10", story);
    borrowing("use-item", "item").rounds(2).tells("2", "hero: use-item, hero uses zap, orc takes 3 | hero misses");
    borrowing("feat", "item").tells("2", "hero misses");
}

#[test]
fn d8_two_dice_add_1_to_a_magic_weapon_for_the_fight() {
    let magic = with_two("enchant").with("hero.attacks = ['+1 sword +5 (6)']; orc.dr = '5/+2'");
    magic.rounds(2).tells("9 20 9", "hero: enchant, hero hits orc 7 | hero crits orc 14");
    let twice = magic.with("orc.hp = 7; scenes = [{ repeat = 2 }]");
    twice.tells("9 10", "hero: enchant, hero hits orc 7, orc dead / hero hits orc 1");
    with_two("enchant").tells("9", "hero misses");
}

#[test]
fn d9_a_die_lets_the_surprised_act_in_the_surprise_round() {
    let ambushed =
        playing("act-in-surprise").with("hero.attacks = ['2 fists +5 (6)']; hero.flat_ac = 10").orc_dealing(4);
    let ambushed = ambushed.with("scenes = [{ surprised = 'party' }]");
    ambushed.tells("2 9", "hero: act-in-surprise, hero misses, orc misses").leaving(0);
    ambushed.with("points.start = 0").tells("9", "hero surprised, orc hits hero 4");
}

#[test]
fn d10_two_dice_add_two_caster_levels_to_one_spell_and_leave_its_dc() {
    let spell = "hero.level = 5; hero.abilities.zap = { spell_level = 3, per_level = '1d6', save = 'ref', dc = 15 }";
    let caster = with_two("empower").with(spell);
    let story = "hero uses zap, hero: empower, orc fails, orc takes 17 | hero uses zap, orc fails, orc takes 10";
    caster.rounds(2).tells("5d6=10 1d6=3 1d6=4 2 5d6=10 2", story).with_rolls("2 v 15, 2 v 15");
    let capped = |level| caster.with(&format!("hero.abilities.zap.max_caster_level = {level}"));
    capped(6).tells("5d6=10 1d6=3 2", "hero uses zap, hero: empower, orc fails, orc takes 13");
    capped(5).tells("5d6=10 2", "hero uses zap, orc fails, orc takes 10");
}

#[test]
fn d11_two_dice_keep_a_spell_below_the_casters_highest_level() {
    let caster =
        with_two("keep-spell").with("hero.slots = { 1 = 1 }; hero.abilities.zap = { spell_level = 1, damage = 3 }");
    caster.rounds(2).tells("2", "hero uses zap, orc takes 3 | hero misses").leaving(2);
    let story = "hero uses zap, orc takes 3, hero: keep-spell | hero uses zap, orc takes 3 | hero misses";
    caster.with("hero.slots = { 2 = 1 }").rounds(3).tells("2", story);
}
