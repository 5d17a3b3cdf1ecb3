//! What a learned player may see. It meets the same foes again and again, so it is shown less than a rule is: with
//! the die and a believed target number in sight, it would come to know the true one.

use std::ops::Range;

use super::decider::{Question, Terms};
use super::fighter::Seat;
use super::situation::Stake;
use super::stake::opponent;
use super::state::{ROUND, State};
use super::status::Status;
use super::trial::{Setup, Trial};
use super::view::View;
use super::{flag, pool, targeting};
use crate::plan::{Facts, Plan, PoolPlan, Profile, SpendPlan};
use crate::scenario::Side;
use crate::scenario::system::{RollKind, Timing, Variable, Verb};

/// The table, as everyone at it sees it.
#[derive(Clone, Copy)]
pub struct Observation<'a, 'p>(&'a State<'p>);

/// One combatant, without its armour class and its saves.
pub struct Observed<'a, 'p> {
    pub profile: &'p Profile,
    pub hp: i32,
    pub hp_share: f32,
    /// 0 for one who stands, and higher the worse it is.
    pub health: usize,
    pub lives: bool,
    pub death_saves: [u8; 2],
    /// With its temporary hit points.
    pub vim: i32,
    pub reserves_spent: u32,
    pub position: i32,
    /// The share of a round until its turn.
    pub wait: f32,
    /// A bit for each thing that hampers or marks it.
    pub flags: u64,
    /// Its points, limits, counters, shots and uses. The first are its own points in each system.
    pub counts: &'a [i32],
}

/// A spend that can be taken, at one amount.
#[derive(Clone, Copy)]
pub struct Offer {
    /// Its place in the menu.
    pub place: usize,
    pub amount: i32,
    pub price: i32,
    /// `gain` and `loss`, or zeros where they would give the die away.
    pub odds: [f32; 2],
}

/// Above this, only some of the amounts are offered.
const FEW_AMOUNTS: i32 = 8;

impl<'a, 'p> Observation<'a, 'p> {
    pub fn plan(self) -> &'p Plan {
        self.0.plan
    }

    pub fn scene(self) -> usize {
        self.0.scene_number
    }

    /// 0 outside a fight.
    pub fn round(self) -> u32 {
        if self.0.in_fight { (self.0.now / ROUND).max(1) } else { 0 }
    }

    pub fn has_fight(self) -> bool {
        self.0.fight.is_some()
    }

    pub fn is_door_shut(self) -> bool {
        self.has_fight() && self.0.door_shut
    }

    pub fn seats(self, side: Side) -> Range<Seat> {
        self.0.seats(side)
    }

    pub fn weakest(self, side: Side) -> Option<Seat> {
        Some(self.0.team(side)).filter(|team| team.standing > 0).map(|team| team.weakest())
    }

    /// How many stand, and their hit points.
    pub fn strength(self, side: Side) -> (u8, i32) {
        (self.0.team(side).standing, self.0.team(side).hp())
    }

    pub fn points(self, who: Seat, pool: &PoolPlan) -> i32 {
        self.0.points(who, pool)
    }

    pub fn anyone_died(self) -> bool {
        self.0.members(Side::Party).any(|member| !member.lives())
    }

    pub fn anyone_went_down(self) -> bool {
        self.0.members(Side::Party).any(|member| member.has(flag::HAS_BEEN_DOWN))
    }

    /// It changes with each turn and each wound.
    pub fn stamp(self) -> [u64; 4] {
        let strength = |side| (self.strength(side).1 as u64) << 8 | u64::from(self.strength(side).0);
        let time = (self.scene() as u64) << 33 | u64::from(self.0.now) << 1 | u64::from(self.0.in_fight);
        [self.0.trial, time, strength(Side::Party), strength(Side::Foes)]
    }

    #[inline(always)]
    pub fn combatant(self, who: Seat) -> Observed<'a, 'p> {
        const FIXED: u64 = flag::AIMS_AT_RANDOM | flag::AIMS_OTHERWISE | flag::FINISHES_DOWNED | flag::RELOADS;
        const SHOWN_ELSEWHERE: u64 = flag::DOWN | flag::HAS_COUNTED | flag::HAS_BUDGET | flag::ON_THE_LINE;
        let (state, it) = (self.0, &self.0[who]);
        let (seated, now) = (state.everyone().len() as i32, i32::from(state.now as u8));
        let ahead = i32::from(it.place) - if now < seated { now + 1 } else { 0 };
        Observed {
            profile: it.profile,
            hp: it.hp,
            hp_share: it.hp_share() as f32,
            health: it.health as usize,
            lives: it.lives(),
            death_saves: [it.death_saves_passed, it.death_saves_failed],
            vim: it.vim + it.temp_hp,
            reserves_spent: it.profile.written.reserves.saturating_sub(it.reserves),
            position: if it.has(flag::ON_THE_LINE) { it.position } else { 0 },
            wait: if state.in_fight {
                (ahead + if ahead < 0 { seated } else { 0 }) as f32 / seated as f32
            } else {
                0.0
            },
            flags: it.flags & !(FIXED | SHOWN_ELSEWHERE),
            counts: &state.counts[state.first_count(who)..][..state.plan.places],
        }
    }

    /// For each thing that a combatant is under: a number below 32 that tells it from most others, and the rounds that it has left.
    pub fn statuses(self, who: Seat) -> impl Iterator<Item = (usize, f32)> {
        let rounds = move |until: u32| until.saturating_sub(self.0.now) as f32 / ROUND as f32;
        // A condition goes by its name, which is the same in every scenario.
        let by_name = move |number: usize| self.0.plan.conditions[number].name.bytes().map(usize::from).sum::<usize>();
        let number = move |status: Status| match status {
            Status::Condition(condition) => 11 + by_name(condition.into()) % 21,
            Status::Modifier(stat, by) => 1 + 2 * (stat as usize % 5) + usize::from(by < 0),
            _ => 0,
        };
        self.0.statuses(who).iter().map(move |lasting| (number(lasting.status), rounds(lasting.until)))
    }
}

