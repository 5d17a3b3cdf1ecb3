//! The host game's switches (`[rules]`), and the presets that set them together.

use crate::notation::words;

words! {
    Preset { D20 = "d20", Modern = "modern", Pathfinder = "pathfinder", Fourth = "4e", Fifth = "5e" }
}

words! {
    Critical { Confirm = "confirm", Maximum = "maximum", DoubleDice = "double-dice" }
}

words! {
    DeadAt { MinusTen = "minus-ten", MinusCon = "minus-con", MinusHalf = "minus-half", Overflow = "overflow" }
}

words! {
    Dying {
        TenPercent = "ten-percent", Fortitude = "fortitude", Constitution = "constitution",
        ThreeFailures = "three-failures", DeathSaves = "death-saves",
    }
}

words! {
    MassiveDamage { Fifty = "fifty", OverCon = "over-con", Off = "off" }
}

/// Each field is the key of the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub preset: Preset,
    pub critical: Critical,
    pub dead_at: DeadAt,
    pub dying: Dying,
    pub massive_damage: MassiveDamage,
    pub dying_at_zero: bool,
    /// Whether a natural 1 fails a save and a natural 20 passes it.
    pub automatic_saves: bool,
    pub minimum_damage: i32,
    pub max_rounds: u32,
    pub misjudge: i32,
    pub flank_chance: f64,
    /// The share of maximum hit points that a Reserve heals.
    pub reserve_share: f64,
    /// Taken off the attack rolls of someone whose only attack entry is on a useless limb.
    pub useless_limb_penalty: i32,
}

impl Rules {
    pub fn of(preset: Preset) -> Self {
        let d20 = Self {
            preset,
            critical: Critical::Confirm,
            dead_at: DeadAt::MinusTen,
            dying: Dying::TenPercent,
            massive_damage: MassiveDamage::Fifty,
            dying_at_zero: false,
            automatic_saves: true,
            minimum_damage: 1,
            max_rounds: 100,
            misjudge: 2,
            flank_chance: 0.5,
            reserve_share: 0.25,
            useless_limb_penalty: 4,
        };
        let later = Self { massive_damage: MassiveDamage::Off, ..d20.clone() };
        match preset {
            Preset::D20 => d20,
            Preset::Modern => Self { dying: Dying::Fortitude, massive_damage: MassiveDamage::OverCon, ..d20 },
            Preset::Pathfinder => Self { dead_at: DeadAt::MinusCon, dying: Dying::Constitution, ..later },
            Preset::Fourth => Self {
                critical: Critical::Maximum,
                dead_at: DeadAt::MinusHalf,
                dying: Dying::ThreeFailures,
                dying_at_zero: true,
                ..later
            },
            Preset::Fifth => Self {
                critical: Critical::DoubleDice,
                dead_at: DeadAt::Overflow,
                dying: Dying::DeathSaves,
                dying_at_zero: true,
                automatic_saves: false,
                minimum_damage: 0,
                ..later
            },
        }
    }
}
