//! `--shard`: play one part of a study, and leave its counts for `merge`.

use super::job::Job;
use super::{Failure, console};
use crate::output::shards::ShardWriter;
use crate::study::{Shard, Study};

#[derive(clap::Args, Clone, Debug)]
pub struct ShardFlag {
    /// Play only part I of N, for `merge` to join; each part needs a folder of its own
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl ShardFlag {
    /// Answers the study, or with the flag, plays its part of it.
    pub fn answer(&self, job: &Job, mut study: Study) -> Result<(), Failure> {
        let Some(shard) = self.shard else { return job.answer(study) };
        let (runner, bar) = job.trials.runner(job.output.quiet)?;
        let mark = study.cut(shard, &runner)?;
        let name = format!("{}-shard-{}-of-{}", study.question.kind.command(), shard.index, shard.of);
        let folder = job.output.folder(&study.source, &name);

        let mut writer = ShardWriter::new(&folder, &study.question, &job.scenario.file, shard, mark)?;
        let played = study.play(&runner, |played| writer.add(&played).map_err(Failure::from));
        bar.clear();
        played?;
        writer.finish()?;
        if !job.output.quiet {
            console::note(&format!("Shard {shard} is in {}; `pointlab merge` joins the shards", folder.display()));
        }
        Ok(())
    }
}
