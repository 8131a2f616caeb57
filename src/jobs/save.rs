//! Writes a pattern, a picture or a GIF.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::engine::{Config, Control, Universe};
use crate::format::Format;
use crate::history::CopiedAt;
use crate::picture::export::Film;
use crate::picture::shot::Shot;
use crate::places::options::link_for_picture;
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

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// None unless the file holds the cells of the whole board.
    pub copied_at: Option<CopiedAt>,
    /// Whether it is a picture whose place did not fit into it.
    pub lacks_place: bool,
}

impl Job for Save {
    type Output = Saved;

    fn run(self, files: &dyn FileAccess, config: &Config, control: &Control) -> Result<Saved> {
        let Self { target, captured } = self;
        let (link, saved) = match &captured {
            Captured::Cells(_, copied_at) => (None, Saved { copied_at: *copied_at, lacks_place: false }),
            Captured::Picture(_, place) | Captured::Film(.., place) => {
                let link = place.as_ref().and_then(|place| link_for_picture(place, config));
                let lacks_place = link.is_none();
                (link, Saved { copied_at: None, lacks_place })
            }
        };
        let written =
            files.save(&target.path, &mut |file| target.write(&captured, link.as_deref(), file, config, control));
        written.map(|()| saved).with_context(|| format!("cannot save {}", target.path.display()))
    }
}

impl Target {
    fn write(
        &self,
        captured: &Captured,
        link: Option<&str>,
        file: &mut dyn Write,
        config: &Config,
        control: &Control,
    ) -> Result<()> {
        match captured {
            Captured::Picture(photo, _) => photo.write_png(link, file),
            Captured::Film(pattern, colourist, _) => {
                let mut universe = Universe::new(pattern, config, control)?;
                let film = self.film.map_or_else(|| self.usual_film.or_one_period(&universe, control), Ok)?;
                self.shot.write_gif(&mut universe, (**colourist).clone(), film, link, file, control)
            }
            Captured::Cells(pattern, _) => {
                Ok(pattern.write_file(Format::of_path(&self.path)?, file, config, control)?)
            }
        }
    }
}
