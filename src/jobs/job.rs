//! All the jobs, and their results.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::count::Count;
use super::files::FileAccess;
use super::save::Save;
use super::trace::{Traced, Tracing};
use crate::engine::{Config, Control, Overrides, Rect, SharedPattern};
use crate::history::Revision;
use crate::session::protocol::Answer;

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there are few")]
pub(crate) enum Job {
    Open(PathBuf, Overrides),
    /// With the session's answer to the query for it.
    Save(Save, Answer),
    /// All, or what touches a selection.
    Count(SharedPattern, Option<Rect>),
    Trace(Tracing),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum JobResult {
    Opened(SharedPattern),
    /// The revision that the file holds, if it holds one whole.
    Saved(Option<Revision>),
    Counted(Count),
    Traced(Traced),
}

/// From a worker that runs a job.
#[cfg(target_family = "wasm")]
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Progress(f64),
    Done(Result<JobResult, String>),
}

impl Job {
    pub fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<JobResult> {
        Ok(match self {
            Self::Open(path, overrides) => {
                let opened = files
                    .open(&path, overrides, config, control)
                    .with_context(|| format!("cannot open {}", path.display()));
                JobResult::Opened(opened?.named_after(&path).into())
            }
            Self::Save(save, answer) => {
                let saved = files.save(&save.path, &mut |file| save.write(&answer, file, config, control));
                saved.with_context(|| format!("cannot save {}", save.path.display()))?;
                JobResult::Saved(if let Answer::Snapshot(_, revision) = answer { revision } else { None })
            }
            Self::Count(pattern, selection) => JobResult::Counted(Count::take(&pattern, selection, config, control)?),
            Self::Trace(tracing) => JobResult::Traced(tracing.run(config, control).context("cannot trace it")?),
        })
    }
}
