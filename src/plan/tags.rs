//! The things that a combatant can be immune to, as a set: conditions, kinds of damage, and tags.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use crate::notation::{Energy, Word};
use crate::scenario::{Materials, Tag};

/// A condition's place among the plan's.
pub type ConditionNumber = u8;
/// Every plan has this one, since a posture needs it.
pub const PRONE: ConditionNumber = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags(u128);

/// Conditions take the bits below this.
const FIRST_ENERGY: u32 = 64;
const FIRST_TAG: u32 = FIRST_ENERGY + Energy::ALL.len() as u32;
const FIRST_OTHER: u32 = FIRST_TAG + Tag::ALL.len() as u32;

impl Tags {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const CONDITIONS: Self = Self(u64::MAX as u128);
    pub const ENERGIES: Self = Self((1 << FIRST_TAG) - (1 << FIRST_ENERGY));
    pub const CRITICAL: Self = Self::numbered(FIRST_OTHER);
    pub const MASSIVE_DAMAGE: Self = Self::numbered(FIRST_OTHER + 1);

    pub const fn numbered(number: u32) -> Self {
        Self(1 << number)
    }

    /// The numbers of its members, lowest first.
    pub fn numbers(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let number = (self.0 != 0).then(|| self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(number)
        })
    }

    pub const fn condition(condition: ConditionNumber) -> Self {
        Self::numbered(condition as u32)
    }

    /// Its conditions, a bit each.
    pub const fn conditions(self) -> u64 {
        self.0 as u64
    }

    pub fn energy(energy: Option<Energy>) -> Self {
        energy.map_or(Self::NONE, |energy| Self::numbered(FIRST_ENERGY + energy.canonical() as u32))
    }

    pub const fn tag(tag: Tag) -> Self {
        Self::numbered(FIRST_TAG + tag as u32)
    }

    /// The kinds of damage among what a weapon counts as.
    pub fn kinds_of(materials: Materials) -> Self {
        materials.kinds().map(|kind| Self::energy(Some(kind))).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }
}

impl FromIterator<Self> for Tags {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Tags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Tags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
