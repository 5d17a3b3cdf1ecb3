//! Enums whose values are written as words.

use unicode_normalization::UnicodeNormalization;

use super::{is_invisible, plain};

/// A closed set of words, each standing for one value.
pub trait Word: Copy + 'static {
    const ALL: &'static [Self];

    /// The spelling in docs and messages.
    fn word(self) -> &'static str;

    /// Its doc comment, which the manual and the schema may show.
    fn about(self) -> &'static str {
        ""
    }

    fn from_word(text: &str) -> Option<Self> {
        let (mut all, wanted) = (Self::ALL.iter().copied(), fold(text));
        all.clone().find(|value| value.word() == text).or_else(|| all.find(|value| fold(value.word()) == wanted))
    }
}

/// The form in which keys and names are compared: `Hero Points`, `hero_points` and `hero-points` are one name.
pub fn fold(text: &str) -> String {
    // Most words are folded already, and a sweep reads them for every variant.
    if text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.')) {
        let folded = text.replace('_', "-");
        if !folded.contains("--") {
            return folded;
        }
    }
    let visible: String = text.chars().filter(|&letter| !is_invisible(letter)).nfkc().collect();
    let mut folded = String::with_capacity(visible.len());
    for letter in visible.trim().to_lowercase().nfc().map(plain) {
        match letter {
            ' ' | '_' | '-' if folded.ends_with('-') => {}
            ' ' | '_' => folded.push('-'),
            // Greek has two small forms of one capital.
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// The candidate that `word` is most likely a slip for, if any is close. Ties go to the first.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time by the product of the lengths, and a name's start says enough.
    let start = |text: &str| fold(text).chars().take(64).collect::<String>();
    let word = start(word);
    let mut best = None;
    for candidate in candidates {
        let other = start(candidate);
        let by_edits = strsim::normalized_damerau_levenshtein(&word, &other);
        let by_start = strsim::jaro_winkler(&word, &other);
        let shortened = word.len().min(other.len()) >= 3 && (other.starts_with(&word) || word.starts_with(&other));
        let close = by_edits >= 0.6 || by_start >= 0.85 || shortened || strsim::osa_distance(&word, &other) <= 1;
        let score = by_edits + by_start;
        if close && best.is_none_or(|(_, highest)| score > highest) {
            best = Some((candidate, score));
        }
    }
    best.map(|(candidate, _)| candidate)
}

/// Declares an enum and the word for each of its values.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[doc = $each:literal])* $value:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[doc = $each])* $value),+
        }

        impl $crate::notation::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$value => $word),+
                }
            }

            fn about(self) -> &'static str {
                match self {
                    $(Self::$value => concat!($($each),*).trim_start()),+
                }
            }
        }
    };
}
pub(crate) use words;
