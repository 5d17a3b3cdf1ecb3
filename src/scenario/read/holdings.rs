//! `[systems.NAME]`, a combatant's own `systems.NAME`, and the policies that they name.

use std::cell::RefCell;
use std::sync::Arc;

use crate::files::{Entry, Fields, InputError, Node, Place, Problems, suggest};
use crate::notation::{NotationError, Rule, Word};
use crate::scenario::hook::{Names, View};
use crate::scenario::keys::{Form, keys};
use crate::scenario::library::Systems;
use crate::scenario::system::policy::{WrittenPolicy, check_rule};
use crate::scenario::system::{Common, Holders, Holding, Policy, System, Timing, Value};
use crate::scenario::{Condition, Player, Scenario, Side, limits};

/// What one table says about one system.
#[derive(Clone, Default)]
pub(super) struct Choices {
    /// By the parameter's index.
    pub values: Vec<(usize, Value)>,
    start: Option<i32>,
    cap: Option<i32>,
    allowed: Option<Vec<bool>>,
    policy: Option<Arc<Policy>>,
    foe_policy: Option<Arc<Policy>>,
    place: Option<Place>,
}

// These stand beside the system's own parameters.
keys! {
    pub static SETTINGS;
    fn read_keys(fields: &Fields<'_>, system: &System, holdings: &Holdings<'_>) -> Choices;

    /// Points in hand when a trial begins.
    start: limits::UNSIGNED, shown "the system's";
    /// The most that can be held.
    cap: limits::UNSIGNED, shown "the system's";
    /// The spends permitted.
    allowed as "allow": Form::among(["all"]).or(Form::Name.list()),
        by read(|list| Ok(read_allowed(list, system, fields.problems))), shown "`all`";
    /// How points are spent: one of the system's policies, a [`[policies.NAME]`](policies.md) of your own, [`expert`](expert.md), or a saved player.
    policy: Form::Name, by read(|name| holdings.policy(name, system)), shown "`careful`";
    /// The same, for foes.
    foe_policy: Form::Name, by read(|name| holdings.policy(name, system)), shown "the system's, or else `policy`";

    also { values: Vec::new(), place: None }
}

fn read_allowed(list: &Node, system: &System, problems: &Problems) -> Vec<bool> {
    let spends = system.spend_names();
    if list.is_word("all") {
        return vec![true; spends.len()];
    }
    let listed = problems.each(list.items(), |name| name.choice("spend", spends.iter().copied()));
    (0..spends.len()).map(|spend| listed.contains(&spend)).collect()
}

pub(super) struct Holdings<'a> {
    pub systems: &'a Systems<'a>,
    policies: Vec<WrittenPolicy>,
    /// One for each system in play.
    pub shared: Vec<Choices>,
    /// Each policy that was given as the file of a saved player.
    pub named_players: RefCell<Vec<Node>>,
    problems: &'a Problems,
}

impl<'a> Holdings<'a> {
    pub fn read(file: &Fields<'a>, systems: &'a Systems<'a>, conditions: &[Condition]) -> Self {
        // A policy cannot be judged without the system whose spends it names.
        if systems.fault.is_some() {
            return Self {
                systems,
                policies: Vec::new(),
                shared: Vec::new(),
                named_players: RefCell::default(),
                problems: file.problems,
            };
        }
        let known = if file.has("policies") { systems.all() } else { Vec::new() };
        let spends: Vec<&str> = known.iter().flat_map(|system| system.spend_names()).collect();
        let policies =
            file.table("policies", |entry| WrittenPolicy::read(entry, &spends, conditions, false, file.problems));
        let mut holdings =
            Self { systems, policies, shared: Vec::new(), named_players: RefCell::default(), problems: file.problems };
        holdings.shared = holdings.tables(file, &SETTINGS.names).into_iter().map(Option::unwrap_or_default).collect();
        holdings
    }

    /// A policy that nobody follows may be meant for a system that a flag brings in, so its faults only warn.
    pub fn doubts(&self) -> Vec<String> {
        self.policies.iter().flat_map(|policy| policy.faults_under_all(&self.systems.all())).collect()
    }

    pub fn written_policies(&self) -> Vec<Arc<Policy>> {
        self.policies.iter().map(|written| written.policy.clone()).collect()
    }

