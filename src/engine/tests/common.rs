//! What all systems have in common.

use super::{Game, holding};

fn boosting() -> Game {
    holding("hero-points", "boost").with("points.riders = false")
}

#[test]
fn g1_no_bonus_rescues_a_natural_1_on_an_attack_or_a_save() {
    let spell = boosting().with("hero.attacks = []; orc.abilities.zap = { damage = 3, save = 'will', dc = 15 }");
    boosting().tells("1", "hero: boost (wasted), hero misses");
    spell.tells("1", "orc uses zap, hero: boost (wasted), hero fails, hero takes 3");
    boosting().with("points.rescue_natural_one = true").tells("1", "hero: boost, hero hits orc 6");
    spell.with("points.rescue_natural_one = true").tells("1", "orc uses zap, hero: boost, hero saves");
    boosting().with("scenes = [{ kind = 'check', dc = 15 }]").tells("1", "hero: boost, hero passes");
}

#[test]
fn g1_no_bonus_makes_a_natural_20_but_a_rescued_19_threatens() {
    boosting().with("orc.ac = 50").tells("19", "hero: boost (wasted), hero misses");
    boosting().with("orc.ac = 25").tells("19", "hero: boost, hero hits orc 6");
    boosting()
        .with("orc.ac = 25; hero.attacks = ['sword +5 (6/19-20)']")
        .tells("19 20", "hero: boost, hero crits orc 12");
}

#[test]
fn g2_a_bonus_does_not_count_for_the_confirmation() {
    boosting().tells("20 2", "hero: boost (wasted), hero hits orc 6").with_rolls("45 v 15, 7 v 15");
    let carried = boosting().with("points.carry_to_confirm = true");
    carried.tells("20 2", "hero: boost, hero crits orc 12").with_rolls("45 v 15, 27 v 15");
}

#[test]
fn g2_a_point_may_go_on_a_confirmation_but_not_on_initiative() {
    let on_misses = boosting().playing("boost if short > 0");
    on_misses.tells("20 2", "hero: boost, hero crits orc 12");
    on_misses.with("points.on_confirm = false").tells("20 2", "hero hits orc 6");
    let hasty = boosting().playing("boost if natural == 3").orc_dealing(4).rolling_initiative();
    hasty.tells("3 15 2 2", "orc misses, hero misses").leaving(1);
    hasty.with("points.on_initiative = true").tells("3 15 2 2", "hero: boost, hero misses, orc misses");
}

#[test]
fn g3_a_reroll_replaces_the_die_for_every_purpose_even_when_worse() {
    for system in ["action-points", "willpower"] {
        let reroll = holding(system, "reroll if roll == attack");
        reroll.tells("2 20 10", "hero: reroll, hero crits orc 12");
        reroll.tells("20 10", "hero: reroll (wasted), hero hits orc 6");
        reroll.with("orc.ac = 2").tells("15 1", "hero: reroll (wasted), hero misses");
        reroll.with("points.keep_better = true").tells("15 1", "hero: reroll (wasted), hero hits orc 6");
    }
}

#[test]
fn g3_bonuses_stay_through_a_reroll_and_a_spend_is_taken_once_a_roll() {
    let both = holding("willpower", "boost; reroll").with("points.start = 9; scenes = [{ kind = 'check', dc = 12 }]");
    both.tells("2 8", "hero: boost, hero: reroll, hero passes").with_rolls("12 v 12").leaving(6);
}

#[test]
fn g4_once_a_round_resets_when_the_holders_turn_starts() {
    let eager = holding("hero-points", "guard; boost").with("points.start = 9; orc.attacks = ['2 fists +5 (4)']");
    let story = "hero: guard, orc misses, orc hits hero 4, hero: boost, hero hits orc 6 | \
                 orc hits hero 4, orc hits hero 4, hero: boost, hero hits orc 6";
    eager.orc_first().rounds(2).tells("10 10 2 10 10 2", story).leaving(6);
}

