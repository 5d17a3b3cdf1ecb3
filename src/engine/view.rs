//! What a player can see: the value of each name in a predicate. A decider reads the game only through this, so what
//! a player cannot know stays out.

use super::fighter::{Fighter, Health, Seat};
use super::situation::{Belief, DamageChanges, Situation, Stake};
use super::state::{ROUND, State};
use super::status::Lasting;
use super::{expected, flag, ground, stake, targeting, uses};
use crate::plan::{
    AbilityPlan, ActionPlan, BelievedRoll, ConditionNumber, Facts, Formula, Key, Keys, Measure, PoolPlan, Sieve,
    SpendPlan, whole,
};
use crate::scenario::system::{Moment, Timing, Variable};
use crate::scenario::{Borrowed, Recipients, Side};

#[derive(Clone, Copy)]
pub struct View<'a, 'p> {
    pub(super) state: &'a State<'p>,
    pub(super) holder: Seat,
    pub(super) pool: Option<&'p PoolPlan>,
    pub(super) situation: &'a Situation<'p>,
    /// Effects know the truth, as a player does after the result.
    pub(super) timing: Timing,
    /// The spend that `gain` is about.
    pub(super) spend: Option<&'p SpendPlan>,
    pub(super) amount: i32,
    pub(super) unneeded: bool,
}

impl<'a, 'p> View<'a, 'p> {
    #[inline(always)]
    pub(super) fn new(state: &'a State<'p>, holder: Seat, situation: &'a Situation<'p>) -> Self {
        Self {
            state,
            holder,
            pool: None,
            situation,
            timing: Timing::AfterResult,
            spend: None,
            amount: 0,
            unneeded: false,
        }
    }

    /// What a combatant sees when nothing in particular is going on.
    #[inline(always)]
    pub(super) fn of(state: &'a State<'p>, holder: Seat) -> Self {
        Self::new(state, holder, &const { Situation::at(Moment::TurnStart) })
    }

    /// The roll as the holder believes it to be (G5).
    #[inline(always)]
    fn believed_roll(&self) -> BelievedRoll {
        let (state, situation) = (self.state, self.situation);
        let error = match situation.belief {
            _ if self.timing == Timing::AfterResult => None,
            Belief::Known => None,
            Belief::Off(error) => Some(error),
            Belief::OfEnemy => {
                Some(stake::opponent_in_roll(state, self.holder, situation).map_or(0, |enemy| state[enemy].error))
            }
        };
        BelievedRoll {
            roll: situation.roll.with_target_moved(error.unwrap_or(0).into()),
            seen: situation.moment != Moment::Cast && (self.timing != Timing::BeforeRoll || situation.taken),
            doubt: error.map_or(0, |_| state.plan.doubt),
            wants_success: state[self.holder].side == state[situation.roller].side,
        }
    }

    /// A spell has no roll to speak of unless an enemy saves against it.
    fn has_odds(&self) -> bool {
        self.situation.ability.is_none_or(|it| it.written.save.is_some() && it.written.on == Recipients::Enemies)
    }

    #[inline(never)]
    fn odds(&self, of_gain: bool) -> f64 {
        let Some(spend) = self.spend.filter(|_| self.has_odds()) else { return 0.0 };
        let odds = spend.hook.on_roll.odds(&self.believed_roll(), self.amount, self);
        f64::from(if of_gain { odds.gain } else { odds.loss })
    }

    /// A larger amount is taken never to gain less.
    fn least_amount(&self) -> i32 {
        // No d20 has use for more, and a gain within less than one face of the best is as good.
        const MOST: i32 = 64;
        const AS_GOOD: f32 = 0.04;
        let Some(spend) = self.spend.filter(|_| self.has_odds()) else { return 0 };
        let (roll, facts) = (self.believed_roll(), Self { spend: None, ..*self });
        let net = |amount| {
            let odds = spend.hook.on_roll.odds(&roll, amount, &facts);
            odds.gain - odds.loss
        };
        let most = spend.max_amount.as_ref().map_or(0, |most| whole(most.value(&facts)).min(MOST));
        let best = if most < 1 { 0.0 } else { net(most) };
        (1..=most).take_while(|_| best > 0.0).find(|&amount| net(amount) > (best - AS_GOOD).max(0.0)).unwrap_or(0)
    }

