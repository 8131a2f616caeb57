//! Writes a pattern, a picture or a GIF.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::history::Revision;

use crate::engine::{Config, Control, Universe};
use crate::format::Format;
use crate::picture::export::Film;
use crate::picture::shot::Shot;
use crate::session::questions::Captured;

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub target: Target,
    pub captured: Captured,
}

/// All that is known of a save before the board has been captured.
#[derive(Serialize, Deserialize)]
pub(crate) struct Target {
    pub path: PathBuf,
    pub shot: Shot,
    pub film: Option<Film>,
    /// Without that, the GIF of anything but an oscillator.
    pub usual_film: Film,
}

impl Job for Save {
    /// The revision that the file holds, if it holds one exactly.
    type Output = Option<Revision>;

    fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<Option<Revision>> {
        let Self { target, captured } = self;
        let saved = files.save(&target.path, &mut |file| target.write(&captured, file, config, control));
        saved.with_context(|| format!("cannot save {}", target.path.display()))?;
        Ok(if let Captured::Cells(_, revision) = captured { revision } else { None })
    }
}

impl Target {
    fn write(&self, captured: &Captured, file: &mut dyn Write, config: &Config, control: &Control) -> Result<()> {
        match captured {
            Captured::Picture(pixels) => self.shot.write_png(&pixels.0, file),
            Captured::Film(pattern, colourist) => {
                let mut universe = Universe::new(pattern, config, control)?;
                let film = self.film.map_or_else(|| self.usual_film.or_one_period(&universe, control), Ok)?;
                self.shot.write_gif(&mut universe, (**colourist).clone(), film, file, control)
            }
            Captured::Cells(pattern, _) => {
                Ok(pattern.write_file(Format::of_path(&self.path)?, file, config, control)?)
            }
        }
    }
}
