use super::Failure;
use super::job::Job;

/// How does this go?
///
/// Plays a scenario, and with a point system in play, the same trials with no points.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pointlab run skirmish --system hero-points --set systems.hero-points.bonus=10")]
pub struct Args {
    #[command(flatten)]
    job: Job,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        self.job.answer(self.job.request()?.run()?)
    }
}
