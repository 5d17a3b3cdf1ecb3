//! A change to a draft. It names clauses by what they say, so changes to different clauses can be made together.

use super::clause::{Clause, Draft, Test, Threshold};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    /// Each clause that goes, with what takes its place.
    pub swaps: Vec<(Clause, Option<Clause>)>,
    /// A new clause, and how many stand before it.
    pub insertion: Option<(usize, Clause)>,
}

impl Edit {
    pub fn swap(old: &Clause, new: Option<Clause>) -> Self {
        Self { swaps: vec![(old.clone(), new)], insertion: None }
    }

    pub fn insert(place: usize, clause: Clause) -> Self {
        Self { swaps: Vec::new(), insertion: Some((place, clause)) }
    }

    pub fn new_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.swaps.iter().filter_map(|(_, new)| new.as_ref()).chain(self.insertion.iter().map(|(_, new)| new))
    }

    /// `None` if a clause that it changes has gone, or one that it adds is there already.
    pub fn apply(&self, draft: &Draft) -> Option<Draft> {
        let mut draft = draft.clone();
        for (old, new) in &self.swaps {
            let at = draft.iter().position(|clause| clause == old)?;
            draft.splice(at..=at, new.clone().filter(|new| !draft.contains(new) || new == old));
        }
        if let Some((place, new)) = &self.insertion {
            if draft.contains(new) {
                return None;
            }
            draft.insert(draft.len().min(*place), new.clone());
        }
        Some(draft)
    }
}

/// Every way to say less: a clause dropped, or else one of its tests, or a threshold's second name.
pub fn cuts(draft: &Draft) -> Vec<Edit> {
    let mut cuts: Vec<Edit> = draft.iter().rev().map(|clause| Edit::swap(clause, None)).collect();
    for clause in draft {
        for at in (0..clause.tests.len()).filter(|&at| !is_plain_sense(clause, at)) {
            let mut shorter = clause.clone();
            shorter.tests.remove(at);
            cuts.push(Edit::swap(clause, Some(shorter)));
        }
        for (at, test) in clause.tests.iter().enumerate() {
            if let Test::Threshold(sloped @ Threshold { slope: Some(_), .. }) = test {
                let mut level = clause.clone();
                level.tests[at] = Test::Threshold(Threshold { slope: None, ..sloped.clone() });
                cuts.push(Edit::swap(clause, Some(level)));
            }
        }
    }
    cuts
}

/// With points to spare it may cost nothing to spend them on rolls that they cannot help, but nobody plays so.
fn is_plain_sense(clause: &Clause, at: usize) -> bool {
    let is_odds =
        |test: &Test| matches!(test, Test::Threshold(Threshold { measure, .. }) if measure.starts_with("gain"));
    is_odds(&clause.tests[at]) && clause.tests.iter().filter(|test| is_odds(test)).count() == 1
}
