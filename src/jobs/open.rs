//! Reads a pattern file, or a picture that carries a place.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::engine::{Config, Control};
use crate::format::ReadOptions;
use crate::history::Place;
use crate::places;

#[derive(Serialize, Deserialize)]
pub(crate) struct Open {
    pub path: PathBuf,
    pub reading: ReadOptions,
}

impl Job for Open {
    type Output = Place;

    fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<Place> {
        let reading = files.with_rule_folder_of(&self.path, self.reading);
        let opened = files
            .open(&self.path)
            .and_then(|(file, length)| places::file::read(file, Some(length), &reading, config, control));
        Ok(opened.with_context(|| format!("cannot open {}", self.path.display()))?.named_after(&self.path))
    }
}
