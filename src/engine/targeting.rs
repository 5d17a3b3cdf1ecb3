//! Whom to attack (B8).

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::dice::{DiceSource, Purpose, Random};
use super::fighter::Seat;
use super::state::State;
use super::team::{lower, weakness};
use super::{flag, ground};
use crate::scenario::{Side, Targeting};

pub type Seats = ArrayVec<Seat, 256>;

/// Keeps the `count` with the lowest keys, lowest first. Keys must fit in 55 bits.
#[inline(always)]
pub fn keep_lowest(seats: &mut Seats, count: u32, key: impl Fn(Seat) -> i64) {
    let keyed = seats.iter().map(|&seat| key(seat) << 8 | i64::from(seat));
    if count == 1 {
        let lowest = keyed.reduce(lower);
        seats.clear();
        return lowest.into_iter().for_each(|key| seats.push(key as Seat));
    }
    let mut keys = ArrayVec::<i64, 256>::new();
    keyed.for_each(|key| keys.push(key));
    seats.truncate(count as usize);
    // Each pass takes no branch on the keys, and few are ever wanted.
    let mut last = i64::MIN;
    for seat in seats {
        last = keys.iter().map(|&key| select_unpredictable(key > last, key, i64::MAX)).fold(i64::MAX, lower);
        *seat = last as Seat;
    }
}

/// Lower is preferred; `None` is left to chance.
#[inline(always)]
fn preference(state: &State, who: Seat, enemy: Seat) -> Option<i64> {
    let hp = i64::from(state[enemy].hp);
    match &state[who].profile.written.target {
        Targeting::Weakest => Some(hp),
        Targeting::Strongest => Some(-hp),
        Targeting::First => Some(0),
        Targeting::Random => None,
        Targeting::Named(kinds) => match kinds.iter().position(|&kind| kind == state[enemy].profile.kind) {
            Some(rank) => Some((-1 << 40) + rank as i64),
            None => (state[who].side == Side::Party).then_some(hp),
        },
    }
}

/// The enemy that a player has in mind between rolls: the preferred one, or for a random attacker the weakest.
pub fn likely_target(state: &State, who: Seat) -> Option<Seat> {
    let enemies = state.enemies_of(who);
    if !state[who].has(flag::AIMS_OTHERWISE) {
        return (enemies.standing > 0).then_some(enemies.weakest());
    }
    let key = |&enemy: &Seat| preference(state, who, enemy).unwrap_or(state[enemy].hp.into());
    enemies.on_their_feet().iter().copied().min_by_key(key)
}

/// The target of one attack. At least one enemy must stand.
#[inline(always)]
pub fn choose_target(state: &State, dice: &mut impl DiceSource, who: Seat, range: i32, random: Random) -> Option<Seat> {
    if state[who].has(flag::AIMS_OTHERWISE | flag::ON_THE_LINE) {
        return choose_in_range(state, dice, who, range, random);
    }
    // With everyone in reach, the side already knows who stands and who is weakest.
    let (enemies, at_random) = (state.enemies_of(who), state[who].has(flag::AIMS_AT_RANDOM));
    let drawn = dice.below(random.for_choice(), enemies.standing.into(), at_random && enemies.standing > 1);
    Some(select_unpredictable(at_random, enemies.standing_at(drawn as u8), enemies.weakest()))
}

/// Up to this many, those in range are listed without a branch.
const FEW: usize = 32;

#[inline(always)]
fn choose_in_range(state: &State, dice: &mut impl DiceSource, who: Seat, range: i32, random: Random) -> Option<Seat> {
    let (enemies, in_range) = (state.enemies_of(who), |enemy| ground::reaches(state, who, enemy, range));
    let at_random = state[who].has(flag::AIMS_AT_RANDOM);
    if state[who].has(flag::AIMS_OTHERWISE) || at_random && usize::from(enemies.standing) > FEW || state.door_shut {
        let candidates = enemies.on_their_feet().iter().copied().filter(|&enemy| in_range(enemy));
        return choose_among(state, dice, who, random, candidates);
    }
    let here = state[who].position;
    let is_near = |enemy: Seat| (state[enemy].position - here).abs() <= range;
    if at_random {
        let (mut near, mut count) = ([0; FEW], 0);
        for &enemy in enemies.on_their_feet() {
            near[count % FEW] = enemy;
            count += usize::from(is_near(enemy));
        }
        return (count > 0).then(|| near[dice.below(random.for_choice(), count as u32, count > 1) as usize % FEW]);
    }
    if is_near(enemies.weakest()) {
        return Some(enemies.weakest());
    }
    let key = |&enemy: &Seat| select_unpredictable(is_near(enemy), weakness(state[enemy].hp, enemy), u64::MAX);
    enemies.on_their_feet().iter().map(key).reduce(lower).filter(|&key| key != u64::MAX).map(|key| key as Seat)
}

#[inline(never)]
fn choose_among(
    state: &State,
    dice: &mut impl DiceSource,
    who: Seat,
    random: Random,
    mut candidates: impl Iterator<Item = Seat> + Clone,
) -> Option<Seat> {
    let preferred = candidates.clone().filter_map(|enemy| Some((preference(state, who, enemy)?, enemy))).min();
    preferred.map(|(_, enemy)| enemy).or_else(|| {
        let count = candidates.clone().count() as u32;
        candidates.nth(dice.below(random.for_choice(), count, count > 1) as usize)
    })
}

/// Up to `count` different enemies within range: the preferred first, unless that is all of them.
#[inline(never)]
pub fn choose_several(
    state: &State,
    who: Seat,
    (count, range): (u32, i32),
    is_fit: impl Fn(Seat) -> bool,
    random: Random,
    targets: &mut Seats,
) {
    let enemies = state.enemies_of(who).on_their_feet().iter().copied();
    enemies.filter(|&enemy| ground::reaches(state, who, enemy, range) && is_fit(enemy)).for_each(|it| targets.push(it));
    if targets.len() <= count as usize {
        return;
    }
    let random = random.words_for(Purpose::Targets);
    let by_chance = |enemy: Seat| (random.branch(enemy.into()).next() >> 11) as i64 + i64::from(i32::MAX);
    keep_lowest(targets, count, |enemy| preference(state, who, enemy).unwrap_or_else(|| by_chance(enemy)));
}

/// The living enemies in reach who cannot defend themselves. The downed count only for one who finishes them.
pub fn helpless_in_reach<'a>(state: &'a State, who: Seat) -> impl Iterator<Item = Seat> + 'a {
    let finishes = state[who].has(flag::FINISHES_DOWNED);
    let is_helpless =
        move |&enemy: &Seat| if state[enemy].stands() { state[enemy].has(flag::HELPLESS) } else { finishes };
    living_in_reach(state, who).filter(is_helpless)
}

fn living_in_reach<'a>(state: &'a State, who: Seat) -> impl Iterator<Item = Seat> + Clone + 'a {
    let reach = state[who].profile.written.reach;
    let enemies = state.enemies_of(who).seats.clone();
    enemies.filter(move |&enemy| state[enemy].lives() && ground::reaches(state, who, enemy, reach))
}

/// For someone who finishes the downed: its choice among all the living, if that falls on one who is helpless.
pub fn choose_victim(state: &mut State, dice: &mut impl DiceSource, who: Seat) -> Option<Seat> {
    helpless_in_reach(state, who).next()?;
    let random = state[who].draw();
    let chosen = choose_among(state, dice, who, random, living_in_reach(state, who));
    chosen.filter(|&enemy| state[enemy].has(flag::HELPLESS | flag::DOWN))
}
