//! Plans one combatant's holding of one system: its purse, and its menus and earnings at every occasion.

use super::fixed::Fixed;
use super::odds::reads_only_the_throw;
use super::scene::Ahead;
use super::stance::Stances;
use super::translate::{Held, Shared, Translator};
use super::{
    Budget, EarningPlan, EffectPlan, Formula, Menu, Occasion, Offer, Purse, RulePlan, Slot, Station, immunity_bit,
    roll_amount, whole,
};
use crate::notation::{Expression, Word};
use crate::scenario::Immunity;
use crate::scenario::system::{
    Clock, Cost, Earning, Effect, Moment, Owner, Receiver, RollKind, Spend, Stage, Timing, Value, Variable, Verb,
};

/// Where a holding's spends and rules stand in the plan's lists.
#[derive(Clone, Copy)]
pub struct Places {
    pub purse: usize,
    pub first_bit: usize,
    pub first_spend_label: usize,
    pub first_rule_label: usize,
}

pub struct HoldingPlanner<'a> {
    pub held: Held<'a>,
    pub places: Places,
    pub fixed: &'a Fixed<'a>,
    pub known: &'a dyn Fn(Variable) -> Option<f64>,
    pub shared: &'a mut Shared,
}

impl HoldingPlanner<'_> {
    fn translator(&mut self) -> Translator<'_> {
        Translator { held: Some(self.held), known: self.known, shared: self.shared }
    }

    pub fn budget(&mut self) -> Option<Budget> {
        let Held { system, holding, .. } = self.held;
        let price =
            |cost: &Cost| match system.parameter(&format!("costs.{}", cost.word())).map(|at| &holding.values[at]) {
                Some(Value::Number(price)) => whole(*price).max(0),
                _ => 0,
            };
        let refill = self.translator().formula(system.budget.as_ref()?);
        Some(Budget { purse: self.places.purse, refill, prices: Cost::ALL.iter().map(price).collect() })
    }

    /// Adds the holding to the combatant's stations.
    pub fn plan(&mut self, stations: &mut [Station], aheads: &[Ahead]) -> Purse {
        let Held { system, holding, .. } = self.held;
        let own_cap = system.pool.cap.as_ref().map(|cap| self.translator().fixed(cap));
        let cap = own_cap.into_iter().chain(holding.cap).min().unwrap_or(MOST_POINTS).clamp(0, MOST_POINTS);
        let limits = (0..system.limits.len()).map(|limit| self.held.limit_slot(limit));
        let slots = limits.chain((0..system.counters.len()).map(|counter| self.held.counter_slot(counter))).collect();
        let purse = Purse {
            system: holding.system,
            start: holding.start.unwrap_or_else(|| self.translator().fixed(&system.pool.start)).clamp(0, cap),
            cap,
            shared: system.pool.owner == Owner::Side,
            slots,
            index: self.places.purse,
            stances: Stances::default(),
        };
        for &moment in Moment::ALL.iter().filter(|&&moment| moment != Moment::Spend) {
            if moment.is_roll() {
                for &kind in RollKind::ALL {
                    self.plan_occasion(moment, Some(kind), purse.start, stations);
                }
            } else {
                self.plan_occasion(moment, None, purse.start, stations);
            }
        }
        Purse { stances: Stances::new(aheads, stations), ..purse }
    }

    fn plan_occasion(&mut self, moment: Moment, kind: Option<RollKind>, start: i32, stations: &mut [Station]) {
        let fixed = self.fixed;
        let on_attack = move |name| kind.filter(|&kind| kind == RollKind::Attack).and_then(|_| fixed.on_attack(name));
        let known = move |name| match name {
            Variable::Start => Some(start.into()),
            _ => known_at(name, moment, kind).or_else(|| on_attack(name)).or_else(|| fixed.value(name)),
        };
        let mut planner = OccasionPlanner {
            translator: Translator { held: Some(self.held), known: &known, shared: self.shared },
            held: self.held,
            places: self.places,
            moment,
            kind,
        };
        let occasion = kind.map_or(Occasion::of(moment), |kind| Occasion::roll(moment, kind));
        let station = &mut stations[occasion.index()];
        for menu in Timing::ALL.iter().filter_map(|&timing| planner.menu(timing)).collect::<Vec<_>>() {
            station.spends |= menu.spends;
            station.menus.push(menu);
        }
        station.menus.sort_by_key(|menu| menu.timing);
        let here = |earning: &&Earning| earning.on == moment && kind.is_none_or(|kind| earning.rolls.contains(&kind));
        station.earnings.extend(self.held.system.earnings.iter().filter(here).filter_map(|it| planner.earning(it)));
    }
}

