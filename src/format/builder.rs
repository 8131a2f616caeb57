//! Collects cells as a file is read, within the memory budget and the coordinate limit.

use hashbrown::HashSet;

use crate::engine::error::{Result, afford};
use crate::engine::{BYTES_PER_CHUNK, Cells, Config, Engine, Error, Point, Rect, block};

pub(super) struct Builder {
    cells: Cells,
    /// The 256x256 squares with cells: running a thin pattern takes far more than holding it.
    chunks: HashSet<Point>,
    bytes_per_chunk: u64,
    budget: u64,
}

impl Builder {
    pub fn new(config: &Config) -> Self {
        let bytes_per_chunk =
            if config.engine == Engine::HashLife { 4 * Cells::BYTES_PER_BLOCK } else { BYTES_PER_CHUNK };
        Self { cells: Cells::default(), chunks: HashSet::new(), bytes_per_chunk, budget: config.max_memory }
    }

    /// Adds the set bits of `word`. `start.x` is a multiple of 64.
    pub fn word(&mut self, start: Point, word: u64) -> Result<()> {
        if !Rect::WORLD.contains(start) {
            return Err(Error::CoordinateLimit);
        }
        let before = self.cells.bytes();
        self.cells.insert_word(start, word);
        if self.cells.bytes() != before {
            self.chunks.insert(Point::new(start.x >> 8, start.y >> 8));
            afford(self.cells.bytes().max(self.chunks.len() as u64 * self.bytes_per_chunk).into(), self.budget)?;
        }
        Ok(())
    }

    /// Adds `length` cells to the right of and including `start`.
    pub fn run(&mut self, start: Point, length: i64) -> Result<()> {
        if !Rect::WORLD.contains(start) {
            return Err(Error::CoordinateLimit);
        }
        afford(length as u128 / 256 * u128::from(self.bytes_per_chunk), self.budget)?;
        let end = start.x + length;
        (start.x & !63..end)
            .step_by(64)
            .try_for_each(|x| self.word(Point::new(x, start.y), block::span(start.x - x, end - x)))
    }

    /// The most that RLE can take for the cells so far: a letter for each, and some for the ends of rows.
    pub fn most_text(&self) -> u64 {
        self.cells.bytes() * 10
    }

    pub fn finish(self) -> Cells {
        self.cells
    }
}
