use super::{Game, holding};

fn playing(rules: &str) -> Game {
    holding("hero-points", rules)
}

fn zapped(rules: &str, keys: &str) -> Game {
    playing(rules)
        .with(&format!("hero.attacks = []; orc.abilities.zap = {{ damage = 8, save = 'ref', dc = 15, {keys} }}"))
}

#[test]
fn h1_a_point_adds_the_bonus_to_an_own_d20() {
    playing("boost").rounds(2).tells("2 2", "hero: boost, hero hits orc 6 | hero misses").with_rolls("27 v 15, 7 v 15");
    playing("boost").with("points.bonus = 7").tells("2", "hero: boost (wasted), hero misses").with_rolls("14 v 15");
    playing("boost").with("scenes = [{ kind = 'check', dc = 25 }]").tells("5", "hero: boost, hero passes");
}

#[test]
fn h1_a_new_session_brings_points_only_if_told_to() {
    let next_week = playing("").with("scenes = [{ kind = 'new-session' }]");
    next_week.tells("", "-").leaving(1);
    next_week.with("points.per_session = 2").tells("", "-").leaving(3);
}

#[test]
fn h2_a_hit_that_did_not_need_the_point_is_doubled() {
    for spend in ["powerful-blow", "boost"] {
        playing(spend).tells("10", &format!("hero: {spend}, hero hits orc 12"));
        playing(spend).tells("9", &format!("hero: {spend}, hero hits orc 6"));
        playing(spend)
            .with("hero.attacks = ['axe +5 (1d8+2)']")
            .tells("10 1d8+2=3 1d8+2=10", &format!("hero: {spend}, hero hits orc 13"));
        let flaming = playing(spend).with("hero.attacks = ['sword +5 (6 plus 1d6 fire)']");
        flaming.tells("10 1d6=2", &format!("hero: {spend}, hero hits orc 14"));
        flaming
            .with("points.double_plus_dice = true")
            .tells("10 1d6=2 1d6=5", &format!("hero: {spend}, hero hits orc 19"));
    }
}

#[test]
fn h2_it_is_the_truth_that_decides_and_not_the_players_belief() {
    let unsure = playing("powerful-blow if short <= 0").with("rules.misjudge = 2");
    unsure.tells("2/5 0/5 8", "hero: powerful-blow, hero hits orc 6");
}

#[test]
fn h2_allow_and_riders_part_the_bonus_from_what_it_brings() {
    playing("boost").with("points.allow = ['boost']").tells("10", "hero: boost (wasted), hero hits orc 6");
    let blow_alone = playing("powerful-blow").with("points.allow = ['powerful-blow']");
    blow_alone.tells("9", "hero: powerful-blow (wasted), hero misses");
    blow_alone.tells("10", "hero: powerful-blow, hero hits orc 12");
    let plain = playing("powerful-blow; headshot; blinding-blow; nerve-strike; boost").with("points.riders = false");
    plain.tells("10", "hero: boost (wasted), hero hits orc 6");
}

#[test]
fn h3_a_called_shot_deals_normal_damage_and_inflicts_its_condition() {
    let shot = |spend| playing(spend).orc_dealing(4);
    let story = "hero: headshot, orc stunned, hero hits orc 6 | hero misses | orc recovers, hero misses, orc misses";
    shot("headshot").rounds(3).tells("10 1d3=2 2 2 2", story);
    shot("blinding-blow").tells("10 1d10=1 10 0/2", "hero: blinding-blow, orc blinded, hero hits orc 6, orc misses");
    shot("nerve-strike").tells("10 1d6=1 13", "hero: nerve-strike, orc limb-useless, hero hits orc 6, orc misses");
    shot("headshot").tells("9 2", "hero: headshot, hero hits orc 6, orc misses");
    shot("headshot")
        .with("points.allow = ['headshot']")
        .tells("9 2", "hero: headshot (wasted), hero misses, orc misses");
}

#[test]
fn h3_switches_allow_a_save_or_shots_at_those_immune_to_criticals() {
    let resisted = playing("headshot").with("points.called_shot_dc = 15; orc.saves.fort = 5");
    resisted.tells("10 10", "hero: headshot (wasted), orc saves, hero hits orc 6");
    resisted.tells("10 9 1d3=1", "hero: headshot, orc fails, orc stunned, hero hits orc 6");
    let ooze = playing("headshot; blinding-blow; nerve-strike").with("orc.immune = ['critical']");
    ooze.tells("10", "hero hits orc 6");
    ooze.with("points.called_shots_on_all = true").tells("10 1d3=1", "hero: headshot, orc stunned, hero hits orc 6");
}

#[test]
fn h4_a_point_raises_a_spells_dc_for_all_its_targets() {
    let spell = "imp = {}; hero.abilities.zap = { spell_level = 1, damage = 3, save = 'will', dc = 10, targets = 2 }";
    let caster = playing("spell-dc").with(spell);
    let cast = |game: &Game, dice, story| game.tells(dice, &format!("hero uses zap, hero: spell-dc{story}"));
    cast(&caster, "19 19", ", orc fails, orc takes 3, imp fails, imp takes 3").with_rolls("19 v 30, 19 v 30");
    cast(&caster.with("points.dc_for_all = false"), "19 19", ", orc fails, orc takes 3, imp saves");
    cast(&caster, "9 20", " (wasted), orc fails, orc takes 3, imp saves");
    let no_spell = playing("spell-dc").with("hero.abilities.roar = { damage = 3, save = 'will', dc = 10 }");
    no_spell.tells("19", "hero uses roar, orc saves");
}

