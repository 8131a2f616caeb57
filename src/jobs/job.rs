//! All the errands, and what each brings back.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::count::Count;
use super::save::Save;
use super::shelf::Shelf;
use super::trace::{Traced, Tracing};
use crate::engine::{Config, Control, Overrides, Rect, SharedPattern};
use crate::history::Revision;
use crate::session::protocol::Answer;

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there are few")]
pub(crate) enum Errand {
    Open(PathBuf, Overrides),
    /// With the session's answer to the query for it.
    Save(Save, Answer),
    /// All, or what touches a selection.
    Count(SharedPattern, Option<Rect>),
    Trace(Tracing),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Outcome {
    Opened(SharedPattern),
    /// The revision that the file holds, if it holds one whole.
    Saved(Option<Revision>),
    Counted(Count),
    Traced(Traced),
}

/// From a worker that runs an errand.
#[cfg(target_family = "wasm")]
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Progress(f64),
    Done(Result<Outcome, String>),
}

impl Errand {
    pub fn run(self, shelf: &dyn Shelf, config: &Config, control: &Control) -> Result<Outcome> {
        Ok(match self {
            Self::Open(path, overrides) => {
                let opened = shelf
                    .open(&path, overrides, config, control)
                    .with_context(|| format!("cannot open {}", path.display()));
                Outcome::Opened(opened?.named_after(&path).into())
            }
            Self::Save(save, answer) => {
                let saved = shelf.save(&save.path, &mut |file| save.write(&answer, file, config, control));
                saved.with_context(|| format!("cannot save {}", save.path.display()))?;
                Outcome::Saved(if let Answer::Snapshot(_, revision) = answer { revision } else { None })
            }
            Self::Count(pattern, selection) => Outcome::Counted(Count::take(&pattern, selection, config, control)?),
            Self::Trace(tracing) => Outcome::Traced(tracing.run(config, control).context("cannot trace it")?),
        })
    }
}
