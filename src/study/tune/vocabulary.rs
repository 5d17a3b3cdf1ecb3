//! What the search may say: the spends that can come up, and for each, what its player can see.

use super::clause::{Clause, Draft, Test};
use super::measure::{Measure, measures};
use super::side::TunedSide;
use crate::notation::{Expression, Rule, Word};
use crate::plan::Plan;
use crate::scenario::limits;
use crate::scenario::system::{Policy, Spend, Stage, Timing, Variable, Verb};
use crate::tally::Tally;

/// The amounts tried beside the most that is allowed.
const AMOUNTS: &[&str] = &[
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "8",
    "10",
    "15",
    "20",
    "points - 1",
    "points - 2",
    "points - 3",
    "points - 5",
    "points / 2",
    "least_amount",
    "short",
    "short + 1",
    "short + 2",
];

/// Each with the measure that has to vary for it to mean anything. The best guess comes first.
const PLENTY: &[(&str, &str)] = &[
    ("fights_before_rest", "points >= fights_before_rest + 1"),
    ("fights_left", "points >= fights_left + 1"),
    ("fights_left", "fights_left <= 0"),
    ("points", "points >= 2"),
    ("points", "points >= 3"),
];

/// One spend that came up in trial play.
pub struct Topic {
    /// Sensible rules for it, to start from. There is at least one.
    pub openings: Vec<Clause>,
    pub measures: Vec<Measure>,
    /// For a spend that does nothing but change a roll: the measure that says whether it can do any good.
    pub needs_odds: Option<&'static str>,
    pub amounts: Vec<Option<String>>,
    /// Ways to say that there are points to spare.
    pub plenty: Vec<Test>,
}

pub struct Vocabulary<'a> {
    side: &'a TunedSide<'a>,
    pub topics: Vec<Topic>,
}

impl<'a> Vocabulary<'a> {
    /// `pilot` holds trials of the plan's scenario under several policies.
    pub fn new(side: &'a TunedSide<'a>, plan: &Plan, pilot: &Tally) -> Self {
        let mut vocabulary = Self { side, topics: Vec::new() };
        for (index, system) in side.systems() {
            let measures = measures(side.scenario, plan, pilot, side.side, index);
            for spend in system.spends.iter().filter(|spend| side.came_up(plan, pilot, system, spend)) {
                vocabulary.topics.push(vocabulary.topic(index, spend, &measures));
            }
        }
        vocabulary
    }

    fn topic(&self, system: usize, spend: &Spend, measures: &[Measure]) -> Topic {
        let bare = Clause { system, spend: spend.name.clone(), amount: None, tests: Vec::new() };
        let parse = |rest: &str| Rule::parse(&format!("{} {rest}", spend.name)).ok();
        let fair = |rule: &Rule| self.import_rule(system, rule);
        let can_say = |rest: String| parse(&rest).is_some_and(|rule| !fair(&rule).is_empty());
        let has_odds = odds_test(spend).is_some();
        let can_read = |measure: &&Measure| {
            let comparison = if measure.scale.is_some() { " > 0" } else { "" };
            (has_odds || !measure.text.starts_with("gain")) && can_say(format!("if {}{comparison}", measure.text))
        };

        let needs_a_hit = spend.effects.iter().any(|effect| effect.verb.stage() == Stage::Result);
        let own = odds_test(spend).into_iter().chain(needs_a_hit.then_some("if chance >= 0.6")).filter_map(parse);
        let mut openings: Draft = own.chain([spend.suggestion.clone()]).flat_map(|rule| fair(&rule)).collect();
        if openings.is_empty() || !has_odds {
            openings.push(bare);
        }
        let amounts = AMOUNTS.iter().filter(|amount| can_say(amount.to_string()));
        let has = |name: &str| measures.iter().any(|measure| measure.text == name);
        let plenty = PLENTY.iter().filter(|(needs, _)| has("points") && has(needs));
        Topic {
            plenty: plenty.filter_map(|(_, condition)| Test::parse(condition)).collect(),
            openings,
            needs_odds: odds_test(spend)
                .filter(|_| spend.effects.iter().any(|it| it.verb.stage() == Stage::Roll) && !needs_a_hit)
                .map(|_| odds(spend)),
            measures: measures.iter().filter(can_read).cloned().collect(),
            amounts: amounts.map(|amount| Some(amount.to_string())).chain([None]).collect(),
        }
    }

