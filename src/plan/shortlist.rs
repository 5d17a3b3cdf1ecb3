//! A policy folded over the faces of the die. For each number needed and each face, a menu remembers which rules
//! could fire there, and what is left of their conditions once the roll's own numbers are filled in.

use std::sync::OnceLock;

use super::{Menu, NoFacts, RulePlan, View};
use crate::scenario::system::Variable;

type Row = [OnceLock<Box<[RulePlan]>>; View::FACES];

/// Filled as it is needed, since most numbers never come up.
#[derive(Debug, Default)]
pub struct Shortlists(OnceLock<Box<[OnceLock<Box<Row>>]>>);

impl Menu {
    /// The rules worth reading for a roll, in their order.
    #[inline(always)]
    pub fn shortlist(&self, view: &View) -> &[RulePlan] {
        let Some((row, face)) = view.place() else { return &self.rules };
        let rows = self.shortlists.0.get_or_init(|| (0..View::ROWS).map(|_| OnceLock::new()).collect());
        rows[row].get_or_init(Box::default)[face].get_or_init(|| self.rules_at(view))
    }

    #[cold]
    fn rules_at(&self, view: &View) -> Box<[RulePlan]> {
        let narrowed = |rule: &RulePlan| {
            let offer = &self.offers[rule.offer];
            let odds = || (offer.memo.is_some() && offer.max_amount.is_none()).then(|| offer.odds(view, 0, &NoFacts));
            let condition = rule.condition.knowing(&|name| match name {
                Variable::Natural if view.seen => Some(view.throw.natural.into()),
                Variable::Short if view.seen => Some(view.short()),
                Variable::Chance => Some(view.chance()),
                Variable::Gain => odds().map(|odds| odds.gain.into()),
                Variable::Loss => odds().map(|odds| odds.loss.into()),
                _ => None,
            });
            (!condition.never_holds()).then(|| RulePlan { condition, ..rule.clone() })
        };
        self.rules.iter().filter_map(narrowed).collect()
    }
}
