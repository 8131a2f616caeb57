//! Pictures as files. Needs no display and no GPU.

use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::colouring::Colourist;
use super::gif_writer::GifWriter;

use super::shot::{LONGEST_SIDE, Shot};
use crate::analysis::objects::period_finder::PeriodFinder;
use crate::engine::{Control, Rect, Universe};

const LONGEST_LOOP: u32 = 600;

/// How a GIF goes through time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Film {
    pub frames: u32,
    /// Generations from one frame to the next.
    pub step: u128,
    /// How long a frame shows, in hundredths of a second.
    pub delay: u16,
}

impl Default for Film {
    fn default() -> Self {
        Self::new(100, 1)
    }
}

impl Film {
    pub fn new(frames: u32, step: u128) -> Self {
        // A short loop would only flicker at full speed.
        Self { frames, step, delay: (100 / frames).clamp(5, 30) as u16 }
    }

    /// About five seconds at so many generations a second, or ten frames if that takes longer.
    pub fn at_speed(rate: f64) -> Self {
        // As in the window, a fast board shows every second generation, so that blinkers hold still.
        let step = if rate > 30.0 { (rate / 40.0).round().max(1.0) * 2.0 } else { 1.0 };
        let delay = (100.0 * step / rate).round() as u16;
        Self { frames: (500 / u32::from(delay)).max(10), step: step as u128, delay }
    }

    /// One period instead, if the board is an oscillator, so that its GIF loops without a seam.
    pub fn or_one_period(self, universe: &Universe, control: &Control) -> Result<Self> {
        let Some(period) = period(universe, control)? else { return Ok(self) };
        let film = Self::new(period, 1);
        Ok(Self { delay: film.delay.max(if self.step == 1 { self.delay } else { 0 }), ..film })
    }
}

impl Shot {
    /// The GIF loops.
    pub fn write_gif(
        &self,
        universe: &mut Universe,
        mut colourist: Colourist,
        Film { frames, step, delay }: Film,
        link: Option<&str>,
        file: impl Write,
        control: &Control,
    ) -> Result<()> {
        ensure!(
            self.size().iter().all(|&side| side <= LONGEST_SIDE as usize),
            "a picture can be at most {LONGEST_SIDE} pixels a side"
        );
        let mut gif = GifWriter::new(BufWriter::new(file), self.size(), link)?;
        for index in 0..frames {
            control.check()?;
            control.report(index.into(), frames.into());
            colourist.advance(universe, if index == 0 { 0 } else { step }, self.request(), &control.quiet())?;
            gif.add_frame(self.take(universe, &mut colourist, true), delay)?;
        }
        Ok(gif.finish()?.flush()?)
    }
}

fn period(universe: &Universe, control: &Control) -> Result<Option<u32>> {
    const MOST_BLOCKS: u128 = 2_000;
    if universe.block_count(Rect::WORLD) > MOST_BLOCKS {
        return Ok(None);
    }
    let cells = universe.copy(universe.board().rect())?;
    universe.afford_a_twin(3 * u128::from(cells.bytes()))?;
    if !universe.board().is_plane() {
        let mut copy = universe.twin(control)?;
        let is_back =
            |_: &u32| copy.advance(1, control).is_ok() && copy.copy(copy.board().rect()).is_ok_and(|now| now == cells);
        return Ok((1..=LONGEST_LOOP).find(is_back));
    }
    let period = PeriodFinder::new(universe.rule(), universe.generation(), universe.config())?.period(
        &cells,
        LONGEST_LOOP,
        control,
    )?;
    Ok(period.filter(|&(_, moved)| moved == Default::default()).map(|(period, _)| period))
}
