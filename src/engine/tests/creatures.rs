//! What real creatures have and do: defences, what follows a hit, conditions, traits and companions.

use super::{Game, game, holding};

/// The hero has no attack, and uses this once.
fn casting(keys: &str) -> Game {
    game(&format!("hero.attacks = []; hero.abilities.hex = {{ uses = 1, {keys} }}"))
}

fn wielding(line: &str) -> Game {
    game(&format!("hero.attacks = [{line}]"))
}

#[test]
fn c1_resistance_and_vulnerability_work_on_their_own_part_of_a_blow() {
    let flaming = wielding("'longsword +5 (6 plus 7 fire)'");
    flaming.with("orc.resist.fire = 5").tells("10", "hero hits orc 8");
    flaming.with("orc.resist.fire = 10").tells("10", "hero hits orc 6");
    flaming.with("orc.resist = { fire = 'half', slashing = 'half' }").tells("10", "hero hits orc 6");
    flaming.with("orc.vulnerable = ['fire']").tells("10", "hero hits orc 16");
    flaming.with("orc.vulnerable = ['fire']; rules.preset = '5e'").tells("10", "hero hits orc 20");
    wielding("'brand +5 (6 fire plus 7 fire)'").with("orc.resist.fire = 5").tells("10", "hero hits orc 8");
}

#[test]
fn c1_resistance_comes_after_the_save() {
    let blast = casting("damage = '21 fire', save = 'ref', dc = 11, on_save = 'half'").with("orc.resist.fire = 6");
    blast.tells("11", "hero uses hex, orc saves, orc takes 4");
    blast.tells("10", "hero uses hex, orc fails, orc takes 15");
}

#[test]
fn c1_damage_from_nonmagical_attacks_is_halved_once() {
    let fiend = "orc.dr = 'half/magic'; orc.resist.slashing = 'half'";
    wielding("'longsword +5 (13)'").with(fiend).tells("10", "hero hits orc 6");
    wielding("'+1 mace +5 (13)'").with(fiend).tells("10", "hero hits orc 13");
}

#[test]
fn c2_a_reduction_is_overcome_by_what_a_weapon_counts_as() {
    let hits = |line: &str, keys: &str, damage: i32| {
        wielding(line).with(keys).tells("10", &format!("hero hits orc {damage}"));
    };
    hits("'heavy mace +5 (12)'", "orc.dr = '5/slashing'", 7);
    hits("'claws +5 (12)'", "orc.dr = '5/slashing'", 12);
    hits("'+1 cold iron longsword +5 (12)'", "orc.dr = '10/cold iron and good'", 2);
    hits("{ line = '+1 cold iron longsword +5 (12)', counts_as = ['good'] }", "orc.dr = '10/cold iron and good'", 12);
    hits("'+1 longsword +5 (12)'", "orc.dr = '5/bludgeoning or magic'", 12);
    hits("'+1 longsword +5 (12)'", "orc.dr = ['10/magic', '3/-', '5/silver']", 7);
    hits("'+3 longsword +5 (12)'", "orc.dr = '5/silver'", 7);
    hits("'+3 longsword +5 (12)'", "orc.dr = '5/silver'; rules.preset = 'pathfinder'", 12);
}

#[test]
fn c3_healing_comes_as_a_turn_starts_and_stops_at_the_maximum() {
    game("orc.fast_healing = 4")
        .rounds(3)
        .tells("10 2 2", "hero hits orc 6, orc at 98 | hero misses, orc at 100 | hero misses");
}

#[test]
fn c3_fast_healing_runs_its_course_after_the_only_fight_too() {
    let mended = game("hero.fast_healing = 1; orc.hp = 6").orc_dealing(9).orc_first();
    mended.tells("10 10", "orc hits hero 9, hero at 12, hero hits orc 6, orc dead, hero at 20");
}

