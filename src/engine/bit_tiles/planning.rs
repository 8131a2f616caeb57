//! Decides which chunks take part in a batch of generations.
//!
//! A change travels one cell a generation, so in fewer generations than a block's side it reaches only
//! the next block. All that they can touch is therefore known, and allocated, beforehand. Short batches
//! share one such plan.

use super::chunk::{ChunkId, RESTING, VOID, directions_adjoining};
use super::plan::{CACHED_CHUNKS, Islands, LONGEST_BATCH, Plan};
use super::{Tiles, strip_order};
use crate::engine::block::bits;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::Point;
use crate::engine::kernel::layout::planes_of;

/// Islands up to this many chunks stay in a core's own cache.
const SMALL_ISLAND: usize = 32;

impl Tiles {
    /// Makes a new plan, with `watched` as its chunks.
    /// Frees the empty chunks that fall asleep. After an error no cell has changed.
    pub(super) fn make_plan(&mut self) -> Result<()> {
        self.plan = Plan::default();
        let previous = std::mem::take(&mut self.watched);
        for &id in &previous {
            *self.signals[id as usize].progress.get_mut() = RESTING;
            *self.signals[id as usize].wake[1 - self.parity].get_mut() = 0;
        }
        let outcome = self.enlist_around(&previous);
        for id in previous {
            if outcome.is_err() {
                self.watch(id);
            } else if *self.signals[id as usize].progress.get_mut() == RESTING {
                self.free_if_empty(id);
            }
        }
        outcome.map(|()| self.plan.generations_left = LONGEST_BATCH)
    }

    fn enlist_around(&mut self, previous: &[ChunkId]) -> Result<()> {
        // The busy chunks go first and keep their order, which leaves little to sort.
        for &id in previous {
            if *self.signals[id as usize].wake[self.parity].get_mut() != 0 {
                self.watch(id);
            }
        }
        for busy in 0..self.watched.len() {
            let id = self.watched[busy];
            let (chunk, woken) = (&self.chunks[id as usize], *self.signals[id as usize].wake[self.parity].get_mut());
            if chunk.at_coordinate_limit {
                return Err(Error::CoordinateLimit);
            }
            self.plan.awake += u64::from((woken & chunk.inside).count_ones());
            self.plan.awake_blocks += u64::from(planes_of(woken & chunk.inside).count_ones());
            if chunk.near_seam {
                self.watch_neighbours(id, 0x1ff)?;
                for neighbour in self.chunks[id as usize].links.into_iter().filter(|&neighbour| neighbour != VOID) {
                    self.watch_neighbours(neighbour, 0x1ff)?;
                }
            } else {
                self.watch_neighbours(id, directions_adjoining(woken))?;
            }
        }
        Ok(())
    }

    fn watch_neighbours(&mut self, id: ChunkId, directions: u64) -> Result<()> {
        for direction in bits(directions) {
            let neighbour = match self.chunks[id as usize].links[direction] {
                VOID => match self.neighbour_of(self.chunks[id as usize].at, direction) {
                    Some(at) => self.chunk_or_new(at)?,
                    None => continue,
                },
                linked => linked,
            };
            self.watch(neighbour);
        }
        Ok(())
    }

    /// Between batches, progress is 0 for a chunk in `watched` and `RESTING` for any other.
    pub(super) fn watch(&mut self, id: ChunkId) {
        let progress = self.signals[id as usize].progress.get_mut();
        if *progress == RESTING {
            *progress = 0;
            self.watched.push(id);
        }
    }

    /// Reorders the watched chunks into islands.
    pub(super) fn find_islands(&mut self) -> Islands {
        const IN_LARGE: u32 = 2;
        const IN_SMALL: u32 = 4;
        let count = self.watched.len();
        if count <= SMALL_ISLAND {
            return Islands { small: std::iter::once(0..count).collect(), large: count..count };
        }
        let (mut order, mut small) = (Vec::with_capacity(count), Vec::new());
        for &seed in &self.watched {
            let start = order.len();
            let mut visit = |id: ChunkId, order: &mut Vec<ChunkId>| {
                let mark = self.signals[id as usize].progress.get_mut();
                if *mark == 0 {
                    *mark = IN_LARGE;
                    order.push(id);
                }
            };
            visit(seed, &mut order);
            let mut next = start;
            while let Some(&id) = order.get(next) {
                self.chunks[id as usize].links.into_iter().for_each(|neighbour| visit(neighbour, &mut order));
                next += 1;
            }
            if order.len() - start > SMALL_ISLAND {
                order.truncate(start);
            } else if order.len() > start {
                order[start..].iter().for_each(|&id| *self.signals[id as usize].progress.get_mut() = IN_SMALL);
                small.push(start..order.len());
            }
        }
        let large = order.len()..count;
        order.extend(
            self.watched.iter().filter(|&&id| std::mem::take(self.signals[id as usize].progress.get_mut()) == IN_LARGE),
        );
        // Where the cache is no concern, whole rows give the threads the shortest common border.
        let key = if large.len() > CACHED_CHUNKS { strip_order } else { |at: Point| (0, at.y, at.x) };
        order[large.clone()].sort_by_key(|&id| key(self.chunks[id as usize].at));
        self.watched = order;
        Islands { small, large }
    }
}