#[test]
fn h5_an_extra_turn_is_a_whole_one_just_before_an_enemys() {
    let quick = playing("extra-turn").with("hero.attacks = ['2 fists +5 (6)']").orc_dealing(4).orc_first();
    quick.tells("2 2 2 2 2", "hero: extra-turn, hero misses, hero misses, orc misses, hero misses, hero misses");
    quick.with("orc.hp = 6").tells("10", "hero: extra-turn, hero hits orc 6, orc dead");
}

#[test]
fn h5_an_extra_turn_ticks_no_duration_and_resets_no_limit() {
    let blessed = playing("extra-turn; boost if natural == 3").with("points.start = 5; imp = {}");
    let blessed = blessed.with("hero.abilities.bless = { modifiers.attack = 2, duration = 1, uses = 1 }");
    let story = "hero uses bless, hero: extra-turn, hero misses | hero misses, hero: extra-turn, hero misses";
    blessed.rounds(2).tells("3 2 2", story).with_rolls("10 v 15, 7 v 15, 7 v 15");
}

#[test]
fn h6_a_guard_adds_to_ac_for_one_attack_and_its_confirmation() {
    let guard = playing("guard if gain > 0").facing(4).with("orc.attacks = ['2 fists +5 (4)']");
    guard.tells("9 10", "orc misses, hero: guard, orc misses").with_rolls("14 v 15, 15 v 35");
    guard.tells("10 10", "hero: guard, orc misses, orc hits hero 4");
    guard.tells("20 10 2", "orc crits hero 8, orc misses").leaving(1);
    guard
        .playing("guard")
        .tells("20 19 2", "hero: guard, orc hits hero 4, orc misses")
        .with_rolls("25 v 35, 24 v 35, 7 v 15");
}

#[test]
fn h6_a_switch_makes_it_last_until_the_holders_next_turn() {
    let guard = playing("guard").facing(4).with("orc.attacks = ['2 fists +5 (4)']; points.guard_lasts = 'round'");
    let story = "hero: guard, orc misses, orc misses | orc hits hero 4, orc misses";
    guard.rounds(2).tells("10 10 10 2", story).with_rolls("15 v 35, 15 v 35, 15 v 15, 7 v 15");
}

#[test]
fn h7_a_save_that_did_not_need_the_point_leaves_no_effect_at_all() {
    let half = zapped("boost", "on_save = 'half'");
    half.tells("15", "orc uses zap, hero: boost, hero saves");
    half.tells("14", "orc uses zap, hero: boost, hero saves, hero takes 4");
    half.with("points.riders = false").tells("15", "orc uses zap, hero: boost (wasted), hero saves, hero takes 4");
    zapped("boost", "on_save = 'partial'").tells("15", "orc uses zap, hero: boost, hero saves");
    zapped("boost", "on_save = 'negates'").tells("15", "orc uses zap, hero: boost (wasted), hero saves");
}

#[test]
fn h8_a_point_turns_death_by_damage_a_save_or_bleeding_into_stable_at_minus_1() {
    let cheat = playing("cheat-death");
    assert!(!cheat.facing(40).tells("10", "orc hits hero 40, hero: cheat-death, hero stable").outcome.died);
    cheat.with("hero.hp = 99").facing(50).tells("10 2", "orc hits hero 50, hero fails, hero: cheat-death, hero stable");
    cheat.facing(29).tells("10 5/10", "orc hits hero 29, hero dying, hero at -10, hero: cheat-death, hero stable");
    cheat.facing(25).tells("10 0/10", "orc hits hero 25, hero dying, hero stable").leaving(1);
    let healed = cheat.with("ally.abilities.cure.heal = 3; orc.target = 'first'").facing(40).orc_first();
    healed.tells("10", "orc hits hero 40, hero: cheat-death, hero stable, ally uses cure, hero at 2, hero awake");
}

#[test]
fn h8_cheating_death_counts_toward_once_a_round() {
    let spent = playing("boost; cheat-death").with("points.start = 2").orc_dealing(40);
    spent.tells("2 10", "hero: boost, hero hits orc 6, orc hits hero 40, hero dead");
    let story = "hero: boost, hero hits orc 6, orc hits hero 40, hero: cheat-death, hero stable";
    spent.with("points.cheat_death_limited = false").tells("2 10", story);
}

#[test]
fn h9_nobody_moves_for_an_ability_that_will_not_be_paid_for() {
    let archer = "hero.attacks = [{ line = 'bow +5 (6)', range = 60 }]; scenes = [{ distance = 20 }]";
    let grab = playing("story").with(archer).with("hero.abilities.grab = { cost = 1, range = 5 }");
    grab.tells("", "hero moves 15, hero: story, hero uses grab");
    grab.playing("").tells("2", "hero misses");
    grab.with("points.start = 0").tells("2", "hero misses");
}

#[test]
fn h9_a_story_use_is_an_ability_with_a_cost() {
    let disarm =
        playing("story").with("hero.abilities.disarm = { cost = { hero-points = 1 }, condition = 'limb-useless' }");
    disarm.rounds(2).tells("2", "hero: story, hero uses disarm, orc limb-useless | hero misses").leaving(0);
}