    pub fn idle_policies(&self, scenario: &Scenario) -> Vec<String> {
        let mut holdings = scenario.party.iter().chain(&scenario.foes).flat_map(|it| &it.holdings);
        let is_idle = scenario.expectations.is_empty() && holdings.all(|holding| holding.policy.built_in);
        self.policies.iter().filter(|_| is_idle).map(|written| written.policy.name.clone()).collect()
    }

    /// The holdings of one combatant.
    pub fn of(&self, combatant: &Fields<'_>, side: Side) -> Vec<Holding> {
        let keys: Vec<&str> = SETTINGS.names.iter().copied().filter(|key| *key != "foe_policy").collect();
        let tables = self.tables(combatant, &keys);
        tables.iter().enumerate().filter_map(|(system, own)| self.holding(system, own.as_ref(), side)).collect()
    }

    /// Checks every table under `systems`, and gives the one, if any, for each system in play.
    fn tables(&self, owner: &Fields<'_>, keys: &[&str]) -> Vec<Option<Choices>> {
        let mut tables = vec![None; self.systems.in_play.len()];
        if self.systems.fault.is_some() {
            return tables;
        }
        owner.table("systems", |entry| {
            let (system, index) = self.systems.of_key(entry)?;
            let choices = self.choices(&entry.node, &system, keys)?;
            if let Some(index) = index {
                tables[index] = Some(choices);
            }
            Ok(())
        });
        tables
    }

    fn choices(&self, node: &Node, system: &System, keys: &[&str]) -> Result<Choices, InputError> {
        // A system may declare `start` or `cap` as a parameter, with bounds of its own.
        let is_setting = |entry: &&Entry| keys.iter().any(|key| entry.is(key) && system.parameter(key).is_none());
        let settings = Node::table(&node.place, node.entries()?.iter().filter(is_setting).cloned().collect());
        let mut choices = read_keys(&SETTINGS.open(&settings, "a system's table", self.problems)?, system, self)?;
        self.read_values(node, "", system, keys, &mut choices.values);
        choices.place = Some(node.get("timing").unwrap_or(node).place.clone());
        Ok(choices)
    }

    /// Reads the parameters among a table's entries, and those of the tables inside it, such as `costs`.
    fn read_values(
        &self,
        table: &Node,
        prefix: &str,
        system: &System,
        keys: &[&str],
        values: &mut Vec<(usize, Value)>,
    ) {
        self.problems.each(table.children(), |entry| {
            let name = format!("{prefix}{}", entry.key.replace('-', "_"));
            let names = system.parameters.iter().map(|parameter| parameter.name.as_str());
            let inner = format!("{name}.");
            if let Some(at) = system.parameter(&name) {
                values.push((at, system.parameters[at].read_value(&entry.node)?));
            } else if names.clone().any(|known| known.starts_with(&inner)) {
                entry.node.entries()?;
                self.read_values(&entry.node, &inner, system, &[], values);
            } else if !keys.contains(&name.as_str()) {
                let mut known: Vec<&str> =
                    names.filter_map(|known| known.strip_prefix(prefix)?.split('.').next()).collect();
                known.dedup();
                known.extend(keys.iter().filter(|key| system.parameter(key).is_none()));
                let message = format!("unknown key `{}` for the system {}", entry.name, system.name);
                return Err(entry.place.error(message, suggest(&entry.name, known)));
            }
            Ok(())
        });
    }

    /// The scenario's policy of that name, or else the system's. Its timing is checked for each holder.
    fn policy(&self, name: &Node, system: &System) -> Result<Arc<Policy>, InputError> {
        let expert = Arc::new(Policy::expert());
        let policies: Vec<&Arc<Policy>> =
            self.policies.iter().map(|written| &written.policy).chain(&system.policies).chain([&expert]).collect();
        let at = name.choice("policy", policies.iter().map(|policy| policy.name.as_str()));
        if at.is_err() && name.text().is_ok_and(|path| path.to_lowercase().ends_with(Player::ENDING)) {
            self.named_players.borrow_mut().extend(self.systems.index(system).map(|_| name.clone()));
            return Ok(expert);
        }
        let at = at?;
        if let Some(written) = self.policies.get(at) {
            written.check(system, |_| Timing::AfterResult, self.problems);
        }
        Ok(policies[at].clone())
    }

