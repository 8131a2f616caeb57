//! Reads an exported collection.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;

use crate::engine::{Config, Control};
use crate::format::text::read_text;

const MOST_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadCollection {
    pub path: PathBuf,
}

impl Job for ReadCollection {
    /// Its text: a collection has optional fields, which cannot travel from a worker.
    type Output = String;

    fn run(self, files: &dyn FileAccess, _: &Config, _: &Control) -> Result<String> {
        let read = files.open(&self.path).and_then(|(file, length)| {
            ensure!(length <= MOST_BYTES, "a collection can have at most {} MiB", MOST_BYTES >> 20);
            Ok(read_text(file, MOST_BYTES)?)
        });
        read.with_context(|| format!("cannot import {}", self.path.display()))
    }
}
