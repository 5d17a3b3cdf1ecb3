//! The page: the answer, the charts, the numbers behind them, and what they rest on.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::draw::{self, Figure, true_minus};
use super::headline::headline;
use crate::output::page::{self, Block, Table};
use crate::output::text::terminal as plain;
use crate::study::{Answer, Conclusion, phrase};

const STYLE: &str = include_str!("report.css");
/// Even if a name slipped through as markup, it could run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// The rest are in summary.csv.
const MOST_CASES: usize = 12;

pub fn page(answer: &Answer, figures: &[Figure]) -> Markup {
    let (question, headline) = (&answer.question, headline(answer));
    let cases = &answer.conclusions[..answer.conclusions.len().min(MOST_CASES)];
    let title = format!("{}: pointlab {}", plain(&question.name), question.kind.command());
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta property="og:title" content=(title);
                meta property="og:description" name="description" content=(plain(&headline));
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(draw::STYLE)) }
            }
            body { main {
                header {
                    p.scenario { (plain(&question.name)) }
                    h1 { (sentence(&headline)) }
                    (findings(cases, answer.conclusions.len()))
                    p.method { (plain(&page::method(answer))) }
                }
                (cautions(answer))
                @for figure in figures {
                    "\n"
                    figure.short[figure.is_short()] id=(figure.name) {
                        figcaption { h2 { (plain(&figure.title)) } p { (plain(&figure.caption)) } }
                        (figure.html())
                    }
                }
                "\n"
                (numbers(answer, cases))
                (settings(answer))
                footer {
                    "Made by pointlab " (env!("CARGO_PKG_VERSION")) " with " code { "pointlab " (question.kind.command()) }
                    ". The same version, scenario and seed give the same figures."
                }
            } }
        }
        "\n"
    }
}

/// A figure is never parted from its interval by the end of a line.
fn sentence(words: &str) -> String {
    plain(words).replace(" ±", "\u{a0}±")
}

/// All but the headline.
fn findings(cases: &[Conclusion], all: usize) -> Markup {
    html! {
        @if let [only] = cases {
            @for finding in only.findings.iter().skip(1) { p.finding { (sentence(finding)) } }
        } @else {
            dl.cases {
                @for case in cases {
                    dt { (plain(case.case.as_deref().unwrap_or_default())) }
                    dd { (sentence(&case.findings[0])) }
                }
            }
            @if all > cases.len() {
                p.aside { "These are the first " (cases.len()) " of " (phrase::count(all as u64)) " cases." }
            }
        }
    }
}

fn cautions(answer: &Answer) -> Markup {
    html! {
        @if !answer.notes.is_empty() || !answer.warnings.is_empty() {
            aside #cautions {
                h2 { "Bear in mind" }
                ul {
                    @for note in &answer.notes { li { (sentence(note)) } }
                    @for warning in &answer.warnings { li { "Warning: " (sentence(warning)) } }
                }
            }
        }
    }
}

fn numbers(answer: &Answer, cases: &[Conclusion]) -> Markup {
    html! {
        section #numbers {
            h2 { "The numbers" }
            p.aside { (page::legend(answer)) }
            @for case in cases {
                @if cases.len() > 1 {
                    h3 { (plain(case.case.as_deref().unwrap_or_default())) }
                    p { (sentence(&case.findings.join(" "))) }
                }
                @for part in page::evidence(answer, case) { (block(&part)) }
            }
        }
    }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Table(rows) => (table(rows)),
            Block::Title(words, _) | Block::Heading(words) => h3 { (plain(words)) },
            Block::Findings(items) | Block::List(items) => ul { @for item in items { li { (sentence(item)) } } },
            Block::Aside(words) => p.aside { (sentence(words)) },
            Block::Commands(commands) => @for (what, command) in commands {
                p { (plain(what)) ": " code { (plain(command)) } }
            },
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        .scroll tabindex="0" { table {
            thead { tr {
                @for (column, name) in table.header.iter().enumerate() {
                    th.name[column < table.names] scope="col" { (plain(name)) }
                }
            } }
            tbody {
                @for row in &table.rows {
                    @let (names, figures) = row.split_at(table.names);
                    tr {
                        @for name in names { th.name.part[name.starts_with(' ')] scope="row" { (plain(name.trim_start())) } }
                        @for figure in figures { td { (true_minus(&plain(figure))) } }
                    }
                }
            }
        } }
    }
}

fn settings(answer: &Answer) -> Markup {
    let groups = [
        ("written", "Changed from the rules as written"),
        ("assumed", "Assumed, where the rules give no figure"),
        ("ruling", "Rulings, where the rules can be read in more than one way"),
    ];
    html! {
        @if !answer.settings.is_empty() || !answer.question.set.is_empty() {
            section #settings {
                h2 { "Rulings and assumptions" }
                p.aside {
                    "The figures hold under these. Change one with " code { "--set" } "; "
                    code { "pointlab rulings" } " shows which of them matter."
                }
                @if !answer.question.set.is_empty() {
                    h3 { "Set for this report" }
                    p.set { @for (path, value) in &answer.question.set { code { (plain(path)) " = " (plain(value)) } " " } }
                }
                @for (kind, heading) in groups {
                    @let settings: Vec<_> = answer.settings.iter().filter(|setting| setting.kind == kind).collect();
                    @if !settings.is_empty() {
                        h3 { (heading) }
                        dl.settings {
                            @for setting in settings {
                                div {
                                    dt { code { (plain(&setting.path)) " = " b { (plain(&setting.value)) } } }
                                    dd { (plain(&setting.about)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
