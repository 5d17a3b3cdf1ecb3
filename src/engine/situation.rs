//! What a moment is about, and what spends at it have changed.

use super::damage::MOST_DAMAGE;
use super::dice::Hand;
use super::fighter::Seat;
use crate::plan::{AbilityPlan, Occasion, Swing, Throw};
use crate::scenario::system::{Moment, RollKind};

#[derive(Clone, Copy)]
pub struct Situation<'p> {
    /// For a roll, `OwnRoll` stands for all four ways of being asked about it.
    pub moment: Moment,
    /// These describe the roll, or at `Cast` the first target's save.
    pub kind: RollKind,
    pub roller: Seat,
    pub throw: Throw,
    /// The roller's opponent, or at a moment that is no roll, the enemy concerned.
    pub other: Option<Seat>,
    pub belief: Belief,
    pub stake: Stake<'p>,
    pub decisive: bool,
    pub disabling: bool,
    pub against_spell: bool,
    /// A passed save still leaves something to suffer.
    pub has_partial_effect: bool,
    pub rerolled: bool,
    pub taken: bool,
    /// The attack cannot be dodged.
    pub feinted: bool,
    /// The roll succeeded and came to nothing, as a blinded attacker's can.
    pub foiled: bool,
    pub skill: Option<usize>,
    /// Where this roll's spends start among the purchases.
    pub first_purchase: usize,
    /// Where spends got their dice before this roll was put to the table.
    pub outer_spare: Hand,
    /// Bonuses that also count for the confirmation (G2).
    pub carried_bonus: i32,
    pub confirmation: Option<Throw>,
    pub ability: Option<&'p AbilityPlan>,
    pub targets: u32,
    pub carry: bool,
    pub changes: Changes,
}

/// How far off a player is about the target number (G5).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Belief {
    Known,
    /// By the error drawn for the enemy in this roll.
    OfEnemy,
    Off(i32),
}

/// What hangs on a roll.
#[derive(Clone, Copy)]
pub enum Stake<'p> {
    /// This much, on average, to the roller.
    Damage(f64),
    Life,
    /// To the other combatant.
    Blow(&'p Swing),
    Critical(&'p Swing),
}

#[derive(Clone, Copy)]
pub struct Changes {
    pub more_multiples: i32,
    pub more_plus_dice: i32,
    pub more_damage: i32,
    /// What is left of the damage after multipliers that are not whole multiples.
    pub share: f32,
    pub avoids_effect: bool,
    pub no_critical: bool,
    pub dc_for_all: i32,
    pub dc_for_first: i32,
    pub caster_levels: i32,
    /// The yes that the moment was asking for: keep the spell, use the ability, survive, act.
    pub goes_ahead: bool,
}

impl Changes {
    pub const NONE: Self = Self {
        more_multiples: 0,
        more_plus_dice: 0,
        more_damage: 0,
        share: 1.0,
        avoids_effect: false,
        no_critical: false,
        dc_for_all: 0,
        dc_for_first: 0,
        caster_levels: 0,
        goes_ahead: false,
    };

    /// Takes over what was done to a blow's damage.
    pub fn add(&mut self, other: &Self) {
        self.more_multiples += other.more_multiples;
        self.more_plus_dice += other.more_plus_dice;
        self.more_damage += other.more_damage;
        self.share *= other.share;
    }

    /// For damage that is rolled once, whatever its multiple.
    #[inline(always)]
    pub fn applied_to(&self, damage: i32) -> i32 {
        self.finish(i64::from(damage.max(0)) * i64::from(1 + self.more_multiples))
    }

    /// The last steps of any damage: a share of it, rounded down, and then what is added.
    #[inline(always)]
    pub fn finish(&self, damage: i64) -> i32 {
        let shared =
            if self.share == 1.0 { damage } else { (damage as f64 * f64::from(self.share) * (1.0 + 1e-6)) as i64 };
        shared.saturating_add(self.more_damage.into()).clamp(0, MOST_DAMAGE) as i32
    }
}

impl Situation<'_> {
    #[inline(always)]
    pub const fn at(moment: Moment) -> Self {
        Self { moment, ..Self::roll(RollKind::Check, 0, None, Throw::new(0, 0, 0, false)) }
    }

    #[inline(always)]
    pub const fn roll(kind: RollKind, roller: Seat, other: Option<Seat>, throw: Throw) -> Self {
        Self {
            moment: Moment::OwnRoll,
            kind,
            roller,
            throw,
            other,
            belief: Belief::OfEnemy,
            stake: Stake::Damage(0.0),
            decisive: false,
            disabling: false,
            against_spell: false,
            has_partial_effect: false,
            rerolled: false,
            taken: false,
            feinted: false,
            foiled: false,
            skill: None,
            first_purchase: 0,
            outer_spare: Hand::new(0),
            carried_bonus: 0,
            confirmation: None,
            ability: None,
            targets: 0,
            carry: false,
            changes: Changes::NONE,
        }
    }

    /// Whether `roller` and `throw` mean anything.
    #[inline(always)]
    pub fn has_roll(&self) -> bool {
        self.moment <= Moment::Cast
    }

    #[inline(always)]
    pub fn occasion(&self, asked_as: Moment) -> Occasion {
        Occasion::roll(asked_as, self.kind)
    }

    pub fn succeeded(&self) -> bool {
        self.throw.succeeds() && !self.foiled
    }
}