const MOST_POINTS: i32 = 1_000_000_000;

/// The names that an occasion settles by itself.
fn known_at(name: Variable, moment: Moment, kind: Option<RollKind>) -> Option<f64> {
    use RollKind::*;
    match (name, kind) {
        (Variable::Roll, _) => Some(kind.map_or(f64::NAN, |kind| f64::from(kind as u8))),
        (Variable::InFight, Some(Attack | Confirm | Initiative | Dodge)) => Some(1.0),
        (Variable::InFight, None) if (Moment::TurnStart..=Moment::Hindered).contains(&moment) => Some(1.0),
        (Variable::Decisive, Some(Attack | Confirm | Initiative | Dodge)) => Some(0.0),
        (Variable::Disabling, Some(kind)) if kind != Save && kind != Attack => Some(0.0),
        (Variable::AgainstSpell, Some(kind)) if kind != Save => Some(0.0),
        _ if !name.known_at(moment, Timing::AfterResult) && !is_for_effects(name, moment) => Some(f64::NAN),
        _ => None,
    }
}

fn is_for_effects(name: Variable, moment: Moment) -> bool {
    name == Variable::Amount || moment.is_roll() && matches!(name, Variable::Succeeded | Variable::Unneeded)
}

struct OccasionPlanner<'a> {
    translator: Translator<'a>,
    held: Held<'a>,
    places: Places,
    moment: Moment,
    kind: Option<RollKind>,
}

