//! Enums whose values are written as words.

/// A closed set of words, each standing for one value.
pub trait Word: Copy + 'static {
    const ALL: &'static [Self];

    /// The spelling in docs and messages.
    fn word(self) -> &'static str;

    fn from_word(text: &str) -> Option<Self> {
        let wanted = fold(text);
        Self::ALL.iter().copied().find(|value| fold(value.word()) == wanted)
    }
}

/// The form in which keys and names are compared: `Hero Points`, `hero_points` and `hero-points` are one name.
pub fn fold(text: &str) -> String {
    text.trim().to_lowercase().replace([' ', '_'], "-")
}

/// Declares an enum and the word for each of its values.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $value:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$each])* $value),+
        }

        impl $crate::notation::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$value => $word),+
                }
            }
        }
    };
}
pub(crate) use words;
