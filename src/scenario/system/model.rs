//! A system file as checked text, and one combatant's settings for it.

use std::sync::Arc;

use crate::files::Entry;
use crate::notation::{Expression, Rule, Word, words};
use crate::scenario::hook::{
    Clock, Counter, Earning, Effect, Kind, Meaning, Moment, Names, Parameter, RollKind, Timing, Value,
};
use crate::scenario::terms::Condition;

#[derive(Clone, Debug)]
pub struct System {
    /// Folded; a file's stem by default.
    pub name: String,
    pub about: String,
    /// The file's own, then each common one that it did not declare. A table's entries are named `table.entry`.
    pub parameters: Vec<Parameter>,
    pub pool: Pool,
    /// `[turn] budget = "base"`: the points that each turn starts with. It selects the budget turn, which reads its
    /// prices from the parameters `costs.*`; all of them must be declared.
    pub budget: Option<Expression>,
    pub limits: Vec<Limit>,
    pub counters: Vec<Counter>,
    /// The conditions that its file defines.
    pub(in crate::scenario) conditions: Vec<Condition>,
    /// Their tables, which each scenario reads under its own rules.
    pub(in crate::scenario) condition_tables: Vec<Entry>,
    pub spends: Vec<Spend>,
    /// The spends' names, which are known before any spend is read, so that each can refer to the others.
    pub(super) declared_spends: Vec<String>,
    pub earnings: Vec<Earning>,
    /// Always holds `never`, `eager`, `careful` and `last-ditch`: any that the file lacks is made from its spends.
    pub policies: Vec<Arc<Policy>>,
    /// Whether `careful` is one of those that were made.
    pub careful_is_made: bool,
    /// What can be read in two ways in its file.
    pub warnings: Vec<String>,
    /// The file's text.
    pub source: String,
}

#[derive(Clone, Debug)]
pub struct Pool {
    /// The usual amount in hand when a trial begins. It may roll dice, and may not read the name `start`.
    pub start: Expression,
    /// Where the holder's settings also give a cap, the lower stands.
    pub cap: Option<Expression>,
    pub owner: Owner,
    pub holders: Holders,
    /// How long the starting amount is meant to last, so that `compare` can say when one fight gets all of it.
    pub lasts: Clock,
    /// Whether the foes' pool lasts the adventure. Only for a side's pool.
    pub foes_keep: bool,
    /// The name of one of the system's policies.
    pub foe_policy: Option<String>,
}

words! {
    Owner { Holder = "holder", Side = "side" }
}

words! {
    Holders {
        /// The party, and any foe with its own table for the system.
        Party = "party",
        /// Only combatants with their own table for the system.
        Listed = "listed",
        /// Both sides; a foe with no table of its own plays `never` unless `foe_policy` is set.
        Everyone = "everyone",
    }
}

/// How often the spends that name it may be taken, together. A limit per `fight` binds only inside one.
#[derive(Clone, Debug)]
pub struct Limit {
    pub name: String,
    pub count: Expression,
    pub per: Clock,
}

#[derive(Clone, Debug)]
pub struct Spend {
    /// Folded.
    pub name: String,
    pub about: String,
    /// The id on the rules page, for a built-in.
    pub clause: Option<String>,
    pub kind: Kind,
    /// `moment`: one, or a list.
    pub offers: Vec<Offer>,
    /// All that those can come to, whatever the parameters.
    pub moments: Vec<Moment>,
    /// At a moment of a roll, which rolls. By default all but `dodge_roll`, and at `attacked` only `attack`.
    pub rolls: Vec<RollKind>,
    /// Replaces the system's `timing`: a word, or the name of a parameter that holds one or `"same"`.
    pub timing: Option<Expression>,
    /// 1 by default. It may read `amount`, and must not fall as the amount rises.
    pub cost: Expression,
    /// Present where rules give an AMOUNT: the most that is allowed, which a rule without one gets.
    pub max_amount: Option<Expression>,
    /// Whether it may be taken again on one roll, or at one moment.
    pub repeat: bool,
    /// `limit`: indices into the system's limits.
    pub limits: Vec<usize>,
    /// `limit_if`: the limits bind only where this holds.
    pub limit_if: Option<Expression>,
    /// When it is legal. Like a policy, it sees only what a player would.
    pub requires: Option<Expression>,
    pub effects: Vec<Effect>,
    /// `suggest`: a sensible rule for this spend alone, good at every timing; made from its effects if absent.
    pub suggestion: Rule,
}

