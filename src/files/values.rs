//! A node as the kind of value that its key calls for, however it was typed.

use std::ops::RangeInclusive;

use super::{Data, Entry, InputError, Node, suggest};
use crate::notation::{Dice, NotationError, Word, fold, parse_number};

impl Node {
    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> InputError {
        self.place.error(message, help)
    }

    /// The error for a value of the wrong kind.
    pub fn expected(&self, wanted: &str, help: impl Into<String>) -> InputError {
        let found = match &self.data {
            Data::List(_) => "a list".into(),
            Data::Table(_) => "a table".into(),
            Data::Text(text) if text.trim().is_empty() => "nothing".into(),
            Data::Text(text) => format!("`{text}`"),
            _ => format!("`{self}`"),
        };
        self.error(format!("expected {wanted}, but found {found}"), help)
    }

    pub fn entries(&self) -> Result<&[Entry], InputError> {
        match &self.data {
            Data::Table(entries) => Ok(entries),
            Data::List(_) => Err(self.expected("a table", "write `[name]` with single brackets, or `{ key = value }`")),
            _ => Err(self.expected("a table", "write it as `{ key = value }`, or under a `[heading]` of its own")),
        }
    }

    /// Text; a bare number counts as its digits.
    pub fn text(&self) -> Result<String, InputError> {
        match &self.data {
            Data::Text(text) => Ok(text.clone()),
            Data::Whole(whole) => Ok(whole.to_string()),
            Data::Number(number) => Ok(number.to_string()),
            _ => Err(self.expected("text", "write it in double quotes")),
        }
    }

    pub fn folded(&self) -> Result<String, InputError> {
        self.text().map(|text| fold(&text))
    }

    /// Whether it is this word, which is given folded.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.data, Data::Text(text) if fold(text) == word)
    }

    pub fn as_number(&self) -> Option<f64> {
        let number = match &self.data {
            Data::Whole(whole) => Some(*whole as f64),
            Data::Number(number) => Some(*number),
            Data::Text(text) => parse_number(text),
            _ => None,
        };
        number.filter(|number| number.is_finite())
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, InputError> {
        let help = || format!("use a number from {} to {}", range.start(), range.end());
        match self.as_number() {
            Some(number) if range.contains(&number) => Ok(number),
            Some(_) => Err(self.out_of_range(help())),
            None => Err(self.expected("a number", help())),
        }
    }

    /// The fraction that text such as `"60%"` stands for.
    pub fn as_percentage(&self) -> Option<f64> {
        Some(parse_number(self.text().ok()?.trim().strip_suffix('%')?)? / 100.0)
    }

    /// A number from 0 to 1, or a percentage.
    pub fn share(&self) -> Result<f64, InputError> {
        self.as_percentage().filter(|share| (0.0..=1.0).contains(share)).map_or_else(|| self.number(0.0..=1.0), Ok)
    }

    pub fn whole<T: Copy + Into<i128> + TryFrom<i128>>(&self, range: RangeInclusive<T>) -> Result<T, InputError> {
        let (low, high): (i128, i128) = ((*range.start()).into(), (*range.end()).into());
        let help = || format!("use a whole number from {low} to {high}");
        // A seed has more digits than a float keeps.
        let exact = self.text().ok().and_then(|text| text.trim().parse().ok());
        let whole =
            exact.or_else(|| self.as_number().filter(|number| number.fract() == 0.0).map(|number| number as i128));
        let whole = whole.ok_or_else(|| self.expected("a whole number", help()))?;
        T::try_from(whole).ok().filter(|_| (low..=high).contains(&whole)).ok_or_else(|| self.out_of_range(help()))
    }

    fn out_of_range(&self, help: String) -> InputError {
        self.error(format!("{self} is outside the limits for this value"), help)
    }

    pub fn switch(&self) -> Result<bool, InputError> {
        match (&self.data, self.folded().as_deref()) {
            (Data::Switch(switch), _) => Ok(*switch),
            (_, Ok("true" | "yes" | "on" | "1")) => Ok(true),
            (_, Ok("false" | "no" | "off" | "0")) => Ok(false),
            _ => Err(self.expected("true or false", "write `true` or `false`")),
        }
    }

    /// Which of the words it is; `what` says what they are, as in "unknown spend".
    pub fn choice<'a>(&self, what: &str, words: impl Iterator<Item = &'a str> + Clone) -> Result<usize, InputError> {
        let text = self.text().map_err(|_| self.expected("a word", suggest("", words.clone())))?;
        let wanted = fold(&text);
        let found = words.clone().position(|word| fold(word) == wanted);
        found.ok_or_else(|| self.error(format!("unknown {what} `{text}`"), suggest(&text, words)))
    }

    pub fn word<W: Word>(&self) -> Result<W, InputError> {
        self.choice("word", W::ALL.iter().map(|value| value.word())).map(|at| W::ALL[at])
    }

    /// Text in one of the small languages, with any error pointing inside the string.
    pub fn notation<T>(&self, parse: impl FnOnce(&str) -> Result<T, NotationError>) -> Result<T, InputError> {
        parse(&self.text()?).map_err(|error| self.place.notation_error(error))
    }

    pub fn dice(&self) -> Result<Dice, InputError> {
        self.text().map_err(|_| self.expected("dice or a number", "write it like \"2d6+1\""))?;
        self.notation(Dice::parse)
    }
}

impl Entry {
    /// The key as a value, to be read like one.
    pub fn key_node(&self) -> Node {
        Node::new(&self.place, Data::Text(self.name.clone()))
    }
}
