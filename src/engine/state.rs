//! All that changes in a trial. It can be copied before any scene or turn, and played on from there.

use std::ops::{Index, IndexMut, Range};

use super::dice::{Random, TrialKey};
use super::fighter::{Fighter, Health, Seat};
use super::flag;
use super::status::{Lasting, Status};
use super::team::Team;
use crate::plan::{Aftereffects, FightPlan, Occasion, Plan, PoolPlan, ScenePlan};
use crate::scenario::Side;

/// A time is a round and a place in the order of initiative, as `round * ROUND + place`.
pub const ROUND: u32 = 256;
/// Just before round 1.
pub const OPENING: u32 = ROUND - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Passed,
    /// Failed, and the adventure goes on.
    Setback,
    Lost,
    Drawn,
}

/// Where a trial has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    BeforeScene,
    BeforeTurn,
    Over(Ending),
}

/// In play there is a seat for every byte, so that finding a fighter takes no bounds check.
#[derive(Clone)]
pub struct State<'p, Seats = [Fighter<'p>; 256]> {
    pub(super) plan: &'p Plan,
    pub(super) trial: u64,
    pub(super) key: TrialKey,
    pub(super) stop: Stop,
    pub(super) scene_number: usize,
    pub(super) scene: &'p ScenePlan,

    pub(super) fighters: Seats,
    pub(super) teams: [Team; 2],
    /// By side: the occasions that some member may attend. It is narrowed as that is found untrue.
    pub(super) attends: [u64; 2],
    /// By seat.
    pub(super) lasting: Vec<Vec<Lasting<'p>>>,
    /// Points, limits, counters, shots and uses: `plan.places` for each side's shared pools, and then for each seat.
    pub(super) counts: Vec<i32>,

    /// Present from initiative until the last dying roll.
    pub(super) fight: Option<&'p FightPlan>,
    /// Whether the limits of a fight bind.
    pub(super) in_fight: bool,
    /// Whether one side is beaten.
    pub(super) over: bool,
    pub(super) door_shut: bool,
    /// Whether anyone has raised a limit or a counter in this scene.
    pub(super) has_counted: bool,
    /// Whose regular turn is under way, or has just been.
    pub(super) actor: Seat,
    pub(super) now: u32,
    /// The first time at which the fight must do more than start the next turn.
    pub(super) alarm: u32,
    pub(super) budget_turn: BudgetTurn,
    /// The time of the turn to which hooks last added a step, and how many they added.
    pub(super) steps: (u32, u32),
    /// Where hooks get their dice, so that spending takes nothing from anyone's stream.
    pub(super) spare: Random,

    pub(super) rounds: u64,
    pub(super) points_wasted: u64,
    /// Whether a turn ran into the cap on steps.
    pub(super) capped: bool,
}

/// A state with only the seats that are taken: a few kilobytes.
pub type SavedState<'p> = State<'p, Vec<Fighter<'p>>>;

/// The budget turn under way.
#[derive(Clone, Copy, Default)]
pub struct BudgetTurn {
    pub who: Seat,
    pub actions: u32,
    pub ended: bool,
    pub dedicated: bool,
    /// In a dedicated turn: its kind of action, and how many have been paid for since the last free one.
    pub kind: Option<ActionKind>,
    pub paid_for: u32,
    pub had_complex: bool,
    /// The bits of the free abilities used.
    pub free_used: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ActionKind {
    Attack,
    Ability,
    Move,
    Other,
}

impl<'p> Index<Seat> for State<'p> {
    type Output = Fighter<'p>;

    #[inline(always)]
    fn index(&self, seat: Seat) -> &Fighter<'p> {
        &self.fighters[usize::from(seat)]
    }
}

impl IndexMut<Seat> for State<'_> {
    #[inline(always)]
    fn index_mut(&mut self, seat: Seat) -> &mut Self::Output {
        &mut self.fighters[usize::from(seat)]
    }
}

impl<'p, Seats> State<'p, Seats> {
    /// A table with nobody at it yet.
    pub(super) fn new(plan: &'p Plan, fighters: Seats) -> Self {
        let party = plan.party_size as Seat;
        Self {
            plan,
            trial: 0,
            key: TrialKey::default(),
            stop: Stop::Over(Ending::Lost),
            scene_number: 0,
            scene: &plan.scenes[0],
            fighters,
            teams: [Team::new(0..party), Team::new(party..party)],
            attends: [0; 2],
            lasting: vec![Vec::new(); plan.seats],
            counts: vec![0; plan.places * (2 + plan.seats)],
            fight: None,
            in_fight: false,
            over: false,
            door_shut: false,
            has_counted: false,
            actor: 0,
            now: OPENING,
            alarm: 0,
            budget_turn: BudgetTurn::default(),
            steps: (0, 0),
            spare: Random::new(0),
            rounds: 0,
            points_wasted: 0,
            capped: false,
        }
    }

