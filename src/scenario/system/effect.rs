//! What a spend or an earning does. In a file, an effect is a table with one verb, its options, and perhaps an `if`.

use super::Moment;
use crate::notation::{Expression, words};
use crate::scenario::{Borrowed, Condition, Save, Stat};

#[derive(Clone, Debug)]
pub struct Effect {
    /// `if`. Unlike a policy it may read the truth, and roll dice.
    pub condition: Option<Expression>,
    pub verb: Verb,
    /// Who gets what `earn`, `heal`, `cure`, `grant` or `modify` gives.
    pub to: Receiver,
}

/// `E` is an amount: text here, and a formula once planned. Where `rounds` is absent, the rest of the fight is meant.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Verb<E = Expression> {
    /// `add = N`: to the roll.
    Add(E),
    /// `raise_target = N`: to the number needed, for this roll and its confirmation.
    RaiseTarget(E),
    /// `reroll = "replace"`
    Reroll(Reroll),
    /// `set_die = N`: the die counts as N, and cannot be rerolled.
    SetDie(E),
    /// `force = "success"` or `"failure"`
    Force(Forced),
    /// `dodge = "higher"`, `"replace"` or a parameter's name: roll d20 + AC - 10 for the number needed.
    Dodge(E),

    /// `multiply_damage = N, plus_dice = false`: adds to a critical's multiplier.
    MultiplyDamage { times: E, plus_dice: E },
    /// `add_damage = N`
    AddDamage(E),
    /// `inflict = "stunned", rounds = N, dc = N, save = "fort"`: on the one hit. A `dc` of 0, the default, is no save.
    Inflict { condition: Condition, rounds: Option<E>, dc: E, save: Save },
    /// `avoid_effect = true`: a passed save leaves no half or partial effect.
    AvoidEffect,

    /// `cancel_critical = true`
    CancelCritical,
    /// `add_dc = N, all_targets = true`
    AddDc { amount: E, all_targets: E },
    /// `add_caster_level = N`
    AddCasterLevel(E),
    /// `keep_use = true`: the spell just cast is not used up.
    KeepUse,
    /// `use_ability = true`: the ability with a `cost` goes ahead.
    UseAbility,
    /// `survive = true`: at -1 and stable.
    Survive,
    /// `act = true`: the holder takes its part in the surprise round.
    Act,
    /// `budget = "hold"`: one of the budget turn's own actions.
    Budget(BudgetAction),

    /// `earn = N`, which may be negative.
    Earn(E),
    /// `set_points = N`
    SetPoints(E),
    /// `count = "NAME"`: adds 1 to one of the system's counters.
    Count(usize),
    /// `heal = N`
    Heal(E),
    /// `cure = "stunned"`: ends the condition.
    Cure(Condition),
    /// `lose_hp = N`: not damage, and never the last hit point.
    LoseHp(E),
    /// `lose_vim = N`: never the last.
    LoseVim(E),
    /// `grant = "standard"`
    Grant(Grant),
    /// `restore = "signature", max_rank = N`
    Restore { what: Restore, max_rank: Option<E> },
    /// `modify = "ac", by = N, rounds = N`
    Modify { stat: Stat, by: E, rounds: Option<E> },
    /// `enchant = N`: to hit, damage and `magic` of the holder's magic weapons, for the fight.
    Enchant(E),
    /// `weapon_property = true`: the holder's listed dice join its weapons for the fight.
    WeaponProperty,
    /// `damage_reduction = N, magic = N, rounds = N`. Without `magic`, nothing overcomes it.
    DamageReduction { amount: E, magic: Option<E>, rounds: Option<E> },
    /// `immunity = "fire"`, `"worst"` or a parameter's name, with `rounds = N`.
    /// `worst` is the first condition or energy that the enemies can inflict, or else criticals.
    Immunity { to: E, rounds: Option<E> },
    /// `sure_saves = true, rounds = N`: every save against a spell passes.
    SureSaves { rounds: Option<E> },
    /// `unlock = "feat"`: a feat opens for the fight, an item for one use, and a spell takes effect at once.
    Unlock(Borrowed),
    /// `manifest = true`: uses the ability that helps this check, or the one that opens this fight.
    Manifest,
}

words! {
    Receiver {
        Holder = "self",
        /// The ally who is rolling, or else the worst hurt of the others.
        Ally = "ally",
        /// The one that `target` means.
        Enemy = "enemy",
    }
}

words! {
    Reroll { Replace = "replace", KeepHigher = "keep-higher", KeepLower = "keep-lower" }
}

words! {
    Forced { Success = "success", Failure = "failure" }
}

words! {
    Grant { Turn = "turn", Standard = "standard", Move = "move", Attack = "attack" }
}

words! {
    Restore { Spells = "spells", Reserve = "reserve", Signature = "signature", ShortRest = "short-rest", LongRest = "long-rest" }
}

words! {
    BudgetAction {
        Hold = "hold", Dedicate = "dedicate", Feint = "feint", Overwatch = "overwatch", CoupDeGrace = "coup-de-grace",
    }
}

/// When an effect of a spend on a roll is carried out. At other moments, effects run at once and in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// At once. `gain` is worked out from these.
    Roll,
    /// When everyone has had their say.
    Result,
    /// Like `Result`, and needs no roll.
    Holder,
}

impl<E> Verb<E> {
    pub fn stage(&self) -> Stage {
        match self {
            Self::Add(_)
            | Self::RaiseTarget(_)
            | Self::Reroll(_)
            | Self::SetDie(_)
            | Self::Force(_)
            | Self::Dodge(_) => Stage::Roll,
            Self::MultiplyDamage { .. } | Self::AddDamage(_) | Self::Inflict { .. } | Self::AvoidEffect => {
                Stage::Result
            }
            _ => Stage::Holder,
        }
    }

    /// Whether it means anything at a moment. Each effect of a spend must suit at least one of the spend's moments.
    pub fn suits(&self, moment: Moment) -> bool {
        match self {
            Self::Dodge(_) => moment == Moment::Attacked,
            Self::MultiplyDamage { .. } | Self::AddDamage(_) if moment == Moment::Damaged => true,
            Self::MultiplyDamage { .. } | Self::AddDamage(_) | Self::Inflict { .. } => {
                moment.is_roll() || moment == Moment::Critical
            }
            Self::CancelCritical => moment == Moment::Critical,
            Self::AddDc { .. } | Self::AddCasterLevel(_) => moment == Moment::Cast,
            Self::KeepUse => moment == Moment::AfterCast,
            Self::UseAbility => moment == Moment::Ability,
            Self::Survive => moment == Moment::WouldDie,
            Self::Act => moment == Moment::Surprised,
            Self::Budget(_) => matches!(moment, Moment::TurnStart | Moment::BeforeAction),
            Self::Manifest => matches!(moment, Moment::OwnRoll | Moment::FightStart),
            Self::Grant(_)
            | Self::Cure(_)
            | Self::Modify { .. }
            | Self::Enchant(_)
            | Self::WeaponProperty
            | Self::DamageReduction { .. }
            | Self::Immunity { .. }
            | Self::SureSaves { .. }
            | Self::Unlock(_) => !moment.is_between_scenes(),
            _ => self.stage() == Stage::Holder || moment.is_roll(),
        }
    }
}