impl<'a, 'p> View<'a, 'p> {
    pub fn observation(&self) -> Observation<'a, 'p> {
        Observation(self.state)
    }

    pub fn holder(&self) -> Seat {
        self.holder
    }

    pub fn side(&self) -> Side {
        self.state[self.holder].side
    }

    pub fn pool(&self) -> Option<&'p PoolPlan> {
        self.pool
    }

    /// The occasions at which the holder is offered something that this pool may pay for.
    pub fn affordable_occasions(&self) -> u64 {
        let spends = self.pool.map_or(0, |pool| pool.affordable(self.state.points(self.holder, pool)));
        let offered = self.state[self.holder].profile.offered_at.iter().enumerate();
        offered.filter(|(bit, _)| spends >> bit & 1 == 1).fold(0, |all, (_, occasions)| all | occasions)
    }
}

impl<'p> Terms<'p> {
    pub fn spend(&self) -> &'p SpendPlan {
        self.spend
    }

    pub fn amount(&self) -> i32 {
        self.amount
    }
}

impl<'p> Question<'_, 'p> {
    /// Whether the die is on the table while the number needed is still a guess.
    fn hides_die(&self) -> bool {
        self.view.state.plan.doubt > 0 && self.view.situation.has_roll() && self.view.timing == Timing::BeforeResult
    }

    /// A name's value, or NaN where it is not known or not shown. `gain` and `loss` come with each offer.
    #[inline(always)]
    pub fn fact(&self, name: Variable) -> f32 {
        let is_hidden = matches!(name, Variable::Natural | Variable::Total) && self.hides_die();
        let is_known = !is_hidden && name.known_at(self.menu.occasion.parts().0, self.menu.timing);
        if is_known { self.view.variable(name) as f32 } else { f32::NAN }
    }

    /// The enemy whom this is about, or else the next that the holder would attack.
    pub fn enemy(&self) -> Option<Seat> {
        let View { state, holder, situation, .. } = self.view;
        let likely = || targeting::likely_target(state, holder);
        opponent(state, holder, situation).or_else(|| (state.in_fight && !situation.has_roll()).then(likely)?)
    }

    /// Who rolls, and with what modifier.
    pub fn roller(&self) -> Option<(Seat, i32)> {
        Some(self.view.situation).filter(|it| it.has_roll()).map(|it| (it.roller, it.roll.modifier))
    }

    pub fn ability(&self) -> Option<&'p str> {
        self.view.situation.ability.map(|ability| ability.written.name.as_str())
    }

    /// A threat says what the die is, so it is shown only once the hit is beyond doubt.
    pub fn is_threat(&self, chance: f32) -> bool {
        let situation = self.view.situation;
        let Stake::Hit(action) = situation.stake else { return false };
        let is_shown = self.view.timing != Timing::BeforeRoll && (chance >= 1.0 || !self.hides_die());
        is_shown && action.attack.as_ref().is_some_and(|attack| situation.roll.natural >= attack.threat)
    }

    /// Lists the legal spends, less those that only change a roll which is sure to go well. `chance` is that fact.
    pub fn offers(&self, chance: f32, offers: &mut Vec<Offer>) {
        use RollKind::*;
        let View { state, holder, situation, .. } = self.view;
        let wanted = f32::from(state[situation.roller].side == state[holder].side);
        let is_pass_or_fail = matches!(self.menu.occasion.parts().1, Some(Attack | Confirm | Save | Check));
        let is_sure = is_pass_or_fail && chance == wanted && !self.is_threat(chance);
        offers.clear();
        for (place, spend) in self.menu.spends.iter().enumerate() {
            let on_roll = &spend.hook.on_roll.effects;
            if is_sure && spend.hook.effects.is_empty() && spend.earnings.is_empty() {
                continue;
            }
            let Some(most) = self.terms(spend, i32::MAX) else { continue };
            // The odds of a new die hold the believed number, which with `short` makes the die.
            let betrays = |verb: &Verb<_>| matches!(verb, Verb::Reroll(_) | Verb::SetDie(_) | Verb::Dodge(_));
            let has_odds = !(on_roll.is_empty() || self.hides_die() && on_roll.iter().any(|it| betrays(&it.verb)));
            let lesser = self.lesser_amounts(most.amount).filter_map(|amount| self.terms(spend, amount));
            offers.extend(lesser.chain([most]).map(|terms| {
                let odds = |name| if has_odds { self.view_of(spend, terms.amount).variable(name) as f32 } else { 0.0 };
                Offer {
                    place,
                    amount: terms.amount,
                    price: terms.price,
                    odds: [odds(Variable::Gain), odds(Variable::Loss)],
                }
            }));
        }
    }

    /// The amounts worth weighing below the most: all of a few, or else a spread, and those that just turn the roll.
    fn lesser_amounts(&self, most: i32) -> impl Iterator<Item = i32> + use<> {
        let mut amounts = Vec::new();
        if most > FEW_AMOUNTS {
            let (short, doubt) = (self.fact(Variable::Short), self.view.state.plan.doubt.min(3));
            let needed = if short > 0.0 { short } else { 1.0 - short };
            amounts.extend((-doubt..=doubt).map(|error| needed as i32 + error));
            amounts.extend([1, 2, 3, 5, 8, most / 8, most / 4, most / 2, most / 4 * 3]);
            amounts.retain(|amount| (1..most).contains(amount));
            amounts.sort_unstable();
            amounts.dedup();
        }
        (1..if most > FEW_AMOUNTS { 0 } else { most }).chain(amounts)
    }
}

impl<'p, S: Setup> Trial<'p, S> {
    pub fn observation(&self) -> Observation<'_, 'p> {
        Observation(&self.state)
    }

    /// Adds to one of a hero's pools, or takes from it, to find what a point is worth.
    pub fn add_points(&mut self, who: Seat, pool: usize, points: i32) {
        if let Some(pool) = self.state[who].profile.pools.get(pool) {
            pool::earn(self, who, pool, points);
        }
    }
}
