//! One combatant's state within a trial.

use crate::plan::{CLOSED, Filter, Occasion, Profile, Swing};
use crate::scenario::system::Moment;
use crate::scenario::{DamageReduction, Posture, Side, Stat, Targeting};

/// A place at the table: the party's come first, and last the whole trial. A byte indexes without a bounds check.
pub type Seat = u8;
pub const SEATS: usize = 256;

/// The bits of [`Fighter::flags`].
pub mod flag {
    /// The lowest bit, since it is added to an index into `armor`.
    pub const FLAT_FOOTED: u32 = 1;
    /// Always has more to do on a turn than hit the usual target.
    pub const THINKS: u32 = 1 << 1;
    pub const DOWN: u32 = 1 << 2;
    pub const STUNNED: u32 = 1 << 3;
    pub const BLINDED: u32 = 1 << 4;
    pub const HELPLESS: u32 = 1 << 5;
    pub const LIMB_USELESS: u32 = 1 << 6;
    /// Prone, sitting or kneeling.
    pub const LOW: u32 = 1 << 7;
    /// Prone for a set time, and so unable to stand.
    pub const PINNED: u32 = 1 << 8;
    pub const UNDRAWN: u32 = 1 << 9;
    /// In a fight where distance matters.
    pub const AFAR: u32 = 1 << 10;
    /// Has damage reduction or an immunity to some energy.
    pub const RESISTS: u32 = 1 << 11;
    pub const ENCHANTED: u32 = 1 << 12;
    pub const HAS_PROPERTY: u32 = 1 << 13;
    pub const SURE_SAVES: u32 = 1 << 14;
    pub const FEINTED: u32 = 1 << 15;
    pub const WATCHING: u32 = 1 << 16;
    pub const HAD_SECOND_WIND: u32 = 1 << 17;
    pub const HAS_BEEN_DOWN: u32 = 1 << 18;
    /// Left out of the turn order, having nothing to do on a turn.
    pub const UNLINKED: u32 = 1 << 19;

    pub const HAS_SPENT: u32 = 1 << 20;

    /// Has spends or earnings for when it is damaged, or for when it fells an enemy.
    pub const SOAKS: u32 = 1 << 21;
    pub const COUNTS_KILLS: u32 = 1 << 22;
    /// Has no turn in the surprise round.
    pub const SURPRISED: u32 = 1 << 23;

    pub const CANNOT_ACT: u32 = DOWN | STUNNED | HELPLESS;
    pub const DISABLED: u32 = STUNNED | BLINDED | HELPLESS;
    /// Without these, a turn with an enemy in range is a full attack and nothing else.
    pub const UNUSUAL_TURN: u32 = THINKS | CANNOT_ACT | LIMB_USELESS | LOW | UNDRAWN;
    /// Without these two, an attack is its roll against AC and its damage, and nothing else.
    pub const UNUSUAL_ATTACKER: u32 = BLINDED | LOW | LIMB_USELESS | ENCHANTED | HAS_PROPERTY | FEINTED | COUNTS_KILLS;
    pub const UNUSUAL_TARGET: u32 = RESISTS | LOW | HELPLESS | SOAKS;
    /// Those that lasting effects set.
    pub const LASTING: u32 = DISABLED | LIMB_USELESS | PINNED | RESISTS | ENCHANTED | HAS_PROPERTY | SURE_SAVES;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Standing,
    /// Down, and in no danger.
    Stable,
    Dying,
    /// For a foe: gone.
    Dead,
}

/// What an attack reads comes first, and the size is a power of two so that finding one is a shift.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(256))]
pub struct Fighter<'p> {
    pub hp: i32,
    pub flags: u32,
    /// Ordinary, flat-footed, touch, and flat-footed touch.
    pub armor: [i32; 4],
    /// By [`Stat`], with whatever applies to every d20.
    pub bonuses: [i32; 5],
    pub massive_from: i32,
    pub swings: &'p [Swing],

    pub dealt: u64,
    pub taken: u64,
    pub id: u16,
    pub side: Side,
    pub picks_at_random: bool,
    /// Its neighbours in the turn order, and its own place there.
    pub next: Seat,
    pub previous: Seat,
    pub place: u8,
    /// Its place in its side's list of those standing.
    pub slot: u8,
    /// How far the other side misjudges its numbers (G5).
    pub error: i32,
    pub health: Health,
    pub posture: Posture,
    pub death_saves_passed: u8,
    pub death_saves_failed: u8,
    /// For its own attack rolls, and for those against it.
    pub filters: [&'p Filter; 2],
    /// For the same two: all bits but those of the spends that are sure to be possible then.
    pub uncertain: [u64; 2],
    /// The bits of the spends that it can pay for.
    pub affordable: u64,
    /// The occasions at which one of its rules could fire, or it could earn.
    pub ruled: u64,
    /// With more than this share of its hit points, it has no rule for the start of its turn.
    pub turn_share: f32,

    pub profile: &'p Profile,
    /// A bit for each ability that it may be able to use. Cleared as that is found untrue, and set again by any refill.
    pub usable: u64,
    /// Its modifier on initiative.
    pub initiative: i32,
    pub spent: u64,
    pub max_hp: i32,
    pub vim: i32,
    pub reserves: u32,
    pub immune: u32,
    /// Feet from where the party started.
    pub position: i32,
    /// The time of the turn in which it last reacted from overwatch.
    pub watched_at: u32,
    pub enchantment: i32,
    pub reduction: Option<DamageReduction>,
}

