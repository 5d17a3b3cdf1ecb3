//! Fitting users' text into a drawing. SVG neither wraps nor shortens it.

use unicode_width::UnicodeWidthChar;

use crate::output::text;

/// How much wider bold text is.
pub const BOLD: f64 = 1.08;
/// The most characters of one name that a hover repeats.
const LONGEST: usize = 160;

/// In ems, for the Helvetica-like fonts of chart.css, and erring on the wide side.
fn advance(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | '\'' | '|' => 0.24,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' | '\\' | '[' | ']' => 0.29,
        'r' | '-' | '(' | ')' | '*' | '"' => 0.36,
        'm' | 'M' | '%' => 0.89,
        'W' | '@' | '…' | '—' => 1.02,
        'w' | '&' | 'A'..='Z' => 0.74,
        _ if c.is_ascii() || matches!(c, '±' | '−' | '×') => 0.57,
        _ => c.width().map_or(0.0, |cells| [0.0, 0.74, 1.2][cells.min(2)]),
    }
}

pub fn width(words: &str, size: f64) -> f64 {
    text::terminal(words).chars().map(advance).sum::<f64>() * size
}

/// How many of these characters fit.
fn fitting(chars: impl Iterator<Item = char>, size: f64, mut room: f64) -> usize {
    let fits = |&c: &char| {
        room -= advance(c) * size;
        room >= 0.0
    };
    chars.take_while(fits).count()
}

/// One line. What does not fit goes from the middle, since like names differ most at their ends.
pub fn fit(words: &str, size: f64, room: f64) -> String {
    let words = clip(words);
    if width(&words, size) <= room {
        return words;
    }
    let half = (room - advance('…') * size) / 2.0;
    elide(&words, fitting(words.chars(), size, half), fitting(words.chars().rev(), size, half))
}

/// One line, of a length that is safe to repeat many times.
pub fn clip(words: &str) -> String {
    let words = text::terminal(words);
    if words.chars().nth(LONGEST).is_none() { words.into_owned() } else { elide(&words, LONGEST / 2, LONGEST / 2) }
}

fn elide(words: &str, head: usize, tail: usize) -> String {
    let chars: Vec<_> = words.chars().collect();
    chars[..head].iter().chain(&['…']).chain(&chars[chars.len() - tail..]).collect()
}

/// At most `most` lines, broken at spaces where there are any.
pub fn wrap(words: &str, size: f64, room: f64, most: usize) -> Vec<String> {
    let words = text::terminal(words);
    let (mut lines, mut rest) = (Vec::new(), &*words);
    while lines.len() + 1 < most {
        let Some((end, _)) = rest.char_indices().nth(fitting(rest.chars(), size, room).max(1)) else { break };
        let end = rest[..end].rfind(' ').filter(|space| *space > end / 3).unwrap_or(end);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.push(fit(rest, size, room));
    lines
}

/// A figure with minus signs as wide as its plus signs. Not for names.
pub fn true_minus(figure: &str) -> String {
    figure.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_both_ends() {
        assert_eq!(fit("ogre 12", 10.0, 100.0), "ogre 12");
        assert_eq!(fit("0123456789", 10.0, 35.0), "01…89");
        assert_eq!(fit("鬼鬼鬼鬼鬼", 10.0, 35.0), "鬼…鬼");
        assert_eq!(fit("anything", 10.0, -5.0), "…");
    }

    #[test]
    fn lines_break_at_spaces_and_then_anywhere() {
        assert_eq!(wrap("0123 5678 0", 10.0, 40.0, 3), ["0123", "5678 0"]);
        assert_eq!(wrap("01234567890123456789", 10.0, 35.0, 2), ["012345", "67…89"]);
    }
}
