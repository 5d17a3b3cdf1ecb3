//! Plans one combatant's holding of one system: its pool, and its spends and earnings at every occasion.

use super::fixed::Known;
use super::formula::{Formula, NoFacts, whole};
use super::hook::{Budget, Hook, Hooks, Limit, Menu, PoolPlan, SpendPlan};
use super::hook_planner::HookPlanner;
use super::occasion::Occasion;
use super::table::Allowance;
use super::translate::{Held, Shared, Translator};
use crate::files::InputError;
use crate::notation::{Expression, Word};
use crate::scenario::system::{
    Clock, Cost, Earning, Moment, Owner, Receiver, RollKind, Spend, Timing, Value, Variable, Verb,
};
use crate::scenario::{Combatant, Side};

const MOST_POINTS: i32 = 1_000_000_000;
/// A pool of this many points is taken to afford anything, until the price is looked at.
const PLENTY: i32 = 32;

/// How many menus and pools the plan has so far.
#[derive(Default)]
pub struct Numbering {
    pub menus: usize,
    pub pools: usize,
}

pub struct HoldingPlanner<'a> {
    pub held: Held<'a>,
    pub owner: &'a Combatant,
    pub side: Side,
    /// Its place among the profile's pools.
    pub pool: usize,
    /// Where its spends start among those in play, and among the labels.
    pub first_bit: usize,
    pub first_label: usize,
    pub known: &'a Known,
    pub shared: &'a mut Shared,
    pub numbering: &'a mut Numbering,
    pub allowance: &'a Allowance,
}

impl HoldingPlanner<'_> {
    fn formula(&mut self, expression: &Expression) -> Formula {
        let known = |name| self.known.always(name);
        Translator { scope: self.held.scope(), known: &known, shared: self.shared }.formula(expression)
    }

    fn fixed(&mut self, expression: &Expression) -> i32 {
        self.formula(expression).constant().map_or(0, whole)
    }

    pub fn budget(&mut self) -> Option<Budget> {
        let Held { system, holding, .. } = self.held;
        let price =
            |cost: &Cost| match system.parameter(&format!("costs.{}", cost.word())).map(|at| &holding.values[at]) {
                Some(Value::Number(price)) => whole(*price).max(0),
                _ => 0,
            };
        let refill = self.fixed(system.budget.as_ref()?);
        Some(Budget { pool: self.pool, refill, prices: std::array::from_fn(|cost| price(&Cost::ALL[cost])) })
    }

    /// Adds the holding to the combatant's hooks.
    pub fn plan(&mut self, hooks: &mut [Hooks]) -> Result<PoolPlan, InputError> {
        let Held { system, holding, .. } = self.held;
        let own_cap = system.pool.cap.as_ref().map(|cap| self.fixed(cap));
        let cap = own_cap.into_iter().chain(holding.cap).min().unwrap_or(MOST_POINTS).clamp(0, MOST_POINTS);
        let written = holding.start.map_or_else(|| self.formula(&system.pool.start), |it| Formula::Number(it.into()));
        let start = whole(written.roll(&NoFacts, &mut |table| table.source.dice.min())).clamp(0, cap);
        for occasion in Occasion::all().filter(|&occasion| occasion != Occasion::of(Moment::Spend)) {
            self.plan_occasion(occasion, start, &mut hooks[occasion.index()])?;
        }
        let menus = hooks.iter().flat_map(|hooks| &hooks.menus).filter(|menu| menu.pool == self.pool);
        let prices: Vec<_> =
            menus.flat_map(|menu| &menu.spends).map(|spend| (spend.least_price().min(PLENTY), spend.bit)).collect();
        let within = |points| prices.iter().filter(|(price, _)| *price <= points).fold(0, |all, (_, bit)| all | bit);
        let dearest = prices.iter().map(|(price, _)| *price).max().unwrap_or(0);
        self.numbering.pools += 1;
        let shared = system.pool.owner == Owner::Side;
        Ok(PoolPlan {
            number: self.numbering.pools - 1,
            system: holding.system,
            start,
            rolled: written.constant().is_none().then_some(written),
            cap,
            shared,
            kept: shared && system.pool.foes_keep && self.side == Side::Foes,
            while_stunned: holding.common.while_stunned,
            affordable: (0..=dearest).map(within).collect(),
        })
    }

    fn plan_occasion(&mut self, occasion: Occasion, start: i32, hooks: &mut Hooks) -> Result<(), InputError> {
        let (known, held) = (self.known, self.held);
        let known = |name| if name == Variable::Start { Some(start.into()) } else { known.at(occasion, name) };
        let mut planner = HookPlanner {
            translator: Translator { scope: held.scope(), known: &known, shared: self.shared },
            known: self.known,
            owner: self.owner,
            pool: Some(self.pool),
            common: held.holding.common,
            moment: occasion.parts().0,
            timing: Timing::AfterResult,
            allowance: self.allowance,
        };
        hooks.automatic.extend(plan_earnings(&mut planner, held, |earning| occasion.sets_off(earning))?);
        for &timing in Timing::ALL {
            planner.timing = timing;
            let mut spends = Vec::new();
            for (number, spend) in held.system.spends.iter().enumerate() {
                if held.holding.allowed[number] && is_offered(held, spend, occasion, timing) {
                    spends.extend(plan_spend(&mut planner, held, number, (self.first_bit, self.first_label))?);
                }
            }
            if !spends.is_empty() {
                let menu = menu(self.numbering.menus, occasion, timing, self.pool, spends);
                self.numbering.menus += 1;
                hooks.bits |= menu.bits;
                hooks.menus.push(menu);
            }
        }
        hooks.menus.sort_by_key(|menu| menu.timing);
        Ok(())
    }
}

