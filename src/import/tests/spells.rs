//! Lists of spells, in each game's words.

use super::*;

#[test]
fn spell_like_abilities_and_slots_keep_their_uses_and_dcs() {
    let text = pathfinder(
        "Melee bite +2 (1d4)\nSpell-Like Abilities (CL 7th)\nAt will—detect magic, dimension door\n\
         3/day—quickened fireball (DC 15)\nSpells Known (CL 7th)\n2nd (4/day)—hold person (DC 16)\n1st (6/day)—magic missile",
    );
    // Fireball is of level 3, so the DC before the level is 12, and hold person's is 2 above the usual.
    assert_has(
        &text,
        r#"
        caster_level = 7
        spell_dc = 12
        slots = { 2 = 4, 1 = 6 }
        spells = [{ spell = "fireball", action = "free", uses = 3 }, { spell = "hold-person", dc = 16 }, "magic-missile"]
        left_out = ["spells: dimension door"]
        left_out_minor = ["spells: detect magic"]
        "#,
    );
}

#[test]
fn a_d20_spell_is_not_played_as_its_namesake_in_fifth_edition() {
    let text = pathfinder("Melee bite +2 (1d4)\nSpell-Like Abilities (CL 7th)\n1/day—faerie fire, shatter (DC 14)");
    assert_has(&text, "left_out = ['spells: faerie fire, shatter']");
}

#[test]
fn fifth_edition_spells_read_in_both_wordings() {
    let slots = "Spellcasting. It is a 5th-level spellcaster (spell save DC 14, +6 to hit with spell attacks).\n\
        Cantrips (at will): fire bolt, light\n3rd level (2 slots): fireball";
    let wanted =
        "caster_level = 5\nspell_dc = 14\nspell_attack = 6\nslots = { 3 = 2 }\nspells = ['fireball', 'fire-bolt']";
    assert_has(&fifth(slots), wanted);
    let daily = "Actions\nSpellcasting. It casts one of the following spells (spell save DC 13):\n\
        2/Day Each: Hold Person, Cone of Cold\nBonus Actions\nBlessing (1/Day). It casts Bless, using Wisdom.";
    let wanted = "spell_dc = 13\nspells = [{ spell = 'bless', action = 'free', uses = 1 }, \
        { spell = 'cone-of-cold', uses = 2 }, { spell = 'hold-person', uses = 2 }]";
    assert_has(&fifth(daily), wanted);
}

#[test]
fn an_obsidian_note_gives_its_spells_and_may_leave_colons_unquoted() {
    let note = "```statblock\nname: Mire Thing\nAC: 15, touch 9\nHP: 30\nHP_extra: fast healing 2\nCMB: 4\n\
        melee: bite +1 (1d4 plus poison)\nspecial_abilities:\n  - name: Poison (Ex)\n    \
        desc: Fen Drool: injury; save Fort DC 13; frequency 1/minute; effect 1d2 Con; cure 1 save.\n\
        spells_prepared:\n  - name:\n    desc: (CL 5)\n  - name: 3rd\n    desc: 2xfireball (DC17)\n```";
    assert_has(note, "fast_healing = 2\ncaster_level = 5\nspell_dc = 14\nspells = [{ spell = 'fireball', uses = 2 }]");
    assert_eq!(foes(&read(note))["mire-thing"]["attacks"][0]["on_hit"][0]["dc"].as_integer(), Some(13));
}

#[test]
fn a_spell_does_not_crowd_out_a_far_better_attack() {
    let text = pathfinder("Melee 4 slams +20 (3d6+10)\nSpell-Like Abilities (CL 9th)\n3/day—magic missile");
    assert_has(&text, "spells = [{ spell = 'magic-missile', when = 'round == 1 and gap > 0', uses = 3 }]");
}

#[test]
fn bare_names_of_spells_are_each_cast_once() {
    let sheet = |spells: &str| format!("Name,AC,HP,Fort,Spells\nMire Thing,9,9,1,\"{spells}\"");
    assert_has(
        &sheet("Fireball, magic missile (3), rope trick"),
        "spells = [{ spell = 'fireball', uses = 1 }, { spell = 'magic-missile', uses = 3 }]
        left_out = ['spells: rope trick']",
    );
    assert!(read(&sheet("fireball")).to_string().contains("nothing says how often it casts fireball"));
    let feat = pathfinder("Feats Quicken Spell-Like Ability (fireball)");
    assert_eq!(foes(&read(&feat))["mire-thing"].get("spells"), None);
    assert_has(&sheet("as a druid"), "left_out = ['spells']");
}
