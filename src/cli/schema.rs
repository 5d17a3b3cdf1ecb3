use super::{Failure, console};
use crate::scenario::schema;

/// Prints a JSON Schema, so that an editor can complete and check a scenario as you type.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pointlab schema > pointlab.schema.json\n\n\
    Then start a scenario with the line `#:schema pointlab.schema.json`.")]
pub struct Args {
    /// The schema of a system file instead
    #[arg(long)]
    system: bool,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let schema = if self.system { schema::of_systems() } else { schema::of_scenarios() };
        console::print_data(|out| writeln!(out, "{schema:#}"))
    }
}