/// When a spend is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    At(Moment),
    /// The index of a parameter that holds a moment, or `never`.
    ByParameter(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    pub name: String,
    /// Each names a spend of the system.
    pub rules: Vec<Rule>,
    /// Whether it came with the system, and not from the scenario.
    pub built_in: bool,
    /// Whether it is `expert`, whose rules are only what its player falls back on.
    pub learns: bool,
}

/// One combatant's settings for one system: the system's defaults, under `[systems.NAME]`, under its own table.
#[derive(Clone, Debug)]
pub struct Holding {
    /// An index into the systems in play.
    pub system: usize,
    /// One for each of the system's parameters.
    pub values: Vec<Value>,
    /// Replaces the pool's usual amount. A system that declares the parameter `start` always has one.
    pub start: Option<i32>,
    pub cap: Option<i32>,
    /// `allow`: one for each of the system's spends.
    pub allowed: Vec<bool>,
    /// A foe's is its own table's `policy`, else `foe_policy`, else the pool's `foe_policy`, else `policy`.
    pub policy: Arc<Policy>,
    pub common: Common,
}

/// The parameters that every system has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Common {
    pub timing: Timing,
    pub rescue_natural_one: bool,
    pub carry_to_confirm: bool,
    pub on_confirm: bool,
    pub on_initiative: bool,
    pub keep_better: bool,
    pub while_stunned: bool,
}

words! {
    /// The lines of a budget turn's price list: the parameters `costs.WORD`.
    Cost {
        Attack = "attack", TwoHandedAttack = "two_handed_attack", Dodge = "dodge", ReactionAttack = "reaction_attack",
        Power = "power", Move = "move", StealthFactor = "stealth_factor", Climb = "climb", DrawWeapon = "draw_weapon",
        SheatheWeapon = "sheathe_weapon", DrawItem = "draw_item", DrawStowedItem = "draw_stowed_item", Skill = "skill",
        Feint = "feint", Escape = "escape", Recovery = "recovery", ReloadClip = "reload_clip",
        ReloadComplex = "reload_complex", ReloadCylinder = "reload_cylinder", ReloadBullet = "reload_bullet",
        Door = "door", StandFromProne = "stand_from_prone", StandFromSitting = "stand_from_sitting",
        StandFromKneeling = "stand_from_kneeling", CoupDeGrace = "coup_de_grace", AwarenessCheck = "awareness_check",
        ShiftAwareness = "shift_awareness", Overwatch = "overwatch",
    }
}

impl System {
    /// What its expressions can name.
    pub fn names(&self) -> Names<'_> {
        Names {
            parameters: &self.parameters,
            counters: &self.counters,
            spends: &self.declared_spends,
            conditions: &self.conditions,
            has_pool: true,
            has_budget: self.budget.is_some(),
        }
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names().meaning(name)
    }

    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.names().parameter(name)
    }

    pub fn spend_names(&self) -> Vec<&str> {
        self.declared_spends.iter().map(String::as_str).collect()
    }

    pub fn spend(&self, name: &str) -> Option<usize> {
        self.names().spend(name)
    }

    pub fn spend_named(&self, name: &str) -> Option<&Spend> {
        self.spend(name).map(|at| &self.spends[at])
    }
}

impl Holding {
    /// The word that a `timing`, `dodge` or `immunity` key stands for: a quoted word, or a parameter's value.
    pub fn word<'a>(&'a self, system: &System, expression: &'a Expression) -> Option<&'a str> {
        match expression {
            Expression::Text(word) => Some(word),
            Expression::Name(name) => match &self.values[system.parameter(&name.text)?] {
                Value::Word(word) => Some(word),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether this holder is offered a spend at a moment.
    pub fn is_offered(&self, spend: &Spend, moment: Moment) -> bool {
        spend.offers.iter().any(|offer| match *offer {
            Offer::At(fixed) => fixed == moment,
            Offer::ByParameter(at) => matches!(&self.values[at], Value::Word(word) if word == moment.word()),
        })
    }

    /// When this holder decides on a spend that is made on a roll.
    pub fn timing(&self, system: &System, spend: &Spend) -> Timing {
        let own = spend.timing.as_ref().and_then(|timing| self.word(system, timing));
        own.and_then(Timing::from_word).unwrap_or(self.common.timing)
    }
}
