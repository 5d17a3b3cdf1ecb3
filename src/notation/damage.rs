//! Damage and what it is made of: `2d6+4 slashing plus 1d6 fire`.

use std::fmt;
use std::ops::BitOr;

use super::{Dice, Word, words};

words! {
    Energy {
        Acid = "acid", Cold = "cold", Electricity = "electricity", Fire = "fire", Force = "force", Holy = "holy",
        Lightning = "lightning", Necrotic = "necrotic", Negative = "negative", Poison = "poison",
        Positive = "positive", Psychic = "psychic", Radiant = "radiant", Sonic = "sonic", Thunder = "thunder",
        Unholy = "unholy", Bludgeoning = "bludgeoning", Piercing = "piercing", Slashing = "slashing",
    }
}

words! {
    /// What a blow can count as, against damage reduction and regeneration.
    Material {
        Bludgeoning = "bludgeoning", Piercing = "piercing", Slashing = "slashing", Silver = "silver",
        ColdIron = "cold-iron", Adamantine = "adamantine", Wood = "wood", Good = "good", Evil = "evil",
        Lawful = "lawful", Chaotic = "chaotic", GhostTouch = "ghost-touch", Magic = "magic",
    }
}

/// The kinds of damage that weapons deal.
const PHYSICAL: [(Energy, Material); 3] = [
    (Energy::Bludgeoning, Material::Bludgeoning),
    (Energy::Piercing, Material::Piercing),
    (Energy::Slashing, Material::Slashing),
];

impl Energy {
    pub fn is_physical(self) -> bool {
        self.material().is_some()
    }

    /// The same for each game's word for one energy.
    pub fn canonical(self) -> Self {
        match self {
            Self::Lightning => Self::Electricity,
            Self::Thunder => Self::Sonic,
            other => other,
        }
    }

    /// What damage of a physical kind counts as.
    pub fn material(self) -> Option<Material> {
        PHYSICAL.iter().find(|(energy, _)| *energy == self).map(|(_, material)| *material)
    }
}

/// A set, in which a material's bit is its place among the words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Materials(pub u16);

impl Materials {
    pub const fn of(material: Material) -> Self {
        Self(1 << material as u16)
    }

    pub const fn has(self, material: Material) -> bool {
        self.includes(Self::of(material))
    }

    pub const fn includes(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn iter(self) -> impl Iterator<Item = Material> {
        Material::ALL.iter().copied().filter(move |material| self.has(*material))
    }

    /// Its physical kinds of damage.
    pub fn kinds(self) -> impl Iterator<Item = Energy> {
        PHYSICAL.into_iter().filter(move |(_, material)| self.has(*material)).map(|(energy, _)| energy)
    }

    pub fn has_kind(self) -> bool {
        self.kinds().next().is_some()
    }

    pub fn without_kinds(self) -> Self {
        self.iter().filter(|material| !Self::of(*material).has_kind()).collect()
    }
}

impl BitOr for Materials {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Material> for Materials {
    fn from_iter<I: IntoIterator<Item = Material>>(materials: I) -> Self {
        materials.into_iter().map(Self::of).fold(Self::default(), BitOr::bitor)
    }
}

/// Dice that a critical does not multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct ExtraDice {
    pub dice: Dice,
    pub energy: Option<Energy>,
}

/// Dice, and the words after them. They name an energy or physical kinds, and never both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DamagePart {
    pub dice: Dice,
    pub energy: Option<Energy>,
    pub kinds: Materials,
}

/// The value of a `damage` key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Damage {
    pub main: DamagePart,
    pub plus: Vec<DamagePart>,
}

impl DamagePart {
    /// The same dice, of the energy or the kind that is given, if one is.
    pub fn of_energy(self, given: Option<Energy>) -> Self {
        let Some(energy) = given else { return self };
        let kinds: Materials = energy.material().into_iter().collect();
        Self { energy: given.filter(|_| !energy.is_physical()), kinds, ..self }
    }
}

impl From<DamagePart> for ExtraDice {
    fn from(part: DamagePart) -> Self {
        Self { dice: part.dice, energy: part.energy }
    }
}

impl fmt::Display for ExtraDice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.dice)?;
        self.energy.map_or(Ok(()), |energy| write!(out, " {}", energy.word()))
    }
}

impl fmt::Display for DamagePart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<&str> = self.energy.into_iter().chain(self.kinds.kinds()).map(Energy::word).collect();
        write!(out, "{}{}{}", self.dice, if words.is_empty() { "" } else { " " }, words.join(" and "))
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.main)?;
        self.plus.iter().try_for_each(|part| write!(out, " plus {part}"))
    }
}