#[test]
fn c3_regeneration_skips_a_turn_after_fire_and_otherwise_raises_the_fallen() {
    let troll = "orc.regeneration = '4 (acid or fire)'";
    let torch = wielding("'torch +5 (6 plus 1 fire)'").with(troll);
    torch.rounds(2).tells("10 2", "hero hits orc 7 | hero misses, orc at 97");
    let pack = "orc.hp = 5; imp = {}";
    game(troll).with(pack).tells("10", "hero hits orc 6, orc down, orc at 3, orc awake");
    torch.with(pack).tells("10", "hero hits orc 7, orc dead");
    assert!(game(troll).with("orc.hp = 5").tells("10", "hero hits orc 6, orc down").outcome.won);
}

#[test]
fn c4_a_spell_needs_a_level_check_against_each_resistant_target() {
    let darts =
        casting("spell_level = 1, damage = 5, targets = 2").with("hero.caster_level = 7; orc.sr = 18; imp = {}");
    darts.tells("11", "hero uses hex, hero passes, orc takes 5, imp takes 5").with_rolls("18 v 18");
    darts.tells("10", "hero uses hex, hero fails, imp takes 5");
    darts.with("hero.abilities.hex.ignores_sr = true").tells("", "hero uses hex, orc takes 5, imp takes 5");
    darts.with("hero.traits = [{ name = 'skilled', modifiers.checks = 5 }]").play("10").with_rolls("17 v 18");
    let boosted = darts.and("hero-points", "boost if gain > 0");
    boosted.tells("10", "hero uses hex, hero: boost, hero passes, orc takes 5, imp takes 5");
}

#[test]
fn c5_a_miss_chance_spoils_hits_and_sneak_dice() {
    let blurred = game("orc.miss_chance = 0.2; hero.sneak = 5");
    blurred.tells("10 199999/1000000", "hero misses");
    blurred.tells("10 200000/1000000", "hero hits orc 6");
}

#[test]
fn c5_the_incorporeal_follow_their_preset() {
    let (plain, magic) = (game("orc.incorporeal = true"), wielding("'+1 sword +5 (7)'").with("orc.incorporeal = true"));
    plain.tells("10", "hero hits orc 0");
    magic.tells("10 0/2", "hero hits orc 0");
    magic.tells("10 1/2", "hero hits orc 7");
    magic.with("rules.preset = 'pathfinder'").tells("20", "hero hits orc 3");
    plain.with("rules.preset = '5e'").tells("10", "hero hits orc 3");
    magic.with("rules.preset = '5e'").tells("10", "hero hits orc 7");
    casting("damage = '5 force'").with("orc.incorporeal = true").tells("", "hero uses hex, orc takes 5");
}

#[test]
fn c6_what_follows_a_hit_has_its_own_save_and_needs_a_wound() {
    let claw = |line: &str, entry: &str| {
        game(&format!("hero.attacks = []; orc.attacks = [{{ line = '{line}', on_hit = [{{ {entry} }}] }}]"))
    };
    let stunning = "save = 'fort', dc = 13, condition = 'stunned'";
    let ghoul = claw("claw +5 (4)", stunning);
    ghoul.tells("10 12", "orc hits hero 4, hero fails, hero stunned");
    ghoul.tells("10 13", "orc hits hero 4, hero saves");
    ghoul.tells("9", "orc misses");
    ghoul.and("hero-points", "boost if disabling").tells("10 12", "orc hits hero 4, hero: boost, hero saves");
    ghoul.with("hero.dr = 4").tells("10", "orc hits hero 0");
    claw("claw +5 touch (4)", stunning).with("hero.dr = 4").tells("10 12", "orc hits hero 0, hero fails, hero stunned");
    let wight = claw("claw +5 (4)", "damage = '3 negative', tags = ['energy-drain']");
    wight.with("hero.dr = 4").tells("10", "orc hits hero 0, hero takes 3");
}

#[test]
fn c6_a_blow_that_reduction_stops_carries_no_called_shot() {
    let shot = holding("hero-points", "headshot");
    shot.with("orc.dr = 6").tells("15", "hero: headshot (wasted), hero hits orc 0");
    shot.with("orc.dr = 5").tells("15 1d3=2", "hero: headshot, hero hits orc 1, orc stunned");
}

