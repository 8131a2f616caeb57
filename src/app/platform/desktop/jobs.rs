//! Runs each job on a thread of its own, so that a search never holds up a save.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::Result;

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

pub(crate) async fn run<J: Runnable>(job: J, config: Config, control: Control) -> Result<J::Output> {
    blocking::unblock(move || job.run(&Disk, &config, &control)).await
}
