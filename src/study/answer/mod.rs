//! Counts in; figures and sentences out. Every kind of output is drawn from one [`Answer`].

mod detail;
mod gather;
mod metric;
pub mod phrase;
mod row;
mod warnings;

pub use detail::{Detail, Series, percentile};
pub use gather::{Answer, Conclusion, Gatherer};
pub use metric::Metric;
pub use row::{Change, Row};