    fn holding(&self, index: usize, own: Option<&Choices>, side: Side) -> Option<Holding> {
        let (system, shared) = (&self.systems.in_play[index], &self.shared[index]);
        let is_bystander = side == Side::Foes && own.is_none();
        match system.pool.holders {
            Holders::Party if is_bystander => return None,
            Holders::Listed if own.is_none() => return None,
            _ => {}
        }
        let nothing = Choices::default();
        let own = own.unwrap_or(&nothing);
        let mut values: Vec<Value> = system.parameters.iter().map(|parameter| parameter.value.clone()).collect();
        for (at, value) in shared.values.iter().chain(&own.values) {
            values[*at] = value.clone();
        }
        let declared = |name| match values[system.parameter(name)?] {
            Value::Number(points) => Some(points as i32),
            _ => None,
        };
        let of_pool = || system.policies.iter().find(|policy| Some(&policy.name) == system.pool.foe_policy.as_ref());
        let for_side = shared.foe_policy.as_ref().or_else(of_pool).filter(|_| side == Side::Foes);
        let named = own.policy.as_ref().or(for_side).or(shared.policy.as_ref().filter(|_| !is_bystander));
        let usual = if is_bystander { "never" } else { "careful" };
        let policies = self.policies.iter().map(|written| &written.policy).filter(|_| !is_bystander);
        let policy = named.or_else(|| policies.chain(&system.policies).find(|policy| policy.name == usual))?;
        let holding = Holding {
            system: index,
            start: declared("start").or(own.start).or(shared.start),
            cap: declared("cap").or(own.cap).or(shared.cap),
            allowed: own
                .allowed
                .clone()
                .or_else(|| shared.allowed.clone())
                .unwrap_or_else(|| vec![true; system.spends.len()]),
            policy: policy.clone(),
            common: Common::of(system, &values),
            values,
        };
        self.check_timing(system, &holding, own.place.as_ref().or(shared.place.as_ref()));
        Some(holding)
    }

    /// A holder who decides before the roll must not be asked about the die.
    fn check_timing(&self, system: &System, holding: &Holding, table: Option<&Place>) {
        let written = self.policies.iter().find(|written| Arc::ptr_eq(&written.policy, &holding.policy));
        if let Some(written) = written {
            written.check(system, |spend| holding.timing(system, spend), self.problems);
        }
        // With no table, every parameter has its default, and the system file was checked under those.
        if let Some(table) = table {
            let unchecked = if written.is_some() { &[][..] } else { &holding.policy.rules };
            timing_faults(system, holding, unchecked).into_iter().for_each(|fault| self.problems.add(fault.at(table)));
        }
    }
}

/// Which of these rules, and of the spends allowed, read something that the holder's timing hides.
pub(super) fn timing_faults(system: &System, holding: &Holding, rules: &[Rule]) -> Vec<InputError> {
    let fault = |what: String, timing: Timing, error: NotationError| {
        InputError::plain(
            format!("{what} of {} does not work {}: {}", system.name, timing.word(), error.message),
            error.help,
        )
    };
    let conditions = holding.policy.conditions_tested(system);
    let names = Names { conditions: &conditions, ..system.names() };
    let of_rules = rules.iter().filter_map(|rule| {
        let spend = system.spend_named(&rule.spend.text)?;
        let timing = holding.timing(system, spend);
        Some(fault(format!("the rule `{}`", rule.text), timing, check_rule(rule, spend, names, timing).err()?))
    });
    let allowed = system.spends.iter().zip(&holding.allowed).filter(|(_, allowed)| **allowed);
    let of_spends = allowed.filter_map(|(spend, _)| {
        let timing = holding.timing(system, spend);
        let mut view = View::player(system.names(), &spend.moments, timing);
        view.amount = true;
        let mut parts =
            [&spend.requires, &spend.limit_if, &spend.max_amount].into_iter().flatten().chain([&spend.cost]);
        Some(fault(format!("the spend `{}`", spend.name), timing, parts.find_map(|part| view.check(part, 0).err())?))
    });
    of_rules.chain(of_spends).collect()
}
