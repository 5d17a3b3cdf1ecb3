//! Results as files and as text for the terminal.

mod columns;
mod json;
pub mod page;
mod record;
mod results;
pub mod store;
pub mod text;

pub use json::answer_json;
pub use results::{Results, write_summary};