#[test]
fn g4_each_system_has_its_own_limit() {
    let both = holding("action-points", "boost").and("hero-points", "powerful-blow");
    let story = "hero: boost (wasted), hero: powerful-blow, hero hits orc 6, hero misses";
    both.with("points.start = 2; hero.attacks = ['2 fists +5 (6)']").tells("2 1d6=3 2", story).leaving(5);
}

#[test]
fn g5_before_the_result_a_player_acts_on_a_believed_number() {
    // The errors are the hero's and the orc's: 0/5 is -2 and 4/5 is +2.
    let unsure = boosting().playing("boost if short > 0").with("rules.misjudge = 2");
    unsure.tells("2/5 4/5 11", "hero: boost (wasted), hero hits orc 6");
    unsure.tells("2/5 4/5 12", "hero hits orc 6");
    unsure.rounds(2).tells("2/5 0/5 8 7", "hero misses | hero: boost, hero hits orc 6");
    unsure
        .with("points.timing = 'after-result'")
        .rounds(2)
        .tells("2/5 4/5 10 9", "hero hits orc 6 | hero: boost, hero hits orc 6");
    let checks = unsure.with("scenes = [{ kind = 'check', dc = 15, on_fail = 'continue', repeat = 2 }]");
    checks.tells("0/5 13 4/5 16", "hero fails / hero: boost (wasted), hero passes");
}

#[test]
fn g5_gain_is_averaged_over_what_the_player_cannot_know() {
    let exactly = |gain: f64| boosting().playing(&format!("boost if gain > {gain} - 0.001 and gain < {gain} + 0.001"));
    // The AC is believed to be 15, so it is 13 to 17: a total of 15 misses two of those, and a natural 1 always does.
    exactly(0.4).with("rules.misjudge = 2").tells("2/5 2/5 10", "hero: boost (wasted), hero hits orc 6");
    exactly(0.0).with("rules.misjudge = 2").tells("2/5 2/5 1", "hero: boost (wasted), hero misses");
    // Before the roll, it saves the faces from 2 to 9.
    exactly(0.4).with("points.timing = 'before-roll'").tells("15", "hero: boost (wasted), hero hits orc 6");
}

#[test]
fn g5_a_policy_cannot_tell_apart_two_truths_that_look_alike() {
    for rule in ["short > 0", "short >= -1", "gain > 0.3", "gain > 0.7", "chance < 0.5", "loss > 0", "stake > 0.05"] {
        for timing in
            ["before-result", "before-roll"].into_iter().filter(|it| *it != "before-roll" || !rule.contains("short"))
        {
            let unsure = boosting().playing(&format!("boost if {rule}"));
            let unsure = unsure.with(&format!("rules.misjudge = 2; points.timing = '{timing}'"));
            let (low, high) = (unsure.with("orc.ac = 13"), unsure.with("orc.ac = 17"));
            for die in 7..=13 {
                // Both are believed to be 15.
                let spent = |game: &Game, error| game.play(&format!("2/5 {error}/5 {die}")).outcome.points_spent;
                assert_eq!(spent(&low, 4), spent(&high, 0), "`{rule}` {timing} on a {die}");
            }
        }
    }
}

#[test]
fn g5_a_policy_that_reads_what_its_player_cannot_is_refused() {
    for (rule, timing) in [("natural", "before-roll"), ("short", "before-roll"), ("succeeded", "before-result")] {
        let peeking = boosting().playing(&format!("boost if {rule} > 0")).with(&format!("points.timing = '{timing}'"));
        assert!(peeking.plan().err().unwrap().contains(rule));
    }
}

#[test]
fn g5_the_hosts_own_numbers_are_always_known() {
    let dying =
        boosting().playing("boost if short == 1").with("rules.misjudge = 2; rules.preset = 'modern'; hero.hp = 1");
    dying.facing(2).tells("4/5 4/5 10 19", "orc hits hero 2, hero dying, hero: boost, hero stable");
}

