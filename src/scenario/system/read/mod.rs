//! A system file, read and checked.

pub mod effects;
pub mod parameters;
pub mod spends;

use std::sync::Arc;

use super::names::View;
use super::policy::WrittenPolicy;
use super::{Clock, Cost, Counter, Holders, Limit, Owner, Pool, System, Value, suggest};
use crate::files::{Entry, Fields, InputError, Location, Node, Origin, Problems};
use crate::notation::{Expression, Word, fold};
use crate::scenario::limits;

pub const KEYS: &[&str] =
    &["format", "name", "about", "parameters", "pool", "turn", "limits", "counters", "spends", "earnings", "policies"];
pub const POOL_KEYS: &[&str] = &["start", "cap", "owner", "holders", "lasts"];
pub const TURN_KEYS: &[&str] = &["budget"];
pub const LIMIT_KEYS: &[&str] = &["count", "per"];
pub const COUNTER_KEYS: &[&str] = &["resets"];

impl System {
    pub fn read(origin: &Arc<Origin>) -> Result<Self, InputError> {
        let file = Node::parse(origin)?;
        limits::check_format(&file)?;
        if let Some(party) = file.get("party") {
            return Err(
                party.error("this is a scenario, not a system file", "name a file that has `[spends.NAME]` tables")
            );
        }
        let problems = Problems::default();
        let fields = Fields::open(&file, "a system file", KEYS, &problems)?;
        check_sizes(&file)?;

        // Later parts name earlier ones, so a fault in one stage would only echo through the next.
        let mut system = declarations(&fields, origin);
        problems.check()?;
        system.spends = fields.table("spends", spends::placeholder);
        fields.read("pool", |node| read_pool(node, &mut system, &problems));
        system.budget = fields.read("turn", |node| read_budget(node, &system, &problems)).flatten();
        system.limits = fields.table("limits", |entry| read_limit(entry, &system, &problems));
        system.earnings = fields.list("earnings", |node| spends::read_earning(node, &system, &problems));
        system.spends = fields.table("spends", |entry| spends::read_spend(entry, &system, &problems));
        if system.spends.is_empty() && system.earnings.is_empty() && system.budget.is_none() {
            problems.check()?;
            return Err(
                file.error("this system has no spends", "add a `[spends.NAME]` table with `moment` and `effects`")
            );
        }
        let policies =
            fields.table("policies", |entry| WrittenPolicy::read(entry, &system.spend_names(), true, &problems));
        problems.check()?;

        for written in policies {
            written.check(&system, |spend| spends::usual_timing(&system, spend.timing.as_ref()), &problems);
            system.policies.push(written.policy);
        }
        suggest::complete_policies(&mut system);
        problems.check().map(|()| system)
    }
}

fn check_sizes(file: &Node) -> Result<(), InputError> {
    let count = |key| file.get(key).map_or(0, |node| node.children().len());
    let place = |key| &file.get(key).unwrap_or(file).place;
    limits::at_most(count("spends"), limits::SPENDS, "spends", place("spends"))?;
    limits::at_most(
        count("limits") + count("counters"),
        limits::LIMITS_AND_COUNTERS,
        "limits and counters",
        place("limits"),
    )?;
    limits::at_most(
        file.get("earnings").map_or(0, |node| node.items().len()),
        limits::EARNINGS,
        "earnings",
        place("earnings"),
    )
}

/// The system with its name, parameters and counters: the things that its expressions can name.
fn declarations(fields: &Fields<'_>, origin: &Origin) -> System {
    let stem = || origin.location.as_ref().map(Location::stem).unwrap_or_default();
    let name = fold(&fields.text("name").unwrap_or_else(stem));
    if name.is_empty() || name == "none" {
        let node = fields.get("name").unwrap_or(fields.node);
        fields.problems.add(node.error(format!("a system cannot be called `{name}`"), "give it another `name`"));
    }
    let parameters = parameters::read_all(fields);
    let counters = fields.table("counters", |entry| {
        let counter = Fields::open(&entry.node, "a counter", COUNTER_KEYS, fields.problems)?;
        let name = parameters::free_name(entry, "")?;
        if parameters.iter().any(|parameter| parameter.name == name) || name == "start" {
            return Err(entry.place.error(format!("the name `{name}` is taken"), "give the counter another name"));
        }
        Ok(Counter { name, resets: counter.word("resets").unwrap_or(Clock::Adventure) })
    });
    System {
        name,
        about: fields.text("about").unwrap_or_default(),
        parameters,
        pool: Pool {
            start: Expression::Number(0.0),
            cap: None,
            owner: Owner::Holder,
            holders: Holders::Party,
            lasts: Clock::Fight,
        },
        budget: None,
        limits: Vec::new(),
        counters,
        spends: Vec::new(),
        earnings: Vec::new(),
        policies: Vec::new(),
        source: origin.text.clone(),
    }
}

fn read_pool(node: &Node, system: &mut System, problems: &Problems) -> Result<(), InputError> {
    let fields = Fields::open(node, "[pool]", POOL_KEYS, problems)?;
    let start = if system.parameter("start").is_some() {
        fields.refuse("start", "the parameter `start` already says what the pool starts with", "remove one of the two");
        None
    } else {
        fields.read("start", |node| read_count(node, system))
    };
    let usual = system.pool.clone();
    system.pool = Pool {
        start: start.unwrap_or(usual.start),
        cap: fields.read("cap", |node| read_count(node, system)),
        owner: fields.word("owner").unwrap_or(usual.owner),
        holders: fields.word("holders").unwrap_or(usual.holders),
        lasts: fields.word("lasts").unwrap_or(usual.lasts),
    };
    Ok(())
}

/// A number of points or of uses that is fixed before play.
fn read_count(node: &Node, system: &System) -> Result<Expression, InputError> {
    if node.as_number().is_some() {
        return node.whole(limits::UNSIGNED).map(|count| Expression::Number(count.into()));
    }
    View::fixed(system).read(node)
}

fn read_budget(node: &Node, system: &System, problems: &Problems) -> Result<Option<Expression>, InputError> {
    let fields = Fields::open(node, "[turn]", TURN_KEYS, problems)?;
    let is_priced = |cost: &str| {
        let price = system.parameter(&format!("costs.{cost}"));
        price.is_some_and(|at| matches!(system.parameters[at].value, Value::Number(_)))
    };
    let missing: Vec<&str> = Cost::ALL.iter().map(|cost| cost.word()).filter(|cost| !is_priced(cost)).collect();
    if !missing.is_empty() {
        let message = format!("a budget turn needs a price for each of: {}", missing.join(", "));
        fields.refuse("budget", message, "copy `[parameters.costs]` from `pointlab systems action-budget --source`");
    }
    Ok(fields.read("budget", |node| read_count(node, system)))
}

fn read_limit(entry: &Entry, system: &System, problems: &Problems) -> Result<Limit, InputError> {
    let fields = Fields::open(&entry.node, "a limit", LIMIT_KEYS, problems)?;
    fields.require("per", "\"round\"");
    Ok(Limit {
        name: entry.key.clone(),
        count: fields.read("count", |node| read_count(node, system)).unwrap_or(Expression::Number(1.0)),
        per: fields.word("per").unwrap_or(Clock::Round),
    })
}