    #[inline(always)]
    fn stake(&self) -> f64 {
        let (state, situation) = (self.state, self.situation);
        let victim = match situation.stake {
            Stake::Life => return 1.0,
            Stake::Damage(_) => situation.roller,
            Stake::Hit(_) | Stake::Critical(_) | Stake::Rolled { .. } => situation.other.unwrap_or(situation.roller),
        };
        let mut damage = stake::damage_at_stake(state, situation);
        // While a roll is open, only a trait can have changed its damage.
        if situation.moment.is_roll() && situation.damage != DamageChanges::NONE {
            damage = situation.damage.applied_to(damage as i64).into();
        }
        let it = &state[victim];
        damage / f64::from((it.hp + it.vim + it.temp_hp).max(1))
    }

    #[inline(always)]
    fn points(&self) -> i32 {
        if let Some(pool) = self.pool { self.state.points(self.holder, pool) } else { 0 }
    }

    #[inline(always)]
    fn round(&self) -> u32 {
        if self.state.in_fight { (self.state.now / ROUND).max(1) } else { 0 }
    }

    /// The one that `target` means.
    fn target(&self) -> Option<Seat> {
        let (state, situation) = (self.state, self.situation);
        let named = stake::opponent(state, self.holder, situation);
        if situation.has_roll() { named } else { named.or_else(|| targeting::likely_target(state, self.holder)) }
    }

    #[inline(never)]
    fn of_target(&self, read: fn(&Fighter) -> f64) -> f64 {
        self.target().map_or(f64::NAN, |seat| read(&self.state[seat]))
    }

