//! How does this go?

use super::{Kind, Request};
use crate::files::InputError;
use crate::study::{Conclusion, Metric, Row, Study, phrase};

impl Request {
    pub fn run(&self) -> Result<Study, InputError> {
        let mut variants = Vec::new();
        for case in self.cases() {
            let case = case.as_deref();
            variants.push(self.variant(self.resolve(case, &[])?.system_names(), case, &[]));
        }
        self.study(Kind::Run, variants, &[])
    }
}

pub fn conclude(rows: &[Row], conclusion: &mut Conclusion) {
    let row = &rows[conclusion.rows.start];
    let [success, death] = [Metric::SuccessRate, Metric::DeathRate].map(|metric| phrase::rate(row.sure_figure(metric)));
    conclusion.findings.push(format!("The party succeeds in {success} of trials, and someone dies in {death}."));
    if row.has_points() {
        let against = if row.like_for_like() { "no points" } else { "the same turn with nothing spent" };
        conclusion.findings.push(format!("Against {against}, {} {}.", row.system, gains(row)));
    }
}

/// What a row's points do, as the rest of a sentence.
pub fn gains(row: &Row) -> String {
    phrase::effects(row.sure_figure(Metric::SuccessGain), row.sure_figure(Metric::DeathChange))
}
