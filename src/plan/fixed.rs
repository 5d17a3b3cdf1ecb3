//! The names whose values cannot change for one combatant in one scenario. Folding them in closes every
//! occasion at which the combatant has nothing to decide.

use crate::scenario::system::{RollKind, Variable, Verb};
use crate::scenario::{Ability, Borrowed, Combatant, Condition, Immunity, Posture, Scenario, SceneKind, Side};

/// What can happen anywhere in a scenario.
pub struct Outlook {
    single_scene: bool,
    pub has_distance: bool,
    inflicted: Vec<Condition>,
    /// Whether a condition can hang on any attack roll.
    disabling_attacks: bool,
    /// Whether any spend sets the die of an attack roll.
    attacks_taken: bool,
    /// By side: whether all take criticals, always.
    take_criticals: [bool; 2],
}

impl Outlook {
    pub fn of(scenario: &Scenario) -> Self {
        let abilities = || scenario.party.iter().chain(&scenario.foes).flat_map(|combatant| &combatant.abilities);
        let bought = scenario.systems.iter().flat_map(|system| &system.spends).flat_map(|spend| &spend.effects);
        let earned = scenario.systems.iter().flat_map(|system| &system.earnings).flat_map(|earning| &earning.effects);
        let mut effects = bought.chain(earned);
        let by_systems = effects.clone().filter_map(|effect| match effect.verb {
            Verb::Inflict { condition, .. } => Some(condition),
            _ => None,
        });
        let inflicted: Vec<_> = abilities().filter_map(|ability| ability.condition).chain(by_systems).collect();
        let grants_immunity = effects.any(|effect| matches!(effect.verb, Verb::Immunity { .. }));
        let apart = |kind: &SceneKind| matches!(kind, SceneKind::Fight(fight) if fight.distance > 0 || fight.door);
        Self {
            single_scene: scenario.scenes.iter().map(|scene| u64::from(scene.repeat)).sum::<u64>() == 1,
            has_distance: scenario.scenes.iter().any(|scene| apart(&scene.kind)),

            disabling_attacks: abilities().any(|ability| ability.condition.is_some() && ability.attack.is_some()),
            attacks_taken: scenario.systems.iter().flat_map(|system| &system.spends).any(|spend| {
                spend.rolls.contains(&RollKind::Attack)
                    && spend.effects.iter().any(|it| matches!(it.verb, Verb::SetDie(_)))
            }),
            take_criticals: [&scenario.party, &scenario.foes]
                .map(|side| !grants_immunity && side.iter().all(|it| !it.immune.contains(&Immunity::Critical))),
            inflicted,
        }
    }
}

pub struct Fixed<'a> {
    pub combatant: &'a Combatant,
    pub side: Side,
    pub level: i32,
    pub mean_damage: f64,
    pub vim: i32,
    pub outlook: &'a Outlook,
}

impl Fixed<'_> {
    pub fn value(&self, name: Variable) -> Option<f64> {
        use Variable::*;
        let Self { combatant, outlook, .. } = self;
        let zero_if = |settled: bool| settled.then_some(0.0);
        let lacks = |test: &dyn Fn(&Ability) -> bool| !combatant.abilities.iter().any(test);
        let borrows_no = |what| zero_if(lacks(&|ability| ability.borrowed == Some(what)));
        match name {
            Level => Some(self.level.into()),
            Luck => Some(combatant.luck.into()),
            LuckBonus => Some((combatant.luck - 10).div_euclid(2).into()),
            WillpowerScore => Some(combatant.willpower_score.into()),
            NoteKeeper => Some(combatant.note_keeper.into()),
            SelfDamage => Some(self.mean_damage),
            SelfMagic => Some(combatant.attacks.iter().map(|attack| attack.line.magic).max().unwrap_or(0).into()),
            HasProperty => Some(combatant.weapon_property.is_some().into()),
            TopSpellLevel => Some(self.top_spell_level().into()),
            FightsLeft | FightsBeforeRest | FightsBeforeSession | ChecksLeft => zero_if(outlook.single_scene),
            Gap => zero_if(!outlook.has_distance),
            NeedsMove => zero_if(!outlook.has_distance && self.is_always_ready()),
            FoesHelpless => zero_if(!combatant.finish_downed && !outlook.inflicted.contains(&Condition::Helpless)),
            Disabling => zero_if(outlook.inflicted.is_empty()),
            SelfVim => zero_if(self.vim == 0),
            SelfReserves | ReservesSpent => zero_if(combatant.reserves == 0),
            SpellsSpent | SpellsLeft => zero_if(lacks(&|ability| ability.spell_level.is_some())),
            SignaturesSpent => zero_if(lacks(&|ability| ability.signature)),
            SpentRank => lacks(&|ability| ability.signature).then_some(f64::NAN),
            LockedFeats => borrows_no(Borrowed::Feat),
            LockedItems => borrows_no(Borrowed::Item),
            LockedSpells => borrows_no(Borrowed::Spell),
            CanManifest => zero_if(lacks(&|ability| ability.opener || !ability.helps.is_empty())),
            _ => None,
        }
    }

    /// The names that are also settled on attack rolls, where there is always an enemy.
    pub fn on_attack(&self, name: Variable) -> Option<f64> {
        match name {
            Variable::TargetCritical => self.outlook.take_criticals[self.side.other() as usize].then_some(1.0),
            Variable::Taken => (!self.outlook.attacks_taken).then_some(0.0),
            Variable::Disabling => (!self.outlook.disabling_attacks).then_some(0.0),
            _ => None,
        }
    }

    fn top_spell_level(&self) -> u32 {
        let own = self.combatant.abilities.iter().filter(|ability| ability.borrowed.is_none());
        let slots = (0..).zip(self.combatant.slots).filter(|(_, slots)| slots.is_some_and(|slots| slots > 0));
        own.filter_map(|ability| ability.spell_level).chain(slots.map(|(level, _)| level)).max().unwrap_or(0)
    }

    fn is_always_ready(&self) -> bool {
        self.combatant.drawn
            && self.combatant.posture == Posture::Standing
            && self.combatant.attacks.iter().all(|attack| attack.reload.is_none())
            && !self.outlook.inflicted.contains(&Condition::Prone)
    }
}
