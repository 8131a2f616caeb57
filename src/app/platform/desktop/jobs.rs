//! Runs each job on a thread of its own, so that a search never holds up a save.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::pin::Pin;

use anyhow::Result;
use bevy::tasks::futures_lite::future::block_on;

use crate::engine::{Config, Control};
use crate::format::{ReadOptions, write_atomically};
use crate::jobs::files::FileAccess;
/// A thread can run any job.
pub(crate) use crate::jobs::job::Job as Runnable;

struct Disk;

impl FileAccess for Disk {
    fn open(&self, path: &Path) -> Result<(Box<dyn Read>, u64)> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        Ok((Box::new(file), length))
    }

    fn with_rule_folder_of(&self, path: &Path, reading: ReadOptions) -> ReadOptions {
        reading.beside(path)
    }

    fn save(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        write_atomically(path, |file| write(file))
    }
}

pub(crate) fn spawn(job: Pin<Box<dyn Future<Output = ()> + Send>>) {
    blocking::unblock(|| block_on(job)).detach();
}

/// To be awaited within [`spawn`], whose thread it keeps busy.
pub(crate) async fn run<J: Runnable>(job: J, config: Config, control: Control) -> Result<J::Output> {
    job.run(&Disk, &config, &control)
}
