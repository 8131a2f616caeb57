//! Runs an errand on whichever thread awaits it.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::engine::{Config, Control, Overrides, Pattern};
use crate::format::write_atomically;
use crate::jobs::shelf::Shelf;
use crate::jobs::{Errand, Outcome};

struct Disk;

impl Shelf for Disk {
    fn open(&self, path: &Path, overrides: Overrides, config: &Config, control: &Control) -> Result<Pattern> {
        Ok(Pattern::open_with(path, overrides, config, control)?)
    }

    fn save(&self, path: &Path, write: &mut dyn FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        write_atomically(path, |file| write(file))
    }
}

pub(crate) async fn run(errand: Errand, config: Config, control: Control) -> Result<Outcome> {
    errand.run(&Disk, &config, &control)
}
