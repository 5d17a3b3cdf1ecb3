//! Everything slow, done once: names become indices, dice become tables, policies become cheap to ask.

mod ability;
mod dice_table;
mod filter;
mod fixed;
mod formula;
mod holding;
mod index;
mod labels;
mod menu;
mod odds;
mod profile;
mod scene;
mod shortlist;
mod stance;
mod swing;
mod throw;
mod translate;
mod verb;

use std::sync::Arc;

pub use ability::{AbilityPlan, Uses};
pub use dice_table::DiceTable;
pub use filter::{CLOSED, Filter, NoFacts, OPEN};
pub use formula::{Facts, Formula, Slot, truth, whole};
pub use labels::*;
pub use menu::*;
pub use odds::View;
pub use profile::{Profile, immunity_bit};
pub use scene::{CheckPlan, FightPlan, Play, ScenePlan};
pub use stance::{Field, Stance, UNSETTLED};
pub use swing::{Ammunition, Extra, Swing};
pub use throw::{Throw, roll_amount};

use crate::files::InputError;
use crate::notation::Word;
use crate::scenario::system::{Moment, RollKind, Timing};
use crate::scenario::{Rules, Scenario, Side, Targeting};

/// A scenario made ready to play. It is shared between threads.
pub struct Plan {
    pub labels: Labels,
    pub rules: Rules,
    /// Every combatant as it starts out, in the order of the labels.
    pub cast: Vec<Arc<Profile>>,
    pub party_size: usize,
    /// The party after each new level.
    pub later_levels: Vec<Vec<Arc<Profile>>>,
    pub scenes: Vec<ScenePlan>,
    pub systems: Vec<String>,
    /// How many limits and counters each holder keeps.
    pub slots: usize,
    /// How far a believed target number may be from the true one; 0 where nobody ever decides on belief.
    pub doubt: i32,
    /// For each of the labels' spends: its side, and its bit among the spends in play.
    pub spend_bits: Vec<(Side, u64)>,
    /// The plan's numbers for the skills that a feint sets against each other.
    pub feint_skills: [usize; 2],
    /// The timings at which anyone decides on a roll, earliest first.
    pub timings: Vec<Timing>,
    /// These say what can come up at all, so that the engine need not look for it.
    pub rolls_hp: bool,
    pub shares_pools: bool,
    pub spends_on_initiative: bool,
    pub earns_on_rolls: bool,
    pub has_onlookers: bool,
    pub counts_heads: bool,
    pub spends_on_turns: bool,
    /// Whether anyone has abilities or Reserves, or any fight has ground to cover.
    pub has_tactics: bool,
    /// Whether any foe goes for the weakest, or has a decision to make that could turn on who that is.
    pub foes_seek_weakest: bool,
    /// Whether anything after a fight can change a figure.
    pub has_aftermath: bool,
}

struct Planner<'a> {
    scenario: &'a Scenario,
    outlook: fixed::Outlook,
    shared: translate::Shared,
    index: index::Index,
    aheads: Vec<scene::Ahead>,
}

impl Planner<'_> {
    /// One entry for each copy of each of a side's combatants.
    fn side(&mut self, side: Side, copies: &[u32], levels_gained: i32) -> Result<Vec<Arc<Profile>>, InputError> {
        let mut profiles = Vec::new();
        for (kind, &count) in copies.iter().enumerate().filter(|(_, count)| **count > 0) {
            profiles.extend(std::iter::repeat_n(Arc::new(self.profile(side, kind, levels_gained)?), count as usize));
        }
        Ok(profiles)
    }
}

