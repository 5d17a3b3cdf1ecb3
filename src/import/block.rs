//! Stat blocks pasted as text, one after another: Pathfinder, 3.5 and 5e.

use super::block_lines::{self, Line, Section, is_kind};
use super::label::Field;
use super::record::Record;
use super::text::{depth_change, pattern};

/// How many lines of flavour may stand between a name and its figures.
const INTRODUCTION: usize = 12;

struct Numbered {
    number: usize,
    text: String,
    kind: Line,
}

pub fn read(text: &str) -> Vec<Record> {
    let any_case = !text.contains(char::is_uppercase);
    let classify =
        |(number, text): (usize, String)| Numbered { number, kind: block_lines::classify(&text, any_case), text };
    let mut lines: Vec<_> = block_lines::split(text).into_iter().map(classify).collect();
    for index in 1..lines.len() {
        if figure(&lines[index]).is_some() && is_mid_bracket(&lines, index) {
            lines[index].kind = Line::Text;
        }
    }
    let mut starts = starts(&lines);
    starts.push(lines.len());
    let records = starts.windows(2).map(|pair| record(&lines[pair[0]..pair[1]], any_case));
    records.filter(|record| [Field::Hp, Field::HitDice, Field::Ac].iter().any(|&field| record.has(field))).collect()
}

/// The `AC 11, 2 hp)` that a wrap has cut from `swallow whole (1d4,` is not a creature's own.
fn is_mid_bracket(lines: &[Numbered], index: usize) -> bool {
    let changes = |line: &Numbered| line.text.chars().map(depth_change).collect::<Vec<_>>();
    let (mut before, mut after) = (0, 0);
    let opened = lines[..index].iter().rev().take(2).flat_map(|line| changes(line).into_iter().rev()).any(|change| {
        before += change;
        before > 0
    });
    opened
        && lines[index..].iter().take(2).flat_map(changes).any(|change| {
            after += change;
            after < 0
        })
}

/// A block starts at a title, or at the name before a figure that the last block already has.
fn starts(lines: &[Numbered]) -> Vec<usize> {
    let (mut starts, mut seen) = (Vec::new(), Vec::new());
    let (mut in_tactics, mut floor) = (false, 0);
    for (index, line) in lines.iter().enumerate() {
        match &line.kind {
            Line::Heading(section) => in_tactics = *section == Section::Tactics,
            Line::Title { .. } if lines[index + 1..].iter().take(INTRODUCTION).any(|next| figure(next).is_some()) => {
                starts.push(index);
                (seen, in_tactics, floor) = (Vec::new(), false, index + 1);
            }
            _ if in_tactics && !starts.is_empty() => {}
            _ => {
                let Some(figure) = figure(line) else { continue };
                let opens = ["name", "size/type"].contains(&figure) && seen.contains(&"ac");
                let goes_on =
                    || lines[index..].iter().take(2 * INTRODUCTION).filter_map(self::figure).any(|next| next != figure);
                if starts.is_empty() || opens || seen.contains(&figure) && goes_on() {
                    let named = (figure != "name").then(|| name_before(&lines[floor..index])).flatten();
                    starts.push(named.map_or(index, |name| floor + name));
                    seen.clear();
                }
                seen.push(figure);
                floor = index + 1;
            }
        }
    }
    starts
}

/// Which of the things that a block has just once this line gives.
fn figure(line: &Numbered) -> Option<&'static str> {
    let Line::Labelled { label, field, value } = &line.kind else { return None };
    Some(match field {
        Field::Name => "name",
        Field::Hp => "hp",
        Field::HitDice if value.contains("hp") => "hp",
        Field::HitDice => "hit dice",
        Field::Ac => "ac",
        Field::Initiative => "initiative",
        Field::Challenge => "challenge",
        _ => ["size/type", "xp"].into_iter().find(|name| label.eq_ignore_ascii_case(name))?,
    })
}

/// The nearest line that reads as a name, rather than as a sentence or a kind of creature.
fn name_before(lines: &[Numbered]) -> Option<usize> {
    let is_name = |line: &Numbered| {
        let text = &line.text;
        let is_prose =
            text.ends_with(['.', ',', ';']) || text.split(' ').count() > 8 || !text.contains(char::is_alphabetic);
        matches!(line.kind, Line::Text) && !is_prose && !is_kind(text)
    };
    let near = || lines.iter().enumerate().rev().take(INTRODUCTION);
    let is_open =
        |(_, line): &(usize, &Numbered)| !matches!(line.kind, Line::Labelled { field, .. } if field != Field::About);
    let found = near().take_while(is_open).find(|(_, line)| is_name(line));
    // A name may begin like a label, as `Attack Dog` does.
    let mistaken = || near().find(|(_, line)| !matches!(line.kind, Line::Blank) && !is_kind(&line.text));
    let is_words = |(_, line): &(usize, &Numbered)| pattern!("^[A-Z][a-z]+( [A-Z][a-z]+)+$").is_match(&line.text);
    found.or_else(|| mistaken().filter(is_words)).map(|(index, _)| index)
}