#[test]
fn g6_a_point_that_changed_nothing_stays_spent_and_is_wasted() {
    let told = holding("action-points", "boost").rounds(3).tells(
        "10 1d6=6 2 1d6=6 9 1d6=1",
        "hero: boost (wasted), hero hits orc 6 | hero: boost (wasted), hero misses | hero: boost, hero hits orc 6",
    );
    assert_eq!((told.outcome.points_spent, told.outcome.points_wasted, told.outcome.points_left), (3, 2, 2));
}

#[test]
fn g7_a_foe_holds_points_only_with_a_table_of_its_own() {
    let duel = boosting().facing(4);
    duel.tells("2", "orc misses");
    let villain = duel.with("orc.systems.hero-points = {}").tells("2", "orc: boost, orc hits hero 4");
    assert_eq!((villain.outcome.points_spent, villain.outcome.points_left), (0, 1));
}

#[test]
fn g7_the_stunned_spend_only_on_their_own_rolls_and_to_cheat_death() {
    let stunned = holding("hero-points", "guard; extra-turn if self.hp < 20; cheat-death")
        .with("orc.abilities.hex = { condition = 'stunned', action = 'free', uses = 1 }")
        .orc_dealing(15)
        .orc_first()
        .rounds(2);
    let story = "orc uses hex, hero stunned, orc hits hero 15 | orc hits hero 15, hero: cheat-death, hero stable";
    stunned.tells("10 10", story);
    let zapped = stunned.playing("boost").with("orc.abilities.zap = { damage = 3, save = 'will', dc = 15 }").rounds(1);
    zapped.tells("2", "orc uses hex, hero stunned, orc uses zap, hero: boost, hero saves");
}

#[test]
fn g7_the_downed_cannot_help_an_ally() {
    let fallen = holding("action-dice", "assist").with("points.start = 2; ally.hp = 4; orc.target = 'weakest'");
    fallen.orc_dealing(4).orc_first().tells("10 9", "orc hits ally 4, ally down, hero misses");
}

#[test]
fn g8_start_cap_and_allow_apply_to_every_system() {
    for system in ["action-points", "hero-points", "action-dice", "luck", "willpower"] {
        let idle = holding(system, "").with("hero.attacks = []; points.start = 7");
        idle.tells("", "-").leaving(7);
        idle.with("points.cap = 2").tells("", "-").leaving(2);
        idle.with(&format!("ally.systems.{system}.start = 1")).tells("", "-").leaving(8);
    }
    let choosy = holding("action-points", "boost; reroll").with("points.allow = ['reroll']");
    choosy.tells("2 10", "hero: reroll, hero hits orc 6");
}

#[test]
fn g8_an_award_gives_or_takes_points_between_0_and_the_cap() {
    let award = |keys| boosting().with(&format!("ally = {{}}; scenes = [{{ kind = 'award', {keys} }}]"));
    award("points = 2").tells("", "-").leaving(6);
    award("points = 2, who = 'ally'").tells("", "-").leaving(4);
    award("points = -5").tells("", "-").leaving(0);
    award("points = 5").with("points.cap = 3").tells("", "-").leaving(6);
    award("points = 2, system = 'luck'").and("luck", "").tells("", "-").with_points("3").leaving(8);
}

#[test]
fn g4_a_surprise_round_without_a_turn_gives_no_new_spend() {
    let ambushed =
        holding("hero-points", "guard").with("points.start = 9; scenes = [{ surprised = 'party' }]").facing(4);
    ambushed.orc_first().rounds(2).tells("10 10", "hero: guard, orc misses, hero surprised | orc hits hero 4");
}

#[test]
fn g6_a_death_save_raised_to_waking_is_not_wasted() {
    let dying =
        holding("willpower", "boost").with("rules.preset = '4e'; hero.reserves = 1; ally = {}; orc.target = 'first'");
    let wasted = |dice| dying.facing(20).orc_first().play(dice).outcome.points_wasted;
    assert_eq!((wasted("10 16"), wasted("10 15")), (0, 2));
}
