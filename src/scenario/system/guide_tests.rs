//! The reference in docs/house-rules.md lists exactly the words that a system file can use.

use std::collections::BTreeSet;

use super::read::effects::VERBS;
use super::read::spends::{EARNING_KEYS, SPEND_KEYS};
use super::read::{COUNTER_KEYS, KEYS, LIMIT_KEYS, POOL_KEYS, TURN_KEYS, parameters};
use super::{BudgetAction, Clock, Forced, Grant, Holders, Moment, Owner, Reroll, Restore, RollKind, Timing};
use crate::notation::{Function, Word};
use crate::scenario::{Borrowed, Stat};

const GUIDE: &str = include_str!("../../../docs/house-rules.md");

/// The table rows under a heading, by the word that opens each.
fn rows(heading: &str) -> Vec<(&'static str, &'static str)> {
    let under = GUIDE.lines().skip_while(|line| line.strip_prefix("## ") != Some(heading)).skip(1);
    let word = |line: &'static str| line.strip_prefix("| `")?.split(['`', ' ', '(']).next();
    under.take_while(|line| !line.starts_with("## ")).filter_map(|line| Some((word(line)?, line))).collect()
}

fn words<W: Word>() -> Vec<&'static str> {
    W::ALL.iter().map(|value| value.word()).collect()
}

#[test]
fn each_table_lists_its_words_and_no_others() {
    let common = parameters::common();
    let parameter_words = parameters::KEYS.iter().copied().chain(common.iter().map(|it| it.name.as_str())).collect();
    for (heading, known) in [
        ("The file", KEYS.to_vec()),
        ("Parameters", parameter_words),
        ("Pool", POOL_KEYS.to_vec()),
        ("Turn", TURN_KEYS.to_vec()),
        ("Limits", LIMIT_KEYS.to_vec()),
        ("Counters", COUNTER_KEYS.to_vec()),
        ("Clocks", words::<Clock>()),
        ("Spends", SPEND_KEYS.to_vec()),
        ("Earnings", EARNING_KEYS.to_vec()),
        ("Moments", words::<Moment>()),
        ("Effects", VERBS.iter().map(|(verb, _)| *verb).collect()),
        ("Timing", words::<Timing>()),
    ] {
        let listed: BTreeSet<&str> = rows(heading).into_iter().map(|(word, _)| word).collect();
        assert_eq!(listed, known.into_iter().collect(), "under `{heading}` in docs/house-rules.md");
    }
}

#[test]
fn each_row_names_its_options_and_choices() {
    let options = VERBS.iter().map(|(verb, options)| ("Effects", *verb, options.to_vec()));
    let choices = [
        ("Effects", "reroll", words::<Reroll>()),
        ("Effects", "force", words::<Forced>()),
        ("Effects", "grant", words::<Grant>()),
        ("Effects", "restore", words::<Restore>()),
        ("Effects", "budget", words::<BudgetAction>()),
        ("Effects", "modify", words::<Stat>()),
        ("Effects", "unlock", words::<Borrowed>()),
        ("Spends", "rolls", words::<RollKind>()),
        ("Pool", "owner", words::<Owner>()),
        ("Pool", "holders", words::<Holders>()),
    ];
    let functions = words::<Function>().into_iter().map(|function| ("Expressions", function, Vec::new()));
    for (heading, key, wanted) in options.chain(choices).chain(functions) {
        let row = rows(heading).into_iter().find(|(word, _)| *word == key);
        let (_, row) = row.unwrap_or_else(|| panic!("no row for `{key}` under `{heading}`"));
        for word in wanted {
            let is_named = row.contains(&format!("`{word}")) || row.contains(&format!("\"{word}\""));
            assert!(is_named, "the row for `{key}` leaves out `{word}`");
        }
    }
}
