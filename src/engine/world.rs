//! The state of a trial: who sits where, who stands, and what time it is.

use std::ops::{Index, IndexMut, Range};

use super::budget::BudgetTurn;
use super::fighter::{Fighter, Health, SEATS, Seat, flag};
use super::lasting::Lasting;
use crate::plan::{Field, FightPlan, Plan, ScenePlan};
use crate::scenario::Side;

/// The most systems that can be in play together.
pub const SYSTEMS: usize = 8;

/// A time is a round and a place in the turn order, as `round << 8 | place`. This one is before round 1.
pub const OPENING: u32 = 255;
pub const ROUND: u32 = 256;

pub struct World<'p> {
    pub plan: &'p Plan,
    pub fighters: [Fighter<'p>; SEATS],
    /// The cast as it starts out.
    pub fresh: Vec<Fighter<'p>>,
    /// For each of those, the occasions at which it starts out with any offer.
    pub fresh_listening: Vec<u64>,
    /// The outlook in which the cast starts out, and the one that holders' stances are for now.
    pub fresh_outlook: usize,
    pub outlook: usize,
    pub sides: [Team; 2],
    pub scene: &'p ScenePlan,
    /// Present from initiative until the last dying roll.
    pub fight: Option<&'p FightPlan>,
    /// Whether the limits of a fight bind.
    pub in_fight: bool,
    /// Whether one side has nobody standing.
    pub over: bool,
    pub door_shut: bool,
    /// Seats by their place in the turn order.
    pub order: [Seat; SEATS],
    /// Room for listing the targets in range.
    pub shortlist: [Seat; SEATS],
    pub now: u32,
    /// The first time at which the fight must do more than start the next turn.
    pub alarm: u32,
    pub lasting: Vec<Lasting>,
    pub turn: BudgetTurn,

    /// What each seat has used up, `use_places` to a seat.
    pub used: Vec<u32>,
    pub use_places: usize,
    /// Whether anyone holds any system.
    pub has_points: bool,
    /// A row for each seat, then one for each side's shared pools.
    pub pools: [[i32; SYSTEMS]; SEATS + 2],
    /// Each seat's limits and counters: the turn of its clock in which each was last raised, and its count.
    pub slots: Vec<(u64, i32)>,
    /// Whether a turn ran into the cap on steps.
    pub capped: bool,
}

#[repr(align(512))]
pub struct Team {
    pub seats: Range<Seat>,
    /// The first `standing` of these stand, in no set order.
    pub list: [Seat; SEATS],
    pub standing: u32,
    /// `hp << 8 | seat` of the standing member with fewest hit points, where any enemy can care.
    pub weakest: i64,
    /// The occasions at which some member may want a say in another's roll or turn. Cleared as it is found untrue.
    pub listening: u64,
    /// The bits of the spends that have not yet been possible in this trial.
    pub unseen: u64,
    pub taken: u64,
}

impl<'p> Index<Seat> for World<'p> {
    type Output = Fighter<'p>;

    #[inline(always)]
    fn index(&self, seat: Seat) -> &Fighter<'p> {
        &self.fighters[usize::from(seat)]
    }
}

impl IndexMut<Seat> for World<'_> {
    #[inline(always)]
    fn index_mut(&mut self, seat: Seat) -> &mut Self::Output {
        &mut self.fighters[usize::from(seat)]
    }
}

/// The lower of two numbers that follow the dice. Left to itself, the compiler would branch.
#[inline(always)]
pub fn lower<T: Ord + Copy>(one: T, other: T) -> T {
    std::hint::select_unpredictable(one < other, one, other)
}

#[inline(always)]
pub fn higher<T: Ord + Copy>(one: T, other: T) -> T {
    std::hint::select_unpredictable(one > other, one, other)
}

#[inline(always)]
pub fn weakness(hp: i32, seat: Seat) -> i64 {
    i64::from(hp) << 8 | i64::from(seat)
}

/// Someone who is down is never the weakest.
#[inline(always)]
fn weakness_of(fighter: &Fighter, seat: Seat) -> i64 {
    weakness(fighter.hp, seat) + (i64::from(fighter.flags & flag::DOWN) << 48)
}

impl<'p> World<'p> {
    pub fn new(plan: &'p Plan, outlook: usize) -> Self {
        let mut fresh: Vec<_> = plan.cast.iter().enumerate().map(|(id, profile)| Fighter::new(profile, id)).collect();
        let fresh_listening = fresh
            .iter_mut()
            .map(|fighter| fighter.take_interest(Field::at(outlook), u64::MAX, |purse| purse.start))
            .collect();
        let party = plan.party_size as Seat;
        let team = |seats| Team { seats, list: [0; SEATS], standing: 0, weakest: 0, listening: 0, unseen: 0, taken: 0 };
        let use_places = plan.cast.iter().map(|profile| profile.places).max().unwrap_or(0);
        let seats = plan.cast.len().min(SEATS);
        Self {
            plan,
            fighters: [fresh[0]; SEATS],
            fresh,
            fresh_listening,
            fresh_outlook: outlook,
            outlook,
            sides: [team(0..party), team(party..party)],
            scene: &plan.scenes[0],
            fight: None,
            in_fight: false,
            over: false,
            door_shut: false,
            order: [0; SEATS],
            shortlist: [0; SEATS],
            now: OPENING,
            alarm: 0,
            lasting: Vec::new(),
            turn: BudgetTurn::default(),
            used: vec![0; use_places * seats],
            use_places,
            has_points: plan.cast.iter().any(|profile| !profile.purses.is_empty()),
            pools: [[0; SYSTEMS]; SEATS + 2],
            slots: vec![(0, 0); plan.slots * seats],
            capped: false,
        }
    }

