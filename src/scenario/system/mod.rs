//! Point systems as data: the vocabulary of system files, and the built-ins that are written in it.

mod effect;
mod model;
mod moment;
mod variable;

pub use effect::*;
pub use model::*;
pub use moment::*;
pub use variable::*;