impl<'p> Fighter<'p> {
    pub fn new(profile: &'p Profile, id: usize) -> Self {
        let written = &profile.written;
        let plain_target = matches!(written.target, Targeting::Weakest | Targeting::Random) && !written.finish_downed;
        let thinks =
            !plain_target || profile.budget.is_some() || profile.swings.iter().any(|swing| swing.ammunition.is_some());
        let mut fighter = Self {
            hp: 0,
            flags: if thinks { flag::THINKS } else { 0 },
            armor: [0; 4],
            bonuses: [0; 5],
            massive_from: profile.massive_from,
            swings: &profile.swings,
            dealt: 0,
            taken: 0,
            id: id as u16,
            side: profile.side,
            picks_at_random: written.target == Targeting::Random,
            next: 0,
            previous: 0,
            place: 0,
            slot: 0,
            error: 0,
            health: Health::Standing,
            posture: Posture::Standing,
            death_saves_passed: 0,
            death_saves_failed: 0,
            filters: [&CLOSED; 2],
            uncertain: [u64::MAX; 2],
            affordable: 0,
            ruled: 0,
            turn_share: -1.0,
            profile,
            usable: profile.usable,
            initiative: 0,
            spent: 0,
            max_hp: 0,
            vim: profile.vim,
            reserves: written.reserves,
            immune: 0,
            position: 0,
            watched_at: 0,
            enchantment: 0,
            reduction: None,
        };
        fighter.set_max_hp(written.hp.modifier);
        fighter.derive(std::iter::empty());
        fighter.take_posture();
        fighter.adopt(profile);
        fighter
    }

    /// Takes on the profile of its level.
    pub fn adopt(&mut self, profile: &'p Profile) {
        (self.profile, self.usable) = (profile, profile.usable);
        self.set(flag::SOAKS, profile.station(Occasion::of(Moment::Damaged)).is_used());
        self.set(flag::COUNTS_KILLS, profile.station(Occasion::of(Moment::EnemyFelled)).is_used());
    }

    /// From hit points as written or rolled.
    pub fn set_max_hp(&mut self, unscaled: i32) {
        self.max_hp = ((f64::from(unscaled) * self.profile.written.hp_scale).round() as i32).max(1);
        self.hp = self.max_hp;
    }

    /// As it is when a fight finds it.
    pub fn take_posture(&mut self) {
        self.set_posture(self.profile.written.posture);
        self.set(flag::UNDRAWN, !self.profile.written.drawn);
    }

    pub fn set_posture(&mut self, posture: Posture) {
        self.posture = posture;
        self.set(flag::LOW, posture != Posture::Standing);
    }

    #[inline(always)]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: u32, on: bool) {
        self.flags = if on { self.flags | flags } else { self.flags & !flags };
    }

    #[inline(always)]
    pub fn stands(&self) -> bool {
        !self.has(flag::DOWN)
    }

    pub fn lives(&self) -> bool {
        self.health != Health::Dead
    }

    #[inline(always)]
    pub fn can_act(&self) -> bool {
        !self.has(flag::CANNOT_ACT)
    }

    #[inline(always)]
    pub fn bonus(&self, stat: Stat) -> i32 {
        self.bonuses[stat as usize]
    }

    /// Timed modifiers to damage count only on weapons.
    #[inline(always)]
    pub fn damage_bonus(&self, swing: &Swing) -> i32 {
        if swing.entry.is_some() { self.bonus(Stat::Damage) } else { self.profile.written.damage_bonus }
    }

    #[inline(always)]
    pub fn armor_against(&self, swing: &Swing) -> i32 {
        self.armor[(swing.armor | self.flags & flag::FLAT_FOOTED) as usize & 3]
    }

    /// What is added to each of its d20s: `d20_bonus`, less 2 for each point of Vim under 10 (P4).
    #[inline(always)]
    pub fn every_d20(&self) -> i32 {
        let penalty = if self.profile.vim > 0 { 2 * (10 - self.vim).max(0) } else { 0 };
        self.profile.written.d20_bonus - penalty
    }

    pub fn hp_share(&self) -> f64 {
        f64::from(self.hp.max(0)) / f64::from(self.max_hp)
    }

    /// Hit points as they are reported: none for the dead, and never below 0.
    #[inline(always)]
    pub fn hp_left(&self) -> u64 {
        (self.hp.max(0) * i32::from(self.lives())) as u64
    }
}
