//! Numbers the spends, rules and slots of the systems in play, and labels them.

use std::sync::Arc;

use super::holding::Places;
use super::translate::Held;
use super::{RuleLabel, SpendLabel};
use crate::scenario::system::{Holding, Policy, System};
use crate::scenario::{Scenario, Side};

/// Keys, each with the index of its first label.
type Firsts<K> = Vec<(K, usize)>;

#[derive(Default)]
pub struct Index {
    pub spends: Vec<SpendLabel>,
    pub rules: Vec<RuleLabel>,
    /// For each of `spends`: its side, and its bit among the spends in play.
    pub spend_bits: Vec<(Side, u64)>,
    /// Each side's systems, with the first of their labels.
    first_spends: Firsts<(Side, usize)>,
    first_rules: Firsts<(Side, usize, Arc<Policy>)>,
}

pub fn slots_of(system: &System) -> usize {
    system.limits.len() + system.counters.len()
}

impl Index {
    pub fn place<'a>(
        &mut self,
        scenario: &'a Scenario,
        side: Side,
        holding: &'a Holding,
        purse: usize,
    ) -> (Held<'a>, Places) {
        let (earlier, system) = (&scenario.systems[..holding.system], &*scenario.systems[holding.system]);
        let first_bit: usize = earlier.iter().map(|system| system.spends.len()).sum();
        let in_party = side == Side::Party;

        let first_spend_label = find_or_add(&mut self.first_spends, (side, holding.system), self.spends.len());
        if first_spend_label == self.spends.len() {
            for (index, spend) in system.spends.iter().enumerate() {
                self.spends.push(SpendLabel {
                    system: system.name.clone(),
                    spend: spend.name.clone(),
                    in_party,
                    allowed: false,
                });
                self.spend_bits.push((side, 1 << (first_bit + index)));
            }
        }
        for (label, allowed) in self.spends[first_spend_label..].iter_mut().zip(&holding.allowed) {
            label.allowed |= allowed;
        }

        let policy = &holding.policy;
        let first_rule_label =
            find_or_add(&mut self.first_rules, (side, holding.system, policy.clone()), self.rules.len());
        if first_rule_label == self.rules.len() {
            self.rules.extend(policy.rules.iter().zip(1..).map(|(rule, number)| RuleLabel {
                system: system.name.clone(),
                policy: policy.name.clone(),
                built_in: policy.built_in,
                in_party,
                number,
                text: rule.text.clone(),
            }));
        }

        let first_slot = earlier.iter().map(|system| slots_of(system)).sum();
        (Held { system, holding, first_slot }, Places { purse, first_bit, first_spend_label, first_rule_label })
    }
}

fn find_or_add<K: PartialEq>(known: &mut Firsts<K>, key: K, next: usize) -> usize {
    known.iter().find(|(other, _)| *other == key).map(|(_, first)| *first).unwrap_or_else(|| {
        known.push((key, next));
        next
    })
}
