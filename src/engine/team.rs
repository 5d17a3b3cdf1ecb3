//! What is known of a side without looking at its members.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::fighter::{Fighter, Seat};

/// All of it but `seats` follows from the members. `muster` works it out, and the other methods keep it true.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(512))]
pub struct Team {
    pub seats: Range<Seat>,
    /// The first `standing` of these stand, in the order of the file. A byte indexes it without a bounds check.
    list: [Seat; 256],
    pub standing: u8,
    /// The living who do not stand.
    pub down: u8,
    summary: Summary,
}

/// The hit points of those who stand.
#[derive(Clone, Debug, PartialEq)]
struct Summary {
    /// The least `weakness`, as the bits of a float, which it orders in the same way. The compiler would take the
    /// lower of two whole numbers by a branch, which follows the dice.
    weakest: f64,
    lowest_share: f64,
    hp: i32,
}

/// The lower of two numbers that follow the dice. Left to itself, the compiler would branch.
#[inline(always)]
pub fn lower<T: PartialOrd + Copy>(one: T, other: T) -> T {
    select_unpredictable(one < other, one, other)
}

#[inline(always)]
pub fn higher<T: PartialOrd + Copy>(one: T, other: T) -> T {
    select_unpredictable(one > other, one, other)
}

/// Orders those who stand by hit points, and then by seat, which is its low byte. It is positive for any hit points.
#[inline(always)]
pub fn weakness(hp: i32, seat: Seat) -> u64 {
    ((i64::from(hp) << 8) + (1 << 53)) as u64 + u64::from(seat)
}

impl Team {
    pub fn new(seats: Range<Seat>) -> Self {
        Self { seats, list: [0; 256], standing: 0, down: 0, summary: Summary::NOBODY }
    }

    /// After anyone rises, or the side takes its seats.
    #[inline(always)]
    pub fn muster(&mut self, fighters: &[Fighter; 256]) {
        let (mut standing, mut living) = (0, 0);
        for seat in self.seats.clone() {
            let member = &fighters[usize::from(seat)];
            self.list[usize::from(standing)] = seat;
            (standing, living) = (standing + u8::from(member.stands()), living + u8::from(member.lives()));
        }
        (self.standing, self.down) = (standing, living - standing);
        self.recount(fighters);
    }

    pub fn leave(&mut self) {
        (self.seats.end, self.standing, self.down, self.summary) = (self.seats.start, 0, 0, Summary::NOBODY);
    }

    /// After one who stood has fallen.
    #[inline(always)]
    pub fn remove(&mut self, fallen: Seat, fighters: &[Fighter; 256]) {
        let mut summary = Summary::NOBODY;
        self.standing -= 1;
        for index in 0..self.standing {
            let (here, next) = (self.standing_at(index), self.standing_at(index + 1));
            let seat = select_unpredictable(here < fallen, here, next);
            self.list[usize::from(index)] = seat;
            summary.add(seat, &fighters[usize::from(seat)]);
        }
        self.summary = summary;
    }

    /// Goes over the hit points of those who stand.
    #[inline(never)]
    pub fn recount(&mut self, fighters: &[Fighter; 256]) {
        let mut summary = Summary::NOBODY;
        self.on_their_feet().iter().for_each(|&seat| summary.add(seat, &fighters[usize::from(seat)]));
        self.summary = summary;
    }

    /// After a member who still stands has lost hit points.
    #[inline(always)]
    pub fn weaken(&mut self, seat: Seat, member: &Fighter, lost: i32) {
        self.summary.rank(seat, member);
        self.summary.hp -= lost;
    }

    /// Of those who stand.
    #[inline(always)]
    pub fn hp(&self) -> i32 {
        self.summary.hp
    }

    /// In the order of the file.
    #[inline(always)]
    pub fn on_their_feet(&self) -> &[Seat] {
        &self.list[..usize::from(self.standing)]
    }

    /// The `index`th who stands.
    #[inline(always)]
    pub fn standing_at(&self, index: u8) -> Seat {
        self.list[usize::from(index)]
    }

    /// Of equals, the first listed. It means nothing where nobody stands.
    #[inline(always)]
    pub fn weakest(&self) -> Seat {
        self.summary.weakest.to_bits() as Seat
    }

    /// The lowest share of hit points among the living.
    #[inline(always)]
    pub fn lowest_share(&self) -> f64 {
        f64::from_bits(select_unpredictable(self.down == 0, self.summary.lowest_share.to_bits(), 0))
    }
}

impl Summary {
    const NOBODY: Self = Self { weakest: f64::MAX, lowest_share: 1.0, hp: 0 };

    #[inline(always)]
    fn add(&mut self, seat: Seat, member: &Fighter) {
        self.rank(seat, member);
        self.hp += member.hp;
    }

    #[inline(always)]
    fn rank(&mut self, seat: Seat, member: &Fighter) {
        let share = f64::from(member.hp) * member.share_of_one;
        let weakness = f64::from_bits(weakness(member.hp, seat));
        self.weakest = if self.weakest < weakness { self.weakest } else { weakness };
        self.lowest_share = if self.lowest_share < share { self.lowest_share } else { share };
    }
}

#[cfg(test)]
mod tests {
    use super::weakness;

    /// A ladder gives a foe up to ten times the most hit points that a file may, and some creatures fight on below 0.
    #[test]
    fn weakness_orders_all_hit_points_and_then_seats() {
        let rising = [(-1_000_000, 9), (-1, 255), (0, 0), (1, 3), (1, 4), (4_200_000, 1), (10_000_000, 0)];
        let keys = rising.map(|(hp, seat)| weakness(hp, seat));
        assert!(keys.is_sorted_by(|low, high| low < high && f64::from_bits(*low) < f64::from_bits(*high)));
        assert_eq!(keys.map(|key| key as u8), rising.map(|(_, seat)| seat));
    }
}
