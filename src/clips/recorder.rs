//! Draws the frames of a clip, and leaves some out if the file would grow too large.

use anyhow::Result;

use super::lettering::{Lettering, Pin};
use crate::engine::{Control, Rect, Universe};
use crate::picture::colouring::{Colourist, ViewRequest};
use crate::picture::gif_writer::GifWriter;
use crate::picture::light::Rgb;
use crate::picture::photo::Photo;
use crate::picture::shot::Shot;
use crate::picture::theme::Look;
use crate::picture::view::View;

/// What chat programs take.
const MOST_BYTES: usize = 7_990_000;
const LARGEST_CELL: f64 = 16.0;
/// How long the first and the last frame stay, in hundredths of a second.
pub(super) const FIRST_DELAY: u16 = 100;
pub(super) const LAST_DELAY: u16 = 250;

pub(super) struct Frame<'a> {
    pub view: View,
    /// Of those that would overlap, the earlier is shown.
    pub pins: Vec<Pin>,
    pub caption: &'a str,
    /// In hundredths of a second.
    pub delay: u16,
    /// About what share of the file is done with this frame. The last has 1.
    pub progress: f64,
}

pub(super) struct Recorder {
    pub colourist: Colourist,
    pub control: Control,
    gif: GifWriter<Vec<u8>>,
    size: [u32; 2],
    look: Look,
    /// With its delay, which grows for each frame that is left out after it.
    unwritten: Option<(Vec<Rgb>, u16)>,
}

impl Recorder {
    pub fn new(size: [u32; 2], look: Look, link: Option<&str>, control: Control) -> Result<Self> {
        let gif = GifWriter::new(Vec::new(), size.map(|side| side as usize), link)?;
        Ok(Self { colourist: Colourist::default(), control, gif, size, look, unwritten: None })
    }

    pub fn view_of(&self, cells: Rect, universe: &Universe) -> View {
        let (cells, size) = (cells.intersection(Rect::WORLD), self.size.map(f64::from));
        View::fitting(cells, size, LARGEST_CELL, universe.rule().tiling_on(universe.board()))
    }

    fn request(&self, view: View) -> ViewRequest {
        view.request(self.look)
    }

    /// Advances the board as the colourist watches.
    pub fn advance(&mut self, universe: &mut Universe, generations: u128, view: View) -> Result<()> {
        Ok(self.colourist.advance(universe, generations, self.request(view), &self.control.quiet())?)
    }

    pub fn add(
        &mut self,
        universe: &Universe,
        Frame { view, pins, caption, delay, progress }: Frame<'_>,
    ) -> Result<()> {
        self.control.check()?;
        self.control.report(progress, 1.0);
        // Up to three frames follow the last look at the size, and none takes more than 1.5 bytes a pixel.
        let allowed = MOST_BYTES - 3 * (3 * (self.size[0] * self.size[1]) as usize / 2 + 1000);
        if let Some((_, shown_for)) = &mut self.unwritten
            && progress < 1.0
            && self.gif.file().len() as f64 > allowed as f64 * progress
        {
            *shown_for = shown_for.saturating_add(delay);
            return Ok(());
        }
        self.write()?;
        let shot = Shot::new(view, self.look, 1.0);
        let mut photo = Photo { size: shot.size(), pixels: shot.take(universe, &mut self.colourist, progress < 1.0) };
        Lettering::new(&mut photo, self.look.palette()).draw(&pins, caption, &view, universe.generation());
        self.unwritten = Some((photo.pixels, delay));
        Ok(())
    }

    fn write(&mut self) -> Result<()> {
        self.unwritten.take().map_or(Ok(()), |(pixels, delay)| self.gif.add_frame(pixels, delay))
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.write()?;
        self.gif.finish()
    }
}
