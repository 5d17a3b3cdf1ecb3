//! The schema of a combatant, its attacks and its abilities.

use serde_json::Value;

use super::*;
use crate::notation::{AttackLine, Energy};
use crate::scenario::read::combatant::TARGETING;
use crate::scenario::system::Cost;
use crate::scenario::{
    Action, Borrowed, Condition, Immunity, OnSave, Posture, Recharge, Recipients, Reload, Save, Stat,
};

fn bonuses<W: Word>() -> Value {
    table(W::ALL.iter().map(|key| (key.word(), signed(), "")))
}

pub fn combatant() -> Value {
    let level = || whole(0, limits::LEVEL);
    let targeting = either([text_such_as(TARGETING.map(|(word, _)| word)), list(text())]);
    table([
        ("hp", dice(), "Hit points, or dice rolled in each trial"),
        ("ac", signed(), "Armour class"),
        (
            "attacks",
            one_or_more(either([text(), defined("attack")])),
            "A full attack, as in \"longsword +6 (1d8+4/19-20)\"",
        ),
        ("count", whole(0, limits::COMBATANTS_IN_A_FIGHT), "How many there are"),
        ("level", level(), "Drives the point systems, and the default caster level"),
        ("flat_ac", signed(), "AC when flat-footed; ac by default"),
        ("touch_ac", signed(), "AC against touch attacks; ac by default"),
        ("initiative", signed(), "Added to the initiative roll"),
        ("saves", bonuses::<Save>(), "Saving throw bonuses"),
        ("skills", named(signed()), "Skill bonuses by name"),
        ("sneak", dice(), "Sneak attack dice, for every attack"),
        ("abilities", named(defined("ability")), "Spells, Signatures, feats and items, in order of preference"),
        ("slots", named(unsigned()), "Spell slots by level, as in { 3 = 2 }"),
        ("caster_level", level(), "level by default"),
        ("dr", dice(), "Damage reduction, as in 2 or \"10/+1\""),
        ("immune", one_or_more(among(Immunity::all().map(Immunity::word))), "What does not affect it"),
        ("evasion", switch(), "A passed Reflex save for half damage leaves none"),
        ("target", targeting, "Whom it attacks: a word, or names in order of preference"),
        ("finish_downed", switch(), "It attacks enemies who are down"),
        ("speed", feet(), "Feet in one move"),
        ("reach", feet(), "Feet that its melee attacks reach"),
        ("con", unsigned(), "Constitution score"),
        ("luck", unsigned(), "Luck score"),
        ("willpower_score", unsigned(), "Willpower score"),
        ("vim", whole(1, limits::NUMBER), "The wound track of a budget turn"),
        ("reserves", unsigned(), "Reserves, each healing a share of its hit points"),
        ("note_keeper", switch(), "It keeps the table's notes"),
        ("weapon_property", text(), "Dice that a spend can add to its weapons, as in \"1d6 fire\""),
        ("posture", word::<Posture>(), "How it starts a fight"),
        ("drawn", switch(), "It starts a fight with its weapon in hand"),
        ("stealthy", switch(), "It moves slowly, to stay hidden"),
        ("attack_bonus", signed(), "Added to all its attack rolls"),
        ("damage_bonus", signed(), "Added to the damage of its attacks and abilities"),
        ("d20_bonus", signed(), "Added to its d20 rolls"),
        ("hp_scale", number(), "Multiplies its hit points"),
        ("systems", defined("systems"), "Its own settings for a system; a foe holds points only with these"),
        about(),
    ])
}

pub fn attack() -> Value {
    let bonus = whole(-AttackLine::MAX_BONUS, AttackLine::MAX_BONUS);
    table([
        ("line", text(), "The attack as a stat block prints it; the other keys add to it or replace its parts"),
        ("name", text(), "Its name in replays and paths"),
        ("count", whole(1, AttackLine::MAX_COUNT), "How many times it is made"),
        ("bonus", either([one_or_more(bonus), text()]), "The attack bonus, or one for each iterative attack"),
        ("damage", dice(), "Dice, as in \"1d8+4\""),
        ("energy", word::<Energy>(), "The whole blow is of this energy"),
        ("magic", whole(0, AttackLine::MAX_BONUS), "Its enhancement, for damage reduction"),
        ("touch", switch(), "It is rolled against touch_ac"),
        ("threat", either([whole(2, 20), text()]), "The lowest natural roll that threatens a critical"),
        ("multiplier", either([whole(1, limits::MULTIPLIER), text()]), "The critical multiplier"),
        ("plus", one_or_more(dice()), "Dice that a critical does not multiply"),
        ("sneak", dice(), "Sneak attack dice, in place of the combatant's"),
        ("range", whole(1, limits::FEET), "Feet; without it, a melee attack"),
        ("hands", whole(1, 2), "Hands that it takes"),
        ("reload", word::<Reload>(), "How it is reloaded"),
        ("shots", whole(1, limits::NUMBER), "Attacks between reloads"),
    ])
}

pub fn ability() -> Value {
    table([
        ("when", expression(), "It is used only while this holds, as in \"foes >= 2\""),
        ("action", word::<Action>(), "The action that it takes"),
        ("uses", unsigned(), "Uses before it must recharge"),
        ("per", word::<Recharge>(), "When its uses return"),
        ("cost", either([unsigned(), named(unsigned())]), "Points of any system, or a price for each system"),
        ("on", word::<Recipients>(), "Whom it is used on"),
        ("targets", either([whole(1, limits::NUMBER), among(["all"])]), "How many it affects"),
        ("range", feet(), "Feet; without it, it reaches anywhere"),
        ("attack", signed(), "The bonus of its attack roll"),
        ("touch", switch(), "Its attack is rolled against touch_ac"),
        ("save", word::<Save>(), "The save that it allows"),
        ("dc", signed(), "The DC of that save"),
        ("on_save", word::<OnSave>(), "What a passed save leaves"),
        ("damage", dice(), "Dice, as in \"5d6 fire\""),
        ("energy", word::<Energy>(), "The energy of its damage"),
        ("heal", dice(), "Hit points that it restores"),
        ("spends_reserve", switch(), "The one healed spends a Reserve, and gains its worth too"),
        ("per_level", dice(), "Added for each caster level"),
        ("max_caster_level", unsigned(), "The most levels that count for per_level"),
        ("condition", word::<Condition>(), "The condition that it inflicts"),
        ("modifiers", bonuses::<Stat>(), "Bonuses or penalties that it gives"),
        ("duration", dice(), "Rounds; without it, the rest of the fight"),
        ("spell_level", whole(0, limits::SPELL_LEVEL), "Makes it a spell"),
        ("signature", switch(), "It is a Signature"),
        ("rank", unsigned(), "A Signature's rank"),
        ("racial", switch(), "It is a racial Signature"),
        ("between_fights", switch(), "It is also used after a win"),
        ("borrowed", word::<Borrowed>(), "It is locked until a spend opens it"),
        ("helps", named(signed()), "What manifesting it adds to a check, by skill"),
        ("opener", switch(), "It may be manifested as a fight opens"),
        ("strenuous", switch(), "Manifesting it costs more"),
        ("ap", either([unsigned(), word::<Cost>()]), "Its price in a budget turn"),
        ("complex", switch(), "It is a budget turn's one complex action"),
        about(),
    ])
}
