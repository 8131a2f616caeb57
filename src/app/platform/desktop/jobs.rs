//! Runs a job on whichever thread awaits it.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::engine::{Config, Control, Pattern};
use crate::format::{ReadOptions, write_atomically};
use crate::jobs::files::FileAccess;
/// A thread can run any job.
pub(crate) use crate::jobs::job::Job as Runnable;

struct Disk;

impl FileAccess for Disk {
    fn open(&self, path: &Path, reading: &ReadOptions, config: &Config, control: &Control) -> Result<Pattern> {
        Ok(reading.open(path, config, control)?)
    }

    fn save(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        write_atomically(path, |file| write(file))
    }
}

pub(crate) async fn run<J: Runnable>(job: J, config: Config, control: Control) -> Result<J::Output> {
    job.run(&Disk, &config, &control)
}
