use super::{Game, holding};

fn playing(rules: &str) -> Game {
    holding("action-points", rules)
}

#[test]
fn a1_the_pool_starts_at_5_and_half_the_level() {
    for (level, points) in [(1, 5), (2, 6), (7, 8), (20, 15)] {
        playing("").with(&format!("hero.level = {level}")).tells("2", "hero misses").leaving(points);
    }
}

#[test]
fn a1_a_new_level_adds_to_what_is_left() {
    let rising = playing("").with("hero.level = 3; scenes = [{ kind = 'level-up', repeat = 2 }]");
    rising.tells("", "- / -").with_points("13 20");
    rising.with("points.extra_per_level = 1").tells("", "- / -").with_points("14 22");
    rising.with("points.keep_on_level = false").tells("", "- / -").with_points("0 7 0 7");
    playing("")
        .with("points.start = 1; scenes = [{ kind = 'long-rest' }, { kind = 'new-session' }]")
        .tells("", "- / -")
        .leaving(1);
}

#[test]
fn a2_a_point_adds_a_die_to_an_attack_a_save_or_a_check() {
    playing("boost").tells("6 1d6=4", "hero: boost, hero hits orc 6").leaving(4);
    playing("boost").with("points.die = 8").tells("2 1d8=8", "hero: boost, hero hits orc 6");
    let spell = playing("boost").with("hero.attacks = []; orc.abilities.zap = { damage = 3, save = 'will', dc = 15 }");
    spell.tells("11 1d6=4", "orc uses zap, hero: boost, hero saves");
    playing("boost").with("scenes = [{ kind = 'check', dc = 15 }]").tells("11 1d6=4", "hero: boost, hero passes");
}

#[test]
fn a2_higher_levels_keep_the_highest_of_more_dice() {
    for (level, dice) in [(7, "1d6"), (8, "2d6kh1"), (14, "2d6kh1"), (15, "3d6kh1"), (20, "3d6kh1")] {
        playing("boost")
            .with(&format!("hero.level = {level}"))
            .tells(&format!("6 {dice}=4"), "hero: boost, hero hits orc 6");
    }
    let risen = playing("boost").with("hero.level = 7; scenes = [{ kind = 'level-up' }, {}]");
    risen.tells("6 2d6kh1=4", "- / hero: boost, hero hits orc 6");
}

#[test]
fn a2_nothing_is_spent_when_taking_10_or_20() {
    for take in [10, 20] {
        let careful =
            playing("boost; reroll").with(&format!("scenes = [{{ kind = 'check', dc = 21, take = {take} }}]"));
        careful.tells("", "hero fails").leaving(5);
    }
}

#[test]
fn a3_two_points_reroll_an_own_die_and_are_the_rounds_spend() {
    playing("reroll; boost").tells("2 9", "hero: reroll (wasted), hero misses").leaving(3);
    playing("reroll").with("points.start = 1").tells("2", "hero misses");
}

#[test]
fn a3_switches_allow_rerolling_anothers_die_or_after_the_result() {
    let meddling = playing("reroll-other if gain > 0").facing(4);
    meddling.tells("10", "orc hits hero 4");
    meddling.with("points.reroll_others = true").tells("10 9", "hero: reroll-other, orc misses");
    let helping = playing("reroll-other").with("points.reroll_others = true; ally = {}");
    helping.tells("9 10", "ally: reroll-other, hero hits orc 6");

    let unsure = playing("reroll if short > 0").with("rules.misjudge = 2");
    unsure.tells("2/5 0/5 9", "hero misses");
    unsure.with("points.reroll_timing = 'after-result'").tells("2/5 0/5 9 10", "hero: reroll, hero hits orc 6");
}

#[test]
fn a4_a_class_feature_costs_a_point_rolls_no_die_and_is_the_rounds_spend() {
    let smite = "hero.abilities.smite = { cost = { action-points = 1 }, damage = 3, action = 'free' }";
    let paladin = playing("class-feature; boost").with(smite);
    paladin.tells("9", "hero: class-feature, hero uses smite, orc takes 3, hero misses").leaving(4);
    paladin.with("points.start = 0").tells("9", "hero misses");
    let after_boost =
        paladin.with("hero.abilities.smite.action = 'standard'; hero.abilities.smite.when = 'self.hp < 20'");
    let extra = after_boost.and("hero-points", "extra-turn if self.hp < 20").orc_dealing(4).with("imp = {}");
    let story = "hero: boost, hero hits orc 6, orc hits hero 4, hero: extra-turn, hero misses";
    extra.tells("9 1d6=1 10 2", story);
}