    /// Drafts that need no policy to copy: each spend alone, and every spend on a roll once enough hangs on it.
    pub fn starts(&self) -> Vec<Draft> {
        let openings = || self.topics.iter().flat_map(|topic| topic.openings.iter().map(move |it| (topic, it)));
        let mut starts: Vec<Draft> = openings().map(|(_, opening)| vec![opening.clone()]).collect();
        let narrowed = |clause: &Clause, test: Option<&Test>| {
            let tests = clause.tests.iter().chain([test?]).cloned().collect();
            Some(Clause { tests, ..clause.clone() }).filter(|clause| self.permits(clause))
        };
        for stake in ["stake >= 0.4", "stake >= 0.8"].map(Test::parse) {
            let plain = || openings().filter(|(_, opening)| opening.tests.len() == 1);
            let pressing: Draft = plain().filter_map(|(_, opening)| narrowed(opening, stake.as_ref())).collect();
            for (topic, opening) in plain() {
                let spare = narrowed(opening, topic.plenty.first());
                starts.push(pressing.iter().cloned().chain(spare).collect());
            }
            starts.push(pressing);
        }
        starts.iter_mut().for_each(|start| start.truncate(limits::RULES));
        starts
    }

    pub fn topic_of(&self, clause: &Clause) -> Option<&Topic> {
        self.topics.iter().find(|it| (it.openings[0].system, &it.openings[0].spend) == (clause.system, &clause.spend))
    }

    /// A policy as clauses, less those that could never fire here or that its player may not follow.
    pub fn import(&self, system: usize, policy: &Policy) -> Draft {
        let clauses = policy.rules.iter().flat_map(|rule| self.import_rule(system, rule));
        let draft: Draft = clauses.filter(|clause| self.topic_of(clause).is_some()).collect();
        if draft.len() <= limits::RULES {
            return draft;
        }
        let whole = policy.rules.iter().map(|rule| Clause::whole(system, rule));
        whole.filter(|clause| self.topic_of(clause).is_some() && self.permits(clause)).collect()
    }

    fn import_rule(&self, system: usize, rule: &Rule) -> Draft {
        Clause::from_rule(system, rule).into_iter().filter(|clause| self.permits(clause)).collect()
    }

    /// Whether every holder can follow the clause, and learns nothing from it that the table would not show.
    pub fn permits(&self, clause: &Clause) -> bool {
        let (system, text) = (&*self.side.scenario.systems[clause.system], [clause.to_string()]);
        self.side.holdings(clause.system).all(|holding| {
            let Ok(policy) = Policy::parse(system, holding, "", &text) else { return false };
            let Some(spend) = system.spend_named(&clause.spend) else { return false };
            let guesses = self.side.scenario.rules.misjudge > 0 && holding.timing(system, spend) != Timing::AfterResult;
            !guesses || !betrays_the_number(&policy.rules[0], spend)
        })
    }
}

/// The test that a spend on a roll or on a DC can do any good.
fn odds_test(spend: &Spend) -> Option<&'static str> {
    let mut verbs = spend.effects.iter().map(|effect| &effect.verb);
    if changes_the_die(spend) {
        Some("if gain - loss > 0")
    } else {
        verbs.any(|verb| verb.stage() == Stage::Roll || matches!(verb, Verb::AddDc { .. })).then_some("if gain > 0")
    }
}

fn odds(spend: &Spend) -> &'static str {
    if changes_the_die(spend) { "gain - loss" } else { "gain" }
}

fn changes_the_die(spend: &Spend) -> bool {
    spend.effects.iter().any(|effect| matches!(effect.verb, Verb::Reroll(_) | Verb::SetDie(_) | Verb::Dodge(_)))
}

/// The search meets the same true AC or DC in every trial, so it could write that number into a threshold on the die.
/// A bonus's odds say only how far short the roll is believed to be. Those of a new die also hold the believed
/// number, and two readings of them would give the die away.
fn betrays_the_number(rule: &Rule, spend: &Spend) -> bool {
    let reads = |variable: Variable| {
        rule.predicate.iter().chain(&rule.amount).map(|part| mentions(part, variable.word())).sum::<usize>()
    };
    let odds = [Variable::Chance, Variable::Short].map(reads).iter().sum::<usize>()
        + reads(Variable::Gain).max(reads(Variable::Loss));
    let on_a_roll = spend.moments.iter().any(|moment| moment.is_roll());
    on_a_roll && reads(Variable::Natural) + reads(Variable::Total) > 0 || changes_the_die(spend) && odds > 1
}

fn mentions(expression: &Expression, word: &str) -> usize {
    match expression {
        Expression::Name(name) => usize::from(name.text == word),
        Expression::Not(inner) | Expression::Negate(inner) => mentions(inner, word),
        Expression::Binary(_, left, right) => mentions(left, word) + mentions(right, word),
        Expression::Call(_, arguments) => arguments.iter().map(|argument| mentions(argument, word)).sum(),
        Expression::Number(_) | Expression::Text(_) | Expression::Dice(_) => 0,
    }
}
