//! Tidying and cutting text that came from a web page, a PDF or a spreadsheet.

use regex::{Captures, Regex, RegexSet};

use crate::notation::{fold, is_invisible, plain};

/// A regular expression, compiled on first use.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::text::compile(&[$($part),+].concat()));
        &*PATTERN
    }};
}
pub(super) use pattern;

pub fn compile(pattern: &str) -> Regex {
    Regex::new(&ascii(pattern)).expect("the pattern is valid")
}

pub fn pattern_set(patterns: impl Iterator<Item = String>) -> RegexSet {
    RegexSet::new(patterns.map(|pattern| ascii(&pattern))).expect("the patterns are valid")
}

/// Stat blocks' digits and words are ASCII, whose classes are far quicker to compile and to match than Unicode's.
fn ascii(pattern: &str) -> String {
    let classes =
        [(r"\d", "[0-9]"), (r"\w", "[0-9A-Za-z_]"), (r"\s", r"[ \t\n]"), (r"\S", r"[^ \t\n]"), (r"\b", r"(?-u:\b)")];
    classes.iter().fold(pattern.into(), |pattern, (class, ascii)| pattern.replace(class, ascii))
}

/// Dice with any modifiers: `2d6 + 3`.
pub const DICE: &str = r"\d*[dD]\d+(?: ?[+-] ?\d+(?:[dD]\d+)?)*";
const NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// Plain lines with single spaces, and no markup or control characters.
pub fn clean(text: &str) -> String {
    let mut text = text.to_owned();
    if text.contains('<') {
        text = pattern!(r"(?i)<sup>[^<]{0,8}</sup>|</?(?:b|i|u|a|em|strong|span)(?: [^<>]*)?>")
            .replace_all(&text, "")
            .into();
        text = pattern!(r"(?i)</?(?:p|br|hr|div|li|ul|h\d)(?: [^<>]*)?/?>").replace_all(&text, "\n").into();
    }
    if text.contains('\u{1b}') {
        text = pattern!(r"\x1b\[[\d;]*m").replace_all(&text, "").into();
    }
    if text.contains('&') {
        text = pattern!(r"&(#?\w{1,8})\b;?").replace_all(&text, entity).into();
    }
    let safe = |letter: char| match letter {
        '\n' => '\n',
        // Word's Symbol font.
        '\u{f0d7}' | '\u{f0b4}' => '×',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => ' ',
        _ if letter.is_control() => ' ',
        _ => plain(letter),
    };
    let text: String = text.chars().filter(|&letter| !is_invisible(letter)).map(safe).collect();
    let text = text.replace('ﬁ', "fi").replace('ﬂ', "fl").replace('ﬀ', "ff").replace("**", "");
    let lines: Vec<_> = text.split('\n').map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    lines.join("\n").trim().to_owned()
}

fn entity(found: &Captures) -> String {
    let name = found[1].to_ascii_lowercase();
    let numbered = match name.strip_prefix("#x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None => name.strip_prefix('#').and_then(|digits| digits.parse().ok()),
    };
    let letter = match name.as_str() {
        "times" => Some('×'),
        "ndash" | "mdash" | "minus" => Some('-'),
        "nbsp" | "emsp" | "ensp" => Some(' '),
        "amp" => Some('&'),
        "apos" | "rsquo" | "lsquo" => Some('\''),
        "quot" | "rdquo" | "ldquo" => Some('"'),
        _ => numbered.and_then(char::from_u32),
    };
    letter.map_or_else(|| found[0].to_owned(), String::from)
}

/// The ways in which a cell says that it holds nothing.
pub fn is_blank(text: &str) -> bool {
    ["", "-", "--", "none", "n/a", "na", "null", "nil"].iter().any(|blank| text.eq_ignore_ascii_case(blank))
}

/// How much deeper in brackets a character leads.
pub fn depth_change(letter: char) -> i32 {
    i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'))
}

/// Cuts at each separator that is outside brackets. Each piece comes with the separator before it.
pub fn cut<'a>(text: &'a str, separators: &[&'static str]) -> Vec<(&'static str, &'a str)> {
    let (mut pieces, mut before, mut start, mut depth) = (Vec::new(), "", 0, 0);
    for (at, letter) in text.char_indices() {
        depth = (depth + depth_change(letter)).max(0);
        let is_here = |separator: &&&str| {
            text.get(at..at + separator.len()).is_some_and(|here| here.eq_ignore_ascii_case(separator))
        };
        // A mistyped `1,05` is kept whole too, so that it is refused, and not read as 1.
        let in_number = || {
            text[..at].ends_with(|digit: char| digit.is_ascii_digit())
                && pattern!(r"^,(?:\d{3}\b|\d+ ?(?:$|[(;,]))").is_match(&text[at..])
        };
        if let Some(separator) = separators.iter().find(is_here).filter(|_| depth == 0 && at >= start && !in_number()) {
            pieces.push((before, text[start..at].trim()));
            (before, start) = (separator, at + separator.len());
        }
    }
    pieces.push((before, text[start..].trim()));
    pieces
}

/// The items of a list.
pub fn items<'a>(text: &'a str, separators: &[&'static str]) -> Vec<&'a str> {
    cut(text, separators).into_iter().map(|(_, item)| item).filter(|item| !is_blank(item)).collect()
}

/// Without the punctuation left at the ends of something cut from a sentence.
pub fn trim(text: &str) -> &str {
    text.trim_start_matches(['.', '*']).trim_matches([' ', ',', ';', ':', '\n'])
}

/// `Will-o'-Wisp, Greater` is `will-o-wisp-greater`.
pub fn key_for(name: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() || !letter.is_ascii();
    let folded = fold(name).replace('\'', "");
    folded.split(|letter| !is_kept(letter)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// `3` or `three`.
pub fn count(word: &str) -> Option<u32> {
    let spelt = NUMBERS.iter().zip(1..).find(|(number, _)| word.eq_ignore_ascii_case(number));
    spelt.map(|(_, number)| number).or_else(|| word.trim_end_matches(".0").parse().ok())
}

/// At most so many characters, the last of which marks any cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text.chars().take(most - 1).chain(['…']).collect(),
        false => text.into(),
    }
}

/// The words of a name or a sentence, without plurals, so that `claws` finds `Claw`.
pub fn stems(text: &str) -> Vec<String> {
    let text = pattern!(r"\([^()]*\)").replace_all(text, "").to_lowercase();
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_end_matches('s').into())
        .collect()
}
