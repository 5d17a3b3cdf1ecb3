//! Results as files and as text for the terminal.

pub mod store;
pub mod text;
