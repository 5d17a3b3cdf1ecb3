//! What is counted. Two variants with equal tallies played the same trials in the same way.

use serde::{Deserialize, Serialize};

use super::Histogram;
use crate::plan::Labels;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub trials: u64,
    pub wins: u64,
    pub clean_wins: u64,
    pub draws: u64,
    /// Trials in which any party member died.
    pub deaths: u64,
    /// Trials in which any party member went down.
    pub downs: u64,
    /// Trials in which a turn ran into the cap on steps.
    pub capped: u64,
    /// The d20s rolled, by both sides.
    pub d20s: u64,
    /// These seven hold one value for each trial, summed over the party.
    pub rounds: Histogram,
    pub damage_dealt: Histogram,
    pub damage_taken: Histogram,
    pub hp_left: Histogram,
    pub points_spent: Histogram,
    pub points_wasted: Histogram,
    pub points_left: Histogram,
    /// The party's points over all trials: start + earned = spent + lost + left.
    pub points_earned: u64,
    pub points_lost: u64,
    /// The lowest trial number of each kind.
    pub first_win: Option<u64>,
    pub first_loss: Option<u64>,
    pub first_death: Option<u64>,
    pub combatants: Vec<CombatantTally>,
    pub spends: Vec<SpendTally>,
    /// How often each rule fired.
    pub rules: Vec<u64>,
    pub scenes: Vec<SceneTally>,
}

/// A party member appears once in each trial. A foe is a fresh one in each fight, so it appears once in each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CombatantTally {
    /// These four hold one value for each appearance.
    pub damage_dealt: Histogram,
    pub damage_taken: Histogram,
    pub hp_left: Histogram,
    pub points_spent: Histogram,
    /// One value for each attack roll, a miss being 0.
    pub attack_damage: Histogram,
    pub hits: u64,
    pub criticals: u64,
    pub saves: u64,
    pub saves_passed: u64,
    /// Appearances in which it went down.
    pub downs: u64,
    pub deaths: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpendTally {
    /// Trials in which it was at some moment legal and affordable.
    pub trials_possible: u64,
    /// Trials in which it was taken.
    pub trials_taken: u64,
    pub taken: u64,
    /// Times that it was taken and did not help.
    pub wasted: u64,
    pub points_paid: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneTally {
    pub reached: u64,
    /// A failed check with `on_fail = "continue"` is not passed, though the trial goes on.
    pub passed: u64,
    /// The party's, after the scene, summed over the trials that reached it.
    pub hp_left: u128,
    pub points_left: u128,
}

impl Tally {
    pub fn new(labels: &Labels) -> Self {
        Self {
            combatants: vec![CombatantTally::default(); labels.combatants.len()],
            spends: vec![SpendTally::default(); labels.spends.len()],
            rules: vec![0; labels.rules.len()],
            scenes: vec![SceneTally::default(); labels.scenes.len()],
            ..Self::default()
        }
    }

    /// Adds the trials of another tally of the same plan.
    pub fn merge(&mut self, other: &Self) {
        macro_rules! add {
            ($into:expr, $from:expr; $($count:ident)*; $($histogram:ident)*) => {{
                $($into.$count += $from.$count;)*
                $($into.$histogram.merge(&$from.$histogram);)*
            }};
        }
        add!(self, other; trials wins clean_wins draws deaths downs capped d20s points_earned points_lost;
            rounds damage_dealt damage_taken hp_left points_spent points_wasted points_left);
        for (mine, theirs) in self.combatants.iter_mut().zip(&other.combatants) {
            add!(mine, theirs; hits criticals saves saves_passed downs deaths;
                damage_dealt damage_taken hp_left points_spent attack_damage);
        }
        for (mine, theirs) in self.spends.iter_mut().zip(&other.spends) {
            add!(mine, theirs; trials_possible trials_taken taken wasted points_paid;);
        }
        for (mine, theirs) in self.scenes.iter_mut().zip(&other.scenes) {
            add!(mine, theirs; reached passed hp_left points_left;);
        }
        self.rules.iter_mut().zip(&other.rules).for_each(|(mine, theirs)| *mine += theirs);
        for (mine, theirs) in [
            (&mut self.first_win, other.first_win),
            (&mut self.first_loss, other.first_loss),
            (&mut self.first_death, other.first_death),
        ] {
            *mine = mine.iter().copied().chain(theirs).min();
        }
    }
}