impl OccasionPlanner<'_> {
    fn offers(&self, spend: &Spend, timing: Timing) -> bool {
        let Held { system, holding, .. } = self.held;
        let Some(kind) = self.kind else { return spend.moments.contains(&self.moment) && timing == Timing::BeforeRoll };
        // G2's switches don't veto a spend that is for that roll alone.
        let switched_off = match kind {
            RollKind::Confirm => !holding.common.on_confirm,
            RollKind::Initiative => !holding.common.on_initiative,
            _ => false,
        };
        spend.moments.contains(&self.moment)
            && spend.rolls.contains(&kind)
            && (!switched_off || spend.rolls.len() == 1)
            && holding.timing(system, spend) == timing
    }

    fn menu(&mut self, timing: Timing) -> Option<Menu> {
        let Held { system, holding, .. } = self.held;
        let (mut names, mut offers) = (Vec::new(), Vec::new());
        for (index, spend) in system.spends.iter().enumerate() {
            if holding.allowed[index]
                && self.offers(spend, timing)
                && let Some(offer) = self.offer(index, spend)
            {
                names.push(&spend.name);
                offers.push(offer);
            }
        }
        let rules = holding.policy.rules.iter().enumerate().filter_map(|(number, rule)| {
            let offer = names.iter().position(|&name| *name == rule.spend.text)?;
            let condition = self.translator.condition(rule.condition.as_ref());
            let amount = rule.amount.as_ref().map(|amount| self.translator.formula(amount));
            let label = self.places.first_rule_label + number;
            (!condition.never_holds()).then_some(RulePlan { offer, amount, condition, label })
        });
        let rules = rules.collect();
        let spends = offers.iter().fold(0, |bits, offer| bits | offer.bit);
        let binds_all = |(slot, _): &(Slot, i32)| {
            let binds = |offer: &Offer| offer.limits.iter().any(|(other, _)| other.index == slot.index);
            offers.iter().all(|offer| binds(offer) && offer.limit_if.always_holds())
        };
        let limit_on_all = offers.first()?.limits.iter().copied().find(binds_all);
        for offer in &mut offers {
            offer.work_out_prices();
            let is_plain = offer.requires.always_holds()
                && offer.limits.len() == usize::from(limit_on_all.is_some())
                && !(offer.max_amount.is_some() || offer.rerolls || offer.dodges || offer.only_lasting);
            offer.plain_price =
                offer.cost.constant().filter(|cost| is_plain && !cost.is_nan()).map(|it| whole(it).max(0));
        }
        let takes_one =
            offers.len() == 1 || limit_on_all.is_some_and(|(slot, most)| most == 1 && slot.clock != Clock::Fight);
        let shortlists = Default::default();
        Some(Menu { purse: self.places.purse, timing, offers, rules, spends, shortlists, limit_on_all, takes_one })
    }

    fn offer(&mut self, index: usize, spend: &Spend) -> Option<Offer> {
        let Held { system, holding, .. } = self.held;
        let requires = self.translator.condition(spend.requires.as_ref());
        let max_amount = spend.max_amount.as_ref().map(|most| self.translator.formula(most));
        if requires.never_holds() || max_amount.as_ref().and_then(Formula::constant).is_some_and(|most| whole(most) < 1)
        {
            return None;
        }
        let changes_roll = |verb: &Verb| verb.stage() == Stage::Roll;
        let on_roll = self.effects(&spend.effects, |verb| changes_roll(verb) || matches!(verb, Verb::AddDc { .. }));
        let effects = self.effects(&spend.effects, |verb| !changes_roll(verb));
        let follows = |earning: &&Earning| earning.on == Moment::Spend && earning.spends.contains(&index);
        let limit = |&limit: &usize| (self.held.limit_slot(limit), self.translator.fixed(&system.limits[limit].count));
        let memorable = on_roll.iter().all(|effect| {
            reads_only_the_throw(&effect.condition) && roll_amount(&effect.verb).is_none_or(reads_only_the_throw)
        });
        Some(Offer {
            bit: 1 << (self.places.first_bit + index),
            label: self.places.first_spend_label + index,
            limits: spend.limits.iter().map(limit).collect(),
            plain_price: None,
            least_cost: 0,
            sure_price: None,
            cost: self.translator.formula(&spend.cost),
            limit_if: self.translator.condition(spend.limit_if.as_ref()),
            earnings: system.earnings.iter().filter(follows).filter_map(|earning| self.earning(earning)).collect(),
            rerolls: on_roll.iter().any(|effect| matches!(effect.verb, Verb::Reroll(_))),
            dodges: on_roll.iter().any(|effect| matches!(effect.verb, Verb::Dodge(_))),
            only_lasting: on_roll.is_empty()
                && effects.iter().all(|effect| lasts(&effect.verb) && effect.to == Receiver::Holder),
            common: holding.common,
            memo: memorable.then(Default::default),
            requires,
            max_amount,
            on_roll,
            effects,
        })
    }

    fn earning(&mut self, earning: &Earning) -> Option<EarningPlan> {
        let condition = self.translator.condition(earning.condition.as_ref());
        let effects = self.effects(&earning.effects, |_| true);
        let number = self.held.system.earnings.iter().position(|other| std::ptr::eq(other, earning))? as u8;
        (!condition.never_holds()).then_some(EarningPlan { number, purse: self.places.purse, condition, effects })
    }

    fn effects(&mut self, effects: &[Effect], wanted: impl Fn(&Verb) -> bool) -> Vec<EffectPlan> {
        let moment = self.moment;
        let effects = effects.iter().filter(|effect| effect.verb.suits(moment) && wanted(&effect.verb));
        let planned = effects.map(|effect| EffectPlan {
            condition: self.effect_formula(effect.condition.as_ref()),
            verb: self.verb(&effect.verb),
            to: effect.to,
        });
        planned.filter(|effect| !effect.condition.never_holds()).collect()
    }

    /// `gain` and `loss` are worked out from the effects, so the effects cannot read them.
    fn effect_formula(&mut self, expression: Option<&Expression>) -> Formula {
        let circular = |name| matches!(name, Variable::Gain | Variable::Loss).then_some(f64::NAN);
        self.translator.condition(expression).knowing(&circular)
    }

    fn verb(&mut self, verb: &Verb) -> Verb<Formula> {
        let Held { system, holding, .. } = self.held;
        match verb {
            Verb::Dodge(how) => Verb::Dodge(Formula::Number((holding.word(system, how) == Some("replace")).into())),
            Verb::Count(counter) => Verb::Count(system.limits.len() + counter),
            Verb::Immunity { to, rounds } => {
                let named = Immunity::all().find(|immunity| Some(immunity.word()) == holding.word(system, to));
                let rounds = rounds.as_ref().map(|rounds| self.effect_formula(Some(rounds)));
                Verb::Immunity { to: Formula::Number(named.map_or(0, immunity_bit).into()), rounds }
            }
            _ => verb.map(|amount| self.effect_formula(Some(amount))),
        }
    }
}

fn lasts(verb: &Verb<Formula>) -> bool {
    matches!(
        verb,
        Verb::Modify { .. }
            | Verb::Enchant(_)
            | Verb::WeaponProperty
            | Verb::DamageReduction { .. }
            | Verb::Immunity { .. }
            | Verb::SureSaves { .. }
    )
}