    fn action(&self) -> Option<&'p ActionPlan> {
        self.situation.action().or(self.situation.ability.map(|it| &it.action))
    }

    /// Whether something holds of the action in hand and the target.
    #[inline(never)]
    fn of_action(&self, holds: impl Fn(&State, (Seat, Seat), &ActionPlan) -> bool) -> f64 {
        let Some(target) = self.target() else { return f64::NAN };
        self.action().is_some_and(|action| holds(self.state, (self.holder, target), action)).into()
    }

    #[inline(never)]
    fn gap(&self) -> f64 {
        let range = ground::usable_weapons(self.state, self.holder).first().map_or(i32::MAX, |weapon| weapon.range);
        ground::gap(self.state, self.holder, range).into()
    }

    #[inline(never)]
    fn needs_move(&self) -> f64 {
        let Self { state, holder, .. } = *self;
        let has_chore = || !ground::is_in_place(state, holder) && ground::next_chore(state, holder, None).is_some();
        (ground::can_stand_up(state, holder) || has_chore()).into()
    }

    #[inline(never)]
    fn spent_rank(&self) -> f64 {
        uses::spent_signatures(self.state, self.holder).map(|(rank, _)| rank).min().map_or(f64::NAN, f64::from)
    }

    /// The points that each of a side's holders has in this view's system, but for its own.
    fn points_of_others(&self, side: Side) -> impl Iterator<Item = i32> {
        let (state, system) = (self.state, self.pool.map(|pool| pool.system));
        let others = state.seats(side).filter(|&who| who != self.holder && state[who].lives());
        let pools = others.filter_map(move |who| Some((who, state[who].profile.pool_of(system?)?)));
        pools
            .take(if self.pool.is_some_and(|pool| pool.shared) { 1 } else { usize::MAX })
            .map(|(who, pool)| state.points(who, pool))
    }

    /// The names about what creatures are, and what they are under.
    fn of_creatures(&self, name: Variable) -> f64 {
        use Variable::*;
        let Self { state, holder, situation, .. } = *self;
        let me = &state[holder];
        let allies = |test: &dyn Fn(Seat) -> bool| state.seats(me.side).filter(|&it| test(it)).count() as f64;
        let target = |test: &dyn Fn(Seat) -> bool| self.target().map_or(f64::NAN, |it| test(it).into());
        match name {
            SelfDisabled => me.has(DISABLED | flag::DOWN).into(),
            SelfAfflicted => (state.afflictions(holder) != 0).into(),
            SelfTempHp => me.temp_hp.into(),
            SelfCharging => me.has(flag::CHARGING).into(),
            AlliesDying => allies(&|it| state[it].health == Health::Dying),
            AlliesAfflicted => allies(&|it| state[it].lives() && state.afflictions(it) != 0),
            TargetLevel => self.of_target(|it| it.profile.written.level.into()),
            TargetType => self.of_target(|it| it.profile.creature_type),
            TargetRegenerates => self.of_target(|it| it.profile.written.regeneration.is_some().into()),
            TargetEngaged => target(&|it| ground::is_engaged(state, holder, it)),
            TargetHeld => target(&|it| {
                state.statuses(it).iter().any(|it| it.cause == holder && it.effect().is_some_and(|it| it.sustained))
            }),
            Melee => (situation.in_melee
                || self.action().and_then(|it| it.attack.as_ref()).is_some_and(|it| !it.is_ranged()))
            .into(),
            // Planning has folded in the rest.
            _ => f64::NAN,
        }
    }

    /// The names that take some work, or that few rules read.
    #[inline(never)]
    fn rarer(&self, name: Variable) -> f64 {
        use Variable::*;
        let Self { state, holder, situation, .. } = *self;
        let me = &state[holder];
        let used = |store: &crate::plan::Uses| state.count(holder, store.place);
        let spells = || me.profile.stores.iter().filter(|store| store.spell);
        let spell = |read: &dyn Fn(&AbilityPlan) -> f64| situation.ability.map_or(f64::NAN, read);
        match name {
            LeastAmount => self.least_amount().into(),
            Short => self.believed_roll().short(),
            Chance if self.has_odds() => self.believed_roll().chance(),
            FoesHelpless => targeting::helpless_in_reach(state, holder).count() as f64,
            SpellsSpent => spells().map(used).sum::<i32>().into(),
            SpellsLeft => spells().map(|store| (store.most - used(store)).max(0)).sum::<i32>().into(),
            SignaturesSpent => {
                let signatures = me.profile.abilities.iter().filter(|it| it.written.signature);
                signatures.filter_map(|it| it.uses.as_ref()).map(used).sum::<i32>().into()
            }
            LockedFeats => locked(state, holder, Borrowed::Feat).count() as f64,
            LockedItems => locked(state, holder, Borrowed::Item).count() as f64,
            LockedSpells => locked(state, holder, Borrowed::Spell).count() as f64,
            CanManifest => manifestable(state, holder, situation).is_some().into(),
            ManifestBonus => manifestable(state, holder, situation).map_or(0, |(_, bonus)| bonus).into(),
            Strenuous => manifestable(state, holder, situation).is_some_and(|(it, _)| it.written.strenuous).into(),
            SpellLevel => spell(&|spell| spell.written.spell_level.unwrap_or(0).into()),
            SpellTargets => situation.targets.into(),
            SpellHasSave => spell(&|spell| spell.written.save.is_some().into()),
            SpellScales => spell(&|spell| (spell.spare_levels > 0).into()),
            SpellLimited => spell(&|spell| spell.uses.is_some().into()),
            AbilityCost => spell(&|ability| {
                let here = |(system, _): &&(usize, i32)| self.pool.is_some_and(|pool| pool.system == *system);
                ability.written.cost.iter().flatten().find(here).map_or(f64::NAN, |(_, price)| f64::from(*price))
            }),
            Damage => situation.damage.applied_to(stake::damage_at_stake(state, situation) as i64).into(),
            SceneName => state.scene.name,
            SceneNumber => (state.scene_number + 1) as f64,
            Carry => situation.carry.into(),
            DamageMean => stake::mean_of_damage_roll(state, situation),
            AlliesPoints => self.points_of_others(me.side).sum::<i32>().into(),
            AllyPoints => self.points_of_others(me.side).min().map_or(f64::NAN, f64::from),
            FoesPoints => match self.pool {
                Some(pool) if pool.shared && me.side == Side::Party => {
                    state.counts[state.shared_place(Side::Foes, pool.system)].into()
                }
                _ => self.points_of_others(me.side.other()).sum::<i32>().into(),
            },
            _ => self.of_creatures(name),
        }
    }
}

const DISABLED: u64 = flag::NO_ACTIONS | flag::MOVE_ONLY | flag::CANNOT_SEE;

