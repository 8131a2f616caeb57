//! Steps the tiles that are awake, a generation at a time.

use std::sync::PoisonError;

use super::Grid;
use super::plane::Plane;
use super::stepper::Scratch;
use super::tile::TileId;
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::geometry::Rect;

/// Fewer cells than this are stepped before another thread could wake up.
const WORTH_THREADS: usize = 1 << 18;

/// A tile, the plane to overwrite, and the ways in which that has changed it.
type Job = (TileId, Plane, u16);

impl Grid {
    pub(super) fn run(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        while *remaining > 0 {
            if self.awake.is_empty() && self.wanted.is_empty() {
                self.parity ^= (std::mem::take(remaining) & 1) as usize;
                break;
            }
            if !self.step(control)? {
                break;
            }
            *remaining -= 1;
            if control.should_yield() {
                break;
            }
        }
        Ok(())
    }

    /// Returns false if it was stopped, which leaves the present generation. One of a long range can take long.
    fn step(&mut self, control: &Control) -> Result<bool> {
        // Nothing else can fail, so a lack of memory leaves a whole generation.
        while let Some(&at) = self.wanted.last() {
            let id = self.make(at)?;
            self.wake(id);
            self.wanted.pop();
        }
        let most_shares = self.most_shares()?;
        let (mut awake, next) = (std::mem::take(&mut self.awake), 1 - self.parity);
        // In reading order, a tile's neighbours are still in the cache.
        awake.sort_by_key(|&id| (self.tiles[id].at.y, self.tiles[id].at.x));
        let mut jobs: Vec<Job> = awake.iter().map(|&id| (id, std::mem::take(&mut self.planes[next][id]), 0)).collect();
        let shares = if jobs.len() << (2 * self.shift) < WORTH_THREADS { 1 } else { most_shares };
        let share = jobs.len().div_ceil(shares).max(1);
        let are_done = self.config.map(jobs.chunks_mut(share).collect(), 2, |jobs| self.step_tiles(jobs, control));
        if are_done.contains(&false) {
            for (id, plane, ways) in jobs {
                self.planes[next][id] = plane;
                self.tiles[id].untold_changes |= ways;
            }
            self.awake = awake;
            return Ok(false);
        }

        awake.iter().for_each(|&id| self.tiles[id].is_awake = false);
        for (id, plane, ways) in &mut jobs {
            self.planes[next][*id] = std::mem::take(plane);
            *ways |= std::mem::take(&mut self.tiles[*id].untold_changes);
            self.tiles[*id].populations[next].take_if(|_| *ways != 0);
            self.wake_around(*id, *ways);
            if std::mem::take(&mut self.tiles[*id].is_edited) {
                self.wake(*id);
            }
        }
        awake.into_iter().for_each(|id| self.free_if_empty(id));
        self.parity = next;
        Ok(true)
    }

    /// Into how many parts a generation may be cut. Each that is being stepped needs a [`Scratch`].
    fn most_shares(&self) -> Result<usize> {
        let each = self.steppers[0].scratch_bytes(1 << self.shift);
        self.config.afford_in_all(u128::from(self.index.len() as u64 * self.bytes_per_tile() + each))?;
        let at_once = (self.config.max_memory / 2 / each).max(1);
        Ok(if at_once < self.config.threads as u64 { at_once as usize } else { 4 * self.config.threads })
    }

    /// Returns whether it has done them all.
    fn step_tiles(&self, jobs: &mut [Job], control: &Control) -> bool {
        let (stepper, kernel, side) = (&self.steppers[self.parity], self.config.kernel, 1 << self.shift);
        let idle = || self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut scratch: Scratch = spare.unwrap_or_else(|| stepper.scratch(side));
        let plane = |id: Option<TileId>| id.map_or(&self.blank, |id| &self.planes[self.parity][id]);
        let mut left = jobs.len();
        for (id, old, ways) in jobs.iter_mut().take_while(|_| !control.is_stopped()) {
            left -= 1;
            let tile = &self.tiles[*id];
            kernel.run(
                #[inline(always)]
                || scratch.window.gather(tile.around.map(plane)),
            );
            if let Some(seams) = &tile.seams {
                let sources: Vec<&Plane> = seams.sources.iter().map(|at| plane(self.index.get(at).copied())).collect();
                scratch.window.sew(seams, &sources);
            }
            stepper.step(&mut scratch, kernel);
            if let Some(seams) = &tile.seams {
                clear_outside(&mut scratch.next, side, seams.inside);
            }
            *ways = kernel.run(
                #[inline(always)]
                || old.replace(&scratch.next, self.rule.range() as usize),
            );
        }
        idle().push(scratch);
        left == 0
    }
}

fn clear_outside(plane: &mut Plane, side: usize, inside: Rect) {
    if inside.area() == (side * side) as u128 {
        return;
    }
    for (y, x) in (0..side).flat_map(|y| (0..side).step_by(64).map(move |x| (y, x))) {
        let row = &mut plane.bytes_mut()[Plane::place(side, x, y)..][..64];
        let is_inside = (inside.top..inside.bottom).contains(&(y as i64));
        let [left, right] =
            [inside.left, inside.right].map(|edge| if is_inside { (edge - x as i64).clamp(0, 64) as usize } else { 0 });
        row[..left].fill(0);
        row[right..].fill(0);
    }
}