#[test]
fn c7_an_ability_recharges_after_its_dice_or_on_a_d6() {
    let breathing = |recharge: &str| {
        game(&format!("hero.attacks = []; hero.abilities.hex = {{ damage = 5, recharge = '{recharge}' }}"))
    };
    let breath = "hero uses hex, orc takes 5";
    breathing("1d4").rounds(4).tells("1d4=1 1d4=2 1d4=4", &format!("{breath} | {breath} | - | {breath}"));
    breathing("5-6").rounds(3).tells("3/6 4/6", &format!("{breath} | - | {breath}"));
    breathing("6").rounds(3).tells("4/6 5/6", &format!("{breath} | - | {breath}"));
}

#[test]
fn c8_a_save_is_repeated_at_the_end_of_each_turn_even_a_lost_one() {
    let hold = casting("save = 'will', dc = 11, condition = 'stunned', save_ends = true").orc_dealing(1).rounds(3);
    hold.tells("10 10 11 2", "hero uses hex, orc fails, orc stunned, orc fails | orc saves, orc recovers | orc misses");
    let twice = hold.with("hero.abilities.hex.save_ends = 2").rounds(4);
    let story = "hero uses hex, orc fails, orc stunned, orc saves | orc fails | orc saves | orc saves, orc recovers";
    twice.tells("10 11 10 11 11", story);
}

#[test]
fn c9_ongoing_damage_comes_as_each_turn_starts_and_is_its_causes() {
    let burn = casting("ongoing = '1d6 fire', duration = 2").rounds(3);
    let told = burn.tells("1d6=3 1d6=5", "hero uses hex, orc takes 3 | orc takes 5 | -");
    assert_eq!(told.outcome.damage_dealt, 8);
    burn.with("orc.hp = 3").orc_dealing(1).tells("1d6=3", "hero uses hex, orc takes 3, orc dead");
}

#[test]
fn c10_temporary_hit_points_go_first_and_do_not_add_up() {
    let ward = game("hero.abilities.ward = { on = 'self', temp_hp = '2d6' }").facing(8).rounds(2);
    let told = ward.tells("2d6=10 10 2d6=2 10", "hero uses ward, orc hits hero 8 | hero uses ward, orc hits hero 8");
    assert_eq!(told.outcome.hp_left, 14);
    let shielded = ward.rounds(1).with("hero.hp = 1").play("2d6=8 10").outcome;
    assert_eq!((shielded.hp_left, shielded.downed), (1, false));
}

#[test]
fn c11_haste_adds_an_attack_at_the_highest_bonus() {
    let hasted = wielding("'sword +5/+0 (6)'")
        .with("hero.abilities.haste = { action = 'free', on = 'self', condition = 'hasted' }");
    hasted.orc_dealing(1).play("2 2 2 2").with_rolls("8 v 15, 8 v 15, 3 v 15, 7 v 16");
}

#[test]
fn c11_a_condition_is_what_its_table_says() {
    let under = |keys: &str| {
        let game = casting("condition = 'hexed'").with("orc.attacks = ['club +5/+0 (1)']");
        game.with(&format!("conditions.hexed = {{ {keys} }}"))
    };
    under("modifiers.attack = -2").play("2 2").with_rolls("5 v 15, 0 v 15");
    under("properties = ['one-action']").tells("2", "hero uses hex, orc hexed, orc misses");
    under("properties = ['move-only']").tells("", "hero uses hex, orc hexed");
    assert!(under("properties = ['out']").tells("", "hero uses hex, orc hexed").outcome.won);
    let asleep = under("properties = ['no-actions', 'ends-on-damage']")
        .with("ally.attacks = ['mace +5 (2)']; orc.target = 'first'");
    asleep.tells("10 2 2", "hero uses hex, orc hexed, ally hits orc 2, orc recovers, orc misses, orc misses");
    under("on = 'turn-start', effects = [{ lose_hp = 3 }]")
        .tells("2 2", "hero uses hex, orc hexed, orc at 97, orc misses, orc misses");
}

