//! The decider that follows each holder's policy: the first rule whose spend is legal and whose predicate holds.

use super::decider::{self, Decider, Question, Terms};
use super::event::Reason;
use super::fighter::Seat;
use super::situation::Situation;
use super::state::State;
use super::view::View;
use crate::plan::{Facts, Formula, Key, Keys, Measure, Menu, RulePlan, Sieve, whole};
use crate::scenario::system::Variable;

/// It reads the plan's tables, and is asked only where they leave a rule open.
pub struct RuleList;

impl Decider for RuleList {
    #[inline(always)]
    fn occasions(&self, view: &View, points: i32) -> u64 {
        let (Some(pool), View { state, holder, .. }) = (view.pool, *view) else { return 0 };
        let key = state.plan.key_sizes.pool(state.scene.stage, points);
        // A view of its own is made only for a cell that is still to be worked out.
        let facts = move || View { pool: Some(pool), ..View::of(state, holder) };
        state.plan.rule_lists.occasions(state[holder].profile, pool, key, facts)
    }

    #[inline(always)]
    fn may_interrupt(&self, view: &View) -> bool {
        let sieve = &view.state.plan.rule_lists.before_enemy_turn[view.state[view.holder].side as usize];
        sieve.peek(u64::MAX, view) != Some(0) && any_holds(sieve, view.state, view.holder)
    }

    #[inline(always)]
    fn may_choose(&self, question: &Question) -> bool {
        question.view.state.plan.rule_lists.of(question.menu).sieve.peek(u64::MAX, &question.view) != Some(0)
    }

    #[inline(always)]
    fn choose<'p>(&mut self, question: &Question<'_, 'p>) -> Option<(Terms<'p>, Reason)> {
        let Question { view: View { state, holder, situation, .. }, menu, open } = *question;
        let list = state.plan.rule_lists.of(menu);
        let sifted =
            list.sieve.peek(u64::MAX, &question.view).unwrap_or_else(|| fill_tables(state, holder, menu, situation));
        if sifted == 0 {
            return None;
        }
        // A view of its own is lent, so that the usual question, which no rule answers, is never written out.
        let mut view = Question::new(state, holder, menu, situation, open).view;
        list.sieve.first(sifted, |row, rest| follow(&mut view, (menu, open), &list.rules[row], rest))
    }
}

#[cold]
fn fill_tables<'p>(state: &State<'p>, holder: Seat, menu: &'p Menu, situation: &Situation<'p>) -> u64 {
    let (list, question) = (state.plan.rule_lists.of(menu), Question::new(state, holder, menu, situation, 0));
    list.sieve.sift(u64::MAX, &RuleKeys { question: &question, rules: &list.rules })
}

#[inline(never)]
fn any_holds(sieve: &Sieve, state: &State, holder: Seat) -> bool {
    let view = View::of(state, holder);
    sieve.first(sieve.sift(u64::MAX, &view), |_, rest| rest.holds(&view).then_some(())).is_some()
}

/// Each rule reads `gain` and `loss` of its own spend.
struct RuleKeys<'a, 'p> {
    question: &'a Question<'a, 'p>,
    rules: &'a [RulePlan],
}

impl Keys for RuleKeys<'_, '_> {
    #[inline(always)]
    fn key(&self, key: Key) -> usize {
        self.question.view.key(key)
    }

    #[inline(always)]
    fn measure(&self, measure: Measure) -> f64 {
        self.question.view.measure(measure)
    }

    fn fact(&self, row: usize, name: Variable) -> f64 {
        self.question.view_of(&self.question.menu.spends[self.rules[row].spend], 0).variable(name)
    }
}

#[inline(never)]
fn follow<'p>(
    view: &mut View<'_, 'p>,
    (menu, open): (&'p Menu, u64),
    rule: &RulePlan,
    predicate: &Formula,
) -> Option<(Terms<'p>, Reason)> {
    let spend = &menu.spends[rule.spend];
    (view.spend, view.amount) = (Some(spend), 0);
    // A predicate usually fails, so it goes first, unless it has to know the amount.
    let has_amount = spend.max_amount.is_some();
    if spend.bit & open == 0 || !has_amount && !predicate.holds(view) {
        return None;
    }
    let wanted = rule.amount.as_ref().map_or(i32::MAX, |amount| whole(amount.value(view)));
    let terms = decider::terms(view, spend, wanted)?;
    (!has_amount || predicate.holds(view)).then_some((terms, Reason::Rule(rule.label)))
}

/// The same rules with no masks and no tables: always asked, and evaluating every predicate whole.
#[cfg(test)]
pub struct PlainRules;

#[cfg(test)]
impl Decider for PlainRules {
    const ALWAYS: u64 = u64::MAX;

    fn choose<'p>(&mut self, question: &Question<'_, 'p>) -> Option<(Terms<'p>, Reason)> {
        let list = question.view.state.plan.rule_lists.of(question.menu);
        let Question { mut view, menu, open } = *question;
        let mut rules = list.rules.iter().enumerate();
        rules.find_map(|(row, rule)| follow(&mut view, (menu, open), rule, list.sieve.predicate(row)))
    }
}