    /// The pattern names every field, so that a new one cannot be forgotten.
    fn copy_all_but_seats<T>(&mut self, from: &State<'p, T>) {
        macro_rules! copy {
            ($($field:ident)*) => {
                let State { fighters: _, $($field),* } = from;
                $(Clone::clone_from(&mut self.$field, $field);)*
            };
        }
        copy! {
            plan trial key stop scene_number scene teams attends lasting counts fight in_fight over door_shut
            has_counted actor now alarm budget_turn steps spare rounds points_wasted capped
        }
    }
}

impl<'p> State<'p> {
    pub(super) fn save(&self) -> SavedState<'p> {
        let mut saved = State::new(self.plan, self.fighters[..self.everyone().len()].to_vec());
        saved.copy_all_but_seats(self);
        saved
    }

    pub(super) fn save_over(&self, saved: &mut SavedState<'p>) {
        self.fighters[..self.everyone().len()].clone_into(&mut saved.fighters);
        saved.copy_all_but_seats(self);
    }

    pub(super) fn restore(&mut self, saved: &SavedState<'p>) {
        self.fighters[..saved.fighters.len()].clone_from_slice(&saved.fighters);
        self.copy_all_but_seats(saved);
    }

    #[inline(always)]
    pub(super) fn team(&self, side: Side) -> &Team {
        &self.teams[side as usize]
    }

    #[inline(always)]
    pub(super) fn enemies_of(&self, who: Seat) -> &Team {
        self.team(self[who].side.other())
    }

    #[inline(always)]
    pub(super) fn seats(&self, side: Side) -> Range<Seat> {
        self.team(side).seats.clone()
    }

    /// The bits of the occasions that anyone attends.
    #[inline(always)]
    pub(super) fn attended(&self) -> u64 {
        self.attends[0] | self.attends[1]
    }

    #[inline(always)]
    pub(super) fn anyone_attends(&self, occasion: Occasion) -> bool {
        self.attended() & occasion.bit() != 0
    }

    /// Both sides' seats.
    #[inline(always)]
    pub(super) fn everyone(&self) -> Range<Seat> {
        0..self.team(Side::Foes).seats.end
    }

    #[inline(always)]
    pub(super) fn members(&self, side: Side) -> impl Iterator<Item = &Fighter<'p>> {
        self.seats(side).map(|who| &self[who])
    }

    #[inline(always)]
    pub(super) fn statuses(&self, who: Seat) -> &[Lasting<'p>] {
        &self.lasting[usize::from(who)]
    }

    /// The bits of the conditions that it would be rid of: those from an enemy, and those that give it nothing.
    pub(super) fn afflictions(&self, who: Seat) -> u64 {
        let is_party = |seat: Seat| usize::from(seat) < self.plan.party_size;
        let bit = |it: &Lasting| match it.status {
            Status::Condition(condition) => {
                let is_welcome =
                    self.plan.conditions[usize::from(condition)].gives && is_party(it.cause) == is_party(who);
                u64::from(!is_welcome) << condition
            }
            _ => 0,
        };
        self.statuses(who).iter().map(bit).fold(0, |all, bit| all | bit)
    }

    /// What it keeps up on the living.
    pub(super) fn sustained_by(&self, cause: Seat) -> impl Iterator<Item = &'p Aftereffects> {
        let seats = if self[cause].has(flag::SUSTAINING) { self.everyone() } else { 0..0 };
        let all = seats.filter(|&who| self[who].lives()).flat_map(|who| self.statuses(who));
        all.filter(move |it| it.cause == cause).filter_map(Lasting::effect).filter(|it| it.sustained)
    }

    pub(super) fn words_for_turn(&self, who: Seat) -> Random {
        self.key.turn(self.scene_number, self.now / ROUND * ROUND + u32::from(who))
    }

    #[inline(always)]
    pub(super) fn count(&self, who: Seat, place: usize) -> i32 {
        self.counts[self.first_count(who) + place]
    }

    #[inline(always)]
    pub(super) fn count_mut(&mut self, who: Seat, place: usize) -> &mut i32 {
        let first = self.first_count(who);
        &mut self.counts[first + place]
    }

    #[inline(always)]
    pub(super) fn first_count(&self, who: Seat) -> usize {
        (2 + usize::from(who)) * self.plan.places
    }

    /// Where a holder's points are among the counts.
    #[inline(always)]
    pub(super) fn pool_place(&self, who: Seat, pool: &PoolPlan) -> usize {
        if pool.shared { self.shared_place(self[who].side, pool.system) } else { self.first_count(who) + pool.system }
    }

    #[inline(always)]
    pub(super) fn shared_place(&self, side: Side, system: usize) -> usize {
        side as usize * self.plan.places + system
    }

    #[inline(always)]
    pub(super) fn points(&self, who: Seat, pool: &PoolPlan) -> i32 {
        self.counts[self.pool_place(who, pool)]
    }

    /// Whether a combatant in the middle of a turn can go on with it.
    #[inline(always)]
    pub(super) fn can_go_on(&self, who: Seat) -> bool {
        !self.over && self[who].can_act()
    }

    /// How many of its regular turns have started in this scene.
    #[inline(always)]
    pub(super) fn turns_started(&self, who: Seat) -> u32 {
        self.now.saturating_sub(self[who].place.into()) / ROUND
    }

    /// When the first round that is not played would begin.
    #[inline(always)]
    pub(super) fn time_limit(&self) -> u32 {
        (self.plan.rules.max_rounds + 1) * ROUND
    }

    /// After a change in the hit points of those who stand.
    #[inline(always)]
    pub(super) fn recount(&mut self, side: Side) {
        self.teams[side as usize].recount(&self.fighters);
    }

    /// Keeps the side's counts and the order of initiative in step with a change of health.
    #[inline(always)]
    pub(super) fn set_health(&mut self, who: Seat, health: Health) {
        let fighter = &mut self.fighters[usize::from(who)];
        let (team, was_down, stood) =
            (&mut self.teams[fighter.side as usize], fighter.is_down_alive(), fighter.stands());
        fighter.health = health;
        if health == Health::Standing {
            fighter.set(flag::DOWN, false);
            self.attends[fighter.side as usize] |= fighter.attends;
            return team.muster(&self.fighters);
        }
        fighter.flags |= flag::DOWN | flag::HAS_BEEN_DOWN;
        team.down = team.down + u8::from(fighter.lives()) - u8::from(was_down);
        let Fighter { next, previous, side, .. } = *fighter;
        if stood {
            team.remove(who, &self.fighters);
            if self.is_beaten(side) {
                (self.over, self.alarm) = (true, 0);
            }
        }
        if health == Health::Dead && self.fight.is_some() {
            (self[previous].next, self[next].previous) = (next, previous);
        }
    }

    /// B7, C14: companions do not fight on alone.
    #[inline(always)]
    pub(super) fn is_beaten(&self, side: Side) -> bool {
        let standing = self.team(side).on_their_feet();
        standing.is_empty() || self.plan.has_companions && !standing.iter().any(|&who| self[who].is_hero())
    }

    /// Sends a summoned creature away, which does not count as its fall.
    pub(super) fn dismiss(&mut self, who: Seat) {
        let had_fallen = self[who].has(flag::HAS_BEEN_DOWN);
        self.set_health(who, Health::Dead);
        self[who].set(flag::HAS_BEEN_DOWN, had_fallen);
        self[who].set(flag::DISMISSED, true);
    }

    /// Puts someone who has just appeared among those who stand, and at its place in the order of initiative.
    pub(super) fn join_fight(&mut self, who: Seat) {
        self.set_health(who, Health::Standing);
        let living = self.everyone().filter(|&other| other != who && self[other].lives());
        let previous = living.min_by_key(|&other| self[who].place.wrapping_sub(self[other].place)).unwrap_or(who);
        let next = self[previous].next;
        (self[who].previous, self[who].next) = (previous, next);
        (self[previous].next, self[next].previous) = (who, who);
    }

    /// Whether what each side keeps about its members is true of them.
    pub(super) fn is_consistent(&self) -> bool {
        self.teams.iter().all(|team| {
            let mut fresh = team.clone();
            fresh.muster(&self.fighters);
            let summary = |it: &Team| {
                let weakest = (it.standing > 0).then(|| it.weakest());
                (it.on_their_feet().to_vec(), it.down, weakest, it.lowest_share(), it.hp())
            };
            summary(team) == summary(&fresh)
        })
    }
}