#[test]
fn c11_a_death_effect_kills_outright_and_can_be_cheated() {
    let doom = game("hero.attacks = []; orc.abilities.doom = { save = 'fort', dc = 11, kill = true }");
    doom.tells("10", "orc uses doom, hero fails, hero dead");
    doom.and("hero-points", "cheat-death").tells("10", "orc uses doom, hero fails, hero: cheat-death, hero stable");
    doom.and("hero-points", "boost if decisive").tells("10", "orc uses doom, hero: boost, hero saves");
}

#[test]
fn c12_a_condition_that_stacks_lasts_until_a_long_rest() {
    let drain = "conditions.drained = { stacks = true, step = 2, modifiers.attack = -1, hp_lost = 3, kills_at = 9 }";
    let bite = |amount: i32| {
        let ability = format!("orc.abilities.bite = {{ condition = 'drained', amount = {amount} }}; orc.hp = 6");
        game(drain).with(&ability).orc_first()
    };
    let twice = bite(3).with("scenes = [{ repeat = 2 }]").play("15 15").with_rolls("19 v 15, 17 v 15");
    assert_eq!((twice.outcome.hp_left, twice.outcome.damage_taken), (11, 0));
    let rested = bite(3).with("scenes = [{ kind = 'fight' }, { kind = 'long-rest' }]").play("15");
    assert_eq!(rested.outcome.hp_left, 20);
    assert!(bite(9).play("").outcome.died);
}

#[test]
fn c12_immunity_to_a_tag_stops_an_effect_but_an_energy_is_no_tag() {
    let proof = "orc.immune = ['mind-affecting']";
    casting("damage = 5, save = 'will', dc = 11, tags = ['mind-affecting']").with(proof).tells("", "hero uses hex");
    casting("damage = '5 psychic'").with(proof).tells("", "hero uses hex, orc takes 5");
    let cloud = casting("damage = '5 poison', condition = 'stunned'").with("orc.immune = ['poison']");
    cloud.tells("", "hero uses hex, orc stunned");
}

#[test]
fn c13_a_trait_acts_on_a_roll_before_anyone_is_asked_or_after_everyone() {
    let keen = game("hero.traits = [{ name = 'keen', on = 'own-roll', rolls = ['attack'], effects = [{ add = 3 }] }]");
    keen.and("hero-points", "boost if gain > 0").tells("7", "hero hits orc 6");
    let stubborn = "orc.traits = [{ name = 'stubborn', on = 'own-roll', rolls = ['save'], counters.used = {}, \
        if = 'not succeeded and used < 1', effects = [{ force = 'success' }, { count = 'used' }] }]";
    let hexes =
        casting("damage = 5, save = 'will', dc = 11").with("hero.abilities.hex.uses = 3").with(stubborn).rounds(3);
    hexes
        .tells("15 2 2", "hero uses hex, orc saves | hero uses hex, orc saves | hero uses hex, orc fails, orc takes 5");
}

#[test]
fn c13_a_trait_uses_an_ability_on_the_enemy_of_the_moment() {
    let spiny = "imp = {}; orc.traits = [{ name = 'spines', on = 'was-hit', effects = [{ use = { damage = 2 } }] }]";
    game(spiny).with("ally = {}").tells("10", "hero hits orc 6, orc uses spines, hero takes 2");
    let bursts = "orc.hp = 1; orc.traits = [{ name = 'burst', on = 'down', effects = [{ use = { damage = 2 } }] }]";
    game(bursts).tells("10", "hero hits orc 6, orc dead, orc uses burst, hero takes 2");
}

