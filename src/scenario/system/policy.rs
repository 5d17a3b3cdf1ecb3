//! Reading a policy's rules, and checking them against a system.

use std::sync::Arc;

use super::{Holding, Policy, Spend, System, Timing};
use crate::files::{Data, Entry, Fields, InputError, Node, Place, Problems, suggest};
use crate::notation::{Expression, NotationError, Operator, Rule, Word};
use crate::scenario::hook::{Meaning, Names, View, fault};
use crate::scenario::keys::{Form, TEXT, keys};
use crate::scenario::{Condition, limits};

/// A `[policies.NAME]` table, with the place of each rule.
pub struct WrittenPolicy {
    pub policy: Arc<Policy>,
    places: Vec<Place>,
    /// The scenario's conditions, which its rules can test as well as the system's.
    conditions: Vec<Condition>,
}

struct Listed<'a> {
    rules: &'a [Node],
}

keys! {
    pub static POLICY;
    fn read_keys<'a>(fields: &Fields<'a>) -> Listed<'a>;

    /// The first that applies is taken.
    rules: Form::Rule.list(), by read(|list| Ok(list.items())), needed "[\"boost if gain > 0\"]", or &[];
    /// A note for readers.
    (about): TEXT;
}

impl WrittenPolicy {
    /// `spends` are the names that may be written with spaces.
    pub fn read(
        entry: &Entry,
        spends: &[&str],
        conditions: &[Condition],
        built_in: bool,
        problems: &Problems,
    ) -> Result<Self, InputError> {
        let listed = read_keys(&POLICY.open(&entry.node, "a policy", problems)?)?;
        Ok(Self { conditions: conditions.to_vec(), ..Self::of(&entry.key, listed.rules, spends, built_in, problems)? })
    }

    fn of(
        name: &str,
        rules: &[Node],
        spends: &[&str],
        built_in: bool,
        problems: &Problems,
    ) -> Result<Self, InputError> {
        if let Some(extra) = rules.get(limits::RULES) {
            limits::at_most(rules.len(), limits::RULES, "rules in a policy", &extra.place)?;
        }
        let parse = |text: &str| Rule::parse_among(text, spends.iter().copied());
        let read = problems.each(rules, |node| Ok((node.notation(parse)?, node.place.clone())));
        let (rules, places) = read.into_iter().unzip();
        Ok(Self {
            policy: Arc::new(Policy { name: name.into(), rules, built_in, learns: false }),
            places,
            conditions: Vec::new(),
        })
    }

    fn check_rule(&self, rule: &Rule, spend: &Spend, system: &System, timing: Timing) -> Result<(), NotationError> {
        let conditions = [&self.conditions[..], &system.conditions].concat();
        check_rule(rule, spend, Names { conditions: &conditions, ..system.names() }, timing)
    }

    /// What is wrong with each rule that could be played under none of these systems.
    pub fn faults_under_all(&self, systems: &[Arc<System>]) -> Vec<String> {
        let fault = |rule: &Rule| {
            let owners = systems.iter().filter_map(|system| Some((system.spend_named(&rule.spend.text)?, system)));
            let checks: Vec<_> =
                owners.map(|(spend, system)| self.check_rule(rule, spend, system, Timing::AfterResult)).collect();
            let spends = || systems.iter().flat_map(|system| system.spend_names());
            match checks.into_iter().reduce(Result::or) {
                Some(checked) => checked.err().map(|error| format!("{}; {}", error.message, error.help)),
                None => Some(format!(
                    "no system here has the spend `{}`; {}",
                    rule.spend.text,
                    suggest(&rule.spend.text, spends())
                )),
            }
        };
        let numbered = self.policy.rules.iter().zip(1..);
        numbered
            .filter_map(|(rule, number)| {
                Some(format!("rule {number} of the policy `{}`: {}", self.policy.name, fault(rule)?))
            })
            .collect()
    }

    pub fn check(&self, system: &System, timing: impl Fn(&Spend) -> Timing, problems: &Problems) {
        problems.each(self.policy.rules.iter().zip(&self.places), |(rule, place)| {
            let checked = spend_of(rule, system).and_then(|spend| self.check_rule(rule, spend, system, timing(spend)));
            checked.map_err(|error| place.notation_error(error))
        });
    }
}

impl Policy {
    /// The conditions that its rules test. They were checked as it was read, so they may be named again.
    pub(in crate::scenario) fn conditions_tested(&self, system: &System) -> Vec<Condition> {
        let expressions = self.rules.iter().flat_map(|rule| rule.amount.iter().chain(&rule.predicate));
        let tested = expressions.flat_map(Expression::names).filter_map(|name| match system.meaning(name)? {
            Meaning::Suffers { condition, .. } => Some(condition),
            _ => None,
        });
        tested.collect()
    }

    /// Reads rules for one holder, checked as a scenario's own would be.
    pub fn parse(
        system: &System,
        holding: &Holding,
        name: &str,
        rules: &[impl AsRef<str>],
    ) -> Result<Self, InputError> {
        let node = |text: &str| Node::new(&Place::flag(text.into()), Data::Text(text.into()));
        let rules: Vec<Node> = rules.iter().map(|text| node(text.as_ref())).collect();
        let problems = Problems::default();
        let mut written = WrittenPolicy::of(name, &rules, &system.spend_names(), false, &problems)?;
        written.conditions = holding.policy.conditions_tested(system);
        written.check(system, |spend| holding.timing(system, spend), &problems);
        problems.check().map(|()| Arc::unwrap_or_clone(written.policy))
    }
}

fn spend_of<'a>(rule: &Rule, system: &'a System) -> Result<&'a Spend, NotationError> {
    let name = &rule.spend.text;
    system.spend_named(name).ok_or_else(|| {
        let help = suggest(name, system.spend_names());
        fault(&rule.spend, format!("unknown spend `{name}` in {}", system.name), help)
    })
}

pub fn check_rule(rule: &Rule, spend: &Spend, names: Names<'_>, timing: Timing) -> Result<(), NotationError> {
    let name = &spend.name;
    let is_same = spend.timing.as_ref().is_none_or(|own| matches!(own, Expression::Text(word) if word == "same"));
    let waits = is_same && rule.predicate.as_ref().is_some_and(waits_for_the_die);
    let view = View::player(names, &spend.moments, if waits { timing.max(Timing::BeforeResult) } else { timing });
    if let Some(predicate) = &rule.predicate {
        view.check(predicate, rule.text.len())?;
    }
    let Some(amount) = &rule.amount else { return Ok(()) };
    if spend.max_amount.is_none() {
        let help = format!("write `{name}`, or `{name} if TEST`");
        return Err(fault(&rule.spend, format!("`{name}` takes no amount"), help));
    }
    view.without_gain().check(amount, rule.text.len())
}

/// A test that opens with `timing != 'before-roll' and` holds only once the die is seen, so it may read the die.
fn waits_for_the_die(test: &Expression) -> bool {
    match test {
        Expression::Binary(Operator::And, first, _) => waits_for_the_die(first),
        Expression::Binary(Operator::NotEqual, name, word) => matches!(
            (&**name, &**word),
            (Expression::Name(name), Expression::Text(word)) if name.text == "timing" && word == Timing::BeforeRoll.word()
        ),
        _ => false,
    }
}
