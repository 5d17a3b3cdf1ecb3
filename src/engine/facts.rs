//! The value of each name in a condition. This is all that a policy can read, so what a player cannot know stays out.

use super::World;
use super::fighter::{Fighter, Seat, flag};
use super::situation::{Belief, Situation, Stake};
use super::world::ROUND;
use crate::plan::{AbilityPlan, Facts, Offer, Purse, Slot, View};
use crate::scenario::system::{Moment, Timing, Variable};
use crate::scenario::{Borrowed, Recipients};

/// A holder being asked about a situation.
pub struct Asked<'a, 'p> {
    pub world: &'a World<'p>,
    pub holder: Seat,
    pub purse: Option<&'p Purse>,
    pub situation: &'a Situation<'p>,
    /// Effects know the truth, as a player does after the result.
    pub timing: Timing,
    /// The spend that `gain` is about.
    pub offer: Option<&'p Offer>,
    pub amount: i32,
    pub unneeded: bool,
}

impl<'a, 'p> Asked<'a, 'p> {
    #[inline(always)]
    pub fn new(world: &'a World<'p>, holder: Seat, purse: Option<&'p Purse>, situation: &'a Situation<'p>) -> Self {
        Self { world, holder, purse, situation, timing: Timing::AfterResult, offer: None, amount: 0, unneeded: false }
    }

    /// The roll as the holder sees it (G5).
    #[inline(always)]
    pub fn view(&self) -> View {
        let (world, situation) = (self.world, self.situation);
        let error = match situation.belief {
            _ if self.timing == Timing::AfterResult => None,
            Belief::Known => None,
            Belief::Off(error) => Some(error),
            Belief::OfEnemy => Some(world.opposite(self.holder, situation).map_or(0, |enemy| world[enemy].error)),
        };
        View {
            throw: situation.throw.with_target_moved(error.unwrap_or(0)),
            seen: situation.moment != Moment::Cast && (self.timing != Timing::BeforeRoll || situation.taken),
            doubt: error.map_or(0, |_| world.plan.doubt),
            wants_success: world[self.holder].side == world[situation.roller].side,
        }
    }

    /// A spell has no roll to speak of unless an enemy saves against it.
    fn has_odds(&self) -> bool {
        self.situation
            .ability
            .is_none_or(|spell| spell.written.save.is_some() && spell.written.on == Recipients::Enemies)
    }

    fn odds(&self, of_gain: bool) -> f64 {
        let Some(offer) = self.offer.filter(|_| self.has_odds()) else { return 0.0 };
        let odds = offer.odds(&self.view(), self.amount, self);
        f64::from(if of_gain { odds.gain } else { odds.loss })
    }

    fn stake(&self) -> f64 {
        let (world, situation) = (self.world, self.situation);
        let victim = match situation.stake {
            Stake::Life => return 1.0,
            Stake::Damage(_) => situation.roller,
            Stake::Blow(_) | Stake::Critical(_) => situation.other.unwrap_or(situation.roller),
        };
        world.stake_damage(situation) / f64::from((world[victim].hp + world[victim].vim).max(1))
    }

    #[inline(always)]
    fn target(&self, read: impl Fn(Seat, &Fighter) -> f64) -> f64 {
        let (world, situation) = (self.world, self.situation);
        let named = world.opposite(self.holder, situation);
        let target = if situation.has_roll() { named } else { named.or_else(|| world.likely_target(self.holder)) };
        target.map_or(f64::NAN, |seat| read(seat, &world[seat]))
    }

    fn spell(&self, read: impl Fn(&AbilityPlan) -> f64) -> f64 {
        self.situation.ability.map_or(f64::NAN, read)
    }

