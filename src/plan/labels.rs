//! The names behind a plan's indices. A tally's lists are in the same order as these.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    /// The party first. Copies are numbered: `ogre 1`, `ogre 2`.
    pub combatants: Vec<CombatantLabel>,
    pub spends: Vec<SpendLabel>,
    pub rules: Vec<RuleLabel>,
    /// One for each repeat of each scene.
    pub scenes: Vec<SceneLabel>,
    /// Points in the party's hands when a trial begins.
    pub points_start: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CombatantLabel {
    pub name: String,
    pub in_party: bool,
}

/// One of a system's spends, in the hands of one side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpendLabel {
    pub system: String,
    pub spend: String,
    pub in_party: bool,
    /// Whether any holder on the side has it in `allow`.
    pub allowed: bool,
}

/// One rule of a policy in use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleLabel {
    pub system: String,
    pub policy: String,
    pub built_in: bool,
    pub in_party: bool,
    /// Its place in the policy, from 1.
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneLabel {
    pub name: String,
    /// As the file spells it: `fight`, `short-rest`.
    pub kind: String,
}
