//! Saves a file whose bytes are ready.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::engine::{Config, Control};

#[derive(Serialize, Deserialize)]
pub(crate) struct WriteBytes {
    pub path: PathBuf,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Job for WriteBytes {
    type Output = ();

    fn run(self, files: &dyn FileAccess, _: &Config, _: &Control) -> Result<()> {
        let written = files.save(&self.path, &mut |file| Ok(file.write_all(&self.bytes)?));
        written.with_context(|| format!("cannot save {}", self.path.display()))
    }
}
