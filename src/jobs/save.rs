//! Writes a pattern, a picture or a GIF.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Config, Control, Universe};
use crate::format::Format;
use crate::picture::export::{Film, natural_frames};
use crate::picture::shot::Shot;
use crate::session::protocol::Answer;

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub path: PathBuf,
    pub shot: Shot,
    pub film: Option<Film>,
    /// Without that, the generations from one frame of a GIF to the next.
    pub step: u128,
}

impl Save {
    pub(super) fn write(
        &self,
        answer: &Answer,
        file: &mut dyn Write,
        config: &Config,
        control: &Control,
    ) -> Result<()> {
        match answer {
            Answer::Pixels(pixels) => self.shot.write_png(&pixels.0, file),
            Answer::Scene(pattern, colourist) => {
                let mut universe = Universe::new(pattern, config, control)?;
                let natural =
                    |(frames, is_period): (u32, bool)| Film::new(frames, if is_period { 1 } else { self.step });
                let film = self.film.map_or_else(|| natural_frames(&universe, control).map(natural), Ok)?;
                self.shot.write_gif(&mut universe, (**colourist).clone(), film, file, control)
            }
            Answer::Snapshot(pattern, _) => {
                Ok(pattern.write_file(Format::of_path(&self.path)?, file, config, control)?)
            }
            other => unreachable!("a save does not ask for {other:?}"),
        }
    }
}
