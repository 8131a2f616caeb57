//! Records a clip.

use anyhow::{Context, Result};

use super::files::FileAccess;
use super::job::Job;
use crate::clips::{Clip, Recording};
use crate::engine::{Config, Control};

impl Job for Clip {
    type Output = Recording;

    fn run(self, _: &dyn FileAccess, config: &Config, control: &Control) -> Result<Recording> {
        self.record(config, control).context("cannot record the clip")
    }
}
