//! Files as people save them, and errors that point into them.

mod error;
mod fields;
mod location;
mod place;
mod repair;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod values;

pub use error::{InputError, Problems, suggest};
pub use fields::{Fields, Hint};
pub use location::Location;
pub use place::{Origin, Place};
pub use text::{MAX_FILE_BYTES, decode, read_text};
pub use tree::{Data, Entry, Node};
