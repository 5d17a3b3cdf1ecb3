//! Text to tree.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::{Data, Entry, InputError, Node, Origin, Place, Problems};

pub const MAX_KEYS: usize = 10_000;
pub const MAX_DEPTH: usize = 32;

impl Node {
    pub fn parse(origin: &Arc<Origin>) -> Result<Self, InputError> {
        let builder = Builder { place: &|span| Place { origin: origin.clone(), span }, problems: Problems::default() };
        let table = DeTable::parse(&origin.text).map_err(|error| {
            (builder.place)(error.span().unwrap_or(0..0)).error(error.message(), "this is not TOML")
        })?;
        let node = builder.node(&DeValue::Table(table.into_inner()), 0..0, 0);
        builder.problems.check().map(|()| node)
    }

    /// A flag's value: TOML where it is that, and otherwise bare text.
    pub fn parse_value(text: &str, place: &Place) -> Result<Self, InputError> {
        let builder = Builder { place: &|_| place.clone(), problems: Problems::default() };
        let text = text.trim();
        let node = match DeValue::parse(text) {
            Ok(value) => builder.node(value.get_ref(), 0..0, 0),
            Err(_) => Node::new(place, Data::Text(text.into())),
        };
        builder.problems.check().map(|()| node)
    }
}

struct Builder<'a> {
    place: &'a dyn Fn(Range<usize>) -> Place,
    problems: Problems,
}

impl Builder<'_> {
    fn node(&self, value: &DeValue<'_>, span: Range<usize>, depth: usize) -> Node {
        let place = (self.place)(span);
        let data = self.problems.keep(self.data(value, depth).map_err(|error| error.at(&place)));
        Node { place, data: data.unwrap_or(Data::Switch(false)) }
    }

    fn data(&self, value: &DeValue<'_>, depth: usize) -> Result<Data, InputError> {
        if depth > MAX_DEPTH {
            let message = format!("tables and lists are nested past the limit of {MAX_DEPTH}");
            return Err(InputError::plain(message, "check the brackets"));
        }
        let too_large = || InputError::plain("this number is too large", "use a smaller one");
        Ok(match value {
            DeValue::String(text) => Data::Text(text.to_string()),
            DeValue::Integer(whole) => {
                Data::Whole(i128::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| too_large())?)
            }
            DeValue::Float(number) => Data::Number(number.as_str().parse().map_err(|_| too_large())?),
            DeValue::Boolean(switch) => Data::Switch(*switch),
            DeValue::Datetime(date) => Data::Text(date.to_string()),
            DeValue::Array(items) => Data::List(Arc::new(
                items.iter().map(|item| self.node(item.get_ref(), item.span(), depth + 1)).collect(),
            )),
            DeValue::Table(table) => Data::Table(Arc::new(self.entries(table, depth)?)),
        })
    }

    fn entries(&self, table: &DeTable<'_>, depth: usize) -> Result<Vec<Entry>, InputError> {
        if table.len() > MAX_KEYS {
            let message = format!("this table has {} keys; the limit is {MAX_KEYS}", table.len());
            return Err(InputError::plain(message, "keep only what the scenario needs"));
        }
        let mut entries: Vec<Entry> = Vec::new();
        let mut index: HashMap<String, usize> = HashMap::new();
        for (key, value) in table {
            let node = self.node(value.get_ref(), value.span(), depth + 1);
            let entry = Entry::new(key.get_ref(), &(self.place)(key.span()), node);
            match index.get(&entry.key) {
                Some(&at) => self.join(&mut entries[at], entry),
                None => {
                    index.insert(entry.key.clone(), entries.len());
                    entries.push(entry);
                }
            }
        }
        Ok(entries)
    }

    /// Two spellings of one key are an error, but for a table that one of them only passes through:
    /// `[Party.fighter]` may be followed by `[party.wizard]`.
    fn join(&self, first: &mut Entry, second: Entry) {
        let is_passed = |entry: &Entry| entry.node.is_table() && entry.node.place == entry.place;
        let may_join = second.node.is_table() && (is_passed(first) || is_passed(&second));
        let Some(entries) = first.node.entries_mut().filter(|entries| may_join && entries.len() <= MAX_KEYS) else {
            let message = format!("`{}` is given twice: `{}` is the same name", first.name, second.name);
            let help = "letter case, spaces, `-` and `_` do not tell names apart; remove or rename one";
            return self.problems.add(second.place.error(message, help));
        };
        for entry in second.node.children() {
            match entries.iter_mut().find(|other| other.key == entry.key) {
                Some(other) => self.join(other, entry.clone()),
                None => entries.push(entry.clone()),
            }
        }
        entries.sort_by_key(|entry| entry.place.span.start);
    }
}
