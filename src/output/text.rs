//! Users' text, made safe for each place where it is shown. Whatever cannot be shown is spelt out, never dropped.

use std::borrow::Cow;

/// Characters that move the cursor, start an escape code, reorder a line, or are not allowed in XML.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn spell_out(text: &str, unwanted: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&unwanted) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if unwanted(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// One line for the terminal: a line break shows as `\n`, an escape code as `\u{1b}`.
pub fn terminal(text: &str) -> Cow<'_, str> {
    spell_out(text, is_hidden)
}

/// For XML, HTML and SVG, whose writers escape `<` and `&` but have no way to hold control characters.
/// Line breaks and tabs are kept, so this also suits a whole message on its way to the terminal.
pub fn markup(text: &str) -> Cow<'_, str> {
    spell_out(text, |c| is_hidden(c) && !matches!(c, '\n' | '\t'))
}

/// A CSV cell that holds a name, never a number: a spreadsheet will not take it for a formula.
/// Quoting is left to the CSV writer.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let shown = markup(text);
    let formula = shown.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if formula || shown.starts_with('\t') { format!("'{shown}").into() } else { shown }
}

/// One line of Markdown, fit for a table cell, in which nothing is markup, a link or HTML.
pub fn markdown(text: &str) -> String {
    let chars: Vec<char> = terminal(text).chars().collect();
    let in_word = |at: Option<usize>| at.and_then(|at| chars.get(at)).is_some_and(|c| c.is_alphanumeric());
    let mut shown = String::new();
    for (at, &c) in chars.iter().enumerate() {
        match c {
            '<' => shown.push_str("&lt;"),
            '>' => shown.push_str("&gt;"),
            '&' => shown.push_str("&amp;"),
            // Inside a word, as in success_rate, an underscore means nothing.
            '_' if in_word(at.checked_sub(1)) && in_word(Some(at + 1)) => shown.push(c),
            ':' if chars.get(at + 1) == Some(&'/') => shown.push_str("\\:"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '@' => shown.extend(['\\', c]),
            _ => shown.push(c),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_are_left_alone() {
        for name in ["Ogre 2", "鬼", "Éowyn's horse", "hero-points+luck", "success_rate"] {
            assert_eq!([&*terminal(name), &markup(name), &csv_cell(name), &markdown(name)], [name; 4]);
        }
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(terminal("a\u{1b}[31m\r\n\u{9b}\u{202e}"), r"a\u{1b}[31m\r\n\u{9b}\u{202e}");
        assert_eq!(markup("a\0\n\u{ffff}"), "a\\u{0}\n\\u{ffff}");
    }

    #[test]
    fn formulas_become_text() {
        for name in ["=1+1", "+1 sword", "-2+3", "@SUM(A1)", " =1", "\n=1", "\t1"] {
            assert_eq!(csv_cell(name), format!("'{name}"));
        }
    }

    #[test]
    fn markdown_holds_no_markup() {
        assert_eq!(markdown("<b>|[a](http://b)\n_*"), r"&lt;b&gt;\|\[a\](http\://b)\\n\_\*");
    }
}