impl Facts for View<'_, '_> {
    fn variable(&self, name: Variable) -> f64 {
        use Variable::*;
        let Self { state, holder, situation, .. } = *self;
        let me = &state[holder];
        match name {
            Natural => situation.roll.natural.into(),
            Total => situation.roll.total().into(),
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
            Points => self.points().into(),
            Start => self.pool.map_or(0, |pool| pool.start).into(),
            PoolFull => self.pool.is_some_and(|pool| self.points() >= pool.cap).into(),
            Round => self.round().into(),
            InFight => state.in_fight.into(),
            FightsLeft => state.scene.ahead.fights.into(),
            FightsBeforeRest => state.scene.ahead.fights_before_rest.into(),
            FightsBeforeSession => state.scene.ahead.fights_before_session.into(),
            ChecksLeft => state.scene.ahead.checks.into(),
            Allies => state.team(me.side).standing.into(),
            AlliesDown => state.team(me.side).down.into(),
            AlliesHp => state.team(me.side).hp() as f64,
            AllyHpShare => state.team(me.side).lowest_share(),
            Foes => state.team(me.side.other()).standing.into(),
            FoesHp => state.team(me.side.other()).hp() as f64,
            SelfHp => me.hp.into(),
            SelfMaxHp => me.max_hp.into(),
            SelfHpShare => me.hp_share(),
            SelfVim => me.vim.into(),
            SelfFailures => me.death_saves_failed.into(),
            SelfReserves => me.reserves.into(),
            ReservesSpent => (me.profile.written.reserves - me.reserves).into(),
            Actions => if state.budget_turn.who == holder { state.budget_turn.actions } else { 0 }.into(),
            Feinted => me.has(flag::FEINTED).into(),
            TargetHp => self.of_target(|it| it.hp.into()),
            TargetHpShare => self.of_target(|it| it.hp_share()),
            TargetDamage => self.of_target(|it| it.profile.mean_damage),
            TargetDisabled => self.of_target(|it| it.has(DISABLED).into()),
            TargetCritical => self.of_target(|it| (!it.has(flag::NO_CRITICALS)).into()),
            TargetImmune => self.of_action(expected::is_useless),
            TargetAffected => self.of_action(expected::is_redundant),
            Gap => self.gap(),
            NeedsMove => self.needs_move(),
            SpentRank => self.spent_rank(),
            _ => self.rarer(name),
        }
    }

    fn counter(&self, place: usize) -> f64 {
        self.state.count(self.holder, place).into()
    }

    fn suffers(&self, of_target: bool, condition: ConditionNumber) -> f64 {
        let Some(who) = (if of_target { self.target() } else { Some(self.holder) }) else { return f64::NAN };
        Lasting::amount_of(self.state.statuses(who), condition).max(self.state[who].suffers(condition).into()).into()
    }
}

impl Keys for View<'_, '_> {
    #[inline(always)]
    fn key(&self, key: Key) -> usize {
        let (state, sizes) = (self.state, &self.state.plan.key_sizes);
        match key {
            Key::Pool => sizes.pool(state.scene.stage, self.points()),
            Key::Round => (state.now / ROUND * 2 + u32::from(state.in_fight)) as usize,
            Key::Headcount => sizes.headcount(state.team(Side::Party).standing, state.team(Side::Foes).standing),
            Key::Roll => self.believed_roll().key(),
        }
    }

    #[inline(always)]
    fn measure(&self, measure: Measure) -> f64 {
        let me = &self.state[self.holder];
        match measure {
            Measure::Stake => self.stake(),
            Measure::OwnShare => me.hp_share(),
            Measure::LowestShare => self.state.team(me.side).lowest_share(),
        }
    }

    fn fact(&self, _: usize, name: Variable) -> f64 {
        self.variable(name)
    }
}

/// Those among some rows of a sieve that pass for a combatant, when nothing in particular is going on.
#[inline(always)]
pub fn sift(state: &State, who: Seat, sieve: &Sieve, among: u64) -> u64 {
    #[cold]
    fn work_out(state: &State, who: Seat, sieve: &Sieve, among: u64) -> u64 {
        sieve.sift(among, &View::of(state, who))
    }
    sieve.peek(among, &View::of(state, who)).unwrap_or_else(|| work_out(state, who, sieve, among))
}

#[inline(never)]
pub fn holds(state: &State, who: Seat, predicate: &Formula) -> bool {
    predicate.holds(&View::of(state, who))
}

/// Whether it would use an ability now, leaving aside locks, prices and ranges.
pub fn would_use(state: &State, who: Seat, ability: &AbilityPlan) -> bool {
    ability.acts
        && uses::has_use_of(state, who, ability)
        && holds(state, who, &ability.when)
        && has_recipient(state, who, ability)
}

