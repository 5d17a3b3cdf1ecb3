//! The interface to whoever decides on spends, and which spends are legal.

use super::defences;
use super::event::Reason;
use super::fighter::Seat;
use super::situation::Situation;
use super::state::State;
use super::view::View;
use crate::plan::{Formula, Limit, Menu, PoolPlan, SpendPlan, whole};
use crate::scenario::system::Variable;

/// Given a player's view and the legal options, it picks one or passes.
pub trait Decider {
    /// The occasions at which it is asked, and everything is played in full, whatever `occasions` says.
    const ALWAYS: u64 = 0;

    /// The occasions at which it wants to be asked about the view's pool, until those `points` or the scene change.
    fn occasions(&self, _view: &View, _points: i32) -> u64 {
        u64::MAX
    }

    /// Whether any holder on the view's side might spend before an enemy's turn.
    fn may_interrupt(&self, _view: &View) -> bool {
        true
    }

    /// Whether `choose` might take anything from the menu. It should be much quicker.
    fn may_choose(&self, _question: &Question) -> bool {
        true
    }

    fn choose<'p>(&mut self, question: &Question<'_, 'p>) -> Option<(Terms<'p>, Reason)>;
}

/// One menu, put to one holder.
pub struct Question<'a, 'p> {
    pub view: View<'a, 'p>,
    pub menu: &'p Menu,
    /// The bits of the spends that have not been taken at this moment, and that its points may cover.
    pub open: u64,
}

/// A spend as it can be taken now. Only a `Question` makes one, so a decider cannot cheat.
#[derive(Clone, Copy)]
pub struct Terms<'p> {
    pub(super) holder: Seat,
    pub(super) pool: &'p PoolPlan,
    pub(super) spend: &'p SpendPlan,
    pub(super) amount: i32,
    pub(super) price: i32,
    /// Whether it counts toward its limits.
    pub(super) limited: bool,
}

#[inline(always)]
fn has_reached(state: &State, holder: Seat, limit: Limit) -> bool {
    state.count(holder, limit.place) >= limit.most && binds(state, limit)
}

#[inline(always)]
pub fn binds(state: &State, limit: Limit) -> bool {
    state.in_fight || !limit.only_in_fights
}

/// The bits of a menu's spends that are not `done`, and that the holder's points may cover. There are none once a limit
/// on the whole menu is reached.
#[inline(always)]
pub fn open_spends(state: &State, holder: Seat, menu: &Menu, done: u64) -> u64 {
    let open = menu.bits & state[holder].affordable & !done;
    if open == 0 || menu.shared_limit.is_some_and(|limit| has_reached(state, holder, limit)) { 0 } else { open }
}

impl<'a, 'p> Question<'a, 'p> {
    #[inline(always)]
    pub(super) fn new(
        state: &'a State<'p>,
        holder: Seat,
        menu: &'p Menu,
        situation: &'a Situation<'p>,
        open: u64,
    ) -> Self {
        let pool = state[holder].profile.pools.get(menu.pool);
        Self { view: View { pool, timing: menu.timing, ..View::new(state, holder, situation) }, menu, open }
    }

    /// What a rule for a spend sees.
    #[inline(always)]
    pub fn view_of(&self, spend: &'p SpendPlan, amount: i32) -> View<'a, 'p> {
        View { spend: Some(spend), amount, ..self.view }
    }

    /// `None` unless the spend is legal and affordable. Its amount is lowered from `wanted` until it is.
    pub fn terms(&self, spend: &'p SpendPlan, wanted: i32) -> Option<Terms<'p>> {
        (spend.bit & self.open != 0).then(|| terms(&mut self.view_of(spend, 0), spend, wanted))?
    }

    /// The bits of the open spends that are legal and affordable.
    #[inline(always)]
    pub(super) fn legal(mut self) -> u64 {
        let (mut legal, mut unsure) = (self.open & self.menu.sure, self.open & !self.menu.sure);
        while unsure != 0 {
            let spend = self.menu.spend(unsure.trailing_zeros());
            (self.view.spend, self.view.amount) = (Some(spend), 0);
            legal |= spend.bit * u64::from(terms(&mut self.view, spend, i32::MAX).is_some());
            unsure &= unsure - 1;
        }
        legal
    }
}

/// For an open spend, and the view of it with no amount. The view is left with the amount of the terms.
#[inline(always)]
pub fn terms<'p>(view: &mut View<'_, 'p>, spend: &'p SpendPlan, wanted: i32) -> Option<Terms<'p>> {
    let (price, limited) = match spend.fixed_price {
        Some(price) if spend.is_sure => (price, true),
        _ if spend.hook.predicate.holds(view) => work_out_terms(view, spend, wanted)?,
        _ => return None,
    };
    Some(Terms { holder: view.holder, pool: view.pool?, spend, amount: view.amount, price, limited })
}

/// Gives the price, and whether it counts toward the limits.
#[inline(never)]
fn work_out_terms(view: &mut View, spend: &SpendPlan, wanted: i32) -> Option<(i32, bool)> {
    let View { state, holder, situation, .. } = *view;
    let limited = !spend.limits.is_empty() && spend.limit_if.holds(view);
    if limited && spend.limits.iter().any(|&limit| has_reached(state, holder, limit))
        || spend.rerolls && situation.taken
        || spend.dodges && situation.feinted
        || spend.only_lasting && defences::is_under(state, holder, spend.hook.source)
    {
        return None;
    }
    if let Some(price) = spend.fixed_price {
        return Some((price, limited));
    }
    let points = state.points(holder, view.pool?);
    if let Some(most) = &spend.max_amount {
        view.amount = most_affordable(view, spend, wanted.min(whole(most.value(view))), points);
        if view.amount < 1 {
            return None;
        }
    }
    price(view, spend).filter(|&price| price <= points).map(|price| (price, limited))
}

#[inline(always)]
fn price(view: &View, spend: &SpendPlan) -> Option<i32> {
    let price = spend.cost.value(view);
    (!price.is_nan()).then(|| whole(price).max(0))
}

/// A cost never falls as the amount rises, so halving finds it.
#[inline(always)]
fn most_affordable(view: &mut View, spend: &SpendPlan, most: i32, points: i32) -> i32 {
    if matches!(spend.cost, Formula::Variable(Variable::Amount)) {
        return most.min(points);
    }
    let (mut affordable, mut too_much) = (0, most + 1);
    view.amount = most;
    while too_much - affordable > 1 {
        let fits = price(view, spend).is_some_and(|price| price <= points);
        *(if fits { &mut affordable } else { &mut too_much }) = view.amount;
        view.amount = (affordable + too_much) / 2;
    }
    affordable
}
