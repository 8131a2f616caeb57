//! Collects cells as a file is read, within the memory budget and the coordinate limit.

use hashbrown::HashSet;

use crate::engine::error::{Result, afford};
use crate::engine::{BYTES_PER_CHUNK, Cells, Config, Engine, Error, Point, Rect, block};

pub(super) struct Builder {
    /// For each bit of a state, the cells that have it.
    planes: Vec<Cells>,
    /// The 256x256 squares with cells: running a thin pattern takes far more than holding it.
    chunks: HashSet<Point>,
    bytes_per_chunk: u64,
    budget: u64,
}

impl Builder {
    pub fn new(config: &Config) -> Self {
        let bytes_per_chunk =
            if config.engine == Engine::HashLife { 4 * Cells::BYTES_PER_BLOCK } else { BYTES_PER_CHUNK };
        Self { planes: vec![Cells::default()], chunks: HashSet::new(), bytes_per_chunk, budget: config.max_memory }
    }

    fn bytes(&self) -> u64 {
        self.planes.iter().map(Cells::bytes).sum()
    }

    /// Adds the set bits of `word`, in state 1. `start.x` is a multiple of 64.
    pub fn word(&mut self, start: Point, word: u64) -> Result<()> {
        self.word_of_plane(0, start, word)
    }

    fn word_of_plane(&mut self, bit: usize, start: Point, word: u64) -> Result<()> {
        if !Rect::WORLD.contains(start) {
            return Err(Error::CoordinateLimit);
        }
        let before = self.planes[bit].bytes();
        self.planes[bit].insert_word(start, word);
        if self.planes[bit].bytes() != before {
            self.chunks.insert(Point::new(start.x >> 8, start.y >> 8));
            afford(self.bytes().max(self.chunks.len() as u64 * self.bytes_per_chunk).into(), self.budget)?;
        }
        Ok(())
    }

    /// Adds `length` cells to the right of and including `start`.
    pub fn run(&mut self, start: Point, length: i64) -> Result<()> {
        self.run_in_state(start, length, 1)
    }

    pub fn run_in_state(&mut self, start: Point, length: i64, state: u8) -> Result<()> {
        if state == 0 {
            return Ok(());
        }
        if !Rect::WORLD.contains(start) {
            return Err(Error::CoordinateLimit);
        }
        afford(length as u128 / 256 * u128::from(self.bytes_per_chunk), self.budget)?;
        let end = start.x + length;
        self.planes.resize_with(self.planes.len().max(state.ilog2() as usize + 1), Cells::default);
        let mut words =
            block::bits(state.into()).flat_map(|bit| (start.x & !63..end).step_by(64).map(move |x| (bit, x)));
        words
            .try_for_each(|(bit, x)| self.word_of_plane(bit, Point::new(x, start.y), block::span(start.x - x, end - x)))
    }

    /// The most that RLE can take for the cells so far: a letter or two for each, and some for the ends of rows.
    pub fn most_text(&self) -> u64 {
        self.bytes() * 16
    }

    pub fn finish(self) -> Cells {
        Cells::from_planes(self.planes)
    }
}