impl Plan {
    pub fn new(scenario: &Scenario) -> Result<Self, InputError> {
        let outlook = fixed::Outlook::of(scenario);
        let party_copies: Vec<u32> = scenario.party.iter().map(|member| member.count).collect();
        let party_size = party_copies.iter().sum::<u32>() as usize;
        let foe_copies = scene::most_copies(scenario);
        let first_copy = |foe: usize| party_size + foe_copies[..foe].iter().sum::<u32>() as usize;
        let first_copies: Vec<usize> = (0..foe_copies.len()).map(first_copy).collect();
        let mut shared = Default::default();
        let (mut scenes, scene_labels) = scene::plan_scenes(scenario, &first_copies, &mut shared);

        let aheads = scene::number_outlooks(&mut scenes);
        let mut planner = Planner { scenario, outlook, shared, index: Default::default(), aheads };
        let mut cast = planner.side(Side::Party, &party_copies, 0)?;
        cast.extend(planner.side(Side::Foes, &foe_copies, 0)?);
        let levels = 1..=scenes.last().map_or(0, |scene| scene.levels_gained() as i32);
        let later_levels = levels.map(|gained| planner.side(Side::Party, &party_copies, gained));
        let later_levels: Vec<_> = later_levels.collect::<Result<_, _>>()?;

        let everyone = || cast.iter().chain(later_levels.iter().flatten());
        let at = |moments: &'static [Moment], kinds: &'static [RollKind]| {
            let occasions =
                moments.iter().flat_map(move |&moment| kinds.iter().map(move |&kind| Occasion::roll(moment, kind)));
            occasions.flat_map(move |occasion| everyone().map(move |profile| profile.station(occasion)))
        };
        let rolls = &Moment::ALL[..=Moment::EnemyRoll as usize];
        let decided_at = |timing| at(rolls, RollKind::ALL).any(|it| it.menus.iter().any(|menu| menu.timing == timing));
        let timings: Vec<_> = Timing::ALL.iter().copied().filter(|&timing| decided_at(timing)).collect();
        let is_used = |moment| everyone().any(|profile| profile.station(Occasion::of(moment)).is_used());
        let on_belief = timings.iter().any(|&timing| timing != Timing::AfterResult) || is_used(Moment::Cast);
        let has_own_aftermath =
            |it: &Arc<Profile>| it.budget.is_some() || it.abilities.iter().any(|it| it.written.between_fights);
        Ok(Self {
            labels: Labels {
                combatants: name_copies(&cast),
                spends: planner.index.spends,
                rules: planner.index.rules,
                scenes: scene_labels,
                points_start: points_start(&cast[..party_size]),
            },
            rules: scenario.rules.clone(),
            systems: scenario.systems.iter().map(|system| system.name.clone()).collect(),
            slots: scenario.systems.iter().map(|system| index::slots_of(system)).sum(),
            doubt: if on_belief { scenario.rules.misjudge } else { 0 },
            spend_bits: planner.index.spend_bits,
            feint_skills: ["bluff", "sense-motive"].map(|skill| planner.shared.word_number(skill)),
            timings,
            rolls_hp: cast.iter().any(|profile| !profile.written.hp.terms.is_empty()),
            shares_pools: cast.iter().flat_map(|profile| &profile.purses).any(|purse| purse.shared),
            spends_on_initiative: at(rolls, &[RollKind::Initiative]).any(Station::is_used),
            counts_heads: everyone().flat_map(|profile| &profile.purses).any(|purse| purse.stances.counts_heads),
            has_onlookers: at(&[Moment::AllyRoll, Moment::EnemyRoll], RollKind::ALL).any(Station::is_used),
            earns_on_rolls: at(rolls, RollKind::ALL).any(|station| !station.earnings.is_empty()),
            spends_on_turns: [Moment::TurnStart, Moment::TurnEnd, Moment::EnemyTurn].into_iter().any(is_used),
            has_tactics: planner.outlook.has_distance
                || cast.iter().any(|profile| !profile.abilities.is_empty() || profile.written.reserves > 0),
            foes_seek_weakest: cast[party_size..].iter().any(|foe| {
                foe.written.target != Targeting::Random || !foe.purses.is_empty() || !foe.abilities.is_empty()
            }),
            has_aftermath: scenes.len() > 1
                || is_used(Moment::FightEnd)
                || is_used(Moment::SceneEnd)
                || cast.iter().any(has_own_aftermath),
            cast,
            party_size,
            later_levels,
            scenes,
        })
    }
}

fn name_copies(cast: &[Arc<Profile>]) -> Vec<CombatantLabel> {
    let label = |copies: &[Arc<Profile>], number: usize| {
        let name = &copies[0].written.name;
        let name = if copies.len() > 1 { format!("{name} {number}") } else { name.clone() };
        CombatantLabel { name, in_party: copies[0].side == Side::Party }
    };
    cast.chunk_by(Arc::ptr_eq).flat_map(|copies| (1..=copies.len()).map(move |number| label(copies, number))).collect()
}

/// A shared pool starts at what its first holder would have.
fn points_start(party: &[Arc<Profile>]) -> u64 {
    let mut shared = Vec::new();
    let counts = |purse: &&Purse| {
        let first = !shared.contains(&purse.system);
        shared.extend(purse.shared.then_some(purse.system));
        first
    };
    party.iter().flat_map(|member| &member.purses).filter(counts).map(|purse| purse.start as u64).sum()
}
