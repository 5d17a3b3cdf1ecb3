//! One bar for the whole job, on a terminal only.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::study::Progress;

/// A job shorter than this shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(150);

pub struct Bar {
    bar: ProgressBar,
    /// When it may first be drawn; `None` where it never may.
    due: Option<Instant>,
}

impl Bar {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{bar:40.cyan} {percent:>3}%  {eta} left");
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, due: (!quiet && std::io::stderr().is_terminal()).then(|| Instant::now() + PATIENCE) }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Bar {
    fn expect(&self, trials: u64) {
        self.bar.inc_length(trials);
    }

    fn advance(&self, trials: u64) {
        let Some(due) = self.due else { return };
        if self.bar.is_hidden() && Instant::now() >= due {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(trials);
    }
}