    #[inline(always)]
    pub fn team(&self, side: Side) -> &Team {
        &self.sides[side as usize]
    }

    #[inline(always)]
    pub fn team_mut(&mut self, side: Side) -> &mut Team {
        &mut self.sides[side as usize]
    }

    #[inline(always)]
    pub fn seats(&self, side: Side) -> Range<Seat> {
        self.team(side).seats.clone()
    }

    /// How many seats are taken.
    #[inline(always)]
    pub fn seated(&self) -> Seat {
        self.team(Side::Foes).seats.end
    }

    pub fn members(&self, side: Side) -> impl Iterator<Item = &Fighter<'p>> {
        self.seats(side).map(|seat| &self[seat])
    }

    /// In the order of the file.
    pub fn standing(&self, side: Side) -> impl Iterator<Item = Seat> + '_ {
        self.seats(side).filter(|&seat| self[seat].stands())
    }

    #[inline(always)]
    pub fn enemy_side(&self, who: Seat) -> Side {
        self[who].side.other()
    }

    /// Whether a combatant in the middle of a turn can go on with it.
    #[inline(always)]
    pub fn can_go_on(&self, who: Seat) -> bool {
        !self.over && self[who].can_act()
    }

    /// How many of its regular turns have started in this scene.
    #[inline(always)]
    pub fn turns_started(&self, who: Seat) -> u32 {
        self.now.saturating_sub(self[who].place.into()) / ROUND
    }

    /// Lists a side's standing members afresh.
    #[inline(always)]
    pub fn muster(&mut self, side: Side) {
        let team = &mut self.sides[side as usize];
        let (mut standing, mut weakest) = (0_u8, i64::MAX);
        for seat in team.seats.clone() {
            let fighter = &mut self.fighters[usize::from(seat)];
            fighter.slot = standing;
            team.list[usize::from(standing)] = seat;
            standing += u8::from(fighter.stands());
            weakest = lower(weakest, weakness_of(fighter, seat));
        }
        (team.standing, team.weakest) = (standing.into(), weakest);
    }

    #[inline(always)]
    pub fn find_weakest(&mut self, side: Side) {
        if side == Side::Foes || self.plan.foes_seek_weakest {
            let keys = self.seats(side).map(|seat| weakness_of(&self[seat], seat));
            self.team_mut(side).weakest = keys.fold(i64::MAX, lower);
        }
    }

    /// Those who stand, in no set order.
    #[inline(always)]
    pub fn on_their_feet(&self, side: Side) -> &[Seat] {
        let team = self.team(side);
        &team.list[..usize::from(team.standing as u8)]
    }

    /// Keeps the lists in step with a change of health.
    #[inline(always)]
    pub fn set_health(&mut self, who: Seat, health: Health) {
        let Fighter { side, slot, .. } = self[who];
        let stood = self[who].stands();
        self[who].health = health;
        if health == Health::Standing {
            self[who].set(flag::DOWN, false);
            self.muster(side);
            self.recount_heads();
        } else if stood {
            self[who].flags |= flag::DOWN | flag::HAS_BEEN_DOWN;
            let team = self.team_mut(side);
            team.standing -= 1;
            let last = team.list[usize::from(team.standing as u8)];
            team.list[usize::from(slot)] = last;
            let beaten = team.standing == 0;
            self[last].slot = slot;
            self.find_weakest(side);
            self.over |= beaten;
            self.alarm *= u32::from(!beaten);
            self.recount_heads();
        }
        if self.fight.is_some() {
            match (matches!(health, Health::Stable | Health::Dead), self[who].has(flag::UNLINKED)) {
                (true, false) => self.unlink(who),
                (false, true) => self.link_turns(),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn unlink(&mut self, who: Seat) {
        let Fighter { next, previous, .. } = self[who];
        self[previous].next = next;
        self[next].previous = previous;
        self[who].flags |= flag::UNLINKED;
    }

    /// Chains everyone in turn order.
    #[inline(always)]
    pub fn link_all(&mut self) {
        let mut previous = self.order[usize::from(self.seated() - 1)];
        for place in 0..self.seated() {
            let seat = self.order[usize::from(place)];
            self[previous].next = seat;
            let fighter = &mut self[seat];
            (fighter.previous, fighter.place) = (previous, place);
            previous = seat;
        }
    }

    /// Chains those who have something to do on a turn. The rest still lead on to someone who has.
    #[inline(never)]
    pub fn link_turns(&mut self) {
        self.link_all();
        for seat in 0..self.seated() {
            self[seat].set(flag::UNLINKED, false);
            if matches!(self[seat].health, Health::Stable | Health::Dead) {
                self.unlink(seat);
            }
        }
    }
}
