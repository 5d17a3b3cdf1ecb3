//! A tuned policy, and how it does beside the others.

use super::tables::shown;
use super::{Block, Table};
use crate::study::{Conclusion, Metric, Row, Tuning, phrase};

pub fn evidence(tuning: &Tuning, rows: &[Row], conclusion: &Conclusion) -> Vec<Block> {
    let mut blocks = vec![Block::Table(table(tuning.rate(), rows, &conclusion.order).tidied())];
    for policy in &rows[conclusion.rows.end - 1].heading.tuned {
        blocks.push(Block::Heading(format!("The tuned policy for {}", policy.system)));
        blocks.push(match policy.rules.is_empty() {
            true => Block::Aside("Spend nothing: no rule was seen to help.".to_owned()),
            false => Block::List(policy.rules.clone()),
        });
    }
    blocks
}

fn table(rate: Metric, rows: &[Row], order: &[usize]) -> Table {
    let others =
        [(Metric::SuccessRate, "success"), (Metric::SuccessGain, "success gain"), (Metric::DeathRate, "deaths")];
    let others = || others.into_iter().filter(|(metric, _)| *metric != rate);
    let name = rate.to_string();
    let header: Vec<_> = ["", &name].into_iter().chain(others().map(|(_, name)| name)).chain(["spent"]).collect();
    let mut table = Table::new(1, &header);
    for row in order.iter().map(|&index| &rows[index]) {
        let name = row.heading.name.clone() + if row.like_for_like() { "" } else { " *" };
        let spent = row.figure(Metric::PointsSpent).filter(|_| row.has_points());
        let spent = spent.map_or(String::new(), |spent| phrase::brief(Metric::PointsSpent, spent));
        let figures = [rate].into_iter().chain(others().map(|(metric, _)| metric)).map(|metric| shown(row, metric));
        table.rows.push([name].into_iter().chain(figures).chain([spent]).collect());
        table.bars.push(row.sure_figure(rate).value);
    }
    table
}