fn is_offered(held: Held, spend: &Spend, occasion: Occasion, timing: Timing) -> bool {
    let (moment, kind) = occasion.parts();
    let Some(kind) = kind else { return held.holding.is_offered(spend, moment) && timing == Timing::BeforeRoll };
    // G2's switches don't veto a spend that is for that roll alone.
    let switched_off = match kind {
        RollKind::Confirm => !held.holding.common.on_confirm,
        RollKind::Initiative => !held.holding.common.on_initiative,
        _ => false,
    };
    held.holding.is_offered(spend, moment)
        && spend.rolls.contains(&kind)
        && (!switched_off || spend.rolls.len() == 1)
        && held.holding.timing(held.system, spend) == timing
}

fn menu(number: usize, occasion: Occasion, timing: Timing, pool: usize, mut spends: Vec<SpendPlan>) -> Menu {
    let binds_all = |limit: &Limit| spends.iter().all(|it| it.limits.contains(limit) && it.limit_if.always_holds());
    let shared_limit = spends[0].limits.iter().copied().find(binds_all);
    for spend in &mut spends {
        let price = spend.cost.constant().filter(|cost| spend.max_amount.is_none() && !cost.is_nan());
        spend.fixed_price = price.map(|it| whole(it).max(0)).filter(|&price| price <= PLENTY);
        spend.is_sure = spend.fixed_price.is_some()
            && spend.hook.predicate.always_holds()
            && spend.limits.len() == usize::from(shared_limit.is_some())
            && !(spend.rerolls || spend.dodges || spend.only_lasting);
    }
    let mut places = [0; 64];
    (0..).zip(&spends).for_each(|(place, spend)| places[spend.bit.trailing_zeros() as usize] = place);
    let bits = spends.iter().fold(0, |bits, spend| bits | spend.bit);
    let sure = spends.iter().filter(|it| it.is_sure).map(|it| it.bit).sum();
    Menu { number, occasion, timing, pool, spends, bits, places, sure, shared_limit }
}

/// `None` where it can never be taken here.
fn plan_spend(
    planner: &mut HookPlanner,
    held: Held,
    number: usize,
    (first_bit, first_label): (usize, usize),
) -> Result<Option<SpendPlan>, InputError> {
    let spend = &held.system.spends[number];
    let max_amount = spend.max_amount.as_ref().map(|most| planner.translator.formula(most));
    let has_room = max_amount.as_ref().and_then(Formula::constant).is_none_or(|most| whole(most) >= 1);
    let predicate = planner.translator.predicate(spend.requires.as_ref());
    if !has_room || predicate.never_holds() {
        return Ok(None);
    }
    let source = format!("spend {number} of {}", held.holding.system);
    let hook = planner.hook((&source, &spend.name), predicate, &spend.effects, max_amount.is_some())?;
    let earnings = plan_earnings(planner, held, |it| it.on == Moment::Spend && it.spends.contains(&number))?;
    let (translator, on_roll) = (&mut planner.translator, &hook.on_roll.effects);
    let limit = |&index: &usize| {
        let limit = &held.system.limits[index];
        let most = translator.fixed(&limit.count);
        Limit { place: held.limit_place(index), most, only_in_fights: limit.per == Clock::Fight }
    };
    Ok(Some(SpendPlan {
        number,
        bit: 1 << (first_bit + number),
        label: first_label + number,
        limits: spend.limits.iter().map(limit).collect(),
        cost: translator.formula(&spend.cost),
        fixed_price: None,
        is_sure: false,
        max_amount,
        limit_if: translator.predicate(spend.limit_if.as_ref()),
        earnings,
        rerolls: (translator.known)(Variable::Taken) != Some(0.0)
            && on_roll.iter().any(|effect| matches!(effect.verb, Verb::Reroll(_))),
        dodges: on_roll.iter().any(|effect| matches!(effect.verb, Verb::Dodge(_))),
        repeat: spend.repeat,
        only_lasting: on_roll.is_empty()
            && hook.effects.iter().all(|it| lasts(&it.verb) && it.to.is_none_or(|to| to == Receiver::Holder)),
        hook,
    }))
}

fn plan_earnings(
    planner: &mut HookPlanner,
    held: Held,
    wanted: impl Fn(&Earning) -> bool,
) -> Result<Vec<Hook>, InputError> {
    let mut hooks = Vec::new();
    for (number, earning) in held.system.earnings.iter().enumerate().filter(|(_, earning)| wanted(earning)) {
        let predicate = planner.translator.predicate(earning.predicate.as_ref());
        if !predicate.never_holds() {
            let source = format!("earning {number} of {}", held.holding.system);
            let hook = planner.hook((&source, &held.system.name), predicate, &earning.effects, false)?;
            hooks.push(Hook { once: earning.once, ..hook });
        }
    }
    Ok(hooks)
}

fn lasts(verb: &Verb<Formula>) -> bool {
    matches!(
        verb,
        Verb::Modify { uses: None, .. }
            | Verb::Enchant(_)
            | Verb::WeaponProperty
            | Verb::DamageReduction { .. }
            | Verb::Immunity { .. }
            | Verb::SureSaves { .. }
    )
}
