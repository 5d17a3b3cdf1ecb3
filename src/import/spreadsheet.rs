//! A table with any separator, whose headings run along a row or, as in the 3.5 SRD, down the first column.

use super::label::{Field, Group};
use super::record::Record;
use super::text::{clean, pattern};

/// Titles and notes may come before the headings.
const ROWS_SEARCHED: usize = 30;

struct Row {
    line: u64,
    cells: Vec<String>,
}

/// `None` where the text is not a table of creatures.
pub fn read(text: &str) -> Option<Vec<Record>> {
    let separators = *b"\t,;|:~^";
    let headed = |separator| {
        let found = rows(text, separator).take(ROWS_SEARCHED).position(|row| is_headings(&fields(&row.cells)))?;
        Some(by_row(rows(text, separator).skip(found)))
    };
    let sideways = |&separator: &u8| by_column(&rows(text, separator).take(200).collect::<Vec<_>>(), text, separator);
    separators.into_iter().find_map(headed).or_else(|| separators[..4].iter().find_map(sideways))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = move |record: csv::StringRecord| {
        // The reader's position is before any empty lines that it passed over.
        let (line, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte() as usize));
        let empty = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + empty as u64, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    };
    let is_rule = |cell: &String| cell.chars().all(|letter| matches!(letter, '-' | ':'));
    reader.into_records().flatten().map(row).filter(move |row| !row.cells.iter().all(is_rule))
}

fn fields(headings: &[String]) -> Vec<Field> {
    let mut fields: Vec<Field> = headings.iter().take(1000).map(|heading| Field::of(&clean(heading))).collect();
    // `Attack, Damage, Attack, Damage` are two attacks.
    for index in 0..fields.len() {
        while let Field::Attack(part, group) = fields[index]
            && fields[..index].contains(&fields[index])
        {
            fields[index] = Field::Attack(part, Group { number: group.number.wrapping_add(1), ..group });
        }
    }
    fields
}

fn is_headings(fields: &[Field]) -> bool {
    let has = |field| fields.contains(&field);
    [has(Field::Name), has(Field::Ac), has(Field::Hp) || has(Field::HitDice)].iter().filter(|&&has| has).count() >= 2
}

fn by_row(mut rows: impl Iterator<Item = Row>) -> Vec<Record> {
    let headings = rows.next().map(|row| row.cells).unwrap_or_default();
    let mut fields = fields(&headings);
    if !fields.contains(&Field::Name)
        && let Some(first) = fields.first_mut().filter(|first| matches!(first, Field::Other | Field::About))
    {
        *first = Field::Name;
    }
    let record = |row: Row| {
        let mut record = Record::at(format!("line {}", row.line));
        for ((heading, &field), cell) in headings.iter().zip(&fields).zip(&row.cells) {
            record.push(heading, field, unguard(cell));
        }
        let swallowed = |cell: &String| cell.lines().skip(1).any(|line| cells_in(line) + 1 >= headings.len().max(4));
        if row.cells.iter().skip(fields.len()).any(|cell| !cell.is_empty()) {
            record.fault =
                Some("it has more cells than there are headings; quote any cell that holds the separator".into());
        } else if row.cells.len() < headings.len() && row.cells.iter().any(swallowed) {
            record.fault = Some("a quote opens here and never closes, so it swallows the rows below".into());
        }
        record
    };
    rows.filter(|row| row.cells != headings).map(record).collect()
}

fn cells_in(line: &str) -> usize {
    line.split([',', ';', '\t', '|']).count()
}

/// Takes off what keeps a spreadsheet from reading `+5` as a formula: `'+5`, `="+5"`.
fn unguard(cell: &str) -> &str {
    let found = pattern!(r#"^(?:="([^"]*)"|['=]([+-].*))$"#).captures(cell);
    found.and_then(|found| found.get(1).or(found.get(2))).map_or(cell, |inner| inner.as_str())
}

/// Creatures side by side, under a row of their names.
fn by_column(start: &[Row], text: &str, separator: u8) -> Option<Vec<Record>> {
    let label = |row: &Row| Field::of(&clean(&row.cells[0]));
    let is_hp = |row: &&Row| matches!(label(row), Field::Hp | Field::HitDice) && row.cells.len() > 1;
    let width = start.iter().find(is_hp)?.cells.len();
    let ac = start.iter().position(|row| label(row) == Field::Ac && row.cells.len() == width)?;
    // One creature with a tab after each label is a text block, and so are several, one under another.
    if width == 2 && separator == b'\t' {
        return None;
    }
    let mut records: Vec<Record> = Vec::new();
    let mut table = 0;
    let mut previous: Option<Row> = None;
    let first_label = start[..=ac].iter().map(label).find(|field| !matches!(field, Field::Other | Field::Name))?;
    let opener = start.iter().find(|row| label(row) == first_label)?.cells[0].clone();
    for row in rows(text, separator) {
        if row.cells[0] == opener {
            table = records.len();
            let names = previous.as_ref().map_or(&[][..], |names| &names.cells[..]);
            let columns = row.cells.len() - 1;
            for column in 0..columns {
                let mut record = Record::at(format!("line {}, column {}", row.line, column + 2));
                let name = (names.len() + column).checked_sub(columns).filter(|_| names.len() >= columns);
                record.push("name", Field::Name, name.map_or("", |index| &names[index]));
                records.push(record);
            }
        }
        let field = label(&row);
        if field != Field::Name && !row.cells[0].is_empty() {
            let heading = row.cells[0].trim_end_matches(':');
            records[table..]
                .iter_mut()
                .zip(&row.cells[1..])
                .for_each(|(record, cell)| record.push(heading, field, unguard(cell)));
        }
        previous = Some(row);
    }
    Some(records)
}