/// Whether a `target_if` holds of a target.
#[inline(always)]
pub fn accepts(state: &State, (who, target): (Seat, Seat), action: &ActionPlan, target_if: &Formula) -> bool {
    #[inline(never)]
    fn work_out(state: &State, (who, target): (Seat, Seat), action: &ActionPlan, target_if: &Formula) -> bool {
        let situation =
            Situation { other: Some(target), stake: Stake::Hit(action), ..Situation::at(Moment::TurnStart) };
        target_if.holds(&View::new(state, who, &situation))
    }
    target_if.always_holds() || work_out(state, (who, target), action, target_if)
}

#[inline(always)]
pub fn is_fit_target(state: &State, pair: (Seat, Seat), ability: &AbilityPlan) -> bool {
    ability.target_if.as_ref().is_none_or(|target_if| accepts(state, pair, &ability.action, target_if))
}

#[inline(always)]
pub fn would_benefit(state: &State, pair: (Seat, Seat), ability: &AbilityPlan) -> bool {
    uses::could_do_with(state, pair.1, ability) && is_fit_target(state, pair, ability)
}

/// Whether there is anyone for an ability to be used on, at any range.
#[inline(always)]
pub fn has_recipient(state: &State, who: Seat, ability: &AbilityPlan) -> bool {
    ability.is_simple || has_particular_recipient(state, who, ability)
}

#[inline(never)]
fn has_particular_recipient(state: &State, who: Seat, ability: &AbilityPlan) -> bool {
    match ability.summons {
        Some(summons) => {
            uses::empty_seats(state, who, summons).count() >= summons.count && is_fit_target(state, (who, who), ability)
        }
        None if ability.written.on != Recipients::Enemies => {
            uses::allies_for(state, who, ability).any(|ally| would_benefit(state, (who, ally), ability))
        }
        None => ability.target_if.is_none() || has_fit_enemy(state, who, ability, None),
    }
}

/// Whether an ability that `has_recipient` has one in range.
#[inline(always)]
pub fn has_target_for(state: &State, who: Seat, ability: &AbilityPlan) -> bool {
    ability.written.on != Recipients::Enemies
        || ability.summons.is_some()
        || ground::has_enemy_within(state, who, ability.range)
            && (ability.target_if.is_none()
                || !state[who].has(flag::ON_THE_LINE)
                || has_fit_enemy(state, who, ability, Some(ability.range)))
}

#[inline(never)]
fn has_fit_enemy(state: &State, who: Seat, ability: &AbilityPlan, range: Option<i32>) -> bool {
    state.enemies_of(who).on_their_feet().iter().any(|&enemy| {
        range.is_none_or(|range| ground::reaches(state, who, enemy, range))
            && is_fit_target(state, (who, enemy), ability)
    })
}

/// The borrowed abilities that it would use now if they were open.
pub fn locked<'a, 'p>(state: &'a State<'p>, who: Seat, what: Borrowed) -> impl Iterator<Item = &'p AbilityPlan> + 'a {
    state[who].profile.borrowed(what).filter(move |it| {
        !uses::is_unlocked(state, who, it) && would_use(state, who, it) && has_target_for(state, who, it)
    })
}

/// The ability that would open this fight, or that adds most to this check, with what it adds (W7).
pub fn manifestable<'p>(state: &State<'p>, who: Seat, situation: &Situation) -> Option<(&'p AbilityPlan, i32)> {
    let is_open = |it: &AbilityPlan| it.lock.is_none() && uses::has_use_of(state, who, it);
    let mut own = state[who].profile.abilities.iter();
    if situation.moment == Moment::FightStart {
        let is_wanted = |it| is_open(it) && would_use(state, who, it) && has_target_for(state, who, it);
        return own.find(|it| it.written.opener && is_wanted(it)).map(|ability| (ability, 0));
    }
    let mut best = None;
    for ability in own {
        let help = ability.helps.iter().find(|(skill, _)| Some(*skill as u32) == situation.skill);
        if let Some(&(_, bonus)) = help.filter(|it| best.is_none_or(|(_, most)| it.1 > most) && is_open(ability)) {
            best = Some((ability, bonus));
        }
    }
    best
}
