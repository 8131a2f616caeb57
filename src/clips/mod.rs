//! Short looping GIFs that tell of one thing, with pins and a caption.

mod birth;
mod dive;
pub(crate) mod font;
mod lettering;
mod recorder;
mod ripple;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use self::recorder::Recorder;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::ripples::outcome::Outcome;
use crate::engine::{Config, Control, Rect, SharedPattern};
use crate::history::Place;
use crate::picture::theme::Look;
use crate::places::options::link_for_picture;

pub(crate) const USUAL_SIZE: [u32; 2] = [640, 360];
/// With more pixels, too few frames would fit into the file.
const MOST_PIXELS: u64 = 1280 * 720;
/// A caption needs so many.
const SHORTEST_SIDE: u32 = 120;

#[derive(Serialize, Deserialize)]
pub(crate) enum Subject {
    /// Of an object that is there at the clip's place.
    Birth(Specimen),
    /// From the whole of a board to a view of it, which may be that of one object.
    Dive { board: SharedPattern, view: Rect, specimen: Option<Specimen> },
    /// Of the edit that the clip's place ends with.
    Ripple(Outcome),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Clip {
    pub subject: Subject,
    /// The GIF carries it, if it fits.
    pub place: Place,
    pub look: Look,
    pub size: [u32; 2],
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Recording {
    #[serde(with = "serde_bytes")]
    pub gif: Vec<u8>,
    pub carries_place: bool,
}

pub(crate) fn check_size([width, height]: [u32; 2]) -> Result<()> {
    ensure!(width.min(height) >= SHORTEST_SIDE, "each side of a clip needs at least {SHORTEST_SIDE} pixels");
    ensure!(u64::from(width) * u64::from(height) <= MOST_PIXELS, "a clip can have at most as many pixels as 1280x720");
    Ok(())
}

impl Clip {
    pub fn record(self, config: &Config, control: &Control) -> Result<Recording> {
        check_size(self.size)?;
        let link = link_for_picture(&self.place, config);
        let mut recorder = Recorder::new(self.size, self.look, link.as_deref(), control.part(1.0, 1.0, 2.0))?;
        let preparing = &control.part(0.0, 1.0, 2.0);
        match self.subject {
            Subject::Birth(specimen) => birth::record(&specimen, &self.place, &mut recorder, config, preparing),
            Subject::Dive { board, view, specimen } => {
                dive::record(board, view, specimen, &mut recorder, config, preparing)
            }
            Subject::Ripple(outcome) => ripple::record(&outcome, &self.place, &mut recorder, config, preparing),
        }?;
        Ok(Recording { gif: recorder.finish()?, carries_place: link.is_some() })
    }
}
