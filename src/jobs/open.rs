//! Reads a pattern file.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::engine::{Config, Control, SharedPattern};
use crate::format::ReadOptions;

#[derive(Serialize, Deserialize)]
pub(crate) struct Open {
    pub path: PathBuf,
    pub reading: ReadOptions,
}

impl Job for Open {
    type Output = SharedPattern;

    fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<SharedPattern> {
        let opened = files.open(&self.path, &self.reading, config, control);
        Ok(opened.with_context(|| format!("cannot open {}", self.path.display()))?.named_after(&self.path).into())
    }
}