    /// The names that few rules read.
    #[inline(never)]
    fn rarer(&self, name: Variable) -> f64 {
        use Variable::*;
        let Self { world, holder, situation, .. } = *self;
        let me = &world[holder];
        let standing_hp = |side| world.members(side).filter(|it| it.stands()).map(|it| f64::from(it.hp)).sum();
        let spells = || me.profile.stores.iter().filter(|store| store.spell);
        let locked = |what| world.locked(holder, what).count() as f64;
        let first_range = || world.usable_swings(holder).first().map_or(i32::MAX, |swing| swing.range);
        match name {
            AlliesHp => standing_hp(me.side),
            FoesHp => standing_hp(me.side.other()),
            AllyHpShare => {
                let shares = world.members(me.side).map(|it| it.hp_share() + f64::from(!it.lives()));
                shares.fold(1.0, |lowest, share| if share < lowest { share } else { lowest })
            }
            AlliesDown => world.members(me.side).filter(|it| it.lives() && !it.stands()).count() as f64,
            FoesHelpless => world.helpless_in_reach(holder).count() as f64,
            Gap => world.gap(holder, first_range()).into(),
            NeedsMove => (world.can_stand_up(holder) || world.next_chore(holder, None).is_some()).into(),
            SpellsSpent => spells().map(|store| f64::from(world.used(holder, store.place))).sum(),
            SpellsLeft => {
                spells().map(|store| f64::from(store.most.saturating_sub(world.used(holder, store.place)))).sum()
            }
            SignaturesSpent => {
                let stores = me.profile.abilities.iter().filter(|it| it.written.signature).filter_map(|it| it.uses);
                stores.map(|store| f64::from(world.used(holder, store.place))).sum()
            }
            SpentRank => world.spent_signatures(holder).map(|(rank, _)| rank).min().map_or(f64::NAN, f64::from),
            LockedFeats => locked(Borrowed::Feat),
            LockedItems => locked(Borrowed::Item),
            LockedSpells => locked(Borrowed::Spell),
            CanManifest => world.manifestable(holder, situation).is_some().into(),
            ManifestBonus => world.manifestable(holder, situation).map_or(0, |(_, bonus)| bonus).into(),
            Strenuous => world.manifestable(holder, situation).is_some_and(|(it, _)| it.written.strenuous).into(),
            SpellLevel => self.spell(|spell| spell.written.spell_level.unwrap_or(0).into()),
            SpellTargets => situation.targets.into(),
            SpellHasSave => self.spell(|spell| spell.written.save.is_some().into()),
            SpellScales => self.spell(|spell| (spell.spare_levels > 0).into()),
            SpellLimited => self.spell(|spell| spell.uses.is_some().into()),
            AbilityCost => self.spell(|ability| {
                let here = |(system, _): &&(usize, i32)| self.purse.is_some_and(|purse| purse.system == *system);
                ability.written.cost.iter().flatten().find(here).map_or(f64::NAN, |(_, price)| f64::from(*price))
            }),
            Damage => situation.changes.applied_to(world.stake_damage(situation) as i32).into(),
            Carry => situation.carry.into(),
            PoolFull => self.purse.is_some_and(|purse| world.points(holder, purse) >= purse.cap).into(),
            // Planning has folded in the rest.
            _ => f64::NAN,
        }
    }
}

impl Facts for Asked<'_, '_> {
    fn variable(&self, name: Variable) -> f64 {
        use Variable::*;
        let Self { world, holder, situation, .. } = *self;
        let me = &world[holder];
        match name {
            Natural => situation.throw.natural.into(),
            Total => situation.throw.total().into(),
            Short => self.view().short(),
            Chance if self.has_odds() => self.view().chance(),
            Gain => self.odds(true),
            Loss => self.odds(false),
            Stake => self.stake(),
            Decisive => situation.decisive.into(),
            Disabling => situation.disabling.into(),
            AgainstSpell => situation.against_spell.into(),
            Rerolled => situation.rerolled.into(),
            Taken => situation.taken.into(),
            Succeeded => situation.succeeded().into(),
            Unneeded => self.unneeded.into(),
            Amount => self.amount.into(),
            Points => self.purse.map_or(0, |purse| world.points(holder, purse)).into(),
            Start => self.purse.map_or(0, |purse| purse.start).into(),
            Round => if world.in_fight { (world.now / ROUND).max(1) } else { 0 }.into(),
            InFight => world.in_fight.into(),
            FightsLeft => world.scene.ahead.fights.into(),
            FightsBeforeRest => world.scene.ahead.fights_before_rest.into(),
            FightsBeforeSession => world.scene.ahead.fights_before_session.into(),
            ChecksLeft => world.scene.ahead.checks.into(),
            Allies => world.team(me.side).standing.into(),
            Foes => world.team(me.side.other()).standing.into(),
            SelfHp => me.hp.into(),
            SelfMaxHp => me.max_hp.into(),
            SelfHpShare => me.hp_share(),
            SelfVim => me.vim.into(),
            SelfFailures => me.death_saves_failed.into(),
            SelfReserves => me.reserves.into(),
            ReservesSpent => (me.profile.written.reserves - me.reserves).into(),
            Actions => if world.turn.who == holder { world.turn.actions } else { 0 }.into(),
            Feinted => me.has(flag::FEINTED).into(),
            TargetHp => self.target(|_, target| target.hp.into()),
            TargetHpShare => self.target(|_, target| target.hp_share()),
            TargetDamage => self.target(|_, target| target.profile.mean_damage),
            TargetDisabled => self.target(|_, target| target.has(flag::DISABLED).into()),
            TargetCritical => self.target(|seat, _| world.takes_criticals(seat).into()),
            _ => self.rarer(name),
        }
    }

    fn counter(&self, slot: Slot) -> f64 {
        self.world.count(self.holder, slot).into()
    }
}

impl World<'_> {
    /// The combatant on the other side of a situation from a holder, if there is one.
    #[inline(always)]
    pub fn opposite(&self, holder: Seat, situation: &Situation) -> Option<Seat> {
        let is_enemy = situation.has_roll() && self[situation.roller].side != self[holder].side;
        if is_enemy { Some(situation.roller) } else { situation.other }
    }

    /// The mean damage that hangs on a roll.
    pub fn stake_damage(&self, situation: &Situation) -> f64 {
        match (situation.stake, situation.other) {
            (Stake::Damage(mean), _) => mean,
            (Stake::Blow(swing), Some(target)) => self.mean_damage(situation.roller, target, swing, false),
            (Stake::Critical(swing), Some(target)) => self.mean_damage(situation.roller, target, swing, true),
            _ => 0.0,
        }
    }
}