#[test]
fn c13_what_is_sustained_ends_when_its_user_falls() {
    let grip =
        game("orc.hp = 6; orc.abilities.grip = { condition = 'stunned', sustained = true }; orc.target = 'first'");
    let freed = grip.with("imp = {}; ally.attacks = ['mace +5 (6)']; hero.attacks = []").rounds(2);
    freed.tells("2 10", "ally misses, orc uses grip, hero stunned | ally hits orc 6, orc dead, hero recovers");
}

#[test]
fn c13_traits_that_set_each_other_off_are_cut_short() {
    let echo = "{ name = 'echo', on = 'damaged', effects = [{ use = { damage = 1 } }] }";
    let told = game(&format!("hero.hp = 100; hero.traits = [{echo}]; orc.traits = [{echo}]")).play("10");
    assert_eq!((told.outcome.damage_dealt, told.outcome.damage_taken), (6 + 25, 25));
}

#[test]
fn c14_a_companion_is_no_loss_and_does_not_fight_on_alone() {
    let pet = game("ally.companion = true; hero.attacks = []").orc_dealing(40);
    let lost_pet = pet.with("orc.target = ['ally']").tells("10", "orc hits ally 40, ally dead").outcome;
    assert_eq!((lost_pet.died, lost_pet.downed, lost_pet.hp_left, lost_pet.damage_taken), (false, false, 20, 0));
    let lost_hero = pet.with("orc.target = ['hero']").rounds(2).tells("10", "orc hits hero 40, hero dead").outcome;
    assert!(!lost_hero.won && !lost_hero.drawn);
}

#[test]
fn c14_a_summoned_creature_fights_for_its_duration() {
    let call =
        casting("summon = { name = 'wolf', hp = 5, ac = 10, attacks = ['bite +5 (3)'] }, duration = 2").rounds(3);
    let told = call.tells("10 10", "hero uses hex, wolf hits orc 3 | wolf hits orc 3 | -");
    assert_eq!((told.outcome.damage_dealt, told.outcome.died), (6, false));
}

#[test]
fn c15_a_listed_spell_is_not_cast_at_the_immune_or_the_affected() {
    let mage = game("hero.attacks = []; hero.spell_dc = 10; hero.slots = { 1 = 5 }; hero.spells = ['hex']; imp = {}")
        .with("spells.hex = { spell_level = 1, save = 'will', condition = 'stunned' }")
        .with("hero.target = 'first'")
        .rounds(3);
    let story = "hero uses hex, orc fails, orc stunned | hero uses hex, imp fails, imp stunned | -";
    mage.tells("2 2", story).with_rolls("2 v 11, 2 v 11");
    mage.with("orc.immune = ['stunned']").tells("2", "hero uses hex, imp fails, imp stunned | - | -");
}

#[test]
fn c15_spirit_guardians_wounds_once_a_round_and_a_save_halves_each() {
    let priest = game("hero.attacks = []; hero.spell_dc = 10; hero.slots = { 3 = 1 }; rules.preset = '5e'")
        .with("hero.spells = ['spirit-guardians']")
        .rounds(2);
    let story = "hero uses spirit-guardians, orc fails, orc takes 12 | orc saves, orc takes 7";
    priest.tells("3d8=12 2 3d8=14 19", story);
}

#[test]
fn c15_entangle_holds_in_place_but_in_pathfinder() {
    let druid = game("hero.attacks = []; hero.spell_dc = 10; hero.slots = { 1 = 1 }; imp = {}")
        .with("hero.spells = ['entangle']");
    for (preset, held) in [("d20", "restrained"), ("5e", "restrained"), ("pathfinder", "entangled")] {
        let story = format!("hero uses entangle, orc fails, orc {held}, imp saves, orc fails");
        druid.with(&format!("rules.preset = '{preset}'")).tells("2 19 2", &story);
    }
}

#[test]
fn c18_an_exploding_die_may_pass_its_top_face() {
    casting("damage = '1d6!'").tells("1d6!=14", "hero uses hex, orc takes 14");
    wielding("'axe +5 (1d6!)'").with("rules.preset = '4e'").tells("20", "hero crits orc 6");
}
