//! Files as people save them, and errors that point into them.

use std::fmt;

/// Bad input: one or more problems, each naming its place and its fix.
#[derive(Clone, Debug)]
pub struct InputError(String);

impl InputError {
    /// A problem that has no place in a file, such as a bad flag.
    pub fn plain(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self(format!("error: {}\n  help: {}", message.into(), help.into()))
    }
}

impl fmt::Display for InputError {
    /// The whole message, starting with `error:`, without colour.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}
