//! Results as files and as text for the terminal.
