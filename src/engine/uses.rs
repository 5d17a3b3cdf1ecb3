//! What a combatant has used up, and which abilities that leaves it (B13, B14).

use super::World;
use super::facts::Asked;
use super::fighter::Seat;
use super::lasting::Source;
use super::situation::Situation;
use crate::plan::{AbilityPlan, Uses};
use crate::scenario::system::Moment;
use crate::scenario::{Borrowed, Recharge, Recipients, Side};

impl<'p> World<'p> {
    #[inline(always)]
    pub fn used(&self, who: Seat, place: usize) -> u32 {
        self.used[usize::from(who) * self.use_places + place]
    }

    #[inline(always)]
    pub fn used_mut(&mut self, who: Seat, place: usize) -> &mut u32 {
        &mut self.used[usize::from(who) * self.use_places + place]
    }

    pub fn clear_uses(&mut self, side: Side) {
        let seats = self.seats(side);
        self.used[usize::from(seats.start) * self.use_places..usize::from(seats.end) * self.use_places].fill(0);
    }

    /// Returns whether any were spent.
    pub fn restore_uses(&mut self, who: Seat, which: impl Fn(&Uses) -> bool) -> bool {
        self.reopen_abilities(who);
        let stores = self[who].profile.stores.iter().filter(|store| which(store));
        stores.fold(false, |any, store| any | (std::mem::take(self.used_mut(who, store.place)) > 0))
    }

    pub fn reload(&mut self, who: Seat) {
        for ammunition in self[who].swings.iter().filter_map(|swing| swing.ammunition) {
            *self.used_mut(who, ammunition.place) = 0;
        }
    }

    pub fn reset_for_next_fight(&mut self, who: Seat) {
        if self[who].profile.places > 0 {
            self.reload(who);
            self.restore_uses(who, |store| store.per == Recharge::Fight);
            for lock in self[who].profile.abilities.iter().filter_map(|ability| ability.lock) {
                *self.used_mut(who, lock) = 0;
            }
        }
    }

    pub fn use_up(&mut self, who: Seat, ability: &AbilityPlan) {
        if let Some(store) = ability.uses {
            *self.used_mut(who, store.place) += 1;
        }
        if let Some(lock) = ability.lock {
            *self.used_mut(who, lock) = self.used(who, lock).saturating_sub(1);
        }
    }

    /// The Signatures that have been used and that a point could bring back, each with the rank that counts (W5).
    pub fn spent_signatures(&self, who: Seat) -> impl Iterator<Item = (i32, Uses)> + '_ {
        self[who].profile.abilities.iter().filter(|ability| ability.written.signature).filter_map(move |ability| {
            let store = ability.uses.filter(|store| self.used(who, store.place) > 0)?;
            if ability.heals() {
                Some((0, store))
            } else {
                (!ability.written.racial).then_some((ability.written.rank, store))
            }
        })
    }

    pub fn restore_signature(&mut self, who: Seat, max_rank: i32) -> bool {
        let first = self.spent_signatures(who).find(|(rank, _)| *rank <= max_rank);
        first.is_some_and(|(_, store)| {
            *self.used_mut(who, store.place) -= 1;
            self.reopen_abilities(who);
            true
        })
    }

    #[inline(always)]
    fn has_use_of(&self, who: Seat, ability: &AbilityPlan) -> bool {
        ability.uses.is_none_or(|store| self.used(who, store.place) < store.most)
    }

    #[inline(always)]
    fn is_unlocked(&self, who: Seat, ability: &AbilityPlan) -> bool {
        ability.lock.is_none_or(|lock| self.used(who, lock) > 0)
    }

    /// The first ability from an index on that is unlocked and has a use left.
    #[inline(always)]
    pub fn next_usable(&mut self, who: Seat, from: usize) -> Option<(usize, &'p AbilityPlan)> {
        loop {
            let index = from + self[who].usable.unbounded_shr(from as u32).trailing_zeros() as usize;
            let ability = self[who].profile.abilities.get(index)?;
            if self.is_unlocked(who, ability) & self.has_use_of(who, ability) {
                return Some((index, ability));
            }
            self[who].usable &= !(1 << index);
        }
    }

    /// After anything that gives back or unlocks a use.
    #[inline(always)]
    pub fn reopen_abilities(&mut self, who: Seat) {
        self[who].usable = self[who].profile.usable;
    }

    /// Whether its `when` holds, and any ally that it is for could do with it.
    #[inline(always)]
    pub fn has_call_for(&self, who: Seat, ability: &AbilityPlan) -> bool {
        ability.when.holds(&Asked::new(self, who, None, &const { Situation::at(Moment::TurnStart) }))
            && (ability.written.on == Recipients::Enemies || self.beneficiaries(who, ability).next().is_some())
    }

    /// Whether it would use the ability now, locks aside.
    fn could_use(&self, who: Seat, ability: &AbilityPlan) -> bool {
        ability.acts && self.has_use_of(who, ability) && self.has_call_for(who, ability)
    }

    #[inline(always)]
    pub fn would_use(&self, who: Seat, ability: &AbilityPlan) -> bool {
        self.is_unlocked(who, ability) && self.could_use(who, ability)
    }

    #[inline(always)]
    pub fn has_target_for(&self, who: Seat, ability: &AbilityPlan) -> bool {
        ability.written.on != Recipients::Enemies
            || self.has_enemy_within(who, ability.written.range.unwrap_or(i32::MAX))
    }

    /// The allies for whom an ability would do something.
    pub fn beneficiaries<'a>(&'a self, who: Seat, ability: &'a AbilityPlan) -> impl Iterator<Item = Seat> + 'a {
        let allies = if ability.written.on == Recipients::Itself { who..who + 1 } else { self.seats(self[who].side) };
        allies.filter(move |&ally| {
            let fighter = &self[ally];
            if ability.heals() {
                fighter.lives()
                    && fighter.hp < fighter.max_hp
                    && (!ability.written.spends_reserve || fighter.reserves > 0)
            } else {
                fighter.stands() && !self.is_under(ally, Source::Ability(ability.source))
            }
        })
    }

    /// The borrowed abilities that it would use now if they were open.
    pub fn locked(&self, who: Seat, what: Borrowed) -> impl Iterator<Item = &'p AbilityPlan> + '_ {
        self[who].profile.borrowed(what).filter(move |ability| {
            !self.is_unlocked(who, ability) && self.could_use(who, ability) && self.has_target_for(who, ability)
        })
    }

    /// The ability that would open this fight, or that adds most to this check, with what it adds (W7).
    pub fn manifestable(&self, who: Seat, situation: &Situation) -> Option<(&'p AbilityPlan, i32)> {
        let mut abilities =
            self[who].profile.abilities.iter().filter(|it| it.lock.is_none() && self.has_use_of(who, it));
        if situation.moment == Moment::FightStart {
            let opens =
                |it: &&AbilityPlan| it.written.opener && self.could_use(who, it) && self.has_target_for(who, it);
            return abilities.find(opens).map(|ability| (ability, 0));
        }
        let help = |ability: &'p AbilityPlan| {
            ability.helps.iter().find(|(skill, _)| Some(*skill) == situation.skill).map(|(_, bonus)| (ability, *bonus))
        };
        abilities.filter_map(help).rev().max_by_key(|(_, bonus)| *bonus)
    }
}
