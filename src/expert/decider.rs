//! The decider that asks a network about the holders who follow `expert`, and their rule lists about the rest.

use super::choice::Choice;
use super::exploration::Exploration;
use super::objective::Objective;
use crate::engine::{Decider, Question, Reason, RuleList, Terms, View};
use crate::network::{Network, chance};
use crate::plan::Plan;
use crate::scenario::Side;

/// Told of each question, whether or not a rule could answer it, and of what was taken.
pub type Listener<'a> = &'a mut dyn FnMut(&Question, Option<Terms>);

pub struct Expert<'a> {
    plan: &'a Plan,
    /// Absent where everyone follows rules.
    chooser: Option<(&'a Network, Objective)>,
    pub(super) choice: Choice,
    pub(super) exploration: Option<Exploration>,
    /// The network that gives the chances in a reason. Without it they are NaN.
    explainer: Option<&'a Network>,
    listener: Option<Listener<'a>>,
}

impl<'a> Expert<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self::with(plan, plan.learners.player.as_deref().map(|player| (&player.chooser, Objective(player.rate()))))
    }

    pub(super) fn with(plan: &'a Plan, chooser: Option<(&'a Network, Objective)>) -> Self {
        Self { plan, chooser, choice: Choice::default(), exploration: None, explainer: None, listener: None }
    }

    /// Has each of its spends give the chances with and without it.
    pub fn explaining(self) -> Self {
        Self { explainer: self.plan.learners.player.as_deref().map(|player| &player.judge), ..self }
    }

    pub fn heard_by(self, listener: Listener<'a>) -> Self {
        Self { listener: Some(listener), ..self }
    }
}

impl Expert<'_> {
    fn learns(&self, view: &View) -> bool {
        self.chooser.is_some() && view.pool().is_some_and(|pool| self.plan.learners.pools[pool.number])
    }

    fn reason(&self, side: Side, goal: Objective, chosen: usize) -> Reason {
        let Some(judge) = self.explainer else { return Reason::Chances { with: f32::NAN, without: f32::NAN } };
        let with = judge.score(&self.choice.inputs, self.choice.option(Some(chosen)));
        let lead = self.choice.scores[chosen] * if side == Side::Party { 1.0 } else { -1.0 };
        let [with, without] = [with, with - lead].map(|log_odds| goal.rate(chance(log_odds).into()) as f32);
        Reason::Chances { with, without }
    }

    fn ask_network<'p>(
        &mut self,
        network: &Network,
        goal: Objective,
        question: &Question<'_, 'p>,
    ) -> Option<(Terms<'p>, Reason)> {
        if let Some(scripted) = self.exploration.as_mut().and_then(|exploration| exploration.scripted(question)) {
            return scripted.map(|terms| (terms, Reason::Chances { with: f32::NAN, without: f32::NAN }));
        }
        let mut chosen = if self.choice.weigh(network, question) { self.choice.best() } else { None };
        if let Some(exploration) = &mut self.exploration {
            if exploration.follows_rules {
                chosen = RuleList.choose(question).and_then(|(terms, _)| {
                    let is_that_spend = |place: usize| question.menu.spends[place].bit == terms.spend().bit;
                    self.choice.offers.iter().position(|it| is_that_spend(it.place) && it.amount >= terms.amount())
                });
            }
            exploration.note(question, &self.choice, chosen);
        }
        let offer = self.choice.offers[chosen?];
        let terms = question.terms(&question.menu.spends[offer.place], offer.amount)?;
        Some((terms, self.reason(question.view.side(), goal, chosen?)))
    }
}

impl Decider for Expert<'_> {
    fn occasions(&self, view: &View, points: i32) -> u64 {
        if self.learns(view) || self.listener.is_some() {
            view.affordable_occasions()
        } else {
            RuleList.occasions(view, points)
        }
    }

    fn may_choose(&self, question: &Question) -> bool {
        self.learns(&question.view) || self.listener.is_some() || RuleList.may_choose(question)
    }

    #[inline(never)]
    fn choose<'p>(&mut self, question: &Question<'_, 'p>) -> Option<(Terms<'p>, Reason)> {
        // Once the goal is missed every choice is as good as another, so the rule list sees the trial out.
        let is_open = |goal: Objective| self.learns(&question.view) && !goal.is_missed(question.view.observation());
        let chooser = self.chooser.filter(|(_, goal)| is_open(*goal));
        let taken = match chooser {
            Some((network, goal)) => self.ask_network(network, goal, question),
            None => RuleList.choose(question),
        };
        if let Some(listener) = &mut self.listener {
            listener(question, taken.map(|(terms, _)| terms));
        }
        if taken.is_some() {
            self.choice.forget_table();
        }
        taken
    }
}
