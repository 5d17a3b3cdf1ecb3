//! A page as Markdown, for a job summary or a forum.

use std::io::{self, Write};

use super::{Block, Page, Table};
use crate::output::text::{self, markdown};

const BAR: usize = 16;

impl Page {
    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, block) in self.0.iter().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            match block {
                Block::Title(name, how) => writeln!(out, "# {}\n\n{}", markdown(name), opening(how))?,
                Block::Heading(name) => writeln!(out, "## {}", markdown(name))?,
                Block::Findings(findings) => {
                    for (index, finding) in findings.iter().enumerate() {
                        let mark = if index == 0 { "**" } else { "" };
                        writeln!(out, "{mark}{}{mark}", opening(finding))?;
                    }
                }
                Block::Table(table) => write_table(out, table)?,
                Block::List(items) => items.iter().try_for_each(|item| writeln!(out, "- {}", opening(item)))?,
                Block::Aside(aside) => writeln!(out, "{}", opening(aside))?,
                Block::Commands(commands) => {
                    // An indented block has no fence that a name could close.
                    for (what, command) in commands {
                        writeln!(out, "    # {}\n    {}", text::terminal(what), text::terminal(command))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Text at the start of a line, where a name could also begin a list.
fn opening(words: &str) -> String {
    let mut shown = markdown(words.trim());
    let after_digits = shown.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    let marks: &[&str] = if after_digits == 0 { &["-", "+", "="] } else { &[". ", ") "] };
    if marks.iter().any(|mark| shown[after_digits..].starts_with(mark)) {
        shown.insert(after_digits, '\\');
    }
    shown
}

fn write_table(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let mut line = |cells: Vec<String>, bar: String| {
        let cells: Vec<_> = cells.into_iter().chain((!table.bars.is_empty()).then_some(bar)).collect();
        writeln!(out, "| {} |", cells.join(" | "))
    };
    let safe = |row: &[String]| row.iter().map(|cell| markdown(cell)).collect();
    line(safe(&table.header), table.bar_name.to_owned())?;
    let rule = |column| if column < table.names { "---" } else { "--:" }.to_owned();
    line((0..table.header.len()).map(rule).collect(), rule(0))?;
    table.rows.iter().enumerate().try_for_each(|(index, row)| line(safe(row), table.bar(index, BAR)))
}
