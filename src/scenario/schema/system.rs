//! The schema of a system file.

use serde_json::{Value, json};

use super::*;
use crate::scenario::system::{
    BudgetAction, Clock, Forced, Grant, Holders, Kind, Moment, Owner, Receiver, Reroll, Restore, RollKind, Timing,
};
use crate::scenario::{Borrowed, Condition, Immunity, Save, Stat};

pub fn of_systems() -> Value {
    let parameter_or_value = either([expression(), defined("parameter")]);
    let keys = vec![
        ("name", text(), "The system's name; the file's name by default"),
        (
            "parameters",
            named(either([parameter_or_value.clone(), named(parameter_or_value)])),
            "Values that a scenario can change",
        ),
        ("pool", defined("pool"), "Who holds points, and how many"),
        ("turn", defined("turn"), "Selects the budget turn"),
        ("limits", named(defined("limit")), "How often spends may be taken"),
        ("counters", named(defined("counter")), "Numbers that each holder keeps"),
        ("spends", named(defined("spend")), "What points buy"),
        ("earnings", list(defined("earning")), "What happens by itself"),
        ("policies", named(defined("policy")), "Ways of spending points"),
        about(),
    ];
    let parameter = table([
        ("value", expression(), "The default"),
        ("kind", word::<Kind>(), "Where the value comes from"),
        ("choices", list(text()), "For a word: all that it may be"),
        ("try", one_or_more(expression()), "What `pointlab rulings` puts in its place"),
        ("min", number(), "For a number: the least"),
        ("max", number(), "For a number: the most"),
        about(),
    ]);
    let pool = table([
        ("start", expression(), "Points in hand when a trial begins"),
        ("cap", expression(), "The most that can be held"),
        ("owner", word::<Owner>(), "Whether each holder has a pool, or a side shares one"),
        ("holders", word::<Holders>(), "Who holds points"),
        ("lasts", word::<Clock>(), "How long the starting amount is meant to last"),
    ]);
    let definitions = json!({
        "parameter": parameter, "pool": pool,
        "turn": table([("budget", expression(), "The points that each turn starts with")]),
        "limit": table([("count", expression(), "Spends allowed; 1 by default"), ("per", word::<Clock>(), "In how long")]),
        "counter": table([("resets", word::<Clock>(), "When it goes back to 0")]),
        "spend": spend(), "earning": earning(), "effect": effect(), "policy": policy(),
    });
    document("pointlab system", keys, definitions)
}

fn rolls() -> Key<'static> {
    ("rolls", one_or_more(word::<RollKind>()), "At a moment of a roll, which rolls")
}

fn effects() -> Key<'static> {
    ("effects", one_or_more(defined("effect")), "What it does, in order")
}

fn spend() -> Value {
    table([
        ("moment", one_or_more(word::<Moment>()), "When it is offered"),
        rolls(),
        ("timing", text_such_as(Timing::ALL.iter().map(|timing| timing.word())), "Replaces the system's timing"),
        ("cost", expression(), "Points paid; 1 by default"),
        ("max_amount", expression(), "Lets rules give an amount, up to this"),
        ("limit", one_or_more(text()), "The limits that it counts toward"),
        ("limit_if", expression(), "The limits bind only where this holds"),
        ("requires", expression(), "When it is legal"),
        effects(),
        ("suggest", text(), "A sensible rule for this spend alone"),
        ("kind", word::<Kind>(), "Where the spend comes from"),
        ("clause", text(), "Its number in your rule text"),
        about(),
    ])
}

fn earning() -> Value {
    table([
        ("on", word::<Moment>(), "When it happens"),
        rolls(),
        ("spends", one_or_more(text()), "At the moment spend, the spends that it follows"),
        ("if", expression(), "It happens only where this holds"),
        effects(),
        about(),
    ])
}

fn effect() -> Value {
    let amount = |key, about| (key, expression(), about);
    let deed = |key, about| (key, json!({ "const": true }), about);
    table([
        amount("if", "The effect happens only where this holds"),
        amount("add", "Adds to the roll"),
        amount("raise_target", "Adds to the number needed"),
        ("reroll", either([word::<Reroll>(), json!({ "const": true })]), "Rolls the die again"),
        amount("set_die", "The die counts as this"),
        ("force", word::<Forced>(), "Settles the roll"),
        ("dodge", text_such_as(["higher", "replace"]), "Rolls d20 + AC - 10 for the number needed"),
        amount("multiply_damage", "Multiplies a hit's damage, as a critical does"),
        amount("plus_dice", "With multiply_damage: plus dice are multiplied too"),
        amount("add_damage", "Adds to a hit's damage"),
        ("inflict", word::<Condition>(), "Puts a condition on the one hit"),
        amount("dc", "With inflict: the DC of a save against it"),
        ("save", word::<Save>(), "With inflict: which save"),
        amount("rounds", "How long it lasts; without it, the rest of the fight"),
        deed("avoid_effect", "A passed save leaves no half or partial effect"),
        deed("cancel_critical", "The critical deals normal damage"),
        amount("add_dc", "Adds to the spell's DC"),
        amount("all_targets", "With add_dc: it counts against every target"),
        amount("add_caster_level", "Adds to the spell's caster level"),
        deed("keep_use", "The spell just cast is not used up"),
        deed("use_ability", "The ability with a cost goes ahead"),
        deed("survive", "The holder is at -1 and stable instead of dead"),
        deed("act", "The holder acts in the surprise round"),
        ("budget", word::<BudgetAction>(), "One of the budget turn's own actions"),
        amount("earn", "Adds points to the pool"),
        amount("set_points", "Sets the pool"),
        ("count", text(), "Adds 1 to a counter"),
        amount("heal", "Restores hit points"),
        ("cure", word::<Condition>(), "Ends a condition"),
        ("to", word::<Receiver>(), "With earn, heal, cure, grant or modify: who gets it"),
        amount("lose_hp", "Takes hit points, but never the last"),
        amount("lose_vim", "Takes Vim, but never the last"),
        ("grant", word::<Grant>(), "Gives an action at once"),
        ("restore", word::<Restore>(), "Gives back something spent"),
        amount("max_rank", "With restore: the highest rank of Signature"),
        ("modify", word::<Stat>(), "Changes one of the holder's numbers for a time"),
        amount("by", "With modify: by how much"),
        amount("enchant", "Adds to the holder's magic weapons for the fight"),
        deed("weapon_property", "The holder's listed dice join its weapons for the fight"),
        amount("damage_reduction", "Gives damage reduction"),
        amount("magic", "With damage_reduction: the enhancement that overcomes it"),
        ("immunity", text_such_as(Immunity::all().map(Immunity::word).chain(["worst"])), "Gives an immunity"),
        deed("sure_saves", "Every save against a spell passes"),
        ("unlock", word::<Borrowed>(), "Opens a borrowed ability"),
        deed("manifest", "Uses the ability that helps this check, or opens this fight"),
    ])
}
