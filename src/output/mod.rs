//! Results as files and as text for the terminal.

mod columns;
mod json;
pub mod odds;
pub mod page;
mod record;
mod replay;
mod results;
pub mod store;
pub mod text;

pub use json::answer_json;
pub use replay::write_replay;
pub use results::{Results, write_summary};
