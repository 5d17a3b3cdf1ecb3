//! Attacks as stat blocks print them: `+1 greataxe +12/+7 (1d12+7/x3 plus 1d6 fire)`.

use super::{Dice, NotationError, words};

words! {
    Energy {
        Acid = "acid", Cold = "cold", Electricity = "electricity", Fire = "fire", Force = "force", Holy = "holy",
        Lightning = "lightning", Necrotic = "necrotic", Negative = "negative", Poison = "poison",
        Positive = "positive", Psychic = "psychic", Radiant = "radiant", Sonic = "sonic", Thunder = "thunder",
        Unholy = "unholy",
    }
}

/// Dice that a critical does not multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct ExtraDice {
    pub dice: Dice,
    pub energy: Option<Energy>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AttackLine {
    pub name: String,
    /// How many times the whole list of bonuses is rolled: the 2 of `2 claws`.
    pub count: u32,
    /// The weapon's enhancement, which the bonuses and the damage already include.
    pub magic: i32,
    /// One for each iterative attack; never empty.
    pub bonuses: Vec<i32>,
    pub touch: bool,
    pub damage: Dice,
    /// Set where the whole blow is energy: `(2d6 fire)`.
    pub energy: Option<Energy>,
    /// The lowest natural roll that threatens.
    pub threat: i32,
    pub multiplier: i32,
    pub plus: Vec<ExtraDice>,
}

impl AttackLine {
    pub fn parse(_text: &str) -> Result<Self, NotationError> {
        todo!()
    }
}

impl ExtraDice {
    /// Reads `2d6` or `1d6 fire`.
    pub fn parse(_text: &str) -> Result<Self, NotationError> {
        todo!()
    }
}
