//! Steps one generation at a time, noting each cell that is neither still nor of period 2.

use super::Tiles;
use super::chunk::blocks_of;
use crate::engine::block::{self, Block};
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{self, EMPTY, ODD_PLANE, Plane};

/// The changes in one rectangle.
#[derive(Default)]
pub(crate) struct Journal {
    /// In blocks from the grid's origin.
    blocks: Rect,
    /// For each of those, its place in `entries` once it has been awake.
    places: Vec<Option<u32>>,
    entries: Vec<Entry>,
    /// The entries of the blocks that are being stepped, each with the plane that is written.
    awake: Vec<(u32, usize)>,
}

#[repr(align(64))]
struct Entry {
    /// The block's even and odd generation before it first changed.
    first: [Plane; 2],
    changed: Plane,
    corner: Point,
}

impl Tiles {
    pub fn open_journal(&self, journal: &mut Journal, rect: Rect) {
        journal.blocks = rect.in_squares(self.origin, block::SHIFT);
        journal.places.clear();
        journal.places.resize(journal.blocks.area() as usize, None);
        journal.entries.clear();
    }

    /// Needs the previous generation, so it cannot be the first step after an edit.
    pub fn step_noting_changes(&mut self, journal: &mut Journal) -> Result<()> {
        self.make_sure_of_a_plan()?;
        let (blocks, next) = (journal.blocks, 1 - self.parity);
        for &id in &self.watched {
            let chunk = &self.chunks[id as usize];
            for block in blocks_of(chunk.awake(&self.signals, self.parity)) {
                let at = Point::new(chunk.at.x * 4 + block as i64 % 4, chunk.at.y * 4 + block as i64 / 4);
                if !blocks.contains(at) {
                    continue;
                }
                let even = self.plane_index(id, block) & !ODD_PLANE;
                let place = &mut journal.places[((at.y - blocks.top) * blocks.width() + at.x - blocks.left) as usize];
                let entry = *place.get_or_insert_with(|| {
                    let first = [even, even + ODD_PLANE].map(|index| self.arena.planes()[index]);
                    journal.entries.push(Entry { first, changed: EMPTY, corner: self.block_corner(id, block) });
                    journal.entries.len() as u32 - 1
                });
                journal.awake.push((entry, even + next * ODD_PLANE));
            }
        }
        self.run_batch(1, false);
        let planes = self.arena.planes();
        for (entry, plane) in journal.awake.drain(..) {
            let Entry { first, changed, .. } = &mut journal.entries[entry as usize];
            self.config.kernel.add_differences(changed, &first[next], &planes[plane]);
        }
        Ok(())
    }

    /// One generation, with none of the bookkeeping that pays off in a longer run.
    pub fn step(&mut self) -> Result<()> {
        self.make_sure_of_a_plan().map(|()| self.run_batch(1, false))
    }

    fn make_sure_of_a_plan(&mut self) -> Result<()> {
        if self.plan.generations_left == 0 { self.make_plan() } else { Ok(()) }
    }

    pub fn changes(&self, journal: &Journal) -> Vec<(Point, Block)> {
        let changed = journal.entries.iter().filter(|entry| !layout::is_empty(&entry.changed));
        changed.map(|entry| (entry.corner, self.config.kernel.block_from_plane(&entry.changed))).collect()
    }
}