fn record(lines: &[Numbered], any_case: bool) -> Record {
    let mut record = Record::at(format!("line {}", lines[0].number));
    let mut rest = &lines[1..];
    match &lines[0].kind {
        Line::Title { name, challenge } => {
            record.push("name", Field::Name, name);
            record.push("CR", Field::Challenge, challenge);
        }
        _ if figure(&lines[0]).is_some() => rest = lines,
        _ => record.push("name", Field::Name, &lines[0].text),
    }
    for Paragraph { label, field, value, labelled } in paragraphs(rest) {
        let parts = if labelled {
            block_lines::split_labels(label, field, &value, any_case)
        } else {
            vec![(label, field, value)]
        };
        parts.iter().for_each(|(label, field, value)| record.push(label, *field, value));
    }
    record
}

struct Paragraph {
    label: String,
    field: Field,
    value: String,
    labelled: bool,
}

/// Joins wrapped lines to the label that they belong to.
fn paragraphs(lines: &[Numbered]) -> Vec<Paragraph> {
    let mut found: Vec<Paragraph> = Vec::new();
    let (mut section, mut broken, mut has_figures) = (Section::Figures, true, false);
    for Numbered { text, kind, .. } in lines {
        let last = found.last_mut();
        match kind {
            Line::Blank => {}
            Line::Heading(next) => {
                section = next.clone();
                let (label, field) = match next {
                    Section::Actions => ("actions", Field::Actions),
                    Section::Prose(name) => (name.as_str(), Field::Other),
                    _ => ("tactics", Field::Other),
                };
                if *next != Section::Figures {
                    found.push(Paragraph { label: label.into(), field, value: String::new(), labelled: false });
                }
            }
            _ if section != Section::Figures => last.into_iter().for_each(|last| last.value += &format!("\n{text}")),
            Line::Labelled { label, field, value } if !last.as_ref().is_some_and(|last| swallows(last, *field)) => {
                has_figures |= matches!(field, Field::Hp | Field::HitDice | Field::Ac);
                found.push(Paragraph { label: label.clone(), field: *field, value: value.clone(), labelled: true });
            }
            _ => match last {
                Some(last) if continues(last, text, broken) => join(&mut last.value, text),
                _ => {
                    let field = match text.as_str() {
                        "STR" | "Str" => Field::Scores,
                        _ if has_figures && !is_page_number(text) => Field::Other,
                        _ => Field::About,
                    };
                    // A page number in the middle of a value must not end it.
                    let place = found.len() - usize::from(is_page_number(text) && !found.is_empty());
                    found
                        .insert(place, Paragraph { label: String::new(), field, value: text.clone(), labelled: false });
                }
            },
        }
        broken = matches!(kind, Line::Blank | Line::Heading(_));
    }
    found
}

/// Inside a bracket, a word such as `Will` or `DR` at the start of a line is no label.
fn swallows(last: &Paragraph, next: Field) -> bool {
    let is_vital =
        matches!(next, Field::Hp | Field::HitDice | Field::Ac | Field::Save(0) | Field::Speed | Field::Attack(..));
    !is_vital && is_in_bracket(&last.value) || last.field == Field::Saves && last.value.is_empty()
}

fn is_in_bracket(value: &str) -> bool {
    value.chars().rev().take(300).map(depth_change).sum::<i32>() > 0
}

fn is_page_number(line: &str) -> bool {
    line.len() <= 3 && line.bytes().all(|byte| byte.is_ascii_digit())
}

fn continues(last: &Paragraph, line: &str, after_gap: bool) -> bool {
    let more_scores = last.field == Field::Scores && pattern!(r"(?i)^([\d|]|(dex|con|int|wis|cha)\b)").is_match(line);
    if last.value.is_empty() || more_scores {
        return true;
    }
    let ends_open = [",", ";", "/", "+", " or", " and", " plus", " to"].iter().any(|end| last.value.ends_with(end));
    let is_free_text = matches!(last.field, Field::Other | Field::About);
    let reads_on = !line.starts_with(char::is_uppercase) || is_free_text && !after_gap;
    !is_page_number(line) && (ends_open || is_in_bracket(&last.value) || reads_on)
}

fn join(value: &mut String, line: &str) {
    let broken_word = value.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_lowercase));
    let compound = ["flat-", "two-", "mind-", "low-", "half-"].iter().any(|start| value.ends_with(start));
    if broken_word && !compound && line.starts_with(char::is_lowercase) {
        value.pop();
    } else if !value.is_empty() && !value.ends_with(['-', '/', '+']) {
        value.push(' ');
    }
    *value += line;
}
